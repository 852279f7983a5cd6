//! Local and stochastic beam search.
//!
//! A *successor* is a board that is one move away from a board of the beam. [`search`] has the
//! loop. It is put together from a way to find the successors ([`kernel`] or [`general`]), and a
//! way to choose among them ([`best`] or [`weighted`]).

mod best;
mod general;
mod kernel;
mod search;
mod successors;
mod weighted;

use nqueens_board::Problem;
use nqueens_model::{Domain, Moves};
use nqueens_search::{Budget, Restarts, Runner, Solver, SolverError};

use crate::population::{self, require_fits};
use crate::settings::{
    AutoValue, chosen_values, default_restarts, default_temperature, require, require_chance,
    require_positive, scaled_restarts,
};
use best::Best;
use general::SuccessorList;
use kernel::PlainShifts;
use search::{BeamSearch, Choice, Settings};
pub use weighted::Weight;
use weighted::Weighted;

/// The most successors in a generation. Choosing among them is not interrupted, so this bounds how
/// late a timeout can come.
const MAX_SUCCESSORS: u64 = 100_000_000;

/// The most successors if they are all kept in a list. That list then takes 160 MB.
const MAX_LISTED: u64 = 10_000_000;

/// The default number of boards. It is small, because the work of a generation grows with it.
const DEFAULT_WIDTH: u32 = 8;

/// Beam search: each generation evaluates every successor of every board, and chooses the next
/// boards from all of them. A successor that is a solution is always taken.
///
/// A generation may have up to 10⁸ successors, so the default width is smaller above n = 3,536.
/// With swaps, fixed queens, blocked squares or no three in line, the limit is 10⁷.
///
/// ```
/// use nqueens_metaheuristics::{Beam, Seed, Solver, Weight};
///
/// let outcome = Beam::local().width(4).solve(20, Seed::new(7))?;
/// assert!(outcome.is_solved());
///
/// let stochastic = Beam::stochastic().weight(Weight::Inverse).accept(0.3);
/// assert!(stochastic.solve(6, Seed::new(7))?.is_solved());
/// # Ok::<(), nqueens_metaheuristics::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    is_stochastic: bool,
    moves: Moves,
    width: Option<u32>,
    weight: Option<Weight>,
    temperature: Option<f64>,
    accept: f64,
    patience: Option<u64>,
    restarts: Option<Restarts>,
}

impl Beam {
    /// The most boards.
    pub const MAX_WIDTH: u32 = population::MAX_BOARDS;

    /// Keeps the best distinct successors, and breaks ties at random.
    pub fn local() -> Self {
        Self {
            is_stochastic: false,
            moves: Moves::Shift,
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

    /// Sets the kind of move.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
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

    /// Sets how many consecutive generations without a new best board end an attempt. The default
    /// is twice the number of queens.
    #[must_use]
    pub fn patience(self, generations: u64) -> Self {
        Self { patience: Some(generations), ..self }
    }

    /// Sets how often the search may start again. By default there is no limit. But if you set
    /// `patience`, the default is 0.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: Some(restarts.into()), ..self }
    }

    fn validate(&self, problem: &Problem) -> Result<(), SolverError> {
        let width = self.width_for(problem);
        require_fits(problem, "width", 1, width)?;
        let widest = self.widest(problem);
        let millions = self.most_successors(problem) / 1_000_000;
        let limit = format!("A generation may have at most {millions},000,000 successors.");
        if widest == 0 {
            return Err(SolverError::Unsupported(format!(
                "the board is too large for this algorithm. {limit} \
                 Use a smaller board or another algorithm."
            )));
        }
        if width > widest {
            let reason = format!("must be at most {widest} on this board, not {width}. {limit}");
            return Err(SolverError::setting("width", reason));
        }
        if !self.is_stochastic && (self.weight.is_some() || self.temperature.is_some()) {
            let name = if self.weight.is_some() { "weight" } else { "temperature" };
            let reason = "works only with the stochastic beam. Leave it out for the local beam.";
            return Err(SolverError::setting(name, reason));
        }
        require_positive("temperature", self.temperature_for(problem))?;
        require_chance("accept", self.accept)?;
        require(self.patience != Some(0), "patience", "at least 1", 0)
    }

    fn width_for(&self, problem: &Problem) -> u32 {
        self.width.unwrap_or(self.widest(problem).clamp(1, DEFAULT_WIDTH))
    }

    fn has_kernel(&self, problem: &Problem) -> bool {
        self.moves == Moves::Shift && problem.is_plain()
    }

    fn most_successors(&self, problem: &Problem) -> u64 {
        if self.has_kernel(problem) { MAX_SUCCESSORS } else { MAX_LISTED }
    }

    /// The most boards whose successors fit in a generation.
    fn widest(&self, problem: &Problem) -> u32 {
        (self.most_successors(problem) / self.moves.count(problem).max(1)) as u32
    }

    fn temperature_for(&self, problem: &Problem) -> f64 {
        self.temperature.unwrap_or(default_temperature(self.moves.count(problem)))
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
        let domain = Domain::new(problem, self.moves)?;
        let width = self.width_for(problem);
        let patience = self.patience_for(problem);
        let settings = Settings { width, accept: self.accept, patience };
        let restarts = self.restarts_in_use();
        if self.has_kernel(problem) {
            let search = BeamSearch::new(&domain, settings, PlainShifts::default(), choice);
            domain.runner(search, restarts)
        } else {
            let search = BeamSearch::new(&domain, settings, SuccessorList::new(&domain), choice);
            domain.runner(search, restarts)
        }
    }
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
        chosen_values([
            AutoValue::new("temperature", self.temperature_for(problem))
                .unless_given(self.temperature)
                .only_if(is_boltzmann),
            AutoValue::new("width", self.width_for(problem).into()).unless_given(self.width),
            AutoValue::new("patience", self.patience_for(problem) as f64)
                .unless_given(self.patience),
            scaled_restarts(self.restarts, self.restarts_in_use()),
        ])
    }
}
