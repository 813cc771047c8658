//! Finding lessons: those built in, those in the user's folder, and any file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::Lesson;
use crate::document::{Fault, Remedy, shorten};
use crate::files::{Files, Folder};
use crate::notation::closest;
use crate::table::read_text;

static COURSE: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// A commented lesson that runs as it is.
pub fn starter(title: &str) -> String {
    include_str!("../../assets/starter-lesson.toml")
        .replace("\"My lesson\"", &toml::Value::from(title).to_string())
}

pub struct Library {
    /// Where the user's own lessons are.
    pub folder: Folder,
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl Lesson {
    /// Data files are looked for in `folder`.
    pub fn read(key: &str, source: &str, folder: &Folder) -> Result<Self, Fault> {
        let (lesson, _, faults) = Self::compile(key, source, folder);
        faults.first().map_or(Ok(lesson), |fault| {
            let line = source
                .get(..fault.span.start)
                .unwrap_or_default()
                .matches('\n')
                .count()
                + 1;
            Err(Fault::new(format!("{key}, line {line}: {fault}")).mended_by(Remedy::LintLesson))
        })
    }
}

impl Library {
    /// The id and the text of each built-in lesson.
    pub fn built_in() -> impl Iterator<Item = (String, &'static str)> {
        COURSE
            .files()
            .filter_map(|file| Some((stem(file.path()), file.contents_utf8()?)))
    }

    pub fn files(&self) -> &dyn Files {
        &*self.folder.files
    }

    pub fn own_files(&self) -> Vec<PathBuf> {
        let listed = self.files().list(&self.folder.path);
        let entries = listed
            .iter()
            .map(|entry| self.folder.path.join(&entry.name));
        let mut files: Vec<PathBuf> = entries
            .filter(|path| {
                path.extension()
                    .is_some_and(|extension| extension == "toml")
            })
            .collect();
        files.sort();
        files
    }

    fn ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = Self::built_in()
            .map(|(id, _)| id)
            .chain(self.own_files().iter().map(|path| stem(path)))
            .collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// The file that `name` means, unless it is a built-in lesson. The user's own lesson hides a built-in one.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        let is_path = name.ends_with(".toml") || name.contains(std::path::is_separator);
        if is_path {
            Some(name.into())
        } else {
            Some(self.folder.path.join(format!("{name}.toml")))
                .filter(|path| self.files().is_file(path))
        }
    }

    /// By id or by path.
    pub fn open(&self, name: &str) -> Result<Arc<Lesson>, Fault> {
        let lesson = if let Some(path) = self.path_of(name) {
            let full = self.files().full_path(&path);
            let key = if path == Path::new(name) {
                full.display().to_string()
            } else {
                name.to_owned()
            };
            Lesson::read(
                &key,
                &read_text(self.files(), &path)?,
                &self.folder.holding(&full),
            )
        } else if let Some((id, source)) = Self::built_in().find(|(id, _)| id == name) {
            Lesson::read(&id, source, &Folder::empty())
        } else {
            let guess = closest(name, self.ids().iter().map(String::as_str))
                .map(|guess| format!(" Did you mean {guess}?"))
                .unwrap_or_default();
            Err(
                Fault::new(format!("There is no lesson “{}”.{guess}", shorten(name)))
                    .mended_by(Remedy::ListLessons),
            )
        };
        lesson.map(Arc::new)
    }

    /// Every lesson that can be read, in the order of the course, and why the others cannot.
    pub fn all(&self) -> (Vec<Arc<Lesson>>, Vec<Fault>) {
        let (mut lessons, mut faults) = (Vec::new(), Vec::new());
        for id in self.ids() {
            match self.open(&id) {
                Ok(lesson) => lessons.push(lesson),
                Err(fault) => faults.push(fault),
            }
        }
        lessons.sort_by_key(|lesson| lesson.order);
        (lessons, faults)
    }
}
