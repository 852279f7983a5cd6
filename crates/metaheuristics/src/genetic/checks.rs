//! Refuses the parameters of a genetic search that are out of range or contradict each other.

use nqueens_board::Problem;
use nqueens_search::SolverError;

use super::{Genetic, Selection, Survivors};
use crate::population::require_fits;
use crate::settings::{require, require_chance};

impl Genetic {
    pub(super) fn validate(&self, problem: &Problem) -> Result<(), SolverError> {
        self.validate_counts(problem)?;
        self.validate_rates(problem)?;
        self.encoding.require_kept_by(self.crossover_in_use(), self.mutation_in_use())?;
        self.goal.validate(problem)
    }

    /// Checks the parameters that are numbers of boards.
    fn validate_counts(&self, problem: &Problem) -> Result<(), SolverError> {
        let population = self.population;
        require_fits(problem, "population", 2, population)?;

        let wanted = format_args!("below `population` ({population})");
        require(self.elite < population, "elite", wanted, self.elite)?;

        let entrants = self.entrants();
        let wanted = format_args!("from 1 to `population` ({population})");
        require((1..=population).contains(&entrants), "tournament-size", wanted, entrants)?;
        if self.selection == Selection::BestTwo {
            require(
                entrants >= 2,
                "tournament-size",
                "at least 2 with selection=best-two",
                entrants,
            )?;
        }

        let children = self.children_in_use();
        require_fits(problem, "children", 1, children)?;
        if self.survivors == Survivors::Steady {
            let wanted = format_args!("at most `population` ({population}) with survivors=steady");
            require(children <= population, "children", wanted, children)?;
        }
        Ok(())
    }

    /// Checks the parameters that are shares or chances.
    fn validate_rates(&self, problem: &Problem) -> Result<(), SolverError> {
        let is_share = self.parents > 0.0 && self.parents <= 1.0;
        require(is_share, "parents", "a share above 0 and at most 1", self.parents)?;
        if let Some(split) = self.split {
            require(split > 0.0 && split < 1.0, "split", "a share above 0 and below 1", split)?;
        }
        require_chance("crossover-rate", self.crossover_rate)?;
        require_chance("mutation-rate", self.mutation_rate_for(problem))?;
        require_chance("repair-rate", self.repair_rate)
    }
}
