//! A lesson's prose, with formulas in `{braces}` filled in from the problem.

use std::sync::Arc;

use super::format::Written;
use crate::document::{Document, Figure, Grid, Piece, Tone};
use crate::notation::template::{self, Part};
use crate::notation::{Error, Span, print};
use crate::problem::ResidualSign;
use crate::recipe::{Formula, Quantity, Work, sum_label};

#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    template: String,
    /// Where it stands in the lesson's file.
    pub span: Span,
}

/// What placeholders are filled from.
pub(super) struct Context<'a> {
    pub work: Work<'a>,
    /// The formula steps so far.
    pub formulas: &'a [Arc<Formula>],
    pub label: String,
    /// Whether results are blanked out.
    pub masked: bool,
}

impl From<&Written> for Text {
    fn from(written: &Written) -> Self {
        Self {
            template: written.get_ref().clone(),
            span: written.span(),
        }
    }
}

impl<'a> Context<'a> {
    /// For text that belongs to no step.
    pub fn of(work: &Work<'a>) -> Self {
        Self {
            work: work.clone(),
            formulas: &[],
            label: String::new(),
            masked: false,
        }
    }

    /// The placeholders that are words, and not formulas.
    fn words(&self, name: &str) -> Option<String> {
        let (problem, model) = (self.work.problem, &self.work.problem.model);
        let solution = || self.work.value(&Quantity::Solution);
        let either = |test: bool, yes: &str, no: &str| if test { yes } else { no }.to_owned();
        Some(match name {
            "label" => self.label.clone(),
            "model" => model.text.clone(),
            "names" => print::list(&model.unknowns),
            "slope_name" => model.unknowns[model.x_column()?].clone(),
            "intercept_name" => model.unknowns[model.constant?].clone(),
            "intercept_term" => {
                let constant = model.constant?;
                let factor = model.columns[constant].as_constant()?.value;
                print::combination(
                    [(factor, model.unknowns[constant].clone())],
                    print::friendly,
                )
            }
            "target_name" => model.column_name(problem.unknowns()),
            "fit" => model
                .equation(&solution()?, print::style_for(solution()?.entries(), false))
                .or_else(|| self.words("answer"))?,
            "answer" => Quantity::Solution.answer_text(&self.work, false)?,
            "system" => Quantity::Equations
                .answer_text(&self.work, false)?
                .replace("; ", "  and  "),
            "residual_rule" => either(
                problem.residual == ResidualSign::Reversed,
                "fitted minus measured",
                "measured minus fitted",
            ),
            "weighted" => either(
                problem.is_weighted(),
                " Multiply each term by its row's weight.",
                "",
            ),
            "row_pattern" => (0..problem.unknowns())
                .map(|j| model.column_name(j))
                .collect::<Vec<_>>()
                .join(", "),
            "ata_pattern" | "atb_pattern" => {
                let (count, is_square) = (problem.unknowns().min(4), name == "ata_pattern");
                let cells = crate::math::Matrix::from_fn(
                    count,
                    if is_square { count } else { 1 },
                    |i, j| (i, if is_square { j } else { problem.unknowns() }),
                );
                print::inline(&cells, |&cell| sum_label(problem, cell))
            }
            _ => return None,
        })
    }

    fn piece(&self, placeholder: &str, as_grid: bool) -> Result<Piece, Error> {
        let blank = Ok(Piece::Text("…".into()));
        if let Some(words) = self.words(placeholder.trim()) {
            return if self.masked && ["fit", "answer", "system"].contains(&placeholder.trim()) {
                blank
            } else {
                Ok(Piece::Text(words))
            };
        }
        // `{x:f}` is a factor, in brackets if it is negative or a fraction. `{x:3}` has three digits.
        let (formula, style) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        let digits = style
            .parse::<i32>()
            .ok()
            .filter(|digits| (1..=30).contains(digits));
        if digits.is_none() && !["", "f"].contains(&style) {
            return Err(Error::other(
                "After the colon comes f, or a number of digits.",
                formula.len()..placeholder.len(),
            ));
        }
        let formula = Formula::parse(formula, self.formulas)?;
        if self.masked && !formula.is_only_data() {
            return blank;
        }
        let value = formula.evaluate(&self.work)?;
        let usual = print::style_for(value.entries(), false);
        let cells = value.map(|number| {
            digits.map_or_else(|| usual(number), |digits| print::decimal(number, digits))
        });
        Ok(match print::inline(&cells, String::clone) {
            _ if as_grid && cells.entries().len() > 1 => Piece::Matrix(Grid::of_text(&cells)),
            text => Piece::Text(if style == "f" {
                print::factor(text)
            } else {
                text
            }),
        })
    }

    fn pieces(&self, line: &str, as_grid: bool) -> Result<Figure, (String, Error)> {
        let mut pieces: Figure = Vec::new();
        for part in template::parts(line).map_err(|error| (line.to_owned(), error))? {
            let piece = match part {
                Part::Text(text) => Piece::Text(text.to_owned()),
                Part::Placeholder(name, _) => self
                    .piece(name, as_grid)
                    .map_err(|error| (format!("{{{name}}}"), error.shifted(1)))?,
            };
            match (pieces.last_mut(), piece) {
                (Some(Piece::Text(before)), Piece::Text(text)) => *before += &text,
                (_, piece) => pieces.push(piece),
            }
        }
        let trim = |piece: Piece| match piece {
            Piece::Text(text) => Some(text.trim())
                .filter(|text| !text.is_empty())
                .map(|text| Piece::Text(text.to_owned())),
            grid => Some(grid),
        };
        Ok(pieces.into_iter().filter_map(trim).collect())
    }

    fn line(&self, line: &str) -> Result<String, (String, Error)> {
        Ok(self
            .pieces(line, false)?
            .into_iter()
            .filter_map(|piece| {
                if let Piece::Text(text) = piece {
                    Some(text)
                } else {
                    None
                }
            })
            .collect())
    }
}

impl Text {
    /// A blank line ends a paragraph, an indented line is working, and `$` starts a row of figures.
    /// An error comes with the piece of text that it points into.
    pub fn try_document(&self, context: &Context) -> Result<Document, (String, Error)> {
        let (mut document, mut paragraph) = (Document::default(), Vec::new());
        for line in self.template.lines().chain([""]) {
            if line.starts_with(|c: char| !c.is_whitespace() && c != '$') {
                paragraph.push(line.trim_end());
                continue;
            }
            document.say(context.line(&std::mem::take(&mut paragraph).join(" "))?);
            match line.strip_prefix('$') {
                Some(figures) => document.figures(
                    figures
                        .split("   ")
                        .map(|figure| context.pieces(figure, true))
                        .collect::<Result<Vec<_>, _>>()?,
                ),
                None if line.trim().is_empty() => document.gap(),
                None => document.working(context.line(line)?),
            };
        }
        document
            .blocks
            .pop_if(|block| *block == crate::document::Block::Gap);
        Ok(document)
    }

    pub fn document(&self, context: &Context) -> Document {
        self.try_document(context)
            .unwrap_or_else(|(_, error)| Document::of(Tone::Quiet, "", error.to_string()))
    }

    /// All on one line.
    pub fn line(&self, context: &Context) -> String {
        context
            .line(
                &self
                    .template
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" "),
            )
            .unwrap_or_default()
    }

    pub fn figure(&self, context: &Context) -> Figure {
        context.pieces(&self.template, true).unwrap_or_default()
    }
}
