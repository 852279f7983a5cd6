//! One sample, which is a small random tree of partly filled boards.
//!
//! Knuth's estimator fills the rows one by one, at random, and returns one over the chance of its
//! choices. The mean of that value is the number of solutions, but its variance grows quickly with
//! n. This is sequential Monte Carlo, which keeps the mean and cuts the variance.
//!
//! The tree grows level by level. Each board of a level gets a [stage](crate::stage), which fills
//! its next rows in eight random ways. Those are the *particles*. A few of them
//! [survive](crate::resampler), and each survivor also stands for those that were dropped. The tree
//! widens as the board fills, because the last rows are the cheapest and the least predictable. Its
//! leaves are [counted exactly](crate::endgame).
//!
//! A sample's value is the sum of those counts, each divided by the chance of reaching its leaf.
//! The mean of the value is the number of solutions, and different samples are independent.

use nqueens_board::Placement;
use nqueens_cpu::Cpu;
use nqueens_search::{Cancel, Rng};

use crate::endgame::Endgame;
use crate::estimator::Estimator;
use crate::in_line;
use crate::remainder::Remainder;
use crate::resampler::Resampler;
use crate::stage::{LANES, Stage};
use crate::wide::Wide;

/// A particle that survived.
#[derive(Debug)]
struct Branch {
    remainder: Remainder,
    /// What each solution below one copy adds to the sample's value.
    importance: Wide,
    /// The importance, times the forecast of those solutions.
    priority: Wide,
    copies: u32,
}

/// What a sample found.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(crate) value: Wide,
    /// The squares and lines that its stages went through. Every machine agrees on this measure of
    /// time.
    pub(crate) work: u64,
    /// If one was asked for, the columns of a solution, drawn in proportion to its part in the
    /// value.
    solution: Option<Vec<u16>>,
}

/// Grows samples on one thread, and reuses its buffers.
#[derive(Debug)]
pub(crate) struct TreeSampler<'a> {
    estimator: &'a Estimator,
    cpu: Cpu,
    stage: Stage,
    endgame: Endgame,
    /// The survivors of the level that is being grown.
    survivors: Vec<Branch>,
    /// Buffers for reuse. Each level has its own, or they would all grow to the size of the
    /// largest.
    spare: Vec<Vec<Remainder>>,
    /// The number of stages that led to `survivors`, less one.
    level: usize,
}

impl<'a> TreeSampler<'a> {
    pub(crate) fn new(estimator: &'a Estimator) -> Self {
        Self {
            estimator,
            cpu: estimator.arithmetic.cpu(),
            stage: Stage::new(estimator.arithmetic),
            endgame: Endgame::new(),
            survivors: Vec::new(),
            spare: vec![Vec::new()],
            level: 0,
        }
    }

    /// Returns `None` if cancelled.
    pub(crate) fn sample(&mut self, rng: &mut Rng, cancel: &Cancel) -> Option<Sample> {
        let mut sample = Sample { value: Wide::ZERO, work: 0, solution: None };
        self.grow(&mut sample, rng, cancel)?;
        Some(sample)
    }

    /// Draws a solution from a pool of so many `samples`, in proportion to its part in their
    /// values. A pool that has no solution grows until it has one. Returns `None` if cancelled.
    pub(crate) fn solution(
        &mut self,
        samples: u64,
        rng: &mut Rng,
        cancel: &Cancel,
    ) -> Option<Placement> {
        let mut pool = Sample { value: Wide::ZERO, work: 0, solution: Some(Vec::new()) };
        let mut grown = 0;
        while grown < samples || pool.value.is_zero() {
            self.grow(&mut pool, rng, cancel)?;
            grown += 1;
        }
        Some(self.estimator.layout.placement(&pool.solution?))
    }

    /// Adds one tree to `sample`. Returns `None` if cancelled.
    fn grow(&mut self, sample: &mut Sample, rng: &mut Rng, cancel: &Cancel) -> Option<()> {
        if cancel.is_cancelled() {
            return None;
        }
        let root = &self.estimator.root;
        let schedule = self.estimator.schedule;
        let rows = schedule.rows_to_fill(root.rows(), root.squares.len() as f64);
        let mut width = schedule.first_width(root.rows()) * schedule.growth(root.rows(), rows);
        let mut resampler = Resampler::new(width, Wide::ONE, rng);
        self.level = 0;
        sample.work += self.branch_out(root, Wide::ONE, Wide::ONE, rows, &mut resampler, rng);

        let mut parents = Vec::new();
        loop {
            let survivors = self.survivors.len();
            while let Some(branch) = self.survivors.pop() {
                if self.add_if_leaf(&branch, sample, rng) {
                    self.spare[self.level].push(branch.remainder);
                } else {
                    parents.push(branch);
                }
            }
            let Some(first) = parents.first() else { return Some(()) };

            let empty_rows = first.remainder.rows();
            let squares: usize = parents.iter().map(|parent| parent.remainder.squares.len()).sum();
            let rows = schedule.rows_to_fill(empty_rows, squares as f64 / parents.len() as f64);
            width *= schedule.growth(empty_rows, rows) * parents.len() as f64 / survivors as f64;
            let priority =
                parents.iter().map(|parent| parent.priority * f64::from(parent.copies)).sum();
            let mut resampler = Resampler::new(width, priority, rng);
            self.level += 1;
            if self.spare.len() == self.level {
                self.spare.push(Vec::new());
            }
            for Branch { remainder, importance, priority, copies } in parents.drain(..) {
                for _ in 0..copies {
                    if cancel.is_cancelled() {
                        self.survivors.clear();
                        return None;
                    }
                    sample.work += self.branch_out(
                        &remainder,
                        importance,
                        priority,
                        rows,
                        &mut resampler,
                        rng,
                    );
                }
                self.spare[self.level - 1].push(remainder);
            }
        }
    }

    /// Adds a branch's solutions to `sample`, if they can be counted exactly.
    fn add_if_leaf(&mut self, branch: &Branch, sample: &mut Sample, rng: &mut Rng) -> bool {
        let Branch { remainder, importance, copies, .. } = branch;
        if !self.estimator.schedule.may_count(remainder.rows()) {
            return false;
        }
        let count = self.cpu.run(
            #[inline(always)]
            || self.endgame.count(remainder),
        );
        let Some(count) = count else { return false };
        let value = *importance * (f64::from(*copies) * f64::from(count));
        sample.value = sample.value + value;
        if let Some(solution) = &mut sample.solution
            && count > 0
            && rng.chance(value.share_of(sample.value))
        {
            solution.clone_from(&remainder.queens);
            self.endgame.draw(remainder, count, rng, solution);
        }
        true
    }

    /// Runs a stage of so many `rows` on `parent`, and keeps its survivors. Returns the work that
    /// it did.
    fn branch_out(
        &mut self,
        parent: &Remainder,
        importance: Wide,
        priority: Wide,
        rows: usize,
        resampler: &mut Resampler,
        rng: &mut Rng,
    ) -> u64 {
        self.stage.run(parent, rows, rng);
        let share = importance * (1.0 / LANES as f64);
        let importances = self.stage.inverse_chances.map(|inverse_chance| share * inverse_chance);
        let priorities = std::array::from_fn(|lane| importances[lane] * self.stage.forecasts[lane]);
        for (lane, length) in resampler.lengths(priority, &priorities).into_iter().enumerate() {
            let copies = resampler.advance(length);
            if copies > 0
                && let Some(remainder) = self.remainder_of(parent, lane)
            {
                let importance = importances[lane] * length.recip();
                let priority = priorities[lane] * length.recip();
                self.survivors.push(Branch { remainder, importance, priority, copies });
            }
        }
        (parent.squares.len() + parent.weights.len()) as u64
    }

    /// What one particle of the last stage left of `parent`, unless that is a dead end.
    fn remainder_of(&mut self, parent: &Remainder, lane: usize) -> Option<Remainder> {
        let mut remainder = self.spare[self.level].pop().unwrap_or_default();
        self.cpu.run(
            #[inline(always)]
            || self.stage.extract(parent, lane, &mut remainder),
        );
        // Under the classic rules, a dead end has a priority of 0 and never survives.
        if self.estimator.problem.rules().forbids_three_in_line() {
            let layout = &self.estimator.layout;
            let known = layout.fixed.len() + parent.queens.len();
            in_line::close_squares(layout, &mut remainder, known);
            if remainder.is_dead_end() {
                self.spare[self.level].push(remainder);
                return None;
            }
        }
        Some(remainder)
    }
}
