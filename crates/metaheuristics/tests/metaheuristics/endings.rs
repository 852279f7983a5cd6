//! How attempts end, on worked cases and published setups.

use std::collections::BTreeSet;
use std::time::Duration;

use nqueens_board::{Board, Problem};
use nqueens_metaheuristics::{Annealing, Beam, FreeAnnealing, Genetic, Goal, Mutation};
use nqueens_search::{Budget, Change, Detail, Event, Restarts, Seed, Solver, Stop};

const SEED: Seed = Seed::new(1);

/// `83742516`, of cost 1, whose every successor is worse.
fn local_minimum() -> Problem {
    let start = Board::new(vec![7, 2, 6, 3, 1, 4, 0, 5]).unwrap();
    Problem::square(8).unwrap().with_start(start).unwrap()
}

#[test]
fn annealing_near_temperature_0_never_leaves_a_local_minimum() {
    let mut runner = Annealing::new().temperature(1e-3).prepare(&local_minimum()).unwrap();
    let mut observer = |event: &Event<'_>| {
        assert!(matches!(event.change, Change::Start | Change::Stay));
    };
    let run = runner.run(SEED, &Budget::unlimited(), Some(&mut observer));
    assert_eq!((run.stop, run.cost, run.restarts), (Stop::ScheduleEnded, 1, 0));
}

#[test]
fn the_published_schedule_is_6905_proposals_and_solves_about_86_percent() {
    let solver = FreeAnnealing::new().temperature(1.0).final_temperature(0.001).cooling(0.999);
    let mut runner = solver.prepare(&Problem::square(8).unwrap()).unwrap();
    let runs = (0..2000).map(|seed| runner.run(Seed::new(seed), &Budget::unlimited(), None));
    let failures: Vec<_> = runs.filter(|run| run.stop != Stop::Solved).collect();
    assert!(failures.iter().all(|run| (run.stop, run.steps) == (Stop::ScheduleEnded, 6905)));
    assert!((220..340).contains(&failures.len()), "{} of 2000 failed", failures.len());
}

#[test]
fn a_textbook_cooling_rate_is_enough_to_solve() {
    for cooling in [0.5, 0.8, 0.95, 0.99, 0.999, 0.9999] {
        for (n, seed) in
            [8, 30].into_iter().flat_map(|n| (0..10).map(move |seed| (n, Seed::new(seed))))
        {
            assert!(Annealing::new().cooling(cooling).solve(n, seed).unwrap().is_solved());
            assert!(FreeAnnealing::new().cooling(cooling).solve(n, seed).unwrap().is_solved());
        }
    }
}

#[test]
fn a_quench_without_an_end_uses_all_of_a_given_budget() {
    let quench = Annealing::new().temperature(1e-3).cooling(0.5);
    let budget = Budget::unlimited().max_steps(20_000);
    let outcome = quench.solve_within(&local_minimum(), SEED, &budget).unwrap();
    assert_eq!((outcome.steps(), outcome.cost()), (20_000, 1));
}

#[test]
fn nothing_spins_at_a_dead_end() {
    let stop = |solver: &dyn Solver, problem: &Problem| {
        solver.solve_within(problem, SEED, &Budget::unlimited()).unwrap().stop()
    };
    assert_eq!(stop(&Annealing::new().accept(0.0), &local_minimum()), Stop::LocalMinimum);
    let barren = Genetic::new().mutation_rate(0.0).generations(u64::MAX);
    assert_eq!(stop(&barren, &Problem::square(30).unwrap()), Stop::LocalMinimum);
    let only_swaps = barren.mutation(Mutation::SwapRandom).mutation_rate(1.0);
    assert_eq!(stop(&only_swaps, &Problem::square(30).unwrap()), Stop::LocalMinimum);
}

#[test]
fn a_beam_stops_when_its_patience_runs_out() {
    let stuck = Beam::local().width(1).accept(0.0).patience(5);
    let outcome = stuck.solve(local_minimum(), SEED).unwrap();
    assert_eq!((outcome.stop(), outcome.steps(), outcome.cost()), (Stop::LocalMinimum, 5, 1));
    assert!(stuck.restarts(1000).solve(local_minimum(), SEED).unwrap().is_solved());
}

#[test]
fn a_given_budget_lifts_only_a_default_cap_on_generations() {
    // Children are copies but for a rare reset, so this stays far from a solution.
    let slow = Genetic::new().mutation_rate(1e-9).restarts(0);
    let problem = Problem::square(20).unwrap();
    let end = |solver: Genetic, budget: &Budget| {
        let outcome = solver.solve_within(&problem, SEED, budget).unwrap();
        (outcome.stop(), outcome.steps())
    };
    let standard = Budget::standard(&problem);
    let ("generations", cap) = slow.scaled_settings(&problem, &standard)[0] else { panic!() };
    assert_eq!(end(slow, &standard), (Stop::ScheduleEnded, cap as u64));
    let given = standard.max_steps(cap as u64 + 9);
    assert_eq!(end(slow, &given), (Stop::Budget, cap as u64 + 9));
    assert_eq!(end(slow.generations(4), &given), (Stop::ScheduleEnded, 4));
}

#[test]
fn the_elite_keeps_the_best_board_in_the_population() {
    let worsens = |elite| {
        let solver = Genetic::new().elite(elite).mutation_rate(0.5).generations(100);
        let mut costs = Vec::new();
        let mut observer = |event: &Event<'_>| costs.push(event.cost);
        let mut runner = solver.prepare(&Problem::square(20).unwrap()).unwrap();
        runner.run(SEED, &Budget::unlimited(), Some(&mut observer));
        costs.windows(2).any(|pair| pair[1] > pair[0])
    };
    assert_eq!([0, 1, 3].map(worsens), [true, false, false]);
}

#[test]
fn every_solution_is_collected() {
    for (n, total) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724]) {
        let problem = Problem::square(n).unwrap();
        let outcome = Genetic::memetic().goal(Goal::All { total }).solve(&problem, SEED).unwrap();
        assert_eq!(outcome.stop(), if total == 0 { Stop::NoSolution } else { Stop::Solved });
        let distinct: BTreeSet<_> = outcome.collected().iter().collect();
        assert_eq!([distinct.len(), outcome.collected().len()], [total as usize; 2]);
        assert!(distinct.iter().all(|board| problem.is_solved_by(board.view())));
    }
}

#[test]
fn strong_selection_does_not_settle_on_known_solutions() {
    let solver = Genetic::memetic().population(200).tournament_size(20).parents(0.2);
    let solver = solver.mutation(Mutation::SwapRandom).mutation_rate(0.03).repair_moves(10);
    let solver = solver.goal(Goal::All { total: 724 }).generations(500);
    assert!(solver.solve(10, SEED).unwrap().is_solved());
}

#[test]
fn a_collection_takes_the_same_course_under_any_budget_that_suffices() {
    let solver = Genetic::new().goal(Goal::All { total: 92 });
    let problem = Problem::square(8).unwrap();
    let standard = solver.solve_within(&problem, SEED, &Budget::standard(&problem)).unwrap();
    assert_eq!(solver.solve(&problem, SEED).unwrap(), standard);
}

#[test]
fn a_collection_outlasts_restarts_but_not_its_trial() {
    let solver = Genetic::memetic().goal(Goal::All { total: 724 }).generations(3);
    let run = |restarts: u64, seeds: &[u64]| {
        let mut runner = solver.restarts(restarts).prepare(&Problem::square(10).unwrap()).unwrap();
        let runs = seeds.iter().map(|&seed| runner.run(seed.into(), &Budget::unlimited(), None));
        let last = runs.collect::<Vec<_>>().pop().unwrap();
        assert_eq!((last.stop, last.cost), (Stop::ScheduleEnded, 0));
        assert_eq!(last.solutions, runner.collected().len() as u64);
        last.solutions
    };
    assert!(run(20, &[1]) > 4 * run(1, &[1]));
    assert_eq!(run(20, &[2, 1]), run(20, &[1]));
}

#[test]
fn a_solution_that_comes_late_is_neither_claimed_nor_collected() {
    let start = Board::new(vec![1, 3, 0, 2]).unwrap();
    let problem = Problem::square(4).unwrap().with_start(start).unwrap();
    let budget = Budget::unlimited().timeout(Duration::ZERO);
    for goal in [Goal::First, Goal::All { total: 2 }] {
        let mut runner = Genetic::new().goal(goal).prepare(&problem).unwrap();
        let run = runner.run(SEED, &budget, None);
        assert_eq!((run.stop, run.solutions, run.cost), (Stop::Timeout, 0, 0));
        assert_eq!(runner.collected(), []);
    }
}

#[test]
fn a_limit_on_steps_ends_a_search_of_no_generations_but_leaves_it_its_luck() {
    let guesser = Genetic::new().generations(0).restarts(Restarts::Unlimited);
    let budget = Budget::unlimited().max_steps(10);
    for (n, stop) in [(6, Stop::Solved), (8, Stop::Solved), (50, Stop::Budget)] {
        let outcome = guesser.solve_within(&Problem::square(n).unwrap(), SEED, &budget).unwrap();
        assert_eq!((outcome.stop(), outcome.steps()), (stop, 0), "n = {n}");
    }
}

#[test]
fn a_limit_on_steps_ends_a_repair_that_cannot_succeed() {
    let stubborn = Genetic::memetic().repair_moves(u64::MAX).generations(5);
    let budget = Budget::unlimited().max_steps(10);
    let outcome = stubborn.solve_within(&Problem::square(2).unwrap(), SEED, &budget).unwrap();
    assert_eq!(outcome.stop(), Stop::Budget);
}

#[test]
fn annealing_explains_each_proposal() {
    let solver = Annealing::new().temperature(2.0).final_temperature(0.25).cooling(0.5);
    let mut temperatures = Vec::new();
    let mut before = 0;
    let mut observer = |event: &Event<'_>| {
        if let Some(Detail::Proposal { proposed, rise, chance, temperature }) = event.detail {
            let expected = (-rise as f64 / temperature.unwrap()).exp().min(1.0);
            assert!((chance - expected).abs() < 1e-12);
            let is_taken = event.change == proposed;
            assert!(is_taken || event.change == Change::Stay);
            assert_eq!(event.cost as i64, before + if is_taken { rise } else { 0 });
            temperatures.push((temperature.unwrap() * 100.0).round());
        }
        before = event.cost as i64;
    };
    let mut runner =
        solver.proposals(2).growth(2.0).prepare(&Problem::square(30).unwrap()).unwrap();
    runner.run(SEED, &Budget::unlimited(), Some(&mut observer));
    assert_eq!(temperatures, [&[200.0; 2][..], &[100.0; 4], &[50.0; 8]].concat());
}
