//! One stage of a sample: it fills the next few rows in eight random ways, which are its
//! *particles*. Each particle also gets a forecast of its number of solutions.
//!
//! Every line (a column or a diagonal) has a weight. A queen goes on a square with a chance in
//! proportion to the product of the weights of its three lines, and those weights then become 0.
//!
//! After every few draws, one pass over the other rows adds up each line's *load*: the number of
//! queens that it would get if those rows were drawn independently. The loads serve twice. They
//! correct the weights, by a step of iterative scaling, so that a column expects one queen and a
//! diagonal at most one. They also give a mean-field forecast of the number of ways to finish the
//! board:
//!
//! ```text
//!   Π over rows (sum of its squares)
//! × Π over columns (load / weight)
//! × Π over diagonals (1 + load / weight)
//! ```
//!
//! Poor weights or forecasts make an estimate noisy, but they cannot bias it.

mod plain;
mod survivor;
mod vectors;

use std::ops::Range;

use nqueens_cpu::Cpu;
use nqueens_search::Rng;

use crate::remainder::Remainder;
use crate::schedule;
use crate::wide::Wide;

/// The particles of a stage. Each has one lane of a vector.
pub(crate) const LANES: usize = 8;

/// The share of a full step of scaling that is taken. A full step overshoots, because all the lines
/// move at once.
const STEP: f32 = 0.8;

/// The formula above is too low for a board whose queens have few squares to choose from. So the
/// forecast is doubled this many times for each unit of concentration, which is the sum of the
/// squared chances. The Bethe approximation gives 1.5 / ln 2, or about 2.2, and a little more works
/// better.
const DOUBLINGS: f32 = 2.7;

/// Weights stay in this range, so that no product of three overflows or becomes 0.
const LEAST_WEIGHT: f32 = 1e-7;
const MOST_WEIGHT: f32 = 1e7;

/// Stands in for the sum of a row that has no open square, where it is divided by.
const LEAST_SUM: f32 = 1e-30;

/// How the arithmetic of an estimate is done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arithmetic {
    /// In single precision, with the best vectors that this processor has.
    #[default]
    Fastest,
    /// With the vectors that every processor has. The results are those of `Fastest`, to the last
    /// bit.
    Portable,
    /// Without vectors. It draws the same squares, but works out their chances in double precision.
    /// The difference from `Fastest` measures the error from rounding.
    Double,
}

impl Arithmetic {
    /// The instructions that the work on whole numbers may use.
    pub(crate) fn cpu(self) -> Cpu {
        if self == Self::Fastest { Cpu::detect() } else { Cpu::PORTABLE }
    }
}

/// A line in each of the particles. It fills one line of the processor's cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Line {
    weight: [f32; LANES],
    load: [f32; LANES],
}

/// An item for every number that a line can have, so that no index needs checking.
type ByLine<T> = [T; 1 << u16::BITS];

fn by_line<T: Clone + Default + std::fmt::Debug>() -> Box<ByLine<T>> {
    vec![T::default(); 1 << u16::BITS].try_into().expect("the length is that of the array")
}

/// The results of a stage, and the buffers that it reuses.
#[derive(Debug)]
pub(crate) struct Stage {
    arithmetic: Arithmetic,
    /// The corrected weights. A line with no open square left has weight 0.
    lines: Box<ByLine<Line>>,
    /// For each square of the rows that were not filled, a bit for each particle in which it is
    /// still open.
    open_lanes: Vec<u8>,
    new_numbers: Box<ByLine<u16>>,
    /// For each row that was filled, the column that each particle drew.
    drawn: Vec<[u16; LANES]>,
    /// One over the chance of each particle's draws, or 0 if it met a dead end.
    pub(crate) inverse_chances: [Wide; LANES],
    /// In proportion to the forecast for each particle. It is 0 only if the board cannot be
    /// finished.
    pub(crate) forecasts: [Wide; LANES],
    /// A number for each square of a row.
    scratch: Vec<vectors::Aligned>,
}

impl Stage {
    pub(crate) fn new(arithmetic: Arithmetic) -> Self {
        Self {
            arithmetic,
            lines: by_line(),
            open_lanes: Vec::new(),
            new_numbers: by_line(),
            drawn: Vec::new(),
            inverse_chances: [Wide::ZERO; LANES],
            forecasts: [Wide::ZERO; LANES],
            scratch: Vec::new(),
        }
    }

    /// Fills the first `rows` rows of a `remainder` that is no dead end. With no rows to fill, it
    /// only corrects the weights.
    pub(crate) fn run(&mut self, remainder: &Remainder, rows: usize, rng: &mut Rng) {
        if self.open_lanes.len() < remainder.squares.len() {
            self.open_lanes.resize(remainder.squares.len().next_multiple_of(u64::BITS as usize), 0);
        }
        if self.scratch.len() <= remainder.columns.len() {
            self.scratch.resize(remainder.columns.len() + 1, vectors::Aligned::default());
        }
        self.drawn.resize(rows, [0; LANES]);
        match self.arithmetic {
            Arithmetic::Fastest => vectors::run_fastest(self, remainder, rng),
            Arithmetic::Portable => vectors::run_portable(self, remainder, rng),
            Arithmetic::Double => plain::run(self, remainder, rng),
        }
    }
}

/// The rows that are drawn between one correction of the weights and the next, when `rows` of the
/// `empty_rows` are to be filled. There is at least one such range.
fn pieces(empty_rows: usize, rows: usize) -> impl Iterator<Item = Range<usize>> {
    let piece_from = move |start: usize| start..schedule::next_correction(empty_rows, start, rows);
    std::iter::successors(Some(piece_from(0)), move |last| {
        (last.end < rows).then(|| piece_from(last.end))
    })
}

/// A random number from 0 up to 1 for each particle.
#[inline(always)]
fn fractions(rng: &mut Rng) -> [f32; LANES] {
    const STEPS: u64 = 1 << f32::MANTISSA_DIGITS;
    let mut steps = [0; LANES];
    for pair in steps.as_chunks_mut::<2>().0 {
        let bits = rng.bits();
        *pair = [(bits % STEPS) as i32, ((bits >> 32) % STEPS) as i32];
    }
    steps.map(|step| step as f32 / STEPS as f32)
}
