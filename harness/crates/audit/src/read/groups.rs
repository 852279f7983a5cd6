//! Splits the rows of a table by algorithm and size. A mixture of two would fit no hill climber.

use std::collections::HashMap;

use nqueens_board::Size;
use nqueens_text::show::{excerpt, first_few};
use nqueens_text::{Result, refuse};

use super::boards::own_size;
use super::columns::{Columns, size_in};
use super::names::{self, Role};
use super::table::Table;
use super::values;

/// Each group is audited on its own. With more than this, a column was probably misread.
const MAX_GROUPS: usize = 1_000;

/// The trials of one algorithm on one size.
pub(super) struct Group {
    pub(super) algorithm: Option<String>,
    pub(super) size: Size,
    pub(super) rows: Vec<usize>,
}

/// The groups of the `wanted` size, or all of them. Each algorithm's come together, from the
/// smallest.
pub(super) fn of(table: &Table, columns: &Columns, wanted: Option<Size>) -> Result<Vec<Group>> {
    let sizes = sizes(table, columns, wanted)?;
    let mut groups: Vec<Group> = Vec::new();
    let mut places = HashMap::new();
    for (row, &size) in sizes.iter().enumerate() {
        if wanted.is_some_and(|wanted| wanted != size) {
            continue;
        }
        let algorithm = algorithm(table, columns, row);
        let key = (algorithm.as_deref().map(str::to_lowercase), size);
        let place = *places.entry(key).or_insert_with(|| {
            groups.push(Group { algorithm, size, rows: Vec::new() });
            groups.len() - 1
        });
        if place == MAX_GROUPS {
            refuse!(
                "the file has over 1,000 different algorithms and sizes. Name the right columns \
                 with --column"
            );
        }
        groups[place].rows.push(row);
    }
    if groups.is_empty()
        && let Some(wanted) = wanted
    {
        let mut present = sizes;
        present.sort_by_key(|size| size.area());
        present.dedup();
        refuse!(
            "there are no trials on {wanted}, only on {}. Correct -n, or leave it out",
            first_few(&present)
        );
    }
    let algorithms: Vec<_> = groups.iter().map(|group| group.algorithm.clone()).collect();
    groups.sort_by_cached_key(|group| {
        (algorithms.iter().position(|algorithm| *algorithm == group.algorithm), group.size.area())
    });
    Ok(groups)
}

fn algorithm(table: &Table, columns: &Columns, row: usize) -> Option<String> {
    let mut parts = Vec::new();
    for &column in columns.all_of(Role::Algorithm) {
        let value = table.value(row, column);
        if values::is_missing(value) {
            continue;
        }
        // A number alone would not say what it is.
        let name = &table.names[column];
        if values::is_data(value) && (names::is_parameter(name) || names::is_about_sideways(name)) {
            parts.push(format!("{name}={}", values::without_decimals(value)));
        } else {
            parts.push(value.to_owned());
        }
    }
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// The size of each row's board.
fn sizes(table: &Table, columns: &Columns, given: Option<Size>) -> Result<Vec<Size>> {
    let sizes = match (columns.of(Role::Size), columns.of(Role::Board)) {
        (Some(column), _) => stated_sizes(table, column, given)?,
        // A list cannot show that its board is not square.
        (None, Some(column)) if given.is_none_or(Size::is_square) => {
            shown_sizes(table, column, given)
        }
        _ => vec![None; table.rows()],
    };
    let mut known = sizes.iter().flatten().copied();
    let first = known.next().or(given);
    let only_size = first.filter(|&first| known.all(|size| size == first));
    let mut all = Vec::new();
    for (row, size) in sizes.into_iter().enumerate() {
        match size.or(only_size) {
            Some(size) => all.push(size),
            None if first.is_none() => {
                refuse!("the file does not show the size of the board. Give it with -n")
            }
            None => refuse!(
                "{}: this trial does not show its size, and the file has several. Give every \
                 trial its size in a column called `n`",
                table.place(row)
            ),
        }
    }
    Ok(all)
}

fn stated_sizes(table: &Table, column: usize, given: Option<Size>) -> Result<Vec<Option<Size>>> {
    let mut sizes = Vec::new();
    for row in 0..table.rows() {
        let value = table.value(row, column);
        let size = size_in(value);
        if size.is_none() && !values::is_missing(value) {
            let name = table.quoted_name(column);
            refuse!("{}: {name}: `{}` is not a size such as 8", table.place(row), excerpt(value));
        }
        // On a board that is not square, one number is the number of queens.
        let counts_queens =
            |given: &Size| size.is_some() && size == Size::square(given.shorter_side()).ok();
        sizes.push(given.filter(counts_queens).or(size));
    }
    Ok(sizes)
}

/// A size that very few boards have is that of a board with a queen too few or too many. Such a
/// trial must not vanish into a group of its own.
fn shown_sizes(table: &Table, column: usize, given: Option<Size>) -> Vec<Option<Size>> {
    /// A size is rare if the commonest has more than this many times as many boards.
    const RARE_BELOW_ONE_IN: usize = 50;
    /// A size with this many boards is never rare.
    const ALWAYS_REAL_FROM: usize = 10;
    let mut sizes: Vec<_> =
        (0..table.rows()).map(|row| own_size(table.value(row, column))).collect();
    let mut counts: HashMap<Size, usize> = HashMap::new();
    for &size in sizes.iter().flatten() {
        *counts.entry(size).or_default() += 1;
    }
    let commonest = counts.values().copied().max().unwrap_or_default();
    let is_rare = |size: &mut Size| {
        let count = counts[size];
        let is_few =
            count == 1 || (count < ALWAYS_REAL_FROM && count * RARE_BELOW_ONE_IN < commonest);
        is_few && count < commonest && given != Some(*size)
    };
    for size in &mut sizes {
        size.take_if(is_rare);
    }
    sizes
}
