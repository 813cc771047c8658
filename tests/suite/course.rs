//! The shipped lessons, and the lesson engine.

use lsq_tutor::generate::Dice;
use lsq_tutor::lesson::{Direction, Draft, Event, Library, Session, lint};
use lsq_tutor::problem::Spec;
use lsq_tutor::recipe::Work;

use crate::support::*;

/// Asks for every hint and reason on the way, and answers each step rightly.
pub fn finish(mut session: Session) -> String {
    while let Some(step) = session.step() {
        let id = step.id.clone();
        let answer = step.answer(&Work::new(session.problem()), true).unwrap();
        for help in [":why", ":hint", ":hint", ":hint", ":hint"] {
            session.input(help);
            assert!(
                !session.feedback.is_empty() && !text(&session.feedback).contains('{'),
                "{} {}",
                session.lesson.key,
                id
            );
        }
        session.input(&answer);
        assert!(
            session.step().is_none_or(|next| next.id != id),
            "{} {}: {answer}\n{}",
            session.lesson.key,
            id,
            text(&session.feedback)
        );
    }
    text(&session.summary())
}

#[test]
fn every_lesson_can_be_finished_on_its_own_problems_and_on_generated_ones() {
    let (lessons, faults) = library().all();
    assert_eq!(
        (lessons.len(), faults),
        (
            std::fs::read_dir(in_project("lessons")).unwrap().count() - 1,
            Vec::new()
        )
    );
    for lesson in lessons {
        assert!(lesson.worked_example().is_some(), "{}", lesson.key);
        let own = (0..3).map(|round| lesson.own_problem(round).unwrap());
        let generated = (0..4).filter_map(|seed| {
            Some(
                lesson
                    .generated(lesson.generator.as_ref()?, &mut Dice::new(seed, ""))
                    .unwrap()
                    .0,
            )
        });
        for spec in own.chain(generated) {
            assert_has(&finish(session(&lesson.key, spec)), "Lesson complete");
        }
    }
}

#[test]
fn the_shipped_lessons_have_no_faults() {
    for (id, source) in Library::built_in() {
        assert_eq!(
            lint(source, &lsq_tutor::files::Folder::empty())
                .into_iter()
                .find(|finding| !finding.is_warning),
            None,
            "{id}"
        );
    }
}

#[test]
fn each_lesson_shows_its_own_method_for_the_solution() {
    for (id, working) in [
        ("qr", "R2: (√2)x2 = 3/√2"),
        ("statistics", "m = 5/2 = 2.5 c = 4 − 2.5·2 = -1"),
    ] {
        assert_has(
            &text(&library().open(id).unwrap().worked_example().unwrap()),
            working,
        );
    }
}

#[test]
fn a_problem_that_does_not_suit_is_refused() {
    let run = Sandbox::new().run(&["learn", "sums", "--points", POINTS, "--model", "quadratic"]);
    assert_eq!(run.status, 2);
    assert_has(&run.err, "It needs a straight line");
}

#[test]
fn long_data_asks_for_a_few_rows_and_supplies_the_sums() {
    let points: String = (1..=40).map(|x| format!("({x},{})", x * x % 17)).collect();
    let mut matrices = session("normal-equations", Spec::of_points(&points));
    assert_has(&text(&matrices.prompt()), "first 3 rows");
    matrices.input("1 1; 1 2; 1 3");
    matrices.input("1 4 9");
    assert_has(&format!("{:?}", matrices.panel().figures), "Σx² = 22140");
    assert_has(&finish(matrices), "Lesson complete");
    assert_eq!(
        session("sums", Spec::of_points(&points)).step().unwrap().id,
        "equations"
    );
}

#[test]
fn only_the_first_try_counts_towards_a_skill() {
    let mut session = session("normal-equations", Spec::of_points(POINTS));
    let mut tries = |lines: &[&str]| -> Vec<bool> {
        let events = lines.iter().flat_map(|line| session.input(line).events);
        events
            .filter_map(|event| {
                if let Event::Tried { right, .. } = event {
                    Some(right)
                } else {
                    None
                }
            })
            .collect()
    };
    assert_eq!(tries(&["1 1;;+", ":hint", ANSWERS[0]]), [true]);
    assert_eq!(tries(&["2 3 6", ANSWERS[1]]), [false]);
    assert_eq!(tries(&[":show"]), [false]);
    assert_eq!(tries(&["?", "?", "?", "?", ANSWERS[3]]), [false]);
    assert_eq!(
        tries(&[ANSWERS[4], ":entries", "?", "11/6", "10/3", "29/6"]),
        [true, false]
    );
}

#[test]
fn going_back_keeps_later_answers() {
    let mut session = session("normal-equations", Spec::of_points(POINTS));
    ANSWERS[..3]
        .iter()
        .for_each(|answer| _ = session.input(answer));
    session.input(":back");
    assert_eq!(
        session.input(":back").draft,
        Some(Draft::selected(ANSWERS[1]))
    );
    assert_eq!(
        session.input(ANSWERS[1]).draft,
        Some(Draft::selected(ANSWERS[2]))
    );
    assert_eq!(session.step().unwrap().id, "ata");
}

#[test]
fn arrow_keys_can_reach_the_best_line() {
    let mut session = session(
        "why-least-squares",
        library()
            .open("why-least-squares")
            .unwrap()
            .own_problem(0)
            .unwrap(),
    );
    (0..3).for_each(|_| _ = session.input(":show"));
    let error = |text: &str| session.plot(text).unwrap().0[4..].parse::<f64>().unwrap();
    let downhill = |text: String| {
        let moves = [
            Direction::Up,
            Direction::Down,
            Direction::Left,
            Direction::Right,
        ]
        .map(|direction| session.moved(&text, direction).unwrap());
        moves
            .into_iter()
            .chain([text])
            .min_by(|a, b| error(a).total_cmp(&error(b)))
            .unwrap()
    };
    let (start, lowest) = (
        session.draft(),
        (0..60).fold(session.draft(), |text, _| downhill(text)),
    );
    session.input(&start);
    assert!(!session.is_finished());
    session.input(&lowest);
    assert!(session.is_finished(), "{lowest}");
}

#[test]
fn an_exam_says_nothing_until_the_end_and_then_carries_errors_forward() {
    let sandbox = Sandbox::new();
    let run = sandbox.type_into(
        &["practice", "--exam", "--seed", "3"],
        &[
            ":hint",
            "1 1; 1 2; 1 4",
            "1 2 4",
            "3 7; 7 21",
            "7 21",
            "0 1",
            ":skip",
            ":skip",
            "0",
        ],
    );
    let (during, after) = run.out.split_once("Lesson complete").unwrap();
    assert!(
        !during.contains('✗') && !during.contains('✓') && !during.contains("Hint"),
        "{during}"
    );
    assert_has(after, "AᵀA (1 of 1): This follows from your A");
    assert_has(after, "Aᵀr (0 of 1)");
}
