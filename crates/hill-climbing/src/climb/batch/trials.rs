//! Runs the trials of a batch: it gives each lane a seed, and handles its budget, restarts and
//! result.
//!
//! It does for each lane what [`Restarting`] does for a single trial. This is not vector code, so
//! it runs only when a lane *halts*: its board is solved, it has no move, or it has used up its
//! allowance of steps.
//!
//! `Restarting` also ends a trial whose attempts take no steps. That needs tens of thousands of
//! consecutive starts with no move. On these boards most starts have one, so the check is left out.
//!
//! [`Restarting`]: nqueens_search::Restarting

use nqueens_board::{BoardView, Problem};
use nqueens_search::{Budget, Counts, Restarts, Rng, Run, RunError, Runner, Seed, Stop, Streams};

use super::climbers::{Boards, Climbers};
use super::deadline::Deadline;
use super::{Ending, Lanes, LanesIn};
use crate::climb::simd::{LANES, Simd};

/// A batch begins no more trials after about this many evaluations in each lane. That takes some
/// tens of milliseconds. The caller can then save its results and show its progress.
const LAST_START_EVALUATIONS: u64 = 1 << 26;
/// The same limit in steps. On a small board, it is reached first.
const LAST_START_STEPS: u64 = 1 << 16;

/// The most steps that a lane is allowed at once, because it counts them down in a byte.
const MAX_ALLOWANCE: u64 = u8::MAX as u64;

/// A trial that has no result.
struct Fault {
    /// The index of its seed.
    index: usize,
    error: RunError,
}

/// How far a lane's trial had come when it last got an allowance of steps.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The index of its seed.
    index: usize,
    counts: Counts,
    /// The lowest cost of any attempt so far.
    cost: u16,
    /// The steps that it was allowed.
    allowance: u8,
}

/// A batch that is running.
pub(super) struct Trials<'a, S, B> {
    boards: B,
    climbers: Climbers<S>,
    progress: [Progress; LANES],
    /// A bit for each lane that has a trial.
    busy: u32,
    /// The progress that every trial begins with.
    fresh: Progress,
    /// How many of the seeds have been given to a lane.
    begun: usize,
    seeds: &'a [Seed],
    /// The generators of the current group of [`LANES`] seeds.
    generators: Streams<LANES>,
    /// The caller's list of results. It grows by one group at a time.
    runs: &'a mut Vec<Run>,
    /// The place in `runs` of the first seed's result.
    first_run: usize,
    /// What `runs` holds for a trial that has not ended.
    unfinished: Run,
    problem: &'a Problem,
    /// The evaluations of a whole scan.
    moves: u64,
    /// The most steps, restarts and evaluations of a trial.
    limits: Counts,
}

impl<'a, S: Simd, B: Boards<S>> Trials<'a, S, B> {
    /// Runs a batch, as [`Runner::run_batch`] describes. `single` runs the last few trials.
    pub(super) fn run(
        lanes: &Lanes<S>,
        single: &mut dyn Runner,
        seeds: &[Seed],
        budget: &Budget,
        runs: &mut Vec<Run>,
    ) -> Result<Ending, RunError> {
        let Lanes { simd, climb, problem } = lanes;
        let first_run = runs.len();
        let no_board = problem.strip().view(&[]);
        let unfinished = Counts::default().finish(problem, Stop::Cancelled, no_board, 0)?;

        let limits = Counts {
            steps: budget.step_limit().unwrap_or(u64::MAX),
            evaluations: budget.evaluation_limit().unwrap_or(u64::MAX),
            restarts: match climb.restarts {
                Restarts::AtMost(limit) => limit,
                Restarts::Unlimited => u64::MAX,
            },
        };
        let mut trials = Trials {
            boards: B::new(*simd, problem.queens() as usize),
            climbers: Climbers::new(*simd, *climb, problem.queens()),
            progress: [Progress::default(); LANES],
            busy: u32::MAX,
            fresh: Progress::default(),
            begun: 0,
            seeds,
            generators: Streams::default(),
            runs,
            first_run,
            unfinished,
            problem,
            moves: problem.strip().moves(),
            limits,
        };
        let ended = simd.enable(
            #[inline(always)]
            || trials.run_lanes(budget),
        );
        let (finished, result) = trials.finish_singly(single, budget, ended);
        runs.truncate(first_run + finished);
        result
    }

    /// Steps all the lanes until only a few are busy. Those last trials may be far longer than the
    /// rest, and they are quicker alone.
    ///
    /// It also ends if the batch is cancelled, if a trial comes near the time limit, or if a lane
    /// claims a false solution.
    #[inline(always)]
    fn run_lanes(&mut self, budget: &Budget) -> Result<Ending, Fault> {
        // The first board is one evaluation.
        let counts = Counts { evaluations: 1, ..Counts::default() };
        self.fresh =
            self.with_allowance(Progress { counts, cost: u16::MAX, ..Progress::default() });
        let mut deadline = Deadline::of(budget);
        for lane in LanesIn(self.busy) {
            self.begin(lane);
        }
        let last_start = LAST_START_STEPS.min(LAST_START_EVALUATIONS / self.moves);
        let mut steps = 0;
        while self.busy.count_ones() > B::STEP_COST && !budget.is_cancelled() {
            let halts = self.boards.step(&mut self.climbers);
            let busy = self.busy;
            for lane in LanesIn(halts.stuck & busy) {
                let is_at_limit = (halts.at_sideways_limit >> lane) & 1 == 1;
                let stop = if is_at_limit { Stop::SidewaysLimit } else { Stop::LocalMinimum };
                self.restart_or_finish(lane, stop)?;
            }
            for lane in LanesIn(halts.solved & busy) {
                match self.updated(lane, 0) {
                    Some(progress) => self.finish(lane, progress, Stop::Solved)?,
                    None => self.end_by_budget(lane, self.progress[lane])?,
                }
            }
            for lane in LanesIn(halts.paused & busy) {
                self.resume_or_finish(lane)?;
            }
            steps += 1;
            if steps == last_start {
                self.seeds = &self.seeds[..self.begun];
            }
            if let Some(deadline) = &mut deadline
                && let Some(due) = deadline.due(steps, self.begun)
                && LanesIn(self.busy).any(|lane| self.progress[lane].index < due)
            {
                return Ok(Ending::NearTimeLimit);
            }
        }
        Ok(Ending::InTime)
    }

    /// Gives the lane the next seed, if there is one.
    #[inline(always)]
    fn begin(&mut self, lane: usize) {
        let index = self.begun;
        if index == self.seeds.len() {
            self.busy &= !(1 << lane);
            return;
        }
        if index.is_multiple_of(LANES) {
            self.prepare_group();
        }
        self.begun += 1;
        self.set_progress(lane, Progress { index, ..self.fresh });
        self.start(lane, self.generators.get(index % LANES, false));
    }

    /// Seeds the generators of the next [`LANES`] trials, and makes room for their results.
    ///
    /// At n = 8 a trial has only three or four steps, so these two jobs are a large part of it.
    /// Seeding is quicker for a group, and the new room is still in the cache when the results
    /// come.
    #[inline(always)]
    fn prepare_group(&mut self) {
        let end = self.seeds.len().min(self.begun + LANES);
        self.generators.seed(&self.seeds[self.begun..end]);
        self.runs.resize(self.first_run + end, self.unfinished);
    }

    /// Draws a board from `rng`, which the lane then keeps.
    #[inline(always)]
    fn start(&mut self, lane: usize, mut rng: Rng) {
        self.boards.start(lane, &mut rng);
        self.climbers.set_rng(lane, rng);
    }

    #[inline(always)]
    fn set_progress(&mut self, lane: usize, progress: Progress) {
        self.progress[lane] = progress;
        self.climbers.allowance[lane] = progress.allowance;
        self.climbers.skipped[lane] = 0;
    }

    /// Gives a trial as many steps as its budget has whole scans for, up to [`MAX_ALLOWANCE`].
    #[inline(always)]
    fn with_allowance(&self, progress: Progress) -> Progress {
        let evaluations_left = self.limits.evaluations.saturating_sub(progress.counts.evaluations);
        let steps_left = self.limits.steps - progress.counts.steps;
        // The test nearly always saves the division.
        let scans = if evaluations_left >= MAX_ALLOWANCE * self.moves {
            MAX_ALLOWANCE
        } else {
            evaluations_left / self.moves
        };
        Progress { allowance: scans.min(steps_left) as u8, ..progress }
    }

    /// The lane's progress now. It adds the steps since the last allowance, and some `failed_scans`
    /// that found no move. It is `None` if they go over the budget.
    #[inline(always)]
    fn updated(&self, lane: usize, failed_scans: u64) -> Option<Progress> {
        let mut progress = self.progress[lane];
        let steps = u64::from(progress.allowance - self.climbers.allowance[lane]);
        let evaluations =
            (steps + failed_scans) * self.moves - u64::from(self.climbers.skipped[lane]);
        progress.counts.steps += steps;
        progress.counts.evaluations += evaluations;
        if progress.counts.evaluations > self.limits.evaluations && evaluations > 0 {
            return None;
        }
        Some(Progress { cost: progress.cost.min(self.boards.cost(lane)), ..progress })
    }

    /// Handles a lane whose attempt has failed, for the reason `stop`.
    #[inline(always)]
    fn restart_or_finish(&mut self, lane: usize, stop: Stop) -> Result<(), Fault> {
        let Some(mut progress) = self.updated(lane, 1) else {
            return self.end_by_budget(lane, self.progress[lane]);
        };
        let counts = &mut progress.counts;
        // The lane was allowed a step, so of its budget only the evaluations can have run out.
        let is_last = counts.restarts == self.limits.restarts;
        if is_last || counts.evaluations == self.limits.evaluations {
            return self.finish(lane, progress, if is_last { stop } else { Stop::Budget });
        }
        counts.restarts += 1;
        counts.evaluations += 1;
        self.set_progress(lane, self.with_allowance(progress));
        self.start(lane, self.climbers.rng_at_halt(lane));
        Ok(())
    }

    /// Handles a lane that has used up its allowance.
    #[inline(always)]
    fn resume_or_finish(&mut self, lane: usize) -> Result<(), Fault> {
        let Some(progress) = self.updated(lane, 0) else {
            return self.end_by_budget(lane, self.progress[lane]);
        };
        let mut progress = self.with_allowance(progress);
        if progress.allowance == 0 {
            if !self.climbers.stops_early() || progress.counts.steps == self.limits.steps {
                return self.end_by_budget(lane, progress);
            }
            // A whole scan does not fit in the budget, but one that stops early still may. If it
            // does not, the trial ends with the counts that it has now.
            progress.allowance = 1;
        }
        self.set_progress(lane, progress);
        self.climbers.set_rng(lane, self.climbers.rng_at_halt(lane));
        Ok(())
    }

    /// Ends a trial whose budget is used up.
    #[inline(never)]
    fn end_by_budget(&mut self, lane: usize, progress: Progress) -> Result<(), Fault> {
        self.climbers.reset_sideways(lane);
        self.finish(lane, progress, Stop::Budget)
    }

    /// Records the result of a lane's trial, and begins the next trial there.
    #[inline(always)]
    fn finish(&mut self, lane: usize, progress: Progress, stop: Stop) -> Result<(), Fault> {
        let Progress { index, counts, cost, .. } = progress;
        let size = self.problem.size();
        // Only the verifier looks at the board.
        let queens;
        let mut rows: &[u32] = &[];
        if stop == Stop::Solved {
            queens = self.boards.queens(lane);
            let all_rows = queens.as_ref();
            rows = &all_rows[..all_rows.len().min(size.columns() as usize)];
        }
        let run = counts.finish(self.problem, stop, BoardView::by_column(size, rows), cost.into());
        self.runs[self.first_run + index] = run.map_err(|error| Fault { index, error })?;
        self.begin(lane);
        Ok(())
    }

    /// Runs the trials that the lanes left unfinished, one by one and from their starts. It stops
    /// at the first that has no result. It returns how many trials, from the first, are then
    /// finished.
    fn finish_singly(
        self,
        single: &mut dyn Runner,
        budget: &Budget,
        ended: Result<Ending, Fault>,
    ) -> (usize, Result<Ending, RunError>) {
        let end = match &ended {
            Ok(_) => self.begun,
            Err(fault) => fault.index,
        };
        let mut unfinished: Vec<_> =
            LanesIn(self.busy).map(|lane| self.progress[lane].index).collect();
        unfinished.sort_unstable();
        for index in unfinished.into_iter().take_while(|&index| index < end) {
            if matches!(ended, Ok(Ending::NearTimeLimit)) {
                return (index, Ok(Ending::NearTimeLimit));
            }
            match single.try_run(self.seeds[index], budget, None) {
                Ok(Run { stop: Stop::Cancelled, .. }) => return (index, Ok(Ending::InTime)),
                Ok(Run { stop: Stop::Timeout, .. }) => return (index, Ok(Ending::NearTimeLimit)),
                Ok(run) => self.runs[self.first_run + index] = run,
                Err(error) => return (index, Err(error)),
            }
        }
        (end, ended.map_err(|fault| fault.error))
    }
}
