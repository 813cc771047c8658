//! Everything that is wrong with a lesson's file, and what its data would hide.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Lesson, Step};
use crate::diagnosis::{catalogue, mistake_title, screen};
use crate::document::{ByKeys, printable};
use crate::files::Folder;
use crate::notation::{Error, Span};
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// A warning does not stop the lesson from running.
    pub is_warning: bool,
    pub message: String,
    pub span: Span,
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
        // Each character keeps its length in bytes, so that the span still fits.
        let harmless = |c: char| {
            if c == '\n' || printable(&c.to_string()) == c.to_string() {
                c.to_string()
            } else {
                " ".repeat(c.len_utf8())
            }
        };
        let source: String = source.chars().map(harmless).collect();
        let span = Some(self.span.clone())
            .filter(|span| source.get(span.clone()).is_some())
            .unwrap_or(0..0);
        let first_line = source[span.clone()]
            .find('\n')
            .map_or(span.end, |end| span.start + end);
        let snippet = Snippet::source(&source)
            .path(printable(name))
            .annotation(AnnotationKind::Primary.span(span.start..first_line));
        let level = if self.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        Renderer::plain().render(&[level
            .primary_title(printable(&self.message))
            .element(snippet)])
    }
}

/// In the order of the file. Data files are looked for in `folder`.
pub fn lint(source: &str, folder: &Folder) -> Vec<Finding> {
    let (lesson, spans, faults) = Lesson::compile("", source, folder);
    let mut findings: Vec<Finding> = faults.into_iter().map(Finding::fault).collect();
    let own = (0..lesson.problems.len()).map(|round| (lesson.own_problem(round), true));
    let example = lesson.example_spec().map(|spec| (Ok(spec), false));
    let generated = lesson
        .generator
        .is_some()
        .then(|| (lesson.own_problem(lesson.problems.len()), false));
    for ((spec, is_set), span) in own
        .chain(example)
        .chain(generated)
        .zip(spans.into_iter().chain(std::iter::once(0..0)))
    {
        let here = |message: String| Finding {
            is_warning: false,
            message,
            span: span.clone(),
        };
        let (spec, problem) = match spec.and_then(|spec| Ok((lesson.load(&spec)?, spec))) {
            Ok((problem, spec)) => (spec, problem),
            // A generated problem fails for the faults that the stated ones show in their own places.
            Err(_) if span.is_empty() && !findings.is_empty() => continue,
            Err(fault) => {
                findings.push(here(fault.worded(&ByKeys::LESSON)));
                continue;
            }
        };
        if let Some(reason) = lesson.unmet_need(&problem) {
            findings.push(here(format!(
                "This problem does not suit the lesson. {reason}"
            )));
            continue;
        }
        if is_set {
            findings.extend(hidden_mistakes(&lesson, &problem).map(|message| Finding {
                is_warning: true,
                ..here(message)
            }));
        }
        match lesson.parts(&spec, problem) {
            Ok(parts) => findings.extend(
                parts
                    .iter()
                    .enumerate()
                    .flat_map(|(part, problem)| lesson.faults_on(part, problem, true))
                    .map(Finding::fault),
            ),
            Err(error) => findings.push(Finding::fault(error)),
        }
    }
    findings.sort_by(|a, b| (a.span.start, &a.message).cmp(&(b.span.start, &b.message)));
    findings.dedup();
    findings
}

fn hidden_mistakes(lesson: &Lesson, problem: &Problem) -> impl Iterator<Item = String> + use<> {
    let mut steps: Vec<Quantity> = lesson
        .steps
        .iter()
        .filter(|step| step.part == 0)
        .filter_map(Step::quantity)
        .cloned()
        .collect();
    if steps
        .iter()
        .any(|step| step.is_sum() || *step == Quantity::Equations)
    {
        steps.extend([Quantity::Ata, Quantity::Atb]);
    }
    let centred = Work::new(problem)
        .number(&Quantity::SumX)
        .is_some_and(|sum| sum.is_zero());
    screen(problem, &steps, catalogue())
        .hidden
        .into_iter()
        .map(move |(id, step)| {
            let why =
                if centred && ["uncentred-shortcut", "intercept-not-shifted-back"].contains(&id) {
                    "Σx = 0, so"
                } else {
                    "On this data,"
                };
            format!(
                "{why} the mistake “{}” ({id}) gives the right {}, and would go unseen.",
                mistake_title(id),
                step.id()
            )
        })
}
