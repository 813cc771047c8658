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
struct Entry {
    title: String,
    says: Option<String>,
    asks: Option<String>,
    next: String,
    #[serde(default)]
    forms: BTreeMap<String, Form>,
}

/// Other words for some variants. What it leaves out is the entry's own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    says: String,
    asks: Option<String>,
    next: Option<String>,
}

static WORDING: LazyLock<BTreeMap<String, Entry>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../lessons/shared/mistakes.toml"))
        .expect("the wording is built in, and the tests read it")
});

/// A few words for the mistake. A lesson's own mistake is known by its id.
pub fn mistake_title(id: &str) -> &str {
    WORDING.get(id).map_or(id, |entry| &entry.title)
}

/// Every id, with its title.
pub fn mistake_titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    WORDING
        .iter()
        .map(|(id, entry)| (id.as_str(), entry.title.as_str()))
}

/// What a cause is said about, and among.
pub(super) struct Setting<'a> {
    pub problem: &'a Problem,
    pub answered: &'a Quantity,
    pub origin: &'a Quantity,
    pub confidence: Confidence,
    /// Whether it accounts for only some of the answer.
    pub is_partial: bool,
    /// Only the first cause of an answer says what to do next.
    pub is_first: bool,
}

impl<'a> Setting<'a> {
    /// For the one cause of an answer, which arose in the answered step.
    pub fn at(problem: &'a Problem, answered: &'a Quantity, confidence: Confidence) -> Self {
        Self {
            problem,
            answered,
            origin: answered,
            confidence,
            is_partial: false,
            is_first: true,
        }
    }

    /// Whether the answer shows the step where the cause arose.
    fn shows_origin(&self) -> bool {
        self.origin == self.answered || self.answered.holds_sums() && self.origin.holds_sums()
    }
}

pub(super) fn explain(mistake: &Mistake, variant: &Variant, setting: &Setting) -> Cause {
    // A fault in the wording leaves the title, which is still true.
    let message = message(mistake, variant, setting)
        .unwrap_or_else(|| format!("{}?", mistake_title(mistake.id)));
    Cause {
        row: variant.row(),
        remedy: variant.remedy,
        ..Cause::new(mistake.id, setting.origin, setting.confidence, message)
    }
}

/// The evidence as a statement, or as a question after the place to look. Then what to do.
fn message(mistake: &Mistake, variant: &Variant, setting: &Setting) -> Option<String> {
    let entry = WORDING.get(mistake.id)?;
    let form = match variant.form {
        Some(name) => Some(entry.forms.get(name)?),
        None => None,
    };
    let mut text = if setting.confidence == Confidence::Possible {
        let asks = form
            .and_then(|form| form.asks.as_ref())
            .or(entry.asks.as_ref())?;
        question(&fill(asks, variant, setting)?, variant, setting)
    } else {
        let says = form.map(|form| &form.says).or(entry.says.as_ref())?;
        lead(variant, setting) + &fill(says, variant, setting)?
    };
    if setting.is_first {
        let next = form
            .and_then(|form| form.next.as_ref())
            .unwrap_or(&entry.next);
        text = format!("{text} {}", fill(next, variant, setting)?);
    }
    Some(text)
}

/// What links a wrong sum to the answer.
fn lead(variant: &Variant, setting: &Setting) -> String {
    let Some((cell, value)) = variant.cell() else {
        return String::new();
    };
    let sum = sum_label(setting.problem, cell);
    if !setting.shows_origin() {
        format!(
            "{sum} = {} leads to this answer, and ",
            print::friendly(value)
        )
    } else if setting.is_partial || *setting.answered == Quantity::Equations {
        format!("For {sum}, ")
    } else {
        String::new()
    }
}

/// A question that starts with its own place to look is left as it is.
fn question(asks: &str, variant: &Variant, setting: &Setting) -> String {
    if asks.starts_with("Check ") {
        return asks.to_owned();
    }
    match variant.cell() {
        Some((cell, value)) => {
            let effect = if setting.shows_origin() {
                ""
            } else {
                ", and lead to this answer"
            };
            let sum = sum_label(setting.problem, cell);
            format!(
                "Check {sum}. {asks} That would make it {}{effect}.",
                print::friendly(value)
            )
        }
        None => {
            let place = match setting.origin {
                Quantity::Solution => "how you solved".into(),
                Quantity::Equations => "your equations".into(),
                Quantity::Target if setting.problem.model.kind != ModelKind::Matrix => {
                    format!(
                        "your values of {}",
                        setting
                            .problem
                            .model
                            .column_name(setting.problem.unknowns())
                    )
                }
                origin => origin.label(setting.problem),
            };
            let what = if setting.is_partial {
                "part of this"
            } else {
                "this"
            };
            format!("Check {place}. {asks} That would give {what}.")
        }
    }
}

fn fill(words: &str, variant: &Variant, setting: &Setting) -> Option<String> {
    template::fill(words, |name| {
        if name == "this" {
            return Some(
                if setting.is_partial {
                    "Part of this"
                } else {
                    "This"
                }
                .into(),
            );
        }
        let (_, fact) = variant.facts.iter().find(|(own, _)| *own == name)?;
        Some(fact_text(setting.problem, fact))
    })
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
    let setting = Setting {
        is_first: false,
        ..Setting::at(problem, &variant.origin, Confidence::Certain)
    };
    explain(mistake, variant, &setting).message
}
