//! Standard output, standard error, and whether they are a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Outcome, Status};
use crate::document::text::Layout;
use crate::document::{Document, Fault};
use crate::plain::Plain;
use crate::problem::{Problem, Spec};

const WIDEST: usize = 100;
/// Work that takes less than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Input(#[from] Fault),
    #[error("Cannot write the output: {}.", .0.kind())]
    Output(#[from] io::Error),
}

pub(super) struct Console {
    pub layout: Layout,
    plain: bool,
}

impl Console {
    pub fn new(ascii: bool, plain: bool) -> Self {
        let columns = io::stdout()
            .is_terminal()
            .then(crossterm::terminal::size)
            .and_then(Result::ok)
            .map(|(columns, _)| usize::from(columns));
        Self {
            layout: Layout {
                width: columns
                    .filter(|&columns| columns >= 20)
                    .map_or(80, |columns| columns.min(WIDEST)),
                ascii,
            },
            plain,
        }
    }

    pub fn has_screen(&self) -> bool {
        !self.plain
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn plain(&self) -> Plain<impl io::BufRead, impl Write> {
        Plain {
            input: io::stdin().lock(),
            output: io::stdout().lock(),
            layout: self.layout,
            echo: !io::stdin().is_terminal() || !io::stdout().is_terminal(),
        }
    }

    /// A reader that has gone away, as `head` does, is no failure.
    pub fn write(&self, bytes: &[u8]) -> Outcome {
        let mut output = io::stdout().lock();
        match output.write_all(bytes).and_then(|()| output.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Status::Success),
        }
    }

    pub fn show(&self, document: &Document) -> Outcome {
        self.write(self.layout.write(document).as_bytes())
    }

    pub fn json(&self, value: &impl serde::Serialize) -> Outcome {
        let text = serde_json::to_string(value).map_err(io::Error::from)?;
        // JSON lets some control characters through that a terminal would act on.
        let escape = |c: char| {
            if c.is_control() {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.into()
            }
        };
        self.write(
            (if text.contains(char::is_control) {
                text.chars().map(escape).collect()
            } else {
                text
            } + "\n")
                .as_bytes(),
        )
    }

    pub fn warn(&self, fault: &Fault) {
        // A message stays on one line for scripts, unless a person is reading.
        let mut document = fault.document("error:");
        let message = Document {
            blocks: document
                .blocks
                .drain(..1.min(document.blocks.len()))
                .collect(),
        };
        let wide = Layout {
            width: if io::stderr().is_terminal() {
                self.layout.width
            } else {
                usize::MAX
            },
            ..self.layout
        };
        let _ = io::stderr()
            .write_all((wide.write(&message) + &self.layout.write(&document)).as_bytes());
    }

    pub fn report(&self, failure: Failure) -> Status {
        match failure {
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::FellShort;
            }
            Failure::Output(_) => self.warn(&Fault::new(failure.to_string())),
            Failure::Input(fault) => self.warn(&fault),
        }
        Status::Unusable
    }

    /// Runs `work`, which reports how much of it is done, from 0 to 1. The bar shows only on a terminal.
    pub fn with_progress<T>(
        &self,
        doing: &str,
        work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T,
    ) -> T {
        const TICKS: u64 = 1000;
        let (start, bar) = (Instant::now(), std::sync::OnceLock::new());
        let new_bar = || {
            let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%")
                .map(|style| style.progress_chars("#>-"));
            let bar = ProgressBar::with_draw_target(Some(TICKS), ProgressDrawTarget::stderr())
                .with_message(doing.to_owned());
            style.map_or(bar.clone(), |style| bar.with_style(style))
        };
        let result = work(&|share| {
            if start.elapsed() > PATIENCE && !self.plain {
                bar.get_or_init(new_bar)
                    .set_position((share * TICKS as f64) as u64);
            }
        });
        bar.get()
            .into_iter()
            .for_each(ProgressBar::finish_and_clear);
        result
    }

    pub fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        const MANY_UNKNOWNS: usize = 80;
        let problem = self.with_progress("Reading", |progress| spec.load_with(progress))?;
        if problem.unknowns() > MANY_UNKNOWNS && !self.plain {
            let style = ProgressStyle::with_template("Solving: {elapsed}")
                .unwrap_or(ProgressStyle::default_spinner());
            let clock = ProgressBar::new_spinner().with_style(style);
            clock.enable_steady_tick(PATIENCE);
            problem.fit();
            clock.finish_and_clear();
        }
        Ok(problem)
    }
}
