//! From a lesson's file to a lesson, with every fault that needs no problem to find.
//! `docs/lesson-format.md` describes the format for authors.

use super::condition::Condition;
use super::context::Scope;
use super::definition::{Lesson, StatedProblem};
use super::keys::{File, Keys};
use super::kinds::{keys_of_every_kind, kind_of};
use super::step::Step;
use super::task::StepSource;
use super::wording::{Wording, usual_wording_fault};
use super::written::Written;
use crate::files::Folder;
use crate::generate::Request;
use crate::notation::Error;
use crate::problem::Spec;
use crate::recipe::{Method, Quantity};

const FORMAT: u32 = 1;

/// Every answer marks all the earlier ones again, so a longer lesson would be slow.
const MOST_STEPS: usize = 200;

const LESSON_KEYS: [&str; 17] = [
    "format",
    "title",
    "summary",
    "order",
    "intro",
    "closing",
    "needs",
    "model",
    "residual",
    "weighting",
    "method",
    "generate",
    "level",
    "practice",
    "example",
    "problems",
    "steps",
];

/// Those of every kind of step, beside its wording.
const STEP_KEYS: [&str; 7] = ["id", "kind", "label", "working", "when", "marks", "problem"];

/// On a sheet, these words state the problem.
const RESERVED_IDS: [&str; 2] = ["points", "model"];

/// The lesson is fit for use only if there are no faults.
pub(super) struct Compiled {
    pub lesson: Lesson,
    pub faults: Vec<Error>,
}

pub(super) fn compile(key: &str, source: &str, folder: &Folder) -> Compiled {
    let file = File::parse(source);
    let keys = file.keys();
    if let Some(fault) = usual_wording_fault() {
        keys.fault(fault, &keys.span);
    }
    keys.allow_only(&LESSON_KEYS);
    match keys.get::<u32>("format").zip(keys.span_of("format")) {
        Some((FORMAT, _)) => {}
        Some((_, span)) => {
            // What seemed to be faults may be right in that format.
            file.take_faults();
            let message = format!(
                "This lsq-tutor reads lessons of format {FORMAT}. For a later format, update it."
            );
            keys.fault(message, &span);
        }
        None => keys.fault(
            format!("A lesson starts with: format = {FORMAT}"),
            &keys.span,
        ),
    }
    let mut lesson = read_heading(&keys, key, source, folder);
    read_steps(&keys, &mut lesson);
    settle_methods(&mut lesson.steps, keys.get("method"));
    check_order(&keys, &lesson.steps);
    Compiled {
        lesson,
        faults: file.take_faults(),
    }
}

/// All but the steps.
fn read_heading(keys: &Keys, key: &str, source: &str, folder: &Folder) -> Lesson {
    let title: Option<String> = keys.get("title");
    if title.is_none() {
        report_lack(keys, "a title");
    }
    let level = keys.get("level").unwrap_or_default();
    let generator = keys.get("generate").map(|family| Request {
        family,
        level,
        expose: Vec::new(),
    });
    Lesson {
        key: key.to_owned(),
        title: title.unwrap_or_else(|| key.to_owned()),
        summary: keys.get("summary").unwrap_or_default(),
        source: source.to_owned(),
        order: keys.get("order").unwrap_or(u32::MAX),
        steps: Vec::new(),
        generator,
        defaults: Spec {
            model: keys.get("model"),
            residual: keys.get("residual"),
            weighting: keys.get("weighting"),
            ..Spec::default()
        },
        needs: keys.list("needs"),
        practice: keys.is_on("practice"),
        intro: keys.written("intro").unwrap_or_default().into(),
        closing: keys.written("closing").unwrap_or_default().into(),
        example: keys.table("example").as_ref().and_then(read_problem),
        problems: keys
            .tables("problems")
            .iter()
            .filter_map(read_problem)
            .collect(),
        later_problems: Vec::new(),
        folder: folder.clone(),
    }
}

fn report_lack(keys: &Keys, what: &str) {
    keys.fault(format!("A lesson needs {what}."), &keys.span);
}

fn read_problem(keys: &Keys) -> Option<StatedProblem> {
    Some(StatedProblem {
        spec: keys.as_struct()?,
        span: keys.span.clone(),
    })
}

fn read_steps(keys: &Keys, lesson: &mut Lesson) {
    let tables = keys.tables("steps");
    if tables.is_empty() {
        report_lack(keys, "at least one [[steps]]");
    }
    if lesson.problems.is_empty() && lesson.generator.is_none() {
        report_lack(keys, "[[problems]], or generate = \"line\"");
    }
    if tables.len() > MOST_STEPS {
        let message = format!("This is past the limit of {MOST_STEPS} steps.");
        keys.fault(message, &keys.span);
    }
    let known = step_keys();
    for table in tables.iter().take(MOST_STEPS) {
        table.allow_only(&known);
        let problem = table.table("problem").as_ref().and_then(read_problem);
        if let Some(step) = read_step(table, lesson, problem.as_ref()) {
            lesson.steps.push(step);
            lesson.later_problems.extend(problem);
        }
    }
}

fn step_keys() -> Vec<&'static str> {
    let mut known = [&STEP_KEYS[..], &Wording::KEYS].concat();
    for key in keys_of_every_kind() {
        if !known.contains(&key) {
            known.push(key);
        }
    }
    known
}

/// The step after those that `lesson` has so far. `problem` is the one that it turns to.
fn read_step(keys: &Keys, lesson: &Lesson, problem: Option<&StatedProblem>) -> Option<Step> {
    let kind = kind_of(keys);
    let label: Option<String> = keys.get("label");
    let marks = keys.get("marks").unwrap_or(1);
    let shows_working = keys.is_on("working");
    let when = keys.written("when");
    let mut wording = Wording::read(keys);
    let id = read_id(keys, &lesson.steps)?;

    let starts_part = problem.is_some();
    let mut formulas = match lesson.steps.last() {
        Some(previous) if !starts_part => previous.scope.formulas.clone(),
        _ => Vec::new(),
    };
    let task = (kind.compile)(&mut StepSource {
        keys,
        lesson: &lesson.key,
        id: &id,
        label: label.as_ref().unwrap_or(&id.text),
        formulas: &mut formulas,
    })?;
    if let Some(quantity) = task.quantity() {
        wording = wording.or_usual(quantity, &id.span);
    }
    if wording.prompt.is_none() {
        keys.fault("This step needs a prompt.", &id.span);
    }
    Some(Step {
        id: id.text.clone(),
        marks,
        when: when.and_then(|when| Condition::read(keys, &when, &formulas)),
        scope: Scope {
            id: id.text,
            span: id.span,
            label,
            quantity: task.quantity().cloned(),
            formulas,
            method: Method::default(),
        },
        task,
        wording,
        shows_working,
        starts_part,
        part: lesson.later_problems.len() + usize::from(starts_part),
    })
}

fn read_id(keys: &Keys, earlier: &[Step]) -> Option<Written> {
    let Some(id) = keys.written("id") else {
        keys.fault("Each step needs an id.", &keys.span);
        return None;
    };
    if earlier
        .iter()
        .any(|step| step.id.eq_ignore_ascii_case(&id.text))
    {
        keys.fault("An earlier step has this id. Give each its own.", &id.span);
    }
    if id.text.is_empty() || !id.text.chars().all(is_allowed_in_id) {
        keys.fault("An id is made of letters, digits and _.", &id.span);
    }
    if RESERVED_IDS.contains(&id.text.to_lowercase().as_str()) {
        let message = "On a sheet, this word states the problem. Choose another id.";
        keys.fault(message, &id.span);
    }
    Some(id)
}

/// The punctuation is for predictions, such as `y(-1.5, 2)`.
fn is_allowed_in_id(character: char) -> bool {
    character.is_alphanumeric() || "_()., -".contains(character)
}

/// Each part of the lesson has the method that is stated, or else the one that its steps show.
fn settle_methods(steps: &mut [Step], stated: Option<Method>) {
    for part in steps.chunk_by_mut(|a, b| a.part == b.part) {
        let asked: Vec<Quantity> = part.iter().filter_map(Step::quantity).cloned().collect();
        let method = stated.unwrap_or_else(|| Method::of_steps(&asked));
        for step in part {
            step.scope.method = method;
        }
    }
}

fn check_order(keys: &Keys, steps: &[Step]) {
    for part in steps.chunk_by(|a, b| a.part == b.part) {
        for (index, step) in part.iter().enumerate() {
            let mut before = part[..index].iter();
            if let Some(message) = before.find_map(|earlier| order_fault(earlier, step)) {
                keys.fault(message, &step.scope.span);
            }
        }
    }
}

/// Why `later` cannot come after `earlier`.
fn order_fault(earlier: &Step, later: &Step) -> Option<String> {
    let first = earlier.quantity()?;
    let second = later.quantity()?;
    if matches!(first, Quantity::Formula(_)) {
        return None;
    }
    if first == second {
        return Some(format!("The step {} already asks for this.", earlier.id));
    }
    if first.upstream(earlier.scope.method).contains(second) {
        return Some(format!(
            "This step is out of order: {} is worked from it, so put it before that.",
            earlier.id
        ));
    }
    None
}
