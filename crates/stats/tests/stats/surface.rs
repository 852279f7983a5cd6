//! What a surface learns from noisy trials.

use nqueens_stats::{Effort, Moments, Surface};

/// `successes` in about `work`.
fn trials(successes: u64, work: u64) -> Effort {
    let solved: Moments = (0..successes).map(|_| 1).collect();
    Effort::new(solved, [work - successes].into_iter().collect())
}

fn learnt(ordered: bool, points: &[(f64, Effort)]) -> Surface {
    let mut surface = Surface::new(vec![ordered]);
    for _ in 0..8 {
        surface.learn(points.iter().map(|&(place, trials)| (vec![place], trials)));
    }
    surface
}

#[test]
fn neighbours_see_through_a_lucky_setting() {
    let work = |place: f64| 1000.0 * (4.0 * (place - 0.3) * (place - 0.3)).exp();
    let places = (0..=10).map(|tenth| f64::from(tenth) / 10.0);
    let mut points: Vec<_> =
        places.map(|place| (place, trials(200, (200.0 * work(place)) as u64))).collect();
    points.push((0.85, trials(2, 500)));
    let surface = learnt(true, &points);
    for place in [0.05, 0.3, 0.55, 0.85] {
        let (logarithm, error) = surface.at(&[place]);
        assert!((logarithm - work(place).ln()).abs() < 0.06 && error < 0.1, "{place}");
    }
}

#[test]
fn trials_without_a_success_are_a_bound() {
    let points =
        [(0.1, trials(400, 400_000)), (0.5, trials(0, 50_000)), (0.9, trials(400, 40_000))];
    let surface = learnt(false, &points);
    let work = |place| surface.at(&[place]).0.exp();
    assert!((work(0.1) / 1000.0 - 1.0).abs() < 0.02 && (work(0.9) / 100.0 - 1.0).abs() < 0.02);
    assert!(work(0.5) > 25_000.0);
}
