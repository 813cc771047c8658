//! Homework sheets: a problem and any answers, in plain text.

mod checking;
mod filling;
mod resolving;

use std::ops::Range;
use std::path::Path;

pub use checking::Checked;
pub use filling::SheetFile;
pub use resolving::{Resolved, Target, resolve};

use crate::document::{Fault, printable, shorten};
use crate::files::Files;
use crate::notation::{self, from_word, print, unclosed_bracket};
use crate::problem::{ResidualSign, Spec, Weighting};
use crate::recipe::quantities_spelled;
use crate::table::read_text;

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub spec: Spec,
    /// The stamps of an assigned sheet.
    pub assignment: Option<String>,
    pub student: Option<String>,
    pub entries: Vec<Entry>,
    /// Lines of prose, by number, which were not read as anything.
    pub passed_over: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// What stands before the first `=`.
    pub label: String,
    pub text: String,
    /// The lines that it takes up, counting from 0. It is empty for an answer from the command line.
    pub lines: Range<usize>,
}

const KEYS: [&str; 17] = [
    "points",
    "columns",
    "model",
    "data",
    "sheet",
    "x",
    "y",
    "weights",
    "matrix",
    "target",
    "residual",
    "weighting",
    "decimal",
    "header",
    "keep-totals",
    "assignment",
    "student",
];

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Whether the line has a word in it that mathematics would not have.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().count() >= 3
            && notation::function_named(word).is_none()
            && !["singular", "array", "none"].contains(&word)
    };
    !line.contains('\\') && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// A long list of points, on several lines.
fn folded(value: &str) -> String {
    const POINTS_PER_LINE: usize = 8;
    let points: Vec<&str> = value.split(") (").collect();
    let foldable = value.starts_with('(') && !value.contains(char::is_alphabetic);
    if foldable {
        points
            .chunks(POINTS_PER_LINE)
            .map(|line| line.join(") ("))
            .collect::<Vec<_>>()
            .join(")\n  (")
    } else {
        value.to_owned()
    }
}

/// An answer's line without its number, its letter or an opening word: `1. `, `(a) `, `So `.
fn without_opening(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(' ').filter(|(_, rest)| {
        rest.contains('=') && !rest.trim_start().starts_with(['=', '+', '-', '*', '/'])
    }) else {
        return line;
    };
    let inside = first
        .strip_suffix(['.', ')'])
        .map(|mark| mark.trim_start_matches('('));
    let is_mark = inside.is_some_and(|mark| {
        mark.bytes().all(|byte| byte.is_ascii_digit()) && !first.starts_with('(')
            || mark.len() == 1 && mark.starts_with(char::is_alphabetic)
    });
    let is_word = ["so", "thus", "hence", "therefore", "then", "•", "∴"]
        .contains(&first.trim_end_matches(',').to_lowercase().as_str());
    if is_mark || is_word {
        rest.trim_start()
    } else {
        line
    }
}

impl Entry {
    /// The label and the answer together.
    fn line(&self) -> String {
        format!("{} = {}", self.label, self.text)
    }

    pub fn of(label: &str, text: &str) -> Self {
        let label = if label.trim().eq_ignore_ascii_case("y-intercept") {
            "intercept"
        } else {
            label
        };
        Self {
            label: label.trim().to_owned(),
            text: text.trim().to_owned(),
            lines: 0..0,
        }
    }
}

impl Sheet {
    /// The file's text, and the sheet with its data file looked for beside it.
    pub fn read(files: &dyn Files, path: &Path) -> Result<(String, Self), Fault> {
        let text = read_text(files, path)?;
        let mut sheet = Self::parse(&text).map_err(|fault| fault.within(path.display()))?;
        sheet.spec = sheet.spec.relative_to(path.parent().unwrap_or(path));
        Ok((text, sheet))
    }

    pub fn parse(source: &str) -> Result<Self, Fault> {
        // Each entry, and whether its label ends with a colon.
        let (mut entries, mut sheet): (Vec<(Entry, bool)>, _) = (Vec::new(), Self::default());
        for (index, line) in source
            .lines()
            .map(without_comment)
            .map(without_opening)
            .enumerate()
            .filter(|(_, line)| !line.is_empty())
        {
            let split = line
                .split_once(['=', ':', '≈', '＝', '：'])
                .filter(|(label, _)| !label.trim().is_empty());
            let open = entries.last_mut().map(|(entry, _)| entry).filter(|entry| {
                entry.lines.end == index || entry.text.is_empty() || unclosed_bracket(&entry.text)
            });
            match (split, open) {
                (Some((label, text)), _) => {
                    let colon =
                        line[label.len()..].starts_with([':', '：']) && !text.starts_with('=');
                    entries.push((
                        Entry {
                            lines: index..index + 1,
                            ..Entry::of(label, text.trim_start_matches('='))
                        },
                        colon,
                    ));
                }
                (None, Some(entry))
                    if !is_prose(line) || entry.text.is_empty() && entry.lines.end == index =>
                {
                    entry.text.extend((!entry.text.is_empty()).then_some(
                        if line.starts_with(['=', '≈']) {
                            ' '
                        } else {
                            '\n'
                        },
                    ));
                    entry.text.push_str(line);
                    entry.lines.end = index + 1;
                }
                _ if line.contains(char::is_alphanumeric) => sheet.passed_over.push(index + 1),
                _ => {}
            }
        }
        let has_matrix = entries
            .iter()
            .any(|(entry, colon)| *colon && entry.label.eq_ignore_ascii_case("matrix"));
        for (entry, colon) in entries {
            let key = entry.label.to_lowercase();
            let is_answer = key == "target" && !has_matrix
                || key == "residual" && !entry.text.starts_with(char::is_alphabetic);
            if KEYS.contains(&key.as_str())
                && (colon && !is_answer || ["points", "model"].contains(&key.as_str()))
            {
                sheet
                    .set(&key, &entry.text)
                    .map_err(|fault| fault.within(format!("line {}", entry.lines.start + 1)))?;
            } else if colon
                && quantities_spelled(&entry.label).is_empty()
                && is_prose(&entry.label)
                && !entry.text.contains('=')
            {
                sheet.passed_over.push(entry.lines.start + 1);
            } else {
                sheet.entries.push(entry);
            }
        }
        sheet.pair_lists();
        sheet.passed_over.sort_unstable();
        Ok(sheet)
    }

    /// Takes the line `key: text`.
    fn set(&mut self, key: &str, text: &str) -> Result<(), Fault> {
        let (spec, value) = (&mut self.spec, text.to_owned());
        let unknown =
            |choices: &str| Fault::new(format!("“{key}:” is {choices}, not “{}”.", shorten(text)));
        let repeated = match key {
            "points" => spec.points.replace(value).is_some(),
            "columns" => spec.columns.replace(value).is_some(),
            "model" => spec.model.replace(value).is_some(),
            "data" => spec.data.replace(text.trim_matches('"').into()).is_some(),
            "sheet" => spec.sheet.replace(value).is_some(),
            "y" => spec.y.replace(value).is_some(),
            "weights" => spec.weights.replace(value).is_some(),
            "matrix" => spec.matrix.replace(value).is_some(),
            "target" => spec.target.replace(value).is_some(),
            "residual" => spec
                .residual
                .replace(from_word(text).ok_or_else(|| unknown("usual or reversed"))?)
                .is_some(),
            "weighting" => spec
                .weighting
                .replace(from_word(text).ok_or_else(|| unknown("squares or rows"))?)
                .is_some(),
            "decimal" => spec
                .decimal
                .replace(from_word(text).ok_or_else(|| unknown("point or comma"))?)
                .is_some(),
            "header" => spec
                .header
                .replace(text.parse().map_err(|_| unknown("a line's number"))?)
                .is_some(),
            "keep-totals" => {
                let answer = [("yes", true), ("no", false)]
                    .into_iter()
                    .find(|(word, _)| text.eq_ignore_ascii_case(word));
                std::mem::replace(
                    &mut spec.keep_totals,
                    answer.ok_or_else(|| unknown("yes or no"))?.1,
                )
            }
            "assignment" => self.assignment.replace(value).is_some(),
            "student" => self.student.replace(value).is_some(),
            _ => {
                spec.x.push(value);
                false
            }
        };
        if repeated {
            Err(Fault::new(format!(
                "“{key}:” is given twice. A sheet holds one problem."
            )))
        } else {
            Ok(())
        }
    }

    /// With no other data, `x: 1 2 3` and `y: 2 3 5` are the points.
    fn pair_lists(&mut self) {
        let list = |text: &String| {
            notation::read_with(
                text,
                &Default::default(),
                false,
                |list| notation::Evaluator::new(text, &notation::NoNames).numbers(list),
                |_| true,
            )
            .ok()
        };
        let lists = self
            .spec
            .x
            .iter()
            .chain(&self.spec.y)
            .map(|text| Some(list(text)?.upright()))
            .collect::<Option<Vec<_>>>();
        let table = lists
            .filter(|lists| lists.len() > 1 && !self.spec.has_data())
            .and_then(|lists| {
                lists[1..]
                    .iter()
                    .try_fold(lists[0].clone(), |table, list| table.beside(list))
            });
        if let Some(table) = table.filter(|table| table.rows() > 1) {
            (self.spec.points, self.spec.x, self.spec.y) = (
                Some(print::inline(&table, |typed| print::full(&typed.value))),
                Vec::new(),
                None,
            );
        }
    }

    /// The lines that state `spec`, which must need no file.
    pub fn problem_lines(spec: &Spec) -> String {
        let reversed =
            (spec.residual == Some(ResidualSign::Reversed)).then(|| "reversed".to_owned());
        let by_rows = (spec.weighting == Some(Weighting::Rows)).then(|| "rows".to_owned());
        let lines = [
            ("points", &spec.points),
            ("columns", &spec.columns),
            ("matrix", &spec.matrix),
            ("target", &spec.target),
            ("weights", &spec.weights),
            ("model", &spec.model),
            ("residual", &reversed),
            ("weighting", &by_rows),
        ];
        lines
            .iter()
            .filter_map(|(key, value)| {
                Some(format!(
                    "{key}: {}\n",
                    folded(&printable(value.as_ref()?).replace('#', "_"))
                ))
            })
            .collect()
    }
}
