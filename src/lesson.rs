//! Lessons: their format, and an attempt at one as a pure state machine.

mod attempt;
mod command;
mod compile;
mod condition;
mod context;
mod definition;
mod example;
mod ids;
mod keys;
mod kinds;
mod library;
mod lint;
mod need;
mod problems;
mod score;
mod session;
mod step;
mod suitability;
mod task;
mod text;
mod walkthrough;
mod wording;
mod written;

pub use attempt::{Attempt, Event, Mode};
pub use command::Command;
pub use definition::Lesson;
pub use ids::{KnownMistake, Titled, skill_id_for_name};
pub use library::{Library, starter};
pub use lint::{Finding, lint};
pub use score::{Credit, Scorecard};
pub use session::{Draft, Panel, Reply, Session, StepStatus, supplied_sums};
pub use step::Step;
pub use task::Direction;
pub use wording::built_in_skill_title;

impl Lesson {
    /// A step that turns to another problem starts a new part. The first part is the one that is
    /// worked on the learner's own problem, and the only one that a sheet can hold.
    const FIRST_PART: usize = 0;
}
