//! Lines to cells, with the number of the line that each record starts on.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::document::Fault;

/// A quotation that runs on for more lines than this was never meant as one.
const MAX_QUOTED_LINES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    Byte(u8),
    Spaces,
}

pub(super) struct Records {
    delimiter: Delimiter,
    /// How many cells a row should have, or 0 if that is not known yet.
    width: usize,
    quoted: csv_core::Reader,
    line: usize,
    /// A record whose quotation is still open, and its first line.
    open: Option<(usize, String)>,
}

/// A line that starts with `#`, unless that is a spreadsheet's error value such as `#N/A`, or an id such as `#12`.
pub(super) fn is_comment(first_cell: &str) -> bool {
    first_cell
        .trim_start()
        .strip_prefix('#')
        .is_some_and(|rest| {
            let error_value = rest.trim_end().ends_with(['!', '?'])
                && !rest.contains(|c: char| c.is_lowercase() || c == ' ');
            !error_value
                && !rest.starts_with(|c: char| c.is_ascii_digit())
                && !rest.trim_end().eq_ignore_ascii_case("N/A")
        })
}

/// A row of dashes, such as stands under a header, or a Markdown fence.
pub(super) fn is_rule(cells: &[Cow<str>]) -> bool {
    cells
        .iter()
        .all(|cell| cell.chars().all(|c| "-=:_` ".contains(c)))
}

impl Records {
    pub fn new(delimiter: Delimiter, width: usize) -> Self {
        let byte = if let Delimiter::Byte(byte) = delimiter {
            byte
        } else {
            b' '
        };
        Self {
            delimiter,
            width,
            quoted: ReaderBuilder::new().delimiter(byte).build(),
            line: 0,
            open: None,
        }
    }

    /// Visits each record in `text`, which holds whole lines.
    pub fn split(
        &mut self,
        text: &str,
        mut visit: impl FnMut(usize, &[Cow<str>]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let bytes = text.as_bytes();
        let simple = match self.delimiter {
            Delimiter::Byte(byte)
                if self.open.is_none() && memchr::memchr(b'"', bytes).is_none() =>
            {
                Some(byte)
            }
            _ => None,
        };
        let (mut cells, mut start) = (Vec::new(), 0);
        let unfinished = (!text.is_empty() && !text.ends_with(['\n', '\r'])).then_some(text.len());
        for end in
            memchr::memchr3_iter(simple.unwrap_or(b'\n'), b'\n', b'\r', bytes).chain(unfinished)
        {
            let (piece, ending) = (&text[start..end], bytes.get(end).copied());
            start = end + 1;
            if ending == Some(b'\n') && end > 0 && bytes[end - 1] == b'\r' {
                continue;
            }
            if simple.is_some() {
                cells.push(Cow::Borrowed(piece));
                if ending == simple {
                    continue;
                }
            }
            self.line += 1;
            if let Some(line) = if simple.is_some() {
                Some(self.line)
            } else {
                self.split_line(piece, &mut cells)?
            } {
                visit(line, &cells)?;
            }
            cells.clear();
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), Fault> {
        match &self.open {
            Some((line, _)) => Err(Fault::new(format!(
                "A quotation mark on line {line} is not closed in its row. Close it or remove it."
            ))),
            None => Ok(()),
        }
    }

    /// Fills `cells`, and gives the record's first line once it is complete.
    fn split_line<'a>(
        &mut self,
        line: &'a str,
        cells: &mut Vec<Cow<'a, str>>,
    ) -> Result<Option<usize>, Fault> {
        let is_row = |text: &str| matches!(self.delimiter, Delimiter::Byte(byte) if self.width > 1 && text.split(char::from(byte)).count() >= self.width);
        // A stray quotation mark would swallow whole rows.
        if self.open.as_ref().is_some_and(|(first, start)| {
            self.line - first > MAX_QUOTED_LINES || is_row(start) && is_row(line)
        }) {
            self.finish()?;
        }
        match (self.open.take(), self.delimiter) {
            (None, Delimiter::Spaces) if !line.contains('"') || is_comment(line) => {
                cells.extend(line.split_ascii_whitespace().map(Cow::Borrowed));
                // Names with a space in them are told apart by wider gaps.
                let wide = || {
                    line.split("  ")
                        .map(str::trim)
                        .filter(|cell| !cell.is_empty())
                };
                if cells.len() != self.width && wide().count() == self.width {
                    *cells = wide().map(Cow::Borrowed).collect();
                }
            }
            (None, Delimiter::Byte(byte)) if !line.contains('"') || is_comment(line) => {
                cells.extend(line.split(char::from(byte)).map(Cow::Borrowed));
            }
            (open, _) => {
                let (first, record) = open
                    .map_or((self.line, line.to_owned()), |(first, start)| {
                        (first, format!("{start} {line}"))
                    });
                let Some(found) = self.unquote(&record) else {
                    self.open = Some((first, record));
                    return Ok(None);
                };
                cells.extend(
                    found
                        .into_iter()
                        .filter(|cell| self.delimiter != Delimiter::Spaces || !cell.is_empty())
                        .map(Cow::Owned),
                );
                return Ok(Some(first));
            }
        }
        Ok(Some(self.line))
    }

    /// `None` if a quotation is still open at the end.
    fn unquote(&mut self, record: &str) -> Option<Vec<String>> {
        self.quoted.reset();
        let record = format!("{record}\n");
        let (mut input, mut output, mut cells) =
            (record.as_bytes(), vec![0; record.len()], Vec::new());
        loop {
            // Spaces before an opening quotation mark would hide it.
            let padding = input.iter().take_while(|&&byte| byte == b' ').count();
            let (result, read, written) = self.quoted.read_field(&input[padding..], &mut output);
            let ReadFieldResult::Field { record_end } = result else {
                return None;
            };
            cells.push(String::from_utf8_lossy(&output[..written]).into_owned());
            input = &input[padding + read..];
            if record_end {
                return Some(cells);
            }
        }
    }
}
