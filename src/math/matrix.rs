//! A dense matrix. A vector is one column, and a single number is 1×1.

use std::ops::{Index, IndexMut};

use super::Number;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<T = Number> {
    rows: usize,
    columns: usize,
    entries: Vec<T>,
}

pub fn dot<'a>(
    u: impl IntoIterator<Item = &'a Number>,
    v: impl IntoIterator<Item = &'a Number>,
) -> Number {
    u.into_iter().zip(v).map(|(a, b)| a * b).sum()
}

impl<T> Matrix<T> {
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let entries = (0..rows * columns)
            .map(|index| entry(index / columns, index % columns))
            .collect();
        Self {
            rows,
            columns,
            entries,
        }
    }

    /// `None` if the rows differ in length.
    pub fn from_rows(rows: Vec<Vec<T>>) -> Option<Self> {
        let columns = rows.first().map_or(0, Vec::len);
        rows.iter().all(|row| row.len() == columns).then(|| Self {
            rows: rows.len(),
            columns,
            entries: rows.into_iter().flatten().collect(),
        })
    }

    pub fn vector(entries: impl IntoIterator<Item = T>) -> Self {
        let entries: Vec<T> = entries.into_iter().collect();
        Self {
            rows: entries.len(),
            columns: 1,
            entries,
        }
    }

    pub fn scalar(value: T) -> Self {
        Self::vector([value])
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// All entries, row by row.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn as_scalar(&self) -> Option<&T> {
        self.entries.first().filter(|_| self.entries.len() == 1)
    }

    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let columns = self.columns;
        (0..self.entries.len()).map(move |index| (index / columns, index % columns))
    }

    pub fn get(&self, row: usize, column: usize) -> Option<&T> {
        (row < self.rows && column < self.columns).then(|| &self[(row, column)])
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.entries[row * self.columns..][..self.columns]
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &T> + Clone {
        self.entries
            .iter()
            .skip(column)
            .step_by(self.columns.max(1))
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Matrix<U> {
        Matrix {
            rows: self.rows,
            columns: self.columns,
            entries: self.entries.iter().map(change).collect(),
        }
    }

    pub fn try_map<U, E>(&self, change: impl FnMut(&T) -> Result<U, E>) -> Result<Matrix<U>, E> {
        let entries = self.entries.iter().map(change).collect::<Result<_, _>>()?;
        Ok(Matrix {
            rows: self.rows,
            columns: self.columns,
            entries,
        })
    }

    /// Combines entries pairwise; `None` if the sizes differ.
    pub fn zip_with<U, V>(
        &self,
        other: &Matrix<U>,
        mut combine: impl FnMut(&T, &U) -> V,
    ) -> Option<Matrix<V>> {
        (self.size() == other.size()).then(|| {
            Matrix::from_fn(self.rows, self.columns, |i, j| {
                combine(&self[(i, j)], &other[(i, j)])
            })
        })
    }

    pub fn swap_rows(&mut self, first: usize, second: usize) {
        for column in 0..self.columns {
            self.entries.swap(
                first * self.columns + column,
                second * self.columns + column,
            );
        }
    }

    /// A single row as a column; anything else unchanged.
    pub fn upright(self) -> Self {
        if self.rows == 1 {
            Self::vector(self.entries)
        } else {
            self
        }
    }
}

impl<T: Clone> Matrix<T> {
    pub fn transpose(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, j| self[(j, i)].clone())
    }

    pub fn select_rows(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows: Vec<usize> = rows.into_iter().collect();
        Self::from_fn(rows.len(), self.columns, |i, j| self[(rows[i], j)].clone())
    }

    pub fn select_columns(&self, columns: impl IntoIterator<Item = usize>) -> Self {
        let columns: Vec<usize> = columns.into_iter().collect();
        Self::from_fn(self.rows, columns.len(), |i, j| {
            self[(i, columns[j])].clone()
        })
    }

    /// This matrix with `other` to its right; `None` if their heights differ.
    pub fn beside(&self, other: &Self) -> Option<Self> {
        (self.rows == other.rows).then(|| {
            Self::from_fn(self.rows, self.columns + other.columns, |i, j| {
                if j < self.columns {
                    self[(i, j)].clone()
                } else {
                    other[(i, j - self.columns)].clone()
                }
            })
        })
    }

    pub fn with_entry(&self, position: (usize, usize), value: T) -> Self {
        let mut changed = self.clone();
        changed[position] = value;
        changed
    }
}

impl Matrix {
    pub fn identity(size: usize) -> Self {
        Self::from_fn(size, size, |i, j| usize::from(i == j).into())
    }

    pub fn filled(rows: usize, value: &Number) -> Self {
        Self::vector(vec![value.clone(); rows])
    }

    /// `None` if the sizes do not allow the product.
    pub fn times(&self, other: &Self) -> Option<Self> {
        (self.columns == other.rows).then(|| {
            Self::from_fn(self.rows, other.columns, |i, j| {
                dot(self.row(i), other.column(j))
            })
        })
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.zip_with(other, |a, b| a - b)
    }

    pub fn scaled(&self, factor: &Number) -> Self {
        self.map(|entry| entry * factor)
    }

    /// Each row times the matching entry of the vector `factors`; `None` if the heights differ.
    pub fn rows_scaled(&self, factors: &Self) -> Option<Self> {
        (factors.size() == (self.rows, 1)).then(|| {
            Self::from_fn(self.rows, self.columns, |i, j| {
                &self[(i, j)] * &factors[(i, 0)]
            })
        })
    }

    pub fn is_zero(&self) -> bool {
        self.entries.iter().all(Number::is_zero)
    }

    pub fn is_exact(&self) -> bool {
        self.entries.iter().all(Number::is_exact)
    }

    pub fn is_symmetric(&self) -> bool {
        self.rows == self.columns
            && self
                .positions()
                .all(|(i, j)| j <= i || self[(i, j)] == self[(j, i)])
    }

    /// The inverse of a 2×2 matrix before it is divided by the determinant.
    pub fn adjugate(&self) -> Option<Self> {
        let ([a, b, c, d], 2) = (self.entries(), self.rows) else {
            return None;
        };
        Self::from_rows(vec![vec![d.clone(), -b], vec![-c, a.clone()]])
    }
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.entries[row * self.columns + column]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.entries[row * self.columns + column]
    }
}
