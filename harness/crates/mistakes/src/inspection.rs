//! What the last board of a trial can tell about the program that made it.

use crate::lines::{Lines, pairs};

/// The attacks on a board that has one queen in each column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inspection {
    /// The pairs of queens that share a row.
    pub in_rows: u64,
    /// The pairs that share a rising diagonal, and those that share a falling one.
    pub in_diagonals: [u64; 2],
    /// The pairs that include the queen of the first column, and those that include the last.
    pub in_outer_columns: [u64; 2],
    /// The queens that are attacked.
    pub attacked_queens: u64,
    /// The queens on each line beyond its first, added up over all lines.
    pub extra_queens: u64,
    /// How far the board leans to one side, in four ways: its queens lie low, its attacked queens
    /// lie to the right, its queens follow a falling diagonal, and its attacks are on rising
    /// diagonals. Each changes its sign when the board is mirrored. So its mean is 0 for a program
    /// that treats all sides alike.
    pub leans: [f64; 4],
}

impl Inspection {
    /// `queens` has the row of each column's queen, on a board with this many `rows`.
    pub fn of(rows: u32, queens: &[u32]) -> Self {
        let lines = Lines::new(rows, queens);
        let last = queens.len() - 1;
        let attacks = |column: usize| lines.attacks_on_queen(queens[column], column) as u64;
        let in_diagonals = [pairs(&lines.rising), pairs(&lines.falling)];

        let mut attacked_queens = 0;
        let mut downwards = 0.0;
        let mut attacks_rightwards = 0.0;
        let mut tilt = 0.0;
        for (column, &row) in queens.iter().enumerate() {
            let below_middle = f64::from(row) - f64::from(rows - 1) / 2.0;
            let right_of_middle = column as f64 - last as f64 / 2.0;
            downwards += below_middle;
            tilt += below_middle * right_of_middle;
            if attacks(column) > 0 {
                attacked_queens += 1;
                attacks_rightwards += right_of_middle;
            }
        }
        let all_lines = lines.rows.iter().chain(&lines.rising).chain(&lines.falling);
        let rising_surplus = in_diagonals[0] as f64 - in_diagonals[1] as f64;
        Self {
            in_rows: pairs(&lines.rows),
            in_diagonals,
            in_outer_columns: [attacks(0), attacks(last)],
            attacked_queens,
            extra_queens: all_lines.map(|&queens| (queens - 1).max(0) as u64).sum(),
            leans: [downwards, attacks_rightwards, tilt, rising_surplus],
        }
    }

    /// The pairs of queens that attack each other.
    pub fn cost(&self) -> u64 {
        self.in_rows + self.in_diagonals[0] + self.in_diagonals[1]
    }
}

/// The moves of one queen within its column that lower a board's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BetterMoves {
    /// The row that all of them lead to, if there is only one.
    pub only_row: Option<u32>,
    /// The column that all of them are in, if there is only one.
    pub only_column: Option<u32>,
}

impl BetterMoves {
    /// `None` if no move lowers the cost.
    pub fn of(rows: u32, queens: &[u32]) -> Option<Self> {
        let lines = Lines::new(rows, queens);
        let mut found = None;
        for (column, &from) in (0..).zip(queens) {
            let attacks = lines.attacks_on_queen(from, column as usize);
            for row in (0..rows).filter(|&row| lines.attacks_on(row, column as usize) < attacks) {
                let moves =
                    found.get_or_insert(Self { only_row: Some(row), only_column: Some(column) });
                moves.only_row.take_if(|only| *only != row);
                moves.only_column.take_if(|only| *only != column);
            }
        }
        found
    }
}

/// Whether the cost falls when some two queens exchange their rows.
pub fn has_better_swap(rows: u32, queens: &[u32]) -> bool {
    let mut lines = Lines::new(rows, queens);
    for (right, &right_row) in queens.iter().enumerate() {
        let right_attacks = lines.attacks_on_queen(right_row, right);
        lines.remove(right_row, right);
        for (left, &left_row) in queens[..right].iter().enumerate() {
            lines.remove(left_row, left);
            let before = right_attacks + lines.attacks_on(left_row, left);
            let mut after = lines.attacks_on(right_row, left);
            lines.add(right_row, left);
            after += lines.attacks_on(left_row, right);
            if after < before {
                return true;
            }
            lines.remove(right_row, left);
            lines.add(left_row, left);
        }
        lines.add(right_row, right);
    }
    false
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Board, Rules, Terrain};
    use nqueens_search::{Rng, Seed};

    use super::*;

    #[test]
    fn it_agrees_with_the_boards_own_costs() {
        let mut rng = Rng::new(Seed::new(1));
        let cost =
            |queens: &[u32]| Board::new(queens.to_vec()).unwrap().view().cost(Rules::Classic);
        for _ in 0..2000 {
            let mut queens = vec![0; 5];
            rng.fill_below(5, &mut queens);
            let inspection = Inspection::of(5, &queens);
            assert_eq!(inspection.cost(), cost(&queens));

            let terrain = Board::new(queens.clone()).unwrap().terrain(Rules::Classic);
            let is_improvable = matches!(terrain, Terrain::Improvable { .. });
            assert_eq!(BetterMoves::of(5, &queens).is_some(), is_improvable, "{queens:?}");

            let is_better = |pair: usize| {
                let mut swapped = queens.clone();
                swapped.swap(pair / 5, pair % 5);
                cost(&swapped) < cost(&queens)
            };
            assert_eq!(has_better_swap(5, &queens), (0..25).any(is_better), "{queens:?}");

            let upside_down: Vec<u32> = queens.iter().map(|row| 4 - row).collect();
            let [down, right, tilt, rising] = inspection.leans;
            assert_eq!(Inspection::of(5, &upside_down).leans, [-down, right, -tilt, -rising]);
        }
    }
}
