//! Keeping text harmless and, on request, within ASCII.

use unicode_normalization::UnicodeNormalization;

/// `text` without anything that could move the cursor, restyle the terminal or reorder the line.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// `text`, cut to a length that suits a quotation in a message.
pub fn shorten(text: &str) -> String {
    const LONGEST: usize = 60;
    text.char_indices()
        .nth(LONGEST)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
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
    let spelled = SPELLINGS
        .iter()
        .fold(text.to_owned(), |text, (symbol, spelling)| {
            text.replace(symbol, spelling)
        });
    let raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c);
    let mut ascii = String::new();
    for (before, c) in std::iter::once(' ')
        .chain(spelled.chars())
        .zip(spelled.chars())
    {
        if raised(c) && !raised(before) {
            ascii.push('^');
        }
        let alike = LOOK_ALIKES
            .iter()
            .find(|(symbols, _)| symbols.contains(c))
            .map(|&(_, alike)| alike);
        let base = || std::iter::once(c).nfkd().next().filter(char::is_ascii);
        ascii.push(alike.or_else(base).unwrap_or('?'));
    }
    ascii
}
