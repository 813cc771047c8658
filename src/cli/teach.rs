//! `assign` and `grade`.

use std::path::PathBuf;

use super::console::Console;
use super::outcome::Outcome;
use super::parsers::level;
use super::problem_arguments::ProblemArguments;
use crate::classroom::{Output, Problems, Roster, Wishes, assign, grade};
use crate::document::{Block, Document, Tone};
use crate::generate::Level;
use crate::notation::print;
use crate::progress::Home;

/// More than this is left to the report.
const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub(super) struct Assign {
    /// A lesson's id, or a TOML file
    lesson: String,
    /// A table with id and name columns, or a Canvas or Moodle export
    #[arg(long, value_name = "FILE")]
    roster: PathBuf,
    /// Each problem depends only on this and the student's id; keep it to yourself
    #[arg(long)]
    seed: u64,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Give each student this many rows of your data
    #[arg(long, value_name = "N", conflicts_with = "same")]
    rows: Option<usize>,
    /// Give everyone the same problem
    #[arg(long)]
    same: bool,
    /// For generated problems: 1 for whole numbers, 2 for short decimals, 3 for any fractions
    #[arg(long, value_parser = level())]
    level: Option<Level>,
    /// The roster's column of ids
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// The roster's column of names
    #[arg(long, value_name = "COLUMN")]
    name: Option<String>,
    /// Write over files in the folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    problem: ProblemArguments,
}

#[derive(clap::Args)]
pub(super) struct Grade {
    /// The folder that `assign` wrote
    #[arg(value_name = "DIR")]
    assignment: PathBuf,
    /// The sheets handed in: files, or folders to search
    #[arg(required = true)]
    sheets: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write over files in the folder
    #[arg(long)]
    force: bool,
}

fn files(rows: &[(&PathBuf, &str, &str)]) -> Block {
    let row = |(folder, name, what): &(&PathBuf, &str, &str)| {
        vec![folder.join(name).display().to_string(), (*what).into()]
    };
    Block::Table(
        std::iter::once(vec!["where".into(), "what".into()])
            .chain(rows.iter().map(row))
            .collect(),
    )
}

impl Assign {
    pub fn run(self, console: &Console) -> Outcome {
        let lesson = Home::usual().library().open(&self.lesson)?;
        let roster = Roster::read(&self.roster, self.id.as_deref(), self.name.as_deref())?;
        let problems = Wishes {
            spec: self.problem.into(),
            rows: self.rows,
            same: self.same,
            level: self.level,
        }
        .problems(&lesson, self.seed, |spec| console.load(spec))?;
        let (output, students) = (Output::new(&self.out, self.force)?, roster.students.len());
        let shared = console.with_progress("Assigning", |progress| {
            assign(
                &lesson,
                &problems,
                roster,
                self.seed,
                &output,
                &|done, all| progress(done as f64 / all as f64),
            )
        })?;
        let mut document = Document::of(
            Tone::Plain,
            "",
            format!(
                "Assigned “{}” to {}.",
                lesson.title,
                print::count(students, "student")
            ),
        );
        if let Problems::Sampled(_, problem, _) | Problems::Same(_, problem) = &problems {
            document
                .say(format!("Model: {}", problem.model.text))
                .say(problem.left_out.sentence().unwrap_or_default());
        }
        if shared > 0 && !self.same {
            document.say(format!(
                "By chance, {shared} of them have the same problem as another. Try another --seed, or a higher --level."
            ));
        }
        let out = &self.out;
        if out
            .join("sheets")
            .read_dir()
            .is_ok_and(|files| files.count() > 2 * students)
        {
            document
                .say("The folder still holds sheets for students who are not on this roster. They will not be marked.");
        }
        document.gap().push(files(&[
            (
                out,
                "sheets",
                "to hand out: ID.txt to fill in, ID.html to print",
            ),
            (out, "all-sheets.html", "every sheet, to print in one go"),
            (out, "private", "to keep: the keys, and what marking needs"),
        ]));
        console.show(&document)
    }
}

impl Grade {
    pub fn run(self, console: &Console) -> Outcome {
        let output = Output::new(&self.out, self.force)?;
        let graded = console.with_progress("Marking", |progress| {
            grade(&self.assignment, &self.sheets, &output, &|done, all| {
                progress(done as f64 / all as f64)
            })
        })?;
        let mut document = Document::of(
            Tone::Plain,
            "",
            format!(
                "Marked sheets for {} of {}.",
                graded.marked,
                print::count(graded.students, "student")
            ),
        );
        graded
            .attention
            .iter()
            .take(MOST_LISTED)
            .for_each(|line| _ = document.note(Tone::Hint, "!", line));
        if graded.attention.len() > MOST_LISTED {
            document.say(format!(
                "The report lists {} more.",
                graded.attention.len() - MOST_LISTED
            ));
        }
        let out = &self.out;
        document.gap().push(files(&[
            (out, "marks.csv", "the marks, in roster order"),
            (out, "feedback", "a page for each student"),
            (out, "report.html", "how the class did"),
        ]));
        console.show(&document)
    }
}
