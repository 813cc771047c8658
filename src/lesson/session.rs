//! An attempt as a pure state machine: a typed line goes in, and the next state comes out.

mod answering;
mod focus;
mod help;
mod input;
mod panel;
mod plot;
mod state;
mod summary;
mod view;

pub use input::{Draft, Reply};
pub use panel::{Panel, supplied_sums};
pub use state::Session;
pub use view::StepStatus;
