//! The delimiter, the header and the columns' formats, from the first lines of a file.

use super::Options;
use super::cell::{Format, evident_mark, is_missing, is_number};
use super::records::{Delimiter, Records, is_comment, is_rule};
use crate::document::{Fault, Key};

/// How many records decide the layout, and how many of those decide the delimiter.
const PREFIX_RECORDS: usize = 300;
const DELIMITER_RECORDS: usize = 40;
/// A wide table needs fewer records.
const PREFIX_CELLS: usize = 1_200;
const FEWEST_RECORDS: usize = 30;
const UNITS: &str =
    "s ms min h d m cm mm km g kg mg n j w v a ma k °c °f pa kpa hz l ml mol % m/s km/h $ €";

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub numeric: bool,
}

pub(super) struct Layout {
    pub delimiter: Delimiter,
    /// The last line above the data, or 0.
    pub header_line: usize,
    pub columns: Vec<Column>,
    pub formats: Vec<Format>,
    /// The rows below the header, as far as the prefix goes.
    pub body: Vec<Vec<String>>,
}

struct Record {
    line: usize,
    cells: Vec<String>,
}

impl Record {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Without empty cells at the end.
    fn width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }
}

/// The first records that are not empty, and the comments among them.
fn first_records(
    prefix: &str,
    delimiter: Delimiter,
    width: usize,
    most: usize,
) -> (Vec<Record>, Vec<Record>) {
    let (mut records, mut comments) = (Vec::new(), Vec::new());
    // A fault stops the reading here, and is met again when the rows are read.
    let _ = Records::new(delimiter, width).split(prefix, |line, cells| {
        let record = Record {
            line,
            cells: cells.iter().map(|cell| cell.trim().to_owned()).collect(),
        };
        if !is_rule(cells) {
            if is_comment(record.cell(0)) {
                &mut comments
            } else {
                &mut records
            }
            .push(record);
        }
        if records.len() < most.min((PREFIX_CELLS / cells.len().max(1)).max(FEWEST_RECORDS)) {
            Ok(())
        } else {
            Err(Fault::new(""))
        }
    });
    (records, comments)
}

/// The commonest number of cells, in the rows that have numbers if any do.
fn usual_width(records: &[Record]) -> usize {
    let mut widths: Vec<usize> = records
        .iter()
        .filter(|r| r.cells.iter().any(|cell| is_number(cell)))
        .map(|r| r.cells.len())
        .collect();
    if widths.is_empty() {
        widths = records.iter().map(|record| record.cells.len()).collect();
    }
    widths
        .iter()
        .copied()
        .max_by_key(|&width| {
            (
                widths.iter().filter(|&&other| other == width).count(),
                width,
            )
        })
        .unwrap_or(0)
}

fn choose_delimiter(prefix: &str) -> Delimiter {
    // The later records, since a long preamble may come first.
    let sample = |delimiter| {
        let mut records = first_records(prefix, delimiter, 0, 3 * DELIMITER_RECORDS).0;
        records.split_off((records.len() / 2).max(records.len().saturating_sub(DELIMITER_RECORDS)))
    };
    let most = |records: &[Record], test: &dyn Fn(&Record) -> bool| {
        records.iter().filter(|r| test(r)).count() * 2 >= records.len().max(1)
    };
    let scored = [b',', b'|', b';', b'\t']
        .into_iter()
        .filter(|&byte| memchr::memchr(byte, prefix.as_bytes()).is_some())
        .filter_map(|byte| {
            let records = sample(Delimiter::Byte(byte));
            let numbers = records
                .iter()
                .flat_map(|record| &record.cells)
                .filter(|cell| is_number(cell))
                .count();
            most(&records, &|record| record.cells.len() > 1).then_some((numbers, byte))
        });
    let decimal_commas = |record: &Record| {
        record.cells.len() > 1
            && record.cells.iter().all(|cell| {
                !cell.contains(',')
                    || is_number(cell) && !cell.starts_with(',') && !cell.ends_with(',')
            })
    };
    match scored.max_by_key(|&(numbers, _)| numbers) {
        Some((_, b',')) if most(&sample(Delimiter::Spaces), &decimal_commas) => Delimiter::Spaces,
        Some((_, byte)) => Delimiter::Byte(byte),
        None => Delimiter::Spaces,
    }
}

fn is_numeric(records: &[Record], column: usize) -> bool {
    let filled: Vec<&str> = records
        .iter()
        .map(|record| record.cell(column))
        .filter(|cell| !is_missing(cell))
        .collect();
    !filled.is_empty() && filled.iter().filter(|cell| is_number(cell)).count() * 3 >= filled.len()
}

/// The records with the columns' names and, if it is another one, the last one above the data.
fn find_header(records: &[Record], width: usize) -> Option<(&Record, &Record)> {
    let numeric: Vec<usize> = (0..width)
        .filter(|&column| is_numeric(&records[records.len() / 2..], column))
        .collect();
    let count = |record: &Record, test: &dyn Fn(&str) -> bool| {
        numeric
            .iter()
            .filter(|&&column| test(record.cell(column)))
            .count()
    };
    let mistyped = |cell: &str| {
        cell.contains(|c: char| c.is_ascii_digit())
            && cell.chars().filter(|c| c.is_alphabetic()).count() <= 1
            && (cell.contains('.') || !cell.starts_with(char::is_alphabetic))
    };
    let names = |record: &&Record| {
        let words = count(record, &|cell| !is_missing(cell) && !mistyped(cell));
        count(record, &is_number) == 0 && words >= numeric.len().clamp(1, 2)
    };
    let first_data = records.iter().position(|record| {
        !numeric.is_empty() && count(record, &is_number) >= numeric.len().min(2)
    });
    let mut above = records[..first_data?].iter().rev().filter(names);
    let last = above.next()?;
    let is_unit = |cell: &String| {
        cell.is_empty()
            || cell.starts_with(['(', '['])
            || UNITS.split(' ').any(|unit| unit == cell.to_lowercase())
    };
    let names_x_and_y = |record: &Record| {
        ["x", "y"].iter().all(|name| {
            record
                .cells
                .iter()
                .any(|cell| cell.eq_ignore_ascii_case(name))
        })
    };
    Some(
        match above
            .next()
            .filter(|before| before.line + 1 == last.line && before.width() >= last.width())
        {
            Some(before) if last.cells.iter().all(is_unit) => (before, last),
            Some(before) if names_x_and_y(before) && !names_x_and_y(last) => (before, before),
            _ => (last, last),
        },
    )
}

/// The names in a comment just above the data, as `numpy.savetxt` writes them.
fn commented_names(comments: &[Record], first_line: usize, width: usize) -> Option<Vec<String>> {
    let mut names = comments
        .iter()
        .find(|comment| comment.line + 1 == first_line)?
        .cells
        .clone();
    names[0] = names[0].trim_start_matches(['#', ' ']).to_owned();
    if names[0].is_empty() && names.len() > width {
        names.remove(0);
    }
    (names.len() == width
        && !names
            .iter()
            .any(|name| is_number(name) || name.contains(':')))
    .then_some(names)
}

impl Layout {
    pub fn detect(
        prefix: &str,
        delimiter: Option<Delimiter>,
        options: &Options,
    ) -> Result<Self, Fault> {
        let delimiter = delimiter.unwrap_or_else(|| choose_delimiter(prefix));
        let (mut records, mut comments) = first_records(prefix, delimiter, 0, PREFIX_RECORDS);
        let width = usual_width(&records[records.len() / 2..]);
        if delimiter == Delimiter::Spaces {
            (records, comments) = first_records(prefix, delimiter, width, PREFIX_RECORDS);
        }
        let first = records.first().ok_or(Fault::new(
            "There are no rows in this file. Check that it is the right one, and that it was saved.",
        ))?;
        let marked = |record: &&Record| {
            record.cells.iter().any(|cell| {
                options
                    .header_names
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(cell))
            })
        };
        let header = match options.header {
            Some(0) => None,
            Some(line) => {
                let record = records
                    .iter()
                    .chain(&comments)
                    .find(|record| record.line == line);
                Some(record.map(|record| (record, record)).ok_or_else(|| {
                    Fault::new(format!("Line {line} holds no names.")).in_value_of(Key::Header)
                })?)
            }
            None if options.header_names.is_empty() => find_header(&records, width),
            None => Some(
                records
                    .iter()
                    .find(marked)
                    .map_or((first, first), |record| (record, record)),
            ),
        };
        let is_title = |record: &&Record| {
            record.width() < width
                && record.cell(0).starts_with(char::is_alphabetic)
                && !record
                    .cells
                    .iter()
                    .any(|cell| is_number(cell) || cell.len() < 4 && !cell.is_empty())
        };
        let last_above = header
            .map(|(_, last)| last)
            .or_else(|| records.iter().take_while(is_title).last());
        let header_line = last_above.map_or(0, |last| last.line);
        let body = &records[records.partition_point(|record| record.line <= header_line)..];
        let mut names = match header {
            Some((names, _)) => names.cells.clone(),
            None => commented_names(&comments, first.line, width)
                .filter(|_| options.header.is_none())
                .unwrap_or_default(),
        };
        // R leaves the column of row names without a name of its own.
        let row_name = |(index, record): (usize, &Record)| {
            !is_number(record.cell(0))
                || delimiter != Delimiter::Byte(b',') && record.cell(0) == (index + 1).to_string()
        };
        if !names.is_empty()
            && options.header_names.is_empty()
            && body.iter().all(|record| record.width() == names.len() + 1)
            && body.iter().enumerate().all(row_name)
        {
            names.insert(0, String::new());
        }
        let named = !names.is_empty();
        if named
            && delimiter == Delimiter::Spaces
            && names.len() > width
            && options.header_names.is_empty()
        {
            return Err(Fault::new(format!(
                "The header on line {header_line} has {} words for {width} columns. Put two spaces between the names.",
                names.len()
            )));
        }
        names.resize(if named { names.len() } else { width }, String::new());
        let column = |(index, name): (usize, &String)| Column {
            name: if name.is_empty() {
                format!("column{}", index + 1)
            } else {
                name.clone()
            },
            numeric: is_numeric(body, index) && !(named && name.is_empty() && index == 0),
        };
        let mut columns: Vec<Column> = names.iter().enumerate().map(column).collect();
        if let (false, [x, y]) = (
            named,
            columns
                .iter_mut()
                .filter(|column| column.numeric)
                .collect::<Vec<_>>()
                .as_mut_slice(),
        ) {
            (x.name, y.name) = ("x".into(), "y".into());
        }
        let cells =
            |index: usize| -> Vec<&str> { body.iter().map(|record| record.cell(index)).collect() };
        let elsewhere = evident_mark(
            &(0..columns.len())
                .filter(|&index| columns[index].numeric)
                .flat_map(cells)
                .collect::<Vec<_>>(),
        );
        let detect =
            |index| Format::detect(&cells(index), elsewhere, delimiter == Delimiter::Byte(b';'));
        let formats = (0..columns.len())
            .map(|index| options.decimal.map_or_else(|| detect(index), Format::given))
            .collect();
        let body: Vec<Vec<String>> = body.iter().map(|record| record.cells.clone()).collect();
        Ok(Self {
            delimiter,
            header_line,
            columns,
            formats,
            body,
        })
    }
}
