//! Sweeps from Rust: in memory, read back, and with solvers that fail.

use crate::common::{Lab, Record};
use nqueens_harness::{
    Algorithm, BoardView, Budget, Error, Experiment, Observer, Problem, Registry, Results, Run,
    RunError, Runner, Seed, Sheet, Size, Solver, SolverError, Stop, Sweep, Table, Trial,
    Unobserved, Values,
};

fn experiment(algorithms: &[&str]) -> Experiment {
    Experiment::new().algorithms(algorithms).sizes(Size::square(4)).trials(300)
}

/// Whether a field of a CSV file stands for the value in `row`.
fn is_written_as(values: &Values, row: usize, field: &str) -> bool {
    match values {
        Values::Whole(values) => field.parse() == Ok(values[row]),
        Values::OptionalWhole(values) => field.parse().ok() == values[row],
        Values::Signed(values) => field.parse() == Ok(values[row]),
        Values::Real(values) => {
            field.parse().ok() == Some(values[row]).filter(|real| !real.is_nan())
        }
        Values::Time(values) => field.replace('.', "").parse() == Ok(values[row].as_nanos()),
        Values::Truth(values) => field.to_lowercase().parse() == Ok(values[row]),
        Values::Text(words) => words.iter().nth(row) == Some(field),
    }
}

#[track_caller]
fn assert_matches(table: &Table, file: &[Record], with_timings: bool) {
    assert_eq!((table.len(), table.columns().len()), (file.len(), file[0].len()));
    for column in
        table.columns().iter().filter(|column| with_timings || !column.name().contains("seconds"))
    {
        for (row, record) in file.iter().enumerate() {
            let name = column.name();
            let field = &record[column.name()];
            assert!(is_written_as(column.values(), row, field), "{name} in row {row}");
        }
    }
}

#[test]
fn every_table_is_the_same_in_memory_as_in_a_folder() {
    let lab = Lab::new();
    let registry = Registry::standard();
    let mut experiment = experiment(&["steepest", "annealing", "backtracking"])
        .set("steepest.restarts", ["0", "unlimited"])
        .set("temperature", [0.5, 1.0])
        .set("schedule", ["linear"]);
    experiment.curves = true;
    experiment.history = true;
    experiment.theory = true;
    let sweep = Sweep::new(&registry, &experiment).unwrap().out(lab.path("run"));
    let in_memory = sweep.run_in_memory(|_| {}).unwrap();
    assert!(in_memory.summary().is_complete() && !lab.path("run").exists());

    sweep.run().unwrap();
    let read = Results::read(lab.path("run")).unwrap();
    assert!(read.report() == lab.read("run/report.html"));
    for &sheet in Sheet::ALL {
        let file = lab.csv(&format!("run/{}.csv", sheet.name()));
        assert_matches(&in_memory.table(sheet).unwrap().unwrap(), &file, false);
        assert_matches(&read.table(sheet).unwrap().unwrap(), &file, true);
    }
}

#[test]
fn results_have_only_the_tables_that_they_can_vouch_for() {
    let lab = Lab::new();
    let registry = Registry::standard();
    let sweep = |experiment| Sweep::new(&registry, &experiment).unwrap().out(lab.path("run"));
    let mut summary_only = experiment(&["steepest"]);
    summary_only.summary_only = true;
    let brief = sweep(summary_only).run_in_memory(|_| {}).unwrap();
    assert!(
        [Sheet::Trials, Sheet::Curves].iter().all(|&sheet| brief.table(sheet).unwrap().is_none())
    );

    sweep(experiment(&["steepest"])).run().unwrap();
    let outdated = Results::read(lab.path("run")).unwrap();
    let mut reseeded = experiment(&["steepest"]).trials(900);
    reseeded.seed = Some(Seed::new(2));
    sweep(reseeded).overwrite(true).run().unwrap();
    assert!(outdated.table(Sheet::Trials).unwrap_err().to_string().contains("has changed"));

    std::fs::remove_dir_all(lab.path("run/state")).unwrap();
    let stateless = Results::read(lab.path("run")).unwrap();
    assert!(stateless.table(Sheet::Trials).unwrap().is_none());
    assert_eq!(stateless.summary().cells()[0].trials(), 900);
}

/// Gives up on every trial, and goes wrong on the one with the `fatal` seed.
#[derive(Clone)]
struct Faulty {
    problem: Problem,
    fatal: Seed,
    fault: fn(&Trial<'_, Unobserved>, BoardView<'_>) -> Result<Run, RunError>,
}

impl Solver for Faulty {
    fn prepare(&self, _: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        Ok(Box::new(self.clone()))
    }
}

impl Runner for Faulty {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        self.try_run(seed, budget, observer).unwrap()
    }

    fn try_run(
        &mut self,
        seed: Seed,
        budget: &Budget,
        _: Option<&mut dyn Observer>,
    ) -> Result<Run, RunError> {
        let trial = Trial::new(&self.problem, seed, budget, Unobserved);
        if seed == self.fatal {
            return (self.fault)(&trial, self.board());
        }
        Ok(trial.finish(Stop::LocalMinimum, self.board(), 6))
    }

    fn board(&self) -> BoardView<'_> {
        self.problem.strip().view(&[0; 4])
    }
}

#[test]
fn a_failing_solver_ends_the_sweep_and_the_finished_trials_stay() {
    let problem = Problem::square(4).unwrap();
    let fatal = Seed::new(1).trials(&problem)(123);
    let faulty = |fault| Faulty { problem: problem.clone(), fatal, fault };
    for (solver, message) in [
        (faulty(|_, _| Err(RunError::Failed("out of ideas".into()))), "out of ideas"),
        (faulty(|_, _| Err(RunError::FalseSolution)), "solution"),
        (faulty(|trial, board| Ok(trial.finish(Stop::Solved, board, 0))), "solution"),
    ] {
        let algorithm = Algorithm::new("faulty", "", move |_, _| Ok(Box::new(solver.clone())));
        let lab = Lab::new();
        let registry = Registry::standard().with(algorithm).unwrap();
        let sweep = Sweep::new(&registry, &experiment(&["faulty"])).unwrap();
        let sweep = sweep.threads(1).out(lab.path("run"));

        let aborted = sweep.run_in_memory(|_| {}).unwrap_err();
        assert_eq!(aborted.results.table(Sheet::Trials).unwrap().unwrap().len(), 123);
        for error in [aborted.error, sweep.run().unwrap_err()] {
            assert!(matches!(error, Error::Solver { seed, .. } if seed == fatal), "{error}");
            assert!(error.to_string().contains(message), "{error}");
        }
        assert_eq!(lab.csv("run/trials.csv").len(), 123);
    }
}
