//! The fit, and the worked solution, as documents.

use super::Quantity::{
    Ata, Atb, Design, Fitted, Orthogonal, Orthogonality, Q, Qtb, R, Residual, Solution, Sse, Target,
};
use super::{Method, Quantity, Work, data_plot, data_summary, family_text, residual_plot};
use crate::document::{Block, Document, Fault, Piece, Plot, Tone};
use crate::math::{Matrix, Number};
use crate::notation::print;
use crate::problem::{LONG_DATA, ModelKind, Problem};

/// A heading of the worked solution, and the steps under it.
type Stage = (&'static str, &'static [Quantity]);

const SETTING_UP: &[Stage] = &[("Write A and b", &[Design, Target])];
const BY_NORMAL_EQUATIONS: &[Stage] = &[
    ("Multiply A by its transpose", &[Ata]),
    ("Multiply b by the transpose", &[Atb]),
    ("Solve the normal equations", &[Solution]),
];
const BY_QR: &[Stage] = &[
    ("Make the columns perpendicular", &[Orthogonal]),
    ("Scale them to length 1", &[Q]),
    ("Find R and Qᵀb", &[R, Qtb]),
    ("Solve Rx̂ = Qᵀb", &[Solution]),
];
const FACTORISING: &[Stage] = &[BY_QR[0], BY_QR[1], ("Find R", &[R])];
const CHECKING: &[Stage] = &[
    ("Find the residuals", &[Fitted, Residual]),
    (
        "Check that they are perpendicular to each column",
        &[Orthogonality],
    ),
    ("Add their squares", &[Sse]),
];

pub struct Report<'a> {
    work: Work<'a>,
    solution: Matrix,
    /// Whether long fractions are written out.
    in_full: bool,
}

/// Digits that a rounded result is printed with.
const RESULT_DIGITS: i32 = 12;

impl<'a> Report<'a> {
    pub fn new(problem: &'a Problem, in_full: bool) -> Option<Self> {
        Some(Self {
            work: Work::new(problem),
            solution: problem.fit()?.particular.clone(),
            in_full,
        })
    }

    /// As in `= 1/3 ≈ 0.333333`.
    fn result(&self, number: &Number) -> String {
        match print::full(number) {
            _ if print::is_shortened(number) && !(self.in_full && number.is_exact()) => {
                format!("≈ {}", print::decimal(number, RESULT_DIGITS))
            }
            full if full.contains(['/', '√']) => {
                format!("= {full} ≈ {}", print::decimal(number, 6))
            }
            full => format!("= {full}"),
        }
    }

    /// The model, and how its names and the rows were taken.
    pub fn statement(&self) -> Document {
        let (problem, mut document) = (self.work.problem, Document::default());
        let (model, rows) = (&problem.model, print::count(problem.count, "row"));
        let data = if !problem.has_target {
            "A".into()
        } else if model.kind == ModelKind::Matrix {
            "A and b".into()
        } else {
            print::list(model.variables.iter().map(|v| &v.name))
        };
        let weighted = if problem.is_weighted() {
            ", with weights"
        } else {
            ""
        };
        document.say(format!("Model: {}", model.text));
        document.aside(format!(
            "Data: {data} ({rows}{weighted}). Unknowns: {}.",
            print::list(&model.unknowns)
        ));
        document.say(problem.left_out.sentence().unwrap_or_default());
        document
    }

    pub fn equation(&self) -> Option<String> {
        self.work.problem.model.equation(
            &self.solution,
            print::style_for(self.solution.entries(), self.in_full),
        )
    }

    /// The solution, E and R².
    pub fn results(&self, predictions: &[Quantity]) -> Document {
        let (problem, mut document) = (self.work.problem, Document::default());
        document.note(Tone::Strong, "", self.equation().unwrap_or_default());
        for (name, value) in problem.model.unknowns.iter().zip(self.solution.entries()) {
            document.working(format!("{name} {}", self.result(value)));
        }
        document.append(self.dependence()).gap();
        for (quantity, meaning) in [
            (Quantity::Sse, "sum of squared residuals"),
            (Quantity::RSquared, "share of the variation explained"),
        ] {
            if let Some(value) = self.work.number(&quantity) {
                document.working(format!(
                    "{} {}   ({meaning})",
                    quantity.label(problem),
                    self.result(&value)
                ));
            }
        }
        for prediction in predictions {
            let Quantity::Prediction(at) = prediction else {
                continue;
            };
            let names = problem
                .model
                .predictors()
                .into_iter()
                .map(|index| &problem.model.variables[index].name);
            let place = print::list(
                names
                    .zip(at)
                    .map(|(name, value)| format!("{name} = {}", print::friendly(value))),
            );
            if let Some((name, value)) = problem
                .model
                .predicted_name()
                .zip(self.work.number(prediction))
            {
                document.working(format!("At {place}: {name} {}", self.result(&value)));
            }
        }
        if !problem.gram.is_exact() {
            document.aside(format!("Some values are irrational or very long, so these results are good to {RESULT_DIGITS} digits, not exact."));
        } else if !self.in_full && self.solution.entries().iter().any(print::is_shortened) {
            document.aside("The fit is exact: “solve --exact” writes its fractions in full.");
        }
        document
    }

    /// Which columns depend on which, and every solution.
    pub fn dependence(&self) -> Document {
        let (problem, mut document) = (self.work.problem, Document::default());
        let Some(fit) = problem.fit().filter(|fit| !fit.free.is_empty()) else {
            return document;
        };
        let name = |j: usize| format!("column {}", j + 1);
        document.gap().say(format!(
            "The columns of A are dependent (rank {} of {}), so many solutions fit equally well.",
            problem.rank(),
            problem.unknowns()
        ));
        for (k, &free) in fit.free.iter().enumerate() {
            let terms = (0..problem.unknowns())
                .filter(|&j| j != free)
                .map(|j| (-&fit.null_space[(j, k)], name(j)));
            document.working(format!(
                "{} (for {}) = {}",
                name(free),
                problem.model.unknowns[free],
                print::combination(terms, print::friendly)
            ));
        }
        document.say("They are all of this form, for any value of each t:");
        document.working(format!(
            "({}) = {}",
            problem.model.unknowns.join(", "),
            family_text(&self.solution, &fit.null_space)
        ));
        document
    }

    /// The data with the fit or, with several predictors, the residuals.
    pub fn plot(&self) -> Plot {
        data_plot(self.work.problem, &[(Tone::Right, &self.solution)]).unwrap_or_default()
    }

    pub fn summary(&self, predictions: &[Quantity]) -> Document {
        let mut document = self.statement();
        document.gap().append(self.results(predictions));
        if self
            .work
            .number(&Quantity::Sse)
            .is_some_and(|sse| !sse.is_zero())
        {
            document.gap().push(Block::Plot(residual_plot(
                self.work.problem,
                &self.solution,
            )));
        }
        document
    }

    /// Refuses a problem that [`Method::Qr`] cannot be shown on.
    pub fn check_qr(&self) -> Result<(), Fault> {
        const MOST_ROWS: usize = 120;
        if self.work.problem.count <= MOST_ROWS && self.work.value(&Quantity::Q).is_some() {
            return Ok(());
        }
        Err(Fault::new(format!(
            "It needs independent columns, no weights and at most {MOST_ROWS} rows. The usual method is just as exact."
        )))
    }

    pub fn steps(&self, method: Method, predictions: &[Quantity]) -> Document {
        let problem = self.work.problem;
        let mut stages: Vec<&Stage> = Vec::new();
        if problem.model.kind != ModelKind::Matrix {
            stages.extend(SETTING_UP);
        }
        if !problem.has_target {
            stages.extend(FACTORISING);
        } else if method.uses_gram_schmidt() {
            stages.extend(BY_QR.iter().chain(CHECKING));
        } else {
            stages.extend(BY_NORMAL_EQUATIONS.iter().chain(CHECKING));
        }
        // Long data shows its first rows only, but Gram–Schmidt has to work through them all.
        let abridged = problem.clone().abridged();
        let shown = if method.uses_gram_schmidt() {
            problem
        } else {
            &abridged
        };
        let work = Work::new(shown).by(method);
        let mut document = self.statement();
        document.append(data_summary(problem));
        for (index, (title, quantities)) in stages.into_iter().copied().enumerate() {
            document.heading(format!("{}. {title}", index + 1));
            for line in quantities
                .iter()
                .flat_map(|quantity| work.working(quantity))
            {
                document.working(line);
            }
            let figures = quantities.iter().filter(|quantity| **quantity != Sse);
            document.figures(figures.filter_map(|quantity| self.figure(&work, quantity)));
        }
        if problem.has_target {
            document
                .heading("The fit")
                .append(self.results(predictions))
                .gap()
                .push(Block::Plot(self.plot()));
        }
        document
    }

    /// Long data shows its first rows only.
    fn figure(&self, work: &Work, quantity: &Quantity) -> Option<Vec<Piece>> {
        let problem = work.problem;
        let value = work.value(quantity)?;
        if !quantity.is_per_row() || problem.count <= LONG_DATA {
            return Some(quantity.figure(problem, &value, self.in_full));
        }
        let first_rows = value.select_rows(0..value.rows().min(3));
        let mut figure = quantity.figure(problem, &first_rows, self.in_full);
        figure.push(Piece::Text("(first rows)".into()));
        Some(figure)
    }
}
