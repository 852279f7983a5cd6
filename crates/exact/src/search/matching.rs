//! The pigeonhole argument, which backtracking alone takes exponential time to make.
//!
//! Each open square joins its column to its row. Queens that do not attack are a matching in that
//! graph, so there is no room for more queens than its largest matching has edges. The same holds
//! for any other two of the four directions.

use nqueens_board::Square;

use super::Grid;
use crate::mask::Mask;

/// False only if the missing queens cannot all be placed.
pub(crate) fn has_room<M: Mask>(grid: &Grid<M>) -> bool {
    let rows = grid.size().rows() as usize;
    let columns = grid.size().columns() as usize;
    // The column, the row and the two diagonals of each open square.
    let lines_through = |square: Square| {
        let row = square.row as usize;
        let column = square.column as usize;
        [column, row, row + column, row + columns - column]
    };
    let squares: Vec<[usize; 4]> = grid.open_squares().map(lines_through).collect();

    let directions = if grid.has_true_diagonals() { 4 } else { 2 };
    let mut graph = Graph::new(rows + columns);
    for first in 0..directions {
        for second in first + 1..directions {
            let edges = squares.iter().map(|lines| (lines[first], lines[second]));
            if !graph.matches(edges, grid.missing()) {
                return false;
            }
        }
    }
    true
}

/// A bipartite graph, matched by augmenting paths.
struct Graph {
    neighbours: Vec<Vec<usize>>,
    /// For each vertex on the right, the one on the left that it is matched with.
    partner: Vec<Option<usize>>,
    visited: Vec<bool>,
}

impl Graph {
    fn new(vertices: usize) -> Self {
        Self {
            neighbours: vec![Vec::new(); vertices],
            partner: vec![None; vertices],
            visited: vec![false; vertices],
        }
    }

    /// Whether `wanted` of the edges share no vertex.
    fn matches(&mut self, edges: impl Iterator<Item = (usize, usize)>, wanted: u32) -> bool {
        for neighbours in &mut self.neighbours {
            neighbours.clear();
        }
        self.partner.fill(None);
        for (left, right) in edges {
            self.neighbours[left].push(right);
        }
        let matched = (0..self.neighbours.len()).filter(|&left| {
            self.visited.fill(false);
            self.augment(left)
        });
        matched.take(wanted as usize).count() == wanted as usize
    }

    /// Finds `left` a partner, moving others along if it must.
    fn augment(&mut self, left: usize) -> bool {
        if let Some(&right) =
            self.neighbours[left].iter().find(|&&right| self.partner[right].is_none())
        {
            self.partner[right] = Some(left);
            return true;
        }
        for edge in 0..self.neighbours[left].len() {
            let right = self.neighbours[left][edge];
            if !std::mem::replace(&mut self.visited[right], true)
                && self.partner[right].is_none_or(|partner| self.augment(partner))
            {
                self.partner[right] = Some(left);
                return true;
            }
        }
        false
    }
}
