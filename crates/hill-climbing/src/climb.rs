//! Hill climbing. This module chooses the quickest code for a problem.
//!
//! [`general`] is the hill climber as a textbook has it, and it takes every problem. Shifts on a
//! plain problem are by far the most common case, so they have *kernels*: quicker code that makes
//! exactly the same moves from the same seed.
//!
//! | Module | Takes | Keeps |
//! |---|---|---|
//! | [`table`] | Up to 16 rows | The attackers of every square, in vector registers |
//! | [`counters`] | Any size | The queens on each row and diagonal |
//! | [`batch`] | Many trials, up to n = 100 | 32 boards at once |
//!
//! [`climber`] has the rules of an attempt for the first two.

#![allow(clippy::needless_range_loop, reason = "see the `simd` module")]

mod batch;
mod climber;
mod counters;
mod general;
mod kernel;
mod settings;
mod simd;
mod table;
#[cfg(test)]
mod tests;

use nqueens_board::Problem;
use nqueens_model::{Domain, Moves};
use nqueens_search::{Restarting, Runner, Solver, SolverError};

use batch::Batching;
use climber::Climber;
use counters::Counters;
use general::General;
use kernel::Kernel;
pub use settings::{HillClimb, Order, Pick};
use simd::Simd;
use table::Table;

impl Solver for HillClimb {
    fn prepare(&self, problem: &Problem) -> Prepared {
        SolverError::require_within(problem, Self::MAX_SIDE)?;
        if self.moves != Moves::Shift || !problem.is_plain() {
            return self.prepare_general(problem);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd::Avx2::detect() {
            return self.prepare_for(avx2, problem);
        }
        self.prepare_for(simd::Portable, problem)
    }
}

type Prepared = Result<Box<dyn Runner>, SolverError>;

impl HillClimb {
    fn prepare_general(self, problem: &Problem) -> Prepared {
        let domain = Domain::new(problem, self.moves)?;
        domain.runner(General::new(self, &domain), self.restarts)
    }

    /// Uses the smallest kernel that fits.
    fn prepare_for<S: Simd>(self, simd: S, problem: &Problem) -> Prepared {
        let strip = problem.strip();
        // A table has 8 or 16 bytes for each column, and a vector has 32. So 10 columns of 16 take
        // 5 vectors.
        match (strip.rows(), strip.columns()) {
            (..=8, _) => self.prepare_with(simd, Table::<S, 8, 2>::new(simd, strip), problem),
            (..=16, ..=10) => self.prepare_with(simd, Table::<S, 16, 5>::new(simd, strip), problem),
            (..=16, _) => self.prepare_with(simd, Table::<S, 16, 8>::new(simd, strip), problem),
            (..=32, _) => self.prepare_with(simd, Counters::<S, 1>::new(simd, strip), problem),
            _ => self.prepare_with(simd, Counters::<S, 0>::new(simd, strip), problem),
        }
    }

    fn prepare_with(self, simd: impl Simd, kernel: impl Kernel, problem: &Problem) -> Prepared {
        let climber = Climber::new(self, problem.strip(), simd, kernel);
        let single = Restarting::new(climber, problem, self.restarts)?;
        Ok(Box::new(Batching::new(single, self, simd, problem)))
    }
}
