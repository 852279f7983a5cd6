//! What runs when the user names no algorithm.

use nqueens_board::{Problem, Rules};
use nqueens_exact::Backtracking;
use nqueens_search::Solver;
use nqueens_text::Result;

use crate::algorithm::Config;
use crate::registry::Registry;

/// The settings of a sweep that names none: the seven hill climbers, and the textbook's experiment
/// with sideways moves.
pub const DEFAULT_SWEEP: &[&str] = &[
    "steepest",
    "random-best",
    "stochastic",
    "first-choice",
    "sideways-move",
    "random-restart",
    "random-restart-sways-move",
    "random-best:sideways=10",
    "random-best:sideways=100",
];

/// The parameter and the value that `solve --all` stands for.
pub const ALL_SOLUTIONS: (&str, &str) = ("goal", "all");

/// Up to this side, the textbook's hill climber with restarts is quick enough.
const CLIMB_UP_TO: u32 = 200;
/// Up to this side, min-conflicts is quick enough. Beyond it, swap repair is much quicker.
const REPAIR_UP_TO: u32 = 10_000;
/// Up to this side, backtracking is quick enough when no three queens may be in line.
const EXACT_LINES_UP_TO: u32 = 16;

impl Registry {
    /// An algorithm that can solve `problem`, if possible one that has every parameter in `keys`.
    #[doc(hidden)]
    pub fn choose(&self, problem: &Problem, keys: &[&str]) -> Result<Config<'_>> {
        let suited = suited_to(problem);
        for text in [suited, "random-best", "memetic"] {
            let config = self.config(text)?;
            if keys.iter().all(|key| config.value(key).is_some()) {
                return Ok(config);
            }
        }
        self.config(suited)
    }
}

fn suited_to(problem: &Problem) -> &'static str {
    // Only one algorithm can start from a board that has two queens in one column.
    if let Some(start) = problem.start()
        && problem.strip().queens_of(start.view()).is_none()
    {
        return "free-annealing";
    }
    if problem.is_constrained() {
        return suited_to_constraints(problem);
    }
    let side = problem.size().longer_side();
    let has_start = problem.start().is_some();
    match problem.rules() {
        Rules::Classic if side <= CLIMB_UP_TO => "random-best:restarts=unlimited:sideways=100",
        Rules::Classic if side > REPAIR_UP_TO && !has_start => "swap-repair",
        Rules::NoThreeInLine if side <= EXACT_LINES_UP_TO && !has_start => "backtracking",
        _ => "min-conflicts",
    }
}

/// Fixed queens or blocked squares may leave no solution, which only an exact search can prove.
fn suited_to_constraints(problem: &Problem) -> &'static str {
    if Backtracking::new().prepare(problem).is_ok() {
        "backtracking:order=most-constrained"
    } else if problem.queens() < problem.size().shorter_side() {
        "free-annealing"
    } else {
        "min-conflicts"
    }
}
