//! The range of an axis, and the round values along it.

/// Beyond this, the distance between two values could overflow.
const LARGEST_VALUE: f64 = 1e300;
/// The share of the range that is left free at each end, so that no point lies on the frame.
const MARGIN: f64 = 0.06;
/// Outside these sizes, a label is shorter with an exponent.
const PLAIN_SIZES: std::ops::Range<f64> = 1e-4..1e7;
/// A float has no more digits than this.
const MOST_PLACES: f64 = f64::DIGITS as f64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    pub fn covering(values: impl Iterator<Item = f64>) -> Self {
        let mut low = f64::MAX;
        let mut high = f64::MIN;
        for value in values.filter(|value| value.abs() < LARGEST_VALUE) {
            low = low.min(value);
            high = high.max(value);
        }
        if low > high {
            low = 0.0;
            high = 1.0;
        }
        let margin = if high > low {
            (high - low) * MARGIN
        } else {
            low.abs().max(1.0) / 2.0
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
        let step = round_step((self.high - self.low) / most.max(1) as f64);
        let first = (self.low / step).ceil();
        (0..=most)
            .map(|index| (first + index as f64) * step)
            .filter(|&value| value <= self.high)
            .map(|value| (value, label(value, step)))
            .collect()
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    let mut steps = [power, 2.0 * power, 5.0 * power].into_iter();
    steps.find(|&step| step >= rough).unwrap_or(10.0 * power)
}

/// With just the digits that tell it from its neighbours, which are `step` away.
fn label(value: f64, step: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let last_digit = step.log10().floor();
    if PLAIN_SIZES.contains(&value.abs()) {
        let places = (-last_digit).clamp(0.0, MOST_PLACES) as usize;
        return format!("{value:.places$}");
    }
    let places = (value.abs().log10().floor() - last_digit).clamp(0.0, MOST_PLACES) as usize;
    format!("{value:.places$e}")
}
