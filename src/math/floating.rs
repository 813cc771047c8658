//! Least squares in ordinary floating point, to compare with the exact answer.

use nalgebra::DMatrix;

use super::{Matrix, Number};

/// All that a 64-bit float can hold.
const MAX_CORRECT_DIGITS: i32 = 16;

fn to_floats(matrix: &Matrix) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.rows(), matrix.columns(), |i, j| {
        matrix[(i, j)].to_f64()
    })
}

fn to_vector(floats: &DMatrix<f64>) -> Option<Matrix> {
    let entries = floats
        .iter()
        .map(|&float| Some(Number::from_f64(float)?.to_approximate()));
    Some(Matrix::vector(entries.collect::<Option<Vec<_>>>()?))
}

fn is_tall(design: &Matrix, target: &Matrix) -> bool {
    design.rows() == target.rows() && design.rows() >= design.columns() && design.columns() > 0
}

pub fn by_normal_equations(design: &Matrix, target: &Matrix) -> Option<Matrix> {
    let (a, b) = is_tall(design, target).then(|| (to_floats(design), to_floats(target)))?;
    to_vector(&a.tr_mul(&a).lu().solve(&a.tr_mul(&b))?)
}

pub fn by_qr(design: &Matrix, target: &Matrix) -> Option<Matrix> {
    let (q, r) = is_tall(design, target).then(|| to_floats(design).qr().unpack())?;
    to_vector(&r.solve_upper_triangular(&q.tr_mul(&to_floats(target)))?)
}

/// How many leading digits the worst entry of `computed` shares with `exact`.
pub fn correct_digits(computed: &Matrix, exact: &Matrix) -> Option<Number> {
    let digits = computed.zip_with(exact, |computed, exact| {
        let error = (computed - exact)
            .over(exact)
            .unwrap_or_else(|| computed.clone());
        if error.is_zero() {
            MAX_CORRECT_DIGITS
        } else {
            (-error.magnitude() - 1).clamp(0, MAX_CORRECT_DIGITS)
        }
    })?;
    digits.entries().iter().min().map(|&fewest| fewest.into())
}
