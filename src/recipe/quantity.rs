//! Everything that a learner can be asked for. What each one is stands in its descriptor.

use std::sync::Arc;

use super::Formula;
use crate::math::Number;

/// Declares the enum and the list of its names together, so that none can be left off the list.
macro_rules! quantities {
    ($($name:ident,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Quantity {
            $($name,)*
            /// A sum in the Gram matrix that has no name of its own, such as Σx³.
            Cell((usize, usize)),
            /// The fit's value where the predictors have these values.
            Prediction(Vec<Number>),
            /// A lesson's own step.
            Formula(Arc<Formula>),
        }

        impl Quantity {
            /// The quantities with fixed ids, each after those that it is worked from.
            pub const NAMED: &[Self] = &[$(Self::$name,)*];
        }
    };
}

quantities! {
    Design,
    Target,
    Weights,
    Count,
    SumX,
    SumY,
    SumXx,
    SumXy,
    SumYy,
    MeanX,
    MeanY,
    Centred,
    Sxx,
    Sxy,
    Syy,
    Ata,
    Atb,
    Equations,
    Determinant,
    Inverse,
    Orthogonal,
    Q,
    R,
    Qtb,
    Solution,
    Fitted,
    Residual,
    Orthogonality,
    Sse,
    Norm,
    Sst,
    SsModel,
    Correlation,
    RSquared,
}
