//! What a sweep says of time. The clocks here move only when a model solver says so.

use std::cell::Cell;
use std::time::Duration;

use nqueens_board::{BoardView, Problem, Size};
use nqueens_commands::Context;
use nqueens_commands::sweep::{self, Experiment, Host};
use nqueens_plan::Ceiling;
use nqueens_plan::shard::Shard;
use nqueens_registry::{Algorithm, Registry};
use nqueens_search::{
    Budget, Cancel, Change, Clocks, Observer, Run, RunError, Runner, Seed, Solver, SolverError,
    Stop, Trial, Unobserved,
};
use nqueens_sweep::machine::Machine;
use nqueens_sweep::state::State;
use nqueens_sweep::store::Memory;
use nqueens_sweep::summary::{CombinationSummary, Summary};
use nqueens_sweep::threads;
use nqueens_tables::sheets::{Sheet, Sheets};
use nqueens_tables::table::Values;

// Each sweep has one new worker thread, so its clocks start at 0. They count nanoseconds.
thread_local! {
    static WORKED: Cell<u64> = const { Cell::new(0) };
    static WAITED: Cell<u64> = const { Cell::new(0) };
    static PRICE_OF_A_LOOK: Cell<u64> = const { Cell::new(0) };
}

/// The time that the thread has worked, which includes this look at the clock.
fn look() -> u64 {
    WORKED.set(WORKED.get() + PRICE_OF_A_LOOK.get());
    WORKED.get()
}

const CLOCKS: Clocks = Clocks {
    thread: || Duration::from_nanos(look()),
    process: || Duration::from_nanos(WORKED.get()),
    wall: || Duration::from_nanos(look() + WAITED.get()),
};

const SOLUTION: [u32; 4] = [1, 3, 0, 2];

/// It takes 5 to 14 steps of one evaluation each, and always succeeds. A batch is four times as
/// fast as its trials alone, and an observer makes a trial twice as slow.
#[derive(Clone)]
struct Model {
    problem: Problem,
    /// The nanoseconds of a step, and of setting out.
    price: u64,
    /// How many times as long the thread waits as it works.
    load: u64,
    /// The machine is half as fast once it has worked for so many nanoseconds.
    slows_after: u64,
    is_deterministic: bool,
    has_batches: bool,
    /// If it has this count, it works in a child process, while its own thread waits.
    elsewhere: Option<u64>,
    /// The nanoseconds of a look at the clock.
    price_of_a_look: u64,
    /// Says whether a trial sleeps until it is stopped, given its seed and the thread's work so
    /// far.
    hangs: fn(Seed, u64) -> bool,
}

fn model(price: u64) -> Model {
    Model {
        problem: Problem::square(4).unwrap(),
        price,
        load: 0,
        slows_after: u64::MAX,
        is_deterministic: false,
        has_batches: true,
        elsewhere: None,
        price_of_a_look: 0,
        hangs: |_, _| false,
    }
}

impl Model {
    fn spend(&mut self, nanoseconds: u64) {
        let slowness = if WORKED.get() >= self.slows_after { 2 } else { 1 };
        let time = nanoseconds * slowness;
        WAITED.set(WAITED.get() + time * self.load);
        match &mut self.elsewhere {
            Some(elsewhere) => {
                *elsewhere += time;
                WAITED.set(WAITED.get() + time);
            }
            None => WORKED.set(WORKED.get() + time),
        }
    }

    fn search(&mut self, seed: Seed, budget: &Budget, observer: impl Observer, price: u64) -> Run {
        let problem = self.problem.clone();
        let board = problem.strip().view(&SOLUTION);
        let mut trial = Trial::new(&problem, seed, budget, observer);
        if (self.hangs)(seed, WORKED.get()) {
            for _ in 0..1000 {
                WAITED.set(WAITED.get() + 100_000_000);
                if let Err(stop) = trial.step(1) {
                    return trial.finish(stop, board, 0);
                }
            }
            panic!("no limit ended the trial");
        }
        let steps = if self.is_deterministic { 9 } else { 5 + seed.get() % 10 };
        self.spend(price);
        for _ in 0..steps {
            if let Err(stop) = trial.step(1) {
                return trial.finish(stop, board, 0);
            }
            self.spend(price);
            trial.report(Change::Start, board, 0);
        }
        trial.finish(Stop::Solved, board, 0)
    }
}

impl Solver for Model {
    fn prepare(&self, _: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        PRICE_OF_A_LOOK.set(self.price_of_a_look);
        Ok(Box::new(self.clone()))
    }

    fn is_deterministic(&self) -> bool {
        self.is_deterministic
    }
}

impl Runner for Model {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        match observer {
            Some(observer) => self.search(seed, budget, observer, 2 * self.price),
            None => self.search(seed, budget, Unobserved, self.price),
        }
    }

    fn run_batch(
        &mut self,
        seeds: &[Seed],
        budget: &Budget,
        runs: &mut Vec<Run>,
    ) -> Result<(), RunError> {
        if !self.has_batches {
            return Ok(());
        }
        for &seed in seeds {
            runs.push(self.search(seed, budget, Unobserved, self.price / 4));
        }
        Ok(())
    }

    fn board(&self) -> BoardView<'_> {
        self.problem.strip().view(&SOLUTION)
    }

    fn time_elsewhere(&self) -> Duration {
        Duration::from_nanos(self.elsewhere.unwrap_or(0))
    }
}

fn trials(count: u64) -> Experiment {
    Experiment::new().sizes(Size::square(4)).trials(count)
}

/// A sweep in memory, which later sweeps can extend.
#[derive(Default)]
struct Folder {
    state: Option<State>,
    rows: Memory,
}

impl Folder {
    /// Runs `experiment` with an algorithm for each of the `models`, on a machine with that
    /// `processor`.
    fn run(&mut self, experiment: Experiment, models: &[Model], processor: &str) -> Summary {
        let names = &["first", "second", "third", "fourth"][..models.len()];
        let mut registry = Registry::standard();
        for (name, model) in names.iter().zip(models.to_vec()) {
            let algorithm = Algorithm::new(name, "", move |_, _| Ok(Box::new(model.clone())));
            registry = registry.with(algorithm).unwrap();
        }
        let cancel = &Cancel::new();
        let context =
            Context { registry: &registry, cancel, ceiling: Ceiling::NONE, listener: &|_| {} };
        let planned = sweep::plan(&experiment.algorithms(names.to_vec()), context).unwrap();
        let state = match self.state.take() {
            Some(earlier) => earlier.extended(planned.plan.clone()),
            None => State::new(planned.plan.clone(), Shard::WHOLE),
        };
        let machine = Machine { processor: Some(processor.to_owned()), ..Machine::unknown() };
        let host = Host { clocks: CLOCKS, ..Host::new(threads::pool(Some(1)).unwrap(), machine) };
        sweep::sweep(&planned, self.state.insert(state), &mut self.rows, &host, context).unwrap()
    }

    /// The `seconds` of each row of the table of trials.
    fn times_of_rows(&self, summary: &Summary) -> Vec<Duration> {
        let sheets = Sheets::new(summary, Some((self.state.as_ref().unwrap(), &self.rows)));
        match sheets.table(Sheet::Trials).unwrap().get("seconds") {
            Some(Values::Time(times)) => times.clone(),
            other => panic!("{other:?} is no column of times"),
        }
    }
}

fn run(experiment: Experiment, models: &[Model]) -> Summary {
    Folder::default().run(experiment, models, "Model 1")
}

/// The nanoseconds of a step, according to the combination's time per solution.
fn price(result: &CombinationSummary) -> f64 {
    1e9 * result.seconds_per_solution().unwrap() / (result.steps_mean().unwrap() + 1.0)
}

#[track_caller]
fn assert_price(result: &CombinationSummary, expected: f64) {
    assert!((price(result) / expected - 1.0).abs() < 1e-9, "{}, not {expected}", price(result));
}

#[test]
fn a_time_is_that_of_a_trial_alone_whatever_the_flags_and_the_load() {
    let flags: [fn(&mut Experiment); 5] = [
        |_| {},
        |experiment| experiment.summary_only = true,
        |experiment| experiment.curves = true,
        |experiment| experiment.history = true,
        |experiment| experiment.boards = true,
    ];
    let mut mean_steps = Vec::new();
    for set_flag in flags {
        for load in [0, 3] {
            let mut experiment = trials(20_000);
            set_flag(&mut experiment);
            let has_rows = !experiment.summary_only;
            let mut folder = Folder::default();
            let summary = folder.run(experiment, &[Model { load, ..model(20) }], "Model 1");
            let result = &summary.cells()[0];
            assert_price(result, 20.0);
            assert!(result.has_comparable_times() && summary.time_note().is_none());
            assert_eq!(result.trials(), 20_000);
            mean_steps.push(result.steps_mean());
            if has_rows {
                let total: Duration = folder.times_of_rows(&summary).iter().sum();
                let mean = total.as_secs_f64() / 20_000.0;
                assert!((mean / result.estimates.seconds_mean.unwrap() - 1.0).abs() < 1e-9);
            }
        }
    }
    mean_steps.dedup();
    assert_eq!(mean_steps.len(), 1);
}

#[test]
fn the_looks_at_the_clock_that_a_flag_adds_are_not_in_a_time() {
    let flags: [fn(&mut Experiment); 4] = [
        |_| {},
        |experiment| experiment.boards = true,
        |experiment| experiment.timeout = Some(Duration::from_secs(1)),
        |experiment| {
            experiment.timeout = Some(Duration::from_secs(1));
            experiment.summary_only = true;
        },
    ];
    for (index, set_flag) in flags.into_iter().enumerate() {
        let mut experiment = trials(20_000);
        set_flag(&mut experiment);
        // One look is half as long as a trial.
        let summary = run(experiment, &[Model { price_of_a_look: 100, ..model(20) }]);
        let price = price(&summary.cells()[0]);
        assert!((20.0..20.5).contains(&price), "{index}: {price}");
    }
}

#[test]
fn a_repeat_that_hangs_is_ended_by_the_time_limit() {
    // The one trial takes 200 ns. It runs for its outcome, again under the limit, and then hangs.
    let fickle = Model { is_deterministic: true, hangs: |_, worked| worked >= 400, ..model(20) };
    let mut experiment = trials(1);
    experiment.timeout = Some(Duration::from_millis(10));
    assert_eq!(run(experiment, &[fickle]).cells()[0].successes(), 1);
}

#[test]
fn a_trial_that_hangs_is_charged_its_time_limit() {
    let limit = Duration::from_millis(10);
    for elsewhere in [None, Some(0)] {
        for history in [false, true] {
            let mut experiment = trials(200);
            experiment.timeout = Some(limit);
            experiment.history = history;
            let sleeper = Model { hangs: |seed, _| seed.get() % 2 == 0, elsewhere, ..model(20) };
            let mut folder = Folder::default();
            let summary = folder.run(experiment, &[sleeper], "Model 1");
            let result = &summary.cells()[0];
            let timeouts = 200 - result.successes();
            assert!((70..130).contains(&timeouts));

            let rows = folder.times_of_rows(&summary);
            assert_eq!(rows.iter().filter(|&&time| time == limit).count() as u64, timeouts);
            let expected = limit.as_secs_f64() * timeouts as f64 / result.successes() as f64;
            let ratio = result.seconds_per_solution().unwrap() / expected;
            assert!((0.999_999..1.001).contains(&ratio), "{ratio}");

            let text = serde_json::to_vec(&summary).unwrap();
            let read = Summary::from_json(text.as_slice()).unwrap();
            assert_eq!(read.cells()[0].estimates, result.estimates);
        }
    }
}

#[test]
fn timing_a_batched_combination_costs_a_small_share_of_its_work() {
    let mut experiment = trials(400_000);
    experiment.summary_only = true;
    let summary = serde_json::to_value(run(experiment, &[model(200)])).unwrap();
    let combination = &summary["cells"][0];
    let batches = combination["tally"]["nanoseconds"].as_f64().unwrap() / 1e9;
    let turns = &combination["machine_times"][0]["timings"]["turns"];
    assert!(turns["count"].as_u64() > Some(10), "{turns}");
    assert!(turns["seconds"].as_f64().unwrap() < 0.06 * batches, "{turns} of {batches}");
}

#[test]
fn trials_that_keep_rows_run_in_batches_too() {
    let summary = serde_json::to_value(run(trials(400_000), &[model(200)])).unwrap();
    let combination = &summary["cells"][0];
    let of_rows = combination["tally"]["nanoseconds"].as_f64().unwrap() / 1e9;
    let run_alone =
        combination["machine_times"][0]["timings"]["turns"]["seconds"].as_f64().unwrap();
    assert!(run_alone < 0.03 * of_rows, "{run_alone} of {of_rows}");
}

#[test]
fn a_drift_falls_on_every_combination_and_widens_the_interval() {
    // The first takes two seconds at full speed. The others take a fifth and a thousandth of that,
    // and the last has only one trial.
    let sweep_of = |slows_after| {
        let drifting = |price| Model { slows_after, has_batches: false, ..model(price) };
        let certain = Model { is_deterministic: true, ..drifting(20_000) };
        run(trials(2000), &[drifting(100_000), drifting(20_000), drifting(100), certain])
    };
    let steady = sweep_of(u64::MAX);
    let drifted = sweep_of(1_200_000_000);
    for (steady, drifted) in steady.cells().iter().zip(drifted.cells()) {
        let slowness = price(drifted) / price(steady);
        assert!((1.25..1.6).contains(&slowness), "{}: {slowness}", steady.config());
        let width = |result: &CombinationSummary| {
            let (low, high) = result.seconds_interval().unwrap();
            high / low
        };
        assert!(width(drifted) > width(steady), "{}", steady.config());
    }
}

#[test]
fn the_time_of_a_child_process_counts() {
    let summary = run(trials(50), &[Model { elsewhere: Some(0), ..model(70_000) }]);
    assert_price(&summary.cells()[0], 70_000.0);
}

#[test]
fn load_does_not_change_which_trials_meet_a_timeout() {
    let successes = |load| {
        let mut experiment = trials(300);
        experiment.timeout = Some(Duration::from_micros(10_500));
        run(experiment, &[Model { load, ..model(1_000_000) }]).cells()[0].successes()
    };
    // Those of up to nine steps succeed, which is half of them.
    assert!((120..180).contains(&successes(0)));
    assert_eq!(successes(9), successes(0));
}

#[test]
fn the_times_of_two_machines_are_not_pooled() {
    let mut folder = Folder::default();
    let first = folder.run(trials(100), &[model(1000)], "Model 1");
    let first_rows = folder.times_of_rows(&first);
    let both = folder.run(trials(1000), &[model(3000), model(3000)], "Model 2");
    for result in both.cells() {
        assert_price(result, 3000.0);
        assert!(result.has_comparable_times());
    }
    assert_eq!(folder.times_of_rows(&both)[..100], first_rows);
    let warning = &both.warnings()[0];
    assert!(warning.contains("2 kinds of machine") && warning.contains("Model 2"), "{warning}");

    let text = serde_json::to_vec(&both).unwrap();
    let read = Summary::from_json(text.as_slice()).unwrap();
    assert_eq!(read.cells()[0].estimates, both.cells()[0].estimates);
    assert_eq!(read.warnings(), both.warnings());
}

#[test]
fn a_combination_that_only_another_machine_timed_is_not_compared() {
    let slow = model(1_000_000_000);
    let mut folder = Folder::default();
    folder.run(trials(5), std::slice::from_ref(&slow), "Model 1");
    let summary = folder.run(trials(5), &[slow, model(100), model(100)], "Model 2");
    let comparable: Vec<_> =
        summary.cells().iter().map(CombinationSummary::has_comparable_times).collect();
    assert_eq!(comparable, [false, true, true]);
    assert_price(&summary.cells()[0], 1e9);
    assert!(summary.time_note().unwrap().contains("did not time 1 combination"));
}
