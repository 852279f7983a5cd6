//! Settings that are refused, and those that scale.

use nqueens_board::{Problem, Size};
use nqueens_metaheuristics::{
    Annealing, Beam, FreeAnnealing, Genetic, Goal, Mimic, Schedule, Weight,
};
use nqueens_search::{Budget, Seed, Solver, SolverError};

#[track_caller]
fn assert_refused_on(problem: &Problem, solver: impl Solver, setting: &str) {
    match solver.prepare(problem).err() {
        Some(SolverError::Setting { name, .. }) => assert_eq!(name, setting),
        other => panic!("`{setting}` should be refused, but got {other:?}"),
    }
}

#[track_caller]
fn assert_refused(solver: impl Solver, setting: &str) {
    assert_refused_on(&Problem::square(8).unwrap(), solver, setting);
}

#[test]
fn numbers_out_of_range_are_refused_by_name() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_refused(Annealing::new().temperature(bad), "temperature");
        assert_refused(Annealing::new().final_temperature(bad), "final-temperature");
        assert_refused(FreeAnnealing::new().schedule(Schedule::Linear).cooling(bad), "cooling");
        assert_refused(Beam::stochastic().temperature(bad), "temperature");
        assert_refused(Genetic::new().parents(bad), "parents");
        assert_refused(Genetic::new().split(bad), "split");
        assert_refused(Mimic::new().keep(bad), "keep");
    }
    for bad in [-0.1, 1.1, f64::NAN] {
        assert_refused(Annealing::new().accept(bad), "accept");
        assert_refused(Beam::local().accept(bad), "accept");
        assert_refused(Genetic::new().crossover_rate(bad), "crossover-rate");
        assert_refused(Genetic::new().mutation_rate(bad), "mutation-rate");
        assert_refused(Genetic::new().repair_rate(bad), "repair-rate");
    }
    for bad in [0, u32::MAX] {
        assert_refused(Beam::local().width(bad), "width");
        assert_refused(Mimic::new().population(bad), "population");
        assert_refused(Genetic::new().population(bad), "population");
        assert_refused(Genetic::new().tournament_size(bad), "tournament-size");
    }
    assert_refused(Annealing::new().cooling(1.0), "cooling");
    assert_refused(Annealing::new().proposals(0), "proposals");
    assert_refused(Beam::local().patience(0), "patience");
    assert_refused(Genetic::new().population(1), "population");
}

#[test]
fn contradictions_are_refused() {
    assert_refused(Annealing::new().temperature(1.0).final_temperature(2.0), "final-temperature");
    assert_refused(Beam::local().weight(Weight::Inverse), "weight");
    assert_refused(Beam::local().temperature(1.0), "temperature");
    assert_refused(Genetic::new().population(4).elite(4), "elite");
    let error = Genetic::new().population(4).tournament_size(5).solve(8, Seed::new(1)).unwrap_err();
    assert_eq!(error.to_string(), "`tournament-size` must be from 1 to `population` (4), not 5");
}

#[test]
fn what_is_too_large_for_the_problem_is_refused() {
    let large = Problem::square(10_000).unwrap();
    assert_refused_on(&large, Genetic::new().population(401), "population");
    assert_refused_on(&large, Beam::local().width(2), "width");
    assert!(Genetic::new().population(400).prepare(&large).is_ok());
    assert!(Beam::local().width(1).prepare(&large).is_ok());

    let all = Genetic::memetic().goal(Goal::All { total: 1 });
    assert_refused_on(&Problem::square(14).unwrap(), all, "goal");
    assert_refused_on(&Problem::new(Size::new(6, 8).unwrap()), all, "goal");
    assert_refused_on(&Problem::square(8).unwrap().with_queens(7).unwrap(), all, "goal");
}

#[test]
fn setting_the_end_of_an_attempt_turns_restarts_off() {
    let problem = Problem::square(8).unwrap();
    let restarts =
        |solver: &dyn Solver| solver.scaled_settings(&problem, &Budget::unlimited()).pop();
    let unlimited = Some(("restarts", f64::INFINITY));
    let never = Some(("restarts", 0.0));
    assert_eq!(restarts(&Annealing::new().schedule(Schedule::Linear).proposals(9)), unlimited);
    assert_eq!(restarts(&Annealing::new().cooling(0.9)), unlimited);
    assert_eq!(restarts(&Annealing::new().temperature(1.0)), never);
    assert_eq!(restarts(&Annealing::new().final_temperature(0.1)), never);
    assert_eq!(restarts(&Beam::local().width(2)), unlimited);
    assert_eq!(restarts(&Beam::local().patience(2)), never);
    assert_eq!(restarts(&Genetic::new().population(4)), unlimited);
    assert_eq!(restarts(&Genetic::new().generations(4)), never);
}

#[test]
fn scaled_settings_are_the_ones_in_use() {
    let problem = Problem::square(20).unwrap();
    let budget = Budget::standard(&problem);
    let run = |solver: &dyn Solver| solver.solve_within(&problem, Seed::new(3), &budget).unwrap();
    let scaled = |solver: &dyn Solver| -> Vec<f64> {
        solver.scaled_settings(&problem, &budget).into_iter().map(|(_, value)| value).collect()
    };

    let annealing = Annealing::new().restarts(0);
    let [first, last, cooling] = scaled(&annealing)[..] else { panic!() };
    let spelled_out = annealing.temperature(first).final_temperature(last).cooling(cooling);
    assert_eq!((run(&spelled_out), scaled(&spelled_out)), (run(&annealing), vec![]));

    let beam = Beam::stochastic().restarts(0);
    let [temperature, width, patience] = scaled(&beam)[..] else { panic!() };
    let spelled_out = beam.temperature(temperature).width(width as u32).patience(patience as u64);
    assert_eq!((run(&spelled_out), scaled(&spelled_out)), (run(&beam), vec![]));

    let memetic = Genetic::memetic().restarts(0);
    let [generations, entrants, rate, moves] = scaled(&memetic)[..] else { panic!() };
    let spelled_out = memetic.generations(generations as u64).tournament_size(entrants as u32);
    let spelled_out = spelled_out.mutation_rate(rate).repair_moves(moves as u64);
    assert_eq!((run(&spelled_out), scaled(&spelled_out)), (run(&memetic), vec![]));
}

#[test]
fn the_defaults_take_the_largest_side() {
    let takes = |solver: &dyn Solver, n| solver.prepare(&Problem::square(n).unwrap()).is_ok();
    for (solver, side) in [
        (&Annealing::new() as &dyn Solver, 100_000),
        (&FreeAnnealing::new(), 10_000),
        (&Beam::local(), 10_000),
        (&Beam::stochastic(), 10_000),
        (&Genetic::new(), 10_000),
        (&Genetic::memetic(), 10_000),
    ] {
        assert_eq!([takes(solver, side), takes(solver, side + 1)], [true, false]);
    }
    for (n, width) in [(8, 8.0), (3536, 8.0), (3537, 7.0), (10_000, 1.0)] {
        let problem = Problem::square(n).unwrap();
        assert_eq!(
            Beam::local().scaled_settings(&problem, &Budget::unlimited())[0],
            ("width", width)
        );
    }
}

#[test]
fn too_many_boards_are_refused_with_the_limit() {
    let problem = Problem::square(4000).unwrap();
    let refusal = |solver: &dyn Solver| solver.prepare(&problem).err().unwrap().to_string();
    assert!(refusal(&Beam::local().width(8)).contains("100,000,000 successors"));
    assert!(refusal(&Genetic::new().population(1001)).contains("4,000,000 rows"));
}
