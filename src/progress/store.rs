//! The saved record. Every change is made under a lock, on the file as it then stands.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Record;
use crate::lesson::{Attempt, Event, Library};

const FORMAT: u32 = 1;
const FILE: &str = "progress.json";

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    record: T,
}

pub struct Store {
    folder: PathBuf,
    pub record: Record,
    /// Whether the record on disk has fallen behind the one here, or must be left alone.
    detached: bool,
    notices: Vec<String>,
}

/// Writes a whole file or, on failure, leaves the old one as it was.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or(std::path::absolute(path)?);
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(content)?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

impl Store {
    /// `LSQ_TUTOR_HOME`, or else the platform's folder for application data.
    pub fn usual_folder() -> PathBuf {
        let platform = || {
            etcetera::choose_base_strategy().map_or(".lsq-tutor".into(), |folders| {
                folders.data_dir().join("lsq-tutor")
            })
        };
        std::env::var_os("LSQ_TUTOR_HOME")
            .filter(|folder| !folder.is_empty())
            .map_or_else(platform, PathBuf::from)
    }

    pub fn open(folder: PathBuf) -> Self {
        let mut store = Self {
            folder,
            record: Record::default(),
            detached: false,
            notices: Vec::new(),
        };
        if store.path().exists() {
            let _lock = store.lock();
            if let Err(error) = store.read() {
                store.give_up(&error);
            }
        }
        store
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    pub fn library(&self) -> Library {
        Library {
            folder: self.folder.join("lessons"),
        }
    }

    /// Whether the record on disk is up to date.
    pub fn is_saving(&self) -> bool {
        !self.detached
    }

    /// What the learner has not been told yet.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn save(&mut self, attempt: &Attempt, events: &[Event]) {
        if !events.is_empty() {
            self.update(|record| record.apply(attempt, events));
        }
    }

    pub fn forget(&mut self, attempt: &Attempt) {
        if self.record.saved(attempt).is_some() {
            self.update(|record| record.attempts.retain(|saved| !saved.is_same(attempt)));
        }
    }

    pub fn reset(&mut self) {
        self.update(|record| *record = Record::default());
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("progress.lock"))?;
        lock.lock().map(|()| lock)
    }

    fn update(&mut self, change: impl FnOnce(&mut Record)) {
        let lock =
            (!self.detached).then(|| self.lock().and_then(|lock| self.read().map(|()| lock)));
        change(&mut self.record);
        let written = lock.filter(|_| !self.detached).map(|lock| {
            let _lock = lock?;
            write_atomically(
                &self.path(),
                &serde_json::to_vec_pretty(&Versioned {
                    format: FORMAT,
                    record: &self.record,
                })?,
            )
        });
        if let Some(Err(error)) = written {
            self.give_up(&error);
        }
    }

    fn give_up(&mut self, error: &io::Error) {
        self.detached = true;
        self.notices.push(format!(
            "Progress cannot be saved in {} ({}). You can carry on, but it will not be kept.",
            self.folder.display(),
            error.kind()
        ));
    }

    fn read(&mut self) -> io::Result<()> {
        let bytes = match fs::read(self.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            bytes => bytes?,
        };
        if serde_json::from_slice::<Versioned<serde_json::Value>>(&bytes)
            .is_ok_and(|file| file.format > FORMAT)
        {
            self.detached = true;
            self.notices.push(format!(
                "{} is from a newer lsq-tutor, so it is left alone and nothing is saved. Update to use it.",
                self.path().display()
            ));
        } else if let Ok(file) = serde_json::from_slice::<Versioned<Record>>(&bytes) {
            self.record = file.record;
        } else {
            let aside = (1..)
                .map(|number| self.folder.join(format!("progress.damaged-{number}.json")))
                .find(|path| !path.exists())
                .unwrap_or_default();
            fs::rename(self.path(), &aside)?;
            self.notices.push(format!(
                "Your saved progress could not be read. It is kept as {}, and a new record has been started.",
                aside.display()
            ));
        }
        Ok(())
    }
}
