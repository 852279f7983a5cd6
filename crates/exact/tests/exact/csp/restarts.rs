//! Cutoffs, restarts and budgets of the random orders.

use nqueens_board::{Problem, Rules, Square};
use nqueens_exact::{Csp, ValueOrder, VariableOrder};
use nqueens_search::{Budget, Change, Cutoff, Event, Restarts, Seed, Solver, Stop, WithCutoff};

use super::{SEED, csp, every_setting};

fn with_cutoff(csp: Csp, cutoff: Cutoff, restarts: Restarts) -> WithCutoff {
    WithCutoff::new(Box::new(csp.restarts(restarts)), cutoff)
}

#[test]
fn each_attempt_takes_the_steps_of_its_cutoff_and_the_backtracks_add_up() {
    let problem = Problem::square(20).unwrap();
    let cutoff = Cutoff::Luby(20);
    let solver = with_cutoff(Csp::new().value(ValueOrder::Random), cutoff, Restarts::Unlimited);
    let mut runner = solver.prepare(&problem).unwrap();
    let mut all_restarts = 0;
    for seed in (0..10).map(Seed::new) {
        let mut lengths = Vec::new();
        let mut standing = 0;
        let mut taken_back = 0;
        let mut observer = |event: &Event<'_>| {
            let queens = event.board.squares().len() as u64;
            if let Change::Place(_) = event.change {
                *lengths.last_mut().unwrap() += 1;
                taken_back += standing + 1 - queens;
            } else {
                assert_eq!(queens, 0);
                lengths.push(0);
            }
            standing = queens;
        };
        let result = runner.run(seed, &Budget::unlimited(), Some(&mut observer));
        assert_eq!((result.stop, result.backtracks), (Stop::Solved, Some(taken_back)));
        lengths.pop();
        assert!(
            lengths.into_iter().eq((0..result.restarts).map(|restarts| cutoff.steps(restarts)))
        );
        all_restarts += result.restarts;
    }
    assert!(all_restarts > 10);
}

#[test]
fn restarts_end_at_their_limit_or_with_a_proof() {
    let random = Csp::new().variable(VariableOrder::Random);
    let limited = with_cutoff(random, Cutoff::Constant(40), 3.into()).solve(40, SEED).unwrap();
    assert_eq!((limited.stop(), limited.steps(), limited.restarts()), (Stop::Cutoff, 160, 3));

    let shut = Problem::square(6).unwrap().with_fixed([Square::new(0, 0)]).unwrap();
    let growing = with_cutoff(random, Cutoff::Luby(1), Restarts::Unlimited);
    assert_eq!(growing.solve(&shut, SEED).unwrap().stop(), Stop::NoSolution);
    let endless = with_cutoff(random, Cutoff::Constant(7), Restarts::Unlimited);
    let unsolvable = Problem::square(7).unwrap().with_rules(Rules::NoThreeInLine);
    let outcome = endless.solve(&unsolvable, SEED).unwrap();
    assert_eq!((outcome.stop(), outcome.steps()), (Stop::NoSolution, 7));
}

#[test]
fn a_cutoff_that_is_too_short_to_place_the_queens_is_refused() {
    let problem = Problem::square(20).unwrap().with_fixed([Square::new(3, 3)]).unwrap();
    let prepare = |value, cutoff| {
        with_cutoff(Csp::new().value(value), cutoff, Restarts::Unlimited)
            .prepare(&problem)
            .map(drop)
    };
    let refusal = prepare(ValueOrder::Random, Cutoff::Constant(18)).unwrap_err().to_string();
    assert!(refusal.contains("must be at least 19, not 18"), "{refusal}");
    assert!(prepare(ValueOrder::Random, Cutoff::Constant(19)).is_ok());
    assert!(prepare(ValueOrder::Random, Cutoff::Luby(1)).is_ok());
    assert!(prepare(ValueOrder::MinConflicts, Cutoff::Constant(5)).is_ok());
}

#[test]
fn a_fixed_order_takes_neither_parameter() {
    for n in [8, 200] {
        assert!(Csp::new().restarts(1).solve(n, SEED).is_err());
        assert!(WithCutoff::new(Box::new(Csp::new()), Cutoff::Luby(1)).solve(n, SEED).is_err());
    }
}

#[test]
fn a_trial_that_is_cut_short_has_every_queen_and_a_true_cost_above_0() {
    let plain = Problem::square(8).unwrap();
    let almost =
        [0, 4, 7, 5, 2, 6, 1].into_iter().zip(0..).map(|(row, column)| Square::new(row, column));
    let lacking_one = plain.clone().with_fixed(almost).unwrap();
    for problem in [plain.clone(), plain.with_rules(Rules::NoThreeInLine), lacking_one] {
        let steps = (0..12).map(|steps| Budget::unlimited().max_steps(steps));
        let evaluations = (0..12).map(|tens| Budget::unlimited().max_evaluations(10 * tens));
        for budget in steps.chain(evaluations) {
            for solver in every_setting().map(csp) {
                let outcome = solver.solve_within(&problem, SEED, &budget).unwrap();
                let board = outcome.board().view();
                assert_eq!(
                    (board.squares().len(), board.cost(problem.rules())),
                    (8, outcome.cost())
                );
                assert_eq!(outcome.is_solved(), outcome.cost() == 0, "{solver:?}");
                assert!(outcome.backtracks().unwrap() <= outcome.steps());
            }
        }
    }
}
