//! Numbers as text. Whatever is printed here can be read back in.

use num_traits::{One, Signed};

use crate::math::{Matrix, Number};

/// For an approximation that is printed as data.
const FULL_DIGITS: i32 = 20;
/// For a number that is printed for people.
const SHORT_DIGITS: i32 = 6;
/// A longer fraction is harder to take in than its decimal.
const LONGEST_FRACTION: usize = 9;

/// A reduced fraction, or a long decimal for an approximation.
pub fn exact(number: &Number) -> String {
    if !number.is_exact() {
        return decimal(number, FULL_DIGITS);
    }
    match number.fraction() {
        (numerator, denominator) if denominator.is_one() => numerator.to_string(),
        (numerator, denominator) => format!("{numerator}/{denominator}"),
    }
}

/// The number in full, in its most natural form: `0.25`, `1/3`, `1/√6`.
pub fn full(number: &Number) -> String {
    root(number)
        .or_else(|| terminating(number))
        .unwrap_or_else(|| exact(number))
}

/// As [`full`], but rounded if that is long.
pub fn friendly(number: &Number) -> String {
    if is_shortened(number) {
        decimal(number, SHORT_DIGITS.max(number.magnitude().min(11) + 2))
    } else {
        full(number)
    }
}

/// Whether [`friendly`] rounds this number.
pub fn is_shortened(number: &Number) -> bool {
    let Some(square) = number.exact_square().filter(|_| number.digits() < 60) else {
        return true;
    };
    let longest = match terminating(number) {
        Some(_) => LONGEST_FRACTION + 6,
        None if square.digits() > 60 => return true,
        None => LONGEST_FRACTION,
    };
    full(&number.abs()).chars().count() > longest
}

/// Rounded to `significant` digits, without trailing zeros if it is exact there.
pub fn decimal(number: &Number, significant: i32) -> String {
    let rounded = number.round_at(number.magnitude() + 1 - significant);
    let magnitude = rounded.magnitude();
    let trim = |text: String| {
        if rounded == *number && text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        } else {
            text
        }
    };
    if (-5..significant).contains(&magnitude) {
        trim(with_places(&rounded, significant - 1 - magnitude))
    } else {
        format!(
            "{}e{magnitude}",
            trim(with_places(
                &(&rounded * Number::power_of_ten(-magnitude)),
                significant - 1
            ))
        )
    }
}

pub fn with_places(number: &Number, places: i32) -> String {
    let scaled = (number * Number::power_of_ten(places)).round();
    let places = places.max(0) as usize;
    let digits = scaled.abs().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, decimals) = digits.split_at(digits.len() - places);
    format!(
        "{}{whole}{}{decimals}",
        if scaled.is_negative() { "-" } else { "" },
        if places > 0 { "." } else { "" }
    )
}

/// The decimal, if it ends.
fn terminating(number: &Number) -> Option<String> {
    let denominator = number.is_exact().then(|| number.fraction().1)?;
    let twos = denominator.trailing_zeros()?;
    let fives = ((denominator.bits() - twos) as f64 / 5f64.log2()) as u32;
    let places = (num_bigint::BigInt::from(5).pow(fives) << twos == denominator)
        .then_some(twos.max(fives.into()))?;
    Some(with_places(number, places as i32))
}

/// As in `√2`, `-3√2`, `1/√6` and `2√3/3`.
fn root(number: &Number) -> Option<String> {
    const LARGEST_SQUARE_FACTOR: i64 = 200;
    let (top, bottom) = number
        .exact_square()
        .filter(|_| !number.is_exact())?
        .fraction();
    let (mut outside, mut inside) = (
        Number::ratio(1.into(), bottom.clone())?,
        Number::from(top * bottom),
    );
    for factor in (2..=LARGEST_SQUARE_FACTOR).map(Number::from) {
        while let Some(rest) = inside.over(&(&factor * &factor)).filter(Number::is_integer) {
            (outside, inside) = (outside * &factor, rest.simplified());
        }
    }
    let (sign, radicand) = (if number.is_negative() { "-" } else { "" }, exact(&inside));
    let whole = |number: &Number| {
        if *number == Number::ONE {
            String::new()
        } else {
            exact(number)
        }
    };
    Some(match (&outside * &inside, outside.denominator()) {
        (_, below) if below == Number::ONE => format!("{sign}{}√{radicand}", whole(&outside)),
        (above, _) if above.is_integer() => format!("{sign}{}/√{radicand}", exact(&above)),
        (_, below) => format!(
            "{sign}{}√{radicand}/{}",
            whole(&(outside * &below)),
            exact(&below)
        ),
    })
}

/// As in `x²`.
pub fn powered(base: &str, power: i64) -> String {
    let raise = |digit: char| {
        "⁰¹²³⁴⁵⁶⁷⁸⁹"
            .chars()
            .nth(digit.to_digit(10).unwrap_or(10) as usize)
            .unwrap_or('⁻')
    };
    base.chars()
        .chain(power.to_string().chars().map(raise))
        .collect()
}

/// In brackets if it is negative, a fraction or a root, so that it can be a factor.
pub fn factor(text: String) -> String {
    if text.contains(['-', '/', '√']) {
        format!("({text})")
    } else {
        text
    }
}

/// As in `3a - (1/2)b + 4`. An empty name is a constant, and a name such as `/x` divides.
pub fn combination(
    terms: impl IntoIterator<Item = (Number, String)>,
    number: impl Fn(&Number) -> String,
) -> String {
    let mut text = String::new();
    for (coefficient, name) in terms
        .into_iter()
        .filter(|(coefficient, _)| !coefficient.is_zero())
    {
        text += match (text.is_empty(), coefficient.is_negative()) {
            (true, negative) => {
                if negative {
                    "-"
                } else {
                    ""
                }
            }
            (false, negative) => {
                if negative {
                    " - "
                } else {
                    " + "
                }
            }
        };
        let size = number(&coefficient.abs());
        let one_letter = name.starts_with(|c: char| c.is_alphabetic() && c != 'e' && c != 'E')
            && name.chars().filter(|c| c.is_alphabetic()).count() == 1;
        text += &match name.as_str() {
            "" => size,
            _ if name.starts_with('/') => factor(size) + &name,
            _ if size == "1" => name,
            _ if one_letter => factor(size) + &name,
            _ => format!("{}·{name}", factor(size)),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// On one line: `3`, `(10, 23)` or `[3 6; 6 14]`.
pub fn inline<T>(matrix: &Matrix<T>, entry: impl Fn(&T) -> String) -> String {
    let joined = |entries: &[T], separator| {
        entries
            .iter()
            .map(&entry)
            .collect::<Vec<_>>()
            .join(separator)
    };
    match matrix.size() {
        (1, 1) => joined(matrix.entries(), ""),
        (_, 1) => format!("({})", joined(matrix.entries(), ", ")),
        (rows, _) => format!(
            "[{}]",
            (0..rows)
                .map(|i| joined(matrix.row(i), " "))
                .collect::<Vec<_>>()
                .join("; ")
        ),
    }
}

/// How to write the numbers of one matrix alike: if one needs a fraction, short ones are fractions too.
pub fn style_for<'a>(
    numbers: impl IntoIterator<Item = &'a Number>,
    in_full: bool,
) -> impl Fn(&Number) -> String {
    let rounded = move |number: &Number| !in_full && is_shortened(number);
    let fractions = numbers
        .into_iter()
        .any(|number| !rounded(number) && full(number).contains('/'));
    move |number| match exact(number) {
        _ if rounded(number) => friendly(number),
        fraction if fractions && number.is_exact() && fraction.len() <= LONGEST_FRACTION => {
            fraction
        }
        _ => full(number),
    }
}

/// A matrix on one line, for people.
pub fn values(matrix: &Matrix) -> String {
    inline(matrix, style_for(matrix.entries(), false))
}

/// A typed number with the digits that it was typed with.
pub fn typed(number: &super::Typed) -> String {
    match number.last_digit {
        Some(last @ -30..0) if number.value.digits() < 60 => with_places(&number.value, -last),
        _ if is_shortened(&number.value) || !number.value.is_exact() => friendly(&number.value),
        _ => exact(&number.value),
    }
}

/// `first`, `second`, and so on, for a position that counts from 0.
pub fn ordinal(index: usize) -> String {
    const WORDS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let suffix = match ((index + 1) % 100, (index + 1) % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, last) => ["st", "nd", "rd"][last - 1],
    };
    WORDS
        .get(index)
        .map_or_else(|| format!("{}{suffix}", index + 1), |&word| word.into())
}

/// As in `a, b and c`. A long list is cut short.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    const LONGEST: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > LONGEST {
        items[LONGEST - 1] = format!("{} more", items.len() + 1 - LONGEST);
        items.truncate(LONGEST);
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As in `1 row` and `3 rows`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ries"),
        _ => format!("{number} {noun}s"),
    }
}
