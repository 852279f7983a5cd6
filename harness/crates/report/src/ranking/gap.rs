//! What a test says of the gap between two combinations.

/// The chance that a whole ranking calls even one gap real that is not.
pub(crate) const SIGNIFICANCE_LEVEL: f64 = 0.05;

#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub(crate) p_value: f64,
    pub(crate) corrected_p_value: f64,
    /// What the p-value has to get below, at its turn in Holm's method.
    pub(super) level: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gap {
    /// Chance is unlikely to explain it.
    Real { corrected_p_value: f64 },
    /// Both values are exact, and they differ.
    Exact,
    /// Chance could explain it. If it is as large as it seems, this many trials of each combination
    /// would settle it four times out of five. For combinations that are really equal, the number
    /// tends to grow with each longer sweep.
    TooClose { trials_to_settle: Option<u64> },
    /// It is within the measure's margin, so no number of trials would make it real.
    WithinMargin,
    /// Both values are exact, and they are the same.
    Equal,
    /// One of the combinations has a single random trial.
    Untested,
}

impl Test {
    pub(crate) fn is_significant(self) -> bool {
        self.corrected_p_value < SIGNIFICANCE_LEVEL
    }
}
