//! The measured times of a combination.
//!
//! A time always means the processor time of a trial that runs alone. Three words are used for it
//! here:
//!
//! - The *work* of a trial is its evaluations, plus one.
//! - A *turn* is a short stretch in which one thread runs trials of one combination, and is timed.
//! - The *unit time* is the seconds that one unit of work takes: the time of all the turns, divided
//!   by their work.
//!
//! The time of a combination is the work of all its trials, multiplied by its unit time. So it does
//! not matter how the trials were run:
//!
//! | Case | How it is timed |
//! |---|---|
//! | A trial of 10 µs or more | On its own |
//! | Shorter trials | In blocks of about 10 µs. Each row gets a share of its block's time, by its work |
//! | Trials that run in batches, or are observed (`--curves`, `--history`) | Some of them run again, one by one and unobserved, which gives the unit time |
//! | Trials of under 10 µs with `--boards`, and some with `--timeout` | In the same way, because these flags make each trial read the clock. The repeats do not read it |
//! | A trial that meets its time limit | It counts as at least the limit, even if it slept or waited |
//! | A deterministic algorithm | Its one trial runs again several times, unless it takes over 0.1 s |
//! | A combination that finishes before the others | Some of its trials run again now and then, until the sweep ends |
//!
//! A trial that runs again is only timed, and is never counted twice. A row keeps the time that it
//! got when it ran, but the summary uses all the turns. So the mean of the rows can differ from
//! `seconds_mean`.
//!
//! Each kind of machine has its own unit time, so the times of two kinds are never added together.

use std::time::Duration;

use nqueens_stats::{Moments, Turns};
use serde::{Deserialize, Serialize};

use crate::machine::MachineId;
use crate::tally::Tally;

/// In a trial that is shorter than this, reading the clock a few times would change its time
/// noticeably.
pub(crate) const SHORT_TRIAL: Duration = Duration::from_micros(10);
/// The least length of a turn in which trials run only to be timed, in seconds. In a shorter one,
/// cold caches would show.
pub(crate) const TURN_SECONDS: f64 = 0.5e-3;
/// The most passes over the same trials in one such turn. Each further pass needs a pause that
/// makes the processor forget the last, and that pause can take far longer than the trials.
const MAX_PASSES: u64 = 4;
/// Trials that hold their thread for more seconds than this get only one pass. They may use little
/// processor time because they wait, and the user would have to wait for each pass too.
const MAX_WALL_SECONDS_OF_A_PASS: f64 = 0.02;

/// The passes that fill a turn, over trials that together take so many `seconds` of processor time,
/// and so many `wall_seconds`.
pub(crate) fn passes_for(seconds: f64, wall_seconds: f64) -> u64 {
    if wall_seconds > MAX_WALL_SECONDS_OF_A_PASS {
        return 1;
    }
    ((TURN_SECONDS / seconds) as u64).clamp(1, MAX_PASSES)
}

/// The units of work in a trial: its evaluations, and one more because a solver need not count any.
#[inline]
pub(crate) fn work_of(evaluations: u64) -> f64 {
    evaluations as f64 + 1.0
}

/// The time of a trial with so many `evaluations`, at this `unit_time`.
#[inline]
pub(crate) fn nanoseconds_at(unit_time: f64, evaluations: u64) -> u64 {
    // Adding a half rounds to the nearest, and is quicker than `round`.
    (unit_time * 1e9 * work_of(evaluations) + 0.5) as u64
}

/// The [work](work_of) of all the trials in `tally`.
pub(crate) fn work_in(tally: &Tally) -> f64 {
    tally.solved.evaluations.sum() as f64
        + tally.failed.evaluations.sum() as f64
        + tally.trials() as f64
}

/// What one machine has measured of one combination.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timings {
    /// The trials that it ran for their outcomes.
    pub(crate) trials: u64,
    pub(crate) turns: Turns,
    /// The nanoseconds of each trial that found a solution. Only a solver that is not built in has
    /// them, because it may count no evaluations to show how much its trials vary.
    #[serde(default, skip_serializing_if = "is_empty")]
    pub(crate) solved: Moments,
    /// The same for the other trials.
    #[serde(default, skip_serializing_if = "is_empty")]
    pub(crate) failed: Moments,
    #[serde(default, skip_serializing_if = "Timeouts::is_empty")]
    pub(crate) timeouts: Timeouts,
}

/// The trials that met their time limit. The turns hold only the time that they really used, so
/// that the unit time is that of real work.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timeouts {
    /// The sum of their limits.
    limit_seconds: f64,
    /// The part of it that they did not use, because they slept or waited.
    unused_seconds: f64,
}

impl Timeouts {
    pub(crate) fn record(&mut self, limit: Duration, used: Duration) {
        self.limit_seconds += limit.as_secs_f64();
        self.unused_seconds += limit.saturating_sub(used).as_secs_f64();
    }

    /// The time of a combination with these timeouts, whose work took so many `seconds`.
    pub(crate) fn charge(self, seconds: f64) -> f64 {
        (seconds + self.unused_seconds).max(self.limit_seconds)
    }

    fn merge(&mut self, other: Self) {
        self.limit_seconds += other.limit_seconds;
        self.unused_seconds += other.unused_seconds;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.limit_seconds == 0.0
    }
}

fn is_empty(values: &Moments) -> bool {
    values.count() == 0
}

impl Timings {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.trials = self.trials.saturating_add(other.trials);
        self.turns.merge(&other.turns);
        self.solved.merge(&other.solved);
        self.failed.merge(&other.failed);
        self.timeouts.merge(other.timeouts);
    }
}

/// What each machine has measured of one combination. Trials of stored formats 1 and 2 have no part
/// in it, because their times are wall-clock times.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Times(Vec<OnMachine>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct OnMachine {
    machine: MachineId,
    timings: Timings,
}

impl Times {
    /// Whether no machine has measured anything.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds everything that `other` has, machine by machine.
    pub fn merge(&mut self, other: &Self) {
        for (machine, timings) in other.iter() {
            self.add(machine, timings);
        }
    }

    pub(crate) fn add(&mut self, machine: MachineId, timings: &Timings) {
        match self.0.iter_mut().find(|own| own.machine == machine) {
            Some(own) => own.timings.merge(timings),
            None => {
                // Nearly every combination has one machine, and a grid can have very many
                // combinations.
                self.0.reserve_exact(1);
                self.0.push(OnMachine { machine, timings: timings.clone() });
            }
        }
    }

    pub(crate) fn on(&self, machine: MachineId) -> Option<&Timings> {
        self.0.iter().find(|own| own.machine == machine).map(|own| &own.timings)
    }

    /// The unit time on `machine`. It is `None` until enough has been timed. The first few trials
    /// of a combination need not be typical.
    pub(crate) fn unit_time_on(&self, machine: MachineId) -> Option<f64> {
        let turns = &self.on(machine)?.turns;
        if turns.seconds() < TURN_SECONDS {
            return None;
        }
        turns.price()
    }

    /// The timeouts of all the machines. A limit is the same on each.
    pub(crate) fn timeouts(&self) -> Timeouts {
        let mut all = Timeouts::default();
        for own in &self.0 {
            all.merge(own.timings.timeouts);
        }
        all
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (MachineId, &Timings)> {
        self.0.iter().map(|own| (own.machine, &own.timings))
    }
}
