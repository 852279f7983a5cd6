//! A user's command, and the algorithm that it becomes.

mod submissions;

use std::collections::BTreeMap;
use std::sync::Arc;

use nqueens_formulations::Language;
use nqueens_registry::{Algorithm, Config, Parameter, interned};
use nqueens_search::SolverError;
use nqueens_text::settings::Settings;
use nqueens_text::{Result, names, refuse, show};

use crate::command::CommandTemplate;
use crate::digest::digest;
use crate::general::{DEFAULT_SOLVER, Installation, Recipe, SOLVER};
use crate::notes::Notes;
use crate::resident::Pool;
use crate::solver::ProgramSolver;
use crate::template::Placeholder;

/// Most programs that read anything ask for n.
const DEFAULT_INPUT: &str = "{n}\n";

/// The parameter that a program gets with a model, if the model's language has several encodings.
const ENCODING: &str = "encoding";
const SAT_ENCODINGS: &str = "This is how the formula says that a line has at most one queen. With \
     pairwise, it has a clause for each pair of squares. The others add variables, and need far \
     fewer clauses on a large board.";
const MINIZINC_ENCODINGS: &str = "With all-different, the model has a variable for the row of each \
     queen. With boolean, it has a variable for each square.";

/// How a program is given its trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode<'a> {
    /// It is started for each trial.
    OneShot {
        /// Its standard input, which may have placeholders. By default it is n and a newline.
        input: Option<&'a str>,
    },
    /// It is started once for each thread, and answers a line of JSON with a line of JSON.
    Resident,
}

/// A command that solves N-Queens. Making one starts nothing. Its clones share their running
/// children and their notes.
#[derive(Clone, Debug)]
pub struct Program {
    name: &'static str,
    command: CommandTemplate,
    /// Each parameter, with its default if it has one.
    parameters: BTreeMap<&'static str, Option<&'static str>>,
    /// The language of the model that it takes, if it takes one.
    language: Option<Language>,
    /// Only a built-in solver has one.
    installation: Option<Arc<Installation>>,
    /// Only a resident program has one.
    pool: Option<Arc<Pool>>,
    notes: Arc<Notes>,
    /// Its file or folder, if it is one of a class's submissions.
    submission: Option<String>,
}

impl Program {
    /// Splits `command` into words. Each placeholder that is not the trial's becomes a parameter.
    pub fn new(name: &str, command: &str, mode: Mode<'_>) -> Result<Self> {
        let name = names::normalise(name);
        names::require_plain(&name)?;
        let input = match mode {
            Mode::OneShot { input: Some(input) } => input,
            Mode::OneShot { input: None } => default_input(command)?,
            Mode::Resident => "",
        };
        let command = CommandTemplate::parse(command, input)?;
        let is_resident = mode == Mode::Resident;
        let language = command.language()?;
        if is_resident && language.is_some() {
            refuse!(
                "a resident program runs many trials, and each trial has a model of its own. Use \
                 --program for a command that takes a model"
            );
        }
        if is_resident && varies_with_seed(&command) {
            refuse!(
                "a resident program runs many trials, so its command cannot have `{{seed}}` or \
                 `{{start}}`. It gets both in each line of its input"
            );
        }
        let mut parameters = BTreeMap::new();
        for placeholder in command.placeholders() {
            if let Placeholder::Parameter(key) = placeholder {
                parameters.insert(interned(key), None);
            }
        }
        let pool = is_resident.then(Arc::default);
        Ok(Self {
            name: interned(&name),
            command,
            parameters,
            language,
            installation: None,
            pool,
            notes: Arc::default(),
            submission: None,
        })
    }

    pub(crate) fn built_in(recipe: &'static Recipe) -> Self {
        let program = Self::new(recipe.name, recipe.command, Mode::OneShot { input: None })
            .expect("a built-in command is valid");
        Self { installation: Some(Arc::new(Installation::of(recipe))), ..program }
    }

    /// Adds a parameter, or gives one a `default`. A resident program is sent those that have a
    /// value.
    #[must_use]
    pub fn with_parameter(mut self, key: &str, default: Option<&str>) -> Self {
        self.parameters.insert(interned(&names::normalise(key)), default.map(interned));
        self
    }

    /// Tells `listener` at once of the first crash, the first timeout and a long trial. Without a
    /// listener, they are among the notes of [`finish`](Self::finish).
    pub fn report_to(&self, listener: impl Fn(&str) + Send + Sync + 'static) {
        self.notes.set_listener(Box::new(listener));
    }

    /// The name of its algorithm.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether `key` can be one of its parameters. A resident program takes any parameter.
    pub fn takes(&self, key: &str) -> bool {
        self.pool.is_some() || self.parameters.contains_key(names::normalise(key).as_str())
    }

    /// Makes a parameter of `key`, if it is meant for this program. It may be `name.parameter`. A
    /// resident program has no list of its parameters, so it learns them in this way.
    pub fn accept_key(&mut self, key: &str, default: Option<&str>) {
        let (owner, key) = key.split_once('.').unwrap_or((self.name, key));
        if names::normalise(owner) == self.name && self.takes(key) {
            *self = self.clone().with_parameter(key, default);
        }
    }

    /// Accepts the parameters of a setting such as `name:key=value`, if it names this program.
    pub fn accept_keys_of(&mut self, config: &str) {
        let Some((name, assignments)) = config.split_once(':') else { return };
        for assignment in assignments.split(':') {
            let key = assignment.split('=').next().unwrap_or(assignment);
            self.accept_key(&format!("{name}.{key}"), None);
        }
    }

    /// A tuning starts from a default, which a program lacks. So it gets the first value of each
    /// range.
    pub fn start_tuning_from(&mut self, set: &Settings) {
        for (key, values) in set.iter() {
            let first = values.split(',').next().and_then(|range| range.split("..").next());
            self.accept_key(key, first);
        }
    }

    /// The entry for the registry. Its version is a digest of the program's files.
    pub fn algorithm(&self) -> Algorithm {
        let program = self.clone();
        let recipe = self.installation.as_ref().map(|installation| installation.recipe);
        // The registry has its own introduction for each general solver.
        let mut algorithm = Algorithm::new(self.name, "It is a program.", move |config, _| {
            Ok(Box::new(program.solver(config)?))
        });
        algorithm = algorithm.seeded(varies_with_seed(&self.command) || self.pool.is_some());
        for (&key, &default) in &self.parameters {
            let mut parameter = Parameter::any(key, "a parameter of the program");
            if recipe.is_some() && key == SOLVER {
                let help = "MiniZinc runs this solver, such as gecode, chuffed or cp-sat.";
                parameter = Parameter::any(key, help).with_default(DEFAULT_SOLVER);
            } else if let Some(default) = default {
                parameter = parameter.with_default(default);
            }
            algorithm = algorithm.parameter(parameter);
        }
        if let Some(language) = self.language {
            algorithm = algorithm.shuffling();
            if let Some(default) = language.default_formulation().encoding_name() {
                let help =
                    if language == Language::Dimacs { SAT_ENCODINGS } else { MINIZINC_ENCODINGS };
                let encoding = Parameter::choice(ENCODING, language.encodings(), help);
                algorithm = algorithm.parameter(encoding.with_default(default));
            }
        }
        let invocation = self.command.fill(&Placeholder::to_string);
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        algorithm.running_a_program().version_when_needed(move || digest(&invocation, &search_path))
    }

    /// Ends a resident program's children, and returns what the user should know about the trials
    /// since this was last called.
    pub fn finish(&self) -> Vec<String> {
        // A class would get the same advice many times.
        let start_up = self.notes.start_up_time().filter(|_| self.submission.is_none());
        let mut notes = self.notes.take();
        if let Some(pool) = &self.pool {
            pool.clear();
        } else if let Some(time) = start_up
            && self.language.is_none()
        {
            notes.push(format!(
                "Even the quickest trial of {} took {}, so most of its time is probably \
                 start-up. With --resident, a program starts only once and then runs many \
                 trials.",
                self.name,
                show::time(time.as_secs_f64())
            ));
        }
        notes
    }

    fn solver(&self, config: &Config<'_>) -> Result<ProgramSolver, SolverError> {
        let mut parameters = BTreeMap::new();
        for &key in self.parameters.keys() {
            // `auto` is passed on only if the user typed it.
            if let Some(value) = config.value(key)
                && (!value.is_auto() || config.fixes(key))
            {
                parameters.insert(key.to_owned(), value.clone());
            } else if self.command.uses(&Placeholder::Parameter(key.to_owned())) {
                let reason = format!("has no value. Give it one with --set {key}=VALUE");
                return Err(SolverError::setting(key, reason));
            }
        }
        if let Some(installation) = &self.installation {
            installation.require(&parameters)?;
        }
        let formulation = self.language.map(|language| match language.encodings() {
            [] => language.default_formulation(),
            encodings => {
                config.choice(ENCODING, encodings).unwrap_or(language.default_formulation())
            }
        });
        Ok(ProgramSolver {
            formulation,
            label: match &self.submission {
                Some(path) => show::printable(path).collect(),
                None => config.label(),
            },
            command: self.command.clone(),
            parameters,
            pool: self.pool.clone(),
            notes: Arc::clone(&self.notes),
        })
    }
}

/// The standard input of a `command` that was given none. A model has the whole problem already.
fn default_input(command: &str) -> Result<&'static str> {
    let takes_model = CommandTemplate::parse(command, "")?.language()?.is_some();
    Ok(if takes_model { "" } else { DEFAULT_INPUT })
}

/// Whether the trial's seed decides some part of what `command` is given.
fn varies_with_seed(command: &CommandTemplate) -> bool {
    command.placeholders().any(|placeholder| {
        use Placeholder::{Model, Seed, SmallSeed, Start};
        matches!(placeholder, Seed | SmallSeed | Start | Model(_))
    })
}
