//! The open dialogues, and the commands that work in all of them.

use super::contract::{Context, Dialog, FrontEnd, Input, Next};
use super::fill::Fill;
use super::view::{Preview, View};
use super::{home, lesson, reading};
use crate::document::{Document, shorten};
use crate::lesson::{Command, Draft, Library, Session};
use crate::progress::Store;
use crate::sheet::SheetFile;

pub enum Start {
    Home,
    Lesson(Box<Session>),
    Fill(Box<SheetFile>),
}

pub struct Tutor {
    /// The last is the one in view. With none, the learner has left.
    dialogs: Vec<Box<dyn Dialog>>,
    context: Context,
    draft: Option<Draft>,
    /// In place of the dialogue's reply, to an input that meant nothing to it.
    refusal: Option<Document>,
    notices: Vec<String>,
    farewell: Document,
}

impl Tutor {
    pub fn new(store: Store, library: Library, front_end: FrontEnd, start: Start) -> Self {
        let mut tutor = Self {
            dialogs: Vec::new(),
            context: Context {
                store,
                library,
                front_end,
                has_new_work: false,
            },
            draft: None,
            refusal: None,
            notices: Vec::new(),
            farewell: Document::default(),
        };
        let first = match start {
            Start::Home => home::menu(&tutor.context),
            Start::Lesson(session) => lesson::dialog(*session),
            Start::Fill(sheet) => Box::new(Fill::new(*sheet)),
        };
        tutor.open(first);
        tutor
    }

    /// `None` once the learner has left.
    pub fn view(&self) -> Option<View> {
        let mut view = self.dialogs.last()?.view(&self.context);
        if let Some(refusal) = self.refusal.clone() {
            match &mut view {
                View::Question(question) => question.reply = refusal,
                View::Menu(menu) => _ = menu.lead.append(refusal),
                View::Reading(_) => {}
            }
        }
        Some(view)
    }

    pub fn preview(&self, text: &str) -> Preview {
        match self.dialogs.last() {
            Some(dialog) => dialog.preview(text, &self.context),
            None => Preview::default(),
        }
    }

    /// Whether `?` asks for a hint, or may be part of an answer.
    pub fn has_lesson_commands(&self) -> bool {
        self.dialogs
            .last()
            .is_some_and(|dialog| dialog.has_lesson_commands())
    }

    pub fn send(&mut self, input: Input) {
        self.refusal = None;
        match input {
            Input::Command(Command::Quit) => self.quit(),
            Input::Command(Command::Menu) => self.open(home::menu(&self.context)),
            Input::Command(Command::Help) if self.has_lesson_commands() => {
                self.dialogs.push(reading::lesson_help(&self.context));
            }
            Input::Command(Command::Help) => self.dialogs.push(reading::short_help()),
            Input::Answer(text) if text.trim_start().starts_with(':') => {
                let name = shorten(text.trim());
                self.refuse(format!("There is no command {name}."));
            }
            _ => self.pass_on(input),
        }
    }

    /// What the editor should hold, if that has changed since the last call.
    pub fn take_draft(&mut self) -> Option<Draft> {
        self.draft.take()
    }

    /// What the learner should be told, apart from the view.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = self.context.store.take_notices();
        notices.append(&mut self.notices);
        notices
    }

    /// Saving may wait for a disk, so a front end shows the view first.
    pub fn save(&mut self) {
        if std::mem::take(&mut self.context.has_new_work) {
            self.context.store.save();
        }
    }

    /// Leaves, after one more try at saving all that is not saved.
    pub fn quit(&mut self) {
        self.context.store.save();
        if self.context.store.has_unsaved_work() {
            self.notices
                .push("Your latest work could not be saved.".into());
        }
        if let Some(dialog) = self.dialogs.last() {
            self.farewell = dialog.farewell(&self.context);
        }
        self.dialogs.clear();
    }

    pub fn farewell(&self) -> &Document {
        &self.farewell
    }

    fn open(&mut self, mut dialog: Box<dyn Dialog>) {
        self.draft = Some(dialog.open(&mut self.context));
        self.dialogs = vec![dialog];
    }

    fn pass_on(&mut self, input: Input) {
        let Some(dialog) = self.dialogs.last_mut() else {
            return;
        };
        match dialog.input(input, &mut self.context) {
            Ok(next) => self.go(next, input),
            Err(fault) => self.notices.push(fault.worded(self.context.voice())),
        }
    }

    fn go(&mut self, next: Next, input: Input) {
        match next {
            Next::Stay => {}
            Next::Edit(draft) => self.draft = Some(draft),
            Next::Ignored => {
                if let Input::Command(command) = input {
                    self.refuse(format!("{command} does not apply here."));
                }
            }
            Next::Over(dialog) => self.dialogs.push(dialog),
            Next::Open(dialog) => self.open(dialog),
            Next::Back if self.dialogs.len() == 1 => self.open(home::menu(&self.context)),
            Next::Back => {
                self.dialogs.pop();
                self.draft = self.dialogs.last().and_then(|dialog| dialog.resume());
            }
            Next::BackWith(command) => {
                self.dialogs.pop();
                self.pass_on(Input::Command(command));
            }
            Next::Quit => self.quit(),
        }
    }

    fn refuse(&mut self, reason: String) {
        self.refusal = Some(Document::hint(reason + " Type :help for the list."));
    }
}
