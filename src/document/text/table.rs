//! Tables and bar charts in character cells.

use unicode_width::UnicodeWidthStr;

use super::layout::Layout;
use super::line::Line;
use crate::document::{Bar, Tone};

const COLUMN_GAP: &str = "  ";
/// One cell for each tenth.
const BAR_LENGTH: usize = 10;

/// Columns of numbers are set to the right. Columns that do not fit go on underneath.
pub(super) fn table(layout: Layout, rows: &[Vec<String>]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut band = vec![Line::default(); rows.len()];
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let cells: Vec<String> = rows
            .iter()
            .map(|row| layout.clean(row.get(column).map_or("", String::as_str)))
            .collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        let used = band.first().map_or(0, Line::width);
        if column > 0 && used + COLUMN_GAP.len() + width > layout.width {
            lines.append(&mut band);
            lines.push(Line::default());
            band = vec![Line::default(); rows.len()];
        }
        add_column(&mut band, &cells, width);
    }
    lines.append(&mut band);
    lines
}

fn add_column(band: &mut [Line], cells: &[String], width: usize) {
    let is_numeric = cells.iter().skip(1).all(|cell| looks_numeric(cell));
    for (row, (line, cell)) in band.iter_mut().zip(cells).enumerate() {
        let padding = " ".repeat(width - cell.width());
        let text = if is_numeric {
            format!("{COLUMN_GAP}{padding}{cell}")
        } else {
            format!("{COLUMN_GAP}{cell}{padding}")
        };
        let tone = if row == 0 { Tone::Quiet } else { Tone::Plain };
        line.push(tone, &text);
    }
}

fn looks_numeric(cell: &str) -> bool {
    cell.chars()
        .all(|c| c.is_ascii_digit() || "-./e…√".contains(c))
}

pub(super) fn bars(layout: Layout, bars: &[Bar]) -> Vec<Line> {
    let label_widths = bars.iter().map(|bar| layout.clean(&bar.label).width());
    let margin = label_widths.max().unwrap_or(0) + COLUMN_GAP.len();
    bars.iter().map(|own| bar(layout, own, margin)).collect()
}

fn bar(layout: Layout, bar: &Bar, margin: usize) -> Line {
    let filled = (bar.share.clamp(0.0, 1.0) * BAR_LENGTH as f64).round() as usize;
    let rest = format!("{} {}", "░".repeat(BAR_LENGTH - filled), bar.note);
    let mut line = Line::of(Tone::Plain, &layout.clean(&bar.label));
    line.pad_to(margin);
    line.push(Tone::Right, &layout.clean(&"█".repeat(filled)));
    line.push(Tone::Quiet, &layout.clean(&rest));
    line
}
