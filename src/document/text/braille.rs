//! A plot in character cells, with curves in braille dots.

use super::layout::Layout;
use super::line::Line;
use crate::document::plot::Plot;
use crate::document::scene::{Marker, Position, Scale, Scene, Shape, Stroke, TickRoom};
use crate::document::tone::Tone;
use crate::math::Matrix;

/// The pattern with no dots. Each dot adds a bit to it.
const BRAILLE: u32 = 0x2800;
const DOTS_ACROSS: usize = 2;
const DOTS_DOWN: usize = 4;
/// The bit for each dot of a cell, by row and column.
const DOT_BITS: [[u32; DOTS_ACROSS]; DOTS_DOWN] =
    [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// In less room than this beside its labels, a plot shows nothing of use.
const LEAST_WIDTH: usize = 8;
const LEAST_HEIGHT: usize = 4;
/// A label and the space around it.
const COLUMNS_PER_TICK: usize = 8;
const ROWS_PER_TICK: usize = 2;
/// Asking for fewer can leave a single tick, which gives no scale.
const FEWEST_TICKS: usize = 3;
/// Bounds the work for a piece that runs far off the canvas.
const MOST_STEPS: f64 = 400.0;

#[derive(Clone, Copy)]
enum Cell {
    Symbol(char, Tone),
    Dots(u32, Tone),
}

struct Canvas {
    cells: Matrix<Cell>,
}

impl Cell {
    fn glyph(self, ascii: bool) -> (char, Tone) {
        match self {
            Self::Symbol('◆', tone) if ascii => ('O', tone),
            Self::Symbol(symbol, tone) => (symbol, tone),
            Self::Dots(_, Tone::Wrong) if ascii => ('~', Tone::Wrong),
            Self::Dots(_, tone) if ascii => ('.', tone),
            Self::Dots(bits, tone) => (char::from_u32(BRAILLE | bits).unwrap_or(' '), tone),
        }
    }
}

/// Which of `count` dots is at this share of them, if any is.
fn dot_index(share: f64, count: usize) -> Option<usize> {
    if !(0.0..1.0).contains(&share) {
        return None;
    }
    Some((share * count as f64) as usize)
}

impl Canvas {
    fn dot_row(&self, up: f64) -> Option<usize> {
        dot_index(1.0 - up, self.cells.rows() * DOTS_DOWN)
    }

    /// The row and the column of a dot, if it is on the canvas.
    fn dot_at(&self, at: Position) -> Option<(usize, usize)> {
        let column = dot_index(at.across, self.cells.columns() * DOTS_ACROSS)?;
        Some((self.dot_row(at.up)?, column))
    }

    fn symbol(&mut self, at: Position, symbol: char, tone: Tone) {
        if let Some((row, column)) = self.dot_at(at) {
            self.cells[(row / DOTS_DOWN, column / DOTS_ACROSS)] = Cell::Symbol(symbol, tone);
        }
    }

    fn dot(&mut self, at: Position, tone: Tone) {
        let Some((row, column)) = self.dot_at(at) else {
            return;
        };
        let cell = &mut self.cells[(row / DOTS_DOWN, column / DOTS_ACROSS)];
        let mut bits = DOT_BITS[row % DOTS_DOWN][column % DOTS_ACROSS];
        if let Cell::Dots(earlier, _) = *cell {
            bits |= earlier;
        }
        *cell = Cell::Dots(bits, tone);
    }

    /// A straight piece, in steps that are close enough to leave no gaps.
    fn piece(&mut self, from: Position, to: Position, stroke: Stroke) {
        let across = (to.across - from.across).abs() * (self.cells.columns() * DOTS_ACROSS) as f64;
        let down = (to.up - from.up).abs() * (self.cells.rows() * DOTS_DOWN) as f64;
        let steps = across.max(down).clamp(1.0, MOST_STEPS).ceil();
        for step in 0..=steps as usize {
            let at = from.towards(to, step as f64 / steps);
            match stroke {
                Stroke::Residual => self.symbol(at, '┊', Tone::Hint),
                Stroke::Curve(tone) => self.dot(at, tone),
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Line(stroke, path) => {
                for pair in path.windows(2) {
                    self.piece(pair[0], pair[1], *stroke);
                }
            }
            Shape::Point(Marker::Speck, at) => self.dot(*at, Tone::Plain),
            Shape::Point(Marker::Disc, at) => self.symbol(*at, '●', Tone::Strong),
            Shape::Point(Marker::Diamond, at) => self.symbol(*at, '◆', Tone::Focus),
        }
    }

    /// A row of cells, after its part of the left scale.
    fn line(&self, row: usize, scale: &Scale, ascii: bool) -> Line {
        let margin = scale.label_width();
        let mut ticks = scale.ticks.iter();
        let tick =
            ticks.find(|tick| self.dot_row(tick.share).map(|dot| dot / DOTS_DOWN) == Some(row));
        let edge = match tick {
            Some(tick) => format!("{:>margin$}┤", tick.label),
            None => format!("{:margin$}│", ""),
        };
        let mut line = Line::of(Tone::Quiet, &edge);
        for cell in self.cells.row(row) {
            let (glyph, tone) = cell.glyph(ascii);
            line.push_char(tone, glyph);
        }
        line
    }
}

/// Exactly `height` lines, or none if there is too little room.
pub(super) fn draw(layout: Layout, plot: &Plot, height: usize) -> Vec<Line> {
    let room = TickRoom {
        bottom: layout.width / COLUMNS_PER_TICK,
        left: (height / ROWS_PER_TICK).max(FEWEST_TICKS),
    };
    let scene = Scene::new(plot, room);
    let margin = scene.left.label_width();
    if layout.width < margin + LEAST_WIDTH || height < LEAST_HEIGHT {
        return Vec::new();
    }
    let blank = Cell::Symbol(' ', Tone::Plain);
    let mut canvas = Canvas {
        cells: Matrix::from_fn(height - 1, layout.width - margin - 1, |_, _| blank),
    };
    for shape in &scene.shapes {
        canvas.shape(shape);
    }
    let mut lines: Vec<Line> = (0..height - 1)
        .map(|row| canvas.line(row, &scene.left, layout.ascii))
        .collect();
    let corner = if layout.ascii { '+' } else { '└' };
    let rule = bottom_rule(&scene.bottom, canvas.cells.columns());
    lines.push(Line::of(
        Tone::Quiet,
        &format!("{:margin$}{corner}{rule}", ""),
    ));
    for (_, text) in lines.iter_mut().flat_map(|line| &mut line.spans) {
        *text = layout.clean(text);
    }
    lines
}

/// A rule `width` long with the labels set into it, less any that would touch the one before.
fn bottom_rule(scale: &Scale, width: usize) -> String {
    let mut rule = String::new();
    let mut used = 0;
    for tick in &scale.ticks {
        let length = tick.label.len();
        let Some(last_start) = width.checked_sub(length) else {
            continue;
        };
        let centre = (tick.share * width as f64) as usize;
        let start = centre.saturating_sub(length / 2).min(last_start);
        if start > used || used == 0 {
            rule += &"─".repeat(start - used);
            rule += &tick.label;
            used = start + length;
        }
    }
    rule + &"─".repeat(width - used)
}
