//! One trial, as it is stored.
//!
//! Records are kept as bytes, in blocks of consecutive trials. A record holds neither its number
//! nor its seed, because both follow from its place. It has up to three parts:
//!
//! 1. The [`Row`] is seven LEB128 numbers: the stop, steps, restarts, evaluations, cost, solutions
//!    and nanoseconds. The first is the stop's place in [`Row::STOPS`], plus 256, 512 and 1,024 if
//!    a program left out its steps, restarts and evaluations. It has 2,048 more if the trial's
//!    backtracks follow as an eighth number.
//! 2. With `--history`, the [`History`] comes next.
//! 3. With `--boards`, the [`Boards`] come last.
//!
//! A reader that does not know a part would take it for the next trial's row. So a history needs
//! stored format 2, and boards and backtracks need stored format 3.

use nqueens_plan::Layout;
use nqueens_search::{Run, Stop};

use crate::boards::Boards;
use crate::history::History;
use crate::leb128;

/// A block of histories or boards ends once it is this long, which bounds the memory of a reader.
const FULL_BLOCK_BYTES: usize = 64 << 10;

/// 2⁶⁴ divided by the golden ratio. Multiplying by it spreads near values far apart in the high
/// bits, which is known as Fibonacci hashing.
pub(crate) const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A trial's row, followed by its history and its boards in a sweep that records them.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// What it measured.
    pub row: Row,
    /// Empty in a sweep that records no histories.
    pub history: History<'a>,
    /// Missing in a sweep that records no boards.
    pub boards: Option<Boards<'a>>,
}

impl<'a> Record<'a> {
    /// Takes one record off the front of `bytes`.
    #[inline(always)]
    pub fn decode(bytes: &mut &'a [u8], layout: Layout) -> Option<Self> {
        Self::decode_after(Row::decode(bytes)?, bytes, layout)
    }

    #[inline(always)]
    fn decode_after(row: Row, bytes: &mut &'a [u8], layout: Layout) -> Option<Self> {
        let history = if layout.has_history { History::decode(bytes)? } else { History::default() };
        let boards = if layout.has_boards { Some(Boards::decode(bytes)?) } else { None };
        Some(Self { row, history, boards })
    }

    /// Takes one record off the front of `bytes`, as its row and the bytes that follow the row.
    #[inline(always)]
    pub(crate) fn split_off(bytes: &mut &'a [u8], layout: Layout) -> Option<(Row, &'a [u8])> {
        let row = Row::decode(bytes)?;
        let after_row = *bytes;
        Self::decode_after(row, bytes, layout)?;
        Some((row, &after_row[..after_row.len() - bytes.len()]))
    }

    /// Whether a block of this many bytes should end. A history or a board can be of any length,
    /// so the number of trials alone bounds only a block without them.
    #[inline]
    pub fn is_block_full(bytes: &[u8], layout: Layout) -> bool {
        (layout.has_history || layout.has_boards) && bytes.len() >= FULL_BLOCK_BYTES
    }
}

/// What one trial measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// The stop's code, with the bits that say which counts the row has.
    stop: u64,
    /// Its steps.
    pub steps: u64,
    /// Its restarts.
    pub restarts: u64,
    /// Its evaluations.
    pub evaluations: u64,
    /// The cost of its best board.
    pub cost: u64,
    /// The solutions that it found.
    pub solutions: u64,
    /// Its time.
    pub nanoseconds: u64,
    backtracks: u64,
}

impl Row {
    /// A stop is stored as its place here, so new ones go at the end.
    pub const STOPS: [Stop; 10] = [
        Stop::Solved,
        Stop::LocalMinimum,
        Stop::SidewaysLimit,
        Stop::ScheduleEnded,
        Stop::Budget,
        Stop::Timeout,
        Stop::NoSolution,
        Stop::Cancelled,
        Stop::Cutoff,
        Stop::Crashed,
    ];
    /// The stop takes the lowest byte of its number. These bits mark counts that a program left
    /// out.
    const STOP_BITS: u64 = 0xff;
    const LACKS_STEPS: u64 = 1 << 8;
    const LACKS_RESTARTS: u64 = 1 << 9;
    const LACKS_EVALUATIONS: u64 = 1 << 10;
    /// This bit says that the backtracks follow. Stored formats 1 and 2 never have it.
    const HAS_BACKTRACKS: u64 = 1 << 11;
    /// Seven numbers of at most ten bytes each. The backtracks are added after those.
    const MAX_BYTES: usize = 70;
    /// The most rows in a block, which bounds the memory of whatever reads or writes one.
    pub const PER_BLOCK: u64 = 1 << 14;

    /// The row of a `run` that took this long.
    #[inline]
    pub fn new(run: &Run, nanoseconds: u64) -> Self {
        let Run { steps, restarts, evaluations, cost, solutions, .. } = *run;
        let mut stop = Self::STOPS.iter().take_while(|&&stop| stop != run.stop).count() as u64;
        if let Some(reported) = run.reported {
            let mark = |is_given, bit| if is_given { 0 } else { bit };
            stop |= mark(reported.steps, Self::LACKS_STEPS)
                | mark(reported.restarts, Self::LACKS_RESTARTS)
                | mark(reported.evaluations, Self::LACKS_EVALUATIONS);
        }
        if run.backtracks.is_some() {
            stop |= Self::HAS_BACKTRACKS;
        }
        let backtracks = run.backtracks.unwrap_or_default();
        Self { stop, steps, restarts, evaluations, cost, solutions, nanoseconds, backtracks }
    }

    /// The queens that it took back, if it counted them.
    pub fn backtracks(&self) -> Option<u64> {
        (self.stop & Self::HAS_BACKTRACKS != 0).then_some(self.backtracks)
    }

    /// The same row as stored formats 1 and 2 have it.
    pub(crate) fn without_backtracks(self) -> Self {
        Self { stop: self.stop & !Self::HAS_BACKTRACKS, backtracks: 0, ..self }
    }

    /// The place of its stop in [`STOPS`](Self::STOPS).
    #[inline]
    pub fn stop_code(&self) -> u32 {
        (self.stop & Self::STOP_BITS).min(Self::STOPS.len() as u64 - 1) as u32
    }

    /// Its steps, unless a program left them out.
    pub fn given_steps(&self) -> Option<u64> {
        (self.stop & Self::LACKS_STEPS == 0).then_some(self.steps)
    }

    /// Its restarts, unless a program left them out.
    pub fn given_restarts(&self) -> Option<u64> {
        (self.stop & Self::LACKS_RESTARTS == 0).then_some(self.restarts)
    }

    /// Its evaluations, unless a program left them out.
    pub fn given_evaluations(&self) -> Option<u64> {
        (self.stop & Self::LACKS_EVALUATIONS == 0).then_some(self.evaluations)
    }

    /// Why the trial ended.
    #[inline]
    pub fn stop(&self) -> Stop {
        Self::STOPS[self.stop_code() as usize]
    }

    /// Adds the row to `bytes`.
    #[inline(always)]
    pub fn encode(self, bytes: &mut Vec<u8>) {
        let Self { stop, steps, restarts, evaluations, cost, solutions, nanoseconds, .. } = self;
        let mut encoded = [0; Self::MAX_BYTES];
        let mut length = 0;
        for number in [stop, steps, restarts, evaluations, cost, solutions, nanoseconds] {
            leb128::encode(number, |byte| {
                encoded[length] = byte;
                length += 1;
            });
        }
        // Copying the whole array and cutting it short is quicker than a copy of a varying length.
        let end = bytes.len() + length;
        bytes.extend_from_slice(&encoded);
        bytes.truncate(end);
        if let Some(backtracks) = self.backtracks() {
            leb128::encode(backtracks, |byte| bytes.push(byte));
        }
    }

    /// Takes one row off the front of `bytes`.
    #[inline(always)]
    pub fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let mut numbers = [0; 7];
        for number in &mut numbers {
            *number = leb128::decode(bytes)?;
        }
        let [stop, steps, restarts, evaluations, cost, solutions, nanoseconds] = numbers;
        let backtracks = if stop & Self::HAS_BACKTRACKS == 0 { 0 } else { leb128::decode(bytes)? };
        Some(Self { stop, steps, restarts, evaluations, cost, solutions, nanoseconds, backtracks })
    }
}

/// The bytes of a row that has seven numbers and at most sixteen bytes, as most rows do. Comparing
/// them is far quicker than decoding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortRow([u64; 2]);

impl ShortRow {
    /// The row at the front of `bytes`, and its length, if it is short and is not near their end.
    #[inline(always)]
    pub fn peek(bytes: &[u8]) -> Option<(Self, usize)> {
        let word = u128::from_le_bytes(*bytes.first_chunk()?);
        // Each number ends with a byte whose top bit is clear.
        let mut ends = !word & u128::from_le_bytes([0x80; 16]);
        // A stop of one byte has no marks, so no backtracks follow.
        let has_marks = ends & 0x80 == 0;
        // Clear the ends of the first six numbers.
        for _ in 0..6 {
            ends &= ends.wrapping_sub(1);
        }
        if has_marks || ends == 0 {
            return None;
        }
        // The lowest bit that is left in `ends` is in the last byte of the row.
        let length = ends.trailing_zeros() as usize / 8 + 1;
        let own_bytes = word & (ends ^ (ends - 1));
        Some((Self([own_bytes as u64, (own_bytes >> 64) as u64]), length))
    }

    /// A number that depends on all its bytes.
    #[inline(always)]
    pub fn hash(self) -> u32 {
        // A product carries each bit only upwards, so the high bytes are first folded into the low.
        let [first, second] = self.0;
        let mixed = first ^ (first >> 29) ^ (second << 7);
        (mixed.wrapping_mul(FIBONACCI_MULTIPLIER) >> 40) as u32
    }
}
