//! Turns in which finished trials run again, only to be timed.
//!
//! A combination needs them in two cases. Its trials may have run in batches or under an observer,
//! so that their time was not that of a trial alone. Or it has finished, and would miss any change
//! in the machine's speed during the rest of the sweep.
//!
//! A combination with quick trials gets its first few timing turns at once, because an interval
//! needs several. Each later turn is *booked*, and must wait until the sweep has done enough other
//! work. So all those turns together take only a small share of the sweep's time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use nqueens_plan::Combination;

use super::claim::Claim;
use crate::job::{Batch, Purpose};
use crate::machine::MachineId;
use crate::state::State;
use crate::times::{TURN_SECONDS, passes_for};

/// The share of the trials' time that the booked turns of all the combinations may take. A larger
/// share would follow the machine's drift more closely, and would slow every sweep.
const TIMING_SHARE: f64 = 0.03;
/// The turns that a combination gets at once. The interval of its time comes from the differences
/// between turns, so it needs several.
const FIRST_TURNS: u64 = 8;
/// The most of those in a whole grid, which keeps them to about half a second.
const FIRST_TURNS_OF_A_GRID: u64 = 1000;
/// The one trial of a deterministic combination has no others to even out a bad moment. So it gets
/// this many turns even in a huge grid.
const LEAST_TURNS_IF_DETERMINISTIC: u64 = 3;
/// The first turns of a deterministic combination end once they have taken this many seconds. A
/// trial that is so long is not much changed by one bad moment.
const FIRST_SECONDS_IF_DETERMINISTIC: f64 = 0.1;
/// A random combination gets its first turns at once only if a trial takes fewer seconds than this.
/// With slower trials, the user would notice the wait.
const QUICK_TRIAL_SECONDS: f64 = 1e-3;

#[derive(Debug)]
pub(super) struct Retiming {
    combinations: Vec<TimingRecord>,
    /// The time that the new trials have taken so far, on all threads together.
    work: Duration,
    /// The combinations that have booked a turn, each with the `work` at which that turn is due.
    waiting: BinaryHeap<Reverse<(Duration, usize)>>,
}

/// How far one combination has been timed.
#[derive(Debug)]
struct TimingRecord {
    /// The combination's id, which is slow to work out.
    combination_id: u64,
    /// The turns of either kind in which this machine has timed the combination.
    turns: u64,
    /// Whether its latest trials gave no such turn.
    is_untimed: bool,
    /// The `work` when its next turn was booked, until that turn is over.
    booked_at: Option<Duration>,
    /// The trial that its next turn begins with.
    next_trial: u64,
    /// What its trials took when they first ran.
    first_time: Pace,
    /// What they took when they ran again.
    repeats: Pace,
}

/// Some trials, and the time that they took.
#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    trials: u64,
    seconds: f64,
}

impl Pace {
    fn add(&mut self, trials: u64, time: Duration) {
        self.trials += trials;
        self.seconds += time.as_secs_f64();
    }
}

impl TimingRecord {
    /// How many trials this shard has finished of the combination at `index`, with no gap among
    /// them.
    fn repeatable_trials(&self, state: &State, index: usize) -> u64 {
        let progress = &state.progress[index];
        state.shard.share_len(progress.first()..progress.unbroken_end(), self.combination_id)
    }

    /// It is only asked of a combination that has run a trial.
    fn seconds_per_trial(&self) -> f64 {
        let pace = if self.repeats.trials > 0 { self.repeats } else { self.first_time };
        pace.seconds / pace.trials.max(1) as f64
    }
}

/// When a combination gets its next timing turn.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Booking {
    /// The combination needs no turn, or has one coming.
    None,
    /// It should join the end of the schedule's queue.
    InTheQueue,
    /// It will be [due](Retiming::take_due) once the sweep has done enough other work.
    Later,
}

impl Retiming {
    pub(super) fn new(state: &State, machine: MachineId) -> Self {
        let mut combinations = Vec::with_capacity(state.progress.len());
        for (combination, progress) in state.combinations() {
            let tally = progress.tally().totals();
            combinations.push(TimingRecord {
                combination_id: combination.id(),
                turns: progress.times.on(machine).map_or(0, |timings| timings.turns.count()),
                is_untimed: false,
                booked_at: None,
                next_trial: 0,
                first_time: Pace { trials: tally.trials(), seconds: tally.seconds() },
                repeats: Pace::default(),
            });
        }
        Self { combinations, work: Duration::ZERO, waiting: BinaryHeap::new() }
    }

    /// Books the next turn of the combination at `index`, if it needs one.
    pub(super) fn book(&mut self, index: usize, is_finished: bool, state: &State) -> Booking {
        let combination = &state.plan.combinations[index];
        let record = &self.combinations[index];
        let needs_turns = is_finished || record.is_untimed;
        if !needs_turns || record.booked_at.is_some() || record.repeatable_trials(state, index) == 0
        {
            return Booking::None;
        }

        // Without a first turn, the combination would have no time at all.
        let is_urgent = record.is_untimed && record.turns == 0;
        // Turns over the same few trials would give those too much weight in the unit time.
        if !is_urgent && !is_finished && repeatable_seconds(state, index) < TURN_SECONDS {
            return Booking::None;
        }

        let is_at_once = is_urgent || self.gets_a_turn_at_once(combination, record);
        let seconds = record.seconds_per_trial().max(TURN_SECONDS);
        self.combinations[index].booked_at = Some(self.work);
        if is_at_once {
            return Booking::InTheQueue;
        }
        let wait = Duration::try_from_secs_f64(seconds / self.share_of_each_combination());
        let due = self.work.saturating_add(wait.unwrap_or(Duration::MAX));
        self.waiting.push(Reverse((due, index)));
        Booking::Later
    }

    fn gets_a_turn_at_once(&self, combination: &Combination, record: &TimingRecord) -> bool {
        let first_turns = FIRST_TURNS.min(FIRST_TURNS_OF_A_GRID / self.combinations.len() as u64);
        let seconds = record.seconds_per_trial();
        if combination.is_certain() {
            return record.turns < first_turns.max(LEAST_TURNS_IF_DETERMINISTIC)
                && seconds * (record.turns.max(1) as f64) < FIRST_SECONDS_IF_DETERMINISTIC;
        }
        // A user's function may print something. Somebody who asks for three trials should not see
        // the output of fifty.
        let may_repeat = !combination.is_custom() || record.is_untimed;
        may_repeat && record.turns < first_turns && seconds < QUICK_TRIAL_SECONDS
    }

    fn share_of_each_combination(&self) -> f64 {
        TIMING_SHARE / self.combinations.len() as f64
    }

    pub(super) fn has_one_due(&self) -> bool {
        self.waiting.peek().is_some_and(|&Reverse((due, _))| due <= self.work)
    }

    /// A combination whose booked turn is due.
    pub(super) fn take_due(&mut self) -> Option<usize> {
        if !self.has_one_due() {
            return None;
        }
        self.waiting.pop().map(|Reverse((_, index))| index)
    }

    /// The booked turn of the combination at `index`. Its turns go through its finished trials in
    /// order, and then begin again at the first.
    pub(super) fn claim(&mut self, index: usize, state: &State) -> Claim {
        let share = self.share_of_each_combination();
        let record = &mut self.combinations[index];
        // A long wait is followed by a long turn, so that each part of the sweep has the same
        // weight in the unit time.
        let waited = self.work - record.booked_at.unwrap_or(self.work);
        let seconds = TURN_SECONDS.max(waited.as_secs_f64() * share);
        let wanted = ((seconds / record.seconds_per_trial()) as u64).max(1);

        let progress = &state.progress[index];
        let finished = progress.first()..progress.unbroken_end();
        let available = record.repeatable_trials(state, index);
        if wanted >= available {
            let seconds = repeatable_seconds(state, index);
            let passes = passes_for(seconds, available as f64 * record.seconds_per_trial());
            return Claim {
                combination: index,
                trials: finished,
                purpose: Purpose::Timing { passes },
            };
        }
        // Any range of this length has `wanted` trials of the shard.
        let length = wanted * state.shard.count();
        let mut start = record.next_trial.max(finished.start);
        if start + length > finished.end {
            start = finished.start;
        }
        record.next_trial = start + length;
        Claim {
            combination: index,
            trials: start..start + length,
            purpose: Purpose::Timing { passes: 1 },
        }
    }

    /// Takes note of a job of either purpose.
    pub(super) fn settle(&mut self, claim: &Claim, batch: &Batch, state: &State) {
        let record = &mut self.combinations[claim.combination];
        match claim.purpose {
            Purpose::Outcomes => {
                // A built-in solver waits only for a core, and that must not give it more timing
                // turns.
                let combination = &state.plan.combinations[claim.combination];
                let may_wait = combination.is_custom() || combination.program;
                self.work += if may_wait { batch.wall_time } else { batch.thread_time };
                record.first_time.add(batch.tally.trials(), batch.wall_time);
                record.turns += batch.timings.turns.count();
                if batch.tally.trials() > 0 {
                    record.is_untimed = batch.timings.turns.count() == 0;
                }
            }
            Purpose::Timing { passes } => {
                let trials = state.shard.share_len(claim.trials.clone(), record.combination_id);
                // A turn of several passes spends most of its time between them.
                if passes == 1 {
                    record.repeats.add(trials, batch.wall_time);
                }
                // It counts even if it measured nothing, so that the sweep always comes to an end.
                record.turns += 1;
                record.booked_at = None;
            }
        }
    }
}

/// The processor time that a combination's [repeatable trials](TimingRecord::repeatable_trials)
/// took.
fn repeatable_seconds(state: &State, index: usize) -> f64 {
    state.progress[index].tally().totals().seconds()
}
