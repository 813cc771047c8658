//! Matrices and their labels, set side by side in character cells.

use unicode_width::UnicodeWidthStr;

use super::{Layout, Line};
use crate::document::{Figure, Grid, Piece, Tone};

/// A rectangle of lines.
type Tile = Vec<Line>;

const FIGURE_GAP: usize = 3;

fn width(tile: &Tile) -> usize {
    tile.iter().map(Line::width).max().unwrap_or(0)
}

pub(super) fn flow(layout: Layout, figures: &[Figure]) -> Vec<Line> {
    let figure = |pieces: &Figure| {
        pack(
            pieces.iter().flat_map(|piece| tiles(layout, piece)),
            1,
            layout.width,
        )
    };
    let rows = pack(figures.iter().flat_map(figure), FIGURE_GAP, layout.width);
    let mut lines: Vec<Line> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if index > 0 && row.len() > 1 && rows[index - 1].len() > 1 {
            lines.push(Line::default());
        }
        lines.extend(row.iter().cloned());
    }
    lines
}

/// Joins tiles into rows no wider than `room`, each centred on the row's middle line.
fn pack(tiles: impl Iterator<Item = Tile>, gap: usize, room: usize) -> Vec<Tile> {
    let mut rows: Vec<Tile> = Vec::new();
    for tile in tiles {
        match rows.last_mut() {
            Some(row) if width(row) + gap + width(&tile) <= room => {
                let (start, height) = (width(row) + gap, row.len().max(tile.len()));
                let above = |tile: &Tile| (height - 1) / 2 - tile.len().saturating_sub(1) / 2;
                row.splice(0..0, vec![Line::default(); above(row)]);
                row.resize(height, Line::default());
                for (line, part) in row.iter_mut().skip(above(&tile)).zip(&tile) {
                    line.pad_to(start);
                    part.spans
                        .iter()
                        .for_each(|(tone, text)| line.push(*tone, text));
                }
            }
            _ => rows.push(tile),
        }
    }
    rows
}

fn tiles(layout: Layout, piece: &Piece) -> Vec<Tile> {
    match piece {
        Piece::Text(text) => vec![layout.wrap(Line::default(), Tone::Plain, text, 2)],
        Piece::Matrix(grid) => matrix(layout, grid),
    }
}

/// One tile, or several if the columns do not all fit. Wrong entries carry a mark as well as a tone.
fn matrix(layout: Layout, grid: &Grid) -> Vec<Tile> {
    let cells = grid.cells.map(|(text, tone)| {
        (
            layout.clean(&if *tone == Tone::Wrong {
                format!("✗ {text}")
            } else {
                text.clone()
            }),
            *tone,
        )
    });
    let (rows, columns) = cells.size();
    let edge = |[only, top, middle, bottom]: [&str; 4], row: usize| {
        layout.clean(match row {
            _ if rows == 1 => only,
            0 => top,
            _ if row + 1 == rows => bottom,
            _ => middle,
        })
    };
    let mut bands = Vec::new();
    let mut band: Tile = (0..rows)
        .map(|row| Line::of(Tone::Plain, &edge(["[", "⎡", "⎢", "⎣"], row)))
        .collect();
    for column in 0..columns {
        let size = cells
            .column(column)
            .map(|(text, _)| text.width())
            .max()
            .unwrap_or(0);
        if column > 0 && width(&band) + size + 4 > layout.width {
            band.iter_mut()
                .for_each(|line| line.push(Tone::Quiet, &layout.clean(" …")));
            bands.push(std::mem::replace(
                &mut band,
                vec![Line::of(Tone::Quiet, &layout.clean("…")); rows],
            ));
        }
        let separator = match column {
            0 => "",
            _ if grid.augmented && column + 1 == columns => " │ ",
            _ => "  ",
        };
        for (line, (text, tone)) in band.iter_mut().zip(cells.column(column)) {
            line.push(
                Tone::Plain,
                &(layout.clean(separator) + &" ".repeat(size - text.width())),
            );
            line.push(*tone, text);
        }
    }
    band.iter_mut()
        .enumerate()
        .for_each(|(row, line)| line.push(Tone::Plain, &edge(["]", "⎤", "⎥", "⎦"], row)));
    bands.push(band);
    bands
}
