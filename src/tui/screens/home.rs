//! The home screen, the list of lessons, and progress.

use std::sync::Arc;

use super::menu::{Item, Menu, Side};
use super::reader::Reader;
use super::{data_file, homework, lesson};
use crate::document::{Document, Fault, Tone};
use crate::lesson::{Lesson, Mode};
use crate::problem::Spec;
use crate::progress::PracticeRequest;
use crate::tui::app::{Next, Screen, Shared};

pub(super) fn start_lesson(own: &Arc<Lesson>, shared: &mut Shared) -> Result<Next, Fault> {
    let session = shared
        .planner()
        .on_own_problem(own.clone(), Spec::default())?;
    Ok(Next::Open(lesson(session, shared)))
}

pub(super) fn start_practice(exam: bool, shared: &mut Shared) -> Result<Next, Fault> {
    let session = shared.planner().practice(&PracticeRequest {
        exam,
        ..PracticeRequest::default()
    })?;
    Ok(Next::Open(lesson(session, shared)))
}

fn lesson_item(label: String, own: &Arc<Lesson>) -> Item {
    let own = own.clone();
    Item::new(label, own.summary.clone(), move |shared| {
        start_lesson(&own, shared)
    })
}

pub(in crate::tui) fn home(shared: &Shared) -> Box<dyn Screen> {
    let (record, lessons) = (&shared.store.record, shared.library.all().0);
    let mut items = Vec::new();
    let latest =
        record.attempts.iter().rev().find_map(|attempt| {
            Some((attempt.clone(), shared.library.open(&attempt.lesson).ok()?))
        });
    if let Some((attempt, own)) = latest.clone() {
        let what = match attempt.mode {
            Mode::Lesson => &own.title,
            Mode::Practice => "your problem",
            Mode::Exam => "your exam",
        };
        items.push(Item::new(
            format!("Continue: {what}"),
            "Carry on where you stopped.",
            move |shared| {
                let session = shared.planner().resume(&attempt)?;
                Ok(Next::Open(lesson(session, shared)))
            },
        ));
    }
    let is_new = record.finished.is_empty() && latest.is_none();
    let next = shared.planner().next_lesson(&lessons).filter(|next| {
        latest
            .as_ref()
            .is_none_or(|(attempt, _)| attempt.lesson != next.key)
    });
    items.extend(next.map(|next| {
        lesson_item(
            format!(
                "{}: {}",
                if is_new { "Start here" } else { "Next" },
                next.title
            ),
            next,
        )
    }));
    items.extend([
        Item::new(
            "Lessons",
            "The whole course. Take the lessons in any order.",
            |shared| Ok(Next::Open(course(shared))),
        ),
        Item::new(
            "Practice",
            "A fresh problem, aimed at the skills that need it most.",
            |shared| start_practice(false, shared),
        ),
        Item::new(
            "Practice exam",
            "A fresh problem with no help, marked at the end.",
            |shared| start_practice(true, shared),
        ),
        Item::new(
            "Check my homework",
            "Give your data and your answer. If it is wrong, we find the step where it went wrong.",
            |_| Ok(Next::Open(homework::screen())),
        ),
        Item::new(
            "Open a data file",
            "Fit your own CSV file or spreadsheet, and take any lesson on it.",
            |_| Ok(Next::Open(data_file::screen())),
        ),
        Item::new(
            "Progress",
            "Your skills, and the mistakes that come back.",
            |shared| {
                Ok(Next::Over(Reader::overlay(
                    "Progress",
                    shared.store.record.document(false),
                )))
            },
        ),
        Item::new("Quit", "Your work is saved after every answer.", |_| {
            Ok(Next::Quit)
        }),
    ]);
    let lead = Document::of(
        Tone::Plain,
        "",
        "Learn to fit a line to data, one step at a time. Every answer is checked exactly, and a wrong one gets its cause named.",
    );
    let side = Side::Text("Your skills", record.document(true));
    Box::new(Menu {
        title: "lsq-tutor · linear least squares".into(),
        lead,
        items,
        side,
        selected: 0,
        is_home: true,
    })
}

fn course(shared: &Shared) -> Box<dyn Screen> {
    let (record, (lessons, faults)) = (&shared.store.record, shared.library.all());
    let label = |own: &Lesson| {
        let started = record
            .attempts
            .iter()
            .any(|attempt| attempt.lesson == own.key && attempt.own_problem);
        format!(
            "{}{}{}",
            own.title,
            if record.times_finished(&own.key) > 0 {
                " ✓"
            } else {
                ""
            },
            if started { " (started)" } else { "" }
        )
    };
    let broken = faults.into_iter().map(|fault| {
        Item::new(
            "(a lesson that cannot be read)",
            fault.message.clone(),
            move |_| Err(fault.clone()),
        )
    });
    let selected = lessons
        .iter()
        .position(|own| record.times_finished(&own.key) == 0)
        .unwrap_or(0);
    let items = lessons
        .iter()
        .map(|own| lesson_item(label(own), own))
        .chain(broken)
        .collect();
    Box::new(Menu {
        title: "Lessons".into(),
        items,
        selected,
        ..Menu::default()
    })
}
