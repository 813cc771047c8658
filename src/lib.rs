pub mod math;
pub mod notation;
