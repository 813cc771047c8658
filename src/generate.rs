//! Tidy problems that hide no mistake. The same seed gives the same problem on every platform.

mod dice;
mod screening;

use serde::{Deserialize, Serialize};

pub use dice::Dice;

use crate::document::Fault;
use crate::math::{self, Matrix, Number};
use crate::notation::print;
use crate::problem::{Problem, Spec};

const LARGEST_VALUE: i64 = 50;
const MOST_DRAWS: usize = 20_000;
/// How many screened problems are compared, when the first is not ideal.
const MOST_COMPARED: usize = 2;
const MOST_COMPARED_FOR_A_MISTAKE: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    #[default]
    Line,
    Origin,
    #[serde(alias = "parabola")]
    Quadratic,
    Plane,
    Matrix,
    /// A line with weights.
    Weighted,
    /// A matrix whose last column depends on the others.
    Dependent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Level {
    /// Whole numbers.
    Easy = 1,
    /// Halves, quarters, fifths and tenths.
    #[default]
    Usual = 2,
    /// Fractions with no short decimal.
    Hard = 3,
}

impl TryFrom<u8> for Level {
    type Error = &'static str;
    fn try_from(level: u8) -> Result<Self, Self::Error> {
        [Self::Easy, Self::Usual, Self::Hard]
            .into_iter()
            .find(|own| *own as u8 == level)
            .ok_or("a level is 1, 2 or 3")
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level as Self
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub family: Family,
    pub level: Level,
    /// Ids of mistakes that the problem should give a chance to make.
    pub expose: Vec<String>,
}

type Rows = Vec<Vec<i64>>;

impl Request {
    pub fn generate(&self, dice: &mut Dice) -> Result<(Spec, Problem), Fault> {
        let screened = (0..MOST_DRAWS).filter_map(|_| {
            let spec = self.draw(dice)?;
            let problem = spec.load().ok()?;
            let screening = Some(screening::VERSION_1.apply(&problem))
                .filter(|screening| screening.hidden.is_empty())?;
            let unexposed = self
                .expose
                .iter()
                .filter(|id| !screening.exposed.contains(&id.as_str()))
                .count();
            Some(((unexposed, screening.clashes), spec, problem))
        });
        let mut best: Option<((usize, usize), Spec, Problem)> = None;
        for candidate in screened.take(if self.expose.is_empty() {
            MOST_COMPARED
        } else {
            MOST_COMPARED_FOR_A_MISTAKE
        }) {
            best = best
                .filter(|best| best.0 <= candidate.0)
                .or(Some(candidate));
            if best.as_ref().is_some_and(|best| best.0 == (0, 0)) {
                break;
            }
        }
        best.map(|(_, spec, problem)| (spec, problem))
            .ok_or(Fault::new("No tidy problem came up. Try another seed."))
    }

    /// The data that A is made of, and the independent columns of A.
    fn design(&self, dice: &mut Dice) -> (Rows, Rows) {
        let level = self.level as usize;
        let mut abscissas = |count: usize, low: i64, high: i64| {
            dice.distinct(count, low..=high)
                .into_iter()
                .map(|x| vec![x])
                .collect::<Rows>()
        };
        let data = match self.family {
            Family::Line | Family::Weighted | Family::Origin => {
                abscissas(level + 2, -1 - 2 * level as i64, 4 + 2 * level as i64)
            }
            Family::Quadratic => abscissas(level + 3, -3, 3 + level.min(2) as i64),
            Family::Plane => (0..level + 3)
                .map(|_| vec![dice.between(-2..=3), dice.between(-2..=3)])
                .collect(),
            Family::Matrix | Family::Dependent => {
                let columns = if self.family == Family::Matrix && self.level == Level::Hard {
                    3
                } else {
                    2
                };
                (0..level + 2)
                    .map(|_| (0..columns).map(|_| dice.between(-2..=3)).collect())
                    .collect()
            }
        };
        let row = |values: &Vec<i64>| match self.family {
            Family::Line | Family::Weighted | Family::Plane => [&[1], values.as_slice()].concat(),
            Family::Quadratic => vec![1, values[0], values[0] * values[0]],
            _ => values.clone(),
        };
        let design = data.iter().map(row).collect();
        (data, design)
    }

    /// Chooses x̂ and a residual perpendicular to the columns, and derives b.
    fn draw(&self, dice: &mut Dice) -> Option<Spec> {
        let (mut data, design) = self.design(dice);
        let weights: Vec<i64> = design
            .iter()
            .map(|_| {
                if self.family == Family::Weighted {
                    dice.between(1..=3)
                } else {
                    1
                }
            })
            .collect();
        let denominators: &[i64] = match self.level {
            Level::Easy => &[1],
            Level::Usual => &[2, 2, 4, 5, 10],
            Level::Hard => &[3, 3, 6, 7, 9, 14],
        };
        let columns = Matrix::from_fn(design[0].len(), design.len(), |j, i| {
            Number::from(design[i][j])
        });
        let weighted = Matrix::from_fn(columns.rows(), columns.columns(), |j, i| {
            &columns[(j, i)] * Number::from(weights[i])
        });
        // By Cramer's rule, the denominator of x̂ divides the determinant.
        let determinant = math::determinant(&weighted.times(&columns.transpose())?)?.to_i64()?;
        let denominators: Vec<i64> = denominators
            .iter()
            .copied()
            .filter(|denominator| determinant % denominator == 0)
            .collect();
        let basis = (determinant != 0 && !denominators.is_empty())
            .then(|| perpendicular_basis(&weighted))??;
        let target = (0..40).find_map(|_| {
            let denominator = dice.pick(&denominators);
            derive_target(
                &design,
                &residual(&basis, denominator, dice)?,
                denominator,
                dice,
            )
        })?;
        let numbers = |rows: &Rows| Matrix::from_fn(rows.len(), rows[0].len(), |i, j| rows[i][j]);
        let list =
            |values: &[i64]| print::inline(&Matrix::vector(values.iter().copied()), i64::to_string);
        if self.family == Family::Dependent {
            let (first, second) = (dice.pick(&[1, 2]), dice.pick(&[-1, 1]));
            data.iter_mut()
                .for_each(|row| row.push(first * row[0] + second * row[1]));
        }
        if matches!(self.family, Family::Matrix | Family::Dependent) {
            return Some(Spec {
                matrix: Some(print::inline(&numbers(&data), i64::to_string)),
                target: Some(list(&target)),
                ..Spec::default()
            });
        }
        let points: Vec<String> = data
            .iter()
            .zip(target)
            .map(|(row, y)| list(&[row.as_slice(), &[y]].concat()))
            .collect();
        let model = match self.family {
            Family::Origin => Some("origin".into()),
            Family::Quadratic => Some("quadratic".into()),
            _ => None,
        };
        Some(Spec {
            model,
            weights: (self.family == Family::Weighted).then(|| list(&weights)),
            ..Spec::of_points(&points.join(" "))
        })
    }
}

/// Whole vectors that span all that is perpendicular to the rows of `matrix`.
fn perpendicular_basis(matrix: &Matrix) -> Option<Rows> {
    let null = math::solve(matrix, &Matrix::filled(matrix.rows(), &Number::ZERO))?.null_space;
    let scale = Number::common_denominator(null.entries());
    (0..null.columns())
        .map(|j| {
            null.column(j)
                .map(|entry| (entry * &scale).to_i64())
                .collect()
        })
        .collect()
}

/// A small residual, times `denominator`, that misses every point.
fn residual(basis: &Rows, denominator: i64, dice: &mut Dice) -> Option<Vec<i64>> {
    let factors: Vec<i64> = basis
        .iter()
        .map(|_| dice.between(-2 * denominator - 1..=2 * denominator + 1))
        .collect();
    let sum: Vec<i64> = (0..basis[0].len())
        .map(|i| {
            basis
                .iter()
                .zip(&factors)
                .map(|(vector, factor)| vector[i] * factor)
                .sum()
        })
        .collect();
    let common = sum
        .iter()
        .fold(0, |common, entry| num_integer::gcd(common, *entry))
        .max(1);
    let multiple = dice.pick(&[1, 1, 2, 3]);
    let residual: Vec<i64> = sum.iter().map(|entry| entry / common * multiple).collect();
    residual
        .iter()
        .all(|entry| *entry != 0 && entry.abs() <= 4 * denominator + 1)
        .then_some(residual)
}

/// b = Ax̂ + r, for an x̂ with this denominator that makes it whole.
fn derive_target(
    design: &Rows,
    residual: &[i64],
    denominator: i64,
    dice: &mut Dice,
) -> Option<Vec<i64>> {
    let count = design[0].len();
    let scaled = |numerators: &[i64], i: usize| {
        design[i]
            .iter()
            .zip(numerators)
            .map(|(entry, numerator)| entry * numerator)
            .sum::<i64>()
            + residual[i]
    };
    // Counts through every choice of the numerators' remainders.
    // With a column of ones, the first row leaves only one choice for the first.
    let (mut remainders, forced) = (vec![0; count], usize::from(design[0][0] == 1));
    loop {
        if forced == 1 {
            remainders[0] = (remainders[0] - scaled(&remainders, 0)).rem_euclid(denominator);
        }
        if (0..design.len()).all(|i| scaled(&remainders, i) % denominator == 0) {
            break;
        }
        let place = (forced..count).find(|&place| remainders[place] + 1 < denominator)?;
        remainders[..place].fill(0);
        remainders[place] += 1;
    }
    (remainders.iter().fold(denominator, |common, remainder| {
        num_integer::gcd(common, *remainder)
    }) == 1)
        .then_some(())?;
    let reach = |j: usize| {
        (12 / design
            .iter()
            .map(|row| row[j].abs())
            .max()
            .unwrap_or(1)
            .max(1))
        .clamp(2, 8)
    };
    let numerators: Vec<i64> = remainders
        .iter()
        .enumerate()
        .map(|(j, remainder)| remainder + denominator * dice.between(-reach(j)..=reach(j)))
        .collect();
    let target: Vec<i64> = (0..design.len())
        .map(|i| scaled(&numerators, i) / denominator)
        .collect();
    (!numerators.contains(&0) && target.iter().all(|value| value.abs() <= LARGEST_VALUE))
        .then_some(target)
}
