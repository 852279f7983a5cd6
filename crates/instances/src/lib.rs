#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod blocked;
mod diagonals;
mod fixed;
mod generator;
mod open_squares;
mod source;

pub use generator::{Family, Generator, GeneratorError};
