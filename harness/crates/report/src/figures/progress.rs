//! Charts of how far the trials have got after some amount of work. Each has a panel for each
//! problem, and a curve for each setting.

use nqueens_charts::{
    Axis, Bounds, Figure, Layer, Mark, Panel, Point, Scale, Style, Unit, evenly_spaced,
};
use nqueens_sweep::curve;

use super::series::{MAX_PANELS, Selection};
use crate::caption::Caption;
use crate::ranking::Ranking;
use crate::study::{Entry, Study};

/// A smaller rise, as a share of the height of the curve, is about one pixel. It is drawn together
/// with the next rise, which keeps the file small.
const INVISIBLE_RISE: f64 = 0.004;
/// More bands than this overlap so much that they hide the lines.
const MAX_BANDS: usize = 4;

#[derive(Clone, Copy)]
enum Kind {
    SolvedBySteps,
    SolvedByEvaluations,
    CostByEvaluations,
}

/// What the three charts share.
struct Progress<'a> {
    problems: Vec<&'a str>,
    /// How many problems there were before any were left out.
    total_problems: usize,
    selection: Selection<'a>,
    curve_length: usize,
}

pub(crate) fn progress(study: &Study<'_>, ranking: &Ranking<'_>) -> Vec<Figure> {
    let problems =
        evenly_spaced(ranking.standings.iter().map(|standing| standing.problem), MAX_PANELS);
    let entries = study.measured().filter(|entry| problems.contains(&entry.problem.as_str()));
    let selection = Selection::new(entries, |entry| entry.name.clone(), ranking);
    let progress = Progress {
        problems,
        total_problems: ranking.standings.len(),
        selection,
        curve_length: study.curve_length,
    };
    let kinds = [Kind::SolvedBySteps, Kind::SolvedByEvaluations, Kind::CostByEvaluations];
    kinds.into_iter().filter_map(|kind| progress.figure(kind)).collect()
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::SolvedBySteps => "solved-by-steps",
            Self::SolvedByEvaluations => "solved-by-evaluations",
            Self::CostByEvaluations => "cost-by-evaluations",
        }
    }

    fn description(self, has_bands: bool) -> &'static str {
        match self {
            Self::SolvedBySteps => {
                "The share of trials that found a solution within each number of steps. A step is \
                 more work in some algorithms than in others."
            }
            Self::SolvedByEvaluations => {
                "The share of trials that found a solution within each number of evaluations."
            }
            Self::CostByEvaluations if has_bands => {
                "The best cost so far, after each number of evaluations. The line is the median \
                 of the trials, and the band holds the middle half of them. A trial that has \
                 ended keeps its last cost."
            }
            Self::CostByEvaluations => {
                "The best cost so far, after each number of evaluations. The line is the median \
                 of the trials. A trial that has ended keeps its last cost."
            }
        }
    }

    fn x_axis(self) -> Axis {
        let title = if matches!(self, Self::SolvedBySteps) { "steps" } else { "evaluations" };
        Axis::new(title, Scale::Log, Unit::Whole)
    }

    fn y_axis(self) -> Axis {
        match self {
            Self::CostByEvaluations => Axis::new("best cost so far", Scale::Log, Unit::Whole),
            _ => Axis::new("share of trials solved", Scale::FromZero, Unit::Share),
        }
    }
}

impl Progress<'_> {
    fn has_bands(&self) -> bool {
        self.selection.series.len() <= MAX_BANDS
    }

    fn figure(&self, kind: Kind) -> Option<Figure> {
        let panels: Vec<Panel> =
            self.problems.iter().filter_map(|problem| self.panel(kind, problem)).collect();
        if panels.is_empty() {
            return None;
        }
        let legend = self.selection.legend(&Mark::Curve, |entry| {
            let counts_everything = entry.counts_evaluations() && entry.result.counted.steps;
            counts_everything || !self.curve(kind, entry).is_empty()
        });
        let caption = self
            .selection
            .explain(Caption::new(kind.description(self.has_bands())))
            .showing(self.problems.len(), self.total_problems, "problems")
            .explaining(&self.selection.entries());
        Some(Figure::new(kind.name(), caption.finish(), panels, legend))
    }

    /// There is no panel if no combination of the problem has a curve.
    fn panel(&self, kind: Kind, problem: &str) -> Option<Panel> {
        let mut layers = Vec::new();
        for (index, series) in self.selection.series.iter().enumerate() {
            if let Some(entry) = series.entries.iter().find(|entry| entry.problem == problem) {
                let points = self.curve(kind, entry);
                layers.push(Layer { mark: Mark::Curve, style: Style::series(index), points });
            }
        }
        let ends = layers.iter().filter_map(|layer| Some(layer.points.last()?.x));
        let furthest_end = ends.reduce(f64::max)?;
        // Once all the trials of a combination have ended, its curve stays flat.
        for layer in &mut layers {
            if let Some(&last) = layer.points.last() {
                layer.points.push(Point { x: furthest_end, ..last });
            }
        }
        Some(Panel { title: vec![problem.to_owned()], x: kind.x_axis(), y: kind.y_axis(), layers })
    }

    fn curve(&self, kind: Kind, entry: &Entry<'_>) -> Vec<Point> {
        let length = if entry.counts_evaluations() { self.curve_length } else { 0 };
        let checkpoints = || entry.result.tally.curve().points(length).into_iter();
        match kind {
            Kind::SolvedBySteps => solved_by_steps(entry),
            Kind::SolvedByEvaluations => checkpoints().map(share_solved_at).collect(),
            Kind::CostByEvaluations => checkpoints()
                .filter_map(|checkpoint| cost_at(checkpoint, self.has_bands()))
                .collect(),
        }
    }
}

fn share_solved_at(checkpoint: curve::Point) -> Point {
    Point::at(checkpoint.evaluations as f64, checkpoint.solved_share)
}

fn cost_at(checkpoint: curve::Point, has_band: bool) -> Option<Point> {
    let [low, median, high] = checkpoint.cost_quartiles?;
    let range = has_band.then_some(Bounds { low, high });
    Some(Point { range, ..Point::at(checkpoint.evaluations as f64, median) })
}

/// The corners of a staircase, which rises wherever some trials found their solutions.
fn solved_by_steps(entry: &Entry<'_>) -> Vec<Point> {
    if !entry.result.counted.steps {
        return Vec::new();
    }
    let tally = entry.result.tally.totals();
    let trials = tally.trials() as f64;
    let success_rate = tally.successes() as f64 / trials;
    // The solved trials that gave their steps stand for those that did not.
    let tally = tally.without_missing_counts();
    let successes = tally.solved.steps.count() as f64;
    if successes == 0.0 && success_rate > 0.0 {
        return Vec::new();
    }
    let mut corners = Vec::new();
    let mut solved = 0.0;
    let mut drawn = 0.0;
    for (steps, count) in tally.solved.steps_distribution.bins() {
        solved += count as f64;
        if solved - drawn >= INVISIBLE_RISE * successes || solved >= successes {
            corners.push(Point::at(steps as f64, success_rate * drawn / successes));
            corners.push(Point::at(steps as f64, success_rate * solved / successes));
            drawn = solved;
        }
    }
    if corners.is_empty() {
        // Nothing was solved, so the line lies flat for as long as any trial ran.
        let longest = tally.failed.steps_distribution.quantile(1.0).unwrap_or(0.0);
        corners = vec![Point::at(longest.min(1.0), 0.0), Point::at(longest, 0.0)];
    }
    corners
}
