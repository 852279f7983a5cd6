//! Notices when a program's steps are really the boards that it evaluated.
//!
//! A climber that scans all its moves evaluates the same number of boards in each step. So its
//! counts differ by multiples of that number, as 169, 225 and 281 do on 8x8. The audit divides such
//! counts by that number. If large counts have no such pattern, it leaves them out of the tests.

use std::collections::BTreeMap;

use nqueens_board::Strip;

use crate::cost_unit::all_pairs;
use crate::measures::{Measure, Measures};

/// A scan may also evaluate the board that it starts from, and the one that it chooses.
const MOST_EXTRA_PER_SCAN: u64 = 2;

/// How often each count of steps was seen, among the failed trials and among the solved ones.
#[derive(Default)]
pub(crate) struct StepCounts {
    failed: BTreeMap<u64, u64>,
    solved: BTreeMap<u64, u64>,
}

impl StepCounts {
    pub(crate) fn record(&mut self, solved: bool, steps: u64) {
        let counts = if solved { &mut self.solved } else { &mut self.failed };
        *counts.entry(steps).or_default() += 1;
    }

    /// Adds the steps to `measures`. If they were evaluations, it returns how many make one step.
    pub(crate) fn add_to(&self, measures: &mut Measures, strip: Strip) -> Option<u64> {
        let per_step = self.evaluations_per_step(strip);
        for (solved, counts) in [(false, &self.failed), (true, &self.solved)] {
            for (&steps, &trials) in counts {
                measures[Measure::Steps { solved }]
                    .record_many(steps / per_step.unwrap_or(1), trials);
            }
        }
        per_step
    }

    fn evaluations_per_step(&self, strip: Strip) -> Option<u64> {
        let mut divisor = 0;
        for counts in [&self.failed, &self.solved] {
            for (lower, higher) in counts.keys().zip(counts.keys().skip(1)) {
                divisor = greatest_common_divisor(divisor, higher - lower);
            }
        }
        let squares = u64::from(strip.rows()) * u64::from(strip.columns());
        let swaps = all_pairs(strip.columns());
        let is_scan = |scan: &u64| (*scan..=scan + MOST_EXTRA_PER_SCAN).contains(&divisor);
        // A climber that is stuck may use up its sideways moves, which also leaves one wide gap.
        let has_enough_values = self.failed.len() + self.solved.len() >= 3;
        let is_any_scan = [strip.moves(), squares, swaps].iter().any(is_scan);
        (strip.columns() >= 4 && has_enough_values && is_any_scan).then_some(divisor)
    }
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
