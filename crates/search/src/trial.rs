//! What a solver uses while one trial runs.
//!
//! All of a solver's random numbers, counting and reporting go through a [`Trial`]. So every
//! algorithm counts its work in the same way, and none of them has to know about budgets or clocks.

use std::time::Duration;

use nqueens_board::{BoardView, Problem};

use crate::limits::Limits;
use crate::work::Work;
use crate::{
    Budget, Change, Counts, Cutoff, Detail, Event, Observer, Rng, Run, RunError, Seed, Stop,
};

/// The time limit must have this many nanoseconds for each operation that completes a board. We
/// assume that an operation takes 10 ns, and allow a tenth of the limit for them all.
const LIMIT_NANOS_PER_OPERATION: u128 = 100;
/// A cancelled trial completes its board as if this had been its time limit. The user then waits
/// for about a tenth of a second at most.
const LIMIT_WHEN_CANCELLED: Duration = Duration::from_secs(1);

/// A trial in progress, as its solver sees it: random numbers, counters, budget and observer.
///
/// Call [`step`](Self::step), [`evaluate`](Self::evaluate) or [`chore`](Self::chore) before you do
/// the work. If the trial must stop, the method counts nothing and returns the reason as its error.
#[derive(Debug)]
pub struct Trial<'a, O> {
    rng: Rng,
    done: Work,
    restarts: u64,
    /// Why the attempt before this one ended.
    last_stop: Option<Stop>,
    limits: Limits,
    budget: &'a Budget,
    problem: &'a Problem,
    observer: O,
}

impl<'a, O: Observer> Trial<'a, O> {
    /// Starts the counters and the clock.
    #[inline(always)]
    pub fn new(problem: &'a Problem, seed: Seed, budget: &'a Budget, observer: O) -> Self {
        Self {
            rng: Rng::new(seed),
            done: Work::default(),
            restarts: 0,
            last_stop: None,
            limits: Limits::start(budget),
            budget,
            problem,
            observer,
        }
    }

    /// The trial's random numbers.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// What the whole trial may spend.
    #[inline]
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The steps so far.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.done.steps
    }

    /// The evaluations so far.
    #[inline]
    pub fn evaluations(&self) -> u64 {
        self.done.evaluations
    }

    /// The failed attempts so far.
    #[inline]
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// The problem's own start, during the first attempt.
    #[inline]
    pub fn given_start(&self) -> Option<BoardView<'a>> {
        self.problem.start().filter(|_| self.restarts == 0).map(|start| start.view())
    }

    /// Fills in the row of each queen of the problem's strip: the [given start](Self::given_start)
    /// if there is one, and otherwise uniformly at random.
    #[inline]
    pub fn draw_start(&mut self, queens: &mut [u32]) {
        let is_given = self.problem.start().is_some() && self.copy_given_start(queens);
        if !is_given {
            self.rng.fill_below(self.problem.strip().rows(), queens);
        }
    }

    /// Returns whether there was a start to copy.
    #[cold]
    fn copy_given_start(&self, queens: &mut [u32]) -> bool {
        if let Some(start) = self.given_start()
            && let Some(rows) = self.problem.strip().queens_of(start)
        {
            queens.copy_from_slice(&rows);
            return true;
        }
        false
    }

    /// Counts a step together with the evaluations that it takes.
    #[inline]
    pub fn step(&mut self, evaluations: u64) -> Result<(), Stop> {
        self.begin_step(evaluations)?;
        self.complete_step();
        Ok(())
    }

    /// Counts the evaluations for a step that may not happen, such as a scan that may find no
    /// better move. If the step does happen, call [`complete_step`](Self::complete_step).
    #[inline]
    pub fn begin_step(&mut self, evaluations: u64) -> Result<(), Stop> {
        let evaluations = self.done.evaluations.saturating_add(evaluations);
        let allowed = self.limits.allowed;
        if self.done.steps >= allowed.steps || evaluations > allowed.evaluations {
            self.check_limits(Work { steps: self.done.steps + 1, evaluations, ..self.done })?;
        }
        self.done.evaluations = evaluations;
        Ok(())
    }

    /// Counts the step that [`begin_step`](Self::begin_step) allowed.
    #[inline]
    pub fn complete_step(&mut self) {
        self.done.steps += 1;
    }

    /// Counts evaluations that belong to no step, such as those of a greedy start.
    #[inline]
    pub fn evaluate(&mut self, evaluations: u64) -> Result<(), Stop> {
        let evaluations = self.done.evaluations.saturating_add(evaluations);
        if evaluations > self.limits.allowed.evaluations {
            self.check_limits(Work { evaluations, ..self.done })?;
        }
        self.done.evaluations = evaluations;
        Ok(())
    }

    /// Announces work that takes time, but that counts as few evaluations or none.
    ///
    /// A trial decides when to read the clock and the cancel flag from the work that it is told
    /// about. If a search does long work without telling it, a timeout or Ctrl-C comes late.
    /// Examples are sorting a population, or passing over the whole board after a move.
    ///
    /// Pass a rough number of simple `operations`, such as the length of the loop. They count
    /// towards no limit and appear in no result. The call is cheap enough for an inner loop.
    #[inline]
    pub fn chore(&mut self, operations: u64) -> Result<(), Stop> {
        let total = self.done.operations.saturating_add(operations);
        if total > self.limits.allowed.operations {
            self.check_limits(Work { operations: total, ..self.done })?;
        }
        self.done.operations = total;
        Ok(())
    }

    #[inline]
    fn check_limits(&mut self, wanted: Work) -> Result<(), Stop> {
        self.limits.check(self.problem, self.budget, self.done, wanted)
    }

    /// Reads the clock and the cancel flag now. In a loop, [`chore`](Self::chore) is cheaper.
    #[inline]
    pub fn poll(&self) -> Result<(), Stop> {
        if self.budget.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.limits.is_overdue() {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// Whether a search that was ended by `stop` may still complete the board that it reports, in
    /// about this many simple `operations`. After a timeout, they may take a tenth of the limit.
    #[doc(hidden)]
    pub fn has_time_to_complete(&self, stop: Stop, operations: u64) -> bool {
        let limit = match stop {
            Stop::Timeout => self.budget.time_limit(),
            Stop::Cancelled => Some(LIMIT_WHEN_CANCELLED),
            _ => None,
        };
        let needed = u128::from(operations) * LIMIT_NANOS_PER_OPERATION;
        limit.is_none_or(|limit| needed <= limit.as_nanos())
    }

    /// Whether anybody receives what is reported.
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.observer.is_observing()
    }

    /// Whether anybody receives the [`Detail`]s that are reported.
    #[inline]
    pub fn wants_details(&self) -> bool {
        self.observer.wants_details()
    }

    /// Shows the observer the board that an attempt starts from.
    #[inline]
    pub fn report_start(&mut self, board: BoardView<'_>, cost: u64) {
        self.report_first_generation(board, cost, &[]);
    }

    /// Shows the observer the population that an attempt starts from: its `best` board, the `cost`
    /// of that board, and the `costs` of all.
    #[inline]
    pub fn report_first_generation(&mut self, best: BoardView<'_>, cost: u64, costs: &[u32]) {
        let change = if self.last_stop.is_some() { Change::Restart } else { Change::Start };
        let after = self.last_stop.filter(|_| self.wants_details()).map(Detail::After);
        self.show(change, best, cost, after, costs);
    }

    /// Shows the observer the population after a step, in the same way.
    #[inline]
    pub fn report_generation(&mut self, best: BoardView<'_>, cost: u64, costs: &[u32]) {
        self.show(Change::Generation, best, cost, None, costs);
    }

    /// Shows the observer the board after a step.
    #[inline]
    pub fn report(&mut self, change: Change, board: BoardView<'_>, cost: u64) {
        self.explain(change, board, cost, || None);
    }

    /// Like [`report`](Self::report), for a step that began by taking back some queens of a whole
    /// board. The boards alone do not show that, so every observer is told.
    #[inline]
    pub fn report_after_dead_end(
        &mut self,
        taken_back: u64,
        change: Change,
        board: BoardView<'_>,
        cost: u64,
    ) {
        self.show(change, board, cost, Some(Detail::TakenBack(taken_back)), &[]);
    }

    /// Like [`report`](Self::report), with a `detail` that is worked out only if it is wanted.
    #[inline]
    pub fn explain<'d>(
        &mut self,
        change: Change,
        board: BoardView<'d>,
        cost: u64,
        detail: impl FnOnce() -> Option<Detail<'d>>,
    ) {
        let detail = if self.wants_details() { detail() } else { None };
        self.show(change, board, cost, detail, &[]);
    }

    #[inline(always)]
    fn show<'e>(
        &mut self,
        change: Change,
        board: BoardView<'e>,
        cost: u64,
        detail: Option<Detail<'e>>,
        population_costs: &'e [u32],
    ) {
        let Work { steps, evaluations, .. } = self.done;
        let event = Event { change, board, cost, steps, evaluations, detail, population_costs };
        self.observer.observe(&event);
    }

    /// Ends the trial, whose best board is `board`, of the given cost.
    ///
    /// A search that reaches its end after the time limit is a [`Stop::Timeout`] with no solutions,
    /// whatever it found. Its board and cost stand. Verifying is not counted in its time.
    ///
    /// # Panics
    ///
    /// If `stop` is [`Stop::Solved`] and the verifier disagrees, which is a fault in the solver.
    #[inline]
    pub fn finish(&self, stop: Stop, board: BoardView<'_>, cost: u64) -> Run {
        self.verified_run(stop, board, cost).unwrap_or_else(|error| panic!("{error}"))
    }

    /// What the trial measured, or an error if the verifier rejects its solution.
    #[inline(always)]
    pub(crate) fn verified_run(
        &self,
        stop: Stop,
        board: BoardView<'_>,
        cost: u64,
    ) -> Result<Run, RunError> {
        let is_late = self.limits.has_ended_late(self.budget) && !stop.is_cut_short();
        let counts = Counts {
            steps: self.done.steps,
            restarts: self.restarts,
            evaluations: self.done.evaluations,
        };
        let run = counts.finish(self.problem, stop, board, cost)?;
        Ok(if is_late { Run { stop: Stop::Timeout, solutions: 0, ..run } } else { run })
    }

    /// Counts the first board, whatever the budget is. Without a board there would be no outcome.
    #[inline]
    pub(crate) fn count_first_board(&mut self) {
        self.done.evaluations = 1;
    }

    /// Applies the `cutoff` to the attempt that begins now.
    #[doc(hidden)]
    #[inline]
    pub fn cut_off(&mut self, cutoff: Cutoff) {
        self.limits.cut_off_at(self.done.steps.saturating_add(cutoff.steps(self.restarts)));
    }

    /// Counts a restart and its first board. The last attempt ended for the reason `after`. It is
    /// an error if the budget allows no further step.
    #[doc(hidden)]
    #[inline]
    pub fn restart(&mut self, after: Stop) -> Result<(), Stop> {
        self.limits.cut_off_at(u64::MAX);
        self.begin_step(1)?;
        self.restarts += 1;
        self.last_stop = Some(after);
        Ok(())
    }
}
