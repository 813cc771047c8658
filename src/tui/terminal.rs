//! Taking over the terminal, and giving it back exactly once: on return, panic, signal and Ctrl-Z.

use std::io::{self, BufWriter, Stdout};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

static TAKEN: AtomicBool = AtomicBool::new(false);
/// The percentage last shown behind the interface's back, or 0.
static PROGRESS: AtomicU8 = AtomicU8::new(0);

pub(super) struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

pub(super) fn open() -> io::Result<(Guard, Terminal<CrosstermBackend<BufWriter<Stdout>>>)> {
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        earlier(panic);
    }));
    #[cfg(unix)]
    watch_signals()?;
    let guard = Guard;
    take()?;
    Ok((
        guard,
        Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 16,
            io::stdout(),
        )))?,
    ))
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // Older Windows consoles have no bracketed paste, and entry row by row covers that.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))
}

/// Nothing can be done about a failure here.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// SIGHUP is left fatal: if it were caught, reading from the closed terminal would spin.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::low_level::{emulate_default_handler, raise};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGTSTP])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Holding this keeps a frame from being drawn on the restored terminal.
            let _output = io::stdout().lock();
            restore();
            // Only a stop returns. The resize that follows has the screen drawn afresh.
            let _ = emulate_default_handler(signal)
                .and_then(|()| take())
                .and_then(|()| raise(SIGWINCH));
        }
    });
    Ok(())
}

pub(super) fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
}

/// Writes on the last line while the interface is busy.
pub(super) fn show_progress(share: f64) {
    let percent = (share * 100.0) as u8;
    if percent > 0 && PROGRESS.swap(percent, Ordering::Relaxed) != percent {
        let last_row = terminal::size().map_or(0, |(_, rows)| rows.saturating_sub(1));
        let _ = execute!(
            io::stdout(),
            cursor::MoveTo(0, last_row),
            Clear(ClearType::CurrentLine),
            Print(format!(" Reading: {percent}%"))
        );
    }
}

pub(super) fn was_written_over() -> bool {
    PROGRESS.swap(0, Ordering::Relaxed) > 0
}
