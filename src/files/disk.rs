//! The machine's own files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Files, Folder, Listed, Opened};

/// A folder is listed while its path is typed, so a huge one is read only this far.
const MOST_LISTED: usize = 5_000;
/// A virus scanner may hold a file for a moment, so a rename is tried again after each of these.
const PAUSES_IN_MILLISECONDS: [u64; 3] = [5, 20, 75];

/// `-` is standard input.
pub struct Disk;

impl Disk {
    /// How the name of a file that is being written starts.
    pub const TEMPORARY_PREFIX: &str = ".tmp";

    pub fn folder(path: impl Into<PathBuf>) -> Folder {
        Folder {
            files: Arc::new(Self),
            path: path.into(),
        }
    }
}

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Opened> {
        if path == Path::new("-") {
            return Ok(Opened {
                name: "standard input".into(),
                reader: Box::new(io::stdin()),
                size: None,
            });
        }
        let file = File::open(path)?;
        Ok(Opened {
            name: path.display().to_string(),
            size: file.metadata().ok().map(|metadata| metadata.len()),
            reader: Box::new(file),
        })
    }

    fn list(&self, folder: &Path) -> Vec<Listed> {
        let is_current = folder.as_os_str().is_empty();
        let Ok(entries) = fs::read_dir(if is_current { Path::new(".") } else { folder }) else {
            return Vec::new();
        };
        let entries = entries.flatten().take(MOST_LISTED);
        entries.map(|entry| listed(&entry)).collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn replace(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        // A link stays a link, and the file behind it is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let mut file = NamedTempFile::with_prefix_in(Self::TEMPORARY_PREFIX, folder)?;
        file.write_all(content)?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        rename_patiently(file, &path)
    }

    fn full_path(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn home(&self) -> Option<PathBuf> {
        etcetera::home_dir().ok()
    }
}

fn listed(entry: &fs::DirEntry) -> Listed {
    // The entry's own type costs nothing, but does not say what a link leads to.
    let is_folder = match entry.file_type() {
        Ok(kind) if !kind.is_symlink() => kind.is_dir(),
        _ => entry.path().is_dir(),
    };
    Listed {
        name: entry.file_name().to_string_lossy().into_owned(),
        is_folder,
    }
}

fn rename_patiently(mut file: NamedTempFile, path: &Path) -> io::Result<()> {
    for pause in PAUSES_IN_MILLISECONDS {
        match file.persist(path) {
            Ok(_) => return Ok(()),
            Err(failure) => file = failure.file,
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    file.persist(path)?;
    Ok(())
}
