//! The arithmetic inside an answer, such as `2*3 + 7*8 = 6 + 56 = 62`.

mod links;
mod terms;

pub(super) use links::{broken_link, link_variant};
pub(super) use terms::{TermFault, has_terms, term_fault, terms_of};

use super::Answer;
use super::comparison::Entry;
use crate::math::{Function, Number};
use crate::notation::{self, Error, Evaluator, Expression, Kind, NoNames, Span, Typed};
use crate::problem::Problem;

/// A longer text is pasted output, not working.
const LONGEST_WORKING: usize = 2_000;
/// How many leading sides may be passed over as labels or formulas in letters.
const MOST_LABELS: usize = 4;

/// The sides that lead to one entry of an answer, without those that are in letters.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub entry: Entry,
    pub sides: Vec<Piece>,
}

/// A side, or a part of one.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub text: String,
    pub span: Span,
    pub number: Typed,
    /// How far the rounding of its decimals may have moved it.
    leeway: f64,
    /// Whether it follows `≈`.
    is_approximation: bool,
    joint: Joint,
    parts: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Joint {
    /// A number, with any sign.
    None,
    Sum,
    Product,
    /// What a product is divided by.
    Divisor,
    Other,
}

impl Chain {
    /// Whether it shows more than a number or a fraction.
    pub fn shows_arithmetic(&self) -> bool {
        self.sides.iter().any(|side| !side.is_plain())
    }

    /// The numbers that its first side is worked from.
    pub fn inputs(&self) -> Vec<&Typed> {
        match self.sides.first() {
            Some(first) if first.joint != Joint::None => first.numbers(),
            _ => Vec::new(),
        }
    }

    /// Every number that it shows on the way to its last side.
    pub fn numbers_on_the_way(&self) -> Vec<&Typed> {
        let mut sides = self.sides.iter().collect::<Vec<_>>();
        sides.pop_if(|last| last.joint == Joint::None);
        sides.into_iter().flat_map(Piece::numbers).collect()
    }

    /// The terms of its first side, if that is a sum.
    pub fn terms(&self) -> Option<&[Piece]> {
        let first = self.sides.first()?;
        if first.joint != Joint::Sum {
            return None;
        }
        Some(&first.parts)
    }
}

impl Piece {
    fn is_plain(&self) -> bool {
        match (self.joint, self.parts.as_slice()) {
            (Joint::None, _) => true,
            (Joint::Divisor, [only]) => only.joint == Joint::None,
            (Joint::Product, [above, below]) => {
                above.joint == Joint::None && below.joint == Joint::Divisor && below.is_plain()
            }
            _ => false,
        }
    }

    fn is_subtraction(&self) -> bool {
        matches!(self.parts.as_slice(), [_, second] if second.number.value.is_negative())
    }

    /// As they are written, without their signs.
    fn numbers(&self) -> Vec<&Typed> {
        if self.parts.is_empty() {
            return vec![&self.number];
        }
        self.parts.iter().flat_map(Self::numbers).collect()
    }

    fn is_short_for(&self, value: &Number) -> bool {
        self.number.restates(value) || self.is_approximation && self.number.approximates(value)
    }

    /// Whether this is `value`, which may itself be off by `leeway`.
    fn stands_for(&self, value: &Number, leeway: f64) -> bool {
        let last_rounding = if self.number.has_enough_digits() && leeway > 0.0 {
            self.number.half_unit().to_f64().max(self.leeway)
        } else {
            self.leeway
        };
        self.is_short_for(value)
            || (&self.number.value - value).abs().to_f64() <= last_rounding + leeway
    }
}

/// `text` with each `0.8(6)` made a product. Everything keeps its place.
pub(super) fn with_brackets_as_factors(text: &str) -> String {
    let mut result = text.to_owned();
    for (at, _) in text.match_indices('(') {
        let has_decimals =
            text[..at].ends_with(is_digit) && text[..at].trim_end_matches(is_digit).ends_with('.');
        let inside = text[at + 1..].split_once(')').map(|(inside, _)| inside);
        if let Some(factor) = inside.filter(|inside| inside.chars().all(is_digit))
            && has_decimals
        {
            result.replace_range(at..at + factor.len() + 2, &format!("*{factor} "));
        }
    }
    result
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The working for each entry that has any.
pub(super) fn read(problem: &Problem, answer: &Answer, text: &str) -> Vec<Chain> {
    if text.len() > LONGEST_WORKING {
        return Vec::new();
    }
    let after_labels = text
        .match_indices(['=', ':'])
        .map(|(at, _)| at + 1)
        .take(MOST_LABELS);
    for start in std::iter::once(0).chain(after_labels) {
        let reader = Reader {
            problem,
            answer,
            text: &text[start..],
            start,
        };
        let one_value_due = answer.values.entries().len() == 1;
        let vocabulary = problem.model.vocabulary();
        let reading = notation::read_with(
            reader.text,
            &vocabulary,
            one_value_due,
            |whole| reader.chains(whole),
            |_| true,
        );
        if let Ok(mut chains) = reading {
            chains.retain(|chain| chain.sides.len() > 1 || chain.shows_arithmetic());
            return chains;
        }
    }
    Vec::new()
}

struct Reader<'a> {
    problem: &'a Problem,
    answer: &'a Answer,
    text: &'a str,
    /// Where `text` starts in the whole answer.
    start: usize,
}

impl Reader<'_> {
    /// Fails if this is not the reading that gave the answer.
    fn chains(&self, whole: &Expression) -> Result<Vec<Chain>, Error> {
        let mut evaluator = Evaluator::new(self.text, &NoNames);
        let values = &self.answer.values;
        let mut free: Vec<Entry> = values.positions().collect();
        let mut chains = Vec::new();
        for sides in sides_by_entry(whole) {
            let sides: Vec<Piece> = sides
                .iter()
                .filter_map(|side| self.piece(&mut evaluator, side))
                .collect();
            let Some(last) = sides.last() else { continue };
            let found = free
                .iter()
                .position(|&entry| last.is_short_for(&values[entry].value));
            let found = found
                .ok_or_else(|| Error::other("This is another reading.", whole.span.clone()))?;
            chains.push(Chain {
                entry: free.remove(found),
                sides,
            });
        }
        Ok(chains)
    }

    /// `None` unless the expression is one number, with no letters in it.
    fn piece(&self, evaluator: &mut Evaluator, expression: &Expression) -> Option<Piece> {
        if !expression.names().is_empty() {
            return None;
        }
        let number = evaluator.numbers(expression).ok()?.as_scalar()?.clone();
        let parts = expression
            .parts()
            .into_iter()
            .map(|part| self.piece(evaluator, part));
        let parts: Vec<Piece> = parts.collect::<Option<_>>()?;
        // A term's span starts at its sign, and a plus says nothing.
        let written = self
            .text
            .get(expression.span.clone())?
            .trim_start_matches(['+', ' ']);
        let end = self.start + expression.span.end;
        let mut piece = Piece {
            text: written.replace("**", "^").replace('*', "·"),
            span: end - written.len()..end,
            leeway: self.leeway(&expression.kind, &number, &parts),
            is_approximation: expression.is_approximation(self.text),
            joint: Joint::Other,
            number,
            parts,
        };
        piece.joint = match (&expression.kind, piece.parts.as_slice()) {
            (Kind::Number(_), _) => Joint::None,
            (Kind::Negative(_), [only]) if only.joint == Joint::None => Joint::None,
            (Kind::Sum(_), _) => Joint::Sum,
            (Kind::Product(_), _) => Joint::Product,
            (Kind::Reciprocal(_), _) => Joint::Divisor,
            _ => Joint::Other,
        };
        Some(piece)
    }

    fn leeway(&self, kind: &Kind, number: &Typed, parts: &[Piece]) -> f64 {
        let size = number.value.abs().to_f64();
        match (kind, parts) {
            (Kind::Number(_), _) if self.is_datum(&number.value) => 0.0,
            (Kind::Number(_), _) => number.leeway().to_f64(),
            _ if parts.iter().all(|part| part.leeway == 0.0) => 0.0,
            (Kind::Product(_), _) => parts.iter().map(widest).product::<f64>() - size,
            (Kind::Reciprocal(_), [only]) => 1.0 / (narrowest(only)) - size,
            (Kind::Power(..), [base, exponent]) => {
                let power = exponent.number.value.to_f64();
                let by_base = (widest(base).powf(power) - size)
                    .abs()
                    .max((narrowest(base).powf(power) - size).abs());
                by_base + size * widest(base).ln().abs() * exponent.leeway
            }
            (Kind::Function(function, _), [argument]) => {
                moved_by(*function, argument, &number.value)
            }
            _ => parts.iter().map(|part| part.leeway).sum(),
        }
    }

    /// The data's own decimals are exact.
    fn is_datum(&self, value: &Number) -> bool {
        let data = self.problem.rows.data.entries();
        self.problem.count <= crate::problem::LONG_DATA
            && data.iter().any(|datum| datum.abs() == *value)
    }
}

fn widest(piece: &Piece) -> f64 {
    piece.number.value.abs().to_f64() + piece.leeway
}

fn narrowest(piece: &Piece) -> f64 {
    (piece.number.value.abs().to_f64() - piece.leeway).max(0.0)
}

/// How far `function` can be from `result`, within its argument's leeway.
fn moved_by(function: Function, argument: &Piece, result: &Number) -> f64 {
    let mut furthest: f64 = 0.0;
    for change in [-argument.leeway, argument.leeway] {
        let moved = Number::from_f64(argument.number.value.to_f64() + change);
        match moved.and_then(|moved| moved.apply(function).ok()) {
            Some(value) => furthest = furthest.max((value - result).abs().to_f64()),
            None => return f64::INFINITY,
        }
    }
    furthest
}

/// For each entry, the sides that it passes through: `(1+2, 3) = (3, 3)` as well as `1+2 = 3, 3`.
fn sides_by_entry(expression: &Expression) -> Vec<Vec<&Expression>> {
    match &expression.kind {
        Kind::Grid(_) => expression
            .entries()
            .into_iter()
            .flat_map(sides_by_entry)
            .collect(),
        Kind::Transpose(inner) => sides_by_entry(inner),
        Kind::Chain(sides) => {
            let mut sides: Vec<_> = sides.iter().map(sides_by_entry).collect();
            let count = sides.last().map_or(0, Vec::len);
            sides.retain(|side| side.len() == count);
            (0..count)
                .map(|entry| sides.iter().flat_map(|side| side[entry].clone()).collect())
                .collect()
        }
        _ => vec![vec![expression]],
    }
}
