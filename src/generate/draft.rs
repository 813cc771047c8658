//! One drawn problem, and its text as a person would give it.

use super::design::{self, Rows};
use super::{Dice, Family, Level, target};
use crate::math::Matrix;
use crate::notation::print;
use crate::problem::Spec;

pub(super) struct Draft {
    family: Family,
    data: Rows,
    weights: Vec<i64>,
    target: Vec<i64>,
}

impl Draft {
    /// `None` if the data that came up allow no tidy answer.
    pub fn draw(family: Family, level: Level, dice: &mut Dice) -> Option<Self> {
        let mut data = design::draw_data(family, level, dice);
        let weights = design::draw_weights(family, data.len(), dice);
        let rows = data.iter().map(|row| design::design_row(family, row));
        let target = target::draw(&Matrix::from_rows(rows.collect())?, &weights, level, dice)?;
        // The new column leaves the column space, and so the residual, as it is.
        if family == Family::Dependent {
            design::add_dependent_column(&mut data, dice);
        }
        Some(Self {
            family,
            data,
            weights,
            target,
        })
    }

    pub fn to_spec(&self) -> Option<Spec> {
        Some(match self.family {
            Family::Line | Family::Plane => self.points(),
            Family::Origin => Spec {
                model: Some("origin".into()),
                ..self.points()
            },
            Family::Quadratic => Spec {
                model: Some("quadratic".into()),
                ..self.points()
            },
            Family::Weighted => Spec {
                weights: Some(list(&self.weights)),
                ..self.points()
            },
            Family::Matrix | Family::Dependent => {
                let matrix = Matrix::from_rows(self.data.clone())?;
                Spec {
                    matrix: Some(print::inline(&matrix, i64::to_string)),
                    target: Some(list(&self.target)),
                    ..Spec::default()
                }
            }
        })
    }

    fn points(&self) -> Spec {
        let mut points = Vec::new();
        for (row, &y) in self.data.iter().zip(&self.target) {
            let mut point = row.clone();
            point.push(y);
            points.push(list(&point));
        }
        Spec::of_points(&points.join(" "))
    }
}

fn list(values: &[i64]) -> String {
    print::inline(&Matrix::vector(values.iter().copied()), i64::to_string)
}
