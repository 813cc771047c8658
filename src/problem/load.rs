//! From a stated problem to its Gram matrix, one batch of rows at a time.

use std::sync::Arc;

use super::columns::Columns;
use super::typed::{self, numbers};
use super::{LONG_DATA, Model, Problem, Rows, Spec, Weighting, formula, preset};
use crate::document::{Fault, Key, Remedy};
use crate::files::{Files, MemoryFiles};
use crate::math::{GramSums, Matrix, Number};
use crate::notation::{ErrorKind, print};
use crate::table::{Batch, Column, LeftOut, Table};

/// Past this many numbers, the rows kept in memory are thinned out.
const KEPT_CELLS: usize = 120_000;
/// Elimination takes about unknowns³ × digits² steps. This allows 200 unknowns with 25-digit sums.
const MAX_SOLVING_WORK: f64 = 2e14;

/// Told the share of a file that has been read, from 0 to 1.
pub type OnProgress<'a> = &'a dyn Fn(f64);

impl Spec {
    /// For a problem that is typed out, and so needs no file.
    pub fn load(&self) -> Result<Problem, Fault> {
        self.load_from(&MemoryFiles::default(), &|_| {})
    }

    pub fn load_from(&self, files: &dyn Files, on_progress: OnProgress) -> Result<Problem, Fault> {
        match (&self.points, &self.data, &self.matrix, &self.target) {
            (Some(points), None, None, None) => self.load_points(points),
            (None, Some(path), None, None) => self.load_table(
                Table::open(files, path, &self.table_options())?,
                on_progress,
            ),
            (None, None, Some(matrix), target) => self.load_matrix(matrix, target.as_deref()),
            (None, None, None, None) => {
                Err(Fault::new("No problem is stated.").mended_by(Remedy::GiveProblem))
            }
            (None, None, ..) => {
                Err(Fault::new("There is a b, but no A.").mended_by(Remedy::GiveMatrix))
            }
            _ => Err(Fault::new("The data is given in more than one way.")
                .mended_by(Remedy::GiveOneProblem)),
        }
    }

    fn model_for(&self, columns: &[Column], weights: Option<usize>) -> Result<Model, Fault> {
        let (columns, model) = (
            Columns {
                all: columns,
                spec: self,
                weights,
            },
            self.model.as_deref().unwrap_or("line"),
        );
        preset::named(model, &columns).unwrap_or_else(|| formula::read(model, &columns))
    }

    pub fn load_table(&self, table: Table, on_progress: OnProgress) -> Result<Problem, Fault> {
        let columns = Columns {
            all: table.columns(),
            spec: self,
            weights: None,
        };
        let weights = self
            .weights
            .as_ref()
            .map(|name| columns.find(Key::Weights, name))
            .transpose()?;
        let mut folder = Folder::new(self, self.model_for(table.columns(), weights)?, "line");
        let wanted: Vec<usize> = folder
            .model
            .variables
            .iter()
            .map(|variable| variable.column)
            .chain(weights)
            .collect();
        let size = table.size;
        let left_out = for_each_batch(table, &wanted, |batch| {
            if let Some(size) = size {
                on_progress(batch.bytes_read as f64 / size as f64);
            }
            folder.add(&batch.columns(), &batch.lines)
        })?;
        folder.finish(left_out)
    }

    fn load_points(&self, text: &str) -> Result<Problem, Fault> {
        let points = typed::points(text)?;
        let names: Vec<String> = match (&self.columns, points.columns()) {
            (_, 1) => {
                return Err(
                    Fault::new("Write each point in brackets, as in (1,2) (2,3) (3,5).")
                        .in_value_of(Key::Points),
                );
            }
            (Some(names), _) => names
                .split(',')
                .map(|name| name.trim().to_owned())
                .collect(),
            (None, count @ ..=3) => ["x", "y", "z"][..count]
                .iter()
                .map(|&name| name.into())
                .collect(),
            (None, count) => (1..count)
                .map(|k| format!("x{k}"))
                .chain(["y".into()])
                .collect(),
        };
        if points.rows() == 1 && points.columns() > 3 && self.columns.is_none() {
            return Err(Fault::new(
                "This reads as one point. Write each point in brackets, as in (1,2) (2,3) (3,5).",
            )
            .in_value_of(Key::Points));
        }
        if names.len() != points.columns() {
            return Err(Fault::new(format!(
                "This has {}, but each point has {}.",
                print::count(names.len(), "name"),
                print::count(points.columns(), "number")
            ))
            .in_value_of(Key::Columns));
        }
        let columns: Vec<Column> = names
            .into_iter()
            .map(|name| Column {
                name,
                numeric: true,
            })
            .collect();
        let named = self
            .weights
            .as_ref()
            .filter(|weights| weights.trim_start().starts_with(char::is_alphabetic));
        let weights = named
            .map(|name| {
                Columns {
                    all: &columns,
                    spec: self,
                    weights: None,
                }
                .find(Key::Weights, name)
            })
            .transpose()?;
        self.load_typed(
            self.model_for(&columns, weights)?,
            &points,
            weights,
            "point",
        )
    }

    fn load_matrix(&self, matrix: &str, target: Option<&str>) -> Result<Problem, Fault> {
        if self.model.is_some() {
            return Err(
                Fault::new("A matrix is already the model, so it takes no other.")
                    .in_value_of(Key::Model),
            );
        }
        let target = match target {
            Some(target) => numbers(Key::Target, target, |_| true)?.upright(),
            None => {
                let design = numbers(Key::Matrix, matrix, |_| true)?.upright();
                Matrix::filled(design.rows(), &Number::ZERO)
            }
        };
        let design = numbers(Key::Matrix, matrix, |design| design.rows() == target.rows())?;
        let design = if design.rows() == target.rows() {
            design
        } else {
            design.upright()
        };
        let both = design
            .beside(&target)
            .filter(|_| target.columns() == 1)
            .ok_or_else(|| {
                let (rows, entries) = (
                    print::count(design.rows(), "row"),
                    print::count(target.entries().len(), "entry"),
                );
                Fault::new(format!(
                    "A has {rows}, but b has {entries}. Give b one entry for each row of A."
                ))
            })?;
        self.load_typed(preset::for_matrix(&design)?, &both, None, "row")
    }

    fn load_typed(
        &self,
        model: Model,
        table: &Matrix,
        weights: Option<usize>,
        place: &'static str,
    ) -> Result<Problem, Fault> {
        let wanted = model
            .variables
            .iter()
            .map(|variable| variable.column)
            .chain(weights);
        let mut columns: Vec<Vec<Number>> =
            wanted.map(|j| table.column(j).cloned().collect()).collect();
        if let (Some(text), None) = (&self.weights, weights) {
            let weights = numbers(Key::Weights, text, |weights| {
                weights.entries().len() == table.rows()
            })?;
            if weights.entries().len() != table.rows() {
                let (found, due) = (
                    print::count(weights.entries().len(), "number"),
                    print::count(table.rows(), place),
                );
                return Err(Fault::new(format!(
                    "This has {found} for {due}. Give one weight for each."
                ))
                .in_value_of(Key::Weights));
            }
            columns.push(weights.entries().to_vec());
        }
        let mut folder = Folder::new(self, model, place);
        folder.add(&columns, &Vec::from_iter(1..=table.rows()))?;
        folder.finish(LeftOut::default())
    }
}

/// One thread reads numbers while this one takes them in.
#[cfg(feature = "terminal")]
fn for_each_batch(
    table: Table,
    wanted: &[usize],
    mut take: impl FnMut(Batch) -> Result<(), Fault>,
) -> Result<LeftOut, Fault> {
    const BATCHES_AHEAD: usize = 8;
    std::thread::scope(|scope| {
        let (sender, batches) = std::sync::mpsc::sync_channel(BATCHES_AHEAD);
        let reader = scope.spawn(move || {
            // Sending fails only once `take` has, and then that fault is the one to report.
            let stopped = || Fault::new("Reading has stopped.");
            table.read_numbers(wanted, &mut |batch| {
                sender.send(batch).map_err(|_| stopped())
            })
        });
        for batch in batches {
            take(batch)?;
        }
        reader
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[cfg(not(feature = "terminal"))]
fn for_each_batch(
    table: Table,
    wanted: &[usize],
    mut take: impl FnMut(Batch) -> Result<(), Fault>,
) -> Result<LeftOut, Fault> {
    table.read_numbers(wanted, &mut take)
}

struct Folder<'a> {
    spec: &'a Spec,
    model: Model,
    /// What a row is called in a message.
    place: &'static str,
    sums: GramSums,
    count: usize,
    /// Every `stride`th row and the first few, each with its number: the data, the weights, then [A b].
    kept: Vec<(usize, Vec<Number>)>,
    stride: usize,
}

impl<'a> Folder<'a> {
    fn new(spec: &'a Spec, model: Model, place: &'static str) -> Self {
        Self {
            spec,
            sums: GramSums::new(model.unknowns.len() + 1),
            model,
            place,
            count: 0,
            kept: Vec::new(),
            stride: 1,
        }
    }

    fn weigh(&self, given: &Number) -> Number {
        if self.spec.weighting == Some(Weighting::Rows) {
            given * given
        } else {
            given.clone()
        }
    }

    /// `columns` are the variables and then any weights. `lines` number the rows.
    fn add(&mut self, columns: &[Vec<Number>], lines: &[usize]) -> Result<(), Fault> {
        let place = |row: usize| format!("{} {}", self.place, lines[row]);
        let values = self.model.evaluate(columns).map_err(|(row, term, why)| {
            Fault::new(format!(
                "At {}, {term} has no value. {} Remove that {}, or change the model.",
                place(row),
                ErrorKind::Undefined(why),
                self.place
            ))
        })?;
        let given = columns.get(self.model.variables.len());
        if let Some(row) = given.and_then(|weights| weights.iter().position(Number::is_negative)) {
            return Err(Fault::new(format!(
                "The weight at {} is negative. A weight is 0 or more.",
                place(row)
            )));
        }
        let weights: Option<Vec<Number>> =
            given.map(|weights| weights.iter().map(|weight| self.weigh(weight)).collect());
        let values: Vec<&[Number]> = values.iter().map(AsRef::as_ref).collect();
        check_size(
            lines.len(),
            values.iter().map(|column| {
                2 * column
                    .iter()
                    .step_by(64)
                    .map(Number::digits)
                    .max()
                    .unwrap_or(0)
            }),
        )?;
        self.sums.add(&values, weights.as_deref());
        let keeps = |index: usize, stride: usize| index < LONG_DATA || index & (stride - 1) == 0;
        let most = (KEPT_CELLS / (columns.len() + values.len())).max(4 * LONG_DATA);
        for row in 0..lines.len() {
            if keeps(self.count + row, self.stride) {
                let cells = columns
                    .iter()
                    .map(Vec::as_slice)
                    .chain(values.iter().copied())
                    .map(|column| column[row].clone());
                self.kept.push((self.count + row, cells.collect()));
            }
            // Once rows are lost, what is kept only serves for plots and samples.
            while self.kept.len()
                > if self.stride == 1 {
                    most
                } else {
                    most.min(4_000)
                }
            {
                self.stride *= 2;
                self.kept.retain(|(index, _)| keeps(*index, self.stride));
            }
        }
        self.count += lines.len();
        Ok(())
    }

    fn finish(self, left_out: LeftOut) -> Result<Problem, Fault> {
        if self.count == 0 {
            return Err(Fault::new(format!(
                "There are no rows of data to fit. {}",
                left_out.sentence().unwrap_or_default()
            )));
        }
        let gram = self.sums.finish();
        check_size(
            self.count,
            (0..gram.rows()).map(|j| {
                if gram[(j, j)].is_exact() {
                    gram[(j, j)].digits()
                } else {
                    0
                }
            }),
        )?;
        let part = |start: usize, width: usize| {
            Matrix::from_fn(self.kept.len(), width, |i, j| {
                self.kept[i].1[start + j].clone()
            })
        };
        let (variables, unknowns) = (self.model.variables.len(), self.model.unknowns.len());
        let given_weights = self.spec.weights.as_ref().map(|_| part(variables, 1));
        let start = variables + usize::from(given_weights.is_some());
        let weights = given_weights
            .as_ref()
            .map(|weights| weights.map(|weight| self.weigh(weight)));
        if weights.as_ref().is_some_and(Matrix::is_zero) && gram.is_zero() {
            return Err(Fault::new(
                "Every weight is 0, so there is nothing to fit. Give at least one point a weight.",
            ));
        }
        let rows = Arc::new(Rows {
            data: part(0, variables),
            design: part(start, unknowns),
            target: part(start + unknowns, 1),
            weights,
            given_weights,
        });
        let (residual, weighting) = (
            self.spec.residual.unwrap_or_default(),
            self.spec.weighting.unwrap_or_default(),
        );
        let problem = Problem {
            model: Arc::new(self.model),
            sample: rows.clone(),
            rows,
            count: self.count,
            left_out,
            has_target: self.spec.matrix.is_none() || self.spec.target.is_some(),
            gram,
            residual,
            weighting,
            fit: Arc::default(),
        };
        Ok(if problem.is_complete() {
            problem
        } else {
            problem.abridged()
        })
    }
}

/// Refuses a problem whose exact solution would take minutes, from the digits of each column's sum of squares.
fn check_size(rows: usize, digits: impl ExactSizeIterator<Item = u64>) -> Result<(), Fault> {
    let columns = digits.len() as f64;
    let rank = columns.min(rows as f64);
    let answer_digits = digits.sum::<u64>() as f64 * rank / columns;
    if rank * columns.powi(2) * answer_digits.powi(2) <= MAX_SOLVING_WORK {
        return Ok(());
    }
    Err(Fault::new(format!(
        "This is past the limit for exact solving: {} unknowns, with answers of about {answer_digits:.0} digits. Use fewer unknowns, or shorter numbers.",
        columns - 1.0
    )))
}
