//! The random streams are part of the file format: a stored seed must replay for good.

use std::collections::HashSet;

use nqueens_board::{Problem, Rules};
use nqueens_search::{Rng, Seed};

#[test]
fn streams_are_pinned() {
    let mut rng = Rng::new(Seed::new(7));
    let mut rows = [0; 10];
    let mut order = [0, 1, 2, 3, 4];
    rng.fill_below(10, &mut rows);
    rng.shuffle(&mut order);
    let drawn = format!("{rows:?} {order:?} {} {} {}", rng.bits(), rng.below(1000), rng.unit());
    assert_eq!(
        drawn,
        "[0, 5, 5, 3, 6, 0, 4, 3, 1, 7] [4, 0, 2, 1, 3] 13353728918970868608 329 0.9823226512122432"
    );
    let seeds = Seed::new(1).trials(&Problem::square(8).unwrap());
    assert_eq!([0, 1].map(|trial| seeds(trial).get()), [284886873581503, 23356768049555]);
}

#[test]
fn trial_seeds_are_distinct_and_short() {
    let classic = Problem::square(8).unwrap();
    let problems = [
        classic.clone().with_rules(Rules::NoThreeInLine),
        classic.clone().with_queens(7).unwrap(),
        Problem::square(9).unwrap(),
        classic,
    ];
    let mut seen = HashSet::new();
    for problem in &problems {
        for seed in
            [0, 1].into_iter().flat_map(|base| (0..10_000).map(Seed::new(base).trials(problem)))
        {
            assert!(seed.get() < 10_u64.pow(15) && seen.insert(seed));
        }
    }
}

#[test]
fn neighbours_from_one_draw_are_uniform_and_independent() {
    let mut rng = Rng::new(Seed::new(1));
    let mut rows = [0; 8];
    let mut counts = [0.0_f64; 100];
    for _ in 0..100_000 {
        rng.fill_below(10, &mut rows);
        counts[(rows[6] * 10 + rows[7]) as usize] += 1.0;
    }
    let chi_squared: f64 = counts.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < 148.2, "{chi_squared} is past the 99.9th percentile for 99 degrees");
}
