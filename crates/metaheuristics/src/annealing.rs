//! Simulated annealing, with one queen in each column or with queens anywhere.
//!
//! Both kinds run the same loop, in [`search`]. [`schedule`] gives the temperature of each
//! proposal, and [`acceptance`] decides whether the move is taken.

mod acceptance;
mod levels;
mod schedule;
mod search;

use nqueens_board::Problem;
use nqueens_model::{Anywhere, Domain, Energy, Moves, Walker};
use nqueens_search::{Budget, Restarting, Restarts, Runner, Solver, SolverError};

pub use schedule::Schedule;
use schedule::{Scale, Settings};
use search::Annealer;

/// Simulated annealing with one queen per column.
///
/// Each step proposes a random move, and is one evaluation. A move that raises the cost by Δ is
/// taken with the chance exp(−Δ/T). Any other move is always taken. The temperature T falls by a
/// [`Schedule`].
///
/// ```
/// use nqueens_metaheuristics::{Annealing, Schedule, Seed, Solver, Stop};
///
/// let quench = Annealing::new().schedule(Schedule::Linear);
/// let quench = quench.temperature(1.0).final_temperature(0.0).cooling(0.1).proposals(5);
/// let outcome = quench.solve(50, Seed::new(7))?;
/// assert_eq!((outcome.stop(), outcome.steps()), (Stop::ScheduleEnded, 50));
/// # Ok::<(), nqueens_metaheuristics::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Annealing {
    settings: Settings,
    moves: Moves,
}

/// Simulated annealing with queens on any squares of any rectangle.
///
/// Each step proposes to move a random queen to a random empty square, and judges the move by the
/// change in [`Energy`]. The rest is as in [`Annealing`]. The cost that it reports is the number of
/// attacking pairs, whatever the energy is.
///
/// ```
/// use nqueens_metaheuristics::{Energy, FreeAnnealing, Problem, Seed, Size, Solver};
///
/// let problem = Problem::new(Size::new(12, 20)?).with_queens(10)?;
/// assert!(FreeAnnealing::new().energy(Energy::Pairs).solve(problem, Seed::new(7))?.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FreeAnnealing {
    settings: Settings,
    energy: Energy,
}

/// The builder methods that both kinds of annealing have.
macro_rules! shared_builders {
    () => {
        /// The default settings, which scale with the problem.
        pub fn new() -> Self {
            Self::default()
        }

        /// Sets how the temperature falls. The default is [`Schedule::Geometric`].
        #[must_use]
        pub fn schedule(mut self, schedule: Schedule) -> Self {
            self.settings.schedule = schedule;
            self
        }

        /// Sets the first temperature, above 0. The default is 1 / ln m for a board with m moves,
        /// and twice that where the energy counts attacked queens.
        #[must_use]
        pub fn temperature(mut self, temperature: f64) -> Self {
            self.settings.temperature = Some(temperature);
            self
        }

        /// Sets the temperature that ends an attempt. The default is half the default first
        /// temperature, or half the given one if that is lower.
        ///
        /// Setting it to the first temperature, and no `cooling`, holds the temperature constant.
        #[must_use]
        pub fn final_temperature(mut self, temperature: f64) -> Self {
            self.settings.final_temperature = Some(temperature);
            self
        }

        /// Sets the rate in the [`Schedule`]'s formula.
        ///
        /// By default the rate spreads the schedule over the steps or evaluations of a given
        /// budget, and otherwise over 100 proposals for each move.
        ///
        /// Without a `final_temperature`, a faster rate does not shorten the attempt. It keeps
        /// cooling towards 0, and makes at least 100 proposals for each move. If it may not
        /// restart, it uses all of a given budget.
        #[must_use]
        pub fn cooling(mut self, rate: f64) -> Self {
            self.settings.cooling = Some(rate);
            self
        }

        /// Sets the number of proposals at each temperature. The default is 1.
        #[must_use]
        pub fn proposals(mut self, proposals: u64) -> Self {
            self.settings.proposals = proposals;
            self
        }

        /// Sets the factor by which the [`proposals`](Self::proposals) grow from each temperature
        /// to the next. The search then stays longer at the lower ones. It must be at least 1,
        /// which is the default.
        #[must_use]
        pub fn growth(mut self, factor: f64) -> Self {
            self.settings.growth = factor;
            self
        }

        /// Sets a fixed chance of taking a move that does not lower the cost, whatever the
        /// temperature is.
        ///
        /// No schedule then ends the attempt, unless a temperature or `cooling` is set. With a
        /// chance of 0, an attempt that has stopped moving ends as a local minimum.
        #[must_use]
        pub fn accept(mut self, chance: f64) -> Self {
            self.settings.accept = Some(chance);
            self
        }

        /// Sets how often the search may start again. By default there is no limit. But if you set
        /// `temperature`, `final_temperature` or `accept`, the default is 0.
        #[must_use]
        pub fn restarts(mut self, restarts: impl Into<Restarts>) -> Self {
            self.settings.restarts = Some(restarts.into());
            self
        }
    };
}

impl Annealing {
    /// The most rows or columns. With no three in line it is 10,000.
    const MAX_SIDE: u32 = 100_000;

    shared_builders!();

    /// Sets the kind of move.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    fn scale(&self, problem: &Problem) -> Scale {
        Scale::new(self.moves.count(problem), 1.0)
    }
}

impl Solver for Annealing {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        SolverError::require_within(problem, Self::MAX_SIDE)?;
        let domain = Domain::new(problem, self.moves)?;
        let annealer = Annealer::new(Walker::new(&domain), self.settings, self.scale(problem))?;
        domain.runner(annealer, self.settings.restarts())
    }

    fn scaled_settings(&self, problem: &Problem, budget: &Budget) -> Vec<(&'static str, f64)> {
        self.settings.scaled(self.scale(problem), budget)
    }
}

impl FreeAnnealing {
    shared_builders!();

    /// Sets what the search lowers. The default is [`Energy::Attacked`].
    #[must_use]
    pub fn energy(self, energy: Energy) -> Self {
        Self { energy, ..self }
    }

    fn scale(&self, problem: &Problem) -> Scale {
        // One more pair usually means two more queens under attack.
        let energy_of_a_pair = if self.energy == Energy::Attacked { 2.0 } else { 1.0 };
        Scale::new(Anywhere::count(problem), energy_of_a_pair)
    }
}

impl Solver for FreeAnnealing {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        let walk = Anywhere::new(problem, self.energy)?;
        let restarts = self.settings.restarts();
        let is_ruled_out = walk.is_ruled_out();
        let annealer = Annealer::new(walk, self.settings, self.scale(problem))?;
        Ok(Box::new(Restarting::keeping_constraints(annealer, problem, restarts, is_ruled_out)?))
    }

    fn scaled_settings(&self, problem: &Problem, budget: &Budget) -> Vec<(&'static str, f64)> {
        self.settings.scaled(self.scale(problem), budget)
    }
}
