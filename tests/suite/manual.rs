//! The manual says what the program does.

use std::path::Path;

use lsq_tutor::diagnosis::mistake_titles;
use lsq_tutor::lesson::lint;

use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(in_project(name)).unwrap()
}

#[test]
fn the_transcripts_run() {
    let sandbox = Sandbox::new();
    let cases = trycmd::TestCases::new();
    cases
        .register_bin("lsq-tutor", Path::new(BINARY))
        .env("LSQ_TUTOR_HOME", sandbox.path("home").to_str().unwrap());
    cases.case("README.md").case("docs/*.md").run();
}

#[test]
fn the_example_lessons_can_be_finished() {
    let format = page("docs/lesson-format.md");
    let examples: Vec<&str> = format
        .split("```toml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    assert_eq!(examples.len(), 2);
    for source in examples {
        assert_eq!(lint(source, &lsq_tutor::files::Folder::empty()), []);
        let sandbox = Sandbox::new();
        let path = sandbox.write("example.toml", source).display().to_string();
        assert_has(
            &crate::course::finish(session(
                &path,
                library().open(&path).unwrap().own_problem(0).unwrap(),
            )),
            "Lesson complete",
        );
    }
}

#[test]
fn the_example_sheet_and_the_list_of_mistakes_are_current() {
    assert!(page("docs/homework.md").contains(&page("docs/examples/homework.txt")));
    let list = page("docs/mistakes.md");
    mistake_titles().for_each(|(id, title)| assert_has(&list, &format!("| `{id}` | {title} |")));
    assert_eq!(list.matches("| `").count(), mistake_titles().count());
}

fn sources(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
    }
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let architecture = page("docs/architecture.md");
    let rows = architecture
        .lines()
        .take_while(|line| !line.starts_with("## "));
    let layers: Vec<&str> = rows
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    assert_eq!(layers.len(), page("src/lib.rs").matches("pub mod").count());
    for (index, layer) in layers.iter().enumerate() {
        let code =
            sources(&in_project(&format!("src/{layer}"))) + &page(&format!("src/{layer}.rs"));
        for lower in &layers[index + 1..] {
            assert!(
                !code.contains(&format!("crate::{lower}:")),
                "{layer} uses {lower}"
            );
        }
        assert_eq!(code.contains("ratatui"), *layer == "tui");
    }
}

#[test]
fn only_the_command_line_names_the_flags_of_a_problem() {
    let everywhere = sources(&in_project("src")) + &sources(&in_project("lessons"));
    let command_line = sources(&in_project("src/cli"));
    for flag in [
        "--model",
        "--columns",
        "--residual",
        "--decimal",
        "--points",
        "--exact",
    ] {
        assert_eq!(
            everywhere.matches(flag).count(),
            command_line.matches(flag).count(),
            "{flag}"
        );
    }
}
