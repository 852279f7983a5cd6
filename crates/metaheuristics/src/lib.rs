#![doc = include_str!("../README.md")]

mod annealing;
mod beam;
mod draw;
mod genetic;
mod population;
mod settings;
#[cfg(test)]
mod testing;

pub use annealing::{Annealing, Energy, FreeAnnealing, Schedule};
pub use beam::{Beam, Weight};
pub use genetic::{Crossover, Genetic, Goal, Mutation, Selection};
