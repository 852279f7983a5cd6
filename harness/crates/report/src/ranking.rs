//! Orders the combinations of each problem by one measure, and tells real gaps from those that are
//! too close to call.
//!
//! # The test of one pair
//!
//! It is Welch's unpaired t-test on the logarithm of the measure. The standard errors come from the
//! delta method. The test uses only a quarter of the degrees of freedom, because running times have
//! long tails. A combination that solved nothing is credited with one success. If neither of the
//! two solved anything, their costs are tested instead.
//!
//! For times, the test asks whether the slower one takes more than
//! [`TIME_MARGIN`](crate::measure::TIME_MARGIN) longer. A smaller gap has a p-value of 1.
//!
//! Two exact values need no test. A combination with only one random trial is ranked, but it cannot
//! be tested. Neither kind of pair counts in the correction.
//!
//! # Many pairs
//!
//! A large sweep has many pairs of combinations, and some would seem to differ by chance alone. So
//! all the pairs that share a problem, in the whole sweep, are corrected together by Holm's method.
//! The result is that of `multipletests` in statsmodels. Each measure has its own correction, so
//! that times never change the ranking by evaluations.
//!
//! # What is left out
//!
//! A problem that has no solution is not ranked. The ranking by time also leaves out problems on
//! which nothing was solved, and times that cannot be compared.

mod gap;
mod problem;

use nqueens_stats::holm;

use self::gap::Test;
pub(crate) use self::gap::{Gap, SIGNIFICANCE_LEVEL};
pub(crate) use self::problem::{BestSetting, Pair, ProblemRanking};
use crate::lists::group_by;
use crate::measure::Measure;
use crate::study::{Entry, Study};

/// The number of pairs grows with the square of the number of combinations, and to test them all
/// would make the report slow. Beyond this many, only the pairs in the tables are tested. The
/// others count as p = 1, which can only make fewer gaps real.
pub(crate) const MAX_PAIRS: u64 = 100_000;

pub(crate) struct Ranking<'a> {
    pub(crate) measure: Measure,
    /// Every problem that may have a solution, with all its combinations.
    pub(crate) standings: Vec<Standing<'a>>,
    /// Those of them that can be ranked by the measure.
    pub(crate) problems: Vec<ProblemRanking<'a>>,
    /// The number of pairs of combinations that share a problem, and can be tested.
    pub(crate) testable_pairs: u64,
}

/// All the combinations of one problem, in order.
pub(crate) struct Standing<'a> {
    pub(crate) problem: &'a str,
    /// The best comes first. Those to which the measure does not apply come last.
    pub(crate) entries: Vec<&'a Entry<'a>>,
}

/// The test of a pair, before it is corrected.
struct Uncorrected {
    problem_index: usize,
    pair: Pair,
    p_value: f64,
    is_shown: bool,
}

impl<'a> Ranking<'a> {
    pub(crate) fn new(study: &'a Study<'a>, measure: Measure) -> Self {
        let solvable = study.measured().filter(|entry| !entry.is_unsolvable);
        let mut standings = Vec::new();
        let mut problems = Vec::new();
        for (problem, mut entries) in group_by(solvable, |entry| entry.problem.as_str()) {
            sort_best_first(&mut entries, measure);
            let places: Vec<_> =
                entries.iter().copied().filter(|entry| measure.applies_to(entry)).collect();
            // Where nothing was solved the order is by cost, which a ranking by time would only
            // repeat.
            let is_ranked = match measure {
                Measure::Evaluations => !places.is_empty(),
                Measure::Time => places.iter().any(|entry| entry.has_solved()),
            };
            if is_ranked {
                problems.push(ProblemRanking::new(problem, places, measure));
            }
            standings.push(Standing { problem, entries });
        }
        let testable_pairs = problems.iter().map(ProblemRanking::count_testable_pairs).sum();
        test_together(&mut problems, testable_pairs);
        Self { measure, standings, problems, testable_pairs }
    }

    pub(crate) fn of_problem(&self, problem: &str) -> Option<&ProblemRanking<'a>> {
        self.problems.iter().find(|ranked| ranked.problem == problem)
    }
}

/// Combinations that solved nothing come after the others, in order of their mean cost.
fn sort_best_first(entries: &mut [&Entry<'_>], measure: Measure) {
    let key = |entry: &Entry<'_>| {
        let per_solution = measure.per_solution(entry);
        let value = per_solution.or(entry.result.estimates.cost_mean);
        (!measure.applies_to(entry), per_solution.is_none(), value)
    };
    entries.sort_by(|left, right| {
        key(left).partial_cmp(&key(right)).unwrap_or(std::cmp::Ordering::Equal)
    });
}

/// The data decide which combinations are shown side by side, so the correction has to allow for
/// every one of the `testable_pairs`. Only the tests of the pairs that are shown are kept.
fn test_together(problems: &mut [ProblemRanking<'_>], testable_pairs: u64) {
    let mut tests = Vec::new();
    for (problem_index, problem) in problems.iter().enumerate() {
        let shown = problem.shown_pairs();
        let pairs = if testable_pairs <= MAX_PAIRS {
            problem.testable_pairs()
        } else {
            shown.iter().copied().collect()
        };
        for pair in pairs {
            if let Some(p_value) = problem.p_value(pair) {
                let is_shown = shown.contains(&pair);
                tests.push(Uncorrected { problem_index, pair, p_value, is_shown });
            }
        }
    }
    tests.sort_by(|left, right| left.p_value.total_cmp(&right.p_value));
    let p_values: Vec<f64> = tests.iter().map(|test| test.p_value).collect();
    let corrected_p_values = holm(&p_values, testable_pairs);

    for (index, test) in tests.into_iter().enumerate() {
        if test.is_shown {
            let pairs_left = testable_pairs - index as u64;
            let corrected = Test {
                p_value: test.p_value,
                corrected_p_value: corrected_p_values[index],
                level: SIGNIFICANCE_LEVEL / pairs_left as f64,
            };
            problems[test.problem_index].tests.insert(test.pair, corrected);
        }
    }
}
