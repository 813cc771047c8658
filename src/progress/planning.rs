//! Choosing what to work on: a lesson, an unfinished attempt, or practice aimed at weak skills.

use std::sync::Arc;

use super::{Record, Skill};
use crate::document::Fault;
use crate::generate::{Dice, Family, Level, Request};
use crate::lesson::{Attempt, Lesson, Library, Mode, Session, Step};
use crate::problem::{Problem, Spec};
use crate::recipe::Quantity;

pub struct Planner<'a> {
    pub record: &'a Record,
    pub library: &'a Library,
}

#[derive(Clone, Debug, Default)]
pub struct PracticeRequest {
    pub seed: Option<u64>,
    pub family: Option<Family>,
    pub level: Option<Level>,
    pub exam: bool,
}

impl Planner<'_> {
    /// A new attempt, or the saved one at the same work.
    fn session(
        &self,
        lesson: Arc<Lesson>,
        attempt: Attempt,
        problem: Problem,
    ) -> Result<Session, Fault> {
        Session::new(
            lesson,
            self.record.saved(&attempt).cloned().unwrap_or(attempt),
            problem,
        )
    }

    fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        spec.load_from(self.library.files(), &|_| {})
    }

    pub fn resume(&self, attempt: &Attempt) -> Result<Session, Fault> {
        Session::new(
            self.library.open(&attempt.lesson)?,
            attempt.clone(),
            self.load(&attempt.problem)?,
        )
    }

    /// The first lesson of the course that has not been finished.
    pub fn next_lesson<'a>(&self, lessons: &'a [Arc<Lesson>]) -> Option<&'a Arc<Lesson>> {
        lessons
            .iter()
            .find(|lesson| self.record.times_finished(&lesson.key) == 0)
    }

    /// On the lesson's own problem, with any model or conventions that `changes` states.
    pub fn on_own_problem(&self, lesson: Arc<Lesson>, changes: Spec) -> Result<Session, Fault> {
        let unfinished = self
            .record
            .attempts
            .iter()
            .rev()
            .find(|saved| saved.lesson == lesson.key && saved.own_problem);
        let own_problem = changes == Spec::default();
        if let Some(session) = unfinished
            .filter(|_| own_problem)
            .and_then(|attempt| self.resume(attempt).ok())
        {
            return Ok(session);
        }
        let spec = changes.or(&lesson.own_problem(self.record.times_finished(&lesson.key))?);
        let problem = self.load(&spec)?;
        let attempt = Attempt {
            lesson: lesson.key.clone(),
            problem: spec.self_contained(&problem, self.library.files()),
            own_problem,
            ..Attempt::default()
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
        let attempt = Attempt {
            lesson: lesson.key.clone(),
            problem: spec.self_contained(&problem, self.library.files()),
            ..Attempt::default()
        };
        self.session(lesson, attempt, problem)
    }

    /// The lessons that solve `problem`, in the order of the course.
    pub fn recipes_for(&self, problem: &Problem) -> impl Iterator<Item = Arc<Lesson>> {
        self.library
            .all()
            .0
            .into_iter()
            .filter(|lesson| lesson.is_recipe() && lesson.check_fit(problem, true).is_ok())
    }

    /// A lesson on the learner's homework that starts at its first wrong step.
    pub fn from_step(&self, spec: &Spec, problem: &Problem, start: &Quantity) -> Option<Session> {
        let position = |lesson: &Lesson| {
            lesson
                .steps
                .iter()
                .position(|step| step.quantity() == Some(start))
        };
        let (lesson, index) = self
            .recipes_for(problem)
            .find_map(|lesson| position(&lesson).map(|index| (lesson, index)))?;
        let supplied = lesson.steps[..index]
            .iter()
            .map(|step| step.id.clone())
            .collect();
        let attempt = Attempt {
            lesson: lesson.key.clone(),
            problem: spec.self_contained(problem, self.library.files()),
            mode: Mode::Practice,
            supplied,
            ..Attempt::default()
        };
        self.session(lesson, attempt, problem.clone()).ok()
    }

    fn skill(&self, step: &Step) -> Option<Skill> {
        Some(
            self.record
                .skills
                .get(step.skill.as_ref()?)
                .cloned()
                .unwrap_or_default(),
        )
    }

    /// How much a lesson has to offer: its weakest skill among those that the learner has met.
    fn weakness(&self, lesson: &Lesson) -> f64 {
        let met = lesson
            .steps
            .iter()
            .filter_map(|step| self.skill(step))
            .filter(|skill| skill.tries > 0 && !skill.is_mastered());
        met.map(|skill| 1.0 - skill.known).fold(0.0, f64::max)
    }

    /// The unfinished practice problem if nothing else is asked for, or else a fresh one.
    pub fn practice(&self, request: &PracticeRequest) -> Result<Session, Fault> {
        let mode = if request.exam {
            Mode::Exam
        } else {
            Mode::Practice
        };
        let is_open = request.seed.is_none() && request.family.is_none() && request.level.is_none();
        let unfinished = self
            .record
            .attempts
            .iter()
            .rev()
            .find(|saved| saved.mode == mode)
            .filter(|_| is_open);
        if let Some(session) = unfinished.and_then(|attempt| self.resume(attempt).ok()) {
            return Ok(session);
        }
        let mut dice = Dice::new(
            request.seed.unwrap_or(self.record.practised.into()),
            &format!("{mode:?}"),
        );
        let mut lessons = self.library.all().0;
        lessons.retain(|lesson| lesson.is_recipe() && lesson.generator.is_some());
        // A lesson comes up once the learner has tried what it asks for. Among equals, the course's order decides.
        let untried = |lesson: &Lesson| {
            lesson
                .steps
                .iter()
                .filter_map(|step| self.skill(step))
                .any(|skill| skill.tries == 0)
        };
        lessons.sort_by(|a, b| {
            self.weakness(b)
                .total_cmp(&self.weakness(a))
                .then(untried(a).cmp(&untried(b)))
        });
        let expose: Vec<String> = self
            .record
            .recurring_mistakes()
            .into_iter()
            .take(3)
            .map(|(id, _)| id.to_owned())
            .collect();
        let mut fault = Fault::new("There is no lesson to practise.");
        for lesson in lessons {
            let is_mastered =
                |step: &&Step| self.skill(step).is_some_and(|skill| skill.is_mastered());
            let all_mastered = lesson
                .steps
                .iter()
                .filter(|step| step.skill.is_some())
                .all(|step| is_mastered(&step));
            let family = request
                .family
                .or(lesson.generator.as_ref().map(|own| own.family))
                .unwrap_or_default();
            let level = request.level.unwrap_or(if all_mastered {
                Level::Hard
            } else if self.record.skills.is_empty() {
                Level::Easy
            } else {
                Level::Usual
            });
            let supplied = lesson
                .steps
                .iter()
                .filter(is_mastered)
                .filter(|_| !all_mastered && !request.exam)
                .map(|step| step.id.clone())
                .collect();
            match lesson.generated(
                &Request {
                    family,
                    level,
                    expose: expose.clone(),
                },
                &mut dice,
            ) {
                Ok((spec, problem)) => {
                    return self.session(
                        lesson.clone(),
                        Attempt {
                            lesson: lesson.key.clone(),
                            problem: spec,
                            mode,
                            supplied,
                            ..Attempt::default()
                        },
                        problem,
                    );
                }
                Err(reason) => fault = reason,
            }
        }
        Err(fault)
    }
}
