//! The record as it is stored: JSON, with the number of its format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::by_title::ByTitle;
use super::mastery::Skill;
use super::record::Record;
use crate::lesson::Attempt;

const FORMAT: u32 = 2;

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize)]
struct File<'a> {
    format: u32,
    #[serde(flatten, with = "ById")]
    record: &'a Record,
}

/// Format 2, which is the record field for field.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Record")]
struct ById {
    attempts: Vec<Attempt>,
    finished: BTreeMap<String, u32>,
    practised: u32,
    skills: BTreeMap<String, Skill>,
    mistakes: BTreeMap<String, u32>,
    skill_titles: BTreeMap<String, String>,
    mistake_titles: BTreeMap<String, String>,
}

pub(super) enum Unreadable {
    Newer,
    Damaged,
}

impl From<serde_json::Error> for Unreadable {
    fn from(_: serde_json::Error) -> Self {
        Self::Damaged
    }
}

pub(super) fn encode(record: &Record) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec_pretty(&File {
        format: FORMAT,
        record,
    })
}

pub(super) fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
    let file: serde_json::Value = serde_json::from_slice(bytes)?;
    match Header::deserialize(&file)?.format {
        0 => Err(Unreadable::Damaged),
        1 => Ok(ByTitle::deserialize(&file)?.into()),
        FORMAT => Ok(ById::deserialize(&file)?),
        _ => Err(Unreadable::Newer),
    }
}
