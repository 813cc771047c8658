//! Mistakes in A, b and the weights.

use super::Reach::{Choice, Term, Whole};
use super::{Fact, Mistake, Variant, only};
use crate::math::{Function, Matrix, Number};
use crate::problem::{ModelKind, Weighting};
use crate::recipe::Quantity::{Ata, Design, Solution, Target, Weights};
use crate::recipe::Work;

pub(super) static MISTAKES: [Mistake; 15] = [
    Mistake::new(
        "ones-column-missing",
        &[Design],
        Whole,
        1.0,
        ones_column_missing,
    ),
    Mistake::new(
        "ones-column-added",
        &[Design],
        Whole,
        1.0,
        ones_column_added,
    ),
    Mistake::new("design-transposed", &[Design], Whole, 1.0, |work| {
        only(Design, work.design().transpose())
    }),
    Mistake::new("points-as-rows", &[Design], Whole, 1.0, points_as_rows),
    Mistake::new(
        "x-y-exchanged",
        &[Design, Target],
        Whole,
        1.0,
        x_y_exchanged,
    ),
    Mistake::new(
        "row-numbers-for-x",
        &[Design],
        Whole,
        1.0,
        row_numbers_for_x,
    ),
    Mistake::new(
        "point-omitted",
        &[Design, Target],
        Choice,
        0.7,
        point_omitted,
    ),
    Mistake::new(
        "value-miscopied",
        &[Design, Target],
        Term,
        3.0,
        value_miscopied,
    ),
    Mistake::new("target-misordered", &[Target], Term, 1.0, target_misordered),
    Mistake::new(
        "power-as-multiple",
        &[Design],
        Whole,
        1.0,
        power_as_multiple,
    ),
    Mistake::new(
        "negative-squared",
        &[Design, Ata],
        Whole,
        1.5,
        negative_squared,
    ),
    Mistake::new(
        "target-not-transformed",
        &[Target],
        Whole,
        2.0,
        target_not_transformed,
    ),
    Mistake::new("wrong-logarithm", &[Target], Whole, 2.0, wrong_logarithm),
    Mistake::new("weights-ignored", &[Weights], Whole, 3.0, |work| {
        only(Weights, work.weights()?.map(|_| Number::ONE))
    }),
    Mistake::new("weights-squared", &[Weights], Whole, 2.0, weights_squared),
];

fn is_from_points(work: &Work) -> Option<()> {
    (work.problem.model.kind != ModelKind::Matrix
        && work.design().size() == work.problem.rows.design.size())
    .then_some(())
}

fn ones_column_missing(work: &Work) -> Option<Vec<Variant>> {
    is_from_points(work)?;
    let (constant, count) = (work.problem.model.constant?, work.design().columns());
    let narrow = Variant::of(
        Design,
        work.design()
            .select_columns((0..count).filter(|&j| j != constant)),
    );
    // Written as a curve, the result has a constant term of 0.
    let mut padded = work
        .with(narrow.patches.clone())
        .value(&Solution)
        .filter(|_| count > 1)?
        .entries()
        .to_vec();
    padded.insert(constant.min(padded.len()), Number::ZERO);
    Some(vec![
        narrow.clone(),
        narrow.and(Solution, Matrix::vector(padded)),
    ])
}

fn ones_column_added(work: &Work) -> Option<Vec<Variant>> {
    is_from_points(work).filter(|()| work.problem.model.constant.is_none())?;
    let ones = Matrix::filled(work.design().rows(), &Number::ONE);
    let wide = Variant::of(Design, ones.beside(work.design())?);
    // The extra constant may have been dropped again from the answer.
    let rest = work
        .with(wide.patches.clone())
        .value(&Solution)
        .map(|solution| solution.select_rows(1..solution.rows()));
    Some(
        [
            wide.clone(),
            Variant::of(Design, work.design().beside(&ones)?),
        ]
        .into_iter()
        .chain(rest.map(|rest| wide.and(Solution, rest)))
        .collect(),
    )
}

fn points_as_rows(work: &Work) -> Option<Vec<Variant>> {
    is_from_points(work)?;
    only(Design, work.problem.rows.data.clone())
}

/// The rows that other data gives, as a variant that starts in each step that it changes.
fn from_data(work: &Work, data: Matrix) -> Option<Vec<Variant>> {
    is_from_points(work)?;
    let (rows, changed) = (
        &work.problem.rows,
        work.problem.rows.with_data(&work.problem.model, data)?,
    );
    let design =
        (changed.design != rows.design).then(|| Variant::of(Design, changed.design.clone()));
    let target =
        (changed.target != rows.target).then(|| Variant::of(Target, changed.target.clone()));
    Some(match (design, target) {
        (Some(design), Some(target)) => vec![
            design.and(Target, changed.target),
            target.and(Design, changed.design),
        ],
        (design, target) => vec![
            design
                .or(target)
                .unwrap_or_else(|| Variant::of(Design, changed.design)),
        ],
    })
}

fn x_y_exchanged(work: &Work) -> Option<Vec<Variant>> {
    let data = Some(&work.problem.rows.data).filter(|data| data.columns() == 2)?;
    from_data(work, data.select_columns([1, 0]))
}

fn row_numbers_for_x(work: &Work) -> Option<Vec<Variant>> {
    let (data, x) = (&work.problem.rows.data, work.problem.model.predictor()?);
    from_data(
        work,
        Matrix::from_fn(data.rows(), data.columns(), |i, j| {
            if j == x {
                (i + 1).into()
            } else {
                data[(i, j)].clone()
            }
        }),
    )
}

fn point_omitted(work: &Work) -> Option<Vec<Variant>> {
    let rows = &work.problem.rows;
    (work.design().rows() == rows.len() && work.target().rows() == rows.len()).then_some(())?;
    let without = |row: usize, step: &crate::recipe::Quantity| {
        let rest = |matrix: &Matrix| matrix.select_rows((0..rows.len()).filter(|&i| i != row));
        let variant = Variant {
            origin: step.clone(),
            ..Variant::of(Design, rest(work.design()))
        }
        .and(Target, rest(work.target()));
        work.weights()
            .into_iter()
            .fold(variant, |variant, weights| {
                variant.and(Weights, rest(weights))
            })
            .fact("point", Fact::Points(vec![row]))
    };
    Some(
        (0..rows.len())
            .flat_map(|row| [without(row, &Design), without(row, &Target)])
            .collect(),
    )
}

fn value_miscopied(work: &Work) -> Option<Vec<Variant>> {
    let (rows, model) = (&work.problem.rows, &work.problem.model);
    (work.design().size() == rows.design.size() && work.target().size() == rows.target.size())
        .then_some(())?;
    let mut variants = Vec::new();
    for (i, j) in rows.data.positions() {
        let (row, right) = (rows.select(i..i + 1), &rows.data[(i, j)]);
        for value in [-right, right + Number::ONE, right - Number::ONE] {
            let Some(changed) = row
                .with_data(model, row.data.with_entry((0, j), value.clone()))
                .filter(|_| value != *right)
            else {
                continue;
            };
            let design = || {
                Matrix::from_fn(rows.len(), rows.design.columns(), |k, l| {
                    if k == i {
                        &changed.design[(0, l)]
                    } else {
                        &work.design()[(k, l)]
                    }
                    .clone()
                })
            };
            let target = || {
                work.target()
                    .with_entry((i, 0), changed.target[(0, 0)].clone())
            };
            let variant = match (changed.design != row.design, changed.target != row.target) {
                (true, true) => Variant::of(Design, design()).and(Target, target()),
                (true, false) => Variant::of(Design, design()),
                (false, _) => Variant::of(Target, target()),
            };
            variants.push(
                variant
                    .fact("point", Fact::Points(vec![i]))
                    .fact("name", Fact::Variable(j))
                    .fact("value", Fact::Number(value)),
            );
        }
    }
    Some(variants)
}

fn target_misordered(work: &Work) -> Option<Vec<Variant>> {
    let exchange = |row: usize| {
        let mut target = work.target().clone();
        target.swap_rows(row - 1, row);
        Variant::of(Target, target).fact("points", Fact::Points(vec![row - 1, row]))
    };
    Some(
        (1..work.target().rows().min(work.problem.rows.len()))
            .map(exchange)
            .collect(),
    )
}

/// A with `change(x, power, entry)` in the columns that are a power of x above the first.
fn with_powers_changed(
    work: &Work,
    change: impl Fn(&Number, usize, &Number) -> Number,
) -> Option<Variant> {
    is_from_points(work)?;
    let (model, design) = (&work.problem.model, work.design());
    let x = model.predictor()?;
    let name = crate::notation::Polynomial::name(&model.variables[x].name);
    let power_of = |j: usize| {
        (2..=super::MOST_UNKNOWNS).find(|&power| {
            name.pow(&Number::from(power).into(), "")
                .is_ok_and(|term| term == model.columns[j])
        })
    };
    let powers: Vec<Option<usize>> = (0..design.columns()).map(power_of).collect();
    let entry = |i: usize, j: usize| {
        powers[j].map_or_else(
            || design[(i, j)].clone(),
            |power| change(&work.problem.rows.data[(i, x)], power, &design[(i, j)]),
        )
    };
    powers.iter().any(Option::is_some).then(|| {
        Variant::of(
            Design,
            Matrix::from_fn(design.rows(), design.columns(), entry),
        )
    })
}

fn power_as_multiple(work: &Work) -> Option<Vec<Variant>> {
    Some(vec![with_powers_changed(work, |x, power, _| {
        x * Number::from(power)
    })?])
}

fn negative_squared(work: &Work) -> Option<Vec<Variant>> {
    let in_design =
        with_powers_changed(work, |x, _, entry| entry.abs().negated_if(x.is_negative()));
    let in_design = in_design.filter(|_| {
        work.x()
            .is_some_and(|x| x.entries().iter().any(Number::is_negative))
    });
    Some(
        in_design
            .map(|variant| variant.worded("design"))
            .into_iter()
            .chain(super::sums::negative_squared(work).unwrap_or_default())
            .collect(),
    )
}

fn target_not_transformed(work: &Work) -> Option<Vec<Variant>> {
    let model = &work.problem.model;
    let response = model
        .response
        .as_ref()
        .filter(|response| response.as_name().is_none())?;
    let y = model
        .variables
        .iter()
        .position(|variable| response.mentions(&variable.name))?;
    let variant = Variant::of(Target, work.problem.rows.data.select_columns([y]));
    Some(vec![
        variant
            .fact("name", Fact::Variable(y))
            .fact("target", Fact::Column(model.unknowns.len())),
    ])
}

fn wrong_logarithm(work: &Work) -> Option<Vec<Variant>> {
    let name = Some(work.problem.model.column_name(work.problem.unknowns()))
        .filter(|name| name.starts_with("ln(") || name.starts_with("log10("))?;
    let ln_10 = Number::from(10).apply(Function::Ln).ok()?;
    let factor = if name.starts_with("ln") {
        ln_10.reciprocal()
    } else {
        Some(ln_10)
    };
    Some(vec![
        Variant::of(Target, work.target().scaled(&factor?))
            .fact("target", Fact::Column(work.problem.unknowns())),
    ])
}

fn weights_squared(work: &Work) -> Option<Vec<Variant>> {
    match work.problem.weighting {
        Weighting::Squares => only(Weights, work.weights()?.map(|weight| weight * weight)),
        Weighting::Rows => Some(vec![
            Variant::of(Weights, work.problem.rows.given_weights.clone()?).worded("rows"),
        ]),
    }
}
