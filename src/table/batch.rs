//! Some rows of numbers, packed tightly, because they pass from one core's cache to another's.

use crate::math::Number;

#[derive(Clone, Debug, Default)]
pub struct Batch {
    width: usize,
    /// Row by row.
    cells: Vec<Packed>,
    /// The numbers that do not pack.
    long: Vec<Number>,
    /// Each row's line in the file.
    pub lines: Vec<usize>,
    pub bytes_read: u64,
}

#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
struct Packed {
    /// An index into the long numbers, if `places` is [`LONG`].
    digits: i64,
    places: u8,
}

const LONG: u8 = u8::MAX;

impl Batch {
    pub(super) fn new(width: usize, rows: usize) -> Self {
        Self {
            width,
            cells: Vec::with_capacity(width * rows),
            lines: Vec::with_capacity(rows),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(super) fn push_short(&mut self, digits: i64, places: u8) {
        self.cells.push(Packed { digits, places });
    }

    pub(super) fn push(&mut self, number: Number) {
        self.push_short(self.long.len() as i64, LONG);
        self.long.push(number);
    }

    /// Drops the cells of a row that has no line.
    pub(super) fn abandon_row(&mut self) {
        self.cells.truncate(self.lines.len() * self.width);
    }

    #[inline(always)]
    fn number(&self, Packed { digits, places }: Packed) -> Number {
        if places == LONG {
            self.long[digits as usize].clone()
        } else {
            Number::decimal(digits.into(), places)
        }
    }

    fn column(&self, column: usize) -> impl Iterator<Item = Packed> {
        self.cells
            .chunks_exact(self.width)
            .map(move |row| row[column])
    }

    pub fn columns(&self) -> Vec<Vec<Number>> {
        (0..self.width)
            .map(|column| self.column(column).map(|cell| self.number(cell)).collect())
            .collect()
    }

    fn rough(&self, cell: Packed) -> f64 {
        if cell.places == LONG {
            self.number(cell).to_f64()
        } else {
            Number::decimal(cell.digits.into(), cell.places).to_f64()
        }
    }

    pub(super) fn rough_sums(&self) -> impl Iterator<Item = f64> {
        (0..self.width).map(|column| self.column(column).map(|cell| self.rough(cell)).sum())
    }

    /// The last `count` rows, each with its line.
    pub(super) fn rough_tail(&self, count: usize) -> impl Iterator<Item = (usize, Vec<f64>)> {
        let rows = self
            .lines
            .iter()
            .zip(self.cells.chunks_exact(self.width.max(1)))
            .skip(self.lines.len().saturating_sub(count));
        rows.map(|(&line, row)| (line, row.iter().map(|&cell| self.rough(cell)).collect()))
    }
}
