//! The work so far and the plot, side by side as far as they fit.

use ratatui::layout::Rect;

use crate::dialog::{Preview, Question, WorkPanel};
use crate::document::text::Line;
use crate::document::{Document, Plot};
use crate::tui::canvas::{Canvas, take_left};

/// A smaller plot shows nothing.
pub(super) const FEWEST_PLOT_ROWS: usize = 7;
const NARROWEST_WITH_PLOT: usize = 50;
/// The shares of the width that the work may take beside a plot, the preferred one first.
const WORK_PERCENTS: [usize; 2] = [50, 62];
const WORK_PERCENT_IF_ABOUT_PLOT: usize = 35;
/// What a panel's frame takes.
const FRAME_ROWS: usize = 2;
const FRAME_COLUMNS: usize = 4;

pub(super) struct Panels<'a> {
    title: &'static str,
    /// Of the work, from the fullest to the barest.
    versions: Vec<Document>,
    plot: Option<&'a (String, Plot)>,
    is_about_plot: bool,
}

impl<'a> Panels<'a> {
    pub fn new(question: &'a Question, preview: &'a Preview) -> Self {
        let versions = match (&preview.completions, &question.work) {
            (Some(completions), _) => vec![completions.clone()],
            (None, Some(work)) => versions(work),
            (None, None) => Vec::new(),
        };
        Self {
            title: question.work.as_ref().map_or("", |work| work.title),
            versions,
            plot: preview.plot.as_ref().or(question.plot.as_ref()),
            is_about_plot: question.is_about_plot,
        }
    }

    /// What the barest version of the work takes.
    pub fn fewest_rows(&self, canvas: &Canvas, width: usize) -> usize {
        self.barest(canvas, width).len() + FRAME_ROWS
    }

    /// The plot gives way if the work cannot do without its room.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, first_line: &mut usize) {
        let rows = usize::from(area.height).saturating_sub(FRAME_ROWS);
        if rows == 0 {
            return;
        }
        let (width, lines) = match self.beside_plot(canvas, area, rows) {
            Some(found) => found,
            None => (
                area.width.into(),
                self.fullest(canvas, area.width.into(), rows),
            ),
        };
        let lines = lines.unwrap_or_else(|| self.barest(canvas, width));
        let (left, right) = take_left(area, width);
        let inside = canvas.framed(left, self.title);
        canvas.scrolled(inside, &lines, first_line, ["Up", "Down"]);
        if let Some((title, plot)) = self.plot
            && !right.is_empty()
        {
            canvas.plot(right, title, plot);
        }
    }

    /// The width of the work and its lines, if there is room for the plot too.
    fn beside_plot(
        &self,
        canvas: &Canvas,
        area: Rect,
        rows: usize,
    ) -> Option<(usize, Option<Vec<Line>>)> {
        let whole = usize::from(area.width);
        let is_too_small =
            usize::from(area.height) < FEWEST_PLOT_ROWS || whole < NARROWEST_WITH_PLOT;
        if self.plot.is_none() || is_too_small {
            return None;
        }
        if self.is_about_plot {
            let width = whole * WORK_PERCENT_IF_ABOUT_PLOT / 100;
            return Some((width, self.fullest(canvas, width, rows)));
        }
        for percent in WORK_PERCENTS {
            let width = whole * percent / 100;
            if let Some(lines) = self.fullest(canvas, width, rows) {
                return Some((width, Some(lines)));
            }
        }
        None
    }

    /// The fullest version that fits without scrolling.
    fn fullest(&self, canvas: &Canvas, width: usize, rows: usize) -> Option<Vec<Line>> {
        let width = width.saturating_sub(FRAME_COLUMNS);
        let mut versions = self.versions.iter().map(|work| canvas.lines(work, width));
        versions.find(|lines| lines.len() <= rows)
    }

    fn barest(&self, canvas: &Canvas, width: usize) -> Vec<Line> {
        match self.versions.last() {
            Some(work) => canvas.lines(work, width.saturating_sub(FRAME_COLUMNS)),
            None => Vec::new(),
        }
    }
}

/// Everything with a gap, then without, then only what the question needs, then that without any
/// data that it does not need.
fn versions(work: &WorkPanel) -> Vec<Document> {
    let mut all = Document::default();
    all.figures(work.figures.iter().map(|(figure, _)| figure.clone()));
    all.append(work.answers.clone());
    let mut needed = Document::default();
    let figures = work.figures.iter().filter(|(_, is_needed)| *is_needed);
    needed.figures(figures.map(|(figure, _)| figure.clone()));

    let mut versions = vec![work.data.clone(); 3];
    if !all.is_empty() {
        versions[0].gap().append(all.clone());
    }
    versions[1].append(all);
    versions[2].append(needed.clone());
    if !work.needs_data {
        versions.push(needed);
    }
    versions
}
