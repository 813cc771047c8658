//! A problem as the user states it: in flags, on a sheet, in a lesson or in saved work.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{ModelKind, Problem, Rows};
use crate::files::Files;
use crate::math::Number;
use crate::notation::print;
use crate::table::{self, DecimalMark};

/// Data with more numbers is left in its file, to keep saved work small.
const MOST_CELLS_WRITTEN_OUT: usize = 10_000;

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

    /// This, with what it leaves unsaid taken from `other`.
    /// Data, and what goes with it, comes from one of them.
    pub fn or(self, other: &Self) -> Self {
        let mut other = if self.has_data() && other.has_data() {
            other.without_data()
        } else {
            other.clone()
        };
        if self.matrix.is_some() {
            other.model = None; // A matrix is already the model.
        }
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

    /// The model and the conventions alone.
    fn without_data(&self) -> Self {
        Self {
            model: self.model.clone(),
            residual: self.residual,
            weighting: self.weighting,
            ..Self::default()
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
        table::Options {
            sheet: self.sheet.clone(),
            decimal: self.decimal,
            header: self.header,
            keep_totals: self.keep_totals,
            header_names: Vec::new(),
        }
    }

    /// The same problem in a form that needs no file, if it is small enough to write out.
    pub fn self_contained(&self, problem: &Problem, files: &dyn Files) -> Self {
        let Some(path) = &self.data else {
            return self.clone();
        };
        let sample = &problem.sample;
        if sample.len() == problem.count && sample.data.entries().len() <= MOST_CELLS_WRITTEN_OUT {
            return self.with_rows(problem, sample);
        }
        Self {
            data: Some(files.full_path(path)),
            ..self.clone()
        }
    }

    /// The model and conventions of this, on `rows` of its `problem`, written out as points.
    pub fn with_rows(&self, problem: &Problem, rows: &Rows) -> Self {
        let model = &problem.model;
        let mut spec = self.without_data();
        if let Some(weights) = &rows.given_weights {
            spec.weights = Some(print::inline(weights, print::full));
        }
        if model.kind == ModelKind::Matrix {
            spec.model = None;
            spec.matrix = Some(print::inline(&rows.design, print::full));
            if problem.has_target {
                spec.target = Some(print::inline(&rows.target, print::full));
            }
            return spec;
        }
        let points: Vec<String> = (0..rows.len())
            .map(|i| point_text(rows.data.row(i)))
            .collect();
        spec.points = Some(points.join(" "));
        let names: Vec<String> = model
            .variables
            .iter()
            .map(|variable| variable.name.replace(',', " "))
            .collect();
        if names != ["x", "y"] {
            spec.columns = Some(names.join(", "));
        }
        spec
    }
}

fn point_text(coordinates: &[Number]) -> String {
    let coordinates: Vec<String> = coordinates.iter().map(print::full).collect();
    format!("({})", coordinates.join(", "))
}
