//! A document as lines of a given width, for the screen and for plain output alike.

mod figure;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Bar, Block, Document, Plot, Tone, printable, text_plot, to_ascii};
use crate::notation::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub spans: Vec<(Tone, String)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: usize,
    pub ascii: bool,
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

    pub fn width(&self) -> usize {
        self.spans.iter().map(|(_, text)| text.width()).sum()
    }

    fn pad_to(&mut self, width: usize) {
        self.push(Tone::Plain, &" ".repeat(width.saturating_sub(self.width())));
    }

    /// The line in parts no wider than `width`. This is the last resort for a number longer than the screen.
    pub fn cut(self, width: usize) -> Vec<Self> {
        if self.width() <= width {
            return vec![self];
        }
        let (mut lines, mut line, mut used) = (Vec::new(), Self::default(), 0);
        for (tone, c) in self
            .spans
            .iter()
            .flat_map(|(tone, text)| text.chars().map(|c| (*tone, c)))
        {
            let size = c.width().unwrap_or(0);
            if used + size > width && used > 0 {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push(tone, c.encode_utf8(&mut [0; 4]));
            used += size;
        }
        lines.push(line);
        lines
    }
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

    pub fn lines(self, document: &Document) -> Vec<Line> {
        document
            .blocks
            .iter()
            .flat_map(|block| self.block(block))
            .collect()
    }

    /// Plain text, with a line end after every line.
    pub fn write(self, document: &Document) -> String {
        let text = |line: Line| {
            line.spans
                .into_iter()
                .map(|(_, text)| text)
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.lines(document).into_iter().map(text).collect()
    }

    pub fn plot(self, plot: &Plot, height: usize) -> Vec<Line> {
        let clean = |line: Line| Line {
            spans: line
                .spans
                .iter()
                .map(|(tone, text)| (*tone, self.clean(text)))
                .collect(),
        };
        text_plot::draw(plot, self.width, height, self.ascii)
            .into_iter()
            .map(clean)
            .collect()
    }

    fn block(self, block: &Block) -> Vec<Line> {
        const PLOT_SIZE: (usize, usize) = (64, 11);
        match block {
            Block::Heading(text) => self.wrap(Line::default(), Tone::Strong, text, 0),
            Block::Paragraph {
                tone,
                marker: "",
                text,
            } => self.wrap(Line::default(), *tone, text, 0),
            Block::Paragraph { tone, marker, text } => {
                let margin = Line::of(*tone, &self.clean(&format!("{marker} ")));
                let indent = margin.width();
                self.wrap(
                    margin,
                    if *tone == Tone::Quiet {
                        *tone
                    } else {
                        Tone::Plain
                    },
                    text,
                    indent,
                )
            }
            Block::Working(tone, text) => self.wrap(Line::of(Tone::Plain, "  "), *tone, text, 6),
            Block::Figures(figures) => figure::flow(self, figures),
            Block::Table(rows) => self.table(rows),
            Block::Bars(bars) => self.bars(bars),
            Block::Plot(plot) => {
                let title = Line::of(
                    Tone::Quiet,
                    &self.clean(&format!("{} against {}", plot.y_label, plot.x_label)),
                );
                [
                    vec![title],
                    Self {
                        width: self.width.min(PLOT_SIZE.0),
                        ..self
                    }
                    .plot(plot, PLOT_SIZE.1),
                ]
                .concat()
            }
            Block::Caret(text, span) => self.caret(text, span),
            Block::Gap | Block::Room => vec![Line::default()],
        }
    }

    /// Breaks between words, but not around the `=` of a short equation such as `x = 3`.
    fn wrap(self, mut line: Line, tone: Tone, text: &str, indent: usize) -> Vec<Line> {
        const LONGEST_KEPT: usize = 20;
        let text = self.clean(text);
        let mut words: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match words.last_mut() {
                Some(last)
                    if (word == "=" || last.ends_with(" ="))
                        && last.width() + word.width() < LONGEST_KEPT =>
                {
                    *last += &format!(" {word}");
                }
                _ => words.push(word.to_owned()),
            }
        }
        let (mut lines, mut used, mut fresh) = (Vec::new(), line.width(), true);
        for word in words {
            if !fresh && used + 1 + word.width() > self.width {
                lines.push(std::mem::replace(
                    &mut line,
                    Line::of(Tone::Plain, &" ".repeat(indent)),
                ));
                (used, fresh) = (indent, true);
            }
            line.push(tone, &format!("{}{word}", if fresh { "" } else { " " }));
            used += word.width() + usize::from(!fresh);
            fresh = false;
        }
        lines.push(line);
        lines
    }

    /// Columns of numbers are set to the right. Columns that do not fit go on underneath.
    fn table(self, rows: &[Vec<String>]) -> Vec<Line> {
        let rows: Vec<Vec<String>> = rows
            .iter()
            .map(|row| row.iter().map(|cell| self.clean(cell)).collect())
            .collect();
        let mut bands = vec![vec![Line::default(); rows.len()]];
        for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
            let cells: Vec<&str> = rows
                .iter()
                .map(|row| row.get(column).map_or("", String::as_str))
                .collect();
            let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            let numeric = cells.iter().skip(1).all(|cell| {
                cell.chars()
                    .all(|c| c.is_ascii_digit() || "-./e…√".contains(c))
            });
            if bands
                .last()
                .and_then(|band| band.first())
                .is_some_and(|line| column > 0 && line.width() + 2 + width > self.width)
            {
                bands.push(vec![Line::default(); rows.len()]);
            }
            for (index, (line, cell)) in bands
                .last_mut()
                .into_iter()
                .flatten()
                .zip(cells)
                .enumerate()
            {
                let padding = " ".repeat(width - cell.width());
                let text = if numeric {
                    format!("  {padding}{cell}")
                } else {
                    format!("  {cell}{padding}")
                };
                line.push(if index == 0 { Tone::Quiet } else { Tone::Plain }, &text);
            }
        }
        bands.join(&Line::default())
    }

    fn bars(self, bars: &[Bar]) -> Vec<Line> {
        const LENGTH: usize = 10;
        let margin = bars
            .iter()
            .map(|bar| self.clean(&bar.label).width())
            .max()
            .unwrap_or(0)
            + 2;
        let draw = |bar: &Bar| {
            let filled = (bar.share.clamp(0.0, 1.0) * LENGTH as f64).round() as usize;
            let mut line = Line::of(Tone::Plain, &self.clean(&bar.label));
            line.pad_to(margin);
            line.push(Tone::Right, &self.clean(&"█".repeat(filled)));
            line.push(
                Tone::Quiet,
                &self.clean(&format!("{} {}", "░".repeat(LENGTH - filled), bar.note)),
            );
            line
        };
        bars.iter().map(draw).collect()
    }

    /// The part of the text around the spot, and a line of carets.
    fn caret(self, text: &str, span: &Span) -> Vec<Line> {
        let part = |range: Span| self.clean(text.get(range).unwrap_or_default());
        let room = self.width.saturating_sub(10) / 2;
        let before = Line::of(
            Tone::Plain,
            &part(0..span.start).chars().rev().collect::<String>(),
        )
        .cut(room);
        let after = Line::of(Tone::Plain, &part(span.start..text.len()))
            .cut(room + room.saturating_sub(before[0].width()));
        let first = |parts: &[Line]| {
            parts[0]
                .spans
                .iter()
                .map(|(_, text)| text.as_str())
                .collect::<String>()
        };
        let dots = |parts: &[Line]| if parts.len() > 1 { "..." } else { "" };
        let lead = format!(
            "  {}{}",
            dots(&before),
            first(&before).chars().rev().collect::<String>()
        );
        let carets = "^".repeat(part(span.clone()).width().min(after[0].width()).max(1));
        vec![
            Line::of(
                Tone::Plain,
                &format!("{lead}{}{}", first(&after), dots(&after)),
            ),
            Line::of(
                Tone::Wrong,
                &format!("{}{carets}", " ".repeat(lead.width())),
            ),
        ]
    }
}
