//! What `check` finds out about one board: its cost, its faults, and what one move can do for it.
//!
//! A board may have millions of queens. Its attacking pairs are always counted, as that takes
//! linear time. Slower work has a limit. Past the limit it is left out, and a note says so.

use nqueens_board::{Board, BoardView, Problem, Reading, Rules, Square, Strip, Terrain};
use nqueens_text::show::grouped;

/// Counting the triples in line takes quadratic time. This many queens have 50 million pairs.
pub(super) const MAX_QUEENS_FOR_TRIPLES: u32 = 10_000;
/// Trying every move takes quadratic time too. A board of this side has 25 million moves.
const MAX_SIDE_FOR_MOVES: u32 = 5_000;
/// It takes cubic time if three queens may not be in line, so that limit is lower.
const MAX_SIDE_FOR_MOVES_WITH_TRIPLES: u32 = 256;
/// Nobody reads a larger table of the cost after each move.
const MAX_SIDE_FOR_SUCCESSORS: u32 = 256;

/// The cost after a queen moves to each square, by row and column. It is `None` for a square that
/// no move leads to.
pub(super) type SuccessorTable = Vec<Vec<Option<u64>>>;

/// What kind of board it is. In JSON, this is the `verdict`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoardKind {
    Solution,
    /// Every move raises its cost.
    StrictLocalMinimum,
    /// No move lowers its cost, but some keep it the same.
    Plateau,
    /// A move lowers its cost. The best move takes a queen `from` one square `to` another, and
    /// leaves this `cost`.
    Improvable {
        from: Square,
        to: Square,
        cost: u64,
    },
    /// It has too few queens, or too many.
    WrongNumberOfQueens,
    /// Its cost is above 0, and its moves were not tried.
    NotASolution,
    /// No queens attack each other, but there are too many to look for three in line.
    Undecided,
}

impl BoardKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::StrictLocalMinimum => "strict-local-minimum",
            Self::Plateau => "plateau",
            Self::Improvable { .. } => "improvable",
            Self::WrongNumberOfQueens => "wrong-number-of-queens",
            Self::NotASolution => "not-a-solution",
            Self::Undecided => "undecided",
        }
    }
}

/// One board, its faults and its moves.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The board, and how it was read.
    pub(super) reading: Reading,
    /// The pairs of queens that attack each other.
    pub(super) pairs: u64,
    /// The triples in line. It is `None` if the rules allow them, or they were not counted.
    pub(super) triples: Option<u64>,
    pub(super) successors: Option<SuccessorTable>,
    pub(super) problem: Problem,
    pub(super) kind: BoardKind,
    /// Notes that say what was left out, and why.
    pub(super) skipped: Vec<String>,
}

impl Findings {
    pub(super) fn new(reading: Reading, problem: Problem, wants_successors: bool) -> Self {
        let board = reading.placement().view();
        let rules = problem.rules();
        let queens = board.squares().len() as u32;
        let pairs = board.cost(Rules::Classic);
        let skips_triples = rules.forbids_three_in_line() && queens > MAX_QUEENS_FOR_TRIPLES;
        let counts_triples = rules.forbids_three_in_line() && !skips_triples;
        let mut findings = Self {
            pairs,
            triples: counts_triples.then(|| board.cost(rules) - pairs),
            reading,
            problem,
            kind: BoardKind::NotASolution,
            successors: None,
            skipped: Vec::new(),
        };

        if skips_triples {
            findings.skip("the triples in line are not counted", MAX_QUEENS_FOR_TRIPLES, "queens");
        }
        findings.kind = match findings.cost() {
            _ if queens != findings.problem.queens() => BoardKind::WrongNumberOfQueens,
            0 if skips_triples => BoardKind::Undecided,
            0 if findings.problem.is_solved_by(findings.board()) => BoardKind::Solution,
            _ => findings.try_moves().unwrap_or(BoardKind::NotASolution),
        };
        if wants_successors {
            findings.successors = findings.tabulate_moves();
        }
        findings
    }

    /// The board.
    pub fn board(&self) -> BoardView<'_> {
        self.reading.placement().view()
    }

    /// The attacking pairs, plus any triples that were counted.
    pub(super) fn cost(&self) -> u64 {
        self.pairs + self.triples.unwrap_or(0)
    }

    /// The square that each move leads to, and the cost after it. It is empty unless the request
    /// asked for successors.
    pub fn moves(&self) -> Vec<(Square, u64)> {
        let mut moves = Vec::new();
        for (row, costs) in (0..).zip(self.successors.iter().flatten()) {
            for (column, &cost) in (0..).zip(costs) {
                if let Some(cost) = cost {
                    moves.push((Square::new(row, column), cost));
                }
            }
        }
        moves
    }

    /// The first few attacking pairs, sorted.
    pub(super) fn first_pairs(&self, most: u64) -> Vec<[Square; 2]> {
        sorted(self.board().attacking_pairs().take(self.pairs.min(most) as usize))
    }

    /// The first few triples in line, sorted.
    pub(super) fn first_triples(&self, most: u64) -> Vec<[Square; 3]> {
        let Some(triples) = self.triples else { return Vec::new() };
        // Stopping at the last triple saves a quadratic search for one more.
        sorted(self.board().collinear_triples().take(triples.min(most) as usize))
    }

    /// About how much memory it takes. A note is taken to be as large as the struct itself.
    pub(super) fn bytes(&self) -> usize {
        let notes = self.reading.notes().len() + self.skipped.len();
        let queens = size_of_val(self.reading.placement().squares());
        let successors: usize =
            self.successors.iter().flatten().map(|row| size_of_val(row.as_slice())).sum();
        size_of::<Self>() * (1 + notes) + queens + successors
    }

    /// Notes `what` is left out, because the board is past a `limit`.
    fn skip(&mut self, what: &str, limit: u32, unit: &str) {
        let limit = grouped(limit);
        self.skipped.push(format!("{what}, because the board has more than {limit} {unit}"));
    }

    /// The board as a hill climber holds it, with one queen in each column. If it has no such form,
    /// or is longer than `max_side`, this notes `what` is left out.
    fn board_for_moves(&mut self, what: &str, max_side: u32) -> Option<(Strip, Board)> {
        let size = self.problem.size();
        if size.longer_side() > max_side {
            self.skip(what, max_side, "rows or columns");
            return None;
        }
        let board = one_queen_to_a_line(self.board());
        if board.is_none() {
            let line = if size.columns() > size.rows() { "row" } else { "column" };
            self.skipped.push(format!("{what}, because that needs one queen in each {line}"));
        }
        board
    }

    fn try_moves(&mut self) -> Option<BoardKind> {
        let rules = self.problem.rules();
        let max_side = if rules.forbids_three_in_line() {
            MAX_SIDE_FOR_MOVES_WITH_TRIPLES
        } else {
            MAX_SIDE_FOR_MOVES
        };
        let (strip, board) = self.board_for_moves("no moves are tried", max_side)?;
        match board.terrain(rules) {
            Terrain::Solution => None,
            Terrain::StrictLocalMinimum => Some(BoardKind::StrictLocalMinimum),
            Terrain::Plateau => Some(BoardKind::Plateau),
            Terrain::Improvable { to, cost } => Some(BoardKind::Improvable {
                from: strip.square(board.queens()[to.column as usize], to.column),
                to: strip.square(to.row, to.column),
                cost,
            }),
        }
    }

    fn tabulate_moves(&mut self) -> Option<SuccessorTable> {
        let (strip, board) =
            self.board_for_moves("the cost after each move is not shown", MAX_SIDE_FOR_SUCCESSORS)?;
        let size = self.problem.size();
        let mut table = vec![vec![None; size.columns() as usize]; size.rows() as usize];
        for (column, costs) in (0..).zip(board.successor_costs(self.problem.rules())) {
            let own_row = board.queens()[column as usize];
            for (row, cost) in (0..).zip(costs) {
                if row != own_row {
                    let to = strip.square(row, column);
                    table[to.row as usize][to.column as usize] = Some(cost);
                }
            }
        }
        Some(table)
    }
}

/// The same queens on their [`Strip`], if each of its columns has exactly one.
fn one_queen_to_a_line(board: BoardView<'_>) -> Option<(Strip, Board)> {
    let queens = board.squares().len() as u32;
    let strip = Problem::new(board.size()).with_queens(queens).ok()?.strip();
    let rows = strip.queens_of(board)?;
    Some((strip, Board::with_rows(strip.rows(), rows).ok()?))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}
