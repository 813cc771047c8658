//! Verdicts on typed answers, and the mistakes behind wrong ones.

mod answer;
mod carrying;
mod case;
mod causes;
mod comparison;
mod doubts;
mod feedback;
mod inquiry;
mod mark;
mod marking;
mod mistakes;
mod order;
mod screening;
mod setting;
mod wording;
mod working;

pub use answer::{Answer, Form, read_equation};
pub use causes::{operation_cause, row_cause};
pub use inquiry::{Finding, inquire};
pub use mark::{Cause, Confidence, Mark, Verdict};
pub use marking::{Marking, Response};
pub use mistakes::{Mistake, catalogue};
pub use screening::{Screening, screen};
pub use setting::Setting;
pub use wording::{mistake_title, mistake_titles};
