//! Text with `{placeholders}`. `{{` and `}}` are the brackets themselves.

use super::{Error, ErrorKind, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Part<'a> {
    Text(&'a str),
    /// What stands between the brackets, and where that is.
    Placeholder(&'a str, Span),
}

pub fn parts(template: &str) -> Result<Vec<Part<'_>>, Error> {
    let mut parts = Vec::new();
    let mut at = 0;
    while let Some(offset) = template[at..].find(['{', '}']) {
        let bracket = at + offset;
        let rest = &template[bracket..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            parts.push(Part::Text(&template[at..=bracket]));
            at = bracket + 2;
            continue;
        }
        if rest.starts_with('}') {
            return Err(ErrorKind::Unopened.at(bracket..bracket + 1));
        }
        let Some(length) = rest.find('}') else {
            return Err(ErrorKind::Unclosed.at(bracket..bracket + 1));
        };
        let inside = bracket + 1..bracket + length;
        parts.push(Part::Text(&template[at..bracket]));
        parts.push(Part::Placeholder(&template[inside.clone()], inside));
        at = bracket + length + 1;
    }
    parts.push(Part::Text(&template[at..]));
    Ok(parts)
}

/// `None` if the template is malformed or a placeholder has no value.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut filled = String::new();
    for part in parts(template).ok()? {
        match part {
            Part::Text(text) => filled.push_str(text),
            Part::Placeholder(name, _) => filled.push_str(&value(name)?),
        }
    }
    Some(filled)
}
