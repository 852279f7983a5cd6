//! A sweep in memory that runs a little at a time, for the lab.
//!
//! Between two rounds, the caller can show the results so far, or stop and continue later.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nqueens_plan::shard::Shard;
use nqueens_plan::{Combination, Plan};
use nqueens_search::Cancel;
use nqueens_sweep::dispatch;
use nqueens_sweep::state::State;
use nqueens_sweep::store::Memory;
use nqueens_sweep::summary::Summary;
use nqueens_tables::recorded::Recorded;
use nqueens_text::Result;

use super::run::{Host, Planned, add_exact_values};
use crate::context::Context;

/// A round should take at most this long, so that a page stays lively. It takes longer if a few
/// trials do.
const ROUND: Duration = Duration::from_millis(200);
/// A round adds at most this share of the trials so far, so that an estimate is seen to settle.
const MAX_GROWTH: f64 = 0.25;
/// The weight of a round in the [`Pace`], as a share of the next round's weight.
const PACE_DECAY: f64 = 0.8;

/// A sweep that runs in rounds. Each round brings every combination up to the same number of
/// trials. The sizes of the rounds do not change which trials run.
#[derive(Debug)]
pub struct Rounds {
    planned: Planned,
    host: Host<'static>,
    state: State,
    memory: Memory,
    /// The trials of each combination after the last whole round.
    reached: u64,
    /// The trials of each combination after the next round.
    target: u64,
    pace: Pace,
}

/// The time that recent rounds took, and the trials that they added to each combination. Later
/// rounds weigh more, because the first ones are mostly the work of starting.
#[derive(Debug, Default)]
struct Pace {
    seconds: f64,
    trials: f64,
}

impl Rounds {
    /// Prepares the sweep. Any exact values come first, so that each estimate can be shown beside
    /// its own.
    pub fn begin(planned: Planned, host: Host<'static>, context: Context<'_>) -> Result<Self> {
        for note in &planned.notes {
            context.note(note);
        }
        let mut memory = Memory::default();
        let mut state = State::new(planned.plan.clone(), Shard::WHOLE);
        add_exact_values(&mut state, &mut memory, &host, context)?;
        context.carry_on()?;
        Ok(Self { planned, host, state, memory, reached: 0, target: 1, pace: Pace::default() })
    }

    /// Runs one round, or as much of it as `cancel` allows.
    pub fn run(&mut self, cancel: &Cancel) -> Result<Summary> {
        self.state.plan = self.plan_of_round();
        let runners = self.planned.runners(&self.host, cancel);
        let started = Instant::now();
        let pool = &self.host.pool;
        let ran =
            dispatch::run_trials(pool, &mut self.state, &mut self.memory, &runners, &mut |_| {});
        if self.state.is_finished() {
            self.plan_next_round(started.elapsed());
        }
        self.state.plan = self.planned.plan.clone();
        ran?;
        Ok(Summary::new(&self.state))
    }

    /// Whether every trial of the whole sweep has run.
    pub fn is_finished(&self) -> bool {
        self.state.is_finished()
    }

    /// About how long the remaining rounds will take. It is not known in the first rounds, or if
    /// combinations end at a precision.
    pub fn time_left(&self) -> Option<Duration> {
        let plan = &self.planned.plan;
        if !plan.terms.precision.is_unset() {
            return None;
        }
        let most_trials =
            plan.combinations.iter().map(|combination| combination.trials_planned).max()?;
        let trials_left = most_trials.saturating_sub(self.reached) as f64;
        Duration::try_from_secs_f64(trials_left * self.pace.seconds / self.pace.trials).ok()
    }

    /// The results so far. Later rounds do not change them.
    pub fn recorded(&self) -> Recorded {
        Recorded::new(self.state.clone(), self.memory.clone())
    }

    fn plan_of_round(&self) -> Plan {
        let capped = |combination: &Arc<Combination>| {
            let trials_planned = combination.trials_planned.min(self.target);
            Arc::new(Combination { trials_planned, ..Combination::clone(combination) })
        };
        let whole = &self.planned.plan;
        Plan {
            terms: whole.terms.clone(),
            combinations: whole.combinations.iter().map(capped).collect(),
        }
    }

    /// Sizes the next round by the time that the last one `took`.
    fn plan_next_round(&mut self, took: Duration) {
        let added = (self.target - self.reached) as f64;
        // The first round has the only trial of each deterministic combination, which may be very
        // long.
        if self.reached > 0 {
            self.pace.seconds = self.pace.seconds * PACE_DECAY + took.as_secs_f64();
            self.pace.trials = self.pace.trials * PACE_DECAY + added;
        }
        let fitting = added * ROUND.div_duration_f64(took);
        let more = fitting.min(self.target as f64 * MAX_GROWTH) as u64;
        self.reached = self.target;
        self.target += more.max(self.host.pool.current_num_threads() as u64);
    }
}
