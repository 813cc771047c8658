//! Mistakes in getting from the normal equations to x̂.

use super::Reach::{Choice, Whole};
use super::{Fact, Mistake, Variant, only};
use crate::math::{self, Matrix, Number, RowOperation};
use crate::recipe::Quantity::{
    Ata, Atb, Determinant, Equations, Fitted, Inverse, MeanX, MeanY, Solution, Sxy, Syy,
};
use crate::recipe::Work;

/// The most ways of choosing equations that are tried.
const MOST_CHOICES: usize = 250;

pub(super) static MISTAKES: [Mistake; 15] = [
    Mistake::new(
        "coefficients-swapped",
        &[Solution, Fitted],
        Whole,
        6.0,
        coefficients_swapped,
    ),
    Mistake::new(
        "uncentred-shortcut",
        &[Solution],
        Whole,
        3.0,
        uncentred_shortcut,
    ),
    Mistake::new(
        "intercept-not-shifted-back",
        &[Solution],
        Whole,
        1.5,
        intercept_not_shifted_back,
    ),
    Mistake::new("interpolated", &[Solution], Choice, 3.0, interpolated),
    Mistake::new("slopes-averaged", &[Solution], Whole, 0.2, slopes_averaged),
    Mistake::new("x-on-y-inverted", &[Solution], Whole, 0.3, |work| {
        only(
            Solution,
            through_the_means(work, work.number(&Syy)?.over(&work.number(&Sxy)?)?)?,
        )
    }),
    Mistake::new(
        "right-side-untouched",
        &[Solution],
        Whole,
        1.0,
        right_side_untouched,
    ),
    Mistake::new(
        "back-substitution-sign",
        &[Solution],
        Whole,
        1.5,
        back_substitution_sign,
    ),
    Mistake::new("determinant-plus", &[Determinant], Whole, 1.0, |work| {
        two_by_two(work, |[a, b, c, d]| {
            only(Determinant, Matrix::scalar(a * d + b * c))
        })
    }),
    Mistake::new("determinant-sign", &[Determinant], Whole, 1.0, |work| {
        two_by_two(work, |[a, b, c, d]| {
            only(Determinant, Matrix::scalar(b * c - a * d))
        })
    }),
    Mistake::new("determinant-not-divided", &[Inverse], Whole, 1.0, |work| {
        only(
            Inverse,
            work.value(&Inverse)?.scaled(&work.number(&Determinant)?),
        )
    }),
    Mistake::new("adjugate-not-swapped", &[Inverse], Whole, 1.0, |work| {
        wrong_adjugates(work, |[a, b, c, d]| vec![[a, -b, -c, d]])
    }),
    Mistake::new("adjugate-signs", &[Inverse], Whole, 2.0, adjugate_signs),
    Mistake::new("entrywise-reciprocal", &[Inverse], Whole, 0.5, |work| {
        only(
            Inverse,
            work.value(&Ata)
                .filter(|ata| ata.rows() > 1)?
                .try_map(|entry| entry.reciprocal().ok_or(()))
                .ok()?,
        )
    }),
    Mistake::new("not-inverted", &[Inverse], Whole, 0.5, |work| {
        only(Inverse, work.value(&Ata)?)
    }),
];

/// The normal equations, if they have their proper size and one solution.
fn system(work: &Work) -> Option<(Matrix, Matrix)> {
    let count = work.problem.unknowns();
    let (ata, atb) = (work.value(&Ata)?, work.value(&Atb)?);
    (ata.size() == (count, count) && atb.size() == (count, 1) && work.problem.has_unique_fit())
        .then_some((ata, atb))
}

fn solution(work: &Work) -> Option<Matrix> {
    work.value(&Solution)
        .filter(|solution| solution.size() == (work.problem.unknowns(), 1))
}

fn coefficients_swapped(work: &Work) -> Option<Vec<Variant>> {
    let right = solution(work)?;
    let mut swaps = Vec::new();
    for (i, j) in (0..right.rows()).flat_map(|j| (0..j).map(move |i| (i, j))) {
        let mut swapped = right.clone();
        swapped.swap_rows(i, j);
        let fitted = work
            .design()
            .times(&swapped)
            .filter(|_| work.design().rows() <= super::MOST_ROWS_REWORKED)
            .map(|fitted| Variant::of(Fitted, fitted));
        let both = std::iter::once(Variant::of(Solution, swapped)).chain(fitted);
        swaps.extend(both.map(|variant| {
            variant
                .fact("first", Fact::Unknown(i))
                .fact("second", Fact::Unknown(j))
        }));
    }
    swaps.extend((right.rows() > 3).then(|| {
        Variant::of(Solution, right.select_rows((0..right.rows()).rev())).worded("reversed")
    }));
    Some(swaps)
}

/// The line with this slope through (x̄, ȳ).
fn through_the_means(work: &Work, slope: Number) -> Option<Matrix> {
    let intercept = work.number(&MeanY)? - &slope * work.number(&MeanX)?;
    Some(Matrix::filled(2, &intercept).with_entry((work.problem.model.line()?.1, 0), slope))
}

fn uncentred_shortcut(work: &Work) -> Option<Vec<Variant>> {
    let (ata, atb) = system(work).filter(|(ata, _)| ata.rows() > 1)?;
    let alone = Matrix::vector(
        (0..ata.rows())
            .map(|i| atb[(i, 0)].over(&ata[(i, i)]))
            .collect::<Option<Vec<_>>>()?,
    );
    let Some((_, slope)) = work.problem.model.line() else {
        return Some(vec![Variant::of(Solution, alone).worded("general")]);
    };
    let slope_only = through_the_means(work, alone[(slope, 0)].clone())
        .map(|line| Variant::of(Solution, line).worded("slope"));
    Some(
        std::iter::once(Variant::of(Solution, alone))
            .chain(slope_only)
            .collect(),
    )
}

fn intercept_not_shifted_back(work: &Work) -> Option<Vec<Variant>> {
    let constant = work
        .problem
        .model
        .constant
        .filter(|_| work.problem.unknowns() > 1)?;
    only(
        Solution,
        solution(work)?.with_entry((constant, 0), work.number(&MeanY)?),
    )
}

fn interpolated(work: &Work) -> Option<Vec<Variant>> {
    let (design, count) = (work.design(), work.problem.unknowns());
    (design.size() == work.problem.rows.design.size() && design.rows() > count).then_some(())?;
    let both = design.beside(work.target())?;
    let choices = (0..count).fold(vec![Vec::new()], |starts: Vec<Vec<usize>>, _| {
        let extend = |start: &Vec<usize>| {
            Vec::from_iter(
                (start.last().map_or(0, |last| last + 1)..design.rows())
                    .map(|next| [start.as_slice(), &[next]].concat()),
            )
        };
        starts.iter().flat_map(extend).take(MOST_CHOICES).collect()
    });
    // These rows stand in for the normal equations, so that none is solved unless it has to be.
    let through = |rows: Vec<usize>| {
        Variant {
            origin: Solution,
            ..Variant::of(Equations, both.select_rows(rows.clone()))
        }
        .fact("points", Fact::Points(rows))
    };
    Some(choices.into_iter().map(through).collect())
}

fn slopes_averaged(work: &Work) -> Option<Vec<Variant>> {
    let (x, y) = (
        work.x()
            .filter(|x| x.rows() <= super::MOST_ROWS_BY_TERM && x.size() == work.target().size())?,
        work.target(),
    );
    let slopes =
        (1..x.rows()).map(|i| (&y[(i, 0)] - &y[(i - 1, 0)]).over(&(&x[(i, 0)] - &x[(i - 1, 0)])));
    let mean = slopes
        .sum::<Option<Number>>()?
        .over(&(x.rows() - 1).into())?;
    only(Solution, through_the_means(work, mean)?)
}

fn right_side_untouched(work: &Work) -> Option<Vec<Variant>> {
    let (mut left, atb) = system(work).filter(|(ata, _)| ata.rows() > 1)?;
    let is_triangular = |left: &Matrix| {
        left.positions()
            .all(|(i, j)| i <= j || left[(i, j)].is_zero())
    };
    while !is_triangular(&left) {
        left = RowOperation::suggest(&left.beside(&atb)?)?.apply(&left);
    }
    only(Solution, math::solve(&left, &atb)?.particular)
}

fn back_substitution_sign(work: &Work) -> Option<Vec<Variant>> {
    let ((ata, atb), right) = (
        system(work).filter(|(ata, _)| ata.rows() > 1)?,
        solution(work)?,
    );
    let last = work.problem.model.constant.unwrap_or(0);
    let others: Number = (0..right.rows())
        .filter(|&j| j != last)
        .map(|j| &ata[(last, j)] * &right[(j, 0)])
        .sum();
    let wrong = right.with_entry(
        (last, 0),
        (&atb[(last, 0)] + others).over(&ata[(last, last)])?,
    );
    Some(vec![
        Variant::of(Solution, wrong).fact("unknown", Fact::Unknown(last)),
    ])
}

fn two_by_two<T>(work: &Work, compute: impl FnOnce([Number; 4]) -> Option<T>) -> Option<T> {
    compute(
        work.value(&Ata)
            .filter(|ata| ata.rows() == 2)?
            .entries()
            .to_vec()
            .try_into()
            .ok()?,
    )
}

fn wrong_adjugates(
    work: &Work,
    adjugates: impl FnOnce([Number; 4]) -> Vec<[Number; 4]>,
) -> Option<Vec<Variant>> {
    let scale = work.number(&Determinant)?.reciprocal()?;
    let inverse = |entries: [Number; 4]| {
        Variant::of(
            Inverse,
            Matrix::from_fn(2, 2, |i, j| &entries[2 * i + j] * &scale),
        )
    };
    two_by_two(work, |entries| {
        Some(adjugates(entries).into_iter().map(inverse).collect())
    })
}

fn adjugate_signs(work: &Work) -> Option<Vec<Variant>> {
    wrong_adjugates(work, |[a, b, c, d]| {
        [(b.clone(), c.clone()), (b.clone(), -&c), (-&b, c)]
            .map(|(b, c)| [d.clone(), b, c, a.clone()])
            .to_vec()
    })
}
