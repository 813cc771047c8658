//! The room and the characters that text has, and how words are fitted into them.

use unicode_width::UnicodeWidthStr;

use super::line::Line;
use crate::document::characters::{printable, to_ascii};
use crate::document::tone::Tone;

/// Keeping a longer equation whole would leave the line before it ragged.
const LONGEST_UNBROKEN: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: usize,
    pub ascii: bool,
}

impl Layout {
    /// `text` as it may be sent to the terminal.
    pub fn clean(self, text: &str) -> String {
        if self.ascii {
            to_ascii(&printable(text))
        } else {
            printable(text)
        }
    }

    /// `text`, going on from the start of `line`. Later lines are set in by `indent`.
    pub(super) fn wrap(self, mut line: Line, tone: Tone, text: &str, indent: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut used = line.width();
        for (index, word) in words(&self.clean(text)).iter().enumerate() {
            if index > 0 && used + 1 + word.width() > self.width {
                lines.push(line);
                line = Line::of(Tone::Plain, &" ".repeat(indent));
                used = indent;
            } else if index > 0 {
                line.push(tone, " ");
                used += 1;
            }
            line.push(tone, word);
            used += word.width();
        }
        lines.push(line);
        lines
    }
}

/// A short equation such as `x = 3` counts as one word.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match words.last_mut() {
            Some(last) if belong_together(last, word) => {
                last.push(' ');
                last.push_str(word);
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

fn belong_together(first: &str, second: &str) -> bool {
    let is_equation = second == "=" || first.ends_with(" =");
    is_equation && first.width() + second.width() < LONGEST_UNBROKEN
}
