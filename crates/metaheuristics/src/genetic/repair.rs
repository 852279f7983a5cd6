//! Repairs a child with some steps of min-conflicts. That is what makes a genetic search *memetic*.

use nqueens_model::{Domain, Moves, Walk, Walker};
use nqueens_search::{Observer, Rng, Stop, Trial};

use crate::population::Member;

pub(super) struct Repairer {
    /// The general code. Shifts on a plain problem do not need it, because the child's own counters
    /// are enough.
    walker: Option<Walker>,
}

impl Repairer {
    pub(super) fn new(domain: &Domain) -> Self {
        let is_plain_shift = domain.moves() == Moves::Shift && domain.problem().is_plain();
        Self { walker: (!is_plain_shift).then(|| Walker::new(domain)) }
    }

    /// Takes up to `steps` steps, and fewer if the child is solved or the budget ends.
    #[inline(always)]
    pub(super) fn repair(
        &mut self,
        child: &mut Member<'_>,
        steps: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        if let Some(walker) = &mut self.walker {
            walker.load(child.queens(), trial)?;
            let walked = walk(walker, steps, trial);
            child.copy_columns(walker.rows(), |_| u64::MAX);
            return walked;
        }
        for _ in 0..steps {
            if child.cost() == 0 {
                break;
            }
            trial.evaluate(child.rows().into())?;
            Self::step(child, trial.rng());
        }
        Ok(())
    }

    /// Moves a random attacked queen to one of the least attacked rows of its column. Ties are
    /// broken at random, and the queen may stay. The child must not be a solution.
    #[inline(always)]
    fn step(child: &mut Member<'_>, rng: &mut Rng) {
        // At least two queens are attacked, so guessing takes less time than scanning the column.
        let (column, attackers) = loop {
            let column = rng.below(child.columns());
            match child.attackers(column) {
                0 => {}
                attackers => break (column, attackers),
            }
        };
        let own_row = child.row(column);
        let squares = child.column(column);
        let least = squares.least();
        if attackers < least {
            return;
        }
        let ties = squares.count_with(least);
        let rank = rng.below(ties + u32::from(attackers == least));
        let row = if rank == ties { own_row } else { squares.nth_with(least, rank) };
        child.shift(column, row);
    }
}

/// The same steps, for any problem and either kind of move.
fn walk(walker: &mut Walker, steps: u64, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
    for _ in 0..steps {
        if walker.cost() == 0 {
            break;
        }
        trial.evaluate(u64::from(walker.choices()) + 1)?;
        let queen = loop {
            let queen = trial.rng().below(walker.queens());
            if walker.is_attacked(queen) {
                break queen;
            }
        };
        if let Some(step) = walker.best_for(queen, trial.rng()) {
            walker.take(step);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use nqueens_board::Square;

    use super::*;
    use crate::population::Population;
    use crate::testing::assert_distribution;

    /// The chance of each outcome of a step, straight from the definition.
    fn outcomes(board: &[u32]) -> Vec<(Vec<u32>, f64)> {
        let attackers = |column: u32, row: u32| {
            let others = (0..).zip(board).filter(|&(other, _)| other != column);
            others
                .filter(|&(other, &other_row)| {
                    Square::new(other_row, other).attacks(Square::new(row, column))
                })
                .count()
        };
        let n = board.len() as u32;
        let mut outcomes = Vec::new();
        for column in (0..n).filter(|&column| attackers(column, board[column as usize]) > 0) {
            let least = (0..n).map(|row| attackers(column, row)).min().unwrap();
            let tied: Vec<u32> = (0..n).filter(|&row| attackers(column, row) == least).collect();
            for &row in &tied {
                let mut moved = board.to_vec();
                moved[column as usize] = row;
                outcomes.push((moved, 1.0 / tied.len() as f64));
            }
        }
        outcomes
    }

    #[test]
    fn a_step_has_the_chances_of_min_conflicts() {
        let boards: [&[u32]; 4] =
            [&[4, 5, 6, 3, 4, 5, 6, 5], &[7, 2, 6, 3, 1, 4, 0, 5], &[3, 1, 0, 2], &[1; 18]];
        for board in boards {
            let [parents, mut next] =
                [(); 2].map(|()| Population::of(board.len() as u32, &[board]));
            assert_distribution(outcomes(board), |rng| {
                Repairer::step(&mut next.copy(0, &parents, 0), rng);
                next.queens(0).to_vec()
            });
        }
    }
}
