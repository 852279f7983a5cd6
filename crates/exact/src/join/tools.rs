//! What both ways of joining a half need to test a stream against a block.

use nqueens_search::Cancel;

use super::half::Stream;
use super::kernel::Kernel;
use super::slices::{Block, Lookup};

pub(super) struct Tools<'a> {
    pub(super) kernel: &'a dyn Kernel,
    pub(super) lookup: &'a mut Lookup,
    pub(super) cancel: &'a Cancel,
}

impl Tools<'_> {
    /// Turns the lookup to a new block; `None` if cancelled.
    pub(super) fn load(&mut self, block: &Block, stream: &Stream) -> Option<()> {
        (!self.cancel.is_cancelled())
            .then(|| self.kernel.load(self.lookup, block, stream.quarter, stream.rows))
    }
}
