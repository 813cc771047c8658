//! Check my homework.

use super::lesson;
use crate::document::{Document, Fault, Tone, shorten};
use crate::recipe::{Quantity, data_plot, data_summary};
use crate::sheet::{Consultation, Stage};
use crate::tui::app::{Next, Screen, Shared};
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;
use crate::tui::page::{Desk, Page};

#[derive(Default)]
struct Homework {
    consultation: Consultation,
    desk: Desk,
    page: Page,
}

pub(super) fn screen() -> Box<dyn Screen> {
    let mut screen = Homework::default();
    screen.refresh(None);
    Box::new(screen)
}

impl Homework {
    fn refresh(&mut self, fault: Option<Fault>) {
        let consultation = &self.consultation;
        let ((prompt, label, example), mut question) =
            (consultation.question(), consultation.findings());
        let (closing, keys) = match &consultation.stage {
            Stage::Done(Some(_)) => (
                "Press Enter to carry on from that step, with help.",
                vec![
                    ("Enter", "carry on as a lesson"),
                    ("Esc", "try another answer"),
                ],
            ),
            Stage::Done(None) => (
                "Nothing is wrong with it.",
                vec![("Enter", "menu"), ("Esc", "try another answer")],
            ),
            _ => ("", vec![("Enter", "go on"), ("Esc", "back")]),
        };
        question.gap().say(prompt).say(closing);
        let marking = consultation
            .checked
            .as_ref()
            .map(|checked| &checked.marking);
        let problem = marking
            .map(|marking| &marking.problem)
            .or(consultation.problem.as_ref())
            .filter(|_| consultation.stage != Stage::Data);
        let mut work = problem.map(data_summary).unwrap_or_default();
        for (marking, mark) in marking
            .iter()
            .flat_map(|marking| marking.marks.iter().map(move |mark| (marking, mark)))
        {
            let ((tone, marker), label) = (
                mark.verdict.sign(),
                mark.quantity.distinct_label(&marking.problem),
            );
            work.note(
                tone,
                marker,
                format!(
                    "{label}: {}",
                    shorten(
                        &mark
                            .answer
                            .as_ref()
                            .map(|answer| answer.text(&marking.problem, &mark.quantity))
                            .unwrap_or_default()
                    )
                ),
            );
        }
        let own = marking.and_then(|marking| marking.mark(&Quantity::Solution));
        let own = own.and_then(|mark| {
            Some((
                if mark.verdict.is_right() {
                    Tone::Right
                } else {
                    Tone::Wrong
                },
                mark.answer.as_ref().ok()?.numbers(),
            ))
        });
        let plot = problem.and_then(|problem| {
            data_plot(
                problem,
                &Vec::from_iter(own.as_ref().map(|(tone, line)| (*tone, line))),
            )
        });
        self.page = Page {
            title: problem
                .filter(|_| consultation.stage != Stage::Model)
                .map_or("Check my homework".into(), |problem| {
                    format!("Check my homework · {}", problem.model.text)
                }),
            work_title: "Your homework",
            work: Vec::from_iter(problem.map(|_| work)),
            plot: plot.map(|plot| (if own.is_some() { "Your fit" } else { "Data" }.into(), plot)),
            question: if problem.is_some() {
                question
            } else {
                Document {
                    blocks: [vec![crate::document::Block::Gap], question.blocks].concat(),
                }
            },
            reply: fault.map(|fault| fault.question()).unwrap_or_default(),
            entry: (!matches!(consultation.stage, Stage::Done(_))).then_some((label, example)),
            keys,
            ..Page::default()
        };
    }
}

impl Screen for Homework {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.page.draw(canvas, &mut self.desk);
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Result<Next, Fault> {
        match (
            &action,
            &self.consultation.stage,
            &self.consultation.problem,
        ) {
            (Action::Enter, Stage::Done(Some(step)), Some(problem)) => {
                let session = shared
                    .planner()
                    .from_step(self.consultation.spec(), problem, step);
                return Ok(Next::Open(lesson(
                    session.ok_or(Fault::new(
                        "No lesson takes up this problem at that step. Mend it on paper, and check again.",
                    ))?,
                    shared,
                )));
            }
            (Action::Enter, Stage::Done(_), _) => return Ok(Next::Back),
            (Action::Enter, ..) => {
                let fault = self.consultation.submit(self.desk.editor.text()).err();
                if fault.is_none() {
                    self.desk.reset("");
                }
                self.refresh(fault);
            }
            (Action::Escape, ..) => {
                let Some(typed) = self.consultation.back() else {
                    return Ok(Next::Back);
                };
                self.desk.reset(&typed);
                self.refresh(None);
            }
            _ => _ = self.desk.act(&action),
        }
        self.page.preview = self.consultation.preview(self.desk.editor.text());
        Ok(Next::Stay)
    }
}
