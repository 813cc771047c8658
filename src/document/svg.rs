//! A plot as a self-contained SVG image.

use super::html::escape;
use super::{Plot, Tone};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 340.0;
const LEFT: f64 = 84.0;
const TOP: f64 = 12.0;
const RIGHT: f64 = WIDTH - 20.0;
const BOTTOM: f64 = HEIGHT - 48.0;

pub fn write(plot: &Plot) -> String {
    let (x_axis, y_axis) = plot.axes();
    let across = |x: f64| LEFT + x_axis.share(x) * (RIGHT - LEFT);
    let down = |y: f64| BOTTOM - y_axis.share(y) * (BOTTOM - TOP);
    let visible = |&&(x, y): &&(f64, f64)| {
        [x_axis.share(x), y_axis.share(y)]
            .iter()
            .all(|share| (0.0..=1.0).contains(share))
    };
    let line = |(x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str| {
        format!(r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" stroke="{colour}"/>"#)
    };
    let label = |x: f64, y: f64, anchor: &str, turn: i32, text: &str| {
        format!(
            r#"<text transform="translate({x:.1} {y:.1}) rotate({turn})" text-anchor="{anchor}">{}</text>"#,
            escape(text)
        )
    };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="sans-serif" font-size="15">"#
        ),
        format!(
            "<title>{} against {}</title>",
            escape(&plot.y_label),
            escape(&plot.x_label)
        ),
        format!(r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#),
        label(
            (LEFT + RIGHT) / 2.0,
            HEIGHT - 8.0,
            "middle",
            0,
            &plot.x_label,
        ),
        label(16.0, (TOP + BOTTOM) / 2.0, "middle", -90, &plot.y_label),
    ];
    for (x, text) in x_axis.ticks(9) {
        parts.extend([
            line((across(x), TOP), (across(x), BOTTOM), "#e2e2e2"),
            label(across(x), BOTTOM + 18.0, "middle", 0, &text),
        ]);
    }
    for (y, text) in y_axis.ticks(8) {
        parts.extend([
            line((LEFT, down(y)), (RIGHT, down(y)), "#e2e2e2"),
            label(LEFT - 6.0, down(y) + 4.0, "end", 0, &text),
        ]);
    }
    parts.extend([
        line((LEFT, TOP), (LEFT, BOTTOM), "#444"),
        line((LEFT, BOTTOM), (RIGHT, BOTTOM), "#444"),
    ]);
    let crowded = plot.is_crowded();
    for (&(x, y), &end) in plot
        .points
        .iter()
        .zip(&plot.stems)
        .filter(|(point, end)| !crowded && visible(point) && end.is_finite())
    {
        parts.push(line(
            (across(x), down(y)),
            (across(x), down(end)),
            "#c2571a",
        ));
    }
    let radius = if crowded { 1.8 } else { 4.0 };
    for &(x, y) in plot.points.iter().filter(visible) {
        parts.push(format!(
            r##"<circle cx="{:.1}" cy="{:.1}" r="{radius}" fill="#222" fill-opacity="0.8"/>"##,
            across(x),
            down(y)
        ));
    }
    for curve in &plot.curves {
        let points: Vec<String> = curve
            .points
            .iter()
            .filter(visible)
            .map(|&(x, y)| format!("{:.1},{:.1}", across(x), down(y)))
            .collect();
        let colour = if curve.tone == Tone::Right {
            "#1a62b0"
        } else {
            "#888"
        };
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            points.join(" ")
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
