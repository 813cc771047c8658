//! A plot in LaTeX's own `picture`, which needs no package. Lengths are in points.

use super::glyphs::escape;
use crate::document::plot::Plot;
use crate::document::scene::{Marker, Position, Scene, Shape, Stroke, TickRoom};
use crate::document::tone::Tone;

const WIDTH: f64 = 280.0;
const HEIGHT: f64 = 140.0;
/// Room for the labels of the ticks.
const LEFT_MARGIN: f64 = 45.0;
const BOTTOM_MARGIN: f64 = 20.0;
/// Between the frame and a label.
const LABEL_GAP: f64 = 4.0;
/// Between the dots of any curve but the best fit.
const DOT_SPACING: f64 = 3.0;
const TICK_ROOM: TickRoom = TickRoom { bottom: 6, left: 5 };

pub(super) fn write(plot: &Plot) -> String {
    let scene = Scene::new(plot, TICK_ROOM).clipped();
    let title = escape(&format!(
        "{} against {}",
        scene.left.name, scene.bottom.name
    ));
    let mut lines = vec![
        format!(r"{{\small {title}}}\\*[4pt]"),
        format!(
            r"\begin{{picture}}({},{})(-{LEFT_MARGIN},-{BOTTOM_MARGIN})",
            WIDTH + LEFT_MARGIN,
            HEIGHT + BOTTOM_MARGIN
        ),
        put(0.0, 0.0, &format!(r"\framebox({WIDTH},{HEIGHT}){{}}")),
    ];
    for tick in &scene.bottom.ticks {
        lines.push(put(
            tick.share * WIDTH,
            -LABEL_GAP,
            &label("t", &tick.label),
        ));
    }
    for tick in &scene.left.ticks {
        lines.push(put(
            -LABEL_GAP,
            tick.share * HEIGHT,
            &label("r", &tick.label),
        ));
    }
    for shape in &scene.shapes {
        match shape {
            Shape::Point(marker, at) => lines.push(point(*marker, *at)),
            Shape::Line(stroke, path) => {
                lines.extend(path.windows(2).map(|pair| piece(*stroke, pair[0], pair[1])));
            }
        }
    }
    lines.push(r"\end{picture}".to_owned());
    lines.join("\n")
}

fn put(x: f64, y: f64, object: &str) -> String {
    format!(r"\put({x:.1},{y:.1}){{{object}}}")
}

/// `side` is the side of the text that touches its position.
fn label(side: &str, text: &str) -> String {
    format!(r"\makebox(0,0)[{side}]{{\small {}}}", escape(text))
}

fn point(marker: Marker, at: Position) -> String {
    let object = match marker {
        Marker::Speck => r"\circle*{1}",
        Marker::Disc => r"\circle*{3}",
        Marker::Diamond => r"\makebox(0,0){$\blacklozenge$}",
    };
    put(at.across * WIDTH, at.up * HEIGHT, object)
}

/// `\line` takes only a few slopes, so a curve is made of straight Bézier pieces.
fn piece(stroke: Stroke, from: Position, to: Position) -> String {
    let run = (to.across - from.across).abs() * WIDTH;
    let rise = (to.up - from.up).abs() * HEIGHT;
    let dots = match stroke {
        Stroke::Residual => {
            let upright = format!(r"\line(0,1){{{rise:.1}}}");
            return put(from.across * WIDTH, from.up.min(to.up) * HEIGHT, &upright);
        }
        Stroke::Curve(Tone::Right) => String::new(),
        Stroke::Curve(_) => format!("[{}]", (run.hypot(rise) / DOT_SPACING).ceil()),
    };
    let controls = [from, from.towards(to, 0.5), to]
        .map(|at| format!("({:.1},{:.1})", at.across * WIDTH, at.up * HEIGHT));
    format!(r"\qbezier{dots}{}", controls.concat())
}
