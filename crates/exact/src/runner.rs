//! Runs a [`Search`] as a trial. It counts the work, tells an observer, and keeps the board to
//! report.

use nqueens_board::{BoardView, Problem, Square};
use nqueens_search::{
    Budget, Change, Detail, Observer, Run, Runner, Seed, Stop, Trial, Unobserved,
};

use crate::layout::Layout;
use crate::search::Search;
use crate::unfinished::add_missing_queens;

pub(crate) struct Backtracker<S> {
    problem: Problem,
    state: SearchState<S>,
}

impl<S: Search + 'static> Backtracker<S> {
    pub(crate) fn boxed(search: S, problem: Problem, layout: Layout) -> Box<dyn Runner> {
        let state = SearchState {
            search,
            layout,
            standing: 0,
            deepest: Vec::new(),
            board: Vec::new(),
            open: Vec::new(),
        };
        Box::new(Self { problem, state })
    }

    fn run_with(&mut self, seed: Seed, budget: &Budget, observer: impl Observer) -> Run {
        let mut trial = Trial::new(&self.problem, seed, budget, observer);
        let ending = self.state.run(&mut trial);
        let SearchState { layout, deepest, board, .. } = &mut self.state;
        layout.restore(deepest, board);
        let (stop, cost) = match ending {
            Ok(()) => (Stop::Solved, 0),
            Err(stop) => (stop, add_missing_queens(&self.problem, layout, board, stop, &trial)),
        };
        let mut result = trial.finish(stop, self.board(), cost);
        // Each step placed a queen that either still stands or was taken back.
        let kept = self.state.standing - self.state.layout.fixed.len();
        result.backtracks = Some(result.steps - kept as u64);
        result
    }
}

impl<S: Search + 'static> Runner for Backtracker<S> {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        match observer {
            Some(observer) => self.run_with(seed, budget, observer),
            None => self.run_with(seed, budget, Unobserved),
        }
    }

    fn board(&self) -> BoardView<'_> {
        BoardView::anywhere(self.problem.size(), &self.state.board)
    }
}

struct SearchState<S> {
    search: S,
    layout: Layout,
    /// How many queens stood after the last step that the budget allowed, with the fixed ones.
    standing: usize,
    /// The most queens that stood together, in the layout's coordinates.
    deepest: Vec<Square>,
    /// The queens and the open squares that were last reported, on the whole board.
    board: Vec<Square>,
    open: Vec<Square>,
}

impl<S: Search> SearchState<S> {
    /// Places queens until they are a solution.
    fn run(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        self.search.reset();
        self.standing = self.layout.fixed.len();
        self.deepest.clone_from(&self.layout.fixed);
        if trial.is_observed() {
            self.report(Change::Start, trial);
        }
        while !self.search.is_solved() {
            let Some(queen) = self.search.place_next() else {
                trial.evaluate(self.search.take_evaluations())?;
                self.standing = self.layout.fixed.len();
                return Err(Stop::NoSolution);
            };
            trial.step(self.search.take_evaluations())?;
            self.standing = self.search.queens().len();
            if self.standing > self.deepest.len() {
                self.search.queens().clone_into(&mut self.deepest);
            }
            if trial.is_observed() {
                self.report(Change::Place(self.layout.on_board(queen)), trial);
            }
        }
        Ok(())
    }

    fn report(&mut self, change: Change, trial: &mut Trial<'_, impl Observer>) {
        let Self { search, layout, board, open, .. } = self;
        layout.restore(search.queens(), board);
        let board = BoardView::anywhere(layout.board, board);
        // Only fixed queens can break a rule.
        let cost = if change == Change::Start { board.cost(layout.rules) } else { 0 };
        trial.explain(change, board, cost, || {
            open.clear();
            if !search.is_solved() {
                search.for_each_open(|square| open.push(layout.on_board(square)));
                open.sort_unstable();
            }
            Some(Detail::Open(open))
        });
    }
}
