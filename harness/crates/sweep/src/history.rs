//! How one trial's best cost fell.
//!
//! A sweep with `--history` notes a milestone at each trial's start, new best and end. They are
//! stored after the trial's row, with the best board.

use std::iter;

use nqueens_board::Problem;
use nqueens_search::{Event, Run};

use crate::leb128;

/// A trial's start, a new best or its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    /// The steps until then.
    pub step: u64,
    /// The evaluations until then.
    pub evaluations: u64,
    /// The best cost so far.
    pub cost: u64,
}

impl Milestone {
    /// The pairs of queens, less the cost. Triples in line can take it below 0.
    pub fn fitness(self, problem: &Problem) -> i64 {
        pairs_of_queens(problem).wrapping_sub(self.cost) as i64
    }
}

/// The fitness of a solution.
pub(crate) fn pairs_of_queens(problem: &Problem) -> u64 {
    let queens = u64::from(problem.queens());
    queens * queens.saturating_sub(1) / 2
}

/// A stored history. It is two lists of LEB128 numbers, and each list comes after its length in
/// bytes. The first has the step, the evaluations and the cost of each milestone. The second has
/// the row of each column's queen on the best board.
#[derive(Clone, Copy, Debug, Default)]
pub struct History<'a> {
    /// The step, evaluations and cost of each.
    milestones: &'a [u8],
    board: &'a [u8],
}

impl<'a> History<'a> {
    /// Takes one history off the front of `bytes`.
    pub(crate) fn decode(bytes: &mut &'a [u8]) -> Option<Self> {
        Some(Self { milestones: leb128::decode_bytes(bytes)?, board: leb128::decode_bytes(bytes)? })
    }

    /// The milestones, in order.
    pub fn milestones(mut self) -> impl Iterator<Item = Milestone> {
        iter::from_fn(move || {
            let mut number = || leb128::decode(&mut self.milestones);
            Some(Milestone { step: number()?, evaluations: number()?, cost: number()? })
        })
    }

    /// The row of each column's queen on the best board; nothing if it has no such form.
    pub fn board(mut self) -> impl Iterator<Item = u64> {
        iter::from_fn(move || leb128::decode(&mut self.board))
    }
}

/// Follows one trial at a time.
#[derive(Debug, Default)]
pub(crate) struct HistoryRecorder {
    latest: Option<Milestone>,
    milestones: Vec<u8>,
    board: Vec<u8>,
}

impl HistoryRecorder {
    fn add(&mut self, milestone: Milestone) {
        for number in [milestone.step, milestone.evaluations, milestone.cost] {
            leb128::encode(number, |byte| self.milestones.push(byte));
        }
        self.latest = Some(milestone);
    }

    /// Notes how the trial ended.
    pub(crate) fn end(&mut self, run: &Run, board: &[u32]) {
        let end = Milestone { step: run.steps, evaluations: run.evaluations, cost: run.cost };
        if self.latest != Some(end) {
            self.add(end);
        }
        for &row in board {
            leb128::encode(row.into(), |byte| self.board.push(byte));
        }
    }

    /// The trial's history so far.
    pub(crate) fn history(&self) -> History<'_> {
        History { milestones: &self.milestones, board: &self.board }
    }

    /// Adds the [`History`] to `out`, and gets ready for the next trial.
    pub(crate) fn encode(&mut self, out: &mut Vec<u8>) {
        for part in [&mut self.milestones, &mut self.board] {
            leb128::encode_bytes(part, out);
            part.clear();
        }
        self.latest = None;
    }

    /// Takes note of a whole board.
    pub(crate) fn see(&mut self, event: &Event<'_>) {
        let Event { steps, evaluations, cost, .. } = *event;
        if self.latest.is_none_or(|best| cost < best.cost) {
            self.add(Milestone { step: steps, evaluations, cost });
        }
    }
}
