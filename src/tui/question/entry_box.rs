//! The editor, and the preview beside it or under it.

use ratatui::layout::{Position, Rect};

use crate::dialog::Entry;
use crate::document::text::Line;
use crate::document::{Document, Figure, Piece, Tone};
use crate::tui::canvas::{Canvas, take_left};
use crate::tui::editor::Editor;

const MOST_EDITOR_ROWS: usize = 3;
/// For a preview that is too tall as a figure, and is written on a line.
const MOST_FLAT_PREVIEW_ROWS: usize = 2;
const GAP_BEFORE_PREVIEW: usize = 3;

#[derive(Default)]
pub(super) struct EntryBox {
    lines: Vec<Line>,
    /// The column and the row.
    cursor: Option<(usize, usize)>,
    /// Empty if the preview is among the lines.
    preview_beside: Vec<Line>,
    preview_column: usize,
}

impl EntryBox {
    pub fn new(
        entry: &Entry,
        editor: &Editor,
        reading: Option<&Figure>,
        canvas: &Canvas,
        width: usize,
        most_preview_rows: usize,
    ) -> Self {
        let lead = match entry.label.as_str() {
            "" => "› ".to_owned(),
            label => format!("{label} = "),
        };
        let (tone, text) = match editor.text() {
            "" => (Tone::Quiet, entry.example.as_str()),
            text if editor.is_selected() => (Tone::Focus, text),
            text => (Tone::Plain, text),
        };
        let whole = canvas.line(&[(Tone::Strong, &lead), (tone, text)]);
        let mut preview = match reading {
            Some(figure) if !editor.text().trim().is_empty() => {
                preview_lines(figure, canvas, width, most_preview_rows)
            }
            _ => Vec::new(),
        };
        let preview_width = preview.iter().map(Line::width).max().unwrap_or(0);
        let fits_beside = whole.width() + GAP_BEFORE_PREVIEW + preview_width <= width;

        // The space is the cell that the cursor stands on.
        let to_cursor = format!("{lead}{} ", editor.before_cursor());
        let to_cursor = canvas.line(&[(Tone::Plain, &to_cursor)]).cut(width);
        let column = to_cursor.last().map_or(0, Line::width).saturating_sub(1);
        let row = to_cursor.len().saturating_sub(1);
        let first_row = (row + 1).saturating_sub(MOST_EDITOR_ROWS);

        let mut lines = whole.cut(width);
        if row > 0 {
            // The cursor may be on a row of its own.
            lines.push(Line::default());
        }
        lines.drain(..first_row.min(lines.len()));
        lines.truncate(MOST_EDITOR_ROWS);
        if !fits_beside {
            lines.append(&mut preview);
        }
        Self {
            lines,
            cursor: Some((column, row - first_row)),
            preview_beside: preview,
            preview_column: width.saturating_sub(preview_width),
        }
    }

    pub fn height(&self) -> usize {
        self.lines.len().max(self.preview_beside.len())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.put(area, &self.lines);
        let (_, right) = take_left(area, self.preview_column);
        canvas.put(right, &self.preview_beside);
        if let Some((column, row)) = self.cursor {
            let position = Position::new(
                area.x.saturating_add(column as u16),
                area.y.saturating_add(row as u16),
            );
            if area.contains(position) {
                canvas.frame.set_cursor_position(position);
            }
        }
    }
}

fn preview_lines(reading: &Figure, canvas: &Canvas, width: usize, most_rows: usize) -> Vec<Line> {
    let mut figure = vec![Piece::Text("read as".into())];
    figure.extend(reading.iter().cloned());
    let mut lines = canvas.lines(Document::default().figures([figure]), width);
    if lines.len() > most_rows {
        let flat: String = reading.iter().map(Piece::on_one_line).collect();
        lines = canvas.lines(Document::default().say(format!("read as {flat}")), width);
        lines.truncate(MOST_FLAT_PREVIEW_ROWS);
    }
    for (tone, _) in lines.iter_mut().flat_map(|line| &mut line.spans) {
        if *tone == Tone::Plain {
            *tone = Tone::Quiet;
        }
    }
    lines
}
