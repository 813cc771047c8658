//! Answers that are not right as they are read, but that may be meant in another way.

use super::case::Case;
use super::{Form, Mark, Setting, order};
use crate::math::Number;
use crate::notation::print;
use crate::problem::{ModelKind, Problem};
use crate::recipe::Quantity;

/// What to ask for in place of a verdict.
pub(super) fn about(case: &Case, setting: Setting) -> Option<String> {
    let model = &case.problem().model;
    if setting == Setting::Homework && is_in_an_unknown_order(case) {
        let names = model.unknowns.iter().map(|name| format!("{name} = …"));
        return Some(format!(
            "I cannot tell which value is which. Name them: {}.",
            print::list(names)
        ));
    }
    if is_on_the_scale_of_the_data(case) == Some(true) {
        return Some(format!(
            "These look like fitted values of {} itself. Here ŷ means those of {}, so give those.",
            model.predicted_name()?,
            model.response.as_ref()?.text(print::friendly)
        ));
    }
    None
}

/// Fitted values that are nearer to y than to the ln(y) which the model fits.
fn is_on_the_scale_of_the_data(case: &Case) -> Option<bool> {
    let problem = case.problem();
    let (name, steps) = problem.model.response.as_ref()?.undoing()?;
    let typed = case.answer.numbers();
    let is_comparable = typed.entries().len() == problem.rows.len();
    if *case.quantity != Quantity::Fitted || steps.is_empty() || !is_comparable {
        return None;
    }
    let distance = |values: Vec<&Number>| -> Number {
        let pairs = typed.entries().iter().zip(values);
        pairs.map(|(typed, value)| (typed - value).abs()).sum()
    };
    let data = problem.rows.data.column(problem.model.variable(name)?);
    let fitted = case.truth.value(&Quantity::Fitted)?;
    Some(distance(data.collect()) < distance(fitted.column(0).collect()))
}

/// The right values in another order, where nothing has fixed one.
fn is_in_an_unknown_order(case: &Case) -> bool {
    let problem = case.problem();
    let is_open = *case.quantity == Quantity::Solution
        && case.answer.form == Form::Bare
        && problem.model.kind == ModelKind::Preset
        && !case.earlier.iter().any(|mark| shows_order(problem, mark));
    if !is_open {
        return false;
    }
    let Some(solution) = case.truth.value(case.quantity) else {
        return false;
    };
    order::permutations(problem.unknowns())
        .into_iter()
        .any(|order| {
            case.answer
                .matches(problem, case.quantity, &solution.select_rows(order))
        })
}

fn shows_order(problem: &Problem, mark: &Mark) -> bool {
    let has_columns = mark.quantity.shape(problem).size().1 > 1;
    mark.answer.is_ok() && (mark.quantity.is_per_unknown() || has_columns)
}
