//! Progress is never lost.

use lsq_tutor::lesson::{Event, Mode};
use lsq_tutor::problem::Spec;
use lsq_tutor::progress::{Planner, PracticeRequest, Record, Skill, Store};

use crate::support::*;

#[test]
fn a_lesson_resumes_where_it_stopped() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .learn(&[&ANSWERS[..4], &[":eliminate", "R2 - 2R1"]].concat())
            .status,
        1
    );
    let run = sandbox.learn(&[&["0 2 3"], &ANSWERS[4..]].concat());
    assert_has(&run.out, "Resuming at step 5 of 8");
    assert_has(&run.out, "Every step was right the first time.");
    assert_eq!(run.status, 0);
}

#[test]
fn a_step_that_was_reopened_can_be_answered_after_resuming() {
    let sandbox = Sandbox::new();
    sandbox.learn(&[ANSWERS[0], ANSWERS[1], ":back"]);
    assert_has(
        &sandbox.learn(&ANSWERS[1..]).out,
        "Every step was right the first time.",
    );
}

#[test]
fn restart_forgets_the_attempt() {
    let sandbox = Sandbox::new();
    sandbox.learn(&ANSWERS[..4]);
    sandbox.type_into(
        &["learn", "normal-equations", "--points", POINTS, "--restart"],
        &ANSWERS[..1],
    );
    assert_has(&sandbox.learn(&[]).out, "Resuming at step 2 of 8");
}

#[test]
fn a_record_of_format_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "home/progress.json",
        std::fs::read(in_project("tests/fixtures/progress-format-1.json")).unwrap(),
    );
    let record = Store::open(sandbox.home()).record;
    assert_eq!(
        (
            record.times_finished("warm-up"),
            record.mistakes["product-of-sums"],
            record.skills["Writing A and b"].tries
        ),
        (1, 1, 2)
    );
    assert_has(&sandbox.learn(&ANSWERS[4..]).out, "Aᵀb: 1 slip and 1 hint");
}

#[test]
fn two_instances_lose_nothing() {
    let sandbox = Sandbox::new();
    let both_open = std::sync::Barrier::new(2);
    std::thread::scope(|scope| {
        for points in [POINTS, "(1,2) (2,3) (3,6)"] {
            let home = sandbox.home();
            let both_open = &both_open;
            scope.spawn(move || {
                let mut store = Store::open(home);
                both_open.wait();
                let mut session = session("normal-equations", Spec::of_points(points));
                for _ in 0..20 {
                    let events = [
                        session.input("9 9; 9 9").events,
                        vec![Event::Mistake("term-sign".into())],
                    ]
                    .concat();
                    store.add(&session.attempt, events);
                    store.save();
                }
            });
        }
    });
    let record = Store::open(sandbox.home()).record;
    assert_eq!(
        record
            .attempts
            .iter()
            .map(|attempt| attempt.inputs["design"].len())
            .collect::<Vec<_>>(),
        [20, 20]
    );
    assert_eq!(record.mistakes["term-sign"], 40);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let sandbox = Sandbox::new();
    for number in 1..=2 {
        sandbox.write("home/progress.json", format!("damage {number}"));
        assert_has(&sandbox.learn(&ANSWERS).out, "could not be read");
    }
    assert_eq!(
        [1, 2].map(|number| sandbox.read(&format!("home/progress.damaged-{number}.json"))),
        ["damage 1", "damage 2"]
    );
    let newer = r#"{"format": 2, "anything": []}"#;
    sandbox.write("home/progress.json", newer);
    assert_has(&sandbox.learn(&ANSWERS).out, "newer");
    sandbox.type_into(&["progress", "--reset"], &["yes"]);
    assert_eq!(sandbox.read("home/progress.json"), newer);
}

#[test]
fn an_unwritable_folder_is_mentioned_once() {
    let sandbox = Sandbox::new();
    sandbox.write("home", "a file");
    let run = sandbox.learn(&ANSWERS);
    assert_eq!(
        (
            run.status,
            run.out.matches("Progress cannot be saved").count()
        ),
        (0, 1)
    );
}

#[test]
fn an_edited_lesson_keeps_the_answers_to_steps_that_remain() {
    let sandbox = Sandbox::new();
    let write = |ids: &[&str]| {
        let steps: String = ids
            .iter()
            .map(|id| format!("[[steps]]\nid = \"{id}\"\n"))
            .collect();
        sandbox.write(
            "own.toml",
            format!("format = 1\ntitle = \"Own\"\n[[problems]]\npoints = \"{POINTS}\"\n{steps}"),
        );
    };
    write(&["n", "sum_y", "sum_xy", "solution"]);
    sandbox.type_into(&["learn", "own.toml"], &["3", "10", "23"]);
    write(&["sum_x", "sum_y", "sum_xy", "solution"]);
    assert_has(
        &sandbox
            .type_into(&["learn", "own.toml"], &["6", ANSWERS[4]])
            .out,
        "Every step was right the first time.",
    );
}

#[test]
fn work_on_a_small_file_outlives_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("data.csv", "mass,time\n2,1\n3,2\n5,3\n");
    sandbox.type_into(
        &[
            "learn",
            "normal-equations",
            "--data",
            "data.csv",
            "--x",
            "time",
        ],
        &ANSWERS[..3],
    );
    std::fs::remove_file(sandbox.path("data.csv")).unwrap();
    assert_has(
        &sandbox.type_into(&["learn"], &ANSWERS[3..]).out,
        "mass = 1/3 + (3/2)·time",
    );
}

#[test]
fn reset_asks_first() {
    let sandbox = Sandbox::new();
    sandbox.learn(&ANSWERS);
    for (reply, finished) in [("no", 1), ("yes", 0)] {
        sandbox.type_into(&["progress", "--reset"], &[reply]);
        assert_eq!(
            Store::open(sandbox.home())
                .record
                .times_finished("normal-equations"),
            finished
        );
    }
}

#[test]
fn knowledge_is_traced_by_bayes_rule() {
    let mut skill = Skill::default();
    let mut observe = |right| {
        skill.observe(right);
        ((skill.known * 1000.0).round(), skill.is_mastered())
    };
    assert_eq!(
        [true, true, true, false].map(&mut observe),
        [
            (550.0, false),
            (925.0, false),
            (992.0, true),
            (939.0, false)
        ]
    );
}

#[test]
fn practice_supplies_what_is_mastered_and_exposes_recurring_mistakes() {
    let skills = [("Writing A and b", 0.99), ("Forming AᵀA", 0.2)]
        .map(|(name, known)| (name.to_owned(), Skill { known, tries: 4 }));
    let record = Record {
        skills: skills.into(),
        mistakes: [("negative-squared".to_owned(), 3)].into(),
        ..Record::default()
    };
    for seed in 0..10 {
        let session = Planner {
            record: &record,
            library: &library(),
        }
        .practice(&PracticeRequest {
            seed: Some(seed),
            ..PracticeRequest::default()
        })
        .unwrap();
        assert_eq!(
            (session.attempt.mode, session.step().unwrap().id.as_str()),
            (Mode::Practice, "ata")
        );
        assert!(
            session
                .problem()
                .rows
                .design
                .entries()
                .iter()
                .any(|entry| entry.is_negative())
        );
    }
}

#[test]
fn what_a_broken_off_save_left_behind_is_cleared_away() {
    let sandbox = Sandbox::new();
    let stale = sandbox.write("home/.tmpA1b2C3", "{\"format\"");
    let own = sandbox.write("home/.tmp-notes", "mine");
    sandbox.learn(&ANSWERS[..1]);
    assert!(!stale.exists() && own.exists());
}
