//! Numbers as people type them: with a point or a comma, in groups, or going on for ever.

mod endless;
mod grouped;

use super::digits::scan_decimal;
use super::{ErrorKind, Typed};

/// A number, and how many bytes of text it took.
type Scanned = (Typed, usize);

/// Reads the number at the start of `text`.
pub(super) fn scan(text: &str, decimal_comma: bool) -> Result<Scanned, ErrorKind> {
    if decimal_comma && let Some(found) = grouped::scan(text)? {
        return Ok(found);
    }
    let (_, after_whole) = split_digits(text);
    let mark = if decimal_comma && starts_decimals(after_whole, ',') {
        ','
    } else {
        '.'
    };
    let (number, length) = scan_decimal(text.as_bytes(), mark as u8)?;
    let (written, rest) = text.split_at(length);
    if let Some((_, decimals)) = written.split_once(mark)
        && !decimals.contains(['e', 'E'])
        && let Some((endless, tail_length)) = endless::scan(&number, decimals, rest)?
    {
        return Ok((endless, length + tail_length));
    }
    if starts_decimals(rest, '.') || (decimal_comma && starts_decimals(rest, ',')) {
        return Err(ErrorKind::SecondPoint);
    }
    Ok((number, length))
}

pub(super) fn starts_number(text: &str) -> bool {
    starts_with_digit(text) || starts_decimals(text, '.')
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn starts_decimals(text: &str, mark: char) -> bool {
    text.strip_prefix(mark).is_some_and(starts_with_digit)
}

/// The digits that `text` starts with, and the rest.
pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Undefined;
    use crate::math::testing::fraction;

    fn check(
        text: &str,
        decimal_comma: bool,
        value: (i64, i64),
        last_digit: Option<i32>,
        rest: &str,
    ) {
        let (number, length) = scan(text, decimal_comma).unwrap();
        assert_eq!(number.value, fraction(value.0, value.1), "{text}");
        assert_eq!(number.last_digit, last_digit, "{text}");
        assert_eq!(&text[length..], rest, "{text}");
    }

    #[test]
    fn a_decimal_keeps_the_place_of_its_last_digit() {
        check("2.50x", false, (5, 2), Some(-2), "x");
        check(".5", false, (1, 2), Some(-1), "");
        check("1.5e3+1", false, (1500, 1), Some(2), "+1");
        check("2e+x", false, (2, 1), Some(0), "e+x");
        check("1,5", false, (1, 1), Some(0), ",5");
        check("1,5; 2", true, (3, 2), Some(-1), "; 2");
    }

    #[test]
    fn thousands_may_be_grouped() {
        check("1,234,567", true, (1_234_567, 1), Some(0), "");
        check("1,234.5", true, (2469, 2), Some(-1), "");
        check("1.234,5 m", true, (2469, 2), Some(-1), " m");
        check("12 345", true, (12_345, 1), Some(0), "");
        check("12 3456", true, (12, 1), Some(0), " 3456");
        check("1.234", true, (617, 500), Some(-3), "");
        check("0,125", true, (1, 8), Some(-3), "");
    }

    #[test]
    fn a_repeating_decimal_is_its_fraction() {
        check("0.(3)", false, (1, 3), None, "");
        check("0.1\\overline{6}x", false, (1, 6), None, "x");
        check("0.142857142857…", false, (1, 7), None, "");
        check("2.33...", false, (7, 3), None, "");
        check("1.4142...", false, (14_142, 10_000), Some(-4), "");
        check("0.1233...", false, (1233, 10_000), Some(-4), "");
    }

    #[test]
    fn doubtful_numbers_are_refused() {
        assert_eq!(scan("1.2.3", false), Err(ErrorKind::SecondPoint));
        assert_eq!(scan("1,2,3", true), Err(ErrorKind::SecondPoint));
        assert_eq!(
            scan("1,234", true),
            Err(ErrorKind::Ambiguous("1234".into(), "1.234".into()))
        );
        assert!(matches!(
            scan("0.1(6)", false),
            Err(ErrorKind::Ambiguous(..))
        ));
        assert_eq!(scan("1e99999", false), Err(Undefined::TooLarge.into()));
    }
}
