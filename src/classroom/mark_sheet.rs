//! The marks of a class as CSV, in a form that Canvas and Moodle import.

use super::assignment::{Assigned, Assignment};
use super::submission::{Submission, score_cell, status_cell};
use crate::document::printable;
use crate::lesson::Lesson;
use crate::notation::print;
use crate::problem::Spec;

/// It tells Excel that the names are UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet would take a cell that starts with one of these for a formula.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

pub(super) fn mark_sheet(
    assignment: &Assignment,
    lesson: &Lesson,
    submissions: &[Option<Submission>],
) -> csv::Result<Vec<u8>> {
    let steps: Vec<&str> = lesson
        .steps
        .iter()
        .filter(|step| step.is_written())
        .map(|step| step.id.as_str())
        .collect();
    let mut own_headers = ["id", "name", "score", "max", "status"]
        .map(String::from)
        .to_vec();
    own_headers.extend(steps.iter().map(|step| format!("step {step}")));
    // A column of the roster with one of those headers would appear twice.
    let roster_columns: Vec<usize> = (0..assignment.identity.len())
        .filter(|&j| !own_headers.contains(&assignment.identity[j]))
        .collect();

    let mut writer = csv::Writer::from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    let mut headers = select(&assignment.identity, &roster_columns);
    headers.extend(own_headers);
    writer.write_record(headers.iter().map(|cell| as_text(cell)))?;
    for (assigned, submission) in assignment.students.iter().zip(submissions) {
        let mut cells = select(&assigned.student.identity, &roster_columns);
        cells.extend(own_cells(lesson, &steps, assigned, submission.as_ref()));
        writer.write_record(cells.iter().map(|cell| as_text(cell)))?;
    }
    writer
        .into_inner()
        .map_err(|error| error.into_error().into())
}

fn select(cells: &[String], columns: &[usize]) -> Vec<String> {
    columns
        .iter()
        .filter_map(|&j| cells.get(j))
        .cloned()
        .collect()
}

fn own_cells(
    lesson: &Lesson,
    steps: &[&str],
    assigned: &Assigned,
    submission: Option<&Submission>,
) -> Vec<String> {
    let most = match submission {
        Some(submission) => submission.card.most(),
        None => marks_on_offer(lesson, &assigned.problem),
    };
    let mut cells = vec![
        assigned.student.id.clone(),
        assigned.student.name.clone(),
        score_cell(submission),
        most.to_string(),
        status_cell(submission).to_owned(),
    ];
    for step in steps {
        match submission.and_then(|submission| submission.credit(step)) {
            Some(credit) => cells.push(print::full(&credit.earned)),
            None => cells.push(String::new()),
        }
    }
    cells
}

fn marks_on_offer(lesson: &Lesson, spec: &Spec) -> usize {
    let Ok(problem) = spec.load() else {
        return 0;
    };
    lesson
        .marked_steps(&problem.abridged())
        .map(|step| usize::from(step.marks))
        .sum()
}

fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    if cell.trim_start().starts_with(FORMULA_SIGNS) {
        format!("'{cell}")
    } else {
        cell
    }
}
