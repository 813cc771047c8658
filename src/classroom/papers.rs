//! One student's sheet and key, as text and as a page.

use super::Student;
use crate::document::text::Layout;
use crate::document::{Block, Document, Tone, html};
use crate::lesson::{Lesson, supplied_sums};
use crate::notation::print;
use crate::problem::{Problem, Spec};
use crate::recipe::{Work, data_plot, data_summary};
use crate::sheet::Sheet;

const PRECISION: &str = "Give fractions, or decimals with at least three significant digits, unless a step asks for more.";
const COMMENT_WIDTH: usize = 100;

pub(super) struct Paper<'a> {
    pub lesson: &'a Lesson,
    pub student: &'a Student,
    pub stamp: &'a str,
    pub spec: &'a Spec,
    pub problem: &'a Problem,
}

pub(super) struct Written {
    pub text: String,
    pub article: String,
}

fn comment(document: &Document) -> String {
    let text = Layout {
        width: COMMENT_WIDTH,
        ascii: false,
    }
    .write(document);
    text.lines()
        .map(|line| format!("# {line}").trim_end().to_owned() + "\n")
        .collect()
}

impl Paper<'_> {
    /// The sheet, then the key.
    pub fn write(&self) -> [Written; 2] {
        let work = Work::new(self.problem);
        let heading = |suffix: &str| {
            let mut document = Document::default();
            document
                .heading(format!("{}{suffix}", self.lesson.title))
                .aside(format!(
                    "{}, assignment {}",
                    self.student.label(),
                    self.stamp
                ));
            document.say(format!("Fit {}.", self.problem.model.text));
            document
        };
        let mut sums = Document::default();
        if !self.problem.is_complete() {
            sums.say("The sums over all the rows are given:")
                .figures(supplied_sums(self.problem));
        }
        let mut opening = heading("");
        opening.say(PRECISION).say("Type each answer after its = sign, in any editor or with “lsq-tutor fill”. Leave the other lines as they are.").append(sums.clone());
        let opening = format!(
            "{}assignment: {}\nstudent: {}\n\n{}",
            comment(&opening),
            self.stamp,
            self.student.file_stem(),
            Sheet::problem_lines(self.spec)
        );
        let (mut blank, mut filled, mut page, mut key) =
            (opening.clone(), opening, heading(""), heading(": key"));
        page.append(data_summary(self.problem))
            .append(sums)
            .say(PRECISION);
        page.blocks
            .extend(data_plot(self.problem, &[]).map(Block::Plot));
        for (index, step) in self.lesson.marked_steps(self.problem).enumerate() {
            let (mut question, marks) = (
                step.question(&work),
                print::count(step.marks.into(), "mark"),
            );
            page.heading(format!(
                "{}. {} ({marks})",
                index + 1,
                step.label(self.problem)
            ))
            .append(question.clone())
            .push(Block::Room);
            question.note(
                Tone::Quiet,
                "",
                format!("Type {} ({marks}).", step.how_to_type(self.problem)),
            );
            let line = format!("\n{}{} =", comment(&question), step.id);
            blank += &format!("{line}\n");
            filled += &format!("{line} {}\n", step.answer(&work, true).unwrap_or_default());
        }
        key.append(data_summary(self.problem))
            .append(self.lesson.worked(self.problem));
        [(blank, page), (filled, key)].map(|(text, page)| Written {
            text,
            article: html::article(&page),
        })
    }
}
