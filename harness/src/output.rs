//! A sweep's results as CSV, as JSON and in the terminal.

mod estimates;
mod sheet;
mod summary;
mod table;
pub(crate) mod tables_csv;
pub(crate) mod trials_csv;

pub use summary::{CellSummary, Summary};
