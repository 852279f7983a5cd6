//! Says in plain sentences how the trials differ from a climber, and what that climber does.

use nqueens_landscape::{Climber, Moves};
use nqueens_search::Restarts;
use nqueens_text::show::{amount, counted, grouped, percent};

use crate::fit::Difference;
use crate::measures::Measure;

pub(crate) const ALL_PERMUTATIONS: &str = "No two queens share a row on any of your boards. So \
    your program probably swaps rows, as with moves=swap.";

/// Says what the program does, and then what the candidate does. `correct` is the candidate's name
/// in the sentence.
pub(crate) fn reason(difference: Difference, correct: &str) -> String {
    match difference {
        Difference::Measure { measure, above: Some(value), observed, expected } => {
            on_share_above(measure, value, observed, expected, correct)
        }
        Difference::Measure { measure, above: None, observed, expected } => {
            on_mean(measure, observed, expected, correct)
        }
        Difference::BetterMoves { moves, boards } => {
            let boards = counted(boards, "failed board");
            let noun = move_noun(moves);
            format!(
                "A {noun} would still lower the cost of {boards}. {correct} never stops on such a \
                 board."
            )
        }
        Difference::Permutations { are_all: true } => {
            format!("{ALL_PERMUTATIONS} {correct} often ends with two queens on one row.")
        }
        Difference::Permutations { are_all: false } => {
            "Two queens share a row on some of your boards. That never happens if queens only \
             swap their rows."
                .to_owned()
        }
        Difference::Lean => format!(
            "Your last boards favour one side. {correct} treats all rows and columns alike."
        ),
    }
}

/// For a test that compared the shares of the trials that are above `value`.
fn on_share_above(
    measure: Measure,
    value: u64,
    observed: f64,
    expected: f64,
    correct: &str,
) -> String {
    let trials = match measure {
        Measure::Steps { solved } | Measure::Restarts { solved } => trials_that(solved),
        Measure::Success | Measure::FinalCost => trials_that(false),
    };
    let did = match measure {
        Measure::Steps { .. } => format!("took more than {}", counted(value, "step")),
        Measure::Restarts { .. } if value == 0 => "restarted".to_owned(),
        Measure::Restarts { .. } => format!("restarted more than {}", counted(value, "time")),
        Measure::Success | Measure::FinalCost => {
            format!("ended with a cost above {}", grouped(value))
        }
    };
    let observed = show_share(observed);
    let expected = show_share(expected);
    format!("Of your {trials}, {observed} {did}. {correct} {did} in {expected} of them.")
}

fn on_mean(measure: Measure, observed: f64, expected: f64, correct: &str) -> String {
    let observed = show_mean(measure, observed);
    let expected = show_mean(measure, expected);
    match measure {
        Measure::Success => {
            format!("Your program solves {observed} of its trials. {correct} solves {expected}.")
        }
        Measure::Steps { solved } => format!(
            "Your {} take {observed} steps on average. {correct} takes {expected}.",
            trials_that(solved)
        ),
        Measure::Restarts { solved } => format!(
            "Your {} restart {observed} times on average. {correct} restarts {expected} times.",
            trials_that(solved)
        ),
        Measure::FinalCost => format!(
            "Your failed trials end with a cost of {observed} on average. {correct} ends with \
             {expected}."
        ),
    }
}

fn trials_that(solved: bool) -> &'static str {
    if solved { "successful trials" } else { "failed trials" }
}

fn move_noun(moves: Moves) -> &'static str {
    if moves == Moves::Swap { "swap" } else { "move" }
}

fn show_share(share: f64) -> String {
    if share == 0.0 { "none".to_owned() } else { format!("{}%", percent(share)) }
}

pub(crate) fn show_mean(measure: Measure, mean: f64) -> String {
    if measure == Measure::Success { format!("{}%", percent(mean)) } else { amount(mean) }
}

/// What a climber does, as in "takes one of the best moves at random".
pub(crate) fn behaviour(climber: Climber) -> String {
    let noun = move_noun(climber.move_kind());
    let mut behaviour = match (climber.picks_best(), climber.picks_at_random()) {
        _ if !climber.scans() => format!("tries random {noun}s until one helps"),
        (true, true) => format!("takes one of the best {noun}s at random"),
        (true, false) => format!("takes the first of the best {noun}s"),
        (false, true) => format!("takes any improving {noun} at random"),
        (false, false) => format!("takes the first improving {noun}"),
    };
    if climber.sideways_limit() > 0 {
        let moves = counted(climber.sideways_limit().into(), "consecutive sideways move");
        behaviour += &format!(", with up to {moves}");
    }
    if climber.restart_limit() != Restarts::AtMost(0) {
        behaviour += ", and restarts when it is stuck";
    }
    behaviour
}
