//! Two formulas and how they compare, such as `sum_x = 0`.

use std::cmp::Ordering;
use std::sync::Arc;

use super::keys::Keys;
use super::written::Written;
use crate::math::Number;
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

pub(super) struct Condition {
    left: Formula,
    right: Formula,
    test: Test,
    /// Where it stands in the lesson's file.
    span: Span,
}

impl Condition {
    /// `earlier` are the formula steps that it may name. A fault is reported to `keys`.
    pub fn read(keys: &Keys, written: &Written, earlier: &[Arc<Formula>]) -> Option<Self> {
        keys.parse(written, |text| Self::parse(text, earlier, &written.span))
    }

    fn parse(text: &str, earlier: &[Arc<Formula>], span: &Span) -> Result<Self, Error> {
        for (sign, test) in COMPARISONS {
            let Some((left, right)) = text.split_once(sign) else {
                continue;
            };
            let right_start = text.len() - right.len();
            return Ok(Self {
                right: Formula::parse(right, earlier)
                    .map_err(|error| error.shifted(right_start))?,
                left: Formula::parse(left, earlier)?,
                test,
                span: span.clone(),
            });
        }
        Err(Error::other(
            "A condition compares two formulas with =, !=, <, <=, > or >=.",
            0..text.len(),
        ))
    }

    /// One that cannot be worked out does not hold.
    pub fn holds(&self, work: &Work) -> bool {
        self.compare(work).is_ok_and(self.test)
    }

    /// Why it cannot be worked out.
    pub fn fault(&self, work: &Work) -> Option<Error> {
        let error = self.compare(work).err()?;
        Some(error.kind.at(self.span.clone()))
    }

    fn compare(&self, work: &Work) -> Result<Ordering, Error> {
        Ok(number(&self.left, work)?.cmp(&number(&self.right, work)?))
    }
}

fn number(side: &Formula, work: &Work) -> Result<Number, Error> {
    let number = side.evaluate(work)?.as_scalar().cloned();
    number.ok_or_else(|| Error::other("Each side of a condition is one number.", 0..0))
}
