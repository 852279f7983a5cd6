//! Restart advice, checked by following it with real searches.

use std::collections::BTreeMap;

use nqueens_hill_climbing::{HillClimb, MinConflicts, Problem};
use nqueens_metaheuristics::{Annealing, Genetic};
use nqueens_search::{Budget, Cutoff, Restarts, Run, Seed, Solver, Stop, WithCutoff};
use nqueens_stats::{Attempts, Histogram, Moments, RestartAdvice, TrialBudget};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// A search whose restart advice is put to the test.
struct Simulation<S> {
    search: S,
    /// The same search with unlimited restarts.
    restarting: S,
    n: u32,
    max_evaluations: Option<u64>,
    /// How many trials make a large sample.
    large: u64,
}

/// How the sweeps that gave advice did.
#[derive(Clone, Copy, Debug, Default)]
struct Score {
    advised: u32,
    covered: u32,
    /// The sum of the promised savings, less the true ones.
    overstated: f64,
}

impl Score {
    fn add(&mut self, is_covered: bool, overstated: f64) {
        self.advised += 1;
        self.covered += u32::from(is_covered);
        self.overstated += overstated;
    }

    fn coverage(self) -> f64 {
        f64::from(self.covered) / f64::from(self.advised)
    }

    fn bias(self) -> f64 {
        self.overstated / f64::from(self.advised)
    }
}

impl<S: Solver + Clone + 'static> Simulation<S> {
    fn large_sample(&self, solver: &dyn Solver, first_seed: u64) -> Vec<Run> {
        let budget = match self.max_evaluations {
            Some(most) => Budget::unlimited().max_evaluations(most),
            None => Budget::unlimited(),
        };
        let mut runner = solver.prepare(&Problem::square(self.n).unwrap()).unwrap();
        let seeds = first_seed..first_seed + self.large;
        seeds.map(|seed| runner.run(Seed::new(seed), &budget, None)).collect()
    }

    /// Each sweep draws its trials from one large sample of real ones. The truth comes from
    /// following its advice in a second large sample, on fresh seeds.
    fn check(&self, name: &str, sweeps: u32, overall: &mut Score) {
        let population = self.large_sample(&self.search, 0);
        let work_without = work_per_success(&population);
        let mut true_savings = BTreeMap::new();
        let mut rng = TestRng::deterministic_rng(RngAlgorithm::XorShift);
        for trials in [50, 100, 300, 1000] {
            let mut score = Score::default();
            for _ in 0..sweeps {
                let results =
                    (0..trials).map(|_| &population[rng.random_range(0..population.len())]);
                let advice = advice_from(results, self.max_evaluations);
                let Some(RestartAdvice::Cutoff { steps, saving, interval, .. }) = advice else {
                    continue;
                };
                let truth = *true_savings.entry(steps).or_insert_with(|| {
                    let advised =
                        WithCutoff::new(Box::new(self.restarting.clone()), Cutoff::Constant(steps));
                    1.0 - work_per_success(&self.large_sample(&advised, self.large)) / work_without
                });
                score.add(interval.contains(truth), saving - truth);
                overall.add(interval.contains(truth), saving - truth);
            }
            println!(
                "{name}, {trials} trials: {} advised, coverage {:.3}, bias {:.3}",
                score.advised,
                score.coverage(),
                score.bias()
            );
            // Fewer than this say too little alone, and count only in the overall score.
            if score.advised >= 200 {
                // The large samples leave the truth uncertain by about a point.
                assert!(score.coverage() >= 0.93 && score.bias() < 0.015, "{name}: {score:?}");
            }
        }
    }
}

fn work_per_success(results: &[Run]) -> f64 {
    let work: u64 = results.iter().map(|result| result.evaluations).sum();
    work as f64 / results.iter().filter(|result| result.stop == Stop::Solved).count() as f64
}

fn advice_from<'a>(
    results: impl Iterator<Item = &'a Run>,
    work: Option<u64>,
) -> Option<RestartAdvice> {
    let mut tallies: [(Histogram, Moments, Moments); 2] = Default::default();
    for result in results {
        let (steps, evaluations, restarts) = &mut tallies[usize::from(result.stop == Stop::Solved)];
        steps.record(result.steps);
        evaluations.record(result.evaluations);
        restarts.record(result.restarts);
    }
    let [failed, solved] = tallies.each_ref().map(|(steps, evaluations, restarts)| {
        Attempts::new(steps, evaluations).with_restarts(*restarts)
    });
    RestartAdvice::within(TrialBudget { steps: None, work }, solved, failed)
}

fn climbing(
    search: HillClimb,
    n: u32,
    max_evaluations: Option<u64>,
    large: u64,
) -> Simulation<HillClimb> {
    let restarting = search.restarts(Restarts::Unlimited);
    Simulation { search, restarting, n, max_evaluations, large }
}

fn assert_honest(overall: Score) {
    println!(
        "in all: {} advised, coverage {:.3}, bias {:.3}",
        overall.advised,
        overall.coverage(),
        overall.bias()
    );
    assert!(
        overall.advised > 1000 && overall.coverage() >= 0.93 && overall.bias() <= 0.0,
        "{overall:?}"
    );
}

#[test]
fn the_savings_interval_holds_the_truth() {
    let mut overall = Score::default();
    let sideways_move = HillClimb::steepest().sideways(100);
    let first_choice = HillClimb::first_choice().sideways(100);
    climbing(sideways_move, 8, None, 20_000).check("sideways-move", 300, &mut overall);
    climbing(sideways_move, 8, Some(1500), 20_000).check("with a budget", 300, &mut overall);
    climbing(first_choice, 8, None, 10_000).check("first-choice", 300, &mut overall);
    // Much of its work is in its greedy starts, and it restarts by itself.
    let search = MinConflicts::new();
    let repairing =
        Simulation { search, restarting: search, n: 8, max_evaluations: None, large: 20_000 };
    repairing.check("min-conflicts", 300, &mut overall);
    assert_honest(overall);
}

#[test]
#[ignore = "slow; run it with --release"]
fn the_savings_interval_holds_the_truth_for_slower_searches() {
    let mut overall = Score::default();
    let sideways_move = HillClimb::steepest().sideways(100);
    let first_choice = HillClimb::first_choice().sideways(100);
    climbing(sideways_move, 16, Some(10_000), 200_000).check("sideways-move", 1000, &mut overall);
    climbing(first_choice, 16, Some(10_000), 50_000).check("first-choice", 1000, &mut overall);
    let search = Genetic::new();
    let restarting = search.restarts(Restarts::Unlimited);
    let genetic = Simulation { search, restarting, n: 8, max_evaluations: None, large: 4000 };
    genetic.check("genetic", 300, &mut overall);
    let search = Annealing::new();
    let restarting = search.restarts(Restarts::Unlimited);
    let annealing =
        Simulation { search, restarting, n: 16, max_evaluations: Some(10_000), large: 10_000 };
    annealing.check("annealing", 1000, &mut overall);
    assert_honest(overall);
}
