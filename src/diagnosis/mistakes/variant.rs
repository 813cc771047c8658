//! One way of making a mistake.

use crate::document::Remedy;
use crate::math::{Matrix, Number};
use crate::recipe::{Patch, Quantity};

#[derive(Clone, Debug)]
pub(in crate::diagnosis) struct Variant {
    pub origin: Quantity,
    pub patches: Vec<Patch>,
    /// What its wording may mention.
    pub facts: Vec<(&'static str, Fact)>,
    /// The key of its wording, if that is not the usual one.
    pub form: Option<&'static str>,
    /// The terms that it would be added up from, if it is a sum over short data.
    pub terms: Option<Vec<Number>>,
    /// Whether only someone who writes out the matrix A can make it.
    pub needs_matrix: bool,
    /// For a learner whose book has the other convention.
    pub remedy: Option<Remedy>,
}

/// Kept apart from its text, which only a matching variant needs.
#[derive(Clone, Debug)]
pub(in crate::diagnosis) enum Fact {
    Text(String),
    Number(Number),
    Sum((usize, usize)),
    Column(usize),
    Variable(usize),
    Unknown(usize),
    Points(Vec<usize>),
    /// The term of a sum that belongs to this row of data.
    TermFor(usize),
    /// A place in a row or a list, counting from 0.
    Ordinal(usize),
}

impl Variant {
    /// One that changes nothing, and only has something to say.
    pub fn at(origin: &Quantity) -> Self {
        Self {
            origin: origin.clone(),
            patches: Vec::new(),
            facts: Vec::new(),
            form: None,
            terms: None,
            needs_matrix: false,
            remedy: None,
        }
    }

    pub fn of(origin: Quantity, value: Matrix) -> Self {
        Self::at(&origin).and(origin, value)
    }

    /// A that is laid out wrongly.
    pub fn of_layout(design: Matrix) -> Self {
        Self {
            needs_matrix: true,
            ..Self::of(Quantity::Design, design)
        }
    }

    pub fn and(mut self, quantity: Quantity, value: Matrix) -> Self {
        self.patches.push(Patch::Value(quantity, value));
        self
    }

    pub fn fact(mut self, name: &'static str, fact: Fact) -> Self {
        self.facts.push((name, fact));
        self
    }

    pub fn text(self, name: &'static str, text: impl Into<String>) -> Self {
        self.fact(name, Fact::Text(text.into()))
    }

    pub fn mended_by(mut self, remedy: Remedy) -> Self {
        self.remedy = Some(remedy);
        self
    }

    pub fn worded(self, form: &'static str) -> Self {
        Self {
            form: Some(form),
            ..self
        }
    }

    /// The one cell of the Gram matrix that it changes, with its new value.
    pub fn cell(&self) -> Option<((usize, usize), &Number)> {
        match self.patches.as_slice() {
            [Patch::Cell(cell, value)] => Some((*cell, value)),
            _ => None,
        }
    }

    /// The row of data that it speaks of.
    pub fn row(&self) -> Option<usize> {
        self.facts.iter().find_map(|(_, fact)| match fact {
            Fact::Points(rows) => rows.first().copied(),
            Fact::TermFor(row) => Some(*row),
            _ => None,
        })
    }
}
