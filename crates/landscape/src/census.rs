//! Counts the boards, the local minima and the plateau boards at each cost.

use rayon::prelude::*;

use crate::levels::Levels;
use crate::space::{Gains, Space};

/// The boards that have one cost. At cost 0 they are the solutions, and count as nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Level {
    /// The pairs of queens that attack each other.
    pub cost: u64,
    /// All boards of this cost.
    pub boards: u64,
    /// Those from which every move raises the cost.
    pub local_minima: u64,
    /// Those from which no move lowers the cost, but some keep it.
    pub plateaus: u64,
}

impl Level {
    fn of_board<S: Space>(levels: &Levels<S>, cost: u64, board: S::Board) -> Self {
        let gains = levels.space.gains(board);
        let boards = levels.weight(board).into();
        let level = Self { cost, boards, ..Self::default() };
        if cost == 0 || gains.at_least(1).is_some() {
            level
        } else if gains.at_least(0).is_some() {
            Self { plateaus: boards, ..level }
        } else {
            Self { local_minima: boards, ..level }
        }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            cost: self.cost,
            boards: self.boards + other.boards,
            local_minima: self.local_minima + other.local_minima,
            plateaus: self.plateaus + other.plateaus,
        }
    }
}

pub(crate) fn census<S: Space>(levels: &Levels<S>) -> Vec<Level> {
    let level = |cost: u8| {
        let representatives = levels.representatives(cost).into_par_iter();
        representatives
            .map(|board| Level::of_board(levels, cost.into(), board))
            .reduce_with(Level::merge)
    };
    (0..=levels.highest_cost()).filter_map(level).collect()
}
