//! The two traits that every algorithm implements.
//!
//! A [`Solver`] holds only the values of its parameters, and all threads share it. It prepares a
//! [`Runner`] for one problem. The runner owns the buffers, so its trials need not allocate.

use std::time::Duration;

use nqueens_board::{BoardView, Placement, Problem, ProblemError};

use crate::{Budget, Cutoff, Observer, Outcome, Run, RunError, Seed, SolverError};

/// An algorithm, with values for its parameters.
pub trait Solver: Send + Sync {
    /// Refuses what the algorithm cannot take, or returns a runner for any number of trials.
    ///
    /// This must be quick even on the largest board, because a sweep calls it to check every
    /// combination before it starts.
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError>;

    /// Whether every seed gives the same trial.
    fn is_deterministic(&self) -> bool {
        false
    }

    /// The budget of [`solve`](Self::solve).
    fn default_budget(&self, problem: &Problem) -> Budget {
        Budget::standard(problem)
    }

    /// The name and the value of each parameter that the solver has chosen itself, to suit the
    /// problem.
    fn scaled_settings(&self, _problem: &Problem, _budget: &Budget) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// Tells the solver that some of its saved trials did not crash. If it is a user's program,
    /// later crashes then do not make it count as broken.
    #[doc(hidden)]
    fn mark_as_working(&self) {}

    /// Runs one trial on a [`Problem`], or on a plain `n`.
    fn solve<P>(&self, problem: P, seed: Seed) -> Result<Outcome, SolverError>
    where
        Self: Sized,
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        let problem = problem.try_into().map_err(Into::into)?;
        self.solve_within(&problem, seed, &self.default_budget(&problem))
    }

    /// Runs one trial within `budget`.
    fn solve_within(
        &self,
        problem: &Problem,
        seed: Seed,
        budget: &Budget,
    ) -> Result<Outcome, SolverError> {
        let mut runner = self.prepare(problem)?;
        let run = runner.run(seed, budget, None);
        Ok(Outcome::new(run, runner.board().into(), runner.collected()))
    }
}

/// What a solver returned at the end of a trial. A user's code may return another board than the
/// best one that it saw.
///
/// This type is for the crates of this workspace, and may change.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Answer<'a> {
    /// The trial's best board.
    Best,
    /// Another board.
    Other(BoardView<'a>),
    /// It said that it had found no solution.
    GaveUp,
    /// Its budget ended before it could answer.
    Unfinished,
}

/// A solver made ready for one problem. It owns its buffers, so each thread needs its own.
pub trait Runner: Send {
    /// Runs one trial. The result depends on the arguments alone, never on earlier trials.
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run;

    /// Like [`run`](Self::run), but a fault is an error and not a panic. Sweeps call this, so a
    /// runner that can fail should override it.
    fn try_run(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Run, RunError> {
        Ok(self.run(seed, budget, observer))
    }

    /// Runs trials side by side, if that is quicker than one by one, and appends to `runs` what
    /// [`try_run`](Self::try_run) gives for each of the first few `seeds`, in order.
    ///
    /// The runner chooses how many seeds it takes, and by default it takes none. The caller offers
    /// the rest again, or runs them one by one. A batch is quickest with thousands of seeds.
    ///
    /// A cancelled trial is left out, and so are those after it. An error is about the first trial
    /// that is left out. Afterwards, [`board`](Self::board) is not that of any particular trial.
    fn run_batch(
        &mut self,
        _seeds: &[Seed],
        _budget: &Budget,
        _runs: &mut Vec<Run>,
    ) -> Result<(), RunError> {
        Ok(())
    }

    /// Whether a batch leaves out any trial that reaches the time limit, and those after it. A
    /// sweep with a time limit uses batches only if this is true, because it must time such a trial
    /// alone.
    #[doc(hidden)]
    fn batches_only_in_time(&self) -> bool {
        false
    }

    /// Ends each attempt of later trials at `cutoff`. Only a random search has attempts.
    fn set_cutoff(&mut self, _cutoff: Cutoff) -> Result<(), SolverError> {
        Err(SolverError::setting(
            "cutoff",
            "works only with a local search, or with a search in a random order. Leave it out.",
        ))
    }

    /// The best board of the latest trial.
    fn board(&self) -> BoardView<'_>;

    /// What the latest trial returned.
    #[doc(hidden)]
    fn answer(&self) -> Answer<'_> {
        Answer::Best
    }

    /// The processor time that its trials have used so far outside the calling thread, as in a
    /// child process. A sweep adds it to their time.
    #[doc(hidden)]
    fn time_elsewhere(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether it only waits for another program. The calling thread's time is then no part of a
    /// trial.
    #[doc(hidden)]
    fn is_program(&self) -> bool {
        false
    }

    /// The solutions of the latest trial, if the solver collects them.
    fn collected(&self) -> Vec<Placement> {
        Vec::new()
    }

    /// The boards that the latest trial ended with, if the solver keeps a population.
    fn final_population(&self) -> Vec<Placement> {
        Vec::new()
    }
}
