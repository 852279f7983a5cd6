//! What every solver promises, whatever its settings.

use std::time::Duration;

use nqueens_board::{Board, Placement, Problem, Rules, Size};
use nqueens_metaheuristics::{
    Annealing, Beam, Crossover, Encoding, Energy, FreeAnnealing, Genetic, Mimic, Moves, Mutation,
    Schedule, Selection, Survivors, Tabu, Weight,
};
use nqueens_search::{Budget, Cancel, Change, Event, Seed, Solver, Stop};

fn defaults() -> Vec<Box<dyn Solver>> {
    vec![
        Box::new(Annealing::new()),
        Box::new(FreeAnnealing::new()),
        Box::new(Beam::local()),
        Box::new(Beam::stochastic()),
        Box::new(Genetic::new()),
        Box::new(Genetic::memetic()),
        Box::new(Tabu::new()),
        Box::new(Annealing::new().moves(Moves::Swap)),
        Box::new(Beam::local().moves(Moves::Swap)),
        Box::new(Genetic::new().encoding(Encoding::Permutation)),
    ]
}

fn solvers() -> impl Iterator<Item = Box<dyn Solver>> {
    let variants: Vec<Box<dyn Solver>> = vec![
        Box::new(Annealing::new().accept(0.3)),
        Box::new(Annealing::new().schedule(Schedule::Logarithmic).cooling(1e-3).proposals(7)),
        Box::new(FreeAnnealing::new().energy(Energy::Pairs).cooling(0.99).restarts(50)),
        Box::new(Beam::local().width(1).patience(2).restarts(9)),
        Box::new(Beam::local().width(40).accept(0.0).patience(u64::MAX)),
        Box::new(Beam::stochastic().weight(Weight::Inverse).accept(0.3)),
        Box::new(Tabu::new().moves(Moves::Shift).tenure(u64::MAX).patience(u64::MAX)),
        Box::new(Beam::stochastic().moves(Moves::Swap)),
        Box::new(Annealing::new().temperature(2.0).cooling(0.9).growth(1.1)),
        Box::new(Genetic::new().crossover(Crossover::Uniform).mutation(Mutation::Inversion)),
        Box::new(Genetic::memetic().encoding(Encoding::Permutation).crossover(Crossover::Order)),
        Box::new(Genetic::new().population(2).selection(Selection::Paired).split(0.5)),
        Box::new(Genetic::new().population(3).elite(0).generations(5).restarts(99)),
        Box::new(Genetic::new().population(7).elite(6).selection(Selection::Roulette)),
        Box::new(Genetic::new().crossover(Crossover::TwoPoint).mutation(Mutation::SwapRandom)),
        Box::new(Genetic::memetic().population(9).parents(0.3).selection(Selection::Rank)),
        Box::new(Genetic::memetic().parents(0.01).mutation(Mutation::SwapNeighbour)),
        Box::new(Genetic::new().survivors(Survivors::Steady).selection(Selection::BestTwo)),
        Box::new(Genetic::memetic().survivors(Survivors::Best).children(3)),
        Box::new(Genetic::new().population(5).children(21).selection(Selection::Paired)),
        Box::new(Mimic::new()),
        Box::new(Mimic::new().population(2).keep(1e-9).restarts(99)),
        Box::new(Mimic::new().population(7).keep(1.0).patience(u64::MAX)),
    ];
    defaults().into_iter().chain(variants)
}

fn square(n: u32) -> Problem {
    Problem::square(n).unwrap()
}

fn shapes() -> [Problem; 6] {
    [(8, 8, 8), (17, 17, 17), (5, 9, 5), (20, 12, 12), (9, 9, 6), (2, 3, 2)].map(
        |(rows, columns, queens)| {
            Problem::new(Size::new(rows, columns).unwrap()).with_queens(queens).unwrap()
        },
    )
}

#[test]
fn the_defaults_solve_at_least_95_percent() {
    for (index, solver) in defaults().into_iter().enumerate() {
        for problem in shapes().into_iter().chain([4, 6, 20, 50].map(square)) {
            let mut runner = solver.prepare(&problem).unwrap();
            let budget = Budget::standard(&problem);
            let runs = (0..20).map(|seed| runner.run(Seed::new(seed), &budget, None));
            let solved = runs.filter(|run| run.stop == Stop::Solved).count();
            assert!(solved >= 19, "solver {index} solved {solved} of 20 for {problem}");
        }
    }
}

#[test]
fn events_tell_the_truth_and_the_outcome_is_the_best_of_them() {
    for (solver, problem) in solvers().flat_map(|solver| {
        let solver = std::rc::Rc::new(solver);
        shapes().map(|problem| (solver.clone(), problem))
    }) {
        let mut runner = solver.prepare(&problem).unwrap();
        for (seed, limit) in (0..).map(Seed::new).zip([1, 2, 5, 100, 1000, 9000]) {
            let budget = Budget::unlimited().max_evaluations(limit);
            let mut least = u64::MAX;
            let mut steps = 0;
            let mut starts = 0;
            let mut observer = |event: &Event<'_>| {
                assert_eq!(event.cost, event.board.cost(Rules::Classic));
                least = least.min(event.cost);
                match event.change {
                    Change::Start | Change::Restart => starts += 1,
                    _ => steps += 1,
                }
                assert_eq!(event.steps, steps);
            };
            let run = runner.run(seed, &budget, Some(&mut observer));
            assert_eq!((run.cost, run.steps, run.restarts + 1), (least, steps, starts));
            assert_eq!(runner.board().cost(Rules::Classic), least);
            assert_eq!(run.stop == Stop::Solved, problem.is_solved_by(runner.board()));
            assert!(run.evaluations <= limit);

            let mut fresh = solver.prepare(&problem).unwrap();
            assert_eq!(fresh.run(seed, &budget, None), run);
            assert_eq!(Placement::from(fresh.board()), runner.board().into());
        }
    }
}

#[test]
fn evaluations_count_each_start_board_and_each_candidate() {
    let problem = square(30);
    let budget = Budget::unlimited().max_steps(3);
    let count = |solver: &dyn Solver| {
        let outcome = solver.solve_within(&problem, Seed::new(1), &budget).unwrap();
        assert_eq!((outcome.stop(), outcome.steps()), (Stop::Budget, 3));
        outcome.evaluations()
    };
    assert_eq!(count(&Annealing::new()), 1 + 3);
    assert_eq!(count(&FreeAnnealing::new()), 1 + 3);
    assert_eq!(count(&Beam::local().width(5)), 5 + 3 * 5 * 30 * 29);
    assert_eq!(count(&Beam::stochastic().width(5)), 5 + 3 * 5 * 30 * 29);
    assert_eq!(count(&Mimic::new().population(9)), 9 + 3 * 9);
    let genetic = Genetic::new().population(9).elite(2);
    assert_eq!(count(&genetic), 9 + 3 * 7);
    assert_eq!(count(&genetic.repair_rate(1.0).repair_moves(2)), 9 + 3 * 7 * (1 + 2 * 30));
}

#[test]
fn a_given_start_begins_the_search() {
    let start = |queens: &[u32]| square(8).with_start(Board::new(queens.to_vec()).unwrap());
    for solver in solvers() {
        let problem = start(&[0, 4, 7, 5, 2, 6, 1, 3]).unwrap();
        let outcome = solver.solve_within(&problem, Seed::new(1), &Budget::unlimited()).unwrap();
        assert_eq!((outcome.stop(), outcome.steps(), outcome.evaluations()), (Stop::Solved, 0, 1));
        assert_eq!(Some(outcome.board()), problem.start());

        let problem = start(&[0, 1, 2, 3, 4, 5, 6, 7]).unwrap();
        let budget = Budget::unlimited().max_evaluations(1);
        assert_eq!(solver.solve_within(&problem, Seed::new(1), &budget).unwrap().cost(), 28);
    }
}

#[test]
fn size_1_is_solved_and_sizes_2_and_3_end() {
    for solver in solvers() {
        for budget in [Budget::unlimited(), Budget::unlimited().max_steps(u64::MAX)] {
            let solve = |n| solver.solve_within(&square(n), Seed::new(1), &budget).unwrap();
            assert_eq!((solve(1).stop(), solve(1).steps()), (Stop::Solved, 0));
            for outcome in [solve(2), solve(3)] {
                assert!(!outcome.is_solved() && !outcome.stop().is_cut_short());
            }
        }
    }
}

#[test]
fn the_clock_and_the_cancel_flag_stop_a_search() {
    let problem = square(1000);
    for solver in defaults().into_iter().chain([Box::new(Mimic::new()) as _]) {
        let mut runner = solver.prepare(&problem).unwrap();
        let budget = Budget::unlimited().timeout(Duration::ZERO);
        assert_eq!(runner.run(Seed::new(1), &budget, None).stop, Stop::Timeout);

        let cancel = Cancel::new();
        let budget = Budget::unlimited().cancelled_by(&cancel);
        let run = runner.run(Seed::new(1), &budget, Some(&mut |_: &Event<'_>| cancel.cancel()));
        assert_eq!(run.stop, Stop::Cancelled);
        assert!(run.evaluations < 10_000);
    }
}

#[test]
fn oversize_boards_are_refused() {
    for solver in solvers() {
        let refusal = |problem| solver.prepare(&problem).err().unwrap().to_string();
        assert!(refusal(square(10_001).with_rules(Rules::NoThreeInLine)).contains("too large"));
        assert!(refusal(square(Size::MAX_SIDE)).contains("too large"));
        solver.scaled_settings(&square(Size::MAX_SIDE), &Budget::unlimited());
    }
}
