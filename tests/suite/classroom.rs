//! From a roster to marks.

use std::collections::HashMap;

use crate::support::*;

const ROSTER: &str =
    "id,name\n007,=SUM(A1)\n../up,<i>Second</i>\nc,\"Third, 学生\"\nd,Fourth\ne,Fifth\n";

fn assigned(roster: &str, arguments: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("roster.csv", roster);
    sandbox.write(
        "data.csv",
        (1..=30).fold("t,h\n".to_owned(), |file, t| {
            format!("{file}{},{}.5\n", t / 4, t * t % 23)
        }),
    );
    let run = sandbox.run(
        &[
            &["assign", "--roster=roster.csv", "--seed=5", "--out=set"],
            arguments,
        ]
        .concat(),
    );
    assert_eq!(run.status, 0, "{}", run.err);
    sandbox
}

/// The rows of the mark sheet, and what was printed.
fn graded(sandbox: &Sandbox, sheets: &str) -> (Vec<HashMap<String, String>>, String) {
    let run = sandbox.run(&["grade", "set", sheets, "--out=marks", "--force"]);
    assert_eq!(run.status, 0, "{}", run.err);
    (
        csv::Reader::from_path(sandbox.path("marks/marks.csv"))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect(),
        run.out,
    )
}

fn with_answer(sheet: &str, id: &str, answer: &str) -> String {
    sheet
        .lines()
        .map(|line| {
            if line.starts_with(&format!("{id} =")) {
                format!("{id} = {answer}\n")
            } else {
                format!("{line}\n")
            }
        })
        .collect()
}

#[test]
fn every_key_earns_full_marks_and_every_blank_sheet_none() {
    let generated = [
        "normal-equations",
        "sums",
        "deriving",
        "centring",
        "projection",
        "weights",
        "dependent-columns",
        "qr",
        "statistics",
    ]
    .map(|id| vec![id]);
    let others = [
        vec!["normal-equations", "--model=plane"],
        vec!["straightening", "--same"],
        vec!["sums", "--data=data.csv", "--rows=3"],
        vec![
            "normal-equations",
            "--data=data.csv",
            "--same",
            "--residual=reversed",
        ],
    ];
    for arguments in generated.into_iter().chain(others) {
        let sandbox = assigned(ROSTER, &arguments);
        assert!(
            graded(&sandbox, "set/private/keys")
                .0
                .iter()
                .all(|row| row["score"] == row["max"] && row["status"] == "marked"),
            "{arguments:?}"
        );
        assert!(
            graded(&sandbox, "set/sheets")
                .0
                .iter()
                .all(|row| row["score"] == "0" && row["status"] == "blank"),
            "{arguments:?}"
        );
        assert_eq!(
            sandbox.run(&["check", "set/private/keys/c.txt"]).status,
            0,
            "{arguments:?}"
        );
    }
}

#[test]
fn adding_a_student_changes_nobody_else_and_output_is_not_overwritten() {
    let before = assigned(ROSTER, &["sums"]);
    let after = assigned(&ROSTER.replace("007", "new,New\n007"), &["sums"]);
    assert_eq!(
        before.read("set/sheets/c.txt"),
        after.read("set/sheets/c.txt")
    );
    assert_ne!(
        before.read("set/sheets/c.html"),
        before.read("set/sheets/d.html")
    );
    assert_has(
        &before
            .run(&[
                "assign",
                "sums",
                "--roster=roster.csv",
                "--seed=6",
                "--out=set",
            ])
            .err,
        "--force",
    );
}

#[test]
fn names_stay_text_and_ids_stay_in_the_folder() {
    let sandbox = assigned(ROSTER, &["sums"]);
    assert!(
        !sandbox.read("set/sheets/%2E.%2Fup.html").contains("<i>")
            && !sandbox.read("set/all-sheets.html").contains("polyline")
    );
    let rows = graded(&sandbox, "set/sheets").0;
    assert_eq!(
        [&rows[0]["id"], &rows[0]["name"], &rows[2]["name"]],
        ["007", "'=SUM(A1)", "Third, 学生"]
    );
    assert!(!sandbox.read("marks/report.html").contains("<i>"));
}

#[test]
fn odd_sheets_are_listed_and_none_scores_zero_silently() {
    let sandbox = assigned(ROSTER, &["normal-equations", "--points", POINTS, "--same"]);
    let key = |id: &str| sandbox.read(&format!("set/private/keys/{id}.txt"));
    let carried = [
        ("atb", "10, 20"),
        ("solution", "10/3, 0"),
        ("fitted", "10/3 10/3 10/3"),
        ("residual", ""),
        ("orthogonality", "0, 0"),
    ];
    sandbox.write(
        "in/deep/er/a.txt",
        carried.iter().fold(key("007"), |sheet, (id, answer)| {
            with_answer(&sheet, id, answer)
        }),
    );
    sandbox.write("in/c.txt", with_answer(&key("c"), "ata", "3 6; 6 1 4 ("));
    sandbox.write("in/d.txt", sandbox.read("set/sheets/d.txt"));
    sandbox.write(
        "in/d-again.txt",
        key("d")
            .replace(POINTS, "(0,0) (1,1)")
            .replace('\n', "\r\n"),
    );
    sandbox.write(
        "in/old.txt",
        key("e").replace("assignment: ", "assignment: 0"),
    );
    sandbox.write(
        "in/stranger.txt",
        key("e").replace("student: e", "student: f"),
    );
    sandbox.write("in/photo.jpg", b"\xff\xd8\xff");
    let (rows, printed) = graded(&sandbox, "in");
    let outcomes: Vec<String> = rows
        .iter()
        .map(|row| format!("{} {}", row["score"], row["status"]))
        .collect();
    assert_eq!(
        outcomes,
        [
            "4 marked",
            " missing",
            "7 check by hand",
            "8 duplicate",
            " missing"
        ]
    );
    for part in [
        "another assignment",
        "“f” is not on the roster",
        "photo.jpg",
        "cannot be read",
    ] {
        assert_has(&printed, part);
    }
    assert_has(
        &sandbox.read("marks/feedback/007.txt"),
        "20 is what (Σx)(Σy)/n gives",
    );
    assert_has(&sandbox.read("marks/report.html"), "Product of sums");
}

#[test]
fn a_step_that_an_error_made_trivial_earns_nothing() {
    let sandbox = assigned(ROSTER, &["normal-equations", "--points", POINTS, "--same"]);
    let zeros = [
        ("target", "0"),
        ("atb", "0"),
        ("solution", "0"),
        ("fitted", "0"),
        ("residual", "0"),
        ("orthogonality", "0"),
    ];
    sandbox.write(
        "in/c.txt",
        zeros
            .iter()
            .fold(sandbox.read("set/sheets/c.txt"), |sheet, (id, answer)| {
                with_answer(&sheet, id, answer)
            }),
    );
    assert_eq!(graded(&sandbox, "in").0[2]["score"], "0");
}

#[test]
fn an_authors_steps_are_marked_by_their_ids_and_give_nothing_away() {
    let sandbox = Sandbox::new();
    sandbox.write("roster.csv", "id\nc\n");
    let assign = |prompt: &str| {
        let own =
            format!("[[steps]]\nid = \"slope\"\nformula = \"slope\"\nprompt = \"{prompt}\"\n");
        let choice = "[[steps]]\nid = \"pick\"\nkind = \"choice\"\nprompt = \"Pick.\"\noptions = [{ text = \"A\", right = true }, { text = \"B\" }]";
        sandbox.write(
            "own.toml",
            format!("format = 1\ntitle = \"Own\"\ngenerate = \"line\"\n[[steps]]\nid = \"solution\"\n{own}{choice}"),
        );
        sandbox.run(&[
            "assign",
            "own.toml",
            "--roster=roster.csv",
            "--seed=1",
            "--out=set",
        ])
    };
    assert_has(&assign("At 0 it is {y (0)}.").err, "shows a result");
    assert_eq!(assign("The first x is {entry(x, 1)}.").status, 0);
    sandbox.write(
        "in/c.txt",
        sandbox.read("set/private/keys/c.txt") + "pick = b\n",
    );
    let row = &graded(&sandbox, "in").0[0];
    assert_eq!([&row["score"], &row["status"]], ["2", "check by hand"]);
}

#[test]
fn canvas_and_moodle_rosters_keep_their_identity_columns() {
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n    Points Possible,,,,,10\n\"One, Student\",11,s11,one,A,9\n";
    let rows = graded(&assigned(canvas, &["sums"]), "set/private/keys").0;
    assert_eq!(
        (
            rows.len(),
            [&rows[0]["ID"], &rows[0]["SIS Login ID"], &rows[0]["name"]].map(String::as_str)
        ),
        (1, ["11", "one", "One, Student"])
    );
    let moodle = "First name,Last name,ID number,Email address\nStudent,One,21,one@example.org\nStudent,Two,,two@example.org\n";
    let rows = graded(&assigned(moodle, &["sums"]), "set/private/keys").0;
    assert_eq!(
        [&rows[0]["id"], &rows[1]["id"], &rows[1]["Last name"]],
        ["21", "two@example.org", "Two"]
    );
}

#[test]
fn a_blank_or_repeated_id_names_its_line() {
    for (roster, message) in [
        ("id,name\n1,A\n,B\n", "line 3 is blank"),
        ("id,name\nx,A\n\nX,B\n", "line 4 is also on line 2"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("roster.csv", roster);
        assert_has(
            &sandbox
                .run(&[
                    "assign",
                    "sums",
                    "--roster=roster.csv",
                    "--seed=1",
                    "--out=set",
                ])
                .err,
            message,
        );
        assert!(!sandbox.path("set").exists());
    }
}

#[test]
fn fill_writes_each_answer_into_the_sheet_and_marks_nothing() {
    let sandbox = assigned(ROSTER, &["normal-equations", "--points", POINTS, "--same"]);
    let run = sandbox.type_into(
        &["fill", "set/sheets/c.txt"],
        &[ANSWERS[0], "2, 3,, 5", "2, 3, 6"],
    );
    assert!(!run.out.contains('✗') && !run.out.contains('✓'));
    sandbox.type_into(&["fill", "set/sheets/c.txt"], &ANSWERS[2..]);
    assert_eq!(graded(&sandbox, "set/sheets/c.txt").0[2]["score"], "7");
}

#[test]
fn an_assignment_of_format_1_can_still_be_marked() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "set/private/assignment.toml",
        std::fs::read(in_project("tests/fixtures/assignment-format-1.toml")).unwrap(),
    );
    let rows = graded(
        &sandbox,
        in_project("tests/fixtures/sheet-format-1.txt")
            .to_str()
            .unwrap(),
    )
    .0;
    assert_eq!([&rows[0]["score"], &rows[0]["max"]], ["6", "6"]);
}

#[test]
fn sheets_that_are_out_stay_valid_when_only_the_lessons_wording_changes() {
    let sandbox = Sandbox::new();
    sandbox.write("roster.csv", "id\nonly\n");
    let lesson = std::fs::read_to_string(in_project("lessons/sums.toml")).unwrap();
    let stamp_with = |lesson: &str, seed: &str| {
        sandbox.write("own.toml", lesson);
        let run = sandbox.run(&[
            "assign",
            "own.toml",
            "--roster=roster.csv",
            seed,
            "--out=set",
            "--force",
        ]);
        assert_eq!(run.status, 0, "{}", run.err);
        let sheet = sandbox.read("set/sheets/only.txt");
        let stamp = sheet.lines().find(|line| line.starts_with("assignment"));
        stamp.unwrap().to_owned()
    };
    let first = stamp_with(&lesson, "--seed=5");
    let reworded = lesson.replacen("title = \"", "title = \"Week 3: ", 1);
    assert_eq!(stamp_with(&reworded, "--seed=5"), first);
    assert_ne!(stamp_with(&reworded, "--seed=6"), first);
}
