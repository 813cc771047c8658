//! Checking homework by conversation: the data, the model, the final answer, and then only what is needed.

use std::path::Path;

use super::{Checked, Entry, Sheet};
use crate::diagnosis::{Answer, Finding, Verdict, inquire};
use crate::document::{Document, Fault, Figure, Tone};
use crate::math::Matrix;
use crate::notation::print;
use crate::problem::{Problem, Spec};
use crate::recipe::{Quantity, sum_label};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Data,
    Target,
    Model,
    FinalAnswer,
    Asking(Quantity),
    /// With the first wrong step, if there is one.
    Done(Option<Quantity>),
}

#[derive(Default)]
pub struct Consultation {
    pub stage: Stage,
    pub problem: Option<Problem>,
    pub checked: Option<Checked>,
    sheet: Sheet,
    /// The steps that the learner does not have.
    declined: Vec<Quantity>,
    /// What was typed at each stage up to the final answer.
    history: Vec<(Stage, String)>,
}

/// Points, a pasted table with or without its header, or a file.
fn data_spec(text: &str) -> Spec {
    let names = |header: &str| {
        header
            .split([',', ' '])
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    match text.split_once(';') {
        _ if Path::new(text).is_file() => Spec {
            data: Some(text.into()),
            ..Spec::default()
        },
        Some((header, rows))
            if header.starts_with(char::is_alphabetic) && !header.contains('(') =>
        {
            Spec {
                columns: Some(names(header).join(",")),
                ..Spec::of_points(rows)
            }
        }
        _ => Spec::of_points(text),
    }
}

/// As in `Aᵀb, that is (Σy, Σxy)`.
fn description(problem: &Problem, quantity: &Quantity) -> String {
    const MOST_SUMS_ACROSS: usize = 3;
    let label = quantity.distinct_label(problem);
    let (rows, columns) = quantity.shape(problem).size();
    if !quantity.holds_sums() || rows > MOST_SUMS_ACROSS {
        return format!("{label}, {}", quantity.meaning());
    }
    let sums = Matrix::from_fn(rows, columns, |i, j| {
        match quantity.gram_cell(problem, (i, j)) {
            Some(cell) => sum_label(problem, cell),
            None => label.clone(),
        }
    });
    format!("{label}, that is {}", print::inline(&sums, String::clone))
}

impl Consultation {
    pub fn spec(&self) -> &Spec {
        &self.sheet.spec
    }

    /// The question, what stands before the editor, and an example.
    pub fn question(&self) -> (String, String, String) {
        let (prompt, label, example) = match (&self.stage, &self.problem) {
            (Stage::Data, _) => (
                "Type or paste your data points. For a bare matrix, start with A =.",
                "",
                "(1,2) (2,3) (3,5)".to_owned(),
            ),
            (Stage::Target, _) => (
                "And what is b? If there is none, just press Enter.",
                "b",
                "a list, such as 2, 3, 5".to_owned(),
            ),
            (Stage::Model, _) => (
                "Which model are you fitting? Press Enter for a line. Or type origin, quadratic, \
                 or a formula in x and y with your book's letters, such as y = mx + b.",
                "",
                "line".to_owned(),
            ),
            (Stage::FinalAnswer, Some(problem)) if !problem.has_target => (
                "What is your answer? Start with its name, such as Q, R or AᵀA.",
                "",
                "Q = …".to_owned(),
            ),
            (Stage::FinalAnswer, Some(problem)) => {
                let named = problem
                    .model
                    .unknowns
                    .iter()
                    .take(4)
                    .map(|name| format!("{name} = …"));
                (
                    "What is your final answer? Give the solution or the fitted curve, or a later \
                     result such as E = 0.5.",
                    "",
                    named.collect::<Vec<_>>().join(", "),
                )
            }
            (Stage::Asking(quantity), Some(problem)) => {
                let prompt = format!(
                    "To find where it began: what did you get for {}? If you do not have it, just press Enter.",
                    description(problem, quantity)
                );
                let example = quantity.shape(problem).example();
                return (prompt, quantity.distinct_label(problem), example.into());
            }
            _ => ("", "", String::new()),
        };
        (prompt.into(), label.into(), example)
    }

    pub fn preview(&self, text: &str) -> Option<Figure> {
        let (problem, quantity) = (
            self.problem.as_ref()?,
            if let Stage::Asking(quantity) = &self.stage {
                quantity
            } else {
                &Quantity::Solution
            },
        );
        Some(
            Answer::read(problem, quantity, text)
                .ok()
                .filter(|_| self.stage != Stage::Model)?
                .figure(problem, quantity, &[]),
        )
    }

    /// What is known so far about the first wrong answer.
    pub fn findings(&self) -> Document {
        let Some(marking) = self.checked.as_ref().map(|checked| &checked.marking) else {
            return Document::default();
        };
        let mark = marking.first_error().or(marking.marks.last());
        let mut document = mark
            .map(|mark| {
                mark.document(&format!(
                    "{}: ",
                    mark.quantity.distinct_label(&marking.problem)
                ))
            })
            .unwrap_or_default();
        let latest = self
            .sheet
            .entries
            .last()
            .and_then(|entry| marking.mark(&Quantity::from_id(&entry.label)?));
        if let Some(right) =
            latest.filter(|mark| mark.verdict.is_right() && marking.first_error().is_some())
        {
            document.blocks.splice(
                0..0,
                Document::of(
                    Tone::Right,
                    "✓",
                    format!(
                        "Your {} is right.",
                        right.quantity.distinct_label(&marking.problem)
                    ),
                )
                .blocks,
            );
        }
        if let Stage::Done(Some(step)) = &self.stage {
            let is_sure = marking.mark(step).is_some() && self.declined.is_empty();
            document.gap().note(
                Tone::Strong,
                "",
                format!(
                    "The first wrong step {} {}.",
                    if is_sure { "is" } else { "looks to be" },
                    step.distinct_label(&marking.problem)
                ),
            );
        }
        document
    }

    pub fn submit(&mut self, text: &str) -> Result<(), Fault> {
        let before = self.stage.clone();
        self.take(text.trim())?;
        if self.stage != before && !matches!(before, Stage::Asking(_)) {
            self.history.push((before, text.to_owned()));
        }
        Ok(())
    }

    fn take(&mut self, text: &str) -> Result<(), Fault> {
        let matrix = text
            .split_once('=')
            .filter(|(label, _)| label.trim() == "A")
            .map(|(_, matrix)| matrix.to_owned());
        match self.stage.clone() {
            Stage::Asking(quantity) if text.is_empty() => self.declined.push(quantity),
            Stage::Model => {
                return self.load(
                    Spec {
                        model: Some(text.to_owned()).filter(|model| !model.is_empty()),
                        ..self.spec().clone()
                    },
                    Stage::FinalAnswer,
                );
            }
            Stage::Target if text.is_empty() => {
                return self.load(
                    Spec {
                        target: None,
                        ..self.spec().clone()
                    },
                    Stage::FinalAnswer,
                );
            }
            _ if text.is_empty() => return Ok(()),
            Stage::Data if matrix.is_some() => {
                (self.sheet.spec, self.stage) = (
                    Spec {
                        matrix,
                        ..Spec::default()
                    },
                    Stage::Target,
                )
            }
            Stage::Data => return self.load(data_spec(text), Stage::Model),
            Stage::Target => {
                return self.load(
                    Spec {
                        target: Some(text.to_owned()),
                        ..self.spec().clone()
                    },
                    Stage::FinalAnswer,
                );
            }
            Stage::FinalAnswer => {
                let is_solution = self.problem.as_ref().is_some_and(|problem| {
                    Answer::read(problem, &Quantity::Solution, text).is_ok()
                });
                self.add(text.split_once('=').filter(|_| !is_solution).map_or_else(
                    || Entry::of("solution", text),
                    |(label, text)| Entry::of(label, text),
                ))?;
            }
            Stage::Asking(quantity) => self.add(Entry::of(&quantity.id(), text))?,
            Stage::Done(_) => {}
        }
        if let Some(checked) = &self.checked {
            self.stage = match inquire(&checked.marking, &self.declined) {
                Finding::NothingWrong => Stage::Done(None),
                Finding::Ask(quantity) => Stage::Asking(quantity),
                Finding::FirstWrongStep(quantity) => Stage::Done(Some(quantity)),
            };
        }
        Ok(())
    }

    /// Goes back to an earlier question, and returns what was typed there.
    pub fn back(&mut self) -> Option<String> {
        let (stage, typed) = self.history.pop()?;
        (self.stage, self.checked, self.sheet.entries, self.declined) =
            (stage, None, Vec::new(), Vec::new());
        Some(typed)
    }

    fn load(&mut self, spec: Spec, next: Stage) -> Result<(), Fault> {
        let unflagged = |fault: Fault| Fault {
            message: fault
                .message
                .split_once(": ")
                .filter(|(flag, _)| flag.starts_with("--"))
                .map_or(fault.message.clone(), |(_, rest)| rest.into()),
            ..fault
        };
        (self.problem, self.sheet.spec, self.stage) =
            (Some(spec.load().map_err(unflagged)?), spec, next);
        Ok(())
    }

    /// An answer that cannot be read is not kept.
    fn add(&mut self, entry: Entry) -> Result<(), Fault> {
        let Some(problem) = &self.problem else {
            return Ok(());
        };
        let sheet = Sheet {
            entries: [self.sheet.entries.clone(), vec![entry]].concat(),
            ..self.sheet.clone()
        };
        let checked = Checked::new(problem, &sheet);
        if let Some(mark) = checked
            .marking
            .marks
            .iter()
            .find(|mark| mark.verdict == Verdict::Invalid)
        {
            let fault = mark.answer.clone().err().map_or_else(
                || Fault::new(&mark.message),
                |error| Fault::in_text(&mark.text, error),
            );
            return Err(Fault {
                message: fault
                    .message
                    .replace(
                        "give your own model with --model",
                        "press Esc to change the model",
                    )
                    .replace("use --model", "press Esc"),
                ..fault
            });
        }
        // An answer of another shape is more likely to another question, unless a mistake explains it.
        if let Stage::Asking(asked) = &self.stage
            && let Some(mark) = checked.marking.mark(asked)
            && mark.has_wrong_shape()
            && mark.mistake().is_none()
        {
            return Err(Fault::new(format!(
                "I mean {}: {}. Type that, or just press Enter if you do not have it.",
                description(problem, asked),
                asked.shape(problem).description()
            )));
        }
        if checked.marking.marks.is_empty() {
            return Err(Fault::new(checked.unknown_labels().next().map_or(
                "Give the values of the unknowns, or the fitted curve.".into(),
                |(_, message)| message,
            )));
        }
        (self.sheet, self.checked) = (sheet, Some(checked));
        Ok(())
    }
}
