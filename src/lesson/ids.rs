//! The ids that progress saves skills and mistakes under, so that their titles can be reworded.

use crate::diagnosis::mistake_title;

/// A skill, or a mistake that an author expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Titled {
    pub id: String,
    pub title: String,
}

/// A mistake that an answer surely shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KnownMistake {
    /// By its id in the catalogue.
    BuiltIn(String),
    Authored(Titled),
}

impl KnownMistake {
    pub fn title(&self) -> &str {
        match self {
            Self::BuiltIn(id) => mistake_title(id),
            Self::Authored(mistake) => &mistake.title,
        }
    }
}

/// The names by which lessons and records of format 1 mean the built-in skills, with their ids.
/// These never change, whatever the titles become.
const BUILT_IN_SKILLS: [(&str, &str); 14] = [
    ("Checking the fit", "checking"),
    ("Forming AᵀA", "ata"),
    ("Forming Aᵀb", "atb"),
    ("Gram–Schmidt and QR", "qr"),
    ("Means and spreads", "spreads"),
    ("Measuring the fit", "measuring"),
    ("Predicting", "predicting"),
    ("Residuals", "residuals"),
    ("Solving", "solving"),
    ("The inverse", "inverse"),
    ("The sums", "sums"),
    ("Weights", "weights"),
    ("Writing A and b", "setting-up"),
    ("Writing the equations", "equations"),
];

/// The id of a skill that is known only by its name. Different names give different ids.
pub fn skill_id_for_name(name: &str) -> String {
    match BUILT_IN_SKILLS.iter().find(|(known, _)| *known == name) {
        Some((_, id)) => (*id).to_owned(),
        // Lessons share a skill by naming it alike, so the id has no lesson in it.
        None => format!("own/{name}"),
    }
}

/// The id of a skill whose `skill_id` is `stated`.
pub(super) fn stated_skill_id(stated: &str) -> String {
    if BUILT_IN_SKILLS.iter().any(|(_, id)| *id == stated) {
        return stated.to_owned();
    }
    skill_id_for_name(stated)
}

/// No built-in id has a slash, so this collides with none.
pub(super) fn authored_mistake_id(lesson: &str, id: &str) -> String {
    format!("{lesson}/{id}")
}
