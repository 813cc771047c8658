//! The front end of append-only text, one answer a line, for screen readers and pipes.

use std::io::{self, BufRead, Write};

use crate::dialog::{
    Control, FrontEnd, Input, Medium, Menu, Offer, Position, Question, Reading, Tutor, View, noted,
};
use crate::document::text::Layout;
use crate::document::{Block, Document, Key, Remedy, Voice};
use crate::lesson::Command;
use crate::notation::unclosed_bracket;

pub struct Plain<R, W> {
    pub input: R,
    pub output: W,
    pub layout: Layout,
    /// Whether to repeat each line, because no terminal has shown it.
    pub echo: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// A question was left unanswered.
    InputEnded,
}

/// What has been written about the dialogue in hand, so that only news is added.
#[derive(Default)]
struct Written {
    title: String,
    position: Option<Position>,
    result: Document,
    reply: Document,
    data: Document,
    model: Option<String>,
    question: String,
    /// Whether the last line is owed a reply, even one that has been given before.
    awaits_reply: bool,
}

struct TypedCommands;

impl Voice for TypedCommands {
    fn key(&self, _: Key) -> Option<String> {
        None
    }

    fn remedy(&self, remedy: Remedy) -> Option<String> {
        let advice = match remedy {
            Remedy::ChangeModel => "For another model, type :back.",
            Remedy::SeeExample => "To see a worked example first, type :example.",
            Remedy::Restart => "To start again, add --restart.",
            Remedy::Resume => "“lsq-tutor learn” carries on from here.",
            Remedy::LintLesson => "“lsq-tutor lessons lint” lists every fault.",
            _ => return None,
        };
        Some(advice.into())
    }
}

pub fn front_end() -> FrontEnd {
    let mut help = Document::default();
    help.say("Type a matrix with ; between its rows, or open a bracket and type a row a line.");
    FrontEnd {
        medium: Medium::Transcript,
        voice: &TypedCommands,
        help,
        on_progress: |_| {},
    }
}

impl<R: BufRead, W: Write> Plain<R, W> {
    /// A run that has not been to a menu ends when nothing is left to ask.
    pub fn run(&mut self, tutor: &mut Tutor) -> io::Result<Ending> {
        let mut written = Written::default();
        let mut has_seen_menu = false;
        let mut ending = Ending::Finished;
        while let Some(view) = tutor.view() {
            tutor.save();
            self.show(&noted(&tutor.take_notices()))?;
            match view {
                View::Reading(reading) => {
                    self.show(&page(reading))?;
                    written.awaits_reply = false;
                    tutor.send(Input::Pass);
                }
                View::Menu(menu) => {
                    has_seen_menu = true;
                    written = Written::default();
                    self.choose(&menu, tutor)?;
                }
                View::Question(question) => {
                    self.show_news(&question, &mut written)?;
                    if question.entry.is_none() && !has_seen_menu {
                        tutor.quit();
                    } else {
                        ending = self.answer(&question, tutor, &mut written)?;
                    }
                }
            }
        }
        self.show(&noted(&tutor.take_notices()))?;
        self.show(tutor.farewell())?;
        Ok(ending)
    }

    fn show(&mut self, document: &Document) -> io::Result<()> {
        let text = self.layout.write(document);
        self.output.write_all(text.as_bytes())
    }

    fn choose(&mut self, menu: &Menu, tutor: &mut Tutor) -> io::Result<()> {
        writeln!(self.output)?;
        self.show(&numbered(menu))?;
        loop {
            let line = self.read("")?;
            let Some(line) = line.as_deref().map(str::trim) else {
                tutor.quit();
                return Ok(());
            };
            let input = match (Command::parse(line), line.parse::<usize>()) {
                (Some(command), _) => Input::Command(command),
                _ if line.is_empty() => Input::Choice(menu.suggested),
                (_, Ok(number @ 1..)) if number <= menu.choices.len() => Input::Choice(number - 1),
                _ => {
                    let range = format!("Type a number from 1 to {}.", menu.choices.len());
                    self.show(&Document::hint(range))?;
                    continue;
                }
            };
            tutor.send(input);
            return Ok(());
        }
    }

    fn show_news(&mut self, question: &Question, written: &mut Written) -> io::Result<()> {
        if written.title != question.title {
            *written = Written {
                title: question.title.clone(),
                reply: question.reply.clone(),
                ..Written::default()
            };
            let mut opening = Document::default();
            opening
                .heading(&question.title)
                .append(question.opening.clone());
            self.show(&opening)?;
        } else if written.position != question.position || written.result != question.result {
            self.show(&question.result)?;
        }
        if written.awaits_reply || written.reply != question.reply {
            self.show(&question.reply)?;
        }
        written.position.clone_from(&question.position);
        written.result = question.result.clone();
        written.reply = question.reply.clone();

        if let Some(work) = &question.work
            && (written.data != work.data || written.model != question.model)
            && question.entry.is_some()
        {
            writeln!(self.output)?;
            self.show(&data(question, &work.data))?;
            written.data = work.data.clone();
            written.model.clone_from(&question.model);
        }
        let asked = self.layout.write(&asking(question));
        if asked != written.question {
            write!(self.output, "\n{asked}")?;
            written.question = asked;
        }
        Ok(())
    }

    fn answer(
        &mut self,
        question: &Question,
        tutor: &mut Tutor,
        written: &mut Written,
    ) -> io::Result<Ending> {
        let line = match &question.entry {
            Some(entry) => self.read(&entry.label)?,
            None => {
                self.show(&choices_at_the_end(&question.offers))?;
                self.read("")?
            }
        };
        let Some(line) = line else {
            tutor.quit();
            return Ok(match question.entry {
                Some(_) => Ending::InputEnded,
                None => Ending::Finished,
            });
        };
        let input = match Input::of_line(&line) {
            Input::Answer(text) if text.trim().is_empty() => Input::Pass,
            Input::Command(Command::Back) if question.entry.is_none() => Input::Leave(""),
            input => input,
        };
        tutor.send(input);
        written.awaits_reply = input != Input::Pass;
        Ok(Ending::Finished)
    }

    /// One answer, which an open bracket continues on the next line. `None` if input has ended.
    fn read(&mut self, label: &str) -> io::Result<Option<String>> {
        let lead = match label {
            "" => "> ".to_owned(),
            _ => format!("{label} = "),
        };
        write!(self.output, "{}", self.layout.clean(&lead))?;
        self.output.flush()?;
        let mut text = String::new();
        let has_ended = loop {
            let mut bytes = Vec::new();
            let has_ended = self.input.read_until(b'\n', &mut bytes)? == 0;
            let line = String::from_utf8_lossy(&bytes);
            // A command is not part of a matrix, even inside its brackets.
            if Command::parse(&line).is_some() {
                text.clear();
            }
            text.push('\n');

            text += line.trim_matches(['\n', '\r', '\u{feff}']);
            if has_ended || line.trim().is_empty() || !unclosed_bracket(&text) {
                break has_ended;
            }
        };
        let text = text.trim();
        if self.echo || has_ended {
            writeln!(
                self.output,
                "{}",
                self.layout.clean(&text.replace('\n', "; "))
            )?;
        }
        if has_ended && text.is_empty() {
            return Ok(None);
        }
        Ok(Some(text.to_owned()))
    }
}

fn page(reading: Reading) -> Document {
    let mut page = Document::default();
    page.heading(reading.title).append(reading.text);
    page
}

fn numbered(menu: &Menu) -> Document {
    let mut document = Document::default();
    document
        .heading(&menu.title)
        .append(menu.lead.clone())
        .gap();
    for (index, choice) in menu.choices.iter().enumerate() {
        document.say(format!("{}. {}", index + 1, choice.label));
        document.detail(&choice.detail);
    }
    let other = if menu.is_home { ":quit" } else { ":back" };
    document.gap().say(format!(
        "Type a number, or {other}. Enter alone chooses {}.",
        menu.suggested + 1
    ));
    document
}

fn data(question: &Question, data: &Document) -> Document {
    let mut document = Document::default();
    if let Some(model) = &question.model {
        document.say(format!("Model: {model}"));
    }
    document
        .append(data.clone())
        .append(question.remarks.clone());
    document
}

/// The step, with the values that it needs.
fn asking(question: &Question) -> Document {
    let Some(entry) = &question.entry else {
        return question.prompt.clone();
    };
    let mut document = Document::default();
    if let Some(position) = &question.position {
        document.say(format!("Step {} of {}", position.step, position.steps));
    }
    if let Some(work) = &question.work {
        let needed = work.figures.iter().filter(|(_, is_needed)| *is_needed);
        document.figures(needed.map(|(figure, _)| figure.clone()));
    }
    document.append(question.prompt.clone());
    if !entry.example.is_empty() {
        document.aside(format!("Type {}", entry.example));
    }
    if let Some(advice) = &entry.without_editor {
        document.aside(advice);
    }
    document
}

fn choices_at_the_end(offers: &[Offer]) -> Document {
    let mut rows = vec![vec!["type".to_owned(), "for".to_owned()]];
    for offer in offers {
        let typed = match offer.control {
            Control::Enter => "Enter".to_owned(),
            Control::Leave => Command::Back.to_string(),
            Control::Command(command) => command.to_string(),
            Control::More | Control::UpDown | Control::LeftRight => continue,
        };
        rows.push(vec![typed, offer.what.to_owned()]);
    }
    let mut document = Document::default();
    document.push(Block::Table(rows));
    document
}
