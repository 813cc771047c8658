//! The tutor's view on screen, with what the learner has typed, chosen and scrolled to.

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::widgets::Clear;

use super::burst::{self, Run};
use super::canvas::{Canvas, take_top};
use super::keys::{self, Action};
use super::menu::MenuScreen;
use super::question::QuestionScreen;
use super::reading::ReadingScreen;
use super::terminal;
use crate::dialog::{Input, Tutor, View, noted};
use crate::document::Document;
use crate::lesson::Command;

/// Every frame draws what is in the editor.
const LONGEST_PASTE: usize = 50_000;

pub struct App {
    tutor: Tutor,
    /// `None` once the learner has left.
    view: Option<View>,
    // Each keeps its state while a view of another kind is shown over it.
    question: QuestionScreen,
    menu: MenuScreen,
    reading: ReadingScreen,
    /// Shown over the screen until the next key.
    notices: Vec<String>,
    ascii: bool,
    colour: bool,
}

impl App {
    pub fn new(tutor: Tutor, ascii: bool, colour: bool) -> Self {
        let mut app = Self {
            tutor,
            view: None,
            question: QuestionScreen::default(),
            menu: MenuScreen::default(),
            reading: ReadingScreen::default(),
            notices: Vec::new(),
            ascii,
            colour,
        };
        app.refresh();
        app
    }

    pub fn is_running(&self) -> bool {
        self.view.is_some()
    }

    pub(super) fn into_tutor(self) -> Tutor {
        self.tutor
    }

    /// Returns whether there is something new to tell the learner.
    pub fn save(&mut self) -> bool {
        self.tutor.save();
        let notices = self.tutor.take_notices();
        let has_news = !notices.is_empty();
        self.notices.extend(notices);
        has_news
    }

    /// Takes events that arrived together, and so may be a paste.
    pub fn handle_burst(&mut self, events: Vec<Event>) {
        for run in burst::runs(events) {
            match run {
                Run::Keys(keys) => {
                    for action in keys.iter().filter_map(keys::action) {
                        self.act(&action);
                    }
                }
                Run::Paste { text, is_entered } if self.has_editor() => {
                    self.act(&Action::Paste(text));
                    if is_entered && self.notices.is_empty() {
                        self.act(&Action::Enter);
                    }
                }
                Run::Paste { .. } => {}
            }
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let mut canvas = Canvas {
            frame,
            ascii: self.ascii,
            colour: self.colour,
        };
        match &self.view {
            Some(View::Question(question)) => self.question.draw(question, &mut canvas),
            Some(View::Menu(menu)) => self.menu.draw(menu, &mut canvas),
            Some(View::Reading(reading)) => self.reading.draw(reading, &mut canvas),
            None => {}
        }
        if !self.notices.is_empty() {
            draw_notices(&noted(&self.notices), &mut canvas);
        }
    }

    fn has_editor(&self) -> bool {
        matches!(&self.view, Some(View::Question(question)) if question.entry.is_some())
    }

    fn act(&mut self, action: &Action) {
        self.notices.clear();
        let tutor = &mut self.tutor;
        let has_sent = match (action, &self.view) {
            (_, None) => false,
            (Action::Suspend, _) => return terminal::suspend(),
            (Action::Paste(text), _) if text.chars().count() > LONGEST_PASTE => {
                let refusal = format!(
                    "That is past the limit of {LONGEST_PASTE} characters for a paste. Put it in \
                     a file."
                );
                self.notices.push(refusal);
                return;
            }
            (Action::Command(Command::Quit), _) => send(tutor, Some(Input::Command(Command::Quit))),
            (_, Some(View::Question(question))) => self.question.act(action, question, tutor),
            (_, Some(View::Menu(menu))) => send(tutor, self.menu.act(action, menu)),
            (_, Some(View::Reading(reading))) => send(tutor, self.reading.act(action, reading)),
        };
        if has_sent {
            self.refresh();
        }
    }

    /// After the tutor has taken an input.
    fn refresh(&mut self) {
        self.view = self.tutor.view();
        if let Some(draft) = self.tutor.take_draft() {
            self.question = QuestionScreen::new(&draft);
            self.menu = MenuScreen::default();
        }
        self.reading = ReadingScreen::default();
        match &self.view {
            Some(View::Question(_)) => self.question.follow(&self.tutor),
            Some(View::Menu(menu)) => self.menu.follow(menu),
            Some(View::Reading(_)) => {}
            // What is left to say is said once the screen has closed.
            None => return,
        }
        self.notices.extend(self.tutor.take_notices());
    }
}

/// Returns whether there was an input.
fn send(tutor: &mut Tutor, input: Option<Input>) -> bool {
    if let Some(input) = input {
        tutor.send(input);
    }
    input.is_some()
}

fn draw_notices(notices: &Document, canvas: &mut Canvas) {
    let area = canvas.frame.area();
    let lines = canvas.lines(notices, usize::from(area.width).saturating_sub(4));
    let rows_above = usize::from(area.height).saturating_sub(lines.len() + 2);
    let (_, bottom) = take_top(area, rows_above);
    canvas.frame.render_widget(Clear, bottom);
    let inside = canvas.framed(bottom, "Please note");
    canvas.put(inside, &lines);
}
