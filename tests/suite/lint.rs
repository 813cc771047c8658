//! Writing lessons.

use crate::support::*;

#[test]
fn every_fault_is_reported_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "faulty.toml",
        std::fs::read(in_project("tests/fixtures/faulty-lesson.toml")).unwrap(),
    );
    let run = sandbox.run(&["lessons", "lint", "faulty.toml"]);
    assert_eq!(run.status, 1);
    insta::assert_snapshot!(run.out);
    assert_eq!(sandbox.run(&["learn", "faulty.toml"]).status, 2);
}

#[test]
fn a_new_lesson_runs_as_it_is_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    assert_eq!(
        [(); 2].map(|()| sandbox.run(&["lessons", "new", "week-3"]).status),
        [0, 2]
    );
    assert_has(
        &sandbox.run(&["lessons", "lint"]).out,
        "0 faults and 0 warnings in 1 lesson",
    );
    assert_has(&sandbox.run(&["lessons", "list"]).out, "week-3");
    let run = sandbox.type_into(
        &["learn", "week-3"],
        &["4 4; 4 14", "8 -5", "3.3, -1.3", "-9.1", "-5.8"],
    );
    assert_has(&run.out, "This is the slope times 7. Add the intercept.");
    assert_has(&run.out, "Intercept forgotten");
    assert_eq!(run.status, 0);
}

#[test]
fn formula_steps_follow_from_the_learners_own_solution_and_from_each_other() {
    let sandbox = Sandbox::new();
    let formula = |id: &str, formula: &str| {
        format!("[[steps]]\nid = \"{id}\"\nformula = \"{formula}\"\nprompt = \"Go on.\"\n")
    };
    let chain: String = (2..60)
        .map(|k| formula(&format!("f{k}"), &format!("f{} + f{}", k - 1, k - 2)))
        .collect();
    let head = "format = 1\ntitle = \"Own\"\n[[problems]]\nmatrix = \"[1 1; 1 1]\"\ntarget = \"1 3\"\n[[steps]]\nid = \"solution\"\n";
    sandbox.write(
        "own.toml",
        [
            head,
            &formula("f0", "2*solution"),
            &formula("f1", "f0"),
            &chain,
        ]
        .concat(),
    );
    assert_has(
        &sandbox
            .type_into(&["learn", "own.toml"], &["1, 1", "2, 2"])
            .out,
        "f0: This follows from your x̂.",
    );
}

#[test]
fn a_lesson_may_name_a_data_file_and_demand_precision() {
    let sandbox = Sandbox::new();
    sandbox.write("course/data.csv", "x,y\n1,2\n2,3\n3,5\n");
    let steps =
        "[[steps]]\nid = \"solution\"\nexact = true\n[[steps]]\nid = \"sse\"\ndecimals = 3\n";
    sandbox.write(
        "course/own.toml",
        format!(
            "format = 1\ntitle = \"Own \\u001b[2J\"\n[[problems]]\ndata = \"data.csv\"\n{steps}"
        ),
    );
    let run = sandbox.type_into(
        &["learn", "course/own.toml"],
        &["0.333, 1.5", "1/3, 1.5", "0.17", "0.167"],
    );
    assert_eq!(
        (
            run.status,
            run.out.matches("right as far as it goes").count(),
            run.out.contains('\u{1b}')
        ),
        (0, 2, false),
        "{}",
        run.out
    );
}

#[test]
fn faults_are_found_in_every_kind_of_table() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.toml",
        r#"format = 1
        title = "Own"
        [[problems]]
        points = "(1,2) (2,3) (3,5)"
        modle = "line"
        residual = "reverse"
        [[steps]]
        id = "sum_x"
        kind = "valu"
        decimals = 300
        hints = "Add them."
        skill_id = "adding"
        wrong = [{ formula = "sum(y)" }]
        [[steps]]
        id = "pick"
        kind = "choice"
        prompt = "Which?"
        options = [{ text = "This", rihgt = true }]
        [[steps]]
        id = "drag"
        kind = "move-point"
        prompt = "Move it.""#,
    );
    let report = sandbox.run(&["lessons", "lint", "own.toml"]).out;
    for fault in [
        "There is no key “modle” here. Did you mean model?",
        "There is no choice “reverse” here. Did you mean reversed?",
        "There is no choice “valu” here. Did you mean value?",
        "integer `300`, expected a small whole number",
        "expected a list",
        "This is not a built-in skill",
        "This needs a “feedback”.",
        "There is no key “rihgt” here.",
        "needs from 2 to 26 options",
        "needs a goal",
        "10 faults",
    ] {
        assert_has(&report, fault);
    }
}
