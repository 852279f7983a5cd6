//! MIMIC, which learns a model of the best boards and draws new boards from it.

use nqueens_metaheuristics::Mimic;

use super::introductions;
use super::with::With;
use crate::algorithm::Algorithm;
use crate::parameter::{MAX_WHOLE, Parameter};

pub(super) fn algorithm() -> Algorithm {
    let population = Parameter::whole(
        "population",
        2..=Mimic::MAX_POPULATION.into(),
        "Each generation has this many boards.",
    );
    let keep = Parameter::real(
        "keep",
        0.0..=1.0,
        "The search learns from the best boards of each generation. This is their share of the \
         population.",
    )
    .narrowed_to("above 0, and at most 1");
    let patience = Parameter::whole(
        "patience",
        1..=MAX_WHOLE,
        "An attempt ends after this many consecutive generations without a new best board.",
    );
    Algorithm::introduced("mimic", introductions::MIMIC, |config, _| {
        let mimic = Mimic::new()
            .with(config.whole("population"), |mimic, boards| mimic.population(boards as u32))
            .with(config.real("keep"), Mimic::keep)
            .with(config.whole("patience"), Mimic::patience)
            .with(config.restarts(), Mimic::restarts);
        Ok(Box::new(mimic))
    })
    .parameter(population.with_default("200"))
    .parameter(keep.with_default("0.2"))
    .parameter(patience.with_default("10"))
    .without_moves("makes whole new boards; leave that parameter out")
    .tuned_over(&[("population", "10..2000"), ("keep", "0.02..0.6"), ("patience", "1..30")])
    .with_restarts(Parameter::restarts().with_default("0"))
}
