//! Follows a trial, and hands on the states that its trace keeps.
//!
//! A search can take millions of steps, so most traces keep only some of their states. The first
//! states are handed on at once, and can be printed while the search goes on. The others must wait,
//! because nobody knows yet which will be the last. [`crate::thinner`] chooses among them.

use std::fmt;

use nqueens_board::BoardView;
use nqueens_search::{Event, Observer, Run};
use nqueens_text::value::{self, FromValue};
use nqueens_text::{Result, names};
use serde::Serialize;
use serde_json::Value;

use crate::moves::Moves;
use crate::sentence::Narrator;
use crate::state::State;
use crate::thinner::Thinner;

/// The states at each end of a short trace. Both ends together fill about one screen.
const KEPT_AT_EACH_END: usize = 25;
/// The most memory for a trace that its caller holds all at once, as Python does. A laptop can
/// spare this much.
const MAX_HELD_BYTES: usize = 200_000_000;

/// How many of its states a trace keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceLength {
    /// The first 25 states and the last 25.
    Short,
    /// Both ends, and evenly spaced states between them. There are at most 1,000 in all, or as few
    /// as 200 on a large board, so that the player's page stays small.
    Thin,
    /// Both ends, and evenly spaced states between, up to this many in all.
    AtMost(usize),
    /// Every state, if they all fit in the memory of a caller that holds them at once. Otherwise as
    /// many as fit, with both ends.
    InMemory,
    /// Every state.
    Full,
}

impl FromValue for TraceLength {
    fn from_value(value: Value) -> Result<Self> {
        let lengths = [("short", Self::Short), ("thin", Self::Thin), ("full", Self::Full)];
        names::find("length", &value::text(value)?, lengths)
    }
}

/// Where the states of a trace go.
pub trait TraceSink {
    /// Takes the next state that is kept. `narrator` can say what followed it.
    fn take(&mut self, state: State, narrator: &Narrator<'_>);

    /// Whether the states need the reasons for each step, such as a temperature. Reporting these
    /// slows a search down.
    fn wants_details(&self) -> bool {
        true
    }
}

/// Keeps the states as they are.
impl TraceSink for Vec<State> {
    fn take(&mut self, state: State, _: &Narrator<'_>) {
        self.push(state);
    }
}

/// Hands on states as they come, and holds back only those that may turn out to be the middle.
pub struct Tracer<'a> {
    sink: &'a mut dyn TraceSink,
    narrator: Narrator<'a>,
    thinner: Thinner<State>,
    /// The latest state. It waits here until we know what follows it.
    latest: Option<State>,
}

impl<'a> Tracer<'a> {
    /// A tracer for one trial.
    pub fn new(sink: &'a mut dyn TraceSink, length: TraceLength, narrator: Narrator<'a>) -> Self {
        let thinner = match length {
            TraceLength::Short => Thinner::new(KEPT_AT_EACH_END, 0),
            TraceLength::Thin => Thinner::for_player(narrator.problem.queens()),
            TraceLength::AtMost(states) => Thinner::keeping(states),
            TraceLength::InMemory => {
                Thinner::keeping(MAX_HELD_BYTES).weighing(State::bytes_when_read)
            }
            TraceLength::Full => Thinner::new(usize::MAX, 0),
        };
        Self { sink, narrator, thinner, latest: None }
    }

    /// Hands on the remaining states. `ending` has the result of the trial and its best board,
    /// unless the trial failed.
    pub fn finish(self, ending: Option<(Run, BoardView<'_>)>) -> TraceTotals {
        let Self { sink, mut narrator, mut thinner, latest } = self;
        narrator.run = ending.map(|(run, _)| run);
        // A solver that reports no state still has one to show.
        let last = latest.or_else(|| ending.map(|(run, board)| State::at_end_of(run, board)));
        if let Some(last) = last
            && let Some(state) = thinner.push(last)
        {
            sink.take(state, &narrator);
        }
        let totals = TraceTotals { trace_omitted: thinner.omitted(), moves: narrator.moves };
        for state in thinner.into_rest() {
            sink.take(state, &narrator);
        }
        totals
    }
}

impl Observer for Tracer<'_> {
    fn observe(&mut self, event: &Event<'_>) {
        self.narrator.moves = self.narrator.moves.after_seeing(event.change);
        let index = self.latest.as_ref().map_or(0, |previous| previous.index + 1);
        let Some(previous) = self.latest.replace(State::new(index, event)) else { return };
        if let Some(state) = self.thinner.push(previous.followed_by(event)) {
            self.sink.take(state, &self.narrator);
        }
    }

    fn wants_details(&self) -> bool {
        self.sink.wants_details()
    }
}

impl fmt::Debug for Tracer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracer").finish_non_exhaustive()
    }
}

/// What is known of a trace once it has ended.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TraceTotals {
    /// The states that were left out.
    pub trace_omitted: u64,
    /// How the search moved its queens.
    pub moves: Moves,
}
