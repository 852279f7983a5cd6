//! The trials of `solve` as JSON.
//!
//! A full trace can be far larger than the memory, and so can the list of `--trials`. So each trial
//! runs while it is being serialised, and each state is written as it comes.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};

use nqueens_player::{Frame, Narrator, State, TraceSink};
use nqueens_search::Cancel;
use nqueens_text::{Error, json};
use serde::ser::{self, SerializeSeq};
use serde::{Serialize, Serializer};

use super::outcome::{Traced, Trial};
use super::series::Series;

/// Runs the trials of `series`, and writes them as JSON.
pub fn write_json(out: &mut dyn Write, series: &mut Series<'_>) -> io::Result<()> {
    let is_traced = series.is_traced();
    let running = Running {
        series: RefCell::new(series),
        is_traced,
        latest: Cell::new(None),
        failure: Cell::new(None),
    };
    let written = json::write(out, &running);
    match running.failure.take() {
        Some(failure) => Err(io::Error::other(failure)),
        None => written,
    }
}

/// It serialises as one trial, or as the list that `--trials` asks for.
struct Running<'s, 'a> {
    series: RefCell<&'s mut Series<'a>>,
    is_traced: bool,
    latest: Cell<Option<Trial>>,
    /// A solver's error, which serde could carry only as text.
    failure: Cell<Option<Error>>,
}

impl Running<'_, '_> {
    fn run_next<E: ser::Error>(&self, sink: &mut dyn TraceSink) -> Result<(), E> {
        let trial = self.series.borrow_mut().run_next(sink).map_err(|failure| {
            let error = E::custom(&failure);
            self.failure.set(Some(failure));
            error
        })?;
        self.latest.set(Some(trial));
        Ok(())
    }
}

impl Serialize for Running<'_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if !self.series.borrow().is_list() {
            return NextTrial(self).serialize(to);
        }
        to.collect_seq(std::iter::from_fn(|| {
            self.series.borrow().has_next().then_some(NextTrial(self))
        }))
    }
}

/// Serialising it runs the next trial, and writes the trace and the outcome.
struct NextTrial<'r, 's, 'a>(&'r Running<'s, 'a>);

impl Serialize for NextTrial<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(running) = *self;
        if !running.is_traced {
            running.run_next(&mut Vec::new())?;
        }
        let trace = running.is_traced.then_some(NextTrace(running));
        Traced { trace, outcome: LatestOutcome(running) }.serialize(to)
    }
}

/// Serialising it runs the next trial, and writes each state as the search reaches it.
struct NextTrace<'r, 's, 'a>(&'r Running<'s, 'a>);

impl Serialize for NextTrace<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(running) = *self;
        let cancel = running.series.borrow().cancel();
        let mut frames = Frames { list: to.serialize_seq(None)?, cancel, written: Ok(()) };
        running.run_next(&mut frames)?;
        frames.written?;
        frames.list.end()
    }
}

/// The outcome of the latest trial. It is looked up only when it is written, after the trace.
struct LatestOutcome<'r, 's, 'a>(&'r Running<'s, 'a>);

impl Serialize for LatestOutcome<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(running) = *self;
        let trial = running.latest.get().expect("the trial runs before its outcome is written");
        running.series.borrow().outcome(&trial).serialize(to)
    }
}

/// Adds each state of a trace to a JSON list.
struct Frames<'a, L: SerializeSeq> {
    list: L,
    cancel: &'a Cancel,
    written: Result<(), L::Error>,
}

impl<L: SerializeSeq> TraceSink for Frames<'_, L> {
    fn take(&mut self, state: State, narrator: &Narrator<'_>) {
        if self.written.is_ok() {
            let frame = Frame::new(state, narrator);
            self.written =
                self.list.serialize_element(&frame).inspect_err(|_| self.cancel.cancel());
        }
    }
}
