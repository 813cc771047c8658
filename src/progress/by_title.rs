//! A record with skills and authors' mistakes under their titles. Format 1 stored this, and it is
//! what scripts are given.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::mastery::Skill;
use super::record::{Record, unclaimed_mistake_id};
use crate::diagnosis::mistake_titles;
use crate::lesson::{Attempt, Titled, skill_id_for_name};

#[derive(Serialize, Deserialize)]
pub(super) struct ByTitle {
    attempts: Vec<Attempt>,
    finished: BTreeMap<String, u32>,
    practised: u32,
    skills: BTreeMap<String, Skill>,
    /// A built-in mistake is under its id.
    mistakes: BTreeMap<String, u32>,
}

impl From<ByTitle> for Record {
    fn from(old: ByTitle) -> Self {
        let mut record = Self {
            attempts: old.attempts,
            finished: old.finished,
            practised: old.practised,
            ..Self::default()
        };
        for (title, skill) in old.skills {
            let id = skill_id_for_name(&title);
            *record.skill_mut(&Titled { id, title }) = skill;
        }
        for (name, times) in old.mistakes {
            if mistake_titles().any(|(id, _)| id == name) {
                record.mistakes.insert(name, times);
            } else {
                let id = unclaimed_mistake_id(&name);
                record.mistakes.insert(id.clone(), times);
                record.mistake_titles.insert(id, name);
            }
        }
        record
    }
}

impl From<&Record> for ByTitle {
    fn from(record: &Record) -> Self {
        let mut skills = BTreeMap::new();
        for (id, skill) in &record.skills {
            let mut title = record.skill_title(id).to_owned();
            if skills.contains_key(&title) {
                // Two chances of knowing cannot be added up, as two counts can.
                title = format!("{title} ({id})");
            }
            skills.insert(title, skill.clone());
        }
        let mut mistakes: BTreeMap<String, u32> = BTreeMap::new();
        for (id, &times) in &record.mistakes {
            let count = mistakes.entry(record.mistake_name(id).into()).or_default();
            *count = count.saturating_add(times);
        }
        Self {
            attempts: record.attempts.clone(),
            finished: record.finished.clone(),
            practised: record.practised,
            skills,
            mistakes,
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ByTitle::from(self).serialize(serializer)
    }
}
