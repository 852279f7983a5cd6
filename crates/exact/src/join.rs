//! Counts the classic solutions of an n × n board without visiting them.
//!
//! The board is split into two halves: its dark squares and its light squares. We count the ways
//! to fill each half, and then *join* the results, which means that we multiply them and add up the
//! products.
//!
//! # Two halves that share no diagonal
//!
//! All the squares of a diagonal have one colour. So a dark queen and a light queen can only attack
//! each other along a row or a column. Choose the rows R and the columns C that the dark queens
//! use, and leave the other rows and columns to the light queens. Every way to fill the dark half
//! then makes a solution with every way to fill the light half:
//!
//! ```text
//! solutions = Σ over R and C of  dark(R, C) × light(rows not in R, columns not in C)
//! ```
//!
//! The larger the board is, the more solutions each product stands for.
//!
//! # Four quarters
//!
//! Each half is made of two *quarters*: its squares in the even rows, and its squares in the odd
//! rows. A quarter is a small board of its own, with about n/2 rows and n/2 columns.
//!
//! ```text
//!       0 1 2 3 4 5
//!   0   A c A c A c      dark:   A  even rows, even columns
//!   1   d B d B d B              B  odd rows, odd columns
//!   2   A c A c A c
//!   3   d B d B d B      light:  c  even rows, odd columns
//!   4   A c A c A c              d  odd rows, even columns
//!   5   d B d B d B
//! ```
//!
//! A *placement* puts one queen in each of some rows of a quarter, so that no two attack each
//! other. The placements for one set of rows make a *list*. The placements of a list that use the
//! same columns make a *group*.
//!
//! A and B have no row or column in common. So R and C choose one group of A and one group of B.
//! Two placements from those groups *fit* if they share no diagonal, and `dark(R, C)` is the number
//! of pairs that fit. The same holds for c and d. Nearly all the time goes into finding these
//! pairs.
//!
//! # The steps, and their modules
//!
//! | Step | Modules |
//! |---|---|
//! | Skip the choices of R and C that are mirror images of others | [`symmetry`] |
//! | Cut the choices of R into numbered tasks, and run one | [`tasks`], [`worker`] |
//! | List the placements of a quarter, and keep the lists | [`quarter`], [`placements`], [`cache`] |
//! | *Hold* the quarter in the even rows, and *stream* the other one past it | [`half`] |
//! | Test one streamed placement against 512 held ones at once | [`slices`], [`tables`], [`tester`], [`kernel`] |
//! | Add up the pairs that fit, by one of three methods | [`dense`], [`filtered`], [`sparse`] |
//! | Multiply the counts of the two halves | [`counts`] |
//! | Predict the time and the memory | [`estimate`], [`memory`] |
//!
//! Read [`worker`] first. It has the outer loops, and it says which method is used where.
//!
//! # Limits
//!
//! The largest board is n = 26. There a quarter has up to 13 queens, which fill seven of the eight
//! bytes of a placement. Totals have 128 bits. The count for one choice of R and C has 16 bits, and
//! it is checked. So an overflow could stop a count, but it could never make one wrong.
//!
//! # Credits
//!
//! Three ideas come from [EvgenyKluev/N-Queens-Count-Sol]: to build the board from quarters that
//! are listed in advance, to match them in bit slices, and to put them in buckets by their
//! diagonals. That program cuts the board along a straight line, and this one cuts it by colour.
//!
//! The split by colour is not ours alone. Two public programs count by the same formula:
//!
//! | Program | How it fills a half | What it reports |
//! |---|---|---|
//! | [SergeyChere/colorsplit-nqueens] | By backtracking. The fillings of one colour go into a table by their columns, and each filling of the other colour looks up its complement | The first value for n = 28, in 436 GPU-hours |
//! | [peterallenwebb/n-queens] | By backtracking too, into tables that are indexed by the ranks of the even and the odd columns | n = 26 in 6.1 hours on one GPU |
//!
//! Both visit the fillings of a half one at a time. This program makes them from quarters, 512
//! pairs at once. We have not run either of them.
//!
//! [EvgenyKluev/N-Queens-Count-Sol]: https://github.com/EvgenyKluev/N-Queens-Count-Sol
//! [SergeyChere/colorsplit-nqueens]: https://github.com/SergeyChere/colorsplit-nqueens
//! [peterallenwebb/n-queens]: https://github.com/peterallenwebb/n-queens

mod bucket_tree;
mod cache;
mod counts;
mod dense;
mod estimate;
mod filter;
mod filtered;
mod half;
mod kernel;
mod lines;
mod memory;
mod panels;
mod placements;
mod quarter;
mod slices;
mod sparse;
mod symmetry;
mod tables;
mod tasks;
mod tester;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod totals;
mod worker;

use cache::Cache;
use kernel::Kernel;
use tasks::Tasks;

/// The count of the classic solutions for one board size, cut into independent tasks.
///
/// Threads share one `Join`, and each takes a [worker](Self::worker) of its own.
#[derive(Debug)]
pub(crate) struct Join {
    n: u32,
    tasks: Tasks,
    cache: Cache,
    kernel: &'static dyn Kernel,
}

impl Join {
    /// The largest board that can be counted.
    pub(crate) const MAX_N: u32 = placements::MAX_N;

    /// An upper estimate of the bytes that it takes to count an `n` × `n` board on `threads`
    /// threads.
    pub(crate) fn memory(n: u32, threads: usize) -> u64 {
        memory::per_worker(n).saturating_mul(threads as u64).saturating_add(memory::shared(n))
    }

    /// Plans the count for an `n` × `n` board. The lists are made later, when a task needs them.
    ///
    /// # Panics
    ///
    /// If `n` is more than [`Join::MAX_N`].
    pub(crate) fn new(n: u32) -> Self {
        assert!(n <= Self::MAX_N, "the caller has refused a board of {n} rows");
        Self {
            n,
            tasks: Tasks::new(n),
            cache: Cache::new(n, memory::CACHE_BUDGET),
            kernel: kernel::fastest(),
        }
    }

    /// How many tasks there are. Their counts add up to the number of solutions.
    ///
    /// The numbering depends on `n` alone, and spreads costly tasks evenly among cheap ones.
    pub(crate) fn tasks(&self) -> u64 {
        self.tasks.len()
    }
}
