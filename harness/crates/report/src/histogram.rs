//! A histogram of the steps or the restarts of one combination's trials.
//!
//! The report shows several side by side. The lab shows one, and lets the user click a bar to watch
//! one of its trials. So each bar knows which trials it stands for.

use nqueens_charts::{
    Axis, Bounds, Figure, Layer, LegendEntry, Mark, Panel, Point, Scale, Style, Unit,
};
use nqueens_search::Stop;
use nqueens_stats::Histogram as Distribution;
use nqueens_sweep::row::Row;
use nqueens_text::show::percent;
use serde::{Deserialize, Serialize};

use crate::study::Entry;

/// More bars would be too thin in a third of the page.
const MAX_BARS: u64 = 48;
/// The share of the trials that the bars have to cover. The few longest trials would stretch the
/// axis, and squeeze all the others into a few bars.
const COVERED: f64 = 0.995;

const SOLVED_STYLE: Style = Style::series(0);
const FAILED_STYLE: Style = Style::series(4);
const RESTARTS_STYLE: Style = Style::series(5);

/// What a histogram is of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Count {
    Steps,
    Restarts,
}

/// The trials that a bar of a histogram stands for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bin {
    #[serde(rename = "measure")]
    count: Count,
    solved: bool,
    least: u64,
    most: u64,
}

pub(crate) struct Histogram {
    pub(crate) panel: Panel,
    /// In the order in which the panel draws them.
    pub(crate) bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub(crate) bin: Bin,
    pub(crate) trials: u64,
}

impl Bin {
    /// Whether the trial is one of them.
    pub fn holds(self, row: &Row) -> bool {
        let value = match self.count {
            Count::Steps => row.given_steps(),
            Count::Restarts => row.given_restarts(),
        };
        (row.stop() == Stop::Solved) == self.solved
            && value.is_some_and(|value| (self.least..=self.most).contains(&value))
    }
}

impl Count {
    pub(crate) const ALL: [Self; 2] = [Self::Steps, Self::Restarts];

    fn name(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::Restarts => "restarts",
        }
    }

    /// The opening of a caption.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Steps => {
                "The share of trials that took each number of steps. The longest 0.5% of the \
                 trials are left out."
            }
            Self::Restarts => {
                "The share of trials that needed each number of restarts to find a solution. The \
                 line is the geometric law, which says that a share p(1 − p)ʳ of the trials \
                 restart r times. Here p is the chance that one attempt succeeds."
            }
        }
    }

    /// Whether the combination has such a histogram.
    pub(crate) fn applies_to(self, entry: &Entry<'_>) -> bool {
        let is_counted = match self {
            Self::Steps => entry.result.counted.steps,
            Self::Restarts => entry.has_solved_after_restarts,
        };
        is_counted && !entry.combination.is_certain() && !entry.is_unsolvable
    }

    pub(crate) fn histogram(self, entry: &Entry<'_>) -> Histogram {
        match self {
            Self::Steps => of_steps(entry),
            Self::Restarts => of_restarts(entry),
        }
    }

    /// A figure of such histograms. Its legend has only what they draw.
    pub(crate) fn figure(self, caption: String, panels: Vec<Panel>) -> Figure {
        let bars = |style, name| LegendEntry::new(Mark::Bars { width: 1.0 }, style, name);
        let mut legend = match self {
            Self::Steps => vec![bars(SOLVED_STYLE, "solved"), bars(FAILED_STYLE, "failed")],
            Self::Restarts => vec![
                bars(RESTARTS_STYLE, "measured"),
                LegendEntry::new(Mark::Trend, Style::BLACK, "geometric law"),
            ],
        };
        legend.retain(|entry| {
            let mut layers = panels.iter().flat_map(|panel| &panel.layers);
            layers.any(|layer| layer.style == entry.style && !layer.points.is_empty())
        });
        // Two columns leave no gap with these numbers of panels.
        let columns = if matches!(panels.len(), 1 | 2 | 4) { 2 } else { 3 };
        let name = format!("{}-distribution", self.name());
        Figure { columns, ..Figure::new(&name, caption, panels, legend) }
    }
}

fn of_steps(entry: &Entry<'_>) -> Histogram {
    let tally = entry.result.tally.totals().without_missing_counts();
    let all = tally.all();
    let mut stack = Stack::covering(Count::Steps, &all.steps_distribution, all.steps.count());
    stack.add_bars(&tally.solved.steps_distribution, true, SOLVED_STYLE);
    stack.add_bars(&tally.failed.steps_distribution, false, FAILED_STYLE);
    stack.finish(vec![entry.marked_name(), entry.problem.clone()])
}

fn of_restarts(entry: &Entry<'_>) -> Histogram {
    let tally = entry.result.tally.totals().without_missing_counts();
    let all_restarts = tally.all().restarts;
    let attempts = all_restarts.count() as f64 + all_restarts.sum() as f64;
    // Trials that always end solved restart (1 - p) / p times on average.
    let exact = entry.result.exact.filter(|exact| exact.success_rate >= 1.0);
    let success_chance = match exact {
        Some(exact) => 1.0 / (1.0 + exact.restarts_mean),
        None => tally.solved.restarts.count() as f64 / attempts,
    };
    let restarts = &tally.solved.restarts_distribution;
    let mut stack = Stack::covering(Count::Restarts, restarts, all_restarts.count());
    stack.add_bars(restarts, true, RESTARTS_STYLE);
    stack.add_geometric_law(success_chance);

    let symbol = if exact.is_some() { "exact p" } else { "p" };
    let subtitle = format!("{}, {symbol} = {}%", entry.problem, percent(success_chance));
    stack.finish(vec![entry.marked_name(), subtitle])
}

/// A histogram that is being made. Each layer of bars stands on those before it.
struct Stack {
    count: Count,
    all_trials: u64,
    /// The bins start from 0. Their width is a power of two, so none splits a bin of the tally.
    bin_width: u64,
    /// The share of the trials that each bin holds so far.
    heights: Vec<f64>,
    layers: Vec<Layer>,
    bars: Vec<Bar>,
}

impl Stack {
    fn covering(count: Count, distribution: &Distribution, all_trials: u64) -> Self {
        let last_value = distribution.quantile(COVERED).unwrap_or(0.0).ceil() as u64;
        let bin_width = (last_value / MAX_BARS + 1).next_power_of_two();
        let heights = vec![0.0; (last_value / bin_width + 1) as usize];
        Self { count, all_trials, bin_width, heights, layers: Vec::new(), bars: Vec::new() }
    }

    fn centre(&self, index: usize) -> f64 {
        (index as f64 + 0.5) * self.bin_width as f64 - 0.5
    }

    fn add_bars(&mut self, distribution: &Distribution, solved: bool, style: Style) {
        let mut trials_by_bin = vec![0_u64; self.heights.len()];
        for (value, trials) in distribution.bins() {
            let index = usize::try_from(value / self.bin_width).unwrap_or(usize::MAX);
            if let Some(total) = trials_by_bin.get_mut(index) {
                *total += trials;
            }
        }
        let mut points = Vec::new();
        for (index, trials) in trials_by_bin.into_iter().enumerate() {
            if trials == 0 {
                continue;
            }
            let low = self.heights[index];
            let high = low + trials as f64 / self.all_trials as f64;
            self.heights[index] = high;
            points.push(Point {
                range: Some(Bounds { low, high }),
                ..Point::at(self.centre(index), high)
            });

            let least = index as u64 * self.bin_width;
            let bin = Bin { count: self.count, solved, least, most: least + (self.bin_width - 1) };
            self.bars.push(Bar { bin, trials });
        }
        self.layers.push(Layer {
            mark: Mark::Bars { width: self.bin_width as f64 },
            style,
            points,
        });
    }

    /// Adds the share of trials that each bin would hold if every attempt had this
    /// `success_chance`.
    fn add_geometric_law(&mut self, success_chance: f64) {
        let share_reaching =
            |index: usize| (1.0 - success_chance).powf(index as f64 * self.bin_width as f64);
        let points = (0..self.heights.len())
            .map(|index| {
                Point::at(self.centre(index), share_reaching(index) - share_reaching(index + 1))
            })
            .collect();
        self.layers.push(Layer { mark: Mark::Trend, style: Style::BLACK, points });
    }

    fn finish(self, title: Vec<String>) -> Histogram {
        let mut x_title = self.count.name().to_owned();
        if self.bin_width > 1 {
            x_title += &format!(", in bins of {}", self.bin_width);
        }
        let x = Axis::new(&x_title, Scale::Linear, Unit::Whole);
        let y = Axis::new("share of trials", Scale::FromZero, Unit::Share);
        Histogram { panel: Panel { title, x, y, layers: self.layers }, bars: self.bars }
    }
}
