//! The graph of quantities, from A and b to R², and one way to evaluate it: with patches.

mod display;
mod formula;
mod labels;
mod plots;
mod quantity;
mod report;
mod spelling;
mod values;
mod work;
mod working;

pub use display::{
    data_summary, equation_text, family_text, in_clauses, operation_text, solution_text,
};
pub use formula::Formula;
pub use labels::{sum_label, term_label};
pub use plots::{data_plot, residual_plot};
pub use quantity::{Quantity, Sum};
pub use report::{Method, Report};
pub use spelling::quantities_spelled;
pub use work::{Patch, Work};
pub use working::working;
