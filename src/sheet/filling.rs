//! Filling in a sheet, line by line, with a preview and no marking.

use super::{Entry, Sheet};
use crate::diagnosis::Answer;
use crate::document::{Document, Fault, Figure};
use crate::problem::Problem;
use crate::recipe::Quantity;

pub struct Filling {
    pub problem: Problem,
    lines: Vec<String>,
    entries: Vec<Entry>,
    /// The entry being filled in. It is one past the last at the end.
    at: usize,
}

impl Filling {
    /// Starts at the first blank answer. `problem` is the sheet's own.
    pub fn new(source: &str, problem: Problem) -> Result<Self, Fault> {
        let entries = Sheet::parse(source)?.entries;
        if entries.is_empty() {
            return Err(Fault::new(
                "This sheet has no steps to fill in. Add a line such as “ata =” for each.",
            ));
        }
        let at = entries
            .iter()
            .position(|entry| entry.text.is_empty())
            .unwrap_or(0);
        Ok(Self {
            problem: problem.abridged(),
            lines: source.lines().map(String::from).collect(),
            entries,
            at,
        })
    }

    /// The sheet as it stands.
    pub fn source(&self) -> String {
        self.lines.iter().map(|line| format!("{line}\n")).collect()
    }

    pub fn current(&self) -> Option<&Entry> {
        self.entries.get(self.at)
    }

    /// The number of the current step, and of all.
    pub fn position(&self) -> (usize, usize) {
        (self.at + 1, self.entries.len())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The comments just above the current line.
    pub fn prompt(&self) -> Document {
        let above = &self.lines[..self.current().map_or(0, |entry| entry.lines.start)];
        let start = above
            .iter()
            .rposition(|line| !line.starts_with('#'))
            .map_or(0, |index| index + 1);
        let mut document = Document::default();
        above[start..]
            .iter()
            .for_each(|line| _ = document.say(line.trim_start_matches('#').trim()));
        document
    }

    /// How `text` would be read, if the step is one that can be read without its lesson.
    pub fn read(&self, text: &str) -> Option<Result<Figure, Fault>> {
        let quantity =
            Quantity::from_id(&self.current()?.label).filter(|_| !text.trim().is_empty())?;
        let answer = Answer::read(&self.problem, &quantity, text)
            .map_err(|error| Fault::in_text(text, error));
        Some(answer.map(|answer| answer.figure(&self.problem, &quantity, &[])))
    }

    /// Writes `text` as the current answer, unless it cannot be read, and moves on.
    pub fn answer(&mut self, text: &str) -> Result<(), Fault> {
        self.read(text).transpose()?;
        let Some(entry) = self
            .current()
            .cloned()
            .filter(|entry| entry.text != text.trim())
        else {
            self.step(1);
            return Ok(());
        };
        let comments = self.lines[entry.lines.clone()]
            .iter()
            .filter_map(|line| Some(format!("  #{}", line.split_once('#')?.1)));
        let line = format!(
            "{} = {}{}",
            entry.label,
            text.trim().replace('\n', "; ").replace('#', ""),
            comments.collect::<String>()
        );
        self.lines.splice(entry.lines, [line]);
        self.entries = Sheet::parse(&self.source())?.entries;
        self.step(1);
        Ok(())
    }

    /// Moves forward or back without answering.
    pub fn step(&mut self, by: isize) {
        self.at = self.at.saturating_add_signed(by).min(self.entries.len());
    }

    pub fn closing(&self) -> String {
        match self
            .entries
            .iter()
            .filter(|entry| entry.text.is_empty())
            .count()
        {
            0 => "Every step has an answer, and the sheet is saved. It is ready to hand in.".into(),
            blank => format!(
                "The sheet is saved, with {} still blank.",
                crate::notation::print::count(blank, "step")
            ),
        }
    }
}
