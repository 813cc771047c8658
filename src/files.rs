//! The way in for files. The engine reads and writes them through [`Files`] alone.

#[cfg(feature = "terminal")]
mod disk;
mod memory;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "terminal")]
pub use disk::Disk;
pub use memory::MemoryFiles;

pub trait Files: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Opened>;

    /// In no particular order. A folder that cannot be read holds nothing.
    fn list(&self, folder: &Path) -> Vec<Listed>;

    fn is_file(&self, path: &Path) -> bool;

    /// Writes a whole file or, on failure, leaves the old one as it was.
    fn replace(&self, path: &Path, content: &[u8]) -> io::Result<()>;

    /// A path that finds the same file on another day, from another folder.
    fn full_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// The folder that `~` stands for.
    fn home(&self) -> Option<PathBuf> {
        None
    }
}

pub struct Opened {
    /// What messages call it.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
    /// In bytes, where that is known.
    pub size: Option<u64>,
}

pub struct Listed {
    pub name: String,
    pub is_folder: bool,
}

/// A folder, with the files that it is among.
#[derive(Clone)]
pub struct Folder {
    pub files: Arc<dyn Files>,
    pub path: PathBuf,
}

impl Folder {
    /// For something that names no files.
    pub fn empty() -> Self {
        Self {
            files: Arc::new(MemoryFiles::default()),
            path: PathBuf::new(),
        }
    }

    /// The folder that holds `file`, among the same files as this.
    pub fn holding(&self, file: &Path) -> Self {
        Self {
            files: self.files.clone(),
            path: file.parent().unwrap_or(file).to_owned(),
        }
    }
}
