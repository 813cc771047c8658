//! What is said about each mistake. The words are in `lessons/shared/mistakes.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::marking::Case;
use super::mistakes::{Fact, Variant};
use crate::notation::{print, template};
use crate::problem::{ModelKind, Problem};
use crate::recipe::{Quantity, sum_label, term_label};

/// For each id: `title`, `says`, `next`, and other forms of `says` by name.
static WORDING: LazyLock<BTreeMap<String, BTreeMap<String, String>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../lessons/shared/mistakes.toml")).unwrap_or_default()
});

/// A few words for the mistake. A lesson's own mistake is known by its id.
pub fn mistake_title(id: &str) -> &str {
    WORDING
        .get(id)
        .and_then(|entry| entry.get("title"))
        .map_or(id, String::as_str)
}

/// Every id, with its title.
pub fn mistake_titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    WORDING.keys().map(|id| (id.as_str(), mistake_title(id)))
}

/// The evidence, and then what to do. It is empty if the wording asks for a fact that is not there.
pub(super) fn message(id: &str, form: Option<&str>, facts: &[(&str, String)]) -> String {
    let fill = |key: &str| {
        template::fill(WORDING.get(id)?.get(key)?, |name| {
            facts
                .iter()
                .find(|(own, _)| *own == name)
                .map(|(_, text)| text.clone())
        })
    };
    fill(form.unwrap_or("says"))
        .zip(fill("next"))
        .map(|(says, next)| format!("{says} {next}"))
        .unwrap_or_default()
}

fn point(problem: &Problem, row: usize) -> String {
    match problem.model.kind {
        ModelKind::Matrix => format!("row {}", row + 1),
        _ => print::values(&problem.rows.data.select_rows([row]).upright()),
    }
}

pub(super) fn fact_text(problem: &Problem, fact: &Fact) -> String {
    match fact {
        Fact::Number(number) => print::friendly(number),
        Fact::Sum(cell) => sum_label(problem, *cell),
        Fact::Term(cell) => term_label(problem, *cell),
        Fact::Column(column) => problem.model.column_name(*column),
        Fact::Variable(index) => problem.model.variables[*index].name.clone(),
        Fact::Unknown(index) => problem.model.unknowns[*index].clone(),
        Fact::Points(rows) => print::list(rows.iter().map(|&row| point(problem, row))),
    }
}

/// What links the mistake to this step, and then the mistake. `partly` is whether it accounts for only some of the answer.
pub(super) fn explain(
    case: &Case,
    id: &str,
    variant: &Variant,
    origin: &Quantity,
    partly: bool,
) -> (String, String) {
    let problem = case.truth.problem;
    let mut facts: Vec<(&str, String)> = variant
        .facts
        .iter()
        .map(|(name, fact)| (*name, fact_text(problem, fact)))
        .collect();
    let fact = |name: &str| {
        facts
            .iter()
            .find(|(own, _)| *own == name)
            .map(|(_, text)| text.clone())
            .unwrap_or_default()
    };
    let (sum, value) = (fact("sum"), fact("value"));
    let lead = match variant.cell() {
        Some(_) if origin != case.quantity && *case.quantity != Quantity::Equations => {
            format!("{sum} = {value} leads to this answer, and ")
        }
        Some(_) if partly || *case.quantity == Quantity::Equations => format!("For {sum}, "),
        _ => String::new(),
    };
    facts.push(("this", if partly { "Part of this" } else { "This" }.into()));
    (lead, message(id, variant.form, &facts))
}
