#![doc = include_str!("../README.md")]

mod join;

pub use join::{Join, TooLarge, Worker};
