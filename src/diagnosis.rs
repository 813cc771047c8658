//! Verdicts on typed answers, and the mistakes behind wrong ones.

mod agreement;
mod answer;
mod carrying;
mod causes;
mod feedback;
mod inquiry;
mod mark;
mod marking;
mod mistakes;
mod order;
mod restraint;
mod row_slips;
mod screening;
mod wording;

pub use agreement::Closeness;
pub use answer::{Answer, Form, read_equation};
pub use feedback::holds_within_rounding;
pub use inquiry::{Finding, inquire};
pub use mark::{Cause, Mark, Verdict};
pub use marking::{Marking, Response, Setting};
pub use mistakes::{Mistake, Reach, catalogue};
pub use row_slips::{check_operation, row_slip};
pub use screening::{Screening, screen};
pub use wording::{mistake_title, mistake_titles};
