//! Solving as on paper: any equation that follows is a step forward.

use super::{Place, Route, Turn, prose, right, unreadable};
use crate::diagnosis::{Answer, read_equation};
use crate::document::{Document, Figure, Piece, Tone};
use crate::math::{Matrix, Number, RowOperation, dot};
use crate::notation::{Typed, holds_within_rounding, print};
use crate::recipe::{Quantity, equation_text};

#[derive(Default)]
pub(super) struct Lines {
    /// Each as it was typed, and as a row of an augmented matrix.
    done: Vec<(String, Vec<Typed>)>,
}

fn numbers(row: &[Typed]) -> Vec<Number> {
    row.iter().map(|typed| typed.value.clone()).collect()
}

/// The unknown, if the row has only one.
fn sole_unknown(row: &[Typed]) -> Option<usize> {
    let mut present = (0..row.len() - 1).filter(|&j| !row[j].value.is_zero());
    present.next().filter(|_| present.next().is_none())
}

fn follows(place: &Place, row: &[Typed]) -> bool {
    let satisfies = |solution: Matrix| {
        holds_within_rounding(
            &[solution.entries(), &[-Number::ONE]].concat(),
            row,
            &Number::ZERO,
        )
    };
    let works = [
        place.marking.truth(),
        place.marking.own_work(&Quantity::Solution),
    ];
    let always = place.marking.problem.fit().is_some_and(|fit| {
        (0..fit.free.len()).all(|k| dot(fit.null_space.column(k), &numbers(row)).is_zero())
    });
    always
        && works
            .iter()
            .filter_map(|work| work.value(&Quantity::Solution))
            .any(satisfies)
}

impl Lines {
    /// The line that gives the value of an unknown.
    fn solved(&self, unknown: usize) -> Option<&(String, Vec<Typed>)> {
        self.done.iter().rev().find(|(text, row)| {
            sole_unknown(row) == Some(unknown)
                && row[unknown].value == Number::ONE
                && text
                    .split('=')
                    .next()
                    .is_some_and(|left| !left.contains(['+', '-']))
        })
    }
}

impl Route for Lines {
    fn prompt(&self, place: &Place) -> Document {
        let end = if place.problem.has_unique_fit() {
            "You are done when each unknown has its value."
        } else {
            "Then type the whole solution."
        };
        prose(format!(
            "Type any equation that follows from the ones you have. {end}"
        ))
    }

    fn entry(&self, place: &Place) -> (String, String) {
        let unknowns = &place.marking.problem.model.unknowns;
        (
            String::new(),
            format!(
                "one equation, such as 4{} = 10",
                unknowns[unknowns.len() - 1]
            ),
        )
    }

    fn hint(&self, place: &Place) -> Document {
        let problem = &place.marking.problem;
        let unknowns = &problem.model.unknowns;
        let alone = self.done.iter().find_map(|(text, row)| {
            Some((
                text,
                sole_unknown(row).filter(|&j| self.solved(j).is_none())?,
            ))
        });
        let known = (0..unknowns.len()).find_map(|j| self.solved(j));
        Document::hint(
            match (
                alone,
                known,
                place.system().as_ref().and_then(RowOperation::suggest),
            ) {
                (Some((text, j)), ..) => format!(
                    "{text} has only one unknown. Get {} on its own.",
                    unknowns[j]
                ),
                (_, Some((text, _)), _) => {
                    format!("Put {text} into one of the equations, and simplify.")
                }
                (.., Some(RowOperation::Combine { row, factors }))
                    if row > 0 && !factors[0].is_zero() =>
                {
                    let (verb, link) = if factors[0].is_negative() {
                        ("Subtract", "from")
                    } else {
                        ("Add", "to")
                    };
                    format!(
                        "{verb} {} times the first equation {link} the {}, and {} drops out.",
                        print::friendly(&factors[0].abs()),
                        print::ordinal(row),
                        unknowns[0]
                    )
                }
                _ => "Take the equation with the fewest unknowns, and get one of them on its own."
                    .into(),
            },
        )
    }

    fn take(&mut self, place: &Place, line: &str) -> Turn {
        let problem = &place.marking.problem;
        let row = match read_equation(problem, line) {
            Ok(row) => row,
            Err(_) if Answer::read(problem, &Quantity::Solution, line).is_ok() => {
                return Turn::Answer(line.into());
            }
            Err(error) => return unreadable(line, error),
        };
        if !follows(place, &row) {
            let message = "This does not follow from the equations. Check that both sides had the same done to them, and check the signs.";
            return Turn::Missed(Document::of(Tone::Wrong, "✗", message), None);
        }
        if numbers(&row).iter().all(Number::is_zero) {
            return Turn::Unreadable(Document::hint(
                "That is true, but it says nothing about the unknowns.",
            ));
        }
        self.done.push((line.trim().to_owned(), row));
        let values: Option<Vec<String>> = (0..problem.unknowns())
            .map(|j| Some(self.solved(j)?.0.clone()))
            .collect();
        let answer = values
            .map(|values| values.join("; "))
            .filter(|text| Answer::read(problem, &Quantity::Solution, text).is_ok());
        answer.map_or_else(|| right("That follows."), Turn::Answer)
    }

    fn undo(&mut self) -> bool {
        self.done.pop().is_some()
    }

    fn figures(&self, place: &Place) -> Vec<Figure> {
        let given = place.system().into_iter().flat_map(|system| {
            Vec::from_iter(
                (0..system.rows()).map(|i| equation_text(&place.marking.problem, system.row(i))),
            )
        });
        given
            .chain(self.done.iter().map(|(text, _)| text.clone()))
            .map(|text| vec![Piece::Text(text)])
            .collect()
    }

    fn preview(&self, place: &Place, text: &str) -> Option<Figure> {
        Some(vec![Piece::Text(equation_text(
            &place.marking.problem,
            &numbers(&read_equation(&place.marking.problem, text).ok()?),
        ))])
    }
}
