//! Ends each attempt after a number of steps, so that a search restarts on a schedule.

/// The steps after which each attempt of a local search ends, as [`Stop::Cutoff`](crate::Stop).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cutoff {
    /// This many for every attempt.
    Constant(u64),
    /// This many times 1, 1, 2, 1, 1, 2, 4, … in turn. Luby, Sinclair and Zuckerman (1993) showed
    /// that this is within a logarithmic factor of the best cutoff, whatever the search.
    Luby(u64),
}

impl Cutoff {
    /// The most steps for the attempt that comes after this many `restarts`.
    pub fn steps(self, restarts: u64) -> u64 {
        match self {
            Self::Constant(steps) => steps,
            Self::Luby(unit) => unit.saturating_mul(luby(restarts.saturating_add(1))),
        }
    }
}

/// The term of Luby's sequence at this `place`, from 1.
///
/// The first 2ᵏ − 1 terms are two copies of the first 2ᵏ⁻¹ − 1 terms, followed by 2ᵏ⁻¹.
fn luby(mut place: u64) -> u64 {
    loop {
        let power_of_two = 1 << place.ilog2();
        let copy_length = power_of_two - 1;
        if place - power_of_two == copy_length {
            return power_of_two;
        }
        // The place is in the second copy. The first copy has the same term.
        place -= copy_length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lubys_schedule_repeats_itself_and_doubles() {
        let steps = (0..16).map(|restarts| Cutoff::Luby(10).steps(restarts) / 10);
        assert!(steps.eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1]));
        assert_eq!(Cutoff::Luby(3).steps(u64::MAX), u64::MAX);
    }
}
