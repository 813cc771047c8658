//! A step's words: its own, or else the usual ones in `lessons/shared/steps.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::ids::{Titled, skill_id_for_name, stated_skill_id};
use super::keys::Keys;
use super::text::Text;
use super::written::Written;
use crate::notation::Span;
use crate::recipe::Quantity;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Usual {
    skill: Option<String>,
    skill_id: Option<String>,
    prompt: Option<String>,
    hints: Vec<String>,
    why: Option<String>,
    after: Option<String>,
    worked: Option<String>,
    show: Vec<String>,
}

static USUAL: LazyLock<Result<BTreeMap<String, Usual>, toml::de::Error>> =
    LazyLock::new(|| toml::from_str(include_str!("../../lessons/shared/steps.toml")));

/// Why the usual wording cannot be read, which is then a fault of every lesson.
pub(super) fn usual_wording_fault() -> Option<String> {
    let error = USUAL.as_ref().err()?;
    Some(format!("lessons/shared/steps.toml is faulty: {error}"))
}

pub fn built_in_skill_title(id: &str) -> Option<&'static str> {
    let mut entries = USUAL.as_ref().ok()?.values();
    let entry = entries.find(|usual| usual.skill_id.as_deref() == Some(id))?;
    entry.skill.as_deref()
}

/// A part that is `None` is not stated, and says nothing.
#[derive(Default)]
pub(super) struct Wording {
    pub skill: Option<Titled>,
    pub prompt: Option<Text>,
    /// From the idea to the formula. Working on the data follows them.
    hints: Option<Vec<Text>>,
    pub why: Option<Text>,
    /// Said once the step is done.
    pub after: Option<Text>,
    /// The author's own working.
    pub worked: Option<Text>,
    /// Figures to keep on screen during the step.
    show: Option<Vec<Text>>,
}

impl Wording {
    pub const KEYS: [&str; 8] = [
        "prompt", "hints", "why", "after", "worked", "show", "skill", "skill_id",
    ];

    pub fn read(keys: &Keys) -> Self {
        Self {
            skill: read_skill(keys),
            prompt: keys.written("prompt").map(Text::from),
            hints: keys.written_list("hints").map(texts),
            why: keys.written("why").map(Text::from),
            after: keys.written("after").map(Text::from),
            worked: keys.written("worked").map(Text::from),
            show: keys.written_list("show").map(texts),
        }
    }

    /// Fills the gaps. The usual wording is not in the lesson's file, so its faults are shown at
    /// `span`.
    pub fn or_usual(self, quantity: &Quantity, span: &Span) -> Self {
        let Some(usual) = USUAL.as_ref().ok().and_then(|all| all.get(quantity.kind())) else {
            return self;
        };
        let skill = usual.skill_id.clone().zip(usual.skill.clone());
        Self {
            skill: self.skill.or(skill.map(|(id, title)| Titled { id, title })),
            prompt: self.prompt.or(borrowed(&usual.prompt, span).pop()),
            hints: self.hints.or(Some(borrowed(&usual.hints, span))),
            why: self.why.or(borrowed(&usual.why, span).pop()),
            after: self.after.or(borrowed(&usual.after, span).pop()),
            worked: self.worked.or(borrowed(&usual.worked, span).pop()),
            show: self.show.or(Some(borrowed(&usual.show, span))),
        }
    }

    pub fn hints(&self) -> &[Text] {
        self.hints.as_deref().unwrap_or(&[])
    }

    pub fn figures(&self) -> &[Text] {
        self.show.as_deref().unwrap_or(&[])
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let single = [&self.prompt, &self.why, &self.after, &self.worked];
        let single = single.into_iter().flatten();
        single.chain(self.hints()).chain(self.figures())
    }
}

fn texts(list: Vec<Written>) -> Vec<Text> {
    list.into_iter().map(Text::from).collect()
}

fn borrowed<'a>(templates: impl IntoIterator<Item = &'a String>, span: &Span) -> Vec<Text> {
    templates
        .into_iter()
        .map(|template| Written::borrowed(template, span).into())
        .collect()
}

fn read_skill(keys: &Keys) -> Option<Titled> {
    let name: Option<String> = keys.get("skill");
    let Some(stated) = keys.written("skill_id") else {
        let title = name?;
        let id = skill_id_for_name(&title);
        return Some(Titled { id, title });
    };
    let id = stated_skill_id(&stated.text);
    let Some(title) = name.or(built_in_skill_title(&id).map(str::to_owned)) else {
        keys.fault(
            "This is not a built-in skill, so give its title too: skill = \"…\".",
            &stated.span,
        );
        return None;
    };
    Some(Titled { id, title })
}
