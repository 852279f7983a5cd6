#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod conflicts;
mod cost;
mod draw;
mod placement;
mod problem;
mod rules;
mod size;
mod square;
mod strip;
mod symmetry;
mod verify;
mod view;

pub use board::{Board, BoardError};
pub use conflicts::Conflicts;
pub use placement::Placement;
pub use problem::{Problem, ProblemError};
pub use rules::Rules;
pub use size::{Size, SizeError};
pub use square::Square;
pub use strip::Strip;
pub use symmetry::Symmetry;
pub use view::BoardView;
