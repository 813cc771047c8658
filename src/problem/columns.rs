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

impl Columns<'_> {
    pub fn listed(&self) -> String {
        print::list(self.all.iter().map(|column| shorten(&column.name)))
    }

    fn matching(&self, name: &str) -> Vec<usize> {
        let found = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.all.len())
                .filter(|&j| same(&self.all[j].name))
                .collect()
        };
        let exact = found(&|own| own == name);
        if exact.is_empty() {
            found(&|own| own.to_lowercase() == name.to_lowercase())
        } else {
            exact
        }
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
            ([], None) => {
                let guess = closest(name, self.all.iter().map(|column| column.name.as_str()));
                let guess = guess
                    .map(|guess| format!(" Did you mean {guess}?"))
                    .unwrap_or_default();
                format!(
                    "There is no column “{}”.{guess} The columns are {}.",
                    shorten(name),
                    self.listed()
                )
            }
            (several, _) => format!(
                "“{}” is the name of columns {}. Give the number of the one you mean.",
                shorten(name),
                print::list(several.iter().map(|j| j + 1))
            ),
        };
        Err(Fault::new(reason).in_value_of(key))
    }

    /// The columns that are stated as x and y.
    pub fn given(&self) -> Result<(Vec<usize>, Option<usize>), Fault> {
        let x = self
            .spec
            .x
            .iter()
            .map(|name| self.find(Key::X, name))
            .collect::<Result<_, _>>()?;
        Ok((
            x,
            self.spec
                .y
                .as_ref()
                .map(|name| self.find(Key::Y, name))
                .transpose()?,
        ))
    }

    /// The predictors and the response: as given, or else by name, or else the only numeric columns.
    pub fn chosen(&self) -> Result<(Vec<usize>, usize), Fault> {
        let (mut x, mut y) = self.given()?;
        let named = |name: &str, taken: &[usize]| match self.matching(name).as_slice() {
            &[only] if !taken.contains(&only) => Some(only),
            _ => None,
        };
        let typed_in = self.spec.points.is_some();
        if !typed_in {
            y = y.or_else(|| named("y", &x));
            if x.is_empty() {
                x.extend(named("x", y.as_slice()));
            }
        }
        let free = |&j: &usize| {
            self.all[j].numeric && !x.contains(&j) && Some(j) != y && Some(j) != self.weights
        };
        let free: Vec<usize> = (0..self.all.len()).filter(free).collect();
        match (x.is_empty(), y, free.as_slice()) {
            (false, Some(y), _) => Ok((x, y)),
            (false, None, &[y]) => Ok((x, y)),
            (true, Some(y), &[x]) | (true, None, &[x, y]) => Ok((vec![x], y)),
            (true, Some(y), [_, ..]) if typed_in => Ok((free, y)),
            (true, None, [x @ .., y]) if typed_in && !x.is_empty() => Ok((x.to_vec(), *y)),
            _ => {
                let numeric: Vec<String> = self
                    .all
                    .iter()
                    .filter(|column| column.numeric)
                    .map(|column| shorten(&column.name))
                    .collect();
                if numeric.len() < 2 {
                    return Err(Fault::new(format!(
                        "A fit needs two columns of numbers, and I find {}. The columns are {}.",
                        numeric.len(),
                        self.listed()
                    )));
                }
                let message = format!("The columns with numbers are {}.", print::list(numeric));
                Err(Fault::new(message).mended_by(Remedy::ChooseColumns))
            }
        }
    }
}
