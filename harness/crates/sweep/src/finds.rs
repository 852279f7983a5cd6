//! How often a combination's trials found each solution, in a sweep that records boards.
//!
//! The report uses it to show whether an algorithm prefers some solutions to others. Only small
//! boards have few enough solutions for that, so the counts are dropped once there are too many.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The most solutions that are told apart. The board of 10 rows has 724.
pub const MOST_SOLUTIONS: usize = 1_000;

/// A board that takes more bytes than this to write is not kept. It has over 30 queens.
const LONGEST_BOARD: usize = 128;

/// The number of trials that ended in each solution, by its text in `trials.csv`. It is `None` once
/// the solutions are too many, which does not depend on the order of the trials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finds(Option<BTreeMap<String, u64>>);

impl Default for Finds {
    fn default() -> Self {
        Self(Some(BTreeMap::new()))
    }
}

impl Finds {
    /// The trials of each solution that was found, unless there are too many solutions.
    pub fn by_solution(&self) -> Option<&BTreeMap<String, u64>> {
        self.0.as_ref()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().is_some_and(BTreeMap::is_empty)
    }

    pub(crate) fn record(&mut self, solution: &str, trials: u64) {
        let Some(finds) = &mut self.0 else { return };
        if let Some(count) = finds.get_mut(solution) {
            *count += trials;
        } else if finds.len() < MOST_SOLUTIONS && solution.len() <= LONGEST_BOARD {
            finds.insert(solution.to_owned(), trials);
        } else {
            self.0 = None;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        let Some(more) = &other.0 else {
            self.0 = None;
            return;
        };
        for (solution, &trials) in more {
            self.record(solution, trials);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(solutions: std::ops::Range<usize>) -> Finds {
        let mut finds = Finds::default();
        for solution in solutions {
            finds.record(&solution.to_string(), 1);
        }
        finds
    }

    #[test]
    fn parts_add_up_until_the_solutions_are_too_many() {
        let mut finds = of(0..600);
        finds.merge(&of(500..MOST_SOLUTIONS));
        let counts = finds.by_solution().unwrap();
        assert_eq!((counts["0"], counts["500"], counts.len()), (1, 2, MOST_SOLUTIONS));

        finds.merge(&of(MOST_SOLUTIONS..MOST_SOLUTIONS + 1));
        assert_eq!(finds.by_solution(), None);
        let mut small = of(0..1);
        small.merge(&finds);
        assert_eq!(small.by_solution(), None);
    }
}
