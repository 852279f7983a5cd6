//! Local and stochastic beam search.

use nqueens_metaheuristics::{Beam, Weight};

use super::introductions;
use super::local::{EITHER_MOVE, restarts_unless_patience};
use super::with::With;
use crate::algorithm::{Algorithm, Config};
use crate::parameter::{MAX_WHOLE, Parameter};

const WEIGHTS: &[(&str, Weight)] =
    &[("boltzmann", Weight::Boltzmann), ("inverse", Weight::Inverse)];

pub(super) fn algorithms() -> Vec<Algorithm> {
    let local = Algorithm::introduced("local-beam", introductions::LOCAL_BEAM, |config, _| {
        Ok(Box::new(configured(Beam::local(), config)))
    });
    let stochastic =
        Algorithm::introduced("stochastic-beam", introductions::STOCHASTIC_BEAM, |config, _| {
            let beam = configured(Beam::stochastic(), config)
                .with(config.choice("weight", WEIGHTS), Beam::weight)
                .with(config.real("temperature"), Beam::temperature);
            Ok(Box::new(beam))
        });
    let weight = Parameter::choice(
        "weight",
        WEIGHTS,
        "A neighbour with a higher weight is chosen more often. With boltzmann, the weight is \
         exp(-cost / temperature). With inverse, it is 1 / (cost + 1).",
    );
    let temperature = Parameter::real(
        "temperature",
        0.0..=f64::MAX,
        "The higher the temperature is, the more often a worse board is chosen. Only \
         weight=boltzmann uses it.",
    )
    .narrowed_to("above 0");
    let stochastic = stochastic.parameter(weight.with_default("boltzmann")).parameter(temperature);
    vec![with_beam(local), with_beam(stochastic).tuned_over(&[("temperature", "0.02..2")])]
}

/// Adds the parameters that both kinds of beam have.
fn with_beam(algorithm: Algorithm) -> Algorithm {
    let parameters = [
        Parameter::whole(
            "width",
            1..=Beam::MAX_WIDTH.into(),
            "The search keeps this many boards. With auto, it keeps 8, or fewer on a very large \
             board.",
        ),
        Parameter::real(
            "accept",
            0.0..=1.0,
            "If the chosen neighbour is no better than the board that it would replace, it is \
             accepted with this chance.",
        )
        .with_default("1"),
        Parameter::whole(
            "patience",
            1..=MAX_WHOLE,
            "An attempt ends after this many consecutive generations without a new best board. \
             With auto, it is 2n for n queens.",
        ),
    ];
    algorithm
        .with_moves("shift")
        .with_parameters(parameters)
        .with_restarts(restarts_unless_patience())
        .tuned_over(&[("width", "1..64"), ("patience", "1..10n"), EITHER_MOVE])
}

fn configured(beam: Beam, config: &Config<'_>) -> Beam {
    beam.with(config.moves(), Beam::moves)
        .with(config.whole("width"), |beam, width| beam.width(width as u32))
        .with(config.real("accept"), Beam::accept)
        .with(config.whole("patience"), Beam::patience)
        .with(config.restarts(), Beam::restarts)
}
