//! Models from formulas: which names are data, which are unknowns, and what each unknown multiplies.

use super::columns::Columns;
use super::function_form::FunctionForm;
use super::{MAX_UNKNOWNS, Model, ModelKind, Variable, preset};
use crate::document::{Fault, Key, Remedy, shorten};
use crate::math::Function;
use crate::notation::{
    self, Error, ErrorKind, Evaluator, Expression, Kind, Polynomial, Vocabulary, canonical_name,
    closest, print,
};

/// Books add one of these to a model, for what it does not explain.
const ERROR_TERMS: [&str; 4] = ["ε", "ϵ", "epsilon", "error"];
/// These may also be the constant, if there is no other.
const DOUBTFUL_ERROR_TERMS: [&str; 2] = ["e", "u"];

pub(super) fn read(written: &str, columns: &Columns) -> Result<Model, Fault> {
    if let Some((rest, last)) = written.rsplit_once('+') {
        let name = last.trim().trim_start_matches('\\');
        let name = name.trim_end_matches(['_', 'i', 'ᵢ']);
        if ERROR_TERMS.contains(&name) && !columns.has(name) {
            return read_whole(rest, columns);
        }
        if DOUBTFUL_ERROR_TERMS.contains(&name)
            && !columns.has(name)
            && let Ok(model) = read_whole(rest, columns)
            && model.constant.is_some()
        {
            return Ok(model);
        }
    }
    read_whole(written, columns)
}

fn read_whole(written: &str, columns: &Columns) -> Result<Model, Fault> {
    let Some(form) = FunctionForm::find(written, columns) else {
        let text = complete(written.trim(), columns)?;
        return read_equation(&text, columns, bindings(columns)?);
    };
    let spec = form.spec(columns);
    let columns = Columns {
        spec: &spec,
        ..*columns
    };
    let mut bindings = bindings(&columns)?;
    bindings.extend(form.aliases(&columns));
    read_equation(&form.equation(&columns), &columns, bindings)
}

fn read_equation(
    text: &str,
    columns: &Columns,
    bindings: Vec<(String, usize)>,
) -> Result<Model, Fault> {
    let fault = |error: Error| Fault::in_text(text, error).in_value_of(Key::Model);
    let equation = notation::parse(text, &Vocabulary::of(bindings.iter().map(|(name, _)| name)))
        .map_err(fault)?;
    let Some([left, right]) = equation.as_chain() else {
        return Err(fault(Error::other(
            "A model is one equation, such as y = a + b*x.",
            0..text.len(),
        )));
    };
    let (unknowns, variables) = sort_names(&equation, &bindings, columns).map_err(fault)?;
    if unknowns.len() > MAX_UNKNOWNS {
        return Err(preset::too_many_unknowns());
    }
    let (target, response) = (Polynomial::default(), None);
    let model = Model {
        kind: ModelKind::Formula,
        text: text.to_owned(),
        unknowns,
        variables,
        columns: Vec::new(),
        target,
        response,
        constant: None,
    };
    let refuse = |reason: String, name: &str| {
        let names = equation.names();
        let span = names
            .iter()
            .find(|(own, _)| *own == name)
            .map_or(0..text.len(), |(_, span)| span.clone());
        let long = model.unknowns.iter().filter(|unknown| unknown.len() > 2);
        let slip = long
            .filter_map(|unknown| {
                Some((
                    unknown,
                    closest(unknown, bindings.iter().map(|(name, _)| name.as_str()))?,
                ))
            })
            .next();
        let slip = slip
            .map(|(unknown, column)| format!(" Is {unknown} meant to be the column {column}?"))
            .unwrap_or_default();
        let message = format!("{reason}{slip} The columns are {}.", columns.listed());
        let mut fault = fault(Error::other(message, span));
        if columns.spec.points.is_some() {
            fault.remedy = Some(Remedy::NameColumns);
        }
        fault
    };
    let mut evaluator = Evaluator::new(text, &model);
    let (left_side, right_side) = (
        evaluator.scalar(left).map_err(fault)?,
        evaluator.scalar(right).map_err(fault)?,
    );
    let has_unknown = |side: &Polynomial| model.unknowns.iter().any(|name| side.mentions(name));
    let (fitted, given) = if has_unknown(&left_side) {
        (left_side, right_side)
    } else {
        (right_side, left_side)
    };
    let is_explicit = !has_unknown(&given) && given.as_constant().is_none();
    let zero = fitted.minus(&given);
    let zero = zero.map_err(|kind| fault(kind.at(0..text.len())))?;
    let (terms, rest) = zero.linear_in(&model.unknowns).map_err(|name| {
        let straightened = log_form(text, left, right, &model).map(|form| format!(" Take logarithms, and fit {form}.")).unwrap_or_default();
        refuse(format!("The model is not linear in the unknown {name}: each unknown may only multiply a term made of data.{straightened}"), name)
    })?;
    if model.unknowns.is_empty() {
        return Err(refuse(
            "The model has no unknown to fit: every name in it is data.".into(),
            "",
        ));
    }
    if rest.is_zero() || model.variables.is_empty() {
        let reason = format!(
            "The model needs a term of data with no unknown in it, and {} are all unknowns.",
            print::list(&model.unknowns)
        );
        return Err(refuse(reason, left.as_name().unwrap_or_default()));
    }
    let constants: Vec<usize> = (0..terms.len())
        .filter(|&j| terms[j].as_constant().is_some() && !terms[j].is_zero())
        .collect();
    if let [_, second, ..] = constants[..] {
        if terms.iter().all(|term| term.as_constant().is_some()) {
            let name = &model.unknowns[second];
            return Err(refuse(
                format!("No unknown multiplies any data, and {name} is read as one more constant."),
                name,
            ));
        }
        let mut names = constants.iter().map(|&j| &model.unknowns[j]);
        if let Some(name) = names.find(|name| hides_a_power(name, &model)) {
            return Err(refuse(
                format!("{name} is read as one more constant. Write a power with ^, as in x^2."),
                name,
            ));
        }
    }
    let constant = constants.first().copied();
    let mut model = Model {
        columns: terms,
        target: rest.negated(),
        constant,
        ..model
    };
    if is_explicit {
        model
            .variables
            .sort_by_key(|variable| given.mentions(&variable.name));
        model.response = Some(given);
    }
    Ok(model)
}

/// As `ax2` does, when ax² is copied from a PDF.
fn hides_a_power(unknown: &str, model: &Model) -> bool {
    let stem = unknown.trim_end_matches(|c: char| c.is_ascii_digit());
    let mut variables = model.variables.iter();
    stem != unknown && variables.any(|variable| stem.ends_with(&variable.name))
}

/// The formula with `y` on its left, if it has nothing there.
fn complete(text: &str, columns: &Columns) -> Result<String, Fault> {
    if text.contains('=') {
        return Ok(text.to_owned());
    }
    // Two letters may be a product, as in `mx`.
    let is_word = text.chars().all(char::is_alphanumeric) && text.len() != 2;
    if !is_word || columns.has(text) {
        return Ok(format!("y = {text}"));
    }
    let guess = match closest(text, preset::NAMES) {
        Some(name) => format!(" Did you mean {name}?"),
        None => String::new(),
    };
    Err(Fault::new(format!(
        "There is no model “{}”.{guess} Use {}, or a formula such as \"y = a + b*x\".",
        shorten(text),
        preset::NAMES.join(", ")
    ))
    .in_value_of(Key::Model))
}

/// Each name that stands for a column. An earlier one hides a later one.
fn bindings(columns: &Columns) -> Result<Vec<(String, usize)>, Fault> {
    let (mut x, mut y) = columns.given()?;
    let has = |name: &str| {
        columns
            .all
            .iter()
            .any(|column| column.name.eq_ignore_ascii_case(name))
    };
    if let (false, Ok(chosen)) = (has("x") && has("y"), columns.chosen()) {
        if x.is_empty() && !has("x") {
            x = chosen.0;
        }
        y = y.or(Some(chosen.1).filter(|_| !has("y")));
    }
    let own = columns
        .all
        .iter()
        .enumerate()
        .map(|(index, column)| (column.name.clone(), index));
    let numbered = x
        .iter()
        .enumerate()
        .map(|(k, &column)| (format!("x{}", k + 1), column))
        .filter(|_| x.len() > 1);
    let renamed = x
        .first()
        .filter(|_| x.len() == 1)
        .map(|&column| ("x".to_owned(), column))
        .into_iter()
        .chain(y.map(|column| ("y".to_owned(), column)));
    let coordinates = (0..columns.all.len() - 1)
        .map(|j| (format!("x{}", j + 1), j))
        .filter(|_| columns.spec.points.is_some() && columns.all.len() == 3);
    let mut bindings: Vec<(String, usize)> = Vec::new();
    for (name, column) in renamed.chain(own).chain(numbered).chain(coordinates) {
        if !bindings.iter().any(|(known, _)| *known == name) {
            bindings.push((name, column));
        }
    }
    Ok(bindings)
}

/// The unknowns in the order of first appearance, and the variables in the order of the table, with the response last.
fn sort_names(
    equation: &Expression,
    bindings: &[(String, usize)],
    columns: &Columns,
) -> Result<(Vec<String>, Vec<Variable>), Error> {
    let (mut unknowns, mut variables): (Vec<String>, Vec<Variable>) = (Vec::new(), Vec::new());
    for (name, span) in equation
        .names()
        .into_iter()
        .filter(|(name, _)| canonical_name(name) != "pi")
    {
        match bindings.iter().find(|(known, _)| known == name) {
            Some(_)
                if columns
                    .all
                    .iter()
                    .filter(|column| column.name == name)
                    .count()
                    > 1 =>
            {
                return Err(ErrorKind::SharedColumnName.at(span));
            }
            Some(&(_, column)) if variables.iter().all(|variable| variable.column != column) => {
                let aliases = bindings
                    .iter()
                    .filter(|(alias, own)| *own == column && alias != name)
                    .map(|(alias, _)| alias.clone());
                variables.push(Variable {
                    name: name.to_owned(),
                    aliases: aliases.collect(),
                    column,
                });
            }
            None if unknowns.len() <= MAX_UNKNOWNS
                && unknowns.iter().all(|unknown| unknown != name) =>
            {
                unknowns.push(name.to_owned())
            }
            _ => {}
        }
    }
    let left = equation
        .as_chain()
        .map(|sides| sides[0].names())
        .unwrap_or_default();
    variables.sort_by_key(|variable| {
        (
            left.iter().any(|(name, _)| variable.is_called(name)),
            variable.column,
        )
    });
    Ok((unknowns, variables))
}

/// The straight form of y = a·exp(b·x), y = a·x^b or y = a·b^x.
fn log_form(text: &str, left: &Expression, right: &Expression, model: &Model) -> Option<String> {
    let written = |part: &Expression| {
        text.get(part.span.clone()).map(|text| {
            text.strip_prefix('(')
                .and_then(|text| text.strip_suffix(')'))
                .unwrap_or(text)
        })
    };
    let unknown = |part: &Expression| {
        part.as_name()
            .filter(|name| model.unknowns.iter().any(|unknown| unknown == name))
            .map(str::to_owned)
    };
    let logarithm = |factor: &Expression| match &factor.kind {
        Kind::Name(_) => Some(format!("ln{}", unknown(factor)?)),
        Kind::Function(Function::Exp, exponent) => Some(written(exponent)?.to_owned()),

        Kind::Power(base, exponent) => Some(match unknown(base) {
            Some(name) => format!("ln{name}*{}", written(exponent)?),
            None => format!("{}*ln({})", written(exponent)?, written(base)?),
        }),
        _ => None,
    };
    let factors = if let Kind::Product(factors) = &right.kind {
        factors.as_slice()
    } else {
        std::slice::from_ref(right)
    };
    let terms: Vec<String> = factors
        .iter()
        .map(logarithm)
        .collect::<Option<_>>()
        .filter(|_| factors.iter().any(|f| f.as_name().is_none()))?;
    Some(format!("ln({}) = {}", written(left)?, terms.join(" + ")))
}
