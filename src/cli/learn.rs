//! The commands in which a learner works: the home screen, `learn`, `practice`, `fill` and `progress`.

use std::io::BufRead;
use std::path::PathBuf;

use super::arguments::{family, level};
use super::check::read_sheet;
use super::problem_arguments::ProblemArguments;
use super::{Console, Outcome, Status, authoring};
use crate::document::{Document, Fault, Tone};
use crate::generate::{Family, Level};
use crate::lesson::Session;
use crate::notation::print;
use crate::plain::Ending;
use crate::problem::Spec;
use crate::progress::{Planner, PracticeRequest, Store};
use crate::sheet::{Filling, Sheet};
use crate::tui::{self, Start};

#[derive(clap::Args)]
pub(super) struct Learn {
    /// A lesson's id, or a TOML file [default: the next lesson, or the first that suits your problem]
    lesson: Option<String>,
    /// Start again, and forget the unfinished attempt
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    problem: ProblemArguments,
}

#[derive(clap::Args)]
pub(super) struct Practice {
    /// The same seed gives the same problem, for the same progress
    #[arg(long)]
    seed: Option<u64>,
    /// The kind of problem
    #[arg(long, value_parser = family())]
    model: Option<Family>,
    /// 1 for whole numbers, 2 for short decimals, 3 for any fractions
    #[arg(long, value_parser = level())]
    level: Option<Level>,
    /// No feedback until the end
    #[arg(long)]
    exam: bool,
    /// Start again, and forget the unfinished attempt
    #[arg(long)]
    restart: bool,
}

#[derive(clap::Args)]
pub(super) struct Fill {
    /// The sheet, which is saved after each answer
    sheet: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct Progress {
    /// Forget all progress, after asking
    #[arg(long, conflicts_with = "json")]
    reset: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

fn status(ending: Ending) -> Status {
    if ending == Ending::InputEnded {
        Status::FellShort
    } else {
        Status::Success
    }
}

fn on_screen(console: &Console, store: Store, start: Start) -> Outcome {
    tui::run(store, start, console.layout.ascii)?;
    Ok(Status::Success)
}

fn take(console: &Console, mut store: Store, session: Session, restart: bool) -> Outcome {
    let mut session = if restart {
        session.restarted()?
    } else {
        session
    };
    if restart {
        store.forget(&session.attempt);
    }
    if console.has_screen() {
        return on_screen(console, store, Start::Lesson(Box::new(session)));
    }
    Ok(status(console.plain().lesson(&mut session, &mut store)?))
}

pub(super) fn home(console: &Console) -> Outcome {
    let store = Store::open(Store::usual_folder());
    if console.has_screen() {
        return on_screen(console, store, Start::Home);
    }
    let mut document = authoring::lesson_list(&store);
    document.gap().say("Take the next lesson with “lsq-tutor learn”, or any with “lsq-tutor learn ID”. “lsq-tutor --help” shows the rest.");
    console.show(&document)
}

impl Learn {
    pub fn run(self, console: &Console) -> Outcome {
        let store = Store::open(Store::usual_folder());
        let (library, spec) = (store.library(), Spec::from(self.problem));
        let planner = Planner {
            record: &store.record,
            library: &library,
        };
        let session = match (&self.lesson, spec.has_data()) {
            (Some(name), false) => planner.on_own_problem(library.open(name)?, spec)?,
            (Some(name), true) => {
                let lesson = library.open(name)?;
                let spec = lesson.adopt(spec);
                planner.on_problem(lesson, &spec, console.load(&spec)?)?
            }
            (None, true) => {
                let problem = console.load(&spec)?;
                let suited = planner.recipes_for(&problem).next();
                planner.on_problem(
                    suited.ok_or(Fault::new(
                        "No lesson suits this problem. “lsq-tutor solve --steps” can work it for you.",
                    ))?,
                    &spec,
                    problem,
                )?
            }
            (None, false) => match store
                .record
                .attempts
                .last()
                .and_then(|attempt| planner.resume(attempt).ok())
            {
                Some(session) => session,
                None => {
                    let next = planner.next_lesson(&library.all().0).cloned();
                    planner.on_own_problem(
                        next.ok_or(Fault::new(
                            "You have finished every lesson. Name one to take again, or try “lsq-tutor practice”.",
                        ))?,
                        spec,
                    )?
                }
            },
        };
        take(console, store, session, self.restart)
    }
}

impl Practice {
    pub fn run(self, console: &Console) -> Outcome {
        let store = Store::open(Store::usual_folder());
        let request = PracticeRequest {
            seed: self.seed,
            family: self.model,
            level: self.level,
            exam: self.exam,
        };
        let session = Planner {
            record: &store.record,
            library: &store.library(),
        }
        .practice(&request)?;
        take(console, store, session, self.restart)
    }
}

impl Fill {
    pub fn run(self, console: &Console) -> Outcome {
        let (text, sheet) = read_sheet(&self.sheet)?;
        let filling = console
            .load(&sheet.spec)
            .map_err(Sheet::in_its_words)
            .and_then(|problem| Filling::new(&text, problem));
        let mut filling = filling.map_err(|fault| fault.within(self.sheet.display()))?;
        if console.has_screen() {
            return on_screen(
                console,
                Store::open(Store::usual_folder()),
                Start::Fill(Box::new(filling), self.sheet),
            );
        }
        Ok(status(console.plain().fill(&mut filling, &self.sheet)??))
    }
}

impl Progress {
    pub fn run(self, console: &Console) -> Outcome {
        let mut store = Store::open(Store::usual_folder());
        let mut document = Document::default();
        if self.reset {
            console.write(
                b"This forgets every skill, mistake and unfinished lesson. Type yes to go ahead: ",
            )?;
            let agreed = std::io::stdin()
                .lock()
                .lines()
                .next()
                .transpose()?
                .is_some_and(|line| ["yes", "y"].contains(&line.trim().to_lowercase().as_str()));
            if agreed {
                store.reset();
            }
            document.say(if agreed && store.is_saving() {
                "Your progress is reset."
            } else {
                "Nothing was changed."
            });
        } else {
            let record = &store.record;
            document.say(format!(
                "You have finished {} and {}.",
                print::count(record.finished.len(), "lesson"),
                print::count(record.practised as usize, "practice problem")
            ));
            document.note(
                Tone::Plain,
                "",
                if record.attempts.is_empty() {
                    ""
                } else {
                    "“lsq-tutor learn” carries on where you stopped."
                },
            );
            document.heading("Skills").append(record.document(false));
        }
        store
            .take_notices()
            .into_iter()
            .for_each(|notice| console.warn(&Fault::new(notice)));
        if self.json {
            console.json(&store.record)
        } else {
            console.show(&document)
        }
    }
}
