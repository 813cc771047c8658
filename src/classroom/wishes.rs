//! Which problems a class gets.

use super::Problems;
use crate::document::{Fault, Remedy};
use crate::generate::{Dice, Family, Level, Request};
use crate::lesson::Lesson;
use crate::notation::from_word;
use crate::problem::{Problem, Spec};

/// What the instructor asks for, before a problem is drawn for anyone.
pub struct Wishes {
    pub spec: Spec,
    pub rows: Option<usize>,
    pub same: bool,
    pub level: Option<Level>,
}

impl Wishes {
    pub fn problems(
        mut self,
        lesson: &Lesson,
        seed: u64,
        load: impl Fn(&Spec) -> Result<Problem, Fault>,
    ) -> Result<Problems, Fault> {
        let preset = self.spec.model.as_deref().and_then(from_word::<Family>);
        if !self.spec.has_data()
            && self.rows.is_none()
            && (lesson.generator.is_some() || !self.same)
        {
            let own = lesson.generator.clone().unwrap_or_default();
            let request = Request {
                family: preset.unwrap_or(own.family),
                level: self.level.unwrap_or(own.level),
                ..own
            };
            self.spec.model.take_if(|_| preset.is_some());
            let sample = lesson.generated(&request, &mut Dice::new(seed, ""));
            let sample = sample.map_err(|fault| fault.mended_by(Remedy::ShareOutData))?;
            if !self.same {
                return Ok(Problems::Generated(request, self.spec));
            }
            self.spec = self.spec.or(&sample.0);
        }
        let spec = if self.spec.has_data() {
            lesson.adopt(self.spec)
        } else {
            self.spec.or(&lesson.own_problem(0)?)
        };
        let problem = load(&spec)?;
        match (self.rows, self.same) {
            (Some(rows), _) => Ok(Problems::Sampled(spec, problem, rows)),
            (None, true) => Ok(Problems::Same(spec, problem)),
            (None, false) => {
                Err(Fault::new("Say how to share out your data.").mended_by(Remedy::ShareOutData))
            }
        }
    }
}
