//! A plot in character cells, with curves in braille dots.

use unicode_width::UnicodeWidthStr;

use super::text::Line;
use super::{Plot, Tone};
use crate::math::Matrix;

const BRAILLE: u32 = 0x2800;
/// The bit for each dot of a cell, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

struct Canvas {
    cells: Matrix<(char, Tone)>,
}

impl Canvas {
    /// The dot at these shares of the width and the height, if it is on the canvas.
    fn dot_at(&self, across: f64, up: f64) -> Option<(usize, usize)> {
        let index = |share: f64, dots: usize| {
            (0.0..1.0)
                .contains(&share)
                .then_some((share * dots as f64) as usize)
        };
        index(1.0 - up, self.cells.rows() * 4).zip(index(across, self.cells.columns() * 2))
    }

    fn mark(&mut self, across: f64, up: f64, mark: (char, Tone)) {
        if let Some((row, column)) = self.dot_at(across, up) {
            self.cells[(row / 4, column / 2)] = mark;
        }
    }

    fn dot(&mut self, across: f64, up: f64, tone: Tone) {
        if let Some((row, column)) = self.dot_at(across, up) {
            let cell = &mut self.cells[(row / 4, column / 2)];
            let before = u32::from(cell.0).saturating_sub(BRAILLE);
            *cell = (
                char::from_u32(BRAILLE | before | DOTS[row % 4][column % 2]).unwrap_or(' '),
                tone,
            );
        }
    }

    /// Points along a straight piece, close enough to leave no gaps.
    fn along(&self, from: (f64, f64), to: (f64, f64)) -> impl Iterator<Item = (f64, f64)> + use<> {
        let dots = ((to.0 - from.0).abs() * self.cells.columns() as f64 * 2.0)
            .max((to.1 - from.1).abs() * self.cells.rows() as f64 * 4.0);
        let steps = dots.clamp(1.0, 400.0).ceil();
        (0..=steps as usize)
            .map(move |step| step as f64 / steps)
            .map(move |t| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t))
    }
}

/// Exactly `height` lines, or none if there is too little room.
pub(super) fn draw(plot: &Plot, width: usize, height: usize, ascii: bool) -> Vec<Line> {
    let (x_axis, y_axis) = plot.axes();
    let y_ticks = y_axis.ticks((height / 2).max(3));
    let margin = y_ticks
        .iter()
        .map(|(_, label)| label.len())
        .max()
        .unwrap_or(0);
    if width < margin + 8 || height < 4 {
        return Vec::new();
    }
    let mut canvas = Canvas {
        cells: Matrix::from_fn(height - 1, width - margin - 1, |_, _| (' ', Tone::Plain)),
    };
    let place = |&(x, y): &(f64, f64)| (x_axis.share(x), y_axis.share(y));
    let crowded = plot.is_crowded();
    for (point, &end) in plot.points.iter().zip(&plot.stems).filter(|_| !crowded) {
        canvas
            .along(place(point), place(&(point.0, end)))
            .for_each(|(x, y)| canvas.mark(x, y, ('┊', Tone::Hint)));
    }
    if crowded {
        plot.points
            .iter()
            .map(place)
            .for_each(|(x, y)| canvas.dot(x, y, Tone::Plain));
    }
    for curve in &plot.curves {
        for pair in curve.points.windows(2) {
            canvas
                .along(place(&pair[0]), place(&pair[1]))
                .for_each(|(x, y)| canvas.dot(x, y, curve.tone));
        }
    }
    for (index, (x, y)) in plot
        .points
        .iter()
        .map(place)
        .enumerate()
        .filter(|_| !crowded)
    {
        canvas.mark(
            x,
            y,
            if plot.focus == Some(index) {
                ('◆', Tone::Focus)
            } else {
                ('●', Tone::Strong)
            },
        );
    }
    let glyph = |(symbol, tone): (char, Tone)| match symbol {
        '◆' if ascii => 'O',
        '\u{2800}'..='\u{28ff}' if ascii => {
            if tone == Tone::Wrong {
                '~'
            } else {
                '.'
            }
        }
        _ => symbol,
    };
    let row = |row: usize| {
        let at_row = |(value, _): &&(f64, String)| {
            canvas
                .dot_at(0.0, y_axis.share(*value))
                .is_some_and(|dot| dot.0 / 4 == row)
        };
        let mut line = Line::default();
        match y_ticks.iter().find(at_row) {
            Some((_, label)) => line.push(Tone::Quiet, &format!("{label:>margin$}┤")),
            None => line.push(Tone::Quiet, &format!("{:margin$}│", "")),
        }
        canvas
            .cells
            .row(row)
            .iter()
            .for_each(|&cell| line.push(cell.1, glyph(cell).encode_utf8(&mut [0; 4])));
        line
    };
    let mut axis = format!("{:margin$}{}", "", if ascii { '+' } else { '└' });
    for (value, label) in x_axis.ticks(width / 8) {
        let centre = margin + 1 + (x_axis.share(value) * canvas.cells.columns() as f64) as usize;
        let start = centre
            .saturating_sub(label.len() / 2)
            .max(margin + 1)
            .min(width.saturating_sub(label.len()));
        if start > axis.width() || start == margin + 1 && axis.width() == start {
            axis += &("─".repeat(start - axis.width()) + &label);
        }
    }
    axis += &"─".repeat(width - axis.width());
    (0..height - 1)
        .map(row)
        .chain([Line::of(Tone::Quiet, &axis)])
        .collect()
}
