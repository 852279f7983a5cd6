//! Local and stochastic beam search.

mod best;
mod search;
mod successors;
mod weighted;

use nqueens_board::Problem;
use nqueens_search::{Budget, Restarting, Restarts, Runner, Solver, SolverError};

use crate::population::{self, require_fits};
use crate::settings::{
    default_restarts, default_temperature, left_open, require, require_chance, require_positive,
    scaled_restarts,
};
use best::Best;
use search::{BeamSearch, Choice};
pub use weighted::Weight;
use weighted::Weighted;

/// The most successors in a generation, which bounds the time between looks at the clock.
const MAX_SUCCESSORS: u64 = 100_000_000;

const DEFAULT_WIDTH: u32 = 8;

/// Beam search: each generation evaluates every successor of every board, and chooses the next
/// boards from all of them. A successor that is a solution is always taken.
///
/// A generation may have up to 10⁸ successors, so the default width narrows past n = 3,536.
///
/// ```
/// use nqueens_metaheuristics::{Beam, Seed, Solver, Weight};
///
/// let outcome = Beam::local().width(4).solve(20, Seed::new(7))?;
/// assert!(outcome.is_solved());
/// assert!(Beam::stochastic().weight(Weight::Inverse).accept(0.3).solve(6, Seed::new(7))?.is_solved());
/// # Ok::<(), nqueens_metaheuristics::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    is_stochastic: bool,
    width: Option<u32>,
    weight: Option<Weight>,
    temperature: Option<f64>,
    accept: f64,
    patience: Option<u64>,
    restarts: Option<Restarts>,
}

impl Beam {
    /// The most rows or columns.
    pub const MAX_SIDE: u32 = population::MAX_SIDE;

    /// The most boards.
    pub const MAX_WIDTH: u32 = population::MAX_BOARDS;

    /// Keeps the best distinct successors, and breaks ties at random.
    pub fn local() -> Self {
        Self {
            is_stochastic: false,
            width: None,
            weight: None,
            temperature: None,
            accept: 1.0,
            patience: None,
            restarts: None,
        }
    }

    /// Draws successors by [`Weight`], with replacement.
    pub fn stochastic() -> Self {
        Self { is_stochastic: true, ..Self::local() }
    }

    /// Sets the number of boards, from 1 to 100,000. The default is 8, or as many as keep a
    /// generation within 10⁸ successors.
    #[must_use]
    pub fn width(self, width: u32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Sets how a stochastic beam weighs successors. The default is [`Weight::Boltzmann`].
    #[must_use]
    pub fn weight(self, weight: Weight) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Sets the temperature of Boltzmann weights. The default is 1 / ln m, for m moves.
    #[must_use]
    pub fn temperature(self, temperature: f64) -> Self {
        Self { temperature: Some(temperature), ..self }
    }

    /// Sets the chance that the i-th chosen successor replaces the i-th board although it is no
    /// better. The default is 1.
    #[must_use]
    pub fn accept(self, chance: f64) -> Self {
        Self { accept: chance, ..self }
    }

    /// Sets how many generations in a row without a new best board end an attempt. The default is
    /// twice the number of queens.
    #[must_use]
    pub fn patience(self, generations: u64) -> Self {
        Self { patience: Some(generations), ..self }
    }

    /// Sets how often to start again. The default is without limit, but never once `patience` is
    /// set.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: Some(restarts.into()), ..self }
    }

    fn validate(&self, problem: &Problem) -> Result<(), SolverError> {
        let (width, most) = (self.width_for(problem), widest(problem));
        require_fits(problem, "width", 1, width)?;
        let limit = "the limit is 100,000,000 successors in a generation";
        require(
            width <= most,
            "width",
            format_args!("at most {most} for {problem} ({limit})"),
            width,
        )?;
        if !self.is_stochastic && (self.weight.is_some() || self.temperature.is_some()) {
            let name = if self.weight.is_some() { "weight" } else { "temperature" };
            return Err(SolverError::setting(name, "is for the stochastic beam, not the local"));
        }
        require_positive("temperature", self.temperature_for(problem))?;
        require_chance("accept", self.accept)?;
        require(self.patience != Some(0), "patience", "at least 1", 0)
    }

    fn width_for(&self, problem: &Problem) -> u32 {
        self.width.unwrap_or(widest(problem).min(DEFAULT_WIDTH))
    }

    fn temperature_for(&self, problem: &Problem) -> f64 {
        self.temperature.unwrap_or(default_temperature(problem.strip().moves()))
    }

    fn patience_for(&self, problem: &Problem) -> u64 {
        self.patience.unwrap_or(2 * u64::from(problem.queens()))
    }

    fn restarts_in_use(&self) -> Restarts {
        self.restarts.unwrap_or(default_restarts(self.patience.is_some()))
    }

    fn runner(
        &self,
        choice: impl Choice,
        problem: &Problem,
    ) -> Result<Box<dyn Runner>, SolverError> {
        let (width, patience) = (self.width_for(problem), self.patience_for(problem));
        let search = BeamSearch::new(problem.strip(), width, choice, self.accept, patience);
        Ok(Box::new(Restarting::new(search, problem, self.restarts_in_use())?))
    }
}

/// The most boards whose successors fit in a generation.
fn widest(problem: &Problem) -> u32 {
    (MAX_SUCCESSORS / problem.strip().moves().max(1)) as u32
}

impl Solver for Beam {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        self.validate(problem)?;
        if !self.is_stochastic {
            return self.runner(Best::default(), problem);
        }
        let weighted =
            Weighted::new(self.weight.unwrap_or_default(), self.temperature_for(problem));
        self.runner(weighted, problem)
    }

    fn scaled_settings(&self, problem: &Problem, _: &Budget) -> Vec<(&'static str, f64)> {
        let is_boltzmann = self.is_stochastic && self.weight != Some(Weight::Inverse);
        left_open([
            (
                "temperature",
                is_boltzmann && self.temperature.is_none(),
                self.temperature_for(problem),
            ),
            ("width", self.width.is_none(), self.width_for(problem).into()),
            ("patience", self.patience.is_none(), self.patience_for(problem) as f64),
            scaled_restarts(self.restarts, self.restarts_in_use()),
        ])
    }
}
