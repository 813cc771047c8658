//! An attempt as a pure state machine: a typed line goes in, and the next state comes out.

mod answering;
mod help;
mod panel;
mod summary;
mod view;

use std::sync::Arc;

pub use panel::{Panel, supplied_sums};
pub use view::StepStatus;

use super::route::{Place, Route};
use super::{Attempt, Command, Event, Lesson, Mode, Step};
use crate::diagnosis::{Mark, Marking, Response, Setting};
use crate::document::{Document, Fault};
use crate::problem::Problem;

/// Kept in a step's inputs when the learner comes back to it.
const REOPEN: &str = ":reopen";

pub struct Session {
    pub lesson: Arc<Lesson>,
    pub attempt: Attempt,
    /// Whether long fractions are written out.
    pub in_full: bool,
    /// What the last step ended with.
    pub result: Document,
    /// The reply to the last line, if that did not end a step.
    pub feedback: Document,
    pub example: Option<Document>,
    /// One for each part of the lesson.
    problems: Vec<Problem>,
    /// One for each step so far. The last is the current one, unless the lesson is over.
    states: Vec<State>,
    /// The answers so far in this part, and their marking.
    earlier: Vec<Response>,
    marking: Marking,
    events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Answered,
    Shown,
    Supplied,
    /// It does not apply, or was passed over in an exam.
    LeftOut,
}

#[derive(Default)]
struct State {
    outcome: Option<Outcome>,
    answer: Option<String>,
    hints: usize,
    route_hints: usize,
    misses: usize,
    /// Whether the first try has been counted towards a skill.
    tried: bool,
    mistakes: Vec<String>,
    last_wrong: Option<Mark>,
    route: Option<Box<dyn Route>>,
}

pub struct Reply {
    pub events: Vec<Event>,
    /// What the editor should hold now. With none, a command has left the question as it was.
    pub draft: Option<Draft>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub text: String,
    /// Whether typing replaces it. An editing key keeps it.
    pub is_selected: bool,
}

impl Draft {
    /// Text to go on typing.
    pub fn unfinished(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            is_selected: false,
        }
    }

    /// An earlier answer, which is as likely to be replaced as to be mended.
    pub fn selected(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            is_selected: true,
        }
    }
}

/// What became of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It changed nothing, and stays in the editor.
    Unread,
    /// It changed nothing, and is done with.
    Shown,
    /// It is kept, and stays in the editor.
    Missed,
    Taken,
}

impl Session {
    /// Takes up `attempt` where it stands. `problem` is its problem, loaded.
    pub fn new(lesson: Arc<Lesson>, attempt: Attempt, problem: Problem) -> Result<Self, Fault> {
        lesson.check_fit(&problem, true)?;
        let unsuited = |error| {
            Fault::new(format!(
                "The lesson “{}” does not suit this problem. {error}",
                lesson.title
            ))
        };
        let problems = lesson.parts(&attempt.problem, problem).map_err(unsuited)?;
        let later_faults = problems
            .iter()
            .enumerate()
            .skip(1)
            .flat_map(|(part, problem)| lesson.faults_on(part, problem, true));
        later_faults
            .take(1)
            .try_for_each(|error| Err(unsuited(error)))?;
        let marking = Marking::new(&problems[0], &[], Setting::Lesson(lesson.method_of(0)));
        let (result, feedback, states, earlier, events) = Default::default();
        let mut session = Self {
            example: lesson.worked_example(),
            lesson,
            attempt,
            in_full: false,
            result,
            feedback,
            problems,
            states,
            earlier,
            marking,
            events,
        };
        session.advance();
        session.events.clear();
        // A lesson that was shortened since the save may be over already.
        if session.is_finished() {
            session.finish();
        }
        Ok(session)
    }

    /// The same work, with nothing typed.
    pub fn restarted(mut self) -> Result<Self, Fault> {
        self.attempt.inputs.clear();
        Self::new(self.lesson, self.attempt, self.problems.swap_remove(0))
    }

    /// What has happened since the last reply.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The current step, unless the lesson is over.
    pub fn step(&self) -> Option<&Step> {
        self.states
            .last()
            .filter(|state| state.outcome.is_none())
            .map(|_| &self.lesson.steps[self.states.len() - 1])
    }

    pub fn is_finished(&self) -> bool {
        self.step().is_none()
    }

    pub fn is_exam(&self) -> bool {
        self.attempt.mode == Mode::Exam
    }

    /// The current problem, in the learner's order.
    pub fn problem(&self) -> &Problem {
        &self.marking.problem
    }

    /// Takes an answer, or a command as it is typed.
    pub fn input(&mut self, line: &str) -> Reply {
        match Command::parse(line) {
            Some(command) => self.command(command),
            None => self.submit(line.trim()),
        }
    }

    pub fn command(&mut self, command: Command) -> Reply {
        let has_route = self
            .states
            .last()
            .is_some_and(|state| state.route.is_some());
        if command == Command::Back && !has_route {
            let answer = self.go_back();
            return self.reply_with(answer.as_deref().map(Draft::selected));
        }
        let question = (self.states.len(), self.entry());
        self.take_and_keep(&command.to_string());
        if question == (self.states.len(), self.entry()) {
            self.reply_with(None)
        } else {
            self.reply_with(Some(Draft::selected(&self.draft())))
        }
    }

    fn submit(&mut self, answer: &str) -> Reply {
        let steps_before = self.states.len();
        let draft = match self.take_and_keep(answer) {
            Effect::Unread => Draft::unfinished(answer),
            Effect::Missed => Draft::selected(answer),
            _ if self.states.len() == steps_before => Draft::default(),
            _ => Draft::selected(&self.draft()),
        };
        self.reply_with(Some(draft))
    }

    fn reply_with(&mut self, draft: Option<Draft>) -> Reply {
        Reply {
            events: self.take_events(),
            draft,
        }
    }

    /// Takes a line at the current step, and keeps it in the attempt if it changed anything.
    fn take_and_keep(&mut self, line: &str) -> Effect {
        let Some(step) = self.step() else {
            return Effect::Shown;
        };
        if line.is_empty() {
            return Effect::Shown;
        }
        let id = step.id.clone();
        let effect = self.take(line);
        if matches!(effect, Effect::Missed | Effect::Taken) {
            self.record(id, line);
        }
        self.advance();
        if self.is_finished() {
            self.finish();
        }
        effect
    }

    fn record(&mut self, step: String, line: &str) {
        self.attempt
            .inputs
            .entry(step.clone())
            .or_default()
            .push(line.to_owned());
        self.events.push(Event::Typed {
            step,
            line: line.to_owned(),
        });
    }

    fn state(&mut self) -> &mut State {
        let last = self.states.len() - 1;
        &mut self.states[last]
    }

    fn place(&self) -> Option<Place<'_>> {
        let step = self.step()?;
        Some(Place {
            step,
            quantity: step.quantity()?,
            problem: &self.problems[step.part],
            earlier: &self.earlier,
            marking: &self.marking,
        })
    }

    /// Marks the answers so far, in the part that `step` belongs to.
    fn mark_so_far(&mut self, part: usize) {
        let done = self
            .lesson
            .steps
            .iter()
            .zip(&self.states)
            .filter(|(step, state)| step.part == part && state.outcome.is_some());
        self.earlier = done
            .filter_map(|(step, state)| {
                Some(Response {
                    quantity: step.quantity()?.clone(),
                    text: state.answer.clone()?,
                })
            })
            .collect();
        let setting = Setting::Lesson(self.lesson.method_of(part));
        self.marking = Marking::new(&self.problems[part], &self.earlier, setting);
    }

    /// Moves past every step that is done, replaying what was typed at each one that it comes to.
    fn advance(&mut self) {
        let lesson = self.lesson.clone();
        while self
            .states
            .last()
            .is_none_or(|state| state.outcome.is_some())
        {
            let Some(step) = lesson.steps.get(self.states.len()) else {
                return self.mark_so_far(self.problems.len() - 1);
            };
            self.mark_so_far(step.part);
            self.states.push(State::default());
            self.feedback = Document::default();
            if !step.applies(&self.marking.truth()) {
                self.state().outcome = Some(Outcome::LeftOut);
            } else if self.attempt.supplied.contains(&step.id) || step.is_given(self.problem()) {
                self.supply(step);
            }
            let live = self.events.len();
            for line in self
                .attempt
                .inputs
                .get(&step.id)
                .cloned()
                .unwrap_or_default()
            {
                match (self.state().outcome, line.as_str()) {
                    (Some(Outcome::Supplied), _) => {}
                    (_, REOPEN) => self.reopen(step),
                    (None, _) => _ = self.take(&line),
                    _ => {}
                }
            }
            self.events.truncate(live);
        }
    }

    /// Reopens the last step that the learner did, and returns their answer to it.
    fn go_back(&mut self) -> Option<String> {
        let was_done = |(step, state): (&Step, &State)| {
            matches!(state.outcome, Some(Outcome::Answered | Outcome::Shown))
                || state.outcome == Some(Outcome::LeftOut)
                    && self.attempt.inputs.contains_key(&step.id)
        };
        let Some(index) = self
            .lesson
            .steps
            .iter()
            .zip(&self.states)
            .rposition(was_done)
            .filter(|_| !self.is_finished())
        else {
            self.feedback = Document::hint("There is no step to go back to.");
            return None;
        };
        self.states.truncate(index + 1);
        let step = &self.lesson.clone().steps[index];
        self.reopen(step);
        self.record(step.id.clone(), REOPEN);
        self.state().answer.clone()
    }

    fn reopen(&mut self, step: &Step) {
        self.state().outcome = None;
        (self.result, self.feedback) = Default::default();
        self.mark_so_far(step.part);
    }
}
