//! Which step each line of a sheet answers, with the lines that belong together joined.

mod ambiguity;
mod role;

use super::Entry;
use crate::diagnosis::{Answer, Response};
use crate::notation::{Closeness, read_number, unclosed_bracket};
use crate::problem::Problem;
use crate::recipe::{Quantity, quantities_spelled};
pub(super) use ambiguity::explain_reading;
use role::{Role, role};

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Quantity(Quantity),
    /// One of a lesson's own steps.
    Own(String),
    /// A formula or a step of solving, which is not marked.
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
    /// The other steps that its label could mean, with an answer of this shape.
    pub rivals: Vec<Quantity>,
}

impl Resolved {
    fn of(target: Target, entry: &Entry) -> Self {
        let line = (!entry.lines.is_empty()).then_some(entry.lines.start + 1);
        Self {
            target,
            label: entry.label.clone(),
            text: entry.text.clone(),
            line,
            rivals: Vec::new(),
        }
    }

    /// Whole lines, labels included, as one answer.
    fn joined(quantity: Quantity, entries: &[&Entry]) -> Option<Self> {
        let text = entries
            .iter()
            .map(|entry| entry.line())
            .collect::<Vec<_>>()
            .join("; ");
        Some(Self {
            text,
            ..Self::of(Target::Quantity(quantity), entries.first()?)
        })
    }

    pub(super) fn response(&self) -> Option<Response> {
        match &self.target {
            Target::Quantity(quantity) => Some(Response {
                quantity: quantity.clone(),
                text: self.text.clone(),
            }),
            _ => None,
        }
    }

    fn answers(&self, quantity: &Quantity) -> bool {
        self.target == Target::Quantity(quantity.clone())
            || self.target == Target::Own(quantity.id())
    }

    fn equals_signs(&self) -> usize {
        self.text.matches('=').count()
    }
}

/// `n = 3, Σx = 6` as two entries.
fn separated(problem: &Problem, entry: &Entry) -> Vec<Entry> {
    const MOST_ON_A_LINE: usize = 250;
    let is_label = |label: &str| {
        !quantities_spelled(label).is_empty()
            || problem
                .model
                .unknowns
                .iter()
                .any(|name| name == label.trim())
    };
    let holds_equals = matches!(
        quantities_spelled(&entry.label).first(),
        Some(Quantity::Solution | Quantity::Equations)
    );
    let mut entries = vec![entry.clone()];
    for _ in (0..MOST_ON_A_LINE).filter(|_| !holds_equals) {
        let Some(last) = entries.last_mut() else {
            break;
        };
        let found = last
            .text
            .match_indices('=')
            .take(MOST_ON_A_LINE)
            .find_map(|(equals, _)| {
                let before = last.text[..equals].trim_end();
                let start = before
                    .rfind([',', ';', '\t'])
                    .or_else(|| before.rfind("  "))?;
                (is_label(&before[start + 1..]) && !unclosed_bracket(&before[..start]))
                    .then_some((start, equals))
            });
        let Some((start, equals)) = found else { break };
        let next = Entry {
            lines: entry.lines.clone(),
            ..Entry::of(&last.text[start + 1..equals], &last.text[equals + 1..])
        };
        last.text.truncate(start);
        entries.push(next);
    }
    entries
}

/// The answered entries, each with its step. `own_ids` are a lesson's ids.
pub fn resolve(problem: &Problem, entries: &[Entry], own_ids: &[&str]) -> Vec<Resolved> {
    let entries = entries
        .iter()
        .flat_map(|entry| separated(problem, entry))
        .filter(|entry| !entry.text.trim().is_empty());
    let entries: Vec<Entry> = entries.collect();
    let roles: Vec<Role> = entries
        .iter()
        .map(|entry| role(problem, own_ids, entry, &entries))
        .collect();
    let with = |wanted: Role| -> Vec<&Entry> {
        entries
            .iter()
            .zip(&roles)
            .filter(|(_, role)| **role == wanted)
            .map(|(entry, _)| entry)
            .collect()
    };
    let whole = |(entry, role): (&Entry, &Role)| {
        if let Role::Whole(target) = role {
            Some(Resolved::of(target.clone(), entry))
        } else {
            None
        }
    };
    let mut all: Vec<Resolved> = entries.iter().zip(&roles).filter_map(whole).collect();
    join_equations(problem, &mut all, with(Role::Equation));
    join_solution(
        problem,
        &mut all,
        with(Role::OneUnknown),
        &with(Role::Curve),
    );
    ambiguity::settle(problem, &mut all, own_ids);
    all
}

/// The first equations are the normal equations, if there are enough. Any others are working.
fn join_equations(problem: &Problem, all: &mut Vec<Resolved>, mut equations: Vec<&Entry>) {
    let labelled = all.iter().position(|own| own.answers(&Quantity::Equations));
    let wanted = problem
        .unknowns()
        .saturating_sub(labelled.map_or(0, |index| all[index].equals_signs()));
    let is_whole = labelled.is_some_and(|index| {
        Answer::read(problem, &Quantity::Equations, &all[index].text)
            .is_ok_and(|answer| answer.values.rows() >= problem.unknowns())
    });
    // One line may hold the whole system, as matrices.
    let is_system = |entry: &&Entry| {
        Answer::read(problem, &Quantity::Equations, &entry.line())
            .is_ok_and(|answer| answer.values.rows() > 1)
    };
    let wanted = if equations.first().is_some_and(is_system) {
        1
    } else {
        wanted
    };
    let working = equations.split_off(if equations.len() >= wanted && !is_whole {
        wanted
    } else {
        0
    });
    match (labelled, Resolved::joined(Quantity::Equations, &equations)) {
        (Some(index), Some(rest)) => all[index].text += &format!("; {}", rest.text),
        (_, joined) => all.extend(joined),
    }
    all.extend(
        working
            .into_iter()
            .map(|entry| Resolved::of(Target::Working, entry)),
    );
}

/// The curve may repeat values that are already given, as the last line of homework does.
fn join_solution(
    problem: &Problem,
    all: &mut Vec<Resolved>,
    mut unknowns: Vec<&Entry>,
    curves: &[&Entry],
) {
    let read = |text: &str| Answer::read(problem, &Quantity::Solution, text).ok();
    if let Some(curve) = curves
        .first()
        .and_then(|curve| read(&curve.line()))
        .filter(|_| unknowns.len() < problem.unknowns())
    {
        let is_repeated = |entry: &Entry| {
            let index = problem
                .model
                .unknowns
                .iter()
                .position(|name| *name == entry.label);
            index
                .zip(read_number(&entry.text).ok())
                .is_some_and(|(index, own)| {
                    curve
                        .values
                        .get(index, 0)
                        .is_some_and(|typed| Closeness::of(typed, &own.value).agrees())
                })
        };
        unknowns.retain(|entry| !is_repeated(entry));
    }
    let labelled = all.iter_mut().find(|own| own.answers(&Quantity::Solution));
    match (labelled, Resolved::joined(Quantity::Solution, &unknowns)) {
        // `solution = c = 1` may go on with `m = 2` on the next line.
        (Some(first), Some(rest)) if (1..problem.unknowns()).contains(&first.equals_signs()) => {
            first.text += &format!("; {}", rest.text);
        }
        (_, named) => all.extend(named),
    }
    for curve in curves
        .iter()
        .filter_map(|entry| Resolved::joined(Quantity::Solution, &[entry]))
    {
        let given = all
            .iter()
            .find(|own| own.answers(&Quantity::Solution))
            .and_then(|own| read(&own.text));
        let repeats = given.zip(read(&curve.text)).is_some_and(|(given, own)| {
            own.matches(problem, &Quantity::Solution, &given.numbers())
        });
        all.extend((!repeats).then_some(curve));
    }
}
