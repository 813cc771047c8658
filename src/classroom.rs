//! Assignments: a problem for each student, sheets and keys, and marking a class.

mod assigning;
mod assignment;
mod grading;
mod handed_in;
mod handouts;
mod mark_sheet;
mod output;
mod parallel;
mod problems;
mod reporting;
mod roster;
mod submission;

pub use assigning::assign;
pub use grading::{Graded, grade};
pub use output::Output;
pub use parallel::OnItemsDone;
pub use problems::{ProblemOptions, Problems};
pub use roster::{Roster, Student};
