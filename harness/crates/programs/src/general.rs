//! The general solvers that are known by name.
//!
//! Each is only a fixed command, which a user could also give as a program. So an experiment file
//! may name one. A front end that must start no program, as the lab, does not add them.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nqueens_registry::{Registry, Value};
use nqueens_search::SolverError;
use nqueens_text::Result;

use crate::digest::executable;
use crate::output::excerpt;
use crate::program::Program;
use crate::supervisor::{self, Limit};

/// The parameter that chooses the solver behind MiniZinc.
pub(crate) const SOLVER: &str = "solver";
pub(crate) const DEFAULT_SOLVER: &str = "gecode";

/// What is known of one solver.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    pub(crate) command: &'static str,
    how_to_install: &'static str,
}

/// MiniSat uses its own seed only for random decisions, which are off by default. GLPK uses its
/// seed only in its modelling language. So those two get no seed, and their trials differ only by
/// the shuffled model.
static RECIPES: [Recipe; 5] = [
    Recipe {
        name: "cadical",
        command: "cadical -q --seed={small-seed} {dimacs}",
        how_to_install: "On Debian or Ubuntu, run `sudo apt install cadical`. Its source is at \
                         https://github.com/arminbiere/cadical",
    },
    Recipe {
        name: "kissat",
        command: "kissat -q --seed={small-seed} {dimacs}",
        how_to_install: "Download it from https://github.com/arminbiere/kissat/releases, and put \
                         it on the PATH under the name `kissat`",
    },
    Recipe {
        name: "minisat",
        command: "minisat -verb=0 {dimacs} {answer}",
        how_to_install: "On Debian or Ubuntu, run `sudo apt install minisat`. Its source is at \
                         https://github.com/niklasso/minisat",
    },
    Recipe {
        name: "minizinc",
        command: "minizinc --solver {solver} --random-seed {small-seed} {minizinc}",
        how_to_install: "On Debian or Ubuntu, run `sudo apt install minizinc flatzinc`. The \
                         download at https://www.minizinc.org has more solvers, such as cp-sat",
    },
    Recipe {
        name: "glpk",
        command: "glpsol --lp {lp} --output {answer}",
        how_to_install: "On Debian or Ubuntu, run `sudo apt install glpk-utils`. Its source is at \
                         https://www.gnu.org/software/glpk",
    },
];

/// The built-in general solvers. Making them starts nothing, and looks for nothing.
#[derive(Clone, Debug)]
pub struct GeneralSolvers(Vec<Program>);

impl Default for GeneralSolvers {
    fn default() -> Self {
        Self(RECIPES.iter().map(Program::built_in).collect())
    }
}

impl GeneralSolvers {
    /// Each of them.
    pub fn programs(&self) -> &[Program] {
        &self.0
    }

    /// `registry` with these solvers. An algorithm of the user's own keeps its name.
    pub fn added_to(&self, mut registry: Registry) -> Result<Registry> {
        for program in &self.0 {
            registry = registry.with_built_in(program.algorithm())?;
        }
        Ok(registry)
    }
}

/// Finds out whether a built-in solver can run on this machine.
#[derive(Debug)]
pub(crate) struct Installation {
    pub(crate) recipe: &'static Recipe,
    /// What MiniZinc said when it was tried with each solver. It is tried only once with each.
    complaints: Mutex<BTreeMap<String, Option<String>>>,
}

impl Installation {
    pub(crate) fn of(recipe: &'static Recipe) -> Self {
        Self { recipe, complaints: Mutex::default() }
    }

    /// Refuses a solver that is missing, and says how to install it.
    pub(crate) fn require(&self, parameters: &BTreeMap<String, Value>) -> Result<(), SolverError> {
        let Recipe { command, how_to_install, .. } = self.recipe;
        let program = command.split(' ').next().unwrap_or(command);
        if executable(program, &std::env::var_os("PATH").unwrap_or_default()).is_none() {
            return Err(SolverError::Unavailable(format!(
                "the program `{program}` is not installed, or it is not on the PATH. \
                 {how_to_install}"
            )));
        }
        let Some(solver) = parameters.get(SOLVER).map(Value::to_string) else { return Ok(()) };
        let mut complaints = self.complaints.lock().unwrap_or_else(PoisonError::into_inner);
        match complaints.entry(solver.clone()).or_insert_with(|| complaint_about(program, &solver))
        {
            None => Ok(()),
            Some(complaint) => Err(SolverError::Unavailable(format!(
                "MiniZinc cannot run the solver `{solver}`. It says: {complaint}\n\
                 `minizinc --solvers` lists the solvers that it knows. {how_to_install}"
            ))),
        }
    }
}

/// MiniZinc lists solvers that are not installed too. So the only sure test is to solve a tiny
/// model.
fn complaint_about(minizinc: &str, solver: &str) -> Option<String> {
    const MODEL: &[u8] = b"var 1..2: x; solve satisfy;";
    /// Only the first line of a complaint is shown.
    const KEPT_BYTES: usize = 4096;
    /// The model is solved at once, so this only guards against a solver that hangs.
    const TIME_LIMIT: Duration = Duration::from_secs(10);

    let mut command = Command::new(minizinc);
    command.args(["--solver", solver, "--input-from-stdin"]);
    let limit = Limit { time: Some(TIME_LIMIT), is_cancelled: &|_| false };
    let finished = match supervisor::run(&mut command, MODEL, KEPT_BYTES, limit) {
        Ok(finished) => finished,
        Err(error) => return Some(error.to_string()),
    };
    if finished.ending.is_success() {
        return None;
    }
    let mut lines = finished.errors.lines().chain(finished.output.lines());
    Some(excerpt(lines.find(|line| !line.trim().is_empty()).unwrap_or("nothing")))
}
