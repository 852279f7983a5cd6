//! Counts solutions, in numbered tasks that any number of threads or machines can share.
//!
//! Each [`Method`] is a [`Job`]: one number to be found, cut into tasks. A count up to symmetry has
//! a further job for each symmetry, which counts the solutions that it leaves unchanged.

mod endgame;
mod lines;
mod tree;

use std::fmt::{self, Debug};
use std::ops::{Add, AddAssign};
use std::sync::Mutex;
use std::time::Duration;

use nqueens_board::{Problem, ProblemError, Rules, Symmetry};
use nqueens_cpu::Cpu;
use nqueens_search::{Cancel, SolverError};

use crate::accept::{accept, require_known_rules, require_no_start, require_room_in_masks};
use crate::estimate::{CountEstimate, Sampling};
use crate::geometry::GOLDEN_RATIO;
use crate::join::Join;
use crate::symmetry::own_symmetries;

/// Generous allowances for what every method needs: the program and its list of tasks, and the
/// stack and the search of each thread.
const SHARED_BYTES: u64 = 64 << 20;
const BYTES_PER_THREAD: u64 = 8 << 20;

/// Counts the solutions of a [`Problem`], or of a plain `n`, on all cores.
///
/// ```
/// assert_eq!(nqueens_exact::count(12)?, 14_200);
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
pub fn count<P>(problem: P) -> Result<u128, SolverError>
where
    P: TryInto<Problem, Error: Into<ProblemError>>,
{
    Ok(Counter::new(problem)?.total().solutions)
}

/// Counts the solutions up to symmetry. Two solutions count as one if a turn or a reflection makes
/// one from the other, and keeps the fixed queens and the blocked squares in place.
pub fn count_unique<P>(problem: P) -> Result<u128, SolverError>
where
    P: TryInto<Problem, Error: Into<ProblemError>>,
{
    let counter = Counter::new(problem)?.up_to_symmetry();
    let Count { solutions, symmetric } = counter.total();
    Ok((solutions + symmetric) / u128::from(counter.symmetries()))
}

/// What some tasks found.
///
/// Over all tasks, (`solutions` + `symmetric`) / [`Counter::symmetries`] is the number of solutions
/// up to symmetry (Burnside's lemma).
///
/// Sums cannot overflow: no count within reach of any computer comes near 2¹²⁸.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions.
    pub solutions: u128,
    /// Solutions that a symmetry other than the identity leaves unchanged, once for each such
    /// symmetry. It is 0 unless counting [up to symmetry](Counter::up_to_symmetry).
    pub symmetric: u128,
}

impl Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            solutions: self.solutions + other.solutions,
            symmetric: self.symmetric + other.symmetric,
        }
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// How a [`Counter`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// It joins the dark half of the board with the light half. This is for `n` queens on an empty
    /// `n` × `n` board, under the classic rules.
    Join,
    /// It searches with a table of straight lines. This is for the same board with no three in
    /// line.
    Lines,
    /// It backtracks. This takes any problem.
    Backtracking,
}

impl Method {
    /// The fastest method for `problem`.
    fn best_for(problem: &Problem) -> Self {
        let is_open_square = problem.is_full_square() && !problem.is_constrained();
        match problem.rules() {
            Rules::Classic if is_open_square => Self::Join,
            Rules::NoThreeInLine if is_open_square && problem.queens() >= lines::MIN_N => {
                Self::Lines
            }
            _ => Self::Backtracking,
        }
    }

    /// Refuses a problem that is past its limit.
    fn accept(self, problem: &Problem) -> Result<(), SolverError> {
        let most = match self {
            Self::Join => Join::MAX_N,
            Self::Lines => lines::MAX_N,
            Self::Backtracking if problem.fixed().is_empty() => crate::MAX_SIDE,
            Self::Backtracking => return require_room_in_masks(problem),
        };
        if problem.size().longer_side() <= most {
            return Ok(());
        }
        Err(SolverError::Unsupported(format!(
            "cannot count the solutions of {problem}: the limit is {most}x{most}"
        )))
    }

    /// The name used in files.
    fn name(self) -> &'static str {
        match self {
            Self::Join => "join",
            Self::Lines => "lines",
            Self::Backtracking => "backtracking",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One number to be found, cut into tasks.
trait Job: Debug + Send + Sync {
    fn tasks(&self) -> u64;

    fn worker(&self) -> Box<JobWorker<'_>>;

    fn estimate(&self, sampling: &Sampling) -> CountEstimate {
        let mut worker = self.worker();
        sampling.extrapolate(self.tasks(), |task| {
            let start = sampling.now();
            worker(task, sampling.cancel);
            sampling.now() - start
        })
    }
}

/// Gives a task's share of the number, or `None` if cancelled.
type JobWorker<'a> = dyn FnMut(u64, &Cancel) -> Option<u128> + 'a;

impl Job for Join {
    fn tasks(&self) -> u64 {
        self.tasks()
    }

    fn worker(&self) -> Box<JobWorker<'_>> {
        let mut worker = self.worker();
        Box::new(move |task, cancel| worker.count(task, cancel))
    }

    fn estimate(&self, sampling: &Sampling) -> CountEstimate {
        Join::estimate(self, sampling)
    }
}

/// Reorders tasks so that any range of them, or every K-th one, is a fair sample. Shards need that,
/// and so does an estimate of the time that is left.
fn scattered<T>(tasks: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut numbered: Vec<(u32, T)> = (0..).zip(tasks).collect();
    numbered.sort_unstable_by_key(|(index, _)| index.wrapping_mul(GOLDEN_RATIO));
    numbered.into_iter().map(|(_, task)| task).collect()
}

/// A count cut into independent tasks, whose numbers depend on the problem alone.
///
/// ```
/// use nqueens_exact::{Cancel, Counter};
///
/// let counter = Counter::new(10)?;
/// let mut worker = counter.worker();
/// let cancel = Cancel::new();
/// let shares = (0..counter.tasks()).filter_map(|task| worker.count(task, &cancel));
/// assert_eq!(shares.map(|share| share.solutions).sum::<u128>(), 724);
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
#[derive(Debug)]
pub struct Counter {
    problem: Problem,
    method: Method,
    /// The count of all solutions, then of those that each symmetry leaves unchanged.
    jobs: Vec<Box<dyn Job>>,
}

impl Counter {
    /// Changes whenever a task's number comes to mean other work. Store it with saved tasks.
    pub const NUMBERING: u32 = 1;

    /// Plans a count by the fastest [`Method`] for it, or refuses a board past its limit.
    pub fn new<P>(problem: P) -> Result<Self, SolverError>
    where
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        let problem = problem.try_into().map_err(Into::into)?;
        require_known_rules(&problem)?;
        let method = Method::best_for(&problem);
        method.accept(&problem)?;
        require_no_start(&problem)?;
        let job: Box<dyn Job> = match method {
            Method::Join => Box::new(Join::new(problem.queens())),
            Method::Lines => lines::job(&problem, Cpu::detect()),
            Method::Backtracking => tree::job(&problem, Symmetry::Identity),
        };
        Ok(Self { problem, method, jobs: vec![job] })
    }

    /// Plans a count by [`Method::Backtracking`], as a check on the faster methods.
    pub fn backtracking<P>(problem: P) -> Result<Self, SolverError>
    where
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        let problem = accept(problem)?;
        let jobs = vec![tree::job(&problem, Symmetry::Identity)];
        Ok(Self { problem, method: Method::Backtracking, jobs })
    }

    /// Adds the tasks that count [symmetric](Count::symmetric) solutions.
    #[must_use]
    pub fn up_to_symmetry(mut self) -> Self {
        let symmetries = own_symmetries(&self.problem).into_iter();
        self.jobs.splice(1.., symmetries.map(|symmetry| tree::job(&self.problem, symmetry)));
        self
    }

    /// How it counts.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The symmetries that it counts up to, the identity included: 1, 2, 4 or 8.
    pub fn symmetries(&self) -> u32 {
        self.jobs.len() as u32
    }

    /// How many tasks there are. They are numbered from 0.
    pub fn tasks(&self) -> u64 {
        self.jobs.iter().map(|job| job.tasks()).sum()
    }

    /// An upper estimate of the bytes needed on `threads` threads.
    pub fn memory(&self, threads: usize) -> u64 {
        let searches =
            (threads as u64).saturating_mul(BYTES_PER_THREAD).saturating_add(SHARED_BYTES);
        match self.method {
            Method::Join => Join::memory(self.problem.queens(), threads).saturating_add(searches),
            Method::Lines | Method::Backtracking => searches,
        }
    }

    /// Runs a sample of the tasks on this thread, and predicts what all of them will take.
    ///
    /// `clock` must never go back. The best clock is the processor time of the thread. No new task
    /// starts once the clock has advanced by `effort`. A task that has started ends early only if
    /// `cancel` is raised.
    pub fn estimate(
        &self,
        effort: Duration,
        clock: impl Fn() -> Duration,
        cancel: &Cancel,
    ) -> CountEstimate {
        let end = clock().saturating_add(effort);
        // The quick symmetric jobs come first, and leave what they do not use to the others.
        let mut total = CountEstimate::default();
        for (jobs_after, job) in self.jobs.iter().enumerate().rev() {
            let now = clock();
            let until = now + end.saturating_sub(now) / (jobs_after as u32 + 1);
            total = total.and(job.estimate(&Sampling { clock: &clock, until, cancel }));
        }
        total
    }

    /// A worker for one thread.
    pub fn worker(&self) -> Worker<'_> {
        Worker { counter: self, workers: self.jobs.iter().map(|job| job.worker()).collect() }
    }

    /// Runs `tasks` on the current rayon pool, until they are done or `cancel` is raised. It starts
    /// them in order, and passes each result to `finished`.
    ///
    /// # Panics
    ///
    /// If a task is not below [`tasks`](Self::tasks).
    pub fn run(
        &self,
        tasks: impl Iterator<Item = u64> + Send,
        cancel: &Cancel,
        finished: impl Fn(u64, Count) + Sync,
    ) {
        let tasks = Mutex::new(tasks.fuse());
        let take = || tasks.lock().expect("no thread panics while it takes a task").next();
        let work = || {
            let mut worker = None;
            while let Some(task) = take() {
                match worker.get_or_insert_with(|| self.worker()).count(task, cancel) {
                    Some(count) => finished(task, count),
                    None => break,
                }
            }
        };
        rayon::scope(|scope| {
            for _ in 0..rayon::current_num_threads() {
                scope.spawn(|_| work());
            }
        });
    }

    /// Runs every task on the current rayon pool.
    pub fn total(&self) -> Count {
        let total = Mutex::new(Count::default());
        let lock = || total.lock().expect("no thread panics while it adds");
        self.run(0..self.tasks(), &Cancel::new(), |_, count| *lock() += count);
        *lock()
    }
}

/// Counts the tasks of a [`Counter`] on one thread, reusing its buffers.
pub struct Worker<'a> {
    counter: &'a Counter,
    workers: Vec<Box<JobWorker<'a>>>,
}

impl Worker<'_> {
    /// What `task` finds, or `None` if `cancel` was raised.
    ///
    /// # Panics
    ///
    /// If `task` is not below [`Counter::tasks`].
    pub fn count(&mut self, mut task: u64, cancel: &Cancel) -> Option<Count> {
        // The quick symmetric tasks come first, so that the later pace predicts the end.
        for (index, job) in self.counter.jobs.iter().enumerate().rev() {
            if task < job.tasks() {
                let found = self.workers[index](task, cancel)?;
                return Some(if index == 0 {
                    Count { solutions: found, symmetric: 0 }
                } else {
                    Count { solutions: 0, symmetric: found }
                });
            }
            task -= job.tasks();
        }
        panic!("there are only {} tasks", self.counter.tasks())
    }
}

impl Debug for Worker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").field("counter", self.counter).finish_non_exhaustive()
    }
}
