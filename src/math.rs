//! Numbers, matrices, elimination, Gram sums and QR. No text and no I/O.

mod echelon;
mod elimination;
pub mod floating;
mod gram;
mod lifting;
mod limbs;
mod matrix;
mod number;
mod qr;
mod row_operation;
#[cfg(test)]
pub(crate) mod testing;

pub use elimination::{Solutions, determinant, inverse, rank, solve};
pub use gram::GramSums;
pub use matrix::{Matrix, dot};
pub use number::{Function, MAX_DIGITS, Number, Undefined};
pub use qr::GramSchmidt;
pub use row_operation::RowOperation;
