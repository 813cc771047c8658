//! A document as LaTeX that compiles with pdflatex.

use super::{Block, Document, Figure, Grid, Piece, Plot, fraction_parts, printable, to_ascii};

const SYMBOLS: &[(&str, &str)] = &[
    ("x̂", r"\hat{x}"),
    ("ŷ", r"\hat{y}"),
    ("x̄", r"\bar{x}"),
    ("ȳ", r"\bar{y}"),
    ("⁻¹", "{}^{-1}"),
    ("ᵀ", r"{}^{\mathsf{T}}"),
    ("Σ", r"\Sigma"),
    ("√", r"\surd"),
    ("·", r"\cdot"),
    ("×", r"\times"),
    ("−", "-"),
    ("≈", r"\approx"),
    ("≠", r"\neq"),
    ("‖", r"\|"),
    ("…", r"\ldots"),
    ("β", r"\beta"),
    ("α", r"\alpha"),
    ("π", r"\pi"),
    ("<", "<"),
    (">", ">"),
    ("|", "|"),
    ("\\", r"\backslash"),
    ("~", r"\sim"),
    ("^", r"\hat{\ }"),
];

/// `text` for text mode, with nothing left that LaTeX would act on.
fn escape(text: &str) -> String {
    let text = printable(text);
    let (mut escaped, mut rest) = (String::new(), text.as_str());
    while let Some(next) = rest.chars().next() {
        let symbol = SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol));
        let digit = |digits: &str| digits.chars().position(|digit| digit == next);
        escaped += &match (symbol, digit("⁰¹²³⁴⁵⁶⁷⁸⁹"), digit("₀₁₂₃₄₅₆₇₈₉"))
        {
            (Some((_, command)), ..) => format!("${command}$"),
            (_, Some(raised), _) => format!("${{}}^{raised}$"),
            (.., Some(lowered)) => format!("${{}}_{lowered}$"),
            _ if "#$%&_{}".contains(next) => format!("\\{next}"),
            _ if "[]".contains(next) => format!("{{{next}}}"),
            _ if next.is_ascii() || ('À'..='ÿ').contains(&next) => next.into(),
            _ => match to_ascii(&next.to_string()) {
                plain if plain.is_empty() => plain,
                plain => escape(&plain),
            },
        };
        rest = &rest[symbol.map_or(next.len_utf8(), |(symbol, _)| symbol.len())..];
    }
    escaped
}

pub fn write(document: &Document) -> String {
    let body: Vec<String> = document
        .blocks
        .iter()
        .map(block)
        .filter(|text| !text.is_empty())
        .collect();
    let preamble = "\\documentclass{article}\n\\usepackage{amsmath}\n\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{4pt}";
    format!(
        "{preamble}\n\\begin{{document}}\n\n{}\n\n\\end{{document}}\n",
        body.join("\n\n")
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("\\subsection*{{{}}}", escape(text)),
        Block::Paragraph { text, .. } => escape(text),
        Block::Working(_, text) => format!("\\qquad {}", escape(text)),
        Block::Figures(figures) => figures
            .iter()
            .map(|own| format!("\\[ {} \\]", figure(own)))
            .collect::<Vec<_>>()
            .join("\n"),
        Block::Table(rows) => {
            let row = |cells: &Vec<String>| {
                cells
                    .iter()
                    .map(|cell| escape(cell))
                    .collect::<Vec<_>>()
                    .join(" & ")
            };
            let (columns, rows) = (
                "r".repeat(rows.first().map_or(0, Vec::len)),
                rows.iter().map(row).collect::<Vec<_>>(),
            );
            format!(
                "\\begin{{tabular}}{{{columns}}}\n{}\n\\end{{tabular}}",
                rows.join(" \\\\\\relax\n")
            )
        }
        Block::Plot(plot) => picture(plot),
        Block::Bars(_) | Block::Caret(..) | Block::Gap | Block::Room => String::new(),
    }
}

/// The inside of a displayed formula.
pub(super) fn figure(pieces: &Figure) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => format!("\\text{{{}}}", escape(text)),
        Piece::Matrix(grid) => matrix(grid),
    };
    pieces.iter().map(piece).collect::<Vec<_>>().join(" \\; ")
}

fn matrix(grid: &Grid) -> String {
    let row = |i| {
        grid.cells
            .row(i)
            .iter()
            .map(|(text, _)| number(text))
            .collect::<Vec<_>>()
            .join(" & ")
    };
    let rows: Vec<String> = (0..grid.cells.rows()).map(row).collect();
    format!(
        "\\left[\\begin{{array}}{{{}}} {} \\end{{array}}\\right]",
        "r".repeat(grid.cells.columns()),
        rows.join(" \\\\[2pt] ")
    )
}

fn number(text: &str) -> String {
    let part = |text: &str| match text.split_once('√') {
        Some((factor, radicand)) => format!("{factor}\\sqrt{{{radicand}}}"),
        None if text.contains(['e', '…']) => format!("\\text{{{}}}", escape(text)),
        None => text.to_owned(),
    };
    match fraction_parts(text) {
        (sign, above, Some(below)) => format!("{sign}\\frac{{{}}}{{{}}}", part(above), part(below)),
        (sign, size, None) => format!("{sign}{}", part(size)),
    }
}

/// The plot in LaTeX's own `picture`, which needs no package.
fn picture(plot: &Plot) -> String {
    const SIZE: (f64, f64) = (280.0, 140.0);
    let (x_axis, y_axis) = plot.axes();
    let place = |&(x, y): &(f64, f64)| {
        Some((x_axis.share(x) * SIZE.0, y_axis.share(y) * SIZE.1))
            .filter(|(x, y)| (0.0..=SIZE.0).contains(x) && (0.0..=SIZE.1).contains(y))
    };
    let put = |(x, y): (f64, f64), what: &str| format!("\\put({x:.1},{y:.1}){{{what}}}\n");
    let label =
        |side: &str, text: &str| format!("\\makebox(0,0)[{side}]{{\\small {}}}", escape(text));
    let mut parts = put(
        (0.0, 0.0),
        &format!("\\framebox({},{}){{}}", SIZE.0, SIZE.1),
    );
    parts += &put(
        (0.0, SIZE.1 + 4.0),
        &label("bl", &format!("{} against {}", plot.y_label, plot.x_label)),
    );
    parts.extend(
        x_axis
            .ticks(6)
            .iter()
            .map(|(x, text)| put((x_axis.share(*x) * SIZE.0, -4.0), &label("t", text))),
    );
    parts.extend(
        y_axis
            .ticks(5)
            .iter()
            .map(|(y, text)| put((-4.0, y_axis.share(*y) * SIZE.1), &label("r", text))),
    );
    parts.extend(
        plot.points
            .iter()
            .filter_map(place)
            .map(|point| put(point, "\\circle*{3}")),
    );
    for pair in plot.curves.iter().flat_map(|curve| curve.points.windows(2)) {
        if let (Some((x1, y1)), Some((x2, y2))) = (place(&pair[0]), place(&pair[1])) {
            parts += &format!(
                "\\qbezier({x1:.1},{y1:.1})({:.1},{:.1})({x2:.1},{y2:.1})\n",
                (x1 + x2) / 2.0,
                (y1 + y2) / 2.0
            );
        }
    }
    format!(
        "\\begin{{picture}}({},{})(-45,-20)\n{parts}\\end{{picture}}",
        SIZE.0 + 45.0,
        SIZE.1 + 40.0
    )
}
