//! The names of a sweep's tables.

/// One of a sweep's tables, and the CSV file of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sheet {
    /// A row for each combination.
    Summary,
    /// A row for each trial, unless the sweep is `summary_only`.
    Trials,
    /// How often each number of steps and of restarts occurred.
    Distributions,
    /// Best cost against evaluations, if the sweep records `curves`.
    Curves,
    /// Each trial's start, new bests and end, if the sweep records `history`.
    History,
    /// The mean fitness of each combination at each step, if the sweep records `history`.
    ByStep,
}

impl Sheet {
    /// Every table that a sweep can have.
    pub const ALL: &[Self] = &[
        Self::Summary,
        Self::Trials,
        Self::Distributions,
        Self::Curves,
        Self::History,
        Self::ByStep,
    ];

    /// The name of its file, without `.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Summary => "summary",
            Self::Trials => "trials",
            Self::Distributions => "distributions",
            Self::Curves => "curves",
            Self::History => "history",
            Self::ByStep => "by-step",
        }
    }

    /// Whether it is made from the records of single trials, and so can be of any length.
    #[doc(hidden)]
    pub fn is_of_trials(self) -> bool {
        matches!(self, Self::Trials | Self::History)
    }
}
