//! Tabu search.

use nqueens_metaheuristics::Tabu;

use super::introductions;
use super::local::{EITHER_MOVE, restarts_unless_patience};
use super::with::With;
use crate::algorithm::Algorithm;
use crate::parameter::{MAX_WHOLE, Parameter};

pub(super) fn algorithm() -> Algorithm {
    let tenure = Parameter::whole(
        "tenure",
        0..=MAX_WHOLE,
        "For this many steps, a queen may not go back to a square that it has left. The move is \
         still allowed if it gives the best board of the attempt.",
    );
    let patience = Parameter::whole(
        "patience",
        1..=MAX_WHOLE,
        "An attempt ends after this many consecutive steps without a new best board. With auto, \
         it is 10n for n queens.",
    );
    Algorithm::introduced("tabu", introductions::TABU, |config, _| {
        let tabu = Tabu::new()
            .with(config.moves(), Tabu::moves)
            .with(config.whole("tenure"), Tabu::tenure)
            .with(config.whole("patience"), Tabu::patience)
            .with(config.restarts(), Tabu::restarts);
        Ok(Box::new(tabu))
    })
    .with_moves("swap")
    .parameter(tenure.with_default("3"))
    .parameter(patience)
    .with_restarts(restarts_unless_patience())
    .tuned_over(&[("tenure", "0..2n"), ("patience", "1..100n"), EITHER_MOVE])
}
