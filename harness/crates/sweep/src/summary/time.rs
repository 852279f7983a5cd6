//! Decides which of the measured times a summary shows.
//!
//! Times can be compared only if one kind of machine measured them, so times from different
//! machines are never added together. A summary has a *reference machine*, which is the kind that
//! has timed the most combinations. It gives the time of every trial at that machine's speed. A
//! combination that the reference machine never timed shows the time from another machine, and is
//! compared with no other. The rows of `trials.csv` stay as they were written.
//!
//! Stored formats 1 and 2 have wall-clock times. They are shown as they are, with no interval. Once
//! such a sweep is extended, the summary uses only the new processor times, as it does for a second
//! machine.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use nqueens_plan::Combination;
use nqueens_stats::{Effort, Moments, TimePerSuccess};

use crate::machine::{Machine, MachineId};
use crate::tally::Tally;
use crate::times::{self, Times, Timings};

static BROWSER: LazyLock<MachineId> = LazyLock::new(|| Machine::browser().id());

/// The time of all of a combination's trials.
#[derive(Clone, Copy, Debug)]
pub(super) struct CombinationTime {
    pub(super) seconds: f64,
    /// Missing unless the combination was timed in turns.
    pub(super) per_success: Option<TimePerSuccess>,
    /// Whether the reference machine timed it.
    pub(super) is_comparable: bool,
    /// Whether a web browser timed it, on the wall clock.
    pub(super) is_from_a_browser: bool,
    /// Whether some of the trials have the wall-clock times of stored format 1 or 2.
    pub(super) has_wall_clock_trials: bool,
}

impl CombinationTime {
    pub(super) fn new(
        combination: &Combination,
        tally: &Tally,
        times: &Times,
        reference: Option<MachineId>,
    ) -> Self {
        let stored_seconds = tally.seconds();
        let known_trials: u128 = times.iter().map(|(_, timings)| u128::from(timings.trials)).sum();
        let as_stored = Self {
            seconds: stored_seconds,
            per_success: None,
            is_comparable: false,
            is_from_a_browser: false,
            has_wall_clock_trials: known_trials < u128::from(tally.trials()),
        };
        let Some((machine, timings)) = best_timings(times, reference) else { return as_stored };
        let Some(unit_time) = timings.turns.price() else { return as_stored };

        let seconds = times.timeouts().charge(unit_time * times::work_in(tally));
        let is_from_a_browser = machine == *BROWSER;
        Self {
            seconds,
            per_success: per_success(combination, tally, timings, seconds),
            is_comparable: Some(machine) == reference && !is_from_a_browser,
            is_from_a_browser,
            ..as_stored
        }
    }
}

/// The machine that has timed the most combinations. Of equal ones, it is the one that timed for
/// longest.
pub(super) fn reference_machine<'a>(
    combinations: impl Iterator<Item = &'a Times>,
) -> Option<MachineId> {
    #[derive(Default)]
    struct Coverage {
        combinations: usize,
        seconds: f64,
    }
    let mut machines: BTreeMap<MachineId, Coverage> = BTreeMap::new();
    for (machine, timings) in combinations.flat_map(with_unit_time) {
        let coverage = machines.entry(machine).or_default();
        coverage.combinations += 1;
        coverage.seconds += timings.turns.seconds();
    }
    let best = machines.into_iter().max_by(|(_, one), (_, other)| {
        one.combinations.cmp(&other.combinations).then(one.seconds.total_cmp(&other.seconds))
    });
    best.map(|(machine, _)| machine)
}

/// The machines that have timed some work, with their timings.
fn with_unit_time(times: &Times) -> impl Iterator<Item = (MachineId, &Timings)> {
    times.iter().filter(|(_, timings)| timings.turns.price().is_some())
}

/// The timings of the `reference` machine, or else those with the most turns.
fn best_timings(times: &Times, reference: Option<MachineId>) -> Option<(MachineId, &Timings)> {
    with_unit_time(times)
        .max_by_key(|&(machine, timings)| (Some(machine) == reference, timings.turns.count()))
}

fn per_success(
    combination: &Combination,
    tally: &Tally,
    timings: &Timings,
    seconds: f64,
) -> Option<TimePerSuccess> {
    let successes = tally.successes();
    if combination.is_certain() {
        // It would never succeed, however often it ran.
        if successes == 0 {
            return None;
        }
        return TimePerSuccess::new(seconds, successes, &timings.turns, None);
    }
    let sampling = variation(tally, timings);
    TimePerSuccess::new(seconds, successes, &timings.turns, Some(sampling))
}

/// How much the trials differ from each other. Their own times show it best, where every trial has
/// one. Otherwise their evaluations show it, and failing that only their outcomes do.
fn variation(tally: &Tally, timings: &Timings) -> Effort {
    let successes = tally.successes();
    let failures = tally.failed.steps.count();
    if timings.solved.count() == successes && timings.failed.count() == failures {
        return Effort::new(timings.solved, timings.failed);
    }
    if tally.solved.evaluations.sum() > 0 || tally.failed.evaluations.sum() > 0 {
        return tally.effort();
    }
    let ones = |count| {
        let mut values = Moments::default();
        values.record_many(1, count);
        values
    };
    Effort::new(ones(successes), ones(failures))
}
