//! Thousands in groups, as in `1,234,567`, `1,234.5`, `1.234,5` and `12 345`.

use super::{Scanned, split_digits, starts_with_digit};
use crate::notation::ErrorKind;
use crate::notation::digits::scan_decimal;

const GROUP_LENGTH: usize = 3;
/// The escapes are the no-break, narrow no-break and thin spaces.
const SEPARATORS: [char; 8] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// `None` if `text` does not start with a grouped number.
pub(super) fn scan(text: &str) -> Result<Option<Scanned>, ErrorKind> {
    let (lead, mut rest) = split_digits(text);
    if !(1..=GROUP_LENGTH).contains(&lead.len()) || lead.starts_with('0') {
        return Ok(None);
    }
    let Some(separator) = rest.chars().next().filter(|c| SEPARATORS.contains(c)) else {
        return Ok(None);
    };
    let mut groups = Vec::new();
    while let Some((group, after)) = rest.strip_prefix(separator).map(split_digits)
        && group.len() == GROUP_LENGTH
    {
        groups.push(group);
        rest = after;
    }
    if groups.is_empty() {
        return Ok(None);
    }

    let mut plain = format!("{lead}{}", groups.concat());
    if let Some(after_mark) = rest.strip_prefix(['.', ','])
        && !rest.starts_with(separator)
        && starts_with_digit(after_mark)
    {
        let (decimals, after) = split_digits(after_mark);
        plain.push('.');
        plain.push_str(decimals);
        rest = after;
    } else if separator == '.' {
        return Ok(None); // With no comma after it, a point is a decimal point.
    } else if separator == ','
        && let [only] = groups.as_slice()
    {
        return Err(ErrorKind::Ambiguous(plain, format!("{lead}.{only}")));
    }
    let (number, _) = scan_decimal(plain.as_bytes(), b'.')?;
    Ok(Some((number, text.len() - rest.len())))
}
