//! What kind of problem is asked for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    #[default]
    Line,
    Origin,
    #[serde(alias = "parabola")]
    Quadratic,
    Plane,
    Matrix,
    /// A line with weights.
    Weighted,
    /// A matrix whose last column depends on the others.
    Dependent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Level {
    /// Whole numbers.
    Easy = 1,
    /// Halves, quarters, fifths and tenths.
    #[default]
    Usual = 2,
    /// Fractions with no short decimal.
    Hard = 3,
}

impl TryFrom<u8> for Level {
    type Error = &'static str;
    fn try_from(level: u8) -> Result<Self, Self::Error> {
        match level {
            1 => Ok(Self::Easy),
            2 => Ok(Self::Usual),
            3 => Ok(Self::Hard),
            _ => Err("a level is 1, 2 or 3"),
        }
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level as Self
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub family: Family,
    pub level: Level,
    /// Ids of mistakes that the problem should give a chance to make.
    pub expose: Vec<String>,
}
