use nqueens_board::{BoardView, Problem, Rules, Strip};
use nqueens_search::{
    Budget, Change, Observer, Run, Runner, Seed, Solver, SolverError, Stop, Trial, Unobserved,
};

/// Writes down a solution from a formula, with no search.
///
/// It takes any number of queens on any rectangle, under the classic rules and with nothing fixed
/// or blocked. Each queen written down is one step and one evaluation.
///
/// ```
/// use nqueens_exact::{Construction, Seed, Solver};
///
/// assert!(Construction.solve(100_000, Seed::new(0))?.is_solved());
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Construction;

impl Construction {
    /// The most rows, or columns, that it takes.
    pub const MAX_SIDE: u32 = 100_000_000;
}

impl Solver for Construction {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        crate::require_no_start(problem)?;
        SolverError::require_plain(problem, Self::MAX_SIDE)?;
        if problem.is_constrained() {
            return Err(SolverError::Unsupported(
                "construction takes no fixed queens or blocked squares; backtracking does".into(),
            ));
        }
        Ok(Box::new(Constructor { problem: problem.clone(), queens: Vec::new() }))
    }

    fn is_deterministic(&self) -> bool {
        true
    }
}

/// The row of the queen in `column` of an `n` × `n` solution, for any `n` but 2 and 3.
///
/// This is the construction of Hoffman, Loessi and Moore (1969): two staircases of knight's moves,
/// which leave the main diagonal free for one more queen in the corner when `n` is odd.
fn row(n: u32, column: u32) -> u32 {
    let even = n - n % 2;
    let half = even / 2;
    if column == even {
        even
    } else if even % 6 != 2 {
        if column < half { 2 * column + 1 } else { 2 * (column - half) }
    } else {
        let shifted = |column| (2 * column + half - 1) % even;
        if column < half { shifted(column) } else { even - 1 - shifted(even - 1 - column) }
    }
}

struct Constructor {
    problem: Problem,
    queens: Vec<u32>,
}

impl Constructor {
    fn run_with(&mut self, seed: Seed, budget: &Budget, observer: impl Observer) -> Run {
        let Self { problem, queens } = self;
        let strip = problem.strip();
        let mut trial = Trial::new(problem, seed, budget, observer);
        let Err(stop) = write_down(strip, queens, &mut trial) else {
            return trial.finish(Stop::Solved, strip.view(queens), 0);
        };
        if strip.columns() > 1 {
            // The missing queens join the first one's row, so that the board is plainly unsolved.
            queens.resize(strip.columns() as usize, queens.first().copied().unwrap_or(0));
        }
        trial.finish(stop, strip.view(queens), strip.view(queens).cost(Rules::Classic))
    }
}

fn write_down(
    strip: Strip,
    queens: &mut Vec<u32>,
    trial: &mut Trial<'_, impl Observer>,
) -> Result<(), Stop> {
    queens.clear();
    trial.report_start(strip.view(queens), 0);
    // Two or three queens need a spare row.
    let small: &[u32] = match strip.columns() {
        n @ (2 | 3) if strip.rows() == n => return Err(Stop::NoSolution),
        2 => &[0, 2],
        3 => &[1, 3, 0],
        _ => &[],
    };
    queens.reserve_exact(strip.columns() as usize);
    for column in 0..strip.columns() {
        trial.step(1)?;
        let row = small.get(column as usize).map_or_else(|| row(strip.columns(), column), |&r| r);
        queens.push(row);
        trial.report(Change::Place(strip.square(row, column)), strip.view(queens), 0);
    }
    Ok(())
}

impl Runner for Constructor {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        match observer {
            Some(observer) => self.run_with(seed, budget, observer),
            None => self.run_with(seed, budget, Unobserved),
        }
    }

    fn board(&self) -> BoardView<'_> {
        self.problem.strip().view(&self.queens)
    }
}
