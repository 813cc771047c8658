//! Numbers as they are written, and how many digits they were written with.

use num_bigint::BigInt;

use super::{ErrorKind, print};
use crate::math::{MAX_DIGITS, Number, Undefined};

/// A number that remembers how precisely it was typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub value: Number,
    /// The power of ten of the last digit, for a plain integer or decimal, or for working on
    /// decimals that ends in one.
    pub last_digit: Option<i32>,
}

impl From<Number> for Typed {
    fn from(value: Number) -> Self {
        Self {
            value,
            last_digit: None,
        }
    }
}

impl Typed {
    /// What one in the last digit is worth.
    pub fn unit(&self) -> Option<Number> {
        self.last_digit.map(Number::power_of_ten)
    }

    /// Times 10^`exponent`, with the same digits.
    pub(super) fn shifted(&self, exponent: i32) -> Self {
        let last_digit = self.last_digit.map(|last| last + exponent);
        Self {
            value: &self.value * Number::power_of_ten(exponent),
            last_digit,
        }
    }
}

/// Appends the leading digits of `bytes` to `digits`, which wraps past 19 of them. Returns their count.
#[inline(always)]
fn take_digits(bytes: &[u8], digits: &mut u64) -> usize {
    let mut count = 0;
    while let Some(&eight) = bytes[count..].first_chunk::<8>() {
        let values = u64::from_le_bytes(eight).wrapping_sub(0x3030_3030_3030_3030);
        if (values | values.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080 != 0 {
            break;
        }
        let pairs = (values * 10 + (values >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        *digits = digits
            .wrapping_mul(100_000_000)
            .wrapping_add((fours * 10_000 + (fours >> 32)) & 0xffff_ffff);
        count += 8;
    }
    while let Some(digit @ 0..=9) = bytes.get(count).map(|byte| byte.wrapping_sub(b'0')) {
        *digits = digits.wrapping_mul(10).wrapping_add(u64::from(digit));
        count += 1;
    }
    count
}

/// Digits, a decimal mark and an exponent, as they stand at the start of some bytes.
struct Digits {
    /// Their value without the mark, which wraps past 19 of them.
    value: u64,
    count: usize,
    /// The power of ten of the last one.
    last: i64,
    /// The length before the exponent, and with it.
    mantissa_length: usize,
    length: usize,
}

impl Digits {
    const MOST_IN_A_WORD: usize = 19;

    #[inline(always)]
    fn scan(bytes: &[u8], mark: u8) -> Self {
        let mut value = 0;
        let whole = take_digits(bytes, &mut value);
        let marked = bytes.get(whole) == Some(&mark);
        let places = if marked {
            take_digits(&bytes[whole + 1..], &mut value)
        } else {
            0
        };
        let mantissa_length = whole + usize::from(marked) + places;
        let (exponent, exponent_length) = scan_exponent(&bytes[mantissa_length..]);
        let length = if whole + places == 0 {
            0
        } else {
            mantissa_length + exponent_length
        };
        Self {
            value,
            count: whole + places,
            last: exponent - places as i64,
            mantissa_length,
            length,
        }
    }
}

/// The decimal at the start of `bytes`: its value, the power of ten of its last digit, and its length.
fn scan_decimal(bytes: &[u8], mark: u8) -> Result<(Number, i32, usize), Undefined> {
    let Digits {
        value,
        count,
        last,
        mantissa_length,
        length,
    } = Digits::scan(bytes, mark);
    if (count as i64 + last.max(0)).max(-last) as u64 > MAX_DIGITS {
        return Err(Undefined::TooLarge);
    }
    let digits = if count <= Digits::MOST_IN_A_WORD {
        Number::decimal(value.into(), 0)
    } else {
        let text: Vec<u8> = bytes[..mantissa_length]
            .iter()
            .copied()
            .filter(u8::is_ascii_digit)
            .collect();
        BigInt::parse_bytes(&text, 10).unwrap_or_default().into()
    };
    Ok((
        digits * Number::power_of_ten(last as i32),
        last as i32,
        length,
    ))
}

/// A whole text as signed digits and a count of decimal places, if both are small. It is the common case in
/// a data file, and stays in registers where a [`Number`] would not.
#[inline(always)]
pub fn short_decimal(text: &[u8], mark: u8) -> Option<(i64, u8)> {
    let negative = text.first() == Some(&b'-');
    let unsigned = &text[usize::from(negative)..];
    let Digits {
        value,
        count,
        last,
        length,
        ..
    } = Digits::scan(unsigned, mark);
    let zeros = || {
        unsigned
            .iter()
            .take_while(|&&byte| byte == b'0' || byte == mark)
            .filter(|&&byte| byte == b'0')
            .count()
    };
    let fits = (count <= Digits::MOST_IN_A_WORD || count - zeros() <= Digits::MOST_IN_A_WORD)
        && (-38..=0).contains(&last);
    let digits = i64::try_from(value)
        .ok()
        .filter(|_| length == unsigned.len() && length > 0 && fits)?;
    Some((digits * (1 - 2 * i64::from(negative)), -last as u8))
}

#[inline]
fn scan_exponent(bytes: &[u8]) -> (i64, usize) {
    let (sign, digits) = match bytes {
        [b'e' | b'E', b'-', digits @ ..] => (-1, digits),
        [b'e' | b'E', 0xe2, 0x88, 0x92, digits @ ..] => (-1, digits),
        [b'e' | b'E', b'+', digits @ ..] | [b'e' | b'E', digits @ ..] => (1, digits),
        _ => return (0, 0),
    };
    let mut size = 0;
    match take_digits(digits, &mut size) {
        0 => (0, 0),
        count => (
            sign * if count > 9 {
                i64::from(i32::MAX)
            } else {
                size as i64
            },
            bytes.len() - digits.len() + count,
        ),
    }
}

/// A whole text that is a signed decimal with the given mark, such as `-1.5e3`.
pub fn plain_decimal(text: &[u8], mark: u8) -> Option<Number> {
    let negative = text.first() == Some(&b'-');
    let unsigned = &text[usize::from(negative)..];
    let (value, _, length) = scan_decimal(unsigned, mark).ok()?;
    (length == unsigned.len() && length > 0).then(|| value.negated_if(negative))
}

/// Reads the number at the start of `text`, and returns it with its length.
pub(super) fn scan(text: &str, decimal_comma: bool) -> Result<(Typed, usize), ErrorKind> {
    if decimal_comma && let Some(found) = scan_grouped(text)? {
        return Ok(found);
    }
    let after_whole = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let comma = after_whole
        .strip_prefix(',')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let mark = if decimal_comma && comma { b',' } else { b'.' };
    let (value, last_digit, length) = scan_decimal(text.as_bytes(), mark)?;
    let (written, rest) = text.split_at(length);
    let typed = Typed {
        value,
        last_digit: Some(last_digit),
    };
    let decimals = written
        .split_once(char::from(mark))
        .map(|(_, decimals)| decimals);
    if let Some(decimals) = decimals.filter(|decimals| !decimals.contains(['e', 'E']))
        && let Some((number, extra)) = scan_endless(&typed, decimals, rest)?
    {
        return Ok((number, length + extra));
    }
    match rest.as_bytes() {
        [b'.', b'0'..=b'9', ..] => Err(ErrorKind::SecondPoint),
        [b',', b'0'..=b'9', ..] if decimal_comma => Err(ErrorKind::SecondPoint),
        _ => Ok((typed, length)),
    }
}

/// Thousands in groups, as in `1,234,567`, `1,234.5`, `1.234,5` and `12 345`.
fn scan_grouped(text: &str) -> Result<Option<(Typed, usize)>, ErrorKind> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let lead = digits(text);
    let separator = text[lead..]
        .chars()
        .next()
        .filter(|&c| ",. \u{a0}\u{202f}\u{2009}'’".contains(c));
    let Some(separator) = separator.filter(|_| (1..=3).contains(&lead) && !text.starts_with('0'))
    else {
        return Ok(None);
    };
    let (mut plain, mut rest) = (text[..lead].to_owned(), &text[lead..]);
    while let Some(group) = rest
        .strip_prefix(separator)
        .filter(|group| digits(group) == 3)
    {
        plain.push_str(&group[..3]);
        rest = &group[3..];
    }
    let groups = (plain.len() - lead) / 3;
    let decimals = rest
        .strip_prefix(|c| c != separator && (c == '.' || c == ','))
        .filter(|rest| digits(rest) > 0);
    match (groups, decimals, separator) {
        (0, ..) | (1, None, '.') => return Ok(None),
        (1, None, ',') => {
            return Err(ErrorKind::Ambiguous(
                plain.clone(),
                format!("{}.{}", &plain[..lead], &plain[lead..]),
            ));
        }
        (_, Some(decimals), _) => {
            plain = format!("{plain}.{}", &decimals[..digits(decimals)]);
            rest = &decimals[digits(decimals)..];
        }
        (_, None, '.') => return Ok(None),
        _ => {}
    }
    let (value, last_digit, _) = scan_decimal(plain.as_bytes(), b'.')?;
    Ok(Some((
        Typed {
            value,
            last_digit: Some(last_digit),
        },
        text.len() - rest.len(),
    )))
}

/// A decimal that goes on: `0.(3)`, `0.1\overline{6}`, `0.333...`. `rest` follows the digits in `typed`.
fn scan_endless(
    typed: &Typed,
    decimals: &str,
    rest: &str,
) -> Result<Option<(Typed, usize)>, ErrorKind> {
    let repeating = |period: &str| -> Result<Typed, ErrorKind> {
        let (digits, ..) = scan_decimal(period.as_bytes(), b'.')?;
        let nines = Number::power_of_ten(period.len() as i32) - Number::ONE;
        let tail = digits.over(&nines).unwrap_or_default() * typed.unit().unwrap_or_default();
        Ok((&typed.value + tail).into())
    };
    for (open, close) in [("(", ')'), ("\\overline{", '}'), ("\\bar{", '}')] {
        let period = rest
            .strip_prefix(open)
            .and_then(|inside| Some(inside.split_once(close)?.0));
        let Some(period) = period
            .filter(|period| !period.is_empty() && period.bytes().all(|b| b.is_ascii_digit()))
        else {
            continue;
        };
        let number = repeating(period)?;
        if open == "(" && !decimals.is_empty() {
            let product = format!("{}*{period}", print::friendly(&typed.value));
            return Err(ErrorKind::Ambiguous(
                product,
                format!("the repeating decimal {}", print::exact(&number.value)),
            ));
        }
        return Ok(Some((number, open.len() + period.len() + 1)));
    }
    let dots = match rest.bytes().take_while(|&byte| byte == b'.').count() {
        _ if rest.starts_with('…') => '…'.len_utf8(),
        count @ 2.. => count,
        _ => return Ok(None),
    };
    Ok(Some((
        visible_period(decimals).map_or_else(|| Ok(typed.clone()), repeating)?,
        dots,
    )))
}

/// The digits that repeat at the end. In a long decimal, a doubled last digit may be chance.
fn visible_period(decimals: &str) -> Option<&str> {
    let periods = (1..=decimals.len() / 2)
        .take(64)
        .map(|length| &decimals[decimals.len() - length..]);
    let repeats = |period: &str| {
        if period.len() == 1 && decimals.len() > 3 {
            3
        } else {
            2
        }
    };
    periods
        .filter(|period| decimals.ends_with(&period.repeat(repeats(period))))
        .last()
}
