//! The climber as a textbook has it. Every kernel must make the same moves from the same seed.

use nqueens_board::{BoardView, Conflicts, Strip};
use nqueens_search::{Attempt, Change, LocalSearch, Observer, Rng, Stop, Trial};

use super::{HillClimb, Order, Pick};

pub(super) struct Plain {
    climb: HillClimb,
    strip: Strip,
    queens: Vec<u32>,
    conflicts: Conflicts,
}

#[derive(Clone, Copy)]
struct Move {
    column: u32,
    from: u32,
    to: u32,
    change: i64,
}

impl Plain {
    pub(super) fn new(climb: HillClimb, strip: Strip) -> Self {
        let conflicts = Conflicts::new(strip.rows(), strip.columns());
        Self { climb, strip, queens: vec![0; strip.columns() as usize], conflicts }
    }

    fn climb(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let mut sideways = 0;
        while self.conflicts.cost() > 0 {
            let moves = self.moves();
            let evaluations = self.looked_at(&moves, trial.rng());
            trial.begin_step(evaluations)?;

            let best = moves.iter().map(|step| step.change).min().unwrap_or(i64::MAX);
            sideways = match best {
                ..0 => 0,
                0 if sideways < self.climb.sideways => sideways + 1,
                0 if sideways > 0 => return Err(Stop::SidewaysLimit),
                _ => return Err(Stop::LocalMinimum),
            };
            let worst_taken = if self.climb.picks_best() || best == 0 { best } else { -1 };
            let candidates: Vec<_> = moves.iter().filter(|m| m.change <= worst_taken).collect();
            let Move { column, from, to, .. } = if self.climb.picks_at_random() {
                *candidates[trial.rng().below(candidates.len() as u32) as usize]
            } else {
                *candidates[0]
            };

            self.conflicts.shift(column, from, to);
            self.queens[column as usize] = to;
            trial.complete_step();
            let change =
                Change::Move(self.strip.square(from, column), self.strip.square(to, column));
            trial.report(change, self.best(), self.conflicts.cost());
        }
        Ok(())
    }

    /// Every move, in the climber's order if it has a fixed one.
    fn moves(&self) -> Vec<Move> {
        let is_outward = self.climb.order == Order::Outward && !self.climb.picks_at_random();
        let mut moves = Vec::new();
        for (column, &from) in (0..).zip(&self.queens) {
            let above = (0..from).map(|row| if is_outward { from - 1 - row } else { row });
            for to in above.chain(from + 1..self.strip.rows()) {
                moves.push(Move {
                    column,
                    from,
                    to,
                    change: self.conflicts.change(column, from, to),
                });
            }
        }
        moves
    }

    /// How many of `moves` the climber evaluates before it decides.
    fn looked_at(&self, moves: &[Move], rng: &mut Rng) -> u64 {
        let improving = moves.iter().filter(|step| step.change < 0).count() as u32;
        let passed_over = match (self.climb.pick, self.climb.order) {
            // Of the moves still unseen, each is as likely to come next.
            (Pick::FirstChoice, Order::Random) if improving > 0 => {
                (1..=moves.len() as u32).rev().position(|unseen| rng.below(unseen) < improving)
            }
            (Pick::FirstChoice, _) => moves.iter().position(|step| step.change < 0),
            _ => None,
        };
        passed_over.map_or(moves.len(), |count| count + 1) as u64
    }
}

impl LocalSearch for Plain {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        trial.draw_start(&mut self.queens);
        self.conflicts.reset(&self.queens);
        trial.report_start(self.best(), self.conflicts.cost());
        let stop = self.climb(trial).err().unwrap_or(Stop::Solved);
        Attempt::new(stop, self.conflicts.cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.strip.view(&self.queens)
    }
}
