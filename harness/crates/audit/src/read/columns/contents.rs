//! What some values of a column show about it, whatever its name is.

use std::collections::{BTreeMap, BTreeSet};

use nqueens_board::{Problem, Size};

use super::{Finder, size_in};
use crate::cost_unit::{CostUnit, all_pairs};
use crate::read::boards::{BoardColumn, own_size};
use crate::read::names::{self, Role};
use crate::read::values;
use crate::tally::FinalBoard;

impl Finder<'_> {
    /// Whether the values of a column agree with its name.
    pub(super) fn may_hold(&self, role: Role, column: usize) -> bool {
        match role {
            Role::Solved => {
                self.holds(column, |value| values::as_truth(value).is_some())
                    && !self.holds_larger_numbers(column)
            }
            Role::Cost => {
                self.holds(column, |value| values::cost(value).is_ok())
                    && self.is_best_when_solved(column)
            }
            Role::Board => self.holds_boards(column, true),
            Role::Steps | Role::Restarts => {
                self.holds(column, |value| values::grouped_count(value).is_ok())
            }
            Role::Size => {
                self.holds(column, |value| size_in(value).is_some())
                    && self.is_size_of_boards(column) != Some(false)
            }
            Role::Algorithm => true,
        }
    }

    /// Whether the values alone show what a column is.
    pub(super) fn surely_holds(&self, role: Role, column: usize) -> bool {
        let value = |row| self.table.value(row, column);
        match role {
            Role::Board => self.holds_boards(column, false),
            Role::Size => {
                self.distinct_values(column).len() > 1
                    && self.is_size_of_boards(column) == Some(true)
            }
            Role::Solved if self.boards.is_empty() => {
                let has_cost = self
                    .unused()
                    .any(|other| names::is_name_of(Role::Cost, &self.table.names[other]));
                !has_cost
                    && self.holds(column, |value| {
                        values::as_truth(value).is_some() && values::real(value).is_none()
                    })
            }
            // A program may claim a board that is not a solution, but it hardly ever denies a
            // solution. So only the solutions are looked at.
            Role::Solved => {
                let solutions = self.boards.iter().filter(|(_, board)| board.is_solution());
                self.may_hold(role, column)
                    && self.distinct_values(column).len() > 1
                    && most(solutions.map(|&(row, _)| values::as_truth(value(row)) == Some(true)))
                        == Some(true)
            }
            Role::Cost => {
                let failures = self.boards.iter().filter(|(_, board)| !board.is_solution());
                let is_cost = |(row, board): &(usize, FinalBoard)| {
                    let cost =
                        board.inspection().map(|inspection| CostUnit::Pairs.of(&inspection, 0));
                    values::cost(value(*row)).is_ok_and(|stated| stated.is_some() && stated == cost)
                };
                self.distinct_values(column).len() > 2 && most(failures.map(is_cost)) == Some(true)
            }
            _ => false,
        }
    }

    /// Whether a column has a parameter of the search that differs between the trials.
    pub(super) fn is_varied_parameter(&self, column: usize) -> bool {
        /// With fewer, the values could have equal numbers of trials by chance.
        const FEWEST_TRIALS_OF_A_VALUE: usize = 10;
        let name = &self.table.names[column];
        if names::is_parameter(name) {
            return self.distinct_values(column).len() > 1;
        }
        if !names::is_about_sideways(name) {
            return false;
        }
        // `sideways` may be the limit, or the moves that were made. Only a limit gives each of its
        // values the same number of trials.
        let mut trials_by_value: BTreeMap<&str, usize> = BTreeMap::new();
        for row in 0..self.table.rows() {
            *trials_by_value.entry(self.table.value(row, column)).or_default() += 1;
        }
        let share = self.table.rows() / trials_by_value.len();
        trials_by_value.len() > 1
            && share >= FEWEST_TRIALS_OF_A_VALUE
            && trials_by_value.values().all(|&trials| trials == share)
    }

    pub(super) fn filled_values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows
            .iter()
            .map(move |&row| self.table.value(row, column))
            .filter(|value| !values::is_missing(value))
    }

    pub(super) fn distinct_values(&self, column: usize) -> BTreeSet<&str> {
        self.filled_values(column).collect()
    }

    /// Whether most values are of a kind. A few that are not get an error later.
    pub(super) fn holds(&self, column: usize, is_kind: impl Fn(&str) -> bool) -> bool {
        most(self.filled_values(column).map(is_kind)) == Some(true)
    }

    fn holds_larger_numbers(&self, column: usize) -> bool {
        self.filled_values(column)
            .any(|value| values::real(value).is_some_and(|number| number > 1.0))
    }

    fn holds_boards(&self, column: usize, is_named: bool) -> bool {
        // The reader is slow on text that is not a board, and a few values are enough.
        const LOOKED_AT: usize = 20;
        let filled: Vec<&str> = self.filled_values(column).collect();
        let some: Vec<&str> =
            filled.iter().copied().step_by(filled.len().div_ceil(LOOKED_AT).max(1)).collect();
        let is_list = |value: &str| value.starts_with(['[', '(', '{']) || own_size(value).is_some();
        let is_digits =
            |value: &str| self.size.is_some_and(|size| has_a_digit_for_each_queen(value, size));
        if is_named {
            // Failed trials may have a word in place of a board.
            let with_marks = some
                .iter()
                .filter(|value| value.contains(|mark: char| mark.is_ascii_digit() || mark == 'Q'));
            return most(with_marks.map(|value| is_list(value) || is_digits(value))) == Some(true);
        }
        // The costs along an attempt are a list too, but they only fall.
        let is_board = |value: &&str| own_size(value).is_some() && !is_falling(value);
        most(some.iter().map(is_board)) == Some(true)
    }

    /// `None` if no board shows its size.
    fn is_size_of_boards(&self, column: usize) -> Option<bool> {
        let boards = self.columns.of(Role::Board)?;
        if !self.holds(column, |value| size_in(value).is_some()) {
            return Some(false);
        }
        most(self.rows.iter().filter_map(|&row| {
            let shown = own_size(self.table.value(row, boards))?;
            Some(size_in(self.table.value(row, column)) == Some(shown))
        }))
    }

    /// A column called `cost` may be the cost of the search. A board's cost is 0 in a solved trial,
    /// and its fitness is then the number of all pairs.
    fn is_best_when_solved(&self, column: usize) -> bool {
        let solved_rows: Vec<usize> = match self.columns.of(Role::Solved) {
            Some(solved) => {
                let is_claimed =
                    |&row: &usize| values::as_truth(self.table.value(row, solved)) == Some(true);
                self.rows.iter().copied().filter(is_claimed).collect()
            }
            None => self
                .boards
                .iter()
                .filter(|(_, board)| board.is_solution())
                .map(|&(row, _)| row)
                .collect(),
        };
        let is_best = |&row: &usize| {
            let fitness = self.size_of(row).map(|size| all_pairs(size.shorter_side()));
            values::cost(self.table.value(row, column))
                .is_ok_and(|cost| cost == Some(0) || cost == fitness)
        };
        solved_rows.is_empty()
            || 2 * solved_rows.iter().filter(|row| is_best(row)).count() >= solved_rows.len()
    }

    fn size_of(&self, row: usize) -> Option<Size> {
        let stated =
            self.columns.of(Role::Size).and_then(|column| size_in(self.table.value(row, column)));
        let shown = || own_size(self.table.value(row, self.columns.of(Role::Board)?));
        stated.or_else(shown).or(self.size)
    }

    pub(super) fn are_equal(&self, one: usize, other: usize) -> bool {
        one == other
            || (0..self.table.rows())
                .all(|row| self.table.value(row, one) == self.table.value(row, other))
    }

    pub(super) fn read_boards(&mut self) {
        let Some(column) = self.columns.of(Role::Board) else { return };
        let mut by_size: BTreeMap<(u32, u32), (Size, Vec<usize>)> = BTreeMap::new();
        for &row in &self.rows {
            if let Some(size) = self.size_of(row) {
                let sides = (size.rows(), size.columns());
                let (_, rows) = by_size.entry(sides).or_insert((size, Vec::new()));
                rows.push(row);
            }
        }
        for (size, rows) in by_size.into_values() {
            let problem = Problem::new(size);
            let boards = BoardColumn::new(self.table, column, &problem, &rows);
            let read = rows.iter().filter_map(|&row| Some((row, boards.read(row)?)));
            self.boards.extend(read.filter(|(_, board)| board.is_full()));
        }
    }
}

/// Whether at least four in five `answers` are yes. That leaves room for a few damaged rows. `None`
/// if there are no answers.
fn most(answers: impl Iterator<Item = bool>) -> Option<bool> {
    let answers: Vec<bool> = answers.collect();
    let yes = answers.iter().filter(|&&answer| answer).count();
    (!answers.is_empty()).then_some(5 * yes >= 4 * answers.len())
}

/// Whether `value` is like `2413`. It may have lost a 0 at its start.
fn has_a_digit_for_each_queen(value: &str, size: Size) -> bool {
    let digits = values::without_decimals(value);
    let lacking = (size.columns() as usize).checked_sub(digits.len());
    size.columns() > 4
        && matches!(lacking, Some(0 | 1))
        && digits.chars().all(|digit| digit.to_digit(10).is_some_and(|row| row <= size.rows()))
}

fn is_falling(list: &str) -> bool {
    let numbers = list.split(|character: char| !character.is_ascii_digit());
    let numbers: Vec<u64> = numbers.filter_map(|number| number.parse().ok()).collect();
    numbers.len() > 1 && numbers.iter().rev().is_sorted()
}
