//! A written sum, set beside the terms that it should have.

use super::{Joint, Piece};
use crate::diagnosis::comparison::Entry;
use crate::math::Number;
use crate::problem::LONG_DATA;
use crate::recipe::{Operation, Quantity, Trace, Work};

/// The one thing that is wrong with a sum. A term that is due is given by its place.
pub(in crate::diagnosis) enum TermFault<'a> {
    Omitted(usize),
    Repeated(&'a Piece),
    Wrong(usize, &'a Piece),
}

impl Piece {
    /// Whether this is a product that has some of `term`'s factors, and not all.
    pub(in crate::diagnosis) fn has_other_factor_than(&self, term: &Trace) -> bool {
        let due = term.numbers();
        let shared = self
            .parts
            .iter()
            .filter(|part| due.contains(&&part.number.value))
            .count();
        self.joint == Joint::Product && shared > 0 && shared < self.parts.len()
    }
}

/// The terms of one entry, if `work` adds it up from few enough to write out.
pub(in crate::diagnosis) fn terms_of(
    work: &Work,
    quantity: &Quantity,
    entry: Entry,
) -> Option<Vec<Trace>> {
    if work.problem.count > LONG_DATA {
        return None;
    }
    let traces = work.trace(quantity)?;
    match traces.get(entry.0, entry.1)?.operation() {
        Operation::Sum(terms) => Some(terms.clone()),
        Operation::Entry(source, entry) if !work.is_given(source) => terms_of(work, source, *entry),
        _ => None,
    }
}

/// The places of the terms that are due but not written, and the written terms that are not due.
/// Zeros need not be written.
fn unmatched<'a>(written: &'a [Piece], due: &[Number]) -> (Vec<usize>, Vec<&'a Piece>) {
    let mut missing: Vec<usize> = (0..due.len()).collect();
    let mut moved = Vec::new();
    // Equal terms are told apart by their places.
    for (place, piece) in written.iter().enumerate() {
        match due.get(place) {
            Some(term) if piece.stands_for(term, 0.0) => missing.retain(|&own| own != place),
            _ => moved.push(piece),
        }
    }
    let mut extra = Vec::new();
    for piece in moved {
        match missing
            .iter()
            .position(|&place| piece.stands_for(&due[place], 0.0))
        {
            Some(found) => {
                missing.remove(found);
            }
            None if piece.number.value.is_zero() => {}
            None => extra.push(piece),
        }
    }
    if extra.is_empty() || missing.len() > 1 {
        missing.retain(|&place| !due[place].is_zero());
    }
    (missing, extra)
}

pub(in crate::diagnosis) fn has_terms(written: &[Piece], due: &[Number]) -> bool {
    let (missing, extra) = unmatched(written, due);
    missing.is_empty() && extra.is_empty()
}

pub(in crate::diagnosis) fn term_fault<'a>(
    written: &'a [Piece],
    due: &[Trace],
) -> Option<TermFault<'a>> {
    let due: Vec<Number> = due.iter().map(|term| term.value().clone()).collect();
    let (missing, extra) = unmatched(written, &due);
    match (missing.as_slice(), extra.as_slice()) {
        ([place], []) => Some(TermFault::Omitted(*place)),
        ([], [piece])
            if written.len() > due.len() && due.iter().any(|term| piece.stands_for(term, 0.0)) =>
        {
            Some(TermFault::Repeated(piece))
        }
        // With another number of terms, the odd one may be several that were added in the head.
        ([place], [piece]) if written.len() == due.len() || !due[*place].is_zero() => {
            Some(TermFault::Wrong(*place, piece))
        }
        _ => None,
    }
}
