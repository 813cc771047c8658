//! How each quantity is computed. Any of them may be undefined.

use super::{Quantity, Sum, Work};
use crate::math::{self, GramSchmidt, Matrix, Number, dot};
use crate::problem::{ResidualSign, Weighting, solve_gram};

impl Work<'_> {
    pub fn value(&self, quantity: &Quantity) -> Option<Matrix> {
        use Quantity::*;
        let number = |value: Option<Number>| value.map(Matrix::scalar);
        match (quantity, self.given(quantity)) {
            (Sum(sum), given) => number(self.sum(*sum)).or(given.cloned()),
            (Ata | Atb, given) => {
                let read = self.gram().map(|gram| {
                    let unknowns = gram.rows() - 1;
                    let start = if *quantity == Ata { 0 } else { unknowns };
                    Matrix::from_fn(
                        unknowns,
                        if *quantity == Ata { unknowns } else { 1 },
                        |i, j| gram[(i, start + j)].clone(),
                    )
                });
                let misshapen = given
                    .filter(|given| read.as_ref().is_none_or(|read| read.size() != given.size()));
                misshapen.cloned().or(read).or_else(|| {
                    self.weighted(self.design())?
                        .transpose()
                        .times(self.design())
                        .filter(|_| *quantity == Ata)
                })
            }
            (_, Some(given)) => Some(given.clone()),
            (Design, _) => Some(self.design().clone()),
            (Target, _) => Some(self.target().clone()),
            (Weights, _) => self.weights().cloned(),
            (MeanX, _) => number(self.sum(self::Sum::X)?.over(&self.sum(self::Sum::Count)?)),
            (MeanY, _) => number(self.sum(self::Sum::Y)?.over(&self.sum(self::Sum::Count)?)),
            (Centred, _) => self.deviations(self.x()?, &MeanX),
            (Sxx, _) => number(self.spread(self::Sum::Xx, &MeanX, &MeanX)),
            (Sxy, _) => number(self.spread(self::Sum::Xy, &MeanX, &MeanY)),
            (Syy, _) => number(self.spread(self::Sum::Yy, &MeanY, &MeanY)),
            (Equations, _) => self.value(&Ata)?.beside(&self.value(&Atb)?),
            (Determinant, _) => number(math::determinant(&self.value(&Ata)?)),
            (Inverse, _) => self.inverse(),
            (Orthogonal, _) => self
                .weights()
                .is_none()
                .then(|| self.gram_schmidt())?
                .map(|found| found.orthogonal),
            (Q, _) => GramSchmidt {
                orthogonal: self.signed_columns()?,
            }
            .q(),
            (R, _) => {
                let full = self.q_transposed_times(self.design())?;
                Some(Matrix::from_fn(full.rows(), full.columns(), |i, j| {
                    if j < i {
                        Number::ZERO
                    } else {
                        full[(i, j)].clone()
                    }
                }))
            }
            (Qtb, _) => self.q_transposed_times(self.target()),
            (Solution, _) => self.solution.get_or_init(|| self.solve()).clone(),
            (Fitted, _) => self.design().times(&self.value(&Solution)?),
            (Residual, _) => Some(self.signed(self.target().minus(&self.value(&Fitted)?)?)),
            (Orthogonality, _) => self.orthogonality(),
            (Sse, _) => number(self.sse()),
            (Norm, _) => number(self.number(&Sse)?.sqrt().ok()),
            (Correlation, _) => {
                self.problem.model.line()?;
                number(
                    self.number(&Sxy)?
                        .over(&(self.number(&Sxx)? * self.number(&Syy)?).sqrt().ok()?),
                )
            }
            (RSquared, _) => number(Some(
                Number::ONE - self.number(&Sse)?.over(&self.total_squares()?)?,
            )),
            (Prediction(at), _) => number(Some(
                self.problem.model.predict(&self.value(&Solution)?, at)?.1,
            )),
            (Formula(formula), _) => {
                let known = self
                    .formulas
                    .borrow()
                    .iter()
                    .find(|(own, _)| own == quantity)
                    .map(|(_, value)| value.clone());
                known.unwrap_or_else(|| {
                    let value = formula.evaluate(self).ok();
                    self.formulas
                        .borrow_mut()
                        .push((quantity.clone(), value.clone()));
                    value
                })
            }
        }
    }

    pub fn number(&self, quantity: &Quantity) -> Option<Number> {
        self.value(quantity)?.as_scalar().cloned()
    }

    /// What other well-known formulas give and, where weights scale the rows, the scaled rows.
    pub fn other_routes(&self, quantity: &Quantity) -> Vec<Matrix> {
        use Quantity::*;
        if self.problem.weighting == Weighting::Rows
            && matches!(quantity, Design | Target | Fitted | Residual)
        {
            return Vec::from_iter(
                self.value(quantity)
                    .and_then(|rows| rows.rows_scaled(self.problem.rows.given_weights.as_ref()?)),
            );
        }
        let routes = match quantity {
            Sse => vec![self.sse_by_shortcut()],
            Sxx => vec![self.spread_by_sums(self::Sum::Xx, &MeanX, &MeanX)],
            Sxy => vec![self.spread_by_sums(self::Sum::Xy, &MeanX, &MeanY)],
            Syy => vec![self.spread_by_sums(self::Sum::Yy, &MeanY, &MeanY)],
            RSquared => vec![self.number(&Correlation).map(|r| &r * &r)],
            _ => Vec::new(),
        };
        routes.into_iter().flatten().map(Matrix::scalar).collect()
    }

    /// The column of A that the sums call x.
    pub fn x(&self) -> Option<Matrix> {
        self.problem
            .model
            .x_column()
            .filter(|&j| j < self.design().columns())
            .map(|j| self.design().select_columns([j]))
    }

    fn sum(&self, sum: Sum) -> Option<Number> {
        match sum.cell(self.problem) {
            Some((i, j)) => self
                .gram()
                .filter(|gram| gram.size() == self.problem.gram.size())
                .map(|gram| gram[(i, j)].clone()),
            // A model with no constant has no column of ones, but its sums still exist.
            None if self.given(&Quantity::Sum(sum)).is_some() || !self.problem.is_complete() => {
                None
            }
            None => {
                let terms = match sum {
                    Sum::Count => Matrix::filled(self.design().rows(), &Number::ONE),
                    Sum::X => self.x()?,
                    Sum::Y => self.target().clone(),
                    _ => return None,
                };
                Some(self.weighted(&terms)?.entries().iter().sum())
            }
        }
    }

    fn deviations(&self, values: Matrix, mean: &Quantity) -> Option<Matrix> {
        let mean = self.number(mean)?;
        Some(values.map(|value| (value - &mean).simplified()))
    }

    /// The deviations of x or y from the mean, as the learner has them.
    pub(super) fn deviations_from(&self, mean: &Quantity) -> Option<Matrix> {
        if *mean == Quantity::MeanX {
            self.value(&Quantity::Centred)
        } else {
            self.deviations(self.target().clone(), mean)
        }
    }

    /// Σ(u − ū)(v − v̄).
    fn spread(&self, products: Sum, first: &Quantity, second: &Quantity) -> Option<Number> {
        if !(self.problem.is_complete()
            && self.any_given(&[Quantity::MeanX, Quantity::MeanY, Quantity::Centred]))
        {
            return self.spread_by_sums(products, first, second);
        }
        Some(dot(
            self.weighted(&self.deviations_from(first)?)?.entries(),
            self.deviations_from(second)?.entries(),
        ))
    }

    fn spread_by_sums(&self, products: Sum, first: &Quantity, second: &Quantity) -> Option<Number> {
        Some(
            self.sum(products)?
                - self.sum(Sum::Count)? * self.number(first)? * self.number(second)?,
        )
    }

    fn inverse(&self) -> Option<Matrix> {
        let ata = self.value(&Quantity::Ata)?;
        let Some(determinant) = self.given(&Quantity::Determinant) else {
            return math::inverse(&ata);
        };
        let adjugate = ata
            .adjugate()
            .or_else(|| Some(math::inverse(&ata)?.scaled(&math::determinant(&ata)?)))?;
        Some(adjugate.scaled(&determinant.as_scalar()?.reciprocal()?))
    }

    fn gram_schmidt(&self) -> Option<GramSchmidt> {
        self.problem
            .is_complete()
            .then(|| GramSchmidt::new(self.design()))?
    }

    fn signed_columns(&self) -> Option<Matrix> {
        let columns = self.value(&Quantity::Orthogonal)?;
        self.signs().map_or(Some(columns.clone()), |signs| {
            Some(columns.transpose().rows_scaled(signs)?.transpose())
        })
    }

    fn q_transposed_times(&self, other: &Matrix) -> Option<Matrix> {
        match self.given(&Quantity::Q) {
            Some(q) => q.transpose().times(other),
            None => GramSchmidt {
                orthogonal: self.signed_columns()?,
            }
            .q_transposed_times(other),
        }
    }

    /// By the route that the patched values belong to.
    fn solve(&self) -> Option<Matrix> {
        use Quantity::*;
        let found = if self.is_unpatched() {
            return Some(self.problem.fit()?.particular.clone());
        } else if self.any_given(&[Inverse, Determinant]) && self.problem.has_unique_fit() {
            return self.value(&Inverse)?.times(&self.value(&Atb)?);
        } else if let Some(equations) = self.given(&Equations) {
            let unknowns = equations.columns() - 1;
            math::solve(
                &equations.select_columns(0..unknowns),
                &equations.select_columns([unknowns]),
            )
        } else if self.any_given(&[Orthogonal, Q, R, Qtb]) {
            math::solve(&self.value(&R)?, &self.value(&Qtb)?)
        } else if let Some((_, slope)) = self
            .problem
            .model
            .line()
            .filter(|_| self.any_given(&[MeanX, MeanY, Centred, Sxx, Sxy]))
        {
            let m = self.number(&Sxy)?.over(&self.number(&Sxx)?)?;
            let c = self.number(&MeanY)? - &m * self.number(&MeanX)?;
            return Some(Matrix::filled(2, &c).with_entry((slope, 0), m));
        } else {
            solve_gram(self.gram()?)
        };
        found
            .filter(|found| found.free.is_empty() || !self.problem.has_unique_fit())
            .map(|found| found.particular)
    }

    /// b − ŷ, or its opposite if the residual is reversed.
    fn signed(&self, residual: Matrix) -> Matrix {
        if self.problem.residual == ResidualSign::Reversed {
            residual.map(|entry| -entry)
        } else {
            residual
        }
    }

    fn uses_rows(&self) -> bool {
        self.problem.is_complete() && self.any_given(&[Quantity::Fitted, Quantity::Residual])
    }

    /// The Gram matrix of the rows times (−x̂, 1): first Aᵀ(b − Ax̂), then bᵀ(b − Ax̂).
    fn gram_residue(&self) -> Option<(Matrix, Matrix)> {
        let mixture = Matrix::vector(
            self.value(&Quantity::Solution)?
                .entries()
                .iter()
                .map(|entry| -entry)
                .chain([Number::ONE]),
        );
        Some((self.gram_of_rows()?.times(&mixture)?, mixture))
    }

    fn orthogonality(&self) -> Option<Matrix> {
        if self.uses_rows() {
            return self
                .weighted(self.design())?
                .transpose()
                .times(&self.value(&Quantity::Residual)?);
        }
        let (residue, _) = self.gram_residue()?;
        Some(self.signed(residue.select_rows(0..residue.rows() - 1)))
    }

    fn sse(&self) -> Option<Number> {
        if self.is_unpatched() {
            return self.sse_by_shortcut();
        }
        if self.uses_rows() {
            let residual = self.value(&Quantity::Residual)?;
            return Some(dot(self.weighted(&residual)?.entries(), residual.entries()));
        }
        self.gram_residue()
            .map(|(residue, mixture)| dot(residue.entries(), mixture.entries()))
    }

    /// bᵀb − x̂·Aᵀb, which is E only at the best fit.
    fn sse_by_shortcut(&self) -> Option<Number> {
        let (squares, right_sides) = self
            .gram()
            .and_then(|gram| gram.row(gram.rows() - 1).split_last())?;
        Some(squares - dot(right_sides, self.value(&Quantity::Solution)?.entries()))
    }

    /// Σb², about the mean if the model has a constant.
    pub(super) fn total_squares(&self) -> Option<Number> {
        let gram = self
            .gram()
            .filter(|gram| gram.size() == self.problem.gram.size())?;
        let b = gram.rows() - 1;
        match (self.given(&Quantity::Syy), self.problem.model.constant) {
            (Some(given), Some(_)) => given.as_scalar().cloned(),
            (_, Some(c)) => {
                Some(&gram[(b, b)] - (&gram[(c, b)] * &gram[(c, b)]).over(&gram[(c, c)])?)
            }
            (_, None) => Some(gram[(b, b)].clone()),
        }
    }
}
