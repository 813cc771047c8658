//! A solution: as a list, by name, as the fitted curve, or as a family.

use super::equations::with_model_advice;
use super::{Answer, Form, expand_zero};
use crate::math::{self, Matrix, Number};
use crate::notation::{
    self, Error, ErrorKind, Evaluator, Expression, Kind, Monomial, Polynomial, Shape, Typed, print,
};
use crate::problem::{ModelKind, Problem};

pub(super) fn read(problem: &Problem, text: &str) -> Result<Answer, Error> {
    let count = problem.unknowns();
    // A closing remark such as `t ∈ ℝ` or `x3 is free` adds nothing.
    let is_remark = |clause: &str| {
        !clause.contains(['=', ')', ']'])
            && ["∈", "free", " real", " in R"]
                .iter()
                .any(|sign| clause.contains(sign))
    };
    let text = text
        .rsplit_once([',', ';'])
        .filter(|(_, clause)| is_remark(clause))
        .map_or(text, |(answer, _)| answer);
    let interpret = |expression: &Expression| Reader { problem, text }.interpret(expression);
    let fits = |answer: &Answer| answer.values.size() == (count, 1);
    notation::read_with(
        text,
        &problem.model.vocabulary(),
        count == 1,
        interpret,
        fits,
    )
    .map_err(|error| with_model_advice(problem, error))
}

struct Reader<'a> {
    problem: &'a Problem,
    text: &'a str,
}

impl Reader<'_> {
    fn unknown(&self, name: &Expression) -> Option<usize> {
        let model = &self.problem.model;
        match name.as_name()? {
            "slope" | "gradient" if model.unknowns.len() <= 2 => model.x_column(),
            "intercept" => model.plain_intercept(),
            name => model.unknowns.iter().position(|unknown| unknown == name),
        }
    }

    fn is_data(&self, name: &str) -> bool {
        self.problem.model.kind != ModelKind::Matrix
            && self
                .problem
                .model
                .variables
                .iter()
                .any(|variable| variable.is_called(name))
    }

    fn interpret(&self, expression: &Expression) -> Result<Answer, Error> {
        let entries = expression.entries();
        let has_data = |part: &Expression| part.names().iter().any(|(name, _)| self.is_data(name));
        if let [curve] = entries[..]
            && has_data(curve)
        {
            return self.curve(curve);
        }
        let sides = |entry: &Expression| {
            entry
                .as_chain()
                .and_then(<[_]>::split_first)
                .map(|(left, right)| (left.clone(), right.to_vec()))
        };
        let names_something = |(left, _): &(Expression, _)| {
            left.entries().iter().all(|name| name.as_name().is_some())
        };
        let named: Vec<_> = entries
            .iter()
            .filter_map(|entry| sides(entry))
            .filter(names_something)
            .collect();
        if named.is_empty() {
            let parameters = self.parameters(std::slice::from_ref(expression));
            let values = Evaluator::new(self.text, &parameters)
                .value(expression)?
                .upright();
            return self.family(&values, &parameters, Form::Bare, expression);
        }
        if let Some(stray) = entries
            .iter()
            .find(|entry| !sides(entry).as_ref().is_some_and(names_something))
        {
            return Err(Error::other(
                "Name every value, or none of them.",
                stray.span.clone(),
            ));
        }
        self.by_name(&named, expression)
    }

    /// Free letters are allowed only where there can be a family of solutions.
    fn parameters(&self, parts: &[Expression]) -> Vec<String> {
        let mut names: Vec<String> = parts
            .iter()
            .flat_map(Expression::names)
            .map(|(name, _)| name.to_owned())
            .collect();
        let is_letter = |name: &str| {
            name.chars().skip(1).all(|c| c.is_ascii_digit())
                || self
                    .problem
                    .model
                    .unknowns
                    .iter()
                    .any(|unknown| unknown == name)
        };
        names.retain(|name| {
            !self.problem.has_unique_fit() && is_letter(name) && name != "π" && name != "e"
        });
        names.sort();
        names.dedup();
        names
    }

    fn by_name(
        &self,
        named: &[(Expression, Vec<Expression>)],
        whole: &Expression,
    ) -> Result<Answer, Error> {
        let unknowns = &self.problem.model.unknowns;
        let parameters = self.parameters(
            &named
                .iter()
                .filter_map(|(_, right)| right.last().cloned())
                .collect::<Vec<_>>(),
        );
        let mut values: Vec<Option<Polynomial>> = vec![None; unknowns.len()];
        for (left, right) in named {
            let (names, given) = (
                left.entries(),
                Evaluator::new(self.text, &parameters).chain(right)?,
            );
            for name in &names {
                self.unknown(name).ok_or_else(|| {
                    ErrorKind::UnknownName(name.as_name().unwrap_or_default().into())
                        .at(name.span.clone())
                })?;
            }
            if names.len() != given.entries().len() {
                return Err(ErrorKind::SizeMismatch.at(left.span.clone()));
            }
            for (name, value) in names.iter().zip(given.entries()) {
                if self
                    .unknown(name)
                    .and_then(|index| values[index].replace(value.clone()))
                    .is_some()
                {
                    return Err(Error::other(
                        "This unknown is given twice. Keep one value for it.",
                        name.span.clone(),
                    ));
                }
            }
        }
        let value = |(value, name): (Option<Polynomial>, &String)| {
            let missing = || {
                Error::other(
                    format!(
                        "Give {name} as well: the solution has {}.",
                        print::list(unknowns)
                    ),
                    whole.span.end..whole.span.end,
                )
            };
            value
                .or_else(|| parameters.contains(name).then(|| Polynomial::name(name)))
                .ok_or_else(missing)
        };
        let values: Vec<Polynomial> = values
            .into_iter()
            .zip(unknowns)
            .map(value)
            .collect::<Result<_, _>>()?;
        self.family(&Matrix::vector(values), &parameters, Form::Named, whole)
    }

    fn family(
        &self,
        values: &Matrix<Polynomial>,
        parameters: &[String],
        form: Form,
        whole: &Expression,
    ) -> Result<Answer, Error> {
        let split = |value: &Polynomial| {
            let parts = value
                .linear_in(parameters)
                .ok()
                .and_then(|(factors, rest)| {
                    Some((
                        factors
                            .iter()
                            .map(|factor| Some(factor.as_constant()?.value))
                            .collect::<Option<Vec<_>>>()?,
                        rest.as_constant()?,
                    ))
                });
            parts.ok_or_else(|| {
                Error::other(
                    "A free letter may only be multiplied by numbers, as in (5, 0) + t(-1, 2).",
                    whole.span.clone(),
                )
            })
        };
        let parts = values.try_map(split)?;
        let directions = Matrix::from_fn(parts.entries().len(), parameters.len(), |i, j| {
            parts.entries()[i].0[j].clone()
        });
        if !directions.is_zero() && directions.rows() != self.problem.unknowns() {
            return Err(Error::other(
                "A family of solutions has an entry for each unknown, as in (5, 0) + t(-1, 2).",
                whole.span.clone(),
            ));
        }
        let values = expand_zero(
            parts.map(|(_, rest)| rest.clone()),
            Shape::of_size(self.problem.unknowns(), 1),
        );
        Ok(Answer {
            values,
            form: if directions.is_zero() {
                form
            } else {
                Form::Family(directions)
            },
        })
    }

    /// The values that make the model into this curve.
    fn curve(&self, curve: &Expression) -> Result<Answer, Error> {
        let model = &self.problem.model;
        let here = |kind: ErrorKind| kind.at(curve.span.clone());
        let mismatch = || here(ErrorKind::CurveNotOfModel(model.text.clone()));
        let mut evaluator = Evaluator::new(self.text, model.as_ref());
        // `f(x)` and `y(x)` are names for the left side.
        let is_label = |side: &Expression| matches!(&side.kind, Kind::Product(parts) if parts.len() == 2 && parts.iter().all(|part| part.as_name().is_some()) && self.text[..side.span.end].ends_with(')'));
        let (left, right) = match curve.as_chain().and_then(<[_]>::split_first) {
            Some((left, right)) if !is_label(left) => (evaluator.scalar(left)?, right),
            labelled => (
                model.response.clone().ok_or_else(mismatch)?,
                labelled.map_or(std::slice::from_ref(curve), |(_, right)| right),
            ),
        };
        let right = evaluator
            .chain(right)?
            .as_scalar()
            .cloned()
            .ok_or_else(mismatch)?;
        let zero = right.minus(&left).map_err(here)?;
        // The equation may be any multiple of the model's, and a term that only the target has shows which.
        let in_columns = |monomial: &Monomial| {
            model
                .columns
                .iter()
                .any(|column| !column.coefficient(monomial).value.is_zero())
        };
        let own_term = model
            .target
            .terms()
            .find(|(monomial, _)| !in_columns(monomial));
        let scale = own_term.map_or(Some(Number::ONE), |(monomial, factor)| {
            (-&factor.value).over(&zero.coefficient(monomial).value)
        });
        let fitted = zero
            .times(&scale.ok_or_else(mismatch)?.into())
            .and_then(|zero| zero.plus(&model.target))
            .map_err(here)?;
        Ok(Answer {
            values: combination_of(&model.columns, &fitted).ok_or_else(mismatch)?,
            form: Form::Named,
        })
    }
}

/// The factors by which `columns` add up to `sum`. Where a column is one plain term, its factor keeps the typed digits.
fn combination_of(columns: &[Polynomial], sum: &Polynomial) -> Option<Matrix<Typed>> {
    let mut monomials: Vec<&Monomial> = Vec::new();
    for (monomial, _) in columns.iter().chain([sum]).flat_map(Polynomial::terms) {
        if !monomials.contains(&monomial) {
            monomials.push(monomial);
        }
    }
    let table = |parts: &[Polynomial]| {
        Matrix::from_fn(monomials.len(), parts.len(), |i, j| {
            parts[j].coefficient(monomials[i]).value
        })
    };
    let factors = math::solve(&table(columns), &table(std::slice::from_ref(sum)))?.particular;
    let typed = |(column, value): (&Polynomial, &Number)| {
        let written = column
            .as_term()
            .map(|(monomial, _)| sum.coefficient(monomial))
            .filter(|written| written.value.abs() == value.abs());
        Typed {
            value: value.clone(),
            last_digit: written.and_then(|written| written.last_digit),
        }
    };
    Some(Matrix::vector(
        columns.iter().zip(factors.entries()).map(typed),
    ))
}
