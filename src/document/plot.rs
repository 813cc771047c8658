//! A scatter plot with curves, in the data's own units.

use super::tone::Tone;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    pub x_label: String,
    pub y_label: String,
    pub points: Vec<(f64, f64)>,
    pub curves: Vec<Curve>,
    /// For each point, the height that its residual is drawn to.
    pub stems: Vec<f64>,
    /// A point to single out.
    pub focus: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub tone: Tone,
    pub points: Vec<(f64, f64)>,
}

impl Plot {
    pub fn title(&self) -> String {
        format!("{} against {}", self.y_label, self.x_label)
    }
}
