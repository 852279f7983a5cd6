//! Draws the new boards of a generation, one column at a time for all the boards together.
//!
//! There are no tables of chances. To draw a row, it takes a random one of the kept boards that
//! agree with the new board in the parent column, and copies that board's row.

use nqueens_board::Problem;
use nqueens_search::{Observer, Rng, Stop, Trial};

use super::costs::{LANES, MAX_SIDE, attacking_pairs};
use super::sample::{Column, Group};
use crate::population::Population;

pub(super) struct Offspring {
    /// The row of each queen, by column and then by board.
    rows: Vec<u16>,
    boards: usize,
    /// The length of a column, which is padded to whole vectors.
    stride: usize,
    /// Whether [`attacking_pairs`] can count the costs.
    is_counted_in_lanes: bool,
    /// The group of the kept boards that have the parent's queen on each row.
    groups: Vec<Group>,
    /// The kept boards' rows in the column being drawn, in the order of those groups.
    choices: Vec<u16>,
    /// The rows of one vector's boards, by column.
    lanes: Vec<[i8; LANES]>,
    /// Room for numbers drawn together.
    draws: Vec<u32>,
}

impl Offspring {
    pub(super) fn new(problem: &Problem, boards: usize) -> Self {
        let strip = problem.strip();
        let stride = boards.next_multiple_of(LANES);
        Self {
            rows: vec![0; strip.columns() as usize * stride],
            boards,
            stride,
            is_counted_in_lanes: strip.rows() <= MAX_SIDE
                && !problem.rules().forbids_three_in_line(),
            groups: vec![Group::default(); strip.rows() as usize],
            choices: Vec::new(),
            lanes: Vec::new(),
            draws: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.boards
    }

    /// Gives every board the same `row` in a column.
    pub(super) fn fill_column(&mut self, column: usize, row: u32) {
        self.rows[column * self.stride..][..self.boards].fill(row as u16);
    }

    /// Gives each board the row of any kept board, in the `column` at the root of the tree.
    pub(super) fn draw_root(&mut self, column: usize, kept: &Column, rng: &mut Rng) {
        self.draws.resize(self.boards.next_multiple_of(2), 0);
        rng.fill_below(kept.by_row.len() as u32, &mut self.draws);
        for (row, &place) in self.rows[column * self.stride..].iter_mut().zip(&self.draws) {
            *row = kept.rows[kept.by_row[place as usize] as usize] as u16;
        }
    }

    /// Gives each board the row of a random kept board that agrees with it in the `parent` column.
    pub(super) fn draw_given(
        &mut self,
        column: usize,
        parent: usize,
        kept: &[Column],
        rng: &mut Rng,
    ) {
        let Column { rows: parent_rows, groups, by_row, .. } = &kept[parent];
        for (&row, &group) in parent_rows.iter().zip(groups) {
            self.groups[row as usize] = group;
        }
        let kept_rows = &kept[column].rows;
        self.choices.clear();
        self.choices.extend(by_row.iter().map(|&board| kept_rows[board as usize] as u16));

        // Boards are drawn in twos.
        let length = self.boards.next_multiple_of(2);
        let span = |column: usize| column * self.stride..column * self.stride + length;
        let [rows, given] = (self.rows.get_disjoint_mut([span(column), span(parent)]))
            .expect("a column is not its own parent");
        let groups = self.groups.as_slice();
        let choices = self.choices.as_slice();
        // A local copy of the generator stays in registers.
        let mut copy = rng.clone();
        for (rows, given) in rows.as_chunks_mut().0.iter_mut().zip(given.as_chunks().0) {
            let [first, second] = given.map(|row| groups[usize::from(row)]);
            let (first_place, second_place) = copy.pair_below(first.len, second.len);
            *rows = [
                choices[(first.start + first_place) as usize],
                choices[(second.start + second_place) as usize],
            ];
        }
        *rng = copy;
    }

    /// Makes these the boards of `population`.
    pub(super) fn copy_into(
        &mut self,
        population: &mut Population,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        for first in (0..self.boards).step_by(LANES) {
            let slots = first..self.boards.min(first + LANES);
            if self.is_counted_in_lanes {
                trial.chore(LANES as u64 * population.work_per_board())?;
                let costs = self.costs_from(first, population);
                for (lane, slot) in (0..LANES).zip(slots) {
                    population.fill_uncounted(slot, costs[lane].into(), |queens| {
                        for (queen, rows) in queens.iter_mut().zip(&self.lanes) {
                            *queen = u32::from(rows[lane] as u8);
                        }
                    });
                }
            } else {
                for slot in slots {
                    trial.chore(population.work_per_board())?;
                    population.member(slot).fill(|queens| {
                        for (queen, rows) in queens.iter_mut().zip(self.rows.chunks(self.stride)) {
                            *queen = rows[slot].into();
                        }
                    });
                }
            }
        }
        Ok(())
    }

    /// Loads a vector's boards into the lanes, from the `first` on, and returns their costs.
    fn costs_from(&mut self, first: usize, population: &Population) -> [u16; LANES] {
        self.lanes.resize(self.rows.len() / self.stride, [0; LANES]);
        population.cpu().run(
            #[inline(always)]
            || {
                for (lanes, column) in self.lanes.iter_mut().zip(self.rows.chunks(self.stride)) {
                    let rows = column.as_chunks::<LANES>().0[first / LANES];
                    for lane in 0..LANES {
                        lanes[lane] = rows[lane] as i8;
                    }
                }
                attacking_pairs(&self.lanes)
            },
        )
    }
}
