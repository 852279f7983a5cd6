//! What one move can do for a board. A move takes a queen to another row of its column.
//!
//! The boards that one move leads to are the successors, as the textbook calls them. Their costs
//! show whether a hill climber could go on from here.

use crate::{Board, Conflicts, Rules, Square};

/// Where a board lies in the landscape that a hill climber sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// The cost is 0.
    Solution,
    /// Every move raises the cost.
    StrictLocalMinimum,
    /// No move lowers the cost, but some keep it.
    Plateau,
    /// Some move lowers the cost.
    Improvable {
        /// The square that the best move takes a queen to. The queen is the one in that column. Of
        /// several best moves, this is the one furthest left, and then the highest.
        to: Square,
        /// The cost after that move.
        cost: u64,
    },
}

impl Board {
    /// For each column, the cost with its queen on each row. The queen's own row has the cost of
    /// the board as it is.
    ///
    /// A column takes linear time, or quadratic under [`Rules::NoThreeInLine`].
    ///
    /// ```
    /// use nqueens_board::{Board, Rules};
    ///
    /// let board = Board::new(vec![3, 1, 0, 2])?;
    /// assert_eq!(board.successor_costs(Rules::Classic).next(), Some(vec![3, 2, 4, 1]));
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn successor_costs(&self, rules: Rules) -> impl Iterator<Item = Vec<u64>> {
        let cost = self.view().cost(rules);
        let mut conflicts = Conflicts::new(self.size().rows(), self.size().columns());
        conflicts.reset(self.queens());
        (0..).zip(self.queens()).map(move |(column, &own_row)| {
            // First count the faults that this queen would be part of, on each row.
            let queen = Square::new(own_row, column);
            conflicts.remove(queen);
            let [rows, rising, falling] = conflicts.column(column);
            let lines = rows.iter().zip(rising).zip(falling);
            let mut costs: Vec<u64> =
                lines.map(|((row, rising), falling)| u64::from(row + rising + falling)).collect();
            conflicts.add(queen);
            match rules {
                Rules::Classic => {}
                Rules::NoThreeInLine => self.add_triples(column, &mut costs),
            }
            // The faults among the other queens are the same wherever this one goes.
            let among_the_others = cost - costs[own_row as usize];
            for cost in &mut costs {
                *cost += among_the_others;
            }
            costs
        })
    }

    /// What kind of board this is, going by all its [`successor_costs`](Self::successor_costs).
    pub fn terrain(&self, rules: Rules) -> Terrain {
        let mut lowest = self.view().cost(rules);
        if lowest == 0 {
            return Terrain::Solution;
        }
        let mut terrain = Terrain::StrictLocalMinimum;
        for (column, mut costs) in (0..).zip(self.successor_costs(rules)) {
            // Staying on its own row is no move.
            let own_row = self.queens()[column as usize];
            costs[own_row as usize] = u64::MAX;
            let Some((cost, row)) = costs.into_iter().zip(0..).min() else { continue };
            if cost < lowest {
                lowest = cost;
                terrain = Terrain::Improvable { to: Square::new(row, column), cost };
            } else if cost == lowest && terrain == Terrain::StrictLocalMinimum {
                terrain = Terrain::Plateau;
            }
        }
        terrain
    }

    /// Adds 1 to the cost of a row for each pair of other queens that is in line with that row's
    /// square in `column`.
    fn add_triples(&self, column: u32, costs: &mut [u64]) {
        let others = self.view().squares().filter(|queen| queen.column != column);
        for (index, one) in others.clone().enumerate() {
            for other in others.clone().take(index) {
                if let Some(row) = row_in_line(one, other, column)
                    && let Some(cost) = costs.get_mut(row)
                {
                    *cost += 1;
                }
            }
        }
    }
}

/// The row at which the line through two queens crosses `column`. It is `None` if the line passes
/// between two squares, or above the board. The queens must be in different columns.
fn row_in_line(one: Square, other: Square, column: u32) -> Option<usize> {
    let one_across = i64::from(one.column) - i64::from(column);
    let other_across = i64::from(other.column) - i64::from(column);
    let numerator = i64::from(other.row) * one_across - i64::from(one.row) * other_across;
    let denominator = one_across - other_across;
    if numerator % denominator == 0 { usize::try_from(numerator / denominator).ok() } else { None }
}
