//! The ways in which correct programs state the cost of a board.
//!
//! The audit finds the unit that explains the most stated costs, and verifies every cost in that
//! unit. Three of the units put boards in the same order as our cost does. A program that minimises
//! one of the other two chooses different moves, so it is not compared with our hill climbers.

use nqueens_mistakes::Inspection;

/// What a program's cost counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CostUnit {
    /// The pairs of queens that attack each other, as ours does.
    #[default]
    Pairs,
    /// Each such pair, once for each of its queens.
    PairsTwice,
    /// The pairs that do not attack each other, which is the textbook's fitness.
    NonAttackingPairs,
    /// The queens that at least one other queen attacks.
    AttackedQueens,
    /// The queens on each line beyond its first.
    ExtraQueens,
}

/// The cost that a trial states, with its board if it has one.
pub(crate) struct StatedCost {
    pub(crate) cost: u64,
    pub(crate) board: Option<Inspection>,
}

impl CostUnit {
    const ALL: [Self; 5] = [
        Self::Pairs,
        Self::PairsTwice,
        Self::NonAttackingPairs,
        Self::AttackedQueens,
        Self::ExtraQueens,
    ];

    /// The unit that explains most of the `examples`.
    pub(crate) fn likeliest(examples: &[StatedCost], queens: u32) -> Self {
        if examples.iter().all(|example| example.board.is_none()) {
            return Self::guessed_without_boards(examples, queens);
        }
        let wrong_costs = |unit: &Self| {
            let is_wrong = |example: &&StatedCost| {
                example.board.is_some_and(|board| unit.of(&board, queens) != example.cost)
            };
            examples.iter().filter(is_wrong).count()
        };
        Self::ALL.into_iter().min_by_key(wrong_costs).unwrap_or_default()
    }

    /// No search ends with most of its pairs in conflict. So costs that are all so high must be
    /// fitnesses.
    fn guessed_without_boards(examples: &[StatedCost], queens: u32) -> Self {
        let pairs = all_pairs(queens);
        let is_fitness = |example: &StatedCost| 2 * example.cost > pairs && example.cost <= pairs;
        let are_fitnesses = queens >= 4 && !examples.is_empty() && examples.iter().all(is_fitness);
        if are_fitnesses { Self::NonAttackingPairs } else { Self::Pairs }
    }

    /// The cost of a board of this many `queens`.
    pub(crate) fn of(self, board: &Inspection, queens: u32) -> u64 {
        match self {
            Self::Pairs => board.cost(),
            Self::PairsTwice => 2 * board.cost(),
            Self::NonAttackingPairs => all_pairs(queens) - board.cost(),
            Self::AttackedQueens => board.attacked_queens,
            Self::ExtraQueens => board.extra_queens,
        }
    }

    pub(crate) fn of_a_solution(self, queens: u32) -> u64 {
        if self == Self::NonAttackingPairs { all_pairs(queens) } else { 0 }
    }

    /// What it counts, if a climber that lowers it takes other moves than one that lowers our cost.
    pub(crate) fn other_objective(self) -> Option<&'static str> {
        match self {
            Self::Pairs | Self::PairsTwice | Self::NonAttackingPairs => None,
            Self::AttackedQueens => Some("the queens that are attacked"),
            Self::ExtraQueens => Some("the extra queens on each line"),
        }
    }
}

/// The number of pairs among some queens.
pub(crate) fn all_pairs(queens: u32) -> u64 {
    u64::from(queens) * u64::from(queens.saturating_sub(1)) / 2
}
