//! Lessons and sheets as append-only text, one answer a line, for screen readers and pipes.

use std::io::{self, BufRead, Write};
use std::path::Path;

use crate::document::text::Layout;
use crate::document::{Document, Fault, Tone};
use crate::lesson::{Mode, Session};
use crate::notation::unclosed_bracket;
use crate::progress::{Store, write_atomically};
use crate::recipe::data_summary;
use crate::sheet::Filling;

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
    Quit,
    InputEnded,
}

impl<R: BufRead, W: Write> Plain<R, W> {
    fn show(&mut self, document: &Document) -> io::Result<()> {
        self.output
            .write_all(self.layout.write(document).as_bytes())
    }

    /// One answer, which an open bracket continues on the next line.
    fn ask(&mut self, label: &str) -> io::Result<Option<String>> {
        write!(
            self.output,
            "{}",
            self.layout.clean(&if label.is_empty() {
                "> ".into()
            } else {
                format!("{label} = ")
            })
        )?;
        self.output.flush()?;
        let mut text = String::new();
        loop {
            let mut line = Vec::new();
            let ended = self.input.read_until(b'\n', &mut line)? == 0;
            let line = String::from_utf8_lossy(&line);
            text = format!("{text}\n{}", line.trim_matches(['\n', '\r', '\u{feff}']))
                .trim_start()
                .to_owned();
            if ended || !unclosed_bracket(&text) || line.trim().is_empty() {
                if self.echo || ended {
                    writeln!(
                        self.output,
                        "{}",
                        self.layout.clean(&text.trim().replace('\n', "; "))
                    )?;
                }
                return Ok(Some(text).filter(|text| !(ended && text.is_empty())));
            }
        }
    }

    fn opening(session: &Session) -> Document {
        let mut document = Document::default();
        let ((step, steps), lesson) = (session.position(), &session.lesson);
        document.heading(&lesson.title);
        if !session.is_fresh() {
            document.say(format!(
                "Resuming at step {step} of {steps}. To start again, add --restart."
            ));
        } else if session.is_exam() {
            document.say("This is an exam: you will see the marks at the end. Type :skip to leave a step blank.");
        } else if session.attempt.mode == Mode::Lesson {
            document
                .append(lesson.introduction(session.problem()))
                .gap();
            document.say(if session.example.is_some() {
                "To see a worked example first, type :example."
            } else {
                ""
            });
        }
        document.say("Type :hint, :why, :show, :back or :quit at any step, and :help for more.");
        document
    }

    /// The step, with the data if it is new and the values that the step needs.
    fn question(session: &Session, data_shown: &mut Document) -> Document {
        let (panel, (step, steps), mut document) =
            (session.panel(), session.position(), Document::default());
        if *data_shown != panel.data {
            document
                .gap()
                .say(format!("Model: {}", session.problem().model.text))
                .append(panel.data.clone());
            document.say(session.problem().left_out.sentence().unwrap_or_default());
            *data_shown = panel.data;
        }
        document
            .gap()
            .say(format!("Step {step} of {steps}"))
            .figures(
                panel
                    .figures
                    .into_iter()
                    .filter(|(_, needed)| *needed)
                    .map(|(figure, _)| figure),
            );
        document
            .append(session.prompt())
            .aside(format!("Type {}", session.entry().1));
        if session.is_exploring() {
            document.aside(format!(
                "Start from {}, and try other values.",
                session.draft()
            ));
        }
        document.blocks.insert(0, crate::document::Block::Gap);
        document
    }

    pub fn lesson(&mut self, session: &mut Session, store: &mut Store) -> io::Result<Ending> {
        self.show(&Self::opening(session))?;
        let (mut data_shown, mut asked) = (Document::default(), Document::default());
        while !session.is_finished() {
            store
                .take_notices()
                .into_iter()
                .try_for_each(|notice| self.show(&Document::of(Tone::Hint, "!", notice)))?;
            let first = Self::question(session, &mut data_shown);
            let question = Self::question(session, &mut data_shown);
            if self.layout.write(&question) != self.layout.write(&asked) {
                self.show(&first)?;
            }
            asked = question;
            let (line, before) = (self.ask(&session.entry().0)?, session.position());
            let Some(line) = line.clone().filter(|line| line.trim() != ":quit") else {
                let kept = if store.is_saving() {
                    "Your work is saved. “lsq-tutor learn” carries on from here."
                } else {
                    "Goodbye."
                };
                self.show(&Document::of(Tone::Plain, "", kept))?;
                return Ok(if line.is_some() {
                    Ending::Quit
                } else {
                    Ending::InputEnded
                });
            };
            let reply = session.input(&line);
            store.save(&session.attempt, &reply.events);
            if session.position() != before || session.is_finished() {
                self.show(&session.result)?;
            }
            if !line.trim().is_empty() {
                self.show(&session.feedback)?;
            }
        }
        let events = session.take_events();
        store.save(&session.attempt, &events);
        let mut ending = session.summary();
        store
            .take_notices()
            .into_iter()
            .for_each(|notice| _ = ending.note(Tone::Hint, "!", notice));
        writeln!(self.output)?;
        self.show(&ending).map(|()| Ending::Finished)
    }

    /// An empty line keeps what the sheet has.
    pub fn fill(
        &mut self,
        filling: &mut Filling,
        path: &Path,
    ) -> io::Result<Result<Ending, Fault>> {
        let mut opening = Document::of(
            Tone::Plain,
            "",
            format!("Model: {}", filling.problem.model.text),
        );
        self.show(
            opening
                .append(data_summary(&filling.problem))
                .say("An empty line keeps what is there. Type :back or :quit at any step."),
        )?;
        while let Some(entry) = filling.current().cloned() {
            let mut question = filling.prompt();
            question.aside(if entry.text.is_empty() {
                String::new()
            } else {
                format!("So far: {}", entry.text)
            });
            writeln!(self.output)?;
            self.show(&question)?;
            match self.ask(&entry.label)?.as_deref().map(str::trim) {
                None => return Ok(Ok(Ending::InputEnded)),
                Some(":quit") => break,
                Some(command @ ("" | ":back")) => {
                    filling.step(if command.is_empty() { 1 } else { -1 })
                }
                Some(text) => {
                    let mut reply = Document::default();
                    match (filling.read(text), filling.answer(text)) {
                        (_, Err(fault)) => reply = fault.question(),
                        (Some(Ok(figure)), _) => _ = reply.aside("Read as:").figures([figure]),
                        _ => {}
                    }
                    if let Err(error) = write_atomically(path, filling.source().as_bytes()) {
                        return Ok(Err(Fault::of_file("write", path, error)));
                    }
                    self.show(&reply)?;
                }
            }
        }
        self.show(&Document::of(Tone::Plain, "", filling.closing()))
            .map(|()| Ok(Ending::Finished))
    }
}
