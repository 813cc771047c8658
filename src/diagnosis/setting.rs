//! Where answers are given, which decides how much is left to the learner.

use crate::problem::Problem;
use crate::recipe::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The learner may have chosen any method, and any order for the unknowns.
    Homework,
    /// The method and the order are on screen. Only the learner's own A can change the order.
    Lesson(Method),
}

impl Setting {
    /// An assigned sheet on long data, which is abridged, shows the sums and so their order.
    pub fn of_sheet(problem: &Problem, method: Method) -> Self {
        if problem.has_all_rows() {
            Self::Homework
        } else {
            Self::Lesson(method)
        }
    }
}
