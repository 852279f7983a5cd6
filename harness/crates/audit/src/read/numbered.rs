//! Joins a board that has a column for each queen, such as `q0` to `q7`, into one more column.

use std::collections::BTreeMap;

use nqueens_text::Result;

use super::boards::{SMALLEST_CLEAR_SIDE, own_size};
use super::names::{self, Role};
use super::table::Table;
use super::values;

/// The `table`, with a column such as `q0..q7` after its own for each such board.
pub(super) fn with_joined_boards(table: Table) -> Result<Table> {
    let mut boards = numbered_columns(&table.names);
    boards.retain(|columns| holds_boards(&table, columns));
    if boards.is_empty() || !table.has_own_names {
        return Ok(table);
    }
    let names = boards.iter().map(|columns| {
        let first = &table.names[columns[0]];
        let last = &table.names[columns[columns.len() - 1]];
        format!("{first}..{last}")
    });
    let boards_in = |row| boards.iter().map(|columns| list(&table, columns, row)).collect();
    let mut joined = table.with_more_columns(names, boards_in)?;
    joined.parts_of_boards = boards.concat();
    Ok(joined)
}

/// Each set of columns whose names differ only in a number that counts from 0 or from 1.
fn numbered_columns(names: &[String]) -> Vec<Vec<usize>> {
    let mut by_stem: BTreeMap<&str, Vec<(usize, usize)>> = BTreeMap::new();
    for (column, name) in names.iter().enumerate() {
        let name = name.trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        // The costs along an attempt may be numbered too.
        let is_count = [Role::Cost, Role::Steps].iter().any(|&role| names::is_name_of(role, stem));
        if !is_count && let Ok(number) = name[stem.len()..].parse() {
            by_stem.entry(stem).or_default().push((number, column));
        }
    }
    let mut sets = Vec::new();
    for mut numbered in by_stem.into_values() {
        numbered.sort_unstable();
        let (first, _) = numbered[0];
        let has_no_gap = first <= 1
            && numbered.iter().zip(first..).all(|(&(number, _), expected)| number == expected);
        if has_no_gap && numbered.len() >= SMALLEST_CLEAR_SIDE as usize {
            sets.push(numbered.into_iter().map(|(_, column)| column).collect());
        }
    }
    sets
}

/// Whether these columns make a board in more than half of the rows.
fn holds_boards(table: &Table, columns: &[usize]) -> bool {
    let mut lists: Vec<String> =
        table.some_rows().into_iter().map(|row| list(table, columns, row)).collect();
    lists.retain(|list| !values::is_missing(list));
    2 * lists.iter().filter(|list| own_size(list).is_some()).count() > lists.len()
}

/// A smaller board leaves its last columns empty.
fn list(table: &Table, columns: &[usize], row: usize) -> String {
    let parts = columns.iter().map(|&column| values::without_decimals(table.value(row, column)));
    let filled: Vec<&str> = parts.filter(|value| !values::is_missing(value)).collect();
    format!("[{}]", filled.join(", "))
}
