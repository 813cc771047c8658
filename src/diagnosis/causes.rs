//! The search for mistakes that give exactly the learner's answer.

use super::agreement::worst;
use super::carrying::own_work;
use super::marking::Case;
use super::mistakes::{Variant, candidates};
use super::restraint::{Evidence, is_convincing};
use super::{Cause, Closeness, Form, Mark, Mistake, Reach, wording};
use crate::math::Matrix;
use crate::recipe::{Patch, Quantity, Sum, Work};

const MOST_CAUSES: usize = 3;
/// A mistake at an earlier step must also have gone unnoticed since.
const TRACED_WEIGHT: f64 = 0.1;

struct Match {
    mistake: &'static Mistake,
    variant: Variant,
    origin: Quantity,
    likelihood: f64,
    /// The wrong entries that it accounts for, if those are not all of them.
    covers: Option<Vec<(usize, usize)>>,
}

/// `base` is the learner's own work so far.
pub(super) fn find(case: &Case, base: &Work, wrong_entries: &[(usize, usize)]) -> Vec<Cause> {
    let candidates = if has_numbers_to_explain(case) {
        candidates(base, case.quantity)
    } else {
        Vec::new()
    };
    let count = |whole_only: bool| -> usize {
        candidates
            .iter()
            .filter(|(mistake, _)| !whole_only || mistake.reach == Reach::Whole)
            .map(|(_, variants)| variants.len())
            .sum()
    };
    let (all_count, whole_count) = (count(false), count(true));
    let unslipped = base.value(case.quantity);
    let (mut whole, mut partial) = (Vec::new(), Vec::new());
    for (mistake, variants) in candidates {
        let share = mistake.weight / variants.len() as f64;
        for variant in variants {
            let work = base.with(variant.patches.iter().cloned());
            let Some(value) = could_solve(case, &variant, &work)
                .then(|| work.value(case.quantity))
                .flatten()
            else {
                continue;
            };
            let Some(agreement) = case.answer.compare(case.quantity, &value) else {
                continue;
            };
            let origin = shown_origin(case, &variant);
            let traced = origin != *case.quantity && *case.quantity != Quantity::Equations;
            let covers = if worst(&agreement).agrees() {
                None
            } else {
                let covered: Vec<_> = wrong_entries
                    .iter()
                    .copied()
                    .filter(|&(i, j)| agreement.get(i, j) == Some(&Closeness::Exact))
                    .collect();
                if traced
                    || covered.is_empty()
                    || !changes_little(case.quantity, &value, unslipped.as_ref())
                {
                    continue;
                }
                Some(covered)
            };
            let rivals = if mistake.reach == Reach::Whole {
                whole_count
            } else {
                all_count
            };
            let evidence = Evidence {
                agreement: &agreement,
                reach: mistake.reach,
                traced,
                rivals,
                in_data: variant.origin.is_per_row(),
                right: unslipped.as_ref(),
            };
            if is_convincing(case, &evidence) && (!traced || fits_the_rest(case, &variant)) {
                let likelihood = share * if traced { TRACED_WEIGHT } else { 1.0 };
                if covers.is_none() {
                    &mut whole
                } else {
                    &mut partial
                }
                .push(Match {
                    mistake,
                    variant,
                    origin,
                    likelihood,
                    covers,
                });
            }
        }
    }
    let causes = if whole.is_empty() {
        separate_slips(case, partial, wrong_entries)
    } else {
        ranked(case, whole)
    };
    if causes.is_empty() {
        Vec::from_iter(missing_transpose(case))
    } else {
        causes
    }
}

/// A family is wrong in its free part, and equations that the solution satisfies hold no slip.
fn has_numbers_to_explain(case: &Case) -> bool {
    let typed = case.answer.numbers();
    let mixture = case
        .truth
        .value(&Quantity::Solution)
        .map(|solution| Matrix::vector(solution.entries().iter().cloned().chain([(-1).into()])));
    let are_true = || {
        mixture
            .and_then(|mixture| typed.times(&mixture))
            .is_some_and(|misses| misses.is_zero())
    };
    matches!(case.answer.form, Form::Bare | Form::Named)
        && !(*case.quantity == Quantity::Equations && are_true())
}

/// A quick test, without solving, that the learner's solution could satisfy the patched equations.
fn could_solve(case: &Case, variant: &Variant, work: &Work) -> bool {
    let before_solving = |patch: &Patch| {
        matches!(
            patch,
            Patch::Cell(..)
                | Patch::Value(Quantity::Design | Quantity::Target | Quantity::Weights, _)
        )
    };
    let equations = match variant.patches.as_slice() {
        _ if *case.quantity != Quantity::Solution => return true,
        [Patch::Value(Quantity::Equations, equations)] => Some(equations),
        patches if patches.iter().all(before_solving) => work.gram(),
        _ => return true,
    };
    let typed = case.answer.values.entries();
    let Some(gram) = equations.filter(|rows| rows.columns() == typed.len() + 1) else {
        return false;
    };
    (0..typed.len()).all(|i| {
        let right = gram[(i, typed.len())].to_f64();
        let (sum, slack) = typed.iter().zip(gram.row(i)).fold(
            (0.0, 1e-8 * right.abs()),
            |(sum, slack), (typed, entry)| {
                let (entry, value) = (entry.to_f64(), typed.value.to_f64());
                (
                    sum + entry * value,
                    slack
                        + entry.abs()
                            * (typed.last_digit.map_or(0.0, |last| 10f64.powi(last))
                                + 1e-8 * value.abs()),
                )
            },
        );
        (sum - right).abs() <= slack
    })
}

/// Whether a variant alters one entry, or one and its mirror image, of a step whose entries are worked apart.
fn changes_little(quantity: &Quantity, value: &Matrix, unslipped: Option<&Matrix>) -> bool {
    use Quantity::{Ata, Atb, Design, Equations, Target};
    let changed = unslipped.and_then(|unslipped| value.zip_with(unslipped, |a, b| a != b));
    matches!(quantity, Design | Target | Ata | Atb | Equations)
        && changed.is_some_and(|changed| {
            changed.entries().iter().filter(|&&changed| changed).count() <= 2
        })
}

/// The step that a mistake is said to arise in, among those that lead to this one.
fn shown_origin(case: &Case, variant: &Variant) -> Quantity {
    let (problem, quantity) = (case.truth.problem, case.quantity);
    let on_the_way = |step: &Quantity| step == quantity || quantity.upstream().contains(step);
    match (&variant.origin, variant.cell()) {
        (Quantity::Determinant | Quantity::Inverse, _)
            if !matches!(quantity, Quantity::Determinant | Quantity::Inverse) =>
        {
            Quantity::Solution
        }
        (origin, Some(cell)) if !on_the_way(origin) => {
            let sums = [Sum::Count, Sum::X, Sum::Y, Sum::Xx, Sum::Xy].into_iter();
            let mut same = sums.filter(|sum| {
                sum.cell(problem)
                    .is_some_and(|(i, j)| (i.min(j), i.max(j)) == cell)
            });
            same.next().map_or(origin.clone(), Quantity::Sum)
        }
        (origin, _) => origin.clone(),
    }
}

/// Whether every other answer that the mistake would have changed shows it too.
fn fits_the_rest(case: &Case, variant: &Variant) -> bool {
    let fits = |mark: &Mark, earlier: &[Mark]| {
        let Ok(answer) = &mark.answer else {
            return true;
        };
        let base = own_work(case.truth, &mark.quantity, earlier);
        let value = base
            .with(variant.patches.iter().cloned())
            .value(&mark.quantity);
        value == base.value(&mark.quantity)
            || value.is_some_and(|value| answer.matches(&mark.quantity, &value))
    };
    let later_right = case
        .later
        .iter()
        .filter(|mark| mark.verdict.is_right() && mark.quantity != Quantity::Orthogonality);
    case.earlier.iter().all(|mark| fits(mark, case.earlier))
        && later_right.into_iter().all(|mark| fits(mark, &[]))
}

/// One cause for each mistake, likeliest first.
fn ranked(case: &Case, mut matches: Vec<Match>) -> Vec<Cause> {
    let total = |id: &str| -> f64 {
        matches
            .iter()
            .filter(|found| found.mistake.id == id)
            .map(|found| found.likelihood)
            .sum()
    };
    let totals: Vec<(&str, f64)> = matches
        .iter()
        .map(|found| (found.mistake.id, total(found.mistake.id)))
        .collect();
    let total = |found: &Match| {
        totals
            .iter()
            .find(|(id, _)| *id == found.mistake.id)
            .map_or(0.0, |(_, total)| *total)
    };
    matches.sort_by(|a, b| {
        total(b)
            .total_cmp(&total(a))
            .then(b.likelihood.total_cmp(&a.likelihood))
    });
    let (mut causes, mut last_lead) = (Vec::<Cause>::new(), String::new());
    for found in matches {
        match causes.iter().position(|cause| cause.id == found.mistake.id) {
            Some(index) => causes[index].patches.push(found.variant.patches),
            None if causes.len() < MOST_CAUSES => {
                let (id, partly) = (found.mistake.id, found.covers.is_some());
                let (lead, message) =
                    wording::explain(case, id, &found.variant, &found.origin, partly);
                // The same link is not spelled out twice running.
                let message = if lead == last_lead {
                    message
                } else {
                    format!("{lead}{message}")
                };
                causes.push(Cause {
                    row: found.variant.row(),
                    patches: vec![found.variant.patches],
                    ..Cause::new(id, &found.origin, message)
                });
                last_lead = lead;
            }
            None => {}
        }
    }
    causes
}

/// The likeliest cause for each wrong entry. Slips in one term are named only if nothing is left unexplained.
fn separate_slips(
    case: &Case,
    mut matches: Vec<Match>,
    wrong_entries: &[(usize, usize)],
) -> Vec<Cause> {
    let covers = |found: &Match, entry: &(usize, usize)| {
        found
            .covers
            .as_ref()
            .is_some_and(|covers| covers.contains(entry))
    };
    if !wrong_entries
        .iter()
        .all(|entry| matches.iter().any(|found| covers(found, entry)))
    {
        let some_are_right = wrong_entries.len() < case.answer.values.entries().len().max(3);
        matches.retain(|found| {
            found.mistake.reach == Reach::Whole && some_are_right && wrong_entries.len() <= 3
        });
    }
    let mut causes = Vec::new();
    for entry in wrong_entries {
        let (own, others) = matches.into_iter().partition(|found| covers(found, entry));
        causes.extend(ranked(case, own).into_iter().take(1).map(|cause| Cause {
            separate: true,
            ..cause
        }));
        matches = others;
    }
    if causes.len() > MOST_CAUSES {
        Vec::new()
    } else {
        causes
    }
}

/// `A*A` typed as letters, or a product with one row for each data point.
fn missing_transpose(case: &Case) -> Option<Cause> {
    let problem = case.truth.problem;
    let row_per_point = problem.count != problem.unknowns()
        && problem.count > 1
        && case.answer.values.rows() == problem.count;
    let applies = matches!(case.quantity, Quantity::Ata | Quantity::Atb)
        && (row_per_point || case.answer.form == Form::NoTranspose);
    applies.then(|| {
        Cause::new(
            "missing-transpose",
            case.quantity,
            wording::message("missing-transpose", Some("shape"), &[]),
        )
    })
}
