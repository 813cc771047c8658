//! Decimals that go on: `0.(3)`, `0.1\overline{6}` and `0.333...`.

use super::{Scanned, split_digits};
use crate::math::{Number, Undefined};
use crate::notation::digits::scan_decimal;
use crate::notation::{ErrorKind, Typed, print};

const PERIOD_BRACKETS: [(&str, char); 3] = [("(", ')'), ("\\overline{", '}'), ("\\bar{", '}')];
/// No one types a longer period twice, and the limit keeps the search short.
const LONGEST_PERIOD: usize = 64;
/// In a decimal longer than this, a doubled last digit may be chance.
const MOST_PLACES_FOR_A_PAIR: usize = 3;

/// Reads what carries on `number`, which was written with `decimals` and followed by `rest`. The
/// length counts only what is taken from `rest`.
pub(super) fn scan(
    number: &Typed,
    decimals: &str,
    rest: &str,
) -> Result<Option<Scanned>, ErrorKind> {
    if let Some((period, length)) = marked_period(rest) {
        let value = repeated(&number.value, decimals.len(), period)?;
        if rest.starts_with('(') && !decimals.is_empty() {
            return Err(ErrorKind::Ambiguous(
                format!("{}*{period}", print::friendly(&number.value)),
                format!("the repeating decimal {}", print::exact(&value)),
            ));
        }
        return Ok(Some((value.into(), length)));
    }
    let Some(length) = ellipsis_length(rest) else {
        return Ok(None);
    };
    let endless = match visible_period(decimals) {
        Some(period) => repeated(&number.value, decimals.len(), period)?.into(),
        None => number.clone(),
    };
    Ok(Some((endless, length)))
}

/// The digits in brackets or under a bar at the start of `text`, and the length of it all.
fn marked_period(text: &str) -> Option<(&str, usize)> {
    for (open, close) in PERIOD_BRACKETS {
        if let Some((period, after)) = text.strip_prefix(open).map(split_digits)
            && !period.is_empty()
            && after.starts_with(close)
        {
            return Some((period, open.len() + period.len() + close.len_utf8()));
        }
    }
    None
}

fn ellipsis_length(text: &str) -> Option<usize> {
    if text.starts_with('…') {
        return Some('…'.len_utf8());
    }
    // One dot only ends a sentence.
    let dots = text.bytes().take_while(|&byte| byte == b'.').count();
    if dots >= 2 { Some(dots) } else { None }
}

/// `start`, which has `places` decimals, followed by `period` for ever.
fn repeated(start: &Number, places: usize, period: &str) -> Result<Number, Undefined> {
    // 0.ababab… is ab/99.
    let (digits, _) = scan_decimal(period.as_bytes(), b'.')?;
    let nines = Number::power_of_ten(period.len() as i32) - Number::ONE;
    let tail = digits.value.over(&nines).ok_or(Undefined::DivisionByZero)?;
    Ok(start + tail * Number::power_of_ten(-(places as i32)))
}

/// The longest run of digits that repeats at the end.
fn visible_period(decimals: &str) -> Option<&str> {
    let longest = LONGEST_PERIOD.min(decimals.len() / 2);
    for length in (1..=longest).rev() {
        let period = &decimals[decimals.len() - length..];
        let may_be_chance = length == 1 && decimals.len() > MOST_PLACES_FOR_A_PAIR;
        let times = if may_be_chance { 3 } else { 2 };
        if decimals.ends_with(&period.repeat(times)) {
            return Some(period);
        }
    }
    None
}
