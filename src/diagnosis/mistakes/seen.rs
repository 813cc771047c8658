//! Mistakes that need no computation of their own, as they show in the answer or are solved for.

use super::Mistake;

pub(in crate::diagnosis) const ARITHMETIC_SLIP: Mistake = Mistake::seen("arithmetic-slip");
pub(in crate::diagnosis) const CHECK_ASSUMED: Mistake = Mistake::seen("check-assumed");
pub(in crate::diagnosis) const IMPOSSIBLE_VALUE: Mistake = Mistake::seen("impossible-value");
pub(in crate::diagnosis) const ROUNDING_RESIDUE: Mistake = Mistake::seen("rounding-residue");
pub(in crate::diagnosis) const SCALED_BY_ZERO: Mistake = Mistake::seen("scaled-by-zero");
pub(in crate::diagnosis) const TOO_FEW_DIGITS: Mistake = Mistake::seen("too-few-digits");
pub(in crate::diagnosis) const TRUNCATED: Mistake = Mistake::seen("truncated");

// These are computed too, for answers that do not show them.
pub(in crate::diagnosis) use super::data::{NEGATIVE_SQUARED, VALUE_MISCOPIED};
pub(in crate::diagnosis) use super::gram_schmidt::NOT_NORMALISED;
pub(in crate::diagnosis) use super::solving::ROUNDED_TOO_EARLY;
pub(in crate::diagnosis) use super::sums::{
    FACTOR_OMITTED, MISSING_TRANSPOSE, TERM_OMITTED, TERM_REPEATED, TERM_SIGN,
};

pub(super) static MISTAKES: &[Mistake] = &[
    ARITHMETIC_SLIP,
    CHECK_ASSUMED,
    IMPOSSIBLE_VALUE,
    ROUNDING_RESIDUE,
    SCALED_BY_ZERO,
    TOO_FEW_DIGITS,
    TRUNCATED,
];
