//! `solve`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::console::Console;
use super::outcome::Outcome;
use super::problem_arguments::ProblemArguments;
use crate::document::{Fault, latex, markdown, svg};
use crate::math::Matrix;
use crate::notation::{Shape, print, read_values};
use crate::problem::Problem;
use crate::recipe::{Method, Quantity, Report, Work};

#[derive(clap::Args)]
pub(super) struct Solve {
    /// Show the worked solution
    #[arg(long)]
    steps: bool,
    /// The route that the worked solution takes
    #[arg(long, value_enum, default_value_t)]
    method: Route,
    /// Predict at this x, or at values such as "2, 5" for several predictors; it may be repeated
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    predict: Vec<String>,
    /// Write long fractions in full
    #[arg(long)]
    exact: bool,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    format: Format,
    /// Write the plot to this SVG file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemArguments,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Route {
    #[default]
    #[value(alias = "normal-equations")]
    Normal,
    Qr,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
}

fn prediction(problem: &Problem, text: &str) -> Result<Quantity, Fault> {
    let names: Vec<&String> = problem
        .model
        .predictors()
        .into_iter()
        .map(|index| &problem.model.variables[index].name)
        .collect();
    let values = read_values(text, Shape::of_size(names.len(), 1))
        .map_err(|error| Fault::in_text(text, error))?;
    let quantity = Quantity::Prediction(
        values
            .entries()
            .iter()
            .map(|typed| typed.value.clone())
            .collect(),
    );
    match Work::new(problem).value(&quantity) {
        Some(_) => Ok(quantity),
        None if values.entries().len() != names.len() => Err(Fault::new(format!(
            "Give one value for each of {}.",
            print::list(names)
        ))),
        None => Err(Fault::new(format!(
            "The model {} predicts no value there.",
            problem.model.text
        ))),
    }
}

impl Solve {
    pub fn run(self, console: &Console) -> Outcome {
        if self.plot.as_ref().is_some_and(|path| {
            !path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
        }) {
            return Err(Fault::new("--plot writes SVG, so give a name that ends in .svg.").into());
        }
        let problem = console.load(&self.problem.into())?;
        let report = Report::new(&problem, self.exact).ok_or(Fault::new(
            "These columns are too nearly dependent to solve. Leave one out.",
        ))?;
        let predictions = self
            .predict
            .iter()
            .map(|text| prediction(&problem, text).map_err(|fault| fault.within("--predict")));
        let predictions: Vec<Quantity> = predictions.collect::<Result<_, _>>()?;
        let by_qr = self.method == Route::Qr;
        if !problem.has_target && (!by_qr || self.plot.is_some()) {
            return Err(Fault::new(
                "A fit needs b: give it with --target. For Q and R alone, use --method qr.",
            )
            .into());
        }
        if by_qr {
            report
                .check_qr()
                .map_err(|fault| fault.within("--method qr"))?;
        }
        if let Some(path) = &self.plot {
            std::fs::write(path, svg::write(&report.plot()))
                .map_err(|error| Fault::of_file("write", path, &error))?;
        }
        if self.json {
            return Console::json(&as_json(&problem, &predictions, by_qr));
        }
        let document = match (self.steps, by_qr) {
            (_, true) => report.steps(Method::Qr, &predictions),
            (true, false) => report.steps(Method::NormalEquations, &predictions),
            (false, false) => report.summary(&predictions),
        };
        match self.format {
            Format::Text => console.show(&document),
            Format::Markdown => Console::write(markdown::write(&document).as_bytes()),
            Format::Latex => Console::write(latex::write(&document).as_bytes()),
        }
    }
}

fn as_json(problem: &Problem, predictions: &[Quantity], by_qr: bool) -> Value {
    let work = Work::new(problem);
    let rows = |matrix: Matrix| -> Vec<Vec<String>> {
        (0..matrix.rows())
            .map(|i| matrix.row(i).iter().map(print::exact).collect())
            .collect()
    };
    let matrix = |quantity: Quantity| work.value(&quantity).map(rows);
    let list = |quantity: Quantity| matrix(quantity).map(|rows| rows.concat());
    let number = |quantity: &Quantity| work.number(quantity).map(|number| print::exact(&number));
    let mut result = json!({
        "model": problem.model.text,
        "data": problem.model.variables.iter().map(|variable| &variable.name).collect::<Vec<_>>(),
        "unknowns": problem.model.unknowns,
        "rows": problem.count,
        "rows_skipped": problem.left_out.count(),
        "rank": problem.rank(),
        "exact": problem.gram.is_exact(),
        "ata": matrix(Quantity::Ata),
        "atb": list(Quantity::Atb),
        "solution": list(Quantity::Solution),
        "null_space": problem.fit().map(|fit| rows(fit.null_space.transpose())),
        "sse": number(&Quantity::Sse),
        "r_squared": number(&Quantity::RSquared),
    });
    if !predictions.is_empty() {
        result["predictions"] = predictions.iter().map(|at| (at.id(), number(at))).collect();
    }
    if by_qr {
        (result["q"], result["r_factor"], result["qtb"]) = (
            json!(matrix(Quantity::Q)),
            json!(matrix(Quantity::R)),
            json!(list(Quantity::Qtb)),
        );
    }
    result
}
