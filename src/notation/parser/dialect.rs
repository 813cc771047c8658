//! What a space and a comma mean.

use super::layout::this_level;
use crate::notation::token::{Symbol, Token};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::notation) struct Dialect {
    pub spaces: Spaces,
    pub decimal_comma: bool,
}

/// What a dialect comes to in the row that is being read.
#[derive(Clone, Copy, Default)]
pub(super) struct RowRules {
    pub spaces_separate: bool,
    pub is_equation: bool,
    pub after_equals: bool,
}

impl Dialect {
    /// With a decimal point only.
    pub const fn with_point(spaces: Spaces) -> Self {
        Self {
            spaces,
            decimal_comma: false,
        }
    }

    /// With a decimal comma too, and thousands in groups.
    pub const fn with_comma(spaces: Spaces) -> Self {
        Self {
            spaces,
            decimal_comma: true,
        }
    }

    /// The rules for the row that `tokens` start with, inside `bracket`.
    pub(super) fn rules(self, tokens: &[Token], bracket: Option<char>) -> RowRules {
        let is_equation = row_has(tokens, &Symbol::Equals);
        let spaces_separate = match self.spaces {
            Spaces::SeparateWithinCommas | Spaces::SeparateBesideCommas => true,
            Spaces::Join if bracket != Some('[') => false,
            Spaces::SeparateMixedNumbers if bracket == Some('(') => false,
            _ => !row_has(tokens, &Symbol::Comma),
        };
        RowRules {
            spaces_separate: spaces_separate && !is_equation,
            is_equation,
            after_equals: false,
        }
    }
}

/// Whether the first row has `symbol`, outside any further brackets.
fn row_has(tokens: &[Token], symbol: &Symbol) -> bool {
    this_level(tokens)
        .take_while(|token| token.symbol != Symbol::RowEnd)
        .any(|token| token.symbol == *symbol)
}
