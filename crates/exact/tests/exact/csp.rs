//! The constraint ladder, against reference steps, a textbook twin and brute force.

mod restarts;
mod textbook;

use nqueens_board::{Problem, Rules, Size, Square};
use nqueens_exact::{Csp, Inference, ValueOrder, VariableOrder};
use nqueens_search::{Budget, Change, Detail, Event, Seed, Solver, Stop};
use proptest::prelude::*;
use textbook::Textbook;

use crate::support;

const SEED: Seed = Seed::new(0);

type Settings = (Inference, VariableOrder, ValueOrder);

fn every_setting() -> impl Iterator<Item = Settings> {
    [Inference::None, Inference::Forward, Inference::Mac].into_iter().flat_map(|inference| {
        [VariableOrder::First, VariableOrder::Mrv, VariableOrder::Random].into_iter().flat_map(
            move |variable| {
                [ValueOrder::First, ValueOrder::Lcv, ValueOrder::Random, ValueOrder::MinConflicts]
                    .map(|value| (inference, variable, value))
            },
        )
    })
}

fn csp((inference, variable, value): Settings) -> Csp {
    Csp::new().inference(inference).variable(variable).value(value)
}

fn assert_follows_the_textbook(problem: &Problem, settings: Settings) {
    let twin = Textbook::search(problem, settings, SEED);
    let mut steps = Vec::new();
    let mut observer = |event: &Event<'_>| {
        let queen = match event.change {
            Change::Start => return,
            Change::Place(queen) | Change::Move(_, queen) => queen,
            // A queen that stays is not named, but the board must have it.
            _ => event.board.squares().find(|&queen| queen == twin.steps[steps.len()].0).unwrap(),
        };
        if settings.2 == ValueOrder::MinConflicts {
            assert_eq!(event.cost, event.board.cost(problem.rules()));
        }
        steps.push((queen, event.evaluations));
    };
    let mut runner = csp(settings).prepare(problem).unwrap();
    let result = runner.run(SEED, &Budget::unlimited(), Some(&mut observer));
    assert_eq!(steps, twin.steps, "{problem}, {settings:?}");
    assert_eq!((result.stop == Stop::Solved, result.evaluations), (twin.is_solved, twin.checks));
    assert_eq!(result.backtracks, Some(twin.backtracks));
    assert_eq!(runner.run(SEED, &Budget::unlimited(), None), result);
}

#[test]
fn steps_and_solutions_are_the_reference_ones() {
    let mut reader = csv::Reader::from_reader(&include_bytes!("../data/csp-steps.csv")[..]);
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(records.len(), 35);
    for record in records {
        let is_named = |(inference, variable, _): &Settings| {
            format!("csp:inference={inference:?}:variable={variable:?}").to_lowercase() == record[1]
        };
        let solver = csp(every_setting().find(is_named).unwrap());
        let outcome = solver.solve(record[0].parse::<u32>().unwrap(), SEED).unwrap();
        let rows: Vec<_> = outcome.board().squares().iter().map(|at| at.row.to_string()).collect();
        assert_eq!([outcome.steps().to_string(), rows.join(" ")], [&record[2], &record[3]]);
    }
}

#[test]
fn open_boards_take_the_steps_and_checks_of_the_textbook() {
    let sizes =
        (1..=12).map(|n| (n, n)).chain([(32, 6), (5, 33), (64, 4), (4, 128), (129, 5), (4, 300)]);
    for (rows, columns) in sizes {
        for &rules in Rules::ALL {
            let problem = Problem::new(Size::new(rows, columns).unwrap()).with_rules(rules);
            every_setting().for_each(|settings| assert_follows_the_textbook(&problem, settings));
        }
    }
}

#[test]
fn a_thousand_queens_are_solved() {
    let informed = Csp::new().value(ValueOrder::MinConflicts).variable(VariableOrder::Random);
    let outcome = informed.solve(1000, SEED).unwrap();
    assert!(outcome.is_solved() && outcome.steps() < 100, "{}", outcome.steps());

    let most_constrained = Csp::new().variable(VariableOrder::Mrv).value(ValueOrder::Random);
    let outcome = most_constrained.solve(1000, SEED).unwrap();
    assert!(outcome.is_solved());
    assert_eq!(outcome.backtracks(), Some(outcome.steps() - 1000));

    let refusal = informed.solve(Csp::MAX_SIDE + 1, SEED).unwrap_err().to_string();
    assert!(refusal.contains("limit is 1024"), "{refusal}");
}

#[test]
fn large_boards_take_the_steps_and_checks_of_the_textbook() {
    for problem in support::nearly_full_boards()
        .filter(|problem| problem.queens() == problem.size().shorter_side())
    {
        every_setting().for_each(|settings| assert_follows_the_textbook(&problem, settings));
    }
}

#[test]
fn arc_consistency_leaves_fewer_squares_open_than_forward_checking() {
    let open_after_first_queen = |inference| {
        let problem = Problem::square(4).unwrap().with_blocked([Square::new(0, 0)]).unwrap();
        let mut squares = Vec::new();
        let mut observer = |event: &Event<'_>| {
            if let (1, Some(Detail::Open(open))) = (event.steps, event.detail) {
                squares.extend(open.iter().map(|at| (at.column, at.row)));
            }
        };
        let mut runner = Csp::new().inference(inference).prepare(&problem).unwrap();
        runner.run(SEED, &Budget::unlimited(), Some(&mut observer));
        squares
    };
    let forward = [(1, 3), (2, 0), (2, 2), (3, 0), (3, 2), (3, 3)];
    assert_eq!(open_after_first_queen(Inference::Forward), forward);
    assert_eq!(open_after_first_queen(Inference::Mac), [(1, 3), (2, 0), (3, 2)]);
}

proptest! {
    #![proptest_config(support::config(1000))]

    #[test]
    fn every_setting_agrees_with_brute_force_and_the_textbook(problem in support::problems()) {
        if problem.queens() < problem.size().shorter_side() {
            let refusal = Csp::new().solve(&problem, SEED).unwrap_err().to_string();
            prop_assert!(refusal.contains("every column a queen"));
            return Ok(());
        }
        let all = support::brute_force(&problem);
        let stop = if all.is_empty() { Stop::NoSolution } else { Stop::Solved };
        let is_start_legal = nqueens_board::BoardView::anywhere(problem.size(), problem.fixed())
            .cost(problem.rules()) == 0;
        for settings in every_setting() {
            let outcome = csp(settings).solve(&problem, SEED).unwrap();
            prop_assert_eq!(outcome.stop(), stop);
            prop_assert_eq!(outcome.is_solved(), all.contains(outcome.board()));
            let cost = outcome.board().view().cost(problem.rules());
            prop_assert_eq!(outcome.cost(), cost);
            if is_start_legal {
                assert_follows_the_textbook(&problem, settings);
            }
        }
    }
}
