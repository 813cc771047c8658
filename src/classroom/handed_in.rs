//! Finding the files that were handed in.

use std::path::{Path, PathBuf};

use crate::document::Fault;

/// A link may lead back to a folder above it, so the search has to stop somewhere.
const DEEPEST_FOLDER: usize = 16;
/// The keys and the blank sheets are marked only if they are asked for by name.
const OWN_FOLDERS: [&str; 2] = ["private", "sheets"];

/// Every file at or below `paths`, apart from hidden ones, printed pages and the assignment's own.
/// A folder within them that cannot be searched is listed as a file, so that it is reported.
pub(super) fn find_files(paths: &[PathBuf], assignment: &Path) -> Result<Vec<PathBuf>, Fault> {
    let own_folders = OWN_FOLDERS
        .iter()
        .filter_map(|name| assignment.join(name).canonicalize().ok())
        .collect();
    let mut search = Search {
        own_folders,
        files: Vec::new(),
    };
    for path in paths {
        if path.is_dir() {
            search.enter(path, 0)?;
        } else {
            std::fs::metadata(path).map_err(|error| Fault::of_file("read", path, &error))?;
            search.files.push(path.clone());
        }
    }
    Ok(search.files)
}

struct Search {
    own_folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Search {
    fn enter(&mut self, folder: &Path, depth: usize) -> Result<(), Fault> {
        for entry in sorted_entries(folder)? {
            if is_hidden(&entry) || is_printed_page(&entry) || self.is_own_folder(&entry) {
                continue;
            }
            if !entry.is_dir() || depth == DEEPEST_FOLDER {
                self.files.push(entry);
                continue;
            }
            if self.enter(&entry, depth + 1).is_err() {
                self.files.push(entry);
            }
        }
        Ok(())
    }

    fn is_own_folder(&self, path: &Path) -> bool {
        path.is_dir()
            && path
                .canonicalize()
                .is_ok_and(|folder| self.own_folders.contains(&folder))
    }
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>, Fault> {
    let entries = folder
        .read_dir()
        .map_err(|error| Fault::of_file("read", folder, &error))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn is_printed_page(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "html")
        && path.with_extension("txt").exists()
}
