pub mod document;
pub mod math;
pub mod notation;
pub mod problem;
pub mod table;
