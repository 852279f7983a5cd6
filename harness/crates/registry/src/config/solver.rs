//! Makes the solver of a setting, for one problem.
//!
//! A value may be a formula such as `2n`, so it becomes a number only here, where the problem is
//! known. The solver is also prepared once, so that it refuses a problem before any trial starts.

use nqueens_board::Problem;
use nqueens_landscape::Climber;
use nqueens_search::{Budget, Cutoff, Solver, SolverError, WithCutoff};

use crate::algorithm::{Assignment, Config, Maker};
use crate::cutoff;
use crate::formula::Formula;
use crate::panics::catching_panics;
use crate::resolved::Resolved;
use crate::value::Value;

// What the other crates of the harness need.
#[doc(hidden)]
impl Config<'_> {
    /// This setting with a number in place of each formula. The getters know only numbers.
    pub fn sized(&self, problem: &Problem) -> Result<Self, SolverError> {
        let mut sized = self.clone();
        for assignment in &mut sized.assignments {
            assignment.value = self.evaluate(assignment, problem)?;
        }
        Ok(sized)
    }

    /// The solver, once it has accepted `problem`.
    pub fn solver(&self, problem: &Problem) -> Result<Box<dyn Solver>, SolverError> {
        // Values are given in any order, so a condition can be checked only once all are there.
        for Assignment { parameter, is_given, .. } in &self.assignments {
            if *is_given && let Some(needs) = self.unmet_condition(parameter.name) {
                return Err(SolverError::setting(parameter.name, format_args!("needs {needs}")));
            }
        }
        let sized = self.sized(problem)?;
        let mut solver = match &self.algorithm.maker {
            Maker::Solver(build) => build(&sized, problem)?,
            Maker::Climber(make) => Box::new(make(&sized)),
            Maker::RandomNeighbour(make) => Box::new(make(&sized)),
        };
        if let Some(cutoff) = sized.cutoff() {
            solver = Box::new(WithCutoff::new(solver, cutoff));
        }
        match catching_panics(|| Ok(solver.prepare(problem))) {
            Ok(prepared) => prepared?,
            Err(cause) => {
                let reason = format!("the solver failed while it prepared for this board: {cause}");
                return Err(SolverError::Unsupported(reason));
            }
        };
        Ok(solver)
    }

    /// Every parameter's value, with what `solver` chooses in place of `auto`.
    pub fn resolved(&self, solver: &dyn Solver, problem: &Problem, budget: &Budget) -> Resolved {
        let chosen = solver.scaled_settings(problem, budget);
        let mut values = Vec::new();
        for Assignment { parameter, value, .. } in self.active_assignments() {
            let value = match chosen.iter().find(|(name, _)| *name == parameter.name) {
                Some(&(_, number)) if value.is_auto() => parameter.value_of(number),
                _ => value.clone(),
            };
            values.push((parameter.name.into(), value));
        }
        Resolved(values.into())
    }

    /// The hill climber that this is, if exact theory covers it. If a value may be a formula, call
    /// [`sized`](Self::sized) first.
    pub fn climber(&self) -> Option<Climber> {
        if self.cutoff().is_some() {
            return None;
        }
        match &self.algorithm.maker {
            Maker::Solver(_) => None,
            Maker::Climber(make) => Some(make(self).into()),
            Maker::RandomNeighbour(make) => Some(make(self).into()),
        }
    }

    /// Whether the algorithm is one of the hill climbers.
    pub fn is_climber(&self) -> bool {
        matches!(self.algorithm.maker, Maker::Climber(_) | Maker::RandomNeighbour(_))
    }

    /// A warning, if the setting is allowed but the user probably did not mean it.
    pub fn advice(&self) -> Option<&'static str> {
        (self.algorithm.advice)(self).or_else(|| self.advice_on_cutoff())
    }

    /// The value of `assignment` on `problem`, which is never a formula.
    fn evaluate(
        &self,
        assignment: &Assignment<'_>,
        problem: &Problem,
    ) -> Result<Value, SolverError> {
        let Assignment { parameter, value, .. } = assignment;
        let Value::Formula(formula) = value else { return Ok(value.clone()) };
        let total = parameter.share_of.and_then(|key| self.assignment(key));
        let base = match (**formula, total) {
            (Formula::Percent(_), Some(total)) => self
                .evaluate(total, problem)?
                .whole()
                .ok_or_else(|| SolverError::setting(parameter.name, "is a share of `auto`"))?,
            _ => problem.queens().into(),
        };
        parameter.evaluate(**formula, base)
    }

    fn cutoff(&self) -> Option<Cutoff> {
        if !self.algorithm.has_cutoff {
            return None;
        }
        let schedule = self.choice(cutoff::SCHEDULE, cutoff::SCHEDULES)?;
        Some(schedule(self.whole(cutoff::STEPS)?))
    }

    fn advice_on_cutoff(&self) -> Option<&'static str> {
        if !self.algorithm.has_cutoff {
            return None;
        }
        let schedule = self.choice(cutoff::SCHEDULE, cutoff::SCHEDULES)?;
        if !matches!(schedule(1), Cutoff::Luby(_)) {
            None
        } else if self.value(cutoff::STEPS)?.is_auto() {
            Some("Luby's schedule multiplies the cutoff, but there is none; set cutoff too")
        } else if self.whole(cutoff::RESTARTS) == Some(0) {
            Some("Luby's schedule needs more than one attempt; set restarts=unlimited")
        } else {
            None
        }
    }
}
