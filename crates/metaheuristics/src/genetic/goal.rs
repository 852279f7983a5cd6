//! What a genetic search looks for, and the solutions that it has collected.

use std::collections::BTreeSet;

use nqueens_board::{BoardView, Placement, Problem, Symmetry};
use nqueens_search::{Observer, SolverError, Stop, Trial};

/// When a [`Genetic`](crate::Genetic) search has succeeded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// At the first solution.
    #[default]
    First,
    /// When it has collected `total` different solutions of n queens on an n × n board. The problem
    /// must be plain, and n at most 13.
    ///
    /// With each solution, its rotations and reflections are collected too. A new random board then
    /// takes its place in the population. If a generation has solutions and none of them is new,
    /// all its boards are replaced. Otherwise the population would keep finding the same ones.
    ///
    /// The default budget is the standard one for every 50 solutions, and there is no default limit
    /// on generations.
    All {
        /// The number of solutions that the problem has.
        total: u64,
    },
}

impl Goal {
    /// The largest n for [`Goal::All`]. It has 73,712 solutions, and n = 14 has five times as many.
    const MAX_ALL: u32 = 13;

    /// Refuses a problem whose solutions cannot be collected. Ask before counting them.
    pub fn require_collectable(problem: &Problem) -> Result<(), SolverError> {
        if problem.is_plain() && problem.is_full_square() && problem.queens() <= Self::MAX_ALL {
            return Ok(());
        }
        let reason = format_args!(
            "can be `all` only for n queens on an n by n board, up to n = {}, with the classic \
             rules and no fixed queens or blocked squares. Use such a problem, or set goal=first.",
            Self::MAX_ALL
        );
        Err(SolverError::setting("goal", reason))
    }

    pub(super) fn validate(self, problem: &Problem) -> Result<(), SolverError> {
        match self {
            Self::First => Ok(()),
            Self::All { .. } => Self::require_collectable(problem),
        }
    }
}

/// A board with four bits for each column's row. The first column has the highest bits, so the
/// numbers sort as the boards do.
type Packed = u64;

/// The verified solutions of a trial.
pub(super) struct Findings {
    goal: Goal,
    problem: Problem,
    solutions: BTreeSet<Packed>,
}

impl Findings {
    pub(super) fn new(goal: Goal, problem: &Problem) -> Self {
        Self { goal, problem: problem.clone(), solutions: BTreeSet::new() }
    }

    pub(super) fn clear(&mut self) {
        self.solutions.clear();
    }

    /// Looks at a new board. The error is [`Stop::Solved`] if the board reaches the goal. It is
    /// another reason to stop if the board comes too late to be collected.
    #[inline]
    pub(super) fn note(
        &mut self,
        queens: &[u32],
        cost: u32,
        trial: &Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        if cost > 0 {
            return Ok(());
        }
        if let Goal::All { total } = self.goal {
            trial.poll()?;
            if self.collect(queens) < total {
                return Ok(());
            }
        }
        Err(Stop::Solved)
    }

    /// Adds a solution with its rotations and reflections, and returns how many have been
    /// collected.
    fn collect(&mut self, queens: &[u32]) -> u64 {
        let size = self.problem.size();
        if !self.solutions.contains(&pack(queens)) {
            let image = &mut [0; Goal::MAX_ALL as usize][..queens.len()];
            for symmetry in Symmetry::of(size) {
                for queen in BoardView::by_column(size, queens).squares() {
                    let square = symmetry.apply(size, queen);
                    image[square.column as usize] = square.row;
                }
                let is_solution = self.problem.is_solved_by(BoardView::by_column(size, image));
                assert!(is_solution, "a solver claimed a false solution");
                self.solutions.insert(pack(image));
            }
        }
        self.solutions.len() as u64
    }

    pub(super) fn count(&self) -> Option<u64> {
        (self.goal != Goal::First).then_some(self.solutions.len() as u64)
    }

    /// The solutions, sorted by their rows from the first column on.
    pub(super) fn placements(&self) -> Vec<Placement> {
        let unpack = |packed: &Packed| {
            let places = (0..self.problem.queens()).rev();
            let queens: Vec<u32> =
                places.map(|place| (packed >> (4 * place)) as u32 & 15).collect();
            BoardView::by_column(self.problem.size(), &queens).into()
        };
        self.solutions.iter().map(unpack).collect()
    }
}

fn pack(queens: &[u32]) -> Packed {
    queens.iter().fold(0, |packed, &row| (packed << 4) | Packed::from(row))
}
