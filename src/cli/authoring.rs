//! `lessons`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::flags::StatedIn;
use super::outcome::{Outcome, Status};
use crate::document::{Block, Document, Fault, Tone};
use crate::files::Disk;
use crate::lesson::{Library, lint, starter};
use crate::notation::print;
use crate::progress::{Home, Store};
use crate::table::read_text;

#[derive(clap::Subcommand)]
pub(super) enum Lessons {
    /// List the course, and your own lessons
    #[command(after_help = "Example:\n  lsq-tutor lessons list")]
    List,
    /// Write a commented lesson that runs as it is
    #[command(
        after_help = "Examples:\n  lsq-tutor lessons new week-3\n  lsq-tutor lessons new ./week-3.toml"
    )]
    New {
        /// An id, to put it in your lessons folder, or a path that ends in .toml
        name: String,
    },
    /// Report every fault in lessons, and the mistakes that their data would hide
    #[command(after_help = "Example:\n  lsq-tutor lessons lint week-3")]
    Lint {
        /// Files, folders or ids [default: your own lessons]
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
    },
}

pub(super) fn lesson_list() -> Document {
    let store = Store::open(Home::usual());
    let (lessons, faults) = Home::usual().library().all();
    let done = |key: &str| {
        if store.record.times_finished(key) > 0 {
            "✓"
        } else {
            ""
        }
    };
    let rows = lessons.iter().map(|lesson| {
        vec![
            lesson.key.clone(),
            lesson.title.clone(),
            done(&lesson.key).into(),
        ]
    });
    let mut document = Document::default();
    document.push(Block::Table(
        std::iter::once(["id", "lesson", "done"].map(String::from).to_vec())
            .chain(rows)
            .collect(),
    ));
    faults
        .into_iter()
        .for_each(|fault| _ = document.note(Tone::Wrong, "✗", fault.worded(&StatedIn::Flags)));
    document
}

impl Lessons {
    pub fn run(self, console: &Console) -> Outcome {
        let library = Home::usual().library();
        match self {
            Self::List => console.show(&lesson_list()),
            Self::New { name } => console.show(&new(&library, &name)?),
            Self::Lint { paths } => lint_all(console, &library, &paths),
        }
    }
}

fn new(library: &Library, name: &str) -> Result<Document, Fault> {
    let path = match name {
        _ if name.ends_with(".toml") => PathBuf::from(name),
        _ if Library::built_in().any(|(id, _)| id == name) => {
            return Err(Fault::new(format!(
                "The course already has a lesson {name}. Choose another name."
            )));
        }
        _ if name.starts_with(char::is_alphanumeric)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_ ".contains(c)) =>
        {
            library.folder.path.join(format!("{name}.toml"))
        }
        _ => {
            return Err(Fault::new(
                "A lesson's name is made of letters, digits, - and _. To write elsewhere, give a path that ends in .toml.",
            ));
        }
    };
    let write = || {
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        std::fs::File::create_new(&path)?
            .write_all(starter(&path.file_stem().unwrap_or_default().to_string_lossy()).as_bytes())
    };
    write().map_err(|error| Fault::of_file("write", &path, &error))?;
    let mut document = Document::default();
    document.say(format!("Wrote {}", path.display())).say(format!(
        "Edit it, test it with “lsq-tutor lessons lint {name}”, and take it with “lsq-tutor learn {name}”."
    ));
    Ok(document)
}

fn lint_all(console: &Console, library: &Library, names: &[String]) -> Outcome {
    let from_file = |path: PathBuf| Ok((path.display().to_string(), read_text(&Disk, &path)?));
    let sources = |name: &String| match (
        library.path_of(name),
        Library::built_in().find(|(id, _)| id == name),
    ) {
        _ if Path::new(name).is_dir() => Library {
            folder: Disk::folder(name),
        }
        .own_files()
        .into_iter()
        .map(from_file)
        .collect(),
        (None, Some((id, source))) => vec![Ok((id, source.to_owned()))],
        (path, _) => vec![from_file(path.unwrap_or(name.into()))],
    };
    let own = if names.is_empty() {
        library.own_files()
    } else {
        Vec::new()
    };
    let sources: Vec<(String, String)> = names
        .iter()
        .flat_map(sources)
        .chain(own.into_iter().map(from_file))
        .collect::<Result<_, Fault>>()?;
    let (mut text, mut faults, mut warnings) = (String::new(), 0, 0);
    for (name, source) in &sources {
        for finding in lint(source, &library.folder.holding(Path::new(name))) {
            *if finding.is_warning {
                &mut warnings
            } else {
                &mut faults
            } += 1;
            text += &(finding
                .render(name, source)
                .lines()
                .map(|line| console.layout.clean(line) + "\n")
                .collect::<String>()
                + "\n");
        }
    }
    text += &format!(
        "{} and {} in {}.\n",
        print::count(faults, "fault"),
        print::count(warnings, "warning"),
        print::count(sources.len(), "lesson")
    );
    Console::write(text.as_bytes())?;
    Ok(if faults == 0 {
        Status::Success
    } else {
        Status::FellShort
    })
}
