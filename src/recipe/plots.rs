//! The data and the fit as plots.

use crate::document::{Curve, Plot, Tone};
use crate::math::{Matrix, Number};
use crate::problem::{ModelKind, Problem, ResidualSign};

const CURVE_PIECES: usize = 48;

fn axis_label(problem: &Problem, name: &str) -> String {
    match problem.sample.plotted().count() {
        shown if shown < problem.count => format!("{name} ({shown} of {} rows)", problem.count),
        _ => name.to_owned(),
    }
}

fn floats(solution: &Matrix) -> Vec<f64> {
    solution.entries().iter().map(Number::to_f64).collect()
}

/// A row of A times a solution. Floats would cancel to noise on badly scaled columns, so those are done exactly.
fn fitted(row: &[Number], solution: &Matrix, rough: &[f64]) -> f64 {
    let (sum, size) = row
        .iter()
        .zip(rough)
        .map(|(entry, value)| entry.to_f64() * value)
        .fold((0.0, 0.0), |(sum, size), term| {
            (sum + term, size + term.abs())
        });
    if size < 1e9 * f64::abs(sum) || size == 0.0 {
        sum
    } else {
        crate::math::dot(row, solution.entries()).to_f64()
    }
}

/// The points, with a curve for each solution and the residuals of the last.
/// With several predictors it shows the last solution's residuals instead, or nothing.
pub fn data_plot(problem: &Problem, solutions: &[(Tone, &Matrix)]) -> Option<Plot> {
    if !problem.has_target {
        return None;
    }
    let model = &problem.model;
    let rows = &problem.sample;
    let solutions: Vec<_> = solutions
        .iter()
        .filter(|(_, solution)| solution.size() == (problem.unknowns(), 1))
        .collect();
    let Some(x) = model.predictor() else {
        return Some(residual_plot(problem, solutions.last()?.1));
    };
    let points: Vec<(f64, f64)> = rows
        .plotted()
        .map(|i| (rows.data[(i, x)].to_f64(), rows.target[(i, 0)].to_f64()))
        .collect();
    let (low, high) = points
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), point| {
            (low.min(point.0), high.max(point.0))
        });
    let straight = model.kind == ModelKind::Matrix
        || model
            .columns
            .iter()
            .all(|column| column.as_constant().is_some() || column.as_name().is_some());
    let pieces = if straight && !solutions.is_empty() {
        8
    } else {
        CURVE_PIECES
    };
    let row_at = |at: Number| match model.kind {
        ModelKind::Matrix => Some(
            rows.design
                .select_rows([0])
                .with_entry((0, x), at)
                .entries()
                .to_vec(),
        ),
        _ => model.row_at(&[at]).map(|(row, _)| row),
    };
    let places = (0..=pieces)
        .map(|piece| low + (high - low) * piece as f64 / pieces as f64)
        .filter(|_| !solutions.is_empty());
    let places: Vec<(f64, Vec<Number>)> = places
        .filter_map(|at| Some((at, row_at(Number::from_f64(at)?)?)))
        .collect();
    let curve = |&&(tone, solution): &&(Tone, &Matrix)| {
        let rough = floats(solution);
        Curve {
            tone,
            points: places
                .iter()
                .map(|(at, row)| (*at, fitted(row, solution, &rough)))
                .collect(),
        }
    };
    let stems = solutions
        .last()
        .map(|(_, solution)| fitted_values(problem, solution))
        .unwrap_or_default();
    let (x_label, y_label) = (
        axis_label(problem, &model.variables[x].name),
        model.column_name(problem.unknowns()),
    );
    Some(Plot {
        x_label,
        y_label,
        points,
        curves: solutions.iter().map(curve).collect(),
        stems,
        focus: None,
    })
}

fn fitted_values(problem: &Problem, solution: &Matrix) -> Vec<f64> {
    let rough = floats(solution);
    problem
        .sample
        .plotted()
        .map(|i| fitted(problem.sample.design.row(i), solution, &rough))
        .collect()
}

/// The residuals against the predictor or, if there are several, against the fitted values.
pub fn residual_plot(problem: &Problem, solution: &Matrix) -> Plot {
    let (rows, x) = (&problem.sample, problem.model.predictor());
    let sign = if problem.residual == ResidualSign::Reversed {
        -1.0
    } else {
        1.0
    };
    let point = |(i, fitted): (usize, f64)| {
        let residual = rows.target[(i, 0)].to_f64() - fitted;
        (
            x.map_or(fitted, |x| rows.data[(i, x)].to_f64()),
            if residual.abs() < 1e-13 * fitted.abs() {
                0.0
            } else {
                sign * residual
            },
        )
    };
    let points: Vec<(f64, f64)> = rows
        .plotted()
        .zip(fitted_values(problem, solution))
        .map(point)
        .collect();
    let ends = [f64::min, f64::max].map(|pick| {
        (
            points
                .iter()
                .map(|point| point.0)
                .reduce(pick)
                .unwrap_or(0.0),
            0.0,
        )
    });
    Plot {
        x_label: axis_label(
            problem,
            x.map_or("fitted value", |x| &problem.model.variables[x].name),
        ),
        y_label: "residual".into(),
        curves: vec![Curve {
            tone: Tone::Right,
            points: ends.to_vec(),
        }],
        stems: vec![0.0; points.len()],
        points,
        focus: None,
    }
}
