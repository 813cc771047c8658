//! Everything that is wrong with a lesson's file, and what its data would hide.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::compile::{Compiled, compile};
use super::definition::Lesson;
use super::step::Step;
use super::suitability::Scrutiny;
use crate::diagnosis::{catalogue, mistake_title, screen};
use crate::document::{ByKeys, Fault, printable};
use crate::files::Folder;
use crate::notation::{Error, Span};
use crate::problem::{Problem, Spec};
use crate::recipe::{Quantity, Work};

/// These mistakes are right whenever Σx = 0, so the warning can give that reason.
const HIDDEN_BY_CENTRING: [&str; 2] = ["uncentred-shortcut", "intercept-not-shifted-back"];

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// A warning does not stop the lesson from running.
    pub is_warning: bool,
    pub message: String,
    pub span: Span,
}

/// What a problem is in the lesson for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Exercise,
    Example,
    Generated,
}

impl Finding {
    fn fault(error: Error) -> Self {
        Self {
            is_warning: false,
            message: error.to_string(),
            span: error.span,
        }
    }

    /// With the file, the line and a caret.
    pub fn render(&self, name: &str, source: &str) -> String {
        let source: String = source.chars().map(harmless).collect();
        let first_line = match source.get(self.span.clone()) {
            Some(text) => self.span.start..self.span.start + text.find('\n').unwrap_or(text.len()),
            None => 0..0,
        };
        let snippet = Snippet::source(&source)
            .path(printable(name))
            .annotation(AnnotationKind::Primary.span(first_line));
        let level = if self.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let report = level.primary_title(printable(&self.message));
        Renderer::plain().render(&[report.element(snippet)])
    }
}

/// A character that cannot be printed becomes as many spaces as it has bytes, so spans still fit.
fn harmless(character: char) -> String {
    let text = character.to_string();
    if character == '\n' || printable(&text) == text {
        return text;
    }
    " ".repeat(text.len())
}

/// In the order of the file. Data files are looked for in `folder`.
pub fn lint(source: &str, folder: &Folder) -> Vec<Finding> {
    let Compiled { lesson, faults } = compile("", source, folder);
    let mut linter = Linter {
        lesson: &lesson,
        findings: faults.into_iter().map(Finding::fault).collect(),
    };
    for stated in &lesson.problems {
        linter.try_problem(&lesson.spec_of(stated), &stated.span, Purpose::Exercise);
    }
    if let Some(stated) = &lesson.example {
        linter.try_problem(&lesson.spec_of(stated), &stated.span, Purpose::Example);
    }
    if lesson.generator.is_some() {
        match lesson.own_problem(lesson.problems.len()) {
            Ok(spec) => linter.try_problem(&spec, &(0..0), Purpose::Generated),
            Err(fault) => linter.report_unloadable(&fault, &(0..0), Purpose::Generated),
        }
    }
    let mut findings = linter.findings;
    findings.sort_by(|a, b| (a.span.start, &a.message).cmp(&(b.span.start, &b.message)));
    findings.dedup();
    findings
}

struct Linter<'a> {
    lesson: &'a Lesson,
    findings: Vec<Finding>,
}

impl Linter<'_> {
    fn report(&mut self, error: Error) {
        self.findings.push(Finding::fault(error));
    }

    fn report_unloadable(&mut self, fault: &Fault, span: &Span, purpose: Purpose) {
        // A generated problem fails for the faults that the stated ones show in their own places.
        if purpose != Purpose::Generated || self.findings.is_empty() {
            self.report(Error::other(fault.worded(&ByKeys::LESSON), span.clone()));
        }
    }

    fn try_problem(&mut self, spec: &Spec, span: &Span, purpose: Purpose) {
        let lesson = self.lesson;
        let problem = match lesson.load(spec) {
            Ok(problem) => problem,
            Err(fault) => return self.report_unloadable(&fault, span, purpose),
        };
        if let Some(reason) = lesson.unmet_need(&problem) {
            let message = format!("This problem does not suit the lesson. {reason}");
            return self.report(Error::other(message, span.clone()));
        }
        if purpose == Purpose::Exercise {
            for message in hidden_mistakes(lesson, &problem) {
                self.findings.push(Finding {
                    is_warning: true,
                    message,
                    span: span.clone(),
                });
            }
        }
        let parts = match lesson.parts(spec, problem) {
            Ok(parts) => parts,
            Err(error) => return self.report(error),
        };
        for (part, problem) in parts.iter().enumerate() {
            for fault in lesson.faults_on(part, problem, Scrutiny::ValuesAndWording) {
                self.report(fault);
            }
        }
    }
}

/// A warning for each mistake that gives a right answer on `problem`.
fn hidden_mistakes(lesson: &Lesson, problem: &Problem) -> Vec<String> {
    let mut steps: Vec<Quantity> = lesson
        .steps_of(Lesson::FIRST_PART)
        .filter_map(Step::quantity)
        .cloned()
        .collect();
    if steps
        .iter()
        .any(|step| step.is_sum() || *step == Quantity::Equations)
    {
        steps.extend([Quantity::Ata, Quantity::Atb]);
    }
    let sum_x = Work::new(problem).number(&Quantity::SumX);
    let is_centred = sum_x.is_some_and(|sum| sum.is_zero());
    let mut warnings = Vec::new();
    for (id, step) in screen(problem, &steps, catalogue()).hidden {
        let reason = if is_centred && HIDDEN_BY_CENTRING.contains(&id) {
            "Σx = 0, so"
        } else {
            "On this data,"
        };
        warnings.push(format!(
            "{reason} the mistake “{}” ({id}) gives the right {}, and would go unseen.",
            mistake_title(id),
            step.id()
        ));
    }
    warnings
}
