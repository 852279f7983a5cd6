//! The charts that look closer at one combination: how its estimate settled, and its histograms.

use nqueens_charts::{Axis, Figure, Layer, LegendEntry, Mark, Panel, Point, Scale, Style, Unit};
use nqueens_stats::Interval;
use nqueens_sweep::summary::{CombinationSummary, Summary};

use super::chart::Chart;
use crate::caption::Caption;
use crate::histogram::{Count, Histogram};
use crate::study::{Entry, Study};

/// The chart of an estimate goes back to this share of its trials, so it zooms in as they grow.
const EARLIEST_SHARE: f64 = 1e-3;

/// A combination's success rate at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The trials that had run by then.
    pub trials: u64,
    rate: f64,
    interval: Interval,
}

impl Estimate {
    /// There is none before the first trial, or if the algorithm makes no random choices.
    pub fn of(result: &CombinationSummary) -> Option<Self> {
        let rate = result.success_rate()?;
        let interval = result.success_interval()?;
        Some(Self { trials: result.trials(), rate, interval })
    }

    fn point(&self) -> Point {
        Point { range: Some(self.interval.into()), ..Point::at(self.trials as f64, self.rate) }
    }
}

/// The charts of one combination of `summary`, whose success rate has had this `history`. Each is
/// so many `pixels` wide.
pub fn charts_of_combination(
    summary: &Summary,
    result: &CombinationSummary,
    history: &[Estimate],
    pixels: u32,
) -> Vec<Chart> {
    let mut charts = Vec::new();
    if let Some(figure) = success_rate_figure(result, history).filter(|figure| !figure.is_flat()) {
        charts.push(Chart::new(figure, Vec::new(), pixels));
    }
    let only_this_combination =
        Summary { head: summary.head.clone(), combinations: vec![result.clone()] };
    for entry in Study::new(&only_this_combination).measured() {
        for count in Count::ALL {
            if count.applies_to(entry) {
                charts.push(histogram_chart(entry, count, pixels));
            }
        }
    }
    charts
}

/// There is no figure until there are two estimates to join.
fn success_rate_figure(result: &CombinationSummary, history: &[Estimate]) -> Option<Figure> {
    let latest = Estimate::of(result)?;
    let shown_trials = (latest.trials as f64 * EARLIEST_SHARE) as u64..latest.trials;
    let earlier = history.iter().filter(|estimate| shown_trials.contains(&estimate.trials));
    let points: Vec<Point> = earlier.chain([&latest]).map(Estimate::point).collect();
    let [first, .., last] = points[..] else { return None };

    let mut layers = Vec::new();
    let mut legend = Vec::new();
    let mut add_curve = |name: &str, style: Style, points: Vec<Point>| {
        layers.push(Layer { mark: Mark::Curve, style, points });
        legend.push(LegendEntry::new(Mark::Curve, style, name));
    };
    if let Some(exact) = result.exact {
        let rate = exact.success_rate;
        add_curve("exact", Style::BLACK, vec![Point::at(first.x, rate), Point::at(last.x, rate)]);
    }
    add_curve("estimate, 95% interval", Style::series(0), points);

    let x = Axis::new("trials", Scale::Log, Unit::Whole);
    let y = Axis::new("success rate", Scale::Linear, Unit::Share);
    let caption = "The estimate of the success rate, as more trials finish. Four times as many \
        trials make its interval half as wide.";
    let panel = Panel { title: Vec::new(), x, y, layers };
    Some(Figure::new("success-rate-by-trials", caption.to_owned(), vec![panel], legend))
}

/// The page says which combination it is. So the chart has no title, and no marks after a name to
/// explain.
fn histogram_chart(entry: &Entry<'_>, count: Count, pixels: u32) -> Chart {
    let Histogram { mut panel, bars } = count.histogram(entry);
    panel.title.clear();
    let caption = Caption::new(count.description()).explaining_goals(&[entry]);
    Chart::new(count.figure(caption.finish(), vec![panel]), bars, pixels)
}
