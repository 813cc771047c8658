//! The commands in which a learner works: the home menu, `learn`, `practice` and `fill`.

use std::path::PathBuf;

use super::authoring;
use super::console::Console;
use super::outcome::{Failure, Outcome, Status};
use super::parsers::{family, level};
use super::problem_arguments::ProblemArguments;
use crate::dialog::{Start, Tutor, noted};
use crate::document::Fault;
use crate::files::Disk;
use crate::generate::{Family, Level};
use crate::lesson::Session;
use crate::plain::{self, Ending};
use crate::problem::Spec;
use crate::progress::{Home, Planner, PracticeRequest, Store};
use crate::sheet::SheetFile;
use crate::tui;

#[derive(clap::Args)]
pub(super) struct Learn {
    /// A lesson's id, or a TOML file [default: the next lesson, or the first that suits your
    /// problem]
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

/// Runs the tutor in the front end that suits the console.
fn converse(console: &Console, store: Store, start: Start) -> Outcome {
    let library = Home::usual().library();
    if console.has_screen() {
        let tutor = Tutor::new(store, library, tui::front_end(), start);
        let mut tutor = tui::run(tutor, console.layout.ascii)?;
        return console.show(&noted(&tutor.take_notices()));
    }
    let mut tutor = Tutor::new(store, library, plain::front_end(), start);
    Ok(match console.plain().run(&mut tutor)? {
        Ending::Finished => Status::Success,
        Ending::InputEnded => Status::FellShort,
    })
}

fn take(console: &Console, mut store: Store, mut session: Session, restart: bool) -> Outcome {
    if restart {
        session = session.restarted()?;
        store.forget(&session.attempt);
        store.save();
    }
    converse(console, store, Start::Lesson(Box::new(session)))
}

/// A script that has not asked for a menu gets the list of lessons.
pub(super) fn home(console: &Console) -> Outcome {
    if console.is_plain || Console::is_interactive() {
        return converse(console, Store::open(Home::usual()), Start::Home);
    }
    let mut document = authoring::lesson_list();
    document.gap().say(
        "Take the next lesson with “lsq-tutor learn”, or any with “lsq-tutor learn ID”. \
         “lsq-tutor --help” shows the rest.",
    );
    console.show(&document)
}

impl Learn {
    pub fn run(self, console: &Console) -> Outcome {
        let store = Store::open(Home::usual());
        let planner = Planner {
            record: &store.record,
            library: &Home::usual().library(),
        };
        let spec = Spec::from(self.problem);
        let session = match &self.lesson {
            Some(name) => named_lesson(&planner, name, spec, console)?,
            None if spec.has_data() => first_lesson_that_suits(&planner, &spec, console)?,
            None => unfinished_or_next_lesson(&planner, spec)?,
        };
        take(console, store, session, self.restart)
    }
}

fn named_lesson(
    planner: &Planner,
    name: &str,
    spec: Spec,
    console: &Console,
) -> Result<Session, Fault> {
    let lesson = planner.library.open(name)?;
    if !spec.has_data() {
        return planner.on_own_problem(lesson, spec);
    }
    let spec = lesson.adopt(spec);
    planner.on_problem(lesson, &spec, console.load(&spec)?)
}

fn first_lesson_that_suits(
    planner: &Planner,
    spec: &Spec,
    console: &Console,
) -> Result<Session, Fault> {
    let problem = console.load(spec)?;
    let Some(lesson) = planner.recipes_for(&problem).next() else {
        return Err(Fault::new(
            "No lesson suits this problem. “lsq-tutor solve --steps” can work it for you.",
        ));
    };
    planner.on_problem(lesson, spec, problem)
}

fn unfinished_or_next_lesson(planner: &Planner, changes: Spec) -> Result<Session, Fault> {
    if let Some(attempt) = planner.record.attempts.last()
        && let Ok(session) = planner.resume(attempt)
    {
        return Ok(session);
    }
    let (lessons, _) = planner.library.all();
    match planner.next_lesson(&lessons) {
        Some(next) => planner.on_own_problem(next.clone(), changes),
        None => Err(Fault::new(
            "You have finished every lesson. Name one to take again, or try “lsq-tutor practice”.",
        )),
    }
}

impl Practice {
    pub fn run(self, console: &Console) -> Outcome {
        let store = Store::open(Home::usual());
        let planner = Planner {
            record: &store.record,
            library: &Home::usual().library(),
        };
        let session = planner.practice(&PracticeRequest {
            seed: self.seed,
            family: self.model,
            level: self.level,
            exam: self.exam,
        })?;
        take(console, store, session, self.restart)
    }
}

impl Fill {
    pub fn run(self, console: &Console) -> Outcome {
        let sheet = console.with_progress("Reading", |report| {
            SheetFile::open(&Disk, &self.sheet, report)
        });
        let start = Start::Fill(Box::new(sheet.map_err(Failure::in_sheet)?));
        converse(console, Store::open(Home::usual()), start)
    }
}
