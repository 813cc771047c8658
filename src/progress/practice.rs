//! Practice that is aimed at weak skills and at the mistakes that come back.

use std::sync::Arc;

use super::mastery::Skill;
use super::planning::Planner;
use crate::document::Fault;
use crate::generate::{Dice, Family, Level, Request};
use crate::lesson::{Attempt, Lesson, Mode, Session, Step};

/// Few problems would show up more mistakes than this at once.
const MISTAKES_EXPOSED: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct PracticeRequest {
    pub seed: Option<u64>,
    pub family: Option<Family>,
    pub level: Option<Level>,
    pub exam: bool,
}

impl PracticeRequest {
    fn mode(&self) -> Mode {
        if self.exam {
            Mode::Exam
        } else {
            Mode::Practice
        }
    }

    fn takes_any_problem(&self) -> bool {
        self.seed.is_none() && self.family.is_none() && self.level.is_none()
    }

    /// What the dice are seeded with beside the number. Changing it changes every seed's problem.
    fn salt(&self) -> &'static str {
        if self.exam { "Exam" } else { "Practice" }
    }
}

impl Planner<'_> {
    /// The unfinished practice problem if nothing else is asked for, or else a fresh one.
    pub fn practice(&self, request: &PracticeRequest) -> Result<Session, Fault> {
        let mode = request.mode();
        if request.takes_any_problem()
            && let Some(session) = self.resume_latest(|saved| saved.mode == mode)
        {
            return Ok(session);
        }
        let seed = request.seed.unwrap_or(self.record.practised.into());
        let mut dice = Dice::new(seed, request.salt());
        let mut fault = Fault::new("There is no lesson to practise.");
        for lesson in self.lessons_by_need() {
            match lesson.generated(&self.problem_request(&lesson, request), &mut dice) {
                Ok((spec, problem)) => {
                    let attempt = Attempt {
                        lesson: lesson.key.clone(),
                        problem: spec,
                        mode,
                        supplied: self.steps_to_supply(&lesson, mode),
                        ..Attempt::default()
                    };
                    return self.session(lesson, attempt, problem);
                }
                Err(reason) => fault = reason,
            }
        }
        Err(fault)
    }

    /// The weakest first. Among equals, lessons whose skills have all been tried come before the
    /// others, and then the course's order decides.
    fn lessons_by_need(&self) -> Vec<Arc<Lesson>> {
        let (mut lessons, _) = self.library.all();
        lessons.retain(|lesson| lesson.is_recipe() && lesson.generator.is_some());
        lessons.sort_by(|a, b| {
            let by_weakness = self.weakness(b).total_cmp(&self.weakness(a));
            by_weakness.then_with(|| self.has_untried_skill(a).cmp(&self.has_untried_skill(b)))
        });
        lessons
    }

    fn problem_request(&self, lesson: &Lesson, request: &PracticeRequest) -> Request {
        let own_family = lesson.generator.as_ref().map(|own| own.family);
        let recurring = self.record.recurring_mistakes().into_iter();
        Request {
            family: request.family.or(own_family).unwrap_or_default(),
            level: request.level.unwrap_or_else(|| self.level_for(lesson)),
            expose: recurring
                .take(MISTAKES_EXPOSED)
                .map(|(id, _)| id.to_owned())
                .collect(),
        }
    }

    fn level_for(&self, lesson: &Lesson) -> Level {
        if self.has_mastered(lesson) {
            Level::Hard
        } else if self.record.skills.is_empty() {
            Level::Easy
        } else {
            Level::Usual
        }
    }

    /// The ids of the steps that are mastered, unless that would leave nothing to do.
    fn steps_to_supply(&self, lesson: &Lesson, mode: Mode) -> Vec<String> {
        if mode == Mode::Exam || self.has_mastered(lesson) {
            return Vec::new();
        }
        lesson
            .steps
            .iter()
            .filter(|step| self.skill(step).is_some_and(|skill| skill.is_mastered()))
            .map(|step| step.id.clone())
            .collect()
    }

    /// `None` for a step that counts towards no skill. One that is not in the record is untried.
    fn skill(&self, step: &Step) -> Option<Skill> {
        let known = self.record.skills.get(&step.skill()?.id);
        Some(known.cloned().unwrap_or_default())
    }

    fn skills(&self, lesson: &Lesson) -> impl Iterator<Item = Skill> {
        lesson.steps.iter().filter_map(|step| self.skill(step))
    }

    fn has_mastered(&self, lesson: &Lesson) -> bool {
        self.skills(lesson).all(|skill| skill.is_mastered())
    }

    fn has_untried_skill(&self, lesson: &Lesson) -> bool {
        self.skills(lesson).any(|skill| skill.tries == 0)
    }

    /// How much a lesson has to offer: its weakest skill among those that the learner has met.
    fn weakness(&self, lesson: &Lesson) -> f64 {
        self.skills(lesson)
            .filter(|skill| skill.tries > 0 && !skill.is_mastered())
            .map(|skill| 1.0 - skill.known)
            .fold(0.0, f64::max)
    }
}
