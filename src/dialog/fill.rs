//! Filling in a sheet, with a preview and no marking.

use super::contract::{Context, Dialog, Input, Next};
use super::view::{Control, Entry, Position, Preview, Question, View, WorkPanel};
use crate::diagnosis::Answer;
use crate::document::{Document, Fault, Figure, Neutral, Tone, shorten};
use crate::lesson::{Command, Direction, Draft};
use crate::notation::print;
use crate::recipe::{Quantity, data_plot, data_summary};
use crate::sheet::{self, SheetFile};

pub(super) struct Fill {
    sheet: SheetFile,
    /// The entry being filled in. It is one past the last at the end.
    at: usize,
    /// How the last answer was read.
    reading: Option<Figure>,
    fault: Option<Fault>,
    /// Whether the learner has been told that leaving now loses this text.
    warned_of: Option<String>,
}

impl Fill {
    /// Starts at the first blank answer.
    pub fn new(sheet: SheetFile) -> Self {
        let blank = sheet.entries.iter().position(|entry| entry.text.is_empty());
        Self {
            at: blank.unwrap_or(0),
            sheet,
            reading: None,
            fault: None,
            warned_of: None,
        }
    }

    fn current(&self) -> Option<&sheet::Entry> {
        self.sheet.entries.get(self.at)
    }

    /// The current answer, on one line.
    fn draft(&self) -> Draft {
        match self.current() {
            Some(entry) => Draft::unfinished(&entry.text.replace('\n', "; ")),
            None => Draft::default(),
        }
    }

    /// How `text` is read. A lesson's own step cannot be read without the lesson.
    fn read(&self, text: &str) -> Result<Option<Figure>, Fault> {
        let quantity = self
            .current()
            .and_then(|entry| Quantity::from_id(&entry.label));
        match quantity {
            Some(quantity) if !text.trim().is_empty() => {
                let problem = &self.sheet.problem;
                let answer = Answer::read(problem, &quantity, text);
                let answer = answer.map_err(|error| Fault::in_text(text, error))?;
                Ok(Some(answer.figure(problem, &quantity, &[])))
            }
            _ => Ok(None),
        }
    }

    /// Takes in an editor's changes, and stays at the same step wherever that has moved to.
    fn refresh(&mut self, context: &Context) -> Result<(), Fault> {
        let before = self.current().map(|entry| entry.label.clone());
        let namesakes = self.sheet.entries.iter().take(self.at);
        let rank = namesakes
            .filter(|entry| Some(&entry.label) == before.as_ref())
            .count();
        if !self.sheet.refresh(context.files())? {
            return Ok(());
        }
        let entries = &self.sheet.entries;
        let Some(label) = before else {
            self.at = entries.len();
            return Ok(());
        };
        let mut places = (0..entries.len()).filter(|&at| entries[at].label == label);
        if let Some(at) = places.nth(rank) {
            self.at = at;
            return Ok(());
        }
        self.at = self.at.min(entries.len());
        Err(Fault::new(format!(
            "The line for {} has been taken out of the file, so nothing was written. Check which \
             step this is.",
            shorten(&label)
        )))
    }

    /// Writes what is typed, if the learner has changed it. Only that line of the file changes.
    fn keep(&mut self, typed: Option<&str>, context: &Context) -> Result<(), Fault> {
        let shown = self.draft().text;
        let changed = typed.filter(|text| text.trim() != shown);
        self.refresh(context)?;
        if let Some((text, entry)) = changed.zip(self.current().cloned()) {
            let reading = self.read(text)?;
            self.sheet.write(context.files(), &entry, text)?;
            self.reading = reading;
        }
        Ok(())
    }

    fn keep_and_move(&mut self, typed: Option<&str>, steps: isize, context: &Context) -> Next {
        self.fault = self.keep(typed, context).err();
        if self.fault.is_some() {
            return Next::Stay;
        }
        let end = self.sheet.entries.len();
        self.at = self.at.saturating_add_signed(steps).min(end);
        Next::Edit(self.draft())
    }

    fn closing(&self) -> String {
        let entries = self.sheet.entries.iter();
        match entries.filter(|entry| entry.text.is_empty()).count() {
            0 => "Every step has an answer, and the sheet is saved. It is ready to hand in.".into(),
            blank => format!(
                "The sheet is saved, with {} still blank.",
                print::count(blank, "step")
            ),
        }
    }

    fn work(&self) -> WorkPanel {
        let mut answers = Document::default();
        for entry in &self.sheet.entries {
            if !entry.text.is_empty() {
                answers.say(format!("{} = {}", entry.label, shorten(&entry.text)));
            }
        }
        WorkPanel {
            title: "Your sheet",
            data: data_summary(&self.sheet.problem),
            needs_data: true,
            figures: Vec::new(),
            answers,
        }
    }

    fn ask(&self, entry: &sheet::Entry, question: &mut Question) {
        question.prompt = self.sheet.prompt(entry);
        let mut place = Entry {
            label: entry.label.clone(),
            example: "your answer; nothing is marked here".into(),
            without_editor: None,
        };
        if !entry.text.is_empty() {
            place.without_editor = Some(format!("So far: {}", entry.text));
        }
        question.entry = Some(place);
        question.offers[0] = Control::Enter.to("save and go on");
    }
}

impl Dialog for Fill {
    fn open(&mut self, _: &mut Context) -> Draft {
        self.draft()
    }

    fn view(&self, context: &Context) -> View {
        let problem = &self.sheet.problem;
        let steps = self.sheet.entries.len();
        let name = self.sheet.path.file_name().unwrap_or_default();
        let mut question = Question {
            title: name.display().to_string(),
            model: Some(problem.model.text.clone()),
            position: Some(Position {
                step: steps.min(self.at + 1),
                steps,
                trail: Vec::new(),
            }),
            work: Some(self.work()),
            plot: data_plot(problem, &[]).map(|plot| ("Data".into(), plot)),
            prompt: Document::of(Tone::Right, "✓", self.closing()),
            offers: vec![
                Control::Enter.to("leave"),
                Control::UpDown.to("other steps"),
                Control::Leave.to("save and leave"),
            ],
            ..Question::default()
        };
        if let Some(entry) = self.current() {
            self.ask(entry, &mut question);
        }
        if let Some(fault) = &self.fault {
            question.reply = fault.question(&Neutral);
            question.reply.detail(match self.warned_of {
                Some(_) => "This answer is not saved. Leave once more to go without it.",
                None => "This answer is not saved yet.",
            });
        }
        // A transcript has no preview, so it says afterwards how an answer was read.
        if context.is_transcript() {
            let opening = "An empty line keeps what is there. Type :back or :quit at any step.";
            question.opening.say(opening);
            if let Some(figure) = &self.reading {
                question.result.aside("Read as:").figures([figure.clone()]);
            }
        }
        View::Question(Box::new(question))
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result<Next, Fault> {
        self.fault = None;
        let warned_of = self.warned_of.take();
        self.reading = None;
        Ok(match input {
            Input::Pass if self.current().is_none() => Next::Quit,
            Input::Pass => self.keep_and_move(None, 1, context),
            Input::Command(Command::Back) => self.keep_and_move(None, -1, context),
            Input::Answer(text) | Input::More(text) | Input::Arrow(Direction::Down, text) => {
                self.keep_and_move(Some(text), 1, context)
            }
            Input::Arrow(Direction::Up, text) => self.keep_and_move(Some(text), -1, context),

            Input::Leave(text) => match self.keep(Some(text), context) {
                Err(fault) if warned_of.as_deref() != Some(text) => {
                    self.warned_of = Some(text.to_owned());
                    self.fault = Some(fault);
                    Next::Stay
                }
                _ => Next::Quit,
            },
            _ => Next::Ignored,
        })
    }

    fn preview(&self, text: &str, _: &Context) -> Preview {
        Preview {
            figure: self.read(text).ok().flatten(),
            ..Preview::default()
        }
    }

    fn farewell(&self, _: &Context) -> Document {
        let mut farewell = Document::default();
        if self.current().is_some() {
            farewell.say(self.closing());
        }
        farewell
    }
}
