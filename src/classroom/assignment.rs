//! The record that `assign` writes and `grade` reads.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::output::Output;
use super::roster::Student;
use crate::document::Fault;
use crate::files::Disk;
use crate::problem::Spec;
use crate::table::read_text;

pub(super) const FORMAT: u32 = 1;
const RECORD: &str = "private/assignment.toml";

/// All that marking needs, so that it depends on no other file.
#[derive(Serialize, Deserialize)]
pub(super) struct Assignment {
    pub format: u32,
    /// What its sheets are stamped with.
    pub stamp: String,
    /// The headers of the roster's identity columns.
    pub identity: Vec<String>,
    /// The lesson's TOML.
    pub lesson: String,
    pub students: Vec<Assigned>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Assigned {
    #[serde(flatten)]
    pub student: Student,
    pub problem: Spec,
}

impl Assignment {
    pub fn read(folder: &Path) -> Result<Self, Fault> {
        let path = folder.join(RECORD);
        let text = read_text(&Disk, &path)
            .map_err(|fault| Fault::new(format!("{fault} Give the folder that “assign” wrote.")))?;
        Self::parse(&text).map_err(|fault| fault.within(path.display()))
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let table: toml::Table = text.parse().map_err(|error| unreadable(&error))?;
        let format = table.get("format").and_then(toml::Value::as_integer);
        if format.is_some_and(|format| format > FORMAT.into()) {
            return Err(Fault::new(
                "This is from a newer lsq-tutor. Update to mark it.",
            ));
        }
        table.try_into().map_err(|error| unreadable(&error))
    }

    pub fn write(&self, output: &Output) -> Result<(), Fault> {
        let text = toml::to_string(self).map_err(|error| Fault::new(error.to_string()))?;
        output.write(RECORD, text)
    }
}

fn unreadable(error: &toml::de::Error) -> Fault {
    Fault::new(format!(
        "This is not as “assign” wrote it: {}.",
        error.message()
    ))
}
