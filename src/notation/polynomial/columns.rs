//! The value of a polynomial on each row of data.

use std::borrow::Cow;

use super::Polynomial;
use super::arithmetic::bounded;
use super::monomial::Atom;
use crate::math::{Number, Undefined};

/// With fewer rows, handing them to other threads takes longer than it saves.
#[cfg(feature = "terminal")]
const FEWEST_PARALLEL_ROWS: usize = 200;

/// Values by row, or the first row that has none.
type Column<'a> = Result<Cow<'a, [Number]>, (usize, Undefined)>;

impl Polynomial {
    /// The value on each of `rows` rows, where `data` gives each name's column.
    pub fn evaluate<'a>(&self, rows: usize, data: &dyn Fn(&str) -> &'a [Number]) -> Column<'a> {
        // Most columns of a model are columns of the data, which need no copy.
        if let Some(name) = self.as_name() {
            return Ok(data(name).into());
        }
        let mut total: Option<Cow<[Number]>> = None;
        for (monomial, coefficient) in self.terms() {
            let mut term: Cow<[Number]> = vec![coefficient.value.clone(); rows].into();
            for (atom, power) in &monomial.factors {
                let values = atom.evaluate(rows, data)?;
                term = by_row(rows, |row| bounded(&term[row] * values[row].powi(*power)?))?;
            }
            total = match total {
                Some(total) => Some(by_row(rows, |row| Ok(&total[row] + &term[row]))?),
                None => Some(term),
            };
        }
        Ok(total.unwrap_or_else(|| vec![Number::ZERO; rows].into()))
    }
}

impl Atom {
    fn evaluate<'a>(&self, rows: usize, data: &dyn Fn(&str) -> &'a [Number]) -> Column<'a> {
        match self {
            Self::Name(name) => Ok(data(name).into()),
            Self::Function {
                function, argument, ..
            } => {
                let argument = argument.evaluate(rows, data)?;
                by_costly_row(rows, |row| argument[row].apply(*function))
            }
            Self::Power { base, exponent, .. } => {
                let base = base.evaluate(rows, data)?;
                let exponent = exponent.evaluate(rows, data)?;
                by_costly_row(rows, |row| base[row].pow(&exponent[row]))
            }
        }
    }
}

fn by_row<'a>(rows: usize, value: impl Fn(usize) -> Result<Number, Undefined>) -> Column<'a> {
    (0..rows)
        .map(|row| value(row).map_err(|reason| (row, reason)))
        .collect()
}

/// As [`by_row`], but on every core where there are threads and many rows.
fn by_costly_row<'a>(
    rows: usize,
    value: impl Fn(usize) -> Result<Number, Undefined> + Sync,
) -> Column<'a> {
    #[cfg(feature = "terminal")]
    if rows >= FEWEST_PARALLEL_ROWS {
        use rayon::iter::{IntoParallelIterator, ParallelIterator};
        // Failures are looked for afterwards, so that the first one is reported on every run.
        let values: Vec<_> = (0..rows).into_par_iter().map(&value).collect();
        return by_row(rows, |row| values[row].clone());
    }
    by_row(rows, value)
}
