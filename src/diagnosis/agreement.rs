//! How close an answer is to a value, entry by entry, in any form that the step allows.

use super::{Answer, Form};
use crate::math::{self, Matrix, Number};
use crate::notation::Typed;
use crate::recipe::{Quantity, Work};

/// How many runs of neighbouring entries are tried as the free ones of a solution.
const MOST_RUNS: usize = 8;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    Rounded,
    /// Cut off after three digits or more.
    Truncated,
    /// Rounded, but to too few digits to tell.
    Coarse,
    /// Cut off too early to tell.
    CutShort,
    Different,
}

/// For each entry as it was typed.
pub(super) type Agreement = Matrix<Closeness>;

impl Closeness {
    pub fn of(typed: &Typed, exact: &Number) -> Self {
        // 3210 is 3212.26 to three digits, though its last typed digit says otherwise.
        if typed.last_digit == Some(0) && typed.value.digits() >= 3 && !exact.is_integer() {
            let zeros = (1..=typed.significant_digits() - 3)
                .take_while(|&place| typed.value.round_at(place) == typed.value)
                .last();
            if zeros.is_some()
                && (Typed {
                    last_digit: zeros,
                    ..typed.clone()
                })
                .rounds(exact)
                && typed.value != *exact
            {
                return Self::Rounded;
            }
        }
        let (rough_typed, rough_exact) = (typed.value.to_f64(), exact.to_f64());
        let slack = typed.last_digit.map_or(0.0, |last| 10f64.powi(last))
            + 1e-8 * rough_exact.abs()
            + 1e-290;
        if (rough_typed - rough_exact).abs() > 2.0 * slack {
            return Self::Different;
        }
        if typed.value == *exact {
            return Self::Exact;
        }
        let digits = typed.significant_digits();
        let enough = digits >= 2 || digits == 1 && typed.last_digit <= Some(-2);
        let tenth_digit = exact.magnitude() - 9;
        let ten_digits = || {
            Typed {
                last_digit: Some(tenth_digit),
                ..typed.clone()
            }
            .rounds(exact)
                || typed.value.round_at(tenth_digit) == exact.round_at(tenth_digit)
        };
        match typed.rounds(exact) {
            true if enough => Self::Rounded,
            _ if !exact.is_zero() && ten_digits() => Self::Rounded,
            true => Self::Coarse,
            false if !typed.truncates(exact) => Self::Different,
            false if digits >= 3 => Self::Truncated,
            false if typed.last_digit < Some(0) => Self::CutShort,
            false => Self::Different,
        }
    }

    pub fn agrees(self) -> bool {
        self <= Self::Truncated
    }
}

pub(super) fn worst(agreement: &Agreement) -> Closeness {
    agreement
        .entries()
        .iter()
        .copied()
        .max()
        .unwrap_or(Closeness::Exact)
}

pub(super) fn disagreements(agreement: &Agreement) -> Vec<(usize, usize)> {
    agreement
        .positions()
        .filter(|&position| !agreement[position].agrees())
        .collect()
}

fn entrywise(typed: &Matrix<Typed>, value: &Matrix) -> Option<Agreement> {
    typed.zip_with(value, Closeness::of).or_else(|| {
        typed
            .zip_with(&value.transpose(), Closeness::of)
            .filter(|_| value.columns() == 1)
    })
}

pub(super) fn best(options: impl IntoIterator<Item = Agreement>) -> Option<Agreement> {
    options
        .into_iter()
        .min_by_key(|agreement| (disagreements(agreement).len(), worst(agreement)))
}

/// The agreement of `typed` with the multiple of `row` that suits it best.
fn up_to_scale(typed: &[Typed], row: &[Number]) -> Option<Agreement> {
    let scales = typed
        .iter()
        .zip(row)
        .filter_map(|(typed, entry)| typed.value.over(entry))
        .filter(|scale| !scale.is_zero());
    let scaled = |scale: Number| {
        entrywise(
            &Matrix::vector(typed.to_vec()),
            &Matrix::vector(row.iter().map(|entry| entry * &scale)),
        )
    };
    best(
        std::iter::once(Number::ONE)
            .chain(scales.take(4))
            .filter_map(scaled),
    )
}

/// Equations may come in any order and any multiple, but each must be there.
fn as_equations(typed: &Matrix<Typed>, value: &Matrix) -> Option<Agreement> {
    (typed.size() == value.size()).then_some(())?;
    let pairs = Matrix::from_fn(typed.rows(), value.rows(), |i, j| {
        up_to_scale(typed.row(i), value.row(j))
    })
    .try_map(|pair| pair.clone().ok_or(()))
    .ok()?;
    let mut by_merit: Vec<(usize, usize)> = pairs.positions().collect();
    by_merit.sort_by_key(|&(i, j)| (disagreements(&pairs[(i, j)]).len(), i != j));
    let mut partners = vec![None; typed.rows()];
    for (i, j) in by_merit {
        if partners[i].is_none() && !partners.contains(&Some(j)) {
            partners[i] = Some(j);
        }
    }
    Matrix::from_rows(
        partners
            .iter()
            .enumerate()
            .map(|(i, j)| Some(pairs[(i, (*j)?)].entries().to_vec()))
            .collect::<Option<_>>()?,
    )
}

impl Answer {
    /// `None` if the shapes differ.
    pub(super) fn compare(&self, quantity: &Quantity, value: &Matrix) -> Option<Agreement> {
        match quantity {
            Quantity::Equations => as_equations(&self.values, value),
            Quantity::Orthogonal if self.values.size() == value.size() => {
                let (typed, value) = (self.values.transpose(), value.transpose());
                let columns = (0..typed.rows())
                    .map(|j| Some(up_to_scale(typed.row(j), value.row(j))?.entries().to_vec()));
                Some(Matrix::from_rows(columns.collect::<Option<_>>()?)?.transpose())
            }
            _ => entrywise(&self.values, value),
        }
    }

    /// Whether the answer is `value`, exactly or rounded.
    pub fn matches(&self, quantity: &Quantity, value: &Matrix) -> bool {
        self.compare(quantity, value)
            .is_some_and(|agreement| worst(&agreement).agrees())
    }

    /// The agreement with what `work` gives by any formula, and with any of its solutions.
    pub(super) fn against(&self, quantity: &Quantity, work: &Work) -> Option<Agreement> {
        let Some(value) = work.value(quantity) else {
            let singular = self.form == Form::Singular
                && work
                    .number(&Quantity::Determinant)
                    .is_some_and(|det| det.is_zero());
            return singular.then(|| Matrix::vector([]));
        };
        if *quantity == Quantity::Solution
            && (!work.problem.has_unique_fit() || matches!(self.form, Form::Family(_)))
        {
            return self.against_family(work);
        }
        best(
            [value]
                .into_iter()
                .chain(work.other_routes(quantity))
                .filter_map(|value| self.compare(quantity, &value)),
        )
    }

    fn against_family(&self, work: &Work) -> Option<Agreement> {
        let fit = crate::problem::solve_gram(work.gram()?)
            .filter(|fit| fit.particular.size() == self.values.size())?;
        let (null, particular) = (&fit.null_space, &fit.particular);
        if let Form::Family(directions) = &self.form {
            let same_span = [directions, &directions.beside(null)?]
                .iter()
                .all(|columns| math::rank(columns) == null.columns());
            if !same_span {
                return Some(self.values.map(|_| Closeness::Different));
            }
        }
        // The answer may round any solution: try the shortest, the nearest, and those that share some of its entries.
        let (count, gap) = (null.rows(), self.numbers().minus(particular)?);
        let nearest =
            |to: &Matrix| math::solve(&null.transpose().times(null)?, &null.transpose().times(to)?);
        let sharing =
            |rows: Vec<usize>| math::solve(&null.select_rows(rows.clone()), &gap.select_rows(rows));
        let runs = (0..count.min(MOST_RUNS)).map(|start| {
            (start..start + null.columns())
                .map(|row| row % count)
                .collect()
        });
        let mixtures = std::iter::once(fit.free.clone())
            .chain(runs)
            .map(sharing)
            .chain([nearest(&particular.map(|entry| -entry)), nearest(&gap)]);
        let solution = |mixture: Option<math::Solutions>| {
            particular.zip_with(&null.times(&mixture?.particular)?, |a, b| a + b)
        };
        best(mixtures.filter_map(|mixture| entrywise(&self.values, &solution(mixture)?)))
    }
}
