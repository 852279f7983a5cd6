//! A sample: seeded trials of a candidate or of a faulty climber.
//!
//! A slow solver gets fewer trials than were asked for. The work that decides this is counted and
//! never timed, so a sample is the same on every computer.

use std::collections::BTreeMap;

use nqueens_board::Problem;
use nqueens_landscape::{Climber, Moves};
use nqueens_mistakes::{FaultyClimber, Inspection};
use nqueens_plan::limits::Limits;
use nqueens_registry::Config;
use nqueens_registry::panics::{self, catching_panics};
use nqueens_search::{Cancel, Restarts, Rng, Run, Seed, Solver, Stop};
use nqueens_text::{Error, Result, refuse};

use crate::cancel::stop_if_cancelled;
use crate::convention::{Convention, Counts};
use crate::evidence::Leans;
use crate::measures::{Measure, Measures};

/// Unlike any seed that people type, so that a sweep is not compared with its own trials.
const SEED: Seed = Seed::new(0xa0d1_7ed5_eed5_0f08);

/// The work that a sample may take for each trial asked of it, and in all. A unit is a few
/// nanoseconds, so a sample takes a few seconds at most.
const WORK_PER_TRIAL: u64 = 4_000;
const MOST_WORK: u64 = 1_000_000_000;
/// Slow trials may pass those limits until there are enough to test with, but not this one.
const HOPELESS_WORK: u64 = 4 * MOST_WORK;
/// However slow the trials are, a sample has one for each this many that were asked for...
const ASKED_PER_REQUIRED_TRIAL: u64 = 1_000;
/// ...but it is never required to have more than this many.
const MOST_REQUIRED_TRIALS: u64 = 32;

/// The work of one evaluation, for a solver that makes them one by one.
const WORK_PER_EVALUATION: u64 = 4;
/// A scan of the shifts uses vectors, and so gets through this many squares in a unit of work.
const SQUARES_PER_WORK: u64 = 128;

/// A large sample has at least this many trials for each trial that is audited, within the bounds
/// below. Its own standard error is then at most a quarter of theirs.
const SAMPLED_PER_AUDITED: u64 = 16;
/// This is the sample for a usual file, of 2,000 trials.
const MIN_LARGE_SAMPLE: u64 = 32_000;
/// This is that sample doubled five times.
const MAX_LARGE_SAMPLE: u64 = 1_024_000;
/// The share of a climber's failed boards that are permutations is taken from this many of them.
const BOARDS_LOOKED_AT: u64 = 300;

/// Some trials, as one convention counts them.
#[derive(Debug)]
pub(crate) struct Tally {
    pub(crate) convention: Convention,
    pub(crate) measures: Measures,
}

/// Whether a climber's last boards favour one side.
#[derive(Debug)]
pub(crate) enum Symmetry {
    /// It leaves its ties to chance, so it treats all sides alike.
    Even,
    /// They lean as these do.
    Leaning(Leans),
    /// It depends on the order of the scan, in which correct programs differ.
    Unknown,
}

/// Trials of one climber.
#[derive(Debug)]
pub(crate) struct Sample {
    /// The same trials under each convention, beginning with ours.
    pub(crate) tallies: Vec<Tally>,
    /// Whether any trial met its budget, of which theory knows nothing.
    pub(crate) is_cut_short: bool,
    /// Its kind of move, if it stops only where no such move improves the board.
    pub(crate) scanned_moves: Option<Moves>,
    pub(crate) symmetry: Symmetry,
    failed_boards: u64,
    failed_permutations: u64,
}

/// All that a tally needs to know of a trial.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    solved: bool,
    steps: u64,
    restarts: u64,
    /// It is known for a failed trial of a climber that never restarts. Programs that restart keep
    /// different boards.
    cost: Option<u64>,
}

/// How many trials had each ending.
type Endings = BTreeMap<Ending, u64>;

impl Sample {
    /// Enough trials to rule out most candidates.
    pub(crate) const SMALL: u64 = 4_000;

    /// Enough trials for their noise to be slight beside that of `trials`. It goes up by doubling,
    /// so that files of about the same length share their samples.
    pub(crate) fn large_for(trials: u64) -> u64 {
        let wanted = SAMPLED_PER_AUDITED * trials;
        let multiple = wanted.div_ceil(MIN_LARGE_SAMPLE).next_power_of_two();
        (multiple * MIN_LARGE_SAMPLE).min(MAX_LARGE_SAMPLE)
    }

    /// Whether a large sample has as many trials as it should for this many `trials`.
    pub(crate) fn outnumbers(trials: u64) -> bool {
        SAMPLED_PER_AUDITED * trials <= MAX_LARGE_SAMPLE
    }

    /// Runs `trials` trials with a sweep's default budget, or fewer if they are slow.
    pub(crate) fn draw(
        config: &Config<'_>,
        solver: &dyn Solver,
        problem: &Problem,
        trials: u64,
        cancel: &Cancel,
    ) -> Result<Self> {
        let budget = Limits::default().in_sweep(solver, problem).cancelled_by(cancel);
        let seeds = SEED.trials(problem);
        let mut runner = panics::prepare(solver, config, problem, seeds(0))?;
        let work_per_scan = work_per_scan(config, problem);
        let allowed_work = (trials * WORK_PER_TRIAL).min(MOST_WORK);
        let required_trials = (trials / ASKED_PER_REQUIRED_TRIAL).min(MOST_REQUIRED_TRIALS);

        let climber = config.climber();
        let has_one_attempt =
            climber.is_some_and(|climber| climber.restart_limit() == Restarts::AtMost(0));
        let is_even = climber.is_some_and(|climber| climber.picks_at_random());
        let mut sample = Self::empty(if is_even { Symmetry::Even } else { Symmetry::Unknown });
        sample.scanned_moves = climber.filter(Climber::scans).map(|climber| climber.move_kind());
        let mut endings = Endings::new();
        let mut work = 0_u64;
        for trial in 0..trials {
            if work > allowed_work && trial >= required_trials {
                break;
            }
            if work > HOPELESS_WORK {
                refuse!(
                    "the audit cannot run enough trials of {config} on this board, because they \
                     are too slow. Use a smaller board"
                );
            }
            let seed = seeds(trial);
            let run = catching_panics(|| runner.try_run(seed, &budget, None))
                .map_err(|cause| Error::solver(config, problem, seed, cause))?;
            stop_if_cancelled(cancel)?;
            let solved = run.stop == Stop::Solved;
            let cost = (has_one_attempt && !solved).then_some(run.cost);
            let ending = Ending { solved, steps: run.steps, restarts: run.restarts, cost };
            let count = endings.entry(ending).or_default();
            sample.is_cut_short |= run.stop.is_cut_short();
            if solver.is_deterministic() {
                // Every other trial would be the same.
                *count = trials;
                break;
            }
            *count += 1;
            if !solved
                && sample.failed_boards < BOARDS_LOOKED_AT
                && let Some(queens) = problem.strip().queens_of(runner.board())
            {
                sample.failed_boards += 1;
                sample.failed_permutations +=
                    u64::from(Inspection::of(problem.strip().rows(), &queens).in_rows == 0);
            }
            work = work.saturating_add(work_of(&run, work_per_scan));
        }
        sample.tally(&endings, sample.scanned_moves.is_some());
        Ok(sample)
    }

    /// Runs `trials` trials of a climber that has a mistake, or fewer if they are slow.
    pub(crate) fn draw_faulty(
        climber: &FaultyClimber,
        trials: u64,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut rng = Rng::new(SEED);
        let mut endings = Endings::new();
        let mut leans = Leans::default();
        // Its scan looks at the squares one by one, and passes over about half of them.
        let work_per_scan = u64::from(climber.rows * climber.columns) / 2;
        let mut work = 0;
        for _ in 0..trials {
            stop_if_cancelled(cancel)?;
            if work > trials * WORK_PER_TRIAL {
                break;
            }
            let trial = climber.run(&mut rng);
            let board = Inspection::of(climber.rows, &trial.queens);
            leans.add(&board);
            let has_final_cost = board.cost() > 0 && !trial.is_claimed && climber.restarts == 0;
            let cost = has_final_cost.then_some(board.cost());
            let ending = Ending {
                solved: trial.is_claimed,
                steps: trial.steps,
                restarts: trial.restarts,
                cost,
            };
            *endings.entry(ending).or_default() += 1;
            work += work_per_scan * (trial.steps + trial.restarts + 1);
        }
        let mut sample = Self::empty(Symmetry::Leaning(leans));
        sample.tally(&endings, true);
        Ok(sample)
    }

    fn empty(symmetry: Symmetry) -> Self {
        Self {
            tallies: Vec::new(),
            is_cut_short: false,
            scanned_moves: None,
            symmetry,
            failed_boards: 0,
            failed_permutations: 0,
        }
    }

    fn tally(&mut self, endings: &Endings, scans: bool) {
        for convention in Convention::all(scans) {
            let mut measures = Measures::default();
            for (&Ending { solved, steps, restarts, cost }, &trials) in endings {
                let counts = convention.count(solved, Counts { steps, restarts });
                measures[Measure::Success].record_many(solved.into(), trials);
                measures[Measure::Steps { solved }].record_many(counts.steps, trials);
                measures[Measure::Restarts { solved }].record_many(counts.restarts, trials);
                if let Some(cost) = cost {
                    measures[Measure::FinalCost].record_many(cost, trials);
                }
            }
            self.tallies.push(Tally { convention, measures });
        }
    }

    /// The share of its failed boards on which no two queens share a row. It errs on the high side.
    pub(crate) fn permutation_share(&self) -> f64 {
        /// We add this many imaginary permutations, so that the share is never 0.
        const PSEUDOCOUNT: u64 = 20;
        (self.failed_permutations + PSEUDOCOUNT) as f64 / (self.failed_boards + PSEUDOCOUNT) as f64
    }
}

/// The work of one scan, if `config` is a climber that scans all its moves at each step.
fn work_per_scan(config: &Config<'_>, problem: &Problem) -> Option<u64> {
    let climber = config.climber().filter(Climber::scans)?;
    let size = problem.size();
    Some(match climber.move_kind() {
        Moves::Shift => u64::from(size.longer_side()) + size.area() / SQUARES_PER_WORK,
        Moves::Swap => size.area(),
    })
}

/// Evaluations would misjudge the climbers, whose scans take the same time whatever they count.
fn work_of(run: &Run, work_per_scan: Option<u64>) -> u64 {
    match work_per_scan {
        Some(work) => work * (run.steps + run.restarts + 1),
        None => run.evaluations.saturating_mul(WORK_PER_EVALUATION),
    }
}
