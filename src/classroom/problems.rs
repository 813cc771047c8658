//! Which problems a class gets.

use crate::document::{Fault, Remedy};
use crate::generate::{Dice, Family, Level, Request};
use crate::lesson::Lesson;
use crate::notation::{from_word, print};
use crate::problem::{Problem, Spec};

/// If this many samples all lack a unique fit, the sample is too small.
const MOST_DRAWS: usize = 200;

/// What the instructor asks for, before a problem is drawn for anyone.
pub struct ProblemOptions {
    pub spec: Spec,
    /// How many rows of the data each student gets.
    pub rows: Option<usize>,
    /// Whether everyone gets the same problem.
    pub same: bool,
    pub level: Option<Level>,
}

/// Where the problems come from.
pub enum Problems {
    /// With any model or conventions that the spec states.
    Generated(Request, Spec),
    /// This many rows of one problem's data.
    Sampled(Spec, Problem, usize),
    Same(Spec, Problem),
}

impl ProblemOptions {
    pub fn problems(
        mut self,
        lesson: &Lesson,
        seed: u64,
        load: impl Fn(&Spec) -> Result<Problem, Fault>,
    ) -> Result<Problems, Fault> {
        if self.needs_generator(lesson) {
            let request = self.take_request(lesson);
            let (example, _) = lesson
                .generated(&request, &mut Dice::new(seed, ""))
                .map_err(|fault| fault.mended_by(Remedy::ShareOutData))?;
            if !self.same {
                return Ok(Problems::Generated(request, self.spec));
            }
            self.spec = self.spec.or(&example);
        }
        let spec = if self.spec.has_data() {
            lesson.adopt(self.spec)
        } else {
            self.spec.or(&lesson.own_problem(0)?)
        };
        let problem = load(&spec)?;
        match self.rows {
            Some(rows) => Ok(Problems::Sampled(spec, problem, rows)),
            None if self.same => Ok(Problems::Same(spec, problem)),
            None => {
                Err(Fault::new("Say how to share out your data.").mended_by(Remedy::ShareOutData))
            }
        }
    }

    fn needs_generator(&self, lesson: &Lesson) -> bool {
        let uses_lessons_data = self.rows.is_some() || self.same && lesson.generator.is_none();
        !self.spec.has_data() && !uses_lessons_data
    }

    /// A model that names a family of problems moves out of the spec, and into the request.
    fn take_request(&mut self, lesson: &Lesson) -> Request {
        let mut request = lesson.generator.clone().unwrap_or_default();
        if let Some(family) = self.spec.model.as_deref().and_then(from_word::<Family>) {
            request.family = family;
            self.spec.model = None;
        }
        if let Some(level) = self.level {
            request.level = level;
        }
        request
    }
}

impl Problems {
    /// One student's problem, which depends only on the seed and their id.
    pub(super) fn draw(&self, lesson: &Lesson, seed: u64, id: &str) -> Result<Spec, Fault> {
        let mut dice = Dice::new(seed, id);
        match self {
            Self::Generated(request, changes) => {
                let (generated, _) = lesson.generated(request, &mut dice)?;
                Ok(changes.clone().or(&generated))
            }
            Self::Same(spec, problem) if problem.sample.len() == problem.count => {
                Ok(spec.with_rows(problem, &problem.sample))
            }
            Self::Same(..) => Err(Fault::new(
                "This data is too long to put on a sheet, so each student needs a sample.",
            )
            .mended_by(Remedy::ChangeSampleSize)),
            Self::Sampled(spec, problem, count) => draw_sample(spec, problem, *count, &mut dice)
                .map_err(|fault| fault.mended_by(Remedy::ChangeSampleSize)),
        }
    }

    /// What tells this choice of problems from another.
    pub(super) fn fingerprint(&self) -> Result<String, Fault> {
        Ok(match self {
            Self::Generated(request, changes) => {
                let family = request.family as u8;
                let level = request.level as u8;
                format!("{family} {level} {}", spec_fingerprint(changes)?)
            }
            Self::Sampled(spec, problem, count) => {
                format!("{count} {}", data_fingerprint(spec, problem)?)
            }
            Self::Same(spec, problem) => data_fingerprint(spec, problem)?,
        })
    }
}

fn draw_sample(
    spec: &Spec,
    problem: &Problem,
    count: usize,
    dice: &mut Dice,
) -> Result<Spec, Fault> {
    let rows = &problem.sample;
    let unknowns = problem.unknowns();
    if !(unknowns..=rows.len()).contains(&count) {
        return Err(Fault::new(format!(
            "A sample's rows must be from {unknowns}, the number of unknowns, to {}.",
            rows.len()
        )));
    }
    for _ in 0..MOST_DRAWS {
        let chosen = dice.distinct(count, 0..=rows.len() as i64 - 1);
        let chosen = rows.select(chosen.into_iter().map(|row| row as usize));
        let sample = spec.with_rows(problem, &chosen);
        if sample.load().is_ok_and(|problem| problem.has_unique_fit()) {
            return Ok(sample);
        }
    }
    Err(Fault::new(format!(
        "Samples of {count} rows seldom have a unique fit, so they need more."
    )))
}

/// The file's path is left out, so that moving the data changes no stamp.
fn spec_fingerprint(spec: &Spec) -> Result<String, Fault> {
    let spec = Spec {
        data: None,
        ..spec.clone()
    };
    serde_json::to_string(&spec).map_err(|error| Fault::new(error.to_string()))
}

fn data_fingerprint(spec: &Spec, problem: &Problem) -> Result<String, Fault> {
    let gram = print::inline(&problem.gram, print::exact);
    Ok(format!("{} {gram}", spec_fingerprint(spec)?))
}
