//! Decides which trials run next.
//!
//! The combinations take turns, as in round-robin scheduling. A *turn* is one job: some trials of
//! one combination, for a millisecond or more. A drift in the machine's speed then falls on all the
//! combinations alike. The threads also share the costly combinations, and the time that is left is
//! known from the start.
//!
//! A turn also measures the time of its trials. A combination that has finished, or whose trials
//! run in batches, has no such measurements. It gets extra turns from `retiming` instead.

mod backlog;
mod claim;
mod retiming;

use std::collections::VecDeque;
use std::time::Duration;

use self::backlog::Backlog;
pub(crate) use self::claim::Claim;
use self::retiming::{Booking, Retiming};
use crate::job::{Batch, Purpose};
use crate::machine::MachineId;
use crate::row::Row;
use crate::state::State;

/// A turn lasts as long as the sweep has run so far, divided by this. So turns grow with the sweep,
/// and the threads still end within about 1% of each other.
const TURNS_IN_ELAPSED: usize = 100;
/// In a large grid, the divisor is at least this many times the combinations, so that each has many
/// turns.
const TURNS_IN_ELAPSED_PER_COMBINATION: usize = 4;
/// Handing out a job and taking in its batch costs a few hundredths of this time.
const MIN_TURN: Duration = Duration::from_millis(1);
/// Only one thread at a time can take a job or hand one in. So with more threads than this, the
/// shortest turn grows in proportion.
const THREADS_AT_MIN_TURN: usize = 4;
/// A longer turn would make the progress move in jerks.
const MAX_TURN: Duration = Duration::from_millis(250);
/// A combination with less work left gets shorter turns, so that it ends with the others. They are
/// never shorter than this share, so that an interrupted sweep has finished its really cheap
/// combinations.
const LEAST_SHARE_OF_A_TURN: f64 = 0.125;

#[derive(Debug)]
pub(crate) struct Schedule {
    backlogs: Vec<Backlog>,
    retiming: Retiming,
    turns: VecDeque<Turn>,
    /// The claims that have not been settled.
    running: usize,
    /// The most trials in one job.
    max_trials: u64,
    min_turn: Duration,
    /// The seconds that the costliest combination has left. Finding it takes a pass over all the
    /// combinations, so it is updated only after as many claims as there are combinations.
    most_seconds_left: f64,
    claims_until_update: usize,
}

/// A combination's place in the queue.
#[derive(Clone, Copy, Debug)]
enum Turn {
    Trials(usize),
    Timing(usize),
}

impl Schedule {
    /// For the trials that `state` lacks, on so many `threads` of this `machine`.
    pub(crate) fn new(state: &State, machine: MachineId, threads: usize) -> Self {
        let backlogs: Vec<_> = state
            .combinations()
            .map(|(combination, progress)| Backlog::new(combination, progress, state.shard))
            .collect();
        let unfinished =
            (0..backlogs.len()).filter(|&combination| backlogs[combination].has_unclaimed());
        // The rows of a job are stored as one block.
        let max_trials =
            if state.plan.terms.summary_only { u32::MAX.into() } else { Row::PER_BLOCK };
        let mut schedule = Self {
            turns: unfinished.map(Turn::Trials).collect(),
            backlogs,
            retiming: Retiming::new(state, machine),
            running: 0,
            max_trials,
            min_turn: MAX_TURN.min(MIN_TURN * threads.div_ceil(THREADS_AT_MIN_TURN) as u32),
            most_seconds_left: 0.0,
            claims_until_update: 0,
        };
        // Combinations that were finished before this sweep was resumed are timed again beside the
        // new ones.
        if !schedule.turns.is_empty() {
            for combination in 0..schedule.backlogs.len() {
                schedule.keep_timed(combination, state);
            }
        }
        schedule
    }

    /// The next trials to run, in a sweep that has been running for `elapsed`.
    pub(crate) fn claim(&mut self, state: &State, elapsed: Duration) -> Option<Claim> {
        let turn = match self.retiming.take_due() {
            Some(combination) => Turn::Timing(combination),
            None => self.turns.pop_front()?,
        };
        let claim = match turn {
            Turn::Timing(combination) => self.retiming.claim(combination, state),
            Turn::Trials(combination) => {
                let length = self.turn_length(combination, elapsed);
                let backlog = &mut self.backlogs[combination];
                let trials = backlog.take(length, self.max_trials, state.shard)?;
                if backlog.has_unclaimed() {
                    self.turns.push_back(turn);
                }
                Claim { combination, trials, purpose: Purpose::Outcomes }
            }
        };
        self.running += 1;
        Some(claim)
    }

    /// How long the next turn of `combination` should last.
    fn turn_length(&mut self, combination: usize, elapsed: Duration) -> Duration {
        if self.claims_until_update == 0 {
            let seconds_left = self.backlogs.iter().filter_map(Backlog::seconds_left);
            self.most_seconds_left = seconds_left.fold(0.0, f64::max);
            self.claims_until_update = self.backlogs.len();
        }
        self.claims_until_update -= 1;

        let turns_in_elapsed =
            TURNS_IN_ELAPSED.max(TURNS_IN_ELAPSED_PER_COMBINATION * self.backlogs.len());
        let longest = elapsed.div_f64(turns_in_elapsed as f64).min(MAX_TURN);
        let share = match self.backlogs[combination].seconds_left() {
            Some(left) if left < self.most_seconds_left => left / self.most_seconds_left,
            _ => 1.0,
        };
        longest.mul_f64(share.max(LEAST_SHARE_OF_A_TURN)).max(self.min_turn)
    }

    /// Takes back a claim, whose `batch` has been added to `state` already.
    pub(crate) fn settle(&mut self, claim: &Claim, batch: &Batch, state: &State) {
        let combination = claim.combination;
        if claim.purpose == Purpose::Outcomes {
            let backlog = &mut self.backlogs[combination];
            let is_in_queue = backlog.has_unclaimed();
            backlog.settle(batch, claim.reached_by(batch)..claim.trials.end);
            backlog.advance(
                &state.plan.combinations[combination],
                &state.progress[combination],
                state.shard,
            );
            if !is_in_queue && backlog.has_unclaimed() {
                self.turns.push_back(Turn::Trials(combination));
            }
        }
        self.retiming.settle(claim, batch, state);
        self.keep_timed(combination, state);
        self.running -= 1;
    }

    /// Books a timing turn for `combination`, unless the turns of its own trials keep it timed.
    fn keep_timed(&mut self, combination: usize, state: &State) {
        let is_finished = self.backlogs[combination].trials_left() == 0;
        if self.retiming.book(combination, is_finished, state) == Booking::InTheQueue {
            self.turns.push_back(Turn::Timing(combination));
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.turns.is_empty() && self.running == 0 && !self.retiming.has_one_due()
    }

    /// The trials that were finished since this schedule was made.
    pub(crate) fn trials_done(&self) -> u64 {
        self.backlogs.iter().map(Backlog::trials_done).sum()
    }

    /// The trials that are left. With a precision, it is a forecast.
    pub(crate) fn trials_left(&self) -> u64 {
        self.backlogs.iter().map(Backlog::trials_left).fold(0, u64::saturating_add)
    }

    /// The work that is left for one thread, once every unfinished combination has been timed.
    pub(crate) fn seconds_left(&self) -> Option<f64> {
        self.backlogs.iter().map(Backlog::seconds_left).sum()
    }
}
