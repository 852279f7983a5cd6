//! Reads names, numbers and boards as people type them, and writes them as people read them.
//!
//! The command line, Python and the lab all use this crate. So a value means the same in each of
//! them, and a mistake gets the same [`Error`].
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

pub mod boards;
pub mod decimal;
mod error;
pub mod fields;
pub mod json;
pub mod mentions;
pub mod names;
pub mod parse;
pub mod settings;
pub mod show;
pub mod table;
pub mod value;

pub use error::{Error, OnFile, Refusal, Result};
