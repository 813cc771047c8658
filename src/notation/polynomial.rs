//! Sums of products of names. Models, typed curves and equations all expand to this form,
//! so they can be compared term by term.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{ErrorKind, Typed, print};
use crate::math::{Function, MAX_DIGITS, Number, Undefined};

const MAX_TERMS: usize = 500;
const MAX_POWER: i64 = 200;

#[derive(Clone, Debug, Default)]
pub struct Polynomial {
    /// A typed zero is kept, for its digits.
    terms: Vec<(Monomial, Typed)>,
}

/// Atoms with whole powers. With none, it is 1.
#[derive(Clone, Debug, Default)]
pub struct Monomial(Vec<(Atom, i64)>);

/// Each form but a name keeps the text that it was written as.
#[derive(Clone, Debug)]
enum Atom {
    Name(String),
    Function(Function, Polynomial, String),
    Power(Polynomial, Polynomial, String),
}

/// One step in solving an equation such as ln(y) = 2 for its name.
#[derive(Clone, Debug)]
pub enum Undoing {
    Divide(Number),
    Reciprocal,
    /// Applies the inverse of this function.
    Invert(Function),
}

/// Values by row, or the row that has none.
type Column<'a> = Result<Cow<'a, [Number]>, (usize, Undefined)>;

impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(a), Self::Name(b)) => a == b,
            (Self::Function(f, a, _), Self::Function(g, b, _)) => f == g && a == b,
            (Self::Power(a, m, _), Self::Power(b, n, _)) => a == b && m == n,
            _ => false,
        }
    }
}

impl PartialEq for Monomial {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|factor| other.0.contains(factor))
    }
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        self.terms().count() == other.terms().count()
            && self
                .terms()
                .all(|(monomial, factor)| other.coefficient(monomial).value == factor.value)
    }
}

impl From<Typed> for Polynomial {
    fn from(number: Typed) -> Self {
        Self {
            terms: vec![(Monomial::default(), number)],
        }
    }
}

impl From<Number> for Polynomial {
    fn from(number: Number) -> Self {
        Typed::from(number).into()
    }
}

impl Atom {
    fn mentions(&self, name: &str) -> bool {
        match self {
            Self::Name(own) => own == name,
            Self::Function(_, argument, _) => argument.mentions(name),
            Self::Power(base, exponent, _) => base.mentions(name) || exponent.mentions(name),
        }
    }

    fn evaluate<'a>(&self, rows: usize, data: &dyn Fn(&str) -> &'a [Number]) -> Column<'a> {
        match self {
            Self::Name(name) => Ok(data(name).into()),
            Self::Function(function, argument, _) => {
                let argument = argument.evaluate(rows, data)?;
                by_costly_row(rows, |row| argument[row].apply(*function))
            }
            Self::Power(base, exponent, _) => {
                let (base, exponent) = (base.evaluate(rows, data)?, exponent.evaluate(rows, data)?);
                by_costly_row(rows, |row| base[row].pow(&exponent[row]))
            }
        }
    }
}

fn by_row<'a>(rows: usize, value: impl Fn(usize) -> Result<Number, Undefined>) -> Column<'a> {
    (0..rows)
        .map(|row| value(row).map_err(|reason| (row, reason)))
        .collect()
}

/// As [`by_row`], on every core if there are many rows.
fn by_costly_row<'a>(
    rows: usize,
    value: impl Fn(usize) -> Result<Number, Undefined> + Sync,
) -> Column<'a> {
    const MANY_ROWS: usize = 200;
    if rows < MANY_ROWS {
        return by_row(rows, value);
    }
    let values: Vec<_> = (0..rows).into_par_iter().map(&value).collect();
    by_row(rows, |row| values[row].clone())
}

fn bounded(number: Number) -> Result<Number, Undefined> {
    if number.digits() > MAX_DIGITS {
        Err(Undefined::TooLarge)
    } else {
        Ok(number)
    }
}

impl Monomial {
    fn times(&self, other: &Self) -> Result<Self, ErrorKind> {
        let mut factors = self.0.clone();
        for (atom, power) in &other.0 {
            match factors.iter_mut().find(|(own, _)| own == atom) {
                Some((_, own)) => *own += power,
                None => factors.push((atom.clone(), *power)),
            }
        }
        factors.retain(|(_, power)| *power != 0);
        if factors.iter().any(|(_, power)| power.abs() > MAX_POWER) {
            Err(too_high())
        } else {
            Ok(Self(factors))
        }
    }

    pub fn as_name(&self) -> Option<&str> {
        match self.0.as_slice() {
            [(Atom::Name(name), 1)] => Some(name),
            _ => None,
        }
    }

    /// As in `x²`, `x·y` and `1/x`; empty for 1.
    fn text(&self) -> String {
        let factor = |(atom, power): &(Atom, i64)| {
            let (Atom::Name(text) | Atom::Function(.., text) | Atom::Power(.., text)) = atom;
            match (atom, power.abs()) {
                (_, 1) => text.clone(),
                (Atom::Name(_), size) => print::powered(text, size),
                (_, size) => print::powered(&format!("({text})"), size),
            }
        };
        let above: Vec<String> = self
            .0
            .iter()
            .filter(|(_, power)| *power > 0)
            .map(factor)
            .collect();
        let below = self
            .0
            .iter()
            .filter(|(_, power)| *power < 0)
            .map(|part| format!("/{}", factor(part)));
        above.join("·") + &below.collect::<String>()
    }
}

fn too_high() -> ErrorKind {
    ErrorKind::Limit(format!("{MAX_POWER} for a power of a name"))
}

impl Polynomial {
    fn of_atom(atom: Atom) -> Self {
        Self {
            terms: vec![(Monomial(vec![(atom, 1)]), Number::ONE.into())],
        }
    }

    pub fn name(name: &str) -> Self {
        Self::of_atom(Atom::Name(name.to_owned()))
    }

    /// The terms that are not zero.
    pub fn terms(&self) -> impl Iterator<Item = &(Monomial, Typed)> {
        self.terms
            .iter()
            .filter(|(_, factor)| !factor.value.is_zero())
    }

    pub fn coefficient(&self, monomial: &Monomial) -> Typed {
        self.terms
            .iter()
            .find(|(own, _)| own == monomial)
            .map(|(_, factor)| factor.clone())
            .unwrap_or_default()
    }

    pub fn is_zero(&self) -> bool {
        self.terms().next().is_none()
    }

    pub fn as_constant(&self) -> Option<Typed> {
        self.terms()
            .all(|(monomial, _)| monomial.0.is_empty())
            .then(|| self.coefficient(&Monomial::default()))
    }

    pub fn as_term(&self) -> Option<&(Monomial, Typed)> {
        self.terms().next().filter(|_| self.terms().count() == 1)
    }

    pub fn as_name(&self) -> Option<&str> {
        self.as_term()
            .filter(|(_, factor)| factor.value == Number::ONE)?
            .0
            .as_name()
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.terms()
            .any(|(monomial, _)| monomial.0.iter().any(|(atom, _)| atom.mentions(name)))
    }

    /// The function that this is, if it is just one, as ln(y) is.
    pub fn as_function(&self) -> Option<Function> {
        match self.as_term()? {
            (Monomial(factors), factor) if factor.value == Number::ONE => {
                match factors.as_slice() {
                    [(Atom::Function(function, ..), 1)] => Some(*function),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The name that this is a simple function of, and the steps from this back to that name.
    pub fn undoing(&self) -> Option<(&str, Vec<Undoing>)> {
        use Function::{Ln, Log2, Log10, Sqrt};
        let (monomial, factor) = self.as_term()?;
        let [(atom, power @ (1 | -1))] = monomial.0.as_slice() else {
            return None;
        };
        let mut steps = Vec::new();
        if factor.value != Number::ONE {
            steps.push(Undoing::Divide(factor.value.clone()));
        }
        if *power == -1 {
            steps.push(Undoing::Reciprocal);
        }
        match atom {
            Atom::Name(name) => Some((name, steps)),
            Atom::Function(function @ (Ln | Log10 | Log2 | Sqrt), inner, _) => {
                let (name, inner_steps) = inner.undoing()?;
                steps.push(Undoing::Invert(*function));
                steps.extend(inner_steps);
                Some((name, steps))
            }
            _ => None,
        }
    }

    /// Whether this has the terms of `exact`, and each factor passes `test` against its own.
    pub(super) fn has_terms_of(&self, exact: &Self, test: fn(&Typed, &Number) -> bool) -> bool {
        let has_new_term = self
            .terms()
            .any(|(monomial, _)| exact.coefficient(monomial).value.is_zero());
        !has_new_term
            && exact
                .terms()
                .all(|(monomial, factor)| test(&self.coefficient(monomial), &factor.value))
    }

    /// The same values, as precise as those of `shown` were typed.
    pub(super) fn with_digits_of(&self, shown: &Self) -> Self {
        let mut result = self.clone();
        for (monomial, factor) in &mut result.terms {
            factor.last_digit = shown.coefficient(monomial).last_digit;
        }
        result
    }

    /// Splits this into what multiplies each of `names`, and the rest. Fails with a name that it is not linear in.
    pub fn linear_in<'a>(&self, names: &'a [String]) -> Result<(Vec<Self>, Self), &'a str> {
        let (mut factors, mut rest) = (vec![Self::default(); names.len()], Self::default());
        for (monomial, factor) in &self.terms {
            let mut found = names
                .iter()
                .enumerate()
                .filter(|(_, name)| monomial.0.iter().any(|(atom, _)| atom.mentions(name)));
            let Some((index, name)) = found.next() else {
                rest.terms.push((monomial.clone(), factor.clone()));
                continue;
            };
            let (own, others): (Vec<_>, Vec<_>) = monomial
                .0
                .iter()
                .cloned()
                .partition(|(atom, _)| atom.mentions(name));
            match (own.as_slice(), found.next()) {
                ([(Atom::Name(_), 1)], None) => factors[index]
                    .terms
                    .push((Monomial(others), factor.clone())),
                (_, second) => return Err(second.map_or(name, |(_, second)| second)),
            }
        }
        Ok((factors, rest))
    }

    pub fn negated(&self) -> Self {
        let negate = |(monomial, factor): &(Monomial, Typed)| {
            (
                monomial.clone(),
                Typed {
                    value: -&factor.value,
                    ..*factor
                },
            )
        };
        Self {
            terms: self.terms.iter().map(negate).collect(),
        }
    }

    fn add_term(&mut self, monomial: &Monomial, factor: Typed) -> Result<(), ErrorKind> {
        match self.terms.iter().position(|(own, _)| own == monomial) {
            Some(_) if factor.value.is_zero() => {}
            Some(index) if self.terms[index].1.value.is_zero() => self.terms[index].1 = factor,
            Some(index) => {
                self.terms[index].1 = bounded(&self.terms[index].1.value + factor.value)?.into()
            }
            None if self.terms.len() == MAX_TERMS => {
                return Err(ErrorKind::Limit(format!("{MAX_TERMS} terms")));
            }
            None => self.terms.push((monomial.clone(), factor)),
        }
        Ok(())
    }

    pub fn plus(mut self, other: &Self) -> Result<Self, ErrorKind> {
        other
            .terms
            .iter()
            .try_for_each(|(monomial, factor)| self.add_term(monomial, factor.clone()))?;
        Ok(self)
    }

    pub fn minus(self, other: &Self) -> Result<Self, ErrorKind> {
        self.plus(&other.negated())
    }

    /// A typed number keeps its digits when it only gains a name or a sign, as in `-0.33x`.
    pub fn times(&self, other: &Self) -> Result<Self, ErrorKind> {
        if self.terms.len() * other.terms.len() > 4 * MAX_TERMS {
            return Err(ErrorKind::Limit(format!("{MAX_TERMS} terms")));
        }
        let unwritten =
            |factor: &Typed| factor.last_digit.is_none() && factor.value.abs() == Number::ONE;
        let mut product = Self::default();
        for (left, a) in &self.terms {
            for (right, b) in &other.terms {
                let last_digit = a
                    .last_digit
                    .filter(|_| unwritten(b))
                    .or(b.last_digit.filter(|_| unwritten(a)));
                product.add_term(
                    &left.times(right)?,
                    Typed {
                        value: bounded(&a.value * &b.value)?,
                        last_digit,
                    },
                )?;
            }
        }
        Ok(product)
    }

    /// `text` is how the power was written.
    pub fn pow(&self, exponent: &Self, text: &str) -> Result<Self, ErrorKind> {
        let power = exponent.as_constant().map(|power| power.value);
        if let (Some(base), Some(power)) = (self.as_constant(), &power) {
            return Ok(base.value.pow(power)?.into());
        }
        match (
            power.filter(Number::is_integer).map(|power| power.to_i64()),
            self.as_term(),
        ) {
            (Some(power), _)
                if power.is_none_or(|power| power.unsigned_abs() > MAX_POWER as u64) =>
            {
                Err(too_high())
            }
            (Some(Some(power)), Some((monomial, factor))) => {
                let raised = Monomial(
                    monomial
                        .0
                        .iter()
                        .map(|(atom, own)| (atom.clone(), own * power))
                        .collect(),
                );
                Ok(Self {
                    terms: vec![(
                        Monomial::default().times(&raised)?,
                        factor.value.powi(power)?.into(),
                    )],
                })
            }
            (Some(Some(power @ 0..)), _) => {
                (0..power).try_fold(Self::from(Number::ONE), |product, _| product.times(self))
            }
            _ => Ok(Self::of_atom(Atom::Power(
                self.clone(),
                exponent.clone(),
                text.to_owned(),
            ))),
        }
    }

    /// `text` is how the application was written.
    pub fn apply(&self, function: Function, text: &str) -> Result<Self, ErrorKind> {
        Ok(match self.as_constant() {
            Some(argument) => argument.value.apply(function)?.into(),
            None => Self::of_atom(Atom::Function(function, self.clone(), text.to_owned())),
        })
    }

    /// A measure of the work that this takes to compute with.
    pub(super) fn weight(&self) -> u64 {
        let size = |(monomial, factor): &(Monomial, Typed)| {
            factor.value.digits() + monomial.0.len() as u64 * 10
        };
        self.terms.iter().map(size).sum()
    }

    /// The value on each of `rows` rows, where `data` gives each name's column.
    pub fn evaluate<'a>(&self, rows: usize, data: &dyn Fn(&str) -> &'a [Number]) -> Column<'a> {
        if let Some(name) = self.as_name() {
            return Ok(data(name).into());
        }
        let mut total: Option<Cow<[Number]>> = None;
        for (monomial, factor) in self.terms() {
            let mut term: Cow<[Number]> = vec![factor.value.clone(); rows].into();
            for (atom, power) in &monomial.0 {
                let values = atom.evaluate(rows, data)?;
                term = by_row(rows, |row| bounded(&term[row] * values[row].powi(*power)?))?;
            }
            total = Some(match total {
                Some(total) => by_row(rows, |row| Ok(&total[row] + &term[row]))?,
                None => term,
            });
        }
        Ok(total.unwrap_or_else(|| vec![Number::ZERO; rows].into()))
    }

    /// As in `1/3 + (3/2)x`, with numbers written by `number`.
    pub fn text(&self, number: impl Fn(&Number) -> String) -> String {
        print::combination(
            self.terms()
                .map(|(monomial, factor)| (factor.value.clone(), monomial.text())),
            number,
        )
    }
}
