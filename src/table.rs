//! Files to rows. The layout is decided from a bounded prefix, and a later contradiction is refused.

mod batch;
mod cell;
mod layout;
mod left_out;
mod numbers;
mod records;
mod summaries;
mod text;
mod workbook;

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

pub use batch::Batch;
pub use cell::DecimalMark;
pub use layout::Column;
pub use left_out::LeftOut;
pub use text::read_text;

use crate::document::Fault;
use crate::files::Files;
use layout::Layout;
use records::{Delimiter, Records};
use text::Chunks;

/// What settles a file that could be read in more than one way.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub sheet: Option<String>,
    pub decimal: Option<DecimalMark>,
    /// The line that holds the column names, and 0 for none.
    pub header: Option<usize>,
    /// Names that mark the header, in a table that need not hold numbers.
    pub header_names: Vec<String>,
    pub keep_totals: bool,
}

pub struct Table {
    name: String,
    chunks: Chunks,
    prefix: String,
    layout: Layout,
    keep_totals: bool,
    /// In bytes, where that is known.
    pub size: Option<u64>,
}

impl Table {
    pub fn open(files: &dyn Files, path: &Path, options: &Options) -> Result<Self, Fault> {
        let file = files
            .open(path)
            .map_err(|error| Fault::of_file("read", path, &error))?;
        let table = Self::from_reader(&file.name, file.reader, options)?;
        Ok(Self {
            size: table.size.or(file.size),
            ..table
        })
    }

    pub fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Self, Fault> {
        let open = || -> Result<Self, Fault> {
            let (reader, sheet_size) = workbook::as_text(reader, options.sheet.as_deref())?;
            let mut chunks = Chunks::new(reader);
            let prefix = chunks.next()?.unwrap_or_default();
            let layout =
                Layout::detect(&prefix, sheet_size.map(|_| Delimiter::Byte(b'\t')), options)?;
            // An open quotation can swallow all the rows, and is then the fault to name.
            if layout.body.len() < 2 && layout.columns.iter().all(|column| !column.numeric) {
                let mut records = Records::new(layout.delimiter, 0);
                records
                    .split(&prefix, |_, _| Ok(()))
                    .and_then(|()| records.finish())?;
            }
            Ok(Self {
                name: name.to_owned(),
                chunks,
                prefix,
                layout,
                keep_totals: options.keep_totals,
                size: sheet_size,
            })
        };
        open().map_err(|fault| fault.within(name))
    }

    pub fn columns(&self) -> &[Column] {
        &self.layout.columns
    }

    /// The first rows, as they are written.
    pub fn preview(&self) -> &[Vec<String>] {
        &self.layout.body
    }

    /// Visits every row below the header, with its line number and the bytes read so far.
    pub fn for_each_row(
        mut self,
        mut visit: impl FnMut(usize, &[Cow<str>], u64) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut records = Records::new(self.layout.delimiter, self.layout.columns.len());
        let mut all = || -> Result<(), Fault> {
            let (mut chunk, mut done) = (Some(std::mem::take(&mut self.prefix)), 0);
            while let Some(text) = chunk {
                done += text.len() as u64;
                records.split(&text, |line, cells| {
                    if line > self.layout.header_line {
                        visit(line, cells, done)
                    } else {
                        Ok(())
                    }
                })?;
                chunk = self.chunks.next()?;
            }
            records.finish()
        };
        all().map_err(|fault| fault.within(&self.name))
    }
}
