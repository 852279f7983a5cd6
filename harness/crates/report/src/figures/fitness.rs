//! The chart of fitness against steps, which for a population are generations. It has a panel for
//! each problem. Each setting has a curve of its best fitness, and a population has one of its
//! mean.

use nqueens_charts::{
    Axis, Figure, Layer, LegendEntry, Mark, Panel, Point, Scale, Style, Unit, evenly_spaced,
};
use nqueens_sweep::by_step;
use nqueens_text::show::grouped;

use super::series::{MAX_PANELS, Selection};
use crate::caption::Caption;
use crate::ranking::Ranking;
use crate::study::{Entry, Study};

/// If the longest trial is this many times as long as a typical one, a linear axis would squeeze
/// the rise of the curves into its first few pixels.
const MAX_LINEAR_RATIO: u64 = 20;

/// The fitness of one combination at each step.
struct FitnessCurve<'a> {
    entry: &'a Entry<'a>,
    /// The number of its series.
    series: usize,
    points: Vec<by_step::Point>,
}

/// There is no chart unless the sweep recorded histories.
pub(crate) fn fitness(study: &Study<'_>, ranking: &Ranking<'_>) -> Option<Figure> {
    let all_problems = ranking.standings.iter().map(|standing| standing.problem);
    let problems = evenly_spaced(all_problems, MAX_PANELS);
    let entries = study.measured().filter(|entry| problems.contains(&entry.problem.as_str()));
    let selection = Selection::new(entries, |entry| entry.name.clone(), ranking);
    let mut curves = Vec::new();
    for (index, series) in selection.series.iter().enumerate() {
        curves.extend(series.entries.iter().filter_map(|entry| FitnessCurve::new(entry, index)));
    }
    let panels: Vec<Panel> =
        problems.iter().filter_map(|problem| panel(problem, &curves)).collect();
    if panels.is_empty() {
        return None;
    }

    let is_drawn = |entry: &Entry<'_>| curves.iter().any(|curve| curve.entry.name == entry.name);
    let mut legend = selection.legend(&Mark::Curve, is_drawn);
    let has_populations = curves.iter().any(FitnessCurve::has_population);
    if has_populations {
        legend.push(LegendEntry::new(Mark::Line, Style::BLACK, "mean of the population"));
    }
    let caption = Caption::new(
        "The best fitness so far, as a mean over the trials. Fitness is the number of pairs of \
         queens minus the cost, so higher is better. A trial that has ended keeps its last \
         values.",
    )
    .note_if(has_populations, "A line without symbols is the mean fitness of the population.");
    let caption = selection
        .explain(caption)
        .showing(problems.len(), ranking.standings.len(), "problems")
        .explaining(&selection.entries());
    Some(Figure::new("fitness-by-step", caption.finish(), panels, legend))
}

fn panel(problem: &str, curves: &[FitnessCurve<'_>]) -> Option<Panel> {
    let curves: Vec<_> = curves.iter().filter(|curve| curve.entry.problem == problem).collect();
    let last_points = curves.iter().filter_map(|curve| curve.points.last());
    let longest = last_points.map(|point| point.step).max()?;
    let typical = curves.iter().map(|curve| curve.median_steps()).min()?;
    let is_linear = longest <= typical.max(1).saturating_mul(MAX_LINEAR_RATIO);
    let scale = if is_linear { Scale::FromZero } else { Scale::Log };
    let are_generations = curves.iter().all(|curve| curve.has_population());
    // Each size has its own highest fitness. With that in their titles, the axes are not shared.
    let queens = u64::from(curves.first()?.entry.result.queens());
    let fitness = format!("fitness, out of {}", grouped(queens * (queens - 1) / 2));
    Some(Panel {
        title: vec![problem.to_owned()],
        x: Axis::new(if are_generations { "generations" } else { "steps" }, scale, Unit::Whole),
        y: Axis::new(&fitness, Scale::Linear, Unit::Real),
        layers: curves.iter().flat_map(|curve| curve.layers(longest)).collect(),
    })
}

impl<'a> FitnessCurve<'a> {
    /// Exact search has no whole board before its end, so it has no curve.
    fn new(entry: &'a Entry<'a>, series: usize) -> Option<Self> {
        let points = entry.result.by_step();
        let known = points.iter().filter(|point| point.cost_mean.is_some()).count();
        (known > 1).then_some(Self { entry, series, points })
    }

    fn has_population(&self) -> bool {
        self.points.iter().any(|point| point.population_cost_mean.is_some())
    }

    /// The last step that half of the trials reached.
    fn median_steps(&self) -> u64 {
        let half = self.entry.result.trials().div_ceil(2);
        self.points.iter().rfind(|point| point.running >= half).map_or(0, |point| point.step)
    }

    /// Its lines, which stay flat from its last step to the `end` of the panel.
    fn layers(&self, end: u64) -> Vec<Layer> {
        let problem = self.entry.combination.problem.board();
        let layer = |mark, fitness_at: &dyn Fn(&by_step::Point) -> Option<f64>| {
            let place =
                |point: &by_step::Point| Some(Point::at(point.step as f64, fitness_at(point)?));
            let mut points: Vec<Point> = self.points.iter().filter_map(place).collect();
            let last = *points.last()?;
            points.push(Point { x: end as f64, ..last });
            Some(Layer { mark, style: Style::series(self.series), points })
        };
        let best = layer(Mark::Curve, &|point| point.fitness_mean(problem));
        let mean = layer(Mark::Line, &|point| point.population_fitness_mean(problem));
        best.into_iter().chain(mean).collect()
    }
}
