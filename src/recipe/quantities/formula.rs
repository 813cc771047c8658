//! A step that a lesson defines by a formula of its own.

use crate::math::{Matrix, Number};
use crate::notation::print::Math;
use crate::problem::Problem;
use crate::recipe::descriptor::{Descriptor, Extent, Label};
use crate::recipe::work::{Inputs, Way, no_working};
use crate::recipe::{Formula, Operation, Patch, Quantity, Trace};

/// With more entries to vary, finding the rates of change would take longer than a frame.
const MOST_INPUTS: usize = 16;
/// An input is nudged this many digits below its first, which is finer than any rounding by hand.
const NUDGED_DIGIT: i32 = 7;

pub static FORMULA: Descriptor = Descriptor {
    id: "formula",
    meaning: "a step of the lesson",
    label: Label::Computed(label),
    shape: (Extent::OfValue, Extent::OfValue),
    ways: &[Way::new(&[], linearised)
        .shortcut(value, &[])
        .written(no_working)],
    ..Descriptor::NUMBER
};

fn formula_of(quantity: &Quantity) -> Option<&Formula> {
    match quantity {
        Quantity::Formula(formula) => Some(formula),
        _ => None,
    }
}

fn label(quantity: &Quantity, problem: &Problem) -> Math {
    Math::Name(match formula_of(quantity) {
        Some(formula) => problem.model.with_own_names(&formula.label),
        None => quantity.id(),
    })
}

fn value(inputs: &Inputs) -> Option<Matrix> {
    formula_of(inputs.quantity)?.evaluate(inputs.work).ok()
}

/// The formula as a function of its sources, which is near enough to linear across a rounding.
fn linearised(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let formula = formula_of(inputs.quantity)?;
    let mut sources = Vec::new();
    for source in formula.sources() {
        if sources.iter().all(|(known, _)| *known != source)
            && let Some(value) = inputs.work.value(&source)
        {
            sources.push((source, value));
        }
    }
    let entries: usize = sources.iter().map(|(_, value)| value.entries().len()).sum();
    if entries > MOST_INPUTS {
        return None;
    }
    // Holding the other sources still keeps a change from being counted twice.
    let held = sources
        .iter()
        .cloned()
        .map(|(source, value)| Patch::Value(source, value));
    let held = inputs.work.with(held);
    let start = value(inputs)?;
    let mut rates = start.map(|_| Vec::new());
    for (source, value) in &sources {
        let traces = inputs.entries(source)?;
        for entry in value.positions() {
            let step = Number::power_of_ten(value[entry].magnitude() - NUDGED_DIGIT);
            let nudged = value.with_entry(entry, &value[entry] + &step);
            let nudged = held.with_value(source.clone(), nudged);
            let changes = formula.evaluate(&nudged).ok()?.minus(&start)?;
            for own in changes.positions() {
                rates[own].push((changes[own].over(&step)?.to_f64(), traces[entry].clone()));
            }
        }
    }
    start.zip_with(&rates, |value, rates| {
        Trace::new(value.clone(), Operation::Linearised(rates.clone()))
    })
}
