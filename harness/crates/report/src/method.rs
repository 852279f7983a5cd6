//! The paragraphs that end the report, and say how its intervals and tests were made.
//!
//! Each paragraph first says what the result means, and then names the method, so that a reader can
//! look it up or cite it.

use nqueens_text::show::{counted, grouped};

use crate::analysis::Analysis;
use crate::phrases::time_margin;
use crate::ranking::{MAX_PAIRS, Ranking, SIGNIFICANCE_LEVEL};

const ON_INTERVALS: &str = "Every interval is a 95% confidence interval. A success rate has \
    Wilson's interval, and a mean has Student's t interval. The interval of evaluations per \
    solution combines those two.";

const ON_CLOSE_GAPS: &str = "A gap that is not called real is too close to call. That does not \
    mean that the two are equal. The report may say how many trials would settle it. If the gap \
    is as large as it seems, that many trials would show it four times out of five.";

const ON_TIMES: &str = "A time is the processor time of a trial that runs alone. Its interval \
    allows for the luck of the trials, and for changes in the computer's speed.";

pub(crate) fn paragraphs(analysis: &Analysis<'_>) -> Vec<String> {
    let Analysis { ranking, time_ranking, .. } = analysis;
    let mut paragraphs = vec![on_intervals(ranking)];
    if ranking.testable_pairs > 0 {
        paragraphs.push(on_tests(ranking.testable_pairs));
        paragraphs.push(ON_CLOSE_GAPS.to_owned());
    }
    if !time_ranking.problems.is_empty() {
        paragraphs.push(on_times(time_ranking.testable_pairs));
    }
    if ranking.testable_pairs.max(time_ranking.testable_pairs) > MAX_PAIRS {
        paragraphs.push(format!(
            "This sweep has more than {} pairs, so only those in the tables were tested. The \
             others count as p = 1 in the correction. So a few real gaps may be shown as too \
             close to call.",
            grouped(MAX_PAIRS)
        ));
    }
    paragraphs
}

fn on_intervals(ranking: &Ranking<'_>) -> String {
    let mut entries = ranking.standings.iter().map(|standing| standing.entries[0]);
    let has_random_instances = entries.any(|entry| entry.combination.problem.draw().is_some());
    let on_chance = if has_random_instances {
        "Each trial has its own random instance. Every algorithm gets the same instances."
    } else {
        "An algorithm that makes no random choices runs only one trial, so only its time has an \
         interval."
    };
    format!("{ON_INTERVALS} {on_chance}")
}

fn on_tests(testable_pairs: u64) -> String {
    format!(
        "Two combinations are compared only if they have the same problem. The test is Welch's \
         unpaired t-test, on the logarithm of their evaluations per solution. If neither found a \
         solution, the test is on their costs. Among many pairs, some would seem to differ by \
         chance alone. So the p-values are corrected by Holm's method, for the {} of this sweep. \
         A gap is called real if its corrected p-value is below {SIGNIFICANCE_LEVEL}.",
        counted(testable_pairs, "pair")
    )
}

fn on_times(testable_pairs: u64) -> String {
    if testable_pairs == 0 {
        return ON_TIMES.to_owned();
    }
    format!(
        "{ON_TIMES} Two times are compared by Welch's test on their logarithms. The test asks \
         whether the slower combination takes more than {} longer, because even equal work can \
         differ by that much. These tests get their own Holm's correction, for {}.",
        time_margin(),
        counted(testable_pairs, "pair")
    )
}
