//! A terminal tutor for linear least squares.
//!
//! The modules are layers, and each uses only those before it in `docs/architecture.md`.

#[cfg(feature = "terminal")]
pub mod classroom;
#[cfg(feature = "terminal")]
pub mod cli;
pub mod diagnosis;
pub mod dialog;
pub mod document;
pub mod files;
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
#[cfg(feature = "terminal")]
pub mod tui;
