//! One entry of the table: an algorithm's names, its parameters, and how to make its solver.
//!
//! An [`Algorithm`] makes its solver from a [`Config`], and a `Config` is an `Algorithm` with
//! values. Neither type can be defined without the other, so both are defined here. The methods of
//! `Config` are in the module `config`.

use std::fmt;
use std::sync::{Arc, LazyLock};

use nqueens_board::Problem;
use nqueens_hill_climbing::{HillClimb, RandomNeighbour};
use nqueens_search::{Solver, SolverError};
use nqueens_text::{Result, names};

use crate::cutoff;
use crate::introduction::Introduction;
use crate::parameter::Parameter;
use crate::value::Value;

/// Makes the solver for a setting. Few algorithms need to look at the problem.
type Build = dyn Fn(&Config<'_>, &Problem) -> Result<Box<dyn Solver>, SolverError> + Send + Sync;

/// The version of some code. It is worked out when it is first wanted, as that may read files.
type Version = LazyLock<String, Box<dyn FnOnce() -> String + Send>>;

/// Warns of a setting that is allowed, but that the user probably did not mean.
type Advise = fn(&Config<'_>) -> Option<&'static str>;

/// One entry of a [`Registry`](crate::Registry): names, parameters, and how to make the solver.
#[derive(Clone, Debug)]
pub struct Algorithm {
    /// The algorithm's own name, then any that set other defaults.
    pub(crate) names: Vec<Name>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) maker: Maker,
    pub(crate) advice: Advise,
    /// The parameters that `tune` varies by default, with their values as `--set` takes them.
    pub(crate) tuning_space: Vec<(&'static str, &'static str)>,
    pub(crate) has_cutoff: bool,
    /// Present if only some of its settings have restarts and a cutoff.
    pub(crate) restart_condition: Option<Condition>,
    pub(crate) missing: Option<MissingParameter>,
    pub(crate) version: Option<Arc<Version>>,
    /// Whether a user added it to the registry.
    pub(crate) is_custom: bool,
    pub(crate) is_program: bool,
    pub(crate) is_unseeded: bool,
    pub(crate) is_shuffled: bool,
    pub(crate) counts_backtracks: bool,
}

/// A setting: an algorithm with a value for each of its parameters, such as `tabu:tenure=5`.
///
/// The getters return `None` for a parameter that is left at `auto`. A setting is displayed in its
/// canonical form. That is the algorithm's own name, and then the values that differ from its
/// defaults, sorted by the name of the parameter.
///
/// # Panics
///
/// The getters panic if the algorithm did not declare the parameter. Otherwise a misspelt name
/// would look like `auto`.
#[derive(Clone, Debug)]
pub struct Config<'a> {
    pub(crate) algorithm: &'a Algorithm,
    pub(crate) name: &'a Name,
    /// The name, or the alias of it that was asked for.
    pub(crate) spelling: &'static str,
    /// Sorted by the name of the parameter.
    pub(crate) assignments: Vec<Assignment<'a>>,
}

/// One parameter of a [`Config`], with its value.
#[derive(Clone, Debug)]
pub(crate) struct Assignment<'a> {
    pub(crate) parameter: &'a Parameter,
    pub(crate) value: Value,
    /// The default under the name that was asked for.
    pub(crate) named_default: Value,
    /// Whether the user gave the value.
    pub(crate) is_given: bool,
}

/// How a setting becomes a solver. Hill climbers keep their types, because exact theory needs them.
#[derive(Clone)]
pub(crate) enum Maker {
    Solver(Arc<Build>),
    Climber(fn(&Config<'_>) -> HillClimb),
    RandomNeighbour(fn(&Config<'_>) -> RandomNeighbour),
}

impl fmt::Debug for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solver(_) => "Solver",
            Self::Climber(_) => "Climber",
            Self::RandomNeighbour(_) => "RandomNeighbour",
        })
    }
}

/// A parameter that this algorithm lacks. Similar algorithms have it, so users will try to set it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MissingParameter {
    pub(crate) key: &'static str,
    /// Why this algorithm does not have it.
    pub(crate) reason: &'static str,
}

/// What the other values must be for some parameters to exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub(crate) holds: fn(&Config<'_>) -> bool,
    /// The same in words. In an error, they follow "needs".
    pub(crate) needs: &'static str,
}

/// A way to ask for an algorithm.
#[derive(Clone, Debug)]
pub struct Name {
    /// The spelling that is listed.
    pub name: &'static str,
    /// Its other spellings.
    pub aliases: &'static [&'static str],
    /// What the algorithm does under this name.
    pub introduction: Introduction,
    /// The parameters that have another default under this name, each with that default.
    pub(crate) defaults: &'static [(&'static str, &'static str)],
}

impl Name {
    fn new(name: &'static str, introduction: Introduction) -> Self {
        Self { name, aliases: &[], introduction, defaults: &[] }
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

impl Algorithm {
    /// An algorithm with no parameters yet. `summary` says in one sentence what it does, and
    /// `harness algorithms` prints it.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        build: impl Fn(&Config<'_>, &Problem) -> Result<Box<dyn Solver>, SolverError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::introduced(name, Introduction::plain(name, summary), build)
    }

    /// Like [`new`](Self::new), for an algorithm that has a whole introduction.
    pub(crate) fn introduced(
        name: &'static str,
        introduction: Introduction,
        build: impl Fn(&Config<'_>, &Problem) -> Result<Box<dyn Solver>, SolverError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::made_by(name, introduction, Maker::Solver(Arc::new(build)))
    }

    /// Says which version of the code this is, for an algorithm that is still being written. A
    /// folder that another version wrote is then not continued, and not merged with this one.
    #[must_use]
    pub fn version(self, version: impl Into<String>) -> Self {
        let version = version.into();
        self.version_when_needed(|| version)
    }

    /// Like [`version`](Self::version), for one that takes work to find.
    #[doc(hidden)]
    #[must_use]
    pub fn version_when_needed(self, find: impl FnOnce() -> String + Send + 'static) -> Self {
        Self { version: Some(Arc::new(Version::new(Box::new(find)))), ..self }
    }

    /// Says that its program gets a model that the trial's seed has shuffled.
    #[doc(hidden)]
    #[must_use]
    pub fn shuffling(self) -> Self {
        Self { is_shuffled: true, ..self }
    }

    /// Whether it is another program that is known by name, such as a SAT solver.
    #[doc(hidden)]
    pub fn is_built_in_program(&self) -> bool {
        self.is_program && !self.is_custom
    }

    /// Says that its solver runs another program.
    #[doc(hidden)]
    #[must_use]
    pub fn running_a_program(self) -> Self {
        Self { is_program: true, ..self }
    }

    /// Says whether its program is told the trial's seed, or anything that is drawn from it.
    #[doc(hidden)]
    #[must_use]
    pub fn seeded(self, is_seeded: bool) -> Self {
        Self { is_unseeded: !is_seeded, ..self }
    }

    /// Adds a parameter.
    #[must_use]
    pub fn parameter(mut self, parameter: Parameter) -> Self {
        self.parameters.retain(|earlier| earlier.name != parameter.name);
        self.parameters.push(parameter);
        self
    }

    pub(crate) fn made_by(name: &'static str, introduction: Introduction, maker: Maker) -> Self {
        Self {
            names: vec![Name::new(name, introduction)],
            parameters: Vec::new(),
            maker,
            advice: |_| None,
            tuning_space: Vec::new(),
            has_cutoff: false,
            restart_condition: None,
            missing: None,
            version: None,
            is_custom: false,
            is_program: false,
            is_unseeded: false,
            is_shuffled: false,
            counts_backtracks: false,
        }
    }

    /// Says that its trials count their backtracks, so that `trials.csv` needs that column.
    pub(crate) fn counting_backtracks(self) -> Self {
        Self { counts_backtracks: true, ..self }
    }

    pub(crate) fn with_parameters(
        mut self,
        parameters: impl IntoIterator<Item = Parameter>,
    ) -> Self {
        for parameter in parameters {
            self = self.parameter(parameter);
        }
        self
    }

    /// Adds the parameters that end attempts and begin new ones.
    pub(crate) fn with_restarts(mut self, restarts: Parameter) -> Self {
        self.has_cutoff = true;
        self.parameter(restarts).with_parameters(cutoff::parameters())
    }

    /// Adds the same parameters, but only to the settings that meet `condition`.
    pub(crate) fn with_restarts_if(self, restarts: Parameter, condition: Condition) -> Self {
        Self { restart_condition: Some(condition), ..self.with_restarts(restarts) }
    }

    /// Gives a user who sets `key` the `reason` why there is no such parameter.
    pub(crate) fn without(self, key: &'static str, reason: &'static str) -> Self {
        Self { missing: Some(MissingParameter { key, reason }), ..self }
    }

    pub(crate) fn with_advice(self, advice: Advise) -> Self {
        Self { advice, ..self }
    }

    /// Adds to the parameters that `tune` varies by default.
    pub(crate) fn tuned_over(mut self, space: &[(&'static str, &'static str)]) -> Self {
        self.tuning_space.extend(space);
        self
    }

    /// Adds a name that stands for the same algorithm with other defaults.
    pub(crate) fn preset(
        mut self,
        name: &'static str,
        introduction: Introduction,
        defaults: &'static [(&'static str, &'static str)],
    ) -> Self {
        self.names.push(Name { defaults, ..Name::new(name, introduction) });
        self
    }

    /// Gives other spellings to the name that was added last.
    pub(crate) fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        if let Some(name) = self.names.last_mut() {
            name.aliases = aliases;
        }
        self
    }

    /// The name that sets no other defaults.
    pub(crate) fn own_name(&self) -> &'static str {
        self.names[0].name
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().flat_map(Name::spellings)
    }

    /// Refuses a name that could not be typed in a setting, and a default that is out of range.
    pub(crate) fn validate(&self) -> Result<()> {
        for spelling in self.spellings() {
            names::require_plain(spelling)?;
        }
        for parameter in &self.parameters {
            names::require_plain(parameter.name)?;
            for choice in parameter.choices() {
                names::require_plain(choice)?;
            }
        }
        for name in &self.names {
            Config::new(self, name, name.name)?;
        }
        Ok(())
    }
}
