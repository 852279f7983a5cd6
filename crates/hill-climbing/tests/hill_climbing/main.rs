//! Tests of the hill climbers and the repair searches.
//!
//! They are one program, so that they are linked only once.

mod climb;
mod climb_rates;
mod repair;
