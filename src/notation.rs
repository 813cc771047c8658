//! Text to values, and numbers back to text. One parser reads answers, models and lesson formulas.

mod closeness;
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
pub mod template;

pub use closeness::{Closeness, Precision, Rounding, holds_within_rounding};
pub use error::{Error, ErrorKind, Span};
pub use evaluate::{Evaluator, NoNames, Scope, Value};
pub use expression::{Expression, Kind};
pub use literal::{Typed, plain_decimal, short_decimal};
pub use names::{Vocabulary, canonical_name, closest, from_word, function_named};
pub use parser::parse;
pub use polynomial::{Monomial, Polynomial, Undoing};
pub use reading::{Shape, read_number, read_values, read_with, unclosed_bracket};
