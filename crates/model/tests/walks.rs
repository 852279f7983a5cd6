//! Checks the cost of every move, every list of moves and every random draw against a plain
//! recount.

use std::collections::{BTreeMap, BTreeSet};

use nqueens_board::{Placement, Problem, Rules, Size, Square};
use nqueens_model::{Anywhere, Candidates, Domain, Energy, Moves, Walk, Walker};
use nqueens_search::{Budget, Rng, Seed, Trial, Unobserved};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Any shape and rules, with up to two fixed queens and up to half the squares blocked.
fn problem(rng: &mut Rng) -> Problem {
    let size = Size::new(2 + rng.below(9), 2 + rng.below(9)).unwrap();
    let size = if rng.chance(0.5) { Size::square(size.rows()).unwrap() } else { size };
    let mut problem = Problem::new(size).with_rules(Rules::ALL[rng.below(2) as usize]);
    let fixed = rng.below(3);
    let blocked = rng.below(2) * rng.below(size.area() as u32 / 2);
    let mut square = || Square::new(rng.below(size.rows()), rng.below(size.columns()));
    let fixed: Vec<_> = (0..fixed).map(|_| square()).collect();
    problem = problem.clone().with_fixed(fixed).unwrap_or(problem);
    let blocked = (0..blocked).map(|_| square()).filter(|square| !problem.fixed().contains(square));
    problem.clone().with_blocked(blocked).unwrap()
}

fn keeps_constraints(problem: &Problem, board: &Placement) -> bool {
    let has = |square: &Square| board.squares().contains(square);
    problem.fixed().iter().all(has) && !problem.blocked().iter().any(has)
}

/// The boards one move away, straight from the definition.
fn neighbours(problem: &Problem, moves: Moves, rows: &[u32]) -> BTreeSet<Vec<u32>> {
    let strip = problem.strip();
    let squares =
        (0..rows.len()).flat_map(|column| (0..strip.rows()).map(move |row| (column, row)));
    let moved = squares.map(|(column, row)| {
        let mut moved = rows.to_vec();
        match rows.iter().position(|&other| other == row).filter(|_| moves == Moves::Swap) {
            Some(partner) => moved.swap(column, partner),
            None => moved[column] = row,
        }
        moved
    });
    moved
        .filter(|board| board != rows && keeps_constraints(problem, &strip.view(board).into()))
        .collect()
}

fn after(walker: &Walker, step: nqueens_model::Move) -> Vec<u32> {
    let mut rows = walker.rows().to_vec();
    walker.targets(step).for_each(|square| rows[square.column as usize] = square.row);
    rows
}

fn energy(problem: &Problem, energy: Energy, board: Placement) -> i64 {
    let queens = board.squares();
    let cost = board.view().cost(problem.rules());
    let attacked = queens.iter().filter(|queen| queens.iter().any(|other| queen.attacks(*other)));
    match energy {
        Energy::Attacked => {
            (attacked.count() as u64 + cost - board.view().cost(Rules::Classic)) as i64
        }
        _ => cost as i64,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_scan_lists_each_neighbour_once_at_its_cost(seed: u64, swaps: bool, is_greedy: bool) {
        let mut rng = Rng::new(Seed::new(seed));
        let budget = Budget::unlimited();
        let problem = problem(&mut rng);
        let moves = if swaps { Moves::Swap } else { Moves::Shift };
        let domain = Domain::new(&problem, moves).unwrap();
        let mut walker = Walker::new(&domain);
        let mut best = Candidates::of_best();
        let mut trial = Trial::new(&problem, Seed::new(seed), &budget, Unobserved);
        let started = if is_greedy { walker.start_greedily(&mut trial) } else { walker.start(&mut trial) };
        prop_assume!(started.is_ok() && !domain.is_ruled_out());
        let cost = |rows: &[u32]| problem.strip().view(rows).cost(problem.rules()) as i64;
        for _ in 0..8 {
            prop_assert!(keeps_constraints(&problem, &walker.board().into()));
            let now = cost(walker.rows());
            let mut listed = Vec::new();
            let mut count = 0;
            prop_assert_eq!(walker.cost() as i64, now);
            for queen in 0..walker.queens() {
                for (index, change) in walker.changes(queen).to_vec().into_iter().enumerate() {
                    let step = walker.listed(queen, index);
                    count += 1;
                    for target in walker.targets(step) {
                        prop_assert_eq!(walker.move_to(target), Some(step));
                    }
                    if change != Walker::CLOSED {
                        prop_assert_eq!(now + i64::from(change), cost(&after(&walker, step)));
                        listed.push(after(&walker, step));
                    }
                }
            }
            listed.sort();
            prop_assert_eq!(count, walker.moves());
            prop_assert!(listed.iter().eq(&neighbours(&problem, moves, walker.rows())));

            let least = listed.iter().map(|rows| cost(rows)).min();
            let change = best.scan(&mut walker, &mut trial).unwrap();
            prop_assert_eq!(change.map(|change| now + i64::from(change)), least);
            let ties = listed.iter().filter(|rows| Some(cost(rows)) == least);
            let chosen: BTreeSet<_> = (0..ties.clone().count() as u64)
                .map(|rank| {
                    let step = best.nth(&mut walker, rank);
                    after(&walker, step)
                })
                .collect();
            prop_assert!(ties.eq(&chosen));

            if let Some((step, change)) = walker.sample(&mut rng) {
                walker.take(step);
                prop_assert_eq!(cost(walker.rows()), now + change);
            }
        }
    }

    #[test]
    fn a_move_to_anywhere_changes_the_energy_as_it_says(seed: u64, pairs: bool) {
        let mut rng = Rng::new(Seed::new(seed));
        let budget = Budget::unlimited();
        let kind = if pairs { Energy::Pairs } else { Energy::Attacked };
        let problem = problem(&mut rng);
        let problem = problem.clone().with_queens(2 + rng.below(9)).unwrap_or(problem);
        let mut walk = Anywhere::new(&problem, kind).unwrap();
        let mut trial = Trial::new(&problem, Seed::new(seed), &budget, Unobserved);
        for _ in 0..2 {
            let moves = if walk.start(&mut trial).is_ok() && !walk.is_ruled_out() { 20 } else { 0 };
            for _ in 0..moves {
                let before = energy(&problem, kind, walk.board().into());
                let (step, change) = walk.sample(&mut rng).unwrap();
                walk.take(step);
                prop_assert_eq!(energy(&problem, kind, walk.board().into()) - before, change);
                prop_assert_eq!(walk.cost(), walk.board().cost(problem.rules()));
                prop_assert!(keeps_constraints(&problem, &walk.board().into()));
            }
        }
    }
}

/// Asserts that `draw` gives just `outcomes` different values, equally often.
#[track_caller]
fn assert_uniform(outcomes: u64, mut draw: impl FnMut(&mut Rng) -> String) {
    let mut rng = Rng::new(Seed::new(1));
    let mut seen = BTreeMap::new();
    (0..2500 * outcomes).for_each(|_| *seen.entry(draw(&mut rng)).or_insert(0) += 1);
    assert_eq!(seen.len() as u64, outcomes);
    assert!(seen.values().all(|count| (2275..=2725).contains(count)), "{seen:?}");
}

#[track_caller]
fn assert_proposals_uniform(mut walk: impl Walk, problem: &Problem, moves: u64) {
    let budget = Budget::unlimited();
    let mut start =
        |seed| walk.start(&mut Trial::new(problem, Seed::new(seed), &budget, Unobserved));
    assert!((0..).any(|seed| start(seed).is_ok()));
    assert_eq!(walk.moves(), moves);
    assert_uniform(moves, |rng| {
        let (step, _) = walk.sample(rng).unwrap();
        let mut squares: Vec<_> =
            format!("{:?}", walk.describe(step)).split("Square").map(str::to_owned).collect();
        // A swap is the same whichever queen is named first.
        if squares[0].starts_with("Swap") {
            squares.iter_mut().for_each(|text| text.retain(|letter| letter.is_ascii_digit()));
            squares.sort();
        }
        squares.concat()
    });
}

#[test]
fn every_move_is_proposed_equally_often() {
    let tall = Problem::new(Size::new(6, 4).unwrap()).with_fixed([Square::new(1, 2)]).unwrap();
    let square = Problem::square(5).unwrap();
    for (problem, moves, count) in
        [(&tall, Moves::Shift, 15), (&tall, Moves::Swap, 9), (&square, Moves::Swap, 10)]
    {
        assert_proposals_uniform(
            Walker::new(&Domain::new(problem, moves).unwrap()),
            problem,
            count,
        );
    }
    let blocked = tall.with_blocked([Square::new(0, 0)]).unwrap();
    assert_proposals_uniform(Anywhere::new(&blocked, Energy::Pairs).unwrap(), &blocked, 57);
}

#[test]
fn starts_are_uniform_over_the_domain() {
    let fixed = Problem::square(4).unwrap().with_fixed([Square::new(1, 0)]).unwrap();
    let blocked = [(0, 1), (2, 1), (1, 3)].map(|(row, column)| Square::new(row, column));
    for (problem, moves, boards) in [
        (Problem::square(4).unwrap(), Moves::Swap, 24),
        (fixed.clone(), Moves::Swap, 6),
        (fixed.with_blocked(blocked).unwrap(), Moves::Shift, 24),
    ] {
        let domain = Domain::new(&problem, moves).unwrap();
        let mut rows = [0; 4];
        assert_uniform(boards, |rng| {
            domain.draw(rng, &mut rows);
            format!("{rows:?}")
        });
    }
}

#[test]
fn a_domain_is_ruled_out_just_when_the_queens_cannot_each_have_a_row() {
    let mut rng = Rng::new(Seed::new(1));
    let boards = (0..256).map(|code| [code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6]);
    let permutations: Vec<_> = boards.filter(|rows| BTreeSet::from(*rows).len() == 4).collect();
    for blocks in 0..=u16::MAX {
        let squares =
            (0..16).filter(|bit| blocks >> bit & 1 == 1).map(|bit| Square::new(bit / 4, bit % 4));
        let problem = Problem::square(4).unwrap().with_blocked(squares).unwrap();
        let is_open = |rows: &[u32; 4]| {
            (0..4).all(|column| blocks >> (4 * rows[column] + column as u32) & 1 == 0)
        };
        let domain = Domain::new(&problem, Moves::Swap).unwrap();
        let mut rows = [0; 4];
        assert_eq!(domain.is_ruled_out(), !permutations.iter().any(is_open), "{blocks:#x}");
        domain.draw(&mut rng, &mut rows);
        assert!(permutations.contains(&rows) && (domain.is_ruled_out() || is_open(&rows)));
    }
}
