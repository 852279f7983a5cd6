#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod chess;
mod conflicts;
mod cost;
mod draw;
mod error;
mod faults;
mod placement;
mod problem;
mod read;
mod rules;
mod size;
mod square;
mod strip;
mod successors;
mod symmetry;
mod verify;
mod view;
mod write;

pub use board::Board;
pub use conflicts::Conflicts;
pub use error::BoardError;
pub use placement::Placement;
pub use problem::{Problem, ProblemError};
pub use read::{Base, Form, Note, ReadError, Reader, ReaderOption, Reading, decode, read_instance};
pub use rules::Rules;
pub use size::{Size, SizeError};
pub use square::Square;
pub use strip::Strip;
pub use successors::Terrain;
pub use symmetry::Symmetry;
pub use view::BoardView;
pub use write::{Notation, Picture};
