//! Marking the sheets of a class. Nothing odd stops the run, and nothing odd goes unlisted.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::assignment::Assignment;
use super::handed_in::find_files;
use super::output::Output;
use super::parallel::{OnItemsDone, for_all};
use super::reporting;
use super::roster::Student;
use super::submission::Submission;
use crate::document::{Fault, shorten};
use crate::files::Disk;
use crate::lesson::Lesson;
use crate::sheet::Sheet;
use crate::table::read_text;

pub struct Graded {
    pub students: usize,
    pub marked: usize,
    /// What the instructor should look at.
    pub attention: Vec<String>,
}

/// `folder` is what `assign` wrote, and `handed_in` are sheets or folders of them.
pub fn grade(
    folder: &Path,
    handed_in: &[PathBuf],
    output: &Output,
    on_done: OnItemsDone,
) -> Result<Graded, Fault> {
    let assignment = Assignment::read(folder)?;
    let lesson = Lesson::read(
        "the assignment's lesson",
        &assignment.lesson,
        &Disk::folder(folder),
    )?;
    let files = find_files(handed_in, folder)?;
    let marker = Marker::new(&assignment, &lesson);
    let results = for_all(&files, on_done, |path| marker.mark_file(path));

    let mut submissions: Vec<Option<Submission>> =
        assignment.students.iter().map(|_| None).collect();
    let mut attention = Vec::new();
    for (path, result) in files.iter().zip(results) {
        match result {
            Ok((place, mut submission)) => {
                if let Some(earlier) = submissions[place].take() {
                    let student = &assignment.students[place].student;
                    submission = better_of(earlier, submission, student, &mut attention);
                }
                submissions[place] = Some(submission);
            }
            Err(fault) => attention.push(format!("Not marked: {}", fault.within(path.display()))),
        }
    }
    attention.extend(doubtful_and_missing(&assignment, &submissions));

    reporting::write(&assignment, &lesson, &submissions, &attention, output)?;
    Ok(Graded {
        students: submissions.len(),
        marked: submissions.iter().flatten().count(),
        attention,
    })
}

struct Marker<'a> {
    assignment: &'a Assignment,
    lesson: &'a Lesson,
    /// Each student's place on the roster, by their file stem in lower case.
    places: HashMap<String, usize>,
}

impl<'a> Marker<'a> {
    fn new(assignment: &'a Assignment, lesson: &'a Lesson) -> Self {
        let mut places = HashMap::new();
        for (place, assigned) in assignment.students.iter().enumerate() {
            places.insert(assigned.student.file_stem().to_lowercase(), place);
        }
        Self {
            assignment,
            lesson,
            places,
        }
    }

    /// The place of the sheet's owner on the roster, and the sheet's marks.
    fn mark_file(&self, path: &Path) -> Result<(usize, Submission), Fault> {
        let sheet = read_sheet(path)?;
        let place = self.place_of_owner(&sheet)?;
        let problem = &self.assignment.students[place].problem;
        Ok((place, Submission::mark(self.lesson, problem, &sheet, path)?))
    }

    fn place_of_owner(&self, sheet: &Sheet) -> Result<usize, Fault> {
        if let Some(stamp) = &sheet.assignment
            && *stamp != self.assignment.stamp
        {
            let message = format!("This sheet is from another assignment, {}.", shorten(stamp));
            return Err(Fault::new(message));
        }
        let (Some(_), Some(id)) = (&sheet.assignment, &sheet.student) else {
            return Err(Fault::new(
                "This lacks an “assignment:” or a “student:” line. \
                 If it is a sheet, copy them in from the blank one.",
            ));
        };
        match self.places.get(&id.to_lowercase()) {
            Some(&place) => Ok(place),
            None => Err(Fault::new(format!(
                "The student “{}” is not on the roster.",
                shorten(id)
            ))),
        }
    }
}

fn read_sheet(path: &Path) -> Result<Sheet, Fault> {
    // Reading a pipe or a device might never end.
    if path.is_file()
        && let Ok(text) = read_text(&Disk, path)
    {
        return Sheet::parse(&text);
    }
    Err(Fault::new(
        "This cannot be read as plain UTF-8 text. Ask for the sheet as a .txt file.",
    ))
}

/// The one of a student's two sheets that counts. The choice is noted in `attention`.
fn better_of(
    earlier: Submission,
    later: Submission,
    student: &Student,
    attention: &mut Vec<String>,
) -> Submission {
    let mut kept = earlier;
    let mut other = later;
    if other.card.earned() > kept.card.earned() {
        std::mem::swap(&mut kept, &mut other);
    }
    attention.push(format!(
        "Duplicate sheets for {}: {} counts, as it scores no less than {}.",
        student.label(),
        kept.path.display(),
        other.path.display()
    ));
    kept.has_duplicate = true;
    kept
}

fn doubtful_and_missing(
    assignment: &Assignment,
    submissions: &[Option<Submission>],
) -> Vec<String> {
    let mut doubtful = Vec::new();
    let mut missing = Vec::new();
    for (assigned, submission) in assignment.students.iter().zip(submissions) {
        let student = assigned.student.label();
        match submission {
            Some(submission) if submission.doubts.is_empty() => {}
            Some(submission) => doubtful.push(format!(
                "Check by hand for {student}, in {}: {}.",
                submission.path.display(),
                submission.doubts.join("; ")
            )),
            None => missing.push(format!("Missing: no sheet from {student}.")),
        }
    }
    [doubtful, missing].concat()
}
