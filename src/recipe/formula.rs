//! A lesson's formula over the recipe's quantities.

use std::sync::Arc;

use super::descriptor::{Descriptor, Extent, Label, Way, no_working};
use super::inputs::Inputs;
use super::{Operation, Patch, Quantity, Trace, Work};
use crate::math::{self, Matrix, Number, dot, floating};
use crate::notation::{
    self, Error, ErrorKind, Evaluator, Expression, NoNames, Polynomial, Scope, Value, Vocabulary,
    closest,
};
use crate::problem::Problem;

const CALLS: [&str; 12] = [
    "sum",
    "dot",
    "entry",
    "row",
    "column",
    "first",
    "solve",
    "y",
    "predict",
    "float_normal",
    "float_qr",
    "correct_digits",
];
const EXTRA_NAMES: [&str; 10] = [
    "x",
    "y",
    "predictor",
    "response",
    "slope",
    "intercept",
    "ones",
    "rows",
    "unknowns",
    "rank",
];

/// With more entries to vary, finding the rates of change would take longer than a frame.
const MOST_INPUTS: usize = 16;

pub(super) static FORMULA: Descriptor = Descriptor {
    id: "formula",
    meaning: "a step of the lesson",
    label: Label::Computed(label),
    shape: (Extent::OfValue, Extent::OfValue),
    ways: &[Way::new(&[], linearised)
        .shortcut(value, &[])
        .written(no_working)],
    ..Descriptor::NUMBER
};

fn formula_of(quantity: &Quantity) -> Option<&Formula> {
    match quantity {
        Quantity::Formula(formula) => Some(formula),
        _ => None,
    }
}

fn label(quantity: &Quantity, problem: &Problem) -> String {
    formula_of(quantity).map_or_else(
        || quantity.id(),
        |formula| problem.model.with_own_names(&formula.label),
    )
}

fn value(inputs: &Inputs) -> Option<Matrix> {
    formula_of(inputs.quantity)?.evaluate(inputs.work).ok()
}

/// The formula as a function of its sources, which is near enough to linear across a rounding.
fn linearised(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let formula = formula_of(inputs.quantity)?;
    let mut sources = Vec::new();
    for source in formula.sources() {
        if sources.iter().all(|(known, _)| *known != source) {
            sources.extend(inputs.work.value(&source).map(|value| (source, value)));
        }
    }
    if sources
        .iter()
        .map(|(_, value)| value.entries().len())
        .sum::<usize>()
        > MOST_INPUTS
    {
        return None;
    }
    // Holding the other sources still keeps a change from being counted twice.
    let held = sources
        .iter()
        .cloned()
        .map(|(source, value)| Patch::Value(source, value));
    let held = inputs.work.with(held);
    let start = value(inputs)?;
    let mut rates = start.map(|_| Vec::new());
    for (source, value) in &sources {
        let traces = inputs.entries(source)?;
        for entry in value.positions() {
            let step = Number::power_of_ten(value[entry].magnitude() - 7);
            let nudged = held.with_value(
                source.clone(),
                value.with_entry(entry, &value[entry] + &step),
            );
            let changes = formula.evaluate(&nudged).ok()?.minus(&start)?;
            for own in changes.positions() {
                rates[own].push((changes[own].over(&step)?.to_f64(), traces[entry].clone()));
            }
        }
    }
    start.zip_with(&rates, |value, rates| {
        Trace::new(value.clone(), Operation::Linearised(rates.clone()))
    })
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub id: String,
    pub label: String,
    pub text: String,
    /// Whether the unknowns stay as letters. The value is then a row: their coefficients, and the constant.
    pub symbolic: bool,
    expression: Expression,
    /// The lesson's earlier formulas that this one names.
    uses: Vec<Arc<Formula>>,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.text == other.text
    }
}

impl Formula {
    pub fn parse(text: &str, earlier: &[Arc<Formula>]) -> Result<Self, Error> {
        let expression = notation::parse(
            text,
            &Vocabulary {
                names: Vec::new(),
                calls: CALLS.map(String::from).to_vec(),
            },
        )?;
        let uses = earlier
            .iter()
            .filter(|formula| {
                expression
                    .names()
                    .iter()
                    .any(|(name, _)| *name == formula.id)
            })
            .cloned()
            .collect();
        Ok(Self {
            id: String::new(),
            label: String::new(),
            text: text.to_owned(),
            symbolic: false,
            expression,
            uses,
        })
    }

    /// This as a step of its own.
    pub fn into_step(self, id: &str, label: &str, symbolic: bool) -> Self {
        Self {
            id: id.to_owned(),
            label: label.to_owned(),
            symbolic,
            ..self
        }
    }

    /// Any name that is not a step may be an unknown, and so rest on the solution.
    pub(super) fn sources(&self) -> Vec<Quantity> {
        let mut sources: Vec<Quantity> = self.uses.iter().cloned().map(Quantity::Formula).collect();
        let names = self.expression.names();
        sources.extend(names.iter().filter_map(|(name, _)| Quantity::from_id(name)));
        if !self.symbolic {
            sources.push(Quantity::Solution);
        }
        sources
    }

    /// One that says `slope` or `intercept` is written for any model, whatever its unknowns are called.
    fn is_for_any_model(&self) -> bool {
        let names = self.expression.names();
        names
            .iter()
            .any(|(name, _)| ["slope", "intercept"].contains(name))
    }

    /// Whether its value can be read off the data, and so gives no answer away.
    pub fn is_only_data(&self) -> bool {
        let is_data = |(name, _): &(&str, _)| {
            ["x", "y", "predictor", "response", "rows", "unknowns"].contains(name)
        };
        self.expression.names().iter().all(is_data) && self.expression.calls_only("entry")
    }

    pub fn evaluate(&self, work: &Work) -> Result<Matrix, Error> {
        let scope = Names {
            formula: self,
            work,
        };
        let mut evaluator = Evaluator::new(&self.text, &scope);
        if !self.symbolic {
            return Ok(evaluator
                .numbers(&self.expression)?
                .map(|typed| typed.value.simplified())
                .upright());
        }
        let (factors, rest) = evaluator
            .scalar(&self.expression)?
            .linear_in(&work.problem.model.unknowns)
            .unwrap_or_default();
        let row: Option<Vec<Number>> = factors
            .iter()
            .chain([&rest])
            .map(|part| Some(part.as_constant()?.value))
            .collect();
        let row = row.filter(|_| !factors.is_empty()).ok_or(Error::other(
            "This is not linear in the unknowns.",
            0..self.text.len(),
        ))?;
        Ok(Matrix::vector(row).transpose())
    }
}

struct Names<'a> {
    formula: &'a Formula,
    work: &'a Work<'a>,
}

fn undefined(name: &str) -> ErrorKind {
    ErrorKind::Other(format!("{name} has no value for this problem."))
}

impl Names<'_> {
    fn unknown(&self, name: &str) -> Option<usize> {
        let model = &self.work.problem.model;
        let own = model.unknowns.iter().position(|unknown| unknown == name);
        let is_reserved = Quantity::from_id(name).is_some() || EXTRA_NAMES.contains(&name);
        match name {
            "slope" if own.is_none() && model.unknowns.len() <= 2 => model.x_column(),
            "intercept" if own.is_none() => model.constant,
            "slope" | "intercept" => own,
            _ if is_reserved && self.formula.is_for_any_model() => None,
            _ => own,
        }
    }

    fn numbers(&self, name: &str) -> Option<Option<Matrix>> {
        let (work, problem) = (self.work, self.work.problem);
        let count = |count: usize| Some(Matrix::scalar(count.into()));
        let data = |variable: Option<usize>| Some(problem.rows.data.select_columns([variable?]));
        let own = self
            .formula
            .uses
            .iter()
            .find(|formula| formula.id == name)
            .cloned()
            .map(Quantity::Formula);
        let variable = problem
            .model
            .variables
            .iter()
            .position(|variable| variable.is_called(name));
        Some(
            match (
                self.unknown(name),
                own.or_else(|| Quantity::from_id(name)),
                name,
            ) {
                (_, Some(quantity), _) => work.value(&quantity),
                (Some(index), ..) => work
                    .value(&Quantity::Solution)
                    .and_then(|solution| solution.get(index, 0).cloned())
                    .map(Matrix::scalar),
                _ if variable.is_some() => data(variable),
                (.., "x" | "predictor") => data(problem.model.predictor()),
                (.., "y" | "response") => data(
                    (0..problem.model.variables.len())
                        .find(|index| !problem.model.predictors().contains(index)),
                ),
                (.., "ones") => Some(Matrix::filled(problem.rows.len(), &Number::ONE)),
                (.., "rows") => count(problem.count),
                (.., "unknowns") => count(problem.unknowns()),
                (.., "rank") => count(problem.rank()),
                (.., "slope" | "intercept") => None,
                _ => return None,
            },
        )
    }
}

impl Scope for Names<'_> {
    fn value(&self, name: &str) -> Result<Value, ErrorKind> {
        if let Some(index) = self.unknown(name).filter(|_| self.formula.symbolic) {
            return Ok(Value::scalar(Polynomial::name(
                &self.work.problem.model.unknowns[index],
            )));
        }
        match self.numbers(name) {
            Some(value) => Ok(value
                .ok_or_else(|| undefined(name))?
                .map(|number| number.clone().into())),
            None => NoNames.value(name).map_err(|_| {
                let guess = closest(name, Quantity::ids().chain(EXTRA_NAMES).chain(CALLS));
                ErrorKind::Other(format!(
                    "There is no “{name}”.{}",
                    guess
                        .map(|guess| format!(" Did you mean {guess}?"))
                        .unwrap_or_default()
                ))
            }),
        }
    }

    fn call(&self, name: &str, arguments: &[Matrix]) -> Result<Matrix, ErrorKind> {
        let index = |value: &Matrix, size: usize| {
            let position = usize::try_from(value.as_scalar()?.to_i64()?).ok()?;
            (1..=size).contains(&position).then(|| position - 1)
        };
        let value = || match (name, arguments) {
            ("sum", [v]) => Some(Matrix::scalar(v.entries().iter().sum())),
            ("dot", [u, v]) => (u.entries().len() == v.entries().len())
                .then(|| Matrix::scalar(dot(u.entries(), v.entries()))),
            ("entry", [v, i]) => Some(Matrix::scalar(
                v.entries()[index(i, v.entries().len())?].clone(),
            )),
            ("entry", [m, i, j]) => Some(Matrix::scalar(
                m[(index(i, m.rows())?, index(j, m.columns())?)].clone(),
            )),
            ("row", [m, i]) => Some(m.select_rows([index(i, m.rows())?]).upright()),
            ("column", [m, j]) => Some(m.select_columns([index(j, m.columns())?])),
            ("first", [m, count]) => Some(m.select_rows(0..=index(count, m.rows())?)),
            ("solve", [m, v]) => math::solve(m, v)
                .filter(|found| found.free.is_empty())
                .map(|found| found.particular),
            ("float_normal", [a, b]) => floating::by_normal_equations(a, b),
            ("float_qr", [a, b]) => floating::by_qr(a, b),
            ("correct_digits", [computed, exact]) => {
                floating::correct_digits(computed, exact).map(Matrix::scalar)
            }
            ("y" | "predict", at) => self.work.value(&Quantity::Prediction(
                at.iter().flat_map(Matrix::entries).cloned().collect(),
            )),
            _ => None,
        };
        value().ok_or_else(|| undefined(&format!("{name}(…)")))
    }
}
