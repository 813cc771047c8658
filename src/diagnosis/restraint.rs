//! When a match is too likely to be chance, and no cause should be named.

use super::agreement::Agreement;
use super::marking::Case;
use super::{Closeness, Reach};
use crate::math::Matrix;
use crate::problem::LONG_DATA;

/// The highest estimated chance of a coincidence at which a cause is still named.
const MOST_CHANCE: f64 = 0.01;

pub(super) struct Evidence<'a> {
    pub agreement: &'a Agreement,
    pub reach: Reach,
    /// Whether the mistake lies in an earlier step.
    pub traced: bool,
    /// Whether it lies in the rows of data, where a small change moves the fit by a round amount.
    pub in_data: bool,
    /// How many variants of this reach or a wider one were tried.
    pub rivals: usize,
    /// The value with no mistake.
    pub right: Option<&'a Matrix>,
}

pub(super) fn is_convincing(case: &Case, evidence: &Evidence) -> bool {
    let (problem, typed) = (case.truth.problem, case.answer.values.entries());
    let exact = evidence
        .agreement
        .entries()
        .iter()
        .all(|&closeness| closeness == Closeness::Exact || !closeness.agrees());
    let few_rivals = evidence.reach == Reach::Whole
        || problem.count <= LONG_DATA && (!evidence.traced || typed.len() > 1);
    // Zeros follow from many a wrong start, and are also what people write when they do not know.
    if evidence.traced && typed.iter().all(|typed| typed.value.is_zero()) {
        return false;
    }
    let one_decimal = typed.iter().filter_map(|typed| typed.last_digit).min() == Some(-1)
        && typed.iter().all(|typed| typed.last_digit.is_some());
    let is_round_guess =
        one_decimal && evidence.traced && evidence.in_data && evidence.reach == Reach::Term;
    if exact && few_rivals && !is_round_guess {
        return true;
    }
    // Each entry narrows the field by the size of its last digit, against the range in which wrong answers fall.
    let narrowing = |(index, typed): (usize, &crate::notation::Typed)| {
        let grain = typed.last_digit.map_or_else(
            || typed.value.denominator().to_f64().powi(-2),
            |last| 10f64.powi(last),
        );
        let (value, right) = (
            typed.value.to_f64(),
            evidence
                .right
                .and_then(|right| right.entries().get(index))
                .map_or(0.0, |right| right.to_f64()),
        );
        let range = if evidence.reach == Reach::Whole || problem.count <= LONG_DATA {
            value.abs().max(right.abs())
        } else {
            (value - right).abs()
        };
        (grain / (2.0 * range)).min(1.0)
    };
    let mut factors: Vec<f64> = typed.iter().enumerate().map(narrowing).collect();
    factors.sort_by(f64::total_cmp);
    // Entries beyond the number of unknowns follow from the others.
    factors.iter().take(problem.unknowns()).product::<f64>() * evidence.rivals as f64 <= MOST_CHANCE
}
