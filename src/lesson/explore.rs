//! Steps in which the learner moves something and watches the plot. The state is the text being typed.

use super::condition::Condition;
use super::{Step, Task};
use crate::diagnosis::Answer;
use crate::document::{Plot, Tone};
use crate::math::{Matrix, Number};
use crate::notation::{self, Error, print};
use crate::problem::Problem;
use crate::recipe::{Quantity, Work, data_plot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// What the learner's text comes to.
pub(super) struct Position {
    pub plot: Option<Plot>,
    pub readout: String,
    pub is_goal: bool,
}

fn spread<'a>(values: impl Iterator<Item = &'a Number> + Clone) -> Number {
    values
        .clone()
        .max()
        .zip(values.min())
        .map(|(high, low)| high - low)
        .filter(|spread| !spread.is_zero())
        .unwrap_or(Number::ONE)
}

/// The largest of 1, 2 or 5 times a power of ten that is at most a twelfth of `size`.
fn stride(size: &Number) -> Number {
    let rough = size.over(&12.into()).unwrap_or_default();
    let power = Number::power_of_ten(rough.magnitude());
    [5, 2]
        .map(|factor| &power * Number::from(factor))
        .into_iter()
        .find(|stride| *stride <= rough)
        .unwrap_or(power)
}

fn height_stride(problem: &Problem) -> Number {
    stride(&spread(problem.sample.target.column(0)))
}

/// Where the last point's response is in the data.
fn moving_value(problem: &Problem) -> Option<(usize, usize)> {
    let name = problem.model.target.as_name()?;
    Some((
        problem.rows.len() - 1,
        problem
            .model
            .variables
            .iter()
            .position(|variable| variable.name == name)?,
    ))
}

pub(super) fn point_that_meets(problem: &Problem, goal: &Condition) -> Option<Number> {
    let (position, stride) = (moving_value(problem)?, height_stride(problem));
    let shifts = (0..24)
        .flat_map(|doubling| [1i64, -1].map(|sign| &stride * Number::from(sign << doubling)));
    let meets = |height: &Number| {
        problem
            .with_value(position, height.clone())
            .is_some_and(|moved| goal.holds(&Work::new(&moved)) == Ok(true))
    };
    shifts
        .map(|shift| &problem.rows.data[position] + shift)
        .find(meets)
}

fn line_text(problem: &Problem, line: &Matrix) -> String {
    crate::recipe::solution_text(problem, &line.map(print::friendly))
}

fn read_line(problem: &Problem, text: &str) -> Result<Matrix, Error> {
    let line = Answer::read(problem, &Quantity::Solution, text)?.numbers();
    if line.size() == (2, 1) {
        Ok(line)
    } else {
        Err(Error::other(
            "A line has two numbers: its intercept and its slope.",
            0..text.len(),
        ))
    }
}

impl Step {
    /// The text that the step starts from, if it is one of moving.
    pub(super) fn starting_position(&self, problem: &Problem) -> Option<String> {
        match self.task {
            Task::MoveLine => {
                let low = problem
                    .sample
                    .target
                    .column(0)
                    .min()?
                    .round_at(height_stride(problem).magnitude());
                Some(line_text(
                    problem,
                    &Matrix::filled(2, &low).with_entry((problem.model.line()?.1, 0), Number::ZERO),
                ))
            }
            Task::MovePoint(_) => Some(print::full(&problem.rows.data[moving_value(problem)?])),
            _ => None,
        }
    }

    pub(super) fn moved(
        &self,
        problem: &Problem,
        text: &str,
        direction: Direction,
    ) -> Option<String> {
        let signed = |stride: Number| {
            stride.negated_if(matches!(direction, Direction::Down | Direction::Right))
        };
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        if let Task::MovePoint(_) = self.task {
            return vertical.then(|| {
                Some(print::full(
                    &(notation::read_number(text).ok()?.value
                        + signed(height_stride(problem)) * Number::from(2)),
                ))
            })?;
        }
        let ((constant, slope), mut line) = (
            problem.model.line()?,
            read_line(problem, text)
                .ok()
                .filter(|_| matches!(self.task, Task::MoveLine))?,
        );
        if vertical {
            line[(constant, 0)] += signed(height_stride(problem));
        } else {
            // The line turns about a round value near the middle of the data.
            let width = spread(problem.sample.design.column(slope));
            let turn = signed(stride(
                &spread(problem.sample.target.column(0)).over(&width)?,
            ));
            line[(constant, 0)] += -&turn
                * Work::new(problem)
                    .number(&Quantity::MeanX)?
                    .round_at(stride(&width).magnitude() + 1);
            line[(slope, 0)] += turn;
        }
        Some(line_text(problem, &line))
    }

    pub(super) fn position(&self, problem: &Problem, text: &str) -> Result<Position, Error> {
        let truth = Work::new(problem);
        let stuck = || Error::other("There is no fit for that value.", 0..text.len());
        let Task::MovePoint(goal) = &self.task else {
            let line = read_line(problem, text)?;
            let own = truth
                .with_value(Quantity::Solution, line.clone())
                .number(&Quantity::Sse)
                .ok_or_else(stuck)?;
            let [best, total] = [Quantity::Sse, Quantity::Syy]
                .map(|quantity| truth.number(&quantity).unwrap_or_default());
            let is_goal =
                own <= &best + (&best * Number::decimal(1, 1)).max(total * Number::decimal(2, 2));
            return Ok(Position {
                plot: data_plot(problem, &[(Tone::Hint, &line)]),
                readout: format!("E = {}", print::decimal(&own, 4)),
                is_goal,
            });
        };
        let (position, height) = (
            moving_value(problem).ok_or_else(stuck)?,
            notation::read_number(text)?.value,
        );
        let moved = problem.with_value(position, height).ok_or_else(stuck)?;
        let [before, after] = [problem, &moved].map(|problem| {
            Work::new(problem)
                .value(&Quantity::Solution)
                .ok_or_else(stuck)
        });
        let (before, after) = (before?, after?);
        let plot =
            data_plot(&moved, &[(Tone::Quiet, &before), (Tone::Right, &after)]).map(|plot| Plot {
                focus: Some(position.0),
                ..plot
            });
        let readout = moved
            .model
            .equation(&after, |number| print::decimal(number, 3))
            .unwrap_or_default();
        Ok(Position {
            plot,
            readout,
            is_goal: goal.0.holds(&Work::new(&moved)) == Ok(true),
        })
    }
}
