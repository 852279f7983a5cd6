//! The whole board that informed backtracking repairs.
//!
//! Every variable has a queen on it at all times. The search assigns some of them, and the others
//! wait where the greedy start put them. Counters on the lines say how many conflicts a queen
//! would have on any square. No domain has a square that the fixed queens rule out by themselves,
//! so the counters leave that out.

use nqueens_board::{Problem, Square};
use nqueens_search::Rng;

use super::Index;
use super::domains::Domains;
use super::lines::Lines;

pub(super) struct WholeBoard {
    /// The fixed queens, and then the queen of each variable in turn.
    queens: Vec<Square>,
    /// The value of each variable.
    values: Vec<Index>,
    /// The queens on each value, and on each diagonal of the board.
    on_value: Vec<u32>,
    on_rising: Vec<u32>,
    on_falling: Vec<u32>,
    /// For each value of each variable, the pairs of other queens that it is in line with. It is
    /// empty unless the rules forbid that.
    pairs_in_line: Vec<u32>,
    cost: u64,
    /// Room for the conflicts of each value of one variable.
    weights: Vec<u32>,
}

impl WholeBoard {
    /// The fixed queens alone. They must keep the rules.
    pub(super) fn new(problem: &Problem, lines: &Lines) -> Self {
        let values = usize::from(lines.values.count());
        let squares = usize::from(lines.variables.count()) * values;
        let diagonals = problem.size().rows() as usize + problem.size().columns() as usize;
        let has_lines = problem.rules().forbids_three_in_line();
        Self {
            queens: problem.fixed().to_vec(),
            values: Vec::new(),
            on_value: vec![0; values],
            on_rising: vec![0; diagonals],
            on_falling: vec![0; diagonals],
            pairs_in_line: vec![0; if has_lines { squares } else { 0 }],
            cost: 0,
            weights: vec![0; values],
        }
    }

    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    /// The value that the queen of `variable` stands on.
    #[inline]
    pub(super) fn value(&self, variable: Index) -> Index {
        self.values[usize::from(variable)]
    }

    /// Goes back to the fixed queens alone.
    pub(super) fn clear(&mut self) {
        self.queens.truncate(self.queens.len() - self.values.len());
        self.values.clear();
        self.on_value.fill(0);
        self.on_rising.fill(0);
        self.on_falling.fill(0);
        self.pairs_in_line.fill(0);
        self.cost = 0;
    }

    /// Gives the next variable its queen, on any of its values with the fewest conflicts. It must
    /// have a value.
    pub(super) fn add_greedily(&mut self, lines: &Lines, domains: &Domains, rng: &mut Rng) {
        let variable = self.values.len() as Index;
        self.weigh_values(lines, domains, variable);
        let fewest = self.weights.iter().copied().fold(u32::MAX, u32::min);
        let ties: u32 = self.weights.iter().map(|&weight| u32::from(weight == fewest)).sum();
        // Ties come in no pattern, so they are counted off without a branch for each.
        let mut ties_to_pass = rng.below(ties) + 1;
        let chosen = self.weights.iter().position(|&weight| {
            ties_to_pass -= u32::from(weight == fewest);
            ties_to_pass == 0
        });
        let value = chosen.expect("one of the ties was drawn") as Index;
        self.values.push(value);
        self.queens.push(lines.square(variable, value));
        self.put_down(lines, variable);
    }

    /// Sets the weight of each value of a `variable` that has no queen yet.
    fn weigh_values(&mut self, lines: &Lines, domains: &Domains, variable: Index) {
        let [rising, falling] = lines.first_diagonals(variable);
        let on_rising = &self.on_rising[rising..];
        let on_falling = &self.on_falling[falling..];
        let values = self.on_value.iter().zip(lines.values.places());
        for (weight, (queens, &place)) in self.weights.iter_mut().zip(values) {
            *weight = queens + on_rising[place as usize] + on_falling[place as usize];
        }
        let pairs_in_line = self.pairs_in_line.get(slot(lines, variable, 0)..).unwrap_or_default();
        for (weight, pairs) in self.weights.iter_mut().zip(pairs_in_line) {
            *weight += pairs;
        }
        if domains.size(variable) < lines.values.count().into() {
            for (weight, value) in self.weights.iter_mut().zip(0..) {
                *weight = if domains.contains(variable, value) { *weight } else { u32::MAX };
            }
        }
    }

    /// Moves the queen of `variable` to `value`.
    pub(super) fn move_to(&mut self, lines: &Lines, variable: Index, value: Index) {
        self.change_counters(lines, variable, |count| *count -= 1);
        self.cost -= u64::from(self.counted_at(lines, variable, self.value(variable)));
        let fixed = self.queens.len() - self.values.len();
        self.queens[fixed + usize::from(variable)] = lines.square(variable, value);
        self.values[usize::from(variable)] = value;
        self.put_down(lines, variable);
    }

    /// The conflicts that the queen of `variable` has, or would have, on `value`.
    #[inline]
    pub(super) fn conflicts(&self, lines: &Lines, variable: Index, value: Index) -> u32 {
        // On its own square, the queen itself is in three of the counters.
        let own = if value == self.value(variable) { 3 } else { 0 };
        self.counted_at(lines, variable, value) - own
    }

    #[inline]
    fn counted_at(&self, lines: &Lines, variable: Index, value: Index) -> u32 {
        let [rising, falling] = lines.diagonals(variable, value);
        let pairs = self.pairs_in_line.get(slot(lines, variable, value)).unwrap_or(&0);
        self.on_value[usize::from(value)]
            + self.on_rising[rising]
            + self.on_falling[falling]
            + pairs
    }

    fn put_down(&mut self, lines: &Lines, variable: Index) {
        self.cost += u64::from(self.counted_at(lines, variable, self.value(variable)));
        self.change_counters(lines, variable, |count| *count += 1);
    }

    /// Changes every counter that the queen of `variable` belongs in.
    fn change_counters(&mut self, lines: &Lines, variable: Index, change: impl Fn(&mut u32)) {
        let value = self.value(variable);
        let [rising, falling] = lines.diagonals(variable, value);
        change(&mut self.on_value[usize::from(value)]);
        change(&mut self.on_rising[rising]);
        change(&mut self.on_falling[falling]);
        if self.pairs_in_line.is_empty() {
            return;
        }
        let queen = lines.square(variable, value);
        for &other in self.queens.iter().filter(|&&other| other != queen) {
            lines.for_each_in_line(queen, other, |variable, value| {
                change(&mut self.pairs_in_line[slot(lines, variable, value)]);
            });
        }
    }
}

/// The place of a square in a table that has each value of each variable.
#[inline]
fn slot(lines: &Lines, variable: Index, value: Index) -> usize {
    usize::from(variable) * usize::from(lines.values.count()) + usize::from(value)
}
