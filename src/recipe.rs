//! The graph of quantities, from A and b to R², and one way to evaluate it: with patches.

mod descriptor;
mod display;
mod equations;
mod formula;
mod formula_value;
mod labels;
mod method;
mod plots;
mod properties;
mod quantities;
mod quantity;
mod report;
mod spelling;
mod tape;
mod trace;
mod work;
mod working;

pub use descriptor::{Equivalence, Range};
pub use display::{data_summary, in_clauses};
pub use equations::{equation_text, family_text, operation_text, solution_text};
pub use formula::Formula;
pub use labels::{sum_label, term_label};
pub use method::Method;
pub use plots::{data_plot, residual_plot};
pub use quantity::Quantity;
pub use report::Report;
pub use spelling::{Meanings, meanings, quantities_spelled};
pub use tape::{Cell, Role, Tape};
pub use trace::{Note, Operation, Trace};
pub use work::{Patch, Work};
