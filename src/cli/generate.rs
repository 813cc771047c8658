//! `generate`.

use serde_json::{Map, Value, json};

use super::console::Console;
use super::outcome::Outcome;
use super::parsers::{family, level};
use crate::document::Fault;
use crate::generate::{Dice, Family, Level, Request};
use crate::math::Number;
use crate::notation::print;
use crate::problem::{ModelKind, Problem, Spec};
use crate::sheet::Sheet;

/// After this many repeats in a row, there are no more problems to find.
const MOST_REPEATS: usize = 200;

#[derive(clap::Args)]
pub(super) struct Generate {
    /// The kind of problem
    #[arg(long, value_parser = family(), default_value = "line")]
    model: Family,
    /// 1 for whole numbers, 2 for short decimals, 3 for any fractions
    #[arg(long, value_parser = level(), default_value = "2")]
    level: Level,
    /// The same seed gives the same problems [default: from the clock]
    #[arg(long)]
    seed: Option<u64>,
    /// How many problems, all different
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Generate {
    pub fn run(self, console: &Console) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| {
            std::time::UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.as_millis() as u64 % 1_000_000)
        });
        let (request, mut dice) = (
            Request {
                family: self.model,
                level: self.level,
                expose: Vec::new(),
            },
            Dice::new(seed, ""),
        );
        let (mut seen, mut problems) = (std::collections::HashSet::new(), Vec::new());
        console.with_progress("Generating", |progress| {
            while problems.len() < self.count as usize {
                progress(problems.len() as f64 / f64::from(self.count));
                let mut fresh = (0..MOST_REPEATS)
                    .map_while(|_| request.generate(&mut dice).ok())
                    .filter(|(spec, _)| seen.insert(Sheet::problem_lines(spec)));
                let (spec, problem) = fresh.next().ok_or_else(|| {
                    Fault::new(format!(
                        "There are only about {} such problems. Ask for fewer, or a higher --level.",
                        problems.len()
                    ))
                })?;
                problems.push(if self.json { as_json(&spec, &problem) } else { Sheet::problem_lines(&spec).into() });
            }
            Ok::<(), Fault>(())
        })?;
        if self.json {
            return Console::json(&problems);
        }
        let sheets = problems.iter().enumerate().map(|(index, lines)| {
            format!(
                "# Problem {} of seed {seed}\n{}",
                index + 1,
                lines.as_str().unwrap_or_default()
            )
        });
        Console::write(sheets.collect::<Vec<_>>().join("\n").as_bytes())
    }
}

fn as_json(spec: &Spec, problem: &Problem) -> Value {
    let texts =
        |numbers: &mut dyn Iterator<Item = &Number>| Value::from_iter(numbers.map(print::exact));
    let (model, rows) = (&problem.model, &problem.rows);
    let mut columns: Map<String, Value> = model
        .variables
        .iter()
        .enumerate()
        .map(|(j, variable)| (variable.name.clone(), texts(&mut rows.data.column(j))))
        .collect();
    columns.extend(
        rows.weights
            .as_ref()
            .map(|weights| ("w".to_owned(), texts(&mut weights.column(0)))),
    );
    match (model.kind, problem.is_weighted()) {
        (ModelKind::Matrix, _) => {
            let terms: Vec<String> = model
                .unknowns
                .iter()
                .zip(&model.variables)
                .map(|(unknown, column)| format!("{unknown}*{}", column.name))
                .collect();
            json!({"model": format!("b = {}", terms.join(" + ")), "columns": columns, "matrix": spec.matrix, "target": spec.target})
        }
        (_, true) => {
            json!({"model": model.text.replace('·', "*"), "columns": columns, "weights": "w"})
        }
        (_, false) => {
            json!({"model": model.text.replace('·', "*").replace('²', "^2"), "columns": columns})
        }
    }
}
