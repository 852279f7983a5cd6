//! A trace as text, with a line for each state.
//!
//! Two spaces separate the parts of a line. The board reader relies on that, so `check` can read
//! the boards of a trace back.

use std::fmt;
use std::io::{self, Write};

use nqueens_board::{Notation, Size};
use nqueens_search::{Cancel, Change};
use nqueens_text::show::counted;

use crate::moves::move_in_words;
use crate::sentence::Narrator;
use crate::state::{State, name_and_squares};
use crate::tracer::TraceSink;

/// Prints each state of a trace as it comes.
pub struct TraceLines<'a> {
    out: &'a mut dyn Write,
    notation: Notation,
    cancel: &'a Cancel,
    /// The index of the state after the last one printed.
    next_index: u64,
    written: io::Result<()>,
}

impl TraceSink for TraceLines<'_> {
    fn take(&mut self, state: State, narrator: &Narrator<'_>) {
        if self.written.is_ok() {
            self.written = self.write(&state, narrator).inspect_err(|_| self.cancel.cancel());
        }
    }

    fn wants_details(&self) -> bool {
        false
    }
}

impl<'a> TraceLines<'a> {
    /// The line that goes above a trace.
    pub const HEADING: &'static str =
        "step  cost  board, and what followed (rows and columns count from 0)";

    /// Prints to `out`. If that fails, it stops the search through `cancel`, since nobody would
    /// see the rest.
    pub fn new(out: &'a mut dyn Write, notation: Notation, cancel: &'a Cancel) -> Self {
        Self { out, notation, cancel, next_index: 0, written: Ok(()) }
    }

    /// Whether every line was written.
    pub fn finish(self) -> io::Result<()> {
        self.written
    }

    fn write(&mut self, state: &State, narrator: &Narrator<'_>) -> io::Result<()> {
        let State { index, step, cost, board, next, .. } = state;
        let skipped = index - self.next_index;
        self.next_index = index + 1;
        if skipped > 0 {
            let states = counted(skipped, "state");
            writeln!(self.out, "   … {states} left out. Use --trace=full to see every state.")?;
        }
        let mut next = match next {
            Some(next) => describe(next.change, narrator.problem.size()),
            None => narrator.stop().name().to_owned(),
        };
        let taken_back = state.taken_back();
        if taken_back > 0 {
            next += &format!("  (after taking back {})", counted(taken_back, "queen"));
        }
        if let Some(better) = narrator.better_neighbours(state) {
            next += &format!("  ({})", counted(better, "better neighbour"));
        }
        if let Some(mean_cost) = state.mean_cost {
            next += &format!("  (mean cost {mean_cost:.2})");
        }
        write!(self.out, "{step:>4}  {cost:>4}  ")?;
        match board.as_ref().map(|board| board.view().written(self.notation)) {
            Some(board) if self.notation.is_one_line() => writeln!(self.out, "{board}  {next}"),
            Some(board) => writeln!(self.out, "{next}\n{board}\n"),
            None => writeln!(self.out, "{next}"),
        }
    }
}

impl fmt::Debug for TraceLines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceLines").field("notation", &self.notation).finish_non_exhaustive()
    }
}

/// What followed a state, in a few words.
fn describe(change: Change, size: Size) -> String {
    match change {
        Change::Move(..) | Change::Swap(..) | Change::Place(_) => move_in_words(change, size),
        Change::Generation => "next generation".to_owned(),
        other => name_and_squares(other).0.to_owned(),
    }
}
