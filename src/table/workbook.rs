//! A spreadsheet as tab-separated text, one line for each row.

use std::io::{Cursor, Read};

use calamine::{Data, Reader};

use super::text::unreadable;
use crate::document::Fault;
use crate::notation::print;

/// How xlsx and ods files, and the older xls, begin.
const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The text in `reader`. For a workbook, that is one sheet, and its length is given too.
pub(super) fn as_text(
    mut reader: impl Read + Send + 'static,
    sheet: Option<&str>,
) -> Result<(Box<dyn Read + Send>, Option<u64>), Fault> {
    let mut bytes = Vec::new();
    reader
        .by_ref()
        .take(4)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if !SIGNATURES.contains(&bytes.as_slice()) {
        return match sheet {
            Some(_) => Err(Fault::new(
                "This is a text file, so it has no sheets. Leave out --sheet.",
            )),
            None => Ok((Box::new(Cursor::new(bytes).chain(reader)), None)),
        };
    }
    reader.read_to_end(&mut bytes).map_err(unreadable)?;
    let text = sheet_text(&bytes, sheet)?;
    let size = text.len() as u64;
    Ok((Box::new(Cursor::new(text)), Some(size)))
}

fn sheet_text(bytes: &[u8], wanted: Option<&str>) -> Result<String, Fault> {
    let damaged = |error: calamine::Error| {
        Fault::new(format!(
            "This cannot be read as a spreadsheet ({error}). Save it again as xlsx, ods or CSV."
        ))
    };
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let names = workbook.sheet_names();
    let candidates: Vec<&String> = match wanted {
        Some(wanted) => names
            .iter()
            .filter(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase())
            .collect(),
        None => names.iter().collect(),
    };
    let choose = |why: &str| {
        Fault::new(format!(
            "{why} Choose one with --sheet: {}.",
            print::list(&names)
        ))
    };
    let mut filled = Vec::new();
    for name in &candidates {
        let range = workbook.worksheet_range(name).map_err(damaged)?;
        if wanted.is_some()
            || range
                .used_cells()
                .any(|(.., cell)| matches!(cell, Data::Float(_) | Data::Int(_)))
        {
            filled.push(range);
        }
        if filled.len() > 1 {
            return Err(choose("Several sheets hold numbers."));
        }
    }
    let range = match (filled.pop(), candidates.first()) {
        (Some(range), _) => range,
        (None, Some(first)) => workbook.worksheet_range(first).map_err(damaged)?,
        (None, None) => {
            return Err(choose(&format!(
                "There is no sheet “{}”.",
                wanted.unwrap_or_default()
            )));
        }
    };
    let above = "\n".repeat(range.start().map_or(0, |(row, _)| row as usize));
    Ok(above
        + &range
            .rows()
            .map(|row| row.iter().map(cell_text).collect::<Vec<_>>().join("\t") + "\n")
            .collect::<String>())
}

fn cell_text(cell: &Data) -> String {
    match cell {
        // A spreadsheet shows 15 digits, and what lies beyond them is binary noise.
        Data::Float(value) if value.fract() != 0.0 => format!("{value:.14e}")
            .parse()
            .unwrap_or(*value)
            .to_string(),
        Data::DateTime(_) => "(a date)".into(),
        Data::String(text) => format!(
            "\"{}\"",
            text.replace(['\n', '\r'], " ").replace('"', "\"\"")
        ),
        other => other.to_string(),
    }
}
