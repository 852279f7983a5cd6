//! The finding on which combination of a problem needs the fewest evaluations for a solution.

use nqueens_text::show::amount;

use crate::ranking::{Gap, Pair, ProblemRanking};

/// A reader does not expect the winner to fail more often than it succeeds. So the finding mentions
/// a success rate below this.
const SURPRISING_RATE: f64 = 0.5;

pub(super) const INCLUDES_FAILURES: &str = "This includes any failed trials.";

/// There is no winner if nothing was solved.
pub(super) fn finding(ranked: &ProblemRanking<'_>) -> Option<String> {
    let best = ranked.best();
    let name = best.quoted();
    let evaluations = amount(ranked.measure.per_solution(best)?);
    let goal = best.goal();
    if ranked.places.len() == 1 {
        return Some(format!(
            "{name} took {evaluations} evaluations per {goal}. {INCLUDES_FAILURES}"
        ));
    }
    let problem = ranked.problem;
    let mut sentences = vec![format!(
        "On {problem}, {name} took the fewest evaluations per {goal}: {evaluations}."
    )];
    if best.success_rate() < SURPRISING_RATE {
        let share = best.percent_solved();
        sentences.push(format!("This includes its failed trials, and it solved only {share}."));
    } else {
        sentences.push(INCLUDES_FAILURES.to_owned());
    }
    sentences.extend(doubt_about_lead(ranked));
    Some(sentences.join(" "))
}

/// A sentence on why the best of several combinations may not really be ahead of the others.
pub(super) fn doubt_about_lead(ranked: &ProblemRanking<'_>) -> Option<String> {
    // A combination that is further behind may still be close, if its interval is wide.
    let mut pairs = (1..ranked.places.len()).map(Pair::with_best);
    let doubtful = pairs.find(|&pair| !ranked.is_real(pair))?;
    let other = ranked.places[doubtful.behind].quoted();
    match ranked.gap(doubtful) {
        Gap::Real { .. } | Gap::Exact => None,
        Gap::TooClose { .. } | Gap::WithinMargin => {
            Some(format!("Its lead over {other} is too close to call."))
        }
        Gap::Equal => Some(format!("{other} took exactly as many.")),
        Gap::Untested => Some(format!("There are too few trials to test its lead over {other}.")),
    }
}
