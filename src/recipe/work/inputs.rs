//! What a formula is given to work with.

use super::Work;
use crate::math::{Matrix, Number};
use crate::problem::Problem;
use crate::recipe::{Operation, Quantity, Trace};

pub(in crate::recipe) struct Inputs<'a> {
    pub work: &'a Work<'a>,
    /// The quantity being worked out, with any arguments.
    pub quantity: &'a Quantity,
}

impl Inputs<'_> {
    pub fn problem(&self) -> &Problem {
        self.work.problem
    }

    /// The entries of an earlier step.
    pub fn entries(&self, source: &Quantity) -> Option<Matrix<Trace>> {
        let value = self.work.shared_value(source)?;
        Some(Matrix::from_fn(value.rows(), value.columns(), |i, j| {
            Trace::new(
                value[(i, j)].clone(),
                Operation::Entry(source.clone(), (i, j)),
            )
        }))
    }

    /// An earlier step that is one number.
    pub fn number(&self, source: &Quantity) -> Option<Trace> {
        self.entries(source)?.as_scalar().cloned()
    }

    /// A column of an earlier step.
    pub fn column(&self, source: &Quantity, column: usize) -> Option<Vec<Trace>> {
        let value = self.work.shared_value(source)?;
        (0..value.rows())
            .map(|row| {
                let operation = Operation::Entry(source.clone(), (row, column));
                Some(Trace::new(value.get(row, column)?.clone(), operation))
            })
            .collect()
    }

    /// The weighted sum of a term for each row, which is this `entry` of the quantity.
    pub fn sum_over_rows(&self, mut terms: Vec<Trace>, entry: (usize, usize)) -> Option<Trace> {
        if let Some(weights) = self.column(&Quantity::Weights, 0) {
            if weights.len() != terms.len() {
                return None;
            }
            terms = weights.into_iter().zip(&terms).map(weighted_term).collect();
        }
        if self.problem().has_all_rows() {
            return Some(Trace::sum(terms));
        }
        let total = self.work.shared_value(self.quantity)?;
        let total = total.get(entry.0, entry.1)?.clone();
        Some(Trace::new(total, Operation::Abridged(terms)))
    }

    /// As [`Self::sum_over_rows`], for the products of two columns.
    pub fn dot_over_rows(
        &self,
        first: &[Trace],
        second: &[Trace],
        entry: (usize, usize),
    ) -> Option<Trace> {
        if first.len() != second.len() {
            return None;
        }
        let products = first.iter().zip(second).map(|(a, b)| a.times(b));
        self.sum_over_rows(products.collect(), entry)
    }
}

fn weighted_term((weight, term): (Trace, &Trace)) -> Trace {
    let mut factors = vec![weight];
    match term.operation() {
        Operation::Product(own) => factors.extend(own.iter().cloned()),
        _ => factors.push(term.clone()),
    }
    Trace::product(factors)
}

/// A result that is one number.
pub(in crate::recipe) fn single<T>(result: Option<T>) -> Option<Matrix<T>> {
    result.map(Matrix::scalar)
}

/// A constant of a formula.
pub(in crate::recipe) fn constant(value: impl Into<Number>) -> Trace {
    Trace::given(&value.into())
}
