//! The exact solvers.

use nqueens_exact::{Backtracking, Branching, Construction};

use super::config::With;
use super::{Algorithm, Parameter};

const ORDERS: &[(&str, Branching)] =
    &[("left-to-right", Branching::LeftToRight), ("most-constrained", Branching::MostConstrained)];

pub(super) fn algorithms() -> Vec<Algorithm> {
    let order = Parameter::choice("order", ORDERS, "which line gets the next queen");
    vec![
        Algorithm::new(
            "backtracking",
            "places queens in turn, and takes them back at a dead end",
            |config, _| {
                Ok(Box::new(
                    Backtracking::new().with(config.choice("order", ORDERS), Backtracking::order),
                ))
            },
        )
        .parameter(order.with_default("left-to-right")),
        Algorithm::new("construction", "writes down a solution by formula", |_, _| {
            Ok(Box::new(Construction::new()))
        }),
    ]
}
