//! Tabu search against its definition.

use nqueens_metaheuristics::{
    Budget, Event, Moves, Problem, Rules, Seed, Size, Solver, Square, Stop, Tabu,
};

fn neighbours(board: &[u32], rows: u32, moves: Moves) -> Vec<Vec<u32>> {
    let squares = (0..board.len()).flat_map(|column| (0..rows).map(move |row| (column, row)));
    let moved = squares.filter(|&(column, row)| board[column] != row).map(|(column, row)| {
        let mut moved = board.to_vec();
        match board.iter().position(|&other| other == row).filter(|_| moves == Moves::Swap) {
            Some(partner) => moved.swap(column, partner),
            None => moved[column] = row,
        }
        moved
    });
    moved.collect()
}

#[test]
fn each_step_is_a_best_move_that_is_not_tabu_or_beats_the_best_so_far() {
    let mut worse_moves = 0;
    let mut tabu_moves = 0;
    for (seed, tenure) in (0..240).zip([0, 1, 3, 9, 30].into_iter().cycle()) {
        let moves = [Moves::Shift, Moves::Swap][seed % 2];
        let rules = Rules::ALL[seed / 2 % 2];
        let problem = Problem::new(Size::new(10 + seed as u32 % 3, 10).unwrap()).with_rules(rules);
        let cost = |board: &[u32]| problem.strip().view(board).cost(rules);
        let mut boards: Vec<Vec<u32>> = Vec::new();
        let mut observer = |event: &Event<'_>| {
            boards.push(event.board.squares().map(|Square { row, .. }| row).collect());
        };
        let mut runner =
            Tabu::new().moves(moves).tenure(tenure as u64).patience(20).prepare(&problem).unwrap();
        runner.run(Seed::new(seed as u64), &Budget::unlimited(), Some(&mut observer));

        for step in 1..boards.len() {
            let past = &boards[..step];
            let now = &boards[step - 1];
            let record = past.iter().map(|board| cost(board)).min().unwrap();
            let is_tabu = |next: &[u32]| {
                let goes_back = |old: &Vec<u32>| {
                    (0..10).any(|column| next[column] != now[column] && next[column] == old[column])
                };
                past.iter().rev().skip(1).take(tenure).any(goes_back)
            };
            let mut open = neighbours(now, problem.size().rows(), moves);
            open.retain(|next| !is_tabu(next) || cost(next) < record);
            assert!(open.contains(&boards[step]), "seed {seed}, step {step}");
            assert_eq!(Some(cost(&boards[step])), open.iter().map(|next| cost(next)).min());
            worse_moves += u32::from(cost(&boards[step]) > cost(now));
            tabu_moves += u32::from(is_tabu(&boards[step]));
        }
    }
    assert!(worse_moves > 0 && tabu_moves > 0);
}

#[test]
fn the_defaults_solve_every_trial_and_cheaply() {
    for (n, trials) in (8..=40).map(|n| (n, 200)).chain([(100, 5), (200, 2)]) {
        let problem = Problem::square(n).unwrap();
        let mut runner = Tabu::new().prepare(&problem).unwrap();
        let budget = Budget::standard(&problem);
        let runs: Vec<_> =
            (0..trials).map(|seed| runner.run(Seed::new(seed), &budget, None)).collect();
        assert!(runs.iter().all(|run| run.stop == Stop::Solved), "n = {n}");
        assert!(n != 20 || runs.iter().map(|run| run.evaluations).sum::<u64>() <= 2000 * trials);
    }
}
