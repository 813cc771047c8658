//! A question, with the editor that it is answered in.

mod entry_box;
mod layout;
mod panels;

pub(super) use layout::WIDEST_TEXT;

use super::canvas::{Canvas, Keys};
use super::editor::Editor;
use super::keys::{self, Action};
use crate::dialog::{Control, Input, Offer, Preview, Question, Tutor};
use crate::lesson::{Command, Direction, Draft};
use layout::{Page, Scrolling};

#[derive(Default)]
pub(super) struct QuestionScreen {
    editor: Editor,
    preview: Preview,
    scrolling: Scrolling,
    /// Whether a matrix is being entered row by row.
    is_by_rows: bool,
}

impl QuestionScreen {
    pub fn new(draft: &Draft) -> Self {
        Self {
            editor: Editor::new(draft),
            ..Self::default()
        }
    }

    /// After the question or its reply has changed.
    pub fn follow(&mut self, tutor: &Tutor) {
        self.scrolling = Scrolling::default();
        self.update_preview(tutor);
    }

    /// Returns whether the tutor was sent an input.
    pub fn act(&mut self, action: &Action, question: &Question, tutor: &mut Tutor) -> bool {
        let text = self.editor.text().to_owned();
        let offers = &question.offers;
        let input = match *action {
            Action::Escape => Input::Leave(&text),
            Action::Command(command) => Input::Command(command),
            Action::Arrow(direction) if Offer::is_among(control_of(direction), offers) => {
                Input::Arrow(direction, &text)
            }
            Action::Arrow(Direction::Up) => {
                self.scrolling.work_by(-1);
                return false;
            }
            Action::Arrow(Direction::Down) => {
                self.scrolling.work_by(1);
                return false;
            }
            Action::Page(pages) => {
                self.scrolling.text_by_pages(pages);
                return false;
            }
            Action::Enter if question.entry.is_none() => Input::Pass,
            _ if question.entry.is_none() => match action.offered_command(offers) {
                Some(command) => Input::Command(command),
                None => return false,
            },
            Action::Enter => return self.enter(text.trim(), tutor),
            Action::Tab => Input::More(&text),
            _ if action.character() == Some('?') && tutor.has_lesson_commands() => {
                Input::Command(Command::Hint)
            }
            _ => {
                self.editor.edit(action);
                self.update_preview(tutor);
                return false;
            }
        };
        tutor.send(input);
        true
    }

    pub fn draw(&mut self, question: &Question, canvas: &mut Canvas) {
        let page = Page {
            question,
            preview: &self.preview,
            editor: &self.editor,
            keys: self.keys(question),
        };
        page.draw(canvas, &mut self.scrolling);
    }

    fn enter(&mut self, text: &str, tutor: &mut Tutor) -> bool {
        // A command may be typed after an answer that is still in the editor.
        let start = self.editor.text().rfind(':').unwrap_or(0);
        if let Some(command) = Command::parse(&self.editor.text()[start..]) {
            self.editor.remove_command(start);
            tutor.send(Input::Command(command));
            return true;
        }
        // Each Enter adds `; `, so a text that still ends in `;` has an empty row, which ends it.
        let has_more_rows = if self.is_by_rows {
            !text.ends_with(';')
        } else {
            self.preview.is_lone_row
        };
        self.is_by_rows = has_more_rows;
        if has_more_rows {
            self.editor = Editor::new(&Draft::unfinished(&format!("{text}; ")));
            self.update_preview(tutor);
            return false;
        }
        tutor.send(Input::Answer(text.trim_end_matches(';')));
        true
    }

    fn update_preview(&mut self, tutor: &Tutor) {
        let text = self.editor.text();
        self.is_by_rows &= !text.is_empty();
        self.preview = tutor.preview(text);
    }

    fn keys(&self, question: &Question) -> Keys {
        if self.is_by_rows {
            return vec![
                ("Enter", "next row; on an empty row, check"),
                ("Ctrl-U", "start again"),
                ("Esc", "menu"),
            ];
        }
        let mut keys = keys::named(&question.offers, question.entry.is_some());
        if self.editor.is_selected() && !Offer::is_among(Control::UpDown, &question.offers) {
            // The bar has room for only one of the two.
            keys.retain(|(key, _)| *key != "F2");
            keys.insert(1, ("Left", "edit"));
        }
        keys
    }
}

fn control_of(direction: Direction) -> Control {
    match direction {
        Direction::Up | Direction::Down => Control::UpDown,
        Direction::Left | Direction::Right => Control::LeftRight,
    }
}
