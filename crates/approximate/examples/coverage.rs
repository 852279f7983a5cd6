//! Measures how often the 95% interval holds the true count, over many seeds.
//!
//! `cargo run --release --example coverage [NAME…]` prints a line of CSV for each board whose name
//! begins with one of the names. Those that begin with `tight` take a few hours of processor time,
//! and the others a few minutes.

use std::error::Error;

use nqueens_approximate::{Estimator, Goal, Problem, Rules, Seed, Size, Square};
use nqueens_search::Rng;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SEEDS: u64 = 400;

/// A loose precision stops an estimate at its first interval, which is the hardest test of that
/// interval.
const LOOSE: Goal = Goal::Precision(0.5);

struct Case {
    name: &'static str,
    problem: Problem,
    goal: Goal,
    /// A published count. Without one, the board is counted here.
    solutions: Option<u128>,
}

fn cases() -> Result<Vec<Case>> {
    let case = |name, problem, goal| Case { name, problem, goal, solutions: None };
    let published =
        |name, problem, goal, count| Case { name, problem, goal, solutions: Some(count) };
    let in_line = |n| Problem::square(n).map(|problem| problem.with_rules(Rules::NoThreeInLine));
    // OEIS A000170 and A365437.
    let q_20 = 39_029_188_884;
    let q_27 = 234_907_967_154_122_528;
    Ok(vec![
        case("plain-9", Problem::square(9)?, Goal::Precision(0.05)),
        case("plain-14", Problem::square(14)?, Goal::Precision(0.05)),
        published("plain-20", Problem::square(20)?, Goal::Precision(0.03), q_20),
        published("plain-27", Problem::square(27)?, Goal::Precision(0.03), q_27),
        published("plain-27", Problem::square(27)?, LOOSE, q_27),
        case("rectangle-10x13", Problem::new(Size::new(10, 13)?), Goal::Precision(0.03)),
        case("blocked-16-25%", blocked(16, 0.25)?, Goal::Precision(0.05)),
        case("blocked-20-50%", blocked(20, 0.5)?, Goal::Precision(0.1)),
        case("blocked-20-50%", blocked(20, 0.5)?, LOOSE),
        case("completion-24-8", completion(24, 8)?, Goal::Precision(0.05)),
        case("completion-60-42", completion(60, 42)?, Goal::Precision(0.1)),
        case("tight-blocked-20-60%", blocked(20, 0.6)?, LOOSE),
        case("tight-blocked-22-55%", blocked(22, 0.55)?, LOOSE),
        case("tight-blocked-24-60%", blocked(24, 0.6)?, LOOSE),
        case("tight-blocked-24-65%", blocked(24, 0.65)?, LOOSE),
        case("tight-blocked-26-65%", blocked(26, 0.65)?, LOOSE),
        case("tight-blocked-28-70%", blocked(28, 0.7)?, Goal::Samples(2_000)),
        case("tight-no-three-12", in_line(12)?, LOOSE),
        case("tight-no-three-16", in_line(16)?, LOOSE),
        published("tight-no-three-20", in_line(20)?, LOOSE, 21_887_710),
    ])
}

/// A board on which each square is blocked with the given `chance`.
fn blocked(n: u32, chance: f64) -> Result<Problem> {
    let mut rng = Rng::new(Seed::new(1));
    let squares = (0..n * n).map(|index| Square::new(index / n, index % n));
    Ok(Problem::square(n)?.with_blocked(squares.filter(|_| rng.chance(chance)))?)
}

/// A board with some random `queens` that do not attack each other.
fn completion(n: u32, queens: usize) -> Result<Problem> {
    let mut rng = Rng::new(Seed::new(1));
    let mut fixed: Vec<Square> = Vec::new();
    while fixed.len() < queens {
        let square = Square::new(rng.below(n), rng.below(n));
        if fixed.iter().all(|&queen| queen != square && !queen.attacks(square)) {
            fixed.push(square);
        }
    }
    Ok(Problem::square(n)?.with_fixed(fixed)?)
}

fn measure(Case { name, problem, goal, solutions }: Case) -> Result<()> {
    let solutions = match solutions {
        Some(solutions) => solutions,
        None => nqueens_exact::count(&problem)?,
    };
    let truth = (solutions as f64).log10();
    let estimator = Estimator::new(problem)?;
    let mut intervals = 0;
    let mut held = 0;
    let mut samples = 0;
    for seed in 0..SEEDS {
        let estimate = estimator.estimate(goal, Seed::new(seed));
        samples += estimate.samples;
        if let Some(interval) = estimate.interval {
            intervals += 1;
            held += u64::from(interval.contains(&truth));
        }
    }
    println!("{name},{goal:?},{solutions},{SEEDS},{intervals},{held},{}", samples / SEEDS);
    Ok(())
}

fn main() -> Result<()> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    println!("board,goal,solutions,seeds,intervals,held,samples_mean");
    for case in cases()? {
        if names.is_empty() || names.iter().any(|name| case.name.starts_with(name)) {
            measure(case)?;
        }
    }
    Ok(())
}
