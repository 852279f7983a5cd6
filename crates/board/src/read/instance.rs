//! Reads the parameter files in which CSPLib gives its problems 79 and 80.
//!
//! These are N-Queens with some queens fixed, and with some squares blocked. The files are in the
//! Essence language, but they only give values to a few names. So that is all that is parsed.

use std::ops::Range;

use super::fields::{fields, is_space, number, pair};
use super::slices::{after, first_line, lines, starting_at};
use super::{ReadError, Result, brackets, decode, error_at, quoted, unexpected};
use crate::{Problem, Size, Square};

/// The most squares that a file's diagonals may hold. A few bytes can name a diagonal of a billion
/// squares, and each is stored. This many take 128 MiB, as the longest text does.
const MAX_EXCLUDED: u64 = 1 << 24;

/// Reads a CSPLib `.param` file: `n`, the `blocks` counted from 1, and the fixed queens in `init`
/// counted from 0. Squares are `[row, column]`, `letting` is optional, and `$` starts a comment.
///
/// `diags` blocks whole diagonals. `[k, 1]` blocks the squares with row + column = k, and `[k, 0]`
/// those with row − column + n − 1 = k. They may have 2²⁴ squares in all. If `numdiags` is given,
/// it must be the number of diagonals.
///
/// ```
/// let problem = nqueens_board::read_instance("letting n = 8\nletting init = [[0, 1]]")?;
/// assert_eq!(problem.to_string(), "8 queens on 8x8, 1 fixed");
/// # Ok::<(), nqueens_board::ReadError>(())
/// ```
pub fn read_instance(text: &str) -> Result<Problem, ReadError> {
    let text = decode(text.as_bytes())?;
    let code: Vec<&str> = lines(&text).map(without_comment).collect();
    // The copy has the same lines as the original, so an error in it has the right line.
    let code = code.join("\n").to_ascii_lowercase();
    problem(&code).map_err(|error| error.with_line_in(&code))
}

fn without_comment(line: &str) -> &str {
    let code = line.split(['$', '%', '#']).next().unwrap_or(line);
    if code.trim_start().starts_with("language ") { "" } else { code }
}

fn problem(code: &str) -> Result<Problem> {
    let Values { n, blocks, init, numdiags, diags } = Values::of(code)?;
    let n =
        n.ok_or_else(|| error_at(code, "the size is missing. Add a line such as `letting n = 8`"))?;
    let side = whole(n)?;
    let problem = Problem::new(Size::square(side).map_err(|error| error_at(n, error))?);
    let mut blocked = squares(blocks.unwrap_or("[]"), 1, side)?;
    let excluded = diagonals(diags.unwrap_or("[]"), side)?;
    if let Some(count) = numdiags
        && whole(count)? as usize != excluded.len()
    {
        let cause = format!(
            "`numdiags` is {count}, but `diags` lists {}. Correct the number or the list",
            excluded.len()
        );
        return Err(error_at(count, cause));
    }
    blocked.extend(excluded.into_iter().flat_map(Diagonal::squares));
    let fixed = squares(init.unwrap_or("[]"), 0, side)?;
    let problem = problem.with_blocked(blocked).and_then(|problem| problem.with_fixed(fixed));
    problem.map_err(|error| error_at(init.unwrap_or(code), error))
}

/// The text of each value that the file gives.
#[derive(Default)]
struct Values<'a> {
    n: Option<&'a str>,
    blocks: Option<&'a str>,
    init: Option<&'a str>,
    numdiags: Option<&'a str>,
    diags: Option<&'a str>,
}

impl<'a> Values<'a> {
    fn of(code: &'a str) -> Result<Self> {
        let mut values = Self::default();
        let mut rest = code;
        while let Some(first) = fields(rest).next() {
            let (name, value) = statement(starting_at(rest, first))?;
            let slot = match name {
                "n" => &mut values.n,
                "blocks" => &mut values.blocks,
                "init" => &mut values.init,
                "numdiags" => &mut values.numdiags,
                "diags" => &mut values.diags,
                _ => return Err(unexpected(name, "`n`, `blocks`, `init`, `numdiags` or `diags`")),
            };
            if slot.replace(value).is_some() {
                return Err(error_at(name, format!("`{name}` is given twice")));
            }
            rest = after(rest, value);
        }
        Ok(values)
    }
}

/// The name and the value with which `text` starts.
fn statement(text: &str) -> Result<(&str, &str)> {
    let named = text.strip_prefix("letting").unwrap_or(text).trim_start();
    let name = named.split(|character: char| !character.is_alphanumeric()).next().unwrap_or(named);
    let rest = after(named, name).trim_start();
    let Some(rest) = rest.strip_prefix('=').or(rest.strip_prefix("be")).map(str::trim_start) else {
        return Err(unexpected(first_line(text), "a statement such as `letting n = 8`"));
    };
    let word =
        rest.split(|character| is_space(character) || character == ';').next().unwrap_or(rest);
    Ok((name, if rest.starts_with('[') { brackets::group(rest)? } else { word }))
}

fn whole(text: &str) -> Result<u32> {
    number(text).ok_or_else(|| unexpected(text, "a whole number"))
}

/// Two numbers, and the text that gives them.
struct Pair<'a> {
    text: &'a str,
    numbers: [u32; 2],
}

/// The pairs in `list`. `meaning` says what a pair should be, for an error.
fn pairs<'a>(list: &'a str, meaning: &str) -> Result<Vec<Pair<'a>>> {
    let not_a_list = || unexpected(list, "a list such as [[1, 2], [3, 4]]");
    if !list.starts_with('[') {
        return Err(not_a_list());
    }
    let items = brackets::items(list)?;
    let is_flat_list = items.is_empty() && fields(list).next().is_some();
    if is_flat_list {
        return Err(not_a_list());
    }
    let mut pairs = Vec::new();
    for text in items {
        let numbers = pair(text).ok_or_else(|| unexpected(text, meaning))?;
        pairs.push(Pair { text, numbers });
    }
    Ok(pairs)
}

/// The squares in `list`, whose rows and columns count from `first`.
fn squares(list: &str, first: u32, side: u32) -> Result<Vec<Square>> {
    let last = side - 1 + first;
    let mut squares = Vec::new();
    for Pair { text, numbers: [row, column] } in pairs(list, "a row and a column")? {
        if row.min(column) < first || row.max(column) > last {
            return Err(off_the_board(text, "this list counts", first, last));
        }
        squares.push(Square::new(row - first, column - first));
    }
    Ok(squares)
}

fn diagonals(list: &str, side: u32) -> Result<Vec<Diagonal>> {
    let meaning = "a diagonal, and 1 for a sum or 0 for a difference";
    let last = 2 * (side - 1);
    let mut diagonals = Vec::new();
    for Pair { text, numbers: [index, kind] } in pairs(list, meaning)? {
        if kind > 1 {
            return Err(unexpected(text, meaning));
        }
        if index > last {
            return Err(off_the_board(text, "diagonals count", 0, last));
        }
        diagonals.push(Diagonal { side, index, is_sum: kind == 1 });
    }
    let squares: u64 = diagonals.iter().map(|diagonal| diagonal.rows().len() as u64).sum();
    if squares > MAX_EXCLUDED {
        let cause = format!(
            "these diagonals have {squares} squares, and the limit is {MAX_EXCLUDED}. List fewer diagonals"
        );
        return Err(error_at(list, cause));
    }
    Ok(diagonals)
}

fn off_the_board(pair: &str, what_counts: &str, first: u32, last: u32) -> ReadError {
    let cause = format!("{} is off the board: {what_counts} from {first} to {last}", quoted(pair));
    error_at(pair, cause)
}

#[derive(Clone, Copy)]
struct Diagonal {
    side: u32,
    index: u32,
    /// Whether row + column is the index. If not, the columns count from the right.
    is_sum: bool,
}

impl Diagonal {
    fn rows(self) -> Range<u32> {
        self.index.saturating_sub(self.side - 1)..self.side.min(self.index + 1)
    }

    fn squares(self) -> impl Iterator<Item = Square> {
        self.rows().map(move |row| {
            let across = self.index - row;
            Square::new(row, if self.is_sum { across } else { self.side - 1 - across })
        })
    }
}
