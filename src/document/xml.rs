//! Text within HTML, MathML and SVG.

use super::characters::printable;

/// `text` with nothing left that would be read as markup.
pub(super) fn escape(text: &str) -> String {
    printable(text)
        // XML has no way to write these two.
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// `markup` between tags.
pub(super) fn element(tag: &str, markup: &str) -> String {
    format!("<{tag}>{markup}</{tag}>")
}
