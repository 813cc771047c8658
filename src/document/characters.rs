//! Keeping text harmless and, on request, within ASCII.

use unicode_normalization::UnicodeNormalization;

use crate::notation::Span;

pub(super) const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// `text` without anything that could move the cursor, restyle the terminal or reorder the line.
pub fn printable(text: &str) -> String {
    text.chars().map(harmless).collect()
}

fn harmless(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    }
}

/// `text`, cut to a length that suits a quotation in a message.
pub fn shorten(text: &str) -> String {
    /// Most of a line, with room left for the sentence around it.
    const LONGEST: usize = 60;
    cut_to(text, LONGEST)
}

/// The first `longest` characters, and an ellipsis if there are more.
pub(super) fn cut_to(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text before a spot, in it and after it. A spot beyond the text is at its end.
pub(super) fn around<'a>(text: &'a str, spot: &Span) -> [&'a str; 3] {
    let start = text.floor_char_boundary(spot.start);
    let end = text.ceil_char_boundary(spot.end).max(start);
    [&text[..start], &text[start..end], &text[end..]]
}

/// Longer symbols come before those that they start with.
const SPELLINGS: &[(&str, &str)] = &[
    ("x̂", "x-hat"),
    ("ŷ", "y-hat"),
    ("x̄", "x-bar"),
    ("ȳ", "y-bar"),
    ("ᵀ", "'"),
    ("⁻¹", "^-1"),
    ("Σ", "sum "),
    ("√", "sqrt"),
    ("∂", "d"),
    ("≈", "~"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("…", "..."),
    ("↔", "<->"),
    ("→", "->"),
    ("←", "<-"),
    ("‖", "||"),
    ("β", "beta"),
    ("π", "pi"),
];
const LOOK_ALIKES: [(&str, char); 12] = [
    ("·•●", '*'),
    ("×✗", 'x'),
    ("✓", '+'),
    ("−–—─", '-'),
    ("“”", '"'),
    ("‘’", '\''),
    ("│┤┊⎢⎥", '|'),
    ("⎡⎣", '['),
    ("⎤⎦", ']'),
    ("█", '#'),
    ("░", '.'),
    ("▸›", '>'),
];

/// `text` with each symbol spelled in ASCII.
pub fn to_ascii(text: &str) -> String {
    let mut spelled = text.to_owned();
    for (symbol, spelling) in SPELLINGS {
        spelled = spelled.replace(symbol, spelling);
    }
    let mut ascii = String::new();
    let mut was_raised = false;
    for c in spelled.chars() {
        let is_raised = RAISED_DIGITS.contains(c);
        if is_raised && !was_raised {
            ascii.push('^');
        }
        was_raised = is_raised;
        ascii.push(look_alike(c).unwrap_or('?'));
    }
    ascii
}

/// The ASCII character that is most like `c`.
fn look_alike(c: char) -> Option<char> {
    match LOOK_ALIKES.iter().find(|(symbols, _)| symbols.contains(c)) {
        Some(&(_, alike)) => Some(alike),
        None => c.nfkd().next().filter(char::is_ascii),
    }
}
