//! Mistakes in one row operation. Each variant's value is the new row.

use super::{Fact, Mistake, Variant};
use crate::math::{Matrix, Number};
use crate::recipe::Quantity;

pub(super) static MISTAKES: &[Mistake] = &[
    Mistake::in_row("right-side-untouched", 8.0, right_side_untouched),
    Mistake::in_row("right-side-reversed", 3.0, right_side_reversed),
    Mistake::in_row("minus-a-negative", 8.0, minus_a_negative),
    Mistake::in_row("column-skipped", 3.0, column_skipped),
    Mistake::in_row("row-miscopied", 2.0, row_miscopied),
];

/// A row that becomes a multiple of itself plus multiples of others.
pub(in crate::diagnosis) struct RowStep<'a> {
    pub old: &'a [Number],
    pub new: &'a [Number],
    /// What the row itself is multiplied by.
    pub own_factor: &'a Number,
    /// Whether another row is taken away from it.
    pub subtracts: bool,
}

impl RowStep<'_> {
    fn right_side(&self) -> usize {
        self.new.len() - 1
    }

    fn own_part(&self, column: usize) -> Number {
        self.own_factor * &self.old[column]
    }

    /// What the other rows add to an entry.
    fn added_part(&self, column: usize) -> Number {
        &self.new[column] - self.own_part(column)
    }

    fn with_entry(&self, column: usize, value: Number) -> Variant {
        let row = Matrix::vector(self.new.to_vec()).with_entry((column, 0), value);
        Variant::of(Quantity::Solution, row).fact("place", Fact::Ordinal(column))
    }
}

fn right_side_untouched(step: &RowStep) -> Vec<Variant> {
    let last = step.right_side();
    [step.old[last].clone(), step.own_part(last)]
        .map(|value| step.with_entry(last, value).worded("row"))
        .to_vec()
}

fn right_side_reversed(step: &RowStep) -> Vec<Variant> {
    if !step.subtracts {
        return Vec::new();
    }
    vec![step.with_entry(step.right_side(), -&step.new[step.right_side()])]
}

/// If rows are subtracted and they add something positive, two minus signs have met.
fn minus_a_negative(step: &RowStep) -> Vec<Variant> {
    let columns = 0..step.new.len();
    let met: Vec<usize> = columns
        .clone()
        .filter(|&j| step.subtracts && step.added_part(j) > Number::ZERO)
        .collect();
    let slipped = Matrix::vector(columns.map(|j| step.own_part(j) - step.added_part(j).abs()));
    let mut variants: Vec<Variant> = met
        .iter()
        .map(|&j| step.with_entry(j, slipped[(j, 0)].clone()))
        .collect();
    if let [first, _, ..] = met[..] {
        variants.push(Variant::of(Quantity::Solution, slipped).fact("place", Fact::Ordinal(first)));
    }
    variants
}

fn column_skipped(step: &RowStep) -> Vec<Variant> {
    (0..step.right_side())
        .map(|j| step.with_entry(j, step.old[j].clone()))
        .collect()
}

fn row_miscopied(step: &RowStep) -> Vec<Variant> {
    (0..step.new.len())
        .map(|j| step.with_entry(j, step.added_part(j) - step.own_part(j)))
        .collect()
}
