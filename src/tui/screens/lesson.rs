//! A lesson: its introduction, its worked example, and its steps.

use super::home::{start_lesson, start_practice};
use super::menu::{Item, Menu};
use super::reader::Reader;
use crate::document::{Block, Document, Fault, Tone};
use crate::lesson::{COMMANDS, Mode, Panel, Progress, Session, Task, command_table};
use crate::tui::app::{Next, Screen, Shared};
use crate::tui::canvas::{Canvas, Keys};
use crate::tui::keys::{Action, HELP};
use crate::tui::page::{Desk, Page};

struct Working {
    session: Session,
    desk: Desk,
    page: Page,
    /// Whether a matrix is being entered row by row.
    by_rows: bool,
}

/// A fresh lesson on its own problem opens with its introduction, and offers its example.
pub(in crate::tui) fn lesson(mut session: Session, shared: &mut Shared) -> Box<dyn Screen> {
    shared
        .unsaved
        .push((session.attempt.clone(), session.take_events()));
    let (title, mut intro) = (
        session.lesson.title.clone(),
        session.lesson.introduction(session.problem()),
    );
    let introduces = session.is_fresh() && session.attempt.own_problem && !intro.is_empty();
    let mut example = session.example.clone();
    let mut working = Working {
        desk: Desk::default(),
        page: Page::default(),
        by_rows: false,
        session,
    };
    working.desk.reset(&working.session.draft());
    working.refresh();
    if !introduces {
        return Box::new(working);
    }
    let keys = if example.is_some() {
        vec![
            ("Enter", "see a worked example"),
            ("s", "skip to your problem"),
            ("Esc", "menu"),
        ]
    } else {
        vec![("Enter", "start"), ("Esc", "menu")]
    };
    intro.gap().aside(if example.is_some() {
        "Press Enter to see one worked out first, or s to go straight to your own problem."
    } else {
        ""
    });
    let mut working: Option<Box<dyn Screen>> = Some(Box::new(working));
    let heading = format!("{title} · worked example");
    let leave = move |action: &Action, _: &mut Shared| match example
        .take_if(|_| *action == Action::Enter)
    {
        Some(example) => {
            let mut working = working.take();
            let keys = vec![
                ("Enter", "now try one"),
                ("s", "skip to your problem"),
                ("Esc", "menu"),
            ];
            Next::Open(Box::new(Reader::new(
                &heading,
                example,
                keys,
                Box::new(move |action, _| go_on(action, &mut working)),
            )))
        }
        None => go_on(action, &mut working),
    };
    Box::new(Reader::new(&title, intro, keys, Box::new(leave)))
}

fn go_on(action: &Action, working: &mut Option<Box<dyn Screen>>) -> Next {
    match (action, action.character()) {
        (Action::Enter, _) | (_, Some('s' | 'S')) => working.take().map_or(Next::Back, Next::Open),
        (Action::Escape, _) => Next::Back,
        _ => Next::Stay,
    }
}

pub(super) fn help() -> Box<dyn Screen> {
    let forms = [
        ("answer", "for example"),
        (
            "number",
            "7   -3/4   0.25   2 1/3   1/sqrt(6)   (-1)(2) + 3",
        ),
        ("list", "10, 23   or   10 23"),
        ("matrix", "3 6; 6 14   or one row, Enter, the next row, …"),
        ("solution", "c = 1/3, m = 3/2   or   y = 1/3 + 1.5x"),
    ];
    let table = |rows: &[(&str, &str)]| {
        Block::Table(
            rows.iter()
                .map(|&(name, what)| vec![name.into(), what.into()])
                .collect(),
        )
    };
    let mut document = Document::default();
    document
        .push(table(
            &[&[("key", "what it does")], HELP.as_slice()].concat(),
        ))
        .gap()
        .push(table(&forms))
        .gap();
    document
        .say("A decimal needs at least two significant digits. An answer that cannot be read costs you nothing.")
        .gap()
        .append(command_table());
    Reader::overlay("Help", document)
}

/// Everything, then only what the step needs, then that without the data.
fn versions(
    Panel {
        data,
        needs_data,
        figures,
    }: Panel,
) -> Vec<Document> {
    let version = |with_data: bool, all: bool| {
        let mut document = if with_data {
            data.clone()
        } else {
            Document::default()
        };
        document.figures(
            figures
                .iter()
                .filter(|(_, needed)| all || *needed)
                .map(|(figure, _)| figure.clone()),
        );
        document
    };
    let mut roomy = data.clone();
    roomy.gap().append(version(false, true));
    vec![
        roomy,
        version(true, true),
        version(true, false),
        version(needs_data, false),
    ]
}

impl Working {
    fn trails(&self) -> Vec<Vec<(Tone, String)>> {
        let (trail, (step, steps)) = (self.session.trail(), self.session.position());
        if self.session.is_finished() {
            return vec![vec![(Tone::Right, "✓ Lesson complete".into())]];
        }
        let part = |gap: &str, tick: &str, (label, progress): &(String, Progress)| match progress {
            Progress::Done => (Tone::Right, format!("{gap}{label}{tick}")),
            Progress::Passed => (Tone::Plain, format!("{gap}{label}")),
            Progress::Current => (Tone::Strong, format!("{gap}[{label}]")),
            Progress::Ahead => (Tone::Quiet, format!("{gap}{label}")),
        };
        let mut trails = Vec::from(
            [("  ", " ✓"), (" ", "✓")]
                .map(|(gap, tick)| trail.iter().map(|step| part(gap, tick, step)).collect()),
        );
        trails.push(vec![(Tone::Plain, format!(" step {step} of {steps}"))]);
        trails
    }

    fn keys(&self) -> Keys {
        let session = &self.session;
        let mut keys = match session.attempt.mode {
            Mode::Lesson if session.is_finished() => {
                return vec![
                    ("Enter", "next lesson"),
                    ("p", "practice"),
                    ("Esc", "menu"),
                    ("q", "quit"),
                ];
            }
            _ if session.is_finished() => {
                return vec![("Enter", "another problem"), ("Esc", "menu"), ("q", "quit")];
            }
            _ if self.by_rows => {
                return vec![
                    ("Enter", "next row; on an empty row, check"),
                    ("Ctrl-U", "start again"),
                    ("Esc", "menu"),
                ];
            }
            Mode::Exam => {
                return vec![
                    ("Enter", "answer"),
                    (":skip", "leave blank"),
                    (":back", "go back"),
                    ("F1", "help"),
                    ("Esc", "menu"),
                ];
            }
            _ if session.is_exploring() => [
                if matches!(session.step().map(|step| &step.task), Some(Task::MoveLine)) {
                    [("Up Down", "shift"), ("Left Right", "turn")].as_slice()
                } else {
                    &[("Up Down", "move the point")]
                },
                &[("Enter", "check"), ("?", "hint"), ("F3", "show me")],
            ]
            .concat(),
            _ if session.is_on_route() => {
                vec![
                    ("Enter", "check"),
                    ("?", "hint"),
                    (":undo", "take back"),
                    (":back", "leave"),
                ]
            }
            _ if !session.draft().is_empty() => {
                vec![
                    ("Enter", "check"),
                    ("Ctrl-U", "clear"),
                    ("?", "hint"),
                    ("F3", "show me"),
                ]
            }
            _ => vec![
                ("Enter", "check"),
                ("?", "hint"),
                ("F2", "why"),
                ("F3", "show me"),
            ],
        };
        keys.extend((!session.routes().is_empty()).then_some(("Tab", "parts")));
        keys.extend([("Esc", "menu"), ("F1", "help")]);
        keys
    }

    /// After the session has changed.
    fn refresh(&mut self) {
        let session = &self.session;
        let mut question = if session.feedback.is_empty() {
            session.result.clone()
        } else {
            Document::default()
        };
        if session.is_fresh() {
            question.say(session.problem().left_out.sentence().unwrap_or_default());
            question.aside(if session.attempt.supplied.is_empty() {
                ""
            } else {
                "Some steps are filled in for you, so that your time goes to the others."
            });
        }
        question.gap().append(if session.is_finished() {
            session.summary()
        } else {
            session.prompt()
        });
        let (title, model) = (&session.lesson.title, &session.problem().model.text);
        self.page = Page {
            title: format!(
                "{}{} · {model}",
                if session.is_exam() { "Exam: " } else { "" },
                title
            ),
            trails: self.trails(),
            work_title: "Your work",
            work: versions(session.panel()),
            plot: session.plot(self.desk.editor.text()),
            plot_first: session.needs_plot(),
            question,
            reply: session.feedback.clone(),
            entry: (!session.is_finished()).then(|| session.entry()),
            ..Page::default()
        };
        self.typed();
    }

    /// After the editor has changed.
    fn typed(&mut self) {
        let text = self.desk.editor.text();
        self.by_rows &= !text.is_empty();
        self.page.preview = self.session.preview(text);
        if self.session.is_exploring() {
            self.page.plot = self.session.plot(text);
        }
        self.page.keys = self.keys();
    }

    /// Runs a command, and leaves `kept` in the editor if the question is still the same.
    fn command(&mut self, command: &str, kept: &str, shared: &mut Shared) -> Next {
        match command {
            ":quit" | ":q" => return Next::Quit,
            ":help" => return self.overlay(kept, help()),
            ":example" if !self.session.is_exam() && self.session.example.is_some() => {
                return self.overlay(
                    kept,
                    Reader::overlay(
                        "Worked example",
                        self.session.example.clone().unwrap_or_default(),
                    ),
                );
            }
            _ => {}
        }
        let before = (self.session.position(), self.session.entry());
        self.submit(command, shared);
        if before == (self.session.position(), self.session.entry())
            && self.desk.editor.text().is_empty()
        {
            self.desk
                .editor
                .set(&if kept.is_empty() && self.session.is_exploring() {
                    self.session.draft()
                } else {
                    kept.to_owned()
                });
            self.typed();
        }
        Next::Stay
    }

    fn overlay(&mut self, kept: &str, screen: Box<dyn Screen>) -> Next {
        self.desk.editor.set(kept);
        self.typed();
        Next::Over(screen)
    }

    fn submit(&mut self, line: &str, shared: &mut Shared) {
        let reply = self.session.input(line);
        if !reply.events.is_empty() {
            shared
                .unsaved
                .push((self.session.attempt.clone(), reply.events));
        }
        self.desk.reset(&reply.draft);
        self.refresh();
    }

    fn enter(&mut self, shared: &mut Shared) -> Next {
        let text = self.desk.editor.text().trim().to_owned();
        // A command may be typed after an answer that is still in the editor.
        let is_command = |word: &str| {
            COMMANDS.iter().any(|(known, _)| *known == word)
                || [":help", ":auto", ":q"].contains(&word)
        };
        if let Some(at) = text.rfind(':').filter(|&at| is_command(&text[at..])) {
            return self.command(&text[at..], text[..at].trim_end(), shared);
        }
        if self.by_rows && !text.ends_with(';') || !self.by_rows && self.session.is_lone_row(&text)
        {
            self.by_rows = true;
            self.desk.editor.set(&format!("{text}; "));
            self.typed();
        } else if !text.is_empty() {
            self.by_rows = false;
            self.submit(text.trim_end_matches(';'), shared);
        }
        Next::Stay
    }

    fn routes(&self) -> Next {
        let item = |(command, what): (&'static str, &str)| {
            Item::new(
                format!("Work it {what}"),
                format!("You can also type {command}."),
                move |_| Ok(Next::BackWith(Action::Command(command))),
            )
        };
        match self.session.routes() {
            routes if routes.is_empty() => Next::Stay,
            routes => Next::Over(Box::new(Menu {
                title: "Ways to work this step".into(),
                items: routes.into_iter().map(item).collect(),
                ..Menu::default()
            })),
        }
    }

    fn after_the_end(&self, action: &Action, shared: &mut Shared) -> Result<Next, Fault> {
        let lessons = || {
            shared
                .library
                .all()
                .0
                .into_iter()
                .skip_while(|own| own.key != self.session.lesson.key)
                .nth(1)
        };
        match (action, action.character(), self.session.attempt.mode) {
            (Action::Enter, _, Mode::Lesson) => {
                lessons().map_or(Ok(Next::Back), |next| start_lesson(&next, shared))
            }
            (Action::Enter, ..) | (_, Some('p'), _) => {
                start_practice(self.session.is_exam(), shared)
            }
            (_, Some('q'), _) => Ok(Next::Quit),
            _ => Ok(Next::Stay),
        }
    }
}

impl Screen for Working {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.page.draw(canvas, &mut self.desk);
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Result<Next, Fault> {
        let text = self.desk.editor.text().to_owned();
        let moved = if let Action::Arrow(direction) = action {
            self.session.moved(&text, direction)
        } else {
            None
        };
        match action {
            Action::Escape => return Ok(Next::Back),
            Action::Help => return Ok(Next::Over(help())),
            Action::Arrow(_) | Action::Page(_) if moved.is_none() => _ = self.desk.act(&action),
            _ if self.session.is_finished() => return self.after_the_end(&action, shared),
            Action::Enter => return Ok(self.enter(shared)),
            Action::Tab => return Ok(self.routes()),
            Action::Command(command) => return Ok(self.command(command, &text, shared)),
            _ if action.character() == Some('?') => return Ok(self.command(":hint", &text, shared)),
            _ => match moved {
                Some(moved) => self.desk.editor.set(&moved),
                None => _ = self.desk.act(&action),
            },
        }
        self.typed();
        Ok(Next::Stay)
    }
}
