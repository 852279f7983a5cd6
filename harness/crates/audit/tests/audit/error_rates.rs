//! Simulations of how often the audit rejects our own climbers. The ignored one gives the figures
//! in the README.

use nqueens_hill_climbing::{HillClimb, Order};
use nqueens_search::Restarts;

use super::{audit, csv, trials_of, verdict};

/// Exact theory and samples, skewed and nearly constant steps, and rates from 0 to 1.
fn correct_climbers() -> [(u32, &'static str, HillClimb); 9] {
    let steepest = HillClimb::steepest();
    let random_best = HillClimb::random_best();
    [
        (3, "steepest", steepest),
        (4, "random-best:sideways=100", random_best.sideways(100)),
        (6, "stochastic", HillClimb::stochastic()),
        (6, "random-best:restarts=3:sideways=10", random_best.sideways(10).restarts(3)),
        (7, "steepest:restarts=unlimited", steepest.restarts(Restarts::Unlimited)),
        (9, "steepest:sideways=10", steepest.sideways(10)),
        (10, "random-best:sideways=100", random_best.sideways(100)),
        (12, "first-choice:order=top-down", HillClimb::first_choice().order(Order::TopDown)),
        (20, "steepest", steepest),
    ]
}

/// `sizes` has the trials in a file, and how many such files each climber gets.
fn check_correct_climbers(sizes: &[(usize, usize)]) {
    for (n, config, climber) in correct_climbers() {
        let audit = audit(n).like(config).sideways(climber.sideways_limit().into());
        let mut trials = trials_of(climber, n);
        for &(size, files) in sizes {
            let mut is_rejected =
                || verdict(&audit, &csv(trials.by_ref().take(size))).1["consistent"] == false;
            let rejected = (0..files).filter(|_| is_rejected());
            let rejected = rejected.count();
            println!("{config} at n = {n}, {size} trials: rejected {rejected} of {files}");
            assert!(rejected * 50 <= files);
        }
    }
}

#[test]
fn a_correct_climber_is_rejected_at_most_2_percent_of_the_time() {
    // In fewer than 50 files, a single rejection would already be over 2%.
    check_correct_climbers(&[(5, 60), (100, 60), (1000, 50)]);
}

#[test]
#[ignore = "takes minutes"]
fn a_correct_climber_is_seldom_rejected_in_many_files() {
    check_correct_climbers(&[(5, 300), (100, 300), (2000, 100)]);
}
