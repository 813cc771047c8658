//! Telling rows that sum a table up from rows of data.

const TOTALS: [&str; 9] = [
    "total", "totals", "subtotal", "sum", "sums", "Σ", "∑", "summe", "gesamt",
];
const AVERAGES: [&str; 10] = [
    "mean",
    "average",
    "avg",
    "median",
    "sd",
    "std",
    "stdev",
    "stddev",
    "deviation",
    "variance",
];
const EXTREMES: [&str; 6] = ["min", "max", "minimum", "maximum", "count", "n"];
/// A longer cell is a remark, not a label.
const LONGEST_LABEL: usize = 32;

/// What a row's label suggests, from the weakest sign to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    /// No label, where the other rows have one.
    Unlabelled,
    /// It could be somebody's name, so it counts only at the end, with another summary.
    Extreme,
    /// It could be a category, so it counts only at the end.
    Average,
    Total,
}

pub(super) fn sign_of(label: &str) -> Option<Sign> {
    if label.len() > LONGEST_LABEL || label.bytes().all(|byte| byte < b'A') {
        return None;
    }
    let mut words = label
        .split(|c: char| !c.is_alphanumeric() && c != '∑')
        .filter(|word| !word.is_empty());
    let (first, last) = (words.next()?, words.next_back());
    let is_in =
        |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    let lists = [
        (TOTALS.as_slice(), Sign::Total),
        (&AVERAGES, Sign::Average),
        (&EXTREMES, Sign::Extreme),
    ];
    let applies = |(list, sign): &(&[&str], Sign)| match last {
        None => is_in(list, first),
        Some(last) => *sign != Sign::Extreme && (is_in(list, first) || is_in(list, last)),
    };
    lists.into_iter().find(applies).map(|(_, sign)| sign)
}

/// Whether `values` are the totals that the rows before them add up to.
pub(super) fn are_totals(values: &[f64], sums: &[f64]) -> bool {
    let equal = values
        .iter()
        .zip(sums)
        .all(|(value, sum)| (value - sum).abs() <= 1e-11 * value.abs());
    equal && values.len() > 1 && values.iter().any(|&value| value != 0.0)
}
