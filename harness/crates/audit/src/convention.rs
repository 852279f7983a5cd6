//! The ways in which correct programs count their steps and restarts.
//!
//! One program counts the start of an attempt as a step, and another does not. One counts its last
//! look for a move, which finds none. One counts its first attempt as a restart. None of them is
//! wrong. So a candidate fits if it does so under any of these conventions, and the verdict names
//! that convention.
//!
//! Programs also differ in other ways. [`crate::steps`] handles evaluations that are given as
//! steps, and [`crate::cost_unit`] handles other kinds of cost.

use std::ops::{Add, Mul};

use crate::measures::{Measure, Measures};
use crate::trials::Trials;

/// The steps and restarts of a trial, or their means over some trials.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts<T> {
    pub(crate) steps: T,
    pub(crate) restarts: T,
}

/// What a program counts that we do not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convention {
    /// The first attempt counts as a restart.
    first_attempt: bool,
    /// The start of an attempt counts as a step. Counting every pass through the loop is the same.
    start: bool,
    /// The last scan of a failed attempt, which finds no move, counts as a step.
    last_scan: bool,
}

impl Convention {
    /// The conventions that a program may follow, beginning with ours. Only a climber that `scans`
    /// all its moves has a start and a last scan to count.
    pub(crate) fn all(scans: bool) -> Vec<Self> {
        let if_it_scans: &[bool] = if scans { &[false, true] } else { &[false] };
        let mut conventions = Vec::new();
        for first_attempt in [false, true] {
            for &start in if_it_scans {
                for &last_scan in if_it_scans {
                    conventions.push(Self { first_attempt, start, last_scan });
                }
            }
        }
        conventions
    }

    /// Whether the trials have every count that it changes. Otherwise a simpler one is just as
    /// good.
    pub(crate) fn changes(self, trials: &Trials, measures: &Measures) -> bool {
        let is_known = |measure| {
            measures[measure].count() > 0
                || trials.printed.is_some_and(|printed| printed.mean(measure).is_some())
        };
        let has_steps = [true, false].into_iter().any(|solved| is_known(Measure::Steps { solved }));
        (has_steps || !(self.start || self.last_scan))
            && (measures.has_restarts() || !self.first_attempt)
    }

    /// Converts our counts of a trial to this convention. It is linear, so it converts means too.
    pub(crate) fn count<T>(self, solved: bool, ours: Counts<T>) -> Counts<T>
    where
        T: Copy + From<bool> + Add<Output = T> + Mul<Output = T>,
    {
        let one = T::from(true);
        let attempts = ours.restarts + one;
        let failed_attempts = ours.restarts + T::from(!solved);
        let extra_steps =
            attempts * T::from(self.start) + failed_attempts * T::from(self.last_scan);
        Counts {
            steps: ours.steps + extra_steps,
            restarts: ours.restarts + T::from(self.first_attempt),
        }
    }

    /// In how many ways it differs from ours.
    pub(crate) fn assumptions(self) -> u8 {
        u8::from(self.first_attempt) + u8::from(self.start) + u8::from(self.last_scan)
    }

    /// What it assumes, unless it is ours.
    pub(crate) fn assumption(self) -> Option<String> {
        let mut clauses = Vec::new();
        if self.start {
            clauses.push("the start of an attempt counts as a step");
        }
        if self.last_scan {
            clauses.push("a failed attempt counts its last look for a move as a step");
        }
        if self.first_attempt {
            clauses.push("the first attempt counts as a restart");
        }
        (!clauses.is_empty()).then(|| clauses.join(" and "))
    }
}
