//! What sums are called on screen.

use crate::notation::print;
use crate::problem::{ModelKind, Problem};

/// One term of the sum in a cell of the Gram matrix, such as `xy`.
pub fn term_label(problem: &Problem, (i, j): (usize, usize)) -> String {
    let model = &problem.model;

    if model.kind == ModelKind::Matrix {
        return format!(
            "{}·{}",
            model.column_name(i.min(j)),
            model.column_name(i.max(j))
        );
    }
    let product = model.term((i, j)).unwrap_or_default();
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
