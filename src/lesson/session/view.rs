//! What a front end needs to show the current step.

use super::{Outcome, Session, State};
use crate::diagnosis::Answer;
use crate::document::{Document, Figure, Piece, Plot, Tone};
use crate::lesson::route::{Place, Route};
use crate::lesson::{Command, Direction, Step, Task};
use crate::notation::{Shape, print};
use crate::recipe::{Quantity, Work, data_plot};

/// How a step stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepStatus {
    Done,
    /// Done by the tutor, or not yet marked.
    Passed,
    Current,
    Ahead,
}

impl Session {
    pub(super) fn open_state(&self) -> Option<&State> {
        self.states.last().filter(|state| state.outcome.is_none())
    }

    pub(super) fn route(&self) -> Option<(&dyn Route, Place<'_>)> {
        self.open_state()?.route.as_deref().zip(self.place())
    }

    /// Each step that applies, with its label.
    pub fn trail(&self) -> Vec<(String, StepStatus)> {
        let steps = self
            .lesson
            .steps
            .iter()
            .enumerate()
            .map(|(index, step)| (step, &self.problems[step.part], self.states.get(index)));
        let progress = |state: Option<&State>| match state.map(|state| state.outcome) {
            Some(Some(Outcome::Answered)) if !self.is_exam() => StepStatus::Done,
            Some(Some(_)) => StepStatus::Passed,
            Some(None) => StepStatus::Current,
            None => StepStatus::Ahead,
        };
        steps
            .filter(|(step, problem, _)| step.applies(&Work::new(problem)))
            .map(|(step, problem, state)| (step.label(problem), progress(state)))
            .collect()
    }

    /// The number of the current step, and of all.
    pub fn position(&self) -> (usize, usize) {
        let trail = self.trail();
        (
            trail
                .iter()
                .filter(|(_, progress)| *progress != StepStatus::Ahead)
                .count(),
            trail.len(),
        )
    }

    /// Whether nothing has been typed yet.
    pub fn is_fresh(&self) -> bool {
        self.attempt.inputs.is_empty()
    }

    /// The commands that start a way of working this step, each with what it does.
    pub fn routes(&self) -> Vec<(Command, &'static str)> {
        self.place()
            .filter(|_| !self.is_exam() && !self.is_on_route())
            .map(|place| place.offers())
            .unwrap_or_default()
    }

    /// Whether a way of working is under way.
    pub fn is_on_route(&self) -> bool {
        self.route().is_some()
    }

    pub fn prompt(&self) -> Document {
        if let Some((route, place)) = self.route() {
            return route.prompt(&place);
        }
        let mut document = self
            .step()
            .map(|step| step.question(&self.marking.truth()))
            .unwrap_or_default();
        let (offers, solving) = (
            self.routes(),
            self.step().and_then(|step| step.quantity()) == Some(&Quantity::Solution),
        );
        if solving && !offers.is_empty() && self.problem().unknowns() > 1 {
            document.aside(format!(
                "Type the answer, or work it here with {}.",
                print::list(offers.iter().map(|(command, _)| command)).replace(" and ", " or ")
            ));
        }
        document
    }

    /// What stands before the editor, and an example of what to type.
    pub fn entry(&self) -> (String, String) {
        match (self.route(), self.step()) {
            (Some((route, place)), _) => route.entry(&place),
            (None, Some(step)) => {
                let named = !matches!(
                    step.task,
                    Task::Choice(_)
                        | Task::MoveLine
                        | Task::Value(Quantity::Solution | Quantity::Equations)
                );
                (
                    if named {
                        step.label(self.problem())
                    } else {
                        String::new()
                    },
                    step.how_to_type(self.problem()),
                )
            }
            (None, None) => Default::default(),
        }
    }

    /// What the editor starts with: the last answer, or the starting position of something to move.
    pub fn draft(&self) -> String {
        let typed = |state: &State| {
            state
                .last_wrong
                .as_ref()
                .map(|mark| mark.text.clone())
                .or(state.answer.clone())
        };
        self.open_state()
            .and_then(typed)
            .or_else(|| self.step()?.starting_position(self.problem()))
            .unwrap_or_default()
    }

    /// What the up and down arrows do, in a step where they move something.
    pub fn up_and_down(&self) -> Option<&'static str> {
        match self.step()?.task {
            Task::MoveLine => Some("shift"),
            Task::MovePoint(_) => Some("move the point"),
            _ => None,
        }
    }

    /// The same for the left and right arrows.
    pub fn left_and_right(&self) -> Option<&'static str> {
        match self.step()?.task {
            Task::MoveLine => Some("turn"),
            _ => None,
        }
    }

    /// The text after an arrow key, in a step where those move something.
    pub fn moved(&self, text: &str, direction: Direction) -> Option<String> {
        self.step()?.moved(self.problem(), text, direction)
    }

    /// Whether `text` is one row where a matrix is due, so that more rows should follow.
    pub fn is_lone_row(&self, text: &str) -> bool {
        let due = self
            .step()
            .and_then(|step| step.quantity())
            .filter(|_| !self.is_on_route());
        due.is_some_and(|quantity| {
            let lone = || {
                Answer::read(self.problem(), quantity, text)
                    .is_ok_and(|answer| answer.values.rows() == 1)
            };
            matches!(quantity.shape(self.problem()), Shape::Matrix(2.., _))
                && !text.contains(['[', ';'])
                && lone()
        })
    }

    /// How `text` is being read, with the wrong entries marked if it is the last miss.
    pub fn preview(&self, text: &str) -> Option<Figure> {
        if let Some((route, place)) = self.route() {
            return route.preview(&place, text);
        }
        let (step, problem) = (self.step()?, self.problem());
        match &step.task {
            Task::Value(quantity) => {
                let missed = self
                    .open_state()?
                    .last_wrong
                    .as_ref()
                    .filter(|mark| mark.text == text.trim());
                Some(Answer::read(problem, quantity, text).ok()?.figure(
                    problem,
                    quantity,
                    missed.map_or(&[], |mark| &mark.wrong_entries),
                ))
            }
            Task::Choice(_) => None,
            _ => Some(vec![Piece::Text(
                step.position(problem, text).ok()?.readout,
            )]),
        }
    }

    /// Whether the current step is one of moving something on the plot.
    pub fn is_exploring(&self) -> bool {
        self.step().is_some_and(|step| !step.is_written())
    }

    /// Whether the step is about the plot: moving something, or judging a problem that is new.
    pub fn needs_plot(&self) -> bool {
        self.is_exploring()
            || self
                .step()
                .is_some_and(|step| matches!(step.task, Task::Choice(_)) && step.problem.is_some())
    }

    /// The plot as far as the learner has come, and its title. `text` is what the editor holds.
    pub fn plot(&self, text: &str) -> Option<(String, Plot)> {
        let (problem, truth) = (self.problem(), self.marking.truth());
        if let Some(position) = self
            .step()
            .filter(|_| self.is_exploring())
            .and_then(|step| step.position(problem, text).ok())
        {
            return Some((position.readout, position.plot?));
        }
        let part = self
            .step()
            .or(self.lesson.steps.last())
            .map_or(0, |step| step.part);
        let mut ahead = self
            .lesson
            .steps
            .iter()
            .skip(self.states.len() - usize::from(!self.is_finished()))
            .filter(|step| step.part == part);
        let is_residual_plot = problem.model.predictor().is_none();
        let gives_away = |step: &Step| {
            matches!(step.quantity(), Some(Quantity::Solution))
                || is_residual_plot && step.quantity() == Some(&Quantity::Residual)
        };
        let is_known = self.marking.mark(&Quantity::Solution).is_some()
            || self.step().is_none_or(|step| step.problem.is_some());
        let hidden = !is_known || ahead.any(gives_away) || self.is_exam() && !self.is_finished();
        let missed = self
            .open_state()
            .and_then(|state| state.last_wrong.as_ref());
        let own = missed
            .filter(|mark| mark.quantity == Quantity::Solution)
            .and_then(|mark| Some(mark.answer.as_ref().ok()?.numbers()));
        let own = own.and_then(|line| {
            Some((
                truth
                    .with_value(Quantity::Solution, line.clone())
                    .number(&Quantity::Sse)?,
                line,
            ))
        });
        let (title, plot) = match (own, truth.value(&Quantity::Solution).filter(|_| !hidden)) {
            (Some((sse, line)), _) => (
                format!("Your fit: E = {}", print::decimal(&sse, 4)),
                data_plot(problem, &[(Tone::Wrong, &line)])?,
            ),
            (None, Some(fit)) => (
                if problem.model.predictor().is_some() {
                    "Fit"
                } else {
                    "Residuals"
                }
                .into(),
                data_plot(problem, &[(Tone::Right, &fit)])?,
            ),
            (None, None) => ("Data".into(), data_plot(problem, &[])?),
        };
        Some((
            title,
            Plot {
                focus: self.focus().row.filter(|_| problem.is_complete()),
                ..plot
            },
        ))
    }
}
