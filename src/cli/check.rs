//! `check`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::problem_arguments::ProblemArguments;
use super::{Console, Outcome, Status};
use crate::diagnosis::{Cause, Mark, Verdict};
use crate::document::{Fault, shorten};
use crate::problem::Spec;
use crate::sheet::{Checked, Entry, Sheet};
use crate::table::read_text;

#[derive(clap::Args)]
pub(super) struct Check {
    /// A text file with the problem and your answers; - is standard input
    #[arg(id = "homework", value_name = "SHEET")]
    sheet: Option<PathBuf>,
    /// One answer, as in "Σxy = 23" or "y = 1/3 + 1.5x"; it may be repeated
    #[arg(long, value_name = "STEP=TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// Show the right value of each wrong step
    #[arg(long)]
    reveal: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemArguments,
}

/// The sheet's text, and the sheet with its data file looked for beside it.
pub(super) fn read_sheet(path: &Path) -> Result<(String, Sheet), Fault> {
    let text = read_text(path)?;
    let sheet = Sheet::parse(&text).map_err(|fault| fault.within(path.display()))?;
    Ok((
        text,
        Sheet {
            spec: sheet.spec.relative_to(path.parent().unwrap_or(path)),
            ..sheet
        },
    ))
}

impl Check {
    pub fn run(self, console: &Console) -> Outcome {
        let mut sheet = self
            .sheet
            .as_deref()
            .map(read_sheet)
            .transpose()?
            .map(|(_, sheet)| sheet)
            .unwrap_or_default();
        for answer in &self.answer {
            let (label, text) = answer.split_once('=').ok_or_else(|| {
                Fault::new(format!(
                    "--answer: Name the step, as in \"solution={}\".",
                    shorten(answer)
                ))
            })?;
            sheet.entries.push(Entry::of(label, text));
        }
        let flags = Spec::from(self.problem);
        let problem = match (&self.sheet, flags.has_data()) {
            (Some(path), false) if !sheet.spec.has_data() => {
                return Err(Fault::new(
                    "This sheet states no problem. Start it with a line such as “points: (1,2) (2,3) (3,5)”.",
                )
                .within(path.display())
                .into());
            }
            (Some(path), false) => console
                .load(&flags.or(&sheet.spec))
                .map_err(|fault| Sheet::in_its_words(fault).within(path.display()))?,
            _ => console.load(&flags.or(&sheet.spec))?,
        };
        let checked = Checked::new(&problem, &sheet);
        if checked.is_empty() && sheet.entries.is_empty() {
            return Err(Fault::new("There is no answer to check. Give one, as in --answer \"y = 1 + 2x\", or put it on a line of the sheet.").into());
        }
        if self.json {
            console.json(&as_json(&checked, self.reveal))?;
        } else {
            console.show(&checked.document(self.reveal))?;
        }
        let unreadable = checked
            .marking
            .marks
            .iter()
            .filter(|mark| mark.verdict == Verdict::Invalid)
            .map(|mark| format!("{}: {}", mark.quantity.id(), mark.message));
        Ok(
            match unreadable
                .chain(checked.unknown_labels().map(|(_, message)| message))
                .next()
            {
                Some(message) => {
                    console.warn(&Fault::new(message));
                    Status::Unusable
                }
                None if checked.has(Verdict::Wrong) => Status::FellShort,
                None => Status::Success,
            },
        )
    }
}

fn cause_json(mark: &Mark, cause: &Cause) -> Value {
    let mut value = json!({
        "id": cause.id,
        "origin": cause.origin.id(),
        "confidence": cause.confidence,
        "message": cause.message,
    });
    if let Some(text) = cause.span.clone().and_then(|span| mark.text.get(span)) {
        value["text"] = text.into();
    }
    value
}

fn as_json(checked: &Checked, reveal: bool) -> Value {
    let step = |mark: &Mark| {
        let mut step = json!({
            "step": mark.quantity.id(),
            "verdict": mark.verdict,
            "read_as": mark.answer.as_ref().ok().map(|answer| answer.text(&checked.marking.problem, &mark.quantity)),
            "message": mark.message,
            "wrong_entries": mark.wrong_entries.iter().map(|(row, column)| [row + 1, column + 1]).collect::<Vec<_>>(),
            "failed_equations": mark.failed_equations.iter().map(|index| index + 1).collect::<Vec<_>>(),
            "causes": mark.causes.iter().map(|cause| cause_json(mark, cause)).collect::<Vec<_>>(),
        });
        if let Err(error) = &mark.answer {
            step["position"] = (mark
                .text
                .get(..error.span.start)
                .unwrap_or_default()
                .chars()
                .count()
                + 1)
            .into();
        }
        if let Some(value) = checked.revealed(mark).filter(|_| reveal) {
            step["expected"] = value.into();
        }
        step
    };
    let unknown = |(label, message)| json!({"step": label, "verdict": Verdict::Invalid, "read_as": null, "message": message, "wrong_entries": [], "failed_equations": [], "causes": []});
    let model = &checked.marking.problem.model;
    json!({
        "model": model.text,
        "unknowns": model.unknowns,
        "first_error": checked.marking.first_error().map(|mark| mark.quantity.id()),
        "steps": checked.marking.marks.iter().map(step).chain(checked.unknown_labels().map(unknown)).collect::<Vec<_>>(),
    })
}
