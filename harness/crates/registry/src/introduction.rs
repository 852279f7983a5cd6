//! How an algorithm is introduced to a student, in the textbook's words.

/// What `harness algorithms`, the lab, the player and the report say about one name of an
/// algorithm.
#[derive(Clone, Copy, Debug)]
pub struct Introduction {
    /// What the textbook calls it.
    pub title: &'static str,
    /// The heading that it is listed under.
    pub family: &'static str,
    /// What it does, in one sentence.
    pub description: &'static str,
    /// What it counts as a step. These words follow "A step is".
    pub step: &'static str,
    /// The parameters that people usually set, the most usual first.
    pub usual: &'static [&'static str],
}

impl Introduction {
    /// What a step is for a solver that has not said so.
    pub const UNKNOWN_STEP: &'static str = "whatever this solver counts as one";

    /// For an algorithm of which only a `name` and a `summary` are known.
    pub(crate) fn plain(name: &'static str, summary: &'static str) -> Self {
        Self {
            title: name,
            family: "Other algorithms",
            description: summary,
            step: Self::UNKNOWN_STEP,
            usual: &[],
        }
    }
}
