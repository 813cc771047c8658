//! Which side of `a = b = c` is the answer.

use super::{Evaluator, Value};
use crate::math::{Matrix, Number};
use crate::notation::{Error, ErrorKind, Expression, Typed};

impl Evaluator<'_> {
    /// The last side, or the one before it for as long as a side only rounds the one before.
    pub fn chain(&mut self, sides: &[Expression]) -> Result<Value, Error> {
        let Some((last, earlier)) = sides.split_last() else {
            return Err(ErrorKind::Blank.at(0..0));
        };
        let mut answer = self.value(last)?;
        if let Some(side) = earlier.last()
            && last.is_approximation(self.text)
            && let Ok(before) = self.value(side)
            && !each_entry_passes(&answer, &before, Typed::restates)
            && each_entry_passes(&answer, &before, Typed::approximates)
        {
            // In `6.3 ≈ 6`, the 6 is an aside.
            return self.chain(earlier);
        }
        for side in earlier.iter().rev() {
            let Ok(before) = self.value(side) else {
                break;
            };
            if !each_entry_passes(&answer, &before, Typed::restates) {
                break;
            }
            if answer.entries() == before.entries() {
                continue;
            }
            // Decimals in working may be rounded, so the result is worth only the digits shown.
            answer = if side.has_decimals() {
                with_digits_of(&before, &answer)
            } else {
                before
            };
        }
        Ok(answer)
    }
}

/// Whether each entry of one side passes `test` against its own in the side before. A row may
/// stand for a column.
fn each_entry_passes(side: &Value, before: &Value, test: fn(&Typed, &Number) -> bool) -> bool {
    let side = side.clone().upright();
    let before = before.clone().upright();
    let mut pairs = side.entries().iter().zip(before.entries());
    side.size() == before.size() && pairs.all(|(own, exact)| own.has_terms_of(exact, test))
}

/// `exact`, as precise as `shown` was typed. They have equally many entries.
fn with_digits_of(exact: &Value, shown: &Value) -> Value {
    let (rows, columns) = exact.size();
    Matrix::from_fn(rows, columns, |i, j| {
        exact[(i, j)].with_digits_of(&shown.entries()[i * columns + j])
    })
}
