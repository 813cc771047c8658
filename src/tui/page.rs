//! The layout of every screen that asks something: work and plot above, then the question, then the editor.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, Keys, indented, take_left, take_top};
use super::editor::Editor;
use super::keys::Action;
use crate::document::text::Line;
use crate::document::{Block, Document, Figure, Piece, Plot, Tone};
use crate::lesson::Direction;

/// Prose is harder to read in longer lines.
pub(super) const WIDEST_TEXT: usize = 100;
const MOST_EDITOR_ROWS: usize = 3;
const FEWEST_PLOT_ROWS: usize = 7;

#[derive(Default)]
pub(super) struct Page {
    pub title: String,
    /// Ways of showing the progress, from the longest to the shortest.
    pub trails: Vec<Vec<(Tone, String)>>,
    pub work_title: &'static str,
    /// Versions of the upper panel, from the fullest to the barest.
    pub work: Vec<Document>,
    pub plot: Option<(String, Plot)>,
    /// Whether the plot matters more than the work.
    pub plot_first: bool,
    pub question: Document,
    /// Shown under the question, and kept in view.
    pub reply: Document,
    /// What stands before the editor, and what it shows while empty. With none, there is no editor.
    pub entry: Option<(String, String)>,
    pub preview: Option<Figure>,
    pub keys: Keys,
}

/// What the learner has typed and scrolled to.
#[derive(Default)]
pub(super) struct Desk {
    pub editor: Editor,
    work_scroll: usize,
    /// `None` follows the newest text.
    text_scroll: Option<usize>,
    text_shown: (usize, usize),
}

impl Desk {
    /// Whether `action` was one of editing or scrolling.
    pub fn act(&mut self, action: &Action) -> bool {
        let (first, height) = self.text_shown;
        match action {
            Action::Arrow(Direction::Up) => self.work_scroll = self.work_scroll.saturating_sub(1),
            Action::Arrow(Direction::Down) => self.work_scroll += 1,
            Action::Page(pages) => {
                self.text_scroll = Some(
                    first.saturating_add_signed(pages * height.saturating_sub(2).max(1) as isize),
                )
            }
            _ => return self.editor.edit(action),
        }
        true
    }

    /// Starts on a new question.
    pub fn reset(&mut self, draft: &str) {
        *self = Self::default();
        self.editor.set(draft);
    }
}

impl Page {
    pub fn draw(&self, canvas: &mut Canvas, desk: &mut Desk) {
        let trail = |parts: &Vec<(Tone, String)>| {
            canvas.line(
                &parts
                    .iter()
                    .map(|(tone, text)| (*tone, text.as_str()))
                    .collect::<Vec<_>>(),
            )
        };
        let body = canvas.bars(
            &self.title,
            &self.trails.iter().map(trail).collect::<Vec<_>>(),
            &self.keys,
        );
        let (width, height) = (
            usize::from(indented(body).width).min(WIDEST_TEXT),
            usize::from(body.height),
        );
        let mut text = canvas.lines(&self.question, width);
        let reply = canvas.lines(&self.reply, width);
        let reply_start = text.len();
        text.extend(
            (!reply.is_empty() && !text.is_empty())
                .then(Line::default)
                .into_iter()
                .chain(reply),
        );
        let entry = EntryBox::new(self, canvas, &desk.editor, width, (height / 4).max(1));
        let room = height.saturating_sub(entry.height());
        let usual = if self.work.is_empty() {
            0
        } else {
            (height * if self.plot_first { 13 } else { 9 } / 20).max(8)
        };
        let barest = self.work.last().map_or(0, |work| {
            canvas
                .lines(work, usize::from(body.width).saturating_sub(4))
                .len()
                + 2
        });
        let least = barest
            .max(if self.plot_first {
                FEWEST_PLOT_ROWS + 2
            } else {
                0
            })
            .min(room.saturating_sub(text.len().min(5)));
        let spare = room.saturating_sub(text.len() + 1);
        // With nothing left to ask, the text matters most.
        let least = if self.entry.is_some() { least } else { 0 };
        let (top, rest) = take_top(
            body,
            if spare.max(least) < 3 {
                0
            } else {
                usual.min(spare).max(least)
            },
        );
        self.draw_panels(canvas, top, desk);
        let rest = take_left(indented(rest), width).0;
        let (middle, bottom) = take_top(
            rest,
            (text.len() + 1).min(usize::from(rest.height).saturating_sub(entry.height())),
        );
        let newest = if self.entry.is_none() {
            0
        } else if self.reply.is_empty() {
            text.len()
        } else {
            reply_start
        };
        let mut first = desk.text_scroll.unwrap_or(newest);
        canvas.scrolled(middle, &text, &mut first, ["PgUp", "PgDn"]);
        desk.text_shown = (first, middle.height.into());
        entry.draw(canvas, bottom);
    }

    /// The plot gives way if the work cannot do without its room.
    fn draw_panels(&self, canvas: &mut Canvas, area: Rect, desk: &mut Desk) {
        let (width, rows) = (
            usize::from(area.width),
            usize::from(area.height).saturating_sub(2),
        );
        if rows == 0 {
            return;
        }
        let fitting = |width: usize| {
            self.work
                .iter()
                .map(|work| canvas.lines(work, width.saturating_sub(4)))
                .find(|lines| lines.len() <= rows)
        };
        let shares: &[usize] = if self.plot_first { &[35] } else { &[50, 62] };
        let beside_plot = shares
            .iter()
            .map(|share| width * share / 100)
            .find_map(|width| Some((width, fitting(width)?)));
        let beside_plot = beside_plot.or(self.plot_first.then(|| (width * 35 / 100, Vec::new())));
        let beside_plot = beside_plot.filter(|_| {
            self.plot.is_some() && usize::from(area.height) >= FEWEST_PLOT_ROWS && width >= 50
        });
        let (work_width, mut lines) =
            beside_plot.unwrap_or_else(|| (width, fitting(width).unwrap_or_default()));
        if let Some(barest) = self.work.last().filter(|_| lines.is_empty()) {
            lines = canvas.lines(barest, work_width.saturating_sub(4));
        }
        let (left, right) = take_left(area, work_width);
        let inside = canvas.framed(left, self.work_title);
        canvas.scrolled(inside, &lines, &mut desk.work_scroll, ["Up", "Down"]);
        if let Some((title, plot)) = self.plot.as_ref().filter(|_| !right.is_empty()) {
            canvas.plot(right, title, plot);
        }
    }
}

/// The editor, and the preview beside it or under it.
#[derive(Default)]
struct EntryBox {
    lines: Vec<Line>,
    /// The column and the row.
    cursor: Option<(usize, usize)>,
    preview: Vec<Line>,
    preview_column: usize,
}

impl EntryBox {
    fn new(page: &Page, canvas: &Canvas, editor: &Editor, width: usize, most_rows: usize) -> Self {
        let Some((label, example)) = &page.entry else {
            return Self::default();
        };
        let lead = if label.is_empty() {
            "› ".to_owned()
        } else {
            format!("{label} = ")
        };
        let typed = |text: &str| canvas.line(&[(Tone::Strong, &lead), (Tone::Plain, text)]);
        let mut whole = typed(editor.text());
        if editor.text().is_empty() {
            whole.push(Tone::Quiet, &canvas.layout(0).clean(example));
        }
        let read_as = |figure: &Figure| Document {
            blocks: vec![Block::Figures(vec![
                [vec![Piece::Text("read as".into())], figure.clone()].concat(),
            ])],
        };
        let preview = page
            .preview
            .as_ref()
            .filter(|_| !editor.text().trim().is_empty())
            .map(|figure| canvas.lines(&read_as(figure), width));
        let too_tall = || {
            canvas
                .lines(
                    &Document::of(
                        Tone::Plain,
                        "",
                        format!("read as {}", one_line(page.preview.iter().flatten())),
                    ),
                    width,
                )
                .into_iter()
                .take(2)
                .collect()
        };
        let mut preview = preview
            .map(|lines| {
                if lines.len() > most_rows {
                    too_tall()
                } else {
                    lines
                }
            })
            .unwrap_or_default();
        preview
            .iter_mut()
            .flat_map(|line| &mut line.spans)
            .filter(|(tone, _)| *tone == Tone::Plain)
            .for_each(|span| span.0 = Tone::Quiet);
        let preview_width = preview.iter().map(Line::width).max().unwrap_or(0);
        let beside = whole.width() + preview_width + 3 <= width;
        let before = typed(&format!("{} ", editor.before_cursor())).cut(width);
        let (column, row) = (
            before.last().map_or(0, Line::width).saturating_sub(1),
            before.len() - 1,
        );
        let first = (row + 1).saturating_sub(MOST_EDITOR_ROWS);
        let mut lines: Vec<Line> = whole
            .cut(width)
            .into_iter()
            .chain([Line::default()])
            .skip(first)
            .take(MOST_EDITOR_ROWS)
            .collect();
        lines.pop_if(|line| line.spans.is_empty() && row == 0);
        if !beside {
            lines.append(&mut preview);
        }
        Self {
            lines,
            cursor: Some((column, row - first)),
            preview,
            preview_column: width.saturating_sub(preview_width),
        }
    }

    fn height(&self) -> usize {
        self.lines.len().max(self.preview.len())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.put(area, &self.lines);
        canvas.put(take_left(area, self.preview_column).1, &self.preview);
        let position = self.cursor.map(|(column, row)| {
            Position::new(
                area.x.saturating_add(column as u16),
                area.y.saturating_add(row as u16),
            )
        });
        position
            .filter(|&position| area.contains(position))
            .into_iter()
            .for_each(|position| canvas.frame.set_cursor_position(position));
    }
}

fn one_line<'a>(pieces: impl Iterator<Item = &'a Piece>) -> String {
    let text = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Matrix(grid) => crate::notation::print::inline(&grid.cells, |(text, tone)| {
            if *tone == Tone::Wrong {
                format!("✗{text}")
            } else {
                text.clone()
            }
        }),
    };
    pieces.map(text).collect()
}
