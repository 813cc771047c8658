//! The TOML format of a lesson, version 1. `docs/lesson-format.md` describes it for authors.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::generate::{Family, Level};
use crate::notation::{Error, Span, closest, print};
use crate::problem::{ResidualSign, Spec, Weighting};
use crate::recipe::Method;

pub(super) const VERSION: u32 = 1;

pub(super) type Written = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LessonFile {
    /// The version of this format.
    pub format: Option<Spanned<u32>>,
    pub title: Option<String>,
    /// One line for the list of lessons.
    pub summary: String,
    /// Its place in that list.
    pub order: Option<u32>,
    pub intro: Option<Written>,
    pub closing: Option<Written>,
    /// What a problem must be like.
    pub needs: Vec<Need>,
    /// For problems that state no model of their own.
    pub model: Option<String>,
    pub residual: Option<ResidualSign>,
    pub weighting: Option<Weighting>,
    /// How it solves, if its steps do not show that.
    pub method: Option<Method>,
    /// The kind of problem to generate for it.
    pub generate: Option<Family>,
    pub level: Level,
    /// Whether practice may use it.
    pub practice: bool,
    /// The problem for the worked example.
    pub example: Option<Spanned<Spec>>,
    /// Taken in turn, each time the lesson is done.
    pub problems: Vec<Spanned<Spec>>,
    pub steps: Vec<StepFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Need {
    /// Points and a model, not a bare matrix.
    Points,
    /// An intercept and a slope.
    Line,
    /// The constant term is one unknown as it stands, and not a multiple of it.
    PlainIntercept,
    /// The response is fitted as it is.
    PlainTarget,
    Logarithm,
    UniqueFit,
    DependentColumns,
    Weights,
    NoWeights,
    /// Few enough rows to work by hand.
    Short,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum StepKind {
    #[default]
    Value,
    /// A formula in which the unknowns stay as letters.
    Expression,
    Choice,
    MoveLine,
    MovePoint,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StepFile {
    /// Saved work and sheets know the step by this.
    pub id: Option<Written>,
    pub kind: StepKind,
    /// One of the recipe's quantities, if the id is not one.
    pub quantity: Option<Written>,
    pub formula: Option<Written>,
    pub label: Option<String>,
    pub prompt: Option<Written>,
    /// From the idea to the formula. Working on the data follows them.
    pub hints: Option<Vec<Written>>,
    pub why: Option<Written>,
    /// Said once the step is done.
    pub after: Option<Written>,
    /// Whether the working is shown once the step is done.
    pub working: bool,
    /// The working, for a step that the recipe has none for.
    pub worked: Option<Written>,
    /// Figures to keep on screen during the step.
    pub show: Option<Vec<Written>>,
    /// The step is left out unless this holds.
    pub when: Option<Written>,
    pub skill: Option<String>,
    /// Its share of the marks.
    pub marks: Option<u16>,
    pub exact: bool,
    /// For a solution with dependent columns: whether all of them are wanted.
    pub family: bool,
    pub decimals: Option<u8>,
    /// This step and those after it work on another problem.
    pub problem: Option<Spanned<Spec>>,
    pub wrong: Vec<WrongFile>,
    pub options: Vec<OptionFile>,
    /// For `move-point`: what the learner has to bring about.
    pub goal: Option<Written>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrongFile {
    pub formula: Written,
    pub feedback: Written,
    /// What summaries and reports call it.
    pub name: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OptionFile {
    pub text: Written,
    #[serde(default)]
    pub right: bool,
    /// The option is right if this holds.
    pub when: Option<Written>,
    pub feedback: Option<Written>,
}

/// Reads as much as it can. Each faulty entry is reported and then left out, so that all of them are found.
pub(super) fn read<T: DeserializeOwned + Default>(source: &str) -> (T, Vec<Error>) {
    const MOST_FAULTS: usize = 100;
    let (mut table, errors) = DeTable::parse_recoverable(source);
    let mut faults: Vec<Error> = errors
        .iter()
        .take(MOST_FAULTS)
        .map(|error| fault(source, error))
        .collect();
    while faults.len() < MOST_FAULTS {
        let error = match T::deserialize(Deserializer::from(table.clone())) {
            Ok(file) => return (file, faults),
            Err(error) => fault(source, &error),
        };
        let removed = remove_entry(table.get_mut(), &error.span);
        faults.push(error);
        if !removed {
            break;
        }
    }
    (T::default(), faults)
}

fn fault(source: &str, error: &toml::de::Error) -> Error {
    let span = error
        .span()
        .filter(|span| source.get(span.clone()).is_some())
        .unwrap_or(0..0);
    let mut names = error.message().split('`').skip(1).step_by(2);
    let message = match (error.message().split(" `").next(), names.next()) {
        (Some(kind @ ("unknown field" | "unknown variant")), Some(name)) => {
            let known: Vec<&str> = names.collect();
            let advice = closest(name, known.iter().copied()).map_or_else(
                || format!("There are {}.", print::list(&known)),
                |guess| format!("Did you mean {guess}?"),
            );
            format!(
                "There is no {} “{name}” here. {advice}",
                if kind == "unknown field" {
                    "key"
                } else {
                    "choice"
                }
            )
        }
        (Some("missing field"), Some(name)) => format!("This needs a “{name}”."),
        _ => format!(
            "This is not valid here: {}.",
            ["u8", "u16", "u32", "usize"].iter().fold(
                error.message().trim_end().to_owned(),
                |text, name| text
                    .replace(&format!("expected {name}"), "expected a small whole number")
            )
        ),
    };
    Error::other(message, span)
}

/// Removes the innermost entry that `span` points at.
fn remove_entry(table: &mut DeTable, span: &Span) -> bool {
    let is_at = |own: Span| own.start == span.start;
    let in_value = |value: &mut Spanned<DeValue>| match value.get_mut() {
        DeValue::Table(inner) => remove_entry(inner, span),
        DeValue::Array(items) => {
            items.iter_mut().any(|item| {
                if let DeValue::Table(inner) = item.get_mut() {
                    remove_entry(inner, span)
                } else {
                    false
                }
            }) || {
                let before = items.len();
                *items = items
                    .iter()
                    .filter(|item| !is_at(item.span()))
                    .cloned()
                    .collect();
                items.len() < before
            }
        }
        _ => false,
    };
    if table.iter_mut().any(|(_, value)| in_value(value)) {
        return true;
    }
    let key = table
        .iter()
        .find(|(key, value)| is_at(key.span()) || is_at(value.span()))
        .map(|(key, _)| key.clone());
    key.and_then(|key| table.remove(&key)).is_some()
}
