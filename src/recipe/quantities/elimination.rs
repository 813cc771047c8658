//! Gauss–Jordan elimination as it is done by hand, with every entry traced.

use crate::math::{Matrix, Number, RowOperation};
use crate::recipe::work::constant;
use crate::recipe::{Note, Operation, Trace};

/// How an unknown is taken out of the equations below its pivot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clearing {
    /// R2 − (6/3)·R1
    ByMultiplier,
    /// 3·R2 − 6·R1, which makes no fractions.
    ByCrossMultiplying,
}

pub(super) struct Elimination {
    system: Matrix<Trace>,
    /// The column of the pivot in each row that has one.
    pivots: Vec<usize>,
    /// Each operation that changed something, with the row that it gave.
    pub moves: Vec<(RowOperation, Vec<Number>)>,
}

impl Elimination {
    /// `names` gives the unknown that each column of the augmented matrix belongs to.
    pub fn new(system: Matrix<Trace>, clearing: Clearing, names: &[usize]) -> Option<Self> {
        let mut elimination = Self {
            system,
            pivots: Vec::new(),
            moves: Vec::new(),
        };
        let rows = elimination.system.rows();
        for column in 0..names.len() {
            let top = elimination.pivots.len();
            if elimination.raise_pivot(top, column) {
                for row in top + 1..rows {
                    elimination.clear(row, (top, column), clearing)?;
                    elimination.note_row(row, column, names);
                }
                elimination.pivots.push(column);
            }
        }
        for (top, column) in elimination.pivots.clone().into_iter().enumerate().rev() {
            elimination.scale((top, column))?;
            for row in 0..top {
                elimination.clear(row, (top, column), Clearing::ByMultiplier)?;
            }
        }
        Some(elimination)
    }

    /// The value in each column, with the free unknowns at 0.
    pub fn solution(&self) -> Vec<Trace> {
        let right_side = self.system.columns() - 1;
        let mut solution = vec![constant(0); right_side];
        for (row, &column) in self.pivots.iter().enumerate() {
            solution[column] = self.system[(row, right_side)].clone();
        }
        solution
    }

    /// Whether `column` has a pivot, which is then in row `top`.
    fn raise_pivot(&mut self, top: usize, column: usize) -> bool {
        let mut rows = top..self.system.rows();
        let Some(found) = rows.find(|&row| !self.system[(row, column)].value().is_zero()) else {
            return false;
        };
        if found != top {
            self.system.swap_rows(top, found);
            self.moves
                .push((RowOperation::Swap(top, found), Vec::new()));
        }
        true
    }

    /// An entry that merely happens to be 0 is cleared too, since a slip could make it otherwise.
    fn clear(&mut self, row: usize, pivot_at: (usize, usize), clearing: Clearing) -> Option<()> {
        let (top, column) = pivot_at;
        let lead = self.system[(row, column)].clone();
        let pivot = self.system[pivot_at].clone();
        let (own_factor, other_factor) = match clearing {
            Clearing::ByMultiplier => (None, lead.over(&pivot)?),
            Clearing::ByCrossMultiplying => (Some(pivot), lead.clone()),
        };
        for j in column + 1..self.system.columns() {
            let mut entry = self.system[(row, j)].clone();
            if let Some(factor) = &own_factor {
                entry = factor.times(&entry);
            }
            let above = &self.system[(top, j)];
            if !is_cleared(above) {
                entry = entry.minus(&other_factor.times(above));
            }
            self.system[(row, j)] = entry;
        }
        self.system[(row, column)] = constant(0);
        if !lead.value().is_zero() {
            let own_factor = own_factor.map_or(Number::ONE, |factor| factor.value().clone());
            self.record(row, [(row, own_factor), (top, -other_factor.value())]);
        }
        Some(())
    }

    fn note_row(&mut self, row: usize, cleared: usize, names: &[usize]) {
        for j in cleared + 1..self.system.columns() {
            let note = Note::Eliminated {
                unknown: names[cleared],
                column: names.get(j).copied().unwrap_or(names.len()),
            };
            self.system[(row, j)] = self.system[(row, j)].noted(note);
        }
    }

    fn scale(&mut self, (row, column): (usize, usize)) -> Option<()> {
        let pivot = self.system[(row, column)].clone();
        for j in column + 1..self.system.columns() {
            if !is_cleared(&self.system[(row, j)]) {
                self.system[(row, j)] = self.system[(row, j)].over(&pivot)?;
            }
        }
        self.system[(row, column)] = constant(1);
        if *pivot.value() != Number::ONE {
            self.record(row, [(row, pivot.value().reciprocal()?)]);
        }
        Some(())
    }

    fn record(&mut self, row: usize, parts: impl IntoIterator<Item = (usize, Number)>) {
        let mut factors = vec![Number::ZERO; self.system.rows()];
        for (index, factor) in parts {
            factors[index] = factor;
        }
        let result = self
            .system
            .row(row)
            .iter()
            .map(|entry| entry.value().clone());
        self.moves
            .push((RowOperation::Combine { row, factors }, result.collect()));
    }
}

fn is_cleared(entry: &Trace) -> bool {
    matches!(entry.operation(), Operation::Given) && entry.value().is_zero()
}
