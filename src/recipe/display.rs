//! Problems and values as they are shown to people.

use super::Quantity;
use crate::document::{Document, Figure, Grid, Piece};
use crate::math::{Matrix, Number, RowOperation};
use crate::notation::print;
use crate::problem::{LONG_DATA, ModelKind, Problem};

fn terms<'a>(
    problem: &'a Problem,
    factors: &'a [Number],
) -> impl Iterator<Item = (Number, String)> + 'a {
    factors.iter().cloned().zip(
        problem
            .model
            .unknowns
            .iter()
            .cloned()
            .chain([String::new()]),
    )
}

/// A row of an augmented matrix, as in `3c + 6m = 10`.
pub fn equation_text(problem: &Problem, row: &[Number]) -> String {
    Quantity::Equations.text(problem, &Matrix::vector(row.to_vec()).transpose(), false)
}

/// As in `c = 1/3, m = 3/2`.
pub fn solution_text(problem: &Problem, solution: &Matrix<String>) -> String {
    if solution.entries().len() != problem.unknowns() {
        return print::inline(solution, String::clone);
    }
    problem
        .model
        .unknowns
        .iter()
        .zip(solution.entries())
        .map(|(name, value)| format!("{name} = {value}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// As in `(5, -3, 0) + t(-1, 2, 1)`.
pub fn family_text(particular: &Matrix, directions: &Matrix) -> String {
    let count = directions.columns();
    let parameter = |j: usize| {
        if count == 1 {
            "t".to_owned()
        } else {
            format!("t{}", j + 1)
        }
    };
    let parts = (0..count).map(|j| {
        format!(
            " + {}·{}",
            parameter(j),
            print::values(&directions.select_columns([j]))
        )
    });
    print::values(particular) + &parts.collect::<String>()
}

/// As in `R2 = R2 - 2R1`.
pub fn operation_text(operation: &RowOperation) -> String {
    match operation {
        RowOperation::Swap(first, second) => format!("R{} <-> R{}", first + 1, second + 1),
        RowOperation::Combine { row, factors } => {
            let order =
                std::iter::once(*row).chain((0..factors.len()).filter(|other| other != row));
            format!(
                "R{} = {}",
                row + 1,
                print::combination(
                    order.map(|i| (factors[i].clone(), format!("R{}", i + 1))),
                    print::style_for(factors, false)
                )
            )
        }
    }
}

/// A text that breaks, if it must, only between its equations.
pub fn in_clauses(text: &str) -> Figure {
    text.split_inclusive(|c| c == ';' || c == ',' && !text.contains('('))
        .map(|clause| Piece::Text(clause.trim().to_owned()))
        .collect()
}

impl Quantity {
    /// A value of this quantity on one line, in a form that can be typed back in.
    pub fn text(&self, problem: &Problem, value: &Matrix, in_full: bool) -> String {
        let number = print::style_for(value.entries(), in_full);
        match self {
            Self::Solution => solution_text(problem, &value.map(number)),
            Self::Equations => {
                let equation = |i| {
                    value.row(i).split_last().map(|(right, left)| {
                        format!(
                            "{} = {}",
                            print::combination(terms(problem, left), &number),
                            number(right)
                        )
                    })
                };
                (0..value.rows())
                    .filter_map(equation)
                    .collect::<Vec<_>>()
                    .join("; ")
            }
            _ if self.is_symbolic() => print::combination(terms(problem, value.entries()), number),
            _ => print::inline(value, number),
        }
    }

    /// A value of this quantity with its label, for display.
    pub fn figure(&self, problem: &Problem, value: &Matrix, in_full: bool) -> Figure {
        self.figure_as(&self.label(problem), problem, value, in_full)
    }

    pub fn figure_as(
        &self,
        label: &str,
        problem: &Problem,
        value: &Matrix,
        in_full: bool,
    ) -> Figure {
        let text = || self.text(problem, value, in_full);
        match self {
            Self::Solution | Self::Equations => in_clauses(&text()),
            _ if self.is_symbolic() => {
                vec![Piece::Text(format!("{label} = {}", text()))]
            }
            _ => Grid::of_numbers(value, in_full).labelled(label),
        }
    }

    /// The right answer as it could be typed, which for dependent columns is every solution.
    pub fn answer_text(&self, work: &super::Work, in_full: bool) -> Option<String> {
        match (self, work.value(self), work.problem.fit()) {
            (Self::Inverse, None, _) => Some("singular".into()),
            (Self::Solution, Some(value), Some(fit)) if !fit.free.is_empty() => {
                Some(family_text(&value, &fit.null_space))
            }
            (_, value, _) => Some(self.text(work.problem, &value?, in_full)),
        }
    }
}

/// The data: a list of points, a list for each column, or A and b. Long data is cut short.
pub fn data_summary(problem: &Problem) -> Document {
    let (model, mut document) = (&problem.model, Document::default());
    let shown = if problem.count <= LONG_DATA {
        problem.rows.len()
    } else {
        problem.rows.len().min(3)
    };
    let rows = problem.rows.select(0..shown);
    let number = print::style_for(rows.data.entries(), false);
    let names: Vec<String> = model
        .variables
        .iter()
        .map(|variable| variable.name.clone())
        .collect();
    let weights = rows.given_weights.as_ref();
    if model.kind == ModelKind::Matrix {
        let target = if problem.has_target {
            Some(&rows.target)
        } else {
            None
        };
        let given = [
            (Quantity::Design, Some(&rows.design)),
            (Quantity::Target, target),
            (Quantity::Weights, weights),
        ];
        document.figures(
            given
                .into_iter()
                .filter_map(|(quantity, value)| Some(quantity.figure(problem, value?, false))),
        );
    } else if names == ["x", "y"] && weights.is_none() {
        document.figures((0..shown).map(|i| {
            vec![Piece::Text(print::inline(
                &rows.data.select_rows([i]).upright(),
                &number,
            ))]
        }));
    } else {
        let columns = names
            .into_iter()
            .enumerate()
            .map(|(j, name)| (name, rows.data.select_columns([j])));
        for (name, values) in
            columns.chain(weights.map(|weights| ("w".to_owned(), weights.clone())))
        {
            document.figures([vec![Piece::Text(format!(
                "{name}: {}",
                values
                    .entries()
                    .iter()
                    .map(&number)
                    .collect::<Vec<_>>()
                    .join(", ")
            ))]]);
        }
    }
    if shown < problem.count {
        document.aside(format!(
            "These are the first {shown} of {} rows.",
            problem.count
        ));
    }
    document
}
