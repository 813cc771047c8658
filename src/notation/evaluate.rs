//! A syntax tree to a value, on a work budget.

use super::{Error, ErrorKind, Expression, Kind, Polynomial, Typed, canonical_name};
use crate::math::{Function, Matrix, Number};

/// Every value is a matrix, and a single one is 1×1.
pub type Value = Matrix<Polynomial>;

/// In digits handled. It allows well under a second of arithmetic.
const BUDGET: u64 = 4_000_000;
const FUNCTION_COST: u64 = 500;

/// What names stand for.
pub trait Scope {
    fn value(&self, name: &str) -> Result<Value, ErrorKind>;

    fn call(&self, name: &str, _arguments: &[Matrix]) -> Result<Matrix, ErrorKind> {
        Err(ErrorKind::UnknownName(name.into()))
    }
}

/// Plain arithmetic, with `e` for Euler's number.
pub struct NoNames;

impl Scope for NoNames {
    fn value(&self, name: &str) -> Result<Value, ErrorKind> {
        match name {
            "e" => Ok(Value::scalar(Number::ONE.apply(Function::Exp)?.into())),
            _ => Err(ErrorKind::UnknownName(name.chars().take(40).collect())),
        }
    }
}

/// These names stand for themselves.
impl Scope for Vec<String> {
    fn value(&self, name: &str) -> Result<Value, ErrorKind> {
        if self.iter().any(|own| own == name) {
            Ok(Value::scalar(Polynomial::name(name)))
        } else {
            NoNames.value(name)
        }
    }
}

pub struct Evaluator<'a> {
    text: &'a str,
    scope: &'a dyn Scope,
    spent: u64,
}

impl<'a> Evaluator<'a> {
    /// `text` is what the expressions were parsed from.
    pub fn new(text: &'a str, scope: &'a dyn Scope) -> Self {
        Self {
            text,
            scope,
            spent: 0,
        }
    }

    /// A value with no names left in it.
    pub fn numbers(&mut self, expression: &Expression) -> Result<Matrix<Typed>, Error> {
        let constant = |entry: &Polynomial| {
            entry
                .as_constant()
                .ok_or(ErrorKind::MissingValue.at(expression.span.clone()))
        };
        self.value(expression)?.try_map(constant)
    }

    pub fn scalar(&mut self, expression: &Expression) -> Result<Polynomial, Error> {
        self.value(expression)?
            .as_scalar()
            .cloned()
            .ok_or(ErrorKind::SizeMismatch.at(expression.span.clone()))
    }

    pub fn value(&mut self, expression: &Expression) -> Result<Value, Error> {
        let here = |kind: ErrorKind| kind.at(expression.span.clone());
        let text = self.text.get(expression.span.clone()).unwrap_or_default();
        let value = match &expression.kind {
            Kind::Number(number) => return Ok(Value::scalar(number.clone().into())),
            Kind::Grid(rows) => return self.grid(rows),
            Kind::Chain(sides) => return self.chain(sides),
            Kind::Sum(terms) => return self.fold(terms, |total, next, _| add(total, next)),
            Kind::Product(factors) => return self.fold(factors, multiply),
            Kind::Name(name) if canonical_name(name) == "pi" => {
                Ok(Value::scalar(Number::pi().into()))
            }
            Kind::Name(name) => self.scope.value(name),
            Kind::Negative(inner) => Ok(self.value(inner)?.map(Polynomial::negated)),
            Kind::Transpose(inner) => Ok(self.value(inner)?.transpose()),
            Kind::Reciprocal(inner) => {
                let text = format!("1/{}", text.trim_start_matches(['/', '÷', ' ']));
                self.scalar(inner)?
                    .pow(&Number::from(-1).into(), &text)
                    .map(Value::scalar)
            }

            Kind::Power(base, exponent) => {
                let (base, exponent) = (self.value(base)?, self.scalar(exponent)?);
                self.spent += FUNCTION_COST;
                match base.rows().min(base.columns()) {
                    1 => base.try_map(|entry| entry.pow(&exponent, text)),
                    _ => Err(ErrorKind::Other(
                        "Work out this power of a matrix, and type its entries.".into(),
                    )),
                }
            }
            Kind::Function(function, argument) => self.function(*function, argument, text)?,
            Kind::Call(name, arguments) => {
                let numbers = arguments
                    .iter()
                    .map(|argument| Ok(self.numbers(argument)?.map(|typed| typed.value.clone())));
                let numbers: Vec<Matrix> = numbers.collect::<Result<_, Error>>()?;
                self.scope
                    .call(name, &numbers)
                    .map(|result| result.map(|number| number.clone().into()))
            }
        };
        self.charge(value.map_err(here)?).map_err(here)
    }

    fn charge(&mut self, value: Value) -> Result<Value, ErrorKind> {
        self.spent += value
            .entries()
            .iter()
            .map(|entry| entry.weight() + 1)
            .sum::<u64>();
        if self.spent > BUDGET {
            Err(ErrorKind::Limit("arithmetic in one expression".into()))
        } else {
            Ok(value)
        }
    }

    fn function(
        &mut self,
        function: Function,
        argument: &Expression,
        text: &str,
    ) -> Result<Result<Value, ErrorKind>, Error> {
        self.spent += FUNCTION_COST;
        Ok(self
            .value(argument)?
            .try_map(|entry| entry.apply(function, text)))
    }

    fn fold(
        &mut self,
        parts: &[Expression],
        combine: fn(Value, Value, &Expression) -> Result<Value, ErrorKind>,
    ) -> Result<Value, Error> {
        let mut total = None;
        for part in parts {
            let next = self.value(part)?;
            total = Some(match total {
                None => next,
                Some(total) => combine(total, next, part)
                    .and_then(|value| self.charge(value))
                    .map_err(|kind| kind.at(part.span.clone()))?,
            });
        }
        total.ok_or(ErrorKind::Blank.at(0..0))
    }

    /// The last side, or the one before it for as long as a side only rounds the one before.
    pub fn chain(&mut self, sides: &[Expression]) -> Result<Value, Error> {
        let (last, earlier) = sides.split_last().ok_or(ErrorKind::Blank.at(0..0))?;
        let mut answer = self.value(last)?;
        if let Some(side) = earlier.last()
            && last.is_approximation(self.text)
            && let Ok(before) = self.value(side)
            && !passes(&answer, &before, Typed::restates)
            && passes(&answer, &before, Typed::approximates)
        {
            // In `6.3 ≈ 6`, the 6 is an aside.
            return self.chain(earlier);
        }
        for side in earlier.iter().rev() {
            let Ok(before) = self.value(side) else { break };
            if !passes(&answer, &before, Typed::restates) {
                break;
            }
            let size = before.size();
            let after = answer.clone().upright();
            let before = before.upright();

            if after == before {
                continue;
            }
            answer = Matrix::from_fn(size.0, size.1, |row, column| {
                let index = row * size.1 + column;
                let exact = &before.entries()[index];
                // Decimals in working may be rounded, so the result is worth only the digits shown.
                if side.has_decimals() {
                    exact.with_digits_of(&after.entries()[index])
                } else {
                    exact.clone()
                }
            });
        }
        Ok(answer)
    }

    /// Single values make a row, rows stack, and columns stand side by side.
    fn grid(&mut self, rows: &[Vec<Expression>]) -> Result<Value, Error> {
        let mut stacked: Vec<Vec<Polynomial>> = Vec::new();
        for row in rows {
            let values: Vec<Value> = row
                .iter()
                .map(|entry| self.value(entry))
                .collect::<Result<_, _>>()?;
            let whole = row.first().map_or(0, |first| first.span.start)
                ..row.last().map_or(0, |last| last.span.end);
            let height = values.first().map_or(0, Matrix::rows);
            let lines: Vec<_> = if values.iter().all(|value| value.size() == (height, 1)) {
                (0..height)
                    .map(|i| {
                        (
                            values.iter().map(|value| value[(i, 0)].clone()).collect(),
                            whole.clone(),
                        )
                    })
                    .collect()
            } else {
                let lines_of = |(value, entry): (&Value, &Expression)| {
                    Vec::from_iter(
                        (0..value.rows()).map(|i| (value.row(i).to_vec(), entry.span.clone())),
                    )
                };
                values.iter().zip(row).flat_map(lines_of).collect()
            };
            for (line, span) in lines {
                let first = stacked.first().map_or(Vec::len(&line), Vec::len);
                if line.len() != first {
                    return Err(ErrorKind::RaggedRows {
                        first,
                        found: line.len(),
                    }
                    .at(span));
                }
                stacked.push(line);
            }
        }
        Matrix::from_rows(stacked).ok_or(ErrorKind::SizeMismatch.at(0..0))
    }
}

/// Whether each entry of one side passes `test` against its own in the side before.
fn passes(side: &Value, before: &Value, test: fn(&Typed, &Number) -> bool) -> bool {
    let side = side.clone().upright();
    let results = side.zip_with(&before.clone().upright(), |own, before| {
        own.has_terms_of(before, test)
    });
    results.is_some_and(|results| !results.entries().contains(&false))
}

fn add(left: Value, right: Value) -> Result<Value, ErrorKind> {
    let right = if left.size() == right.size() || right.rows().min(right.columns()) > 1 {
        right
    } else {
        right.transpose()
    };
    left.zip_with(&right, |a, b| a.clone().plus(b))
        .ok_or(ErrorKind::SizeMismatch)?
        .try_map(Clone::clone)
}

fn multiply(left: Value, right: Value, written: &Expression) -> Result<Value, ErrorKind> {
    const MAX_PRODUCTS: usize = 200_000;
    let constant = |value: &Value| value.as_scalar().and_then(Polynomial::as_constant);
    // `1.5*10^3` has the digits of `1.5e3`.
    if let (Kind::Power(base, _), Some(mantissa), Some(power)) =
        (&written.kind, constant(&left), constant(&right))
        && matches!(&base.kind, Kind::Number(ten) if ten.value == 10.into())
        && mantissa.last_digit.is_some()
        && power.value == Number::power_of_ten(power.value.magnitude())
        && mantissa.value.digits() + power.value.digits() <= crate::math::MAX_DIGITS
    {
        return Ok(Value::scalar(
            mantissa.shifted(power.value.magnitude()).into(),
        ));
    }
    let right = if left.columns() == right.rows() || left.columns() == 1 {
        right
    } else {
        right.upright()
    };
    match (left.as_scalar(), right.as_scalar()) {
        (Some(factor), _) => right.try_map(|entry| factor.times(entry)),
        (_, Some(factor)) => left.try_map(|entry| entry.times(factor)),
        _ if left.columns() != right.rows()
            || left.entries().len() * right.columns() > MAX_PRODUCTS =>
        {
            Err(ErrorKind::SizeMismatch)
        }
        _ => {
            let entry = |i: usize, j: usize| {
                left.row(i)
                    .iter()
                    .zip(right.column(j))
                    .try_fold(Polynomial::default(), |sum, (a, b)| sum.plus(&a.times(b)?))
            };
            Matrix::from_fn(left.rows(), right.columns(), entry).try_map(Clone::clone)
        }
    }
}
