//! The fit of a data file, and the lessons that suit it.

use std::rc::Rc;

use crate::dialog::contract::{Context, Dialog, Next};
use crate::dialog::menu::MenuDialog;
use crate::dialog::view::Side;
use crate::dialog::{lesson, reading};
use crate::document::{Document, Tone};
use crate::problem::{Problem, Spec};
use crate::recipe::{Method, Report};

pub(super) fn menu(spec: Spec, problem: Problem, context: &Context) -> Box<dyn Dialog> {
    let mut results = MenuDialog::new("Your data");
    if let Some(report) = Report::new(&problem, false) {
        results.menu.lead = report.statement();
        if let Some(equation) = report.equation() {
            results.menu.lead.note(Tone::Strong, "", equation);
        }
        results.menu.side = Some(Side::Plot(report.plot()));
        let summary = report.summary(&[]);
        add_page(&mut results, "See the fit and its residuals", summary);
        let steps = report.steps(Method::NormalEquations, &[]);
        add_page(&mut results, "See the worked solution", steps);
    }
    let (mut lessons, _) = context.library.all();
    lessons.retain(|lesson| lesson.check_fit(&problem).is_ok());
    let loaded = Rc::new((spec, problem));
    for lesson in lessons {
        let loaded = loaded.clone();
        let label = format!("Lesson: {}", lesson.title);
        results.add(&label, &lesson.summary.clone(), move |context| {
            let (spec, problem) = &*loaded;
            let session = context
                .planner()
                .on_problem(lesson.clone(), spec, problem.clone())?;
            Ok(Next::Open(lesson::dialog(session)))
        });
    }
    Box::new(results)
}

fn add_page(menu: &mut MenuDialog, title: &'static str, page: Document) {
    menu.add(title, "", move |_| {
        Ok(Next::Over(reading::overlay(title, page.clone())))
    });
}
