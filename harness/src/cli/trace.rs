//! `--trace`: each state of a search, its cost and what followed.

use std::collections::VecDeque;
use std::io::{self, Write};

use clap::ValueEnum;
use nqueens_board::{Notation, Placement, Square};
use nqueens_search::{Cancel, Change, Event, Observer, Stop};
use serde_json::json;

use super::args::Format;
use super::boards;
use crate::text::show::counted;

/// The states at each end of a shortened trace.
const KEPT: usize = 25;
/// A trace leaves out the boards past this many queens, and still shows the moves.
const MAX_QUEENS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum TraceLength {
    Short,
    Full,
}

struct State {
    step: u64,
    evaluations: u64,
    cost: u64,
    board: Option<Placement>,
    /// `None` for the last state.
    next: Option<Change>,
}

/// Prints states as they come, holding back only those that may turn out to be the middle.
pub(super) struct Tracer<'a> {
    out: &'a mut dyn Write,
    format: Format,
    notation: Notation,
    length: TraceLength,
    /// Raised if the output fails, so that the search does not go on unseen.
    cancel: &'a Cancel,
    held: VecDeque<State>,
    printed: usize,
    omitted: u64,
    result: io::Result<()>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(
        out: &'a mut dyn Write,
        format: Format,
        notation: Option<Notation>,
        length: TraceLength,
        cancel: &'a Cancel,
    ) -> Self {
        let result = match format {
            Format::Text => writeln!(
                out,
                "step  cost  board, and what followed (rows and columns count from 0)"
            ),
            Format::Json => write!(out, "\"trace\":["),
        };
        let notation = notation.unwrap_or(Notation::List);
        Self {
            out,
            format,
            notation,
            length,
            cancel,
            held: VecDeque::new(),
            printed: 0,
            omitted: 0,
            result,
        }
    }

    pub(super) fn finish(mut self, stop: Stop) -> io::Result<()> {
        std::mem::replace(&mut self.result, Ok(()))?;
        if self.format == Format::Text && self.omitted > 0 {
            writeln!(
                self.out,
                "   … {} left out; --trace=full shows them",
                counted(self.omitted, "state")
            )?;
        }
        while let Some(state) = self.held.pop_front() {
            self.print(&state, stop.name())?;
        }
        match self.format {
            Format::Text => writeln!(self.out),
            Format::Json => write!(self.out, "],\"trace_omitted\":{},", self.omitted),
        }
    }

    /// `ending` stands in for what followed, if nothing did.
    fn print(&mut self, state: &State, ending: &str) -> io::Result<()> {
        self.printed += 1;
        let State { step, evaluations, cost, board, next } = state;
        if self.format == Format::Text {
            let next = next.map_or_else(|| ending.to_owned(), describe);
            let board = board.as_ref().map(|board| board.view().written(self.notation).to_string());
            return match board {
                Some(board) if !self.notation.is_one_line() => {
                    writeln!(self.out, "{step:>4}  {cost:>4}  {next}\n{board}\n")
                }
                Some(board) => writeln!(self.out, "{step:>4}  {cost:>4}  {board}  {next}"),
                None => writeln!(self.out, "{step:>4}  {cost:>4}  {next}"),
            };
        }
        let (action, squares) = next.map_or((ending, Vec::new()), parts);
        let squares: Vec<_> = squares.iter().map(|square| [square.row, square.column]).collect();
        let fields = json!({"step": step, "evaluations": evaluations, "cost": cost, "next": action, "next_squares": squares});
        write!(
            self.out,
            "{}{},",
            if self.printed > 1 { ",\n" } else { "\n" },
            fields.to_string().trim_end_matches('}')
        )?;
        match board {
            Some(board) => boards::finish_json(self.out, board.view()),
            None => write!(self.out, "\"board\":null}}"),
        }
    }
}

impl Observer for Tracer<'_> {
    fn observe(&mut self, event: &Event<'_>) {
        if let Some(previous) = self.held.back_mut() {
            previous.next = Some(event.change);
        }
        let is_streaming = self.length == TraceLength::Full || self.printed < KEPT;
        if is_streaming
            && self.result.is_ok()
            && let Some(state) = self.held.pop_front()
        {
            self.result = self.print(&state, "");
        } else if self.held.len() == KEPT {
            self.held.pop_front();
            self.omitted += 1;
        }
        if self.result.is_err() {
            self.cancel.cancel();
        }
        let board = (event.board.squares().len() <= MAX_QUEENS).then(|| event.board.into());
        let (step, evaluations, cost) = (event.steps, event.evaluations, event.cost);
        self.held.push_back(State { step, evaluations, cost, board, next: None });
    }
}

/// A change's name, and the squares that it concerns.
fn parts<'a>(change: Change) -> (&'a str, Vec<Square>) {
    match change {
        Change::Move(from, to) => ("move", vec![from, to]),
        Change::Swap(a, b) => ("swap", vec![a, b]),
        Change::Place(square) => ("place", vec![square]),
        Change::Stay => ("stay", Vec::new()),
        Change::Generation => ("generation", Vec::new()),
        Change::Start | Change::Restart => ("restart", Vec::new()),
        _ => ("step", Vec::new()),
    }
}

fn describe(change: Change) -> String {
    match change {
        Change::Move(from, to) if from.column == to.column => {
            format!("move column {} from row {} to {}", from.column, from.row, to.row)
        }
        Change::Move(from, to) => format!("move {from} to {to}"),
        Change::Swap(a, b) => format!("swap {a} and {b}"),
        Change::Place(square) => format!("place column {} on row {}", square.column, square.row),
        Change::Generation => "next generation".to_owned(),
        other => parts(other).0.to_owned(),
    }
}
