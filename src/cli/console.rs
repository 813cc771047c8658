//! Standard output, standard error, and whether they are a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::flags::StatedIn;
use super::outcome::{Failure, Outcome, Status};
use crate::document::text::Layout;
use crate::document::{Document, Fault, Tone};
use crate::files::Disk;
use crate::plain::Plain;
use crate::problem::{Problem, Spec};

/// The width of text that does not go to a terminal, or to one that reports no usable width.
const USUAL_WIDTH: usize = 80;
const NARROWEST: usize = 20;
/// Prose is harder to read in longer lines.
const WIDEST: usize = 100;
/// Work that takes less than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(200);
const TICKS_IN_A_BAR: u64 = 1000;
/// Solving for fewer unknowns is over before a clock would be noticed.
const MANY_UNKNOWNS: usize = 80;

pub(super) struct Console {
    pub layout: Layout,
    /// Whether the user has asked for append-only text.
    pub is_plain: bool,
}

impl Console {
    pub fn new(ascii: bool, is_plain: bool) -> Self {
        let mut width = USUAL_WIDTH;
        if io::stdout().is_terminal()
            && let Ok((columns, _)) = crossterm::terminal::size()
            && usize::from(columns) >= NARROWEST
        {
            width = usize::from(columns).min(WIDEST);
        }
        Self {
            layout: Layout { width, ascii },
            is_plain,
        }
    }

    /// Whether a person is typing and reading.
    pub fn is_interactive() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub fn has_screen(&self) -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self::is_interactive() && !self.is_plain && !is_dumb
    }

    pub fn plain(&self) -> Plain<impl io::BufRead, impl Write> {
        Plain {
            input: io::stdin().lock(),
            output: io::stdout().lock(),
            layout: self.layout,
            echo: !Self::is_interactive(),
        }
    }

    /// A reader that has gone away, as `head` does, is no failure.
    pub fn write(bytes: &[u8]) -> Outcome {
        let mut output = io::stdout().lock();
        match output.write_all(bytes).and_then(|()| output.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Status::Success),
        }
    }

    pub fn show(&self, document: &Document) -> Outcome {
        Self::write(self.layout.write(document).as_bytes())
    }

    pub fn json(value: &impl serde::Serialize) -> Outcome {
        let json = serde_json::to_string(value).map_err(io::Error::from)?;
        let mut text = String::with_capacity(json.len() + 1);
        for character in json.chars() {
            // JSON lets some control characters through that a terminal would act on.
            if character.is_control() {
                text += &format!("\\u{:04x}", u32::from(character));
            } else {
                text.push(character);
            }
        }
        text.push('\n');
        Self::write(text.as_bytes())
    }

    pub fn warn(&self, fault: &Fault, stated_in: StatedIn) {
        let message = Document::of(Tone::Hint, "error:", fault.worded(&stated_in));
        let mut layout = self.layout;
        // A message stays on one line for scripts, unless a person is reading.
        if !io::stderr().is_terminal() {
            layout.width = usize::MAX;
        }
        let text = layout.write(&message) + &self.layout.write(&fault.pointer());
        // There is nowhere left to report a failure here.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn report(&self, failure: Failure) -> Status {
        match failure {
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::FellShort;
            }
            Failure::Output(error) => {
                let fault = Fault::new(format!("Cannot write the output: {}.", error.kind()));
                self.warn(&fault, StatedIn::Flags);
            }
            Failure::Input(fault, stated_in) => self.warn(&fault, stated_in),
        }
        Status::Unusable
    }

    /// Runs `work`, which reports the share of it that is done. The bar shows only on a terminal.
    pub fn with_progress<T>(
        &self,
        doing: &str,
        work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T,
    ) -> T {
        let start = Instant::now();
        let bar = OnceLock::new();
        let result = work(&|share| {
            if start.elapsed() > PATIENCE && !self.is_plain {
                let bar = bar.get_or_init(|| progress_bar(doing));
                bar.set_position((share * TICKS_IN_A_BAR as f64) as u64);
            }
        });
        if let Some(bar) = bar.get() {
            bar.finish_and_clear();
        }
        result
    }

    pub fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        let problem = self.with_progress("Reading", |report| spec.load_from(&Disk, report))?;
        if problem.unknowns() > MANY_UNKNOWNS && !self.is_plain {
            let clock = ProgressBar::new_spinner();
            if let Ok(style) = ProgressStyle::with_template("Solving: {elapsed}") {
                clock.set_style(style);
            }
            clock.enable_steady_tick(PATIENCE);
            // The problem keeps its fit, so the wait is here and not later.
            problem.fit();
            clock.finish_and_clear();
        }
        Ok(problem)
    }
}

fn progress_bar(doing: &str) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(TICKS_IN_A_BAR), ProgressDrawTarget::stderr());
    if let Ok(style) = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%") {
        bar.set_style(style.progress_chars("#>-"));
    }
    bar.with_message(doing.to_owned())
}
