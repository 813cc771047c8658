//! The fitted values, the residuals, and the check that those are perpendicular to A.

use super::{complete, line_for_each, line_for_each_row};
use crate::math::{Matrix, Number};
use crate::notation::print::Operator::{Equals, Times};
use crate::notation::print::{Math, row};
use crate::problem::ResidualSign;
use crate::recipe::Quantity::{self, Design, Fitted, Q, Qtb, Residual, Solution, Target, Weights};
use crate::recipe::descriptor::{Descriptor, Extent, Label};
use crate::recipe::labels::transposed_product;
use crate::recipe::work::{Inputs, Way};
use crate::recipe::{Equivalence, Note, Trace, Work};

pub static FITTED: Descriptor = Descriptor {
    id: "fitted",
    meaning: "the list of fitted values",
    label: Label::Computed(|_, _| Math::Hat('y')),
    spellings: "yhat haty bhat hatb axhat ahatx ax xbetahat p projection fittedvalues",
    loose_names: "P",
    shape: (Extent::Rows, Extent::One),
    equivalence: Equivalence::WithoutOffset,
    ways: &[
        Way::new(&[Solution, Design], |inputs| {
            fitted(inputs, &Design, &Solution)
        })
        .shortcut(fitted_by_product, &[])
        .written(|_, traces| line_for_each(traces, fitted_lead)),
        Way::new(&[Q, Qtb], |inputs| fitted(inputs, &Q, &Qtb)),
    ],
    ..Descriptor::NUMBER
};

pub static RESIDUAL: Descriptor = Descriptor {
    id: "residual",
    meaning: "the list of residuals",
    label: Label::Fixed("r"),
    spellings: "r e residuals error b-axhat b-ax y-yhat",
    symbols: "r e",
    shape: (Extent::Rows, Extent::One),
    equivalence: Equivalence::WeightedRows,
    ways: &[Way::new(&[Fitted, Target], residual).written(line_for_each_row)],
    ..Descriptor::NUMBER
};

/// Aᵀr
pub static ORTHOGONALITY: Descriptor = Descriptor {
    id: "orthogonality",
    meaning: "the check on the residuals",
    label: Label::Computed(|_, problem| transposed_product(problem, "r")),
    spellings: "atr ate xtr xte atwr",
    shape: (Extent::Unknowns, Extent::One),
    ways: &[Way::new(&[Residual, Design, Weights], orthogonality)
        .shortcut(orthogonality_from_gram, &[Fitted, Residual])
        .written(|_, traces| line_for_each(traces, orthogonality_lead))],
    ..Descriptor::NUMBER
};

fn fitted_lead(row: usize) -> Math {
    row![Math::Hat('y').subscript(Math::whole(row + 1)), Equals]
}

fn orthogonality_lead(column: usize) -> Math {
    row![
        "column ",
        Math::whole(column + 1),
        Times,
        Math::name("r"),
        Equals
    ]
}

/// The offsets, unless the learner's rows no longer match them.
fn offsets(inputs: &Inputs, rows: usize) -> Option<Matrix<Trace>> {
    let offsets = inputs.problem().offsets()?;
    if offsets.rows() != rows {
        return None;
    }
    Some(offsets.map(Trace::given))
}

fn fitted(inputs: &Inputs, columns: &Quantity, factors: &Quantity) -> Option<Matrix<Trace>> {
    let columns = inputs.entries(columns)?;
    let factors = inputs.entries(factors)?;
    if factors.size() != (columns.columns(), 1) {
        return None;
    }
    let offsets = offsets(inputs, columns.rows());
    Some(Matrix::from_fn(columns.rows(), 1, |i, _| {
        let offset = offsets.iter().map(|offsets| offsets[(i, 0)].clone());
        let products = columns.row(i).iter().zip(factors.entries());
        let products = products.map(|(entry, factor)| entry.times(factor));
        Trace::sum(offset.chain(products).collect())
    }))
}

fn fitted_by_product(inputs: &Inputs) -> Option<Matrix> {
    let product = inputs.work.design().times(&inputs.work.value(&Solution)?)?;
    let offsets = inputs.problem().offsets();
    Some(
        offsets
            .and_then(|offsets| product.zip_with(&offsets, |a, b| a + b))
            .unwrap_or(product),
    )
}

/// What ŷ is compared with: b, with the offset that the model took off it put back.
fn measured(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let target = inputs.entries(&Target)?;
    let Some(offsets) = offsets(inputs, target.rows()) else {
        return Some(target);
    };
    target.zip_with(&offsets, |entry, offset| {
        Trace::sum(vec![entry.clone(), offset.clone()]).noted(Note::Plain)
    })
}

fn residual(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let measured = measured(inputs)?;
    let fitted = inputs.entries(&Fitted)?;
    match inputs.problem().residual {
        ResidualSign::Usual => measured.zip_with(&fitted, Trace::minus),
        ResidualSign::Reversed => fitted.zip_with(&measured, Trace::minus),
    }
}

fn orthogonality(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let residual = inputs.column(&Residual, 0)?;
    complete(&Matrix::from_fn(
        inputs.work.design().columns(),
        1,
        |j, _| inputs.dot_over_rows(&inputs.column(&Design, j)?, &residual, (j, 0)),
    ))
}

/// (−x̂, 1), which [A b] takes to b − Ax̂.
pub(super) fn mixture(work: &Work) -> Option<Matrix> {
    let solution = work.shared_value(&Solution)?;
    let negated = solution.entries().iter().map(|entry| -entry);
    Some(Matrix::vector(negated.chain([Number::ONE])))
}

fn orthogonality_from_gram(inputs: &Inputs) -> Option<Matrix> {
    let dots = inputs.work.gram_of_rows()?.times(&mixture(inputs.work)?)?;
    let is_reversed = inputs.problem().residual == ResidualSign::Reversed;
    let with_design = dots.select_rows(0..dots.rows() - 1);
    Some(with_design.map(|entry| entry.clone().negated_if(is_reversed)))
}
