//! Tests every algorithm against brute force, with every choice and on every kind of problem.

use nqueens_board::{BoardView, Problem, Rules, Size, Square};
use nqueens_search::{Budget, Change, Event, Rng, Seed, SolverError, Stop};

use crate::{Config, Registry};

/// Tries every set of squares that extends `queens` with later ones and has no fault.
fn is_solvable(problem: &Problem, queens: &mut Vec<Square>, first: u32) -> bool {
    let size = problem.size();
    let board = BoardView::anywhere(size, queens);
    if board.cost(problem.rules()) > 0 || queens.len() == problem.queens() as usize {
        return problem.is_solved_by(board);
    }
    (first..size.area() as u32).any(|index| {
        queens.push(Square::new(index / size.columns(), index % size.columns()));
        let is_found = is_solvable(problem, queens, index + 1);
        queens.pop();
        is_found
    })
}

/// Each shape under both rules: plain, with fixed queens, with blocked squares, and with both.
fn problems() -> Vec<Problem> {
    let mut rng = Rng::new(Seed::new(1));
    let mut problems = Vec::new();
    for (rows, columns, queens) in
        [(4, 4, 4), (5, 5, 5), (6, 6, 6), (6, 4, 4), (4, 6, 4), (5, 5, 3)]
    {
        let plain = Problem::new(Size::new(rows, columns).unwrap()).with_queens(queens).unwrap();
        for &rules in Rules::ALL {
            for (fixed, blocked) in [(0, 0), (1, 0), (2, 0), (0, 5), (0, 12), (1, 4)] {
                let mut draw = |count| -> Vec<_> {
                    (0..count).map(|_| Square::new(rng.below(rows), rng.below(columns))).collect()
                };
                let problem = plain.clone().with_rules(rules).with_fixed(draw(fixed));
                problems.extend(problem.and_then(|problem| problem.with_blocked(draw(blocked))));
            }
        }
    }
    problems
}

/// Each algorithm with each kind of move or encoding, and then with each other word of a parameter.
fn configs(registry: &Registry) -> Vec<Config<'_>> {
    let mut texts = Vec::new();
    for algorithm in &registry.algorithms {
        let words = algorithm.parameters.iter().flat_map(|parameter| {
            parameter.choices().iter().map(|word| format!(":{}={word}", parameter.name))
        });
        let words: Vec<_> = words.filter(|word| !word.starts_with(":goal")).collect();
        for name in &algorithm.names {
            let is_preset = name.name != algorithm.own_name();
            for kind in ["", ":moves=shift", ":moves=swap", ":encoding=permutation"] {
                if !is_preset {
                    texts.extend(words.iter().map(|word| format!("{}{kind}{word}", name.name)));
                }
                texts.push(format!("{}{kind}", name.name));
            }
        }
    }
    let mut configs: Vec<_> = texts.iter().filter_map(|text| registry.config(text).ok()).collect();
    for config in configs.iter_mut().filter(|config| config.value("restarts").is_some()) {
        config.fix("restarts", "unlimited").unwrap();
    }
    configs.sort_by_cached_key(ToString::to_string);
    configs.dedup_by_key(|config| config.to_string());
    configs
}

fn assert_agrees(config: &Config<'_>, problem: &Problem, is_solvable: bool) {
    let case = format!("{config} on {problem:?}");
    // Without a cutoff, backtracking in a random order is still an exact search.
    let is_local = config.value("restarts").is_some() && !config.is_conditional("restarts");
    let solver = match config.solver(problem) {
        Ok(solver) => solver,
        Err(SolverError::Setting { name: "crossover" | "mutation", .. }) => return,
        Err(refusal) => {
            let must_choose_lines = problem.is_constrained() && problem.queens() == 3;
            return assert!(!is_local || must_choose_lines, "{case}: {refusal}");
        }
    };
    let mut runner = solver.prepare(problem).unwrap();
    let mut events = Vec::new();
    let mut observer = |event: &Event<'_>| {
        if is_local && events.len() < 20 {
            events.push((event.change, event.cost, event.board.squares().collect::<Vec<_>>()));
        }
    };
    let budget = Budget::unlimited().max_evaluations(if is_solvable { 20_000 } else { 500 });
    let budget = if is_local { budget } else { Budget::unlimited() };
    let mut run = runner.run(Seed::new(1), &budget, Some(&mut observer));
    assert_eq!(runner.run(Seed::new(1), &budget, None), run, "{case}");
    // A given budget can become one long attempt, which may be unlucky.
    for seed in 2..50 {
        if is_solvable && run.stop != Stop::Solved {
            run = runner.run(Seed::new(seed), &budget, None);
        }
    }
    assert_eq!(run.stop == Stop::Solved, is_solvable, "{case}: {run:?}");
    assert!(!is_solvable || problem.is_solved_by(runner.board()), "{case}");
    assert!(!is_local || is_solvable || run.cost > 0, "{case}");
    assert!(is_local || is_solvable || run.stop == Stop::NoSolution, "{case}");

    assert!(!is_local || events[0].0 == Change::Start, "{case}");
    for (_, cost, queens) in events {
        assert_eq!(
            cost,
            BoardView::anywhere(problem.size(), &queens).cost(problem.rules()),
            "{case}"
        );
        assert!(problem.fixed().iter().all(|queen| queens.contains(queen)), "{case}");
        let is_blocked = |queen| problem.blocked().contains(queen);
        assert!(run.stop == Stop::NoSolution || !queens.iter().any(is_blocked), "{case}");
    }
}

#[test]
fn each_algorithm_solves_just_what_can_be_solved() {
    let registry = Registry::standard();
    let configs = configs(&registry);
    let mut constrained = [0, 0];
    for problem in problems() {
        let is_solvable = is_solvable(&problem, &mut Vec::new(), 0);
        constrained[usize::from(is_solvable)] += u32::from(problem.is_constrained());
        for config in &configs {
            assert_agrees(config, &problem, is_solvable);
        }
    }
    assert!(configs.len() > 80 && constrained.iter().all(|&count| count >= 10), "{constrained:?}");
}
