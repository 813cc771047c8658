//! The catalogue. A mistake is a computation on the problem at hand, which yields variants as patches.

mod checking;
mod data;
mod gram_schmidt;
mod solving;
mod sums;

use crate::math::{Matrix, Number};
use crate::recipe::{Patch, Quantity, Sum, Work};

/// Past these sizes the search falls back to what is certain.
const MOST_UNKNOWNS: usize = 8;
const MOST_ROWS_REWORKED: usize = 200;
const MOST_ROWS_BY_TERM: usize = 40;

/// How much of a step a mistake changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A wrong method, with a few variants.
    Whole,
    /// A wrong method with a variant for each choice of rows.
    Choice,
    /// A slip in one term.
    Term,
}

pub struct Mistake {
    pub id: &'static str,
    /// The steps that it can arise in.
    pub steps: &'static [Quantity],
    pub reach: Reach,
    /// How common it is, against the others.
    pub weight: f64,
    variants: fn(&Work) -> Option<Vec<Variant>>,
}

/// One way of making a mistake.
#[derive(Clone, Debug)]
pub struct Variant {
    pub origin: Quantity,
    pub patches: Vec<Patch>,
    /// What its wording may mention.
    pub(super) facts: Vec<(&'static str, Fact)>,
    /// The key of its wording, if that is not the usual one.
    pub(super) form: Option<&'static str>,
}

/// Kept apart from its text, which only a matching variant needs.
#[derive(Clone, Debug)]
pub(super) enum Fact {
    Number(Number),
    Sum((usize, usize)),
    Term((usize, usize)),
    Column(usize),
    Variable(usize),
    Unknown(usize),
    Points(Vec<usize>),
}

static CATALOGUE: [&[Mistake]; 5] = [
    &data::MISTAKES,
    &sums::MISTAKES,
    &solving::MISTAKES,
    &gram_schmidt::MISTAKES,
    &checking::MISTAKES,
];

pub fn catalogue() -> impl Iterator<Item = &'static Mistake> {
    CATALOGUE.iter().copied().flatten()
}

impl Mistake {
    const fn new(
        id: &'static str,
        steps: &'static [Quantity],
        reach: Reach,
        weight: f64,
        variants: fn(&Work) -> Option<Vec<Variant>>,
    ) -> Self {
        Self {
            id,
            steps,
            reach,
            weight,
            variants,
        }
    }

    /// None, if the mistake does not apply or the problem is too large to search.
    pub fn variants(&self, work: &Work) -> Vec<Variant> {
        let rows = work.design().rows();
        let reworks_rows = self
            .steps
            .iter()
            .any(|step| step.is_per_row() && step.position() < Quantity::Solution.position());
        let too_long = self.reach != Reach::Whole && rows > MOST_ROWS_BY_TERM
            || reworks_rows && rows > MOST_ROWS_REWORKED;
        if too_long || work.problem.unknowns() > MOST_UNKNOWNS {
            Vec::new()
        } else {
            (self.variants)(work).unwrap_or_default()
        }
    }
}

impl Variant {
    fn of(origin: Quantity, value: Matrix) -> Self {
        Self {
            patches: vec![Patch::Value(origin.clone(), value)],
            origin,
            facts: Vec::new(),
            form: None,
        }
    }

    fn and(mut self, quantity: Quantity, value: Matrix) -> Self {
        self.patches.push(Patch::Value(quantity, value));
        self
    }

    fn fact(mut self, name: &'static str, fact: Fact) -> Self {
        self.facts.push((name, fact));
        self
    }

    fn worded(self, form: &'static str) -> Self {
        Self {
            form: Some(form),
            ..self
        }
    }

    /// The one cell of the Gram matrix that it changes.
    pub(super) fn cell(&self) -> Option<(usize, usize)> {
        if let [Patch::Cell(cell, _)] = self.patches.as_slice() {
            Some(*cell)
        } else {
            None
        }
    }

    pub(super) fn row(&self) -> Option<usize> {
        self.facts.iter().find_map(|(_, fact)| {
            if let Fact::Points(rows) = fact {
                rows.first().copied()
            } else {
                None
            }
        })
    }
}

/// A mistake with one variant.
fn only(origin: Quantity, value: Matrix) -> Option<Vec<Variant>> {
    Some(vec![Variant::of(origin, value)])
}

/// The mistakes that could change `quantity`, with those of their variants that could.
pub(super) fn candidates(
    work: &Work,
    quantity: &Quantity,
) -> Vec<(&'static Mistake, Vec<Variant>)> {
    let mut steps = vec![quantity.clone()];
    let too_long = quantity.is_per_row() && work.design().rows() > MOST_ROWS_REWORKED;
    if !too_long && !matches!(quantity, Quantity::Formula(_)) {
        steps.extend(quantity.upstream());
    }
    let on_the_way = steps.clone();
    // Slips in a sum are written once, as slips in AᵀA and Aᵀb.
    for (sums, product) in [
        ([Sum::Count, Sum::X, Sum::Xx].as_slice(), Quantity::Ata),
        (&[Sum::Y, Sum::Xy], Quantity::Atb),
    ] {
        steps.extend(
            sums.iter()
                .any(|&sum| steps.contains(&Quantity::Sum(sum)))
                .then_some(product),
        );
    }
    // Gram–Schmidt is a route of its own, which only its own steps show.
    steps.retain(|step| {
        !gram_schmidt::STEPS.contains(step) || gram_schmidt::STEPS.contains(quantity)
    });
    let could_change = |variant: &Variant| {
        steps.contains(&variant.origin)
            && (on_the_way.contains(&variant.origin) || variant.cell().is_some())
    };
    let mistakes = CATALOGUE
        .iter()
        .copied()
        .flatten()
        .filter(|mistake| mistake.steps.iter().any(|step| steps.contains(step)));
    mistakes
        .map(|mistake| {
            (
                mistake,
                mistake
                    .variants(work)
                    .into_iter()
                    .filter(could_change)
                    .collect(),
            )
        })
        .collect()
}
