//! Text to tokens. Look-alike characters and LaTeX become the plain tokens that they stand for.

mod latex;
mod numbers;
mod words;

use super::token::{Symbol, Token, punctuation};
use super::{Error, ErrorKind, Vocabulary, literal};
use numbers::{starts_superscript, vulgar_fraction};
use words::is_name_character;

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
/// What other programs print before the brackets of a matrix.
const WRAPPERS: [&str; 5] = ["np.array", "numpy.array", "np.matrix", "array", "Matrix"];
/// What comes along with pasted mathematics: LaTeX's dollars, pieces of tall brackets, the
/// zero-width space and the byte order mark.
const DEBRIS: &str = "$⎡⎢⎣⎤⎥⎦\u{200b}\u{feff}";

struct Lexer<'a> {
    text: &'a str,
    /// The byte offset of what is still to be read.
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
        if let Err(kind) = lexer.token(next) {
            return Err(kind.at(start..lexer.error_end(next)));
        }
    }
    Ok(lexer.tokens)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// An error covers the whole word or number that it is in, and at least its `first` character.
    fn error_end(&self, first: char) -> usize {
        let word = leading(self.rest(), |c| c.is_alphanumeric() || c == '.' || c == ',');
        let length = word.len().max(first.len_utf8());
        self.text.len().min(self.at + length)
    }

    fn push(&mut self, symbol: Symbol, length: usize) {
        self.tokens.push(Token {
            symbol,
            span: self.at..self.at + length,
            after_space: self.after_space,
        });
        self.at += length;
        self.after_space = false;
    }

    /// Passes over text that counts as a space.
    fn skip(&mut self, length: usize) {
        self.at += length;
        self.after_space = true;
    }

    /// Reads what starts with `next`. Where two readings start alike, the longer comes first.
    fn token(&mut self, next: char) -> Result<(), ErrorKind> {
        let rest = self.rest();
        if literal::starts_number(rest) {
            self.number()?;
        } else if let Some(length) = transpose_length(rest) {
            self.push(Symbol::Transpose, length);
        } else if rest.starts_with("**") {
            self.push(Symbol::Power, 2);
        } else if let Some(symbol) = punctuation(next) {
            self.push(symbol, next.len_utf8());
        } else if next.is_whitespace() || DEBRIS.contains(next) || is_full_stop(rest) {
            self.skip(next.len_utf8());
        } else if let Some(length) = wrapper_length(rest) {
            self.skip(length);
        } else if next == '\\' {
            self.latex()?;
        } else if starts_superscript(next) {
            self.superscript()?;
        } else if let Some(quoted) = quoted_name(rest, next) {
            let name = self.vocabulary.find(quoted, "").unwrap_or(quoted);
            self.push(Symbol::Name(name.to_owned()), quoted.len() + 2);
        } else if let Some(name) = self.vocabulary.unusual_name_at(rest) {
            self.push(Symbol::Name(name.to_owned()), name.len());
        } else if next.is_alphabetic() {
            self.word(0)?;
        } else if let Some(fraction) = vulgar_fraction(next) {
            self.push(Symbol::Vulgar(fraction), next.len_utf8());
        } else {
            return Err(ErrorKind::Unexpected(next.into()));
        }
        Ok(())
    }
}

/// The start of `text`, for as long as its characters pass `test`.
fn leading(text: &str, test: impl Fn(char) -> bool) -> &str {
    let end = text.find(|c| !test(c)).unwrap_or(text.len());
    &text[..end]
}

fn is_full_stop(rest: &str) -> bool {
    rest.trim_end() == "."
}

fn transpose_length(text: &str) -> Option<usize> {
    let sign = TRANSPOSES.iter().find(|sign| text.starts_with(**sign))?;
    // In `2^Time`, the T starts a name.
    if sign.ends_with('T') && text[sign.len()..].starts_with(is_name_character) {
        return None;
    }
    Some(sign.len())
}

fn wrapper_length(text: &str) -> Option<usize> {
    for wrapper in WRAPPERS {
        if text
            .strip_prefix(wrapper)
            .is_some_and(|rest| rest.starts_with('('))
        {
            return Some(wrapper.len());
        }
    }
    None
}

/// What stands between `quote`, which `text` starts with, and its partner.
fn quoted_name(text: &str, quote: char) -> Option<&str> {
    let (name, _) = text.strip_prefix(['`', '"'])?.split_once(quote)?;
    Some(name)
}

#[cfg(test)]
mod tests {
    use super::Symbol::{
        Close, Comma, Divide, Equals, Fraction, Minus, Open, Power, RowEnd, Times, Transpose,
        Vulgar,
    };
    use super::*;
    use crate::math::testing::{Random, fraction};
    use crate::math::{Function, Number};
    use crate::notation::Typed;

    fn lex(text: &str) -> Result<Vec<Token>, Error> {
        tokens(text, &Vocabulary::of(["x", "e", "Load (N)"]), false)
    }

    /// Compares each token, and the text that its span covers.
    fn check(text: &str, expected: &[(Symbol, &str)]) {
        let found: Vec<_> = lex(text)
            .unwrap()
            .into_iter()
            .map(|token| (token.symbol, &text[token.span]))
            .collect();
        assert_eq!(found, expected, "{text}");
    }

    fn name(name: &str) -> Symbol {
        Symbol::Name(name.into())
    }

    fn whole(value: i32) -> Symbol {
        Symbol::Number(Typed {
            value: value.into(),
            last_digit: Some(0),
        })
    }

    /// A number that was not typed in plain digits.
    fn exact(value: i32) -> Symbol {
        Symbol::Number(Number::from(value).into())
    }

    #[test]
    fn look_alikes_are_the_plain_tokens() {
        check(
            "−12 × 3",
            &[
                (Minus, "−"),
                (whole(12), "12"),
                (Times, "×"),
                (whole(3), "3"),
            ],
        );
        check(
            "（⅜÷，；≈",
            &[
                (Open('('), "（"),
                (Vulgar(fraction(3, 8)), "⅜"),
                (Divide, "÷"),
                (Comma, "，"),
                (RowEnd, "；"),
                (Equals, "≈"),
            ],
        );
        check(
            "x⁻¹²",
            &[(name("x"), "x"), (Power, ""), (exact(-12), "⁻¹²")],
        );
        check(
            "np.array(x).T.",
            &[
                (Open('('), "("),
                (name("x"), "x"),
                (Close('('), ")"),
                (Transpose, ".T"),
            ],
        );
    }

    #[test]
    fn words_become_the_names_they_are_made_of() {
        check("mx", &[(name("m"), "mx"), (name("x"), "mx")]);
        check("alpha β̂₁", &[(name("alpha"), "alpha"), (name("β1"), "β̂₁")]);
        check(
            "sqrt2",
            &[(Symbol::Function(Function::Sqrt), "sqrt"), (whole(2), "2")],
        );
        check(
            "Ae^Time",
            &[
                (name("A"), "A"),
                (name("e"), "e"),
                (Power, "^"),
                (name("Time"), "Time"),
            ],
        );
        check(
            "load (n) `a b`",
            &[(name("Load (N)"), "load (n)"), (name("a b"), "`a b`")],
        );
    }

    #[test]
    fn latex_commands_are_the_plain_tokens() {
        check(
            r"$\frac12\,\cdot$",
            &[
                (Fraction, r"\frac"),
                (exact(1), "1"),
                (exact(2), "2"),
                (Times, r"\cdot"),
            ],
        );
        check(
            r"\begin{array}{cc}&\\\end{array}",
            &[
                (Open('['), r"\begin{array}{cc}"),
                (Comma, "&"),
                (RowEnd, r"\\"),
                (Close('['), r"\end{array}"),
            ],
        );
    }

    #[test]
    fn a_token_knows_whether_a_space_came_first() {
        let spaced: Vec<bool> = lex("1 -2 - 3")
            .unwrap()
            .iter()
            .map(|token| token.after_space)
            .collect();
        assert_eq!(spaced, [false, true, false, true, true]);
    }

    #[test]
    fn an_error_covers_its_word() {
        for (text, kind, covered) in [
            ("1 + €", ErrorKind::Unexpected("€".into()), "€"),
            ("2*log(x)", ErrorKind::BareLog, "log"),
            ("(1.2.3)", ErrorKind::SecondPoint, "1.2.3"),
            (
                "2e+5",
                ErrorKind::Ambiguous("2*e+5".into(), "2*10^+5".into()),
                "2e",
            ),
        ] {
            let error = lex(text).unwrap_err();
            assert_eq!((error.kind, &text[error.span]), (kind, covered));
        }
    }

    #[test]
    fn spans_of_random_text_can_always_be_cut_out() {
        let pieces: Vec<&str> = r#"1 0.5 . , e x β̂ ₁ _ { } ( ^ T ⁻ ² ½ − \ \frac \begin ` " … log"#
            .split(' ')
            .collect();
        let mut random = Random::new(11);
        for _ in 0..2000 {
            let text: String = (0..5).map(|_| pieces[random.below(pieces.len())]).collect();
            let spans = match lex(&text) {
                Ok(tokens) => tokens.into_iter().map(|token| token.span).collect(),
                Err(error) => vec![error.span],
            };
            assert!(spans.is_sorted_by_key(|span| span.start), "{text}");
            assert!(
                spans.into_iter().all(|span| text.get(span).is_some()),
                "{text}"
            );
        }
    }
}
