//! A learner's record, and what each event adds to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::mastery::Skill;
use crate::diagnosis::mistake_title;
use crate::lesson::{Attempt, Event, Mode, Titled, built_in_skill_title};

/// Once may be chance, so a mistake made this often is a recurring one.
const RECURRING: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The unfinished attempts, with the latest last.
    pub attempts: Vec<Attempt>,
    /// How often each lesson has been finished.
    pub finished: BTreeMap<String, u32>,
    /// How many practice problems have been finished.
    pub practised: u32,
    /// By id.
    pub skills: BTreeMap<String, Skill>,
    /// How often each mistake has been made, by id.
    pub mistakes: BTreeMap<String, u32>,
    /// The titles of authors' skills by id, as last seen, since their lessons may go.
    pub skill_titles: BTreeMap<String, String>,
    /// The same for authors' mistakes.
    pub mistake_titles: BTreeMap<String, String>,
}

/// The id of an author's mistake from a record of format 1, which did not say of which lesson.
pub(super) fn unclaimed_mistake_id(title: &str) -> String {
    format!("/{title}")
}

fn add(count: &mut u32, more: u32) {
    *count = count.saturating_add(more);
}

impl Record {
    pub fn saved(&self, attempt: &Attempt) -> Option<&Attempt> {
        self.attempts.iter().find(|saved| saved.is_same(attempt))
    }

    pub fn times_finished(&self, lesson: &str) -> usize {
        self.finished.get(lesson).map_or(0, |&times| times as usize)
    }

    pub fn skill_title<'a>(&'a self, id: &'a str) -> &'a str {
        match self.skill_titles.get(id) {
            Some(title) => title,
            None => built_in_skill_title(id).unwrap_or(id),
        }
    }

    pub fn mistake_title<'a>(&'a self, id: &'a str) -> &'a str {
        match self.mistake_titles.get(id) {
            Some(title) => title,
            None => mistake_title(id),
        }
    }

    /// The id of each and how often it was made, the commonest first.
    pub fn recurring_mistakes(&self) -> Vec<(&str, u32)> {
        let mut mistakes: Vec<(&str, u32)> = self
            .mistakes
            .iter()
            .map(|(id, &times)| (id.as_str(), times))
            .filter(|&(_, times)| times >= RECURRING)
            .collect();
        mistakes.sort_by_key(|&(id, times)| (Reverse(times), self.mistake_name(id)));
        mistakes
    }

    /// The title of an author's mistake, or the id of a built-in one.
    pub(super) fn mistake_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.mistake_titles.get(id).map_or(id, String::as_str)
    }

    /// Adds what has just happened in `attempt` to whatever is here, which another instance may
    /// have added to.
    pub(super) fn apply(&mut self, attempt: &Attempt, events: &[Event]) {
        let updated = self.take_updated(attempt, events);
        if !events.contains(&Event::Finished) {
            self.attempts.push(updated);
        }
        for event in events {
            match event {
                Event::Typed { .. } => {}
                Event::Tried { skill, right } => self.skill_mut(skill).observe(*right),
                Event::Mistake(id) => add(self.mistakes.entry(id.clone()).or_default(), 1),
                Event::AuthoredMistake(mistake) => self.count_authored(mistake),
                Event::Finished => self.count_finished(attempt),
            }
        }
    }

    /// Takes the saved attempt out, and returns it with the new lines.
    fn take_updated(&mut self, attempt: &Attempt, events: &[Event]) -> Attempt {
        let Some(index) = self
            .attempts
            .iter()
            .position(|saved| saved.is_same(attempt))
        else {
            return attempt.clone(); // It has the new lines already.
        };
        let mut saved = self.attempts.remove(index);
        for event in events {
            if let Event::Typed { step, line } = event {
                let lines = saved.inputs.entry(step.clone()).or_default();
                lines.push(line.clone());
            }
        }
        saved
    }

    /// Also notes the title, if it is an author's.
    pub(super) fn skill_mut(&mut self, skill: &Titled) -> &mut Skill {
        if built_in_skill_title(&skill.id).is_none() {
            self.skill_titles
                .insert(skill.id.clone(), skill.title.clone());
        }
        self.skills.entry(skill.id.clone()).or_default()
    }

    /// The first lesson to see a mistake again takes over its count from format 1.
    fn count_authored(&mut self, mistake: &Titled) {
        let unclaimed = unclaimed_mistake_id(&mistake.title);
        self.mistake_titles.remove(&unclaimed);
        let earlier = self.mistakes.remove(&unclaimed).unwrap_or(0);
        let count = self.mistakes.entry(mistake.id.clone()).or_default();
        add(count, earlier.saturating_add(1));
        self.mistake_titles
            .insert(mistake.id.clone(), mistake.title.clone());
    }

    fn count_finished(&mut self, attempt: &Attempt) {
        match attempt.mode {
            Mode::Lesson => add(self.finished.entry(attempt.lesson.clone()).or_default(), 1),
            Mode::Practice | Mode::Exam => add(&mut self.practised, 1),
        }
    }
}
