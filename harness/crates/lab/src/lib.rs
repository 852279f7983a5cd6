//! `harness lab`: a page, and the server that answers it.
//!
//! The page's forms become the requests of the commands. A request holds no path, so the page
//! cannot read or write a file. A board in a field is never taken for the name of a file. The lab
//! reads only the folder that it was started with.
//!
//! A sweep runs for a short time in each request. So it can run for as long as the page is open,
//! and no work goes on after the page is closed.
//!
//! The same [`Lab`] also runs inside the page, as WebAssembly. `nqueens-offline` then takes the
//! place of the server.
//!
//! # Limits
//!
//! Each limit has its reason beside its constant.
//!
//! | What | Up to | Where |
//! |---|---|---|
//! | A request | 1 MiB, and a minute of work | `server` |
//! | A download | A minute in which the browser reads nothing | `download` |
//! | A board | 1,000 rows and columns | `api` |
//! | A sweep | 1,000 combinations | `api` |
//! | `trials.csv` | 10,000,000 trials. It never has their boards or histories | `platform`, `sweeps` |
//! | Sweeps that are held for a reload or Back | The latest 4 | `sweeps` |
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod api;
#[cfg(not(target_family = "wasm"))]
mod download;
mod message;
pub mod page;
mod platform;
mod question;
#[cfg(not(target_family = "wasm"))]
mod server;
mod snapshot;
mod sweeps;

pub use api::{Folder, Lab};
pub use message::Refusal;
pub use platform::Platform;
#[cfg(not(target_family = "wasm"))]
pub use server::serve;
