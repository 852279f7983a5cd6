//! Works out the [prospect](crate::prospect) of every board, one cost at a time.
//!
//! It starts from the solutions. A board with an improving move needs only the prospects at lower
//! costs. The plateau boards of one cost lead to each other, so they are done last, in rounds.

use std::mem;

use nqueens_search::Cancel;
use rayon::prelude::*;

use crate::climber::Climber;
use crate::levels::Levels;
use crate::prospect::Prospect;
use crate::space::{Gains, MoveSet, Space};
use crate::table::{FixedOrderTable, RandomPickTable, Table};

/// The fewest boards that are worth a task of their own.
const CHUNK: usize = 1 << 11;
/// The boards whose prospects are worked out together, before they are written to the table.
const BATCH: usize = 1 << 15;

/// The sum of the prospects of all boards, unless it is cancelled.
pub(crate) fn total_prospect<S: Space>(
    levels: &Levels<S>,
    climber: &Climber,
    cancel: &Cancel,
) -> Option<Prospect> {
    match climber.order {
        Some(_) => fill(FixedOrderTable::new(levels), levels, climber, cancel),
        None => fill(RandomPickTable::new(levels), levels, climber, cancel),
    }
}

fn fill<S: Space>(
    mut table: impl Table<S>,
    levels: &Levels<S>,
    climber: &Climber,
    cancel: &Cancel,
) -> Option<Prospect> {
    let space = &levels.space;
    let misses = climber.misses(space.moves());
    let mut total = Total::default();
    let mut descents = Vec::new();
    for cost in 0..=levels.highest_cost() {
        let boards = table.boards(cost);
        let mut plateau_boards = Vec::new();
        for batch in boards.chunks(BATCH) {
            let descent = |&board| match cost {
                0 => (Prospect::SOLVED, None),
                _ => descend(space, climber, &misses, board, &table),
            };
            batch.par_iter().with_min_len(CHUNK).map(descent).collect_into_vec(&mut descents);
            for (&board, &(prospect, sideways)) in batch.iter().zip(&descents) {
                let slot = table.slot(board);
                table.set(slot, prospect);
                if let Some(moves) = sideways {
                    plateau_boards.push(PlateauBoard { board, slot, moves });
                }
            }
        }
        follow_sideways_moves(space, climber, &plateau_boards, &mut table, cancel);
        if cancel.is_cancelled() {
            return None;
        }
        for board in boards {
            total.add(table.get(table.slot(board)) * f64::from(table.weight(board)));
        }
    }
    Some(total.finish())
}

/// A sum of millions of prospects. Adding them in groups keeps the rounding errors small.
#[derive(Default)]
struct Total {
    finished_groups: Prospect,
    group: Prospect,
    count: usize,
}

impl Total {
    const GROUP: usize = 1 << 11;

    #[inline]
    fn add(&mut self, prospect: Prospect) {
        self.group = self.group + prospect;
        self.count += 1;
        if self.count.is_multiple_of(Self::GROUP) {
            self.finished_groups = self.finished_groups + mem::take(&mut self.group);
        }
    }

    fn finish(self) -> Prospect {
        self.finished_groups + self.group
    }
}

/// A plateau board, and the sideways moves that the hill climber might take from it.
struct PlateauBoard<S: Space> {
    board: S::Board,
    slot: usize,
    moves: MoveSet,
}

/// A board's prospect if its first move may not be sideways, and its sideways moves if it needs
/// one. `misses` is the chance of giving up, by the number of improving moves.
#[inline]
fn descend<S: Space>(
    space: &S,
    climber: &Climber,
    misses: &[f64],
    board: S::Board,
    table: &impl Table<S>,
) -> (Prospect, Option<MoveSet>) {
    let gains = space.gains(board);
    let taken = |moves| match climber.order {
        Some(order) => MoveSet::only(space.first(board, moves, order)),
        None => moves,
    };
    let improving = if climber.picks_best { gains.best() } else { gains.at_least(1) };
    let Some(moves) = improving.map(taken) else {
        return (Prospect::STUCK, gains.at_least(0).map(taken));
    };
    // Finding all the slots first lets the processor fetch their prospects at the same time.
    let mut slots = [0; u64::BITS as usize];
    for (slot, next) in slots.iter_mut().zip(space.successors(board, moves)) {
        *slot = table.slot(next) as u32;
    }
    let slots = &slots[..moves.count() as usize];
    let total: Prospect = slots.iter().map(|&slot| table.get(slot as usize)).sum();
    let moving = total.before_step() * f64::from(moves.count()).recip();
    match misses.get(moves.count() as usize) {
        Some(&miss) => ((moving * (1.0 - miss) + Prospect::STUCK * miss).without_underflow(), None),
        None => (moving, None),
    }
}

/// Where the sideways moves from a [`PlateauBoard`] lead.
struct SidewaysMoves {
    /// The chance of each move.
    share: f64,
    /// The sum over the moves to boards that can improve, which the limit does not affect.
    exits: Prospect,
    /// The other moves, as indices among the level's plateau boards.
    plateau_boards: Vec<u32>,
}

/// Updates the prospects of one level's plateau boards, which count as stuck until then.
fn follow_sideways_moves<S: Space>(
    space: &S,
    climber: &Climber,
    plateau_boards: &[PlateauBoard<S>],
    table: &mut impl Table<S>,
    cancel: &Cancel,
) {
    if plateau_boards.is_empty() || climber.sideways_limit() == 0 {
        return;
    }
    let moves_from = |plateau_board: &PlateauBoard<S>| {
        let share = f64::from(plateau_board.moves.count()).recip();
        let mut sideways =
            SidewaysMoves { share, exits: Prospect::default(), plateau_boards: Vec::new() };
        for next in space.successors(plateau_board.board, plateau_board.moves) {
            let slot = table.slot(next);
            match plateau_boards.binary_search_by_key(&slot, |plateau_board| plateau_board.slot) {
                Ok(index) => sideways.plateau_boards.push(index as u32),
                Err(_) => sideways.exits = sideways.exits + table.get(slot),
            }
        }
        sideways
    };
    let sideways: Vec<SidewaysMoves> = plateau_boards.par_iter().map(moves_from).collect();

    // After k rounds, `current` holds the prospects with k sideways moves to spare.
    let mut current = vec![Prospect::STUCK; plateau_boards.len()];
    let mut next = current.clone();
    for _ in (0..climber.sideways_limit()).take_while(|_| !cancel.is_cancelled()) {
        next.par_iter_mut().zip(&sideways).with_min_len(CHUNK).for_each(|(prospect, sideways)| {
            let mut total = sideways.exits;
            for &index in &sideways.plateau_boards {
                total = total + current[index as usize];
            }
            *prospect = (total.before_step() * sideways.share).without_underflow();
        });
        mem::swap(&mut current, &mut next);
    }
    for (plateau_board, prospect) in plateau_boards.iter().zip(current) {
        table.set(plateau_board.slot, prospect);
    }
}
