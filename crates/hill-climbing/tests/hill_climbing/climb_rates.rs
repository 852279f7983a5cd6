//! Checks the success rates and steps of sampled trials against exact values and large samples.

use std::collections::HashMap;

use nqueens_board::{Board, Problem};
use nqueens_hill_climbing::{HillClimb, Moves, Order, Pick, RandomNeighbour};
use nqueens_search::{Budget, Restarts, Run, Seed, Solver, Stop};

/// Standard errors allowed. All the comparisons together would exceed it for one seed in 200.
const TOLERANCE: f64 = 4.5;

#[derive(Debug)]
struct Row(HashMap<String, String>);

impl Row {
    fn all(table: &str) -> Vec<Self> {
        let rows = csv::Reader::from_reader(table.as_bytes()).into_deserialize();
        rows.map(|row| Self(row.unwrap())).collect()
    }

    fn get(&self, column: &str) -> Option<f64> {
        self.0[column].parse().ok()
    }

    fn problem(&self) -> Problem {
        Problem::square(self.0["n"].parse().unwrap()).unwrap()
    }

    fn climber(&self) -> HillClimb {
        let climber = match self.0["algorithm"].as_str() {
            "steepest" | "sideways-move" => HillClimb::steepest(),
            "steepest:order=top-down" => HillClimb::steepest().order(Order::TopDown),
            "random-best" => HillClimb::random_best(),
            "stochastic" => HillClimb::stochastic(),
            "first-choice" => HillClimb::first_choice(),
            "first-choice:order=top-down" => HillClimb::first_choice().order(Order::TopDown),
            "random-restart" | "random-restart-sways-move" => {
                HillClimb::steepest().restarts(Restarts::Unlimited)
            }
            other => panic!("unknown algorithm {other}"),
        };
        climber.sideways(self.0["sideways"].parse().unwrap())
    }

    fn sample(&self, climber: impl Solver, trials: u64) -> Vec<Run> {
        let problem = self.problem();
        let mut runner = climber.prepare(&problem).unwrap();
        let budget = Budget::unlimited();
        let seeds = (0..trials).map(Seed::new(1).trials(&problem));
        seeds.map(|seed| runner.run(seed, &budget, None)).collect()
    }

    #[track_caller]
    fn assert_rate(&self, runs: &[Run]) {
        let rate = self.get("success_rate").unwrap();
        let trials = runs.len() as f64;
        let successes = runs.iter().filter(|run| run.stop == Stop::Solved).count() as f64;
        let allowed = TOLERANCE * (trials * rate * (1.0 - rate)).sqrt();
        assert!((successes - trials * rate).abs() <= allowed, "{successes} of {trials}: {self:?}");
    }

    /// Skips a column that is empty, or an outcome too rare for its mean to be near normal.
    #[track_caller]
    fn assert_mean(&self, column: &str, values: impl Iterator<Item = u64>) {
        let values: Vec<f64> = values.map(|value| value as f64).collect();
        let count = values.len() as f64;
        let Some(expected) = self.get(column) else { return };
        if count < 100.0 {
            return;
        }
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        // A mean of zeros still has the uncertainty of one event.
        let allowed = TOLERANCE * (variance / count).sqrt().max(1.0 / count);
        assert!((mean - expected).abs() <= allowed, "{column} is {mean}: {self:?}");
    }
}

fn steps(runs: &[Run], solved: bool) -> impl Iterator<Item = u64> {
    runs.iter().filter(move |run| (run.stop == Stop::Solved) == solved).map(|run| run.steps)
}

fn exact_rows() -> Vec<Row> {
    let rows = Row::all(include_str!("../data/exact-rates.csv"));
    assert_eq!(rows.len(), 96);
    rows
}

fn assert_single_attempts(row: &Row, climber: HillClimb) {
    let runs = row.sample(climber, 20_000);
    row.assert_rate(&runs);
    row.assert_mean("steps_success_mean", steps(&runs, true));
    row.assert_mean("steps_failure_mean", steps(&runs, false));
}

#[test]
fn single_attempts_match_every_exact_row() {
    for row in exact_rows() {
        assert_single_attempts(&row, row.climber());
    }
}

#[test]
fn swaps_and_random_neighbours_match_every_exact_row() {
    let rows = Row::all(include_str!("../data/more-exact-rates.csv"));
    assert_eq!(rows.len(), 26);
    for row in rows {
        let (name, limit) = row.0["config"].rsplit_once('=').unwrap();
        let limit: u32 = limit.parse().unwrap();
        let swapping =
            |pick| row.sample(HillClimb::new(pick).moves(Moves::Swap).sideways(limit), 20_000);
        let runs = match name {
            "steepest:moves=swap:sideways" => swapping(Pick::Steepest),
            "random-best:moves=swap:sideways" => swapping(Pick::RandomBest),
            "stochastic:moves=swap:sideways" => swapping(Pick::Stochastic),
            "first-choice:moves=swap:sideways" => swapping(Pick::FirstChoice),
            "random-neighbour:patience" => {
                row.sample(RandomNeighbour::new().patience(limit.into()), 100_000)
            }
            other => panic!("unknown algorithm {other}"),
        };
        row.assert_rate(&runs);
        row.assert_mean("moves_success_mean", steps(&runs, true));
    }
}

#[test]
fn restarts_match_every_exact_row() {
    for row in exact_rows() {
        let runs = row.sample(row.climber().restarts(Restarts::Unlimited), 3000);
        assert!(runs.iter().all(|run| run.stop == Stop::Solved));
        row.assert_mean("expected_restarts", runs.iter().map(|run| run.restarts));
        row.assert_mean("expected_steps_with_restarts", steps(&runs, true));
    }
}

#[test]
fn a_random_order_climbs_as_a_random_pick_does() {
    for row in exact_rows().iter().filter(|row| row.0["n"] == "8") {
        let ordered = match row.0["algorithm"].as_str() {
            "random-best" => HillClimb::steepest(),
            "stochastic" => HillClimb::first_choice(),
            _ => continue,
        };
        let limit = row.climber().sideways_limit();
        assert_single_attempts(row, ordered.order(Order::Random).sideways(limit));
    }
}

#[test]
fn fixed_orders_match_to_the_digit_over_every_start() {
    for row in exact_rows().iter().filter(|row| !row.climber().picks_at_random()) {
        let n @ ..=5 = row.problem().queens() else { continue };
        let climb_from = |index: u32| {
            let start = Board::new((0..n).map(|column| index / n.pow(column) % n).collect());
            let problem = row.problem().with_start(start.unwrap().view()).unwrap();
            row.climber().prepare(&problem).unwrap().run(Seed::new(0), &Budget::unlimited(), None)
        };
        let runs: Vec<Run> = (0..n.pow(n)).map(climb_from).collect();
        let successes = steps(&runs, true).count() as f64;
        let mean_steps = steps(&runs, true).sum::<u64>() as f64 / successes;
        assert_eq!(format!("{:.8}", successes / runs.len() as f64), row.0["success_rate"]);
        assert_eq!(format!("{mean_steps:.6}"), row.0["steps_success_mean"]);
    }
}

/// These samples follow biqar/puzzle-solver, which counts a failed attempt's last scan as a step.
#[test]
fn ten_queens_match_the_large_samples() {
    let rows = Row::all(include_str!("../data/published.csv"));
    assert_eq!(rows.len(), 7);
    for row in rows {
        // A fiftieth of their trials, so that their own error is negligible beside ours.
        let runs = row.sample(row.climber(), row.get("trials").unwrap() as u64 / 50);
        row.assert_rate(&runs);
        row.assert_mean("steps_success_mean", steps(&runs, true));
        row.assert_mean("steps_failure_mean", steps(&runs, false).map(|steps| steps + 1));
        row.assert_mean("steps_mean", runs.iter().map(|run| run.steps + run.restarts));
        row.assert_mean("restarts_mean", runs.iter().map(|run| run.restarts));
    }
}
