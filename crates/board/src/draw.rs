use std::fmt;

use crate::{BoardView, write};

impl BoardView<'_> {
    /// `Display` describes a board with a longer side in one line.
    pub const MAX_DRAWN_SIDE: u32 = 64;
}

/// A grid of `Q` and `.`, or one line of description past [`BoardView::MAX_DRAWN_SIDE`].
impl fmt::Display for BoardView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (queens, size) = (self.squares().len(), self.size());
        if size.longer_side() <= Self::MAX_DRAWN_SIDE {
            return write::bare_grid(f, *self);
        }
        let plural = if queens == 1 { "" } else { "s" };
        write!(f, "{queens} queen{plural} on {size}, too large to draw")
    }
}
