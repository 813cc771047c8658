//! Everything that a learner can be asked for, and what each is worked from.

use std::sync::Arc;

use super::Formula;
use crate::math::Number;
use crate::notation::{Shape, print};
use crate::problem::Problem;

/// One cell of the Gram matrix, seen as a step of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sum {
    Count,
    X,
    Y,
    Xx,
    Xy,
    Yy,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Design,
    Target,
    Weights,
    Sum(Sum),
    MeanX,
    MeanY,
    /// x − x̄
    Centred,
    Sxx,
    Sxy,
    Syy,
    Ata,
    Atb,
    /// The normal equations, as an augmented matrix.
    Equations,
    Determinant,
    Inverse,
    /// The perpendicular columns from Gram–Schmidt.
    Orthogonal,
    Q,
    R,
    Qtb,
    Solution,
    Fitted,
    Residual,
    /// Aᵀr
    Orthogonality,
    Sse,
    Norm,
    Correlation,
    RSquared,
    Prediction(Vec<Number>),
    /// A lesson's own step.
    Formula(Arc<Formula>),
}

impl Sum {
    /// Its place in the Gram matrix, if the model has one for it.
    pub fn cell(self, problem: &Problem) -> Option<(usize, usize)> {
        let ones = problem
            .model
            .constant
            .filter(|&j| problem.rows.design.get(0, j) == Some(&Number::ONE));
        let (x, y) = (problem.model.x_column(), Some(problem.unknowns()));
        match self {
            Self::Count => ones.zip(ones),
            Self::X => ones.zip(x),
            Self::Y => ones.zip(y),
            Self::Xx => x.zip(x),
            Self::Xy => x.zip(y),
            Self::Yy => y.zip(y),
        }
    }
}

impl Quantity {
    /// The quantities with fixed ids, each after those that it is worked from.
    pub const NAMED: [(&'static str, Self); 32] = [
        ("design", Self::Design),
        ("target", Self::Target),
        ("weights", Self::Weights),
        ("n", Self::Sum(Sum::Count)),
        ("sum_x", Self::Sum(Sum::X)),
        ("sum_y", Self::Sum(Sum::Y)),
        ("sum_xx", Self::Sum(Sum::Xx)),
        ("sum_xy", Self::Sum(Sum::Xy)),
        ("sum_yy", Self::Sum(Sum::Yy)),
        ("mean_x", Self::MeanX),
        ("mean_y", Self::MeanY),
        ("centred", Self::Centred),
        ("sxx", Self::Sxx),
        ("sxy", Self::Sxy),
        ("syy", Self::Syy),
        ("ata", Self::Ata),
        ("atb", Self::Atb),
        ("equations", Self::Equations),
        ("determinant", Self::Determinant),
        ("inverse", Self::Inverse),
        ("orthogonal", Self::Orthogonal),
        ("q", Self::Q),
        ("r_factor", Self::R),
        ("qtb", Self::Qtb),
        ("solution", Self::Solution),
        ("fitted", Self::Fitted),
        ("residual", Self::Residual),
        ("orthogonality", Self::Orthogonality),
        ("sse", Self::Sse),
        ("norm", Self::Norm),
        ("correlation", Self::Correlation),
        ("r_squared", Self::RSquared),
    ];

    pub fn from_id(id: &str) -> Option<Self> {
        Self::NAMED
            .into_iter()
            .find(|(own, _)| *own == id)
            .map(|(_, quantity)| quantity)
    }

    pub fn id(&self) -> String {
        match self {
            Self::Prediction(at) => format!(
                "y({})",
                at.iter().map(print::full).collect::<Vec<_>>().join(", ")
            ),
            Self::Formula(formula) => formula.id.clone(),
            _ => Self::NAMED[self.position()].0.to_owned(),
        }
    }

    /// Sorting by this puts each quantity after those that it is worked from.
    pub fn position(&self) -> usize {
        static NAMED: [(&str, Quantity); 32] = Quantity::NAMED;
        NAMED
            .iter()
            .position(|(_, own)| own == self)
            .unwrap_or(NAMED.len())
    }

    /// What this is worked from directly, by any route.
    pub fn sources(&self) -> Vec<Self> {
        use self::Sum::{Count, X, Xx, Xy, Y, Yy};
        use Quantity::*;
        match self {
            Design | Target | Weights => vec![],
            Sum(Count | X | Xx) => vec![Design, Weights],
            Sum(Y | Yy) => vec![Target, Weights],
            Sum(Xy) => vec![Design, Target, Weights],
            MeanX => vec![Sum(Count), Sum(X)],
            MeanY => vec![Sum(Count), Sum(Y)],
            Centred => vec![MeanX],
            Sxx => vec![Sum(Xx), Centred],
            Sxy => vec![Sum(Xy), Centred, MeanY],
            Syy => vec![Sum(Yy), MeanY],
            Ata => vec![Sum(Count), Sum(X), Sum(Xx)],
            Atb => vec![Sum(Y), Sum(Xy)],
            Equations => vec![Ata, Atb],
            Determinant => vec![Ata],
            Inverse => vec![Determinant],
            Orthogonal => vec![Design],
            Q => vec![Orthogonal],
            R => vec![Q, Design],
            Qtb => vec![Q, Target],
            Solution => vec![Equations, Inverse, R, Qtb, Sxx, Sxy],
            Fitted => vec![Solution, Design],
            Prediction(_) => vec![Solution],
            Residual => vec![Fitted, Target],
            Orthogonality => vec![Residual, Design],
            Sse => vec![Residual, Syy],
            Norm => vec![Sse],
            Correlation => vec![Sxx, Sxy, Syy],
            RSquared => vec![Sse, Correlation],
            Formula(formula) => formula.sources(),
        }
    }

    /// Everything that this is worked from, however indirectly.
    pub fn upstream(&self) -> Vec<Self> {
        let (mut found, mut waiting) = (Vec::new(), self.sources());
        while let Some(next) = waiting.pop() {
            if !found.contains(&next) {
                waiting.extend(next.sources());
                found.push(next);
            }
        }
        found
    }

    /// Whether it has a row for each data point.
    pub fn is_per_row(&self) -> bool {
        use Quantity::*;
        matches!(
            self,
            Design | Target | Weights | Centred | Orthogonal | Q | Fitted | Residual
        )
    }

    /// Whether working it out means going through every row.
    pub fn needs_every_row(&self) -> bool {
        matches!(self, Self::Sum(_) | Self::Orthogonality | Self::Sse)
    }

    /// The shape of the right answer. A formula's shape is known only from its value.
    pub fn shape(&self, problem: &Problem) -> Shape {
        use Quantity::*;
        let (rows, unknowns) = (problem.rows.len(), problem.unknowns());
        let (rows, columns) = match self {
            Design | Orthogonal | Q => (rows, unknowns),
            Target | Weights | Centred | Fitted | Residual => (rows, 1),
            Ata | Inverse | R => (unknowns, unknowns),
            Atb | Qtb | Solution | Orthogonality => (unknowns, 1),
            Equations => (unknowns, unknowns + 1),
            Formula(_) => super::Work::new(problem)
                .value(self)
                .map_or((1, 1), |value| value.size()),
            _ => (1, 1),
        };
        Shape::of_size(rows, columns)
    }
}
