//! The hill climbers.

use nqueens_hill_climbing::{HillClimb, Order, RandomNeighbour};

use super::introductions;
use super::local::EITHER_MOVE;
use super::with::With;
use crate::algorithm::{Algorithm, Config, Maker};
use crate::introduction::Introduction;
use crate::parameter::{MAX_WHOLE, Parameter};

const ORDERS: &[(&str, Order)] =
    &[("outward", Order::Outward), ("top-down", Order::TopDown), ("random", Order::Random)];

/// A hill climber that takes the first of equal moves soon goes round in a cycle. The study in
/// `results/4-sideways-limit` measured no gain from a larger limit on its sideways moves.
const USEFUL_SIDEWAYS: u64 = 10;

pub(super) fn algorithms() -> Vec<Algorithm> {
    let random_best = climber("random-best", introductions::RANDOM_BEST, |config| {
        configured(HillClimb::random_best(), config)
    });
    let stochastic = climber("stochastic", introductions::STOCHASTIC, |config| {
        configured(HillClimb::stochastic(), config)
    });
    let first_choice = climber("first-choice", introductions::FIRST_CHOICE, |config| {
        configured(HillClimb::first_choice(), config)
    });
    vec![
        steepest(),
        random_best.aliases(&["hill-climbing"]),
        stochastic,
        first_choice.with_advice(advice_on_first_ties),
        random_neighbour(),
    ]
}

/// `steepest`, with the three names that give it sideways moves, restarts or both.
fn steepest() -> Algorithm {
    const SIDEWAYS: (&str, &str) = ("sideways", "10");
    const RESTARTS: (&str, &str) = ("restarts", "unlimited");
    climber("steepest", introductions::STEEPEST, |config| configured(HillClimb::steepest(), config))
        .with_advice(advice_on_first_ties)
        .aliases(&["default", "na"])
        .preset("sideways-move", introductions::SIDEWAYS_MOVE, &[SIDEWAYS])
        .preset("random-restart", introductions::RANDOM_RESTART, &[RESTARTS])
        .preset(
            "random-restart-sways-move",
            introductions::RANDOM_RESTART_SIDEWAYS,
            &[RESTARTS, SIDEWAYS],
        )
        .aliases(&["random-restart-sideways"])
}

fn random_neighbour() -> Algorithm {
    let help =
        "An attempt ends when this many consecutive moves were tried, and none lowered the cost.";
    let maker = Maker::RandomNeighbour(|config| {
        RandomNeighbour::new()
            .with(config.moves(), RandomNeighbour::moves)
            .with(config.whole("patience"), RandomNeighbour::patience)
            .with(config.restarts(), RandomNeighbour::restarts)
    });
    Algorithm::made_by("random-neighbour", introductions::RANDOM_NEIGHBOUR, maker)
        .aliases(&["random-neighbor"])
        .tuned_over(&[("patience", "1..10n^2"), EITHER_MOVE])
        .with_moves("shift")
        .parameter(Parameter::whole("patience", 1..=MAX_WHOLE, help).with_default("10"))
        .with_restarts(Parameter::restarts().with_default("0"))
}

fn climber(
    name: &'static str,
    introduction: Introduction,
    climb: fn(&Config<'_>) -> HillClimb,
) -> Algorithm {
    let order = Parameter::choice(
        "order",
        ORDERS,
        "This order decides which move is the first, so it matters only to steepest and \
         first-choice. In each column, outward goes up from the queen and then down from it, and \
         top-down starts at row 0.",
    );
    let sideways = Parameter::whole(
        "sideways",
        0..=u32::MAX.into(),
        "A sideways move keeps the cost the same. When no move is better, the search may make this \
         many consecutive sideways moves.",
    );
    Algorithm::made_by(name, introduction, Maker::Climber(climb))
        .with_moves("shift")
        .tuned_over(&[("sideways", "0..200")])
        .parameter(order.with_default("outward"))
        .parameter(sideways.with_default("0"))
        .with_restarts(Parameter::restarts().with_default("0"))
}

fn configured(climb: HillClimb, config: &Config<'_>) -> HillClimb {
    climb
        .with(config.moves(), HillClimb::moves)
        .with(config.choice("order", ORDERS), HillClimb::order)
        .with(config.whole("sideways"), |climb, limit| climb.sideways(limit as u32))
        .with(config.restarts(), HillClimb::restarts)
}

fn advice_on_first_ties(config: &Config<'_>) -> Option<&'static str> {
    let is_wasted = config.whole("sideways")? > USEFUL_SIDEWAYS
        && config.choice("order", ORDERS)? != Order::Random;
    is_wasted.then_some(
        "this hill climber takes the first of equal moves, which soon undoes its last move. So a \
         large sideways limit does not help. The textbook's 94% needs random ties: use \
         `random-best`, or --set order=random",
    )
}
