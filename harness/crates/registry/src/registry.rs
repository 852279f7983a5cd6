//! The table itself: finds an algorithm by its name, and takes in a user's own.

use nqueens_board::Problem;
use nqueens_search::{Solver, SolverError};
use nqueens_text::show::excerpt;
use nqueens_text::{Error, Result, names, parse, refuse};

use crate::algorithm::{Algorithm, Config, Name};
use crate::introduction::Introduction;
use crate::standard;

/// The algorithms that the harness can run.
#[derive(Clone, Debug)]
pub struct Registry {
    pub(crate) algorithms: Vec<Algorithm>,
}

impl Registry {
    /// Every algorithm of this workspace.
    pub fn standard() -> Self {
        Self { algorithms: standard::algorithms() }
    }

    /// Adds an algorithm of your own. Its name must be new. That name, and those of its parameters,
    /// must begin with a letter, and may have only lower-case letters, digits and `-`.
    pub fn with(mut self, mut algorithm: Algorithm) -> Result<Self> {
        algorithm.validate()?;
        if let Some(taken) = algorithm.spellings().find(|name| self.config(name).is_ok()) {
            refuse!("there is already an algorithm called `{taken}`; choose another name");
        }
        algorithm.is_custom = true;
        self.algorithms.push(algorithm);
        Ok(self)
    }
}

// What the other crates of the harness need.
#[doc(hidden)]
impl Registry {
    /// Adds an algorithm that only some front ends offer, unless a user's own has its name.
    pub fn with_built_in(mut self, mut algorithm: Algorithm) -> Result<Self> {
        algorithm.validate()?;
        let own_name = algorithm.own_name();
        if let Some(introduction) = Introduction::of_general_solver(own_name) {
            algorithm.names[0].introduction = introduction;
        }
        if self.algorithms.iter().flat_map(Algorithm::spellings).all(|name| name != own_name) {
            self.algorithms.push(algorithm);
        }
        Ok(self)
    }

    /// Reads a setting, such as `tabu` or `tabu:tenure=5:moves=shift`.
    pub fn config(&self, text: &str) -> Result<Config<'_>> {
        let mut parts = text.split(':');
        let choices = self.names().flat_map(|(algorithm, name)| {
            name.spellings().map(move |spelling| (spelling, (algorithm, name, spelling)))
        });
        let typed = parts.next().unwrap_or_default();
        if typed.contains('=') {
            refuse!(
                "`{}` is a parameter, and not an algorithm. Write a colon before each parameter, \
                 as in `tabu:tenure=5:moves=shift`",
                excerpt(typed.trim())
            );
        }
        let (algorithm, name, spelling) = names::find("algorithm", typed, choices)?;
        let mut config = Config::new(algorithm, name, spelling)?;
        for part in parts {
            let (key, value) = parse::assignment(part)?;
            if config.fixes(&key) {
                refuse!("`{key}` is given twice for {spelling}; keep only one of them");
            }
            config.fix(&key, value)?;
        }
        Ok(config)
    }

    /// The solver for `config`. If it does not take `problem`, the error names those that do.
    pub fn solver(&self, config: &Config<'_>, problem: &Problem) -> Result<Box<dyn Solver>> {
        config.solver(problem).map_err(|cause| {
            let advice = match cause {
                SolverError::Unavailable(_) => {
                    return Error::input(format!("{} cannot run: {cause}", config.label()));
                }
                SolverError::Unsupported(_) => self.alternatives(problem),
                _ => String::new(),
            };
            Error::input(format!("{} cannot run on {problem}: {cause}{advice}", config.label()))
        })
    }

    /// A line that lists the algorithms that take `problem`, if any does.
    fn alternatives(&self, problem: &Problem) -> String {
        let mut names = Vec::new();
        for algorithm in &self.algorithms {
            // To ask a general solver, we would have to measure its model, and perhaps start it.
            if algorithm.is_built_in_program() {
                continue;
            }
            let name = algorithm.own_name();
            if self.config(name).is_ok_and(|config| config.solver(problem).is_ok()) {
                names.push(name);
            }
        }
        if names.is_empty() {
            return String::new();
        }
        format!("\nThese algorithms accept this problem: {}", names.join(", "))
    }

    /// Whether the trials of the algorithm with this `name` count their backtracks.
    pub fn counts_backtracks(&self, name: &str) -> bool {
        let mut counting = self.algorithms.iter().filter(|algorithm| algorithm.counts_backtracks);
        counting.any(|algorithm| algorithm.spellings().any(|spelling| spelling == name))
    }

    /// The name of every parameter of every algorithm. A name may come several times.
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        let parameters = self.algorithms.iter().flat_map(|algorithm| &algorithm.parameters);
        parameters.map(|parameter| parameter.name)
    }

    /// Every name, with the algorithm whose defaults it sets.
    pub fn names(&self) -> impl Iterator<Item = (&Algorithm, &Name)> {
        self.algorithms
            .iter()
            .flat_map(|algorithm| algorithm.names.iter().map(move |name| (algorithm, name)))
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::standard()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_table_passes_the_checks_that_a_users_entry_must() {
        let mut rebuilt = Registry { algorithms: Vec::new() };
        for algorithm in standard::algorithms() {
            rebuilt = rebuilt.with(algorithm).unwrap();
        }
        assert!(rebuilt.with(standard::algorithms().remove(0)).is_err());
    }

    #[test]
    fn a_setting_has_one_spelling() {
        let registry = Registry::standard();
        for (typed, canonical) in [
            ("NA", "steepest"),
            ("sideways-move:sideways=0", "steepest"),
            ("Random_Restart_Sideways", "steepest:restarts=unlimited:sideways=10"),
            (
                "random-best: sideways=1e2 :order=TOP_DOWN",
                "random-best:order=top-down:sideways=100",
            ),
        ] {
            assert_eq!(registry.config(typed).unwrap().to_string(), canonical);
        }
    }
}
