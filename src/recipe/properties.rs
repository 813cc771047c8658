//! What can be asked about quantities and the methods that pass through them, all read from
//! their descriptors.

use super::descriptor::{Extent, InGram, Label};
use super::work::Way;
use super::{Equivalence, Method, Quantity, Range, Work};
use crate::notation::Shape;
use crate::notation::print::{self, Math};
use crate::problem::Problem;

impl Quantity {
    pub fn ids() -> impl Iterator<Item = &'static str> {
        Self::NAMED.iter().map(|quantity| quantity.descriptor().id)
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::NAMED
            .iter()
            .find(|quantity| quantity.descriptor().id == id)
            .cloned()
    }

    /// Its id without any arguments, under which its usual wording is kept.
    pub fn kind(&self) -> &'static str {
        self.descriptor().id
    }

    pub fn id(&self) -> String {
        match self {
            Self::Prediction(at) => {
                let at: Vec<String> = at.iter().map(print::full).collect();
                format!("y({})", at.join(", "))
            }
            Self::Formula(formula) => formula.id.clone(),
            _ => self.kind().to_owned(),
        }
    }

    pub fn label(&self, problem: &Problem) -> String {
        self.symbol(problem).to_string()
    }

    /// Its label as mathematics.
    pub(super) fn symbol(&self, problem: &Problem) -> Math {
        match self.descriptor().label {
            Label::Fixed(name) => Math::name(name),
            Label::Computed(label) => label(self, problem),
        }
    }

    pub fn meaning(&self) -> &'static str {
        self.descriptor().meaning
    }

    /// Its label with statistics books' letters, where the model uses A, b or r for an unknown.
    pub fn distinct_label(&self, problem: &Problem) -> String {
        let mut label = self.label(problem);
        for (usual, other) in [("A", "X"), ("b", "y"), ("r", "e")] {
            let is_taken = problem.model.unknowns.iter().any(|name| name == usual);
            let is_in_letters = self.is_per_row() || self.is_per_unknown();
            if is_taken && is_in_letters && *self != Self::Equations {
                label = label.replace(usual, other);
            }
        }
        label
    }

    /// Sorting by this puts each quantity after those that it is worked from.
    pub fn position(&self) -> usize {
        let listed = match self {
            Self::Cell(_) => &Self::SumYy,
            _ => self,
        };
        let position = Self::NAMED.iter().position(|named| named == listed);
        position.unwrap_or(Self::NAMED.len())
    }

    pub fn equivalence(&self) -> Equivalence {
        self.descriptor().equivalence
    }

    pub fn range(&self) -> Range {
        self.descriptor().range
    }

    pub(super) fn way(&self, method: Method) -> &'static Way {
        let ways = self.descriptor().ways;
        let own = ways.iter().find(|way| way.methods.contains(&method));
        own.unwrap_or(&ways[0])
    }

    pub(super) fn sources_of(&self, way: &Way) -> Vec<Self> {
        match self {
            Self::Formula(formula) => formula.sources(),
            _ => way.sources.to_vec(),
        }
    }

    /// What `method` works this from directly.
    pub fn sources(&self, method: Method) -> Vec<Self> {
        self.sources_of(self.way(method))
    }

    /// Everything that `method` works this from, however indirectly.
    pub fn upstream(&self, method: Method) -> Vec<Self> {
        self.upstream_by(|quantity| quantity.sources(method))
    }

    /// Everything that any formula works this from, however indirectly.
    pub fn any_upstream(&self) -> Vec<Self> {
        self.upstream_by(|quantity| {
            let ways = quantity.descriptor().ways.iter();
            ways.flat_map(|way| quantity.sources_of(way)).collect()
        })
    }

    pub(super) fn upstream_by(&self, sources: impl Fn(&Self) -> Vec<Self>) -> Vec<Self> {
        let mut found = Vec::new();
        let mut waiting = sources(self);
        while let Some(next) = waiting.pop() {
            if !found.contains(&next) {
                waiting.extend(sources(&next));
                found.push(next);
            }
        }
        found
    }

    /// Whether it has a value only if b is given.
    pub fn needs_target(&self) -> bool {
        *self == Self::Target || self.any_upstream().contains(&Self::Target)
    }

    /// Whether it is the solution of a problem whose columns are dependent, and so has many.
    pub fn has_many_values(&self, problem: &Problem) -> bool {
        *self == Self::Solution && !problem.has_unique_fit()
    }

    /// Whether it has a row for each data point.
    pub fn is_per_row(&self) -> bool {
        self.descriptor().shape.0 == Extent::Rows
    }

    /// Whether it is copied from the data, and not worked from other steps.
    pub fn is_data(&self) -> bool {
        self.is_per_row() && self.sources(Method::default()).is_empty()
    }

    /// Whether it is one sum over the rows of A and b.
    pub fn is_sum(&self) -> bool {
        matches!(self.descriptor().in_gram, InGram::Sum(..) | InGram::OwnCell)
    }

    /// Whether its entries are sums in the Gram matrix.
    pub fn holds_sums(&self) -> bool {
        self.descriptor().in_gram != InGram::Nowhere
    }

    /// Whether working it out means going through every row.
    pub fn needs_every_row(&self) -> bool {
        let sources = self.sources(Method::default());
        !self.is_per_row() && sources.iter().any(Self::is_per_row)
    }

    /// Whether the answer is an expression in the unknowns.
    pub fn is_symbolic(&self) -> bool {
        matches!(self, Self::Formula(formula) if formula.symbolic)
    }

    /// The shape of the right answer.
    pub fn shape(&self, problem: &Problem) -> Shape {
        let (rows, columns) = self.descriptor().shape;
        if rows == Extent::OfValue {
            return match Work::new(problem).value(self) {
                Some(value) => Shape::of_size(value.rows(), value.columns()),
                None => Shape::Number,
            };
        }
        Shape::of_size(rows.on(problem), columns.on(problem))
    }

    /// Whether it has a row for each unknown.
    pub fn is_per_unknown(&self) -> bool {
        self.descriptor().shape.0 == Extent::Unknowns
    }

    /// The cell of the Gram matrix that an entry of this quantity is.
    pub fn gram_cell(&self, problem: &Problem, entry: (usize, usize)) -> Option<(usize, usize)> {
        match (self.descriptor().in_gram, self) {
            (InGram::Sum(first, second), _) => first.column(problem).zip(second.column(problem)),
            (InGram::OwnCell, Self::Cell(cell)) => Some(*cell),
            (InGram::Corner, _) => Some(entry),
            (InGram::RightSide, _) => Some((entry.0, problem.unknowns())),
            _ => None,
        }
    }
}

impl Method {
    /// Those of `methods` that pass through the most of `steps` on their way to x̂.
    pub fn best_for(steps: &[Quantity], methods: &[Self]) -> Vec<Self> {
        let counts: Vec<usize> = methods
            .iter()
            .map(|method| method.count_used(steps))
            .collect();
        let most = counts.iter().max();
        methods
            .iter()
            .zip(&counts)
            .filter(|(_, count)| Some(*count) == most)
            .map(|(method, _)| *method)
            .collect()
    }

    /// The commonest of the methods that pass through the most of `steps`.
    pub fn of_steps(steps: &[Quantity]) -> Self {
        let best = Self::best_for(steps, &Self::ALL);
        best.first().copied().unwrap_or(Self::NormalEquations)
    }

    fn count_used(self, steps: &[Quantity]) -> usize {
        let used = Quantity::Solution.upstream(self);
        steps.iter().filter(|step| used.contains(step)).count()
    }
}
