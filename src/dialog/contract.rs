//! What a dialogue is, and what it is given.

use super::view::{Preview, View};
use crate::document::{Document, Fault, Voice};
use crate::files::Files;
use crate::lesson::{Attempt, Command, Direction, Draft, Event, Library};
use crate::problem::{Problem, Spec};
use crate::progress::{Planner, Store};

pub(super) trait Dialog {
    fn view(&self, context: &Context) -> View;

    /// A fault is shown as a notice, and the dialogue stays as it is.
    fn input(&mut self, input: Input, context: &mut Context) -> Result<Next, Fault>;

    fn preview(&self, _text: &str, _context: &Context) -> Preview {
        Preview::default()
    }

    /// Called once, before the first view. Returns what the editor starts with.
    fn open(&mut self, _context: &mut Context) -> Draft {
        Draft::default()
    }

    /// Called when a dialogue that was over this one closes. Returns any change to the editor.
    fn resume(&self) -> Option<Draft> {
        None
    }

    /// Whether it has a lesson's hints and other commands, or leads to them.
    fn has_lesson_commands(&self) -> bool {
        false
    }

    /// What a transcript ends with, if the learner leaves from here.
    fn farewell(&self, _context: &Context) -> Document {
        Document::default()
    }
}

/// A text is what the editor holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    Answer(&'a str),
    /// Going on with nothing typed, and nothing erased.
    Pass,
    Command(Command),
    /// From a menu, counting from 0.
    Choice(usize),
    Leave(&'a str),
    /// Asks for smaller pieces, or for the rest of a name.
    More(&'a str),
    Arrow(Direction, &'a str),
}

pub(super) enum Next {
    Stay,
    /// Stay, with this in the editor.
    Edit(Draft),
    /// The input means nothing here.
    Ignored,
    /// A dialogue on top of this one.
    Over(Box<dyn Dialog>),
    /// A dialogue in place of all that are open.
    Open(Box<dyn Dialog>),
    /// To the dialogue underneath, or else home.
    Back,
    /// Back, and then this command there.
    BackWith(Command),
    Quit,
}

/// What dialogues need to know of a front end.
pub struct FrontEnd {
    pub medium: Medium,
    pub voice: &'static dyn Voice,
    /// Its own part of the help.
    pub help: Document,
    /// Told the share of a long file that has been read.
    pub on_progress: fn(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Drawn afresh each time, with an editor and a preview.
    Screen,
    /// Only ever added to, a line at a time.
    Transcript,
}

pub(super) struct Context {
    pub store: Store,
    pub library: Library,
    pub front_end: FrontEnd,
    /// Whether there is work that no save has been tried on.
    pub has_new_work: bool,
}

impl<'a> Input<'a> {
    /// An answer, or a command as it is typed.
    pub fn of_line(line: &'a str) -> Self {
        match Command::parse(line) {
            Some(command) => Self::Command(command),
            None => Self::Answer(line),
        }
    }
}

impl Context {
    pub fn planner(&self) -> Planner<'_> {
        Planner {
            record: &self.store.record,
            library: &self.library,
        }
    }

    pub fn files(&self) -> &dyn Files {
        self.library.files()
    }

    pub fn voice(&self) -> &'static dyn Voice {
        self.front_end.voice
    }

    pub fn is_transcript(&self) -> bool {
        self.front_end.medium == Medium::Transcript
    }

    pub fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        spec.load_from(self.files(), &self.front_end.on_progress)
    }

    pub fn keep(&mut self, attempt: &Attempt, events: Vec<Event>) {
        self.has_new_work |= !events.is_empty();
        self.store.add(attempt, events);
    }
}
