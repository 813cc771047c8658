//! The students of a class, from a plain table or a Canvas or Moodle export.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::document::{Fault, Remedy, shorten};
use crate::files::Disk;
use crate::notation::print;
use crate::table::{Options, Table};

const ID_COLUMNS: [&str; 6] = [
    "id",
    "id number",
    "student id",
    "student number",
    "email address",
    "email",
];
const NAME_COLUMNS: [&[&str]; 6] = [
    &["name"],
    &["student"],
    &["full name"],
    &["student name"],
    &["first name", "last name"],
    &["first name", "surname"],
];
/// What Canvas and Moodle match rows by when marks are imported.
const OTHER_IDENTITY: [&str; 5] = [
    "sis user id",
    "sis login id",
    "section",
    "username",
    "email address",
];
const LONGEST_FILE_STEM: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// The cells of the roster's identity columns.
    pub identity: Vec<String>,
}

pub struct Roster {
    /// The headers of the identity columns.
    pub identity: Vec<String>,
    pub students: Vec<Student>,
}

impl Student {
    /// The name, if there is one, and the id in brackets.
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.id).trim().to_owned()
    }

    /// The id as a name that cannot leave its folder. Different ids give different names.
    pub fn file_stem(&self) -> String {
        let encode = |(index, c): (usize, char)| match c {
            _ if c.is_alphanumeric() || "_@".contains(c) || ".-+".contains(c) && index > 0 => {
                c.to_string()
            }
            _ => c
                .to_string()
                .bytes()
                .map(|byte| format!("%{byte:02X}"))
                .collect(),
        };
        self.id.chars().enumerate().map(encode).collect()
    }
}

impl Roster {
    /// `id` and `name` choose columns other than the usual ones.
    pub fn read(path: &Path, id: Option<&str>, name: Option<&str>) -> Result<Self, Fault> {
        let header_names = ID_COLUMNS
            .into_iter()
            .chain(NAME_COLUMNS.concat())
            .chain(id)
            .chain(name)
            .map(String::from)
            .collect();
        let table = Table::open(
            &Disk,
            path,
            &Options {
                header_names,
                ..Options::default()
            },
        )?;
        let headers: Vec<String> = table
            .columns()
            .iter()
            .map(|column| column.name.clone())
            .collect();
        let find = |wanted: &str| {
            headers.iter().position(|header| {
                header.to_lowercase().replace('_', " ") == wanted.to_lowercase().replace('_', " ")
            })
        };
        let lacks = |what: &str, remedy: Remedy| {
            Fault::new(format!(
                "I find no column for the {what}. The columns are {}.",
                print::list(&headers)
            ))
            .mended_by(remedy)
            .within(path.display())
        };
        let id_column = id
            .map_or_else(|| ID_COLUMNS.into_iter().find_map(find), find)
            .ok_or_else(|| lacks("ids", Remedy::ChooseIdColumn))?;
        // Moodle leaves the ID number blank for some, and always has the address.
        let fallback =
            find("email address").filter(|_| id.is_none() && find("id number") == Some(id_column));
        let name_columns: Vec<usize> = match name {
            Some(name) => vec![find(name).ok_or_else(|| lacks("names", Remedy::ChooseNameColumn))?],
            None => NAME_COLUMNS
                .iter()
                .find_map(|parts| parts.iter().map(|part| find(part)).collect())
                .unwrap_or_default(),
        };
        let is_identity = |column: &usize| {
            *column == id_column
                || name_columns.contains(column)
                || OTHER_IDENTITY
                    .into_iter()
                    .any(|other| find(other) == Some(*column))
        };
        let identity: Vec<usize> = (0..headers.len()).filter(is_identity).collect();
        let (mut students, mut seen) = (Vec::new(), HashMap::new());
        table.for_each_row(|line, cells, _| {
            let cell = |column: usize| cells.get(column).map_or("", |cell| cell.trim());
            let id = Some(cell(id_column)).filter(|id| !id.is_empty()).or(fallback.map(cell)).unwrap_or_default();
            let name = name_columns.iter().map(|&column| cell(column)).collect::<Vec<_>>().join(" ").trim().to_owned();
            let is_comment =
                cell(0).starts_with("# ") && cells.len() < headers.len() || id == headers[id_column] || id == "```";
            if is_comment
                || identity.iter().all(|&column| cell(column).is_empty())
                || id.is_empty() && name == "Points Possible"
            {
                return Ok(());
            }
            let student = Student {
                id: id.to_owned(),
                name,
                identity: identity.iter().map(|&column| cell(column).to_owned()).collect(),
            };
            let fault = match seen.insert(id.to_lowercase(), line) {
                _ if cells.iter().skip(headers.len()).any(|cell| !cell.trim().is_empty()) => format!(
                    "There are more cells than columns on line {line}. Put quotation marks round a name with a comma."
                ),
                _ if id.is_empty() => {
                    return Err(Fault::new(format!("The id on line {line} is blank. Fill it in, unless this is the wrong column.")).mended_by(Remedy::ChooseIdColumn));
                }
                _ if student.file_stem().len() > LONGEST_FILE_STEM => {
                    return Err(Fault::new(format!("The id on line {line} is too long for a file's name.")).mended_by(Remedy::ChooseIdColumn));
                }
                Some(first) => format!(
                    "The id “{}” on line {line} is also on line {first}. Give each student their own.",
                    shorten(id)
                ),
                None => {
                    students.push(student);
                    return Ok(());
                }
            };
            Err(Fault::new(fault))
        })?;
        if students.is_empty() {
            return Err(
                Fault::new("There are no students below the header.").within(path.display())
            );
        }
        Ok(Self {
            identity: identity
                .into_iter()
                .map(|column| headers[column].clone())
                .collect(),
            students,
        })
    }
}
