//! Which solutions each search favours.
//!
//! A search is not a uniform sampler: more starts lead to some solutions than to others. A sweep
//! that records boards counts how often each solution was found. `summary.json` has those counts as
//! `finds`, in the `tally` of each combination. Here they are compared with the list of all the
//! solutions, so a solution that was never found counts too.
//!
//! A combination is shown only if all of these hold:
//!
//! - Its problem has at most [`MOST_SOLUTIONS`] solutions, and at most [`MOST_QUEENS_TO_PLACE`]
//!   queens to place.
//! - It has five successes for each solution. The test needs that many.
//! - All its trials have the same problem, and each looks for one solution. That leaves out random
//!   instances and `goal=all`.
//!
//! The test is Pearson's chi-squared test, with Holm's correction for the number of combinations.

use std::collections::HashMap;

use nqueens_board::Problem;
use nqueens_plan::Instances;
use nqueens_stats::{holm, uniformity};
use nqueens_sweep::board_as_text;
use nqueens_sweep::finds::MOST_SOLUTIONS;

use crate::ranking::SIGNIFICANCE_LEVEL;
use crate::study::{Entry, Study};

/// With more queens than this to place, listing the solutions could hold up the report.
const MOST_QUEENS_TO_PLACE: usize = 14;

/// How one combination's successes are spread over the solutions.
pub(crate) struct Spread<'a> {
    pub(crate) entry: &'a Entry<'a>,
    /// Every solution, in the order of `count --list`.
    pub(crate) finds: Vec<Find>,
    /// The p-value of the test that all solutions have the same chance, after the correction.
    pub(crate) p_value: f64,
}

/// A solution, and the number of trials that found it.
pub(crate) struct Find {
    pub(crate) board: String,
    pub(crate) trials: u64,
}

impl Spread<'_> {
    /// The trials that each solution would expect from a uniform search.
    pub(crate) fn even_share(&self) -> f64 {
        self.entry.result.successes() as f64 / self.finds.len() as f64
    }

    pub(crate) fn is_uneven(&self) -> bool {
        self.p_value < SIGNIFICANCE_LEVEL
    }

    /// The first of the solutions that were found most often.
    pub(crate) fn favourite(&self) -> &Find {
        self.finds.iter().rev().max_by_key(|find| find.trials).expect("there are solutions")
    }

    /// The first of the solutions that were found least often.
    pub(crate) fn rarest(&self) -> &Find {
        self.finds.iter().min_by_key(|find| find.trials).expect("there are solutions")
    }
}

/// The spread of each combination that can be tested.
pub(crate) fn spreads<'a>(study: &'a Study<'a>) -> Vec<Spread<'a>> {
    let mut lists = HashMap::new();
    let mut spreads = Vec::new();
    for entry in study.measured().filter(|entry| entry.has_solved() && !entry.seeks_all()) {
        // The test needs trials that are independent.
        if entry.result.dependence.is_some() {
            continue;
        }
        let tally = entry.result.tally.totals();
        let Some(found) = tally.finds.by_solution().filter(|found| !found.is_empty()) else {
            continue;
        };
        let list =
            lists.entry(&entry.combination.problem).or_insert_with(|| solutions(study, entry));
        let Some(list) = list else { continue };

        let counts: Vec<u64> =
            list.iter().map(|board| found.get(board).copied().unwrap_or(0)).collect();
        let all_finds: u128 = counts.iter().map(|&count| u128::from(count)).sum();
        if all_finds != u128::from(tally.successes()) {
            continue;
        }
        let Some(p_value) = uniformity(&counts) else { continue };
        let mut finds = Vec::new();
        for (board, trials) in list.iter().zip(counts) {
            finds.push(Find { board: board.clone(), trials });
        }
        spreads.push(Spread { entry, finds, p_value });
    }
    let p_values: Vec<f64> = spreads.iter().map(|spread| spread.p_value).collect();
    for (spread, corrected) in spreads.iter_mut().zip(holm(&p_values, p_values.len() as u64)) {
        spread.p_value = corrected;
    }
    spreads
}

/// Every solution of a combination's problem, if they are few.
fn solutions(study: &Study<'_>, entry: &Entry<'_>) -> Option<Vec<String>> {
    let problem = shared_problem(study, entry)?;
    if problem.queens() as usize - problem.fixed().len() > MOST_QUEENS_TO_PLACE {
        return None;
    }
    let solutions = nqueens_exact::solutions(problem).ok()?.take(MOST_SOLUTIONS + 1);
    let list: Vec<String> = solutions.map(|solution| board_as_text(solution.view())).collect();
    (list.len() <= MOST_SOLUTIONS).then_some(list)
}

/// The problem of a combination, unless each trial draws its own.
fn shared_problem(study: &Study<'_>, entry: &Entry<'_>) -> Option<Problem> {
    let problem = &entry.combination.problem;
    match problem.instances(problem.given(study.setups)).ok()? {
        Instances::Same(problem) | Instances::Started(problem, _) => Some(problem),
        Instances::Drawn(_) => None,
    }
}
