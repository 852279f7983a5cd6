//! Best cost against evaluations, as a tally that merges exactly.
//!
//! Trials differ in length, so each is recorded on a fixed grid of evaluations, the checkpoints.
//! The grid is even on a log scale, which keeps the curve short however long a trial runs.

use nqueens_search::{Event, Run, Stop};
use nqueens_stats::{Histogram, Moments};
use serde::{Deserialize, Serialize};

/// Each decade of the grid, in tenths: Renard's R5 series, five even steps on a log scale.
const DECADE: [u64; 5] = [10, 16, 25, 40, 63];

/// The last checkpoint that fits in a `u64` is 1.6 × 10¹⁹.
const CHECKPOINTS_IN_U64: usize = 97;

/// The evaluations at a point of the grid: 1, 2, 3, 4, 6, 10, 16, 25, 40, 63, 100, 160…
fn checkpoint(index: usize) -> u64 {
    // Every trial passes several, so those that fit in a `u64` are worked out beforehand.
    static CHECKPOINTS: [u64; CHECKPOINTS_IN_U64] = {
        let mut checkpoints = [0; CHECKPOINTS_IN_U64];
        let mut index = 0;
        while index < checkpoints.len() {
            let scale = 10_u128.pow((index / DECADE.len()) as u32);
            let tenths = DECADE[index % DECADE.len()] as u128 * scale;
            // Adding five tenths rounds to the nearest whole number.
            checkpoints[index] = ((tenths + 5) / 10) as u64;
            index += 1;
        }
        checkpoints
    };
    CHECKPOINTS.get(index).copied().unwrap_or(u64::MAX)
}

/// The best costs of many trials at each checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(Vec<Checkpoint>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Checkpoint {
    /// Trials that went on past this checkpoint.
    running: Costs,
    /// Trials that ended since the previous one. They count at every later checkpoint too.
    ended: Costs,
    solved: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Costs {
    moments: Moments,
    distribution: Histogram,
}

/// Where all of a combination's trials stood after some number of evaluations.
#[derive(Debug)]
pub struct Point {
    /// The checkpoint.
    pub evaluations: u64,
    /// The mean of the best cost so far. It is missing until every trial has a board, as that of
    /// the others would be biased.
    pub cost_mean: Option<f64>,
    /// The lower quartile, the median and the upper quartile of that cost.
    pub cost_quartiles: Option<[f64; 3]>,
    /// The share of the trials that had found a solution.
    pub solved_share: f64,
}

impl Curve {
    /// Whether it follows no trial.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (index, theirs) in other.0.iter().enumerate() {
            let ours = self.at(index);
            ours.running.merge(&theirs.running);
            ours.ended.merge(&theirs.ended);
            ours.solved += theirs.solved;
        }
    }

    /// The trials that it follows, if its counts agree with each other.
    pub(crate) fn trials(&self) -> Option<u64> {
        let mut trials = 0_u64;
        for Checkpoint { running, ended, solved } in &self.0 {
            if !running.adds_up() || !ended.adds_up() || *solved > ended.count() {
                return None;
            }
            trials = trials.checked_add(ended.count())?;
        }
        Some(trials)
    }

    /// The first `length` points of the grid. A finished trial keeps its last cost at every later
    /// point. There are no points if there are no trials.
    pub fn points(&self, length: usize) -> Vec<Point> {
        let trials = self.trials().unwrap_or(0);
        if trials == 0 {
            return Vec::new();
        }
        let mut ended = Costs::default();
        let mut solved = 0;
        let mut points = Vec::with_capacity(length);
        for index in 0..length {
            let here = self.0.get(index).cloned().unwrap_or_default();
            ended.merge(&here.ended);
            solved += here.solved;
            let mut costs = here.running;
            costs.merge(&ended);
            let has_every_trial = costs.count() == trials;
            points.push(Point {
                evaluations: checkpoint(index),
                cost_mean: costs.moments.mean().filter(|_| has_every_trial),
                cost_quartiles: costs.quartiles().filter(|_| has_every_trial),
                solved_share: solved as f64 / trials as f64,
            });
        }
        points
    }

    fn at(&mut self, index: usize) -> &mut Checkpoint {
        if self.0.len() <= index {
            self.0.resize_with(index + 1, Checkpoint::default);
        }
        &mut self.0[index]
    }
}

impl Costs {
    fn count(&self) -> u64 {
        self.moments.count()
    }

    fn adds_up(&self) -> bool {
        self.count() == self.distribution.count()
    }

    fn quartiles(&self) -> Option<[f64; 3]> {
        let [q1, median, q3] = [0.25, 0.5, 0.75].map(|share| self.distribution.quantile(share));
        Some([q1?, median?, q3?])
    }

    fn record(&mut self, cost: u64) {
        self.moments.record(cost);
        self.distribution.record(cost);
    }

    fn merge(&mut self, other: &Self) {
        self.moments.merge(&other.moments);
        self.distribution.merge(&other.distribution);
    }
}

/// Follows one trial at a time. A trial joins a curve only once it has ended, so one that is
/// cancelled leaves no mark.
#[derive(Debug, Default)]
pub(crate) struct CurveRecorder {
    best: Option<u64>,
    /// The best cost at each checkpoint that the trial has passed.
    passed: Vec<Option<u64>>,
    /// Evaluations up to this are known to pass no new checkpoint.
    next: u64,
}

impl CurveRecorder {
    /// Gives the best cost so far to each checkpoint that comes before these `evaluations`.
    fn advance(&mut self, evaluations: u64) {
        while self.next < evaluations {
            self.next = checkpoint(self.passed.len());
            if self.next < evaluations {
                self.passed.push(self.best);
            }
        }
    }

    /// Takes note of a whole board.
    pub(crate) fn see(&mut self, event: &Event<'_>) {
        self.advance(event.evaluations);
        if self.best.is_none_or(|best| event.cost < best) {
            self.best = Some(event.cost);
        }
    }

    /// Adds the trial to `curve`, and gets ready for the next.
    pub(crate) fn finish(&mut self, run: &Run, curve: &mut Curve) {
        self.advance(run.evaluations);
        let end = curve.at(self.passed.len());
        end.ended.record(run.cost);
        end.solved += u64::from(run.stop == Stop::Solved);
        for (checkpoint, best) in curve.0.iter_mut().zip(self.passed.drain(..)) {
            if let Some(cost) = best {
                checkpoint.running.record(cost);
            }
        }
        self.best = None;
        self.next = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_is_pinned() {
        let grid: Vec<u64> = (0..12).map(checkpoint).collect();
        assert_eq!(grid, [1, 2, 3, 4, 6, 10, 16, 25, 40, 63, 100, 160]);
        assert_eq!(checkpoint(96), 16 * 10_u64.pow(18));
        assert_eq!(checkpoint(97), u64::MAX);
    }
}
