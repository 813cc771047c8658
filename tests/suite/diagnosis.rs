//! Naming mistakes, carrying errors forward, and restraint.

use lsq_tutor::generate::Dice;

use crate::support::*;

#[test]
fn the_classic_mistakes_are_named_first() {
    for (answers, cause) in [
        (&[("atb", "2, 6, 15")][..], "missing-transpose"),
        (&[("ata", "A*A")], "missing-transpose"),
        (&[("ata", "2 3 4; 3 5 7; 4 7 10")], "transpose-wrong-side"),
        (&[("solution", "y = 1.5 + x/3")], "coefficients-swapped"),
        (&[("solution", "10/3, 23/14")], "uncentred-shortcut"),
        (
            &[("solution", "0.33, 1.5"), ("orthogonality", "0.01, 0.02")],
            "rounding-residue",
        ),
        (&[("sum_xy", "20")], "product-of-sums"),
        (&[("solution", "0.5, 1.5")], "interpolated"),
        (
            &[("equations", "6c + 3m = 10; 14c + 6m = 23")],
            "order-mismatch",
        ),
        (
            &[("residual", "1/6, 1/3, 1/6"), ("orthogonality", "0")],
            "check-assumed",
        ),
        (&[("sse", "0.166")], "truncated"),
        (&[("sse", "0.2")], "too-few-digits"),
    ] {
        assert_eq!(
            causes(marks(&line(POINTS), answers).last().unwrap()).first(),
            Some(&cause),
            "{answers:?}"
        );
    }
}

#[test]
fn a_final_answer_is_traced_back_to_its_sum() {
    let mark = &marks(&line(POINTS), &[("solution", "y = 10/3")])[0];
    assert_has(
        &mark.message,
        "It satisfies the first normal equation, but not the second.",
    );
    assert_has(&mark.causes[0].message, "Σxy = 20 leads to this answer");
    assert_eq!(
        (causes(mark)[0], mark.causes[0].origin.id()),
        ("product-of-sums", "atb".into())
    );
}

#[test]
fn a_cause_must_fit_every_other_answer() {
    let marked = marks(
        &line(POINTS),
        &[("atb", "10, 23"), ("solution", "y = 10/3")],
    );
    assert!(
        marked[1]
            .causes
            .iter()
            .all(|cause| cause.origin.id() != "atb"),
        "{:?}",
        causes(&marked[1])
    );
}

#[test]
fn no_cause_is_invented() {
    let dependent = matrix("[1 2; 1 2; -1 -2]", "4, 1, -1");
    assert!(
        marks(&dependent, &[("solution", "(2, 0) + t(2, 1)")])[0]
            .causes
            .is_empty()
    );
    for answer in [
        ("equations", "c = 1/3; m = 3/2"),
        ("ata", "1 2; 2 14/3"),
        ("residual", "0, 0, 0"),
    ] {
        assert!(
            marks(&line(POINTS), &[answer])[0].causes.is_empty(),
            "{answer:?}"
        );
    }
    assert!(!causes(&marks(&line(POINTS), &[("sum_xx", "3")])[0]).contains(&"order-mismatch"));
}

#[test]
fn one_slip_is_blamed_once() {
    let answers = [
        ("sum_xy", "20"),
        ("atb", "10, 20"),
        ("solution", "10/3, 0"),
        ("residual", "-4/3, -1/3, 5/3"),
        ("sse", "14/3"),
    ];
    assert_eq!(
        verdicts(&marks(&line(POINTS), &answers)),
        "wrong carried carried carried carried"
    );
    // x = 6 was copied as 5, and A is not shown.
    assert_eq!(
        verdicts(&marks(
            &line("(1,2) (2,4) (4,5) (6,9)"),
            &[("ata", "4 12; 12 46"), ("atb", "20, 75")]
        )),
        "wrong carried"
    );
}

#[test]
fn two_slips_are_both_found() {
    let problem = line("(-2,1) (1,4) (3,2) (6,9)");
    assert_eq!(
        causes(&marks(&problem, &[("ata", "2 8; 8 64")])[0]),
        ["count-wrong", "square-of-sum"]
    );
    let marked = marks(&problem, &[("ata", "4 8; 8 64"), ("atb", "16, 128")]);
    assert_eq!(
        (causes(&marked[0])[0], causes(&marked[1])[0]),
        ("square-of-sum", "product-of-sums")
    );
}

#[test]
fn rounded_values_may_be_used_later() {
    let problem = line("(10,3) (20,4) (50,12) (70,13)");
    assert_eq!(value(&problem, "solution"), "(14/13, 12/65)");
    let near_zero = [
        ("solution", "2.069, -0.413"),
        ("fitted", "3.72, 2.90, 2.48, 1.66, 1.24, 0.00"),
    ];
    assert_eq!(
        verdicts(&marks(
            &line("(-4,1) (-2,3) (-1,5) (1,4) (2,1) (5,-2)"),
            &near_zero
        )),
        "rounded carried"
    );
    let marked = marks(&problem, &[("solution", "m = 0.18, c = 1.25")]);
    assert_eq!(
        (verdicts(&marked), causes(&marked[0])),
        ("carried".into(), vec!["rounded-too-early"])
    );
    assert_eq!(
        verdicts(&marks(
            &line(POINTS),
            &[("solution", "0.33, 1.5"), ("fitted", "1.830, 3.330, 4.830")]
        )),
        "rounded carried"
    );
}

#[test]
fn arbitrary_wrong_answers_are_left_unnamed() {
    let problem = line("(-2,1) (1,4) (3,2) (6,9) (7,8)");
    let mut dice = Dice::new(1, "guesses");
    let mut guess = || {
        format!(
            "c = {}.{}, m = {}.{}",
            dice.between(0..=4),
            dice.between(0..=9),
            dice.between(-1..=2),
            dice.between(0..=9)
        )
    };
    let named = (0..300)
        .filter(|_| {
            marks(&problem, &[("solution", &guess())])[0]
                .causes
                .iter()
                .any(|cause| {
                    cause.is_sure() && cause.id != "too-few-digits" && cause.id != "truncated"
                })
        })
        .count();
    assert!(named <= 6, "{named} of 300 were given a cause");
}

#[test]
fn on_long_data_only_whole_step_mistakes_are_named() {
    let problem = line(
        &(1..=500)
            .map(|x| format!("({x},{})", x * 7 % 31))
            .collect::<String>(),
    );
    let off_by_one_term = (value(&problem, "sum_y").parse::<i64>().unwrap() - 7).to_string();
    assert_eq!(
        marks(&problem, &[("sum_y", &off_by_one_term)])[0].mistake(),
        None
    );
    assert_eq!(
        causes(&marks(&problem, &[("sum_xx", "125250^2")])[0]),
        ["square-of-sum"]
    );
}
