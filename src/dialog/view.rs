//! What a front end draws.

use crate::document::{Document, Figure, Plot, Tone};
use crate::lesson::{Command, StepStatus};

pub enum View {
    Question(Box<Question>),
    Menu(Menu),
    Reading(Reading),
}

#[derive(Default)]
pub struct Question {
    pub title: String,
    /// The model, once there is one.
    pub model: Option<String>,
    pub position: Option<Position>,
    /// What a transcript starts with, in place of a screen's bars and opening pages.
    pub opening: Document,
    pub work: Option<WorkPanel>,
    /// With its title.
    pub plot: Option<(String, Plot)>,
    /// Whether the plot matters more than the work.
    pub is_about_plot: bool,
    /// How the last step ended.
    pub result: Document,
    /// What there is to say about the data.
    pub remarks: Document,
    pub prompt: Document,
    /// To the last input, if that did not end a step.
    pub reply: Document,
    /// With none, nothing is left to ask.
    pub entry: Option<Entry>,
    pub offers: Vec<Offer>,
}

#[derive(Clone, PartialEq)]
pub struct Position {
    /// Counting from 1.
    pub step: usize,
    pub steps: usize,
    /// The label of each step, in a lesson.
    pub trail: Vec<(String, StepStatus)>,
}

#[derive(Default)]
pub struct WorkPanel {
    pub title: &'static str,
    pub data: Document,
    /// Whether the question is worked from the data itself.
    pub needs_data: bool,
    /// Earlier results, each with whether the question needs it.
    pub figures: Vec<(Figure, bool)>,
    /// What has been answered so far.
    pub answers: Document,
}

/// The place where an answer is typed.
#[derive(Default)]
pub struct Entry {
    /// What stands before `=`. It may be empty.
    pub label: String,
    /// What to type, in a few words.
    pub example: String,
    /// What to say where there is no editor to start with a text, or to take a paste.
    pub without_editor: Option<String>,
}

/// What follows the text while it is typed.
#[derive(Default)]
pub struct Preview {
    /// How it is being read.
    pub figure: Option<Figure>,
    /// In place of the question's own.
    pub plot: Option<(String, Plot)>,
    /// In place of the work.
    pub completions: Option<Document>,
    /// Whether it is one row where a matrix is due, so that more rows should follow.
    pub is_lone_row: bool,
}

#[derive(Clone, Default)]
pub struct Menu {
    pub title: String,
    pub lead: Document,
    pub choices: Vec<Choice>,
    /// The choice to start on.
    pub suggested: usize,
    pub side: Option<Side>,
    /// Whether there is nothing to go back to.
    pub is_home: bool,
}

#[derive(Clone)]
pub struct Choice {
    pub label: String,
    pub detail: String,
}

/// What stands beside a menu, where there is room.
#[derive(Clone)]
pub enum Side {
    Text(&'static str, Document),
    Plot(Plot),
}

pub struct Reading {
    pub title: String,
    pub text: Document,
    pub offers: Vec<Offer>,
}

/// Something that the learner can do now. The front end says by which key or word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub control: Control,
    pub what: &'static str,
}

/// What sends each kind of [`super::Input`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Enter,
    Leave,
    More,
    UpDown,
    LeftRight,
    Command(Command),
}

/// Notices, as every front end marks them.
pub fn noted(notices: &[String]) -> Document {
    let mut document = Document::default();
    for notice in notices {
        document.note(Tone::Hint, "!", notice);
    }
    document
}

impl Control {
    pub fn to(self, what: &'static str) -> Offer {
        Offer {
            control: self,
            what,
        }
    }
}

impl Offer {
    pub fn command(command: Command, what: &'static str) -> Self {
        Control::Command(command).to(what)
    }

    pub fn is_among(control: Control, offers: &[Self]) -> bool {
        offers.iter().any(|offer| offer.control == control)
    }
}
