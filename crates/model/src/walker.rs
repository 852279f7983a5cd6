//! A board with one queen in each column, which changes by shifts or swaps.
//!
//! The kind of move, the rules and the constraints are data here, and not type parameters. So each
//! search is compiled only once. The branches on them go the same way at every step, and cost
//! little.

mod best_swaps;
mod scan;
mod swap_table;

use nqueens_board::{BoardView, Square, Strip};
use nqueens_cpu::Cpu;
use nqueens_search::{Change, Observer, Rng, Stop, Trial};

use crate::moves::skipping;
use crate::snapshot::Snapshot;
use crate::walk::begin;
use crate::{Domain, Move, Moves, Position, Walk};
pub(crate) use best_swaps::BestSwaps;
pub(crate) use swap_table::{SwapTable, Wanted};

/// Moves over the boards of a [`Domain`], by its shifts or swaps.
///
/// A `queen` in its methods is a place among the free columns, from 0. With no fixed queens, that
/// is the column itself.
#[derive(Debug)]
pub struct Walker {
    domain: Domain,
    strip: Strip,
    move_count: u64,
    /// Whether it shifts on a plain problem. A move is then simply a column and a row.
    is_plain_shift: bool,
    position: Position,
    /// The board as a [permutation](Domain). It is empty for shifts.
    permutation: Vec<u32>,
    /// Each row's place in the permutation.
    places: Vec<u32>,
    /// The next board to load.
    drawn: Vec<u32>,
    best: Snapshot<u32>,
    cpu: Cpu,
    /// The changes in cost of the moves that were evaluated last.
    changes: Vec<i32>,
    /// [`Position::line_totals`] of the current board, or empty if they have not been worked out
    /// yet.
    line_totals: Vec<i32>,
}

impl Walker {
    /// It has no board until it starts.
    pub fn new(domain: &Domain) -> Self {
        let strip = domain.strip();
        Self {
            domain: domain.clone(),
            strip,
            move_count: domain.moves().count(domain.problem()),
            is_plain_shift: domain.moves() == Moves::Shift && domain.problem().is_plain(),
            position: Position::new(domain.problem()),
            permutation: Vec::new(),
            places: vec![0; if domain.moves() == Moves::Swap { strip.rows() as usize } else { 0 }],
            drawn: vec![0; strip.columns() as usize],
            best: Snapshot::new(),
            cpu: Cpu::detect(),
            changes: Vec::new(),
            line_totals: Vec::new(),
        }
    }

    /// Like [`start`](Walk::start), but if no start is given, it makes a
    /// [greedy](Position::fill_greedily) one.
    pub fn start_greedily(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        if trial.given_start().is_some() {
            return self.start(trial);
        }
        let mut rows = self.domain.rows().to_vec();
        let filled = self.fill_greedily(&mut rows, trial);
        // If the trial was stopped, the queens that are not placed yet get random rows.
        let placed = self.position.placed().saturating_sub(self.domain.fixed().len());
        trial.rng().shuffle(&mut rows[placed..]);
        self.domain.unblock(&mut rows);
        self.domain.arrange(&rows, &mut self.drawn);
        self.start_from_drawn(trial).and(filled)
    }

    /// Places the fixed queens, and then gives each free column one of the `rows`.
    fn fill_greedily(
        &mut self,
        rows: &mut [u32],
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        let Self { domain, position, .. } = self;
        position.clear();
        for queen in domain.fixed() {
            position.place_in_time(queen.column, queen.row, trial)?;
        }
        let columns = domain.columns().iter().copied();
        position.fill_greedily(columns, rows, |column, row| domain.allows(column, row), trial)
    }

    fn start_from_drawn(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let mut drawn = std::mem::take(&mut self.drawn);
        let loaded = self.load(&drawn, trial);
        let cost = match loaded {
            Ok(()) => self.position.cost(),
            Err(stop) => self.position.complete_after_stop(
                self.domain.problem(),
                &mut drawn,
                stop,
                trial,
                |_, _| (),
            ),
        };
        self.best.reset(&drawn, cost);
        self.drawn = drawn;
        loaded.and(begin(self, trial))
    }

    /// Changes to another board of the domain, given as the row of each column's queen. The board
    /// is neither remembered nor reported.
    pub fn load(
        &mut self,
        queens: &[u32],
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        if self.is_swapping() {
            self.domain.permutation_of(queens, &mut self.permutation);
            for (place, &row) in (0..).zip(&self.permutation) {
                self.places[row as usize] = place;
            }
        }
        self.line_totals.clear();
        self.position.load(queens, trial)
    }

    /// The number of queens that can move.
    #[inline]
    pub fn queens(&self) -> u32 {
        self.domain.columns().len() as u32
    }

    /// The row of every column, fixed ones included.
    #[inline]
    pub fn rows(&self) -> &[u32] {
        self.position.queens()
    }

    /// Whether a queen is part of the cost.
    #[inline]
    pub fn is_attacked(&self, queen: u32) -> bool {
        self.position.is_attacked(self.column(queen))
    }

    /// The number of moves that any one queen takes part in.
    #[inline]
    pub fn choices(&self) -> u32 {
        let rows =
            if self.is_swapping() { self.permutation.len() as u32 } else { self.strip.rows() };
        rows - 1
    }

    /// Like [`sample`](Walk::sample), but among the moves that `queen` takes part in.
    #[inline]
    pub fn sample_for(&self, queen: u32, rng: &mut Rng) -> Option<(Move, i64)> {
        self.with_change(self.choice(queen, rng.below(self.choices())))
    }

    /// The one or two queens of a move.
    #[inline]
    pub fn movers(&self, step: Move) -> impl Iterator<Item = u32> + use<> {
        std::iter::once(step.queen).chain(self.partner(step))
    }

    /// The squares of the strip that a move takes its queens to.
    #[inline]
    pub fn targets(&self, step: Move) -> impl Iterator<Item = Square> + use<> {
        let (first, second) = self.destinations(step);
        std::iter::once(first).chain(second)
    }

    /// The new square of a move's queen, and that of its partner if it has one.
    #[inline]
    fn destinations(&self, step: Move) -> (Square, Option<Square>) {
        let column = self.column(step.queen);
        let row = if self.is_swapping() { self.permutation[step.to as usize] } else { step.to };
        let in_old_row = |partner| Square::new(self.rows()[column as usize], self.column(partner));
        (Square::new(row, column), self.partner(step).map(in_old_row))
    }

    /// The move that takes a free column's queen to a square of the strip, unless it is already
    /// there.
    pub fn move_to(&self, Square { row, column }: Square) -> Option<Move> {
        let queen = self.domain.columns().binary_search(&column).ok()? as u32;
        let step = match self.domain.moves() {
            Moves::Shift => Move { queen, to: row },
            Moves::Swap => {
                let place = self.places[row as usize];
                Move { queen: queen.min(place), to: queen.max(place) }
            }
        };
        (self.rows()[column as usize] != row).then_some(step)
    }

    #[inline]
    fn is_swapping(&self) -> bool {
        self.domain.moves() == Moves::Swap
    }

    #[inline]
    fn column(&self, queen: u32) -> u32 {
        self.domain.columns()[queen as usize]
    }

    /// The other queen of a swap. A shift has none, and neither has a move to an empty row.
    #[inline]
    fn partner(&self, step: Move) -> Option<u32> {
        (self.is_swapping() && step.to < self.queens()).then_some(step.to)
    }

    /// The `to` that would leave a queen where it is.
    #[inline]
    fn stay_target(&self, queen: u32) -> u32 {
        if self.is_swapping() { queen } else { self.rows()[self.column(queen) as usize] }
    }

    /// The move at `index` among all those that `queen` takes part in.
    #[inline]
    fn choice(&self, queen: u32, index: u32) -> Move {
        Move { queen, to: skipping(self.stay_target(queen), index) }
    }

    /// A move with its change in cost, or `None` if it would put a queen on a blocked square.
    #[inline(always)]
    fn with_change(&self, step: Move) -> Option<(Move, i64)> {
        let (first, second) = self.destinations(step);
        let is_allowed = |square: Square| self.domain.allows(square.column, square.row);
        if self.domain.has_blocks() && !(is_allowed(first) && second.is_none_or(is_allowed)) {
            return None;
        }
        let change = match second {
            Some(second) => self.position.swap_change(first.column, second.column),
            None => self.position.shift_change(first.column, first.row),
        };
        Some((step, change))
    }
}

impl Walk for Walker {
    const USES_STRIP: bool = true;

    type Move = Move;

    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        self.domain.start(trial, &mut self.drawn);
        self.start_from_drawn(trial)
    }

    #[inline]
    fn moves(&self) -> u64 {
        self.move_count
    }

    #[inline(always)]
    fn sample(&mut self, rng: &mut Rng) -> Option<(Move, i64)> {
        if self.is_plain_shift {
            let (queen, index) = rng.pair_below(self.strip.columns(), self.strip.rows() - 1);
            let from = self.rows()[queen as usize];
            let to = skipping(from, index);
            return Some((Move { queen, to }, self.position.pairs_change(queen, from, to)));
        }
        // Either of two queens can draw their swap, so it would be twice as likely as a move to an
        // empty row. If there are empty rows, a swap with an earlier queen is therefore drawn
        // again.
        let has_spare_rows = self.permutation.len() > self.queens() as usize;
        loop {
            let (queen, index) = rng.pair_below(self.queens(), self.choices());
            if !has_spare_rows || index >= queen {
                return self.with_change(self.choice(queen, index));
            }
        }
    }

    #[inline]
    fn describe(&self, step: Move) -> Change {
        let on_board = |row, column| self.strip.square(row, column);
        let current_square = |column: u32| on_board(self.rows()[column as usize], column);
        match self.destinations(step) {
            (first, Some(second)) => {
                Change::Swap(current_square(first.column), current_square(second.column))
            }
            (Square { row, column }, None) => {
                Change::Move(current_square(column), on_board(row, column))
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, step: Move) {
        if self.is_plain_shift {
            self.position.shift(step.queen, step.to);
            return self.best.note_move(step.queen);
        }
        for Square { row, column } in self.targets(step) {
            self.position.shift(column, row);
            self.best.note_move(column);
        }
        if self.is_swapping() {
            self.permutation.swap(step.queen as usize, step.to as usize);
            for place in [step.queen, step.to] {
                self.places[self.permutation[place as usize] as usize] = place;
            }
            self.line_totals.clear();
        }
    }

    #[inline]
    fn work_per_move(&self) -> u64 {
        self.position.work_per_move()
    }

    #[inline]
    fn board(&self) -> BoardView<'_> {
        self.strip.view(self.rows())
    }

    #[inline]
    fn cost(&self) -> u64 {
        self.position.cost()
    }

    fn remember(&mut self) {
        self.best.update(self.position.queens(), self.position.cost());
    }

    #[inline]
    fn best(&self) -> BoardView<'_> {
        self.strip.view(self.best.queens())
    }

    #[inline]
    fn best_cost(&self) -> u64 {
        self.best.cost()
    }
}
