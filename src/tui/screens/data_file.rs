//! Open a data file: the path, a preview, the columns and the model, and then a lesson on it.

mod paths;

use std::rc::Rc;

use super::lesson;
use super::menu::{Item, Menu, Side};
use super::reader::Reader;
use crate::document::{Block, Document, Fault, Tone, shorten};
use crate::problem::{Problem, Spec};
use crate::recipe::{Method, Report};
use crate::sheet::Sheet;
use crate::table::Table;
use crate::tui::app::{Next, Screen, Shared};
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;
use crate::tui::page::{Desk, Page};

const PREVIEW_ROWS: usize = 6;
/// What a file may leave open, and the flag that a fault then names.
const SETTLED_BY: [&str; 3] = ["sheet", "decimal", "keep-totals"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Question {
    #[default]
    Path,
    Response,
    Predictors,
    Model,
    /// One of [`SETTLED_BY`].
    Settling(&'static str),
}

#[derive(Default)]
struct DataFile {
    question: Question,
    /// Holds the answers so far, as a sheet's lines would.
    answers: Sheet,
    /// The names of the numeric columns.
    columns: Vec<String>,
    preview: Option<Document>,
    reply: Document,
    desk: Desk,
}

pub(super) fn screen() -> Box<dyn Screen> {
    Box::new(DataFile::default())
}

impl DataFile {
    /// What Enter alone chooses.
    fn suggestion(&self) -> String {
        let free = || {
            self.columns.iter().filter(|name| {
                self.answers
                    .spec
                    .y
                    .as_ref()
                    .is_none_or(|y| !y.eq_ignore_ascii_case(name))
            })
        };
        let named = |wanted: &str| free().find(|name| name.eq_ignore_ascii_case(wanted));
        match self.question {
            Question::Response => named("y")
                .or(self.columns.last())
                .cloned()
                .unwrap_or_default(),
            Question::Predictors => named("x").or(free().next()).cloned().unwrap_or_default(),
            Question::Model => "line".into(),
            _ => String::new(),
        }
    }

    fn open(&mut self) -> Result<Next, Fault> {
        let spec = &self.answers.spec;
        let table = Table::open(
            spec.data.as_deref().unwrap_or("".as_ref()),
            &spec.table_options(),
        )?;
        self.columns = table
            .columns()
            .iter()
            .filter(|column| column.numeric)
            .map(|column| column.name.clone())
            .collect();
        let header = table
            .columns()
            .iter()
            .map(|column| column.name.clone())
            .collect();
        let rows = [header]
            .into_iter()
            .chain(table.preview().iter().take(PREVIEW_ROWS).cloned());
        let rows = rows
            .map(|row: Vec<String>| row.iter().map(|cell| shorten(cell)).collect())
            .collect();
        (self.preview, self.question) = (
            Some(Document {
                blocks: vec![Block::Table(rows)],
            }),
            Question::Response,
        );
        Ok(Next::Stay)
    }

    fn answer(&mut self, text: &str, shared: &Shared) -> Result<Next, Fault> {
        let spec = &mut self.answers.spec;
        let column = |name: &str| {
            let found = self.columns.iter().find(|own| *own == name.trim()).or(self
                .columns
                .iter()
                .find(|own| own.eq_ignore_ascii_case(name.trim())));
            found.cloned().ok_or_else(|| {
                Fault::new(format!(
                    "The columns with numbers are {}.",
                    crate::notation::print::list(&self.columns)
                ))
            })
        };
        match self.question {
            Question::Path => {
                *spec = Spec {
                    data: Some(paths::expanded(text)),
                    ..Spec::default()
                };
                return self.open();
            }
            Question::Response => {
                (spec.y, self.question) = (Some(column(text)?), Question::Predictors)
            }
            Question::Predictors => {
                (spec.x, self.question) = (
                    column(text)
                        .map(|only| vec![only])
                        .or_else(|_| text.split(',').map(column).collect())?,
                    Question::Model,
                )
            }
            Question::Model => {
                spec.model = Some(text.to_owned()).filter(|model| model != "line");
                return self.fit(shared);
            }
            Question::Settling(key) => {
                spec.sheet.take_if(|_| key == "sheet");
                self.answers.set(key, text)?;
                return if self.preview.is_none() {
                    self.open()
                } else {
                    self.fit(shared)
                };
            }
        }
        Ok(Next::Stay)
    }

    fn fit(&mut self, shared: &Shared) -> Result<Next, Fault> {
        self.question = Question::Model;
        let problem = self.answers.spec.load_with(&shared.progress)?;
        Ok(Next::Over(Box::new(choices(
            self.answers.spec.clone(),
            problem,
            shared,
        ))))
    }

    fn enter(&mut self, shared: &Shared) -> Next {
        let text = Some(self.desk.editor.text().trim().to_owned())
            .filter(|text| !text.is_empty())
            .unwrap_or(self.suggestion());
        let (before, result) = (
            self.question,
            if text.is_empty() {
                Ok(Next::Stay)
            } else {
                self.answer(&text, shared)
            },
        );
        self.reply = result
            .as_ref()
            .err()
            .map(|fault| fault.question())
            .unwrap_or_default();
        let open = result.as_ref().err().and_then(|fault| {
            SETTLED_BY
                .into_iter()
                .find(|key| fault.message.contains(&format!("--{key}")))
        });
        self.question = open.map_or(self.question, Question::Settling);
        if self.question != before {
            self.desk.reset("");
        }
        result.unwrap_or(Next::Stay)
    }
}

/// The fit, and the lessons that suit it.
fn choices(spec: Spec, problem: Problem, shared: &Shared) -> Menu {
    let report = Report::new(&problem, false);
    let (mut lead, plot) = report
        .as_ref()
        .map(|report| (report.statement(), report.plot()))
        .unwrap_or_default();
    lead.note(
        Tone::Strong,
        "",
        report
            .as_ref()
            .and_then(Report::equation)
            .unwrap_or_default(),
    );
    let pages = report.map(|report| {
        [
            ("See the fit and its residuals", report.summary(&[])),
            (
                "See the worked solution",
                report.steps(Method::NormalEquations, &[]),
            ),
        ]
    });
    let suited: Vec<_> = shared
        .library
        .all()
        .0
        .into_iter()
        .filter(|own| own.check_fit(&problem, true).is_ok())
        .collect();
    let loaded = Rc::new((spec, problem));
    let take = |own: std::sync::Arc<crate::lesson::Lesson>| {
        let loaded = loaded.clone();
        Item::new(
            format!("Lesson: {}", own.title),
            own.summary.clone(),
            move |shared| {
                let session =
                    shared
                        .planner()
                        .on_problem(own.clone(), &loaded.0, loaded.1.clone())?;
                Ok(Next::Open(lesson(session, shared)))
            },
        )
    };
    let read = |(title, document): (&'static str, Document)| {
        Item::new(title, "", move |_| {
            Ok(Next::Over(Reader::overlay(title, document.clone())))
        })
    };
    let items = pages
        .into_iter()
        .flatten()
        .map(read)
        .chain(suited.into_iter().map(take))
        .collect();
    Menu {
        title: "Your data".into(),
        lead,
        items,
        side: Side::Plot(plot),
        ..Menu::default()
    }
}

impl Screen for DataFile {
    fn draw(&mut self, canvas: &mut Canvas) {
        let prompt = match self.question {
            Question::Path => "Which file? It can be CSV, TSV, text, xlsx or ods.",
            Question::Response => "Which column do you want to predict? That is y.",
            Question::Predictors => {
                "Which column do you predict it from? That is x. For several, put commas between them."
            }
            Question::Model => {
                "Which model? Type line, origin, quadratic, poly:4, or a formula such as ln(y) = a + b*x."
            }
            Question::Settling("sheet") => "Type the name of the sheet.",
            Question::Settling("decimal") => "Type the decimal mark: point or comma.",
            Question::Settling(_) => "Type yes if that row is data.",
        };
        let is_path = self.question == Question::Path;
        let mut listing = Document::default();
        listing.figures(
            is_path
                .then(|| paths::matches(self.desk.editor.text()))
                .into_iter()
                .flatten()
                .map(|name| vec![crate::document::Piece::Text(name)]),
        );
        let suggestion = self.suggestion();
        let page = Page {
            title: "Open a data file".into(),
            work_title: if is_path { "Files" } else { "The first rows" },
            work: vec![self.preview.clone().filter(|_| !is_path).unwrap_or(listing)],
            question: Document::of(Tone::Plain, "", prompt),
            reply: self.reply.clone(),
            entry: Some((
                String::new(),
                if suggestion.is_empty() {
                    suggestion
                } else {
                    format!("{suggestion} (press Enter for this)")
                },
            )),
            keys: vec![("Enter", "go on"), ("Tab", "complete"), ("Esc", "back")],
            ..Page::default()
        };
        page.draw(canvas, &mut self.desk);
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Result<Next, Fault> {
        let text = self.desk.editor.text().to_owned();
        match (&action, self.question) {
            (Action::Enter, _) => return Ok(self.enter(shared)),
            (Action::Escape, Question::Path) => return Ok(Next::Back),
            (Action::Escape, Question::Predictors | Question::Model) => {
                (self.question, self.answers.spec.y, self.reply) =
                    (Question::Response, None, Document::default());
                self.desk.reset("");
            }
            (Action::Escape, _) => {
                let path = self.answers.spec.data.take().unwrap_or_default();
                *self = Self::default();
                self.desk.reset(&path.to_string_lossy());
            }
            (Action::Tab, Question::Path) => self.desk.editor.set(&paths::completed(
                &text,
                &paths::matches(&text),
                std::path::is_separator,
            )),
            (Action::Tab, _) => {
                self.desk
                    .editor
                    .set(&paths::completed(&text, &self.columns, |c| {
                        c == ',' || c == ' '
                    }))
            }
            _ => _ = self.desk.act(&action),
        }
        Ok(Next::Stay)
    }
}
