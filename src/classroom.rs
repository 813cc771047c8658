//! Assignments: a problem for each student, sheets and keys, and marking a class.

mod assigning;
mod grading;
mod papers;
mod reporting;
mod roster;
mod wishes;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use assigning::{Problems, assign};
pub use grading::{Graded, grade};
pub use roster::{Roster, Student};
pub use wishes::Wishes;

use crate::document::{Fault, Remedy};
use crate::files::Disk;
use crate::problem::Spec;
use crate::table::read_text;

const FORMAT: u32 = 1;
const RECORD: &str = "private/assignment.toml";

/// All that marking needs, so that it depends on no other file.
#[derive(Serialize, Deserialize)]
struct Assignment {
    format: u32,
    /// What its sheets are stamped with.
    stamp: String,
    /// The headers of the roster's identity columns.
    identity: Vec<String>,
    /// The lesson's TOML.
    lesson: String,
    students: Vec<Assigned>,
}

#[derive(Serialize, Deserialize)]
struct Assigned {
    #[serde(flatten)]
    student: Student,
    problem: Spec,
}

impl Assignment {
    fn read(folder: &Path) -> Result<Self, Fault> {
        let path = folder.join(RECORD);
        let text = read_text(&Disk, &path)
            .map_err(|fault| Fault::new(format!("{fault} Give the folder that “assign” wrote.")))?;
        let unreadable = |error: toml::de::Error| {
            Fault::new(format!(
                "This is not as “assign” wrote it: {}.",
                error.message()
            ))
            .within(path.display())
        };
        let table: toml::Table = text.parse().map_err(unreadable)?;
        if table
            .get("format")
            .and_then(toml::Value::as_integer)
            .is_some_and(|format| format > FORMAT.into())
        {
            return Err(
                Fault::new("This is from a newer lsq-tutor. Update to mark it.")
                    .within(path.display()),
            );
        }
        table.try_into().map_err(unreadable)
    }
}

/// A folder to write into.
pub struct Output {
    folder: PathBuf,
}

impl Output {
    /// Refuses a folder with anything in it, unless `overwrite` is set.
    pub fn new(folder: &Path, overwrite: bool) -> Result<Self, Fault> {
        if !overwrite
            && folder
                .read_dir()
                .is_ok_and(|mut entries| entries.next().is_some())
        {
            return Err(
                Fault::new(format!("{} already has files in it. ", folder.display()))
                    .mended_by(Remedy::Overwrite),
            );
        }
        Ok(Self {
            folder: folder.to_owned(),
        })
    }

    fn make_folder(&self, name: &str) -> Result<(), Fault> {
        let path = self.folder.join(name);
        std::fs::create_dir_all(&path).map_err(|error| Fault::of_file("make", &path, &error))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<(), Fault> {
        let path = self.folder.join(name);
        std::fs::write(&path, content).map_err(|error| Fault::of_file("write", &path, &error))
    }
}

/// Told how many of how many items are done.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// `work` on every item, in order, shared among the processor's cores.
fn for_all<T: Sync, U: Send>(
    items: &[T],
    progress: Progress,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let done = AtomicUsize::new(0);
    items
        .par_iter()
        .inspect(|_| progress(done.fetch_add(1, Ordering::Relaxed), items.len()))
        .map(&work)
        .collect()
}
