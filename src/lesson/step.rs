//! One step of a lesson: what every kind has, around the task that is its own.

use super::condition::Condition;
use super::context::{Context, Scope};
use super::ids::Titled;
use super::kinds;
use super::task::{Fractions, Task};
use super::text::Text;
use super::wording::Wording;
use crate::document::{Document, Figure};
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

pub struct Step {
    pub id: String,
    pub marks: u16,
    pub(super) task: Box<dyn Task>,
    pub(super) scope: Scope,
    pub(super) wording: Wording,
    /// Whether the working is shown once the step is done.
    pub(super) shows_working: bool,
    /// The step is left out unless this holds.
    pub(super) when: Option<Condition>,
    /// Whether it turns to another problem.
    pub(super) starts_part: bool,
    /// How many steps up to this one have turned to another problem.
    pub(super) part: usize,
}

impl Step {
    /// A step for one of the recipe's quantities, in the usual words.
    pub(super) fn usual(quantity: &Quantity) -> Self {
        Self {
            id: quantity.id(),
            marks: 1,
            task: kinds::asking_for(quantity),
            scope: Scope {
                id: quantity.id(),
                quantity: Some(quantity.clone()),
                ..Scope::default()
            },
            wording: Wording::default().or_usual(quantity, &(0..0)),
            shows_working: false,
            when: None,
            starts_part: false,
            part: 0,
        }
    }

    pub fn quantity(&self) -> Option<&Quantity> {
        self.task.quantity()
    }

    pub fn asks_for(&self, quantity: &Quantity) -> bool {
        self.quantity() == Some(quantity)
    }

    pub fn skill(&self) -> Option<&Titled> {
        self.wording.skill.as_ref()
    }

    pub fn label(&self, problem: &Problem) -> String {
        self.scope.label(problem)
    }

    pub fn applies(&self, work: &Work) -> bool {
        if !work.problem.has_target && self.quantity().is_some_and(Quantity::needs_target) {
            return false;
        }
        self.when.as_ref().is_none_or(|when| when.holds(work))
    }

    /// Whether the step can be put on a sheet.
    pub fn is_written(&self) -> bool {
        self.task.on_paper().is_some()
    }

    /// Whether the tutor gives the value, because finding it would take a pass over long data.
    pub fn is_given(&self, problem: &Problem) -> bool {
        !problem.has_all_rows() && self.quantity().is_some_and(Quantity::needs_every_row)
    }

    /// What is asked, with any options.
    pub fn question(&self, work: &Work) -> Document {
        self.question_in(&self.scope.on(work))
    }

    /// Whether the question shows a result, which on a sheet could give an answer away.
    pub fn shows_results(&self, work: &Work) -> bool {
        let masked = Context {
            masked: true,
            ..self.scope.on(work)
        };
        self.question_in(&masked) != self.question(work)
    }

    fn question_in(&self, context: &Context) -> Document {
        let mut document = Text::document_of(self.wording.prompt.as_ref(), context);
        document.append(self.task.question(context));
        document
    }

    /// An example of this kind of answer, which says nothing of its size.
    pub fn how_to_type(&self, problem: &Problem) -> String {
        self.task.how_to_type(problem)
    }

    /// The right answer, as it could be typed.
    pub fn answer(&self, work: &Work, in_full: bool) -> Option<String> {
        let fractions = if in_full {
            Fractions::InFull
        } else {
            Fractions::Shortened
        };
        self.task.answer(work, fractions)
    }

    /// The author's working, and then the recipe's.
    pub(super) fn working(&self, work: &Work) -> Document {
        let mut document = Text::document_of(self.wording.worked.as_ref(), &self.scope.on(work));
        if let Some(quantity) = self.quantity() {
            for line in work.by(self.scope.method).lines(quantity) {
                document.working(line);
            }
        }
        document
    }

    /// The working and the answer.
    pub(super) fn solution(&self, work: &Work) -> Document {
        let mut document = self.working(work);
        document.append(self.task.solution(&self.scope.on(work)));
        document
    }

    /// What is said once the step is done.
    pub(super) fn afterword(&self, work: &Work) -> Document {
        Text::document_of(self.wording.after.as_ref(), &self.scope.on(work))
    }

    /// What the author keeps on screen during the step.
    pub(super) fn figures(&self, work: &Work) -> Vec<Figure> {
        let context = self.scope.on(work);
        let texts = self.wording.figures().iter();
        texts.map(|text| text.figure(&context)).collect()
    }
}
