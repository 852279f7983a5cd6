//! An item of a list on the page, such as a finding.

/// A sentence or two, in which names stand between backticks.
pub(crate) struct Statement {
    pub(crate) text: String,
    /// Whether it depends on times, and so may differ when the sweep is repeated.
    pub(crate) shows_time: bool,
}

impl Statement {
    pub(crate) fn new(text: String) -> Self {
        Self { text, shows_time: false }
    }

    pub(crate) fn on_time(text: String) -> Self {
        Self { text, shows_time: true }
    }
}
