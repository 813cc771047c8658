//! A terminal tutor for linear least squares.
//!
//! The modules are layers, and each uses only those before it in `docs/architecture.md`.

pub mod classroom;
pub mod cli;
pub mod diagnosis;
pub mod document;
pub mod generate;
pub mod lesson;
pub mod math;
pub mod notation;
pub mod plain;
pub mod problem;
pub mod progress;
pub mod recipe;
pub mod sheet;
pub mod table;
pub mod tui;
