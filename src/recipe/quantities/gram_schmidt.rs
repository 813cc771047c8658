//! Perpendicular columns, and the factors of A = QR.

use super::complete;
use crate::math::{GramSchmidt, Matrix, Number, dot};
use crate::notation::print::Operator::{Equals, Minus, Slash, Times};
use crate::notation::print::{Fence, Math, row, typeset};
use crate::recipe::Quantity::{self, Design, Orthogonal, Q, Target};
use crate::recipe::descriptor::{Descriptor, Extent, Label};
use crate::recipe::work::{Inputs, Way, constant};
use crate::recipe::{Equivalence, Method, Note, Trace, Work};

pub static ORTHOGONAL: Descriptor = Descriptor {
    id: "orthogonal",
    meaning: "the perpendicular columns",
    label: Label::Fixed("U"),
    spellings: "u",
    shape: (Extent::Rows, Extent::Unknowns),
    equivalence: Equivalence::Directions,
    ways: &[
        Way::new(&[Design], |inputs| orthogonal(inputs, projection))
            .shortcut(exact_orthogonal, &[])
            .written(orthogonal_lines),
        Way::new(&[Design], |inputs| orthogonal(inputs, projection_on_unit))
            .taken_by(&[Method::UnitVectors])
            .shortcut(exact_orthogonal, &[])
            .written(unit_vector_lines),
    ],
    ..Descriptor::NUMBER
};

pub static Q_FACTOR: Descriptor = Descriptor {
    id: "q",
    meaning: "the orthonormal factor",
    label: Label::Fixed("Q"),
    shape: (Extent::Rows, Extent::Unknowns),
    ways: &[Way::new(&[Orthogonal], q).written(q_lines)],
    ..Descriptor::NUMBER
};

pub static R_FACTOR: Descriptor = Descriptor {
    id: "r_factor",
    meaning: "the triangular factor",
    label: Label::Fixed("R"),
    spellings: "r",
    symbols: "R",
    shape: (Extent::Unknowns, Extent::Unknowns),
    ways: &[Way::new(&[Q, Design], r)
        .shortcut(exact_r, &[Q])
        .written(dot_lines)],
    ..Descriptor::NUMBER
};

pub static QTB: Descriptor = Descriptor {
    id: "qtb",
    meaning: "the right side of the triangular system",
    label: Label::Computed(|_, _| row![Math::name("Q").transposed(), Math::name("b")]),
    spellings: "qty",
    shape: (Extent::Unknowns, Extent::One),
    ways: &[Way::new(&[Q, Target], qtb)
        .shortcut(exact_qtb, &[Q])
        .written(dot_lines)],
    ..Descriptor::NUMBER
};

type Projection = fn(&[Trace], &[Trace]) -> Option<Vec<Trace>>;

/// (a·u)/(u·u) times u.
fn projection(column: &[Trace], onto: &[Trace]) -> Option<Vec<Trace>> {
    let factor = Trace::dot(column, onto).over(&Trace::dot(onto, onto))?;
    let factor = factor.noted(Note::Plain);
    Some(onto.iter().map(|entry| factor.times(entry)).collect())
}

/// a·q times q.
fn projection_on_unit(column: &[Trace], onto: &[Trace]) -> Option<Vec<Trace>> {
    let length = Trace::dot(onto, onto).root()?;
    let unit: Vec<Trace> = onto
        .iter()
        .map(|entry| Some(entry.over(&length)?.noted(Note::Plain)))
        .collect::<Option<_>>()?;
    let factor = Trace::dot(column, &unit).noted(Note::Plain);
    Some(unit.iter().map(|entry| factor.times(entry)).collect())
}

fn orthogonal(inputs: &Inputs, project: Projection) -> Option<Matrix<Trace>> {
    let mut done: Vec<Vec<Trace>> = Vec::new();
    for j in 0..inputs.work.design().columns() {
        let column = inputs.column(&Design, j)?;
        let mut rest = column.clone();
        for earlier in &done {
            let shadow = project(&column, earlier)?;
            rest = rest
                .iter()
                .zip(&shadow)
                .map(|(own, taken)| own.minus(taken))
                .collect();
        }
        done.push(rest);
    }
    Some(Matrix::from_rows(done)?.transpose())
}

fn exact_orthogonal(inputs: &Inputs) -> Option<Matrix> {
    if inputs.work.weights().is_some() || !inputs.problem().has_all_rows() {
        return None;
    }
    Some(GramSchmidt::new(inputs.work.design())?.orthogonal)
}

/// As in `u2 = a2 − (7/9)·u1 = (…)`. `taken` writes the projection of a column on the kth.
fn subtraction_lines(
    inputs: &Inputs,
    taken: fn(along: &Number, square: &Number, k: usize) -> Option<Math>,
) -> Option<Vec<Math>> {
    let design = inputs.work.design();
    let done = inputs.work.value(&Orthogonal)?;
    let mut lines = Vec::new();
    for j in 0..done.columns() {
        let mut parts = vec![Math::numbered("a", j)];
        for k in 0..j {
            let along = dot(design.column(j), done.column(k));
            parts.push(taken(&along, &dot(done.column(k), done.column(k)), k)?);
        }
        let result = typeset::values(&done.select_columns([j]));
        let difference = Math::joined(parts, Minus);
        lines.push(row![
            Math::numbered("u", j),
            Equals,
            difference,
            Equals,
            result
        ]);
    }
    Some(lines)
}

fn as_factor(number: &Number) -> Math {
    typeset::friendly(number).factor()
}

/// u/‖u‖ for a column of U.
fn unit_vector(column: usize) -> Math {
    let vector = Math::numbered("u", column);
    vector.clone().over(vector.fenced(Fence::Norm))
}

fn orthogonal_lines(inputs: &Inputs, _: &Matrix<Trace>) -> Option<Vec<Math>> {
    subtraction_lines(inputs, |along, square, k| {
        let factor = as_factor(along).over(as_factor(square)).bracketed();
        Some(row![factor, Times, Math::numbered("u", k)])
    })
}

fn unit_vector_lines(inputs: &Inputs, _: &Matrix<Trace>) -> Option<Vec<Math>> {
    subtraction_lines(inputs, |along, square, k| {
        let factor = along.over(&square.sqrt().ok()?)?;
        Some(row![as_factor(&factor), Times, unit_vector(k)])
    })
}

fn is_turned(work: &Work, column: usize) -> bool {
    let sign = work.signs().and_then(|signs| signs.get(column, 0));
    sign.is_some_and(Number::is_negative)
}

fn q(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let columns = inputs.entries(&Orthogonal)?;
    let mut lengths = Vec::new();
    for j in 0..columns.columns() {
        let length = Trace::dot(columns.column(j), columns.column(j)).root()?;
        let signed = if is_turned(inputs.work, j) {
            length.negated()
        } else {
            length
        };
        lengths.push(signed.noted(Note::Plain));
    }
    complete(&Matrix::from_fn(
        columns.rows(),
        columns.columns(),
        |i, j| columns[(i, j)].over(&lengths[j]),
    ))
}

fn q_lines(inputs: &Inputs, traces: &Matrix<Trace>) -> Option<Vec<Math>> {
    let columns = inputs.work.value(&Orthogonal)?;
    let mut lines = Vec::new();
    for j in 0..traces.columns() {
        let length = traces[(0, j)].operands().last()?.value().abs();
        let column = typeset::values(&columns.select_columns([j]));
        let scaled = row![column, Slash, as_factor(&length)];
        lines.push(row![
            Math::numbered("q", j),
            Equals,
            unit_vector(j),
            Equals,
            scaled
        ]);
    }
    Some(lines)
}

/// Qᵀ times A or b.
fn dots_with_q(inputs: &Inputs, other: &Quantity) -> Option<Matrix<Trace>> {
    let q = inputs.entries(&Q)?;
    let other = inputs.entries(other)?;
    if q.rows() != other.rows() {
        return None;
    }
    Some(Matrix::from_fn(q.columns(), other.columns(), |i, j| {
        Trace::dot(q.column(i), other.column(j))
    }))
}

/// The same with the roots taken last, which is quicker and keeps each entry a plain root.
fn exact_dots_with_q(work: &Work, other: &Matrix) -> Option<Matrix> {
    let orthogonal = work.value(&Orthogonal)?;
    let dots = GramSchmidt { orthogonal }.q_transposed_times(other)?;
    Some(Matrix::from_fn(dots.rows(), dots.columns(), |i, j| {
        dots[(i, j)].clone().negated_if(is_turned(work, i))
    }))
}

fn upper_triangle<T: Clone>(full: &Matrix<T>, zero: &T) -> Matrix<T> {
    Matrix::from_fn(full.rows(), full.columns(), |i, j| {
        if j < i {
            zero.clone()
        } else {
            full[(i, j)].clone()
        }
    })
}

fn r(inputs: &Inputs) -> Option<Matrix<Trace>> {
    Some(upper_triangle(&dots_with_q(inputs, &Design)?, &constant(0)))
}

fn exact_r(inputs: &Inputs) -> Option<Matrix> {
    let full = exact_dots_with_q(inputs.work, inputs.work.design())?;
    Some(upper_triangle(&full, &Number::ZERO))
}

fn qtb(inputs: &Inputs) -> Option<Matrix<Trace>> {
    dots_with_q(inputs, &Target)
}

fn exact_qtb(inputs: &Inputs) -> Option<Matrix> {
    exact_dots_with_q(inputs.work, inputs.work.target())
}

fn dot_lines(inputs: &Inputs, traces: &Matrix<Trace>) -> Option<Vec<Math>> {
    let mut lines = Vec::new();
    for (i, j) in traces.positions() {
        let other = match inputs.quantity {
            Quantity::Qtb => Math::name("b"),
            _ if j < i => continue,
            _ => Math::numbered("a", j),
        };
        let product = row![Math::numbered("q", i), Times, other];
        lines.push(row![product, Equals, traces[(i, j)].line()]);
    }
    Some(lines)
}
