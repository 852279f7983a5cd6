//! The exact count of a remainder that has at most 64 open squares.
//!
//! A position is one word, with a bit for each open square. The squares of a row are side by side,
//! so one addition tests all rows for being empty. A second word has the squares in the order of
//! their columns. The search is breadth first: it writes every child, and keeps the live ones by
//! moving an index. So it has no branch that the processor could mispredict.

use std::hint::select_unpredictable;

use nqueens_search::Rng;

use crate::remainder::Remainder;

/// The most open squares that an endgame can have.
const MOST_SQUARES: usize = u64::BITS as usize;

/// The most positions that a count may visit. A few narrow boards need far more, and are sampled
/// further.
const MOST_POSITIONS: usize = 1 << 14;

/// A set of squares, in both orders.
#[derive(Clone, Copy, Debug, Default)]
struct Squares {
    by_row: u64,
    by_column: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Position {
    /// The open squares, and those that hold a queen.
    open: Squares,
    /// All the squares of the rows that are still empty.
    empty_rows: u64,
    /// The squares of one such row that have yet to be tried.
    untried: u64,
}

impl Position {
    /// Whether the untried squares are all that is open in the empty rows.
    #[inline(always)]
    fn is_last_row(&self) -> bool {
        self.untried == self.open.by_row & self.empty_rows
    }
}

/// Stretches of bits that lie side by side in a word.
#[derive(Clone, Copy, Debug, Default)]
struct Fields {
    first_bits: u64,
    last_bits: u64,
}

impl Fields {
    /// Adds the field from bit `start` up to bit `end`, which must not be empty.
    fn add(&mut self, start: usize, end: usize) {
        self.first_bits |= 1 << start;
        self.last_bits |= 1 << (end - 1);
    }

    /// The last bit of each field in which `word` has no bit set.
    #[inline(always)]
    fn empty_in(self, word: u64) -> u64 {
        // Adding ones to the other bits of a field carries into its last bit, unless they are all
        // 0.
        let others = !self.last_bits;
        !((word & others).wrapping_add(others) | word) & self.last_bits
    }
}

/// What the search needs to know of the squares.
#[derive(Debug)]
struct Table {
    rows: Fields,
    /// The columns that need a queen.
    columns: Fields,
    /// For each square, the others that a queen on it attacks.
    attacked: [Squares; MOST_SQUARES],
    /// For each square, all those of its row. The extra item stands for no square.
    row_of: [u64; MOST_SQUARES + 1],
}

#[derive(Debug)]
pub(crate) struct Endgame {
    table: Table,
    lines: Vec<Squares>,
    start: Position,
    queue: Box<[Position; MOST_POSITIONS + 2]>,
}

impl Endgame {
    pub(crate) fn new() -> Self {
        Self {
            table: Table {
                rows: Fields::default(),
                columns: Fields::default(),
                attacked: [Squares::default(); MOST_SQUARES],
                row_of: [0; MOST_SQUARES + 1],
            },
            lines: Vec::new(),
            start: Position::default(),
            queue: vec![Position::default(); MOST_POSITIONS + 2]
                .try_into()
                .expect("the lengths agree"),
        }
    }

    /// The number of ways to finish `remainder`, or `None` if that is too much work. It must be no
    /// dead end. If it has several rows, each of its columns must have an open square.
    #[inline(always)]
    pub(crate) fn count(&mut self, remainder: &Remainder) -> Option<u32> {
        if remainder.rows() <= 1 {
            return Some(if remainder.rows() == 0 { 1 } else { remainder.squares.len() as u32 });
        }
        if remainder.squares.len() > MOST_SQUARES {
            return None;
        }
        self.set_up(remainder);
        self.count_from(self.start)
    }

    /// Draws one of the `count` solutions of the `remainder` that was counted last. It adds the
    /// column of each row to `queens`.
    pub(crate) fn draw(
        &mut self,
        remainder: &Remainder,
        count: u32,
        rng: &mut Rng,
        queens: &mut Vec<u16>,
    ) {
        let column_of = |square: u32| {
            let [column, ..] = remainder.squares[square as usize];
            remainder.columns[usize::from(column)]
        };
        let mut rank = rng.below(count);
        if remainder.rows() <= 1 {
            return queens.extend((remainder.rows() == 1).then(|| column_of(rank)));
        }
        let mut position = self.start;
        while position.empty_rows != 0 {
            let (child, is_alive) = self.table.place_next(position);
            let solutions = match (is_alive, child.empty_rows) {
                (false, _) => 0,
                (true, 0) => 1,
                (true, _) if child.is_last_row() => child.untried.count_ones(),
                (true, _) => self.count_from(child).expect("a part is less work than the whole"),
            };
            if rank < solutions {
                position = child;
            } else {
                rank -= solutions;
                position.untried &= position.untried - 1;
            }
        }
        let squares = (0..u64::BITS).filter(|square| position.open.by_row >> square & 1 == 1);
        queens.extend(squares.map(column_of));
    }

    #[inline(always)]
    fn set_up(&mut self, remainder: &Remainder) {
        // The next free bit of each column, in the order by columns.
        let mut next_bits = [0_u8; MOST_SQUARES];
        for &[column, ..] in &remainder.squares {
            next_bits[usize::from(column)] += 1;
        }
        self.table.columns = Fields::default();
        let mut start = 0;
        for next_bit in &mut next_bits[..remainder.columns.len()] {
            let end = start + usize::from(*next_bit);
            if remainder.needs_every_column {
                self.table.columns.add(start, end);
            }
            *next_bit = start as u8;
            start = end;
        }

        self.lines.clear();
        self.lines.resize(remainder.weights.len(), Squares::default());
        let lines = &mut self.lines[..];
        let mut column_bits = [0_u64; MOST_SQUARES];
        for (index, square) in remainder.squares.iter().enumerate() {
            let next_bit = &mut next_bits[usize::from(square[0])];
            column_bits[index] = 1 << *next_bit;
            *next_bit += 1;
            for &line in square {
                lines[usize::from(line)].by_row |= 1 << index;
                lines[usize::from(line)].by_column |= column_bits[index];
            }
        }

        self.table.rows = Fields::default();
        for row in 0..remainder.rows() {
            let span = remainder.span(row);
            self.table.rows.add(span.start, span.end);
            let by_row = low_bits(span.len()) << span.start;
            let by_column = column_bits[span.clone()].iter().fold(0, |all, bit| all | bit);
            for index in span {
                let mut attacked = Squares { by_row, by_column };
                for line in remainder.squares[index] {
                    attacked.by_row |= lines[usize::from(line)].by_row;
                    attacked.by_column |= lines[usize::from(line)].by_column;
                }
                attacked.by_row ^= 1 << index;
                attacked.by_column ^= column_bits[index];
                self.table.attacked[index] = attacked;
                self.table.row_of[index] = by_row;
            }
        }

        let all = low_bits(remainder.squares.len());
        let open = Squares { by_row: all, by_column: all };
        self.start = Position { open, empty_rows: all, untried: self.table.next_row(all, all) };
    }

    /// The solutions below a position that has at least two empty rows.
    #[inline(always)]
    fn count_from(&mut self, start: Position) -> Option<u32> {
        let Self { table, queue, .. } = self;
        queue[0] = start;
        let mut solutions = 0;
        let mut next = 0;
        let mut end = 1;
        while next < end && end < MOST_POSITIONS {
            let position = queue[next];
            next += 1;

            let untried = position.untried & (position.untried - 1);
            queue[end] = Position { untried, ..position };
            end += usize::from(untried != 0);

            let (child, is_alive) = table.place_next(position);
            queue[end] = child;
            // Each open square of the last row is a solution.
            let is_last = child.is_last_row();
            end += usize::from(is_alive & !is_last);
            solutions += select_unpredictable(is_alive & is_last, child.untried.count_ones(), 0);
        }
        (next == end).then_some(solutions)
    }
}

impl Table {
    /// Puts a queen on the first untried square. Says whether every row and every column that needs
    /// a queen can still have one.
    #[inline(always)]
    fn place_next(&self, position: Position) -> (Position, bool) {
        let square = position.untried.trailing_zeros() as usize % MOST_SQUARES;
        let open = Squares {
            by_row: position.open.by_row & !self.attacked[square].by_row,
            by_column: position.open.by_column & !self.attacked[square].by_column,
        };
        let lines_without_square =
            self.rows.empty_in(open.by_row) | self.columns.empty_in(open.by_column);
        let empty_rows = position.empty_rows & !self.row_of[square];
        let untried = self.next_row(open.by_row, empty_rows);
        (Position { open, empty_rows, untried }, lines_without_square == 0)
    }

    /// The open squares of the row to fill next. A row with only one or two goes first.
    #[inline(always)]
    fn next_row(&self, open: u64, empty_rows: u64) -> u64 {
        let Fields { first_bits, last_bits } = self.rows;
        // Subtracting 1 in each field, and then an AND, clears the lowest square of every row.
        let after_first = open & open.wrapping_sub(first_bits);
        // The last bits keep an empty row from borrowing from the next.
        let after_second = after_first & (after_first | last_bits).wrapping_sub(first_bits);
        let with_one = self.rows.empty_in(after_first) & empty_rows;
        let with_two = self.rows.empty_in(after_second) & empty_rows;
        let choice = select_unpredictable(with_two != 0, with_two, empty_rows);
        let choice = select_unpredictable(with_one != 0, with_one, choice);
        open & self.row_of[choice.trailing_zeros() as usize]
    }
}

/// A word with its lowest `count` bits set, for a count from 1 to 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (MOST_SQUARES - count)
}
