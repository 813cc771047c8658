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

/// In fewer rows, the lines that say “more” would leave none for the text.
const LEAST_SCROLLING_HEIGHT: usize = 3;
/// The corners of a frame, the spaces around its title, and the colon before the axes.
const TITLE_EXTRA: usize = 6;
/// Kept free beside the title and the keys.
const BAR_GAP: usize = 2;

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
    let (_, rest) = take_left(area, 1);
    let (inside, _) = take_left(rest, usize::from(area.width).saturating_sub(2));
    inside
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
        for (tone, text) in parts {
            line.push(*tone, &self.layout(0).clean(text));
        }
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

    /// Draws from line `first`, which is kept in range. An edge says when there is more beyond it.
    pub fn scrolled(&mut self, area: Rect, lines: &[Line], first: &mut usize, keys: [&str; 2]) {
        let height = usize::from(area.height);
        *first = (*first).min(lines.len().saturating_sub(height));
        let mut shown: Vec<Line> = lines.iter().skip(*first).take(height).cloned().collect();
        if height >= LEAST_SCROLLING_HEIGHT {
            let [up, down] = keys;
            if *first > 0 {
                shown[0] = self.more(up);
            }
            if *first + height < lines.len() {
                shown[height - 1] = self.more(down);
            }
        }
        self.put(area, &shown);
    }

    fn more(&self, key: &str) -> Line {
        self.line(&[(Tone::Hint, &format!("… more ({key})"))])
    }

    /// Draws a frame, and returns the room inside it.
    pub fn framed(&mut self, area: Rect, title: &str) -> Rect {
        let title = self
            .styled(&self.line(&[(Tone::Plain, &format!(" {title} "))]))
            .style(ratatui::style::Style::reset());
        let border = if self.ascii {
            ASCII_BORDER
        } else {
            border::ROUNDED
        };
        let block = Block::bordered()
            .border_set(border)
            .border_style(theme::style(Tone::Quiet, self.colour))
            .title(title);
        let inside = block.inner(area);
        self.frame.render_widget(block, area);
        indented(inside)
    }

    pub fn plot(&mut self, area: Rect, title: &str, plot: &Plot) {
        let axes = plot.title();
        let fits = title.chars().count() + axes.chars().count() + TITLE_EXTRA < area.width.into();
        let goes_without_saying = plot.x_label == "x" && plot.y_label == "y";
        let inside = if fits && !goes_without_saying {
            self.framed(area, &format!("{title}: {axes}"))
        } else {
            self.framed(area, title)
        };
        let lines = self
            .layout(inside.width.into())
            .plot(plot, inside.height.into());
        self.put(inside, &lines);
    }

    /// Draws the title bar and the keys, and returns the room between them.
    pub fn bars(&mut self, title: &str, trails: &[Line], keys: &Keys) -> Rect {
        let (top, rest) = take_top(self.frame.area(), 1);
        let (body, bottom) = take_top(rest, usize::from(rest.height).saturating_sub(1));
        self.title_bar(indented(top), title, trails);
        self.key_bar(bottom, keys);
        body
    }

    /// The first of `trails` that fits stands at the right.
    fn title_bar(&mut self, area: Rect, title: &str, trails: &[Line]) {
        let width = usize::from(area.width);
        let title = self.line(&[(Tone::Strong, title)]);
        let room = width.saturating_sub(title.width() + BAR_GAP);
        self.put(area, &[title]);
        let fitting = trails.iter().find(|trail| trail.width() <= room);
        if let Some(trail) = fitting.or(trails.last()) {
            let (_, right) = take_left(area, width.saturating_sub(trail.width()));
            self.put(right, std::slice::from_ref(trail));
        }
    }

    /// A key that does not fit is left out.
    fn key_bar(&mut self, area: Rect, keys: &Keys) {
        let mut line = Line::default();
        for (key, what) in keys {
            let part = self.line(&[(Tone::Strong, key), (Tone::Quiet, &format!(" {what}"))]);
            if line.width() + part.width() + BAR_GAP <= area.width.into() {
                line.append(&part);
                line.push(Tone::Plain, "   ");
            }
        }
        self.put(indented(area), &[line]);
    }
}
