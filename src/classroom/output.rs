//! The folder that sheets or marks are written into.

use std::path::{Path, PathBuf};

use crate::document::{Fault, Remedy};

/// A folder to write into.
pub struct Output {
    folder: PathBuf,
}

impl Output {
    /// Refuses a folder with anything in it, unless `overwrite` is set.
    pub fn new(folder: &Path, overwrite: bool) -> Result<Self, Fault> {
        if !overwrite && has_files(folder) {
            let message = format!("{} already has files in it. ", folder.display());
            return Err(Fault::new(message).mended_by(Remedy::Overwrite));
        }
        Ok(Self {
            folder: folder.to_owned(),
        })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn make_folder(&self, name: &str) -> Result<(), Fault> {
        let path = self.folder.join(name);
        std::fs::create_dir_all(&path).map_err(|error| Fault::of_file("make", &path, &error))
    }

    pub(super) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<(), Fault> {
        let path = self.folder.join(name);
        std::fs::write(&path, content).map_err(|error| Fault::of_file("write", &path, &error))
    }
}

fn has_files(folder: &Path) -> bool {
    folder
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some())
}
