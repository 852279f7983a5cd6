//! `theory`: the exact rates of hill climbers, over every start.

mod rows;
mod tables;

use nqueens_board::{Problem, Size};
pub use nqueens_landscape::Moves;
use nqueens_landscape::{Climber, Landscape, LandscapeError, Rates};
use nqueens_plan::experiment::Experiment;
use nqueens_plan::{Combination, Expansion};
use nqueens_registry::Config;
use nqueens_search::Restarts;
use nqueens_text::fields::SIDEWAYS;
use nqueens_text::settings::Settings;
use nqueens_text::{Error, Result, parse, refuse, value};
use rayon::ThreadPool;
pub use rows::{ExactRates, Level};
use serde::{Deserialize, Serialize};
pub use tables::{write_census, write_rates, write_totals};

use crate::context::Context;

/// Which hill climbers, on which board.
#[derive(Clone, Debug, Deserialize)]
pub struct TheoryRequest {
    /// The board.
    #[serde(with = "value")]
    pub size: Size,
    /// The hill climbers, each as a setting such as `steepest:order=top-down`.
    #[serde(with = "value")]
    pub algorithm: Vec<String>,
    /// Whether to count the boards at each cost instead.
    #[serde(with = "value")]
    pub census: bool,
    /// Values to try with each hill climber that has no value for their parameter yet.
    #[serde(with = "value")]
    pub set: Settings,
}

/// What `theory` found.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Theory {
    /// A row for each setting of each climber.
    Rates(Vec<ExactRates>),
    /// A row for each cost.
    Census(Vec<Level>),
}

/// Works out the rates, or the census.
pub fn theory(request: &TheoryRequest, pool: &ThreadPool, context: Context<'_>) -> Result<Theory> {
    let names_climbers = !request.algorithm.is_empty();
    if request.census {
        if names_climbers || !request.set.is_empty() {
            refuse!(
                "--census counts boards, and does not use a hill climber; leave out --algorithm \
                 and its parameters"
            );
        }
        return census(request.size, Moves::Shift, pool).map(Theory::Census);
    }
    if !names_climbers {
        refuse!(
            "name a hill climber with --algorithm, or count the boards of each cost with --census"
        );
    }

    let landscapes = Landscapes::new(request.size, context)?;
    let questions = questions(request, &landscapes, context)?;
    let mut rows = Vec::new();
    for question in &questions {
        context.progress(rows.len() as u64, questions.len() as u64, None);
        let landscape = landscapes.of(question.climber.move_kind())?;
        let rates = pool.install(|| landscape.rates_of(question.climber));
        context.carry_on()?;
        rows.push(question.answered(&rates.map_err(Error::input)?));
    }
    let advice = questions.iter().find_map(|question| question.combination.advice.as_ref());
    if let Some(advice) = advice {
        context.warn(advice);
    }
    Ok(Theory::Rates(rows))
}

/// Counts the boards at each cost, among those that a climber with these `moves` can be on.
pub fn census(size: Size, moves: Moves, pool: &ThreadPool) -> Result<Vec<Level>> {
    let landscape = Landscape::with_moves(Problem::new(size), moves).map_err(Error::input)?;
    let levels = pool.install(|| landscape.census()).into_iter().map(|level| Level {
        cost: level.cost,
        boards: level.boards,
        solutions: if level.cost == 0 { level.boards } else { 0 },
        local_minima: level.local_minima,
        plateaus: level.plateaus,
    });
    Ok(levels.collect())
}

/// A landscape for each kind of move. Swaps take larger boards, so there may be no landscape of
/// shifts.
struct Landscapes {
    shifts: Result<Landscape, LandscapeError>,
    swaps: Landscape,
}

impl Landscapes {
    fn new(size: Size, context: Context<'_>) -> Result<Self> {
        let landscape = |moves| {
            Landscape::with_moves(Problem::new(size), moves)
                .map(|landscape| landscape.cancelled_by(context.cancel))
        };
        Ok(Self {
            swaps: landscape(Moves::Swap).map_err(Error::input)?,
            shifts: landscape(Moves::Shift),
        })
    }

    fn of(&self, moves: Moves) -> Result<&Landscape> {
        match moves {
            Moves::Shift => self.shifts.as_ref().map_err(Error::input),
            Moves::Swap => Ok(&self.swaps),
        }
    }
}

/// One setting of one climber.
struct Question {
    combination: Combination,
    /// The setting without its sideways limit.
    algorithm: String,
    climber: Climber,
}

/// Makes the settings as a sweep does, and refuses any that has no exact theory.
fn questions(
    request: &TheoryRequest,
    landscapes: &Landscapes,
    context: Context<'_>,
) -> Result<Vec<Question>> {
    let registry = context.registry;
    for name in &request.algorithm {
        climber_of(&registry.config(name).map_err(|error| error.in_field("algorithm"))?)?;
    }
    let mut experiment = Experiment::new().sizes([request.size]).algorithms(&request.algorithm);
    for (key, values) in request.set.iter() {
        experiment = experiment.set(key, parse::list(values).map_err(|error| error.at(key))?);
    }
    let expansion = Expansion::new(&experiment, registry, context.ceiling, context.cancel)?;
    for note in &expansion.notes {
        context.note(note);
    }

    let mut questions = Vec::new();
    for combination in &expansion.plan.combinations {
        let mut config = registry.config(&combination.config)?;
        let sized = config.sized(combination.problem.board()).map_err(Error::input)?;
        let climber = climber_of(&sized)?;
        landscapes.of(climber.move_kind())?.check_climber(climber).map_err(Error::input)?;
        if config.value(SIDEWAYS).is_some() {
            config.fix(SIDEWAYS, "0")?;
        }
        questions.push(Question {
            combination: Combination::clone(combination),
            algorithm: config.to_string(),
            climber,
        });
    }
    Ok(questions)
}

fn climber_of(config: &Config<'_>) -> Result<Climber> {
    let Some(climber) = config.climber() else {
        refuse!(
            "{} has no exact theory. Only a hill climber with no cutoff has one. To measure its \
             success rate, use `harness sweep`",
            config.label()
        );
    };
    Ok(climber)
}

impl Question {
    fn answered(&self, rates: &Rates) -> ExactRates {
        ExactRates {
            n: self.combination.problem.board().queens(),
            algorithm: self.algorithm.clone(),
            sideways: self.combination.sideways,
            success_rate: rates.success_rate(),
            steps_success_mean: rates.steps_success_mean(),
            steps_failure_mean: rates.steps_failure_mean(),
            expected_restarts: rates.expected_restarts(),
            expected_steps_with_restarts: rates.expected_steps_with_restarts(),
            config: self.combination.config.clone(),
            trial_success_rate: rates.trial_success_rate(),
            trial_restarts_mean: rates.trial_restarts_mean(),
            trial_steps_mean: rates.trial_steps_mean(),
            has_limited_restarts: matches!(self.climber.restart_limit(), Restarts::AtMost(1..)),
            moves: self.climber.move_kind(),
        }
    }
}
