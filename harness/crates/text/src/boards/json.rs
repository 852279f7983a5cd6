//! A board as members of a JSON result.

use nqueens_board::{BoardView, Placement, Square};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// Serialises as `board_size`, `board` and, unless each column has one queen, `squares`. These are
/// the members of [`Notation::Json`](nqueens_board::Notation::Json), so the reader takes the
/// result.
///
/// A board whose queens are in order is not copied, as it may have a hundred million of them.
#[derive(Clone, Copy, Debug)]
pub struct BoardJson<'a>(pub BoardView<'a>);

impl Serialize for BoardJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(board) = *self;
        if !board.squares().is_sorted() {
            return BoardJson(Placement::from(board).view()).serialize(to);
        }
        let columns = board.squares().map(|queen| queen.column);
        let has_one_in_each_column = columns.eq(0..board.size().columns());

        let mut members = to.serialize_struct("Board", 3)?;
        members.serialize_field("board_size", &board.size().to_string())?;
        members.serialize_field("board", &List(|| row_of_each_column(board)))?;
        if !has_one_in_each_column {
            members.serialize_field("squares", &List(|| board.squares().map(pair)))?;
        }
        members.end()
    }
}

/// The row of each column's topmost queen. The queens must be in order.
pub fn row_of_each_column(board: BoardView<'_>) -> impl Iterator<Item = Option<u32>> {
    let mut queens = board.squares().peekable();
    (0..board.size().columns()).map(move |column| {
        while queens.next_if(|queen| queen.column < column).is_some() {}
        queens.next_if(|queen| queen.column == column).map(|queen| queen.row)
    })
}

/// A square as JSON has it: its row, and then its column.
pub fn pair(square: Square) -> [u32; 2] {
    [square.row, square.column]
}

/// A list whose items are made as they are written.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0())
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Notation, Size};

    use super::*;

    #[test]
    fn it_is_the_json_notation() {
        let size = Size::new(3, 4).unwrap();
        let shared = [Square::new(2, 1), Square::new(0, 1), Square::new(1, 3)];
        for board in [
            BoardView::by_column(size, &[1, 0, 2, 2]),
            nqueens_board::Problem::new(size).strip().view(&[3, 0, 1]),
            BoardView::anywhere(size, &shared),
            BoardView::anywhere(size, &[]),
        ] {
            let json = serde_json::to_string(&BoardJson(board)).unwrap();
            assert_eq!(json, board.written(Notation::Json).to_string());
        }
    }
}
