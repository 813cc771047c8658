//! Whether an answer follows from the learner's own earlier ones, by any route.

use super::agreement::Agreement;
use super::marking::Case;
use super::{Closeness, Form, Mark, Verdict};
use crate::math::{self, Matrix, Number};
use crate::notation::Typed;
use crate::recipe::{Patch, Quantity, Work};

/// Each of the latest few answers that are not exact may or may not have been used.
const MOST_OPTIONAL: usize = 5;

pub(super) struct Carried {
    /// The earlier steps that it follows from.
    pub from: Vec<Quantity>,
    pub tainted: bool,
    pub cause: Option<&'static str>,
}

/// The learner's answer as a patch. One that is exactly right goes in as the usual form of that value.
fn patch(truth: &Work, mark: &Mark) -> Option<Patch> {
    let answer = mark
        .answer
        .as_ref()
        .ok()
        .filter(|answer| !answer.values.entries().is_empty())?;
    let exact = (mark.verdict == Verdict::Correct && mark.quantity != Quantity::Solution)
        .then(|| truth.value(&mark.quantity))
        .flatten();
    let typed = || {
        if answer.values.rows() == 1 && mark.quantity.is_per_row() {
            answer.numbers().upright()
        } else {
            answer.numbers()
        }
    };
    Some(Patch::Value(
        mark.quantity.clone(),
        exact.unwrap_or_else(typed),
    ))
}

fn relevant<'a>(quantity: &Quantity, earlier: &'a [Mark]) -> Vec<&'a Mark> {
    let upstream = quantity.upstream();
    earlier
        .iter()
        .filter(|mark| mark.answer.is_ok() && upstream.contains(&mark.quantity))
        .collect()
}

/// The work with every answer in place that `quantity` is worked from.
pub(super) fn own_work<'a>(truth: &Work<'a>, quantity: &Quantity, earlier: &[Mark]) -> Work<'a> {
    truth.with(
        relevant(quantity, earlier)
            .into_iter()
            .filter_map(|mark| patch(truth, mark)),
    )
}

struct Route<'a> {
    work: Work<'a>,
    from: Vec<&'a Mark>,
}

/// The simplest routes come first.
fn routes<'a>(case: &Case<'a>) -> Vec<Route<'a>> {
    let marks = relevant(case.quantity, case.earlier);
    // With dependent columns, a right solution need not be the usual one.
    let is_their_own = |mark: &Mark| {
        mark.verdict != Verdict::Correct
            || mark.quantity == Quantity::Solution && !case.truth.problem.has_unique_fit()
    };
    let inexact: Vec<usize> = (0..marks.len())
        .filter(|&index| is_their_own(marks[index]))
        .collect();
    let optional = &inexact[inexact.len().saturating_sub(MOST_OPTIONAL)..];
    let mut choices: Vec<u32> = (1..1 << optional.len()).collect();
    choices.sort_by_key(|choice| (choice.count_ones(), std::cmp::Reverse(*choice)));
    let mut routes = Vec::new();
    for (choice, with_exact) in choices
        .into_iter()
        .flat_map(|choice| [(choice, false), (choice, true)])
    {
        let chosen = |index: &usize| match optional.iter().position(|own| own == index) {
            Some(bit) => choice >> bit & 1 == 1,
            None => with_exact,
        };
        if !with_exact || optional.len() < marks.len() {
            let used = || (0..marks.len()).filter(chosen).map(|index| marks[index]);
            let work = case
                .truth
                .with(used().filter_map(|mark| patch(case.truth, mark)));
            routes.push(Route {
                work,
                from: used().filter(|mark| is_their_own(mark)).collect(),
            });
        }
    }
    // A slip that explains an earlier step may show in this one too, without passing through it.
    for mark in case.earlier {
        for patches in mark.causes.iter().flat_map(|cause| &cause.patches) {
            let others = marks
                .iter()
                .filter(|other| other.quantity != mark.quantity && other.verdict == Verdict::Wrong);
            let others: Vec<Patch> = others
                .filter_map(|other| patch(case.truth, other))
                .collect();
            let slipped = case.truth.with(patches.iter().cloned());
            routes.extend((!others.is_empty()).then(|| Route {
                work: slipped.with(others),
                from: vec![mark],
            }));
            routes.push(Route {
                work: slipped,
                from: vec![mark],
            });
        }
    }
    routes
}

pub(super) fn carried(case: &Case) -> Option<Carried> {
    let routes = routes(case);
    let describe = |from: &[&Mark], cause: Option<&'static str>| {
        let tainted = from.iter().any(|mark| mark.tainted);
        let residue =
            (*case.quantity == Quantity::Orthogonality && !tainted).then_some("rounding-residue");
        Carried {
            from: from.iter().map(|mark| mark.quantity.clone()).collect(),
            tainted,
            cause: cause.or(residue),
        }
    };
    let agreements: Vec<Option<Agreement>> = routes
        .iter()
        .map(|route| case.answer.against(case.quantity, &route.work))
        .collect();
    // Among other entries, 0.00 is as good a rounding as they are.
    let typed = case.answer.values.entries();
    let passes = |(closeness, own): (&Closeness, &Typed)| {
        closeness.agrees()
            || *closeness == Closeness::Coarse && own.last_digit <= Some(-2) && typed.len() > 1
    };
    let follows = |agreement: &Option<Agreement>| {
        agreement
            .as_ref()
            .is_some_and(|agreement| agreement.entries().iter().zip(typed).all(passes))
    };
    if let Some((route, _)) = routes
        .iter()
        .zip(&agreements)
        .find(|(_, agreement)| follows(agreement))
    {
        return Some(describe(&route.from, None));
    }
    // Some entries may be worked from a rounded value, and others from the exact one.
    let rounded = || {
        routes
            .iter()
            .zip(&agreements)
            .filter(|(route, _)| route.from.iter().all(|mark| !mark.tainted))
    };
    let best = |best: Option<Agreement>, (_, next): (_, &Option<Agreement>)| {
        best.as_ref()
            .zip(next.as_ref())
            .and_then(|(a, b)| a.zip_with(b, |a, b| *a.min(b)))
            .or(best)
    };
    if follows(&rounded().fold(case.answer.against(case.quantity, case.truth), best)) {
        return Some(describe(&rounded().next()?.0.from, None));
    }
    if is_float_noise(case) {
        return Some(describe(&[], None));
    }
    let mut works = std::iter::once((case.truth, &[][..])).chain(
        routes
            .iter()
            .map(|route| (&route.work, route.from.as_slice())),
    );
    works
        .find(|(work, _)| rounds_too_early(case, work).is_some())
        .map(|(_, from)| describe(from, Some("rounded-too-early")))
}

/// An Aᵀr as small as a calculator leaves it.
fn is_float_noise(case: &Case) -> bool {
    let sizes = case
        .truth
        .value(&Quantity::Atb)
        .filter(|_| *case.quantity == Quantity::Orthogonality);
    let limit = sizes
        .as_ref()
        .and_then(|sizes| sizes.entries().iter().map(Number::abs).max())
        .map(|size| size * Number::power_of_ten(-10));
    let shaped = sizes.is_some_and(|sizes| sizes.size() == case.answer.values.size());
    shaped
        && case
            .answer
            .values
            .entries()
            .iter()
            .all(|typed| Some(typed.value.abs()) <= limit)
}

/// Whether the entries that are off come from putting the rounded ones back into the equations.
fn rounds_too_early(case: &Case, work: &Work) -> Option<()> {
    (*case.quantity == Quantity::Solution && !matches!(case.answer.form, Form::Family(_)))
        .then_some(())?;
    let agreement = case.answer.against(case.quantity, work)?;
    let (known, sought): (Vec<usize>, Vec<usize>) =
        (0..agreement.rows()).partition(|&i| agreement[(i, 0)].agrees());
    known
        .iter()
        .any(|&i| agreement[(i, 0)] != Closeness::Exact)
        .then_some(())?;
    let (ata, atb, typed) = (
        work.value(&Quantity::Ata)?,
        work.value(&Quantity::Atb)?,
        case.answer.numbers(),
    );
    (ata.size() == (typed.rows(), typed.rows())).then_some(())?;
    let rest = atb.minus(
        &ata.select_columns(known.clone())
            .times(&typed.select_rows(known))?,
    )?;
    let from_equations = |equations: Vec<usize>| {
        let found = math::solve(
            &ata.select_columns(sought.clone())
                .select_rows(equations.clone()),
            &rest.select_rows(equations),
        )?;
        sought
            .iter()
            .zip(found.particular.entries())
            .all(|(&i, value)| Closeness::of(&case.answer.values[(i, 0)], value).agrees())
            .then_some(())
    };
    let singles = (0..typed.rows())
        .filter(|_| sought.len() == 1)
        .map(|equation| vec![equation]);
    std::iter::once(sought.clone())
        .chain(singles)
        .find_map(from_equations)
}

/// Whether a carried answer took no work: it is zero, too short, or a copy, or it solves a system with nothing to eliminate.
pub(super) fn is_trivial(case: &Case) -> bool {
    let numbers = case.answer.numbers();
    let is_diagonal = |work: &Work| {
        work.value(&Quantity::Ata).is_some_and(|ata| {
            ata.positions()
                .all(|(i, j)| i == j || ata[(i, j)].is_zero())
        })
    };
    let solving = matches!(case.quantity, Quantity::Solution | Quantity::Inverse);
    let is_made_of = |value: &Matrix, other: &Matrix| {
        value
            .entries()
            .iter()
            .all(|entry| entry.is_zero() || other.entries().contains(entry))
    };
    let copies = |mark: &&Mark| {
        let should_copy = case
            .truth
            .value(case.quantity)
            .zip(case.truth.value(&mark.quantity))
            .is_some_and(|(value, other)| is_made_of(&value, &other));
        numbers.entries().len() > 1
            && !should_copy
            && mark
                .answer
                .as_ref()
                .is_ok_and(|answer| is_made_of(&numbers, &answer.numbers()))
    };
    let expected: Matrix = case
        .truth
        .value(case.quantity)
        .unwrap_or(Matrix::vector([]));
    numbers.is_zero()
        || numbers.entries().len() * 2 <= expected.entries().len()
        || relevant(case.quantity, case.earlier).iter().any(copies)
        || solving
            && is_diagonal(&own_work(case.truth, case.quantity, case.earlier))
            && !is_diagonal(case.truth)
}
