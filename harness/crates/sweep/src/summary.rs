//! What the trials of a sweep add up to.
//!
//! A [`Summary`] is a [`Head`], which describes the sweep, and a [`CombinationSummary`] for each
//! combination. The modules below each do one thing with those two parts, such as printing or
//! checking them.

mod check;
mod combination;
mod contradictions;
mod display;
mod estimates;
mod head;
mod json;
mod time;
mod time_note;
mod warnings;

use std::fmt;
use std::io::{self, Read, Write};
use std::sync::Arc;

use nqueens_plan::Combination;
use serde::{Serialize, Serializer};

use self::combination::Measured;
use self::display::Overview;
use crate::dependence::Dependence;
use crate::rounds;
use crate::state::State;

pub use self::combination::CombinationSummary;
pub use self::estimates::Estimates;
pub use self::head::Head;

/// The results of a sweep. It displays as the table that `harness sweep` prints, and serialises as
/// `summary.json`.
#[derive(Clone, Debug)]
pub struct Summary {
    /// What was run, and where.
    #[doc(hidden)]
    pub head: Head,
    /// In the order of the plan.
    #[doc(hidden)]
    pub combinations: Vec<CombinationSummary>,
}

impl Summary {
    /// Adds up the finished work of `state`.
    #[doc(hidden)]
    pub fn new(state: &State) -> Self {
        let mut combinations = Vec::with_capacity(state.progress.len());
        for (planned, progress) in state.plan.combinations.iter().zip(&state.progress) {
            // With a precision, the plan has only a cap. The summary shows what was needed.
            let needed = rounds::current(planned, progress).end;
            let combination = if needed == planned.trials_planned {
                Arc::clone(planned)
            } else {
                Arc::new(Combination { trials_planned: needed, ..Combination::clone(planned) })
            };
            combinations.push(Measured {
                combination,
                exact: progress.exact,
                tally: progress.tally(),
                times: progress.times.clone(),
                is_unrepeatable: progress.is_unrepeatable,
                dependence: Dependence::of(planned, progress),
            });
        }
        Self::from_parts(Head::new(state), combinations)
    }

    /// Reads `summary.json`. The estimates are worked out again from the tallies.
    #[doc(hidden)]
    pub fn from_json(text: impl Read) -> serde_json::Result<Self> {
        let (head, combinations) = json::read(text)?;
        Ok(Self::from_parts(head, combinations))
    }

    fn from_parts(head: Head, combinations: Vec<Measured>) -> Self {
        let reference =
            time::reference_machine(combinations.iter().map(|measured| &measured.times));
        let combinations =
            combinations.into_iter().map(|measured| CombinationSummary::new(measured, reference));
        Self { head, combinations: combinations.collect() }
    }

    /// Takes the product's version from `original`, which was made when the trials ran.
    #[doc(hidden)]
    pub fn with_version_of(mut self, original: Self) -> Self {
        self.head.version = original.head.version;
        self
    }

    /// The combinations, in the order of `summary.csv`. The name is that of their list in
    /// `summary.json`.
    pub fn cells(&self) -> &[CombinationSummary] {
        &self.combinations
    }

    /// Whether every planned trial is here. It is false after an interruption, and in a shard.
    pub fn is_complete(&self) -> bool {
        self.head.complete
    }

    /// Warnings about anything that may make these results misleading. Each one says what can help.
    pub fn warnings(&self) -> Vec<String> {
        warnings::all(&self.head, &self.combinations)
    }

    /// A note that says where the times come from. It is `None` if they are all processor times of
    /// one kind of machine. If they come from several sources, the note is among the
    /// [warnings](Self::warnings) too.
    pub fn time_note(&self) -> Option<String> {
        time_note::of(&self.head, &self.combinations).map(|note| note.text)
    }

    /// What is wrong with a summary that was read from a file, if no sweep could have written it.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<String> {
        check::first_fault(&self.head, &self.combinations)
    }

    /// The number of points in the longest curve. Every curve is continued to that length.
    #[doc(hidden)]
    pub fn curve_length(&self) -> usize {
        self.combinations.iter().map(|result| result.tally.curve_length()).max().unwrap_or(0)
    }

    /// The flags of `harness solve` that repeat a trial of one of these combinations, given its
    /// seed and any [start](Self::starts).
    #[doc(hidden)]
    pub fn replay_flags(&self, result: &CombinationSummary) -> Vec<(&'static str, String)> {
        let combination = &result.combination;
        // Exact search has a default budget only in a sweep.
        let budget = if combination.deterministic {
            combination.budget
        } else {
            self.head.plan.limits_of(combination)
        };
        let mut flags = vec![("algorithm", combination.config.clone())];
        flags.extend(combination.problem.flags(&self.head.plan.given));
        flags.extend(budget.flags());
        flags
    }

    /// The boards that the trials of one of these combinations start from in turn, as `--start`
    /// takes them beside the [other flags](Self::replay_flags). There are none unless the sweep was
    /// given some.
    #[doc(hidden)]
    pub fn starts(&self, result: &CombinationSummary) -> &[String] {
        match result.combination.problem.given(&self.head.plan.given) {
            Some(given) => &given.starts,
            None => &[],
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Overview { head: &self.head, combinations: &self.combinations }.fmt(f)
    }
}

impl Summary {
    /// Writes `summary.json`. As with [`State::write_json`], a large grid needs it fully optimised.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        nqueens_text::json::write_indented(out, self)
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::Document::new(&self.head, &self.combinations).serialize(serializer)
    }
}
