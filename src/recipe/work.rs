//! A problem with some values put in place of the computed ones, worked by one method.
//!
//! With no patches this is the right answer. With the learner's answers it carries errors forward,
//! and with a mistake it shows where that mistake leads.

mod inputs;
mod way;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub(super) use inputs::{Inputs, constant, single};
pub(super) use way::{Way, no_working};

use super::{Method, Quantity, Trace};
use crate::math::{Matrix, Number};
use crate::notation::print::Math;
use crate::problem::Problem;

/// With more unknowns, the lines of working would fill pages.
const MOST_UNKNOWNS_SHOWN: usize = 5;

#[derive(Clone, Debug)]
pub enum Patch {
    Value(Quantity, Matrix),
    /// A cell of the Gram matrix, and its mirror image.
    Cell((usize, usize), Number),
    /// ±1 for each column of Q.
    Signs(Matrix),
}

#[derive(Clone)]
pub struct Work<'a> {
    pub problem: &'a Problem,
    method: Method,
    /// One quantity that is worked by another formula than the method's.
    detour: Option<(Quantity, &'static Way)>,
    patches: Vec<Rc<Patch>>,
    /// The Gram matrix of the rows, before any cell is patched.
    of_rows: Rc<OnceCell<Option<Matrix>>>,
    gram: OnceCell<Option<Matrix>>,
    known: RefCell<Vec<(Quantity, Option<Rc<Matrix>>)>>,
}

impl Patch {
    pub fn changes_rows(&self) -> bool {
        matches!(
            self,
            Self::Value(Quantity::Design | Quantity::Target | Quantity::Weights, _)
        )
    }

    fn changes_cells(&self) -> bool {
        match self {
            Self::Cell(..) => true,
            Self::Value(quantity, _) => quantity.holds_sums(),
            Self::Signs(_) => false,
        }
    }
}

impl<'a> Work<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            method: Method::NormalEquations,
            detour: None,
            patches: Vec::new(),
            of_rows: Rc::default(),
            gram: OnceCell::new(),
            known: RefCell::default(),
        }
    }

    /// The same work by `method`, or by the normal equations if that does not suit the problem.
    pub fn by(&self, method: Method) -> Self {
        let mut work = self.with([]);
        work.detour = None;
        work.method = if method.applies_to(self.problem) {
            method
        } else {
            Method::NormalEquations
        };
        work
    }

    /// A later patch wins over an earlier one.
    pub fn with(&self, patches: impl IntoIterator<Item = Patch>) -> Self {
        let mut work = Self {
            patches: self.patches.clone(),
            detour: self.detour.clone(),
            of_rows: self.of_rows.clone(),
            gram: OnceCell::new(),
            known: RefCell::default(),
            ..*self
        };
        for patch in patches {
            if patch.changes_rows() {
                work.of_rows = Rc::default();
            }
            work.patches.push(Rc::new(patch));
        }
        work
    }

    pub fn with_value(&self, quantity: Quantity, value: Matrix) -> Self {
        self.with([Patch::Value(quantity, value)])
    }

    pub fn method(&self) -> Method {
        self.method
    }

    /// This work by each of `methods`, and by each other formula for `quantity`. No two are alike.
    pub fn routes(&self, quantity: &Quantity, methods: &[Method]) -> Vec<Self> {
        let mut routes: Vec<Self> = Vec::new();
        for &method in methods {
            let route = self.by(method);
            if !routes.iter().any(|other| other.is_like(&route, quantity)) {
                routes.push(route);
            }
        }
        for way in &quantity.descriptor().ways[1..] {
            let is_taken = routes
                .iter()
                .any(|route| std::ptr::eq(route.way(quantity), way));
            if way.methods.is_empty() && !is_taken {
                let mut route = self.by(methods.first().copied().unwrap_or(self.method));
                route.detour = Some((quantity.clone(), way));
                routes.push(route);
            }
        }
        routes
    }

    fn is_like(&self, other: &Self, quantity: &Quantity) -> bool {
        let steps = self.upstream(quantity);
        let mut steps = steps.iter().chain([quantity]);
        steps.all(|step| std::ptr::eq(self.way(step), other.way(step)))
    }

    fn way(&self, quantity: &Quantity) -> &'static Way {
        match &self.detour {
            Some((own, way)) if own == quantity => way,
            _ => quantity.way(self.method),
        }
    }

    /// What `quantity` is worked from here directly.
    pub fn sources(&self, quantity: &Quantity) -> Vec<Quantity> {
        quantity.sources_of(self.way(quantity))
    }

    /// Everything that `quantity` is worked from here.
    pub fn upstream(&self, quantity: &Quantity) -> Vec<Quantity> {
        quantity.upstream_by(|step| self.sources(step))
    }

    /// `None` if it is undefined.
    pub fn value(&self, quantity: &Quantity) -> Option<Matrix> {
        self.shared_value(quantity).map(Rc::unwrap_or_clone)
    }

    pub fn number(&self, quantity: &Quantity) -> Option<Number> {
        self.shared_value(quantity)?.as_scalar().cloned()
    }

    pub(super) fn shared_value(&self, quantity: &Quantity) -> Option<Rc<Matrix>> {
        if let Some((_, value)) = self.known.borrow().iter().find(|(own, _)| own == quantity) {
            return value.clone();
        }
        let value = self.compute(quantity).map(Rc::new);
        self.known
            .borrow_mut()
            .push((quantity.clone(), value.clone()));
        value
    }

    fn compute(&self, quantity: &Quantity) -> Option<Matrix> {
        if !self.problem.has_target && quantity.needs_target() {
            return None;
        }
        // A given value that is part of the Gram matrix is read back from it, since a later patch
        // may have changed one of its cells.
        if let Some(given) = self.given(quantity)
            && self.cells_of(quantity, given).is_none()
        {
            return Some(given.clone());
        }
        let way = self.way(quantity);
        let inputs = Inputs {
            work: self,
            quantity,
        };
        if let Some(shortcut) = &way.shortcut {
            let is_bypassed = shortcut.bypasses.iter().any(|source| self.is_given(source));
            if !(is_bypassed && self.problem.has_all_rows()) {
                return (shortcut.value)(&inputs);
            }
        }
        Some((way.trace)(&inputs)?.map(|trace| trace.value().clone()))
    }

    /// How each entry of `quantity` is worked from the earlier steps.
    pub fn trace(&self, quantity: &Quantity) -> Option<Matrix<Trace>> {
        self.shared_value(quantity)?;
        (self.way(quantity).trace)(&Inputs {
            work: self,
            quantity,
        })
    }

    /// The trace as lines of working. There are none for a quantity that is only written down.
    pub fn lines(&self, quantity: &Quantity) -> Vec<Math> {
        if self.problem.unknowns() > MOST_UNKNOWNS_SHOWN {
            return Vec::new();
        }
        let inputs = Inputs {
            work: self,
            quantity,
        };
        self.trace(quantity)
            .and_then(|traces| (self.way(quantity).working)(&inputs, &traces))
            .unwrap_or_default()
    }

    pub(super) fn given(&self, quantity: &Quantity) -> Option<&Matrix> {
        self.patches
            .iter()
            .rev()
            .find_map(|patch| match patch.as_ref() {
                Patch::Value(own, value) if own == quantity => Some(value),
                _ => None,
            })
    }

    pub fn is_given(&self, quantity: &Quantity) -> bool {
        self.given(quantity).is_some()
    }

    pub(super) fn signs(&self) -> Option<&Matrix> {
        self.patches.iter().find_map(|patch| match patch.as_ref() {
            Patch::Signs(signs) => Some(signs),
            _ => None,
        })
    }

    pub(super) fn is_unpatched(&self) -> bool {
        self.patches
            .iter()
            .all(|patch| matches!(patch.as_ref(), Patch::Signs(_)))
    }

    pub fn design(&self) -> &Matrix {
        self.given(&Quantity::Design)
            .unwrap_or(&self.problem.rows.design)
    }

    pub fn target(&self) -> &Matrix {
        self.given(&Quantity::Target)
            .unwrap_or(&self.problem.rows.target)
    }

    pub fn weights(&self) -> Option<&Matrix> {
        self.given(&Quantity::Weights)
            .or(self.problem.rows.weights.as_ref())
    }

    /// The column of A that the sums call x.
    pub fn x(&self) -> Option<Matrix> {
        let column = self.problem.model.x_column()?;
        self.design().get(0, column)?;
        Some(self.design().select_columns([column]))
    }

    /// Each row times its weight.
    pub fn weighted<'m>(&self, rows: &'m Matrix) -> Option<Cow<'m, Matrix>> {
        match self.weights() {
            Some(weights) => rows.rows_scaled(weights).map(Cow::Owned),
            None => Some(Cow::Borrowed(rows)),
        }
    }

    /// The Gram matrix that A, b and the weights give.
    pub fn gram_of_rows(&self) -> Option<&Matrix> {
        if !self.patches.iter().any(|patch| patch.changes_rows()) {
            return Some(&self.problem.gram);
        }
        self.of_rows
            .get_or_init(|| {
                self.problem
                    .gram_with(self.design(), self.target(), self.weights())
            })
            .as_ref()
    }

    /// The Gram matrix with every patched cell in place.
    pub fn gram(&self) -> Option<&Matrix> {
        if !self.patches.iter().any(|patch| patch.changes_cells()) {
            return self.gram_of_rows();
        }
        self.gram.get_or_init(|| self.patched_gram()).as_ref()
    }

    fn patched_gram(&self) -> Option<Matrix> {
        let mut gram = self.gram_of_rows()?.clone();
        for patch in &self.patches {
            let cells = match patch.as_ref() {
                Patch::Cell((i, j), value) => vec![((*i, *j), value), ((*j, *i), value)],
                Patch::Value(quantity, value) => match self.cells_of(quantity, value) {
                    Some(cells) => cells,
                    None => continue,
                },
                Patch::Signs(_) => continue,
            };
            for (cell, value) in cells {
                if gram.get(cell.0, cell.1).is_some() {
                    gram[cell] = value.clone();
                }
            }
        }
        Some(gram)
    }

    /// The cells of the Gram matrix that a value of `quantity` fills, if it fits there.
    fn cells_of<'v>(
        &self,
        quantity: &Quantity,
        value: &'v Matrix,
    ) -> Option<Vec<((usize, usize), &'v Number)>> {
        if !quantity.holds_sums() {
            return None;
        }
        let unknowns = self.gram_of_rows()?.rows() - 1;
        let entries = value.positions().map(|entry| (entry, &value[entry]));
        match quantity {
            Quantity::Ata if value.size() == (unknowns, unknowns) => Some(entries.collect()),
            Quantity::Atb if value.size() == (unknowns, 1) => Some(
                entries
                    .flat_map(|((i, _), entry)| [((i, unknowns), entry), ((unknowns, i), entry)])
                    .collect(),
            ),
            sum if sum.is_sum() && unknowns == self.problem.unknowns() => {
                let total = value.as_scalar()?;
                let cells = self.problem.same_sums(sum.gram_cell(self.problem, (0, 0))?);
                Some(cells.into_iter().map(|cell| (cell, total)).collect())
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Spec;
    use crate::recipe::{Operation, Tape};

    fn problems() -> Vec<Problem> {
        let points = Spec::of_points("(1,7) (2,2.5) (4,5) (5,13) (7,11)");
        let models = [
            "line",
            "origin",
            "quadratic",
            "y = 2a + bx",
            "y = 1 + kx",
            "ln(y) = k + r*x",
            "y = a + bx + 2c*x",
        ];
        let mut specs = models
            .map(|model| Spec {
                model: Some(model.into()),
                ..points.clone()
            })
            .to_vec();
        specs.push(Spec {
            weights: Some("3 1 2 5 1".into()),
            ..points
        });
        specs.iter().map(|spec| spec.load().unwrap()).collect()
    }

    fn reads_only(trace: &Trace, sources: &[Quantity]) -> bool {
        match trace.operation() {
            Operation::Entry(source, _) => {
                sources.contains(source) || matches!(source, Quantity::Cell(_))
            }
            _ => trace
                .operands()
                .into_iter()
                .all(|operand| reads_only(operand, sources)),
        }
    }

    /// The formulas are independent of each other and of the kernels, so each checks the rest.
    #[test]
    fn every_formula_gives_the_same_value_from_its_stated_sources() {
        let prediction = Quantity::Prediction(vec![3.into()]);
        for problem in problems() {
            let truth = Work::new(&problem);
            for quantity in Quantity::NAMED.iter().chain([&prediction]) {
                let Some(value) = truth.value(quantity) else {
                    continue;
                };
                let place = format!("{} for {}", quantity.id(), problem.model.text);
                assert!(truth.trace(quantity).is_some(), "{place}");
                for route in truth.routes(quantity, &Method::ALL) {
                    let Some(traces) = route.trace(quantity) else {
                        continue;
                    };
                    if problem.has_unique_fit() {
                        assert_eq!(traces.map(|trace| trace.value().clone()), value, "{place}");
                    }
                    let sources = route.sources(quantity);
                    assert!(
                        traces
                            .entries()
                            .iter()
                            .all(|trace| reads_only(trace, &sources)),
                        "{place}"
                    );
                    assert!(
                        sources
                            .iter()
                            .all(|source| source.position() < quantity.position()),
                        "{place}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_tape_carries_a_change_as_a_patch_does() {
        let problem = Spec::of_points("(1,2) (2,3) (3,5)").load().unwrap();
        for route in Work::new(&problem).routes(
            &Quantity::Solution,
            &[Method::NormalEquations, Method::Sums],
        ) {
            let tape = Tape::new(&route, &Quantity::Solution).unwrap();
            let sum_xy = tape
                .cells()
                .iter()
                .rposition(|cell| cell.step == Quantity::SumXy)
                .unwrap();
            let mut values = tape.values();
            tape.replay(&mut values, &tape.downstream(&[sum_xy]), |cell, value| {
                if cell == sum_xy { 20.0 } else { value }
            });
            // 3c + 6m = 10 and 6c + 14m = 20.
            let solution = tape.answer.map(|&cell| values[cell]);
            assert!(
                (solution[(0, 0)] - 10.0 / 3.0).abs() < 1e-12 && solution[(1, 0)].abs() < 1e-12
            );
        }
    }
}
