//! The numbers in some columns, in batches. No row is left out without being counted.

use std::borrow::Cow;

use super::Table;
use super::cell::{Format, Unread};
use super::layout::Column;
use super::records::{Delimiter, is_comment};
use crate::document::{Fault, shorten};
use crate::math::{MAX_DIGITS, Number};
use crate::notation::print;

const BATCH_CELLS: usize = 8192;
const FEWEST_BATCH_ROWS: usize = 512;
const TOTALS: [&str; 9] = ["total", "totals", "subtotal", "grand total", "sum", "sums", "σ", "summe", "gesamt"];
/// These may also be the name of a category, so they mark a summary only at the end of a table.
const AVERAGES: [&str; 3] = ["mean", "average", "avg"];
/// With fewer rows above it, a row equals their sum too often by chance.
const FEWEST_ROWS_TOTALLED: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub columns: Vec<Vec<Number>>,
    /// Each row's line in the file.
    pub lines: Vec<usize>,
    pub bytes_read: u64,
}

/// The rows that were not fitted, by reason.
#[derive(Clone, Debug, Default)]
pub struct LeftOut {
    pub missing: usize,
    pub totals: usize,
    pub notes: usize,
}

impl LeftOut {
    pub fn count(&self) -> usize {
        self.missing + self.totals
    }

    pub fn sentence(&self) -> Option<String> {
        let reasons = [
            (self.missing, "row", "with a missing value"),
            (self.totals, "row", "of totals"),
            (self.notes, "line", "of notes"),
        ];
        let parts: Vec<String> = reasons
            .iter()
            .filter(|reason| reason.0 > 0)
            .map(|(count, noun, why)| format!("{} {why}", print::count(*count, noun)))
            .collect();
        (!parts.is_empty()).then(|| format!("Left out {}.", print::list(parts)))
    }
}

struct Reader<'a> {
    wanted: Vec<(usize, Format)>,
    columns: Vec<Column>,
    /// The columns of text, which may label a row as a summary.
    labels: Vec<usize>,
    summary_words: Vec<&'static str>,
    aligned: bool,
    batch: Batch,
    send: &'a mut dyn FnMut(Batch) -> Result<(), Fault>,
    left_out: LeftOut,
    /// A line of prose, which is a fault if more data follows it.
    footnote: Option<Fault>,
    rows: usize,
    sums: Vec<f64>,
    /// How many rows have no label, and whether the last row is one of them.
    unlabelled: (usize, bool),
}

fn says(cell: &str, words: &[&str]) -> bool {
    let cell = cell.trim().trim_end_matches([':', '=', ' ']);
    let same = |word: &&str| cell.eq_ignore_ascii_case(word) || *word == "σ" && matches!(cell, "Σ" | "∑");
    cell.len() <= 12 && words.iter().any(same)
}

impl Table {
    /// Sends the `wanted` columns of every complete row.
    pub fn read_numbers(
        self,
        wanted: &[usize],
        send: &mut dyn FnMut(Batch) -> Result<(), Fault>,
    ) -> Result<LeftOut, Fault> {
        let (layout, name, keep_last_row) = (&self.layout, self.name.clone(), self.keep_last_row);
        let mentions = |row: &Vec<String>, words: &[&str]| row.iter().any(|cell| says(cell, words));
        let mut before_end =
            layout.body.iter().rev().skip_while(|row| mentions(row, &TOTALS) || mentions(row, &AVERAGES));
        let averages = if before_end.any(|row| mentions(row, &AVERAGES)) { &[] } else { AVERAGES.as_slice() };
        let mut reader = Reader {
            wanted: wanted.iter().map(|&index| (index, layout.formats[index])).collect(),
            columns: layout.columns.clone(),
            labels: (0..layout.columns.len()).filter(|index| !wanted.contains(index)).collect(),
            summary_words: [&TOTALS, averages].concat(),
            aligned: layout.delimiter == Delimiter::Spaces,
            batch: Batch { columns: vec![Vec::new(); wanted.len()], ..Batch::default() },
            send,
            left_out: LeftOut::default(),
            footnote: None,
            rows: 0,
            sums: vec![0.0; wanted.len()],
            unlabelled: (0, false),
        };
        self.for_each_row(|line, cells, bytes_read| reader.row(line, cells, bytes_read))?;
        reader.finish(keep_last_row).map_err(|fault| fault.within(name))
    }
}

impl Reader<'_> {
    #[inline]
    fn row(&mut self, line: usize, cells: &[Cow<str>], bytes_read: u64) -> Result<(), Fault> {
        let cell = |index: usize| cells.get(index).map_or("", |cell| cell.as_ref());
        let labelled_otherwise =
            |&index: &usize| says(cell(index), &self.summary_words) || index == 0 && is_comment(cell(0));
        if cells.len() != self.columns.len() && !self.fits(cells) || self.labels.iter().any(labelled_otherwise) {
            return self.odd_row(line, cells);
        }
        let capacity = (BATCH_CELLS / self.wanted.len().max(1)).max(FEWEST_BATCH_ROWS);
        // A full batch waits for one more row, so that the last row can still be taken back.
        let full = self.batch.lines.len() == capacity;
        for (&(index, format), column) in self.wanted.iter().zip(&mut self.batch.columns) {
            if let Some((digits, places)) = format.read_short(cell(index)) {
                column.extend(std::iter::once_with(|| Number::decimal(digits, places)));
            } else if let Ok(number) = format.read(cell(index)) {
                column.push(number);
            } else {
                self.batch.columns.iter_mut().for_each(|column| column.truncate(self.batch.lines.len()));
                return self.odd_row(line, cells);
            }
        }
        if full {
            let restart = |column: &mut Vec<Number>| {
                let mut next = Vec::with_capacity(capacity + 1);
                next.extend(column.pop());
                next
            };
            let columns = self.batch.columns.iter_mut().map(restart).collect();
            let done =
                std::mem::replace(&mut self.batch, Batch { columns, lines: Vec::with_capacity(capacity), bytes_read });
            (self.send)(done)?;
        }
        self.batch.lines.push(line);
        self.rows += 1;
        self.sums
            .iter_mut()
            .zip(&self.batch.columns)
            .for_each(|(sum, column)| *sum += column[column.len() - 1].to_f64());
        let unlabelled = self.labels.first().is_some_and(|&index| cell(index).trim().is_empty());
        self.unlabelled = (self.unlabelled.0 + usize::from(unlabelled), unlabelled);
        match &self.footnote {
            Some(fault) => Err(fault.clone()),
            None => Ok(()),
        }
    }

    /// Whether a row with another number of cells still lines up with the header.
    fn fits(&self, cells: &[Cow<str>]) -> bool {
        !self.aligned && cells.iter().skip(self.columns.len()).all(|cell| cell.trim().is_empty())
    }

    /// Counts a row that is not data, or refuses it.
    #[cold]
    fn odd_row(&mut self, line: usize, cells: &[Cow<str>]) -> Result<(), Fault> {
        let filled: Vec<&str> = cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).collect();
        let repeats_header =
            cells.iter().map(|cell| cell.trim()).eq(self.columns.iter().map(|column| column.name.as_str()));
        let Some(first) = filled.first().filter(|_| !repeats_header) else { return Ok(()) };
        if is_comment(first) {
            self.left_out.notes += 1;
            return Ok(());
        }
        if filled.iter().any(|cell| says(cell, &self.summary_words)) {
            self.left_out.totals += 1;
            return Ok(());
        }
        let words = filled.iter().map(|cell| cell.chars().filter(|c| c.is_alphabetic()).count()).sum::<usize>();
        let numbers = filled.iter().any(|cell| super::cell::is_number(cell));
        let prose = words >= 4
            && first.starts_with(|c: char| !c.is_numeric())
            && (!numbers || self.aligned && filled.len() > self.columns.len() + 1);
        match self.fault_in(line, cells) {
            Some(fault) if prose && self.rows > 0 => {
                self.left_out.notes += 1;
                self.footnote.get_or_insert(fault);
            }
            Some(fault) => return Err(fault),
            None => self.left_out.missing += 1,
        }
        Ok(())
    }

    fn fault_in(&self, line: usize, cells: &[Cow<str>]) -> Option<Fault> {
        let width = self.columns.len();
        let short_of_a_needed_value = cells.len() < width && self.labels.is_empty();
        if cells.len() != width && !self.fits(cells) && !short_of_a_needed_value {
            let advice = if self.aligned {
                "Write NA for a missing value."
            } else {
                "Put quotation marks round a cell that holds a comma."
            };
            let row = shorten(&cells.join(" | "));
            return Some(Fault::new(format!(
                "There are {width} columns, but line {line} has {} cells: “{row}”. {advice}",
                cells.len()
            )));
        }
        self.wanted.iter().find_map(|&(index, format)| {
            let cell = cells.get(index)?;
            let reason = match format.read(cell).err()? {
                Unread::Missing => return None,
                Unread::Ambiguous => "could be a decimal or in the thousands. Say which mark is the decimal one with --decimal point or --decimal comma".into(),
                Unread::OtherMark => "has another decimal mark than the rows above it. Mend the cell, or choose with --decimal".into(),
                Unread::NotANumber if cell.len() as u64 > MAX_DIGITS || cell.trim().parse::<f64>().is_ok_and(|_| cell.contains(['e', 'E'])) => {
                    format!("is past the limit of {MAX_DIGITS} digits")
                }
                Unread::NotANumber if self.rows == 0 => "is not a number. Mend the cell, or if the names are on this line, say so with --header".into(),
                Unread::NotANumber => "is not a number. Mend the cell, or write NA to leave the row out".into(),
            };
            Some(Fault::new(format!("“{}” on line {line}, in column {}, {reason}.", shorten(cell.trim()), shorten(&self.columns[index].name))))
        })
    }

    fn finish(mut self, keep_last_row: bool) -> Result<LeftOut, Fault> {
        let last = || self.batch.columns.iter().map(|column| column.last().map_or(0.0, Number::to_f64));
        let totals = last().zip(&self.sums).all(|(last, sum)| (sum - 2.0 * last).abs() <= 1e-11 * last.abs())
            && last().any(|value| value != 0.0);
        if totals
            && self.rows > FEWEST_ROWS_TOTALLED
            && self.wanted.len() > 1
            && !keep_last_row
            && self.left_out.totals == 0
        {
            let line = self.batch.lines.pop().unwrap_or_default();
            if self.unlabelled != (1, true) {
                return Err(Fault::new(format!(
                    "The last row, on line {line}, is the total of the rows above it. Remove it or, if it is data, add --keep-last-row."
                )));
            }
            self.batch.columns.iter_mut().for_each(|column| column.truncate(self.batch.lines.len()));
            self.left_out.totals += 1;
        }
        (self.send)(self.batch)?;
        Ok(self.left_out)
    }
}
