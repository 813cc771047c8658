//! Drawing lines, frames and the bars at the top and the bottom. Any size is safe, down to 0×0.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::symbols::border;
use ratatui::text::{self, Span};
use ratatui::widgets::Block;

use super::theme;
use crate::document::text::{Layout, Line};
use crate::document::{Document, Plot, Tone};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Keys, each with what it does.
pub(super) type Keys = Vec<(&'static str, &'static str)>;

pub(super) struct Canvas<'a, 'b> {
    pub frame: &'a mut Frame<'b>,
    pub ascii: bool,
    pub colour: bool,
}

/// The first `rows` of `area`, and the rest.
pub(super) fn take_top(area: Rect, rows: usize) -> (Rect, Rect) {
    let height = area.height.min(rows.try_into().unwrap_or(u16::MAX));
    (
        Rect { height, ..area },
        Rect {
            y: area.y + height,
            height: area.height - height,
            ..area
        },
    )
}

/// The first `columns` of `area`, and the rest.
pub(super) fn take_left(area: Rect, columns: usize) -> (Rect, Rect) {
    let width = area.width.min(columns.try_into().unwrap_or(u16::MAX));
    (
        Rect { width, ..area },
        Rect {
            x: area.x + width,
            width: area.width - width,
            ..area
        },
    )
}

/// `area` with a column left free at each side.
pub(super) fn indented(area: Rect) -> Rect {
    take_left(
        take_left(area, 1).1,
        usize::from(area.width).saturating_sub(2),
    )
    .0
}

impl Canvas<'_, '_> {
    pub fn layout(&self, width: usize) -> Layout {
        Layout {
            width,
            ascii: self.ascii,
        }
    }

    pub fn line(&self, parts: &[(Tone, &str)]) -> Line {
        let mut line = Line::default();
        parts
            .iter()
            .for_each(|(tone, text)| line.push(*tone, &self.layout(0).clean(text)));
        line
    }

    pub fn lines(&self, document: &Document, width: usize) -> Vec<Line> {
        self.layout(width)
            .lines(document)
            .into_iter()
            .flat_map(|line| line.cut(width))
            .collect()
    }

    fn styled(&self, line: &Line) -> text::Line<'static> {
        line.spans
            .iter()
            .map(|(tone, text)| Span::styled(text.clone(), theme::style(*tone, self.colour)))
            .collect()
    }

    pub fn put(&mut self, area: Rect, lines: &[Line]) {
        for (row, line) in area.rows().zip(lines) {
            self.frame.render_widget(self.styled(line), row);
        }
    }

    /// Draws from line `first`, which is kept in range. A line at an edge says when there is more beyond it.
    pub fn scrolled(&mut self, area: Rect, lines: &[Line], first: &mut usize, keys: [&str; 2]) {
        let height = usize::from(area.height);
        *first = (*first).min(lines.len().saturating_sub(height));
        let mut shown: Vec<Line> = lines.iter().skip(*first).take(height).cloned().collect();
        for (hides, index, key) in [
            (*first > 0, 0, keys[0]),
            (
                *first + height < lines.len(),
                height.saturating_sub(1),
                keys[1],
            ),
        ] {
            if hides && height > 2 {
                shown[index] = self.line(&[(Tone::Hint, &format!("… more ({key})"))]);
            }
        }
        self.put(area, &shown);
    }

    /// Draws a frame, and returns the room inside it.
    pub fn framed(&mut self, area: Rect, title: &str) -> Rect {
        let title = self
            .styled(&self.line(&[(Tone::Plain, &format!(" {title} "))]))
            .style(ratatui::style::Style::reset());
        let block = Block::bordered().border_set(if self.ascii {
            ASCII_BORDER
        } else {
            border::ROUNDED
        });
        let block = block
            .border_style(theme::style(Tone::Quiet, self.colour))
            .title(title);
        let inside = block.inner(area);
        self.frame.render_widget(block, area);
        indented(inside)
    }

    pub fn plot(&mut self, area: Rect, title: &str, plot: &Plot) {
        let axes = format!("{} against {}", plot.y_label, plot.x_label);
        let fits = title.chars().count() + axes.chars().count() + 6 < area.width.into();
        let inside = self.framed(
            area,
            &if fits && axes != "y against x" {
                format!("{title}: {axes}")
            } else {
                title.to_owned()
            },
        );
        let lines = self
            .layout(inside.width.into())
            .plot(plot, inside.height.into());
        self.put(inside, &lines);
    }

    /// Draws the title bar and the keys, and returns the room between them. The first of `trails` that fits is used.
    pub fn bars(&mut self, title: &str, trails: &[Line], keys: &Keys) -> Rect {
        let (top, rest) = take_top(self.frame.area(), 1);
        let (body, bottom) = take_top(rest, usize::from(rest.height).saturating_sub(1));
        let (top, title) = (indented(top), self.line(&[(Tone::Strong, title)]));
        let room = usize::from(top.width).saturating_sub(title.width() + 2);
        self.put(top, &[title]);
        if let Some(trail) = trails
            .iter()
            .find(|trail| trail.width() <= room)
            .or(trails.last())
        {
            self.put(
                take_left(top, usize::from(top.width).saturating_sub(trail.width())).1,
                std::slice::from_ref(trail),
            );
        }
        let mut line = Line::default();
        for (key, what) in keys {
            let part = self.line(&[(Tone::Strong, key), (Tone::Quiet, &format!(" {what}"))]);
            if line.width() + part.width() + 2 <= bottom.width.into() {
                part.spans
                    .iter()
                    .for_each(|(tone, text)| line.push(*tone, text));
                line.push(Tone::Plain, "   ");
            }
        }
        self.put(indented(bottom), &[line]);
        body
    }
}
