//! The kinds of move that a search makes, and the one way in which a move is written.
//!
//! The text of a trace, the player, the pictures and `check` all call [`move_in_words`]. So a
//! student who compares two of them finds the same words for the same move.

use nqueens_board::Size;
use nqueens_search::Change;
use serde::Serialize;

/// How a search moves its queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Moves {
    /// A queen moves along its own column.
    Shift,
    /// Two queens exchange their rows.
    Swap,
    /// A queen moves to any empty square.
    Anywhere,
}

impl Moves {
    /// The kind of move that a search must be making, now that it has made `change`. A user's own
    /// solver does not declare its kind, so only its changes can show it.
    pub(crate) fn after_seeing(self, change: Change) -> Self {
        match change {
            Change::Swap(..) => Self::Swap,
            Change::Move(from, to) if from.row != to.row && from.column != to.column => {
                Self::Anywhere
            }
            _ => self,
        }
    }
}

/// What `change` does to a board of this `size`, as a command such as "move the queen in column 1
/// from row 5 to row 2". Rows and columns count from 0, and a square is `(row, column)`.
pub fn move_in_words(change: Change, size: Size) -> String {
    match change {
        Change::Move(from, to) if from.column == to.column => format!(
            "move the queen in column {} from row {} to row {}",
            from.column, from.row, to.row
        ),
        Change::Move(from, to) if from.row == to.row => format!(
            "move the queen in row {} from column {} to column {}",
            from.row, from.column, to.column
        ),
        Change::Move(from, to) => format!("move the queen from {from} to {to}"),
        Change::Swap(one, other) if queens_keep_their_rows(size) => {
            let first = one.row.min(other.row);
            let second = one.row.max(other.row);
            format!("swap the columns of the queens in rows {first} and {second}")
        }
        Change::Swap(one, other) => {
            let first = one.column.min(other.column);
            let second = one.column.max(other.column);
            format!("swap the rows of the queens in columns {first} and {second}")
        }
        Change::Place(square) => format!("put a queen on {square}"),
        _ => "move several queens".to_owned(),
    }
}

/// Queens usually keep their columns. On a board that is wider than it is tall, they keep their
/// rows.
pub(crate) fn queens_keep_their_rows(size: Size) -> bool {
    size.columns() > size.rows()
}

#[cfg(test)]
mod tests {
    use nqueens_board::Square;

    use super::*;

    #[test]
    fn each_kind_of_move_has_its_words() {
        let square = Size::square(8).unwrap();
        let wide = Size::new(6, 8).unwrap();
        let from = Square::new(5, 1);
        let move_to = |row, column| Change::Move(from, Square::new(row, column));
        let swap = Change::Swap(Square::new(2, 4), from);
        for (change, size, words) in [
            (move_to(2, 1), square, "move the queen in column 1 from row 5 to row 2"),
            (move_to(5, 3), wide, "move the queen in row 5 from column 1 to column 3"),
            (move_to(2, 3), square, "move the queen from (5, 1) to (2, 3)"),
            (swap, square, "swap the rows of the queens in columns 1 and 4"),
            (swap, wide, "swap the columns of the queens in rows 2 and 5"),
            (Change::Place(from), square, "put a queen on (5, 1)"),
        ] {
            assert_eq!(move_in_words(change, size), words);
        }
    }
}
