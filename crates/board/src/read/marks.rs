//! Decides which of a grid's marks are queens.
//!
//! `Q` and `♛` are always queens, and so is `1` if the grid has neither. `.` and `0` are empty
//! squares. But `X` is a queen to one writer, and an empty or a dark square to another. Such a mark
//! gets its meaning from how often it appears. If that leaves a doubt, the user must name the mark.

use super::symbols::Symbol;
use super::{ReadError, Reader, ReaderOption, Result, error_at, quoted};
use crate::Size;

pub(super) const QUEENS: &str = "Q♛♕👑👸";
pub(super) const EMPTY: &str = ".·∙⋅_-–—0□◻▫☐⬜░⭘";
/// Queens to some writers, and empty or dark squares to others.
const QUEEN_OR_EMPTY: &str = "XO*#+•■◼▪⬛▒▓█×";
/// The most kinds of symbol that are counted. No real grid has so many, and the limit keeps the
/// counting quick for a text that is no grid at all.
const MAX_KINDS: usize = 16;

/// One row of a grid.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    pub(super) symbols: Vec<Symbol>,
}

/// How often one kind of symbol appears in a grid.
pub(super) struct Tally<'a> {
    symbol: Symbol,
    count: u64,
    /// The first row that has it.
    row: &'a str,
}

impl Tally<'_> {
    pub(super) fn looks_empty(&self) -> bool {
        self.symbol == Symbol::Blank || self.symbol.is_among(EMPTY)
    }

    fn name(&self) -> String {
        match self.symbol {
            Symbol::Blank => "a blank".to_owned(),
            Symbol::Mark(mark) => quoted(&mark.to_string()),
            Symbol::Number(number) => format!("`{number}`"),
        }
    }

    fn unexpected(&self) -> ReadError {
        error_at(self.row, format!("expected a queen or an empty square, found {}", self.name()))
    }
}

/// Counts each kind of symbol, in the order in which they first appear.
pub(super) fn tally<'a>(rows: &[Row<'a>]) -> Vec<Tally<'a>> {
    let mut tallies: Vec<Tally<'a>> = Vec::new();
    for row in rows {
        for &symbol in &row.symbols {
            if let Some(tally) = tallies.iter_mut().find(|tally| tally.symbol == symbol) {
                tally.count += 1;
            } else if tallies.len() < MAX_KINDS {
                tallies.push(Tally { symbol, count: 1, row: row.text });
            }
        }
    }
    tallies
}

/// The symbols that are queens.
pub(super) struct QueenMarks {
    pub(super) symbols: Vec<Symbol>,
    /// What was assumed, if anything was.
    pub(super) note: Option<String>,
}

/// Finds the queens among the symbols of a grid of this `size`.
pub(super) fn of_queens(reader: Reader, tallies: &[Tally<'_>], size: Size) -> Result<QueenMarks> {
    let among = |marks| -> Vec<Symbol> {
        tallies.iter().map(|tally| tally.symbol).filter(|symbol| symbol.is_among(marks)).collect()
    };
    let mut clear_queens = among(QUEENS);
    if clear_queens.is_empty() {
        clear_queens = among("1");
    }
    let Some(mark) = reader.queen_mark else {
        return by_frequency(reader, tallies, clear_queens, size);
    };

    let given = Symbol::mark(mark);
    if tallies.iter().any(|tally| tally.symbol == given) {
        // One other symbol must be the empty squares. Among several, an unknown one is a mistake.
        let is_known = |tally: &Tally<'_>| {
            tally.symbol == given
                || tally.looks_empty()
                || tally.symbol.is_among(QUEENS)
                || tally.symbol.is_among(QUEEN_OR_EMPTY)
        };
        if tallies.len() > 2
            && let Some(unknown) = tallies.iter().find(|tally| !is_known(tally))
        {
            return Err(unknown.unexpected());
        }
        return Ok(QueenMarks { symbols: vec![given], note: None });
    }

    let absent = format!("the grid has no {}", quoted(&mark.to_string()));
    if tallies.iter().all(Tally::looks_empty) {
        by_frequency(reader, tallies, clear_queens, size)
    } else if reader.is_set_of_squares && !clear_queens.is_empty() {
        // One option serves both the fixed queens and the blocked squares. Only one may need it.
        let symbols = by_frequency(reader, tallies, clear_queens, size)?.symbols;
        Ok(QueenMarks {
            symbols,
            note: Some(format!("{absent}, so the usual marks for a queen were used")),
        })
    } else {
        Err(error_at(tallies[0].row, absent).helped_by(ReaderOption::QueenMark))
    }
}

/// Gives a meaning to the marks that are neither `clear_queens` nor clearly empty. The rarest of
/// them decides, since a board has far fewer queens than empty squares.
fn by_frequency(
    reader: Reader,
    tallies: &[Tally<'_>],
    clear_queens: Vec<Symbol>,
    size: Size,
) -> Result<QueenMarks> {
    let marked = tallies.iter().filter(|tally| tally.symbol != Symbol::Blank);
    // Where every mark looks empty, as `0` does among dots, the rarest may be the queens.
    let all_look_empty = marked.clone().count() > 1 && marked.clone().all(Tally::looks_empty);
    let unclear = marked.filter(|tally| {
        all_look_empty || !(tally.looks_empty() || clear_queens.contains(&tally.symbol))
    });
    let Some(rarest) = unclear.clone().min_by_key(|tally| tally.count) else {
        return Ok(QueenMarks { symbols: clear_queens, note: None });
    };
    let other_unclear: Vec<_> =
        unclear.filter(|tally| !all_look_empty && tally.symbol != rarest.symbol).collect();

    let has_clear_queens = !clear_queens.is_empty();
    let is_only_other_symbol = other_unclear.is_empty() && tallies.len() == clear_queens.len() + 1;
    let covers_over_half = 2 * rarest.count > size.area();
    let covers_under_half = 2 * rarest.count < size.area();

    // A mark that nobody is known to use is a typing mistake, unless it has an obvious meaning.
    let may_be_queen = !has_clear_queens && other_unclear.len() <= 1 && !rarest.symbol.is_number();
    let is_punctuation = matches!(rarest.symbol, Symbol::Mark(mark) if !mark.is_alphanumeric());
    let is_surely_empty = is_only_other_symbol && covers_over_half && is_punctuation;
    let is_unknown = |tally: &Tally<'_>| !tally.symbol.is_among(QUEEN_OR_EMPTY);
    if let Some(unknown) = other_unclear.iter().find(|tally| is_unknown(tally)) {
        return Err(unknown.unexpected());
    }
    if is_unknown(rarest) && !may_be_queen && !is_surely_empty {
        return Err(rarest.unexpected());
    }

    let name = rarest.name();
    let is_board = !reader.is_set_of_squares;
    if has_clear_queens {
        // A few odd marks among dots may be queens too. Many are dark or attacked squares.
        let is_too_common_for_queens = is_board && rarest.count > u64::from(size.longer_side());
        if is_only_other_symbol || is_too_common_for_queens {
            let note = Some(format!("{name} was read as an empty square"));
            return Ok(QueenMarks { symbols: clear_queens, note });
        }
    } else {
        // A set of squares may cover most of the board, but queens never do.
        let stands_among_empty_squares =
            other_unclear.is_empty() && tallies.len() > 1 && !(is_board && covers_over_half);
        let appears_n_times = is_board && rarest.count == u64::from(size.shorter_side());
        if stands_among_empty_squares || (may_be_queen && appears_n_times && covers_under_half) {
            let note = Some(format!("{name} was read as a queen"));
            return Ok(QueenMarks { symbols: vec![rarest.symbol], note });
        }
    }
    let cause = format!("{name} may be a queen or an empty square");
    Err(error_at(rarest.row, cause).helped_by(ReaderOption::QueenMark))
}
