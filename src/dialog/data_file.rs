//! Open a data file: the path, the first rows, the columns and the model.

mod paths;
mod results;

use std::path::{PathBuf, is_separator};

use super::contract::{Context, Dialog, Input, Next};
use super::view::{Control, Entry, Preview, Question, View, WorkPanel};
use crate::document::{Block, Document, Fault, Neutral, Piece, Remedy, shorten};
use crate::lesson::{Command, Draft};
use crate::notation::{from_word, print};
use crate::problem::Spec;
use crate::table::Table;

const ROWS_SHOWN: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Path,
    Response,
    Predictors,
    Model,
    // These are asked only if the file leaves them open.
    Sheet,
    DecimalMark,
    Totals,
}

#[derive(Default)]
pub(super) struct DataFile {
    stage: Stage,
    path: PathBuf,
    spec: Spec,
    /// The names of the numeric columns.
    columns: Vec<String>,
    /// Once the file has been opened.
    first_rows: Option<Document>,
    fault: Option<Fault>,
}

impl Stage {
    fn prompt(self) -> &'static str {
        match self {
            Self::Path => "Which file? It can be CSV, TSV, text, xlsx or ods.",
            Self::Response => "Which column do you want to predict? That is y.",
            Self::Predictors => {
                "Which column do you predict it from? That is x. For several, put commas between \
                 them."
            }
            Self::Model => {
                "Which model? Type line, origin, quadratic, poly:4, or a formula such as \
                 ln(y) = a + b*x."
            }
            Self::Sheet => "Type the name of the sheet.",
            Self::DecimalMark => "Type the decimal mark: point or comma.",
            Self::Totals => {
                "Type yes if that row is data. Otherwise remove it from the file, and type no."
            }
        }
    }

    /// The question whose answer mends `fault`.
    fn that_mends(fault: &Fault) -> Option<Self> {
        match fault.remedy? {
            Remedy::ChooseSheet => Some(Self::Sheet),
            Remedy::ChooseDecimalMark => Some(Self::DecimalMark),
            Remedy::KeepTotals => Some(Self::Totals),
            _ => None,
        }
    }
}

impl Dialog for DataFile {
    fn view(&self, _: &Context) -> View {
        let mut entry = Entry::default();
        if let Some(suggestion) = self.suggestion() {
            entry.example = format!("{suggestion} (press Enter for this)");
        }
        let is_path = self.stage == Stage::Path;
        let mut question = Question {
            title: "Open a data file".into(),
            work: Some(WorkPanel {
                title: if is_path { "Files" } else { "The first rows" },
                data: self.first_rows.clone().unwrap_or_default(),
                needs_data: true,
                ..WorkPanel::default()
            }),
            entry: Some(entry),
            offers: vec![
                Control::Enter.to("go on"),
                Control::More.to("complete"),
                Control::Leave.to("back"),
            ],
            ..Question::default()
        };
        question.prompt.say(self.stage.prompt());
        match &self.fault {
            // The question is then the remedy, so it comes second.
            Some(fault) if Stage::that_mends(fault).is_some() => {
                question.result = fault.question(&Neutral);
            }
            Some(fault) => question.reply = fault.question(&Neutral),
            None => {}
        }
        View::Question(Box::new(question))
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result<Next, Fault> {
        Ok(match input {
            Input::Pass => self.enter("", context),
            Input::Answer(text) => self.enter(text.trim(), context),
            Input::Leave(_) | Input::Command(Command::Back) => self.back(),
            Input::More(text) => Next::Edit(Draft::unfinished(&self.completed(text, context))),
            _ => Next::Ignored,
        })
    }

    /// The results have closed, so the model is asked for again.
    fn resume(&self) -> Option<Draft> {
        match &self.spec.model {
            _ if self.stage != Stage::Model => None,
            Some(model) => Some(Draft::selected(model)),
            None => Some(Draft::default()),
        }
    }

    fn preview(&self, text: &str, context: &Context) -> Preview {
        let mut preview = Preview::default();
        if self.stage == Stage::Path {
            let names = paths::matches(context.files(), text);
            let mut listing = Document::default();
            listing.figures(names.into_iter().map(|name| vec![Piece::Text(name)]));
            preview.completions = Some(listing);
        }
        preview
    }
}

impl DataFile {
    /// What Enter alone chooses.
    fn suggestion(&self) -> Option<&str> {
        let mut free: Vec<&str> = self.columns.iter().map(String::as_str).collect();
        let (usual_name, fallback) = match self.stage {
            Stage::Response => ("y", free.last().copied()),
            Stage::Predictors => {
                free.retain(|name| Some(*name) != self.spec.y.as_deref());
                ("x", free.first().copied())
            }
            Stage::Model => return Some("line"),
            _ => return None,
        };
        let named = free
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(usual_name));
        named.or(fallback)
    }

    fn completed(&self, text: &str, context: &Context) -> String {
        if self.stage == Stage::Path {
            paths::completed(text, &paths::matches(context.files(), text), is_separator)
        } else {
            paths::completed(text, &self.columns, |c| c == ',' || c == ' ')
        }
    }

    fn back(&mut self) -> Next {
        match self.stage {
            Stage::Path => Next::Back,
            Stage::Predictors | Stage::Model => {
                self.stage = Stage::Response;
                self.fault = None;
                Next::Edit(Draft::default())
            }
            _ => {
                let path = std::mem::take(self).path;
                Next::Edit(Draft::unfinished(&path.to_string_lossy()))
            }
        }
    }

    fn enter(&mut self, typed: &str, context: &Context) -> Next {
        let text = match (typed, self.suggestion()) {
            ("", Some(suggestion)) => suggestion.to_owned(),
            ("", None) => return Next::Ignored,
            _ => typed.to_owned(),
        };
        let before = self.stage;
        self.fault = None;
        match self.take(&text, context) {
            Ok(Some(results)) => return Next::Over(results),
            Ok(None) => {}
            Err(fault) => {
                self.stage = Stage::that_mends(&fault).unwrap_or(self.stage);
                self.fault = Some(fault);
            }
        }
        if self.stage == before {
            Next::Stay
        } else {
            Next::Edit(Draft::default())
        }
    }

    /// Returns the results, once nothing is left to ask.
    fn take(&mut self, text: &str, context: &Context) -> Result<Option<Box<dyn Dialog>>, Fault> {
        match self.stage {
            Stage::Path => {
                self.path = paths::expanded(context.files(), text);
                self.spec = Spec::default();
                self.spec.data = Some(self.path.clone());
            }
            Stage::Response => {
                self.spec.y = Some(self.column(text)?);
                self.stage = Stage::Predictors;
                return Ok(None);
            }
            Stage::Predictors => {
                self.spec.x = self.predictors(text)?;
                self.stage = Stage::Model;
                return Ok(None);
            }
            Stage::Model if text == "line" => self.spec.model = None,
            Stage::Model => self.spec.model = Some(text.to_owned()),
            Stage::Sheet => self.spec.sheet = Some(text.to_owned()),
            Stage::DecimalMark => {
                let mark = from_word(text).ok_or(Fault::new("That is neither point nor comma."))?;
                self.spec.decimal = Some(mark);
            }
            Stage::Totals => self.spec.keep_totals = text.eq_ignore_ascii_case("yes"),
        }
        if self.first_rows.is_none() {
            self.open_table(context)?;
            return Ok(None);
        }
        self.stage = Stage::Model;
        let problem = context.load(&self.spec)?;
        Ok(Some(results::menu(self.spec.clone(), problem, context)))
    }

    fn open_table(&mut self, context: &Context) -> Result<(), Fault> {
        let table = Table::open(context.files(), &self.path, &self.spec.table_options())?;
        let numeric = table.columns().iter().filter(|column| column.numeric);
        self.columns = numeric.map(|column| column.name.clone()).collect();
        let header = table.columns().iter().map(|column| shorten(&column.name));
        let mut rows = vec![header.collect()];
        for row in table.preview().iter().take(ROWS_SHOWN) {
            rows.push(row.iter().map(|cell| shorten(cell)).collect());
        }
        let mut first_rows = Document::default();
        first_rows.push(Block::Table(rows));
        self.first_rows = Some(first_rows);
        self.stage = Stage::Response;
        Ok(())
    }

    /// A name that matches exactly wins over one in another letter case.
    fn column(&self, name: &str) -> Result<String, Fault> {
        let name = name.trim();
        let exact = self.columns.iter().find(|own| *own == name);
        let loose = self
            .columns
            .iter()
            .find(|own| own.eq_ignore_ascii_case(name));
        exact.or(loose).cloned().ok_or_else(|| {
            let listed = print::list(&self.columns);
            Fault::new(format!("The columns with numbers are {listed}."))
        })
    }

    /// A name may itself have a comma in it.
    fn predictors(&self, text: &str) -> Result<Vec<String>, Fault> {
        match self.column(text) {
            Ok(only) => Ok(vec![only]),
            Err(_) => text.split(',').map(|name| self.column(name)).collect(),
        }
    }
}
