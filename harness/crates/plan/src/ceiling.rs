//! The limits of a front end, such as the lab, that takes only smaller requests than the command
//! line.

use nqueens_board::Size;
use nqueens_text::show::grouped;
use nqueens_text::{Result, refuse};

/// The largest requests that a front end takes. Larger ones are refused before any work.
#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    /// What messages call the front end, such as "the lab".
    pub name: &'static str,
    /// The most rows or columns of a board.
    pub side: u32,
    /// The most combinations of a sweep.
    pub combinations: u64,
}

impl Ceiling {
    /// No limit but those of the harness itself.
    pub const NONE: Self = Self { name: "the harness", side: u32::MAX, combinations: u64::MAX };

    /// Refuses a board that is too large.
    pub fn admit_size(self, size: Size) -> Result<()> {
        if size.longer_side() > self.side {
            let most = grouped(self.side);
            refuse!("{} takes up to {most} rows and columns; choose a smaller board", self.name);
        }
        Ok(())
    }

    pub(crate) fn admit_combinations(self, combinations: u64) -> Result<()> {
        if combinations > self.combinations {
            let most = grouped(self.combinations);
            let wanted = grouped(combinations);
            refuse!(
                "{} takes up to {most} combinations of a setting and a problem, but this sweep has \
                 {wanted}; choose fewer",
                self.name
            );
        }
        Ok(())
    }
}
