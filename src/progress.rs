//! What a learner has done and mastered, and keeping it safe.

mod format;
#[cfg(feature = "terminal")]
mod home;
mod mastery;
mod planning;
mod store;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[cfg(feature = "terminal")]
pub use home::Home;
pub use mastery::Skill;
pub use planning::{Planner, PracticeRequest};
pub use store::{Storage, Store};

use crate::diagnosis::mistake_title;
use crate::document::{Bar, Block, Document, Tone};
use crate::lesson::{Attempt, Event, Mode};

/// A mistake made this often is a recurring one.
const RECURRING: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The unfinished attempts, with the latest last.
    pub attempts: Vec<Attempt>,
    /// How often each lesson has been finished.
    pub finished: BTreeMap<String, u32>,
    /// How many practice problems have been finished.
    pub practised: u32,
    pub skills: BTreeMap<String, Skill>,
    /// How often each mistake has been made, by id.
    pub mistakes: BTreeMap<String, u32>,
}

impl Record {
    pub fn saved(&self, attempt: &Attempt) -> Option<&Attempt> {
        self.attempts.iter().find(|saved| saved.is_same(attempt))
    }

    pub fn times_finished(&self, lesson: &str) -> usize {
        self.finished.get(lesson).map_or(0, |&times| times as usize)
    }

    /// Adds what has just happened in `attempt` to whatever is here, which another instance may have added to.
    fn apply(&mut self, attempt: &Attempt, events: &[Event]) {
        let known = self
            .attempts
            .iter()
            .position(|saved| saved.is_same(attempt))
            .map(|index| self.attempts.remove(index));
        let (is_new, mut saved) = (known.is_none(), known.or_else(|| Some(attempt.clone())));
        for event in events {
            match event {
                Event::Typed { step, line } if !is_new => saved.iter_mut().for_each(|saved| {
                    saved
                        .inputs
                        .entry(step.clone())
                        .or_default()
                        .push(line.clone())
                }),
                Event::Typed { .. } => {}
                Event::Tried { skill, right } => self
                    .skills
                    .entry(skill.clone())
                    .or_default()
                    .observe(*right),
                Event::Mistake(id) => *self.mistakes.entry(id.clone()).or_default() += 1,
                Event::Finished => {
                    *if attempt.mode == Mode::Lesson {
                        self.finished.entry(attempt.lesson.clone()).or_default()
                    } else {
                        &mut self.practised
                    } += 1;
                    saved = None;
                }
            }
        }
        self.attempts.extend(saved);
    }

    /// The commonest first.
    pub fn recurring_mistakes(&self) -> Vec<(&str, u32)> {
        let mut mistakes: Vec<(&str, u32)> = self
            .mistakes
            .iter()
            .map(|(id, &times)| (id.as_str(), times))
            .filter(|(_, times)| *times >= RECURRING)
            .collect();
        mistakes.sort_by_key(|(_, times)| std::cmp::Reverse(*times));
        mistakes
    }

    /// The skills, weakest first, and the recurring mistakes. `brief` suits a narrow panel.
    pub fn document(&self, brief: bool) -> Document {
        let mut document = Document::default();
        if self.skills.is_empty() {
            document.aside("Nothing yet. Your skills show here as you answer.");
            return document;
        }
        let mut skills: Vec<(&String, &Skill)> = self.skills.iter().collect();
        skills.sort_by(|a, b| a.1.known.total_cmp(&b.1.known));
        let note = |skill: &Skill| match (skill.is_mastered(), brief) {
            (true, true) => "✓".into(),
            (true, false) => "✓ mastered".into(),
            (false, true) => String::new(),
            (false, false) => format!("{:.0}%", skill.known * 100.0),
        };
        document.push(Block::Bars(
            skills
                .iter()
                .map(|(name, skill)| Bar {
                    label: (*name).clone(),
                    share: skill.known,
                    note: note(skill),
                })
                .collect(),
        ));
        for (index, (id, times)) in self
            .recurring_mistakes()
            .into_iter()
            .take(if brief { 2 } else { 8 })
            .enumerate()
        {
            if index == 0 {
                document.heading("Mistakes that come back");
            }
            document.note(
                Tone::Hint,
                "›",
                format!("{} ({times} times)", mistake_title(id)),
            );
        }
        document
    }
}
