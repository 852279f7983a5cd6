//! What a user asks a sweep for, before it is checked and expanded into a plan.
//!
//! A field of [`Experiment`] is at once a key of the experiment file, a keyword in Python and a
//! field of the lab. It is written back to `experiment.toml` and to the command that repeats the
//! sweep. A new one needs only its line here, and its flag in the command line.

mod file;
mod programs;
mod tables;
mod write;

use std::collections::BTreeMap;
use std::time::Duration;

pub use file::read_experiment_file;
use nqueens_board::{Base, Form, Rules, Size};
use nqueens_registry::{DEFAULT_SWEEP, Registry};
use nqueens_search::Seed;
use nqueens_text::boards::{Boards, ReadingOptions};
use nqueens_text::fields::{Fields, SET};
use nqueens_text::{Error, Result, names, refuse, show, value};
pub use programs::Commands;
use serde::{Deserialize, Serialize};
use tables::Axes;
pub use tables::NamedInstances;

use crate::given_limits::{GivenLimits, Limit};
use crate::precision::Precision;

/// The most trials in a combination. Counts below 10^15 stay whole in R and Excel.
pub const MAX_TRIALS: u64 = 100_000_000_000_000;
/// The largest seed of a sweep, for the same reason.
pub const MAX_SEED: u64 = 999_999_999_999_999;
/// The most bytes of an experiment file, which has the text of every instance and start.
pub const MAX_BYTES: u64 = 64 << 20;

const DEFAULT_SIDES: [u32; 3] = [8, 10, 16];
const DEFAULT_SEED: u64 = 1;
/// This many trials give a success rate to within one percentage point, with 95% confidence.
const DEFAULT_TRIALS: u64 = 10_000;
/// With a precision, the number of trials is only an upper limit, so its default is large.
const DEFAULT_TRIALS_WITH_PRECISION: u64 = 1_000_000_000;

/// The algorithms, sizes and parameters of a sweep, with the number of trials and what to record.
///
/// Each field stands for the `harness sweep` flag of the same name, and an empty one for its
/// default. Nothing is checked until a `Sweep` is made from it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Experiment {
    /// The algorithms. Each may have values for its parameters, as in `tabu:tenure=5`.
    #[serde(with = "value")]
    pub algorithms: Option<Vec<String>>,
    /// The boards.
    #[serde(with = "value")]
    pub sizes: Option<Vec<Size>>,
    /// The numbers of queens to try on every board. The default is its shorter side.
    #[serde(with = "value")]
    pub queens: Vec<u32>,
    /// The rules to try on every board.
    #[serde(with = "value")]
    pub rules: Vec<Rules>,
    /// Each trial draws this many blocked squares. There is a problem for each count.
    #[serde(with = "value")]
    pub random_blocked: Vec<u64>,
    /// Each trial draws this many diagonals, and blocks them.
    #[serde(with = "value")]
    pub random_diagonals: Vec<u64>,
    /// Each trial draws this many fixed queens.
    #[serde(with = "value")]
    pub random_fixed: Vec<u64>,
    /// The number of trials in each combination. With a precision, it is only an upper limit.
    #[serde(with = "value")]
    pub trials: Option<u64>,
    /// Each combination runs until the 95% interval of its success rate is within ± this.
    #[serde(with = "value")]
    pub precision: Option<f64>,
    /// The same for its evaluations per solution, as a share of the estimate.
    #[serde(with = "value")]
    pub work_precision: Option<f64>,
    /// The seed of the sweep, below 10¹⁵. Each trial's own seed is made from it.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The most steps of a trial.
    #[serde(with = "value")]
    pub max_steps: Option<Limit>,
    /// The most evaluations of a trial.
    #[serde(with = "value")]
    pub max_evaluations: Option<Limit>,
    /// The most time of a trial.
    #[serde(with = "value")]
    pub timeout: Option<Duration>,
    /// Where the lists and pairs of `fixed`, `blocked` and `start` count from.
    #[serde(with = "value")]
    pub base: Option<Base>,
    /// The mark of a queen in their grids.
    #[serde(with = "value")]
    pub queen_mark: Option<char>,
    /// The form of their texts.
    #[serde(with = "value")]
    pub from: Option<Form>,
    /// The queens that must stay on every board.
    #[serde(with = "value")]
    pub fixed: Option<Boards>,
    /// The squares of every board that cannot have a queen.
    #[serde(with = "value")]
    pub blocked: Option<Boards>,
    /// The boards that the trials start from in turn. They decide the size and the number of
    /// trials, unless those are set.
    #[serde(with = "value")]
    pub start: Option<Boards>,
    /// CSPLib instances, in place of sizes.
    #[serde(with = "value")]
    pub instances: NamedInstances,
    /// Whether to leave out `trials.csv`.
    #[serde(with = "value")]
    pub summary_only: bool,
    /// Whether to record best cost against evaluations, in `curves.csv`.
    #[serde(with = "value")]
    pub curves: bool,
    /// Whether to record each trial's start, new bests and end in `history.csv`, and the mean
    /// fitness at each step in `by-step.csv`.
    #[serde(with = "value")]
    pub history: bool,
    /// Whether to add each trial's best board to `trials.csv`, as its last column.
    #[serde(with = "value")]
    pub boards: bool,
    /// Whether to put the exact value beside each estimate that has one.
    #[serde(with = "value")]
    pub theory: bool,
    /// A record of the programs among the algorithms. It starts nothing.
    #[serde(with = "value")]
    program: Commands,
    /// The same for resident programs.
    #[serde(with = "value")]
    resident: Commands,
    /// A record of the programs' standard input.
    #[serde(with = "value")]
    input: Option<String>,
    #[serde(with = "value")]
    pub(crate) set: Axes,
    /// The file and line of each key, for errors that are found only later.
    #[serde(skip)]
    origins: BTreeMap<String, String>,
}

impl Experiment {
    /// What `harness sweep` runs with no arguments.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithms. Each may have values for its parameters, as in `tabu:tenure=5`.
    #[must_use]
    pub fn algorithms(self, algorithms: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let algorithms = algorithms.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self { algorithms: Some(algorithms), ..self }
    }

    /// Sets the boards.
    #[must_use]
    pub fn sizes(self, sizes: impl IntoIterator<Item = Size>) -> Self {
        Self { sizes: Some(sizes.into_iter().collect()), ..self }
    }

    /// Tries each of `values` for the parameter `key`. That applies to every listed algorithm that
    /// has the parameter and was listed without a value for it. A key such as `genetic.population`
    /// applies to that algorithm alone.
    #[must_use]
    pub fn set(mut self, key: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        self.set.insert(key, values);
        self
    }

    /// Sets the number of trials in each combination. With a precision, it is only an upper limit.
    #[must_use]
    pub fn trials(self, trials: u64) -> Self {
        Self { trials: Some(trials), ..self }
    }

    /// Runs each combination until its success rate's 95% interval is within ± `margin`, such as
    /// 0.001.
    #[must_use]
    pub fn precision(self, margin: f64) -> Self {
        Self { precision: Some(margin), ..self }
    }

    /// Runs each combination until the 95% interval of its evaluations per solution is within this
    /// `share` of the estimate, such as 0.01.
    #[must_use]
    pub fn work_precision(self, share: f64) -> Self {
        Self { work_precision: Some(share), ..self }
    }

    /// Reads the `given` values, and those of an experiment `file` that they do not replace.
    #[doc(hidden)]
    pub fn from_fields(mut given: Fields, file: Option<Fields>) -> Result<Self> {
        let Some(mut file) = file else { return given.read() };
        let inherited: Axes = file.take(SET)?;
        given = given.or(file);
        let mut origins = given.origins().clone();
        let mut experiment: Self = given.read()?;

        let own = std::mem::replace(&mut experiment.set, inherited);
        for key in own.0.keys() {
            // A flag's `parameter` also replaces the file's `algorithm.parameter`.
            let scoped = format!(".{key}");
            experiment.set.0.retain(|inherited, _| !inherited.ends_with(&scoped));
            origins.remove(key);
        }
        experiment.set.0.extend(own.0);
        Ok(Self { origins, ..experiment })
    }

    /// Records the programs that the user has given, and lists those that are not listed yet.
    #[doc(hidden)]
    pub fn add_programs(
        &mut self,
        one_shot: &Commands,
        resident: &Commands,
        input: Option<&str>,
    ) -> Result<()> {
        if let Some(recorded) = &self.input
            && input.is_none()
            && one_shot.names().any(|name| self.program.names().any(|known| known == name))
        {
            let argument = write::quoted(&recorded.replace('\n', r"\n"));
            let argument: String = show::printable(&argument).collect();
            refuse!(
                "the experiment records an input for its programs, but a program is given only \
                 what you type yourself. If you trust that input, add `--input {argument}`"
            );
        }
        for name in one_shot.names().chain(resident.names()) {
            if self.algorithms.is_none() || !self.lists(name) {
                self.algorithms.get_or_insert_default().push(name.to_owned());
            }
            self.program.0.retain(|(known, _)| known != name);
            self.resident.0.retain(|(known, _)| known != name);
        }
        self.program.0.extend_from_slice(&one_shot.0);
        self.resident.0.extend_from_slice(&resident.0);
        if !one_shot.0.is_empty() {
            self.input = input.map(str::to_owned);
        }
        Ok(())
    }

    /// The keys of `--set`, each as `parameter` or `algorithm.parameter`.
    #[doc(hidden)]
    pub fn set_keys(&self) -> impl Iterator<Item = &str> {
        self.set.0.keys().map(String::as_str)
    }

    /// Refuses a program that is recorded and listed, but that the user has not given.
    pub(crate) fn require_programs(&self, registry: &Registry) -> Result<()> {
        // An experiment that lists nothing is meant to run its programs.
        let is_listed = |name: &str| self.algorithms.is_none() || self.lists(name);
        self.program.require_given("program", is_listed, registry)?;
        self.resident.require_given("resident", is_listed, registry)
    }

    fn lists(&self, name: &str) -> bool {
        self.listed_algorithms().iter().any(|config| config.split(':').next() == Some(name))
    }

    /// The text of an experiment file that runs this experiment from any folder.
    #[doc(hidden)]
    pub fn to_toml(&self) -> String {
        write::toml_file(&self.with_defaults())
    }

    /// The command line that runs this experiment.
    pub(crate) fn to_command(&self) -> String {
        write::command_line(&self.with_defaults())
    }

    /// The same experiment in the standard spelling, with the defaults that a later release might
    /// change written out.
    fn with_defaults(&self) -> Self {
        let is_classic = self.rules == [Rules::Classic];
        let listed = |commands: &Commands| {
            Commands(commands.0.iter().filter(|(name, _)| self.lists(name)).cloned().collect())
        };
        let program = listed(&self.program);
        Self {
            input: self.input.clone().filter(|_| !program.0.is_empty()),
            program,
            resident: listed(&self.resident),
            algorithms: Some(self.listed_algorithms()),
            sizes: self.listed_sizes(),
            rules: if is_classic { Vec::new() } else { self.rules.clone() },
            trials: self.listed_trials(),
            seed: Some(Seed::new(self.listed_seed())),
            ..self.clone()
        }
    }

    pub(crate) fn listed_algorithms(&self) -> Vec<String> {
        let Some(algorithms) = &self.algorithms else {
            return DEFAULT_SWEEP.iter().map(ToString::to_string).collect();
        };
        let tidy = |config: &String| config.split(':').map(tidy_word).collect::<Vec<_>>().join(":");
        algorithms.iter().map(tidy).collect()
    }

    /// `None` where the instances or the starts decide.
    pub(crate) fn listed_sizes(&self) -> Option<Vec<Size>> {
        if self.sizes.is_none() && self.start.is_none() && self.instances.0.is_empty() {
            return Some(DEFAULT_SIDES.into_iter().flat_map(Size::square).collect());
        }
        self.sizes.clone()
    }

    /// `None` where there is one trial for each start.
    pub(crate) fn listed_trials(&self) -> Option<u64> {
        if self.trials.is_some() {
            self.trials
        } else if !self.wanted_precision().is_unset() {
            Some(DEFAULT_TRIALS_WITH_PRECISION)
        } else {
            self.start.is_none().then_some(DEFAULT_TRIALS)
        }
    }

    pub(crate) fn listed_seed(&self) -> u64 {
        self.seed.map_or(DEFAULT_SEED, Seed::get)
    }

    pub(crate) fn wanted_precision(&self) -> Precision {
        Precision { rate: self.precision, work: self.work_precision }
    }

    pub(crate) fn limits(&self) -> GivenLimits {
        let Self { max_steps, max_evaluations, timeout, .. } = *self;
        GivenLimits { max_steps, max_evaluations, timeout }
    }

    pub(crate) fn reading_options(&self) -> ReadingOptions {
        ReadingOptions { base: self.base, queen_mark: self.queen_mark, from: self.from }
    }

    /// Adds to `error` the line on which its field was given, if that was in a file.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let Error::Input(refusal) = &error else { return error };
        match refusal.field.as_ref().and_then(|field| self.origins.get(field)) {
            Some(origin) => error.given_at(origin),
            None => error,
        }
    }

    /// Says that `error` is about the values of the parameter `key`.
    pub(crate) fn locate_parameter(&self, key: &str, error: Error) -> Error {
        match self.origins.get(key) {
            Some(origin) => error.given_at(origin),
            None => error.in_field(SET),
        }
    }
}

/// Spells `name`, or the name in `parameter=value`, in the standard way. A value stays as it was
/// typed, because only its parameter knows whether letter case matters.
fn tidy_word(text: &str) -> String {
    match text.split_once('=') {
        Some((key, value)) => format!("{}={}", names::normalise(key), value.trim()),
        None => names::normalise(text),
    }
}
