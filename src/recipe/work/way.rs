//! One formula for a quantity: what it is worked from, and how.

use super::inputs::Inputs;
use crate::math::Matrix;
use crate::notation::print::{Math, Operator, row};
use crate::recipe::{Method, Quantity, Trace};

type Tracer = fn(&Inputs) -> Option<Matrix<Trace>>;
type Writer = fn(&Inputs, &Matrix<Trace>) -> Option<Vec<Math>>;

pub(in crate::recipe) struct Way {
    /// The methods that take it. With none, it is one that a learner may still have taken.
    pub methods: &'static [Method],
    pub sources: &'static [Quantity],
    pub trace: Tracer,
    pub shortcut: Option<Shortcut>,
    /// The trace as lines of working.
    pub working: Writer,
}

/// The trace's value from the matrix kernels, which are quick at any size. A test compares the two.
pub(in crate::recipe) struct Shortcut {
    pub value: fn(&Inputs) -> Option<Matrix>,
    /// The sources that it passes by. It does not apply if the learner has given one of them.
    pub bypasses: &'static [Quantity],
}

impl Way {
    pub const fn new(sources: &'static [Quantity], trace: Tracer) -> Self {
        Self {
            methods: &[],
            sources,
            trace,
            shortcut: None,
            working: one_line,
        }
    }

    pub const fn taken_by(self, methods: &'static [Method]) -> Self {
        Self { methods, ..self }
    }

    pub const fn shortcut(
        self,
        value: fn(&Inputs) -> Option<Matrix>,
        bypasses: &'static [Quantity],
    ) -> Self {
        Self {
            shortcut: Some(Shortcut { value, bypasses }),
            ..self
        }
    }

    pub const fn written(self, working: Writer) -> Self {
        Self { working, ..self }
    }
}

/// As in `x̄ = 6/3 = 2`.
fn one_line(inputs: &Inputs, traces: &Matrix<Trace>) -> Option<Vec<Math>> {
    let label = inputs.quantity.symbol(inputs.problem());
    Some(vec![row![
        label,
        Operator::Equals,
        traces.as_scalar()?.line()
    ]])
}

/// For a quantity that is only written down.
pub(in crate::recipe) fn no_working(_: &Inputs, _: &Matrix<Trace>) -> Option<Vec<Math>> {
    None
}
