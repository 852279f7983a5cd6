//! Defines an algorithm of our own, and compares it with a built-in one in a sweep.
//!
//! An algorithm has three parts. The `Solver` holds its parameters. The `LocalSearch` makes one
//! attempt, from a new board until it is solved or stuck. The `Algorithm` gives it a name in the
//! registry. The library adds the restarts and the budget, and it checks every solution.
//!
//! Run it with `cargo run --release --example own_solver`.

use nqueens_harness::{
    Algorithm, Attempt, BoardView, Change, Conflicts, Error, Experiment, LocalSearch, Observer,
    Parameter, Problem, Registry, Restarting, Restarts, Runner, Size, Solver, SolverError, Stop,
    Strip, Sweep, Trial,
};

/// The largest board that we accept. This simple search is too slow for a larger one.
const MAX_SIDE: u32 = 10_000;

/// Tries random moves, and makes each one that does not raise the cost. It restarts after
/// `patience` consecutive moves that did not lower the cost.
struct Drift {
    patience: u64,
}

/// The search on one thread. It is made once, and then it serves for many trials.
struct DriftSearch {
    patience: u64,
    /// The part of the board that has one queen in each column.
    strip: Strip,
    /// The row of each column's queen.
    queens: Vec<u32>,
    /// It counts the queens on each line, so the cost of a move is quick to find.
    conflicts: Conflicts,
}

impl Solver for Drift {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        // This example knows nothing of fixed queens, blocked squares or other rules.
        SolverError::require_plain(problem, MAX_SIDE)?;
        let strip = problem.strip();
        let queens = vec![0; strip.columns() as usize];
        let conflicts = Conflicts::new(strip.rows(), strip.columns());
        let search = DriftSearch { patience: self.patience, strip, queens, conflicts };
        Ok(Box::new(Restarting::new(search, problem, Restarts::Unlimited)?))
    }
}

impl DriftSearch {
    /// Moves queens until the board is solved. The error is the reason to stop sooner.
    fn drift(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let mut steps_without_gain = 0;
        while self.conflicts.cost() > 0 {
            if steps_without_gain == self.patience {
                return Err(Stop::LocalMinimum);
            }
            // This step makes one evaluation. It fails if the budget is used up.
            trial.step(1)?;
            let column = trial.rng().below(self.strip.columns());
            let from = self.queens[column as usize];
            // Each of the other rows has the same chance.
            let rows = self.strip.rows();
            let to = (from + 1 + trial.rng().below(rows - 1)) % rows;
            let cost_change = self.conflicts.change(column, from, to);
            steps_without_gain = if cost_change < 0 { 0 } else { steps_without_gain + 1 };
            let mut change = Change::Stay;
            if cost_change <= 0 {
                self.conflicts.shift(column, from, to);
                self.queens[column as usize] = to;
                change =
                    Change::Move(self.strip.square(from, column), self.strip.square(to, column));
            }
            trial.report(change, self.best(), self.conflicts.cost());
        }
        Ok(())
    }
}

impl LocalSearch for DriftSearch {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        trial.draw_start(&mut self.queens);
        self.conflicts.reset(&self.queens);
        trial.report_start(self.best(), self.conflicts.cost());
        let stop = match self.drift(trial) {
            Ok(()) => Stop::Solved,
            Err(stop) => stop,
        };
        Attempt::new(stop, self.conflicts.cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.strip.view(&self.queens)
    }
}

fn main() -> Result<(), Error> {
    let summary = "It tries random moves, and makes each one that does not raise the cost.";
    let drift = Algorithm::new("drift", summary, |config, problem| {
        let patience = config.whole("patience").unwrap_or(10 * problem.strip().moves());
        Ok(Box::new(Drift { patience }))
    });
    let help = "An attempt ends after this many consecutive moves that did not lower the cost. \
                With auto, it is ten times the number of possible moves.";
    let patience = Parameter::whole("patience", 1..=u64::MAX, help);
    let registry = Registry::standard().with(drift.parameter(patience))?;

    let experiment = Experiment::new()
        .algorithms(["drift", "random-restart"])
        .sizes([8, 16].into_iter().flat_map(Size::square))
        .set("patience", [200, 2000])
        .trials(1000);
    let sweep = Sweep::new(&registry, &experiment)?;
    println!("{}\nThe files are in {}", sweep.run()?, sweep.folder().display());
    Ok(())
}
