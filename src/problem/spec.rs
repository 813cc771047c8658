//! A problem as the user states it: in flags, on a sheet, in a lesson or in saved work.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{ModelKind, Problem, Rows};
use crate::files::Files;
use crate::notation::print;
use crate::table::{self, DecimalMark};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Spec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<String>,
    /// Names for the coordinates of `points`, separated by commas.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matrix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub x: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<String>,
    /// A column, or a list of numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub residual: Option<ResidualSign>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weighting: Option<Weighting>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<DecimalMark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keep_totals: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ResidualSign {
    /// b − Ax̂
    #[default]
    Usual,
    /// Ax̂ − b
    Reversed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Weighting {
    /// A weight multiplies the squared residual.
    #[default]
    Squares,
    /// A weight scales the row, so its square multiplies the squared residual.
    Rows,
}

impl Spec {
    pub fn of_points(points: &str) -> Self {
        Self {
            points: Some(points.to_owned()),
            ..Self::default()
        }
    }

    pub fn has_data(&self) -> bool {
        self.points.is_some()
            || self.matrix.is_some()
            || self.target.is_some()
            || self.data.is_some()
    }

    /// This, with what it leaves unsaid taken from `other`. Data, and what goes with it, comes from one of them.
    pub fn or(self, other: &Self) -> Self {
        let conventions = Self {
            model: other.model.clone().filter(|_| self.matrix.is_none()),
            residual: other.residual,
            weighting: other.weighting,
            ..Self::default()
        };
        let other = if self.has_data() && other.has_data() {
            conventions
        } else {
            Self {
                model: conventions.model,
                ..other.clone()
            }
        };
        Self {
            points: self.points.or(other.points),
            columns: self.columns.or(other.columns),
            matrix: self.matrix.or(other.matrix),
            target: self.target.or(other.target),
            data: self.data.or(other.data),
            sheet: self.sheet.or(other.sheet),
            x: if self.x.is_empty() { other.x } else { self.x },
            y: self.y.or(other.y),
            weights: self.weights.or(other.weights),
            model: self.model.or(other.model),
            residual: self.residual.or(other.residual),
            weighting: self.weighting.or(other.weighting),
            decimal: self.decimal.or(other.decimal),
            header: self.header.or(other.header),
            keep_totals: self.keep_totals || other.keep_totals,
        }
    }

    /// With its data file looked for in `folder`.
    pub fn relative_to(self, folder: &Path) -> Self {
        Self {
            data: self.data.map(|path| folder.join(path)),
            ..self
        }
    }

    pub fn table_options(&self) -> table::Options {
        let Self {
            sheet,
            decimal,
            header,
            keep_totals,
            ..
        } = self.clone();
        table::Options {
            sheet,
            decimal,
            header,
            keep_totals,
            header_names: Vec::new(),
        }
    }

    /// The same problem in a form that needs no file, if it is small enough to write out.
    pub fn self_contained(&self, problem: &Problem, files: &dyn Files) -> Self {
        const MOST_CELLS: usize = 10_000;
        match &self.data {
            None => self.clone(),
            Some(_)
                if problem.sample.len() == problem.count
                    && problem.sample.data.entries().len() <= MOST_CELLS =>
            {
                self.with_rows(problem, &problem.sample)
            }
            Some(path) => Self {
                data: Some(files.full_path(path)),
                ..self.clone()
            },
        }
    }

    /// The model and conventions of this, on `rows` of its `problem`, written out as points.
    pub fn with_rows(&self, problem: &Problem, rows: &Rows) -> Self {
        let model = &problem.model;
        let weights = rows
            .given_weights
            .as_ref()
            .map(|weights| print::inline(weights, print::full));
        let conventions = Self {
            weights,
            residual: self.residual,
            weighting: self.weighting,
            ..Self::default()
        };
        if model.kind == ModelKind::Matrix {
            let mut spec = Self {
                matrix: Some(print::inline(&rows.design, print::full)),
                ..conventions
            };
            if problem.has_target {
                spec.target = Some(print::inline(&rows.target, print::full));
            }
            return spec;
        }
        let point = |i| {
            format!(
                "({})",
                rows.data
                    .row(i)
                    .iter()
                    .map(print::full)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        let names: Vec<String> = model
            .variables
            .iter()
            .map(|variable| variable.name.replace(',', " "))
            .collect();
        Self {
            points: Some((0..rows.len()).map(point).collect::<Vec<_>>().join(" ")),
            columns: (names != ["x", "y"]).then(|| names.join(", ")),
            model: self.model.clone(),
            ..conventions
        }
    }
}
