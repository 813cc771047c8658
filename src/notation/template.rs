//! Text with `{placeholders}`. `{{` and `}}` are the brackets themselves.

use super::{Error, ErrorKind, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Part<'a> {
    Text(&'a str),
    /// What stands between the brackets, and where that is.
    Placeholder(&'a str, Span),
}

pub fn parts(template: &str) -> Result<Vec<Part<'_>>, Error> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(offset) = template[at..].find(['{', '}']) {
        let bracket = at + offset;
        let rest = &template[bracket..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            parts.push(Part::Text(&template[at..=bracket]));
            at = bracket + 2;
            continue;
        }
        let fault = if rest.starts_with('{') {
            ErrorKind::Unclosed
        } else {
            ErrorKind::Unopened
        };
        let length = rest
            .find('}')
            .filter(|&length| length > 0)
            .ok_or(fault.at(bracket..bracket + 1))?;
        parts.extend([
            Part::Text(&template[at..bracket]),
            Part::Placeholder(&rest[1..length], bracket + 1..bracket + length),
        ]);
        at = bracket + length + 1;
    }
    parts.push(Part::Text(&template[at..]));
    Ok(parts)
}

/// `None` if the template is malformed or a placeholder has no value.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let filled = parts(template).ok()?.into_iter().map(|part| match part {
        Part::Text(text) => Some(text.to_owned()),
        Part::Placeholder(name, _) => value(name),
    });
    filled.collect()
}
