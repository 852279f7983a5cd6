//! Solvers that are not built in: they may change before a sweep is resumed, and may count nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use nqueens_harness::{
    Algorithm, BoardView, Budget, Error, Experiment, Observer, Problem, Registry, Run, Runner,
    Seed, Shard, Size, Solver, SolverError, Stop, Summary, Sweep, Trial, Unobserved,
};
use serde_json::Value;

use crate::common::Lab;

const SOLUTION: [u32; 4] = [1, 3, 0, 2];
const MIRRORED: [u32; 4] = [2, 0, 3, 1];
const FAILURE: [u32; 4] = [0; 4];

/// Counts nothing, and returns its `solution` for some seeds.
#[derive(Clone)]
struct Guesser {
    problem: Problem,
    solution: [u32; 4],
    percent_solved: u64,
    /// If it has one, it goes by the number of its calls and not by the seed.
    calls: Option<Arc<AtomicU64>>,
    /// If it has one, it changes its solution after every 30 calls, as if it read a clock.
    clock: Option<Arc<AtomicU64>>,
    board: [u32; 4],
}

fn guesser(solution: [u32; 4], percent_solved: u64) -> Guesser {
    let problem = Problem::square(4).unwrap();
    Guesser { problem, solution, percent_solved, calls: None, clock: None, board: FAILURE }
}

fn clock_reader(time: u64) -> Guesser {
    Guesser { clock: Some(Arc::new(AtomicU64::new(time))), ..guesser(SOLUTION, 100) }
}

impl Solver for Guesser {
    fn prepare(&self, _: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        Ok(Box::new(self.clone()))
    }
}

impl Runner for Guesser {
    fn run(&mut self, seed: Seed, budget: &Budget, _: Option<&mut dyn Observer>) -> Run {
        let draw = match &self.calls {
            Some(calls) => calls.fetch_add(37, Ordering::Relaxed),
            None => seed.get(),
        };
        if let Some(clock) = &self.clock {
            let second = clock.fetch_add(1, Ordering::Relaxed) / 30;
            self.solution = [SOLUTION, MIRRORED][second as usize % 2];
        }
        let is_solved = draw % 100 < self.percent_solved;
        self.board = if is_solved { self.solution } else { FAILURE };
        let (stop, cost) = if is_solved { (Stop::Solved, 0) } else { (Stop::LocalMinimum, 6) };
        Trial::new(&self.problem, seed, budget, Unobserved).finish(stop, self.board(), cost)
    }

    fn board(&self) -> BoardView<'_> {
        self.problem.strip().view(&self.board)
    }
}

fn experiment(trials: u64) -> Experiment {
    Experiment::new().algorithms(["guess"]).sizes(Size::square(4)).trials(trials)
}

fn run(
    lab: &Lab,
    solver: &Guesser,
    experiment: &Experiment,
    shard: &str,
) -> Result<Summary, Error> {
    let solver = solver.clone();
    let algorithm = Algorithm::new("guess", "", move |_, _| Ok(Box::new(solver.clone())));
    let registry = Registry::standard().with(algorithm)?;
    let sweep = Sweep::new(&registry, experiment)?.shard(shard.parse::<Shard>()?);
    sweep.threads(1).out(lab.path("out")).run()
}

#[track_caller]
fn assert_refused(result: Result<Summary, Error>) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains("another version of a solver"), "{error}");
}

#[test]
fn other_boards_or_another_success_rate_do_not_continue_a_folder() {
    for summary_only in [false, true] {
        let lab = Lab::new();
        let of = |trials| {
            let mut experiment = experiment(trials);
            experiment.summary_only = summary_only;
            experiment
        };
        let original = guesser(SOLUTION, 2);
        run(&lab, &original, &of(1000), "0/1").unwrap();
        let before = lab.snapshot("out");
        for changed in [guesser(MIRRORED, 2), guesser(SOLUTION, 1), guesser(SOLUTION, 10)] {
            assert_refused(run(&lab, &changed, &of(1000), "0/1"));
            assert_refused(run(&lab, &changed, &of(2000), "0/1"));
            assert_refused(run(&lab, &changed, &of(2000), "1/2"));
        }
        assert_eq!(lab.snapshot("out"), before);
        let summary = run(&lab, &original, &of(2000), "0/1").unwrap();
        assert_eq!((summary.cells()[0].trials(), summary.warnings()), (2000, vec![]));
    }
}

#[test]
fn a_folder_with_no_fingerprints_is_judged_by_its_rows() {
    let lab = Lab::new();
    run(&lab, &guesser(SOLUTION, 30), &experiment(200), "0/1").unwrap();
    let mut state: Value = serde_json::from_str(&lab.read("out/state/progress.json")).unwrap();
    state["content"]["progress"][0].as_object_mut().unwrap().remove("known").unwrap();
    state["crc32"] = crc32fast::hash(state["content"].to_string().as_bytes()).into();
    lab.write("out/state/progress.json", state.to_string());
    assert_refused(run(&lab, &guesser(SOLUTION, 40), &experiment(300), "0/1"));
    assert!(run(&lab, &guesser(SOLUTION, 30), &experiment(300), "0/1").unwrap().is_complete());
}

#[test]
fn a_merge_keeps_the_streaks_of_its_shards() {
    let first = Lab::new();
    let second = Lab::new();
    run(&first, &clock_reader(0), &experiment(60), "0/2").unwrap();
    run(&second, &clock_reader(30), &experiment(60), "1/2").unwrap();
    first.copy(second.path("out").to_str().unwrap(), "second");
    let merged = first.ok("merge out second --out joined");
    assert!(merged.stderr.contains("not independent"), "{merged:?}");
    assert_eq!(first.csv("joined/summary.csv")[0]["success_rate_low"], "");
}

#[test]
fn an_extension_keeps_the_streak_of_the_first_trials() {
    let lab = Lab::new();
    run(&lab, &clock_reader(0), &experiment(20), "0/1").unwrap();
    // The check of the saved trials takes 40 calls, so the new trial has the other solution.
    run(&lab, &clock_reader(50), &experiment(21), "0/1").unwrap();
    assert!(lab.read("out/summary.json").contains(r#""not_independent":"streaks""#));
    assert_eq!(lab.csv("out/summary.csv")[0]["success_rate_low"], "");
}

#[test]
fn shards_of_different_solvers_do_not_merge() {
    let mut experiment = experiment(100);
    experiment.summary_only = true;
    let first = Lab::new();
    let same = Lab::new();
    let changed = Lab::new();
    run(&first, &guesser(SOLUTION, 30), &experiment, "0/2").unwrap();
    assert_refused(run(&first, &guesser(MIRRORED, 30), &experiment, "1/2"));
    run(&same, &guesser(SOLUTION, 30), &experiment, "1/2").unwrap();
    run(&changed, &guesser(MIRRORED, 30), &experiment, "1/2").unwrap();
    first.copy(changed.path("out").to_str().unwrap(), "changed");
    first.refused("merge out changed --out joined", "different versions of a solver");
    first.copy(same.path("out").to_str().unwrap(), "same");
    first.ok("merge out same --out out");
    assert_refused(run(&first, &guesser(MIRRORED, 30), &experiment, "0/1"));
}

#[test]
fn a_solver_that_cannot_repeat_itself_extends_and_merges_and_says_so() {
    let lab = Lab::new();
    let solver = Guesser { calls: Some(Arc::default()), ..guesser(SOLUTION, 50) };
    for trials in [50, 80] {
        let summary = run(&lab, &solver, &experiment(trials), "0/1").unwrap();
        assert!(summary.is_complete() && summary.warnings()[0].contains("cannot be replayed"));
    }
    for shard in ["0/2", "1/2"] {
        run(&lab, &solver, &experiment(120), shard).unwrap();
    }
    lab.ok("merge out --out out");
    assert_eq!(lab.results("out")["summary.json"]["cells"][0]["cannot_be_replayed"], true);
    assert!(lab.read("out/report.html").contains("cannot be replayed"));
    assert!(
        nqueens_store::input::summary(&lab.path("out")).unwrap().warnings()[0]
            .contains("cannot be replayed")
    );
}

#[test]
fn counts_that_nobody_made_are_missing_and_true_zeros_stay() {
    let lab = Lab::new();
    let mut both = experiment(30).algorithms(["guess", "steepest"]);
    both.history = true;
    both.curves = true;
    let summary = run(&lab, &guesser(SOLUTION, 50), &both, "0/1").unwrap();
    let restarts: Vec<_> =
        summary.cells().iter().map(|combination| combination.restarts_mean()).collect();
    assert_eq!(restarts, [None, Some(0.0)]);
    assert_eq!(summary.cells()[0].steps_mean(), None);
    for (file, columns) in [
        ("trials", &["steps", "restarts", "evaluations"][..]),
        ("history", &["step", "evaluations"]),
        ("summary", &["steps_success_mean", "steps_median", "restarts_mean", "evaluations_mean"]),
    ] {
        for row in lab.csv(&format!("out/{file}.csv")) {
            for &column in columns {
                assert_eq!(row[column].is_empty(), row["config"] == "guess", "{column} in {row:?}");
            }
        }
    }
    for file in ["out/distributions.csv", "out/curves.csv"] {
        let rows = lab.csv(file);
        assert!(!rows.is_empty() && rows.iter().all(|row| row["config"] == "steepest"));
    }
}
