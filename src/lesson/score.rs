//! Marks for a whole set of answers, with errors carried forward.

use std::collections::BTreeMap;

use super::{Lesson, Step, Task};
use crate::diagnosis::{Mark, Marking, Response, Setting, Verdict};
use crate::document::{Document, Neutral, Tone};
use crate::math::Number;
use crate::notation::print;
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

pub struct Credit {
    pub step: String,
    pub label: String,
    pub skill: Option<String>,
    pub earned: Number,
    pub most: u16,
    /// `None` if the step was left blank.
    pub verdict: Option<Verdict>,
    /// The id of the mistake, if that is sure.
    pub mistake: Option<String>,
    pub feedback: Document,
}

pub struct Scorecard {
    pub credits: Vec<Credit>,
}

impl Lesson {
    /// The steps that are set on `problem` and earn marks.
    pub fn marked_steps<'a>(&'a self, problem: &'a Problem) -> impl Iterator<Item = &'a Step> {
        self.steps.iter().filter(|step| {
            step.part == 0
                && step.is_written()
                && !step.is_given(problem)
                && step.applies(&Work::new(problem))
        })
    }
}

impl Scorecard {
    /// `answers` are by step id. A step with several was answered twice.
    pub fn new(
        lesson: &Lesson,
        problem: &Problem,
        answers: &BTreeMap<String, Vec<String>>,
    ) -> Self {
        let texts = |step: &Step| answers.get(&step.id).cloned().unwrap_or_default();
        let respond = |step: &Step| {
            Some(
                texts(step)
                    .into_iter()
                    .zip(std::iter::repeat(step.quantity()?.clone()))
                    .map(|(text, quantity)| Response { quantity, text }),
            )
        };
        let responses: Vec<Response> = lesson
            .marked_steps(problem)
            .filter_map(respond)
            .flatten()
            .collect();
        let marking = Marking::new(
            problem,
            &responses,
            Setting::of_sheet(problem, lesson.method_of(0)),
        );
        Self {
            credits: lesson
                .marked_steps(problem)
                .map(|step| credit(step, &texts(step), &marking))
                .collect(),
        }
    }

    pub fn earned(&self) -> Number {
        self.credits.iter().map(|credit| &credit.earned).sum()
    }

    pub fn most(&self) -> usize {
        self.credits
            .iter()
            .map(|credit| usize::from(credit.most))
            .sum()
    }

    pub fn document(&self) -> Document {
        let mut document = Document::of(
            Tone::Strong,
            "",
            format!("Score: {} of {}", print::full(&self.earned()), self.most()),
        );
        document.gap();
        self.credits
            .iter()
            .for_each(|credit| _ = document.append(credit.feedback.clone()));
        document
    }
}

fn credit(step: &Step, texts: &[String], marking: &Marking) -> Credit {
    let (truth, label) = (marking.truth(), step.label(&marking.problem));
    let mut mark = step
        .quantity()
        .and_then(|quantity| marking.mark(quantity))
        .cloned();
    let (verdict, share, remark) = match (&step.task, &mut mark, texts) {
        (Task::Value(quantity), Some(mark), _) => {
            step.add_expected(mark, [&truth, &marking.own_work(quantity)]);
            let (share, remark) = share(step, mark, marking);
            (Some(mark.verdict), share, remark)
        }
        (.., [_, _, ..]) => (
            Some(Verdict::Invalid),
            Number::ZERO,
            "This step is answered twice.".into(),
        ),
        (.., [text]) => match step.chosen(text, &truth) {
            Some(choice) if choice.is_right(&truth) => {
                (Some(Verdict::Correct), Number::ONE, "Right.".into())
            }
            Some(choice) => (
                Some(Verdict::Wrong),
                Number::ZERO,
                format!(
                    "Not this one. {}",
                    choice.feedback.line(&step.context(&truth))
                ),
            ),
            None => (
                Some(Verdict::Invalid),
                Number::ZERO,
                "This is not the letter of an option.".into(),
            ),
        },
        _ => (None, Number::ZERO, "Not answered.".into()),
    };
    let earned = share * Number::from(usize::from(step.marks));
    let lead = format!("{label} ({} of {}): ", print::full(&earned), step.marks);
    let mut feedback = match (&mark, verdict.map_or((Tone::Quiet, "-"), Verdict::sign)) {
        (Some(mark), _) => mark.document(&lead, &Neutral),
        (None, (tone, marker)) => Document::of(tone, marker, lead + &remark),
    };
    feedback.detail(if mark.is_some() {
        remark
    } else {
        String::new()
    });
    let mistake = mark.and_then(|mark| mark.mistake());
    Credit {
        step: step.id.clone(),
        label,
        skill: step.skill.clone(),
        earned,
        most: step.marks,
        verdict,
        mistake,
        feedback,
    }
}

/// The share of the step's marks, and why it is not all of them.
fn share(step: &Step, mark: &Mark, marking: &Marking) -> (Number, String) {
    let has_residual = marking.mark(&Quantity::Residual).is_some_and(|residual| {
        residual
            .answer
            .as_ref()
            .is_ok_and(|answer| !answer.numbers().is_zero())
            || residual.verdict.is_right()
    });
    match step.unmet_demand(mark, &marking.truth()) {
        _ if !mark.verdict.is_accepted() => (Number::ZERO, String::new()),
        _ if mark.trivial => (
            Number::ZERO,
            "The earlier error left nothing to work out here, so this earns no marks.".into(),
        ),
        _ if mark.quantity == Quantity::Orthogonality && !has_residual => (
            Number::ZERO,
            "This is always 0, so it earns marks only beside residuals that are worked out.".into(),
        ),
        Some(demand) => (
            Number::HALF,
            format!("Half marks, because of the precision that was asked for. {demand}"),
        ),
        None => (Number::ONE, String::new()),
    }
}
