//! The work so far, with what the current step needs picked out.

use super::{Outcome, Session, State};
use crate::diagnosis::Verdict;
use crate::document::{Document, Figure, Piece, Tone};
use crate::lesson::Step;
use crate::notation::print;
use crate::problem::{ModelKind, Problem};
use crate::recipe::{Method, Quantity, data_summary, in_clauses, sum_label};

pub struct Panel {
    pub data: Document,
    /// Whether the current step is worked from the data itself.
    pub needs_data: bool,
    /// Each with whether the current step needs it.
    pub figures: Vec<(Figure, bool)>,
}

/// The row, and the columns of [A b], that a hint or a cause speaks of.
#[derive(Default)]
pub(super) struct Focus {
    pub row: Option<usize>,
    columns: Vec<usize>,
}

/// The sums of long data, which are supplied.
pub fn supplied_sums(problem: &Problem) -> Vec<Figure> {
    let mut sums: Vec<String> = Vec::new();
    for cell in problem.gram.positions().filter(|(i, j)| i <= j) {
        let value = &problem.gram[cell];
        let text = format!(
            "{} = {}",
            sum_label(problem, cell),
            if value.digits() < 20 && value.is_exact() {
                print::full(value)
            } else {
                print::decimal(value, 12)
            }
        );
        sums.extend((!sums.contains(&text)).then_some(text));
    }
    sums.into_iter()
        .map(|text| vec![Piece::Text(text)])
        .collect()
}

impl Session {
    pub(super) fn focus(&self) -> Focus {
        let (Some(step), Some(state)) = (self.step(), self.open_state()) else {
            return Focus::default();
        };
        let columns = |position| {
            step.quantity()?
                .gram_cell(self.problem(), position)
                .map(|(i, j)| vec![i, j])
        };
        match (&state.last_wrong, step.quantity()) {
            (_, Some(quantity)) if state.hints == step.hints.len() + 1 => {
                let entry = self.worked_entry(step);
                let position = if *quantity == Quantity::Ata {
                    (0, entry)
                } else {
                    (entry, 0)
                };
                Focus {
                    row: quantity.is_per_row().then_some(entry),
                    columns: columns(position).unwrap_or_default(),
                }
            }
            (Some(mark), Some(quantity)) => {
                let first = mark.wrong_entries.first().copied();
                let row = mark.causes.first().and_then(|cause| cause.row).or(first
                    .filter(|_| quantity.is_per_row())
                    .map(|position| position.0));
                Focus {
                    row,
                    columns: first.and_then(columns).unwrap_or_default(),
                }
            }
            _ => Focus::default(),
        }
    }

    /// The nearest steps done that `quantity` is worked from, and whether it also needs the data.
    fn needed(&self, quantity: &Quantity) -> (Vec<Quantity>, bool) {
        let truth = self.marking.truth();
        let mut needed = Vec::new();
        let mut needs_data = quantity.is_data() || matches!(quantity, Quantity::Formula(_));
        let mut waiting = truth.sources(quantity);
        let mut seen = Vec::new();
        while let Some(next) = waiting.pop() {
            if seen.contains(&next) || *quantity == Quantity::Solution && next.is_per_row() {
                continue;
            }
            if self.marking.mark(&next).is_some() {
                needed.push(next.clone());
            } else {
                needs_data |=
                    next.is_data() && (next != Quantity::Weights || self.problem().is_weighted());
                waiting.extend(truth.sources(&next));
            }
            seen.push(next);
        }
        (needed, needs_data)
    }

    fn figure_of(&self, step: &Step, state: &State, focus: &Focus) -> Option<Figure> {
        let (problem, quantity) = (self.problem(), step.quantity()?);
        let mark = self.marking.mark(quantity)?;
        let (answer, label) = (mark.answer.as_ref().ok()?, step.label(problem));
        let as_typed = self.is_exam()
            || mark.verdict != Verdict::Correct
                && !self.in_full
                && state.outcome == Some(Outcome::Answered);
        let value =
            self.marking.truth().value(quantity).filter(|_| {
                !as_typed && (problem.has_unique_fit() || *quantity != Quantity::Solution)
            });
        let mut figure = match (value, answer.grid(quantity)) {
            (Some(value), _) => step.figure(problem, &value, self.in_full),
            (None, Some(grid)) => grid.labelled(&label),
            (None, None) if matches!(quantity, Quantity::Solution | Quantity::Equations) => {
                in_clauses(&answer.text(problem, quantity))
            }
            (None, None) => vec![Piece::Text(format!(
                "{label}: {}",
                answer.text(problem, quantity)
            ))],
        };
        let in_focus = |(row, column): (usize, usize)| {
            let column = if *quantity == Quantity::Target {
                problem.unknowns()
            } else {
                column
            };
            let by_column = matches!(quantity, Quantity::Design | Quantity::Target)
                && focus.columns.contains(&column);
            if focus.columns.is_empty() {
                focus.row == Some(row)
            } else {
                by_column && focus.row.is_none_or(|own| own == row)
            }
        };
        if let (Some(Piece::Matrix(grid)), true) = (figure.last_mut(), quantity.is_per_row()) {
            *grid = grid.clone().toned(|position| {
                if in_focus(position) {
                    Tone::Focus
                } else {
                    Tone::Plain
                }
            });
        }
        Some(figure)
    }

    pub fn panel(&self) -> Panel {
        let (problem, focus) = (self.problem(), self.focus());
        let current = self.step();
        let (mut needed, mut needs_data) = current
            .and_then(Step::quantity)
            .map_or((Vec::new(), true), |quantity| self.needed(quantity));
        let mut figures: Vec<(Figure, bool)> = Vec::new();
        if let Some((route, place)) = self
            .route()
            .filter(|(_, place)| *place.quantity == Quantity::Solution)
        {
            let figures = route
                .figures(&place)
                .into_iter()
                .map(|figure| (figure, true))
                .collect();
            return Panel {
                data: Document::default(),
                needs_data: false,
                figures,
            };
        }
        let from_sums = |quantity: &Quantity| {
            // On long data, every method starts from the sums.
            let sources = quantity.sources(Method::NormalEquations);
            !quantity.is_per_row() && sources.iter().any(Quantity::is_sum)
        };
        if !problem.is_complete() && current.and_then(Step::quantity).is_some_and(from_sums) {
            (needed, needs_data) = (Vec::new(), false);
            figures.extend(
                supplied_sums(problem)
                    .into_iter()
                    .map(|figure| (figure, true)),
            );
        }
        let part = current
            .or(self.lesson.steps.last())
            .map_or(0, |step| step.part);
        let repeats_data = |step: &Step| {
            problem.model.kind == ModelKind::Matrix
                && matches!(step.quantity(), Some(Quantity::Design | Quantity::Target))
        };
        let done = self
            .lesson
            .steps
            .iter()
            .zip(&self.states)
            .filter(|(step, state)| {
                step.part == part && state.outcome.is_some() && !repeats_data(step)
            });
        let is_needed = |step: &Step| {
            current.is_some_and(|current| current.quantity().is_none())
                || step
                    .quantity()
                    .is_some_and(|quantity| needed.contains(quantity))
        };
        needs_data |= self
            .lesson
            .steps
            .iter()
            .any(|step| repeats_data(step) && is_needed(step));
        let shown = current
            .filter(|_| !self.is_exam() && problem.is_complete())
            .into_iter()
            .flat_map(|step| {
                step.show
                    .iter()
                    .map(|text| text.figure(&step.context(&self.marking.truth())))
            });
        figures.extend(
            shown
                .filter(|_| !self.is_on_route())
                .map(|figure| (figure, true)),
        );
        figures.extend(done.filter_map(|(step, state)| {
            Some((self.figure_of(step, state, &focus)?, is_needed(step)))
        }));
        figures.extend(
            self.route()
                .into_iter()
                .flat_map(|(route, place)| route.figures(&place))
                .map(|figure| (figure, true)),
        );
        Panel {
            data: data_summary(problem),
            needs_data,
            figures,
        }
    }
}
