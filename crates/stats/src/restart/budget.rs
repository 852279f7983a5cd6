//! What a success costs when the attempts of a trial share one budget.
//!
//! An attempt that begins late has only the rest of the budget, and may be stopped before it can
//! succeed. So a cutoff just short of the budget saves nothing: the next attempt wastes what is
//! left.

/// The budget is divided into this many equal parts. The time grows with its square, and one part
/// is under half a percent.
const PARTS: usize = 256;

/// The most that one trial may spend on all its attempts. The default is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrialBudget {
    /// The most steps.
    pub steps: Option<u64>,
    /// The most work.
    pub work: Option<u64>,
}

/// One way in which an attempt can end.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// How many attempts end so.
    pub(super) count: f64,
    pub(super) is_solved: bool,
    /// The steps of each.
    pub(super) steps: u64,
    /// The work of each.
    pub(super) work: f64,
}

/// The attempts that need the same number of parts of the budget, as shares of all attempts.
#[derive(Clone, Copy, Default)]
struct Length {
    success: f64,
    failure: f64,
    /// The work of each, times their share.
    work: f64,
}

impl Length {
    fn occurs(&self) -> bool {
        self.success + self.failure > 0.0
    }
}

impl TrialBudget {
    /// The work per success of trials that start again after each failure, until the budget ends.
    pub(super) fn work_per_success(self, endings: &[Ending]) -> f64 {
        let lengths = self.lengths(endings);
        // A few trials fill few of the lengths.
        let filled: Vec<(usize, &Length)> =
            lengths.iter().enumerate().filter(|(_, length)| length.occurs()).collect();
        // The mean work and the chance of success of a trial, by the parts that it has left.
        let mut work = [0.0; PARTS + 1];
        let mut success = [0.0; PARTS + 1];
        for left in 1..=PARTS {
            for &(parts, length) in &filled {
                if parts > left {
                    work[left] += length.work * left as f64 / parts as f64;
                    continue;
                }
                work[left] += length.work;
                success[left] += length.success;
                if parts > 0 {
                    work[left] += length.failure * work[left - parts];
                    success[left] += length.failure * success[left - parts];
                }
            }
            // A failure that takes no part of the budget leaves the trial where it was.
            work[left] /= 1.0 - lengths[0].failure;
            success[left] /= 1.0 - lengths[0].failure;
        }
        work[PARTS] / success[PARTS]
    }

    /// An attempt that needs 2.3 parts counts as 0.7 of one that needs 2, and 0.3 of one that needs
    /// 3. That keeps the mean length right.
    fn lengths(self, endings: &[Ending]) -> [Length; PARTS + 1] {
        let attempts: f64 = endings.iter().map(|ending| ending.count).sum();
        let mut lengths = [Length::default(); PARTS + 1];
        for ending in endings {
            let parts = self.share_used(ending) * PARTS as f64;
            let rounded = [(parts.floor(), 1.0 - parts.fract()), (parts.ceil(), parts.fract())];
            for (whole_parts, weight) in rounded {
                let share = weight * ending.count / attempts;
                let length = &mut lengths[whole_parts as usize];
                length.work += share * ending.work;
                if ending.is_solved {
                    length.success += share;
                } else {
                    length.failure += share;
                }
            }
        }
        lengths
    }

    fn share_used(self, ending: &Ending) -> f64 {
        let of_steps = self.steps.map_or(0.0, |most| ending.steps as f64 / most.max(1) as f64);
        let of_work = self.work.map_or(0.0, |most| ending.work / most.max(1) as f64);
        of_steps.max(of_work).min(1.0)
    }
}
