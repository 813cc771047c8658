//! One cell to a number, in the way that its column is written.

use serde::{Deserialize, Serialize};

use crate::math::Number;
use crate::notation::{plain_decimal, read_number, short_decimal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// How a column writes its numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Format {
    mark: DecimalMark,
    /// Whether `1.234`, written with the mark, is surely a decimal.
    mark_is_sure: bool,
    /// Whether `1,234`, written with the other sign, is surely in the thousands.
    groups_are_sure: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unread {
    Missing,
    Ambiguous,
    /// A number, but with the other decimal mark.
    OtherMark,
    NotANumber,
}

impl DecimalMark {
    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn other(self) -> Self {
        if self == Self::Point {
            Self::Comma
        } else {
            Self::Point
        }
    }
}

pub(super) fn is_missing(cell: &str) -> bool {
    ["", "NA", "n/a", "#N/A", "NaN"]
        .iter()
        .any(|word| cell.trim().eq_ignore_ascii_case(word))
}

/// The cell's value if `mark` is the decimal mark.
fn value(cell: &str, mark: DecimalMark) -> Option<Number> {
    let mark_byte = mark.character() as u8;
    if let Some(number) = plain_decimal(cell.trim().as_bytes(), mark_byte) {
        return Some(number);
    }
    if !cell.contains(char::is_numeric) {
        return None;
    }
    let text = cell
        .replace(['−', '–'], "-")
        .replace(['$', '€', '£', '¥'], "");
    let text = text.trim().trim_start_matches('\'');
    if let Some(percent) = text.strip_suffix('%').filter(|rest| !rest.contains('%')) {
        return Some(value(percent, mark)? * Number::power_of_ten(-2));
    }
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    if unsigned.matches('/').count() == 1
        && unsigned
            .chars()
            .all(|c| c.is_ascii_digit() || " /".contains(c))
        || unsigned.contains(['½', '¼', '¾', '⅓', '⅔'])
    {
        return Some(read_number(text).ok()?.value);
    }
    let (whole, decimals) =
        unsigned.split_at(unsigned.find(mark.character()).unwrap_or(unsigned.len()));
    let groups: Vec<&str> = whole
        .split([
            mark.other().character(),
            ' ',
            '\u{a0}',
            '\u{202f}',
            '\u{2009}',
            '\'',
            '’',
        ])
        .collect();
    let grouped = match groups.as_slice() {
        [first, middle @ .., last] => {
            let even = [2, 3]
                .iter()
                .any(|&size| middle.iter().all(|group| group.len() == size));
            (1..=3).contains(&first.len()) && !first.starts_with('0') && even && last.len() == 3
        }
        _ => true,
    };
    let plain = format!(
        "{}{}{decimals}",
        sign.trim_start_matches('+'),
        groups.concat()
    );
    plain_decimal(plain.as_bytes(), mark_byte).filter(|_| grouped && !unsigned.starts_with('-'))
}

pub(super) fn is_number(cell: &str) -> bool {
    value(cell, DecimalMark::Point)
        .or_else(|| value(cell, DecimalMark::Comma))
        .is_some()
}

/// Whether the cell has a value with either mark, and they differ.
fn is_ambiguous(cell: &str) -> bool {
    value(cell, DecimalMark::Point)
        .zip(value(cell, DecimalMark::Comma))
        .is_some_and(|(point, comma)| point != comma)
}

/// The decimal mark that these cells mostly show.
pub(super) fn evident_mark(cells: &[&str]) -> Option<DecimalMark> {
    let needs = |mark: DecimalMark| {
        let marked = cells.iter().filter(|cell| cell.contains(['.', ',']));
        marked
            .filter(|cell| value(cell, mark.other()).is_none() && value(cell, mark).is_some())
            .count()
    };
    match (needs(DecimalMark::Point), needs(DecimalMark::Comma)) {
        (0, 0) => None,
        (points, commas) => Some(if points >= commas {
            DecimalMark::Point
        } else {
            DecimalMark::Comma
        }),
    }
}

impl Format {
    pub fn given(mark: DecimalMark) -> Self {
        Self {
            mark,
            mark_is_sure: true,
            groups_are_sure: true,
        }
    }

    /// `elsewhere` is the mark that the whole file shows. Semicolons suggest a country that groups with points.
    pub fn detect(cells: &[&str], elsewhere: Option<DecimalMark>, semicolons: bool) -> Self {
        // No program writes decimals as both 950 and 1,200: it would be 950,000 or 1,2.
        let three_digits = |cell: &&str| {
            cell.trim().len() == 3 && cell.trim().bytes().all(|byte| byte.is_ascii_digit())
        };
        let padded = || {
            cells
                .iter()
                .find(|cell| cell.trim_end().ends_with('0') && is_ambiguous(cell))
        };
        let by_padding = || match padded().filter(|_| cells.iter().any(three_digits))? {
            cell if cell.contains(',') => (!semicolons).then_some(DecimalMark::Point),
            _ => semicolons.then_some(DecimalMark::Comma),
        };
        let own = evident_mark(cells);
        let Some(mark) = own.or(elsewhere).or_else(by_padding) else {
            return Self {
                mark: DecimalMark::Point,
                mark_is_sure: !semicolons,
                groups_are_sure: false,
            };
        };
        // Among small decimals, a lone 2,125 is more likely a slip than two thousand.
        let large =
            |cell: &&&str| value(cell, mark).is_some_and(|number| number.abs() >= 100.into());
        Self {
            mark,
            mark_is_sure: true,
            groups_are_sure: own.is_none() || cells.iter().filter(large).nth(1).is_some(),
        }
    }

    /// The digits and the decimal places of a cell that is surely a short, plain decimal.
    #[inline(always)]
    pub fn read_short(self, cell: &str) -> Option<(i64, u8)> {
        short_decimal(cell.as_bytes().trim_ascii(), self.mark.character() as u8)
            .filter(|&(_, places)| self.mark_is_sure || places != 3)
    }

    pub fn read(self, cell: &str) -> Result<Number, Unread> {
        let sure = if cell.contains(self.mark.other().character()) {
            self.groups_are_sure
        } else {
            self.mark_is_sure
        };
        match value(cell, self.mark) {
            Some(_) if !sure && is_ambiguous(cell) => Err(Unread::Ambiguous),
            Some(number) => Ok(number),
            None if is_missing(cell) => Err(Unread::Missing),
            None if is_number(cell) => Err(Unread::OtherMark),
            None => Err(Unread::NotANumber),
        }
    }
}
