//! The rows that were not fitted, and why.

use crate::notation::print;

const LINES_NAMED: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct LeftOut {
    pub(super) missing: Lines,
    pub(super) totals: Lines,
    pub(super) notes: Lines,
}

/// A count of lines, and the first few.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    pub count: usize,
    first: Vec<usize>,
}

impl Lines {
    pub fn add(&mut self, line: usize) {
        self.count += 1;
        self.first
            .extend((self.first.len() < LINES_NAMED).then_some(line));
    }
}

impl LeftOut {
    pub fn count(&self) -> usize {
        self.missing.count + self.totals.count
    }

    pub fn sentence(&self) -> Option<String> {
        let reasons = [
            (&self.missing, "row", "with a missing value"),
            (&self.totals, "row", "of totals or averages"),
            (&self.notes, "line", "of notes"),
        ];
        let part = |(lines, noun, why): (&Lines, &str, &str)| {
            let places = lines
                .first
                .iter()
                .map(usize::to_string)
                .chain((lines.count > LINES_NAMED).then(|| "…".into()));
            (lines.count > 0).then(|| {
                format!(
                    "{} {why} (line {})",
                    print::count(lines.count, noun),
                    places.collect::<Vec<_>>().join(", ")
                )
            })
        };
        let parts: Vec<String> = reasons.into_iter().filter_map(part).collect();
        (!parts.is_empty()).then(|| format!("Left out {}.", print::list(parts)))
    }
}
