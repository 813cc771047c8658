//! Solving by the inverse: determinant, inverse, product.

use super::{Place, Route, Turn, prose};
use crate::diagnosis::{Answer, Response, Verdict};
use crate::document::{Document, Figure, Neutral};
use crate::lesson::Step;
use crate::recipe::Quantity;

#[derive(Default)]
pub(super) struct Inverse {
    done: Vec<Response>,
}

impl Inverse {
    fn quantity(&self) -> Quantity {
        [Quantity::Determinant, Quantity::Inverse]
            .into_iter()
            .nth(self.done.len())
            .unwrap_or(Quantity::Solution)
    }

    /// The step for the next piece, unless that is the product.
    fn step(&self) -> Option<Step> {
        Step::usual(&self.quantity()).filter(|_| self.quantity() != Quantity::Solution)
    }
}

impl Route for Inverse {
    fn prompt(&self, place: &Place) -> Document {
        self.step().map_or_else(
            || prose("Multiply the inverse by the right sides, Aᵀb. That is the solution."),
            |step| step.question(&place.marking.truth()),
        )
    }

    fn entry(&self, place: &Place) -> (String, String) {
        let problem = &place.marking.problem;
        (
            self.step()
                .map(|step| step.label(problem))
                .unwrap_or_default(),
            self.step()
                .as_ref()
                .unwrap_or(place.step)
                .how_to_type(problem),
        )
    }

    fn hint(&self, place: &Place) -> Document {
        let truth = place.marking.truth();
        let formula = self
            .step()
            .and_then(|step| Some(step.hints.last()?.line(&step.context(&truth))));
        Document::hint(formula.unwrap_or("Dot each row of the inverse with Aᵀb.".into()))
    }

    fn take(&mut self, place: &Place, line: &str) -> Turn {
        let response = Response {
            quantity: self.quantity(),
            text: line.to_owned(),
        };
        let marking = place.marked(&[self.done.clone(), vec![response.clone()]].concat());
        let Some(mark) = marking.mark(&response.quantity) else {
            return Turn::Answer(response.text);
        };
        match mark.verdict {
            Verdict::Invalid => Turn::Unreadable(mark.document("", &Neutral)),
            Verdict::Wrong => Turn::Missed(mark.document("", &Neutral), mark.mistake()),
            // Carried from a rounded inverse, which the lesson's own marking will not see.
            Verdict::Carried if response.quantity == Quantity::Solution => Turn::Answer(
                place
                    .step
                    .answer(&marking.truth(), true)
                    .unwrap_or(response.text),
            ),
            _ if response.quantity == Quantity::Solution => Turn::Answer(response.text),
            _ => {
                self.done.push(response);
                Turn::Accepted(mark.document("", &Neutral))
            }
        }
    }

    fn undo(&mut self) -> bool {
        self.done.pop().is_some()
    }

    fn figures(&self, place: &Place) -> Vec<Figure> {
        let truth = place.marking.truth();
        let shown = [Quantity::Ata, Quantity::Atb]
            .into_iter()
            .chain(self.done.iter().map(|response| response.quantity.clone()));
        shown
            .filter_map(|quantity| {
                Some(quantity.figure(truth.problem, &truth.value(&quantity)?, false))
            })
            .collect()
    }

    fn preview(&self, place: &Place, text: &str) -> Option<Figure> {
        let (problem, quantity) = (&place.marking.problem, self.quantity());
        Some(
            Answer::read(problem, &quantity, text)
                .ok()?
                .figure(problem, &quantity, &[]),
        )
    }
}
