//! What all three methods need to test a stream against a block.

use nqueens_search::Cancel;

use super::half::Stream;
use super::kernel::Kernel;
use super::slices::{Block, Lookup};

pub(super) struct Tester<'a> {
    pub(super) kernel: &'a dyn Kernel,
    pub(super) lookup: &'a mut Lookup,
    pub(super) cancel: &'a Cancel,
}

impl Tester<'_> {
    /// Loads the tables that test `stream` against `block`. Returns `None` if cancelled.
    pub(super) fn load(&mut self, block: &Block, stream: &Stream) -> Option<()> {
        if self.cancel.is_cancelled() {
            return None;
        }
        self.kernel.load(self.lookup, block, stream.quarter, stream.rows);
        Some(())
    }
}
