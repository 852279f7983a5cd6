//! `check`: is this board a solution, and if not, why not?
//!
//! Every board of a text is read and checked before anything is printed. So a damaged board gives
//! an error, and never half a result. A text can hold 8 million boards of 8x8, which is too many to
//! keep with their findings. The later ones are read and checked a second time, while they are
//! printed.

mod files;
mod findings;
mod json;
mod words;

use std::borrow::Cow;
use std::collections::HashSet;

pub use files::{CheckedFiles, check_files};
pub use findings::Findings;
use nqueens_board::{Reading, Rules, Size};
use nqueens_plan::assemble::empty_board;
use nqueens_text::boards::log::Log;
use nqueens_text::boards::{ReadingOptions, Text, describe};
use nqueens_text::show::{counted, grouped};
use nqueens_text::{Result, refuse, value};
use serde::{Deserialize, Serialize, Serializer};

pub use words::{write_in_full, write_line};

use self::findings::BoardKind;
use crate::context::Context;

/// A file of many boards can have a note for each. More than this would hide the result.
const MAX_NOTES: usize = 10;
/// The memory for the findings that are kept. It is half of the longest text that is read.
const MAX_KEPT_BYTES: usize = 64 << 20;

/// Some boards, and the problem that they are meant to solve.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct CheckRequest {
    /// One or more boards.
    #[serde(with = "value")]
    pub board: Text,
    /// Whether only the last board counts, as in the output of a program that prints its search.
    #[serde(with = "value")]
    pub last: bool,
    /// Whether to work out the cost after each move.
    #[serde(with = "value")]
    pub successors: bool,
    /// The size of the boards. The default is what the text shows.
    #[serde(with = "value")]
    pub size: Option<Size>,
    /// The number of queens in a solution. The default is the board's shorter side.
    #[serde(with = "value")]
    pub queens: Option<u32>,
    /// The rules. The default is the classic ones.
    #[serde(with = "value")]
    pub rules: Option<Rules>,
    /// How the text is read.
    pub reading: ReadingOptions,
}

/// What was found out about each board. It serialises as one object, or as a list of several.
#[derive(Debug)]
pub struct Checked<'a> {
    /// How many boards the text has.
    pub boards: u64,
    /// How many of them are solutions.
    pub solutions: u64,
    undecided: u64,
    request: &'a CheckRequest,
    text: &'a Text,
    /// The findings on the first boards. Those of any later boards are worked out again.
    kept: Vec<Findings>,
}

/// Checks every board, or the last. A damaged one gives an error and no result.
pub fn check<'a>(request: &'a CheckRequest, context: Context<'_>) -> Result<Checked<'a>> {
    let (checked, notes) = request.check(&request.board, context)?;
    for note in notes {
        context.note(note);
    }
    Ok(checked)
}

impl CheckRequest {
    /// The boards of `text`, and notes on how they were read.
    fn check<'a>(
        &'a self,
        text: &'a Text,
        context: Context<'_>,
    ) -> Result<(Checked<'a>, Vec<String>)> {
        let log = Log::new(text, self.reading, self.size);
        if self.last {
            return self.check_each(text, [log.last()], usize::MAX, context);
        }
        // First the text is read as boards alone. Only then is it tried as a log.
        let mut read_error = None;
        let readings = self.reading.reader(self.size).boards(&text.text);
        let readings =
            readings.map(|reading| reading.map_err(|cause| text.explain(read_error.insert(cause))));
        let as_boards_alone = self.check_each(text, readings, MAX_KEPT_BYTES, context);
        context.carry_on()?;
        let Some(found) = log.boards_among_other_text(read_error.as_ref())? else {
            return as_boards_alone;
        };
        let (checked, mut notes) =
            self.check_each(text, found.boards.into_iter().map(Ok), usize::MAX, context)?;
        notes.push(found.note);
        Ok((checked, notes))
    }

    /// Checks each of `readings`, and keeps its findings until they fill `max_kept_bytes`.
    fn check_each<'a>(
        &'a self,
        text: &'a Text,
        readings: impl IntoIterator<Item = Result<Reading>>,
        max_kept_bytes: usize,
        context: Context<'_>,
    ) -> Result<(Checked<'a>, Vec<String>)> {
        let mut checked = Checked {
            boards: 0,
            solutions: 0,
            undecided: 0,
            request: self,
            text,
            kept: Vec::new(),
        };
        let mut notes = Notes::default();
        let mut kept_bytes = 0;
        for reading in readings {
            context.carry_on()?;
            let reading = reading?;
            context.ceiling.admit_size(reading.placement().size())?;
            let findings = self.findings(reading)?;
            checked.boards += 1;
            checked.solutions += u64::from(findings.kind == BoardKind::Solution);
            checked.undecided += u64::from(findings.kind == BoardKind::Undecided);
            notes.add(checked.boards, &findings);
            if kept_bytes < max_kept_bytes {
                kept_bytes += findings.bytes();
                checked.kept.push(findings);
            }
        }
        let mut notes = notes.into_sentences(checked.boards);
        notes.extend(checked.note_on_repeats());
        Ok((checked, notes))
    }

    fn readings<'a>(&self, text: &'a Text) -> impl Iterator<Item = Result<Reading>> + use<'a> {
        let readings = self.reading.reader(self.size).boards(&text.text);
        readings.map(|reading| reading.map_err(|error| text.explain(&error)))
    }

    fn findings(&self, reading: Reading) -> Result<Findings> {
        let problem = empty_board(reading.placement().size(), self.queens, self.rules)?;
        Ok(Findings::new(reading, problem, self.successors))
    }
}

impl Checked<'_> {
    /// The findings on each board, in order.
    pub fn findings(&self) -> impl Iterator<Item = Cow<'_, Findings>> {
        let has_more = (self.kept.len() as u64) < self.boards;
        let readings = has_more.then(|| self.request.readings(self.text).skip(self.kept.len()));
        // None of these can fail, as each was checked the first time.
        let others =
            readings.into_iter().flatten().flat_map(|reading| self.request.findings(reading?));
        self.kept.iter().map(Cow::Borrowed).chain(others.map(Cow::Owned))
    }

    /// Many programs print each board twice, as a list and as a grid.
    fn note_on_repeats(&self) -> Option<String> {
        let is_repeat =
            |pair: &&[Findings]| pair[0].reading.placement() == pair[1].reading.placement();
        let repeats = self.kept.windows(2).filter(is_repeat).count() as u64;
        let has_seen_all = self.kept.len() as u64 == self.boards;
        (repeats > 0 && has_seen_all).then(|| {
            let times = counted(repeats, "time");
            let others = counted(self.boards - repeats, "board");
            format!(
                "a board is the same as the one before it, {times} in all. \
                 Without the repeats, the text has {others}"
            )
        })
    }

    /// Whether every board is a solution. It is an error if that is not known.
    pub fn are_all_solutions(&self) -> Result<bool> {
        if self.undecided > 0 && self.solutions + self.undecided == self.boards {
            let limit = grouped(findings::MAX_QUEENS_FOR_TRIPLES);
            refuse!(
                "a board with more than {limit} queens is too large to look for three in line. \
                 Use --rules classic to check only the attacks"
            );
        }
        Ok(self.solutions == self.boards)
    }
}

impl Serialize for Checked<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.kept.as_slice() {
            [only] if self.boards == 1 => only.serialize(to),
            _ => to.collect_seq(self.findings()),
        }
    }
}

/// The first few distinct notes, each with the number of the first board that has it.
#[derive(Default)]
struct Notes {
    seen: HashSet<String>,
    shown: Vec<(u64, String)>,
}

impl Notes {
    fn into_sentences(self, boards: u64) -> Vec<String> {
        let mut sentences = Vec::new();
        for (board, note) in self.shown {
            sentences.push(if boards == 1 { note } else { format!("board {board}: {note}") });
        }
        sentences
    }

    fn add(&mut self, board: u64, findings: &Findings) {
        let assumed = findings.reading.notes().iter().map(describe);
        for note in assumed.chain(findings.skipped.iter().cloned()) {
            if self.shown.len() < MAX_NOTES && self.seen.insert(note.clone()) {
                self.shown.push((board, note));
            }
        }
    }
}
