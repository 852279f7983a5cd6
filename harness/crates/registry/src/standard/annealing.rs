//! Simulated annealing, with one queen in each column or with queens on any squares.

use nqueens_metaheuristics::{Annealing, Energy, FreeAnnealing, Schedule};

use super::introductions;
use super::local::EITHER_MOVE;
use super::with::With;
use crate::algorithm::Algorithm;
use crate::parameter::{MAX_WHOLE, Parameter};

const SCHEDULES: &[(&str, Schedule)] = &[
    ("geometric", Schedule::Geometric),
    ("linear", Schedule::Linear),
    ("logarithmic", Schedule::Logarithmic),
];

const ENERGIES: &[(&str, Energy)] = &[("attacked", Energy::Attacked), ("pairs", Energy::Pairs)];

/// The two kinds of annealing have the same builder methods, but no type in common.
macro_rules! scheduled {
    ($kind:ident, $config:ident) => {
        $kind::new()
            .with($config.choice("schedule", SCHEDULES), $kind::schedule)
            .with($config.real("temperature"), $kind::temperature)
            .with($config.real("final-temperature"), $kind::final_temperature)
            .with($config.real("cooling"), $kind::cooling)
            .with($config.whole("proposals"), $kind::proposals)
            .with($config.real("growth"), $kind::growth)
            .with($config.real("accept"), $kind::accept)
            .with($config.restarts(), $kind::restarts)
    };
}

pub(super) fn algorithms() -> Vec<Algorithm> {
    let by_column = Algorithm::introduced("annealing", introductions::ANNEALING, |config, _| {
        let annealing = scheduled!(Annealing, config).with(config.moves(), Annealing::moves);
        Ok(Box::new(annealing))
    });
    let anywhere =
        Algorithm::introduced("free-annealing", introductions::FREE_ANNEALING, |config, _| {
            let energy = config.choice("energy", ENERGIES);
            Ok(Box::new(scheduled!(FreeAnnealing, config).with(energy, FreeAnnealing::energy)))
        });
    let energy = Parameter::choice(
        "energy",
        ENERGIES,
        "The energy is the number that the search tries to lower. It counts the attacked queens, \
         or the attacking pairs.",
    );
    let by_column = by_column.aliases(&["simulated-annealing", "sa"]).with_moves("shift");
    let anywhere = anywhere
        .without_moves("moves a queen to any empty square; for shifts or swaps, use annealing")
        .parameter(energy.with_default("attacked"));
    vec![
        with_schedule(by_column).tuned_over(&[EITHER_MOVE]),
        with_schedule(anywhere).tuned_over(&[("energy", "attacked,pairs")]),
    ]
}

/// Adds the parameters that both kinds of annealing have.
fn with_schedule(algorithm: Algorithm) -> Algorithm {
    let amount = |name, help| Parameter::real(name, 0.0..=f64::MAX, help);
    let restarts = Parameter::restarts().with_help(
        "The search may start again from a new board this many times. With auto, there is no \
         limit. But if you set temperature, final-temperature or accept, auto means no restarts.",
    );
    let parameters = [
        Parameter::choice(
            "schedule",
            SCHEDULES,
            "With geometric, the temperature is multiplied by cooling each time. With linear, \
             cooling is subtracted from it. With logarithmic, it falls more and more slowly.",
        )
        .with_default("geometric"),
        amount(
            "temperature",
            "This is the first temperature. The higher it is, the more often a worse move is \
             accepted. With auto, it is lower on a larger board.",
        )
        .narrowed_to("above 0"),
        amount(
            "final-temperature",
            "An attempt ends when the temperature has fallen to this value. With auto, it is at \
             most half of the first temperature.",
        )
        .narrowed_to("above 0, and a linear schedule also takes 0"),
        amount(
            "cooling",
            "This says how fast the temperature falls, such as 0.99 for a geometric schedule. With \
             auto, the schedule lasts for your limit on steps or evaluations, if you give one.",
        )
        .narrowed_to("above 0, and a geometric schedule needs less than 1"),
        Parameter::whole(
            "proposals",
            1..=MAX_WHOLE,
            "The search tries this many moves at each temperature.",
        )
        .with_default("1"),
        Parameter::real(
            "growth",
            1.0..=f64::MAX,
            "The number of proposals is multiplied by this from each temperature to the next.",
        )
        .with_default("1"),
        Parameter::real(
            "accept",
            0.0..=1.0,
            "A move that does not lower the cost is accepted with this chance, at any temperature. \
             With auto, the temperature decides.",
        ),
    ];
    let space = [("temperature", "0.02..2"), ("final-temperature", "0.01..1")];
    algorithm.tuned_over(&space).with_parameters(parameters).with_restarts(restarts)
}
