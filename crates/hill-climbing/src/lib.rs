#![doc = include_str!("../README.md")]

mod climb;
mod min_conflicts;
mod swap_repair;

pub use climb::{HillClimb, Order, Pick};
pub use min_conflicts::{MinConflicts, Start};
pub use swap_repair::SwapRepair;
