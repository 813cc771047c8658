//! What is said about each mistake. The words are in `lessons/shared/mistakes.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::mistakes::{Fact, Mistake, Variant};
use super::{Cause, Confidence};
use crate::notation::{print, template};
use crate::problem::{ModelKind, Problem};
use crate::recipe::{Quantity, sum_label};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wording {
    title: String,
    says: Option<String>,
    /// The question for a cause that is only possible. The place to look is put before it.
    asks: Option<String>,
    /// In place of `asks`: a question that names its own place to look.
    checks: Option<String>,
    next: String,
    #[serde(default)]
    forms: BTreeMap<String, Rewording>,
}

/// Other words for some variants. What it leaves out is the mistake's own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rewording {
    says: String,
    /// The question for a cause that is only possible. The place to look is put before it.
    asks: Option<String>,
    /// In place of `asks`: a question that names its own place to look.
    checks: Option<String>,
    next: Option<String>,
}

#[expect(
    clippy::expect_used,
    reason = "the file is built in, and a test reads it"
)]
static WORDING: LazyLock<BTreeMap<String, Wording>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../lessons/shared/mistakes.toml"))
        .expect("the wording is built in, and the tests read it")
});

/// A few words for the mistake. An id that is not in the catalogue stands for itself.
pub fn mistake_title(id: &str) -> &str {
    WORDING.get(id).map_or(id, |wording| &wording.title)
}

/// Every id, with its title.
pub fn mistake_titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    WORDING
        .iter()
        .map(|(id, wording)| (id.as_str(), wording.title.as_str()))
}

/// How much of an answer a cause accounts for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    Whole,
    Part,
}

/// What a cause is said about, and among.
pub(super) struct Framing<'a> {
    pub problem: &'a Problem,
    pub answered: &'a Quantity,
    pub origin: &'a Quantity,
    pub confidence: Confidence,
    pub coverage: Coverage,
    /// Only the first cause of an answer says what to do next.
    pub is_first: bool,
}

impl<'a> Framing<'a> {
    /// For the one cause of an answer, which arose in the answered step.
    pub fn at(problem: &'a Problem, answered: &'a Quantity, confidence: Confidence) -> Self {
        Self {
            problem,
            answered,
            origin: answered,
            confidence,
            coverage: Coverage::Whole,
            is_first: true,
        }
    }

    /// Whether the answer shows the step where the cause arose.
    fn shows_origin(&self) -> bool {
        self.origin == self.answered || self.answered.holds_sums() && self.origin.holds_sums()
    }
}

pub(super) fn explain(mistake: &Mistake, variant: &Variant, framing: &Framing) -> Cause {
    // A fault in the wording leaves the title, which is still true.
    let message = message(mistake, variant, framing)
        .unwrap_or_else(|| format!("{}?", mistake_title(mistake.id)));
    Cause {
        row: variant.row(),
        remedy: variant.remedy,
        ..Cause::new(mistake.id, framing.origin, framing.confidence, message)
    }
}

/// The evidence as a statement, or as a question after the place to look. Then what to do.
fn message(mistake: &Mistake, variant: &Variant, framing: &Framing) -> Option<String> {
    let wording = WORDING.get(mistake.id)?;
    let form = match variant.form {
        Some(name) => Some(wording.forms.get(name)?),
        None => None,
    };
    let mut text = if framing.confidence == Confidence::Possible {
        let (asks, checks) = match form {
            Some(form) if form.asks.is_some() || form.checks.is_some() => {
                (&form.asks, &form.checks)
            }
            _ => (&wording.asks, &wording.checks),
        };
        match checks {
            Some(checks) => fill(checks, variant, framing)?,
            None => question(&fill(asks.as_ref()?, variant, framing)?, variant, framing),
        }
    } else {
        let says = form.map(|form| &form.says).or(wording.says.as_ref())?;
        lead(variant, framing) + &fill(says, variant, framing)?
    };
    if framing.is_first {
        let next = form
            .and_then(|form| form.next.as_ref())
            .unwrap_or(&wording.next);
        text = format!("{text} {}", fill(next, variant, framing)?);
    }
    Some(text)
}

/// What links a wrong sum to the answer.
fn lead(variant: &Variant, framing: &Framing) -> String {
    let Some((cell, value)) = variant.cell() else {
        return String::new();
    };
    let sum = sum_label(framing.problem, cell);
    if !framing.shows_origin() {
        format!(
            "{sum} = {} leads to this answer, and ",
            print::friendly(value)
        )
    } else if framing.coverage == Coverage::Part || *framing.answered == Quantity::Equations {
        format!("For {sum}, ")
    } else {
        String::new()
    }
}

/// `asks`, between the place to look and what the mistake would lead to.
fn question(asks: &str, variant: &Variant, framing: &Framing) -> String {
    match variant.cell() {
        Some((cell, value)) => {
            let effect = if framing.shows_origin() {
                ""
            } else {
                ", and lead to this answer"
            };
            let sum = sum_label(framing.problem, cell);
            format!(
                "Check {sum}. {asks} That would make it {}{effect}.",
                print::friendly(value)
            )
        }
        None => {
            let place = place_to_look(framing.problem, framing.origin);
            let what = match framing.coverage {
                Coverage::Whole => "this",
                Coverage::Part => "part of this",
            };
            format!("Check {place}. {asks} That would give {what}.")
        }
    }
}

fn place_to_look(problem: &Problem, origin: &Quantity) -> String {
    match origin {
        Quantity::Solution => "how you solved".into(),
        Quantity::Equations => "your equations".into(),
        Quantity::Target if problem.model.kind != ModelKind::Matrix => {
            let target = problem.model.column_name(problem.unknowns());
            format!("your values of {target}")
        }
        _ => origin.label(problem),
    }
}

fn fill(words: &str, variant: &Variant, framing: &Framing) -> Option<String> {
    template::fill(words, |name| placeholder_text(name, variant, framing))
}

fn placeholder_text(name: &str, variant: &Variant, framing: &Framing) -> Option<String> {
    if name == "this" {
        let subject = match framing.coverage {
            Coverage::Whole => "This",
            Coverage::Part => "Part of this",
        };
        return Some(subject.to_owned());
    }
    let (_, fact) = variant.facts.iter().find(|(own, _)| *own == name)?;
    Some(fact_text(framing.problem, fact))
}

fn point(problem: &Problem, row: usize) -> String {
    match problem.model.kind {
        ModelKind::Matrix => format!("row {}", row + 1),
        _ => print::values(&problem.rows.data.select_rows([row]).upright()),
    }
}

fn fact_text(problem: &Problem, fact: &Fact) -> String {
    match fact {
        Fact::Text(text) => text.clone(),
        Fact::Number(number) => print::friendly(number),
        Fact::Sum(cell) => sum_label(problem, *cell),
        Fact::Column(column) => problem.model.column_name(*column),
        Fact::Variable(index) => problem.model.variables[*index].name.clone(),
        Fact::Unknown(index) => problem.model.unknowns[*index].clone(),
        Fact::Points(rows) => print::list(rows.iter().map(|&row| point(problem, row))),
        Fact::TermFor(row) => format!("the term for {}", point(problem, *row)),
        Fact::Ordinal(place) => print::ordinal(*place),
    }
}

/// What is said of a variant, without what to do next.
pub(super) fn remark(problem: &Problem, mistake: &Mistake, variant: &Variant) -> String {
    let framing = Framing {
        is_first: false,
        ..Framing::at(problem, &variant.origin, Confidence::Certain)
    };
    explain(mistake, variant, &framing).message
}
