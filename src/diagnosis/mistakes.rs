//! The catalogue. Every cause that the tutor can name is one of these.

mod checking;
mod data;
mod gram_schmidt;
pub(super) mod row_operations;
pub(super) mod seen;
mod solving;
mod sums;
mod variant;

pub(super) use variant::{Fact, Variant};

use crate::recipe::{Quantity, Work};
use row_operations::RowStep;

/// Past these sizes the search falls back to what is certain.
pub(super) const MOST_UNKNOWNS: usize = 8;
pub(super) const MOST_ROWS_REWORKED: usize = 200;
const MOST_ROWS_BY_TERM: usize = 40;

/// How much of a step a mistake changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// A wrong method, with a few variants.
    Whole,
    /// A wrong method with a variant for each choice of rows.
    Choice,
    /// A slip in one term.
    Term,
}

pub struct Mistake {
    pub id: &'static str,
    /// How common it is, against the others and against an ordinary slip in one sum, which has 3.
    pub(super) weight: f64,
    detection: Detection,
}

type Variants = fn(&Work) -> Option<Vec<Variant>>;

enum Detection {
    /// A computation on the problem, which can arise in these steps.
    Computed(&'static [Quantity], Reach, Variants),
    /// A computation on one row operation.
    InRow(fn(&RowStep) -> Vec<Variant>),
    /// It shows in the answer itself, or is solved for.
    Seen,
}

pub fn catalogue() -> impl Iterator<Item = &'static Mistake> {
    let groups = [
        data::MISTAKES,
        sums::MISTAKES,
        solving::MISTAKES,
        gram_schmidt::MISTAKES,
        checking::MISTAKES,
        row_operations::MISTAKES,
        seen::MISTAKES,
    ];
    groups.into_iter().flatten()
}

impl Mistake {
    const fn new(
        id: &'static str,
        steps: &'static [Quantity],
        reach: Reach,
        weight: f64,
        variants: Variants,
    ) -> Self {
        Self {
            id,
            weight,
            detection: Detection::Computed(steps, reach, variants),
        }
    }

    const fn in_row(id: &'static str, weight: f64, variants: fn(&RowStep) -> Vec<Variant>) -> Self {
        Self {
            id,
            weight,
            detection: Detection::InRow(variants),
        }
    }

    const fn seen(id: &'static str) -> Self {
        Self {
            id,
            weight: 0.0,
            detection: Detection::Seen,
        }
    }

    /// Whether it is computed, and can arise in one of `steps`.
    pub(super) fn arises_in(&self, steps: &[Quantity]) -> bool {
        let Detection::Computed(own_steps, ..) = self.detection else {
            return false;
        };
        own_steps.iter().any(|step| steps.contains(step))
    }

    pub(super) fn reach(&self) -> Reach {
        match self.detection {
            Detection::Computed(_, reach, _) => reach,
            Detection::InRow(_) | Detection::Seen => Reach::Term,
        }
    }

    /// None, if the mistake does not apply or the problem is too large to search.
    pub(super) fn variants(&self, work: &Work) -> Vec<Variant> {
        let Detection::Computed(steps, reach, variants) = self.detection else {
            return Vec::new();
        };
        let most_rows = match reach {
            Reach::Term | Reach::Choice => MOST_ROWS_BY_TERM,
            Reach::Whole if steps.iter().any(is_reworked) => MOST_ROWS_REWORKED,
            Reach::Whole => usize::MAX,
        };
        if work.design().rows() > most_rows || work.problem.unknowns() > MOST_UNKNOWNS {
            return Vec::new();
        }
        variants(work).unwrap_or_default()
    }

    pub(super) fn row_variants(&self, step: &RowStep) -> Vec<Variant> {
        match self.detection {
            Detection::InRow(variants) => variants(step),
            _ => Vec::new(),
        }
    }
}

/// Whether a mistake in this step means going through every row again on the way to x̂.
fn is_reworked(step: &Quantity) -> bool {
    step.is_per_row() && step.position() < Quantity::Solution.position()
}

/// A mistake with one variant.
fn only(origin: Quantity, value: crate::math::Matrix) -> Option<Vec<Variant>> {
    Some(vec![Variant::of(origin, value)])
}
