//! Progress is never lost.

use lsq_tutor::lesson::{Event, Mode};
use lsq_tutor::problem::Spec;
use lsq_tutor::progress::{Planner, PracticeRequest, Record, Skill, Store};

use serde_json::{Value, json};

use crate::support::*;

/// A sandbox whose saved progress is the fixture `name`.
fn with_record(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let fixture = in_project(&format!("tests/fixtures/{name}.json"));
    sandbox.write("home/progress.json", std::fs::read(fixture).unwrap());
    sandbox
}

fn saved_json(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("home/progress.json")).unwrap()
}

fn printed_json(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run(&["progress", "--json"]).out).unwrap()
}

/// Writes a lesson of one step, with these lines for its skill and for its expected mistake. Then
/// makes that mistake in it, and finishes it.
fn slip_in_lesson(sandbox: &Sandbox, id: &str, skill: &str, mistake: &str) {
    let lesson = format!(
        r#"format = 1
        title = "Own"
        [[problems]]
        points = "(1,2) (2,3) (3,5)"
        [[steps]]
        id = "total"
        formula = "sum(y)"
        prompt = "Add up y."
        {skill}
        [[steps.wrong]]
        formula = "sum(x)"
        feedback = "That is x."
        {mistake}"#
    );
    sandbox.write(&format!("home/lessons/{id}.toml"), lesson);
    let run = sandbox.type_into(&["learn", id], &["6", "10"]);
    assert_has(&run.out, "That is x.");
    assert_eq!(run.status, 0);
}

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
    let sandbox = with_record("progress-format-1");
    let record = Store::open(sandbox.home()).record;
    assert_eq!(
        (
            record.times_finished("warm-up"),
            record.mistakes["product-of-sums"],
            record.skills["setting-up"].tries
        ),
        (1, 1, 2)
    );
    assert_has(&sandbox.learn(&ANSWERS[4..]).out, "Aᵀb: 1 slip and 1 hint");
}

#[test]
fn scripts_get_the_same_record_after_it_is_saved_in_format_2() {
    for name in ["progress-format-1", "progress-format-1-authored"] {
        let sandbox = with_record(name);
        let mut released = saved_json(&sandbox);
        released.as_object_mut().unwrap().remove("format");
        assert_eq!(printed_json(&sandbox), released);

        // A first hint is saved, and counts towards no skill.
        sandbox.type_into(&["learn", "sums"], &[":hint"]);
        assert_eq!(saved_json(&sandbox)["format"], 2);
        let mut migrated = printed_json(&sandbox);
        migrated["attempts"].as_array_mut().unwrap().pop();
        assert_eq!(migrated, released);
    }
}

#[test]
fn an_authors_skill_and_mistake_carry_on_from_format_1() {
    let sandbox = with_record("progress-format-1-authored");
    assert_has(&sandbox.run(&["progress"]).out, "Wrong column (2 times)");
    slip_in_lesson(
        &sandbox,
        "week-3",
        "skill = 'Adding up'",
        "name = 'Wrong column'",
    );
    let saved = saved_json(&sandbox);
    assert_eq!(saved["skills"]["own/Adding up"]["tries"], 3);
    assert_eq!(
        saved["mistakes"],
        json!({"product-of-sums": 2, "week-3/Wrong column": 3})
    );
}

#[test]
fn a_record_of_format_2_shows_titles_without_its_lessons() {
    let sandbox = with_record("progress-format-2");
    let shown = sandbox.run(&["progress"]).out;
    for text in [
        "1 lesson and 4 practice problems",
        "Adding up",
        "Writing A and b",
        "Wrong column (3 times)",
        "Product of sums",
    ] {
        assert_has(&shown, text);
    }
    assert_has(&sandbox.learn(&[]).out, "Resuming at step 2 of 8");
}

#[test]
fn rewording_under_an_id_keeps_the_record() {
    let sandbox = Sandbox::new();
    slip_in_lesson(
        &sandbox,
        "own",
        "skill = 'Adding up'",
        "name = 'Wrong column'",
    );
    slip_in_lesson(
        &sandbox,
        "own",
        "skill = 'Totals'\nskill_id = 'Adding up'",
        "name = 'Summed x'\nid = 'Wrong column'",
    );
    let printed = printed_json(&sandbox);
    assert_eq!(printed["skills"]["Totals"]["tries"], 2);
    assert_eq!(printed["mistakes"], json!({"Summed x": 2}));
}

#[test]
fn mistakes_of_one_name_stay_apart_and_built_in_skills_are_shared() {
    let sandbox = Sandbox::new();
    slip_in_lesson(&sandbox, "one", "skill = 'The sums'", "name = 'term-sign'");
    slip_in_lesson(&sandbox, "two", "skill_id = 'sums'", "name = 'term-sign'");
    let saved = saved_json(&sandbox);
    assert_eq!(
        saved["mistakes"],
        json!({"one/term-sign": 1, "two/term-sign": 1})
    );
    assert_eq!(saved["skills"]["sums"]["tries"], 2);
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
    let newer = r#"{"format": 3, "anything": []}"#;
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
    let skills = [("setting-up", 0.99), ("ata", 0.2)]
        .map(|(id, known)| (id.to_owned(), Skill { known, tries: 4 }));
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
