use std::fmt;

use crate::{BoardView, Placement};

/// Boards with a longer side are described in one line.
const MAX_DRAWN_SIDE: u32 = 64;

/// A grid of `Q` and `.`, or one line of description past 64 rows or columns.
impl fmt::Display for BoardView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        if size.longer_side() > MAX_DRAWN_SIDE {
            return write!(f, "{} queens on {size}, too large to draw", self.squares().len());
        }
        let placement = Placement::from(*self);
        for row in 0..size.rows() {
            for column in 0..size.columns() {
                let gap = if column > 0 {
                    " "
                } else if row > 0 {
                    "\n"
                } else {
                    ""
                };
                let taken = placement.squares().binary_search(&crate::Square::new(row, column));
                write!(f, "{gap}{}", if taken.is_ok() { 'Q' } else { '.' })?;
            }
        }
        Ok(())
    }
}
