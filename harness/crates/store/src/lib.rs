//! Everything that is read from a path or written to one.
//!
//! Its files survive a kill, a full disk and a second process, and it never replaces what a user
//! has changed. A sweep begins at a [`Destination`](destination::Destination), which opens a
//! [`Folder`](folder::Folder). The folder's `state/` records all finished work, and the files that
//! users read are made from that. If one of those is deleted, repeating the command writes it again
//! without running a trial.
//!
//! A function that has something to tell the user takes a `note`, and calls it with each message.
//!
//! # The stored formats
//!
//! | File | Holds | Module |
//! |---|---|---|
//! | `state/progress.json` | The plan, and each combination's finished ranges of trials with their tallies. It also has the machines, their times, the fingerprints of a few trials, and the checksum of the saved rows | `saved`, `sealed` |
//! | `state/trials.bin` | The rows, in blocks as they finished | `row_log`, and [`nqueens_sweep::row`] |
//! | `state/manifest.json` | The length and CRC-32 of each file as it was written | `manifest` |
//! | `state/slurm-finished.toml` | The Slurm script's mark on a finished shard | [`files`] |
//! | `state/lock` | Nothing. It is the file that gets locked | `lock` |
//!
//! `progress.json` and `summary.json` have a `format_version`, which covers `trials.bin` too. A
//! sweep gets the earliest version that can hold it:
//!
//! | Version | Is needed for |
//! |---|---|
//! | 1 | Any other sweep |
//! | 2 | `--history`, a precision, instances or starts, a `cutoff`, a formula in n, or the `code_version` of a user's solver |
//! | 3 | `--boards`, a program, a formula in the budget, or rows that have backtracks |
//!
//! Measured times need no new version, because a trial that they do not cover is known to have a
//! wall-clock time. A release opens every earlier version, and refuses a later one. The folders in
//! `harness/tests/fixtures` hold each release to that.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.

#![forbid(unsafe_code)]

mod atomic;
mod checksum;
mod comparison;
pub mod count;
pub mod destination;
mod disk;
pub mod exports;
pub mod files;
pub mod folder;
pub mod input;
pub mod ioh;
mod lock;
mod manifest;
pub mod merge;
mod named_files;
pub mod output;
mod publish;
mod recognition;
mod render;
mod row_log;
mod saved;
mod sealed;
pub mod space;
#[cfg(test)]
mod testing;
pub mod tuning;

pub use named_files::{NamedFiles, with_home_folder};
pub use render::Reporter;
