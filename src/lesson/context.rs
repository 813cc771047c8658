//! What the `{placeholders}` of a lesson's prose are filled from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::document::{Grid, Piece};
use crate::math::Matrix;
use crate::notation::print::typeset;
use crate::notation::{Error, Span, print};
use crate::problem::{Problem, ResidualSign};
use crate::recipe::{Formula, Method, Quantity, Work, sum_label};

/// A larger pattern of sums would not fit on a line, and shows nothing new.
const LARGEST_PATTERN: usize = 4;
/// The digits that `{x:3}` may ask for.
const DIGITS: RangeInclusive<i32> = 1..=30;
/// The placeholders in words that give a result away.
const RESULTS: [&str; 3] = ["fit", "answer", "system"];

/// What a step's formulas and words can refer to, whatever the problem.
#[derive(Default)]
pub(super) struct Scope {
    pub id: String,
    /// Where the id stands in the lesson's file.
    pub span: Span,
    /// The label that the author states.
    pub label: Option<String>,
    pub quantity: Option<Quantity>,
    /// The formula steps of this part, up to this one.
    pub formulas: Vec<Arc<Formula>>,
    /// How this part of the lesson solves.
    pub method: Method,
}

/// A step on one problem.
pub(super) struct Context<'a> {
    pub work: Work<'a>,
    pub scope: &'a Scope,
    /// Whether results are blanked out.
    pub masked: bool,
}

/// How a placeholder's numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Usual,
    /// In brackets if it is negative or a fraction.
    Factor,
    Digits(i32),
}

/// How a placeholder's matrix is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Inline,
    Grid,
}

impl Scope {
    pub fn label(&self, problem: &Problem) -> String {
        match (&self.label, &self.quantity) {
            (Some(label), _) => problem.model.with_own_names(label),
            (None, Some(quantity)) => quantity.label(problem),
            (None, None) => self.id.clone(),
        }
    }

    pub fn on<'a>(&'a self, work: &Work<'a>) -> Context<'a> {
        Context {
            work: work.clone(),
            scope: self,
            masked: false,
        }
    }
}

impl Style {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "" => Some(Self::Usual),
            "f" => Some(Self::Factor),
            _ => {
                let digits = text.parse().ok().filter(|digits| DIGITS.contains(digits));
                digits.map(Self::Digits)
            }
        }
    }
}

impl Context<'_> {
    pub fn label(&self) -> String {
        self.scope.label(self.work.problem)
    }

    /// What `{placeholder}` stands for.
    pub fn fill(&self, placeholder: &str, layout: Layout) -> Result<Piece, Error> {
        let blank = Piece::Text("…".into());
        let name = placeholder.trim();
        if let Some(words) = self.words(name) {
            if self.masked && RESULTS.contains(&name) {
                return Ok(blank);
            }
            return Ok(Piece::Text(words));
        }
        let (formula, style) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let Some(style) = Style::parse(style) else {
            return Err(Error::other(
                "After the colon comes f, or a number of digits.",
                formula.len()..placeholder.len(),
            ));
        };
        let formula = Formula::parse(formula, &self.scope.formulas)?;
        if self.masked && !formula.is_only_data() {
            return Ok(blank);
        }
        Ok(value_piece(&formula.evaluate(&self.work)?, style, layout))
    }

    /// The placeholders that are words, and not formulas.
    fn words(&self, name: &str) -> Option<String> {
        let problem = self.work.problem;
        let model = &problem.model;
        Some(match name {
            "label" => self.label(),
            "model" => model.text.clone(),
            "names" => print::list(&model.unknowns),
            "slope_name" => model.unknowns[model.x_column()?].clone(),
            "intercept_name" => model.unknowns[model.constant?].clone(),
            "intercept_term" => intercept_term(problem)?,
            "target_name" => model.column_name(problem.unknowns()),
            "fit" => self.fit()?,
            "answer" => Quantity::Solution.answer_text(&self.work, false)?,
            "system" => self.system()?,
            "residual_rule" if problem.residual == ResidualSign::Reversed => {
                "fitted minus measured".into()
            }
            "residual_rule" => "measured minus fitted".into(),
            "weighted" if problem.is_weighted() => {
                " Multiply each term by its row's weight.".into()
            }
            "weighted" => String::new(),
            "row_pattern" => row_pattern(problem),
            "ata_pattern" => ata_pattern(problem),
            "atb_pattern" => atb_pattern(problem),
            _ => return None,
        })
    }

    fn fit(&self) -> Option<String> {
        let solution = self.work.value(&Quantity::Solution)?;
        let style = print::style_for(solution.entries(), false);
        let equation = self.work.problem.model.equation(&solution, style);
        equation.or_else(|| Quantity::Solution.answer_text(&self.work, false))
    }

    fn system(&self) -> Option<String> {
        let system = self.work.value(&Quantity::Equations)?;
        let number = print::style_for(system.entries(), false);
        let unknowns = &self.work.problem.model.unknowns;
        let mut equations = Vec::new();
        for row in 0..system.rows() {
            let (right, left) = system.row(row).split_last()?;
            let terms = left.iter().cloned().zip(unknowns.iter().cloned());
            let left = print::combination(terms, &number);
            equations.push(format!("{left} = {}", number(right)));
        }
        Some(equations.join("  and  "))
    }
}

fn value_piece(value: &Matrix, style: Style, layout: Layout) -> Piece {
    let cells = match style {
        Style::Digits(digits) => value.map(|number| typeset::decimal(number, digits)),
        Style::Usual | Style::Factor => Grid::of_numbers(value, false).entries,
    };
    if layout == Layout::Grid && cells.entries().len() > 1 {
        return Piece::Matrix(Grid::new(cells));
    }
    let text = print::inline(&cells, ToString::to_string);
    if style == Style::Factor {
        return Piece::Text(print::factor(text));
    }
    Piece::Text(text)
}

fn intercept_term(problem: &Problem) -> Option<String> {
    let model = &problem.model;
    let constant = model.constant?;
    let factor = model.columns[constant].as_constant()?.value;
    let term = (factor, model.unknowns[constant].clone());
    Some(print::combination([term], print::friendly))
}

fn row_pattern(problem: &Problem) -> String {
    let names: Vec<String> = (0..problem.unknowns())
        .map(|column| problem.model.column_name(column))
        .collect();
    names.join(", ")
}

fn ata_pattern(problem: &Problem) -> String {
    let size = problem.unknowns().min(LARGEST_PATTERN);
    let labels = Matrix::from_fn(size, size, |i, j| sum_label(problem, (i, j)));
    print::inline(&labels, String::clone)
}

fn atb_pattern(problem: &Problem) -> String {
    let size = problem.unknowns().min(LARGEST_PATTERN);
    let labels = Matrix::from_fn(size, 1, |i, _| sum_label(problem, (i, problem.unknowns())));
    print::inline(&labels, String::clone)
}
