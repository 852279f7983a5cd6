//! Counts the solutions of any problem, by backtracking.
//!
//! The top of the most-constrained search tree is expanded until it has enough branches, and each
//! branch is a task. Checkpoints store the numbers of the tasks. So a change to the number of
//! tasks, or to their order, needs a new [`NUMBERING`](crate::Counter::NUMBERING).

use std::collections::VecDeque;

use nqueens_board::{Problem, Rules, Symmetry};
use nqueens_cpu::Cpu;
use nqueens_search::Cancel;

use super::endgame::Endgame;
use super::{Job, JobWorker, scattered};
use crate::layout::Layout;
use crate::mask::{Mask, with_mask_for};
use crate::search::{Grid, MostConstrained, Position, Search, has_room};

/// This many last queens are quicker to count column by column than to choose lines for.
const ENDGAME: u32 = 9;

/// Even a small count gets enough tasks to share among threads. A large one gets no more than are
/// quick to list.
const FEWEST_TASKS: u64 = 64;
const MOST_TASKS: u64 = 1 << 16;

/// Symmetric solutions are far quicker to count, so they get this many times fewer tasks.
const SYMMETRIC_DIVISOR: usize = 256;

/// Counts the solutions that `symmetry` leaves unchanged.
pub(super) fn job(problem: &Problem, symmetry: Symmetry) -> Box<dyn Job> {
    let layout = Layout::of(problem);
    with_mask_for!(layout.size, M => Box::new(Tree::<M>::new(&layout, symmetry)))
}

#[derive(Debug)]
struct Tree<M> {
    search: MostConstrained<M>,
    branches: Vec<Position>,
    /// The most missing queens that [`Endgame`] can count.
    endgame: u32,
}

impl<M: Mask> Tree<M> {
    fn new(layout: &Layout, symmetry: Symmetry) -> Self {
        let mut search = MostConstrained::new(layout, symmetry, Cpu::detect());
        let is_symmetric = symmetry != Symmetry::Identity;
        let tasks = tasks_wanted(search.grid()) / if is_symmetric { SYMMETRIC_DIVISOR } else { 1 };
        // The endgame knows only the attacks between lines that are side by side. That is enough
        // for one last queen in any problem, but it never checks a symmetry.
        let endgame = match layout.rules {
            _ if is_symmetric => 0,
            Rules::Classic if layout.gaps.is_none() => ENDGAME,
            _ => 1,
        };
        Self { branches: scattered(split(&mut search, tasks)), search, endgame }
    }

    fn count(&self, search: &mut MostConstrained<M>, task: u64, cancel: &Cancel) -> Option<u128> {
        search.start_from(&self.branches[task as usize]);
        let mut total = 0;
        let mut endgame = Endgame::new(cancel);
        while !cancel.is_cancelled() {
            let grid = search.grid();
            if grid.missing() == 0 {
                total += u128::from(search.is_solved());
            } else if grid.missing() <= self.endgame && !grid.is_stuck() {
                total += endgame.count(grid);
                search.prune();
            }
            if search.place_next().is_none() {
                return (!cancel.is_cancelled()).then_some(total);
            }
        }
        None
    }
}

impl<M: Mask> Job for Tree<M> {
    fn tasks(&self) -> u64 {
        self.branches.len() as u64
    }

    fn worker(&self) -> Box<JobWorker<'_>> {
        let mut search = self.search.clone();
        Box::new(move |task, cancel| self.count(&mut search, task, cancel))
    }
}

/// The more squares each queen can choose from, the longer the count is, and the more tasks it
/// needs.
fn tasks_wanted<M: Mask>(grid: &Grid<M>) -> usize {
    let squares_per_queen = grid.open_squares().count() as u64 / u64::from(grid.missing().max(1));
    (squares_per_queen.pow(4) / 4).clamp(FEWEST_TASKS, MOST_TASKS) as usize
}

/// Replaces boards by their children, shallowest first, until there are `wanted` of them.
fn split<M: Mask>(search: &mut MostConstrained<M>, wanted: usize) -> VecDeque<Position> {
    let mut boards = VecDeque::from_iter(has_room(search.grid()).then(|| search.position()));
    while boards.len() < wanted {
        let Some(board) = boards.front() else { break };
        search.start_from(board);
        if search.grid().missing() <= 1 {
            break;
        }
        boards.pop_front();
        while search.place_next().is_some() {
            if !search.grid().is_stuck() {
                boards.push_back(search.position());
            }
            search.prune();
        }
    }
    boards
}
