//! The values that are left to each variable, at each depth of the search.

use nqueens_board::Square;

use crate::geometry::for_each_in_line;
use crate::layout::Layout;
use crate::line::Axis;
use crate::mask::Mask;
use crate::search::Grid;

pub(super) struct Domains<M> {
    layout: Layout,
    /// The lines that are variables. A value is a place along one.
    axis: Axis,
    /// A table of every variable's values for each depth, `variables` apart.
    tables: Vec<M>,
    variables: usize,
}

impl<M: Mask> Domains<M> {
    /// The values that `grid` has open, with room for a table after each missing queen.
    pub(super) fn new(layout: &Layout, grid: &Grid<M>) -> Self {
        let is_wide = layout.board.columns() > layout.board.rows();
        let axis = if is_wide { Axis::Rows } else { Axis::Columns };
        let variables = layout.lines(axis).len();
        let mut tables = grid.lines(axis)[..variables].to_vec();
        tables.resize(variables * (grid.missing() as usize + 1), M::EMPTY);
        Self { layout: layout.clone(), axis, tables, variables }
    }

    /// The variables that have no fixed queen.
    pub(super) fn free_variables(&self) -> M {
        let mut free = M::below(self.variables as u32);
        for &queen in &self.layout.fixed {
            let (line, _) = self.axis.locate(queen);
            free &= !M::only(line.index);
        }
        free
    }

    #[inline(always)]
    pub(super) fn square(&self, variable: u32, value: u32) -> Square {
        self.axis.line(variable).square(value)
    }

    #[inline(always)]
    pub(super) fn get(&self, depth: usize, variable: u32) -> M {
        self.tables[depth * self.variables + variable as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, depth: usize, variable: u32, values: M) {
        self.tables[depth * self.variables + variable as usize] = values;
    }

    /// The values that are left to all of `variables`.
    #[inline(always)]
    pub(super) fn total(&self, depth: usize, variables: M) -> u32 {
        let mut total = 0;
        for variable in variables.members() {
            total += self.get(depth, variable).len();
        }
        total
    }

    /// The values of `other` that a queen on `value` of `variable` attacks.
    #[inline(always)]
    pub(super) fn attacked(&self, variable: u32, value: u32, other: u32) -> M {
        self.layout.attacked(self.axis.line(variable), value, other)
    }

    /// Makes the next depth's table for `variables`. It is this depth's table without what `queen`
    /// rules out, alone or in line with one of the `earlier` queens. Returns the variables that
    /// have no value left.
    #[inline(always)]
    pub(super) fn rule_out(
        &mut self,
        depth: usize,
        variables: M,
        queen: Square,
        earlier: &[Square],
    ) -> M {
        let Self { ref layout, axis, .. } = *self;
        let (now, next) = self.tables[depth * self.variables..].split_at_mut(self.variables);
        let (line, value) = axis.locate(queen);
        let mut wiped_out = M::EMPTY;
        for other in variables.members() {
            let left = now[other as usize] & !layout.attacked::<M>(line, value, other);
            next[other as usize] = left;
            wiped_out |= M::only_if(left.is_empty(), other);
        }
        if layout.rules.forbids_three_in_line() {
            for &other in earlier {
                for_each_in_line(layout.size, queen, other, |square| {
                    let (line, value) = axis.locate(square);
                    next[line.index as usize] &= !M::only(value);
                });
            }
            for other in variables.members() {
                wiped_out |= M::only_if(next[other as usize].is_empty(), other);
            }
        }
        wiped_out
    }
}
