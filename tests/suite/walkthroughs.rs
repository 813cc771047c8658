//! Working a step in pieces.

use lsq_tutor::lesson::{Event, Session};
use lsq_tutor::problem::Spec;

use crate::support::*;

/// The `normal-equations` lesson, after this many right answers.
fn after(answers: usize) -> Session {
    let mut session = session("normal-equations", Spec::of_points(POINTS));
    ANSWERS[..answers]
        .iter()
        .for_each(|answer| _ = session.input(answer));
    session
}

/// The step reached, and the mistakes named on the way.
fn work(mut session: Session, lines: &[&str]) -> (String, Vec<String>) {
    let events: Vec<Event> = lines
        .iter()
        .flat_map(|line| session.input(line).events)
        .collect();
    let mistakes = events.into_iter().filter_map(|event| {
        if let Event::Mistake(id) = event {
            Some(id)
        } else {
            None
        }
    });
    (session.step().unwrap().id.clone(), mistakes.collect())
}

#[test]
fn line_by_line() {
    assert_eq!(
        work(
            after(4),
            &[
                ":lines",
                "c = (10 - 6m)/3",
                "2m = 3",
                "m = 1.5",
                "3c + 9 = 10",
                "c = 0.333"
            ]
        )
        .0,
        "fitted"
    );
    let mut session = after(4);
    for line in [":lines", "2m = 13"] {
        session.input(line);
    }
    assert_has(&text(&session.feedback), "does not follow");
}

#[test]
fn by_row_operations_on_any_route() {
    assert_eq!(
        work(
            after(4),
            &[
                "R2 = R2 - 2R1",
                "0 2 | 3",
                "R2/2",
                ":auto",
                "r1 - 6r2 -> r1",
                "3 0 1",
                "R1/3",
                ":auto"
            ]
        )
        .0,
        "fitted"
    );
    assert_eq!(
        work(
            after(4),
            &[
                ":eliminate",
                "R1 <-> R2",
                ":undo",
                "R1 = 7R1 - 3R2",
                "3 0 1",
                "c = 1/3, m = 3/2"
            ]
        )
        .0,
        "fitted"
    );
    assert_eq!(
        work(after(4), &[":eliminate", "R2 = R2 - 2R1", "0 2 4"]),
        ("solution".into(), vec![])
    );
}

#[test]
fn slips_in_a_row_operation_are_named() {
    for (lines, mistake) in [
        (&["R2 = R2 - 2R1", "0 2 23"][..], "right-side-untouched"),
        (&["R2 = R2 - 2R1", "0 2 -3"], "right-side-reversed"),
        (&["R2 = R2 - 2R1", "0 14 3"], "column-skipped"),
        (&["R2 = R2 - 2R1", "0 -26 3"], "row-miscopied"),
        (
            &["R1 = -R1", ":auto", "R2 = R2 - R1", "3 8 13"],
            "minus-a-negative",
        ),
        (&["R2 = 0R2"], "scaled-by-zero"),
    ] {
        assert_eq!(work(after(4), lines).1, [mistake], "{lines:?}");
    }
}

#[test]
fn by_the_inverse() {
    let lines = [
        ":inverse",
        "78",
        "6",
        "14 -6; -6 3",
        "2.33 -1; -1 0.5",
        "0.3, 1.5",
    ];
    assert_eq!(
        work(after(4), &lines),
        (
            "fitted".into(),
            vec!["determinant-plus".into(), "determinant-not-divided".into()]
        )
    );
}

#[test]
fn entry_by_entry_is_offered_after_two_misses() {
    let mut session = after(2);
    for line in ["1 2; 3 4", "1 2; 3 5"] {
        session.input(line);
    }
    assert_has(&text(&session.feedback), ":entries");
    assert_eq!(
        work(session, &[":entries", "3", "6", "6", "36", "14"]),
        ("atb".into(), vec!["square-of-sum".into()])
    );
}

#[test]
fn a_swap_is_of_two_whole_rows_in_any_letter_case() {
    for (line, is_read) in [("Swap R1 and R2", true), ("2R1 <-> R2", false)] {
        let mut session = after(4);
        session.input(":eliminate");
        session.input(line);
        let was_kept = session.attempt.inputs["solution"].len() == 2;
        assert_eq!(was_kept, is_read, "{line}: {}", text(&session.feedback));
    }
}
