//! A chart of a quantity against one factor. It has a panel for each problem, and a line for each
//! group of combinations that differ only in that factor.

use nqueens_charts::{Figure, Layer, Mark, Panel, Style, evenly_spaced};

use super::levels::Levels;
use super::quantity::{Quantity, layer_of_exact_values};
use super::series::{MAX_PANELS, Selection, Series};
use crate::caption::Caption;
use crate::lists::group_by;
use crate::phrases::capitalised;
use crate::ranking::Ranking;
use crate::study::{Entry, Factor, Study};

/// The most points of a line. More could not be told apart.
const MAX_POINTS: usize = 100;
/// The most instances. Each has a row, and this many about fill a screen.
const MAX_ROWS: usize = 40;
/// The dots over one name take up this share of the way to the next name.
const DOTS_WIDTH: f64 = 0.5;

/// What all the panels of a chart share.
struct Trends<'a> {
    factor: Factor<'a>,
    quantity: Quantity,
    levels: Levels<'a>,
    mark: Mark,
    series: &'a [Series<'a>],
}

pub(super) fn figure(
    study: &Study<'_>,
    ranking: &Ranking<'_>,
    factor: Factor<'_>,
    quantity: Quantity,
) -> Option<Figure> {
    let entries: Vec<_> = study.measured().filter(|entry| entry.level(factor).is_some()).collect();
    if entries.iter().all(|entry| quantity.value(entry).is_none()) {
        return None;
    }
    let all_panels = group_by(&entries, |entry| panel_title(entry, factor));
    let titles = evenly_spaced(all_panels.iter().map(|(title, _)| title.clone()), MAX_PANELS);
    let mut selection =
        Selection::new(entries.iter().copied(), |entry| entry.name_without(&[factor]), ranking);
    for series in &mut selection.series {
        series.entries.retain(|entry| titles.contains(&panel_title(entry, factor)));
    }

    // The names of files are too long to stand side by side, so each gets a row.
    let has_rows = factor == Factor::Instance;
    let levels = if has_rows {
        Levels::side_by_side(factor, &entries, MAX_ROWS)
    } else {
        Levels::on_a_scale(factor, &entries)
    };
    // A line between two names would suggest that there are values between them.
    let mark = if levels.axis.names().is_some() { Mark::Dots } else { Mark::Trend };
    let trends = Trends { factor, quantity, levels, mark, series: &selection.series };

    let mut panels = Vec::new();
    for title in &titles {
        let mut panel = trends.panel(title);
        if titles.len() == 1 && factor.is_board() {
            // The axis already says which problems these are.
            panel.title.clear();
        }
        panels.push(if has_rows { panel.transposed() } else { panel });
    }

    let mut shown = selection.entries();
    shown.retain(|entry| quantity.applies_to(entry));
    let caption = Caption::new(format!("{} by {}.", capitalised(quantity.title()), factor.title()));
    let caption = selection
        .explain(caption)
        .showing(titles.len(), all_panels.len(), "problems")
        .showing(trends.levels.count().min(MAX_POINTS), trends.levels.total, "values");
    let mut legend = selection.legend(&trends.mark, |entry| quantity.applies_to(entry));
    legend.extend(quantity.legend_of_exact_values(&shown));

    let name = format!("{} by {}", quantity.title(), factor.key());
    let mut figure = Figure::new(&name, quantity.explain(caption, &shown).finish(), panels, legend);
    figure.shows_time = quantity.is_time();
    if has_rows {
        figure.columns = 1;
    }
    Some(figure)
}

/// The parts of the problem that the axis does not show. If there are none, the title is its rules.
fn panel_title(entry: &Entry<'_>, factor: Factor<'_>) -> String {
    let rest = entry.problem_without(&[factor]);
    if rest.is_empty() { entry.combination.problem.board().rules().to_string() } else { rest }
}

impl Trends<'_> {
    fn panel(&self, title: &str) -> Panel {
        let mut layers = Vec::new();
        let mut exact_points = Vec::new();
        for index in 0..self.series.len() {
            let mut points = Vec::new();
            for (x, entry) in self.positioned_entries(index, title) {
                points.extend(self.quantity.point(entry, x));
                exact_points.extend(self.quantity.exact_point(entry, x));
            }
            layers.push(Layer { mark: self.mark.clone(), style: Style::series(index), points });
        }
        layers.push(layer_of_exact_values(exact_points));
        Panel {
            title: vec![title.to_owned()],
            x: self.levels.axis.clone(),
            y: self.quantity.axis(),
            layers,
        }
    }

    /// The combinations that one series has in the panel with this `title`, from left to right.
    fn positioned_entries(&self, index: usize, title: &str) -> Vec<(f64, &Entry<'_>)> {
        // Dots over the same name stand side by side, so that none hides another.
        let from_middle = (index as f64 + 0.5) / self.series.len() as f64 - 0.5;
        let offset = if self.mark == Mark::Dots { DOTS_WIDTH * from_middle } else { 0.0 };
        let mut positioned = Vec::new();
        for &entry in &self.series[index].entries {
            if panel_title(entry, self.factor) == title
                && let Some(position) = self.levels.position(entry)
            {
                positioned.push((position + offset, entry));
            }
        }
        positioned.sort_by(|(left, _), (right, _)| left.total_cmp(right));
        evenly_spaced(positioned, MAX_POINTS)
    }
}
