//! The finding on which combination of a problem finds a solution in the least time.
//!
//! It follows the finding on evaluations. If the two name different combinations, a reader may
//! think that one of them is wrong. So this one then gives the times of both combinations, and the
//! reason.

use nqueens_text::show::{grouped, time};

use super::winner::{INCLUDES_FAILURES, doubt_about_lead};
use crate::analysis::Analysis;
use crate::measure::TIME_MARGIN;
use crate::ranking::{Gap, Pair, ProblemRanking};
use crate::study::Entry;

const WINNERS_DIFFER: &str = "The winners differ because ";

pub(super) fn finding(by_time: &ProblemRanking<'_>, analysis: &Analysis<'_>) -> Option<String> {
    let fastest = by_time.best();
    let name = fastest.quoted();
    let seconds = time(fastest.result.seconds_per_solution()?);
    let goal = fastest.goal();
    if by_time.places.len() == 1 {
        let mut sentence = format!("{name} took {seconds} per {goal}");
        if let Some((low, high)) = fastest.result.seconds_interval() {
            sentence += &format!(" (95% interval {} to {})", time(low), time(high));
        }
        return Some(format!("{sentence}. {INCLUDES_FAILURES}"));
    }

    let least_time = format!("took the least time per {goal}: {seconds}");
    let mut sentences = Vec::new();
    match place_of_cheapest(by_time, analysis) {
        None => {
            sentences.push(format!("On {}, {name} {least_time}.", by_time.problem));
            sentences.extend(doubt_about_lead(by_time));
        }
        Some(0) => {
            sentences.push(format!("It also {least_time}."));
            sentences.extend(doubt_about_lead(by_time));
            sentences.extend(on_last_disagreement(analysis));
        }
        Some(place) => {
            let cheapest = by_time.places[place];
            let its_seconds = time(cheapest.result.seconds_per_solution()?);
            sentences.push(format!("But {name} {least_time}."));
            sentences.push(format!("{} took {its_seconds}.", cheapest.quoted()));
            sentences.extend(doubt_about_pair(by_time, place));
            if let Some(reason) = why_faster(fastest, cheapest) {
                let is_real = by_time.is_real(Pair::with_best(place));
                let opening = if is_real { WINNERS_DIFFER } else { "" };
                sentences.push(format!("{opening}{reason}."));
            }
        }
    }
    Some(sentences.join(" "))
}

/// Where the combination with the fewest evaluations stands in the ranking by time.
fn place_of_cheapest(by_time: &ProblemRanking<'_>, analysis: &Analysis<'_>) -> Option<usize> {
    let cheapest = analysis.ranking.of_problem(by_time.problem)?.best();
    if cheapest.has_solved() { by_time.place_of(cheapest) } else { None }
}

/// The last problem on which some combination is really faster than the one with the fewest
/// evaluations.
fn on_last_disagreement(analysis: &Analysis<'_>) -> Vec<String> {
    for by_time in analysis.time_ranking.problems.iter().rev() {
        if let Some(place @ 1..) = place_of_cheapest(by_time, analysis)
            && by_time.is_real(Pair::with_best(place))
        {
            let fastest = by_time.best();
            let cheapest = by_time.places[place];
            let mut sentences = vec![format!(
                "On {}, {} took the fewest evaluations, but {} took the least time.",
                by_time.problem,
                cheapest.quoted(),
                fastest.quoted()
            )];
            let reason = why_faster(fastest, cheapest);
            sentences.extend(reason.map(|reason| format!("{WINNERS_DIFFER}{reason}.")));
            return sentences;
        }
    }
    Vec::new()
}

/// A sentence on why the fastest combination may not really be ahead, once it has been compared
/// with the one at `place`.
fn doubt_about_pair(by_time: &ProblemRanking<'_>, place: usize) -> Option<String> {
    let pair = Pair::with_best(place);
    if by_time.gap(pair) == Gap::Untested {
        Some("There are too few trials to test that gap.".to_owned())
    } else if !by_time.is_real(pair) {
        Some("These two are too close to call.".to_owned())
    } else if !by_time.is_real(Pair::with_best(1)) {
        let first = by_time.best().quoted();
        let second = by_time.places[1].quoted();
        Some(format!("The lead of {first} over {second} is too close to call."))
    } else {
        None
    }
}

/// There is nothing to explain if an evaluation takes about as long in both.
fn why_faster(fastest: &Entry<'_>, cheapest: &Entry<'_>) -> Option<String> {
    let name = fastest.quoted();
    if !fastest.counts_evaluations() {
        return Some(format!("{name} counts no evaluations"));
    }
    let more_evaluations =
        fastest.result.evaluations_per_solution()? / cheapest.result.evaluations_per_solution()?;
    let less_time =
        cheapest.result.seconds_per_solution()? / fastest.result.seconds_per_solution()?;
    let evaluation_speed = more_evaluations * less_time;
    if !evaluation_speed.is_finite() {
        return Some(format!(
            "{} spends its time on other work than evaluations",
            cheapest.quoted()
        ));
    }
    let need = if more_evaluations < 1.0 + TIME_MARGIN {
        "about as many evaluations".to_owned()
    } else {
        format!("{} times as many evaluations", rough(more_evaluations))
    };
    if evaluation_speed < 1.0 + TIME_MARGIN {
        return None;
    }
    let speed = rough(evaluation_speed);
    Some(format!("{name} needs {need}, but its evaluations are {speed} times as fast"))
}

/// A ratio of times is only good to about a tenth, so more digits would mislead.
fn rough(ratio: f64) -> String {
    if ratio < 10.0 { format!("{ratio:.1}") } else { grouped(ratio.round() as u64) }
}
