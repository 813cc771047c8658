//! A plot laid out as lines, points and labels. Braille text, SVG and LaTeX each only draw it.

mod axis;

use super::characters::cut_to;
use super::plot::Plot;
use super::tone::Tone;
use axis::Axis;

/// With more points, markers and residuals would hide each other.
const MOST_MARKERS: usize = 60;
/// A longer name would not fit along an axis.
const LONGEST_NAME: usize = 40;

/// Shares of the frame's width and height, from its bottom left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    pub across: f64,
    pub up: f64,
}

#[derive(Debug)]
pub(super) struct Scene {
    /// From back to front. Points are within the frame, but lines may leave it.
    pub shapes: Vec<Shape>,
    pub bottom: Scale,
    pub left: Scale,
}

#[derive(Debug, PartialEq)]
pub(super) enum Shape {
    /// Straight pieces from each position to the next.
    Line(Stroke, Vec<Position>),
    Point(Marker, Position),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stroke {
    Residual,
    Curve(Tone),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    /// One of a crowd.
    Speck,
    Disc,
    /// The point that is singled out.
    Diamond,
}

/// The labels along one edge of the frame.
#[derive(Debug)]
pub(super) struct Scale {
    pub name: String,
    pub ticks: Vec<Tick>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Tick {
    /// How far along the edge it is, from 0 to 1.
    pub share: f64,
    pub label: String,
}

/// About how many ticks a format has room for.
#[derive(Clone, Copy)]
pub(super) struct TickRoom {
    pub bottom: usize,
    pub left: usize,
}

impl Position {
    pub fn new(across: f64, up: f64) -> Self {
        Self { across, up }
    }

    /// The position that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            across: self.across + (other.across - self.across) * share,
            up: self.up + (other.up - self.up) * share,
        }
    }

    fn is_finite(self) -> bool {
        self.across.is_finite() && self.up.is_finite()
    }

    fn is_in_frame(self) -> bool {
        (0.0..=1.0).contains(&self.across) && (0.0..=1.0).contains(&self.up)
    }
}

/// Takes the data's units to shares of the frame.
struct Frame {
    x: Axis,
    y: Axis,
}

impl Frame {
    /// It covers the points and the best fit. Other curves may run off the edge.
    fn around(plot: &Plot) -> Self {
        let fits = plot.curves.iter().filter(|curve| curve.tone == Tone::Right);
        let covered = fits.flat_map(|curve| &curve.points).chain(&plot.points);
        Self {
            x: Axis::covering(covered.clone().map(|point| point.0)),
            y: Axis::covering(covered.map(|point| point.1)),
        }
    }

    fn place(&self, (x, y): (f64, f64)) -> Position {
        Position::new(self.x.share(x), self.y.share(y))
    }

    /// A line, with a gap wherever it has no value.
    fn lines(&self, stroke: Stroke, points: &[(f64, f64)]) -> Vec<Shape> {
        let positions: Vec<Position> = points.iter().map(|&point| self.place(point)).collect();
        positions
            .split(|position| !position.is_finite())
            .filter(|run| run.len() > 1)
            .map(|run| Shape::Line(stroke, run.to_vec()))
            .collect()
    }

    fn curves(&self, plot: &Plot) -> Vec<Shape> {
        let curves = plot.curves.iter();
        curves
            .flat_map(|curve| self.lines(Stroke::Curve(curve.tone), &curve.points))
            .collect()
    }

    fn residuals(&self, plot: &Plot) -> Vec<Shape> {
        let stems = plot.points.iter().zip(&plot.stems);
        stems
            .flat_map(|(&(x, y), &end)| self.lines(Stroke::Residual, &[(x, y), (x, end)]))
            .collect()
    }

    fn points(&self, plot: &Plot, usual: Marker) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (index, &point) in plot.points.iter().enumerate() {
            let position = self.place(point);
            if !position.is_in_frame() {
                continue;
            }
            let is_singled_out = usual == Marker::Disc && plot.focus == Some(index);
            let marker = if is_singled_out {
                Marker::Diamond
            } else {
                usual
            };
            shapes.push(Shape::Point(marker, position));
        }
        shapes
    }
}

impl Scale {
    fn new(name: &str, axis: Axis, most_ticks: usize) -> Self {
        let ticks = axis
            .ticks(most_ticks)
            .into_iter()
            .map(|(value, label)| Tick {
                share: axis.share(value),
                label,
            });
        Self {
            name: cut_to(name, LONGEST_NAME),
            ticks: ticks.collect(),
        }
    }

    /// The length of the longest label of a tick.
    pub fn label_width(&self) -> usize {
        let widths = self.ticks.iter().map(|tick| tick.label.len());
        widths.max().unwrap_or(0)
    }
}

impl Scene {
    pub fn new(plot: &Plot, room: TickRoom) -> Self {
        let frame = Frame::around(plot);
        let mut shapes = Vec::new();
        if plot.points.len() > MOST_MARKERS {
            shapes.extend(frame.points(plot, Marker::Speck));
            shapes.extend(frame.curves(plot));
        } else {
            shapes.extend(frame.residuals(plot));
            shapes.extend(frame.curves(plot));
            shapes.extend(frame.points(plot, Marker::Disc));
        }
        Self {
            shapes,
            bottom: Scale::new(&plot.x_label, frame.x, room.bottom),
            left: Scale::new(&plot.y_label, frame.y, room.left),
        }
    }

    /// With every line cut off at the frame, for a format that would draw beyond it.
    pub fn clipped(self) -> Self {
        let mut shapes = Vec::new();
        for shape in self.shapes {
            match shape {
                Shape::Line(stroke, path) => {
                    let runs = runs_in_frame(&path).into_iter();
                    shapes.extend(runs.map(|run| Shape::Line(stroke, run)));
                }
                Shape::Point(..) => shapes.push(shape),
            }
        }
        Self { shapes, ..self }
    }
}

fn runs_in_frame(path: &[Position]) -> Vec<Vec<Position>> {
    let mut runs: Vec<Vec<Position>> = Vec::new();
    for pair in path.windows(2) {
        let Some([start, end]) = piece_in_frame(pair[0], pair[1]) else {
            continue;
        };
        match runs.last_mut() {
            Some(run) if run.last() == Some(&start) => run.push(end),
            _ => runs.push(vec![start, end]),
        }
    }
    runs
}

/// The part of a straight piece that is within the frame.
fn piece_in_frame(from: Position, to: Position) -> Option<[Position; 2]> {
    if from.is_in_frame() && to.is_in_frame() {
        return Some([from, to]);
    }
    let mut enters: f64 = 0.0;
    let mut leaves: f64 = 1.0;
    for (start, end) in [(from.across, to.across), (from.up, to.up)] {
        if start.max(end) < 0.0 || start.min(end) > 1.0 {
            return None;
        }
        if start != end {
            let [at_zero, at_one] = [0.0, 1.0].map(|edge| (edge - start) / (end - start));
            enters = enters.max(at_zero.min(at_one));
            leaves = leaves.min(at_zero.max(at_one));
        }
    }
    if enters >= leaves {
        return None;
    }
    let end = if to.is_in_frame() {
        to
    } else {
        from.towards(to, leaves)
    };
    // Rounding can leave an end outside, and far outside if the piece is very long.
    let ends = [from.towards(to, enters), end];
    Some(ends.map(|end| Position::new(end.across.clamp(0.0, 1.0), end.up.clamp(0.0, 1.0))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Curve;

    const ROOM: TickRoom = TickRoom { bottom: 6, left: 3 };

    fn plot(points: &[(f64, f64)]) -> Plot {
        Plot {
            points: points.to_vec(),
            ..Plot::default()
        }
    }

    fn labels(scale: &Scale) -> Vec<&str> {
        scale.ticks.iter().map(|tick| tick.label.as_str()).collect()
    }

    #[test]
    fn ticks_are_round_and_stand_where_their_values_do() {
        let scene = Scene::new(&plot(&[(0.0, 0.0), (100.0, 1.0)]), ROOM);
        assert_eq!(labels(&scene.bottom), ["0", "20", "40", "60", "80", "100"]);
        assert_eq!(labels(&scene.left), ["0", "0.5", "1.0"]);
        // The axis runs from −6 to 106.
        assert!((scene.bottom.ticks[1].share - 26.0 / 112.0).abs() < 1e-12);
    }

    #[test]
    fn a_crowd_is_drawn_small_and_without_residuals() {
        let crowd = Plot {
            stems: vec![0.0; 61],
            ..plot(&[(1.0, 1.0); 61])
        };
        let shapes = Scene::new(&crowd, ROOM).shapes;
        let speck = Shape::Point(Marker::Speck, Position::new(0.5, 0.5));
        assert!(shapes.len() == 61 && shapes.iter().all(|shape| *shape == speck));
    }

    #[test]
    fn a_curve_has_a_gap_where_it_has_no_value() {
        let points = vec![
            (0.0, 0.0),
            (1.0, 1.0),
            (2.0, f64::NAN),
            (3.0, 1.0),
            (4.0, 0.0),
        ];
        let broken = Plot {
            curves: vec![Curve {
                tone: Tone::Right,
                points,
            }],
            ..plot(&[(f64::INFINITY, 0.0)])
        };
        let shapes = Scene::new(&broken, ROOM).shapes;
        let [Shape::Line(_, first), Shape::Line(_, second)] = &shapes[..] else {
            panic!("{shapes:?}");
        };
        assert_eq!([first.len(), second.len()], [2, 2]);
    }

    #[test]
    fn a_line_that_leaves_and_comes_back_is_cut_at_the_frame() {
        let path = [(0.0, 0.5), (0.25, 1.5), (0.75, 1.5), (1.0, -0.5)];
        let runs = runs_in_frame(&path.map(|(across, up)| Position::new(across, up)));
        let rising = [Position::new(0.0, 0.5), Position::new(0.125, 1.0)];
        let falling = [Position::new(0.8125, 1.0), Position::new(0.9375, 0.0)];
        assert_eq!(runs, [rising, falling]);
    }
}
