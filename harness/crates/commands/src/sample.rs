//! `sample`: random solutions. Any number can be asked for, so they are drawn while they are
//! written.

use std::cell::Cell;
use std::fmt;
use std::time::{Duration, Instant};

use nqueens_approximate::Sampler;
use nqueens_board::{Placement, Problem};
use nqueens_count::Question;
use nqueens_plan::experiment::MAX_TRIALS;
use nqueens_search::{Cancel, Seed};
use nqueens_text::boards::row_of_each_column;
use nqueens_text::show::counted;
use nqueens_text::value::within;
use nqueens_text::{Error, Result, value};
use rayon::ThreadPool;
use serde::{Deserialize, Serialize, Serializer};

use crate::context::Context;
use crate::problem::ProblemRequest;
use crate::solve::random_seed;

/// The boards are drawn in batches, which the threads share. A batch doubles until it takes this
/// long, so the first boards appear at once.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// A batch is held in memory until it is written, so it cannot grow without limit.
const LARGEST_BATCH: u64 = 1 << 14;

/// What to draw.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct SampleRequest {
    /// The number of boards. The default is one.
    #[serde(with = "value")]
    pub count: Option<u64>,
    /// It decides every board. The default is a random one.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The problem.
    pub problem: ProblemRequest,
}

/// Random solutions of a problem. It displays as a sentence that says how they were drawn.
#[derive(Debug)]
pub struct Samples<'a> {
    problem: Problem,
    sampler: Sampler,
    seed: Seed,
    count: u64,
    /// How many boards have been handed out.
    drawn: Cell<u64>,
    pool: &'a ThreadPool,
    cancel: &'a Cancel,
}

/// Gets ready to draw solutions.
pub fn sample<'a>(
    request: &SampleRequest,
    pool: &'a ThreadPool,
    context: Context<'a>,
) -> Result<Samples<'a>> {
    let count = within("count", request.count.unwrap_or(1), 1..=MAX_TRIALS)?;
    let problem = request.problem.problem(None, context)?;
    let cancel = context.cancel;
    let sampler = pool.install(|| Sampler::new(&problem, cancel));
    context.carry_on()?;
    let sampler = sampler.map_err(Error::input)?;
    let seed = request.seed.unwrap_or_else(random_seed);
    Ok(Samples { problem, sampler, seed, count, drawn: Cell::new(0), pool, cancel })
}

impl Samples<'_> {
    /// The problem that the boards solve.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Whether the problem was proved to have no solution.
    pub fn is_unsolvable(&self) -> bool {
        self.sampler.solutions() == Some(0)
    }

    /// The boards that have not been read yet, a batch at a time.
    pub fn batches(&self) -> impl Iterator<Item = Vec<Placement>> {
        let Self { sampler, seed, pool, cancel, .. } = self;
        let mut length = pool.current_num_threads() as u64;
        std::iter::from_fn(move || {
            let first = self.drawn.get();
            let numbers = first..self.count.min(first + length);
            if numbers.is_empty() || cancel.is_cancelled() {
                return None;
            }
            let started = Instant::now();
            let boards = pool.install(|| sampler.draw(numbers, *seed, cancel));
            if started.elapsed() < BATCH_TIME {
                length = LARGEST_BATCH.min(2 * length);
            }
            self.drawn.set(first + boards.len() as u64);
            (!boards.is_empty()).then_some(boards)
        })
    }

    fn is_partial(&self) -> bool {
        self.drawn.get() < self.count && !self.is_unsolvable()
    }
}

impl fmt::Display for Samples<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = counted(self.drawn.get(), "board");
        match self.sampler.solutions() {
            Some(0) => return write!(f, "there is no solution for {}", self.problem),
            Some(solutions) => {
                write!(
                    f,
                    "{boards} chosen from {}, each with exactly the same chance",
                    counted(solutions, "solution")
                )?;
            }
            None => write!(f, "{boards}, and every solution had nearly the same chance")?,
        }
        write!(f, ", seed {}", self.seed)?;
        if self.is_partial() {
            write!(f, " (partial: interrupted)")?;
        }
        Ok(())
    }
}

/// The boards come first, so that nothing has to be held back.
impl Serialize for Samples<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Members<'a> {
            #[serde(serialize_with = "boards")]
            boards: &'a Samples<'a>,
            #[serde(flatten)]
            question: Question,
            exact: bool,
            seed: u64,
            #[serde(serialize_with = "is_partial")]
            partial: &'a Samples<'a>,
        }

        fn boards<S: Serializer>(samples: &Samples<'_>, to: S) -> Result<S::Ok, S::Error> {
            let rows = |board: Placement| Vec::from_iter(row_of_each_column(board.view()));
            to.collect_seq(samples.batches().flatten().map(rows))
        }

        fn is_partial<S: Serializer>(samples: &Samples<'_>, to: S) -> Result<S::Ok, S::Error> {
            to.serialize_bool(samples.is_partial())
        }

        let members = Members {
            boards: self,
            question: Question::new(&self.problem),
            exact: self.sampler.is_exact(),
            seed: self.seed.get(),
            partial: self,
        };
        members.serialize(to)
    }
}
