//! Mistakes in AᵀA, Aᵀb and the sums. A slip within a dot product is written once, for every cell.

use super::Reach::{Term, Whole};
use super::{Fact, Mistake, Variant, only};
use crate::math::{Matrix, Number};
use crate::recipe::Quantity::{Ata, Atb, Equations, Sxx, Sxy, Syy};
use crate::recipe::{Patch, Quantity, Sum, Work};

const ANY_SUM: &[Quantity] = &[Ata, Atb, Quantity::Sum(Sum::Yy)];

pub(super) static MISTAKES: [Mistake; 13] = [
    Mistake::new(
        "missing-transpose",
        &[Ata, Atb],
        Whole,
        3.0,
        missing_transpose,
    ),
    Mistake::new(
        "transpose-wrong-side",
        &[Ata],
        Whole,
        2.0,
        transpose_wrong_side,
    ),
    Mistake::new(
        "order-mismatch",
        &[Ata, Atb, Equations],
        Whole,
        2.0,
        order_mismatch,
    ),
    Mistake::new("count-wrong", &[Ata], Whole, 4.0, count_wrong),
    Mistake::new("square-of-sum", ANY_SUM, Whole, 3.0, square_of_sum),
    Mistake::new("product-of-sums", &[Ata, Atb], Whole, 3.0, product_of_sums),
    Mistake::new("sum-for-product", &[Ata, Atb], Whole, 0.8, sum_for_product),
    Mistake::new("wrong-sum", &[Ata, Atb], Whole, 2.0, wrong_sum),
    Mistake::new(
        "spread-not-centred",
        &[Sxx, Sxy, Syy],
        Whole,
        2.0,
        spread_not_centred,
    ),
    Mistake::new("term-omitted", ANY_SUM, Term, 3.5, |work| {
        by_term(work, |_, _, _| vec![Number::ZERO])
    }),
    Mistake::new("term-sign", ANY_SUM, Term, 3.0, |work| {
        by_term(work, |u, v, _| vec![-(u * v)])
    }),
    Mistake::new("factor-omitted", ANY_SUM, Term, 2.0, factor_omitted),
    Mistake::new("signs-ignored", &[Ata, Atb], Whole, 3.0, signs_ignored),
];

/// The cells of the Gram matrix, and the columns of [A b] that they come from.
struct Cells<'a> {
    work: &'a Work<'a>,
    gram: &'a Matrix,
    /// The column of b.
    last: usize,
    constant: Option<usize>,
}

impl<'a> Cells<'a> {
    fn of(work: &'a Work<'a>) -> Option<Self> {
        let gram = work
            .gram()
            .filter(|gram| gram.size() == work.problem.gram.size())?;
        Some(Self {
            work,
            gram,
            last: gram.rows() - 1,
            constant: work.problem.model.constant,
        })
    }

    /// The upper triangle, apart from the count.
    fn sums(&self) -> impl Iterator<Item = (usize, usize)> {
        self.gram
            .positions()
            .filter(|&(i, j)| i <= j && (Some(i), Some(j)) != (self.constant, self.constant))
    }

    fn is_product(&self, (i, j): (usize, usize)) -> bool {
        Some(i) != self.constant && Some(j) != self.constant
    }

    fn column(&self, j: usize) -> impl Iterator<Item = &'a Number> + Clone {
        if j == self.last {
            self.work.target().column(0)
        } else {
            self.work.design().column(j)
        }
    }

    fn weight(&self, row: usize) -> Number {
        self.work
            .weights()
            .and_then(|weights| weights.get(row, 0))
            .cloned()
            .unwrap_or(Number::ONE)
    }

    /// The weighted sum of `term` over the rows, if they are all at hand.
    fn sum_of(
        &self,
        (i, j): (usize, usize),
        term: impl Fn(&Number, &Number) -> Number,
    ) -> Option<Number> {
        let terms = self
            .column(i)
            .zip(self.column(j))
            .enumerate()
            .map(|(row, (u, v))| self.weight(row) * term(u, v));
        self.work.problem.is_complete().then(|| terms.sum())
    }

    fn total(&self, j: usize) -> Option<Number> {
        self.constant
            .map(|c| self.gram[(c, j)].clone())
            .or_else(|| self.sum_of((j, j), |u, _| u.clone()))
    }

    fn variant(&self, (i, j): (usize, usize), value: Number) -> Variant {
        let cell = (i.min(j), i.max(j));
        let origin = if cell.0 == self.last {
            Quantity::Sum(Sum::Yy)
        } else if cell.1 == self.last {
            Atb
        } else {
            Ata
        };
        let facts = vec![
            ("sum", Fact::Sum(cell)),
            ("term", Fact::Term(cell)),
            ("u", Fact::Column(cell.0)),
            ("v", Fact::Column(cell.1)),
            ("value", Fact::Number(value.clone())),
        ];
        Variant {
            origin,
            patches: vec![Patch::Cell(cell, value)],
            facts,
            form: None,
        }
    }

    fn has_negatives(&self, j: usize) -> bool {
        self.column(j).any(Number::is_negative)
    }
}

fn missing_transpose(work: &Work) -> Option<Vec<Variant>> {
    let (design, target) = (work.design(), work.target());
    let ata = design.times(design);
    let both = ata.clone().zip(design.times(target)).map(|(ata, atb)| {
        [
            Variant::of(Ata, ata).and(Atb, atb.clone()),
            Variant::of(Atb, atb),
        ]
    });
    Some(
        both.into_iter()
            .flatten()
            .chain(ata.map(|ata| Variant::of(Ata, ata)))
            .collect(),
    )
}

fn transpose_wrong_side(work: &Work) -> Option<Vec<Variant>> {
    let design = Some(work.design()).filter(|design| design.rows() <= crate::problem::LONG_DATA)?;
    only(Ata, design.times(&design.transpose())?)
}

fn order_mismatch(work: &Work) -> Option<Vec<Variant>> {
    let (ata, atb) = (
        work.value(&Ata)
            .filter(|ata| ata.rows() > 1 && ata.rows() == ata.columns())?,
        work.value(&Atb)?,
    );
    let reversed = || (0..ata.rows()).rev();
    let equations =
        Variant::of(Equations, ata.select_columns(reversed()).beside(&atb)?).worded("equations");
    Some(vec![
        Variant::of(Atb, atb.select_rows(reversed())),
        Variant::of(Ata, ata.select_rows(reversed()).select_columns(reversed())),
        equations,
    ])
}

fn count_wrong(work: &Work) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    let (cell, count) = (
        Sum::Count
            .cell(work.problem)
            .filter(|_| work.weights().is_none())?,
        work.problem.count,
    );
    let mut counts = vec![0, 1, count - 1, count + 1, cells.last];
    counts.sort_unstable();
    counts.dedup();
    Some(
        counts
            .into_iter()
            .filter(|&wrong| wrong != count)
            .map(|wrong| cells.variant(cell, wrong.into()))
            .collect(),
    )
}

fn square_of_sum(work: &Work) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    cells
        .sums()
        .filter(|&(i, j)| i == j)
        .map(|(j, _)| Some(cells.variant((j, j), cells.total(j)?.powi(2).ok()?)))
        .collect()
}

/// A variant for each sum of products of two different columns.
fn by_cross_product(
    work: &Work,
    slips: impl Fn(&Cells, (usize, usize), Number, Number) -> Vec<Variant>,
) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    let crossed = cells
        .sums()
        .filter(|&(i, j)| i != j && cells.is_product((i, j)));
    Some(
        crossed
            .filter_map(|(i, j)| Some(slips(&cells, (i, j), cells.total(i)?, cells.total(j)?)))
            .flatten()
            .collect(),
    )
}

fn product_of_sums(work: &Work) -> Option<Vec<Variant>> {
    by_cross_product(work, |cells, cell, u, v| {
        let mean = (&u * &v)
            .over(&work.problem.count.into())
            .map(|mean| cells.variant(cell, mean).worded("mean"));
        std::iter::once(cells.variant(cell, u * v))
            .chain(mean)
            .collect()
    })
}

fn sum_for_product(work: &Work) -> Option<Vec<Variant>> {
    by_cross_product(work, |cells, cell, u, v| vec![cells.variant(cell, u + v)])
}

fn wrong_sum(work: &Work) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    let b = cells.last;
    let confusions = |j: usize| {
        let with_constant = cells
            .constant
            .into_iter()
            .flat_map(move |c| [((c, b), (c, j)), ((j, j), (c, j))]);
        with_constant.chain([((j, j), (b, b))])
    };
    let pairs = (0..b)
        .filter(|&j| Some(j) != cells.constant)
        .flat_map(confusions);
    Some(
        pairs
            .map(|(cell, other)| {
                cells
                    .variant(cell, cells.gram[other].clone())
                    .fact("other", Fact::Sum(other))
            })
            .collect(),
    )
}

fn spread_not_centred(work: &Work) -> Option<Vec<Variant>> {
    work.problem.model.line()?;
    [(Sxx, Sum::Xx), (Sxy, Sum::Xy), (Syy, Sum::Yy)]
        .into_iter()
        .map(|(spread, sum)| Some(Variant::of(spread, work.value(&Quantity::Sum(sum))?)))
        .collect()
}

/// A variant for each wrong term that `slips` gives, from a term's two factors and whether both are data.
fn by_term(
    work: &Work,
    slips: impl Fn(&Number, &Number, bool) -> Vec<Number>,
) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    let mut variants = Vec::new();
    for cell in cells.sums() {
        for (row, (u, v)) in cells
            .column(cell.0)
            .zip(cells.column(cell.1))
            .enumerate()
            .take(work.problem.rows.len())
        {
            let right = u * v;
            for wrong in slips(u, v, cells.is_product(cell))
                .into_iter()
                .filter(|wrong| *wrong != right)
            {
                let value = &cells.gram[cell] + cells.weight(row) * (&wrong - &right);
                variants.push(
                    cells
                        .variant(cell, value)
                        .fact("point", Fact::Points(vec![row]))
                        .fact("wrong", Fact::Number(wrong)),
                );
            }
        }
    }
    Some(variants)
}

fn factor_omitted(work: &Work) -> Option<Vec<Variant>> {
    by_term(work, |u, v, is_product| match is_product {
        false => Vec::new(),
        true if u == v => vec![u.clone()],
        true => vec![u.clone(), v.clone()],
    })
}

fn signs_ignored(work: &Work) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    let mixed = cells
        .sums()
        .filter(|&(i, j)| i != j && (cells.has_negatives(i) || cells.has_negatives(j)));
    let variants = mixed.filter_map(|cell| Some((cell, cells.sum_of(cell, |u, v| (u * v).abs())?)));
    Some(
        variants
            .filter(|(cell, value)| *value != cells.gram[*cell])
            .map(|(cell, value)| cells.variant(cell, value))
            .collect(),
    )
}

pub(super) fn negative_squared(work: &Work) -> Option<Vec<Variant>> {
    let cells = Cells::of(work)?;
    let squares = cells
        .sums()
        .filter(|&(i, j)| i == j && j < cells.last && cells.has_negatives(j));
    squares
        .map(|cell| Some(cells.variant(cell, cells.sum_of(cell, |u, _| u * u.abs())?)))
        .collect()
}
