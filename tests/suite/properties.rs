//! Properties that hold for all input, on seeded cases.

use lsq_tutor::document::text::Layout;
use lsq_tutor::document::{Neutral, to_ascii};
use lsq_tutor::math::{self, GramSums, Matrix, Number};
use lsq_tutor::notation::{Shape, print, read_number, read_values};
use lsq_tutor::recipe::{Quantity, Work};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::*;

fn fraction() -> impl Strategy<Value = Number> {
    let scale = prop_oneof![Just(0), -45..45];
    (any::<i64>(), 0..64u32, 1..50i64, scale).prop_map(|(top, shift, bottom, scale)| {
        Number::from(top >> shift).over(&bottom.into()).unwrap() * Number::power_of_ten(scale)
    })
}

fn matrix_of(
    entry: impl Strategy<Value = Number>,
    rows: usize,
    columns: usize,
) -> impl Strategy<Value = Matrix> {
    prop::collection::vec(entry, rows * columns).prop_map(move |entries| {
        Matrix::from_fn(rows, columns, |i, j| entries[i * columns + j].clone())
    })
}

/// Small entries, so that columns are often dependent.
fn small() -> impl Strategy<Value = Number> {
    (-2..=2i64, 1..=2i64).prop_map(|(top, bottom)| Number::from(top).over(&bottom.into()).unwrap())
}

const PIECES: &[&str] = &[
    "1", "0", "23", ".", ",", ";", " ", "-", "+", "/", "^", "*", "(", ")", "[", "]", "{", "}", "=",
    "x", "y", "c", "m", "t", "e", "E", "²", "√", "½", "...", "\\frac", "\\\\", "sqrt", "ln", "ᵀ",
    "\n", "x̂", "\u{1b}", "%", "_", "\"", "−",
];

/// Runs `property` on seeded cases, and shrinks one that fails.
fn for_all<S: Strategy>(cases: S, property: impl Fn(S::Value)) {
    let mut runner = TestRunner::new(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&cases, |case| {
        property(case);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_residual_is_perpendicular_to_every_column() {
    let sizes = (2..6usize, 2..5usize);
    let designs = sizes.prop_flat_map(|(rows, columns)| matrix_of(small(), rows, columns));
    for_all(
        (designs, matrix_of(fraction(), 6, 1)),
        |(design, target)| {
            let target = target.select_rows(0..design.rows());
            let problem = matrix(
                &print::inline(&design, print::exact),
                &print::inline(&target, print::exact),
            );
            let residual = Work::new(&problem).value(&Quantity::Residual).unwrap();
            assert!(design.transpose().times(&residual).unwrap().is_zero());
            let null_space = &problem.fit().unwrap().null_space;
            assert!(design.times(null_space).unwrap().is_zero());
            assert_eq!(problem.rank(), math::rank(&design));
        },
    );
}

#[test]
fn streamed_sums_equal_the_plain_product() {
    for_all((matrix_of(fraction(), 7, 3), 0..7usize), |(rows, split)| {
        let mut sums = GramSums::new(2);
        for part in [rows.select_rows(0..split), rows.select_rows(split..7)] {
            let columns = part.transpose();
            sums.add(&[columns.row(0), columns.row(1)], Some(columns.row(2)));
        }
        let data = rows.select_columns(0..2);
        let weighted = data.rows_scaled(&rows.select_columns([2])).unwrap();
        assert_eq!(sums.finish(), weighted.transpose().times(&data).unwrap());
    });
}

#[test]
fn an_inverse_undoes_its_matrix() {
    for_all(
        (matrix_of(small(), 4, 4), any::<bool>()),
        |(mut square, is_symmetric)| {
            if is_symmetric {
                square = square.zip_with(&square.transpose(), |a, b| a + b).unwrap();
            }
            let determinant = math::determinant(&square).unwrap();
            match math::inverse(&square) {
                Some(inverse) => {
                    assert_eq!(square.times(&inverse).unwrap(), Matrix::identity(4));
                    assert_eq!(
                        determinant * math::determinant(&inverse).unwrap(),
                        Number::ONE
                    );
                }
                None => assert!(determinant.is_zero()),
            }
        },
    );
}

#[test]
fn printed_fractions_read_back_the_same() {
    for_all(matrix_of(fraction(), 2, 3), |values| {
        for style in [print::exact, print::full] {
            let read = read_values(&print::inline(&values, style), Shape::Matrix(2, 3)).unwrap();
            assert_eq!(read.map(|typed| typed.value.clone()), values);
        }
        let rounded = read_number(&print::friendly(&values[(0, 0)])).unwrap();
        assert!((&rounded.value - &values[(0, 0)]).abs() <= rounded.half_unit());
    });
}

#[test]
fn printed_roots_read_back_the_same() {
    for_all((1..5000i64, 1..40i64), |(above, below)| {
        let square = Number::from(above).over(&below.into()).unwrap();
        let root = -square.sqrt().unwrap();
        let printed = print::full(&root);
        assert_eq!(read_number(&printed).unwrap().value, root);
        assert_eq!(read_number(&to_ascii(&printed)).unwrap().value, root);
    });
}

#[test]
fn any_text_gets_a_verdict_that_is_safe_to_print() {
    let texts = prop::collection::vec(prop::sample::select(PIECES), 0..14);
    for_all((texts, 0..50usize), |(pieces, width)| {
        let layout = Layout {
            width,
            ascii: false,
        };
        for id in ["sum_x", "ata", "equations", "solution"] {
            let marks = marks(&line(POINTS), &[(id, &pieces.concat())]);
            let shown = layout.write(&marks[0].document("", &Neutral));
            assert!(
                !shown.trim().is_empty() && !shown.contains('\u{1b}'),
                "{shown}"
            );
        }
    });
}
