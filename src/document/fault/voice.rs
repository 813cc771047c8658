//! The words in which a front end names a key and gives a remedy.

use super::{Key, Remedy};

pub trait Voice {
    /// What the value of `key` is called in front of a fault, if the user knows it by a name.
    fn key(&self, key: Key) -> Option<String>;

    /// A sentence that says how, if it can be done in this front end.
    fn remedy(&self, remedy: Remedy) -> Option<String>;

    /// `text`, and then the remedy.
    fn advised(&self, text: &str, remedy: Option<Remedy>) -> String {
        match remedy.and_then(|remedy| self.remedy(remedy)) {
            Some(advice) => format!("{text} {advice}"),
            None => text.to_owned(),
        }
    }
}

/// For a reader who cannot change the problem, as in a lesson or in a student's feedback.
pub struct Neutral;

impl Voice for Neutral {
    fn key(&self, _: Key) -> Option<String> {
        None
    }

    fn remedy(&self, _: Remedy) -> Option<String> {
        None
    }
}

/// For a problem that is stated by named values.
pub struct ByKeys {
    /// What stands before a key's name, as `--` does.
    pub prefix: &'static str,
    /// What stands between a key and its value.
    pub separator: &'static str,
    /// What stands round both in a sentence.
    pub quotes: [&'static str; 2],
    /// The value that turns a switch on.
    pub yes: &'static str,
}

impl ByKeys {
    pub const SHEET: Self = Self {
        prefix: "",
        separator: ": ",
        quotes: ["“", "”"],
        yes: "yes",
    };

    pub const LESSON: Self = Self {
        separator: " = ",
        yes: "true",
        ..Self::SHEET
    };

    /// The key with a value, as it is typed.
    fn set(&self, key: Key, value: &str) -> String {
        let [open, close] = self.quotes;
        let typed = format!("{}{}{}{value}", self.prefix, key.name(), self.separator);
        format!("{open}{}{close}", typed.trim_end())
    }

    fn named(&self, key: Key) -> String {
        self.set(key, "")
    }
}

impl Voice for ByKeys {
    fn key(&self, key: Key) -> Option<String> {
        Some(format!("{}{}", self.prefix, key.name()))
    }

    fn remedy(&self, remedy: Remedy) -> Option<String> {
        Some(match remedy {
            Remedy::GiveProblem => format!(
                "Give one, with {}, {}, or {} and {}.",
                self.set(Key::Points, "\"(1,2) (2,3) (3,5)\""),
                self.set(Key::Data, "FILE"),
                self.named(Key::Matrix),
                self.named(Key::Target)
            ),
            Remedy::GiveOneProblem => format!(
                "Give just one of {}, {} and {}.",
                self.named(Key::Points),
                self.named(Key::Data),
                self.named(Key::Matrix)
            ),
            Remedy::GiveMatrix => format!("Give A as well, with {}.", self.named(Key::Matrix)),
            Remedy::ChangeModel => format!("For another model, use {}.", self.named(Key::Model)),
            Remedy::NameColumns => {
                format!("Give them other names with {}.", self.named(Key::Columns))
            }
            Remedy::ChooseColumns => format!(
                "Choose the columns with {} and {}, by name or by number.",
                self.named(Key::X),
                self.named(Key::Y)
            ),
            Remedy::UseUsualResidual => as_the_book_does(&self.set(Key::Residual, "usual")),
            Remedy::UseReversedResidual => as_the_book_does(&self.set(Key::Residual, "reversed")),
            Remedy::ChangeWeighting => as_the_book_does(&format!(
                "{} or {}",
                self.set(Key::Weighting, "rows"),
                self.set(Key::Weighting, "squares")
            )),
            Remedy::ChooseSheet => format!("Choose one with {}.", self.named(Key::Sheet)),
            Remedy::LeaveOutSheet => format!("Leave out {}.", self.named(Key::Sheet)),
            Remedy::ChooseDecimalMark => format!(
                "Say which mark is the decimal one, with {} or {}.",
                self.set(Key::Decimal, "point"),
                self.set(Key::Decimal, "comma")
            ),
            Remedy::NameHeaderLine => format!(
                "If the names are on this line, say so with {}.",
                self.named(Key::Header)
            ),
            Remedy::KeepTotals => {
                format!(
                    "If it is data, add {}.",
                    self.set(Key::KeepTotals, self.yes)
                )
            }
            _ => return None,
        })
    }
}

fn as_the_book_does(setting: &str) -> String {
    format!("If your book does it your way, use {setting}.")
}
