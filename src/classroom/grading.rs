//! Marking the sheets that were handed in. Nothing odd stops the run, and nothing odd goes unlisted.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::{Assigned, Assignment, Output, Progress, for_all, reporting};
use crate::diagnosis::Verdict;
use crate::document::{Fault, shorten};
use crate::files::Disk;
use crate::lesson::{Lesson, Scorecard};
use crate::notation::print;
use crate::sheet::{Sheet, Target, resolve};
use crate::table::read_text;

const DEEPEST_FOLDER: usize = 16;

pub struct Graded {
    pub students: usize,
    pub marked: usize,
    /// What the instructor should look at.
    pub attention: Vec<String>,
}

/// One student's marked sheet.
pub(super) struct Script {
    pub path: PathBuf,
    pub card: Scorecard,
    /// What could not be read, and so earned nothing.
    pub doubts: Vec<String>,
    pub has_rival: bool,
}

/// Every file at or below `path`, apart from hidden ones, the printed pages, and the folders in `own`.
fn collect_files(
    path: &Path,
    own: &[PathBuf],
    depth: usize,
    files: &mut Vec<PathBuf>,
) -> Result<(), Fault> {
    if !path.is_dir() {
        std::fs::metadata(path).map_err(|error| Fault::of_file("read", path, &error))?;
        files.push(path.to_owned());
        return Ok(());
    }
    let mut entries: Vec<PathBuf> = path
        .read_dir()
        .map_err(|error| Fault::of_file("read", path, &error))?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    entries.sort();
    let is_printed = |entry: &Path| {
        entry
            .extension()
            .is_some_and(|extension| extension == "html")
            && entry.with_extension("txt").exists()
    };
    for entry in entries.into_iter().filter(|entry| {
        !entry
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with('.'))
            && !is_printed(entry)
    }) {
        if entry.is_dir()
            && entry
                .canonicalize()
                .is_ok_and(|folder| own.contains(&folder))
        {
            continue;
        }
        if !entry.is_dir()
            || depth == DEEPEST_FOLDER
            || collect_files(&entry, own, depth + 1, files).is_err()
        {
            files.push(entry);
        }
    }
    Ok(())
}

fn mark(lesson: &Lesson, assigned: &Assigned, sheet: &Sheet, path: &Path) -> Result<Script, Fault> {
    let problem = assigned.problem.load()?.abridged();
    let steps: Vec<_> = lesson.marked_steps(&problem).collect();
    let (mut answers, mut doubts) = (BTreeMap::<String, Vec<String>>::new(), Vec::new());
    for own in resolve(
        &problem,
        &sheet.entries,
        &steps
            .iter()
            .map(|step| step.id.as_str())
            .collect::<Vec<_>>(),
    ) {
        let step = steps.iter().find(|step| {
            own.target == Target::Own(step.id.clone())
                || step
                    .quantity()
                    .is_some_and(|quantity| own.target == Target::Quantity(quantity.clone()))
        });
        match step {
            Some(step) => answers.entry(step.id.clone()).or_default().push(own.text),
            None if own.target == Target::Unknown => doubts.push(format!(
                "“{}” on line {} names no step",
                shorten(&own.label),
                own.line.unwrap_or(0)
            )),
            None => {}
        }
    }
    let card = Scorecard::new(lesson, &problem, &answers);
    let unreadable = card
        .credits
        .iter()
        .filter(|credit| credit.verdict == Some(Verdict::Invalid));
    doubts.extend(
        unreadable.map(|credit| match answers[&credit.step].as_slice() {
            [only] => format!("{} = “{}” cannot be read", credit.step, shorten(only)),
            _ => format!("{} is answered twice", credit.step),
        }),
    );
    if card.credits.iter().any(|credit| credit.verdict.is_none()) && !sheet.passed_over.is_empty() {
        doubts.push(format!(
            "line {} was not read as an answer",
            print::list(&sheet.passed_over)
        ));
    }
    Ok(Script {
        path: path.to_owned(),
        card,
        doubts,
        has_rival: false,
    })
}

/// `folder` is what `assign` wrote, and `handed_in` are sheets or folders of them.
pub fn grade(
    folder: &Path,
    handed_in: &[PathBuf],
    output: &Output,
    progress: Progress,
) -> Result<Graded, Fault> {
    let assignment = Assignment::read(folder)?;
    let lesson = Lesson::read(
        "the assignment's lesson",
        &assignment.lesson,
        &Disk::folder(folder),
    )?;
    let mut files = Vec::new();
    // The keys and the blank sheets are marked only if they are asked for by name.
    let own: Vec<PathBuf> = ["private", "sheets"]
        .iter()
        .filter_map(|name| folder.join(name).canonicalize().ok())
        .collect();
    handed_in
        .iter()
        .try_for_each(|path| collect_files(path, &own, 0, &mut files))?;
    let stems = assignment
        .students
        .iter()
        .enumerate()
        .map(|(index, assigned)| (assigned.student.file_stem().to_lowercase(), index));
    let by_stem: HashMap<String, usize> = stems.collect();
    let mark_file = |path: &PathBuf| {
        let here = |message: String| Fault::new(message).within(path.display());
        let text = path
            .is_file()
            .then(|| read_text(&Disk, path).ok())
            .flatten();
        let text = text.ok_or_else(|| {
            here(
                "This cannot be read as plain UTF-8 text. Ask for the sheet as a .txt file.".into(),
            )
        })?;
        let sheet = Sheet::parse(&text).map_err(|fault| fault.within(path.display()))?;
        let index = match (&sheet.assignment, &sheet.student) {
            (Some(stamp), _) if *stamp != assignment.stamp => {
                Err(here(format!("This sheet is from another assignment, {}.", shorten(stamp))))
            }
            (Some(_), Some(id)) => by_stem
                .get(&id.to_lowercase())
                .ok_or_else(|| here(format!("The student “{}” is not on the roster.", shorten(id)))),
            _ => Err(here(
                "This lacks an “assignment:” or a “student:” line. If it is a sheet, copy them in from the blank one."
                    .into(),
            )),
        }?;
        Ok::<_, Fault>((
            *index,
            mark(&lesson, &assignment.students[*index], &sheet, path)
                .map_err(|fault| fault.within(path.display()))?,
        ))
    };
    let mut scripts: Vec<Option<Script>> = assignment.students.iter().map(|_| None).collect();
    let mut attention = Vec::new();
    let who = |index: usize| assignment.students[index].student.label();
    for result in for_all(&files, progress, mark_file) {
        match result {
            Err(fault) => attention.push(format!("Not marked: {fault}")),
            Ok((index, script)) => {
                scripts[index] = Some(match scripts[index].take() {
                    None => script,
                    Some(rival) => {
                        let (kept, other) = if script.card.earned() > rival.card.earned() {
                            (script, rival)
                        } else {
                            (rival, script)
                        };
                        attention.push(format!(
                            "Duplicate sheets for {}: {} counts, as it scores no less than {}.",
                            who(index),
                            kept.path.display(),
                            other.path.display()
                        ));
                        Script {
                            has_rival: true,
                            ..kept
                        }
                    }
                });
            }
        }
    }
    let doubted = scripts.iter().enumerate().filter_map(|(index, script)| {
        Some((
            index,
            script.as_ref().filter(|script| !script.doubts.is_empty())?,
        ))
    });
    attention.extend(doubted.map(|(index, script)| {
        format!(
            "Check by hand for {}, in {}: {}.",
            who(index),
            script.path.display(),
            script.doubts.join("; ")
        )
    }));
    attention.extend(
        (0..scripts.len())
            .filter(|&index| scripts[index].is_none())
            .map(|index| format!("Missing: no sheet from {}.", who(index))),
    );
    reporting::write(&assignment, &lesson, &scripts, &attention, output)?;
    Ok(Graded {
        students: scripts.len(),
        marked: scripts.iter().flatten().count(),
        attention,
    })
}
