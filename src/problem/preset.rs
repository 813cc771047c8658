//! Models by name: `line`, `origin`, `quadratic`, `cubic` and `poly:N`, and a bare matrix.

use super::columns::Columns;
use super::{MAX_UNKNOWNS, Model, ModelKind, Variable};
use crate::document::{Fault, Key};
use crate::math::{Matrix, Number};
use crate::notation::{Polynomial, print};

pub(super) const NAMES: [&str; 5] = ["line", "origin", "quadratic", "cubic", "poly:N"];

pub(super) fn too_many_unknowns() -> Fault {
    Fault::new(format!(
        "This is past the limit of {MAX_UNKNOWNS} unknowns."
    ))
}

/// `None` if `name` is not a preset.
pub(super) fn named(name: &str, columns: &Columns) -> Option<Result<Model, Fault>> {
    let name = name.trim().to_lowercase();
    let powers = match name.as_str() {
        "line" | "linear" | "plane" => Ok(0..=1),
        "origin" => Ok(1..=1),
        "quadratic" | "parabola" => Ok(0..=2),
        "cubic" => Ok(0..=3),
        _ => match name.strip_prefix("poly:")?.trim() {
            degree if degree.is_empty() || !degree.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(Fault::new(
                    "Give the degree as a whole number, as in poly:4.",
                ))
            }
            degree => degree
                .parse()
                .ok()
                .filter(|&degree| degree < MAX_UNKNOWNS)
                .map(|degree| 0..=degree)
                .ok_or_else(too_many_unknowns),
        },
    };
    Some(
        powers
            .map_err(|fault| fault.in_value_of(Key::Model))
            .and_then(|powers| polynomial(*powers.start() == 0, *powers.end(), columns)),
    )
}

fn polynomial(constant: bool, degree: usize, columns: &Columns) -> Result<Model, Fault> {
    let (x, y) = columns.chosen()?;
    let aliases = (1..=x.len())
        .map(|k| {
            if x.len() == 1 {
                "x".to_owned()
            } else {
                format!("x{k}")
            }
        })
        .chain(["y".to_owned()]);
    let mut variables: Vec<Variable> = Vec::new();
    for (&column, alias) in x.iter().chain([&y]).zip(aliases) {
        let name = &columns.all[column].name;
        let name = if variables.iter().any(|earlier| earlier.name == *name) {
            format!("{name} ({alias})")
        } else {
            name.clone()
        };
        let taken = x
            .iter()
            .chain([&y])
            .any(|&other| columns.all[other].name == alias);
        variables.push(Variable {
            name,
            aliases: if taken { Vec::new() } else { vec![alias] },
            column,
        });
    }
    let mut terms: Vec<Polynomial> = Vec::from_iter(constant.then(|| Number::ONE.into()));
    for variable in &variables[..x.len()] {
        let power = |power: usize| {
            Polynomial::name(&variable.name)
                .pow(&Number::from(power).into(), "")
                .unwrap_or_default()
        };
        terms.extend((1..=degree).map(power));
    }
    if terms.len() > MAX_UNKNOWNS {
        return Err(too_many_unknowns());
    }
    let numbered = |letter: &str| -> Vec<String> {
        (usize::from(!constant)..)
            .take(terms.len())
            .map(|k| format!("{letter}{k}"))
            .collect()
    };
    let slopes = (1..=x.len()).map(|k| {
        if x.len() == 1 {
            "m".to_owned()
        } else {
            format!("m{k}")
        }
    });
    let usual = if degree == 1 {
        constant
            .then(|| "c".to_owned())
            .into_iter()
            .chain(slopes)
            .collect()
    } else {
        numbered("c")
    };
    let is_free = |names: &Vec<String>| {
        !names.iter().any(|name| {
            variables
                .iter()
                .any(|variable| variable.name.eq_ignore_ascii_case(name))
        })
    };
    let unknowns = std::iter::once(usual)
        .chain((1..).map(|length| numbered(&"b".repeat(length))))
        .find(is_free)
        .unwrap_or_default();
    let product = |(unknown, term): (&String, &Polynomial)| match term.as_constant() {
        Some(_) => unknown.clone(),
        None => format!("{unknown}·{}", term.text(print::friendly)),
    };
    let target = Polynomial::name(&variables[x.len()].name);
    let text = format!(
        "{} = {}",
        variables[x.len()].name,
        unknowns
            .iter()
            .zip(&terms)
            .map(product)
            .collect::<Vec<_>>()
            .join(" + ")
    );
    let (response, constant) = (Some(target.clone()), constant.then_some(0));
    Ok(Model {
        kind: ModelKind::Preset,
        text,
        unknowns,
        variables,
        columns: terms,
        target,
        response,
        constant,
    })
}

/// The model for `design` as it stands, with b in one more column.
pub(super) fn for_matrix(design: &Matrix) -> Result<Model, Fault> {
    let count = design.columns();
    if count > MAX_UNKNOWNS {
        return Err(too_many_unknowns());
    }
    let names: Vec<String> = (1..=count)
        .map(|k| format!("a{k}"))
        .chain(["b".to_owned()])
        .collect();
    let is_constant = |&j: &usize| {
        design.rows() > 1
            && design
                .column(j)
                .all(|entry| !entry.is_zero() && *entry == design[(0, j)])
    };
    Ok(Model {
        kind: ModelKind::Matrix,
        text: "Ax = b".into(),
        unknowns: (1..=count).map(|k| format!("x{k}")).collect(),
        columns: names[..count]
            .iter()
            .map(|name| Polynomial::name(name))
            .collect(),
        variables: names
            .into_iter()
            .enumerate()
            .map(|(column, name)| Variable {
                name,
                aliases: Vec::new(),
                column,
            })
            .collect(),
        target: Polynomial::name("b"),
        response: Some(Polynomial::name("b")),
        constant: (0..count).find(is_constant),
    })
}
