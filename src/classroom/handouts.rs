//! One student's sheet and key, as text and as a page.

use super::roster::Student;
use crate::document::text::Layout;
use crate::document::{Block, Document, html};
use crate::lesson::{Lesson, supplied_sums};
use crate::notation::print;
use crate::problem::{Problem, Spec};
use crate::recipe::{Work, data_plot, data_summary};
use crate::sheet::Sheet;

const PRECISION: &str = "Give fractions, or decimals with at least three significant digits, \
                         unless a step asks for more.";
const HOW_TO_FILL: &str = "Type each answer after its = sign, in any editor or with \
                           “lsq-tutor fill”. Leave the other lines as they are.";
/// Most editors show a line of this length without wrapping it.
const COMMENT_WIDTH: usize = 100;

/// One student's problem, with all that is printed beside it.
pub(super) struct StudentProblem<'a> {
    pub lesson: &'a Lesson,
    pub student: &'a Student,
    pub stamp: &'a str,
    pub spec: &'a Spec,
    pub problem: &'a Problem,
}

/// A sheet or a key.
pub(super) struct Handout {
    pub text: String,
    /// The body of its page, in HTML.
    pub article: String,
}

fn comment(document: &Document) -> String {
    let layout = Layout {
        width: COMMENT_WIDTH,
        ascii: false,
    };
    let mut comment = String::new();
    for line in layout.write(document).lines() {
        comment += format!("# {line}").trim_end();
        comment.push('\n');
    }
    comment
}

impl StudentProblem<'_> {
    pub fn sheet_and_key(&self) -> (Handout, Handout) {
        let work = Work::new(self.problem);
        let mut blank = self.text_opening();
        let mut filled = blank.clone();
        let mut page = self.page_opening();
        for (index, step) in self.lesson.marked_steps(self.problem).enumerate() {
            let mut question = step.question(&work);
            let marks = print::count(step.marks.into(), "mark");
            let label = step.label(self.problem);
            page.heading(format!("{}. {label} ({marks})", index + 1));
            page.append(question.clone());
            page.push(Block::Room);

            question.aside(format!(
                "Type {} ({marks}).",
                step.how_to_type(self.problem)
            ));
            let line = format!("\n{}{} =", comment(&question), step.id);
            // A step with no one answer is left blank in the key.
            let answer = step.answer(&work, true).unwrap_or_default();
            blank += &format!("{line}\n");
            filled += &format!("{line} {answer}\n");
        }
        let sheet = Handout {
            text: blank,
            article: html::article(&page),
        };
        let key = Handout {
            text: filled,
            article: html::article(&self.key_page()),
        };
        (sheet, key)
    }

    fn heading(&self, title: &str) -> Document {
        let mut document = Document::default();
        document.heading(title);
        document.aside(format!(
            "{}, assignment {}",
            self.student.label(),
            self.stamp
        ));
        document.say(format!("Fit {}.", self.problem.model.text));
        document
    }

    /// Empty unless the data is too long to add up by hand.
    fn given_sums(&self) -> Document {
        let mut document = Document::default();
        if !self.problem.has_all_rows() {
            document.say("The sums over all the rows are given:");
            document.figures(supplied_sums(self.problem));
        }
        document
    }

    fn text_opening(&self) -> String {
        let mut instructions = self.heading(&self.lesson.title);
        instructions.say(PRECISION).say(HOW_TO_FILL);
        instructions.append(self.given_sums());
        format!(
            "{}assignment: {}\nstudent: {}\n\n{}",
            comment(&instructions),
            self.stamp,
            self.student.file_stem(),
            Sheet::problem_lines(self.spec)
        )
    }

    fn page_opening(&self) -> Document {
        let mut page = self.heading(&self.lesson.title);
        page.append(data_summary(self.problem));
        page.append(self.given_sums());
        page.say(PRECISION);
        if let Some(plot) = data_plot(self.problem, &[]) {
            page.push(Block::Plot(plot));
        }
        page
    }

    fn key_page(&self) -> Document {
        let mut page = self.heading(&format!("{}: key", self.lesson.title));
        page.append(data_summary(self.problem));
        page.append(self.lesson.worked(self.problem));
        page
    }
}
