//! The searches that repair one attacked queen at a time.

use nqueens_hill_climbing::{MinConflicts, Start, SwapRepair};

use super::introductions;
use super::local::EITHER_MOVE;
use super::with::With;
use crate::algorithm::Algorithm;
use crate::parameter::{MAX_WHOLE, Parameter};

const STARTS: &[(&str, Start)] = &[("greedy", Start::Greedy), ("random", Start::Random)];

pub(super) fn algorithms() -> Vec<Algorithm> {
    vec![
        with_attempts(min_conflicts()),
        with_attempts(swap_repair().without_moves("always swaps; for shifts, use min-conflicts")),
    ]
}

fn min_conflicts() -> Algorithm {
    let start = Parameter::choice(
        "start",
        STARTS,
        "With greedy, the first board already avoids most attacks. With random, its queens are \
         placed at random.",
    );
    let noise = Parameter::real(
        "noise",
        0.0..=1.0,
        "With this chance, the search makes a random move instead of the best one.",
    );
    Algorithm::introduced("min-conflicts", introductions::MIN_CONFLICTS, |config, _| {
        let solver = MinConflicts::new()
            .with(config.moves(), MinConflicts::moves)
            .with(config.choice("start", STARTS), MinConflicts::start)
            .with(config.real("noise"), MinConflicts::noise)
            .with(config.whole("patience"), MinConflicts::patience)
            .with(config.restarts(), MinConflicts::restarts);
        Ok(Box::new(solver))
    })
    .with_moves("shift")
    .parameter(start.with_default("greedy"))
    .parameter(noise.with_default("0"))
    .tuned_over(&[("noise", "0..0.3"), ("start", "greedy,random"), EITHER_MOVE])
}

fn swap_repair() -> Algorithm {
    Algorithm::introduced("swap-repair", introductions::SWAP_REPAIR, |config, _| {
        let solver = SwapRepair::new()
            .with(config.whole("patience"), SwapRepair::patience)
            .with(config.restarts(), SwapRepair::restarts);
        Ok(Box::new(solver))
    })
}

/// Adds the parameters that both searches have.
fn with_attempts(algorithm: Algorithm) -> Algorithm {
    let help = "An attempt ends after this many consecutive steps without a new best board. With \
                auto, the number grows with the board.";
    algorithm
        .parameter(Parameter::whole("patience", 1..=MAX_WHOLE, help))
        .with_restarts(Parameter::restarts().with_default("unlimited"))
        .tuned_over(&[("patience", "1..100n")])
}
