//! The time that one success takes, with an error that includes the machine's drift.
//!
//! A computer's speed wanders, so the same work takes a different time from one moment to the next.
//! Work is therefore timed in many short turns. Together they give the price of one unit of work,
//! and their disagreement says how far that price can be trusted.

use libm::{exp, hypot, log};
use serde::{Deserialize, Serialize};

use crate::significance::Noise;
use crate::{Effort, Estimate, Interval};

/// The relative error that a single turn is taken to have, as it has no other to disagree with.
const ERROR_OF_ONE_TURN: f64 = 0.15;

/// The relative error that no number of turns removes. All the turns of one sweep share such things
/// as where the code and the data lie in memory, and what the neighbouring core is doing.
const ERROR_OF_A_SWEEP: f64 = 0.05;

/// The sums of some timed turns, each with an amount of work and the seconds that it took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    count: u64,
    work: f64,
    seconds: f64,
    work_squared: f64,
    work_times_seconds: f64,
    seconds_squared: f64,
}

impl Turns {
    /// Adds a turn in which this much `work` took so many `seconds`.
    pub fn record(&mut self, work: f64, seconds: f64) {
        self.merge(&Self {
            count: 1,
            work,
            seconds,
            work_squared: work * work,
            work_times_seconds: work * seconds,
            seconds_squared: seconds * seconds,
        });
    }

    /// Adds all the turns of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.work += other.work;
        self.seconds += other.seconds;
        self.work_squared += other.work_squared;
        self.work_times_seconds += other.work_times_seconds;
        self.seconds_squared += other.seconds_squared;
    }

    /// The number of turns.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The time of all the turns.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The seconds that one unit of work takes, if any work has been timed.
    pub fn price(&self) -> Option<f64> {
        let price = self.seconds / self.work;
        (price.is_finite() && price >= 0.0).then_some(price)
    }

    /// The error of the price's logarithm. The price is a ratio of sums, so its variance comes from
    /// how far each turn's time is from its work at that price.
    fn drift(&self) -> Noise {
        let price = self.seconds / self.work;
        let residuals = self.seconds_squared - 2.0 * price * self.work_times_seconds
            + price * price * self.work_squared;
        // One long turn and many tiny ones say no more than one turn (Kish's effective size).
        let turns = (self.work * self.work / self.work_squared).max(1.0).min(self.count as f64);
        let freedom = (turns - 1.0).max(1.0);
        let variance = residuals / (self.seconds * self.seconds) * turns / freedom;
        // Rounding can take a tiny variance below 0.
        let variance = if variance.is_finite() { variance.max(0.0) } else { 0.0 };

        let assumed = (ERROR_OF_ONE_TURN / turns.max(1.0)).powi(2) + ERROR_OF_A_SWEEP.powi(2);
        Noise { variance, freedom }.plus(Noise { variance: assumed, ..Noise::NONE })
    }
}

/// The time of trials that may fail, and so the time that one success takes.
///
/// It has two errors. Other seeds would have needed more or less work, and at another moment the
/// same work would have taken more or less time. They are combined on the log scale, as the root
/// of the sum of their squares.
#[derive(Clone, Copy, Debug)]
pub struct TimePerSuccess {
    /// With no success, this is the time of all the trials.
    seconds: f64,
    drift: Noise,
    /// Missing if every seed gives the same trial.
    sampling: Option<Effort>,
}

impl TimePerSuccess {
    /// The part of its logarithm's standard error that no number of trials or turns removes.
    pub const LEAST_ERROR: f64 = ERROR_OF_A_SWEEP;

    /// For trials that took `seconds` in all and had so many `successes`. Their work was timed in
    /// these `turns`.
    ///
    /// `sampling` is their work, in any unit that varies as their time does. It is `None` if every
    /// seed gives the same trial. There is no result unless the trials took some time.
    pub fn new(
        seconds: f64,
        successes: u64,
        turns: &Turns,
        sampling: Option<Effort>,
    ) -> Option<Self> {
        let is_measured = seconds > 0.0 && sampling.is_none_or(|effort| effort.total() > 0.0);
        is_measured.then(|| Self {
            seconds: seconds / successes.max(1) as f64,
            drift: turns.drift(),
            sampling,
        })
    }

    /// Its 95% interval. Random trials need to be at least two, and without a success their
    /// interval has no upper end, as in [`Effort::interval`].
    pub fn interval(&self) -> Option<Interval> {
        let drift = self.drift.margin();
        let Some(effort) = self.sampling else {
            return Some(self.widened(drift, drift));
        };
        let of_work = effort.interval()?;
        let work = effort.per_success().unwrap_or(effort.total());
        let below = hypot(log(work / of_work.low), drift);
        let above = hypot(log(of_work.high / work), drift);
        Some(self.widened(below, above))
    }

    /// Its logarithm, for tests and fits. Trials that all failed are credited with one success, as
    /// in [`Effort::logarithm`], so the value is then a lower bound.
    pub fn logarithm(&self) -> Option<Estimate> {
        let noise = match self.sampling {
            Some(effort) => effort.logarithm()?.noise.plus(self.drift),
            None => self.drift,
        };
        Some(Estimate { value: log(self.seconds), noise })
    }

    /// The margins are on the log scale.
    fn widened(&self, below: f64, above: f64) -> Interval {
        Interval { low: self.seconds * exp(-below), high: self.seconds * exp(above) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Moments;

    /// Turns of equal work that took so many seconds each.
    fn turns(seconds: &[f64]) -> Turns {
        let mut turns = Turns::default();
        for &seconds in seconds {
            turns.record(100.0, seconds);
        }
        turns
    }

    /// The upper end of the interval, as a multiple of the time.
    fn reach(turns: &Turns, sampling: Option<Effort>) -> f64 {
        TimePerSuccess::new(1.0, 1, turns, sampling).unwrap().interval().unwrap().high
    }

    #[test]
    fn the_price_is_all_the_time_over_all_the_work() {
        let mut all = turns(&[1.0]);
        all.record(300.0, 7.0);
        assert_eq!(all.price(), Some(0.02));
        assert_eq!(Turns::default().price(), None);
    }

    #[test]
    fn turns_that_disagree_widen_the_interval() {
        let steady = reach(&turns(&[1.0; 16]), None);
        let drifting = reach(&turns(&[0.5, 1.5].repeat(8)), None);
        assert!((1.10..1.11).contains(&steady), "{steady}");
        // The standard error of their mean is 0.129.
        assert!((1.33..1.35).contains(&drifting), "{drifting}");
    }

    #[test]
    fn one_turn_says_little_even_beside_tiny_ones() {
        let mut lopsided = turns(&[1.0]);
        let alone = reach(&lopsided, None);
        for _ in 0..20 {
            lopsided.record(0.001, 0.00001);
        }
        assert!((1.35..1.37).contains(&alone), "{alone}");
        assert!((reach(&lopsided, None) - alone).abs() < 0.001);
    }

    #[test]
    fn the_interval_holds_that_of_the_work() {
        let effort = Effort::new([10, 50, 20, 90, 30].into_iter().collect(), Moments::default());
        let of_work = effort.interval().unwrap();
        // A unit of work takes a second.
        let time = TimePerSuccess::new(200.0, 5, &turns(&[100.0; 2]), Some(effort)).unwrap();
        let of_time = time.interval().unwrap();
        assert!(of_time.low < of_work.low && of_work.high < of_time.high);
        assert_eq!(time.logarithm().unwrap().value(), log(40.0));
    }

    #[test]
    fn without_a_success_there_is_no_upper_end() {
        let effort = Effort::new(Moments::default(), [10; 50].into_iter().collect());
        let time = TimePerSuccess::new(5.0, 0, &turns(&[1.0; 5]), Some(effort)).unwrap();
        let interval = time.interval().unwrap();
        assert!(interval.low > 1.0 && interval.low < 5.0 && interval.high.is_infinite());
    }
}
