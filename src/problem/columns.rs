//! Which columns of a table a problem means.

use super::Spec;
use crate::document::{Fault, Key, Remedy, shorten};
use crate::notation::{closest, print};
use crate::table::Column;

pub(super) struct Columns<'a> {
    pub all: &'a [Column],
    pub spec: &'a Spec,
    /// The column of weights, which is never chosen as x or y unasked.
    pub weights: Option<usize>,
}

/// The places of the columns that a fit uses.
pub(super) struct Axes {
    pub x: Vec<usize>,
    pub y: usize,
}

impl Columns<'_> {
    pub fn listed(&self) -> String {
        print::list(self.all.iter().map(|column| shorten(&column.name)))
    }

    fn matching(&self, name: &str) -> Vec<usize> {
        let exact = self.places_where(|column| column.name == name);
        if !exact.is_empty() {
            return exact;
        }
        self.places_where(|column| column.name.to_lowercase() == name.to_lowercase())
    }

    fn places_where(&self, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        (0..self.all.len())
            .filter(|&j| test(&self.all[j]))
            .collect()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.matching(name).is_empty()
    }

    /// The column with this name in any letter case, or with this number.
    pub fn find(&self, key: Key, name: &str) -> Result<usize, Fault> {
        let name = name.trim();
        let numbered = name
            .trim_start_matches("column")
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=self.all.len()).contains(number));
        let reason = match (self.matching(name).as_slice(), numbered) {
            (&[only], _) => return Ok(only),
            ([], Some(number)) => return Ok(number - 1),
            ([], None) => self.no_such_column(name),
            (several, _) => format!(
                "“{}” is the name of columns {}. Give the number of the one you mean.",
                shorten(name),
                print::list(several.iter().map(|j| j + 1))
            ),
        };
        Err(Fault::new(reason).in_value_of(key))
    }

    fn no_such_column(&self, name: &str) -> String {
        let names = self.all.iter().map(|column| column.name.as_str());
        let guess = match closest(name, names) {
            Some(guess) => format!(" Did you mean {guess}?"),
            None => String::new(),
        };
        format!(
            "There is no column “{}”.{guess} The columns are {}.",
            shorten(name),
            self.listed()
        )
    }

    pub fn stated_x(&self) -> Result<Vec<usize>, Fault> {
        self.spec
            .x
            .iter()
            .map(|name| self.find(Key::X, name))
            .collect()
    }

    pub fn stated_y(&self) -> Result<Option<usize>, Fault> {
        match &self.spec.y {
            Some(name) => Ok(Some(self.find(Key::Y, name)?)),
            None => Ok(None),
        }
    }

    /// The one column with this name, unless it is taken.
    fn only_named(&self, name: &str, taken: &[usize]) -> Option<usize> {
        match self.matching(name)[..] {
            [only] if !taken.contains(&only) => Some(only),
            _ => None,
        }
    }

    /// The columns as stated, or else by name, or else the only numeric ones.
    pub fn axes(&self) -> Result<Axes, Fault> {
        let mut x = self.stated_x()?;
        let mut y = self.stated_y()?;
        let is_typed = self.spec.points.is_some();
        if !is_typed && y.is_none() {
            y = self.only_named("y", &x);
        }
        if !is_typed && x.is_empty() {
            x.extend(self.only_named("x", y.as_slice()));
        }
        let mut free = self.places_where(|column| column.numeric);
        free.retain(|&j| !x.contains(&j) && Some(j) != y && Some(j) != self.weights);
        match (x.as_slice(), y, free.as_slice()) {
            ([_, ..], Some(y), _) | ([_, ..], None, &[y]) => Ok(Axes { x, y }),
            ([], Some(y), &[x]) | ([], None, &[x, y]) => Ok(Axes { x: vec![x], y }),
            // Typed points have no coordinate to spare, so all the others are predictors.
            ([], Some(y), [_, ..]) if is_typed => Ok(Axes { x: free, y }),
            ([], None, &[ref x @ .., y]) if is_typed && !x.is_empty() => {
                Ok(Axes { x: x.to_vec(), y })
            }
            _ => Err(self.no_clear_axes()),
        }
    }

    fn no_clear_axes(&self) -> Fault {
        let numeric: Vec<String> = self
            .all
            .iter()
            .filter(|column| column.numeric)
            .map(|column| shorten(&column.name))
            .collect();
        if numeric.len() < 2 {
            return Fault::new(format!(
                "A fit needs two columns of numbers, and I find {}. The columns are {}.",
                numeric.len(),
                self.listed()
            ));
        }
        let message = format!("The columns with numbers are {}.", print::list(numeric));
        Fault::new(message).mended_by(Remedy::ChooseColumns)
    }
}
