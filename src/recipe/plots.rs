//! The data and the fit as plots.

use crate::document::{Curve, Plot, Tone};
use crate::math::{Matrix, Number, dot};
use crate::problem::{ModelKind, Problem, ResidualSign};

/// Enough for a curve to look smooth at any size that is drawn.
const CURVE_PIECES: usize = 48;
/// A line is still cut up, since the terminal bounds its work on a piece that runs off the plot.
const LINE_PIECES: usize = 8;
/// If the terms outweigh their sum by more, a float's 16 digits leave too few to plot.
const WORST_CANCELLATION: f64 = 1e9;
/// A residual that is a smaller share of its fitted value is only floating point's rounding.
const ROUNDING_NOISE: f64 = 1e-13;

/// A solution, with its entries as floats for speed.
struct Fit<'a> {
    exact: &'a Matrix,
    rough: Vec<f64>,
}

impl<'a> Fit<'a> {
    fn new(solution: &'a Matrix) -> Self {
        Self {
            exact: solution,
            rough: solution.entries().iter().map(Number::to_f64).collect(),
        }
    }

    /// A row of A times the solution. It is done exactly if floats would cancel to noise.
    fn at(&self, row: &[Number]) -> f64 {
        let mut sum: f64 = 0.0;
        let mut size = 0.0;
        for (entry, value) in row.iter().zip(&self.rough) {
            let term = entry.to_f64() * value;
            sum += term;
            size += term.abs();
        }
        if size < WORST_CANCELLATION * sum.abs() || size == 0.0 {
            sum
        } else {
            dot(row, self.exact.entries()).to_f64()
        }
    }

    fn at_plotted_rows(&self, problem: &Problem) -> Vec<f64> {
        let rows = &problem.sample;
        rows.plotted()
            .map(|i| self.at(rows.design.row(i)))
            .collect()
    }
}

fn axis_label(problem: &Problem, name: &str) -> String {
    let shown = problem.sample.plotted().count();
    if shown < problem.count {
        format!("{name} ({shown} of {} rows)", problem.count)
    } else {
        name.to_owned()
    }
}

/// The least and the greatest x.
fn extent(points: &[(f64, f64)]) -> Option<[f64; 2]> {
    let across = points.iter().map(|point| point.0);
    Some([across.clone().reduce(f64::min)?, across.reduce(f64::max)?])
}

/// The points, with a curve for each solution and the residuals of the last.
/// With several predictors it shows the last solution's residuals instead, or nothing.
pub fn data_plot(problem: &Problem, solutions: &[(Tone, &Matrix)]) -> Option<Plot> {
    if !problem.has_target {
        return None;
    }
    let mut solutions = solutions.to_vec();
    solutions.retain(|(_, solution)| solution.size() == (problem.unknowns(), 1));
    let Some(x) = problem.model.predictor() else {
        return Some(residual_plot(problem, solutions.last()?.1));
    };
    let rows = &problem.sample;
    let points = rows
        .plotted()
        .map(|i| (rows.data[(i, x)].to_f64(), rows.target[(i, 0)].to_f64()));
    let mut plot = Plot {
        x_label: axis_label(problem, &problem.model.variables[x].name),
        y_label: problem.model.column_name(problem.unknowns()),
        points: points.collect(),
        ..Plot::default()
    };
    let Some(&(_, last)) = solutions.last() else {
        return Some(plot);
    };
    plot.stems = Fit::new(last).at_plotted_rows(problem);
    let places = curve_rows(problem, x, &plot.points);
    for (tone, solution) in solutions {
        let fit = Fit::new(solution);
        let points = places.iter().map(|(at, row)| (*at, fit.at(row))).collect();
        plot.curves.push(Curve { tone, points });
    }
    Some(plot)
}

fn is_straight(problem: &Problem) -> bool {
    let mut columns = problem.model.columns.iter();
    problem.model.kind == ModelKind::Matrix
        || columns.all(|column| column.as_constant().is_some() || column.as_name().is_some())
}

/// Evenly spaced values of variable `x` across the points, each with its row of A.
fn curve_rows(problem: &Problem, x: usize, points: &[(f64, f64)]) -> Vec<(f64, Vec<Number>)> {
    let Some([low, high]) = extent(points) else {
        return Vec::new();
    };
    let pieces = if is_straight(problem) {
        LINE_PIECES
    } else {
        CURVE_PIECES
    };
    (0..=pieces)
        .map(|piece| low + (high - low) * piece as f64 / pieces as f64)
        .filter_map(|at| Some((at, row_at(problem, x, at)?)))
        .collect()
}

fn row_at(problem: &Problem, x: usize, at: f64) -> Option<Vec<Number>> {
    let at = Number::from_f64(at)?;
    if problem.model.kind == ModelKind::Matrix {
        let first = problem.sample.design.select_rows([0]);
        return Some(first.with_entry((0, x), at).entries().to_vec());
    }
    let (row, _) = problem.model.row_at(&[at])?;
    Some(row)
}

fn residual(problem: &Problem, measured: f64, fitted: f64) -> f64 {
    if (measured - fitted).abs() < ROUNDING_NOISE * fitted.abs() {
        return 0.0;
    }
    match problem.residual {
        ResidualSign::Usual => measured - fitted,
        ResidualSign::Reversed => fitted - measured,
    }
}

/// The residuals against the predictor or, if there are several, against the fitted values.
pub fn residual_plot(problem: &Problem, solution: &Matrix) -> Plot {
    let rows = &problem.sample;
    let predictor = problem.model.predictor();
    let fitted_values = Fit::new(solution).at_plotted_rows(problem);
    let mut points = Vec::new();
    for (i, fitted) in rows.plotted().zip(fitted_values) {
        let across = predictor.map_or(fitted, |x| rows.data[(i, x)].to_f64());
        let measured = rows.target[(i, 0)].to_f64();
        points.push((across, residual(problem, measured, fitted)));
    }
    let zero_line = Curve {
        tone: Tone::Right,
        points: extent(&points)
            .iter()
            .flatten()
            .map(|&end| (end, 0.0))
            .collect(),
    };
    let name = predictor.map_or("fitted value", |x| &problem.model.variables[x].name);
    Plot {
        x_label: axis_label(problem, name),
        y_label: "residual".into(),
        curves: vec![zero_line],
        stems: vec![0.0; points.len()],
        points,
        focus: None,
    }
}
