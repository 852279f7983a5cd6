//! The exact solvers.

use nqueens_exact::{
    Backtracking, Branching, Construction, Csp, Inference, ValueOrder, VariableOrder,
};
use nqueens_search::{Restarts, Solver};

use super::introductions;
use super::with::With;
use crate::algorithm::{Algorithm, Condition, Config};
use crate::cutoff;
use crate::parameter::Parameter;

const ORDERS: &[(&str, Branching)] =
    &[("left-to-right", Branching::LeftToRight), ("most-constrained", Branching::MostConstrained)];
const INFERENCES: &[(&str, Inference)] =
    &[("none", Inference::None), ("forward", Inference::Forward), ("mac", Inference::Mac)];
const VARIABLES: &[(&str, VariableOrder)] = &[
    ("first", VariableOrder::First),
    ("mrv", VariableOrder::Mrv),
    ("random", VariableOrder::Random),
];
const VALUES: &[(&str, ValueOrder)] = &[
    ("first", ValueOrder::First),
    ("lcv", ValueOrder::Lcv),
    ("random", ValueOrder::Random),
    ("min-conflicts", ValueOrder::MinConflicts),
];

pub(super) fn algorithms() -> Vec<Algorithm> {
    vec![backtracking().counting_backtracks(), csp().counting_backtracks(), construction()]
}

fn backtracking() -> Algorithm {
    let order = Parameter::choice(
        "order",
        ORDERS,
        "With left-to-right, the next queen goes in the next column. With most-constrained, it \
         goes in the row or column that has the fewest safe squares.",
    );
    Algorithm::introduced("backtracking", introductions::BACKTRACKING, |config, _| {
        let solver = Backtracking::new().with(config.choice("order", ORDERS), Backtracking::order);
        Ok(Box::new(solver))
    })
    .parameter(order.with_default("left-to-right"))
    .tuned_over(&[("order", "left-to-right,most-constrained")])
}

fn construction() -> Algorithm {
    Algorithm::introduced("construction", introductions::CONSTRUCTION, |_, _| {
        Ok(Box::new(Construction::new()))
    })
}

fn csp() -> Algorithm {
    let inference = "This says which squares are ruled out after a queen is placed. With forward, \
                     they are the attacked squares (forward checking). With mac, so is each square \
                     that would leave another column with no safe square (arc consistency).";
    let variable = "This says which column gets the next queen. With mrv (minimum remaining \
                    values), it is the column with the fewest safe rows.";
    let value = "This says which row is tried first. With lcv (least constraining value), it is \
                 the row that rules out the fewest squares. With min-conflicts, it is the row with \
                 the fewest attacks on a full board that the search keeps as a guide.";
    let restarts = Parameter::restarts().with_default("0").with_help(
        "The search may start again this many times, each time after a cutoff. Restarts and a \
         cutoff need a random order, such as value=random.",
    );
    let random_order = Condition {
        holds: has_random_order,
        needs: "a random order: variable=random, value=random or value=min-conflicts",
    };
    Algorithm::introduced("csp", introductions::CSP, |config, _| {
        let restarts = config.restarts().filter(|_| has_random_order(config));
        Ok(Box::new(csp_without_restarts(config).with(restarts, Csp::restarts)))
    })
    .parameter(Parameter::choice("inference", INFERENCES, inference).with_default("forward"))
    .parameter(Parameter::choice("variable", VARIABLES, variable).with_default("first"))
    .parameter(Parameter::choice("value", VALUES, value).with_default("first"))
    .with_restarts_if(restarts, random_order)
    .with_advice(advice_on_restarts)
    .tuned_over(&[
        ("inference", "none,forward,mac"),
        ("variable", "first,mrv"),
        ("value", "first,lcv"),
    ])
}

fn csp_without_restarts(config: &Config<'_>) -> Csp {
    Csp::new()
        .with(config.choice("inference", INFERENCES), Csp::inference)
        .with(config.choice("variable", VARIABLES), Csp::variable)
        .with(config.choice("value", VALUES), Csp::value)
}

fn has_random_order(config: &Config<'_>) -> bool {
    !csp_without_restarts(config).is_deterministic()
}

fn advice_on_restarts(config: &Config<'_>) -> Option<&'static str> {
    let has_restarts = config.restarts() != Some(Restarts::AtMost(0));
    (has_restarts && config.value(cutoff::STEPS)?.is_auto())
        .then_some("backtracking restarts only after a cutoff; set cutoff too, as in cutoff=2n")
}
