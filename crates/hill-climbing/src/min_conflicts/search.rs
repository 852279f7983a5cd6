//! Min-conflicts with shifts, on a board with no fixed queen or blocked square.
//!
//! A step takes one pass over a column, and perhaps one over the queens. Nothing else in it grows
//! with the board, so that millions of queens can be solved.

use nqueens_board::{BoardView, Problem, Strip};
use nqueens_model::Position;
use nqueens_search::{Attempt, Change, LocalSearch, Observer, Stop, Trial};

use super::masks::{self, Masks};
use crate::column_set::ColumnSet;
use crate::repair::Start;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) start: Start,
    pub(super) noise: f64,
    pub(super) patience: u64,
}

/// The buffers of one thread's min-conflicts search.
#[derive(Debug)]
pub(super) struct Search {
    settings: Settings,
    strip: Strip,
    problem: Problem,
    position: Position,
    /// The quicker code for small plain boards. It makes the steps, and `position` makes only a
    /// greedy start.
    masks: Option<Box<Masks>>,
    /// Every attacked queen, and some that no longer are.
    suspects: ColumnSet,
    best: Vec<u32>,
    best_cost: u64,
    /// The columns in which `position` may differ from `best`. A new best board needs only those
    /// copied.
    moved: ColumnSet,
}

impl Search {
    pub(super) fn new(problem: &Problem, settings: Settings) -> Self {
        let strip = problem.strip();
        let is_small =
            settings.noise == 0.0 && problem.is_plain() && strip.rows() <= masks::MAX_ROWS;
        Self {
            masks: is_small.then(|| Box::new(Masks::new(strip))),
            settings,
            strip,
            problem: problem.clone(),
            position: Position::new(problem),
            suspects: ColumnSet::new(strip.columns()),
            best: vec![0; strip.columns() as usize],
            best_cost: u64::MAX,
            moved: ColumnSet::new(strip.columns()),
        }
    }

    /// Makes the first board. It leaves a whole board in `best`, even if the trial is stopped.
    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        self.position.clear();
        self.suspects.clear();
        self.moved.clear();
        let is_greedy = self.settings.start == Start::Greedy && trial.given_start().is_none();
        if !is_greedy && let Some(masks) = &mut self.masks {
            trial.draw_start(&mut self.best);
            self.best_cost = masks.load(&self.best);
            trial.report_start(self.best(), self.best_cost);
            return Ok(());
        }
        let started = if is_greedy {
            self.best.clear();
            self.best.extend(0..self.strip.rows());
            self.position.fill_greedily(0..self.strip.columns(), &mut self.best, |_, _| true, trial)
        } else {
            trial.draw_start(&mut self.best);
            self.position.fill(&self.best, trial)
        };
        self.best_cost = match started {
            Ok(()) => self.position.cost(),
            Err(stop) => {
                // A greedy start gives the unused rows to its missing queens at random. A drawn
                // board already has a row for each queen.
                let decided = if is_greedy { self.position.placed() } else { self.best.len() };
                self.position.complete_after_stop(
                    &self.problem,
                    &mut self.best,
                    stop,
                    trial,
                    |rows, trial| trial.rng().shuffle(&mut rows[decided..]),
                )
            }
        };
        self.best.truncate(self.strip.columns() as usize);
        trial.report_start(self.best(), self.best_cost);
        if let Some(masks) = &mut self.masks {
            masks.load(&self.best);
        }
        started
    }

    fn repair(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        trial.chore(self.strip.columns().into())?;
        if let Some(masks) = &mut self.masks {
            return masks.repair(
                &mut self.best,
                &mut self.best_cost,
                self.settings.patience,
                trial,
            );
        }
        self.suspect(Position::is_attacked);
        let mut idle_steps = 0;
        while self.best_cost > 0 {
            if idle_steps == self.settings.patience {
                return Err(Stop::LocalMinimum);
            }
            let change = self.step(trial)?;
            let cost = self.position.cost();
            trial.report(change, self.strip.view(self.position.queens()), cost);
            idle_steps = if cost < self.best_cost { 0 } else { idle_steps + 1 };
            if cost <= self.best_cost {
                self.best_cost = cost;
                let best = &mut self.best;
                let queens = self.position.queens();
                self.moved.drain(|column| best[column as usize] = queens[column as usize]);
            }
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<Change, Stop> {
        let noise = self.settings.noise;
        let rows = self.strip.rows();
        let is_random = noise > 0.0 && trial.rng().chance(noise);
        if is_random {
            // It is one evaluation, but finding the queen's attackers takes a pass over the board.
            trial.chore(rows.into())?;
        }
        trial.step(if is_random { 1 } else { rows.into() })?;

        let rng = trial.rng();
        let column = self.suspects.pick(rng, |column| self.position.is_attacked(column));
        let from = self.position.queens()[column as usize];
        let to = if is_random {
            (from + 1 + rng.below(rows - 1)) % rows
        } else {
            self.position.best_row(column, rng)
        };
        if to == from {
            return Ok(Change::Stay);
        }
        self.shift(column, to);
        Ok(Change::Move(self.strip.square(from, column), self.strip.square(to, column)))
    }

    #[inline]
    fn shift(&mut self, column: u32, to: u32) {
        self.position.shift(column, to);
        self.moved.insert(column);
        if self.position.shares_line(column) {
            self.position.attackers(column, |attacker| self.suspects.insert(attacker));
        }
        if self.position.is_in_triple(column) {
            self.suspect(Position::is_in_triple);
        }
    }

    /// Adds every queen that passes a test to the suspects.
    fn suspect(&mut self, is_suspect: impl Fn(&Position, u32) -> bool) {
        for column in 0..self.strip.columns() {
            if is_suspect(&self.position, column) {
                self.suspects.insert(column);
            }
        }
    }
}

impl LocalSearch for Search {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        match self.start(trial).and_then(|()| self.repair(trial)) {
            Err(stop) if self.best_cost > 0 => Attempt::new(stop, self.best_cost),
            _ => Attempt::new(Stop::Solved, self.best_cost),
        }
    }

    fn best(&self) -> BoardView<'_> {
        self.strip.view(&self.best)
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Placement, Size};
    use nqueens_search::{Budget, Event, Restarting, Restarts, Runner, Seed};

    use super::*;

    #[test]
    fn masks_make_the_moves_that_counters_do() {
        let sides = (1..=20).chain([31, 32, 33, 63, 64, 65, 127, 128, 129, 200, 255, 256]);
        for (rows, seed) in sides.flat_map(|rows| (0..12).map(move |seed| (rows, seed))) {
            let plain = Problem::new(Size::new(rows, rows - (seed % 3).min(rows - 1)).unwrap());
            let on_one_row = Placement::from(plain.strip().view(&vec![0; plain.queens() as usize]));
            let problem = if seed == 0 { plain.with_start(on_one_row).unwrap() } else { plain };
            let start = if seed < 9 { Start::Random } else { Start::Greedy };
            let [by_masks, by_counters] = [true, false].map(|has_masks| {
                let mut search =
                    Search::new(&problem, Settings { start, noise: 0.0, patience: 30 });
                search.masks = Some(search.masks.unwrap()).filter(|_| has_masks);
                let mut runner = Restarting::new(search, &problem, Restarts::AtMost(3)).unwrap();
                let mut events = Vec::new();
                let mut observer = |event: &Event<'_>| events.push((event.change, event.cost));
                let run =
                    runner.run(Seed::new(seed.into()), &Budget::unlimited(), Some(&mut observer));
                (events, run, Placement::from(runner.board()))
            });
            assert_eq!(by_masks, by_counters, "{problem}, seed {seed}");
        }
    }
}
