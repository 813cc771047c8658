//! Matrices and their labels, set side by side in character cells.

use unicode_width::UnicodeWidthStr;

use super::layout::Layout;
use super::line::Line;
use crate::document::figure::{Figure, Grid, Piece};
use crate::document::tone::Tone;

/// A rectangle of lines.
type Tile = Vec<Line>;

const FIGURE_GAP: usize = 3;
const PIECE_GAP: usize = 1;
/// For the later lines of a formula.
const HANGING_INDENT: usize = 2;
/// The space before a column, and the ellipsis that may have to follow it.
const COLUMN_EXTRA: usize = 4;

/// One side of a matrix.
struct Bracket {
    alone: &'static str,
    top: &'static str,
    middle: &'static str,
    bottom: &'static str,
}

const OPENING: Bracket = Bracket {
    alone: "[",
    top: "⎡",
    middle: "⎢",
    bottom: "⎣",
};
const CLOSING: Bracket = Bracket {
    alone: "]",
    top: "⎤",
    middle: "⎥",
    bottom: "⎦",
};

impl Bracket {
    fn add_to(&self, tile: &mut Tile, layout: Layout) {
        let rows = tile.len();
        for (row, line) in tile.iter_mut().enumerate() {
            let part = match row {
                _ if rows == 1 => self.alone,
                0 => self.top,
                _ if row + 1 == rows => self.bottom,
                _ => self.middle,
            };
            line.push(Tone::Plain, &layout.clean(part));
        }
    }
}

fn width(tile: &Tile) -> usize {
    tile.iter().map(Line::width).max().unwrap_or(0)
}

pub(super) fn flow(layout: Layout, figures: &[Figure]) -> Vec<Line> {
    let tiles = figures.iter().flat_map(|pieces| figure(layout, pieces));
    let mut lines = Vec::new();
    let mut was_tall = false;
    for row in pack(tiles, FIGURE_GAP, layout.width) {
        let is_tall = row.len() > 1;
        if is_tall && was_tall {
            lines.push(Line::default());
        }
        was_tall = is_tall;
        lines.extend(row);
    }
    lines
}

fn figure(layout: Layout, pieces: &Figure) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for piece in pieces {
        if let Some(text) = piece.as_text() {
            tiles.push(layout.wrap(Line::default(), Tone::Plain, &text, HANGING_INDENT));
        } else if let Piece::Matrix(grid) = piece {
            tiles.extend(matrix(layout, grid));
        }
    }
    pack(tiles, PIECE_GAP, layout.width)
}

/// Joins tiles into rows no wider than `room`.
fn pack(tiles: impl IntoIterator<Item = Tile>, gap: usize, room: usize) -> Vec<Tile> {
    let mut rows: Vec<Tile> = Vec::new();
    for tile in tiles {
        match rows.last_mut() {
            Some(row) if width(row) + gap + width(&tile) <= room => set_beside(row, &tile, gap),
            _ => rows.push(tile),
        }
    }
    rows
}

/// Adds `tile` at the right, with the middle lines of the two level.
fn set_beside(row: &mut Tile, tile: &Tile, gap: usize) {
    let start = width(row) + gap;
    let height = row.len().max(tile.len());
    let above_row = middle_line(height) - middle_line(row.len());
    let above_tile = middle_line(height) - middle_line(tile.len());
    row.splice(0..0, vec![Line::default(); above_row]);
    row.resize(height, Line::default());
    for (line, part) in row.iter_mut().skip(above_tile).zip(tile) {
        line.pad_to(start);
        line.append(part);
    }
}

fn middle_line(height: usize) -> usize {
    height.saturating_sub(1) / 2
}

/// One tile, or several if the columns do not all fit.
fn matrix(layout: Layout, grid: &Grid) -> Vec<Tile> {
    let texts = grid.texts("✗ ").map(|text| layout.clean(text));
    let mut bands = Vec::new();
    let mut band = vec![Line::default(); texts.rows()];
    OPENING.add_to(&mut band, layout);
    for column in 0..texts.columns() {
        let widths = texts.column(column).map(|text| text.width());
        let size = widths.max().unwrap_or(0);
        if column > 0 && width(&band) + size + COLUMN_EXTRA > layout.width {
            for line in &mut band {
                line.push(Tone::Quiet, &layout.clean(" …"));
            }
            bands.push(band);
            band = vec![Line::of(Tone::Quiet, &layout.clean("…")); texts.rows()];
        }
        let separator = layout.clean(match column {
            0 => "",
            _ if grid.has_rule_before(column) => " │ ",
            _ => "  ",
        });
        for (row, line) in band.iter_mut().enumerate() {
            let text = &texts[(row, column)];
            line.push(Tone::Plain, &separator);
            line.push(Tone::Plain, &" ".repeat(size - text.width()));
            line.push(grid.tone((row, column)), text);
        }
    }
    CLOSING.add_to(&mut band, layout);
    bands.push(band);
    bands
}
