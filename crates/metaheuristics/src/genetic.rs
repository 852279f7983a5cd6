//! Genetic search, and memetic search, which also repairs its children.
//!
//! This file has the parameters and their defaults. The loop is in [`search`], and each of its
//! stages has a module: [`selection`] and [`pool`] choose the parents, [`breeder`] applies
//! [`crossover`] and [`mutation`], [`repair`] improves a child, and [`survivors`] makes the next
//! generation. `compact` is quicker code for the default case.

mod breeder;
mod checks;
#[cfg(target_arch = "x86_64")]
mod compact;
mod crossover;
mod encoding;
mod goal;
mod mutation;
mod pool;
mod repair;
mod search;
mod selection;
mod survivors;

use nqueens_board::Problem;
use nqueens_model::Domain;
use nqueens_search::{Budget, Restarts, Runner, Solver, SolverError};

use crate::population;
use crate::settings::{AutoValue, chosen_values, default_restarts, scaled_restarts};
pub use crossover::Crossover;
pub use encoding::Encoding;
pub use goal::Goal;
pub use mutation::Mutation;
use search::Evolution;
pub use selection::Selection;
pub use survivors::Survivors;

/// The default number of boards. With tournaments of half of them, nearly every parent is one of
/// the best few, and mutation does most of the searching.
const DEFAULT_POPULATION: u32 = 16;
/// The default size of a tournament, unless the population is smaller.
const DEFAULT_ENTRANTS: u32 = 8;
/// By default, [`Mutation::Reset`] resets this many queens of a child on average, at any size.
const DEFAULT_RESETS_PER_CHILD: f64 = 1.5;
/// The default chance of the other mutations, which change a child at most once.
const DEFAULT_SWAP_RATE: f64 = 0.8;
/// [`Goal::All`] gets one standard budget for each this many solutions, as its work grows with
/// them.
const SOLUTIONS_PER_BUDGET: u64 = 50;

/// Genetic search over boards with one queen per column.
///
/// A generation keeps the `elite`, which are the best boards, and selects a pool of `parents`. Each
/// pair of parents makes two children, until the other places are full. If a pair is not crossed,
/// its children are copies of it. Each child is then mutated, and perhaps repaired. [`Survivors`]
/// has other ways to make the next generation.
///
/// A child is one evaluation. A repair step is one evaluation for each row.
///
/// `population` × n may be up to 4,000,000. A parameter of an operator that is not in use has no
/// effect, as `tournament_size` has none with roulette selection. So a sweep can try every
/// combination.
///
/// ```
/// use nqueens_metaheuristics::{Genetic, Goal, Mutation, Seed, Selection, Solver};
///
/// let solver = Genetic::memetic().selection(Selection::Rank).mutation(Mutation::SwapRandom);
/// assert!(solver.solve(64, Seed::new(7))?.is_solved());
///
/// let all = Genetic::memetic().goal(Goal::All { total: 92 }).solve(8, Seed::new(7))?;
/// assert_eq!(all.collected().len(), 92);
/// # Ok::<(), nqueens_metaheuristics::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Genetic {
    encoding: Encoding,
    population: u32,
    generations: Option<u64>,
    elite: u32,
    survivors: Survivors,
    children: Option<u32>,
    selection: Selection,
    tournament_size: Option<u32>,
    parents: f64,
    crossover: Option<Crossover>,
    split: Option<f64>,
    crossover_rate: f64,
    mutation: Option<Mutation>,
    mutation_rate: Option<f64>,
    repair_rate: f64,
    repair_moves: Option<u64>,
    goal: Goal,
    restarts: Option<Restarts>,
}

impl Default for Genetic {
    fn default() -> Self {
        Self::new()
    }
}

impl Genetic {
    /// The most boards.
    pub const MAX_POPULATION: u32 = population::MAX_BOARDS;

    /// The default settings, without repair.
    pub fn new() -> Self {
        Self {
            encoding: Encoding::default(),
            population: DEFAULT_POPULATION,
            generations: None,
            elite: 1,
            survivors: Survivors::default(),
            children: None,
            selection: Selection::default(),
            tournament_size: None,
            parents: 1.0,
            crossover: None,
            split: None,
            crossover_rate: 0.9,
            mutation: None,
            mutation_rate: None,
            repair_rate: 0.0,
            repair_moves: None,
            goal: Goal::default(),
            restarts: None,
        }
    }

    /// The default settings, with a `repair_rate` of 0.5.
    pub fn memetic() -> Self {
        Self::new().repair_rate(0.5)
    }

    /// Sets which boards there are. It decides the default operators, and which others are allowed.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the number of boards, from 2 to 100,000. The default is 16.
    #[must_use]
    pub fn population(self, boards: u32) -> Self {
        Self { population: boards, ..self }
    }

    /// Sets the number of generations that ends an attempt.
    ///
    /// The default is 10n². With a given budget or [`Goal::All`], there is no limit by default. If
    /// a generation has few [`children`](Self::children), the default is 10n² × ⌊population /
    /// children⌋, so that an attempt breeds about as many children in all.
    #[must_use]
    pub fn generations(self, generations: u64) -> Self {
        Self { generations: Some(generations), ..self }
    }

    /// Sets how many of the best boards go into the next generation unchanged. The default is 1. It
    /// matters only with [`Survivors::Children`].
    #[must_use]
    pub fn elite(self, boards: u32) -> Self {
        Self { elite: boards, ..self }
    }

    /// Sets which boards make the next generation. The default is [`Survivors::Children`].
    #[must_use]
    pub fn survivors(self, survivors: Survivors) -> Self {
        Self { survivors, ..self }
    }

    /// Sets how many children a generation breeds. Each kind of [`Survivors`] has its own default.
    #[must_use]
    pub fn children(self, boards: u32) -> Self {
        Self { children: Some(boards), ..self }
    }

    /// Sets how parents are chosen. The default is [`Selection::Tournament`].
    #[must_use]
    pub fn selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Sets how many boards compete in a tournament, from 1 to the population. The default is 8, or
    /// the population if that is smaller.
    #[must_use]
    pub fn tournament_size(self, entrants: u32) -> Self {
        Self { tournament_size: Some(entrants), ..self }
    }

    /// Sets the size of the pool of parents, as a share of the population. The pool has at least
    /// two. The default is 1. [`Selection::BestTwo`] has no pool.
    #[must_use]
    pub fn parents(self, share: f64) -> Self {
        Self { parents: share, ..self }
    }

    /// Sets how two parents are combined. The default is [`Crossover::OnePoint`], and for
    /// permutations [`Crossover::Pmx`].
    #[must_use]
    pub fn crossover(self, crossover: Crossover) -> Self {
        Self { crossover: Some(crossover), ..self }
    }

    /// Fixes the cut of a crossover that has one, as the share of the columns before it. By default
    /// the cut is random.
    #[must_use]
    pub fn split(self, share: f64) -> Self {
        Self { split: Some(share), ..self }
    }

    /// Sets the chance that a pair of parents is crossed. The default is 0.9.
    #[must_use]
    pub fn crossover_rate(self, chance: f64) -> Self {
        Self { crossover_rate: chance, ..self }
    }

    /// Sets how children change at random. The default is [`Mutation::Reset`], and for permutations
    /// [`Mutation::SwapRandom`].
    #[must_use]
    pub fn mutation(self, mutation: Mutation) -> Self {
        Self { mutation: Some(mutation), ..self }
    }

    /// Sets the chance of a mutation. With [`Mutation::Reset`] it is for each queen, and the
    /// default is 1.5/n. With the others it is for each child, and the default is 0.8.
    #[must_use]
    pub fn mutation_rate(self, chance: f64) -> Self {
        Self { mutation_rate: Some(chance), ..self }
    }

    /// Sets the chance that a child is repaired.
    #[must_use]
    pub fn repair_rate(self, chance: f64) -> Self {
        Self { repair_rate: chance, ..self }
    }

    /// Sets the most min-conflicts steps in a repair. The default is 2n.
    #[must_use]
    pub fn repair_moves(self, steps: u64) -> Self {
        Self { repair_moves: Some(steps), ..self }
    }

    /// Sets whether to find one solution, the default, or all.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets how often the search may start again. By default there is no limit. But if you set
    /// `generations`, the default is 0.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: Some(restarts.into()), ..self }
    }

    fn children_in_use(&self) -> u32 {
        self.children.unwrap_or(match self.survivors {
            Survivors::Children => self.population.saturating_sub(self.elite),
            Survivors::Steady => 2,
            Survivors::Best => self.population,
        })
    }

    /// Whether the children exactly fill the places beside the elite, so that none has to compete
    /// for a place.
    fn is_generational(&self) -> bool {
        self.survivors == Survivors::Children
            && self.children_in_use() == self.population.saturating_sub(self.elite)
    }

    fn crossover_in_use(&self) -> Crossover {
        self.crossover.unwrap_or(self.encoding.default_crossover())
    }

    fn mutation_in_use(&self) -> Mutation {
        self.mutation.unwrap_or(self.encoding.default_mutation())
    }

    fn entrants(&self) -> u32 {
        self.tournament_size.unwrap_or(self.population.min(DEFAULT_ENTRANTS))
    }

    fn mutation_rate_for(&self, problem: &Problem) -> f64 {
        let genes = problem.queens() - problem.fixed().len() as u32;
        self.mutation_rate.unwrap_or(match self.mutation_in_use() {
            Mutation::Reset => DEFAULT_RESETS_PER_CHILD / f64::from(genes.max(3)),
            Mutation::SwapRandom | Mutation::SwapNeighbour | Mutation::Inversion => {
                DEFAULT_SWAP_RATE
            }
        })
    }

    fn repair_moves_for(&self, problem: &Problem) -> u64 {
        self.repair_moves.unwrap_or(2 * u64::from(problem.queens()))
    }

    fn restarts_in_use(&self) -> Restarts {
        self.restarts.unwrap_or(default_restarts(self.generations.is_some()))
    }

    /// The generations that end an attempt, or `None` for no limit.
    fn generations_for(&self, rows: u32, budget: &Budget) -> Option<u64> {
        let mut default = 10 * u64::from(rows).pow(2);
        if !self.is_generational() {
            // An attempt then breeds about as many children as it would in whole generations.
            let turns = self.population / self.children_in_use().max(1);
            default = default.saturating_mul(turns.max(1).into());
        }
        let has_default_limit = self.goal == Goal::First && !budget.is_given();
        self.generations.or(has_default_limit.then_some(default))
    }
}

impl Solver for Genetic {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        self.validate(problem)?;
        let domain = Domain::new(problem, self.encoding.moves())?;
        domain.runner(Evolution::new(*self, &domain), self.restarts_in_use())
    }

    /// The standard budget. For [`Goal::All`], it is one standard budget for every 50 solutions.
    fn default_budget(&self, problem: &Problem) -> Budget {
        let standard = Budget::standard(problem);
        match (self.goal, standard.evaluation_limit()) {
            (Goal::All { total }, Some(limit)) if total > SOLUTIONS_PER_BUDGET => {
                standard.max_evaluations(limit.saturating_mul(total.div_ceil(SOLUTIONS_PER_BUDGET)))
            }
            _ => standard,
        }
    }

    fn scaled_settings(&self, problem: &Problem, budget: &Budget) -> Vec<(&'static str, f64)> {
        let generations = match self.generations_for(problem.strip().rows(), budget) {
            Some(limit) => limit as f64,
            None => f64::INFINITY,
        };
        let has_tournaments = matches!(self.selection, Selection::Tournament | Selection::BestTwo);
        chosen_values([
            AutoValue::new("generations", generations).unless_given(self.generations),
            AutoValue::new("tournament-size", self.entrants().into())
                .unless_given(self.tournament_size)
                .only_if(has_tournaments),
            AutoValue::new("children", self.children_in_use().into())
                .unless_given(self.children)
                .only_if(self.survivors != Survivors::Children),
            AutoValue::new("mutation-rate", self.mutation_rate_for(problem))
                .unless_given(self.mutation_rate),
            AutoValue::new("repair-moves", self.repair_moves_for(problem) as f64)
                .unless_given(self.repair_moves)
                .only_if(self.repair_rate > 0.0),
            scaled_restarts(self.restarts, self.restarts_in_use()),
        ])
    }
}
