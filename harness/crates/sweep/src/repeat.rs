//! Judges a solver by what it does: a few known trials are run again, and compared.
//!
//! A digest of a solver's code misses many changes, such as a file or a variable that the solver
//! reads. So the stop, the counts, the cost and the boards of some saved trials are compared too.
//! Trials that met a time limit are left out, and the repeated trials are never counted.
//!
//! | When | Trials of each combination | Time for each algorithm |
//! |---|---|---|
//! | Before a folder is continued, and before a new shard joins the others | Up to 512, solved and failed ones in turn. Without rows, only the first 64 of each kind are known | A tenth of the time that its trials took, from 2 to 60 seconds |
//! | After the last trial, to see whether the solver repeats itself | Up to 8 | A twentieth, from 0.1 to 10 seconds |
//! | After a shard's last trial, for the merge | Up to the first 128 of the whole sweep | As in the first case |
//!
//! A trial that ends differently with the same seed shows one of two things. If the solver then
//! disagrees with itself too, it cannot be replayed. It can still be continued and merged, and only
//! its version is compared. Otherwise the solver has changed, and the sweep is refused. A change
//! that shows in none of the repeated trials is missed.
//!
//! Stored formats 1 and 2 have no fingerprints. Such a folder is checked against its rows, which
//! have no boards. If it has no rows either, only the version is compared.

mod effort;

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use nqueens_plan::shard::Shard;
use nqueens_text::Result;

use self::effort::{Effort, Quota};
use crate::dispatch::Runners;
use crate::job::Job;
use crate::known::{Fingerprint, KEPT_OF_EACH_OUTCOME, KnownTrials};
use crate::row::{Record, Row};
use crate::state::State;
use crate::store::Rows;
use crate::worker::Worker;

/// The usual seed from the clock, C's `time(NULL)`, changes this often.
const CLOCK_TICK: Duration = Duration::from_secs(1);
/// Before a solver is refused, it is tried again after this many ticks. A solver that reads the
/// clock can give the same result in two different seconds by chance, and a wrong refusal would
/// cost the user's trials.
const CLOCK_TICKS_BEFORE_REFUSING: usize = 3;

/// A trial that ended differently.
#[derive(Debug)]
pub struct Difference {
    combination: String,
    seed: u64,
}

impl Difference {
    /// The difference in a `trial` of the combination at `index` in the plan.
    pub fn new(state: &State, index: usize, trial: u64) -> Self {
        let combination = &state.plan.combinations[index];
        let seed = combination.problem.seeds(state.plan.terms.seed)(trial).get();
        Self { combination: combination.to_string(), seed }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the trial of {} with seed {} ends differently", self.combination, self.seed)
    }
}

/// What running some saved trials again has shown.
#[derive(Debug, Default)]
pub struct Comparison {
    /// The first sign that a solver is not the one that ran them.
    pub change: Option<Difference>,
    /// The algorithms that disagreed with themselves.
    pub unrepeatable: BTreeSet<String>,
}

/// Runs some trials of `saved` again. Its plan must be the one that `runners` were made for.
pub fn compare_with_saved(
    saved: &State,
    rows: &dyn Rows,
    runners: &Runners<'_>,
) -> Result<Comparison> {
    runners.mark_working_solvers(saved);
    let mut comparison = Comparison::default();
    for Quota { index, trials: quota } in Effort::THOROUGH.quotas(saved) {
        let algorithm = &saved.plan.combinations[index].algorithm;
        if comparison.unrepeatable.contains(algorithm) {
            continue;
        }
        let mut known = saved.progress[index].known.clone();
        known.extend(&known_from_rows(saved, index, rows)?);
        let trials = choose(&known, quota);
        let again = run(saved, index, &trials, runners)?;
        let Some(trial) = known.first_difference(&again) else { continue };
        let ticks = CLOCK_TICKS_BEFORE_REFUSING;
        if disagrees_with_itself(saved, index, &trials, &again, ticks, runners)? {
            comparison.unrepeatable.insert(algorithm.clone());
        } else if !runners.cancel.is_cancelled() {
            comparison.change = Some(Difference::new(saved, index, trial));
            break;
        }
    }
    Ok(comparison)
}

/// Once the trials are over, finds out which solvers cannot repeat themselves. A shard also records
/// what its merge will compare.
pub fn examine_solvers(state: &mut State, runners: &Runners<'_>) -> Result<()> {
    if !state.is_finished() {
        return Ok(());
    }
    let mut unrepeatable = BTreeSet::new();
    for Quota { index, trials: quota } in Effort::BRIEF.quotas(state) {
        let algorithm = &state.plan.combinations[index].algorithm;
        if unrepeatable.contains(algorithm) {
            continue;
        }
        let known = &state.progress[index].known;
        // A merge would take the shards of a solver that reads the clock for different versions.
        let ticks = usize::from(state.shard != Shard::WHOLE);
        if disagrees_with_itself(state, index, &choose(known, quota), known, ticks, runners)? {
            unrepeatable.insert(algorithm.clone());
        }
    }
    state.mark_unrepeatable(&unrepeatable);

    if state.shard != Shard::WHOLE {
        remember_first_trials(state, runners)?;
    }
    Ok(())
}

/// Runs the first trials of the whole sweep, and remembers them without counting them. A merge
/// cannot run a user's solver, so it needs the same trials from every shard.
fn remember_first_trials(state: &mut State, runners: &Runners<'_>) -> Result<()> {
    for Quota { index, trials } in Effort::THOROUGH.quotas(state) {
        let planned = state.plan.combinations[index].trials_planned;
        let count = planned.min(trials.min(2 * KEPT_OF_EACH_OUTCOME) as u64);
        let first_trials: Vec<_> = (0..count).collect();
        let known = run(state, index, &first_trials, runners)?;
        state.progress[index].known.merge(&known);
    }
    Ok(())
}

/// Whether running `trials` again gives other results than the `earlier` ones.
///
/// A solver that seeds itself from the clock agrees with itself for a whole second, and gives one
/// result all that time. So such a solver is tried again after each of so many `ticks`.
fn disagrees_with_itself(
    state: &State,
    index: usize,
    trials: &[u64],
    earlier: &KnownTrials,
    ticks: usize,
    runners: &Runners<'_>,
) -> Result<bool> {
    let differs = |trials| -> Result<bool> {
        Ok(earlier.first_difference(&run(state, index, trials, runners)?).is_some())
    };
    if differs(trials)? {
        return Ok(true);
    }
    for _ in 0..ticks {
        if !earlier.are_all_alike() || runners.cancel.is_cancelled() {
            break;
        }
        std::thread::sleep(CLOCK_TICK);
        if differs(&trials[..trials.len().min(1)])? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The first trials of the combination at `index` that have rows. For a folder of stored format 1
/// or 2, they may be all that is known.
pub fn known_from_rows(state: &State, index: usize, rows: &dyn Rows) -> Result<KnownTrials> {
    let combination = state.plan.combinations[index].id();
    let first = state.progress[index].first();
    let end = first + Row::PER_BLOCK * state.shard.count();
    let mut known = KnownTrials::default();
    for trials in rows.blocks(combination, first..end) {
        let block = rows.block(combination, trials.start)?;
        let mut bytes = &*block;
        for trial in state.shard.share(trials, combination) {
            let Some(record) = Record::decode(&mut bytes, state.plan.terms.layout()) else { break };
            if let Some(fingerprint) = Fingerprint::new(record.row, record.boards) {
                known.insert(trial, fingerprint);
            }
        }
    }
    Ok(known)
}

/// Up to `count` of the known trials, in order. Solved and failed ones take turns, because a change
/// in the success rate may show in only one of the two.
fn choose(known: &KnownTrials, count: usize) -> Vec<u64> {
    let mut solved = known.with_outcome(true);
    let mut failed = known.with_outcome(false);
    let mut trials = Vec::new();
    for _ in 0..count {
        trials.extend(solved.next());
        trials.extend(failed.next());
    }
    trials.truncate(count);
    trials.sort_unstable();
    trials
}

/// Runs these `trials` of the combination at `index`, or as many as it can before the sweep is
/// cancelled.
fn run(state: &State, index: usize, trials: &[u64], runners: &Runners<'_>) -> Result<KnownTrials> {
    let of_combination = Job::new(state, index, 0..0);
    let mut worker = Worker::new(&runners.cancel, runners.clocks);
    let mut known = KnownTrials::default();
    for consecutive in trials.chunk_by(|&trial, &next| trial + 1 == next) {
        if runners.cancel.is_cancelled() {
            break;
        }
        let first = consecutive[0];
        let job = of_combination.repeating(first..first + consecutive.len() as u64);
        let (batch, failure) = runners.run(&mut worker, &job, index, &|| false);
        if let Some(error) = failure {
            return Err(error);
        }
        known.extend(&batch.known);
    }
    Ok(known)
}
