//! How a board displays by default: as a grid, if that fits on a screen.

use std::fmt;

use crate::{BoardView, write};

impl BoardView<'_> {
    /// The longest side of a board that `Display` draws. Its rows fit in a wide terminal. A larger
    /// board is described in one line.
    pub const MAX_DRAWN_SIDE: u32 = 64;
}

/// A grid of `Q` and `.`, or one line of description past [`BoardView::MAX_DRAWN_SIDE`].
impl fmt::Display for BoardView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let queens = self.squares().len();
        let size = self.size();
        if size.longer_side() <= Self::MAX_DRAWN_SIDE {
            return write::bare_grid(f, *self);
        }
        let plural = if queens == 1 { "" } else { "s" };
        write!(f, "{queens} queen{plural} on {size}, too large to draw")
    }
}
