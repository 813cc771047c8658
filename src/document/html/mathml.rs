//! Mathematics as MathML.

use crate::document::figure::Grid;
use crate::document::tone::Tone;
use crate::document::xml::{element, escape};
use crate::notation::print::{Fence, Math, Operator};

/// A line of mathematics and words. Browsers break no line within a `<math>` element, so each
/// stretch up to a likely break has its own.
pub(super) fn line(math: &Math) -> String {
    let mut line = LineWriter::default();
    line.add(math);
    line.end_stretch();
    line.html
}

#[derive(Default)]
struct LineWriter {
    html: String,
    stretch: String,
}

impl LineWriter {
    fn add(&mut self, math: &Math) {
        for part in math.parts() {
            match part {
                Math::Words(words) => {
                    self.end_stretch();
                    self.html += &escape(words);
                }
                Math::Fenced(fence, inside) if inside.parts().into_iter().any(allows_break) => {
                    let (open, close) = fence.signs();
                    self.stretch += &fence_sign(open);
                    self.add(inside);
                    self.stretch += &fence_sign(close);
                }
                _ => self.stretch += &node(part),
            }
            if allows_break(part) {
                self.end_stretch();
                self.html += "<wbr>";
            }
        }
    }

    fn end_stretch(&mut self) {
        if !self.stretch.is_empty() {
            self.html += &element("math", &self.stretch);
            self.stretch.clear();
        }
    }
}

fn allows_break(math: &Math) -> bool {
    use Operator::{About, Comma, Equals, Minus, Plus, Semicolon, TypedMinus};
    matches!(
        math,
        Math::Operator(Plus | Minus | TypedMinus | Equals | About | Comma | Semicolon)
    )
}

/// The brackets are drawn by the style sheet, since stretchy ones need a mathematics font.
pub(super) fn matrix(grid: &Grid) -> String {
    let mut rows = String::new();
    for i in 0..grid.entries.rows() {
        let cells: String = (0..grid.entries.columns())
            .map(|j| cell(grid, (i, j)))
            .collect();
        rows += &element("mtr", &cells);
    }
    element("math", &element("mtable", &rows))
}

/// A wrong entry carries a mark as well as a colour.
fn cell(grid: &Grid, position: (usize, usize)) -> String {
    let mut content = node(&grid.entries[position]);
    let mut classes = Vec::new();
    if grid.has_rule_before(position.1) {
        classes.push("rule");
    }
    match grid.tone(position) {
        Tone::Wrong => {
            classes.push("wrong");
            content.insert_str(0, "<mtext>✗&#160;</mtext>");
        }
        Tone::Focus => classes.push("focus"),
        _ => {}
    }
    if classes.is_empty() {
        return element("mtd", &content);
    }
    format!(r#"<mtd class="{}">{content}</mtd>"#, classes.join(" "))
}

/// Always one element, so that it can be a part of a fraction or a power.
fn node(math: &Math) -> String {
    match math {
        Math::Digits(digits) => element("mn", &escape(digits)),
        Math::Scientific(digits, exponent) => scientific(digits, *exponent),
        Math::Negative(size) => element("mrow", &(operator(Operator::Negation) + &node(size))),
        Math::Name(text) => name(text),
        Math::Words(words) => element("mtext", &escape(words)),
        Math::Operator(own) => operator(*own),
        Math::Row(parts) => element("mrow", &parts.iter().map(node).collect::<String>()),
        Math::Fenced(fence, inside) => fenced(*fence, inside),
        Math::Fraction(above, below) => pair("mfrac", above.unbracketed(), below.unbracketed()),
        Math::Root(radicand) => root(radicand.unbracketed()),
        Math::Power(base, exponent) => power(base, exponent.unbracketed()),
        Math::Subscript(base, index) => pair("msub", base, index),
        Math::Transpose(matrix) => pair("msup", matrix, &"T".into()),
        // A combining mark sits well in a text font, where `<mover>` needs a mathematics font.
        Math::Hat(_) | Math::Bar(_) => italic(&math.to_string()),
    }
}

fn pair(tag: &str, first: &Math, second: &Math) -> String {
    element(tag, &(node(first) + &node(second)))
}

/// Without a mathematics font, the sign of `<msqrt>` is drawn over its digits.
fn root(radicand: &Math) -> String {
    let radicand = node(radicand);
    format!(r#"<mrow><mtext>√</mtext><mrow class="radicand">{radicand}</mrow></mrow>"#)
}

fn power(base: &Math, exponent: &Math) -> String {
    match base {
        Math::Scientific(..) => pair("msup", &base.clone().bracketed(), exponent),
        _ => pair("msup", base, exponent),
    }
}

fn scientific(digits: &str, exponent: i32) -> String {
    let size = Math::Digits(exponent.unsigned_abs().to_string());
    let scale = power(&Math::whole(10), &size.negative_if(exponent < 0));
    format!("<mrow><mn>{}</mn><mo>×</mo>{scale}</mrow>", escape(digits))
}

fn name(text: &str) -> String {
    if Math::is_italic(text) {
        italic(text)
    } else {
        element("mtext", &escape(text))
    }
}

/// Left to itself, a browser takes italics from a block of Unicode that text fonts lack.
fn italic(text: &str) -> String {
    let text = escape(text);
    format!(r#"<mi mathvariant="normal" class="letter">{text}</mi>"#)
}

fn fenced(fence: Fence, inside: &Math) -> String {
    let (open, close) = fence.signs();
    let content = fence_sign(open) + &node(inside) + &fence_sign(close);
    element("mrow", &content)
}

/// As text, it is neither stretched nor spaced.
fn fence_sign(sign: char) -> String {
    format!("<mtext>{sign}</mtext>")
}

/// The form is stated, since an operator at the end of a stretch would be taken for a suffix.
fn operator(operator: Operator) -> String {
    let sign = match operator {
        Operator::Plus => "+",
        Operator::Minus | Operator::TypedMinus => "−",
        Operator::Times => "⋅",
        Operator::Equals => "=",
        Operator::About => "≈",
        Operator::Swap => "↔",
        Operator::Comma => ",",
        Operator::Semicolon => ";",
        Operator::Negation => return r#"<mo form="prefix">−</mo>"#.to_owned(),
        Operator::Space => return r#"<mspace width="0.6em"></mspace>"#.to_owned(),
        Operator::Slash | Operator::Sum | Operator::Ellipsis => {
            return element("mtext", &Math::from(operator).to_string());
        }
    };
    format!(r#"<mo form="infix">{sign}</mo>"#)
}
