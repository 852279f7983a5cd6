//! Trials that a runner takes many at a time, in the lanes of a vector.
//!
//! That is several times as fast as one by one. But it leaves no boards, and it does not show how
//! long a trial takes alone. So a row's time is its work, multiplied by the combination's unit
//! time.

use std::ops::Range;

use nqueens_plan::Layout;
use nqueens_registry::panics::catching_panics;
use nqueens_search::{Budget, Run, Runner};

use super::stopped::Stopped;
use crate::job::{Batch, Fingerprints, Job};
use crate::known::KEPT_OF_EACH_OUTCOME;
use crate::row::{FIBONACCI_MULTIPLIER, Row};
use crate::times::nanoseconds_at;

/// The seeds that a runner is given at once. They are enough to keep its lanes full, and few enough
/// for the results to stay in the cache.
const OFFERED: usize = 4096;

/// The size of the hash table of recent results. It takes 16 KiB, and so stays in the fastest
/// cache.
const SLOTS: usize = 1 << 9;

/// Whether `job` needs nothing of its trials but how they end.
pub(super) fn suits(job: &Job) -> bool {
    let needs_boards = match job.fingerprints {
        Fingerprints::None => false,
        Fingerprints::FirstFew => {
            job.trials.start < KEPT_OF_EACH_OUTCOME as u64 * job.shard.count()
        }
        Fingerprints::All => true,
    };
    let has_many_alike = !job.combination.deterministic && !job.combination.problem.varies();
    let needs_observer = job.keeps_curve || job.layout != Layout::default();
    // Until the unit time is known, the trials run one by one, which measures it.
    let can_time_rows = !job.keeps_rows || job.unit_time.is_some();
    has_many_alike && can_time_rows && !needs_observer && !needs_boards
}

/// Adds to `batch` as many of the first `trials` as the runner takes together. Returns the rest.
pub(super) fn run(
    runner: &mut dyn Runner,
    job: &Job,
    trials: Range<u64>,
    budget: &Budget,
    is_recalled: &dyn Fn() -> bool,
    batch: &mut Batch,
) -> Result<Range<u64>, Stopped> {
    let seed_of = job.combination.problem.seeds(job.seed);
    let share_from = |first| job.share_of(first..trials.end);
    let row_unit_time = job.unit_time.filter(|_| job.keeps_rows);
    let mut seeds = Vec::new();
    let mut runs = Vec::new();
    let mut next = trials.start;
    loop {
        seeds.clear();
        seeds.extend(share_from(next).take(OFFERED).map(&seed_of));
        runs.clear();
        let ran = catching_panics(|| runner.run_batch(&seeds, budget, &mut runs));
        record(&runs, row_unit_time, batch);
        next = share_from(next).nth(runs.len()).unwrap_or(trials.end);
        if let Err(cause) = ran {
            return Err(Stopped { trial: next, cause: Some(cause) });
        }
        if runs.is_empty() || is_recalled() {
            return Ok(next..trials.end);
        }
    }
}

/// An entry of the hash table of recent results.
#[derive(Clone)]
struct Slot<'a> {
    /// The [`key_of`] the result.
    key: u64,
    /// How many trials with this result are not yet in the tally.
    times: u64,
    run: &'a Run,
    /// Where the row of the first such trial is, among the batch's bytes.
    row: Range<u32>,
}

/// The key of an empty slot. No result has it, because a key never uses all 64 bits.
const NO_KEY: u64 = u64::MAX;

/// The whole of a `run` in one word, which is quick to compare. Only a short trial fits, but longer
/// ones seldom end alike.
#[inline]
fn key_of(run: &Run) -> Option<u64> {
    if run.backtracks.is_some() || run.reported.is_some() {
        return None;
    }
    // The counts take 56 bits, which leaves room for the stop.
    let counts_and_bits = [
        (run.steps, 14),
        (run.restarts, 9),
        (run.cost, 8),
        (run.solutions, 1),
        (run.evaluations, 24),
    ];
    let mut key = run.stop as u64;
    let mut excess = 0;
    for (count, bits) in counts_and_bits {
        key = (key << bits) | count;
        excess |= count >> bits;
    }
    (excess == 0).then_some(key)
}

/// Tallies the `runs`, and adds their rows if there is a unit time for those. Quick trials have few
/// distinct results, so equal ones are counted first and tallied once, and their row is copied.
///
/// Nearly every trial only adds one to a slot. All the rarer work is in other functions, so that
/// this loop keeps its values in registers.
#[inline(never)]
fn record(runs: &[Run], row_unit_time: Option<f64>, batch: &mut Batch) {
    let Some(first) = runs.first() else { return };
    let mut slots = [(); SLOTS].map(|()| Slot { key: NO_KEY, times: 0, run: first, row: 0..0 });
    for run in runs {
        let Some(key) = key_of(run) else {
            add_row(run, row_unit_time, batch);
            add_to_tally(run, 1, row_unit_time, batch);
            continue;
        };
        let hash = key.wrapping_mul(FIBONACCI_MULTIPLIER) >> (u64::BITS - SLOTS.ilog2());
        let slot = &mut slots[hash as usize];
        if slot.key == key {
            slot.times += 1;
            if row_unit_time.is_some() {
                batch.rows.extend_from_within(slot.row.start as usize..slot.row.end as usize);
            }
        } else {
            add_to_tally(slot.run, slot.times, row_unit_time, batch);
            *slot = Slot { key, times: 1, run, row: add_row(run, row_unit_time, batch) };
        }
    }
    for slot in slots.iter().filter(|slot| slot.times > 0) {
        add_to_tally(slot.run, slot.times, row_unit_time, batch);
    }
}

/// Adds the row of `run` if rows are kept, and returns where it is. A batch has at most one block
/// of rows, so 32 bits are plenty.
#[inline(never)]
fn add_row(run: &Run, row_unit_time: Option<f64>, batch: &mut Batch) -> Range<u32> {
    let start = batch.rows.len() as u32;
    if let Some(unit_time) = row_unit_time {
        Row::new(run, nanoseconds_at(unit_time, run.evaluations)).encode(&mut batch.rows);
    }
    start..batch.rows.len() as u32
}

/// Tallies so many trials that all ended like `run`.
#[inline(never)]
fn add_to_tally(run: &Run, times: u64, row_unit_time: Option<f64>, batch: &mut Batch) {
    if times == 0 {
        return;
    }
    batch.tally.record_many(run, times);
    if let Some(unit_time) = row_unit_time {
        let each = nanoseconds_at(unit_time, run.evaluations);
        batch.tally.nanoseconds += u128::from(each) * u128::from(times);
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Problem, Size};
    use nqueens_search::{Counts, Stop};

    use super::*;

    /// Some results that differ from one another in one bit of one count, or only in their stop.
    fn near_misses() -> Vec<Run> {
        let problem = Problem::new(Size::new(8, 8).unwrap());
        let no_board = problem.strip().view(&[]);
        let zero = Counts::default().finish(&problem, Stop::LocalMinimum, no_board, 0).unwrap();
        let mut runs = Vec::new();
        let mut add = |change: &dyn Fn(&mut Run)| {
            let mut run = zero;
            change(&mut run);
            runs.push(run);
        };
        for stop in Row::STOPS {
            add(&|run| run.stop = stop);
        }
        for bit in 0..40 {
            add(&|run| run.steps = 1 << bit);
            add(&|run| run.restarts = 1 << bit);
            add(&|run| run.evaluations = 1 << bit);
            add(&|run| run.cost = 1 << bit);
            add(&|run| run.solutions = 1 << bit);
            add(&|run| run.backtracks = Some(1 << bit));
        }
        runs
    }

    #[test]
    fn only_equal_results_share_a_row() {
        const UNIT_TIME: f64 = 3e-9;
        let runs = near_misses().repeat(3);
        let mut alone = Batch::default();
        for run in &runs {
            let nanoseconds = nanoseconds_at(UNIT_TIME, run.evaluations);
            alone.tally.record(run);
            alone.tally.nanoseconds += u128::from(nanoseconds);
            Row::new(run, nanoseconds).encode(&mut alone.rows);
        }

        let mut together = Batch::default();
        record(&runs, Some(UNIT_TIME), &mut together);
        assert_eq!(together.rows, alone.rows);
        assert_eq!(together.tally, alone.tally);
    }
}
