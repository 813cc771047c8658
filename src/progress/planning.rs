//! Starting a lesson, or taking up the unfinished attempt at the same work.

use std::sync::Arc;

use super::record::Record;
use crate::document::Fault;
use crate::lesson::{Attempt, Lesson, Library, Mode, Session};
use crate::problem::{Problem, Spec};
use crate::recipe::Quantity;

pub struct Planner<'a> {
    pub record: &'a Record,
    pub library: &'a Library,
}

impl Planner<'_> {
    /// A new attempt, or the saved one at the same work.
    pub(super) fn session(
        &self,
        lesson: Arc<Lesson>,
        attempt: Attempt,
        problem: Problem,
    ) -> Result<Session, Fault> {
        let attempt = self.record.saved(&attempt).cloned().unwrap_or(attempt);
        Session::new(lesson, attempt, problem)
    }

    fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        spec.load_from(self.library.files(), &|_| {})
    }

    /// `problem` is `spec`, loaded.
    fn new_attempt(&self, lesson: &Lesson, spec: &Spec, problem: &Problem) -> Attempt {
        Attempt {
            lesson: lesson.key.clone(),
            problem: spec.self_contained(problem, self.library.files()),
            ..Attempt::default()
        }
    }

    pub fn resume(&self, attempt: &Attempt) -> Result<Session, Fault> {
        let lesson = self.library.open(&attempt.lesson)?;
        Session::new(lesson, attempt.clone(), self.load(&attempt.problem)?)
    }

    /// The latest unfinished attempt that is wanted, if it can still be taken up.
    pub(super) fn resume_latest(&self, is_wanted: impl Fn(&Attempt) -> bool) -> Option<Session> {
        let attempt = self
            .record
            .attempts
            .iter()
            .rfind(|saved| is_wanted(saved))?;
        self.resume(attempt).ok()
    }

    /// The first lesson of the course that has not been finished.
    pub fn next_lesson<'a>(&self, lessons: &'a [Arc<Lesson>]) -> Option<&'a Arc<Lesson>> {
        lessons
            .iter()
            .find(|lesson| self.record.times_finished(&lesson.key) == 0)
    }

    /// On the lesson's own problem, with any model or conventions that `changes` states.
    pub fn on_own_problem(&self, lesson: Arc<Lesson>, changes: Spec) -> Result<Session, Fault> {
        let is_unchanged = changes == Spec::default();
        if is_unchanged
            && let Some(session) =
                self.resume_latest(|saved| saved.lesson == lesson.key && saved.own_problem)
        {
            return Ok(session);
        }
        let round = self.record.times_finished(&lesson.key);
        let spec = changes.or(&lesson.own_problem(round)?);
        let problem = self.load(&spec)?;
        let attempt = Attempt {
            own_problem: is_unchanged,
            ..self.new_attempt(&lesson, &spec, &problem)
        };
        self.session(lesson, attempt, problem)
    }

    /// `problem` is `spec`, loaded.
    pub fn on_problem(
        &self,
        lesson: Arc<Lesson>,
        spec: &Spec,
        problem: Problem,
    ) -> Result<Session, Fault> {
        let attempt = self.new_attempt(&lesson, spec, &problem);
        self.session(lesson, attempt, problem)
    }

    /// The lessons that solve `problem`, in the order of the course.
    pub fn recipes_for(&self, problem: &Problem) -> impl Iterator<Item = Arc<Lesson>> {
        let (lessons, _) = self.library.all();
        lessons
            .into_iter()
            .filter(|lesson| lesson.is_recipe() && lesson.check_fit(problem).is_ok())
    }

    /// A lesson on the learner's homework that starts at its first wrong step.
    pub fn from_step(&self, spec: &Spec, problem: &Problem, start: &Quantity) -> Option<Session> {
        let lesson = self
            .recipes_for(problem)
            .find(|lesson| lesson.steps.iter().any(|step| step.asks_for(start)))?;
        let before = lesson.steps.iter().take_while(|step| !step.asks_for(start));
        let attempt = Attempt {
            mode: Mode::Practice,
            supplied: before.map(|step| step.id.clone()).collect(),
            ..self.new_attempt(&lesson, spec, problem)
        };
        self.session(lesson, attempt, problem.clone()).ok()
    }
}
