//! Numbers as text. Whatever is printed here can be read back in.
//!
//! Each function gives the plain text of the tree that [`typeset`] builds.

mod tree;
pub mod typeset;
mod words;

pub(crate) use tree::row;
pub use tree::{Fence, Math, Operator};
pub use typeset::is_shortened;
pub use words::{count, list, ordinal};

use crate::math::{Matrix, Number};

/// A reduced fraction, or a long decimal for an approximation.
pub fn exact(number: &Number) -> String {
    typeset::exact(number).to_string()
}

/// The number in full, in its most natural form: `0.25`, `1/3`, `1/√6`.
pub fn full(number: &Number) -> String {
    typeset::full(number).to_string()
}

/// As [`full`], but rounded if that is long.
pub fn friendly(number: &Number) -> String {
    typeset::friendly(number).to_string()
}

/// Rounded to `significant` digits, without trailing zeros if it is exact there.
pub fn decimal(number: &Number, significant: i32) -> String {
    typeset::decimal(number, significant).to_string()
}

pub fn with_places(number: &Number, places: i32) -> String {
    typeset::with_places(number, places).to_string()
}

/// As in `x²`.
pub fn powered(base: &str, power: i64) -> String {
    let exponent = Math::Digits(power.unsigned_abs().to_string()).negative_if(power < 0);
    Math::name(base).power(exponent).to_string()
}

/// In brackets if it is negative, a fraction or a root, so that it can be a factor.
pub fn factor(text: String) -> String {
    Math::Words(text).factor().to_string()
}

/// As in `3a - (1/2)b + 4`. An empty name is a constant, and a name such as `/x` divides.
pub fn combination(
    terms: impl IntoIterator<Item = (Number, String)>,
    number: impl Fn(&Number) -> String,
) -> String {
    let terms = terms
        .into_iter()
        .map(|(coefficient, name)| (coefficient, name_of_term(name)));
    typeset::combination(terms, |size| Math::Words(number(size))).to_string()
}

fn name_of_term(name: String) -> Option<Math> {
    if name.is_empty() {
        return None;
    }
    Some(Math::Name(name))
}

/// On one line: `3`, `(10, 23)` or `[3 6; 6 14]`.
pub fn inline<T>(matrix: &Matrix<T>, entry: impl Fn(&T) -> String) -> String {
    typeset::inline(matrix, |value| Math::Words(entry(value))).to_string()
}

/// How to write the numbers of one matrix alike.
pub fn style_for<'a>(
    numbers: impl IntoIterator<Item = &'a Number>,
    in_full: bool,
) -> impl Fn(&Number) -> String {
    let style = typeset::Style::of(numbers, in_full);
    move |number| style.write(number).to_string()
}

/// A matrix on one line, for people.
pub fn values(matrix: &Matrix) -> String {
    typeset::values(matrix).to_string()
}

pub fn typed(number: &super::Typed) -> String {
    typeset::typed(number).to_string()
}
