//! What is certain about an answer, in words.

use super::marking::Case;
use super::{Form, Mark, Setting, Verdict};
use crate::math::{Number, dot};
use crate::notation::{Shape, Typed, print};
use crate::problem::ModelKind;
use crate::recipe::{Quantity, Sum, sum_label};

pub(super) fn right(case: &Case, verdict: Verdict, setting: Setting) -> String {
    let problem = case.truth.problem;
    let value = case
        .truth
        .value(case.quantity)
        .filter(|_| problem.has_unique_fit() || *case.quantity != Quantity::Solution);
    match value {
        Some(value) if verdict == Verdict::Rounded => {
            let in_full = value.entries().iter().all(|entry| {
                !print::is_shortened(entry)
                    || setting == Setting::Homework && entry.is_exact() && entry.digits() <= 20
            });
            format!(
                "Right, as rounded. {}: {}",
                if in_full { "Exactly" } else { "To more digits" },
                case.quantity.text(problem, &value, in_full)
            )
        }
        None if *case.quantity == Quantity::Solution
            && !matches!(case.answer.form, Form::Family(_)) =>
        {
            "Right. The columns are dependent, so this is one of many solutions.".into()
        }
        _ => "Right.".into(),
    }
}

pub(super) fn carried(case: &Case, from: &[Quantity], tainted: bool) -> String {
    let steps = print::list(
        from.iter()
            .map(|quantity| quantity.label(case.truth.problem)),
    );
    match (from.is_empty(), tainted) {
        (true, _) => "The method is right, and the difference comes from rounding.".into(),
        (false, true) => {
            format!("This follows from your {steps}, so there is no new slip here.")
        }
        (false, false) if !case.truth.problem.has_unique_fit() => {
            format!("This follows from your {steps}. The method is right.")
        }
        (false, false) => format!("This follows from your rounded {steps}. The method is right."),
    }
}

/// Whether Σ factor × value = `right`, if each decimal may be off by its rounding.
pub fn holds_within_rounding(factors: &[Number], values: &[Typed], right: &Number) -> bool {
    let rounding = |typed: &Typed| {
        typed.unit().filter(|_| {
            typed.last_digit < Some(0)
                && (typed.significant_digits() >= 2 || typed.last_digit < Some(-1))
        })
    };
    let slack: Number = factors
        .iter()
        .zip(values)
        .filter_map(|(factor, typed)| Some(factor.abs() * rounding(typed)?))
        .sum();
    (dot(factors, values.iter().map(|typed| &typed.value)) - right).abs() <= slack * Number::HALF
}

pub(super) fn failed_equations(case: &Case) -> Vec<usize> {
    let (gram, typed) = (&case.truth.problem.gram, case.answer.values.entries());
    if *case.quantity != Quantity::Solution || case.answer.values.size() != (gram.rows() - 1, 1) {
        return Vec::new();
    }
    let failing = |values: &[Typed]| -> Vec<usize> {
        (0..typed.len())
            .filter(|&i| !holds_within_rounding(gram.row(i), values, &gram[(i, typed.len())]))
            .collect()
    };
    let exactly = failing(
        &typed
            .iter()
            .map(|typed| typed.value.clone().into())
            .collect::<Vec<_>>(),
    );
    Some(failing(typed))
        .filter(|roughly| !roughly.is_empty() && exactly.len() == typed.len())
        .unwrap_or(exactly)
}

/// `shaped` is whether the answer has the right shape.
pub(super) fn wrong(case: &Case, mark: &Mark, shaped: bool) -> String {
    let (problem, values) = (case.truth.problem, &case.answer.values);
    let label = case.quantity.label(problem);
    let mut message = match (&case.answer.form, case.quantity) {
        (Form::Singular, _) => {
            return "This matrix does have an inverse: its determinant is not 0.".into();
        }
        (Form::NoTranspose, _) => return format!("That is not {label}."),
        (_, Quantity::Inverse) if case.truth.value(case.quantity).is_none() => {
            return "This is not an inverse. Work out the determinant first: can you divide by it?"
                .into();
        }
        _ if !shaped => return wrong_shape(case, &label),
        (Form::Family(_), _) if mark.failed_equations.is_empty() => {
            return "Your starting point is a solution, but the free part is not right. Its directions must be all those that A sends to 0.".into();
        }
        (_, Quantity::Solution) => wrong_solution(case, mark),
        _ if values.entries().len() == 1 => "This is not right.".into(),
        _ => wrong_entries(case, &mark.wrong_entries),
    };
    if *case.quantity == Quantity::Ata && !case.answer.numbers().is_symmetric() {
        message += &format!(" {label} is always symmetric, and yours is not.");
    }
    let upstream = case.quantity.upstream();
    if case
        .earlier
        .iter()
        .any(|mark| mark.tainted && upstream.contains(&mark.quantity))
    {
        message += " It does not follow from your earlier answers either.";
    }
    message
}

fn wrong_shape(case: &Case, label: &str) -> String {
    let (problem, values) = (case.truth.problem, &case.answer.values);
    if *case.quantity == Quantity::Equations {
        return format!(
            "There is one normal equation for each unknown, so {}. This has {}.",
            problem.unknowns(),
            values.rows()
        );
    }
    let describe = |shape: Shape| match shape {
        Shape::Number => "one number".to_owned(),
        Shape::Vector(count) | Shape::Matrix(1, count) => format!("a list of {count} numbers"),
        Shape::Matrix(rows, columns) => format!("{rows} rows of {columns}"),
    };
    let why = match case.quantity {
        quantity if quantity.shape(problem) == Shape::Number => "",
        Quantity::Design | Quantity::Orthogonal | Quantity::Q => {
            ": a row for each point, and a column for each unknown"
        }
        Quantity::Ata | Quantity::Inverse | Quantity::R => ": a row and a column for each unknown",
        Quantity::Atb | Quantity::Qtb | Quantity::Solution | Quantity::Orthogonality => {
            ": one for each unknown"
        }
        quantity if quantity.is_per_row() => ": one for each point",
        _ => "",
    };
    format!(
        "This is {}, but {label} is {}{why}.",
        describe(Shape::of_size(values.rows(), values.columns())),
        describe(case.quantity.shape(problem))
    )
}

fn wrong_entries(case: &Case, wrong: &[(usize, usize)]) -> String {
    let (problem, values) = (case.truth.problem, &case.answer.values);
    let (are, entries) = if wrong.len() == 1 {
        ("is", "entry")
    } else {
        ("are", "entries")
    };
    let sum = |position| {
        case.quantity
            .gram_cell(problem, position)
            .filter(|_| problem.model.kind != ModelKind::Matrix)
            .map(|cell| sum_label(problem, cell))
    };
    let mut sums: Vec<String> = wrong.iter().filter_map(|&position| sum(position)).collect();
    sums.dedup();
    let sums = if sums.is_empty() || sums.len() > 3 {
        String::new()
    } else {
        format!(", {},", print::list(sums))
    };
    match (case.quantity, values.columns()) {
        (Quantity::Formula(formula), _) if formula.symbolic => {
            let term = |&(_, j): &(usize, usize)| {
                problem
                    .model
                    .unknowns
                    .get(j)
                    .map_or("the constant term".into(), |name| {
                        format!("the term in {name}")
                    })
            };
            format!("Look again at {}.", print::list(wrong.iter().map(term)))
        }
        (Quantity::Equations, _) => {
            let mut rows: Vec<usize> = wrong.iter().map(|position| position.0).collect();
            rows.dedup();
            let side = if wrong
                .iter()
                .all(|position| position.1 == problem.unknowns())
            {
                "the right side of "
            } else {
                ""
            };
            format!(
                "Look again at {side}your {} equation.",
                print::list(rows.into_iter().map(print::ordinal))
            )
        }
        _ if wrong.len() == values.entries().len() => "None of the entries is right.".into(),
        (_, 1) if values.rows() == 2 && wrong.len() == 1 => format!(
            "The {} entry is right. The {}{sums} is not.",
            print::ordinal(1 - wrong[0].0),
            print::ordinal(wrong[0].0)
        ),
        (_, 1) => format!(
            "The {} {entries}{sums} {are} not right. The rest is.",
            print::list(wrong.iter().map(|position| print::ordinal(position.0)))
        ),
        _ if wrong.len() > 3 => format!(
            "{} of the {} entries are not right.",
            wrong.len(),
            values.entries().len()
        ),
        _ => {
            let places = wrong
                .iter()
                .map(|(i, j)| format!("row {} column {}", i + 1, j + 1));
            format!(
                "The {entries} in {}{sums} {are} not right. The rest is.",
                print::list(places)
            )
        }
    }
}

fn wrong_solution(case: &Case, mark: &Mark) -> String {
    let (problem, failed) = (case.truth.problem, &mark.failed_equations);
    let count = problem.unknowns();
    let name = |wrong: bool| {
        print::list(
            (0..count)
                .filter(|&i| mark.wrong_entries.contains(&(i, 0)) == wrong)
                .map(|i| &problem.model.unknowns[i]),
        )
    };
    let mut message = match mark.wrong_entries.len() {
        wrong if wrong == count || !problem.has_unique_fit() => {
            "This is not the best fit.".to_owned()
        }
        _ => format!("You have {} right, but not {}.", name(false), name(true)),
    };
    if failed.len() == count || failed.is_empty() {
        return message
            + if count > 1 && !failed.is_empty() {
                " These values satisfy none of the normal equations."
            } else {
                ""
            };
    }
    let ordinals = |fails: bool| {
        print::list(
            (0..count)
                .filter(|i| failed.contains(i) == fails)
                .map(print::ordinal),
        )
    };
    message += &format!(
        " It satisfies the {} normal equation, but not the {}.",
        ordinals(false),
        ordinals(true)
    );
    let shows_right_side = |mark: &Mark| {
        matches!(
            mark.quantity,
            Quantity::Atb | Quantity::Equations | Quantity::Sum(Sum::Xy | Sum::Y)
        )
    };
    if let ([only], false) = (failed.as_slice(), case.earlier.iter().any(shows_right_side)) {
        let implied = dot(problem.gram.row(*only), case.answer.numbers().entries());
        if !print::is_shortened(&implied) {
            message += &format!(
                " That one would hold with {} = {}.",
                sum_label(problem, (*only, count)),
                print::friendly(&implied)
            );
        }
    }
    message
}
