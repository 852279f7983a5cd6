//! Runs one task. These are the outer loops of the join.
//!
//! A task sets up its two held quarters once. Then, for each set of odd rows, it streams one list
//! past each of them. The colour with fewer queens (the *minor* one) goes first, and fills its
//! matrix by the dense method. The *major* colour is then joined with that matrix.
//!
//! Its method depends on how often its quarters fit together. Every method gives the same count,
//! and the choice was fitted to timings.
//!
//! | Method | Used for the major colour if |
//! |---|---|
//! | [Sparse](super::sparse) | It has at least n/3 + 5 queens, or n/3 + 6 from n = 21 |
//! | [Filtered](super::filtered) | It has fewer, and n is at least 21 |
//! | [Dense](super::dense) | It has fewer, and n is at most 20 |
//!
//! At n = 20 the filtered method gains nothing. At n = 22 it nearly halves the time of the tasks
//! whose major colour has 12 queens, and those take half of the whole time. About half of their
//! time goes into adding up nibbles, and a sixth into the minor colour.
//!
//! The tasks with more queens take the other half, mostly to filter placements and to find the
//! pairs that fit. The filtered method is slower for them. It is also slower to give the sparse
//! method the filtered method's buckets: that halves the tests, but each test then takes twice as
//! long.

use nqueens_search::Cancel;

use super::Join;
use super::cache::Cache;
use super::counts::Counts;
use super::dense::Dense;
use super::filtered::Filtered;
use super::half::{Held, Stream};
use super::lines::LineSet;
use super::lines::Parity::{Even, Odd};
use super::quarter::{Colour, Quarter};
use super::slices::Lookup;
use super::sparse::Sparse;
use super::tasks::Task;
use super::tester::Tester;

/// From this size on, the groups are large enough to repay the filtered method's sorting.
const FILTERED_FROM_N: u32 = 21;

/// The sparse method takes a colour that has at least this many queens more than n/3. The second
/// number holds where the alternative is the filtered method, which is harder to beat.
const SPARSE_EXCESS_OVER_DENSE: u32 = 5;
const SPARSE_EXCESS_OVER_FILTERED: u32 = 6;

/// Counts the tasks of a [`Join`] on one thread.
#[derive(Debug)]
pub(crate) struct Worker<'a> {
    join: &'a Join,
    lookup: Lookup,
    minor_counts: Counts,
    major_counts: Counts,
}

/// How the half with more queens is joined.
enum Method {
    Dense(Dense),
    Filtered(Box<Filtered>),
    Sparse(Sparse),
}

impl Join {
    /// A worker for one thread, which reuses its buffers from task to task.
    pub(crate) fn worker(&self) -> Worker<'_> {
        Worker {
            join: self,
            lookup: Lookup::new(),
            minor_counts: Counts::default(),
            major_counts: Counts::default(),
        }
    }
}

impl Worker<'_> {
    /// A task's share of the solutions, with their mirror images. Returns `None` if cancelled.
    ///
    /// # Panics
    ///
    /// If `task` is not below [`Join::tasks`].
    pub(crate) fn count(&mut self, task: u64, cancel: &Cancel) -> Option<u128> {
        let task = self.join.tasks.get(task);
        self.count_rows(task, task.odd_rows(), &self.join.cache, cancel)
    }

    /// The part of a task's share that some of its [sets of odd rows](Task::odd_rows) make.
    pub(super) fn count_rows(
        &mut self,
        task: Task,
        odd_rows: impl Iterator<Item = (LineSet, u16)>,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Option<u128> {
        let Self { join, lookup, minor_counts, major_counts } = self;
        let tester = &mut Tester { kernel: join.kernel, lookup, cancel };

        let held = |colour| {
            let quarter = Quarter::new(join.n, colour, Even);
            let rows = task.even_rows(colour);
            Held::new(cache, quarter, rows, |columns| task.columns_weight(colour, columns))
        };
        let stream = |colour: Colour, dark_rows, other_held| {
            let quarter = Quarter::new(join.n, colour, Odd);
            let rows = colour.lines(dark_rows);
            Stream::new(cache, quarter, rows, other_held)
        };

        let [major, minor] = task.colours_by_queens();
        let major_held = held(major);
        let minor_held = held(minor);
        let minor_dense = Dense::new(&minor_held);
        let mut method = if is_sparse(task.queens(major), join.n) {
            Method::Sparse(Sparse::new(&major_held, &minor_held, task.odd_queens(major)))
        } else if join.n >= FILTERED_FROM_N {
            Method::Filtered(Box::new(Filtered::new(&major_held, tester)?))
        } else {
            Method::Dense(Dense::new(&major_held))
        };

        let mut total = 0;
        for (odd_rows, weight) in odd_rows {
            let minor_stream = stream(minor, odd_rows, &major_held);
            minor_dense.count(&minor_stream, minor_counts, tester)?;
            minor_counts.weigh(&minor_held, &major_held);

            let major_stream = stream(major, odd_rows, &minor_held);
            let solutions = match &mut method {
                Method::Dense(dense) => {
                    dense.count(&major_stream, major_counts, tester)?;
                    major_counts.join(minor_counts, tester.kernel)
                }
                Method::Filtered(filtered) => filtered.join(&major_stream, minor_counts, tester)?,
                Method::Sparse(sparse) => sparse.join(&major_stream, minor_counts, tester)?,
            };
            total += u128::from(weight) * solutions;
        }
        (!cancel.is_cancelled()).then_some(total)
    }
}

/// Whether a colour has so many `queens` that the sparse method is the quickest.
fn is_sparse(queens: u32, n: u32) -> bool {
    let excess =
        if n >= FILTERED_FROM_N { SPARSE_EXCESS_OVER_FILTERED } else { SPARSE_EXCESS_OVER_DENSE };
    3 * queens >= n + 3 * excess
}
