//! A scatter plot with curves, and the scales that every format draws it on.

use super::Tone;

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>) -> Self {
        let finite = values.filter(|value| value.abs() < 1e300);
        let (low, high) = finite.fold((f64::MAX, f64::MIN), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let margin = if high > low {
            (high - low) * 0.06
        } else {
            low.abs().max(1.0) * 0.5
        };
        Self {
            low: low - margin,
            high: high + margin,
        }
    }

    /// How far along the axis `value` is, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// At most about `most` round values, with their labels.
    pub fn ticks(self, most: usize) -> Vec<(f64, String)> {
        let rough = (self.high - self.low) / most.max(1) as f64;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        let places = (-step.log10().floor()).clamp(0.0, 17.0) as usize;
        let label = |value: f64| match value.abs() {
            0.0 => "0".to_owned(),
            size if (1e-4..1e7).contains(&size) => format!("{value:.places$}"),
            size => format!(
                "{value:.*e}",
                (size.log10().floor() - step.log10().floor()).clamp(0.0, 15.0) as usize
            ),
        };
        let values = (0..=most).map(|index| ((self.low / step).ceil() + index as f64) * step);
        values
            .filter(|&value| value <= self.high)
            .map(|value| (value, label(value)))
            .collect()
    }
}

impl Plot {
    /// Whether points should be drawn small, and residuals left out.
    pub(super) fn is_crowded(&self) -> bool {
        self.points.len() > 60
    }

    /// The axes cover the points and the best fit. Other curves may run off the edge.
    pub(super) fn axes(&self) -> (Axis, Axis) {
        let fits = self
            .curves
            .iter()
            .filter(|curve| curve.tone == Tone::Right)
            .flat_map(|curve| &curve.points);
        let points = || self.points.iter().chain(fits.clone());
        (
            Axis::covering(points().map(|point| point.0)),
            Axis::covering(points().map(|point| point.1)),
        )
    }
}
