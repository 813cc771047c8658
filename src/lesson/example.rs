//! A lesson worked through: its example, and the key to any problem.

use super::context::Scope;
use super::definition::Lesson;
use super::text::Text;
use crate::document::{Block, Document, Plot, Tone};
use crate::problem::Problem;
use crate::recipe::{Quantity, Work, data_plot, data_summary};

impl Lesson {
    pub fn introduction(&self, problem: &Problem) -> Document {
        self.intro
            .document(&Scope::default().on(&Work::new(problem)))
    }

    pub fn worked_example(&self) -> Option<Document> {
        let spec = self.spec_of(self.example.as_ref()?);
        let problem = self.load(&spec).ok()?.abridged();
        let mut document = Document::default();
        document
            .say(format!("The model is {}.", problem.model.text))
            .append(data_summary(&problem))
            .append(self.worked(&problem));
        Some(document)
    }

    /// The written steps of the first part, each with its working.
    pub fn worked(&self, problem: &Problem) -> Document {
        let work = Work::new(problem);
        let steps = self
            .steps_of(Lesson::FIRST_PART)
            .filter(|step| step.is_written() && step.applies(&work));
        let mut document = Document::default();
        for (index, step) in steps.enumerate() {
            let prompt = Text::document_of(step.wording.prompt.as_ref(), &step.scope.on(&work));
            document
                .heading(format!("{}. {}", index + 1, step.label(problem)))
                .append(prompt)
                .figures(step.figures(&work))
                .append(step.solution(&work))
                .append(step.afterword(&work));
        }
        if let Some(plot) = self.plot_of_fit(&work) {
            document.gap().push(Block::Plot(plot));
        }
        document
    }

    /// Only for a lesson that finds the fit, of a model that can be drawn as a curve.
    fn plot_of_fit(&self, work: &Work) -> Option<Plot> {
        let solves = self
            .steps
            .iter()
            .any(|step| step.asks_for(&Quantity::Solution));
        if !solves || work.problem.model.predictor().is_none() {
            return None;
        }
        let solution = work.value(&Quantity::Solution)?;
        data_plot(work.problem, &[(Tone::Right, &solution)])
    }
}
