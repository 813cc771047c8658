//! A document as LaTeX that compiles with pdflatex, whatever text it holds.

mod arrays;
mod formula;
mod glyphs;
mod picture;

pub(super) use arrays::display;

use super::characters::around;
use super::{Bar, Block, Document, Tone, shorten};
use crate::notation::Span;
use glyphs::escape;

/// Every installation of LaTeX has these packages.
const PREAMBLE: &str = r"\documentclass{article}
\usepackage{amsmath,amssymb,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\raggedright";

/// TeX reads a line at a time into a buffer of fixed size, so longer lines are folded.
const LONGEST_SOURCE_LINE: usize = 200;
/// In points.
const BAR_LENGTH: f64 = 100.0;

pub fn write(document: &Document) -> String {
    let mut blocks: Vec<String> = document.blocks.iter().map(block).collect();
    blocks.retain(|text| !text.is_empty());
    let body = folded(&blocks.join("\n\n"));
    format!("{PREAMBLE}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n")
}

/// To TeX, the end of a line is a space.
fn folded(latex: &str) -> String {
    let mut folded = String::new();
    let mut length = 0;
    for c in latex.chars() {
        if c == '\n' || c == ' ' && length > LONGEST_SOURCE_LINE {
            folded.push('\n');
            length = 0;
        } else if c != ' ' || length > 0 {
            // Spaces that start a line are dropped, or they could fill one and end the paragraph.
            folded.push(c);
            length += 1;
        }
    }
    folded
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!(r"\subsection*{{{}}}", escape(text)),
        Block::Paragraph { tone, marker, text } => paragraph(*tone, marker, text),
        Block::Working(math) => format!(r"\qquad {}", formula::line(math)),
        Block::Figures(figures) => arrays::figures(figures),
        Block::Table(rows) => arrays::table(rows),
        Block::Plot(plot) => picture::write(plot),
        Block::Bars(bars) => bars.iter().map(bar).collect::<Vec<_>>().join("\n\n"),
        Block::Caret(text, spot) => underlined(text, spot),
        Block::Room => r"\vspace{5em}".to_owned(),
        Block::Gap => String::new(),
    }
}

/// A marker that says right or wrong is kept, since nothing else here would say it.
fn paragraph(tone: Tone, marker: &str, text: &str) -> String {
    match tone {
        Tone::Right | Tone::Wrong => escape(format!("{marker} {text}").trim_start()),
        _ => escape(text),
    }
}

fn bar(bar: &Bar) -> String {
    let filled = bar.share.clamp(0.0, 1.0) * BAR_LENGTH;
    format!(
        r"\makebox[{BAR_LENGTH}pt][l]{{\rule{{{filled:.1}pt}}{{6pt}}}} {}: {}",
        escape(&bar.label),
        escape(&bar.note)
    )
}

fn underlined(text: &str, spot: &Span) -> String {
    let [before, within, after] = around(text, spot);
    format!(
        r"\qquad {}\underline{{\,{}\,}}{}",
        escape(before),
        escape(&shorten(within)),
        escape(after)
    )
}
