//! The mark sheet, each student's feedback, and the class report.

use std::collections::BTreeMap;

use super::grading::Script;
use super::{Assigned, Assignment, Output};
use crate::diagnosis::{Verdict, mistake_title};
use crate::document::text::Layout;
use crate::document::{Bar, Block, Document, Fault, Tone, html, printable};
use crate::lesson::{Credit, Lesson};
use crate::notation::print;

const MISTAKES_CHARTED: usize = 10;

pub(super) fn write(
    assignment: &Assignment,
    lesson: &Lesson,
    scripts: &[Option<Script>],
    attention: &[String],
    output: &Output,
) -> Result<(), Fault> {
    output.make_folder("feedback")?;
    for (assigned, script) in assignment.students.iter().zip(scripts) {
        let mut document = Document::default();
        document
            .heading(&lesson.title)
            .say(assigned.student.label())
            .gap();
        document.append(script.as_ref().map_or_else(
            || {
                Document::of(
                    Tone::Plain,
                    "",
                    "No sheet of yours was found. Please see your instructor.",
                )
            },
            |script| script.card.document(),
        ));
        output.write(
            &format!("feedback/{}.txt", assigned.student.file_stem()),
            Layout {
                width: 80,
                ascii: false,
            }
            .write(&document),
        )?;
    }
    output.write(
        "marks.csv",
        mark_sheet(assignment, lesson, scripts).map_err(|error| Fault::new(error.to_string()))?,
    )?;
    output.write(
        "report.html",
        html::page(
            &lesson.title,
            &html::article(&report(assignment, lesson, scripts, attention)),
        ),
    )
}

/// A spreadsheet would take a cell that starts with one of these for a formula.
fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell
    }
}

fn score(script: Option<&Script>) -> String {
    script
        .map(|script| print::full(&script.card.earned()))
        .unwrap_or_default()
}

fn status(script: Option<&Script>) -> &'static str {
    match script {
        None => "missing",
        Some(script) if script.has_rival => "duplicate",
        Some(script) if !script.doubts.is_empty() => "check by hand",
        Some(script)
            if script
                .card
                .credits
                .iter()
                .all(|credit| credit.verdict.is_none()) =>
        {
            "blank"
        }
        Some(_) => "marked",
    }
}

fn credit<'a>(script: &'a Script, step: &str) -> Option<&'a Credit> {
    script
        .card
        .credits
        .iter()
        .find(|credit| credit.step == step)
}

fn mark_sheet(
    assignment: &Assignment,
    lesson: &Lesson,
    scripts: &[Option<Script>],
) -> csv::Result<Vec<u8>> {
    // The byte-order mark tells Excel that the names are UTF-8.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let steps: Vec<&str> = lesson
        .steps
        .iter()
        .filter(|step| step.is_written())
        .map(|step| step.id.as_str())
        .collect();
    let own = ["id", "name", "score", "max", "status"]
        .into_iter()
        .map(String::from)
        .chain(steps.iter().map(|step| format!("step {step}")));
    let own: Vec<String> = own.collect();
    let kept = |cells: &[String]| -> Vec<String> {
        cells
            .iter()
            .zip(&assignment.identity)
            .filter(|(_, header)| !own.contains(header))
            .map(|(cell, _)| cell.clone())
            .collect()
    };
    writer.write_record(
        kept(&assignment.identity)
            .iter()
            .chain(&own)
            .map(|cell| as_text(cell)),
    )?;
    for (Assigned { student, problem }, script) in assignment.students.iter().zip(scripts) {
        let possible = || {
            problem.load().map_or(0, |problem| {
                lesson
                    .marked_steps(&problem.abridged())
                    .map(|step| usize::from(step.marks))
                    .sum()
            })
        };
        let most = script
            .as_ref()
            .map_or_else(possible, |script| script.card.most());
        let by_step = steps.iter().map(|step| {
            script
                .as_ref()
                .and_then(|script| credit(script, step))
                .map(|credit| print::full(&credit.earned))
                .unwrap_or_default()
        });
        let totals = [
            student.id.clone(),
            student.name.clone(),
            score(script.as_ref()),
            most.to_string(),
            status(script.as_ref()).into(),
        ];
        writer.write_record(
            kept(&student.identity)
                .into_iter()
                .chain(totals)
                .chain(by_step)
                .map(|cell| as_text(&cell)),
        )?;
    }
    writer
        .into_inner()
        .map_err(|error| error.into_error().into())
}

fn report(
    assignment: &Assignment,
    lesson: &Lesson,
    scripts: &[Option<Script>],
    attention: &[String],
) -> Document {
    let marked: Vec<&Script> = scripts.iter().flatten().collect();
    let bar = |label: String, count: usize| Bar {
        label,
        share: count as f64 / marked.len().max(1) as f64,
        note: format!("{count} of {}", marked.len()),
    };
    let mut document = Document::default();
    document
        .heading(format!("{}: class report", lesson.title))
        .aside(format!("Assignment {}", assignment.stamp));
    let mean = marked
        .iter()
        .map(|script| script.card.earned().to_f64())
        .sum::<f64>()
        / marked.len() as f64;
    let mean = marked
        .first()
        .map(|first| format!(" The mean score is {mean:.1} of {}.", first.card.most()))
        .unwrap_or_default();
    document.say(format!(
        "Sheets were marked for {} of {}.{mean}",
        marked.len(),
        print::count(scripts.len(), "student")
    ));
    document
        .heading("Success by step")
        .aside("Right, or correctly carried on from an earlier error.");
    let success = |id: &str| {
        let credits: Vec<&Credit> = marked
            .iter()
            .filter_map(|script| credit(script, id))
            .collect();
        Some(bar(
            credits.first()?.label.clone(),
            credits
                .iter()
                .filter(|credit| credit.verdict.is_some_and(Verdict::is_accepted))
                .count(),
        ))
    };
    document.push(Block::Bars(
        lesson
            .steps
            .iter()
            .filter_map(|step| success(&step.id))
            .collect(),
    ));
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for script in &marked {
        let wrong = script
            .card
            .credits
            .iter()
            .filter(|credit| credit.verdict == Some(Verdict::Wrong));
        let titles: std::collections::BTreeSet<&str> = wrong
            .map(|credit| {
                credit
                    .mistake
                    .as_deref()
                    .map_or("No known cause", mistake_title)
            })
            .collect();
        titles
            .into_iter()
            .for_each(|title| *counts.entry(title).or_default() += 1);
    }
    let mut counts: Vec<(&str, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    document
        .heading("Commonest mistakes")
        .aside(if counts.is_empty() {
            "No answer was wrong."
        } else {
            "Students whose numbers match each mistake. A match is evidence, not proof."
        });
    document.push(Block::Bars(
        counts
            .into_iter()
            .take(MISTAKES_CHARTED)
            .map(|(title, count)| bar(title.into(), count))
            .collect(),
    ));
    if !attention.is_empty() {
        document.heading("To look at");
        attention.iter().for_each(|line| _ = document.say(line));
    }
    let row = |(assigned, script): (&Assigned, &Option<Script>)| {
        vec![
            assigned.student.id.clone(),
            assigned.student.name.clone(),
            score(script.as_ref()),
            status(script.as_ref()).into(),
        ]
    };
    let header = ["Id", "Name", "Score", "Status"].map(String::from).to_vec();
    document.heading("Marks").push(Block::Table(
        std::iter::once(header)
            .chain(assignment.students.iter().zip(scripts).map(row))
            .collect(),
    ));
    document
}
