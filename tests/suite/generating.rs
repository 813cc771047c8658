//! Generated problems.

use lsq_tutor::diagnosis::{catalogue, screen};
use lsq_tutor::generate::{Dice, Family, Level, Request};
use lsq_tutor::recipe::{Quantity, Work};

use crate::support::*;

#[test]
fn problems_are_tidy_and_hide_no_mistake() {
    use Family::*;
    let steps = [
        "design", "target", "ata", "atb", "solution", "fitted", "residual",
    ]
    .map(step);
    for family in [Line, Origin, Quadratic, Plane, Matrix, Weighted, Dependent] {
        for level in [Level::Easy, Level::Usual, Level::Hard] {
            let mut dice = Dice::new(1, "");
            for _ in 0..8 {
                let (spec, problem) = Request {
                    family,
                    level,
                    expose: Vec::new(),
                }
                .generate(&mut dice)
                .unwrap();
                let work = Work::new(&problem);
                let largest = work
                    .value(&Quantity::Solution)
                    .unwrap()
                    .entries()
                    .iter()
                    .map(|entry| entry.denominator())
                    .max()
                    .unwrap();
                assert!(
                    largest <= 20.into() && (largest == 1.into()) == (level == Level::Easy),
                    "{spec:?}"
                );
                assert!(
                    problem
                        .rows
                        .data
                        .entries()
                        .iter()
                        .all(|entry| entry.is_integer() && entry.abs() <= 50.into()),
                    "{spec:?}"
                );
                assert!(
                    !work.number(&Quantity::Sse).unwrap().is_zero()
                        && screen(&problem, &steps, catalogue()).hidden.is_empty(),
                    "{spec:?}"
                );
                assert_eq!(problem.has_unique_fit(), family != Dependent);
            }
        }
    }
}

#[test]
fn screening_sees_what_tidy_data_hides() {
    for (points, mistake) in [
        ("(-1,2) (0,3) (1,7)", "uncentred-shortcut"),
        (POINTS, "row-numbers-for-x"),
    ] {
        assert!(
            screen(
                &line(points),
                &[step("design"), step("solution")],
                catalogue()
            )
            .hidden
            .iter()
            .any(|(id, _)| *id == mistake)
        );
    }
}

/// Assignments that are already out depend on this.
#[test]
fn a_seed_never_drifts() {
    let drawn = |name: &str| {
        Request::default()
            .generate(&mut Dice::new(2024, name))
            .unwrap()
            .0
            .points
            .unwrap()
    };
    insta::assert_snapshot!(
        ["", "1001", "a name that is longer than one piece"]
            .map(drawn)
            .join("\n")
    );
}

/// The fixture is what version 0.1.0 printed for each command.
#[test]
fn every_kind_and_level_keeps_its_problems() {
    let sandbox = Sandbox::new();
    for line in include_str!("../fixtures/seeds-screen-1.txt").lines() {
        let (command, problems) = line.split_once('\t').unwrap();
        let arguments: Vec<&str> = command.split(' ').collect();
        assert_eq!(sandbox.run(&arguments).out.trim(), problems, "{command}");
    }
}
