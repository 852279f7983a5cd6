//! A chart of the work per solution against the number of queens, with the laws that fit it.

use nqueens_charts::{
    Axis, Figure, Layer, LegendEntry, MAX_SERIES, Mark, Panel, Point, Scale, Style, Unit,
    evenly_spaced,
};

use super::quantity::Quantity;
use crate::caption::Caption;
use crate::scaling::{Fit, Law, Scaling};
use crate::study::{Entry, Factor};

/// More dots would hide their line.
const MAX_POINTS: usize = 40;
/// The line of a law may be curved, so it is drawn in this many pieces.
const SEGMENTS: u32 = 32;

pub(crate) fn scaling(scaling: &Scaling<'_>) -> Option<Figure> {
    let fits = evenly_spaced(&scaling.fits, MAX_SERIES);
    if fits.is_empty() {
        return None;
    }
    let quantity = Quantity::PerSolution(scaling.measure);
    let mut layers = Vec::new();
    let mut legend = Vec::new();
    for (index, fit) in fits.iter().enumerate() {
        let style = Style::series(index);
        if let Some(points) = line_of_law(fit) {
            layers.push(Layer { mark: Mark::Line, style, points });
        }
        let entries = evenly_spaced(&fit.entries, MAX_POINTS);
        let points =
            entries.iter().filter_map(|entry| quantity.point(entry, queens(entry))).collect();
        layers.push(Layer { mark: Mark::Dots, style, points });
        legend.push(LegendEntry::new(Mark::Dots, style, fit.marked_name()));
    }

    let shown: Vec<&Entry<'_>> = fits.iter().flat_map(|fit| &fit.entries).copied().collect();
    let mut sizes: Vec<f64> = shown.iter().map(|entry| queens(entry)).collect();
    sizes.sort_by(f64::total_cmp);
    sizes.dedup();
    let x = Axis { levels: sizes, ..Axis::new(Factor::Queens.title(), Scale::Log, Unit::Whole) };
    let panel = Panel { title: Vec::new(), x, y: quantity.axis(), layers };

    let caption = Caption::new(format!(
        "{} at each size. Each line is the law that fits the points. If both laws fit, it is the \
         power law. If neither fits, there is no line.",
        scaling.measure.heading()
    ))
    .showing(fits.len(), scaling.fits.len(), "settings");
    let figure = Figure::new(
        &scaling.measure.export_name("scaling"),
        quantity.explain(caption, &shown).finish(),
        vec![panel],
        legend,
    );
    Some(Figure { shows_time: quantity.is_time(), ..figure })
}

fn queens(entry: &Entry<'_>) -> f64 {
    entry.result.queens().into()
}

fn line_of_law(fit: &Fit<'_>) -> Option<Vec<Point>> {
    let law = fit.law();
    let line = match law {
        Law::Power | Law::Both => fit.growth.power_law,
        Law::Exponential => fit.growth.exponential,
        Law::Neither => return None,
    };
    let fewest = f64::from(fit.fewest_queens());
    let most = f64::from(fit.most_queens());
    let mut points = Vec::new();
    for step in 0..=SEGMENTS {
        let queens = fewest * (most / fewest).powf(f64::from(step) / f64::from(SEGMENTS));
        let fitted_against = if law == Law::Exponential { queens } else { queens.ln() };
        let logarithm = line.intercept + line.slope.value() * fitted_against;
        points.push(Point::at(queens, logarithm.exp()));
    }
    Some(points)
}
