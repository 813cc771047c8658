//! The tokens, and the single characters that stand for them.

use super::{Span, Typed};
use crate::math::{Function, Number};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    Number(Typed),
    /// A fraction in one character, such as ½.
    Vulgar(Number),
    Name(String),
    Function(Function),
    Plus,
    Minus,
    Times,
    Divide,
    Power,
    Root,
    Fraction,
    Percent,
    Transpose,
    Open(char),
    /// Holds the bracket that it closes.
    Close(char),
    Comma,
    RowEnd,
    Equals,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub span: Span,
    pub after_space: bool,
}

/// Look-alikes are those that word processors, PDFs and East Asian keyboards produce.
pub(super) fn punctuation(character: char) -> Option<Symbol> {
    Some(match character {
        '+' | '＋' => Symbol::Plus,
        '-' | '−' | '–' | '—' | '‐' | '‑' | '‒' | '―' | '－' | '﹣' => {
            Symbol::Minus
        }
        '*' | '×' | '·' | '⋅' | '∙' | '•' | '∗' | '＊' => Symbol::Times,
        '/' | '÷' | '⁄' | '∕' | '／' => Symbol::Divide,
        '^' | '＾' => Symbol::Power,
        '√' => Symbol::Root,
        '%' => Symbol::Percent,
        '(' | '（' => Symbol::Open('('),
        ')' | '）' => Symbol::Close('('),
        '[' | '［' | '【' => Symbol::Open('['),
        ']' | '］' | '】' => Symbol::Close('['),
        '{' | '｛' => Symbol::Open('{'),
        '}' | '｝' => Symbol::Close('{'),
        '<' | '⟨' | '〈' => Symbol::Open('<'),
        '>' | '⟩' | '〉' => Symbol::Close('<'),
        ',' | '，' | '、' | '&' => Symbol::Comma,
        ';' | '；' | '\n' | '\r' => Symbol::RowEnd,
        '=' | '＝' | '≈' | '~' => Symbol::Equals,
        '′' | '’' | '⊤' => Symbol::Transpose,
        _ => return None,
    })
}
