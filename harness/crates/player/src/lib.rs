//! A traced search as states, as sentences and as a page.
//!
//! A [`Tracer`] watches a trial and hands on each [`State`] that the trace keeps. A [`Narrator`]
//! says in words what followed a state, and a [`Frame`] is both of these as JSON. That JSON is the
//! one input of the player's page, whether it comes from the command line, a notebook or the lab.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod frame;
mod lines;
mod moves;
mod neighbours;
mod page;
mod sentence;
mod sheet;
mod state;
mod terrain;
mod thinner;
mod tracer;

pub use frame::Frame;
pub use lines::TraceLines;
pub use moves::{Moves, move_in_words};
pub use page::{ASSETS, player_page, write_page};
pub use sentence::Narrator;
pub use sheet::sheet;
pub use state::{MAX_QUEENS, Next, State};
pub use tracer::{TraceLength, TraceSink, TraceTotals, Tracer};
