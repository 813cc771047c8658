//! The names that books give to the steps.

use unicode_normalization::UnicodeNormalization;

use super::Quantity;
use crate::notation::{self, Shape};
use crate::problem::Problem;

/// The steps that a name may mean on one problem.
pub struct Meanings {
    /// The likeliest first.
    pub quantities: Vec<Quantity>,
    /// Whether it may also mean something that the tutor does not check.
    pub is_loose: bool,
}

fn simplified(label: &str) -> String {
    let replacements = [
        ("\\top", "t"),
        ("\\intercal", "t"),
        ("\\mathbf", ""),
        ("\\widehat", "hat"),
        ("\\overline", "bar"),
        ("\\vec", ""),
        ("ᵀ", "t"),
        ("'", "t"),
        ("’", "t"),
        ("′", "t"),
        ("⊤", "t"),
        ("Σ", "sum"),
        ("∑", "sum"),
        ("β", "beta"),
        ("θ", "theta"),
        ("\u{302}", "hat"),
        ("\u{304}", "bar"),
        ("\u{305}", "bar"),
        ("‖", "||"),
        ("²", "2"),
        ("⁻¹", "-1"),
        ("−", "-"),
        ("√", "sqrt"),
        ("_i", ""),
        (" of ", ""),
        ("ᵢ", ""),
    ];
    let label = if label.trim() == "x*" { "xhat" } else { label };
    let text = replacements
        .iter()
        .fold(label.nfd().collect(), |text: String, (from, to)| {
            text.replace(from, to)
        });
    let text: String = text
        .to_lowercase()
        .chars()
        .filter(|&c| c.is_alphanumeric() || "|-".contains(c))
        .collect();
    if text.starts_with("sum") {
        text.replace("xi", "x").replace("yi", "y")
    } else {
        text
    }
}

fn lists(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|listed| listed == name)
}

fn has_id(quantity: &Quantity, simplified: &str) -> bool {
    quantity.kind().replace('_', "") == simplified
}

/// The steps that `label` may mean on some problem, likeliest first.
pub fn quantities_spelled(label: &str) -> Vec<Quantity> {
    let label = label.trim();
    if let Some((name, prediction)) = called(label)
        && (letter(name).chars().count() == 1 || name == "predict")
    {
        return vec![prediction];
    }
    let simple = simplified(label);
    // (Σx)² and its like are working, not steps.
    if label.starts_with('(') && simple.starts_with("sum") || label.contains(['/', '+']) {
        return Vec::new();
    }
    let mut found = Quantity::NAMED.to_vec();
    found.retain(|own| has_id(own, &simple) || lists(own.descriptor().spellings, &simple));
    found.sort_by_key(|own| !has_id(own, &simple) && !lists(own.descriptor().symbols, label));
    found
}

pub fn meanings(problem: &Problem, label: &str) -> Meanings {
    let label = label.trim();
    if let Some((name, prediction)) = called(label) {
        return prediction_meanings(problem, name, prediction);
    }
    let mut quantities = quantities_spelled(label);
    let is_id = quantities.iter().any(|quantity| quantity.id() == label);
    if !is_id && let Some(sum) = sum_shown_as(problem, label) {
        quantities.retain(|quantity| *quantity != sum);
        quantities.insert(0, sum);
    }
    let is_loose = quantities
        .first()
        .is_some_and(|first| !is_id && is_other_sum(problem, first, label))
        || quantities
            .iter()
            .any(|quantity| lists(quantity.descriptor().loose_names, label));
    Meanings {
        quantities,
        is_loose,
    }
}

/// The sum that the tutor itself shows by this name, as it does Σ(ln y) or Σt².
fn sum_shown_as(problem: &Problem, label: &str) -> Option<Quantity> {
    let simple = simplified(label);
    if !simple.starts_with("sum") || label.starts_with('(') {
        return None;
    }
    let mut sums = Quantity::NAMED.iter().filter(|quantity| quantity.is_sum());
    sums.find(|sum| {
        simplified(&sum.label(problem)) == simple
            && label.contains('/') == sum.label(problem).contains('/')
    })
    .cloned()
}

/// Whether `label` is a sum over the data's own columns, and not the one that `quantity` is here.
/// With ln y = a + bx, Σy may be meant as it stands, or for Σ(ln y).
fn is_other_sum(problem: &Problem, quantity: &Quantity, label: &str) -> bool {
    let shown = quantity.label(problem);
    let is_renamed =
        quantity.is_sum() && !problem.is_weighted() && simplified(&shown) != simplified(label);
    let mut names = problem.model.variables.iter().map(|own| own.name.as_str());
    is_renamed && names.any(|name| label.contains(name) && problem.model.is_transformed(name))
}

fn prediction_meanings(problem: &Problem, name: &str, prediction: Quantity) -> Meanings {
    let model = &problem.model;
    let letter = letter(name);
    let is_predicted = model
        .predicted_name()
        .is_some_and(|predicted| self::letter(&predicted) == letter);
    let is_predictor = model
        .predictors()
        .iter()
        .any(|&index| model.variables[index].is_called(name));
    let is_sure = is_predicted || !is_predictor && ["y", "f", "predict"].contains(&letter.as_str());
    // x(0.4) is the x that gives y = 0.4, and e(2) or r(2) is a residual.
    let is_other = is_predictor || ["x", "e", "r"].contains(&letter.as_str());
    let could_be = is_sure || !is_other && letter.chars().count() == 1;
    Meanings {
        quantities: if could_be {
            vec![prediction]
        } else {
            Vec::new()
        },
        is_loose: !is_sure,
    }
}

/// A name without its hat.
fn letter(name: &str) -> String {
    let simple = simplified(name);
    simple
        .trim_start_matches("hat")
        .trim_end_matches("hat")
        .to_owned()
}

/// The name in `y(7)` or `f(2, 3)`, and the prediction at its arguments.
fn called(label: &str) -> Option<(&str, Quantity)> {
    let (name, arguments) = label.strip_suffix(')')?.split_once('(')?;
    if !name.starts_with(|c: char| c.is_alphabetic() || c == '\\') || name.contains(['+', '-', '*'])
    {
        return None;
    }
    let count = arguments.matches(',').count() + 1;
    let at = notation::read_values(arguments, Shape::of_size(count, 1)).ok()?;
    let at = at.entries().iter().map(|typed| typed.value.clone());
    Some((name.trim(), Quantity::Prediction(at.collect())))
}
