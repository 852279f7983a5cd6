//! Random solutions.
//!
//! Where the solutions can be listed quickly, they are drawn from the list, which is exactly
//! uniform. Elsewhere each board has its own pool of samples. One solution is drawn from the pool,
//! in proportion to its weight. That is uniform in the limit of a large pool, and the error falls
//! as the variance of a sample divided by the size of the pool.

use std::ops::Range;

use nqueens_board::{Placement, Problem, ProblemError, Square};
use nqueens_search::{Cancel, Rng, Seed};
use rayon::prelude::*;

use crate::estimation::{TreeSamplers, WORK_LIMIT};
use crate::estimator::reason_to_refuse;
use crate::{Error, Estimate, Estimator, Goal, MAX_SIDE};

/// The most solutions that are listed. The board of 14 rows has 365,596.
pub const MOST_LISTED: usize = 500_000;

/// With no more queens than this to place, a short list is also quick to make.
const FEW_QUEENS: usize = 16;

/// The size of a pool, for each unit of the relative variance of a sample, and the smallest pool.
/// Pools of 8 are measurably uneven at n = 9, although its samples vary little.
const POOL_PER_VARIANCE: f64 = 100.0;
const SMALLEST_POOL: u64 = 32;

/// A first estimate, the *pilot*, chooses the method. It only has to be rough.
const PILOT_PRECISION: f64 = 0.2;

/// Where a list is quick to make, the pilot gives up after this much work, which is a few seconds.
const SHORT_WORK_LIMIT: u64 = 100_000_000;

/// Draws random solutions of one problem. The draws are independent, so a board may come up twice.
///
/// If the problem has at most [`MOST_LISTED`] solutions and at most 16 queens to place, the boards
/// are drawn from a list of all solutions. That is exactly uniform. A list is also used if the
/// problem has fewer queens than the board's shorter side, or if it is too tight for an estimate to
/// get an interval.
///
/// Otherwise each board is drawn from its own pool of samples, which is nearly uniform. A pool has
/// 100 times as many samples as their relative variance, and at least 32.
///
/// ```
/// use nqueens_approximate::{Cancel, Problem, Sampler};
///
/// let sampler = Sampler::new(30, &Cancel::new())?;
/// let boards = sampler.draw(0..3, 1.into(), &Cancel::new());
/// let problem = Problem::square(30)?;
/// assert!(boards.iter().all(|board| problem.is_solved_by(board.view())));
/// assert!(!sampler.is_exact());
/// # Ok::<(), nqueens_approximate::Error>(())
/// ```
#[derive(Debug)]
pub struct Sampler {
    problem: Problem,
    method: Method,
}

#[derive(Debug)]
enum Method {
    List(List),
    Pools { estimator: Box<Estimator>, size: u64 },
}

/// Every solution, without the fixed queens.
#[derive(Debug)]
struct List {
    solutions: usize,
    /// The row and the column of each queen, one solution after another.
    queens: Vec<[u16; 2]>,
}

impl Sampler {
    /// Chooses the method for a [`Problem`], or for a plain `n`, and gets it ready. The choice
    /// depends on the problem alone. It works on the current rayon pool.
    pub fn new<P>(problem: P, cancel: &Cancel) -> Result<Self, Error>
    where
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        let problem = problem.try_into().map_err(Into::into)?;
        let size = problem.size();
        let has_fewer_queens = problem.queens() < size.shorter_side();
        let method = match reason_to_refuse(&problem) {
            None => Method::best(Estimator::new(&problem)?, cancel)?,
            Some(reason) if !has_fewer_queens || size.longer_side() > MAX_SIDE => {
                return Err(Error::cannot_sample(&problem, &reason));
            }
            Some(_) => {
                let reason = format!(
                    "there are too many solutions. With fewer queens than the board's shorter side, \
                     they all have to be listed first. The limit is {MOST_LISTED}"
                );
                let list = List::of(&problem, cancel)?;
                Method::List(list.ok_or_else(|| Error::cannot_sample(&problem, &reason))?)
            }
        };
        Ok(Self { problem, method })
    }

    /// A sampler that draws from pools even where it could list the solutions, as a check on that
    /// method. A board that the estimator counts exactly is still listed.
    pub fn from_pools(estimator: Estimator, cancel: &Cancel) -> Result<Self, Error> {
        let problem = estimator.problem.clone();
        let method = match estimator.exact {
            Some(_) => Method::best(estimator, cancel)?,
            None => Method::pools(&pilot(&estimator, WORK_LIMIT, cancel)?, estimator)?,
        };
        Ok(Self { problem, method })
    }

    /// Whether every solution has exactly the same chance.
    pub fn is_exact(&self) -> bool {
        matches!(self.method, Method::List(_))
    }

    /// The number of solutions, if they were listed. Nothing can be drawn if it is 0.
    pub fn solutions(&self) -> Option<u64> {
        match &self.method {
            Method::List(list) => Some(list.solutions as u64),
            Method::Pools { .. } => None,
        }
    }

    /// The boards with these `numbers`, which are drawn on the current rayon pool. A board depends
    /// only on its number and the `seed`. The result is cut short if `cancel` is raised.
    pub fn draw(&self, numbers: Range<u64>, seed: Seed, cancel: &Cancel) -> Vec<Placement> {
        let seed_of = seed.trials(&self.problem);
        let rngs = numbers.into_par_iter().map(|number| Rng::new(seed_of(number)));
        let boards: Vec<Option<Placement>> = match &self.method {
            Method::List(list) => rngs.map(|mut rng| list.draw(&self.problem, &mut rng)).collect(),
            Method::Pools { estimator, size } => {
                let samplers = TreeSamplers::new(estimator);
                rngs.map(|mut rng| {
                    samplers.with(|sampler| sampler.solution(*size, &mut rng, cancel))
                })
                .collect()
            }
        };
        let verified = |board: &Placement| {
            assert!(self.problem.is_solved_by(board.view()), "the sampler drew a false solution");
        };
        boards.into_iter().map_while(|board| board).inspect(verified).collect()
    }
}

fn pilot(estimator: &Estimator, work_limit: u64, cancel: &Cancel) -> Result<Estimate, Error> {
    let mut estimation = estimator.start(Goal::Precision(PILOT_PRECISION), Seed::default());
    estimation.work_limit = work_limit;
    while !estimation.is_finished() {
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        estimation.advance(cancel);
    }
    Ok(estimation.estimate())
}

impl Method {
    fn best(estimator: Estimator, cancel: &Cancel) -> Result<Self, Error> {
        let is_quick = estimator.exact.is_some() || estimator.root.rows() <= FEW_QUEENS;
        let work_limit = if is_quick { SHORT_WORK_LIMIT } else { WORK_LIMIT };
        let pilot = pilot(&estimator, work_limit, cancel)?;
        if pilot.exact == Some(0) {
            return Ok(Self::List(List { solutions: 0, queens: Vec::new() }));
        }
        let is_short = pilot.log10.is_none_or(|log10| log10 <= libm::log10(MOST_LISTED as f64));
        // Where pools would not be uniform, a slow list is the only way.
        if is_short
            && (is_quick || pilot.doubt.is_some())
            && let Some(list) = List::of(&estimator.problem, cancel)?
        {
            return Ok(Self::List(list));
        }
        Self::pools(&pilot, estimator)
    }

    fn pools(pilot: &Estimate, estimator: Estimator) -> Result<Self, Error> {
        if pilot.doubt.is_some() {
            let reason = "there are too many to list. The board also has too few open squares for a \
                          fair random draw. Block or fix fewer squares";
            return Err(Error::cannot_sample(&estimator.problem, reason));
        }
        let size = (POOL_PER_VARIANCE * pilot.relative_variance()).ceil() as u64;
        Ok(Self::Pools { estimator: Box::new(estimator), size: size.max(SMALLEST_POOL) })
    }
}

impl List {
    /// The list, unless it would be too long.
    fn of(problem: &Problem, cancel: &Cancel) -> Result<Option<Self>, Error> {
        let solutions = nqueens_exact::solutions(problem).map_err(|refusal| {
            Error::cannot_sample(problem, &format!("they have to be listed, but {refusal}"))
        })?;
        let mut list = Self { solutions: 0, queens: Vec::new() };
        for solution in solutions.cancelled_by(cancel) {
            if list.solutions == MOST_LISTED {
                return Ok(None);
            }
            list.solutions += 1;
            let placed = solution
                .squares()
                .iter()
                .filter(|queen| problem.fixed().binary_search(queen).is_err());
            list.queens.extend(placed.map(|queen| [queen.row as u16, queen.column as u16]));
        }
        if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(Some(list)) }
    }

    fn draw(&self, problem: &Problem, rng: &mut Rng) -> Option<Placement> {
        let length = self.queens.len().checked_div(self.solutions)?;
        let start = rng.below(self.solutions as u32) as usize * length;
        let placed = &self.queens[start..start + length];
        let placed = placed.iter().map(|&[row, column]| Square::new(row.into(), column.into()));
        let queens = problem.fixed().iter().copied().chain(placed);
        Some(Placement::new(problem.size(), queens).expect("they were a solution"))
    }
}
