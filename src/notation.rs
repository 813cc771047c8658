//! Text to values, and numbers back to text. One parser reads answers, models and lesson formulas.

mod closeness;
mod digits;
mod error;
mod evaluate;
mod expression;
mod lexer;
mod literal;
mod names;
mod parser;
mod polynomial;
pub mod print;
mod reading;
mod scope;
mod shape;
pub mod template;
mod token;
mod typed;
mod vocabulary;

pub use closeness::{Closeness, Precision, Rounding, holds_within_rounding};
pub use digits::{plain_decimal, short_decimal};
pub use error::{Error, ErrorKind, Span};
pub use evaluate::Evaluator;
pub use expression::{Expression, Kind};
pub use names::{canonical_name, closest, from_word, function_named};
pub use parser::parse;
pub use polynomial::{Monomial, Polynomial, Undoing};
pub use reading::{read_number, read_values, read_with, unclosed_bracket};
pub use scope::{NoNames, Scope, Value};
pub use shape::Shape;
pub use typed::Typed;
pub use vocabulary::Vocabulary;
