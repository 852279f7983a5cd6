#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod anywhere;
mod candidates;
mod domain;
mod moves;
mod position;

mod snapshot;
mod support;
mod walk;
mod walker;

pub use anywhere::{Anywhere, Energy};
pub use candidates::Candidates;
pub use domain::Domain;
pub use moves::{Move, Moves};
pub use position::Position;
pub use support::require_size;
pub use walk::Walk;
pub use walker::Walker;
