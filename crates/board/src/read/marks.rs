//! Which of a grid's marks are queens.

use super::cells::Cell;
use super::error::quoted;
use super::grid::Row;
use super::{Fault, Note, Reader, Setting};
use crate::Size;

const QUEENS: &str = "Q♛♕👑👸";
const EMPTY: &str = ".·∙⋅_-–—0□◻▫☐⬜░";
/// Queens to some, and empty or dark squares to others.
const EITHER: &str = "XO*#+•■◼▪⬛▒▓█×";
/// More than any grid has.
const MAX_KINDS: usize = 16;

/// One kind of cell: how often it appears, and in which row first.
struct Kind<'a> {
    cell: Cell,
    count: u64,
    row: &'a str,
}

impl Kind<'_> {
    fn name(&self) -> String {
        match self.cell {
            Cell::Blank => "a blank".to_owned(),
            Cell::Mark(mark) => quoted(&mark.to_string()),
            Cell::Number(number) => quoted(&number.to_string()),
        }
    }
}

fn is_among(cell: Cell, marks: &str) -> bool {
    matches!(cell, Cell::Mark(mark) if marks.contains(mark))
}

pub(super) fn is_queen(cell: Cell) -> bool {
    is_among(cell, QUEENS)
}

pub(super) fn is_marked_empty(cell: Cell) -> bool {
    is_among(cell, EMPTY)
}

fn is_empty(cell: Cell) -> bool {
    cell == Cell::Blank || is_marked_empty(cell)
}

fn kinds<'a>(rows: &[Row<'a>]) -> Vec<Kind<'a>> {
    let mut kinds: Vec<Kind<'a>> = Vec::new();
    for row in rows {
        for &cell in &row.cells {
            if let Some(kind) = kinds.iter_mut().find(|kind| kind.cell == cell) {
                kind.count += 1;
            } else if kinds.len() < MAX_KINDS {
                kinds.push(Kind { cell, count: 1, row: row.text });
            }
        }
    }
    kinds
}

/// Where empty squares have a mark, blanks at the ends of rows are spare delimiters.
pub(super) fn drop_padding(rows: &mut [Row<'_>]) {
    let is_marked = |cell: &Cell| *cell != Cell::Blank;
    if kinds(rows).iter().any(|kind| is_marked_empty(kind.cell)) {
        for Row { cells, .. } in rows {
            cells.truncate(cells.iter().rposition(is_marked).map_or(0, |last| last + 1));
            cells.drain(..cells.iter().position(is_marked).unwrap_or(0));
        }
    }
}

/// The cells that are queens, and a note if that took a judgement.
pub(super) fn queen<'a>(
    reader: Reader,
    rows: &[Row<'a>],
    size: Size,
) -> Result<(Vec<Cell>, Option<Note>), Fault<'a>> {
    let kinds = kinds(rows);
    let has = |cell| kinds.iter().any(|kind| kind.cell == cell);
    let mut queens: Vec<Cell> =
        kinds.iter().map(|kind| kind.cell).filter(|&cell| is_queen(cell)).collect();
    if let Some(mark) = reader.queen_mark.map(Cell::mark).filter(|&mark| has(mark)) {
        let is_known = |kind: &&Kind<'_>| {
            kind.cell == mark
                || is_empty(kind.cell)
                || is_queen(kind.cell)
                || is_among(kind.cell, EITHER)
        };
        return match kinds.iter().find(|kind| !is_known(kind)).filter(|_| kinds.len() > 2) {
            Some(kind) => Err(stray(kind)),
            None => Ok((vec![mark], None)),
        };
    }
    if queens.is_empty() && has(Cell::Mark('1')) {
        queens.push(Cell::Mark('1'));
    }
    let unsure: Vec<&Kind<'a>> =
        kinds.iter().filter(|kind| !is_empty(kind.cell) && !queens.contains(&kind.cell)).collect();
    let Some(&rarest) = unsure.iter().min_by_key(|kind| kind.count) else {
        return Ok((queens, None));
    };
    let is_alone = unsure.len() == 1;
    let is_only_empty = is_alone && kinds.len() == queens.len() + 1;

    let unknown = unsure.iter().find(|kind| !is_among(kind.cell, EITHER));
    let can_be_queen =
        queens.is_empty() && unsure.len() <= 2 && matches!(rarest.cell, Cell::Mark(_));
    if let Some(kind) = unknown.filter(|kind| !can_be_queen || kind.cell != rarest.cell) {
        return Err(stray(kind));
    }
    let (is_safe, role) = if queens.is_empty() {
        queens.push(rarest.cell);
        let is_minority = 2 * rarest.count < size.area();
        let is_full_set = rarest.count == u64::from(size.shorter_side());
        let stands_out =
            is_alone && kinds.len() > 1 && (2 * rarest.count <= size.area() || reader.any_squares);
        (
            stands_out || (can_be_queen && is_full_set && is_minority && !reader.any_squares),
            "a queen",
        )
    } else {
        // A few odd marks among dots may be queens too; many are dark or attacked squares.
        let is_background = rarest.count > u64::from(size.longer_side()) && !reader.any_squares;
        (is_only_empty || is_background, "an empty square")
    };
    if !is_safe {
        let cause = format!("{} may be a queen or an empty square", rarest.name());
        return Err(Fault::new(rarest.row, cause).settled_by(Setting::QueenMark));
    }
    Ok((queens, Some(Note::new(format!("took {} as {role}", rarest.name()), Setting::QueenMark))))
}

fn stray<'a>(kind: &Kind<'a>) -> Fault<'a> {
    Fault::new(kind.row, format!("expected a queen or an empty square, found {}", kind.name()))
}
