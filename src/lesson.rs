//! Lessons: their format, and an attempt at one as a pure state machine.

mod attempt;
mod command;
mod compile;
mod condition;
mod example;
mod explore;
mod format;
mod library;
mod lint;
mod route;
mod score;
mod session;
mod step;
mod suits;
mod text;

pub use attempt::{Attempt, Event, Mode};
pub use command::Command;
pub use explore::Direction;
pub use library::{Library, starter};
pub use lint::{Finding, lint};
pub use score::{Credit, Scorecard};
pub use session::{Draft, Panel, Reply, Session, StepStatus, supplied_sums};
pub use step::{Step, Task};

use crate::files::Folder;
use crate::generate::Request;
use crate::problem::Spec;
use format::Need;
use text::Text;

pub struct Lesson {
    /// What it is opened by: an id, or a full path.
    pub key: String,
    pub title: String,
    pub summary: String,
    /// The TOML that it was read from.
    pub source: String,
    /// Its place in the course.
    pub order: u32,
    pub steps: Vec<Step>,
    /// How to make fresh problems for it, if that can be done.
    pub generator: Option<Request>,
    /// The model and conventions for a problem that states none.
    defaults: Spec,
    needs: Vec<Need>,
    practice: bool,
    intro: Text,
    closing: Text,
    example: Option<Spec>,
    problems: Vec<Spec>,
    /// Where its data files are looked for.
    folder: Folder,
}
