//! The lab inside its own page, for the one file that `scripts/build-lab.sh` writes.
//!
//! This crate takes the place of the server. It is compiled for WASI, so the standard library has a
//! clock and two streams, and no other crate needs to know that it runs in a browser. For each
//! request, `page/worker.js` fills standard input with a path, a newline and a body. It then calls
//! `answer`, and takes the reply from standard output.
//! # How it differs from the server
//!
//! It has the same page and the same Rust code, so a seed gives the same trial. But:
//!
//! - A browser has no clock of processor time. So times are rough, nothing is ranked by them, and a
//!   time limit counts the time that passes.
//! - A page that is opened from a file cannot share memory between threads. So an experiment runs
//!   on one core.
//! - A phone closes a tab that takes much more than 256 MB, so anything that needs more is refused.
//!   Exact values end at 7x7, and `trials.csv` at 1,000,000 trials.
//! - The results live in the tab. So after a reload an experiment runs again, with the same
//!   results. There is no Folder view.
//! - Stop needs `WebAssembly.Suspending` to pause a long trial. In an older browser, a trial that
//!   does not end within three seconds of Stop is ended by force, and the experiment must run
//!   again.
//!
//! On any other target the crate is empty.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(target_family = "wasm")]
mod requests;
