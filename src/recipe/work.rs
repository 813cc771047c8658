//! A problem with some values put in place of the computed ones.
//!
//! With no patches this is the right answer. With the learner's answers it carries errors forward,
//! and with a mistake it shows where that mistake leads.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::Quantity;
use crate::math::{Matrix, Number};
use crate::problem::Problem;

#[derive(Clone, Debug)]
pub enum Patch {
    Value(Quantity, Matrix),
    /// A cell of the Gram matrix, and its mirror image.
    Cell((usize, usize), Number),
    /// ±1 for each column of Q.
    Signs(Matrix),
}

#[derive(Clone)]
pub struct Work<'a> {
    pub problem: &'a Problem,
    patches: Vec<Rc<Patch>>,
    /// The Gram matrix of the rows, before any cell is patched.
    of_rows: Rc<OnceCell<Option<Matrix>>>,
    gram: OnceCell<Option<Matrix>>,
    pub(super) solution: OnceCell<Option<Matrix>>,
    /// A lesson's formulas may name each other many times over.
    pub(super) formulas: RefCell<Vec<(Quantity, Option<Matrix>)>>,
}

impl Patch {
    fn changes_rows(&self) -> bool {
        matches!(
            self,
            Self::Value(Quantity::Design | Quantity::Target | Quantity::Weights, _)
        )
    }

    fn changes_cells(&self) -> bool {
        matches!(
            self,
            Self::Cell(..) | Self::Value(Quantity::Ata | Quantity::Atb | Quantity::Sum(_), _)
        )
    }
}

impl<'a> Work<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            patches: Vec::new(),
            of_rows: Rc::default(),
            gram: OnceCell::new(),
            solution: OnceCell::new(),
            formulas: RefCell::default(),
        }
    }

    /// A later patch wins over an earlier one.
    pub fn with(&self, patches: impl IntoIterator<Item = Patch>) -> Self {
        let mut work = Self {
            patches: self.patches.clone(),
            of_rows: self.of_rows.clone(),
            ..Self::new(self.problem)
        };
        for patch in patches {
            if patch.changes_rows() {
                work.of_rows = Rc::default();
            }
            work.patches.push(Rc::new(patch));
        }
        work
    }

    pub fn with_value(&self, quantity: Quantity, value: Matrix) -> Self {
        self.with([Patch::Value(quantity, value)])
    }

    pub(super) fn given(&self, quantity: &Quantity) -> Option<&Matrix> {
        self.patches
            .iter()
            .rev()
            .find_map(|patch| match patch.as_ref() {
                Patch::Value(own, value) if own == quantity => Some(value),
                _ => None,
            })
    }

    pub(super) fn any_given(&self, quantities: &[Quantity]) -> bool {
        quantities
            .iter()
            .any(|quantity| self.given(quantity).is_some())
    }

    pub(super) fn signs(&self) -> Option<&Matrix> {
        self.patches.iter().find_map(|patch| {
            if let Patch::Signs(signs) = patch.as_ref() {
                Some(signs)
            } else {
                None
            }
        })
    }

    pub(super) fn is_unpatched(&self) -> bool {
        self.patches
            .iter()
            .all(|patch| matches!(patch.as_ref(), Patch::Signs(_)))
    }

    pub fn design(&self) -> &Matrix {
        self.given(&Quantity::Design)
            .unwrap_or(&self.problem.rows.design)
    }

    pub fn target(&self) -> &Matrix {
        self.given(&Quantity::Target)
            .unwrap_or(&self.problem.rows.target)
    }

    pub fn weights(&self) -> Option<&Matrix> {
        self.given(&Quantity::Weights)
            .or(self.problem.rows.weights.as_ref())
    }

    /// Each row times its weight.
    pub fn weighted<'m>(&self, rows: &'m Matrix) -> Option<Cow<'m, Matrix>> {
        self.weights().map_or(Some(Cow::Borrowed(rows)), |weights| {
            rows.rows_scaled(weights).map(Cow::Owned)
        })
    }

    /// The Gram matrix that A, b and the weights give.
    pub fn gram_of_rows(&self) -> Option<&Matrix> {
        if !self.patches.iter().any(|patch| patch.changes_rows()) {
            return Some(&self.problem.gram);
        }
        self.of_rows
            .get_or_init(|| {
                self.problem
                    .gram_with(self.design(), self.target(), self.weights())
            })
            .as_ref()
    }

    /// The Gram matrix with every patched cell in place.
    pub fn gram(&self) -> Option<&Matrix> {
        if !self.patches.iter().any(|patch| patch.changes_cells()) {
            return self.gram_of_rows();
        }
        let patched = || {
            let mut gram = self.gram_of_rows()?.clone();
            self.patches
                .iter()
                .for_each(|patch| self.write(patch, &mut gram));
            Some(gram)
        };
        self.gram.get_or_init(patched).as_ref()
    }

    /// A patch that does not fit the matrix is left out.
    fn write(&self, patch: &Patch, gram: &mut Matrix) {
        let unknowns = gram.rows() - 1;
        let mut set = |(i, j): (usize, usize), value: &Number| {
            if i.max(j) <= unknowns {
                (gram[(i, j)], gram[(j, i)]) = (value.clone(), value.clone());
            }
        };
        match patch {
            Patch::Cell(cell, value) => set(*cell, value),
            Patch::Value(Quantity::Sum(sum), value) => {
                sum.cell(self.problem)
                    .zip(value.as_scalar())
                    .into_iter()
                    .for_each(|(cell, value)| set(cell, value));
            }
            Patch::Value(Quantity::Atb, value) if value.size() == (unknowns, 1) => {
                value
                    .entries()
                    .iter()
                    .enumerate()
                    .for_each(|(i, entry)| set((i, unknowns), entry));
            }
            Patch::Value(Quantity::Ata, value) if value.size() == (unknowns, unknowns) => {
                value
                    .positions()
                    .for_each(|position| gram[position] = value[position].clone());
            }
            _ => {}
        }
    }
}
