//! Runs 32 trials of a hill climber at once, one in each lane of a vector.
//!
//! In one trial, each step needs the result of the step before, so the processor spends much of its
//! time waiting. Different trials do not wait for each other. A batch therefore keeps 32 boards,
//! and every vector operation works on the same square of all 32. When a lane's trial ends, the
//! lane takes the next seed. Each trial draws the same random numbers and makes the same moves as
//! it would alone.
//!
//! | n | Boards | How the moves are found | Where the time goes |
//! |---|---|---|---|
//! | 4 to 16 | [`small`] | Each step counts the attackers of every square from scratch | At n = 8 with no sideways moves, about a quarter goes to seeding the trials and drawing their boards |
//! | 17 to 100 | [`large`] | Each board counts the queens on every line, and a step looks at eight squares of a column at once | Finding the moves takes n² work for each step, and all the rest takes n |
//!
//! Above n = 100 there are no batches. A single trial is as quick there, because it looks only at
//! the columns of the most attacked queens.
//!
//! [`climbers`] has the rules of a step, which are the same for both kinds of board. [`trials`]
//! deals with one lane at a time, when its attempt ends or its budget needs a check.

mod climbers;
mod deadline;
mod large;
mod rows;
mod small;
#[cfg(test)]
mod tests;
mod trials;

use nqueens_board::{BoardView, Problem};
use nqueens_search::{Budget, Cutoff, Observer, Run, RunError, Runner, Seed, SolverError};

use super::settings::{HillClimb, Pick};
use super::simd::{LANES, Simd};
use deadline::MIN_TIME_LIMIT;
use large::LargeBoards;
use small::SmallBoards;
use trials::Trials;

/// The fewest seeds that a batch takes. With fewer than two for each lane, the lanes would be idle
/// for much of the time.
const MIN_BATCH: usize = 2 * LANES;

/// A runner of single trials, which also runs batches if the setting and the problem allow them.
pub(super) struct Batching<R, S> {
    single: R,
    lanes: Option<Lanes<S>>,
}

impl<R, S: Simd> Batching<R, S> {
    pub(super) fn new(single: R, climb: HillClimb, simd: S, problem: &Problem) -> Self {
        Self { single, lanes: Lanes::new(climb, simd, problem) }
    }
}

impl<R: Runner, S: Simd> Runner for Batching<R, S> {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        self.single.run(seed, budget, observer)
    }

    fn try_run(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Run, RunError> {
        self.single.try_run(seed, budget, observer)
    }

    fn run_batch(
        &mut self,
        seeds: &[Seed],
        budget: &Budget,
        runs: &mut Vec<Run>,
    ) -> Result<(), RunError> {
        let has_time = budget.time_limit().is_none_or(|limit| limit >= MIN_TIME_LIMIT);
        // Batches are slow without a look-up instruction. That test is a constant, so they are not
        // even compiled for such a processor.
        if S::HAS_LOOK_UP
            && seeds.len() >= MIN_BATCH
            && has_time
            && let Some(lanes) = &self.lanes
            && lanes.run(&mut self.single, seeds, budget, runs)? == Ending::NearTimeLimit
        {
            self.lanes = None;
        }
        Ok(())
    }

    fn batches_only_in_time(&self) -> bool {
        true
    }

    fn set_cutoff(&mut self, cutoff: Cutoff) -> Result<(), SolverError> {
        self.lanes = None;
        self.single.set_cutoff(cutoff)
    }

    fn board(&self) -> BoardView<'_> {
        self.single.board()
    }
}

/// A hill climber and a plain problem that can run in batches.
struct Lanes<S> {
    simd: S,
    climb: HillClimb,
    problem: Problem,
}

impl<S: Simd> Lanes<S> {
    fn new(climb: HillClimb, simd: S, problem: &Problem) -> Option<Self> {
        let fits = climb.sideways <= climbers::MAX_SIDEWAYS
            && problem.is_full_square()
            && (4..=largest_side(climb)).contains(&problem.queens())
            && problem.start().is_none();
        fits.then(|| Self { simd, climb, problem: problem.clone() })
    }

    /// Runs a batch on the smallest boards that fit.
    fn run(
        &self,
        single: &mut dyn Runner,
        seeds: &[Seed],
        budget: &Budget,
        runs: &mut Vec<Run>,
    ) -> Result<Ending, RunError> {
        // The work of a step grows with the cube of the compiled size, so n = 10 and n = 12 have
        // their own.
        let run = match self.problem.queens() {
            ..=8 => Trials::<S, SmallBoards<S, 8, 1>>::run,
            9..=10 => Trials::<S, SmallBoards<S, 10, 2>>::run,
            11..=12 => Trials::<S, SmallBoards<S, 12, 2>>::run,
            13..=16 => Trials::<S, SmallBoards<S, 16, 2>>::run,
            _ => Trials::<S, LargeBoards<S>>::run,
        };
        run(self, single, seeds, budget, runs)
    }
}

/// The largest n that runs in batches. On a larger board a single trial is as quick.
///
/// A single trial looks only at the columns that it needs, and a batch always looks at them all. A
/// hill climber that takes the first suitable move needs the fewest, so its limit is lower.
fn largest_side(climb: HillClimb) -> u32 {
    match climb.pick {
        _ if climb.picks_at_random() => large::MAX_SIDE as u32,
        Pick::FirstChoice => 30,
        _ => 64,
    }
}

/// How a batch ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    InTime,
    /// A trial may have met the time limit. Later batches would probably be wasted.
    NearTimeLimit,
}

/// Iterates over the lanes whose bits are set in a mask.
struct LanesIn(u32);

impl Iterator for LanesIn {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        // The remainder changes nothing, but it tells the compiler that no bounds check is needed.
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
