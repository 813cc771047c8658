//! The saved record. Every change is made under a lock, on the record as it then stands.

use std::any::Any;
use std::io;

use super::Record;
use super::format::{self, Unreadable};
use crate::lesson::{Attempt, Event};

/// Where the record is kept.
pub trait Storage {
    /// What messages call it.
    fn name(&self) -> String;

    /// Keeps other instances out for as long as the result lives.
    fn lock(&self) -> io::Result<Box<dyn Any>>;

    /// `None` if nothing has been saved.
    fn read(&self) -> io::Result<Option<Vec<u8>>>;

    /// Writes all of it or, on failure, leaves what was there.
    fn write(&self, content: &[u8]) -> io::Result<()>;

    /// Moves a damaged record out of the way, and returns its new name.
    fn set_aside(&self) -> io::Result<String>;
}

enum Change {
    Work(Attempt, Vec<Event>),
    Forget(Attempt),
    Reset,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Saving,
    /// The last try failed, and the learner has been told.
    Failing,
    /// A newer version wrote the record, so it must be left alone.
    ReadOnly,
}

pub struct Store {
    storage: Box<dyn Storage>,
    /// With every change, saved or not.
    pub record: Record,
    /// The changes that the storage does not have yet.
    unsaved: Vec<Change>,
    health: Health,
    notices: Vec<String>,
}

impl Change {
    fn apply_to(&self, record: &mut Record) {
        match self {
            Self::Work(attempt, events) => record.apply(attempt, events),
            Self::Forget(attempt) => record.attempts.retain(|saved| !saved.is_same(attempt)),
            Self::Reset => *record = Record::default(),
        }
    }
}

impl Store {
    pub fn open(storage: impl Storage + 'static) -> Self {
        let mut store = Self {
            storage: Box::new(storage),
            record: Record::default(),
            unsaved: Vec::new(),
            health: Health::Saving,
            notices: Vec::new(),
        };
        if let Err(error) = store.load() {
            store.fail(&error);
        }
        store
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// What the learner has not been told yet.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Adds what has just happened in `attempt`. It is written by the next [`Self::save`].
    pub fn add(&mut self, attempt: &Attempt, events: Vec<Event>) {
        if !events.is_empty() {
            self.change(Change::Work(attempt.clone(), events));
        }
    }

    pub fn forget(&mut self, attempt: &Attempt) {
        if self.record.saved(attempt).is_some() {
            self.change(Change::Forget(attempt.clone()));
        }
    }

    pub fn reset(&mut self) {
        self.change(Change::Reset);
    }

    /// Writes every change that is waiting. After a failure, they wait for the next call.
    pub fn save(&mut self) {
        if self.unsaved.is_empty() || self.health == Health::ReadOnly {
            return;
        }
        if let Err(error) = self.write_changes() {
            self.fail(&error);
        }
    }

    fn change(&mut self, change: Change) {
        change.apply_to(&mut self.record);
        self.unsaved.push(change);
    }

    /// Looking at progress leaves no trace where there is none.
    fn load(&mut self) -> io::Result<()> {
        if self.storage.read()?.is_none() {
            return Ok(());
        }
        // A record that is only read needs no lock, so one in a read-only folder still opens.
        let _lock = self.storage.lock();
        if let Some(record) = self.read()? {
            self.record = record;
        }
        Ok(())
    }

    fn write_changes(&mut self) -> io::Result<()> {
        let _lock = self.storage.lock()?;
        let record = match self.read()? {
            _ if self.health == Health::ReadOnly => return Ok(()),
            Some(mut record) => {
                for change in &self.unsaved {
                    change.apply_to(&mut record);
                }
                record
            }
            None => self.record.clone(),
        };
        self.storage.write(&format::encode(&record)?)?;
        self.record = record;
        self.unsaved.clear();
        if self.health == Health::Failing {
            self.notices
                .push("Saving works again, and all your work is saved.".into());
        }
        self.health = Health::Saving;
        Ok(())
    }

    /// `None` if there is no record that this version can use.
    fn read(&mut self) -> io::Result<Option<Record>> {
        let Some(bytes) = self.storage.read()? else {
            return Ok(None);
        };
        let notice = match format::decode(&bytes) {
            Ok(record) => return Ok(Some(record)),
            Err(Unreadable::Newer) => {
                self.health = Health::ReadOnly;
                format!(
                    "{} is from a newer lsq-tutor, so it is left alone and nothing is saved. \
                     Update to use it.",
                    self.storage.name()
                )
            }
            Err(Unreadable::Damaged) => format!(
                "Your saved progress could not be read. It is kept as {}, and a new record has \
                 been started.",
                self.storage.set_aside()?
            ),
        };
        self.notices.push(notice);
        Ok(None)
    }

    fn fail(&mut self, error: &io::Error) {
        if self.health != Health::Saving {
            return;
        }
        self.health = Health::Failing;
        self.notices.push(format!(
            "Progress cannot be saved in {} ({}). You can carry on: I will try again after each \
             answer.",
            self.storage.name(),
            error.kind()
        ));
    }
}
