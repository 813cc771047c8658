//! What one line of a sheet is. Short names clash, so the shape of the answer helps to decide.

use super::Target;
use crate::diagnosis::{Answer, Form, read_equation};
use crate::math::Number;
use crate::notation::{
    ErrorKind, Shape, Typed, closest, holds_within_rounding, read_number, read_values,
};
use crate::problem::Problem;
use crate::recipe::{Quantity, meanings, quantities_spelled};
use crate::sheet::Entry;

#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Whole(Target),
    OneUnknown,
    Curve,
    Equation,
}

const WORKING: Role = Role::Whole(Target::Working);

fn dimensions(size: (usize, usize)) -> usize {
    usize::from(size.0 > 1) + usize::from(size.1 > 1)
}

/// `all` are the sheet's entries.
pub(super) fn role(problem: &Problem, own_ids: &[&str], entry: &Entry, all: &[Entry]) -> Role {
    let role = by_name_and_shape(problem, own_ids, entry);
    let has_twin = || {
        all.iter()
            .filter(|other| other.label == entry.label)
            .count()
            > 1
    };
    let has_names = || {
        read_number(&entry.text).is_err_and(|error| matches!(error.kind, ErrorKind::UnknownName(_)))
    };
    let is_readable = match &role {
        // On the command line, and under a lesson's own ids, everything is meant as an answer.
        _ if entry.lines.is_empty() => return role,
        Role::Whole(Target::Own(_) | Target::Working) => return role,
        Role::Whole(Target::Quantity(quantity)) => {
            Answer::read(problem, quantity, &entry.text).is_ok()
        }
        Role::Curve => Answer::read(problem, &Quantity::Solution, &entry.line()).is_ok(),
        Role::OneUnknown => !problem.has_unique_fit(),
        Role::Equation => {
            return if read_equation(problem, &entry.line())
                .is_ok_and(|row| is_working(problem, &row))
            {
                WORKING
            } else {
                role
            };
        }
        Role::Whole(Target::Unknown) => {
            let is_word = entry
                .label
                .chars()
                .all(|c| c.is_ascii_alphabetic() || "_ ".contains(c))
                && entry.text.contains(char::is_numeric);
            return if is_word
                || closest(&entry.label, Quantity::ids()).is_some() && entry.label.len() > 4
            {
                role
            } else {
                WORKING
            };
        }
    };
    let is_formula = !is_readable
        && has_names()
        && (has_twin()
            || !entry.text.contains(char::is_numeric) && Quantity::from_id(&entry.label).is_none());
    // r2 is an entry of r if r1 is there too, and with weights n may be the plain count.
    let is_entry = entry.label == "r2" && all.iter().any(|other| other.label == "r1");
    let is_count = entry.label == "n"
        && problem.is_weighted()
        && read_number(&entry.text).is_ok_and(|typed| typed.value == problem.count.into());
    let is_part = role == Role::OneUnknown
        && entry.label.starts_with(['r', 'u', 'q'])
        && entry.label.ends_with(char::is_numeric)
        && !problem.model.unknowns.contains(&entry.label);
    if is_formula || is_entry || is_count || is_part {
        WORKING
    } else {
        role
    }
}

/// Whether an equation is a row of Ax = b, or follows from the normal equations without being one of them.
fn is_working(problem: &Problem, row: &[Typed]) -> bool {
    let is_multiple_of = |other: &[Number]| {
        let close = |i: usize, j: usize| {
            holds_within_rounding(
                &[other[j].clone(), -&other[i]],
                &[row[i].clone(), row[j].clone()],
                &Number::ZERO,
            )
        };
        (0..row.len()).all(|i| (0..i).all(|j| close(i, j)))
    };
    let (rows, unknowns) = (&problem.rows, problem.unknowns());
    let is_a_point = (0..rows.len()).any(|i| {
        row.iter()
            .map(|typed| &typed.value)
            .eq(rows.design.row(i).iter().chain(rows.target.row(i)))
    });
    let follows = problem.fit().is_some_and(|fit| {
        holds_within_rounding(
            &[fit.particular.entries(), &[-Number::ONE]].concat(),
            row,
            &Number::ZERO,
        )
    });
    (is_a_point || follows) && !(0..unknowns).any(|i| is_multiple_of(problem.gram.row(i)))
}

/// As in `x = 1, 2, 3`, where those are the data.
fn copies_a_column(problem: &Problem, entry: &Entry) -> bool {
    let data = &problem.rows.data;
    let Some(column) = problem.model.variable(&entry.label) else {
        return false;
    };
    let Ok(typed) = read_values(&entry.text, Shape::Vector(data.rows())) else {
        return false;
    };
    let typed = typed.entries().iter().map(|typed| &typed.value);
    data.rows() != problem.unknowns() && typed.eq(data.column(column))
}

fn by_name_and_shape(problem: &Problem, own_ids: &[&str], entry: &Entry) -> Role {
    let (model, line, Entry { label, text, .. }) = (&problem.model, entry.line(), entry);
    let size = |due: Shape| read_values(text, due).ok().map(|values| values.size());
    // A comma in brackets separates entries, while `2,5` alone is one number.
    let as_typed = if text.starts_with(['(', '[']) && text.contains(',') {
        Shape::Vector(2)
    } else {
        Shape::Number
    };
    let typed = size(as_typed).map(dimensions);
    let spelled = meanings(problem, label).quantities;
    let is_unknown = model.unknowns.contains(label)
        || ["slope", "gradient", "intercept"].contains(&label.to_lowercase().as_str());
    if let Some(id) = own_ids.iter().find(|id| id.eq_ignore_ascii_case(label)) {
        return Role::Whole(Target::Own((*id).to_owned()));
    }
    if is_unknown && (typed.is_none_or(|typed| typed == 0) || spelled.is_empty()) {
        return Role::OneUnknown;
    }
    if spelled.first() != Some(&Quantity::Target) && copies_a_column(problem, entry) {
        return WORKING;
    }
    // x(0.4) or e(2) looks like a prediction, but asks for something else.
    let is_product = model
        .unknowns
        .iter()
        .any(|name| label.starts_with(&format!("{name}(")));
    if spelled.is_empty() && !quantities_spelled(label).is_empty() && !is_product {
        return Role::Whole(Target::Unknown);
    }
    let step = |quantity: &Quantity| Role::Whole(Target::Quantity(quantity.clone()));
    if let Some(quantity) = Quantity::from_id(label).filter(|_| label.len() > 1) {
        return step(&quantity);
    }
    // A small letter with one number is taken for an unknown, even if this model does not have it.
    let is_short = label.starts_with(char::is_alphabetic)
        && label.chars().skip(1).all(|c| c.is_numeric() || c == '_');
    let is_stray_letter = typed == Some(0)
        && label.len() == 1
        && label.starts_with(char::is_lowercase)
        && !"nrx".contains(label.as_str());
    let fitting = spelled
        .iter()
        .find(|quantity| size(quantity.shape(problem)) == Some(quantity.shape(problem).size()));
    let alike = spelled
        .iter()
        .find(|quantity| typed == Some(dimensions(quantity.shape(problem).size())));
    let is_curve = || {
        !is_unknown
            && Answer::read(problem, &Quantity::Solution, &line)
                .is_ok_and(|answer| answer.form != Form::Bare)
    };
    let names_response = ["y", "ŷ", "y\u{302}"].contains(&label.as_str())
        || label.ends_with("(x)")
        || model
            .variables
            .iter()
            .any(|variable| variable.is_called(label));
    match (
        fitting.or(alike).filter(|_| !is_stray_letter),
        spelled.first(),
    ) {
        (Some(quantity), _) => step(quantity),
        _ if is_curve()
            || names_response && typed.is_none() && text.contains(char::is_alphabetic) =>
        {
            Role::Curve
        }
        _ if typed == Some(0) && is_short => Role::OneUnknown,
        (None, Some(quantity)) => step(quantity),
        _ if Answer::read(problem, &Quantity::Equations, &line).is_ok() => Role::Equation,
        _ => Role::Whole(Target::Unknown),
    }
}
