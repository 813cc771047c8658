//! A lesson worked through: its example, and the key to any problem.

use super::text::Context;
use super::{Lesson, Step, Task};
use crate::document::{Block, Document, Tone};
use crate::problem::Problem;
use crate::recipe::{Quantity, Work, data_plot, data_summary};

impl Step {
    /// The working and the answer.
    pub(super) fn solution(&self, work: &Work) -> Document {
        let mut document = self.working(work);
        match &self.task {
            Task::Value(quantity) => {
                match work
                    .value(quantity)
                    .filter(|_| work.problem.has_unique_fit() || *quantity != Quantity::Solution)
                {
                    Some(value)
                        if value.entries().len() == 1
                            && !work.by(self.method).working(quantity).is_empty() =>
                    {
                        &mut document
                    }
                    Some(value) => document.figures([self.figure(work.problem, &value, false)]),
                    None => document.working(format!(
                        "{}: {}",
                        self.label(work.problem),
                        self.answer(work, false).unwrap_or_default()
                    )),
                }
            }
            Task::Choice(choices) => {
                let (context, right) = (
                    self.context(work),
                    choices.iter().find(|choice| choice.is_right(work)),
                );
                let text = right.map(|choice| {
                    format!(
                        "{}. {}",
                        choice.text.line(&context).trim_end_matches('.'),
                        choice.feedback.line(&context)
                    )
                });
                document.working(format!(
                    "{}) {}",
                    self.answer(work, false).unwrap_or_default(),
                    text.unwrap_or_default().trim()
                ))
            }
            _ => document.working(self.answer(work, false).unwrap_or_default()),
        };
        document
    }

    pub(super) fn working(&self, work: &Work) -> Document {
        let mut document = self.worked.document(&self.context(work));
        if let Some(quantity) = self.quantity() {
            for line in work.by(self.method).working(quantity) {
                document.working(line);
            }
        }
        document
    }

    /// A value of this step, under the step's own label.
    pub(super) fn figure(
        &self,
        problem: &Problem,
        value: &crate::math::Matrix,
        in_full: bool,
    ) -> crate::document::Figure {
        self.quantity()
            .map(|quantity| quantity.figure_as(&self.label(problem), problem, value, in_full))
            .unwrap_or_default()
    }
}

impl Lesson {
    pub fn introduction(&self, problem: &Problem) -> Document {
        self.intro.document(&Context::of(&Work::new(problem)))
    }

    pub fn worked_example(&self) -> Option<Document> {
        let problem = self.load(&self.example_spec()?).ok()?.abridged();
        let mut document = Document::default();
        document
            .say(format!("The model is {}.", problem.model.text))
            .append(data_summary(&problem))
            .append(self.worked(&problem));
        Some(document)
    }

    /// The written steps of the first part, each with its working.
    pub fn worked(&self, problem: &Problem) -> Document {
        let (work, mut document) = (Work::new(problem), Document::default());
        for (index, step) in self
            .steps
            .iter()
            .filter(|step| step.part == 0 && step.is_written() && step.applies(&work))
            .enumerate()
        {
            let context = step.context(&work);
            document
                .heading(format!("{}. {}", index + 1, step.label(problem)))
                .append(step.prompt.document(&context));
            document
                .figures(step.show.iter().map(|text| text.figure(&context)))
                .append(step.solution(&work))
                .append(step.after.document(&context));
        }
        let solves = self
            .steps
            .iter()
            .any(|step| step.quantity() == Some(&Quantity::Solution))
            && problem.model.predictor().is_some();
        let plot = work
            .value(&Quantity::Solution)
            .filter(|_| solves)
            .and_then(|solution| data_plot(problem, &[(Tone::Right, &solution)]));
        plot.into_iter()
            .for_each(|plot| _ = document.gap().push(Block::Plot(plot)));
        document
    }
}
