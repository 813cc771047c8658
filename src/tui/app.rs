//! The stack of screens, and what they share.

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::widgets::Clear;

use super::canvas::{Canvas, take_top};
use super::keys::{self, Action};
use super::{Start, screens, terminal};
use crate::document::{Document, Fault, Tone};
use crate::lesson::{self, Attempt, Library};
use crate::progress::{Planner, Store};

/// Every frame draws what is in the editor.
const LONGEST_PASTE: usize = 50_000;

pub(super) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas);
    fn act(&mut self, action: Action, shared: &mut Shared) -> Result<Next, Fault>;
}

pub(super) enum Next {
    Stay,
    /// A screen on top of this one.
    Over(Box<dyn Screen>),
    /// A screen in place of all that are open.
    Open(Box<dyn Screen>),
    /// To the screen underneath, or else home.
    Back,
    /// Back, and then this action there.
    BackWith(Action),
    Quit,
}

pub(super) struct Shared {
    pub store: Store,
    pub library: Library,
    pub unsaved: Vec<(Attempt, Vec<lesson::Event>)>,
    pub progress: fn(f64),
}

impl Shared {
    pub fn planner(&self) -> Planner<'_> {
        Planner {
            record: &self.store.record,
            library: &self.library,
        }
    }
}

pub struct App {
    screens: Vec<Box<dyn Screen>>,
    shared: Shared,
    /// Shown over the screen until the next key.
    notices: Vec<String>,
    ascii: bool,
    colour: bool,
}

impl App {
    pub fn new(mut store: Store, start: Start, ascii: bool, colour: bool) -> Self {
        let notices = store.take_notices();
        let mut shared = Shared {
            library: store.library(),
            store,
            unsaved: Vec::new(),
            progress: |_| {},
        };
        let screen = match start {
            Start::Home => screens::home(&shared),
            Start::Lesson(session) => screens::lesson(*session, &mut shared),
            Start::Fill(filling, path) => screens::fill(*filling, path),
        };
        Self {
            screens: vec![screen],
            shared,
            notices,
            ascii,
            colour,
        }
    }

    pub(super) fn report_progress_with(&mut self, progress: fn(f64)) {
        self.shared.progress = progress;
    }

    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.shared.unsaved.is_empty()
    }

    /// Returns whether there is something new to tell the learner.
    pub fn save(&mut self) -> bool {
        for (attempt, events) in std::mem::take(&mut self.shared.unsaved) {
            self.shared.store.save(&attempt, &events);
        }
        let notices = self.shared.store.take_notices();
        self.notices.extend(notices.iter().cloned());
        !notices.is_empty()
    }

    pub fn handle(&mut self, event: &Event) {
        match keys::action(event) {
            Some(Action::Quit) => self.screens.clear(),
            Some(Action::Paste(text)) if text.chars().count() > LONGEST_PASTE => {
                self.notices.push(format!(
                    "That is past the limit of {LONGEST_PASTE} characters for a paste. Put it in a file."
                ));
            }
            Some(Action::Suspend) => terminal::suspend(),
            Some(action) => {
                self.notices.clear();
                self.act(action);
            }
            None => {}
        }
    }

    fn act(&mut self, action: Action) {
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        match screen.act(action, &mut self.shared) {
            Err(fault) => self.notices.push(fault.message),
            Ok(Next::Stay) => {}
            Ok(Next::Over(screen)) => self.screens.push(screen),
            Ok(Next::Open(screen)) => self.screens = vec![screen],
            Ok(Next::Quit) => self.screens.clear(),
            Ok(Next::Back) if self.screens.len() == 1 => {
                self.screens = vec![screens::home(&self.shared)]
            }
            Ok(Next::Back) => _ = self.screens.pop(),
            Ok(Next::BackWith(action)) => {
                self.screens.pop();
                self.act(action);
            }
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (area, mut canvas) = (
            frame.area(),
            Canvas {
                frame,
                ascii: self.ascii,
                colour: self.colour,
            },
        );
        self.screens
            .last_mut()
            .into_iter()
            .for_each(|screen| screen.draw(&mut canvas));
        if !self.notices.is_empty() {
            let mut document = Document::default();
            self.notices
                .iter()
                .for_each(|notice| _ = document.note(Tone::Hint, "!", notice));
            let lines = canvas.lines(&document, usize::from(area.width).saturating_sub(4));
            let bottom = take_top(
                area,
                usize::from(area.height).saturating_sub(lines.len() + 2),
            )
            .1;
            canvas.frame.render_widget(Clear, bottom);
            let inside = canvas.framed(bottom, "Please note");
            canvas.put(inside, &lines);
        }
    }
}
