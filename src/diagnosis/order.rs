//! The order of rows and columns, and the signs in Q, that the learner is working in.

use super::Answer;
use crate::math::{Matrix, Number};
use crate::notation::{Closeness, Typed};
use crate::problem::Problem;
use crate::recipe::{Patch, Quantity, Work};

/// With more unknowns there are too many orders to try.
const MOST_PERMUTED: usize = 4;
const MOST_ROWS_MATCHED: usize = 200;

fn agrees(typed: &Typed, value: &Number) -> bool {
    Closeness::of(typed, value).agrees()
}

/// Every order, starting with the usual one.
pub(super) fn permutations(count: usize) -> Vec<Vec<usize>> {
    if count > MOST_PERMUTED {
        return vec![
            (0..count).collect(),
            (0..count).rev().collect(),
            (1..count).chain([0]).collect(),
        ];
    }
    (0..count).fold(vec![Vec::new()], |starts, _| {
        let extend = |start: &Vec<usize>| {
            Vec::from_iter(
                (0..count)
                    .filter(|next| !start.contains(next))
                    .map(|next| [start.as_slice(), &[next]].concat()),
            )
        };
        starts.iter().flat_map(extend).collect()
    })
}

/// Pairs each of `count` places with a different one for which `same` holds, its own if it can.
/// Returns the pairing, and how many places found no partner.
fn pairing(count: usize, same: &[&dyn Fn(usize, usize) -> bool]) -> (Vec<usize>, usize) {
    let mut partners: Vec<Option<usize>> = vec![None; count];
    let mut taken = vec![false; count];
    let mut pair = |same: &dyn Fn(usize, usize) -> bool| {
        for own_only in [true, false] {
            for (i, partner) in partners.iter_mut().enumerate() {
                let mut candidates = if own_only { i..i + 1 } else { 0..count };
                if let Some(j) = partner
                    .is_none()
                    .then(|| candidates.find(|&j| !taken[j] && same(i, j)))
                    .flatten()
                {
                    (*partner, taken[j]) = (Some(j), true);
                }
            }
        }
        partners.iter().filter(|partner| partner.is_none()).count()
    };
    let unmatched = same.iter().map(|same| pair(same)).last().unwrap_or(count);
    pair(&|_, _| true);
    (partners.into_iter().flatten().collect(), unmatched)
}

/// The rows' order for A with these `columns`, and how many entries then disagree.
fn row_order(
    problem: &Problem,
    design: &Matrix<Typed>,
    target: Option<&Matrix<Typed>>,
    columns: &[usize],
) -> (Vec<usize>, usize) {
    let rows = &problem.rows;
    let misses = |i: usize, j: usize| {
        columns
            .iter()
            .enumerate()
            .filter(|&(k, &column)| !agrees(&design[(i, k)], &rows.design[(j, column)]))
            .count()
    };
    let same_row = |i: usize, j: usize| misses(i, j) == 0;
    let same_point = |i: usize, j: usize| {
        same_row(i, j) && target.is_some_and(|target| agrees(&target[(i, 0)], &rows.target[(j, 0)]))
    };
    let mut order: Vec<usize> = (0..rows.len()).collect();
    if problem.is_complete() && rows.len() <= MOST_ROWS_MATCHED {
        // Rows count as reordered if all of A matches, or all but one of the points.
        let options = [
            pairing(rows.len(), &[&same_point, &same_row]),
            pairing(rows.len(), &[&same_point]),
        ];
        let found = options
            .into_iter()
            .zip([0, usize::from(rows.len() > 2)])
            .find(|((_, unmatched), allowed)| unmatched <= allowed);
        order = found.map_or(order, |((found, _), _)| found);
    }
    let total = order.iter().enumerate().map(|(i, &j)| misses(i, j)).sum();
    (order, total)
}

/// The problem in the learner's order. If `settled`, only their own A can change it.
pub(super) fn in_learners_order(
    problem: &Problem,
    answer: &dyn Fn(&Quantity) -> Option<Answer>,
    settled: bool,
) -> Problem {
    let typed = |quantity: &Quantity| {
        answer(quantity)
            .map(|answer| answer.values)
            .filter(|values| values.size() == quantity.shape(problem).size())
    };
    let (design, target) = (typed(&Quantity::Design), typed(&Quantity::Target));
    let later = [Quantity::Ata, Quantity::Inverse, Quantity::Atb]
        .map(|quantity| typed(&quantity).filter(|_| !settled).zip(Some(quantity)));
    let later: Vec<(Matrix<Typed>, Matrix)> = later
        .into_iter()
        .flatten()
        .filter_map(|(typed, quantity)| Some((typed, Work::new(problem).value(&quantity)?)))
        .collect();
    let count = problem.unknowns();
    let mut candidates = permutations(count);
    if let Some(design) = design.as_ref().filter(|_| count > MOST_PERMUTED) {
        let same = |k: usize, j: usize| {
            design
                .column(k)
                .zip(problem.rows.design.column(j))
                .all(|(typed, value)| agrees(typed, value))
        };
        candidates.push(pairing(count, &[&same]).0);
    }
    let as_it_stands = answer(&Quantity::Design)
        .and_then(|design| design.against(&Quantity::Design, &Work::new(problem)));
    if as_it_stands.is_some_and(|comparison| comparison.agrees()) {
        candidates.truncate(1);
    }
    let judge = |columns: Vec<usize>| {
        let (rows, misses) = design
            .as_ref()
            .map_or(((0..problem.rows.len()).collect(), 0), |design| {
                row_order(problem, design, target.as_ref(), &columns)
            });
        let mut score = vec![misses];
        for (typed, value) in &later {
            let entry = |(i, j): (usize, usize)| {
                &value[(
                    columns[i],
                    if value.columns() == 1 { 0 } else { columns[j] },
                )]
            };
            let misses = typed
                .positions()
                .filter(|&position| !agrees(&typed[position], entry(position)))
                .count();
            // A lone Aᵀb that is partly wrong says nothing about the order.
            score.push(if typed.columns() == 1 {
                misses.min(1)
            } else {
                misses
            });
        }
        (score, rows, columns)
    };
    let is_usual = |order: &[usize]| order.iter().copied().eq(0..order.len());
    match candidates
        .into_iter()
        .map(judge)
        .min_by(|a, b| a.0.cmp(&b.0))
    {
        Some((_, rows, columns)) if !is_usual(&rows) || !is_usual(&columns) => {
            problem.reordered(&rows, &columns)
        }
        _ => problem.clone(),
    }
}

/// The columns of Q that the learner has turned round, as shown by the first step that has them.
pub(super) fn signs(
    problem: &Problem,
    answer: &dyn Fn(&Quantity) -> Option<Answer>,
) -> Option<Patch> {
    let (quantity, typed) = [Quantity::Q, Quantity::R, Quantity::Qtb]
        .into_iter()
        .find_map(|quantity| Some((quantity.clone(), answer(&quantity)?.numbers())))?;
    let products = typed.zip_with(&Work::new(problem).value(&quantity)?, |typed, value| {
        typed * value
    })?;
    let by_rows = if quantity == Quantity::Q {
        products.transpose()
    } else {
        products
    };
    let turned = |i: usize| by_rows.row(i).iter().sum::<Number>().is_negative();
    Some(Patch::Signs(Matrix::vector(
        (0..by_rows.rows()).map(|i| Number::ONE.negated_if(turned(i))),
    )))
}
