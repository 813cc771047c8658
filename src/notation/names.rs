//! How a run of letters becomes names: `mx` is m·x where x is known, while `alpha` stays whole.

use serde::de::DeserializeOwned;
use serde::de::value::{self, StringDeserializer};
use unicode_normalization::UnicodeNormalization;

use crate::math::Function;

/// The names that the reader should expect.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// Columns and unknowns. They match in any letter case, and may follow a letter in a product.
    pub names: Vec<String>,
    /// Names that take arguments, as in `dot(u, v)`.
    pub calls: Vec<String>,
}

const FUNCTIONS: [(&str, Function); 9] = [
    ("sqrt", Function::Sqrt),
    ("abs", Function::Abs),
    ("exp", Function::Exp),
    ("ln", Function::Ln),
    ("log10", Function::Log10),
    ("log2", Function::Log2),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
    ("tan", Function::Tan),
];

const GREEK: [(&str, &str); 8] = [
    ("α", "alpha"),
    ("β", "beta"),
    ("γ", "gamma"),
    ("δ", "delta"),
    ("θ", "theta"),
    ("λ", "lambda"),
    ("μ", "mu"),
    ("π", "pi"),
];

pub fn function_named(name: &str) -> Option<Function> {
    FUNCTIONS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|&(_, function)| function)
}

/// The name with subscripts as plain digits and without a hat: `β̂₁` and `β_1` are both `β1`.
pub(super) fn plain_name(name: &str) -> String {
    let digit = |c: char| {
        ('₀'..='₉')
            .position(|subscript| subscript == c)
            .map_or(c, |n| char::from(b'0' + n as u8))
    };
    let plain: String = name
        .nfd()
        .filter(|&c| !matches!(c, '\u{302}' | '{' | '}'))
        .map(digit)
        .nfc()
        .collect();
    match plain.rsplit_once('_') {
        Some((stem, index)) if index.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{stem}{index}")
        }
        _ => plain,
    }
}

/// What all spellings of a name share, apart from letter case.
pub fn canonical_name(name: &str) -> String {
    GREEK.iter().fold(plain_name(name), |name, (letter, word)| {
        name.replace(letter, word)
    })
}

/// The choice that a word names, as a file would spell it.
pub fn from_word<T: DeserializeOwned>(word: &str) -> Option<T> {
    T::deserialize(StringDeserializer::<value::Error>::new(word.to_lowercase())).ok()
}

/// The candidate that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(64).collect();
    let scored = candidates.into_iter().map(|known| {
        (
            strsim::damerau_levenshtein(&name, &known.to_lowercase()),
            known,
        )
    });
    scored
        .filter(|(distance, known)| *known != name && distance * 3 <= known.chars().count() + 1)
        .min()
        .map(|(_, known)| known)
}

impl Vocabulary {
    pub fn of(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            names: names.into_iter().map(Into::into).collect(),
            calls: Vec::new(),
        }
    }

    /// The known name that `word` spells. Another letter case counts only if `text` never uses the known one.
    pub fn find(&self, word: &str, text: &str) -> Option<&str> {
        if let Some(known) = self.names.iter().find(|known| *known == word) {
            return Some(known);
        }
        let word = canonical_name(word);
        let only = |same: &dyn Fn(&str) -> bool| {
            let mut found = self
                .names
                .iter()
                .filter(|known| same(&canonical_name(known)));
            found
                .next()
                .filter(|_| found.next().is_none())
                .map(String::as_str)
        };
        let used = |known: &&str| {
            text.split(|c: char| !c.is_alphanumeric())
                .any(|other| other == *known)
        };
        only(&|known| known == word).or_else(|| {
            only(&|known| known.to_lowercase() == word.to_lowercase()).filter(|k| !used(k))
        })
    }

    /// A known name at the start of `text` that is not a plain word, such as `Load (N)`.
    pub(super) fn unusual_name_at(&self, text: &str) -> Option<&str> {
        let unusual = |known: &&String| {
            known.starts_with(char::is_alphabetic)
                && !known.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let starts = |known: &&String| {
            text.split_at_checked(known.len())
                .is_some_and(|(head, rest)| {
                    head.eq_ignore_ascii_case(known) && !rest.starts_with(char::is_alphanumeric)
                })
        };
        self.names
            .iter()
            .filter(starts)
            .filter(unusual)
            .max_by_key(|known| known.len())
            .map(String::as_str)
    }

    /// The names that `word` is a product of.
    pub(super) fn split(&self, word: &str, text: &str) -> Vec<String> {
        const LONGEST_PRODUCT: usize = 48;
        if let Some(known) = self.find(word, text) {
            return vec![known.to_owned()];
        }
        let word = plain_name(word);
        let reserved = function_named(&word).is_some()
            || word == "log"
            || GREEK.iter().any(|(_, name)| *name == word);
        if reserved || self.calls.contains(&word) || word.len() > LONGEST_PRODUCT {
            return vec![word];
        }
        let after_letter = word.chars().next().map_or(0, char::len_utf8);
        let after_digits = word.len()
            - word[after_letter..]
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .len();
        let product = || {
            let (head, rest) = word.split_at(after_digits);
            let head = self.find(head, text).unwrap_or(head).to_owned();
            Some(
                [
                    vec![head],
                    self.factors(rest.trim_start_matches('_'), text)?,
                ]
                .concat(),
            )
        };
        self.factors(&word, text)
            .or_else(product)
            .unwrap_or_else(|| vec![word.clone()])
    }

    /// `word` as a function, a function and its argument, or one or two known names.
    fn factors(&self, word: &str, text: &str) -> Option<Vec<String>> {
        let builtin = |word: &str| function_named(word).is_some() || word == "pi";
        let known = |word: &str| self.find(word, text).map(str::to_owned);
        let one = |word: &str| known(word).or_else(|| builtin(word).then(|| word.to_owned()));
        let mut pairs = word.char_indices().skip(1).map(|(at, _)| word.split_at(at));
        one(word)
            .map(|name| vec![name])
            .or_else(|| pairs.find_map(|(head, rest)| Some(vec![one(head)?, known(rest)?])))
    }
}
