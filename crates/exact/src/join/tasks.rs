//! Cuts the count into tasks, and numbers them.
//!
//! A task is one set of even rows for the dark queens, with some of the sets of odd rows that go
//! with it. The tasks are independent, and their counts add up to the total.
//!
//! The numbers depend on n alone, so shards and checkpoints can move between machines. They store
//! these numbers, so any change here needs a new [`NUMBERING`](crate::Counter::NUMBERING).
//!
//! Some tasks take far longer than others. They are numbered in large steps through a sorted list,
//! so that a range of consecutive tasks, or every K-th task, is a fair sample.

use super::lines::{LineSet, Parity};
use super::quarter::Colour::{self, Dark, Light};
use super::quarter::Quarter;
use super::symmetry::Symmetry;
use crate::geometry::gcd;

/// The most sets of odd rows in a task. A task sets up its held quarters once, and this many
/// streams make that a small part of its time.
const ODD_ROW_SETS: usize = 128;

/// The golden ratio less 1, in millionths. Steps of this share go round a circle most evenly.
const GOLDEN_MILLIONTHS: u64 = 618_034;

/// One set of even rows for the dark queens, and some of the sets of odd rows that go with it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Task {
    n: u32,
    symmetry: Symmetry,
    /// The task has every `parts`-th set of odd rows, starting with the `part`-th.
    part: usize,
    parts: usize,
}

impl Task {
    /// The even rows of a colour's queens.
    pub(super) fn even_rows(self, colour: Colour) -> LineSet {
        colour.lines(self.symmetry.even_rows())
    }

    /// How many queens a colour has in the odd rows. It needs one for each column that the other
    /// colour's queens in the even rows leave.
    pub(super) fn odd_queens(self, colour: Colour) -> u32 {
        let columns = Quarter::new(self.n, colour, Parity::Odd).width();
        columns - self.even_rows(colour).complement().len()
    }

    pub(super) fn queens(self, colour: Colour) -> u32 {
        self.even_rows(colour).len() + self.odd_queens(colour)
    }

    /// The colour with more queens, then the other.
    pub(super) fn colours_by_queens(self) -> [Colour; 2] {
        if self.queens(Dark) >= self.queens(Light) { [Dark, Light] } else { [Light, Dark] }
    }

    /// The weight of a set of columns for a colour's queens in the even rows.
    pub(super) fn columns_weight(self, colour: Colour, columns: LineSet) -> u16 {
        match colour {
            Dark => self.symmetry.even_columns_weight(columns),
            Light => self.symmetry.odd_columns_weight(columns.complement()),
        }
    }

    /// The task's sets of odd rows for the dark queens, each with its weight.
    pub(super) fn odd_rows(self) -> impl Iterator<Item = (LineSet, u16)> {
        LineSet::choose(self.odd_queens(Dark), Parity::Odd.lines(self.n))
            .map(move |rows| (rows, self.symmetry.odd_rows_weight(rows)))
            .filter(|&(_, weight)| weight > 0)
            .skip(self.part)
            .step_by(self.parts)
    }
}

#[derive(Debug)]
pub(super) struct Tasks {
    /// Sorted by their even rows, so that neighbours cost about the same.
    sorted: Vec<Task>,
    /// Task i is `sorted[i × stride]`, where the index goes round at the end.
    stride: u64,
}

impl Tasks {
    pub(super) fn new(n: u32) -> Self {
        let mut even_rows: Vec<_> = LineSet::all(Parity::Even.lines(n)).collect();
        even_rows.sort_unstable();
        let mut sorted = Vec::new();
        for symmetry in even_rows.into_iter().filter_map(|rows| Symmetry::new(n, rows)) {
            // The light queens in the other even rows need an odd column each.
            if symmetry.even_rows().complement().len() > Parity::Odd.lines(n) {
                continue;
            }
            let whole = Task { n, symmetry, part: 0, parts: 1 };
            let parts = whole.odd_rows().count().div_ceil(ODD_ROW_SETS);
            sorted.extend((0..parts).map(|part| Task { part, parts, ..whole }));
        }

        let len = sorted.len() as u64;
        let mut stride = len * GOLDEN_MILLIONTHS / 1_000_000;
        // A stride that has no factor in common with the length reaches every task once.
        while gcd(stride as usize, len as usize) != 1 {
            stride += 1;
        }
        Self { sorted, stride }
    }

    pub(super) fn len(&self) -> u64 {
        self.sorted.len() as u64
    }

    pub(super) fn get(&self, number: u64) -> Task {
        assert!(number < self.len(), "there is no task {number} among {}", self.len());
        self.sorted[(number * self.stride % self.len()) as usize]
    }
}
