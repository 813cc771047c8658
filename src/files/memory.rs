//! Files that are held in memory, as in a browser.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Files, Listed, Opened};

#[derive(Default)]
pub struct MemoryFiles(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl MemoryFiles {
    /// A file is put in whole or not at all, so a panic elsewhere leaves the map sound.
    fn contents(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Opened> {
        let bytes = self.contents().get(path).cloned();
        let bytes = bytes.ok_or(io::ErrorKind::NotFound)?;
        Ok(Opened {
            name: path.display().to_string(),
            size: Some(bytes.len() as u64),
            reader: Box::new(Cursor::new(bytes)),
        })
    }

    fn list(&self, folder: &Path) -> Vec<Listed> {
        let mut listed = Vec::new();
        for path in self.contents().keys() {
            let Ok(inside) = path.strip_prefix(folder) else {
                continue;
            };
            let mut parts = inside.iter();
            if let Some(name) = parts.next() {
                listed.push(Listed {
                    name: name.to_string_lossy().into_owned(),
                    is_folder: parts.next().is_some(),
                });
            }
        }
        listed.dedup_by(|a, b| a.name == b.name);
        listed
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contents().contains_key(path)
    }

    fn replace(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        self.contents().insert(path.to_owned(), content.to_vec());
        Ok(())
    }
}
