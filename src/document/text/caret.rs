//! A text with carets under one spot.

use unicode_width::UnicodeWidthStr;

use super::layout::Layout;
use super::line::Line;
use crate::document::characters::around;
use crate::document::tone::Tone;
use crate::notation::Span;

/// For the indent, the dots at both ends, and a caret after the last character.
const RESERVED_WIDTH: usize = 10;

/// The start of a text.
struct Excerpt {
    text: String,
    /// What shows that there is more.
    dots: &'static str,
}

impl Excerpt {
    fn new(text: &str, width: usize) -> Self {
        let parts = Line::of(Tone::Plain, text).cut(width);
        Self {
            text: parts.iter().take(1).map(Line::text).collect(),
            dots: if parts.len() > 1 { "..." } else { "" },
        }
    }
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// As much of the text around the spot as fits, and a line of carets.
pub(super) fn draw(layout: Layout, text: &str, spot: &Span) -> Vec<Line> {
    let [before, within, _] = around(text, spot);
    let rest = layout.clean(&text[before.len()..]);
    let half = layout.width.saturating_sub(RESERVED_WIDTH) / 2;
    let left = Excerpt::new(&reversed(&layout.clean(before)), half);
    let right = Excerpt::new(&rest, half + half.saturating_sub(left.text.width()));
    let lead = format!("  {}{}", left.dots, reversed(&left.text));
    let carets = layout.clean(within).width().min(right.text.width()).max(1);
    vec![
        Line::of(Tone::Plain, &format!("{lead}{}{}", right.text, right.dots)),
        Line::of(
            Tone::Wrong,
            &(" ".repeat(lead.width()) + &"^".repeat(carets)),
        ),
    ]
}
