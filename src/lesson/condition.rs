//! Two formulas and how they compare, such as `sum_x = 0`.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::notation::{Error, Span};
use crate::recipe::{Formula, Work};

type Test = fn(Ordering) -> bool;

/// Longer signs come before those that they start with.
const COMPARISONS: [(&str, Test); 6] = [
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];

#[derive(Clone, Debug)]
pub(super) struct Condition {
    sides: [Formula; 2],
    test: Test,
    /// Where it stands in the lesson's file.
    pub span: Span,
}

impl Condition {
    pub fn parse(text: &str, earlier: &[Arc<Formula>], span: Span) -> Result<Self, Error> {
        let found = COMPARISONS
            .into_iter()
            .find_map(|(sign, test)| Some((text.split_once(sign)?, test)));
        let ((left, right), test) = found.ok_or(Error::other(
            "A condition compares two formulas with =, !=, <, <=, > or >=.",
            0..text.len(),
        ))?;
        let right = Formula::parse(right, earlier)
            .map_err(|error| error.shifted(text.len() - right.len()))?;
        Ok(Self {
            sides: [Formula::parse(left, earlier)?, right],
            test,
            span,
        })
    }

    pub fn holds(&self, work: &Work) -> Result<bool, Error> {
        let number = |side: &Formula| {
            side.evaluate(work)?
                .as_scalar()
                .cloned()
                .ok_or(Error::other(
                    "Each side of a condition is one number.",
                    0..0,
                ))
        };
        Ok((self.test)(
            number(&self.sides[0])?.cmp(&number(&self.sides[1])?),
        ))
    }
}
