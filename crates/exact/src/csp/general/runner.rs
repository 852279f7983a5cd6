//! Runs the search as a trial: its attempts, what an observer sees, and the board that it reports.

use nqueens_board::{BoardView, Problem, Square};
use nqueens_search::{
    Budget, Change, Cutoff, Detail, Observer, Restarts, Run, Runner, Seed, SolverError, Stop,
    Trial, Unobserved,
};

use super::search::{Search, Step};
use crate::attackers::Attackers;
use crate::csp::{Csp, NEEDS_RANDOM_ORDER, ValueOrder};

pub(in crate::csp) struct GeneralRunner {
    problem: Problem,
    attempts: Attempts,
}

struct Attempts {
    options: Csp,
    search: Search,
    cutoff: Option<Cutoff>,
    /// Whether the fixed queens break a rule among themselves.
    has_illegal_start: bool,
    backtracks: u64,
    /// The cheapest whole board. While there is none, it is the most queens that stood together.
    best: Vec<Square>,
    best_cost: Option<u64>,
    /// The open squares that were last reported.
    open: Vec<Square>,
}

impl GeneralRunner {
    pub(in crate::csp) fn new(options: Csp, problem: Problem) -> Self {
        let attempts = Attempts {
            options,
            search: Search::new(options, &problem),
            cutoff: None,
            has_illegal_start: cost_of(problem.fixed(), &problem) > 0,
            backtracks: 0,
            best: Vec::new(),
            best_cost: None,
            open: Vec::new(),
        };
        Self { problem, attempts }
    }

    fn run_with(&mut self, seed: Seed, budget: &Budget, observer: impl Observer) -> Run {
        let Self { problem, attempts } = self;
        let mut trial = Trial::new(problem, seed, budget, observer);
        let stop = attempts.run(problem, &mut trial);
        let cost = match attempts.best_cost {
            Some(cost) => cost,
            None if stop == Stop::Solved => 0,
            None => attempts.add_missing_queens(problem),
        };
        let mut result =
            trial.finish(stop, BoardView::anywhere(problem.size(), &attempts.best), cost);
        result.backtracks = Some(attempts.backtracks);
        result
    }
}

impl Runner for GeneralRunner {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        match observer {
            Some(observer) => self.run_with(seed, budget, observer),
            None => self.run_with(seed, budget, Unobserved),
        }
    }

    fn set_cutoff(&mut self, cutoff: Cutoff) -> Result<(), SolverError> {
        let options = self.attempts.options;
        if !options.is_random() {
            return Err(SolverError::setting("cutoff", NEEDS_RANDOM_ORDER));
        }
        // Informed backtracking starts from a whole board, and Luby's cutoffs grow without limit.
        let missing = u64::from(self.attempts.search.lines().variables.count());
        if let Cutoff::Constant(steps) = cutoff
            && steps < missing
            && options.value != ValueOrder::MinConflicts
        {
            let reason = format!(
                "must be at least {missing}, not {steps}. Each step places one queen, so a shorter \
                 attempt can never find a solution"
            );
            return Err(SolverError::setting("cutoff", reason));
        }
        self.attempts.cutoff = Some(cutoff);
        Ok(())
    }

    fn board(&self) -> BoardView<'_> {
        BoardView::anywhere(self.problem.size(), &self.attempts.best)
    }
}

impl Attempts {
    /// Starts again after each cutoff, as often as the options allow.
    fn run(&mut self, problem: &Problem, trial: &mut Trial<'_, impl Observer>) -> Stop {
        self.backtracks = 0;
        problem.fixed().clone_into(&mut self.best);
        self.best_cost = None;
        let restarts = self.options.restarts.unwrap_or(Restarts::AtMost(0));
        loop {
            if let Some(cutoff) = self.cutoff {
                trial.cut_off(cutoff);
            }
            let Err(stop) = self.attempt(problem, trial) else { return Stop::Solved };
            if stop != Stop::Cutoff || restarts == Restarts::AtMost(trial.restarts()) {
                return stop;
            }
            if restarts == Restarts::Unlimited && problem.is_known_unsolvable() {
                // Attempts that are too short for a proof would otherwise use up the budget.
                return Stop::NoSolution;
            }
            if let Err(stop) = trial.restart(stop) {
                return stop;
            }
        }
    }

    /// Places queens until they are a solution.
    fn attempt(
        &mut self,
        problem: &Problem,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.start(problem, trial)?;
        while !self.search.is_solved() {
            let step = self.search.place_next(trial.rng());
            let work = self.search.take_work();
            let Some(step) = step else {
                trial.evaluate(work.evaluations)?;
                self.backtracks += work.backtracks;
                return Err(Stop::NoSolution);
            };
            trial.step(work.evaluations)?;
            self.backtracks += work.backtracks;
            self.keep_if_best();
            if trial.is_observed() {
                self.report_step(&step, work.backtracks, problem, trial);
            }
        }
        Ok(())
    }

    /// Makes the first board of an attempt, and shows it.
    fn start(
        &mut self,
        problem: &Problem,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.search.reset();
        let variables = 0..self.search.lines().variables.count();
        // A whole board needs a square for every queen. The other searches find that out
        // themselves.
        let lacks_a_square = self.search.whole_board().is_some()
            && variables.clone().any(|variable| self.search.domains().size(variable) == 0);
        let is_ruled_out = self.has_illegal_start || lacks_a_square;
        if self.search.whole_board().is_none() || is_ruled_out {
            self.report_fixed_queens(problem, trial);
            return if is_ruled_out { Err(Stop::NoSolution) } else { Ok(()) };
        }
        for variable in variables {
            trial.evaluate(self.search.domains().size(variable).into())?;
            self.search.add_greedily(trial.rng());
        }
        self.keep_if_best();
        if let Some(board) = self.search.whole_board() {
            trial.report_start(BoardView::anywhere(problem.size(), board.queens()), board.cost());
        }
        Ok(())
    }

    fn keep_if_best(&mut self) {
        if let Some(board) = self.search.whole_board() {
            if self.best_cost.is_none_or(|best_cost| board.cost() < best_cost) {
                board.queens().clone_into(&mut self.best);
                self.best_cost = Some(board.cost());
            }
        } else if self.search.queens().len() > self.best.len() {
            self.search.queens().clone_into(&mut self.best);
        }
    }

    fn report_fixed_queens(&mut self, problem: &Problem, trial: &mut Trial<'_, impl Observer>) {
        if !trial.is_observed() {
            return;
        }
        if trial.restarts() > 0 {
            trial.report_start(BoardView::anywhere(problem.size(), problem.fixed()), 0);
        } else {
            self.report_partial(Change::Start, cost_of(problem.fixed(), problem), problem, trial);
        }
    }

    fn report_step(
        &mut self,
        step: &Step,
        taken_back: u64,
        problem: &Problem,
        trial: &mut Trial<'_, impl Observer>,
    ) {
        let (Some(board), Some(home)) = (self.search.whole_board(), step.home) else {
            return self.report_partial(Change::Place(step.queen), 0, problem, trial);
        };
        let change = if home == step.queen { Change::Stay } else { Change::Move(home, step.queen) };
        let view = BoardView::anywhere(problem.size(), board.queens());
        if taken_back > 0 {
            trial.report_after_dead_end(taken_back, change, view, board.cost());
        } else {
            trial.report(change, view, board.cost());
        }
    }

    fn report_partial(
        &mut self,
        change: Change,
        cost: u64,
        problem: &Problem,
        trial: &mut Trial<'_, impl Observer>,
    ) {
        let Self { search, open, has_illegal_start, .. } = self;
        trial.explain(change, BoardView::anywhere(problem.size(), search.queens()), cost, || {
            open.clear();
            if !*has_illegal_start {
                open.extend(search.open_squares());
                open.sort_unstable();
            }
            Some(Detail::Open(open))
        });
    }

    /// Fills each empty line of the best partial board, and returns the cost.
    ///
    /// Each queen takes a least attacked square, and a blocked one only if it must. The last takes
    /// an attacked square if the cost is still 0, since the search did not find a solution and must
    /// not seem to have. A lone queen has no such square, and is left out.
    fn add_missing_queens(&mut self, problem: &Problem) -> u64 {
        let lines = self.search.lines();
        let queens = &mut self.best;
        let mut has_queen = vec![false; usize::from(lines.variables.count())];
        for (variable, _) in queens.iter().filter_map(|&queen| lines.locate(queen)) {
            has_queen[usize::from(variable)] = true;
        }
        let mut attackers = Attackers::new(problem.size(), queens);
        for variable in 0..lines.variables.count() {
            if has_queen[usize::from(variable)] {
                continue;
            }
            let is_last = queens.len() + 1 == problem.queens() as usize;
            let must_be_attacked = is_last && cost_of(queens, problem) == 0;
            let free = (0..lines.values.count()).map(|value| lines.square(variable, value));
            // If all the others are fixed, the last queen may have to share a line with one to be
            // attacked.
            let beside_fixed = problem.fixed().first().map(|&queen| lines.beside(variable, queen));
            let squares = free.chain(beside_fixed);
            let allowed = squares.filter(|&square| !must_be_attacked || attackers.of(square) > 0);
            let is_blocked = |square| problem.blocked().binary_search(&square).is_ok();
            let best = allowed.min_by_key(|&square| (is_blocked(square), attackers.of(square)));
            if let Some(queen) = best {
                queens.push(queen);
                attackers.add(queen);
            }
        }
        cost_of(queens, problem)
    }
}

fn cost_of(queens: &[Square], problem: &Problem) -> u64 {
    BoardView::anywhere(problem.size(), queens).cost(problem.rules())
}
