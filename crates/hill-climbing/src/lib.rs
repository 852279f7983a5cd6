#![doc = include_str!("../README.md")]

mod climb;

pub use climb::{HillClimb, Order, Pick};
