//! The command line as a whole.

use std::process::Stdio;

use clap::CommandFactory;

use crate::support::*;

#[test]
fn the_exit_status_tells_right_from_wrong_from_unusable() {
    for (answers, status) in [
        (&["sum_xy=23"][..], 0),
        (&["sum_xy=20"], 1),
        (&["sum_xy=20", "n=3+"], 2),
        (&["nonsense=1"], 2),
        (&[], 2),
    ] {
        let arguments: Vec<&str> = ["check", "--points", POINTS]
            .into_iter()
            .chain(answers.iter().flat_map(|answer| ["--answer", answer]))
            .collect();
        let run = Sandbox::new().run(&arguments);
        assert_eq!(
            (run.status, run.err.is_empty()),
            (status, status < 2),
            "{answers:?}"
        );
    }
}

#[test]
fn worked_solutions_in_each_format() {
    let sandbox = Sandbox::new();
    for (name, flags) in [
        ("text", &["--steps"][..]),
        ("qr", &["--method=qr"]),
        ("markdown", &["--steps", "--format=markdown"]),
    ] {
        insta::assert_snapshot!(
            name,
            sandbox
                .run(&[&["solve", "--points", POINTS], flags].concat())
                .out
        );
    }
}

#[test]
fn the_names_of_columns_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "data.csv",
        "a\\input{x}$\u{1b}[2J,b<i>&_\n1,2\n2,3\n4,5.5\n",
    );
    let solve = |flag: &str| {
        sandbox
            .run(&[
                "solve",
                "--data=data.csv",
                "--steps",
                "--plot=fit.svg",
                flag,
            ])
            .out
    };
    assert!(
        !solve("--format=latex").contains("\\input") && solve("--format=latex").contains("\\&\\_")
    );
    assert!(
        !solve("--format=markdown")
            .lines()
            .any(|line| line.contains("b<i>") && !line.starts_with("    "))
            && !sandbox.read("fit.svg").contains("<i>")
    );
    assert!(
        ["--format=text", "--json"]
            .iter()
            .all(|flag| !solve(flag).contains('\u{1b}'))
    );
    assert!(solve("--ascii").is_ascii());
}

#[test]
fn data_may_come_from_standard_input() {
    let run = Sandbox::new().type_into(
        &[
            "solve",
            "--data",
            "-",
            "--model",
            "ln(y) = k + r*x",
            "--predict",
            "3",
        ],
        &["0 1", "1 2", "2 4"],
    );
    assert_has(&run.out, "At x = 3: y ≈ 8");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = Sandbox::new()
        .command(&["generate", "--count=900", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let output = Sandbox::new()
        .command(&["solve", "--points", POINTS])
        .stdout(std::fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), "Cannot write");
}

#[test]
fn every_command_has_an_example_a_completion_and_a_manual_section() {
    let sandbox = Sandbox::new();
    let completions = sandbox.run(&["completions", "bash"]).out;
    let manual = sandbox.run(&["man"]).out;
    for command in lsq_tutor::cli::Arguments::command().get_subcommands() {
        assert!(
            completions.contains(command.get_name())
                && manual.contains(&format!("COMMAND: {}", command.get_name()))
        );
        for own in command.get_subcommands().chain([command]) {
            assert!(
                own.get_after_help()
                    .is_some_and(|help| help.to_string().contains("lsq-tutor")),
                "{}",
                own.get_name()
            );
        }
    }
}
