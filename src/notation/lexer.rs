//! Text to tokens. Look-alike characters and LaTeX become the plain tokens that they stand for.

use super::{Error, ErrorKind, Span, Typed, Vocabulary, function_named, literal};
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

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const TRANSPOSES: [&str; 9] = [
    "^T",
    "^{T}",
    "^\\top",
    "^{\\top}",
    "^\\intercal",
    "^(T)",
    "ᵀ",
    ".T",
    "'",
];
/// Wrappers from other programs, which change nothing.
const IGNORED: [&str; 11] = [
    "np.array",
    "numpy.array",
    "np.matrix",
    "array",
    "Matrix",
    "\\,",
    "\\;",
    "\\!",
    "\\ ",
    "\\(",
    "\\)",
];
const VULGAR: [(&str, i32); 6] = [
    ("½", 2),
    ("⅓⅔", 3),
    ("¼_¾", 4),
    ("⅕⅖⅗⅘", 5),
    ("⅙___⅚", 6),
    ("⅛_⅜_⅝_⅞", 8),
];

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    vocabulary: &'a Vocabulary,
    decimal_comma: bool,
    after_space: bool,
    tokens: Vec<Token>,
}

pub(super) fn tokens(
    text: &str,
    vocabulary: &Vocabulary,
    decimal_comma: bool,
) -> Result<Vec<Token>, Error> {
    let mut lexer = Lexer {
        text,
        at: 0,
        vocabulary,
        decimal_comma,
        after_space: false,
        tokens: Vec::new(),
    };
    while let Some(next) = lexer.rest().chars().next() {
        let start = lexer.at;
        lexer
            .token(next)
            .map_err(|kind| kind.at(start..lexer.word_end(next)))?;
    }
    Ok(lexer.tokens)
}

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

fn is_name_character(c: char) -> bool {
    let marked = ('\u{300}'..='\u{36f}').contains(&c) || ('₀'..='₉').contains(&c);
    c.is_alphabetic() && c != 'ᵀ' || c.is_ascii_digit() || c == '_' || marked
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn word_end(&self, first: char) -> usize {
        let length = self
            .rest()
            .find(|c: char| !c.is_alphanumeric() && c != '.' && c != ',')
            .unwrap_or(self.rest().len());
        self.text.len().min(self.at + length.max(first.len_utf8()))
    }

    fn push(&mut self, symbol: Symbol, length: usize) {
        let after_space = std::mem::take(&mut self.after_space);
        self.tokens.push(Token {
            symbol,
            span: self.at..self.at + length,
            after_space,
        });
        self.at += length;
    }

    fn skip(&mut self, length: usize) {
        self.at += length;
        self.after_space = true;
    }

    fn token(&mut self, next: char) -> Result<(), ErrorKind> {
        let rest = self.rest();
        let starting = |options: &[&str]| {
            options
                .iter()
                .find(|option| rest.starts_with(**option))
                .map(|found| found.len())
        };
        let ends_word = |length: &usize| {
            !rest[*length..].starts_with(is_name_character) || !rest[..*length].ends_with('T')
        };
        if next.is_ascii_digit()
            || next == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit())
        {
            let (number, length) = literal::scan(rest, self.decimal_comma)?;
            // In `1/3,3/2` the comma separates two fractions.
            let after_slash = self
                .tokens
                .last()
                .is_some_and(|token| token.symbol == Symbol::Divide);
            if after_slash && rest[..length].contains(',') && rest[length..].starts_with('/') {
                return Err(ErrorKind::MissingOperator);
            }
            self.check_exponent(&rest[..length])?;
            self.push(Symbol::Number(number), length);
        } else if let Some(length) = starting(&TRANSPOSES).filter(ends_word) {
            self.push(Symbol::Transpose, length);
        } else if rest.starts_with("**") {
            self.push(Symbol::Power, 2);
        } else if let Some(symbol) = punctuation(next) {
            self.push(symbol, next.len_utf8());
        } else if next.is_whitespace()
            || "$⎡⎢⎣⎤⎥⎦\u{200b}\u{feff}".contains(next)
            || rest.trim_end() == "."
        {
            self.skip(next.len_utf8());
        } else if let Some(length) =
            starting(&IGNORED).filter(|&n| next == '\\' || rest[n..].starts_with('('))
        {
            self.skip(length);
        } else if next == '\\' {
            self.latex()?;
        } else if next == '⁻' || SUPERSCRIPTS.contains(&next) {
            self.superscript()?;
        } else if let Some((name, _)) = rest
            .strip_prefix(['`', '"'])
            .and_then(|inside| inside.split_once(next))
        {
            self.push(
                Symbol::Name(self.vocabulary.find(name, "").unwrap_or(name).to_owned()),
                name.len() + 2,
            );
        } else if let Some(name) = self.vocabulary.unusual_name_at(rest) {
            self.push(Symbol::Name(name.to_owned()), name.len());
        } else if next.is_alphabetic() {
            self.word(0)?;
        } else {
            let position = |row: &str| row.chars().position(|c| c == next && c != '_');
            let vulgar = VULGAR
                .iter()
                .find_map(|&(row, whole)| Number::from(position(row)? + 1).over(&whole.into()));
            self.push(
                Symbol::Vulgar(vulgar.ok_or_else(|| ErrorKind::Unexpected(next.into()))?),
                next.len_utf8(),
            );
        }
        Ok(())
    }

    /// Where e is a name, `2e+5` may be a sum. No one starts a term with 0, as in `2e-05`.
    fn check_exponent(&self, number: &str) -> Result<(), ErrorKind> {
        let Some(at) = number.find(['e', 'E']) else {
            return Ok(());
        };
        let (mantissa, rest) = number.split_at(at);
        let (letter, exponent) = rest.split_at(1);
        let could_be_term = exponent
            .strip_prefix(['+', '-'])
            .is_some_and(|digits| !digits.starts_with('0'));
        if could_be_term && self.vocabulary.names.iter().any(|name| name == letter) {
            return Err(ErrorKind::Ambiguous(
                format!("{mantissa}*{letter}{exponent}"),
                format!("{mantissa}*10^{exponent}"),
            ));
        }
        Ok(())
    }

    /// A run of letters that starts `skipped` bytes on.
    fn word(&mut self, skipped: usize) -> Result<(), ErrorKind> {
        let rest = &self.rest()[skipped..];
        let mut length = rest.find(|c| !is_name_character(c)).unwrap_or(rest.len());
        if rest[..length].ends_with('_') && rest[length..].starts_with('{') {
            length += rest[length..].find('}').map_or(0, |close| close + 1);
        }
        // In `sqrt2` and `ln5`, the digits are the argument.
        let stem = rest[..length].trim_end_matches(|c: char| c.is_ascii_digit());
        if function_named(stem).is_some() && self.vocabulary.find(&rest[..length], "").is_none() {
            length = stem.len();
        }
        // `Ae^x` is A times e^x.
        let before_e = rest[..length]
            .strip_suffix('e')
            .filter(|head| !head.is_empty() && head.chars().skip(1).all(char::is_numeric));
        if rest[length..].starts_with('^') && self.vocabulary.find(&rest[..length], "").is_none() {
            length = before_e.map_or(length, str::len);
        }
        let names = self.vocabulary.split(&rest[..length], self.text);
        let start = self.at;
        for name in names {
            let known = self.vocabulary.names.contains(&name);
            self.at = start;
            let symbol = match function_named(&name) {
                Some(function) if !known => Symbol::Function(function),
                _ if name.eq_ignore_ascii_case("log") && !known => return Err(ErrorKind::BareLog),
                _ if name == "and" && !known => Symbol::RowEnd,
                _ => Symbol::Name(name),
            };
            self.push(symbol, skipped + length);
        }
        Ok(())
    }

    fn superscript(&mut self) -> Result<(), ErrorKind> {
        let unsigned = self.rest().strip_prefix('⁻').unwrap_or(self.rest());
        let digits: String = unsigned
            .chars()
            .map_while(|c| SUPERSCRIPTS.iter().position(|&digit| digit == c))
            .map(|digit| char::from(b'0' + digit as u8))
            .collect();
        let size =
            literal::plain_decimal(digits.as_bytes(), b'.').ok_or(ErrorKind::MissingValue)?;
        let length = self.rest().len() - unsigned.trim_start_matches(SUPERSCRIPTS).len();
        let exponent = size.negated_if(self.rest().starts_with('⁻'));
        self.push(Symbol::Power, 0);
        self.push(Symbol::Number(exponent.into()), length);
        Ok(())
    }

    fn latex(&mut self) -> Result<(), ErrorKind> {
        let rest = &self.rest()[1..];
        let command = &rest[..rest
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(rest.len())];
        let length = command.len() + 1;
        let groups = |count: usize| {
            rest.match_indices('}')
                .nth(count - 1)
                .map(|(at, _)| at + 2)
                .ok_or(ErrorKind::Unclosed)
        };
        match command {
            "" if rest.starts_with('\\') => self.push(Symbol::RowEnd, 2),
            "" if rest.starts_with(['[', ']']) => self.skip(2),
            "" if rest.starts_with(['{', '}', '%']) => self.skip(1),
            "" => return Err(ErrorKind::Unexpected("\\".into())),
            "begin" => self.push(
                Symbol::Open('['),
                groups(if rest.starts_with("begin{array}") {
                    2
                } else {
                    1
                })?,
            ),
            "end" => self.push(Symbol::Close('['), groups(1)?),
            "frac" | "dfrac" | "tfrac" => self.latex_fraction(length),
            "cdot" | "times" => self.push(Symbol::Times, length),
            "div" => self.push(Symbol::Divide, length),
            "approx" => self.push(Symbol::Equals, length),
            "langle" => self.push(Symbol::Open('<'), length),
            "rangle" => self.push(Symbol::Close('<'), length),
            "quad" | "qquad" | "displaystyle" => self.skip(length),
            "left" | "right" | "hat" | "widehat" | "vec" | "mathbf" => self.at += length,
            _ => self.word(1)?,
        }
        Ok(())
    }

    /// `\frac12` takes one digit for each part.
    fn latex_fraction(&mut self, length: usize) {
        self.push(Symbol::Fraction, length);
        for _ in 0..2 {
            let Some(digit) = self.rest().chars().next().and_then(|c| c.to_digit(10)) else {
                return;
            };
            self.push(Symbol::Number(Number::from(digit as usize).into()), 1);
        }
    }
}
