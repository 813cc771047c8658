//! Where one entry ends and the next begins.

use super::Parser;
use crate::notation::lexer::{Symbol, Token};
use crate::notation::{Expression, Kind};

/// What a space between two values means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::notation) enum Spaces {
    /// It separates entries, in a row that has no commas.
    Separate,
    /// As `Separate`, but `2 1/3` is one number, and round brackets hold one value.
    SeparateMixedNumbers,
    /// It separates entries, and so do commas.
    SeparateBesideCommas,
    /// It separates entries, and commas separate rows.
    SeparateWithinCommas,
    /// It separates entries only within square brackets.
    Join,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::notation) struct Dialect {
    pub spaces: Spaces,
    pub decimal_comma: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RowRules {
    pub numbers_separate: bool,
    pub is_equation: bool,
    pub after_equals: bool,
}

/// The tokens that are not inside further brackets, up to the bracket that closes this level.
fn this_level(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let depths = tokens.iter().scan(0usize, |depth, token| {
        let before = *depth;
        match token.symbol {
            Symbol::Open(_) => *depth += 1,
            Symbol::Close(_) => *depth = depth.checked_sub(1)?,
            _ => {}
        }
        Some((before.min(*depth), token))
    });
    depths
        .filter(|(depth, _)| *depth == 0)
        .map(|(_, token)| token)
}

impl Dialect {
    pub const fn of(spaces: Spaces) -> Self {
        Self {
            spaces,
            decimal_comma: false,
        }
    }

    pub(super) fn mixes(self) -> bool {
        self.spaces == Spaces::SeparateMixedNumbers
    }

    /// The rules for the row that `tokens` start with.
    pub(super) fn rules(self, tokens: &[Token], bracket: Option<char>) -> RowRules {
        let has = |symbol: Symbol| {
            this_level(tokens)
                .take_while(|token| token.symbol != Symbol::RowEnd)
                .any(|token| token.symbol == symbol)
        };
        let is_equation = has(Symbol::Equals);
        let separate = match self.spaces {
            Spaces::SeparateWithinCommas | Spaces::SeparateBesideCommas => true,
            Spaces::Join if bracket != Some('[') => false,
            Spaces::SeparateMixedNumbers if bracket == Some('(') => false,
            _ => !has(Symbol::Comma),
        };
        RowRules {
            numbers_separate: separate && !is_equation,
            is_equation,
            after_equals: false,
        }
    }
}

fn is_list(expression: &Expression) -> bool {
    match &expression.kind {
        Kind::Transpose(inner) => is_list(inner),
        Kind::Product(factors) => factors.last().is_some_and(is_list),
        kind => matches!(kind, Kind::Grid(_)),
    }
}

impl Parser<'_> {
    /// Whether the next token starts a new entry after `previous`, with no comma between them.
    pub(super) fn starts_entry(&self, previous: Option<&Expression>) -> bool {
        let Some(token) = self.ahead(0) else {
            return false;
        };
        let separated = token.after_space && self.rules.numbers_separate;
        match &token.symbol {
            Symbol::Open(_) if previous.is_some_and(is_list) => !self.rules.is_equation,
            Symbol::Open(_) => separated && !self.opens_list(),
            Symbol::Plus | Symbol::Minus => {
                separated && self.ahead(1).is_some_and(|next| !next.after_space)
            }
            Symbol::Name(_) if token.after_space && self.rules.after_equals => {
                self.ahead(1)
                    .is_some_and(|next| next.symbol == Symbol::Equals)
                    && self.ends_with_value()
            }
            Symbol::Name(name) => {
                separated
                    && (name == "pi"
                        || name == "π"
                        || previous.is_some_and(|p| p.as_name().is_some()))
            }
            Symbol::Number(_)
            | Symbol::Vulgar(_)
            | Symbol::Function(_)
            | Symbol::Root
            | Symbol::Fraction => separated,
            _ => false,
        }
    }

    /// Whether the token before is a value, as in `a = 1 b = 2`.
    fn ends_with_value(&self) -> bool {
        let last = self.tokens[..self.at].last().map(|token| &token.symbol);
        matches!(
            last,
            Some(Symbol::Number(_) | Symbol::Vulgar(_) | Symbol::Close(_))
        )
    }

    /// Whether the bracket that comes next holds several entries, so that a number before it is a factor.
    fn opens_list(&self) -> bool {
        let inside: Vec<&Token> = this_level(&self.tokens[self.at + 1..]).collect();
        let value_ends =
            |token: &Token| matches!(token.symbol, Symbol::Number(_) | Symbol::Close(_));
        let value_starts = |tokens: &[&Token]| match tokens {
            [sign, next, ..] if sign.symbol == Symbol::Minus => {
                sign.after_space && !next.after_space
            }
            [first, ..] => {
                first.after_space && matches!(first.symbol, Symbol::Number(_) | Symbol::Open('['))
            }
            [] => false,
        };
        (0..inside.len()).any(|index| {
            matches!(inside[index].symbol, Symbol::Comma | Symbol::RowEnd)
                || value_ends(inside[index]) && value_starts(&inside[index + 1..])
        })
    }
}
