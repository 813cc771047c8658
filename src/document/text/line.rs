//! A line of text in character cells.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::document::tone::Tone;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub spans: Vec<(Tone, String)>,
}

impl Line {
    pub fn of(tone: Tone, text: &str) -> Self {
        let mut line = Self::default();
        line.push(tone, text);
        line
    }

    pub fn push(&mut self, tone: Tone, text: &str) {
        match self.spans.last_mut() {
            Some((last, written)) if *last == tone => written.push_str(text),
            _ => self.spans.push((tone, text.to_owned())),
        }
    }

    pub(super) fn push_char(&mut self, tone: Tone, c: char) {
        self.push(tone, c.encode_utf8(&mut [0; char::MAX_LEN_UTF8]));
    }

    pub fn append(&mut self, other: &Self) {
        for (tone, text) in &other.spans {
            self.push(*tone, text);
        }
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|(_, text)| text.width()).sum()
    }

    /// Without its tones.
    pub(super) fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub(super) fn pad_to(&mut self, width: usize) {
        self.push(Tone::Plain, &" ".repeat(width.saturating_sub(self.width())));
    }

    /// In parts no wider than `width`. This is the last resort for a number wider than the screen.
    pub fn cut(self, width: usize) -> Vec<Self> {
        if self.width() <= width {
            return vec![self];
        }
        let mut lines = Vec::new();
        let mut line = Self::default();
        let mut used = 0;
        for (tone, text) in &self.spans {
            for c in text.chars() {
                let size = c.width().unwrap_or(0);
                if used + size > width && used > 0 {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                line.push_char(*tone, c);
                used += size;
            }
        }
        lines.push(line);
        lines
    }
}
