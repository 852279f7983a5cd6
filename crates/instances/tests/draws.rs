//! Each family keeps its rule, and draws with the chances that the rule gives.

use std::collections::HashMap;

use nqueens_board::{Problem, Size, Square};
use nqueens_instances::{Family, Generator, GeneratorError};
use nqueens_search::{Rng, Seed};

fn draws(size: &str, family: Family, count: u64, trials: u64) -> impl Iterator<Item = Problem> {
    let generator = Generator::new(&Problem::new(size.parse().unwrap()), family, count).unwrap();
    (0..trials).map(move |seed| generator.draw(Seed::new(seed)))
}

fn squares(size: Size) -> impl Iterator<Item = Square> {
    (0..size.rows())
        .flat_map(move |row| (0..size.columns()).map(move |column| Square::new(row, column)))
}

fn fewest_open(instance: &Problem) -> usize {
    let size = instance.size();
    let open: Vec<_> =
        squares(size).filter(|square| !instance.blocked().contains(square)).collect();
    let rows = (0..size.rows()).map(|row| open.iter().filter(|square| square.row == row).count());
    let columns = (0..size.columns())
        .map(|column| open.iter().filter(|square| square.column == column).count());
    rows.chain(columns).min().unwrap()
}

#[track_caller]
fn assert_chance(hits: usize, trials: u64, chance: f64) {
    let expected = trials as f64 * chance;
    let error = (expected * (1.0 - chance)).sqrt();
    assert!((hits as f64 - expected).abs() <= 4.5 * error, "{hits}, not {expected}");
}

#[test]
fn blocked_squares_leave_every_line_open() {
    for (size, count) in [("1", 0), ("4", 12), ("8", 50), ("5x9", 33), ("9x5", 1)] {
        for instance in draws(size, Family::Blocked, count, 100) {
            assert_eq!(instance.blocked().len() as u64, count);
            assert!(fewest_open(&instance) >= 1);
        }
    }
}

#[test]
fn every_set_of_blocked_squares_is_as_likely() {
    let mut seen = HashMap::new();
    for instance in draws("3x4", Family::Blocked, 2, 20_000) {
        *seen.entry(instance).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), 66);
    seen.into_values().for_each(|hits| assert_chance(hits, 20_000, 1.0 / 66.0));
}

#[test]
fn diagonals_are_whole_and_leave_four_squares_in_every_line() {
    for (size, count) in [("5", 1), ("10", 12), ("7x12", 6), ("12x7", 6), ("20", 39)] {
        for instance in draws(size, Family::Diagonals, count, 20) {
            let is_blocked = |square: Square| instance.blocked().contains(&square);
            let is_on_whole = |queen: Square, slope: i64| {
                let line = |it: Square| i64::from(it.row) + slope * i64::from(it.column);
                squares(instance.size())
                    .filter(|&square| line(square) == line(queen))
                    .all(is_blocked)
            };
            assert!(!instance.blocked().is_empty() && fewest_open(&instance) >= 4);
            assert!(
                instance
                    .blocked()
                    .iter()
                    .all(|&square| is_on_whole(square, 1) || is_on_whole(square, -1))
            );
        }
    }
}

#[test]
fn each_queen_is_uniform_over_the_squares_that_are_left() {
    let size = Size::new(4, 5).unwrap();
    let left_by = |queen: Square| {
        squares(size).filter(|&square| square != queen && !square.attacks(queen)).count()
    };
    let mut seen = HashMap::new();
    for instance in draws("4x5", Family::Fixed, 2, 50_000) {
        *seen.entry(instance).or_insert(0) += 1;
    }
    assert_eq!(2 * seen.len(), squares(size).map(left_by).sum::<usize>());
    for (instance, hits) in seen {
        let orders = instance.fixed().iter().map(|&first| 1.0 / 20.0 / left_by(first) as f64);
        assert_chance(hits, 50_000, orders.sum());
    }
}

#[test]
fn dead_ends_are_drawn_again() {
    for (size, count) in [("6", 6), ("30", 29), ("100000", 50_000)] {
        assert!(
            draws(size, Family::Fixed, count, 3)
                .all(|instance| instance.fixed().len() as u64 == count)
        );
    }
}

#[test]
fn an_instance_says_nothing_of_a_solvers_random_numbers() {
    let instances = (0..).zip(draws("8x1", Family::Fixed, 1, 4000));
    let is_echoed = |(seed, instance): &(u64, Problem)| {
        instance.fixed()[0].row == Rng::new(Seed::new(*seed)).below(8)
    };
    assert_chance(instances.filter(is_echoed).count(), 4000, 1.0 / 8.0);
}

#[test]
fn a_count_out_of_reach_is_refused() {
    for (n, family, count, refusal) in [
        (8, Family::Fixed, 9, GeneratorError::Impossible(8)),
        (8, Family::Blocked, 57, GeneratorError::Impossible(56)),
        (4, Family::Diagonals, 1, GeneratorError::Impossible(0)),
        (3, Family::Fixed, 3, GeneratorError::Unreached),
        (100_000, Family::Fixed, 100_000, GeneratorError::Unreached),
        (40, Family::Blocked, 1560, GeneratorError::Unreached),
        (10, Family::Diagonals, 30, GeneratorError::Unreached),
        (1_000_000_000, Family::Fixed, 1, GeneratorError::TooLarge),
        (100_000, Family::Diagonals, 101, GeneratorError::TooLarge),
    ] {
        let generator = Generator::new(&Problem::square(n).unwrap(), family, count);
        assert_eq!(generator.err(), Some(refusal), "{count} {family:?} at {n}");
    }
}
