//! Documents as a self-contained web page, with matrices in MathML.

use super::{Bar, Block, Document, Figure, Grid, Piece, Tone, fraction_parts, printable, svg};

const STYLE: &str = include_str!("../../assets/page.css");

pub(super) fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A document, ready to be put in a [`page`]. It starts on a new sheet of paper when printed.
pub fn article(document: &Document) -> String {
    let blocks = document
        .blocks
        .iter()
        .enumerate()
        .map(|(index, own)| block(own, index == 0));
    format!(
        "<article>\n{}</article>\n",
        blocks
            .filter(|text| !text.is_empty())
            .map(|text| text + "\n")
            .collect::<String>()
    )
}

pub fn page(title: &str, articles: &str) -> String {
    let head = r#"<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">"#;
    let title = escape(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>{head}<title>{title}</title>\n<style>\n{STYLE}</style></head>\n<body>\n{articles}</body>\n</html>\n"
    )
}

fn class(tone: Tone) -> String {
    if tone == Tone::Plain {
        String::new()
    } else {
        format!(r#" class="{}""#, format!("{tone:?}").to_lowercase())
    }
}

fn block(block: &Block, first: bool) -> String {
    match block {
        Block::Heading(text) => format!(
            "<h{level}>{}</h{level}>",
            escape(text),
            level = if first { 1 } else { 2 }
        ),
        Block::Paragraph { tone, marker, text } => {
            format!(
                "<p{}>{}</p>",
                class(*tone),
                escape(format!("{marker} {text}").trim())
            )
        }
        Block::Working(_, text) | Block::Caret(text, _) => {
            format!(r#"<p class="working">{}</p>"#, escape(text))
        }
        Block::Figures(figures) => {
            format!(
                r#"<div class="figures">{}</div>"#,
                figures.iter().map(figure).collect::<String>()
            )
        }
        Block::Table(rows) => {
            let row = |(index, cells): (usize, &Vec<String>)| {
                let tag = if index == 0 { "th" } else { "td" };
                format!(
                    "<tr>{}</tr>",
                    cells
                        .iter()
                        .map(|cell| format!("<{tag}>{}</{tag}>", escape(cell)))
                        .collect::<String>()
                )
            };
            format!(
                "<table>{}</table>",
                rows.iter().enumerate().map(row).collect::<String>()
            )
        }
        Block::Bars(bars) => format!(
            r#"<table class="bars">{}</table>"#,
            bars.iter().map(bar).collect::<String>()
        ),
        Block::Plot(plot) => format!("<figure>{}</figure>", svg::write(plot)),
        Block::Gap => String::new(),
        Block::Room => r#"<div class="room"></div>"#.into(),
    }
}

fn bar(bar: &Bar) -> String {
    let shape = format!(
        r##"<svg width="240" height="14"><rect width="240" height="14" fill="#e6e6e6"/><rect width="{:.1}" height="14" fill="#1a62b0"/></svg>"##,
        bar.share * 240.0
    );
    format!(
        "<tr><td>{}</td><td>{shape}</td><td>{}</td></tr>",
        escape(&bar.label),
        escape(&bar.note)
    )
}

fn figure(pieces: &Figure) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => format!("<span>{}</span>", escape(text)),
        Piece::Matrix(grid) => matrix(grid),
    };
    format!(
        "<div>{}</div>",
        pieces.iter().map(piece).collect::<String>()
    )
}

/// The brackets are drawn by the style sheet, since stretchy ones need a mathematics font.
fn matrix(grid: &Grid) -> String {
    let row = |i| {
        format!(
            "<mtr>{}</mtr>",
            grid.cells
                .row(i)
                .iter()
                .map(|(text, _)| format!("<mtd>{}</mtd>", number(text)))
                .collect::<String>()
        )
    };
    format!(
        "<math><mtable>{}</mtable></math>",
        (0..grid.cells.rows()).map(row).collect::<String>()
    )
}

fn number(text: &str) -> String {
    let (sign, above, below) = fraction_parts(text);
    let part = |text: &str| format!("<mn>{}</mn>", escape(text));
    let size = below.map_or_else(
        || part(above),
        |below| format!("<mfrac>{}{}</mfrac>", part(above), part(below)),
    );
    if sign.is_empty() {
        size
    } else {
        format!("<mo>−</mo>{size}")
    }
}
