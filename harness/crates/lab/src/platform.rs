//! What differs between a lab that is served and one that runs inside its page.

use std::sync::Arc;

use nqueens_sweep::machine::Machine;
use nqueens_sweep::threads;
use nqueens_text::Result;
use rayon::ThreadPool;

/// About 100 MB of rows. The lab holds several sweeps, and must leave room for the browser.
const MAX_ROWS_ON_A_SERVER: u64 = 10_000_000;

/// The threads and the memory that a lab may use.
#[derive(Debug)]
pub struct Platform {
    /// The computer, as the results name it.
    pub machine: Machine,
    /// Gives the threads of a new sweep.
    pub threads: fn() -> Result<Arc<ThreadPool>>,
    /// The most trials whose rows are kept, at about ten bytes each.
    pub max_rows: u64,
    /// Whether exact values may take the hundreds of megabytes that they need from 8x8.
    pub has_room_for_theory: bool,
}

impl Platform {
    /// A process of its own on this `machine`. Each sweep has its own threads, so that a long trial
    /// of one page does not hold up another.
    pub fn server(machine: Machine) -> Self {
        Self {
            machine,
            threads: || threads::pool(None).map(Arc::new),
            max_rows: MAX_ROWS_ON_A_SERVER,
            has_room_for_theory: true,
        }
    }
}
