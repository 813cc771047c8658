//! What a learner has done and mastered, and keeping it safe.

mod by_title;
mod format;
#[cfg(feature = "terminal")]
mod home;
mod mastery;
mod overview;
mod planning;
mod practice;
mod record;
mod store;

#[cfg(feature = "terminal")]
pub use home::Home;
pub use mastery::Skill;
pub use planning::Planner;
pub use practice::PracticeRequest;
pub use record::Record;
pub use store::{Storage, Store};
