//! Where the parts of a question go: work and plot above, then the text, then the editor.

use super::entry_box::EntryBox;
use super::panels::{FEWEST_PLOT_ROWS, Panels};
use crate::dialog::{Position, Preview, Question};
use crate::document::text::Line;
use crate::document::{Document, Tone};
use crate::lesson::StepStatus;
use crate::tui::canvas::{Canvas, Keys, indented, take_left, take_top};
use crate::tui::editor::Editor;

/// Prose is harder to read in longer lines.
pub(in crate::tui) const WIDEST_TEXT: usize = 100;
/// The panels take this share of the height, and more when the question is about the plot.
const PANEL_PERCENT: usize = 45;
const PLOT_PERCENT: usize = 65;
const USUAL_FEWEST_PANEL_ROWS: usize = 8;
/// The text keeps this many rows, however much room the work needs.
const FEWEST_TEXT_ROWS: usize = 5;
/// A frame, and one row in it.
const SMALLEST_PANEL: usize = 3;

pub(super) struct Page<'a> {
    pub question: &'a Question,
    pub preview: &'a Preview,
    pub editor: &'a Editor,
    pub keys: Keys,
}

#[derive(Default)]
pub(super) struct Scrolling {
    first_work_line: usize,
    /// `None` follows the newest text.
    first_text_line: Option<usize>,
    /// These two are as last drawn.
    first_line_shown: usize,
    text_rows: usize,
}

impl Scrolling {
    pub fn work_by(&mut self, lines: isize) {
        self.first_work_line = self.first_work_line.saturating_add_signed(lines);
    }

    pub fn text_by_pages(&mut self, pages: isize) {
        // The first and the last row may only say that there is more.
        let page = self.text_rows.saturating_sub(2).max(1) as isize;
        self.first_text_line = Some(self.first_line_shown.saturating_add_signed(pages * page));
    }
}

impl Page<'_> {
    pub fn draw(&self, canvas: &mut Canvas, scrolling: &mut Scrolling) {
        let body = canvas.bars(&self.title(), &self.trails(canvas), &self.keys);
        let width = usize::from(indented(body).width).min(WIDEST_TEXT);
        let height = usize::from(body.height);
        let (text, newest) = self.text(canvas, width);
        let entry = match &self.question.entry {
            Some(entry) => {
                let figure = self.preview.figure.as_ref();
                EntryBox::new(
                    entry,
                    self.editor,
                    figure,
                    canvas,
                    width,
                    (height / 4).max(1),
                )
            }
            None => EntryBox::default(),
        };

        let panels = Panels::new(self.question, self.preview);
        let needed = panels.fewest_rows(canvas, body.width.into());
        let room = height.saturating_sub(entry.height());
        let (top, rest) = take_top(body, self.panel_rows(height, room, text.len(), needed));
        panels.draw(canvas, top, &mut scrolling.first_work_line);

        let (column, _) = take_left(indented(rest), width);
        let text_room = usize::from(column.height).saturating_sub(entry.height());
        let (middle, bottom) = take_top(column, (text.len() + 1).min(text_room));
        let mut first = scrolling.first_text_line.unwrap_or(newest);
        canvas.scrolled(middle, &text, &mut first, ["PgUp", "PgDn"]);
        scrolling.first_line_shown = first;
        scrolling.text_rows = middle.height.into();
        entry.draw(canvas, bottom);
    }

    fn title(&self) -> String {
        match &self.question.model {
            Some(model) => format!("{} · {model}", self.question.title),
            None => self.question.title.clone(),
        }
    }

    /// Ways of showing how far the learner has come, from the longest to the shortest.
    fn trails(&self, canvas: &Canvas) -> Vec<Line> {
        let Some(position) = &self.question.position else {
            return Vec::new();
        };
        let count = format!(" step {} of {}", position.step, position.steps);
        let count = canvas.line(&[(Tone::Plain, &count)]);
        if position.trail.is_empty() {
            vec![count]
        } else if self.question.entry.is_none() {
            vec![canvas.line(&[(Tone::Right, "✓ Lesson complete")])]
        } else {
            let roomy = trail(position, "  ", " ✓", canvas);
            vec![roomy, trail(position, " ", "✓", canvas), count]
        }
    }

    /// The lines between the panels and the editor, and the first that must be in view.
    fn text(&self, canvas: &Canvas, width: usize) -> (Vec<Line>, usize) {
        let question = self.question;
        let mut asked = Document::default();
        // In a lesson, a reply means that the step before has been left behind.
        if question.reply.is_empty() || question.position.is_none() {
            asked.append(question.result.clone());
        }
        asked.append(question.remarks.clone());
        asked.gap().append(question.prompt.clone());
        let mut lines = Vec::new();
        if question.work.is_none() {
            lines.push(Line::default());
        }
        lines.extend(canvas.lines(&asked, width));
        let newest = if question.entry.is_some() {
            lines.len()
        } else {
            0
        };
        if !question.reply.is_empty() {
            lines.push(Line::default());
            lines.extend(canvas.lines(&question.reply, width));
        }
        (lines, newest)
    }

    /// `room` is what the editor leaves of `height`, and `needed` what the barest work takes.
    fn panel_rows(&self, height: usize, room: usize, text_rows: usize, needed: usize) -> usize {
        if self.question.work.is_none() {
            return 0;
        }
        let (percent, needed) = if self.question.is_about_plot {
            (PLOT_PERCENT, needed.max(FEWEST_PLOT_ROWS + 2))
        } else {
            (PANEL_PERCENT, needed)
        };
        let usual = (height * percent / 100).max(USUAL_FEWEST_PANEL_ROWS);
        let spare = room.saturating_sub(text_rows + 1);
        // With nothing left to ask, the text matters most.
        let least = match self.question.entry {
            Some(_) => needed.min(room.saturating_sub(text_rows.min(FEWEST_TEXT_ROWS))),
            None => 0,
        };
        if spare.max(least) < SMALLEST_PANEL {
            0
        } else {
            usual.min(spare).max(least)
        }
    }
}

fn trail(position: &Position, gap: &str, tick: &str, canvas: &Canvas) -> Line {
    let mut line = Line::default();
    for (label, status) in &position.trail {
        let (tone, text) = match status {
            StepStatus::Done => (Tone::Right, format!("{gap}{label}{tick}")),
            StepStatus::Passed => (Tone::Plain, format!("{gap}{label}")),
            StepStatus::Current => (Tone::Strong, format!("{gap}[{label}]")),
            StepStatus::Ahead => (Tone::Quiet, format!("{gap}{label}")),
        };
        line.push(tone, &canvas.layout(0).clean(&text));
    }
    line
}
