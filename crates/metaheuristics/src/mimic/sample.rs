//! The boards that MIMIC keeps, and the mutual information between their columns.
//!
//! Mutual information measures how much the row in one column tells about the row in another. Write
//! S(x) for the sum of c ln c over the numbers c of boards that agree in x. For N boards and two
//! columns a and b, N times the mutual information is N ln N − S(a) − S(b) + S(a and b).
//!
//! The boards that agree in one column are a *group*. For S(a and b), we go through each group of
//! column a, and keep a *tally* of its boards for each group of column b.

use nqueens_board::Strip;
use nqueens_search::{Observer, Stop, Trial};

use super::best::Best;
use crate::population::Population;

/// A sum of c ln c over some counts, in fixed point, so that its order never breaks a tie.
pub(super) type Information = i64;

/// The number 1 in [`Information`]. For 100,000 boards, c ln c is under 2²¹, so this leaves room in
/// 63 bits.
const FIXED_POINT_ONE: f64 = (1_u64 << 40) as f64;

/// The boards that have a column's queen on one row, as a range of [`Column::by_row`].
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub(super) start: u32,
    pub(super) len: u32,
}

/// One column of the kept boards. A board is named by its index among the distinct ones.
#[derive(Clone, Default)]
pub(super) struct Column {
    /// The row of each distinct board.
    pub(super) rows: Vec<u32>,
    /// The group of each distinct board. This field and those below it are out of date if all the
    /// boards agree in this column.
    pub(super) groups: Vec<Group>,
    /// The boards, each as often as it was kept, with those of a group together.
    pub(super) by_row: Vec<u32>,
    /// The sum of c ln c over the sizes of the groups.
    log_sum: Information,
}

pub(super) struct Sample {
    pub(super) columns: Vec<Column>,
    /// The columns in which the boards differ. In each of the others, they all have the same row.
    pub(super) varying: Vec<usize>,
    best: Best,
    /// The value of c ln c for each c.
    terms: Vec<Information>,
    /// A buffer with the group of each row.
    groups: Vec<Group>,
    /// For each distinct board and then each varying column, the index of the tally of its group
    /// there.
    tally_of: Vec<u32>,
    tallies: Vec<u64>,
    /// No tally is above this.
    tally_floor: u64,
}

impl Sample {
    pub(super) fn new(strip: Strip) -> Self {
        Self {
            columns: vec![Column::default(); strip.columns() as usize],
            varying: Vec::new(),
            best: Best::default(),
            terms: vec![0],
            groups: vec![Group::default(); strip.rows() as usize],
            tally_of: Vec::new(),
            tallies: Vec::new(),
            tally_floor: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.best.count
    }

    /// Keeps every board that costs no more than the one in place `last`, from 0.
    pub(super) fn take_best(
        &mut self,
        boards: &Population,
        last: usize,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        trial.chore((boards.len() * self.columns.len()) as u64)?;
        self.best.choose(boards, last);
        self.make_room();
        self.varying.clear();
        for index in 0..self.columns.len() {
            trial.chore((self.len() + self.groups.len()) as u64)?;
            let rows = &mut self.columns[index].rows;
            rows.clear();
            rows.extend(self.best.distinct.iter().map(|board| boards.queens(board.slot)[index]));
            if rows.iter().any(|&row| row != rows[0]) {
                self.varying.push(index);
                self.group(index);
            }
        }
        Ok(())
    }

    /// Ties can make any number of boards stay, so the tables grow as they are needed.
    fn make_room(&mut self) {
        let term = |count: usize| {
            (count as f64 * libm::log(count as f64) * FIXED_POINT_ONE) as Information
        };
        self.terms.extend((self.terms.len()..=self.len()).map(term));
        let entries = (self.terms.len() - 1) * self.columns.len();
        self.tally_of.resize(entries, 0);
        self.tallies.resize(entries, 0);
    }

    /// A counting sort of the boards by their row in one column.
    fn group(&mut self, index: usize) {
        let width = self.columns.len();
        let Best { distinct, count, .. } = &self.best;
        let Column { rows, groups, by_row, log_sum } = &mut self.columns[index];
        let of_row = &mut self.groups[..];
        of_row.fill(Group::default());
        // At first a board has only the part of its group that comes before it.
        groups.clear();
        groups.extend(rows.iter().zip(distinct).map(|(&row, board)| {
            let before = of_row[row as usize];
            of_row[row as usize].len += board.copies;
            before
        }));
        let mut end = 0;
        let mut sum = 0;
        for group in of_row.iter_mut() {
            group.start = end;
            end += group.len;
            sum += self.terms[group.len as usize];
        }
        *log_sum = sum;
        by_row.resize(*count, 0);
        for (board, (group, &row)) in groups.iter_mut().zip(&*rows).enumerate() {
            let place = std::mem::replace(group, of_row[row as usize]).len;
            by_row[(group.start + place) as usize..][..distinct[board].copies as usize]
                .fill(board as u32);
            self.tally_of[board * width + self.varying.len() - 1] =
                (index * count) as u32 + group.start;
        }
    }

    /// Follows a swap in the caller's list of the varying columns, which begins as a copy of
    /// `varying`.
    pub(super) fn swap_varying(&mut self, first: usize, second: usize) {
        let boards = self.tally_of.chunks_exact_mut(self.columns.len());
        for tally_of in boards.take(self.best.distinct.len()) {
            tally_of.swap(first, second);
        }
    }

    /// The mutual information of a varying column with each of some `others`, times the number of
    /// boards. The others are the end of the [caller's list](Self::swap_varying).
    pub(super) fn mutual_information(
        &mut self,
        column: usize,
        others: &[usize],
        information: &mut Vec<Information>,
    ) {
        let Column { groups, by_row, log_sum, .. } = &self.columns[column];
        let width = self.columns.len();
        let first_other = self.varying.len() - others.len();
        let tallies = self.tallies.as_mut_slice();
        let terms = self.terms.as_slice();
        information.clear();
        information.extend(others.iter().map(|&other| -self.columns[other].log_sum));
        // These terms are the same for every other column.
        let mut common = terms[self.best.count] - log_sum;
        let mut place = 0;
        while let Some(&board) = by_row.get(place) {
            let copies = self.best.distinct[board as usize].copies as usize;
            let Group { start, len } = groups[board as usize];
            let tally_of = &self.tally_of[board as usize * width + first_other..][..others.len()];
            // A group counts up from a floor above all earlier tallies, so none needs
            // clearing.
            let floor = self.tally_floor + u64::from(start);
            if place == start as usize {
                // The first board of a group meets no other, whatever the column.
                common += terms[copies];
                if copies < len as usize {
                    for &tally in tally_of {
                        tallies[tally as usize] = floor + copies as u64;
                    }
                }
            } else {
                let terms_after = &terms[copies..];
                let terms_before = &terms[..terms_after.len()];
                for (information, &tally) in information.iter_mut().zip(tally_of) {
                    let tally = &mut tallies[tally as usize];
                    let count = tally.saturating_sub(floor) as usize;
                    *tally = floor + (count + copies) as u64;
                    *information += terms_after[count] - terms_before[count];
                }
            }
            place += copies;
        }
        for information in information {
            *information += common;
        }
        self.tally_floor += self.len() as u64;
    }
}
