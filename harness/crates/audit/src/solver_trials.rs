//! Runs a solver for an audit, where the user has a program and no file of trials.

use std::time::Duration;

use nqueens_board::Problem;
use nqueens_plan::limits::Limits;
use nqueens_registry::Config;
use nqueens_registry::panics::{self, catching_panics};
use nqueens_search::{Cancel, Run, Seed, Solver, Stop};
use nqueens_sweep::dependence::IndependenceTest;
use nqueens_sweep::known::Fingerprint;
use nqueens_text::show::counted;
use nqueens_text::{Error, Result};
use rayon::prelude::*;

use crate::cancel::stop_if_cancelled;
use crate::cost_unit::CostUnit;
use crate::tally::{FinalBoard, Record, Tally};
use crate::trials::Trials;

/// Each thread runs up to this many trials before the audit checks for a hang. With fewer, the
/// threads would often wait for each other.
const MOST_TRIALS_PER_TURN: u64 = 16;
/// A program hangs if this many trials run out of time before any other ends...
const TIMEOUTS_AT_START: u64 = 3;
/// ...or if the time limits of all such trials add up to this.
const MOST_LOST_TIME: Duration = Duration::from_secs(60);

/// Some trials of one solver. They are the first trials of a sweep with the same seed.
pub struct SolverTrials<'a> {
    /// The algorithm, for errors.
    pub config: &'a Config<'a>,
    /// Its solver.
    pub solver: &'a dyn Solver,
    /// The board.
    pub problem: &'a Problem,
    /// The limits that the user gave.
    pub limits: Limits,
    /// The seed from which every trial's is derived.
    pub seed: Seed,
    /// How many there are.
    pub count: u64,
}

impl std::fmt::Debug for SolverTrials<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SolverTrials").field("count", &self.count).finish_non_exhaustive()
    }
}

impl SolverTrials<'_> {
    /// Runs them on the threads of `pool`. `progress` hears how many are done. A program that
    /// hangs, or that cannot be run, is given up, and the result then has the trials up to there.
    pub fn run(
        &self,
        pool: &rayon::ThreadPool,
        cancel: &Cancel,
        progress: &dyn Fn(u64),
    ) -> Result<Trials> {
        let mut tally = Tally::new(self.problem, CostUnit::Pairs);
        let mut independence = IndependenceTest::new(self.config, self.solver, self.problem);
        let time_limit =
            self.limits.in_sweep(self.solver, self.problem).time_limit().unwrap_or_default();
        let mut crashes = 0;
        let mut timeouts = 0;
        let mut hangs = false;
        let mut failure = None;
        let mut done = 0;
        // Turns start short and stay short after a timeout, so that a hang costs little time.
        let mut per_thread = 1;
        'turns: while done < self.count {
            let end = self.count.min(done + per_thread * pool.current_num_threads() as u64);
            per_thread = (2 * per_thread).min(MOST_TRIALS_PER_TURN);
            let turn: Vec<_> = pool.install(|| {
                (done..end).into_par_iter().map(|trial| self.one(trial, cancel)).collect()
            });
            stop_if_cancelled(cancel)?;
            for trial in turn {
                let Finished { run, record, fingerprint } = match trial {
                    Ok(finished) => finished,
                    Err(error) => {
                        failure = Some(error);
                        break 'turns;
                    }
                };
                independence.record(&run, || fingerprint);
                tally.add(&record);
                done += 1;
                crashes += u64::from(run.stop == Stop::Crashed);
                if run.stop.is_cut_short() {
                    timeouts += 1;
                    per_thread = 1;
                    let never_ends = timeouts == done && done >= TIMEOUTS_AT_START.min(self.count);
                    hangs =
                        never_ends || time_limit.saturating_mul(timeouts as u32) >= MOST_LOST_TIME;
                }
                if hangs {
                    break 'turns;
                }
            }
            progress(done);
        }

        let mut trials = Trials {
            crashes,
            hangs,
            failure,
            is_program: self.config.is_program(),
            ..tally.finish()
        };
        trials.dependence = independence.dependence().or(trials.dependence);
        let were_finished = crashes + timeouts < done;
        if trials.is_program && were_finished && !trials.evidence.has_boards() {
            trials.warnings.push(
                "No trial printed a full board of this size. Print the last board of every trial, \
                 even if the trial failed."
                    .to_owned(),
            );
        }
        if timeouts > 0 {
            let timeouts = counted(timeouts, "trial");
            trials.warnings.push(format!(
                "{timeouts} ran out of time, which counts as a failure. To allow more time, raise \
                 --timeout."
            ));
        }
        Ok(trials)
    }

    fn one(&self, trial: u64, cancel: &Cancel) -> Result<Finished> {
        let seed = self.seed.trials(self.problem)(trial);
        let budget = self.limits.in_sweep(self.solver, self.problem).cancelled_by(cancel);
        let mut runner = panics::prepare(self.solver, self.config, self.problem, seed)?;
        let run = catching_panics(|| runner.try_run(seed, &budget, None));
        let run = run.map_err(|cause| Error::solver(self.config, self.problem, seed, cause))?;

        let claim = run.reported.and_then(|reported| reported.claim);
        let has_board = runner.board().squares().len() > 0;
        let record = Record {
            number: trial + 1,
            claim,
            cost: None,
            // A program that claims a solution must show it.
            board: if has_board || claim == Some(true) {
                FinalBoard::new(self.problem, runner.board())
            } else {
                FinalBoard::Missing
            },
            steps: run.reported.is_none_or(|reported| reported.steps).then_some(run.steps),
            restarts: run.reported.is_none_or(|reported| reported.restarts).then_some(run.restarts),
            seconds: self.config.is_program().then(|| runner.time_elsewhere().as_secs_f64()),
        };
        Ok(Finished { record, fingerprint: Fingerprint::of_latest(&run, &*runner), run })
    }
}

/// One trial.
struct Finished {
    run: Run,
    record: Record,
    fingerprint: Option<Fingerprint>,
}
