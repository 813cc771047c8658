//! Which step each line of a sheet answers. Short names clash, so the shape of the answer helps to decide.

use super::Entry;
use crate::diagnosis::{Answer, Form, read_equation};
use crate::math::Matrix;
use crate::notation::{Shape, Typed, read_values};
use crate::problem::Problem;
use crate::recipe::{Quantity, quantities_spelled};

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Quantity(Quantity),
    /// One of a lesson's own steps.
    Own(String),
    /// An equation that is a step of solving, and is not marked.
    Working,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Resolved {
    pub target: Target,
    pub label: String,
    pub text: String,
    /// Counting from 1, if it comes from a sheet.
    pub line: Option<usize>,
}

/// What one line is, before lines that belong together are joined.
#[derive(Clone, PartialEq)]
enum Role {
    Whole(Target),
    OneUnknown,
    Curve,
    Equation,
}

fn dimensions(size: (usize, usize)) -> usize {
    usize::from(size.0 > 1) + usize::from(size.1 > 1)
}

fn role(problem: &Problem, own_ids: &[&str], Entry { label, text, .. }: &Entry) -> Role {
    let (model, line) = (&problem.model, format!("{label} = {text}"));
    let size = |due: Shape| read_values(text, due).ok().as_ref().map(Matrix::<Typed>::size);
    let typed = size(Shape::Number).map(dimensions);
    let spelled = quantities_spelled(label);
    let is_unknown =
        model.unknowns.contains(label) || ["slope", "gradient", "intercept"].contains(&label.to_lowercase().as_str());
    if is_unknown && (typed.is_none_or(|typed| typed == 0) || spelled.is_empty()) {
        return Role::OneUnknown;
    }
    if let Some(id) = own_ids.iter().find(|id| id.eq_ignore_ascii_case(label)) {
        return Role::Whole(Target::Own((*id).to_owned()));
    }
    let step = |quantity: &Quantity| Role::Whole(Target::Quantity(quantity.clone()));
    if let Some(quantity) = Quantity::from_id(label).filter(|_| label.len() > 1) {
        return step(&quantity);
    }
    // A small letter with one number is taken for an unknown, even if this model does not have it.
    let is_short = label.starts_with(char::is_alphabetic) && label.chars().skip(1).all(|c| c.is_numeric() || c == '_');
    let is_stray_letter = typed == Some(0)
        && is_short
        && label.starts_with(char::is_lowercase)
        && !["n", "r", "r2", "x"].contains(&label.as_str());
    let fitting = spelled.iter().find(|quantity| size(quantity.shape(problem)) == Some(quantity.shape(problem).size()));
    let alike = spelled.iter().find(|quantity| typed == Some(dimensions(quantity.shape(problem).size())));
    let is_curve = || {
        !is_unknown && Answer::read(problem, &Quantity::Solution, &line).is_ok_and(|answer| answer.form != Form::Bare)
    };
    let names_response = ["y", "ŷ", "y\u{302}"].contains(&label.as_str())
        || label.ends_with("(x)")
        || model.variables.iter().any(|variable| variable.is_called(label));
    match (fitting.or(alike).filter(|_| !is_stray_letter), spelled.first()) {
        (Some(quantity), _) => step(quantity),
        _ if is_curve() || names_response && typed.is_none() && text.contains(char::is_alphabetic) => Role::Curve,
        _ if typed == Some(0) && is_short => Role::OneUnknown,
        (None, Some(quantity)) => step(quantity),
        _ if read_equation(problem, &line).is_ok() => Role::Equation,
        _ => Role::Whole(Target::Unknown),
    }
}

/// `n = 3, Σx = 6` as two entries.
fn separated(problem: &Problem, entry: &Entry) -> Vec<Entry> {
    let is_label = |label: &str| {
        !quantities_spelled(label).is_empty() || problem.model.unknowns.iter().any(|name| name == label.trim())
    };
    let holds_equals =
        matches!(quantities_spelled(&entry.label).first(), Some(Quantity::Solution | Quantity::Equations));
    let mut entries = vec![entry.clone()];
    while let Some(last) = entries.last_mut().filter(|_| !holds_equals) {
        let found = last.text.match_indices('=').find_map(|(equals, _)| {
            let start = last.text[..equals]
                .trim_end()
                .rfind([',', ';', '\t'])
                .or_else(|| last.text[..equals].trim_end().rfind("  "))?;
            (is_label(&last.text[start + 1..equals]) && !crate::notation::unclosed_bracket(&last.text[..start]))
                .then_some((start, equals))
        });
        let Some((start, equals)) = found else { break };
        let next =
            Entry { lines: entry.lines.clone(), ..Entry::of(&last.text[start + 1..equals], &last.text[equals + 1..]) };
        last.text.truncate(start);
        entries.push(next);
    }
    entries
}

/// The answered entries, each with its step. `own_ids` are a lesson's ids.
pub fn resolve(problem: &Problem, entries: &[Entry], own_ids: &[&str]) -> Vec<Resolved> {
    let entries =
        entries.iter().flat_map(|entry| separated(problem, entry)).filter(|entry| !entry.text.trim().is_empty());
    let entries: Vec<(Role, Entry)> = entries.map(|entry| (role(problem, own_ids, &entry), entry)).collect();
    let resolved = |target: Target, entry: &Entry, text: String| Resolved {
        target,
        label: entry.label.clone(),
        text,
        line: (!entry.lines.is_empty()).then_some(entry.lines.start + 1),
    };
    let with = |wanted: Role| -> Vec<&Entry> {
        entries.iter().filter(|(role, _)| *role == wanted).map(|(_, entry)| entry).collect()
    };
    let joined = |entries: &[&Entry]| {
        entries.iter().map(|entry| format!("{} = {}", entry.label, entry.text)).collect::<Vec<_>>().join("; ")
    };
    let whole = |(role, entry): &(Role, Entry)| {
        if let Role::Whole(target) = role { Some(resolved(target.clone(), entry, entry.text.clone())) } else { None }
    };
    let mut all: Vec<Resolved> = entries.iter().filter_map(whole).collect();
    let answers = |all: &[Resolved], quantity: &Quantity| {
        all.iter().position(|own| {
            own.target == Target::Quantity(quantity.clone()) || own.target == Target::Own(quantity.id())
        })
    };

    let mut equations = with(Role::Equation);
    let labelled = answers(&all, &Quantity::Equations);
    let written = |text: &str| text.matches('=').count();
    let wanted = problem.unknowns().saturating_sub(labelled.map_or(0, |index| written(&all[index].text)));
    let working = equations.split_off(if equations.len() >= wanted { wanted } else { 0 });
    match (labelled, equations.first()) {
        (Some(index), Some(_)) => all[index].text += &format!("; {}", joined(&equations)),
        (None, Some(first)) => all.push(resolved(Target::Quantity(Quantity::Equations), first, joined(&equations))),
        _ => {}
    }
    all.extend(working.into_iter().map(|entry| resolved(Target::Working, entry, entry.text.clone())));

    let unknowns = with(Role::OneUnknown);
    let solution =
        |entries: &[&Entry]| Some(resolved(Target::Quantity(Quantity::Solution), entries.first()?, joined(entries)));
    match (answers(&all, &Quantity::Solution), solution(&unknowns)) {
        // `solution = c = 1` may go on with `m = 2` on the next line.
        (Some(index), Some(rest)) if (1..problem.unknowns()).contains(&written(&all[index].text)) => {
            all[index].text += &format!("; {}", rest.text)
        }
        (_, named) => all.extend(named),
    }
    // The curve may repeat a solution that is already given, as the last line of homework does.
    for curve in with(Role::Curve).into_iter().filter_map(|entry| solution(&[entry])) {
        let read = |text: &str| Answer::read(problem, &Quantity::Solution, text).ok();
        let given = answers(&all, &Quantity::Solution).and_then(|index| read(&all[index].text));
        let repeats =
            given.zip(read(&curve.text)).is_some_and(|(given, own)| own.matches(&Quantity::Solution, &given.numbers()));
        all.extend((!repeats).then_some(curve));
    }
    all
}
