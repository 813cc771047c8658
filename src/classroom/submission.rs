//! One student's sheet, marked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnosis::Verdict;
use crate::document::{Fault, shorten};
use crate::lesson::{Credit, Lesson, Scorecard, Step};
use crate::notation::print;
use crate::problem::Spec;
use crate::sheet::{Sheet, Target, resolve};

/// What is written for each step, by the step's id.
type Answers = BTreeMap<String, Vec<String>>;

pub(super) struct Submission {
    pub path: PathBuf,
    pub card: Scorecard,
    /// What could not be read, and so earned nothing.
    pub doubts: Vec<String>,
    /// Whether the student handed in another sheet as well.
    pub has_duplicate: bool,
}

impl Submission {
    pub fn mark(lesson: &Lesson, spec: &Spec, sheet: &Sheet, path: &Path) -> Result<Self, Fault> {
        let problem = spec.load()?.abridged();
        let steps: Vec<&Step> = lesson.marked_steps(&problem).collect();
        let ids: Vec<&str> = steps.iter().map(|step| step.id.as_str()).collect();
        let mut answers = Answers::new();
        let mut doubts = Vec::new();
        for entry in resolve(&problem, &sheet.entries, &ids) {
            if let Some(step) = steps.iter().find(|step| is_for(&entry.target, step)) {
                answers.entry(step.id.clone()).or_default().push(entry.text);
            } else if entry.target == Target::Unknown {
                let label = shorten(&entry.label);
                let line = entry.line.unwrap_or(0);
                doubts.push(format!("“{label}” on line {line} names no step"));
            }
        }

        let card = Scorecard::new(lesson, &problem, &answers);
        for credit in &card.credits {
            if credit.verdict == Some(Verdict::Invalid) {
                doubts.push(why_unreadable(&credit.step, &answers));
            }
        }
        let has_blank_step = card.credits.iter().any(|credit| credit.verdict.is_none());
        if has_blank_step && !sheet.passed_over.is_empty() {
            let lines = print::list(&sheet.passed_over);
            doubts.push(format!("line {lines} was not read as an answer"));
        }
        Ok(Self {
            path: path.to_owned(),
            card,
            doubts,
            has_duplicate: false,
        })
    }

    pub fn credit(&self, step: &str) -> Option<&Credit> {
        self.card.credits.iter().find(|credit| credit.step == step)
    }

    fn is_blank(&self) -> bool {
        self.card
            .credits
            .iter()
            .all(|credit| credit.verdict.is_none())
    }
}

fn is_for(target: &Target, step: &Step) -> bool {
    match target {
        Target::Own(id) => *id == step.id,
        Target::Quantity(quantity) => step.quantity().is_some_and(|own| own == quantity),
        _ => false,
    }
}

fn why_unreadable(step: &str, answers: &Answers) -> String {
    match answers.get(step).map(Vec::as_slice) {
        Some([only]) => format!("{step} = “{}” cannot be read", shorten(only)),
        _ => format!("{step} is answered twice"),
    }
}

/// Blank for a student with no sheet, which is not the same as 0.
pub(super) fn score_cell(submission: Option<&Submission>) -> String {
    match submission {
        Some(submission) => print::full(&submission.card.earned()),
        None => String::new(),
    }
}

pub(super) fn status_cell(submission: Option<&Submission>) -> &'static str {
    match submission {
        None => "missing",
        Some(submission) if submission.has_duplicate => "duplicate",
        Some(submission) if !submission.doubts.is_empty() => "check by hand",
        Some(submission) if submission.is_blank() => "blank",
        Some(_) => "marked",
    }
}
