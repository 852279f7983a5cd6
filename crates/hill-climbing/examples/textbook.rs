//! Repeats the textbook's experiment on sideways moves with a solver crate and no harness.
//!
//! Run it with `cargo run --release --example textbook`.

use nqueens_hill_climbing::{HillClimb, Seed, Solver, SolverError};

fn main() -> Result<(), SolverError> {
    const TRIALS: u64 = 10_000;
    for limit in [0, 100] {
        let climber = HillClimb::random_best().sideways(limit);
        let mut solved = 0;
        for seed in 0..TRIALS {
            solved += u64::from(climber.solve(8, Seed::new(seed))?.is_solved());
        }
        println!("up to {limit} sideways moves: {solved} of {TRIALS} solved");
    }
    Ok(())
}
