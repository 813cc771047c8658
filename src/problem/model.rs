//! An equation that is linear in its unknowns.

use std::borrow::Cow;

use crate::math::{Matrix, Number, Undefined};
use crate::notation::{ErrorKind, NoNames, Polynomial, Scope, Value, Vocabulary, print};

/// With more, an exact solution takes too long to wait for.
pub const MAX_UNKNOWNS: usize = 200;

/// A term of the model that has no value on some row.
pub(super) struct NoValue {
    pub row: usize,
    pub term: String,
    pub why: Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelKind {
    /// The user has not named or ordered the unknowns.
    Preset,
    Formula,
    /// A and b were given as they are.
    Matrix,
}

/// A column of data that the model uses.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// Other names for it, such as `x` for a column called `hours`.
    pub aliases: Vec<String>,
    /// Its place in the table.
    pub column: usize,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub kind: ModelKind,
    pub text: String,
    pub unknowns: Vec<String>,
    pub variables: Vec<Variable>,
    /// What each unknown multiplies.
    pub columns: Vec<Polynomial>,
    pub target: Polynomial,
    /// The side that holds data and no unknown, if there is one.
    pub response: Option<Polynomial>,
    /// The column whose entries are all the same.
    pub constant: Option<usize>,
}

impl Model {
    pub(super) fn reordered(&self, order: &[usize]) -> Self {
        Self {
            unknowns: order.iter().map(|&j| self.unknowns[j].clone()).collect(),
            columns: order.iter().map(|&j| self.columns[j].clone()).collect(),
            constant: order.iter().position(|&j| Some(j) == self.constant),
            ..self.clone()
        }
    }

    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variables
            .iter()
            .position(|variable| variable.name == name)
    }

    /// The columns of A and then b, from the variables' columns.
    pub(super) fn evaluate<'a>(
        &self,
        data: &'a [Vec<Number>],
    ) -> Result<Vec<Cow<'a, [Number]>>, NoValue> {
        let rows = data.first().map_or(0, Vec::len);
        let mut columns = Vec::new();
        for term in self.columns.iter().chain([&self.target]) {
            match term.evaluate(rows, &|name| self.values_of(name, data)) {
                Ok(column) => columns.push(column),
                Err((row, why)) => {
                    let term = term.text(print::friendly);
                    return Err(NoValue { row, term, why });
                }
            }
        }
        Ok(columns)
    }

    /// The column of `data` for the variable with this name. Any other name has no values.
    fn values_of<'a>(&self, name: &str, data: &'a [Vec<Number>]) -> &'a [Number] {
        match self.variable(name) {
            Some(index) => &data[index],
            None => &[],
        }
    }

    /// The variables that the columns of A are made of.
    pub fn predictors(&self) -> Vec<usize> {
        (0..self.variables.len())
            .filter(|&index| self.is_predictor(&self.variables[index]))
            .collect()
    }

    fn is_predictor(&self, variable: &Variable) -> bool {
        self.columns
            .iter()
            .any(|column| column.mentions(&variable.name))
    }

    /// The one variable that the fit is a curve in.
    pub fn predictor(&self) -> Option<usize> {
        match (self.kind, self.predictors().as_slice(), &self.response) {
            (ModelKind::Matrix, ..) => self.line().map(|(_, slope)| slope),
            (_, &[only], Some(response)) if !response.mentions(&self.variables[only].name) => {
                Some(only)
            }
            _ => None,
        }
    }

    /// The places of the intercept and the slope, if the model is a straight line in something.
    pub fn line(&self) -> Option<(usize, usize)> {
        if self.unknowns.len() != 2 {
            return None;
        }
        let intercept = self.constant?;
        Some((intercept, 1 - intercept))
    }

    /// The column that the sums call x.
    pub fn x_column(&self) -> Option<usize> {
        let varying: Vec<usize> = (0..self.unknowns.len())
            .filter(|&j| Some(j) != self.constant)
            .collect();
        if let [only] = varying[..] {
            return Some(only);
        }
        let x = &self.variables[self.predictor()?];
        self.columns
            .iter()
            .position(|column| column.as_name() == Some(&x.name))
    }

    /// A column of [A b].
    fn column(&self, column: usize) -> &Polynomial {
        self.columns.get(column).unwrap_or(&self.target)
    }

    /// How a column of [A b] is written.
    pub fn column_name(&self, column: usize) -> String {
        self.column(column).text(print::friendly)
    }

    /// What is added up in a cell of the Gram matrix. `None` if that is too long to write.
    pub fn term(&self, (i, j): (usize, usize)) -> Option<Polynomial> {
        self.column(i.min(j)).times(self.column(i.max(j))).ok()
    }

    /// The part of the right side that holds no unknown. It is 0 if there is no such side.
    fn offset(&self) -> Polynomial {
        self.response
            .clone()
            .and_then(|response| response.minus(&self.target).ok())
            .unwrap_or_default()
    }

    /// The row of A, and the offset, where the predictors have the values `at`.
    pub fn row_at(&self, at: &[Number]) -> Option<(Vec<Number>, Number)> {
        let predictors = self.predictors();
        let offset = self.offset();
        let needs_other_data = self
            .variables
            .iter()
            .any(|variable| offset.mentions(&variable.name) && !self.is_predictor(variable));
        if at.len() != predictors.len() || needs_other_data {
            return None;
        }
        let mut data = vec![Vec::new(); self.variables.len()];
        for (index, value) in predictors.into_iter().zip(at) {
            data[index].push(value.clone());
        }
        let mut row = Vec::new();
        for term in &self.columns {
            row.push(self.value_on_one_row(term, &data)?);
        }
        Some((row, self.value_on_one_row(&offset, &data)?))
    }

    fn value_on_one_row(&self, term: &Polynomial, data: &[Vec<Number>]) -> Option<Number> {
        let values = term.evaluate(1, &|name| self.values_of(name, data)).ok()?;
        values.first().cloned()
    }

    /// The offset on each row of `data`, unless the model has none.
    pub(super) fn offsets(&self, data: &Matrix) -> Option<Matrix> {
        let offset = self.offset();
        if offset.is_zero() {
            return None;
        }
        let columns = columns_of(data);
        let values = offset
            .evaluate(data.rows(), &|name| self.values_of(name, &columns))
            .ok()?;
        Some(Matrix::vector(values.iter().cloned()))
    }

    /// Whether the variable is in the model, but never as a column of A or as b by itself.
    pub fn is_transformed(&self, name: &str) -> bool {
        let mut terms = self.columns.iter().chain([&self.target]);
        !terms.any(|term| term.as_name() == Some(name))
    }

    /// What a prediction is of. A left side such as ln(y) is undone where it can be.
    pub fn predicted_name(&self) -> Option<String> {
        let response = self.response.as_ref()?;
        Some(match response.undoing() {
            Some((name, _)) => name.to_owned(),
            None => response.text(print::friendly),
        })
    }

    /// `text` with the model's own letters for `{slope_name}` and `{intercept_name}`.
    pub fn with_own_names(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (placeholder, unknown) in [
            ("{slope_name}", self.x_column()),
            ("{intercept_name}", self.constant),
        ] {
            if let Some(unknown) = unknown {
                text = text.replace(placeholder, &self.unknowns[unknown]);
            }
        }
        text
    }

    /// The unknown that is the intercept itself, and not a multiple of it as in y = 2a + bx.
    pub fn plain_intercept(&self) -> Option<usize> {
        self.constant
            .filter(|&j| self.columns[j] == Number::ONE.into())
    }

    /// The model with its unknowns filled in, as in `y = 1/3 + (3/2)x`.
    pub fn equation(
        &self,
        solution: &Matrix,
        number: impl Fn(&Number) -> String,
    ) -> Option<String> {
        if self.kind == ModelKind::Matrix {
            return None;
        }
        let mut sum = self.offset();
        for (column, value) in self.columns.iter().zip(solution.entries()) {
            let term = column.times(&value.clone().into()).ok()?;
            sum = sum.plus(&term).ok()?;
        }
        if let Some(response) = &self.response {
            return Some(format!(
                "{} = {}",
                response.text(&number),
                sum.text(&number)
            ));
        }
        let zero = self.target.negated().plus(&sum).ok()?;
        Some(format!("{} = 0", zero.text(&number)))
    }

    /// As in `c = …, m = …`, to show how a solution is typed.
    pub fn blank_solution(&self) -> String {
        /// Enough to show the form of a solution, and still fit on the line.
        const MOST_NAMED: usize = 4;
        let names = self.unknowns.iter().take(MOST_NAMED);
        let blanks: Vec<String> = names.map(|name| format!("{name} = …")).collect();
        blanks.join(", ")
    }

    /// Every name that a typed answer may use.
    pub fn vocabulary(&self) -> Vocabulary {
        let mut names: Vec<&String> = self.unknowns.iter().collect();
        if self.kind != ModelKind::Matrix {
            for variable in &self.variables {
                names.extend(&variable.aliases);
                names.push(&variable.name);
            }
        }
        Vocabulary::of(names)
    }
}

impl Variable {
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }
}

/// Unknowns and variables stand for themselves.
impl Scope for Model {
    fn value(&self, name: &str) -> Result<Value, ErrorKind> {
        if self.unknowns.iter().any(|unknown| unknown == name) {
            return Ok(Value::scalar(Polynomial::name(name)));
        }
        match self
            .variables
            .iter()
            .find(|variable| variable.is_called(name))
        {
            Some(variable) => Ok(Value::scalar(Polynomial::name(&variable.name))),
            None => NoNames.value(name),
        }
    }
}

/// The data in the form that [`Model::evaluate`] takes.
pub(super) fn columns_of(data: &Matrix) -> Vec<Vec<Number>> {
    (0..data.columns())
        .map(|j| data.column(j).cloned().collect())
        .collect()
}
