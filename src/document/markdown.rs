//! A document as Markdown, with matrices as LaTeX between `$$`.

use super::text::Layout;
use super::{Block, Document, Piece, latex, printable};

fn escape(text: &str) -> String {
    let special = |c: char| "\\`*_[]<>#|$&~".contains(c);
    printable(text)
        .chars()
        .flat_map(|c| special(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

pub fn write(document: &Document) -> String {
    let blocks: Vec<String> = document
        .blocks
        .iter()
        .map(block)
        .filter(|text| !text.is_empty())
        .collect();
    blocks.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("## {}", escape(text)),
        Block::Paragraph { text, .. } | Block::Working(_, text) => escape(text),
        Block::Figures(figures) => {
            let text = |piece: &Piece| {
                if let Piece::Text(text) = piece {
                    Some(escape(text))
                } else {
                    None
                }
            };
            let figure = |pieces: &Vec<Piece>| match pieces.as_slice() {
                all if all.iter().all(|piece| text(piece).is_some()) => {
                    all.iter().filter_map(text).collect::<Vec<_>>().join(" ")
                }
                _ => format!("$$\n{}\n$$", latex::figure(pieces)),
            };
            figures.iter().map(figure).collect::<Vec<_>>().join("\n\n")
        }
        Block::Table(rows) => {
            let mut lines: Vec<Vec<String>> = rows
                .iter()
                .map(|row| row.iter().map(|cell| escape(cell)).collect())
                .collect();
            lines.insert(
                rows.len().min(1),
                vec!["--:".into(); rows.first().map_or(0, Vec::len)],
            );
            lines
                .iter()
                .map(|cells| format!("| {} |", cells.join(" | ")))
                .collect::<Vec<_>>()
                .join("\n")
        }
        Block::Gap | Block::Room => String::new(),
        Block::Plot(_) | Block::Bars(_) | Block::Caret(..) => {
            let drawn = Layout {
                width: 76,
                ascii: false,
            }
            .write(&Document {
                blocks: vec![block.clone()],
            });
            drawn
                .lines()
                .map(|line| format!("    {line}"))
                .collect::<Vec<_>>()
                .join("\n")
        }
    }
}
