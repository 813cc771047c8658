//! From a lesson's file to a lesson, with every fault that needs no problem to find.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::condition::Condition;
use super::format::{self, LessonFile, StepFile, StepKind, VERSION, Written};
use super::step::{Choice, Expected, Goal, Precision};
use super::text::Text;
use super::{Lesson, Step, Task};
use crate::files::Folder;
use crate::generate::Request;
use crate::notation::{Error, Span, closest};
use crate::problem::Spec;
use crate::recipe::{Formula, Method, Quantity, quantities_spelled};

/// The wording that a step has unless its lesson gives another.
static USUAL: LazyLock<BTreeMap<String, StepFile>> =
    LazyLock::new(|| format::read(include_str!("../../lessons/shared/steps.toml")).0);

const MOST_STEPS: usize = 200;

/// The span of `error`, which points into `piece`, within the string that stands at `span` in the file.
pub(super) fn locate(source: &str, span: &Span, piece: &str, error: Error) -> Error {
    match source
        .get(span.clone())
        .and_then(|written| written.find(piece))
    {
        Some(offset) => error.shifted(span.start + offset),
        None => error.kind.at(span.clone()),
    }
}

struct Compiler<'a> {
    source: &'a str,
    faults: Vec<Error>,
    steps: Vec<Step>,
}

impl Lesson {
    /// The lesson is fit for use only if there are no faults. Also returns where its problems are stated.
    pub(super) fn compile(
        key: &str,
        source: &str,
        folder: &Folder,
    ) -> (Self, Vec<Span>, Vec<Error>) {
        let (file, faults): (LessonFile, _) = format::read(source);
        let mut compiler = Compiler {
            source,
            faults,
            steps: Vec::new(),
        };
        match &file.format {
            Some(format) if *format.get_ref() == VERSION => {}
            Some(format) => {
                compiler.faults = vec![Error::other(
                    format!(
                        "This lsq-tutor reads lessons of format {VERSION}. For a later format, update it."
                    ),
                    format.span(),
                )]
            }
            None => compiler.fault(format!("A lesson starts with: format = {VERSION}"), 0..0),
        }
        let lacks = [
            (file.title.is_none(), "a title"),
            (file.steps.is_empty(), "at least one [[steps]]"),
            (
                file.problems.is_empty() && file.generate.is_none(),
                "[[problems]], or generate = \"line\"",
            ),
        ];
        lacks
            .iter()
            .filter(|(lacking, _)| *lacking)
            .for_each(|(_, what)| compiler.fault(format!("A lesson needs {what}."), 0..0));
        if file.steps.len() > MOST_STEPS {
            compiler.fault(
                format!("This is past the limit of {MOST_STEPS} steps."),
                0..0,
            );
        }
        file.steps
            .iter()
            .take(MOST_STEPS)
            .for_each(|step| compiler.step(step));
        compiler.settle_methods(file.method);
        compiler.check_order();
        let text = |written: &Option<Written>| written.as_ref().map(Text::from).unwrap_or_default();
        let lesson = Self {
            key: key.to_owned(),
            source: source.to_owned(),
            order: file.order.unwrap_or(u32::MAX),
            steps: compiler.steps,
            generator: file.generate.map(|family| Request {
                family,
                level: file.level,
                expose: Vec::new(),
            }),
            defaults: Spec {
                model: file.model,
                residual: file.residual,
                weighting: file.weighting,
                ..Spec::default()
            },
            intro: text(&file.intro),
            closing: text(&file.closing),
            example: file.example.as_ref().map(|spec| spec.get_ref().clone()),
            problems: file
                .problems
                .iter()
                .map(|spec| spec.get_ref().clone())
                .collect(),
            folder: folder.clone(),
            title: file.title.unwrap_or_default(),
            summary: file.summary,
            needs: file.needs,
            practice: file.practice,
        };
        (
            lesson,
            file.problems
                .iter()
                .chain(&file.example)
                .map(|spec| spec.span())
                .collect(),
            compiler.faults,
        )
    }
}

impl Step {
    /// A step for one of the recipe's quantities, in the usual words.
    pub(super) fn usual(quantity: &Quantity) -> Option<Self> {
        let mut compiler = Compiler {
            source: "",
            faults: Vec::new(),
            steps: Vec::new(),
        };
        compiler.step(&StepFile {
            id: Some(Written::new(0..0, quantity.id())),
            ..StepFile::default()
        });
        compiler.steps.pop()
    }
}

impl Compiler<'_> {
    fn fault(&mut self, message: impl Into<String>, span: Span) {
        self.faults.push(Error::other(message, span));
    }

    fn parsed<T>(
        &mut self,
        written: &Written,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Option<T> {
        parse(written.get_ref())
            .map_err(|error| {
                self.faults.push(locate(
                    self.source,
                    &written.span(),
                    written.get_ref(),
                    error,
                ))
            })
            .ok()
    }

    fn condition(
        &mut self,
        written: Option<&Written>,
        formulas: &[Arc<Formula>],
    ) -> Option<Condition> {
        written.and_then(|written| {
            self.parsed(written, |text| {
                Condition::parse(text, formulas, written.span())
            })
        })
    }

    fn step(&mut self, file: &StepFile) {
        let Some(id) = &file.id else {
            return self.fault(
                "Each step needs an id.",
                file.prompt.as_ref().map_or(0..0, Written::span),
            );
        };
        if self
            .steps
            .iter()
            .any(|step| step.id.eq_ignore_ascii_case(id.get_ref()))
        {
            self.fault("An earlier step has this id. Give each its own.", id.span());
        }
        if id.get_ref().is_empty()
            || !id
                .get_ref()
                .chars()
                .all(|c| c.is_alphanumeric() || "_()., -".contains(c))
        {
            self.fault("An id is made of letters, digits and _.", id.span());
        }
        if ["points", "model"].contains(&id.get_ref().to_lowercase().as_str()) {
            self.fault(
                "On a sheet, this word states the problem. Choose another id.",
                id.span(),
            );
        }
        let previous = self.steps.last().filter(|_| file.problem.is_none());
        let mut formulas = previous
            .map(|step| step.formulas.clone())
            .unwrap_or_default();
        let part =
            self.steps.last().map_or(0, |step| step.part) + usize::from(file.problem.is_some());
        let Some(task) = self.task(file, id, &mut formulas) else {
            return;
        };
        let quantity = if let Task::Value(quantity) = &task {
            Some(quantity)
        } else {
            None
        };
        let usual = quantity.and_then(|quantity| USUAL.get(quantity.kind()));
        // The usual wording is not in this file, so a fault in it points at the step.
        let borrowed =
            |written: &Written| Text::from(&Written::new(id.span(), written.get_ref().clone()));
        let text = |pick: fn(&StepFile) -> &Option<Written>| {
            pick(file)
                .as_ref()
                .map(Text::from)
                .or_else(|| pick(usual?).as_ref().map(borrowed))
        };
        let texts = |pick: fn(&StepFile) -> &Option<Vec<Written>>| match pick(file) {
            Some(own) => own.iter().map(Text::from).collect(),
            None => usual
                .iter()
                .flat_map(|usual| pick(usual))
                .flatten()
                .map(borrowed)
                .collect(),
        };
        if text(|step| &step.prompt).is_none() {
            self.fault("This step needs a prompt.", id.span());
        }

        let symbolic = file.kind == StepKind::Expression;
        let expected = |wrong: &format::WrongFile| {
            let formula = self
                .parsed(&wrong.formula, |text| Formula::parse(text, &formulas))?
                .into_step("", "", symbolic);
            let name = wrong.name.clone().unwrap_or_else(|| {
                format!("A slip in {}", file.label.as_ref().unwrap_or(id.get_ref()))
            });
            Some(Expected {
                name,
                formula,
                feedback: (&wrong.feedback).into(),
                span: wrong.formula.span(),
            })
        };
        let wrong = file.wrong.iter().filter_map(expected).collect();
        let step = Step {
            id: id.get_ref().clone(),
            marks: file.marks.unwrap_or(1),
            skill: file.skill.clone().or_else(|| usual?.skill.clone()),
            label: file.label.clone(),
            prompt: text(|step| &step.prompt).unwrap_or_default(),
            hints: texts(|step| &step.hints),
            why: text(|step| &step.why).unwrap_or_default(),
            after: text(|step| &step.after).unwrap_or_default(),
            show: texts(|step| &step.show),
            shows_working: file.working,
            worked: text(|step| &step.worked).unwrap_or_default(),
            method: Method::default(),
            when: self.condition(file.when.as_ref(), &formulas),
            precision: if file.family {
                Precision::Family
            } else if file.exact {
                Precision::Exact
            } else {
                file.decimals.map_or(Precision::Any, Precision::Decimals)
            },
            problem: file
                .problem
                .as_ref()
                .map(|spec| (spec.get_ref().clone(), spec.span())),
            span: file.formula.as_ref().unwrap_or(id).span(),
            task,
            wrong,
            part,
            formulas,
        };
        self.steps.push(step);
    }

    fn task(
        &mut self,
        file: &StepFile,
        id: &Written,
        formulas: &mut Vec<Arc<Formula>>,
    ) -> Option<Task> {
        let lacks = match (file.kind, &file.formula) {
            (StepKind::Value | StepKind::Expression, Some(written)) => {
                let (label, symbolic) = (
                    file.label.as_ref().unwrap_or(id.get_ref()),
                    file.kind == StepKind::Expression,
                );
                let formula = Arc::new(
                    self.parsed(written, |text| Formula::parse(text, formulas))?
                        .into_step(id.get_ref(), label, symbolic),
                );
                formulas.push(formula.clone());
                return Some(Task::Value(Quantity::Formula(formula)));
            }
            (StepKind::Value, None) => {
                return self
                    .quantity(file.quantity.as_ref().unwrap_or(id))
                    .map(Task::Value);
            }
            (StepKind::Choice, _) if (2..=26).contains(&file.options.len()) => {
                let choice = |option: &format::OptionFile| Choice {
                    text: (&option.text).into(),
                    feedback: option.feedback.as_ref().map(Text::from).unwrap_or_default(),
                    right: option.right,
                    when: self.condition(option.when.as_ref(), formulas),
                };
                return Some(Task::Choice(file.options.iter().map(choice).collect()));
            }
            (StepKind::MoveLine, _) => return Some(Task::MoveLine),
            (StepKind::MovePoint, _) if file.goal.is_some() => {
                return Some(Task::MovePoint(Box::new(Goal(
                    self.condition(file.goal.as_ref(), formulas)?,
                ))));
            }
            (StepKind::MovePoint, _) => "a goal",
            (StepKind::Choice, _) => "from 2 to 26 options",
            (StepKind::Expression, None) => "a formula",
        };
        self.fault(format!("A step of this kind needs {lacks}."), id.span());
        None
    }

    fn quantity(&mut self, name: &Written) -> Option<Quantity> {
        let spelled = quantities_spelled(name.get_ref()).into_iter().next();
        let found = Quantity::from_id(name.get_ref()).or(spelled
            .clone()
            .filter(|quantity| matches!(quantity, Quantity::Prediction(_))));
        if found.is_none() {
            let guess = closest(name.get_ref(), Quantity::ids())
                .map(str::to_owned)
                .or(spelled.map(|quantity| quantity.id()));
            let advice = guess.map_or(
                "Name one of the recipe's quantities, or give the step a formula.".into(),
                |guess| format!("Did you mean {guess}?"),
            );
            self.fault(
                format!("There is no step “{}”. {advice}", name.get_ref()),
                name.span(),
            );
        }
        found
    }

    /// Each part of the lesson has the method that is stated, or else the one that its steps show.
    fn settle_methods(&mut self, stated: Option<Method>) {
        for part in self.steps.chunk_by_mut(|a, b| a.part == b.part) {
            let asked: Vec<Quantity> = part.iter().filter_map(Step::quantity).cloned().collect();
            let method = stated.unwrap_or_else(|| Method::of_steps(&asked));
            for step in part {
                step.method = method;
            }
        }
    }

    fn check_order(&mut self) {
        for part in self.steps.chunk_by(|a, b| a.part == b.part) {
            for (index, step) in part.iter().enumerate() {
                let clash = part[..index]
                    .iter()
                    .find_map(|earlier| order_fault(earlier, step));
                self.faults
                    .extend(clash.map(|message| Error::other(message, step.span.clone())));
            }
        }
    }
}

/// Why `later` cannot come after `earlier`.
fn order_fault(earlier: &Step, later: &Step) -> Option<String> {
    let first = earlier
        .quantity()
        .filter(|own| !matches!(own, Quantity::Formula(_)))?;
    let second = later.quantity()?;
    if first == second {
        Some(format!("The step {} already asks for this.", earlier.id))
    } else if first.upstream(earlier.method).contains(second) {
        Some(format!(
            "This step is out of order: {} is worked from it, so put it before that.",
            earlier.id
        ))
    } else {
        None
    }
}
