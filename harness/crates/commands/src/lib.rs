//! Each command of the harness, as a function from a typed request to a result that serialises.
//!
//! The command line, Python and the lab are front ends. They build these same requests, usually
//! from named [`Fields`](nqueens_text::fields::Fields), and they show the results in their own
//! ways.
//!
//! A request holds contents and never a path. This crate opens no file and starts no program, so it
//! compiles to WebAssembly, and a page that calls it cannot reach the disk. A command is handed its
//! worker threads, the clocks of its trials and a place to save its work. `sweep` and `count` still
//! pace their saves and progress by the standard library's clock, on a thread beside the workers.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

pub mod algorithms;
pub mod audit;
pub mod check;
mod context;
pub mod count;
pub mod export;
mod problem;
pub mod sample;
pub mod solve;
pub mod sweep;
pub mod theory;
pub mod tune;

pub use context::Context;
pub use problem::{ProblemRequest, RandomRequest};
