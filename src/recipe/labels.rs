//! What quantities and sums are called on screen.

use super::{Quantity, Sum};
use crate::notation::print;
use crate::problem::{ModelKind, Problem};

/// One term of the sum in a cell of the Gram matrix, such as `xy`.
pub fn term_label(problem: &Problem, (i, j): (usize, usize)) -> String {
    let model = &problem.model;
    let column = |index: usize| model.columns.get(index).unwrap_or(&model.target);
    if model.kind == ModelKind::Matrix {
        return format!(
            "{}·{}",
            model.column_name(i.min(j)),
            model.column_name(i.max(j))
        );
    }
    let product = column(i.min(j)).times(column(i.max(j))).unwrap_or_default();
    let text = match (problem.is_weighted(), product.text(print::friendly)) {
        (true, text) if text == "1" => "w".into(),
        (true, text) => format!(
            "w·{}",
            if product.as_term().is_some() {
                text
            } else {
                format!("({text})")
            }
        ),
        (false, text) => text,
    };
    let single_letters = text.split('·').all(|factor| {
        factor
            .chars()
            .filter(|c| c.is_alphabetic() || c.is_ascii_digit())
            .count()
            == 1
    });
    if single_letters {
        text.replace('·', "")
    } else {
        text
    }
}

/// A cell of the Gram matrix as a sum, such as `Σxy`.
pub fn sum_label(problem: &Problem, cell: (usize, usize)) -> String {
    match term_label(problem, cell) {
        term if problem.model.kind == ModelKind::Matrix => term,
        term if term == "1" => "n".into(),
        term if term.chars().count() <= 4 && !term.contains(['·', ' ', '/']) => format!("Σ{term}"),
        term => format!("Σ({term})"),
    }
}

impl Quantity {
    pub fn label(&self, problem: &Problem) -> String {
        let w = if problem.is_weighted() { "W" } else { "" };
        let label = match self {
            Self::Design => "A",
            Self::Target => "b",
            Self::Weights => "w",
            Self::Sum(sum) => {
                let own = sum
                    .cell(problem)
                    .filter(|_| problem.model.kind != ModelKind::Matrix);
                let usual = [
                    (Sum::X, "Σx"),
                    (Sum::Y, "Σy"),
                    (Sum::Xx, "Σx²"),
                    (Sum::Xy, "Σxy"),
                    (Sum::Yy, "Σy²"),
                ];
                let usual = usual
                    .into_iter()
                    .find(|(other, _)| other == sum)
                    .map_or("n", |(_, label)| label);
                return own.map_or_else(|| usual.into(), |cell| sum_label(problem, cell));
            }
            Self::MeanX => "x̄",
            Self::MeanY => "ȳ",
            Self::Centred => "u",
            Self::Sxx => "Sxx",
            Self::Sxy => "Sxy",
            Self::Syy => "Syy",
            Self::Ata => &format!("Aᵀ{w}A"),
            Self::Atb => &format!("Aᵀ{w}b"),
            Self::Equations => "equations",
            Self::Determinant => "det",
            Self::Inverse => &format!("(Aᵀ{w}A)⁻¹"),
            Self::Orthogonal => "U",
            Self::Q => "Q",
            Self::R => "R",
            Self::Qtb => "Qᵀb",
            Self::Solution => "x̂",
            Self::Fitted => "ŷ",
            Self::Residual => "r",
            Self::Orthogonality => &format!("Aᵀ{w}r"),
            Self::Sse => "E",
            Self::Norm => "‖r‖",
            Self::Correlation => "correlation",
            Self::RSquared => "R²",
            Self::Prediction(_) => &self.id(),
            Self::Formula(formula) => &formula.label,
        };
        label.to_owned()
    }

    /// The cell of the Gram matrix that an entry of this quantity is.
    pub fn gram_cell(
        &self,
        problem: &Problem,
        (row, column): (usize, usize),
    ) -> Option<(usize, usize)> {
        match self {
            Self::Sum(sum) => sum.cell(problem),
            Self::Ata | Self::Equations => Some((row, column)),
            Self::Atb => Some((row, problem.unknowns())),
            _ => None,
        }
    }
}
