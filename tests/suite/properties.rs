//! Properties that hold for all input, on seeded cases.

use lsq_tutor::document::Neutral;
use lsq_tutor::document::text::Layout;
use lsq_tutor::document::to_ascii;
use lsq_tutor::math::{self, GramSums, Matrix, Number};
use lsq_tutor::notation::{Shape, print, read_number, read_values};
use lsq_tutor::recipe::{Quantity, Work};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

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

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_residual_is_perpendicular_to_every_column(design in (2..6usize, 2..5usize).prop_flat_map(|(n, p)| matrix_of(small(), n, p)), target in matrix_of(fraction(), 6, 1)) {
        let target = target.select_rows(0..design.rows());
        let problem = matrix(&print::inline(&design, print::exact), &print::inline(&target, print::exact));
        let fit = problem.fit().unwrap();
        prop_assert!(design.transpose().times(&Work::new(&problem).value(&Quantity::Residual).unwrap()).unwrap().is_zero());
        prop_assert!(design.times(&fit.null_space).unwrap().is_zero());
        prop_assert_eq!(problem.rank(), math::rank(&design));
    }

    #[test]
    fn streamed_sums_equal_the_plain_product(rows in matrix_of(fraction(), 7, 3), split in 0..7usize) {
        let mut sums = GramSums::new(2);
        for part in [rows.select_rows(0..split), rows.select_rows(split..7)] {
            let columns = part.transpose();
            sums.add(&[columns.row(0), columns.row(1)], Some(columns.row(2)));
        }
        let data = rows.select_columns(0..2);
        prop_assert_eq!(sums.finish(), data.rows_scaled(&rows.select_columns([2])).unwrap().transpose().times(&data).unwrap());
    }

    #[test]
    fn an_inverse_undoes_its_matrix(square in matrix_of(small(), 4, 4), symmetric: bool) {
        let square = if symmetric { square.zip_with(&square.transpose(), |a, b| a + b).unwrap() } else { square };
        match math::inverse(&square) {
            Some(inverse) => {
                prop_assert_eq!(square.times(&inverse).unwrap(), Matrix::identity(4));
                prop_assert_eq!(math::determinant(&square).unwrap() * math::determinant(&inverse).unwrap(), Number::ONE);
            }
            None => prop_assert!(math::determinant(&square).unwrap().is_zero()),
        }
    }

    #[test]
    fn whatever_is_printed_reads_back_the_same(values in matrix_of(fraction(), 2, 3), square in 1..5000i64, below in 1..40i64) {
        for style in [print::exact, print::full] {
            prop_assert_eq!(&read_values(&print::inline(&values, style), Shape::Matrix(2, 3)).unwrap().map(|typed| typed.value.clone()), &values);
        }
        let root = -Number::from(square).over(&below.into()).unwrap().sqrt().unwrap();
        prop_assert_eq!(&read_number(&print::full(&root)).unwrap().value, &root);
        prop_assert_eq!(&read_number(&to_ascii(&print::full(&root))).unwrap().value, &root);
        let rounded = read_number(&print::friendly(&values[(0, 0)])).unwrap();
        prop_assert!((&rounded.value - &values[(0, 0)]).abs() <= rounded.half_unit());
    }

    #[test]
    fn any_text_gets_a_verdict_that_is_safe_to_print(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14), width in 0..50usize) {
        for id in ["sum_x", "ata", "equations", "solution"] {
            let shown = Layout { width, ascii: false }.write(&marks(&line(POINTS), &[(id, &pieces.concat())])[0].document("", &Neutral));
            prop_assert!(!shown.trim().is_empty() && !shown.contains('\u{1b}'), "{}", shown);
        }
    }
}
