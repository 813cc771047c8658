//! Filling in a sheet, with the preview and no marking.

use std::path::PathBuf;

use crate::document::{Document, Fault, Tone, shorten};
use crate::lesson::Direction;
use crate::progress::write_atomically;
use crate::recipe::{data_plot, data_summary};
use crate::sheet::Filling;
use crate::tui::app::{Next, Screen, Shared};
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;
use crate::tui::page::{Desk, Page};

struct Fill {
    filling: Filling,
    path: PathBuf,
    desk: Desk,
    fault: Option<Fault>,
}

pub(in crate::tui) fn fill(filling: Filling, path: PathBuf) -> Box<dyn Screen> {
    let mut screen = Fill {
        filling,
        path,
        desk: Desk::default(),
        fault: None,
    };
    screen.show_current();
    Box::new(screen)
}

impl Fill {
    fn show_current(&mut self) {
        self.desk.reset(
            &self
                .filling
                .current()
                .map(|entry| entry.text.replace('\n', "; "))
                .unwrap_or_default(),
        );
    }

    /// Keeps what is typed, and then moves by this many steps.
    fn keep(&mut self, by: isize) -> Result<(), Fault> {
        let was_open = self.filling.current().is_some();
        self.filling.answer(self.desk.editor.text())?;
        self.filling.step(by - isize::from(was_open));
        self.show_current();
        write_atomically(&self.path, self.filling.source().as_bytes())
            .map_err(|error| Fault::of_file("write", &self.path, error))
    }
}

impl Screen for Fill {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (problem, (step, steps)) = (&self.filling.problem, self.filling.position());
        let (data, mut answers) = (data_summary(problem), data_summary(problem));
        answers.gap();
        let given = self
            .filling
            .entries()
            .iter()
            .filter(|entry| !entry.text.is_empty());
        given.for_each(|entry| {
            _ = answers.say(format!("{} = {}", entry.label, shorten(&entry.text)))
        });
        let current = self.filling.current();
        let page = Page {
            title: format!(
                "{} · {}",
                self.path.file_name().unwrap_or_default().display(),
                problem.model.text
            ),
            trails: vec![vec![(
                Tone::Plain,
                format!(" step {} of {steps}", step.min(steps)),
            )]],
            work_title: "Your sheet",
            work: vec![answers, data],
            plot: data_plot(problem, &[]).map(|plot| ("Data".into(), plot)),
            question: if current.is_some() {
                self.filling.prompt()
            } else {
                Document::of(Tone::Right, "✓", self.filling.closing())
            },
            reply: self
                .fault
                .as_ref()
                .map(|fault| fault.question())
                .unwrap_or_default(),
            entry: current.map(|entry| {
                (
                    entry.label.clone(),
                    "your answer; nothing is marked here".into(),
                )
            }),
            preview: self
                .filling
                .read(self.desk.editor.text())
                .and_then(Result::ok),
            keys: vec![
                (
                    "Enter",
                    if current.is_some() {
                        "save and go on"
                    } else {
                        "leave"
                    },
                ),
                ("Up Down", "other steps"),
                ("Esc", "save and leave"),
            ],
            ..Page::default()
        };
        page.draw(canvas, &mut self.desk);
    }

    fn act(&mut self, action: Action, _: &mut Shared) -> Result<Next, Fault> {
        let was_refused = self.fault.take().is_some();
        self.fault = match action {
            Action::Enter if self.filling.current().is_none() => return Ok(Next::Quit),
            Action::Enter | Action::Tab | Action::Arrow(Direction::Down) => self.keep(1).err(),
            Action::Arrow(Direction::Up) => self.keep(-1).err(),
            Action::Escape => match self.keep(0) {
                Err(fault) if !was_refused => Some(fault),
                _ => return Ok(Next::Quit),
            },
            _ => {
                self.desk.act(&action);
                None
            }
        };
        Ok(Next::Stay)
    }
}
