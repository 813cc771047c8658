//! An equation that is linear in its unknowns.

use std::borrow::Cow;

use crate::math::{Matrix, Number, Undefined};
use crate::notation::{ErrorKind, NoNames, Polynomial, Scope, Value, Vocabulary, print};

pub const MAX_UNKNOWNS: usize = 200;

/// A row, the term that has no value there, and why.
type NoValue = (usize, String, Undefined);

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
        let column = |name: &str| {
            self.variable(name)
                .map_or(&[][..], |index| data[index].as_slice())
        };
        let terms = self.columns.iter().chain([&self.target]);
        terms
            .map(|term| {
                term.evaluate(rows, &column)
                    .map_err(|(row, why)| (row, term.text(print::friendly), why))
            })
            .collect()
    }

    /// The variables that the columns of A are made of.
    pub fn predictors(&self) -> Vec<usize> {
        let used = |index: &usize| {
            self.columns
                .iter()
                .any(|column| column.mentions(&self.variables[*index].name))
        };
        (0..self.variables.len()).filter(used).collect()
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
        self.constant
            .filter(|_| self.unknowns.len() == 2)
            .map(|constant| (constant, 1 - constant))
    }

    /// The column that the sums call x.
    pub fn x_column(&self) -> Option<usize> {
        let varying: Vec<usize> = (0..self.unknowns.len())
            .filter(|&j| Some(j) != self.constant)
            .collect();
        match varying.as_slice() {
            &[only] => Some(only),
            _ => self.predictor().and_then(|x| {
                self.columns
                    .iter()
                    .position(|column| column.as_name() == Some(&self.variables[x].name))
            }),
        }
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

    /// The part of the right side that holds no unknown.
    fn offset(&self) -> Polynomial {
        self.response
            .clone()
            .and_then(|response| response.minus(&self.target).ok())
            .unwrap_or_default()
    }

    /// The row of A, and the offset, where the predictors have the values `at`.
    pub fn row_at(&self, at: &[Number]) -> Option<(Vec<Number>, Number)> {
        let predictors = self.predictors();
        let known = |name: &str| {
            predictors
                .iter()
                .position(|&index| self.variables[index].name == name)
        };
        let offset = self.offset();
        if at.len() != predictors.len()
            || self
                .variables
                .iter()
                .any(|v| offset.mentions(&v.name) && known(&v.name).is_none())
        {
            return None;
        }
        let value = |term: &Polynomial| {
            term.evaluate(1, &|name| {
                known(name).map_or(&[][..], |index| &at[index..=index])
            })
            .ok()?
            .first()
            .cloned()
        };
        Some((
            self.columns.iter().map(value).collect::<Option<_>>()?,
            value(&offset)?,
        ))
    }

    /// The offset on each row of `data`, unless the model has none.
    pub(super) fn offsets(&self, data: &Matrix) -> Option<Matrix> {
        let offset = self.offset();
        if offset.is_zero() {
            return None;
        }
        let columns: Vec<Vec<Number>> = (0..data.columns())
            .map(|j| data.column(j).cloned().collect())
            .collect();
        let column = |name: &str| {
            self.variable(name)
                .map_or(&[][..], |index| columns[index].as_slice())
        };
        let values = offset.evaluate(data.rows(), &column).ok()?;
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
        let mut terms = self.columns.iter().zip(solution.entries());
        let sum = terms
            .try_fold(self.offset(), |sum, (column, value)| {
                sum.plus(&column.times(&value.clone().into())?)
            })
            .ok()?;
        match (self.kind, &self.response) {
            (ModelKind::Matrix, _) => None,
            (_, Some(response)) => Some(format!(
                "{} = {}",
                response.text(&number),
                sum.text(&number)
            )),
            (_, None) => Some(format!(
                "{} = 0",
                self.target.negated().plus(&sum).ok()?.text(&number)
            )),
        }
    }

    /// Every name that a typed answer may use.
    pub fn vocabulary(&self) -> Vocabulary {
        let variables = self
            .variables
            .iter()
            .filter(|_| self.kind != ModelKind::Matrix);
        Vocabulary::of(
            self.unknowns.iter().chain(
                variables.flat_map(|variable| variable.aliases.iter().chain([&variable.name])),
            ),
        )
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
        let variable = self
            .variables
            .iter()
            .find(|variable| variable.is_called(name))
            .map(|variable| &variable.name);
        match self
            .unknowns
            .iter()
            .find(|unknown| *unknown == name)
            .or(variable)
        {
            Some(known) => Ok(Value::scalar(Polynomial::name(known))),
            None => NoNames.value(name),
        }
    }
}
