//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::*;

/// Only a program that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(30);
const SIZE: (u16, u16) = (24, 80);

struct Terminal {
    child: Box<dyn Child>,
    master: Box<dyn MasterPty>,
    keys: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    _sandbox: Sandbox,
}

impl Terminal {
    fn lesson() -> Self {
        let sandbox = Sandbox::new();
        let (rows, cols) = SIZE;
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::from_argv(
            [BINARY, "learn", "normal-equations", "--points", POINTS]
                .map(Into::into)
                .to_vec(),
        );
        command.env("LSQ_TUTOR_HOME", sandbox.path("home"));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        let mut terminal = Self {
            child,
            master: pair.master,
            keys,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            _sandbox: sandbox,
        };
        terminal.send("", "Esc menu");
        terminal
    }

    fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) {
        while !holds(self.parser.screen()) {
            let bytes = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("stuck at:\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
    }

    /// Types `keys`, and returns the first whole frame that shows `words`.
    fn send(&mut self, keys: &str, words: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        // A frame ends with the cursor put on the editor's line, or hidden.
        let on_editor = |screen: &vt100::Screen| {
            screen
                .rows(0, SIZE.1)
                .nth(screen.cursor_position().0.into())
                .is_some_and(|row| row.contains(" = ") || row.starts_with(" › "))
        };
        self.wait_until(|screen| {
            screen.contents().contains(words) && (screen.hide_cursor() || on_editor(screen))
        });
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(50)) {
            self.parser.process(&bytes);
        }
        self.parser
            .screen()
            .rows(0, SIZE.1)
            .map(|row| row.trim_end().to_owned() + "\n")
            .collect()
    }

    fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &command])
                .status()
                .unwrap()
                .success()
        );
    }

    fn is_raw(&self) -> bool {
        !format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    fn wait_until_restored(&mut self) {
        self.wait_until(|screen| {
            !screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor()
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

/// The screen as an image, with every character in its own cell.
fn picture(screen: &vt100::Screen) -> String {
    let mut svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 740 428\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\">\n".to_owned();
    svg += "<rect width=\"740\" height=\"428\" rx=\"8\" fill=\"#1c1e26\"/>\n";
    for row in 0..SIZE.0 {
        let character = |column: u16| {
            let cell = screen
                .cell(row, column)
                .filter(|cell| !cell.contents().trim().is_empty())?;
            let colour = match cell.fgcolor() {
                vt100::Color::Idx(1) => "#f07178",
                vt100::Color::Idx(2) => "#8fd694",
                vt100::Color::Idx(_) => "#d7a6ff",
                _ if cell.inverse() => "#ffd479",
                _ if cell.dim() => "#8a8fa3",
                _ => "#e6e6e6",
            };
            let weight = if cell.bold() {
                " font-weight=\"bold\""
            } else {
                ""
            };
            let text = cell.contents().replace('&', "&amp;").replace('<', "&lt;");
            Some(format!(
                "<text x=\"{}\" fill=\"{colour}\"{weight}>{text}</text>",
                10 + 9 * column
            ))
        };
        svg += &format!(
            "<g transform=\"translate(0 {})\">{}</g>\n",
            23 + 17 * row,
            (0..SIZE.1).filter_map(character).collect::<String>()
        );
    }
    svg + "</svg>\n"
}

#[test]
fn a_whole_lesson() {
    let mut terminal = Terminal::lesson();
    let mut screens = vec![
        terminal.send("", "[A]"),
        terminal.send("\x1b[200~1\t1\r1\t2\r1\t3\x1b[201~\r", "[b]"),
    ];
    screens.extend(
        [(1, "[AᵀA]"), (2, "[Aᵀb]")]
            .map(|(index, next)| terminal.send(&format!("{}\r", ANSWERS[index]), next)),
    );
    screens.push(terminal.send("10, 20\r", "(Σx)(Σy)/n"));
    let capture = picture(terminal.parser.screen());
    let path = in_project("assets/screen.svg");
    if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always") {
        std::fs::write(&path, &capture).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == capture,
        "assets/screen.svg is out of date"
    );
    screens.push(terminal.send("\x7f3\r", "[x̂]"));
    screens.extend(
        [(4, "[ŷ]"), (5, "[r]"), (6, "[Aᵀr]"), (7, "Lesson complete")]
            .map(|(index, next)| terminal.send(&format!("{}\r", ANSWERS[index]), next)),
    );
    insta::assert_snapshot!(screens.join(&format!("{}\n", "=".repeat(80))));
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    let ways: [fn(&mut Terminal); 3] = [
        |own| own.keys.write_all(b"\x03").unwrap(),
        |own| own.keys.write_all(b":quit\r").unwrap(),
        |own| own.signal("TERM"),
    ];
    for leave in ways {
        let mut terminal = Terminal::lesson();
        assert!(terminal.is_raw());
        leave(&mut terminal);
        terminal.wait_until_restored();
        terminal.child.wait().unwrap();
        assert!(!terminal.is_raw());
    }
}

#[test]
fn suspending_gives_the_terminal_back_and_resuming_redraws() {
    let mut terminal = Terminal::lesson();
    terminal.send("1 1; 1", "1 1; 1");
    terminal.keys.write_all(b"\x1a").unwrap();
    terminal.wait_until_restored();
    // The program stops just after it has restored the terminal, so it may need telling twice.
    while !terminal.is_raw() || !terminal.parser.screen().alternate_screen() {
        terminal.signal("CONT");
        terminal
            .output
            .recv_timeout(Duration::from_millis(100))
            .into_iter()
            .for_each(|bytes| terminal.parser.process(&bytes));
    }
    assert_has(&terminal.send("", "Esc menu"), "A = 1 1; 1");
}

#[test]
fn a_long_paste_that_arrives_as_keys_is_read_to_its_end() {
    let mut terminal = Terminal::lesson();
    let rows: String = (1..=400).map(|x| format!("1\t{x}\r")).collect();
    terminal.keys.write_all(rows.as_bytes()).unwrap();
    terminal.wait_until(|screen| screen.contents().contains("400"));
    assert_has(&terminal.parser.screen().contents(), "[A]");
}
