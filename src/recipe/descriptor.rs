//! All that the tutor knows about one quantity.

use super::Quantity;
use super::work::Way;
use crate::math::Number;
use crate::notation::print::Math;
use crate::problem::Problem;

pub(super) struct Descriptor {
    /// Its name in JSON, sheets and lessons.
    pub id: &'static str,
    /// What it is, in a few words, for when its label would not be clear.
    pub meaning: &'static str,
    pub label: Label,
    /// The names that books give it, as `spelling` simplifies them, with spaces between.
    pub spellings: &'static str,
    /// Names, exactly as typed, that mean this rather than another step with the same spelling.
    pub symbols: &'static str,
    /// Names, exactly as typed, that some books use for this and others for something else.
    pub loose_names: &'static str,
    /// Its rows and its columns.
    pub shape: (Extent, Extent),
    pub equivalence: Equivalence,
    pub range: Range,
    pub in_gram: InGram,
    /// The formulas that give it. The first serves every method that no other one lists.
    pub ways: &'static [Way],
}

pub(super) enum Label {
    /// A plain name, such as A or SST.
    Fixed(&'static str),
    Computed(fn(&Quantity, &Problem) -> Math),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    One,
    Rows,
    Unknowns,
    /// The unknowns, and a right side.
    Augmented,
    /// Known only from the value.
    OfValue,
}

/// Which other forms of a value are just as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equivalence {
    /// None.
    Entrywise,
    /// Each row times its weight, where weights scale the rows.
    WeightedRows,
    /// As `WeightedRows`, and without the part of the model that holds no unknown.
    WithoutOffset,
    /// The rows in any order, and any multiple of each.
    Equations,
    /// Any multiple of each column.
    Directions,
    /// Any solution of the normal equations.
    AnySolution,
}

/// The values that a quantity can have on any data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Any,
    NotNegative,
    /// From −1 to 1.
    WithinOne,
    AtMostOne,
}

/// Where a quantity stands in the Gram matrix of [A b].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InGram {
    Nowhere,
    /// The sum of the products of two columns.
    Sum(Factor, Factor),
    /// The cell that the quantity's argument names.
    OwnCell,
    /// Entry for entry, from the top left corner.
    Corner,
    /// The column of b.
    RightSide,
}

/// A column of [A b], by its part in a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Factor {
    One,
    X,
    Y,
}

impl Descriptor {
    /// One number that has no other form. A descriptor states only how it differs from this.
    pub const NUMBER: Self = Self {
        id: "",
        meaning: "",
        label: Label::Fixed(""),
        spellings: "",
        symbols: "",
        loose_names: "",
        shape: (Extent::One, Extent::One),
        equivalence: Equivalence::Entrywise,
        range: Range::Any,
        in_gram: InGram::Nowhere,
        ways: &[],
    };
}

impl Extent {
    pub(super) fn on(self, problem: &Problem) -> usize {
        match self {
            Self::One | Self::OfValue => 1,
            Self::Rows => problem.rows.len(),
            Self::Unknowns => problem.unknowns(),
            Self::Augmented => problem.unknowns() + 1,
        }
    }
}

impl Factor {
    /// Its place in [A b], if the model has such a column.
    pub(super) fn column(self, problem: &Problem) -> Option<usize> {
        match self {
            Self::One => {
                let constant = problem.model.constant?;
                if problem.rows.design.get(0, constant)? != &Number::ONE {
                    return None;
                }
                Some(constant)
            }
            Self::X => problem.model.x_column(),
            Self::Y => Some(problem.unknowns()),
        }
    }
}
