//! What the name that a user gave to an algorithm says about it.
//!
//! These names are the user's own, such as `HC` or `SimulatedAnnealing`, so the registry does not
//! know them. They only decide whether the trials are compared with the hill climbers.

use crate::read::words;

/// The kind of search that made some trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Unknown,
    Climber,
    /// A climber that starts again after a failure.
    RestartingClimber,
    /// Another search that uses chance.
    OtherRandom,
    /// A search that gives the same answer every time.
    Deterministic,
}

impl Kind {
    pub(crate) fn named(name: &str) -> Self {
        // The parameters of a setting may have any word in them.
        let name = match name.split_once(':') {
            Some((algorithm, parameters)) if parameters.contains('=') => algorithm,
            _ => name,
        };
        // A parameter that is turned off, such as `max_restarts=0`, says nothing about the search.
        let is_off = |part: &&str| {
            let part = part.to_lowercase();
            ["=0", "=false", "=no"].iter().any(|ending| part.ends_with(ending))
        };
        let words: Vec<String> =
            name.split(", ").filter(|part| !is_off(part)).flat_map(words).collect();
        let joined = words.concat();
        // A long word may be joined to others, but a short one must stand alone.
        let has_part = |parts: &str| parts.split(' ').any(|part| joined.contains(part));
        let has_word =
            |list: &str| list.split(' ').any(|known| words.iter().any(|word| word == known));
        if has_part("backtrack forwardcheck construction") || has_word("csp dfs bfs") {
            Self::Deterministic
        } else if has_part(
            "anneal recocido genetic genétic memetic evolution minconflict swaprepair randomwalk \
             randomsearch",
        ) || has_word("sa ga tabu beam mimic")
            || joined == "random"
        {
            Self::OtherRandom
        } else if has_part("restart") || has_word("rrhc") {
            Self::RestartingClimber
        } else if has_part("climb steepest firstchoice randombest") || has_word("hc hill") {
            Self::Climber
        } else {
            Self::Unknown
        }
    }

    pub(crate) fn is_other_search(self) -> bool {
        matches!(self, Self::OtherRandom | Self::Deterministic)
    }
}
