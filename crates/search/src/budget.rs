//! The limits of a trial: steps, evaluations, time and the cancel flag.
//!
//! A budget only describes the limits, so all the trials of a sweep can share one. The `limits`
//! module applies it to a trial that is running.

use std::sync::Arc;
use std::time::Duration;

use nqueens_board::Problem;

use crate::timer::Timer;
use crate::{Cancel, Clocks};

/// The limits on one trial. They cover all of its attempts together.
///
/// ```
/// use nqueens_board::Problem;
/// use nqueens_search::Budget;
///
/// let standard = Budget::standard(&Problem::square(8)?);
/// assert!(standard.evaluation_limit().is_some());
/// // Any limit that is given replaces the standard one.
/// assert_eq!(standard.max_steps(100).evaluation_limit(), None);
/// # Ok::<(), nqueens_board::ProblemError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    steps: Option<u64>,
    evaluations: Option<u64>,
    time: Option<Duration>,
    is_standard: bool,
    cancel: Option<Cancel>,
    clocks: Clocks,
    replay: Option<Arc<Replay>>,
}

/// The shared time limit of trials that [run again](Budget::replaying) to be timed.
#[derive(Debug)]
pub(crate) struct Replay {
    /// It is already running, and all the trials share it.
    pub(crate) timer: Timer,
    /// The steps that a trial may take before it reads the clock.
    pub(crate) steps: u64,
    /// The evaluations that it may make before it reads the clock.
    pub(crate) evaluations: u64,
}

/// What a budget can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    Steps,
    Evaluations,
}

impl Budget {
    /// No limit at all.
    pub fn unlimited() -> Self {
        Self {
            steps: None,
            evaluations: None,
            time: None,
            is_standard: false,
            cancel: None,
            clocks: Clocks::SYSTEM,
            replay: None,
        }
    }

    /// The budget for when no limit is given, so that every trial ends.
    ///
    /// It is 10⁶ + 200 × min(n, 64)⁴ + 10 × n³ evaluations, where n is the board's longer side. The
    /// first two terms are plenty for random-restart hill climbing up to n = 64. The last term is
    /// plenty for one whole attempt of a hill climber at any size.
    pub fn standard(problem: &Problem) -> Self {
        let n = u64::from(problem.size().longer_side());
        let for_restarts = 1_000_000 + 200 * n.min(64).pow(4);
        let for_one_attempt = n.saturating_pow(3).saturating_mul(10);
        let evaluations = for_one_attempt.saturating_add(for_restarts);
        Self { evaluations: Some(evaluations), is_standard: true, ..Self::unlimited() }
    }

    /// Limits the steps.
    ///
    /// If this is the only limit, long work without a step also ends the trial, as
    /// [`Stop::Budget`](crate::Stop::Budget). With k queens, consecutive attempts that take no step
    /// may make 10⁸ / k evaluations. Any other work without a step may make 10⁷ evaluations for
    /// each row of the board.
    #[must_use]
    pub fn max_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self.without_standard() }
    }

    /// Limits the evaluations. The first board is made and counted even if the limit is 0.
    ///
    /// If this is the only limit, the trial also ends after 10⁷ consecutive steps without an
    /// evaluation for each row of the board.
    #[must_use]
    pub fn max_evaluations(self, evaluations: u64) -> Self {
        Self { evaluations: Some(evaluations), ..self.without_standard() }
    }

    /// Stops the trial after this many evaluations at the latest.
    ///
    /// Unlike [`max_evaluations`](Self::max_evaluations), it does not turn the standard budget into
    /// a [given](Self::is_given) one. So a solver does not fit its schedule to this limit, and the
    /// trial makes the same moves as it would without the limit.
    #[must_use]
    pub fn capped_at(self, evaluations: u64) -> Self {
        let limit = self.evaluations.map_or(evaluations, |own| own.min(evaluations));
        Self { evaluations: Some(limit), ..self }
    }

    /// Limits the processor time of the trial's thread.
    ///
    /// There is also a limit on the wall clock, which is 20 times as long and one second more. It
    /// ends a trial that sleeps or waits, or that shares its core with over 20 others.
    ///
    /// A trial that ends after either limit is a [`Stop::Timeout`](crate::Stop::Timeout), whatever
    /// it found. It keeps its best board and that board's cost, which can therefore be 0. A late
    /// solution is not counted.
    ///
    /// A search measures its own speed, and reads the clock about 64 times within the limit, or
    /// more often. Three things are never interrupted:
    ///
    /// - one pass over the board, to set it up or to count its cost;
    /// - one scan of the moves from a board;
    /// - the verifier, whose time does not count against the limit.
    ///
    /// The time can run out before the first board has all its queens. If it would take over a
    /// tenth of the limit to complete that board, the missing queens are put on the first row. The
    /// cost is then true, but very large.
    #[must_use]
    pub fn timeout(self, time: Duration) -> Self {
        Self { time: Some(time), ..self.without_standard() }
    }

    /// Ends the trial with [`Stop::Cancelled`](crate::Stop::Cancelled) once `cancel` is raised.
    #[must_use]
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Reads the time from `clocks`, and not from the system's.
    #[doc(hidden)]
    #[must_use]
    pub fn timed_by(self, clocks: Clocks) -> Self {
        Self { clocks, ..self }
    }

    /// A budget for trials that are known to end in time, because they are run again to be timed.
    ///
    /// To read the clock would add to their time. So such a trial reads it only if it goes past
    /// these `steps` or `evaluations`, if it is long, or if it calls
    /// [`Trial::poll`](crate::Trial::poll). It then ends if all the trials together have used this
    /// `time`, counted from now.
    #[doc(hidden)]
    #[must_use]
    pub fn replaying(self, steps: u64, evaluations: u64, time: Duration) -> Self {
        let timer = Timer::start(time, self.clocks);
        Self { replay: Some(Arc::new(Replay { timer, steps, evaluations })), ..self }
    }

    #[inline]
    pub(crate) fn replay(&self) -> Option<&Replay> {
        self.replay.as_deref()
    }

    /// The clocks that its time limit is measured by.
    #[doc(hidden)]
    #[inline]
    pub fn clocks(&self) -> Clocks {
        self.clocks
    }

    fn without_standard(self) -> Self {
        if self.is_standard { Self { evaluations: None, is_standard: false, ..self } } else { self }
    }

    /// Whether the user chose a limit. The standard budget and the unlimited one are not given.
    ///
    /// With a given budget, a solver drops its own default limits, such as the number of
    /// generations. Two solvers with the same budget can then do the same amount of work.
    pub fn is_given(&self) -> bool {
        !self.is_standard
            && (self.steps.is_some() || self.evaluations.is_some() || self.time.is_some())
    }

    /// The counter that is limited, if there is no other limit.
    #[inline]
    pub(crate) fn sole_limit(&self) -> Option<Counter> {
        match (self.steps, self.evaluations, self.time) {
            (Some(_), None, None) => Some(Counter::Steps),
            (None, Some(_), None) => Some(Counter::Evaluations),
            _ => None,
        }
    }

    /// The limit on steps, if there is one.
    #[inline]
    pub fn step_limit(&self) -> Option<u64> {
        self.steps
    }

    /// The limit on evaluations, if there is one.
    #[inline]
    pub fn evaluation_limit(&self) -> Option<u64> {
        self.evaluations
    }

    /// The limit on processor time, if there is one.
    #[inline]
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// Whether the trial has been asked to stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}
