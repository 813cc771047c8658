//! A plot as a self-contained SVG image.

use super::plot::Plot;
use super::scene::{Marker, Position, Scene, Shape, Stroke, TickRoom};
use super::tone::Tone;
use super::xml::{element, escape};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 340.0;
// The edges of the frame. The labels stand to the left of it and below it.
const LEFT: f64 = 84.0;
const TOP: f64 = 12.0;
const RIGHT: f64 = WIDTH - 20.0;
const BOTTOM: f64 = HEIGHT - 48.0;
const TICK_ROOM: TickRoom = TickRoom { bottom: 9, left: 8 };

const GRID_LINE: &str = r##"stroke="#e2e2e2""##;
const AXIS_LINE: &str = r##"stroke="#444""##;
const INK: &str = r##"fill="#222" fill-opacity="0.8""##;

pub fn write(plot: &Plot) -> String {
    let scene = Scene::new(plot, TICK_ROOM).clipped();
    let mut parts = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" \
             role=\"img\" font-family=\"sans-serif\" font-size=\"15\">"
        ),
        element("title", &escape(&plot.title())),
        format!(r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#),
    ];
    parts.extend(scales(&scene));
    parts.extend(scene.shapes.iter().map(shape));
    parts.join("\n") + "\n</svg>\n"
}

fn x(across: f64) -> f64 {
    LEFT + across * (RIGHT - LEFT)
}

fn y(up: f64) -> f64 {
    BOTTOM - up * (BOTTOM - TOP)
}

fn scales(scene: &Scene) -> Vec<String> {
    let mut parts = vec![
        label(x(0.5), HEIGHT - 8.0, "middle", &scene.bottom.name),
        format!(
            r#"<g transform="translate(16 {}) rotate(-90)">{}</g>"#,
            y(0.5),
            label(0.0, 0.0, "middle", &scene.left.name)
        ),
    ];
    for tick in &scene.bottom.ticks {
        let ends = [0.0, 1.0].map(|up| Position::new(tick.share, up));
        parts.push(line(&ends, GRID_LINE));
        parts.push(label(x(tick.share), BOTTOM + 18.0, "middle", &tick.label));
    }
    for tick in &scene.left.ticks {
        let ends = [0.0, 1.0].map(|across| Position::new(across, tick.share));
        parts.push(line(&ends, GRID_LINE));
        parts.push(label(LEFT - 6.0, y(tick.share) + 4.0, "end", &tick.label));
    }
    let corners = [
        Position::new(0.0, 1.0),
        Position::new(0.0, 0.0),
        Position::new(1.0, 0.0),
    ];
    parts.push(line(&corners, AXIS_LINE));
    parts
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    let text = escape(text);
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

fn coordinates(path: &[Position]) -> String {
    let pairs = path
        .iter()
        .map(|at| format!("{:.1},{:.1}", x(at.across), y(at.up)));
    pairs.collect::<Vec<_>>().join(" ")
}

fn line(path: &[Position], look: &str) -> String {
    format!(r#"<path d="M{}" fill="none" {look}/>"#, coordinates(path))
}

fn shape(shape: &Shape) -> String {
    match shape {
        Shape::Line(Stroke::Residual, path) => line(path, r##"stroke="#c2571a""##),
        Shape::Line(Stroke::Curve(tone), path) => curve(path, *tone),
        Shape::Point(Marker::Speck, at) => disc(*at, 1.8),
        Shape::Point(Marker::Disc, at) => disc(*at, 4.0),
        Shape::Point(Marker::Diamond, at) => {
            let centre = coordinates(&[*at]);
            format!(r#"<path d="M{centre} m0,-8 l8,8 -8,8 -8,-8 z" {INK}/>"#)
        }
    }
}

/// Any curve but the best fit is dashed, so that the two differ by more than colour.
fn curve(path: &[Position], tone: Tone) -> String {
    let look = match tone {
        Tone::Right => r##"stroke="#1a62b0""##,
        _ => r##"stroke="#888" stroke-dasharray="6 4""##,
    };
    let points = coordinates(path);
    format!(r#"<polyline points="{points}" fill="none" stroke-width="2" {look}/>"#)
}

fn disc(at: Position, radius: f64) -> String {
    format!(
        r#"<circle cx="{:.1}" cy="{:.1}" r="{radius}" {INK}/>"#,
        x(at.across),
        y(at.up)
    )
}
