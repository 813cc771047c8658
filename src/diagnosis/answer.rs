//! A typed answer, read as the kind of thing that its step asks for.

mod curve;
mod equations;
mod full_qr;
mod solution;

pub use equations::read_equation;

use crate::document::{Figure, Grid, Piece, Tone};
use crate::math::{Matrix, Number};
use crate::notation::{self, Error, Shape, Typed, print};
use crate::problem::Problem;
use crate::recipe::{Quantity, family_text, quantities_spelled, solution_text};

/// Every answer in words is shorter than this, so no more of a long text is looked at.
const MOST_LETTERS: usize = 40;

#[derive(Clone, Debug)]
pub struct Answer {
    pub values: Matrix<Typed>,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Bare,
    /// A solution that says which unknown is which.
    Named,
    /// A solution plus any combination of these columns.
    Family(Matrix),
    Singular,
    /// `A*A` or `Ab`, typed as letters.
    NoTranspose,
}

impl Answer {
    pub fn read(problem: &Problem, quantity: &Quantity, text: &str) -> Result<Self, Error> {
        if let Some(form) = form_in_words(quantity, text) {
            let values = Matrix::vector([]);
            return Ok(Self { values, form });
        }
        let start = match text.split_once(['=', ':']) {
            Some((label, _)) if is_own_label(problem, quantity, label) => label.len() + 1,
            _ => 0,
        };
        let answer = Self::read_unlabelled(problem, quantity, &text[start..])
            .map_err(|error| error.shifted(start))?;
        // `b = 0.8` gives one unknown, in another book's letters, and not the whole vector b.
        let is_one_unknown = answer.values.entries().len() == 1 && problem.unknowns() > 1;
        if *quantity == Quantity::Solution && is_one_unknown && text.trim_start().starts_with('b') {
            return solution::read(problem, text);
        }
        Ok(answer)
    }

    fn read_unlabelled(problem: &Problem, quantity: &Quantity, text: &str) -> Result<Self, Error> {
        if let Some(values) = full_qr::thin_part(problem, quantity, text) {
            return Ok(Self {
                values,
                form: Form::Bare,
            });
        }
        let values = match quantity {
            Quantity::Solution => return solution::read(problem, text),
            Quantity::Equations => equations::read_system(problem, text)?,
            _ if quantity.is_symbolic() => equations::read_expression(problem, text)?,
            Quantity::Weights => {
                // Spaces keep the place of everything after them.
                let text = text.replace("diag", "    ");
                diagonal(notation::read_values(&text, quantity.shape(problem))?)
            }
            _ => {
                let shape = quantity.shape(problem);
                expand_zero(notation::read_values(text, shape)?, shape)
            }
        };
        Ok(Self {
            values,
            form: Form::Bare,
        })
    }

    pub fn numbers(&self) -> Matrix {
        self.values.map(|typed| typed.as_shown().value)
    }

    /// How the answer was read, on one line.
    pub fn text(&self, problem: &Problem, quantity: &Quantity) -> String {
        match (&self.form, quantity) {
            (Form::Singular, _) => "singular".into(),
            (Form::NoTranspose, _) => "a product with no transpose".into(),
            (Form::Family(directions), _) => family_text(&self.numbers(), directions),
            (_, Quantity::Solution) => solution_text(problem, &self.values.map(print::typed)),
            (_, Quantity::Equations) => quantity.text(problem, &self.numbers(), false),
            _ if quantity.is_symbolic() => quantity.text(problem, &self.numbers(), false),
            _ => print::inline(&self.values, print::typed),
        }
    }

    /// The answer as a grid, unless it reads better as text.
    pub fn grid(&self, quantity: &Quantity) -> Option<Grid> {
        let in_words =
            matches!(quantity, Quantity::Solution | Quantity::Equations) || quantity.is_symbolic();
        if self.form != Form::Bare || in_words {
            return None;
        }
        Some(Grid::new(self.values.map(print::typeset::typed)))
    }

    /// How the answer was read, with the `wrong` entries marked.
    pub fn figure(
        &self,
        problem: &Problem,
        quantity: &Quantity,
        wrong: &[(usize, usize)],
    ) -> Figure {
        if self.values.entries().len() > 1
            && let Some(grid) = self.grid(quantity)
        {
            let grid = grid.toned(|position| tone_of(position, wrong));
            return vec![Piece::Matrix(grid)];
        }
        vec![Piece::Text(self.text(problem, quantity))]
    }
}

fn tone_of(position: (usize, usize), wrong: &[(usize, usize)]) -> Tone {
    if wrong.contains(&position) {
        Tone::Wrong
    } else {
        Tone::Plain
    }
}

/// The form of an answer that has no numbers, such as `singular`.
fn form_in_words(quantity: &Quantity, text: &str) -> Option<Form> {
    let letters: String = text
        .to_lowercase()
        .chars()
        .filter(|c| !c.is_whitespace() && !"*·×.@".contains(*c))
        .take(MOST_LETTERS)
        .collect();
    match (quantity, letters.as_str()) {
        (
            Quantity::Inverse,
            "singular" | "none" | "noinverse" | "notinvertible" | "doesnotexist" | "dne",
        ) => Some(Form::Singular),
        (Quantity::Ata, "aa" | "a^2" | "a²") | (Quantity::Atb, "ab") => Some(Form::NoTranspose),
        _ => None,
    }
}

/// The step's own name may stand in front. A solution or an equation has other uses for `=`.
fn is_own_label(problem: &Problem, quantity: &Quantity, label: &str) -> bool {
    if !quantities_spelled(label).contains(quantity) {
        return false;
    }
    let model_names = problem.model.vocabulary().names;
    !model_names.iter().any(|name| name == label.trim())
}

/// Weights may be given as the matrix W.
fn diagonal(values: Matrix<Typed>) -> Matrix<Typed> {
    let is_diagonal = values.rows() == values.columns()
        && values
            .positions()
            .all(|(i, j)| i == j || values[(i, j)].value.is_zero());
    if is_diagonal {
        Matrix::vector((0..values.rows()).map(|i| values[(i, i)].clone()))
    } else {
        values
    }
}

/// `0` stands for the zero vector.
fn expand_zero(values: Matrix<Typed>, due: Shape) -> Matrix<Typed> {
    match (values.as_scalar(), due) {
        (Some(only), Shape::Vector(rows)) if only.value.is_zero() => {
            Matrix::vector(vec![Number::ZERO.into(); rows])
        }
        _ => values,
    }
}
