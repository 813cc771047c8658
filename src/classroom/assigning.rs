//! Setting an assignment: a sheet and a key for each student, and the record for marking.

use std::collections::HashSet;

use super::assignment::{Assigned, Assignment, FORMAT};
use super::handouts::{Handout, StudentProblem};
use super::output::Output;
use super::parallel::{OnItemsDone, for_all};
use super::problems::Problems;
use super::roster::{Roster, Student};
use crate::document::{Fault, html};
use crate::files::Disk;
use crate::generate::Dice;
use crate::lesson::Lesson;
use crate::problem::{Problem, Spec};
use crate::recipe::Work;

const SHEETS_FOLDER: &str = "sheets";
const KEYS_FOLDER: &str = "private/keys";
/// For showing progress: this many students' files are written in the time it takes to prepare one.
const WRITTEN_PER_PREPARED: usize = 4;

/// What one student gets, before it is written.
struct Prepared {
    spec: Spec,
    sheet: Handout,
    key: Handout,
}

/// Writes the sheets and the keys.
/// Returns how many students share their problem with an earlier one.
pub fn assign(
    lesson: &Lesson,
    problems: &Problems,
    roster: Roster,
    seed: u64,
    output: &Output,
    on_done: OnItemsDone,
) -> Result<usize, Fault> {
    if !lesson.has_one_problem() || !lesson.steps.iter().any(|step| step.is_written()) {
        return Err(Fault::new(format!(
            "The lesson “{}” does not work one problem on paper, so it cannot be set as a sheet.",
            lesson.title
        )));
    }
    let stamp = match kept_stamp(lesson, problems, seed, output) {
        Some(stamp) => stamp,
        None => new_stamp(lesson, problems, seed)?,
    };
    let class_size = roster.students.len();
    let all_work = class_size + class_size / WRITTEN_PER_PREPARED;

    // Nothing is written until every student has a problem.
    let prepared = for_all(
        &roster.students,
        &|done, _| on_done(done, all_work),
        |student| {
            let spec = problems.draw(lesson, seed, &student.id)?;
            prepare(lesson, student, &stamp, spec)
        },
    );
    let prepared: Vec<Prepared> = prepared.into_iter().collect::<Result<_, _>>()?;

    output.make_folder(SHEETS_FOLDER)?;
    output.make_folder(KEYS_FOLDER)?;
    for (index, (student, own)) in roster.students.iter().zip(&prepared).enumerate() {
        on_done(class_size + index / WRITTEN_PER_PREPARED, all_work);
        write_own_files(lesson, student, own, output)?;
    }
    write_pages_for_printing(lesson, &prepared, output)?;

    let repeats = count_repeats(&prepared);
    let students = roster
        .students
        .into_iter()
        .zip(prepared)
        .map(|(student, own)| Assigned {
            student,
            problem: own.spec,
        })
        .collect();
    let assignment = Assignment {
        format: FORMAT,
        stamp,
        identity: roster.identity,
        lesson: lesson.source.clone(),
        students,
    };
    assignment.write(output)?;
    Ok(repeats)
}

fn prepare(lesson: &Lesson, student: &Student, stamp: &str, spec: Spec) -> Result<Prepared, Fault> {
    let problem = spec.load()?;
    lesson.check_fit(&problem)?;
    let problem = problem.abridged();
    check_prompts(lesson, &problem)?;
    let own = StudentProblem {
        lesson,
        student,
        stamp,
        spec: &spec,
        problem: &problem,
    };
    let (sheet, key) = own.sheet_and_key();
    Ok(Prepared { spec, sheet, key })
}

/// A sheet shows every prompt at once, so none may give an answer away.
fn check_prompts(lesson: &Lesson, problem: &Problem) -> Result<(), Fault> {
    for step in lesson.marked_steps(problem) {
        if step.shows_results(&Work::new(problem)) {
            return Err(Fault::new(format!(
                "The prompt of the step {} shows a result, so this lesson cannot be set as a \
                 sheet. Keep results out of its prompts.",
                step.id
            )));
        }
    }
    Ok(())
}

fn write_own_files(
    lesson: &Lesson,
    student: &Student,
    own: &Prepared,
    output: &Output,
) -> Result<(), Fault> {
    let stem = student.file_stem();
    for (folder, handout) in [(SHEETS_FOLDER, &own.sheet), (KEYS_FOLDER, &own.key)] {
        output.write(&format!("{folder}/{stem}.txt"), &handout.text)?;
        let page = html::page(&lesson.title, &handout.article);
        output.write(&format!("{folder}/{stem}.html"), page)?;
    }
    Ok(())
}

fn write_pages_for_printing(
    lesson: &Lesson,
    prepared: &[Prepared],
    output: &Output,
) -> Result<(), Fault> {
    let sheets: String = prepared
        .iter()
        .map(|own| own.sheet.article.as_str())
        .collect();
    output.write("all-sheets.html", html::page(&lesson.title, &sheets))?;
    let keys: String = prepared
        .iter()
        .map(|own| own.key.article.as_str())
        .collect();
    output.write("private/all-keys.html", html::page(&lesson.title, &keys))
}

fn count_repeats(prepared: &[Prepared]) -> usize {
    let mut distinct = HashSet::new();
    for Prepared { spec, .. } in prepared {
        distinct.insert((&spec.points, &spec.matrix, &spec.target, &spec.weights));
    }
    prepared.len() - distinct.len()
}

fn new_stamp(lesson: &Lesson, problems: &Problems, seed: u64) -> Result<String, Fault> {
    let content = format!("{}{}", lesson.source, problems.fingerprint()?);
    let mut dice = Dice::new(seed, &content);
    Ok(format!("{:08x}", dice.between(0..=u32::MAX.into())))
}

/// The stamp on the sheets that are already out, if only the lesson's wording has changed since.
fn kept_stamp(lesson: &Lesson, problems: &Problems, seed: u64, output: &Output) -> Option<String> {
    let earlier = Assignment::read(output.folder()).ok()?;
    let earlier_lesson = Lesson::read("", &earlier.lesson, &Disk::folder(output.folder())).ok()?;
    let earlier_ids = earlier_lesson.steps.iter().map(|step| &step.id);
    if earlier.students.is_empty() || !earlier_ids.eq(lesson.steps.iter().map(|step| &step.id)) {
        return None;
    }
    for assigned in &earlier.students {
        let problem = problems.draw(lesson, seed, &assigned.student.id).ok()?;
        if problem != assigned.problem {
            return None;
        }
    }
    Some(earlier.stamp)
}
