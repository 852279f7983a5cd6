//! The Essence parameter files in which CSPLib gives its problems 79 and 80.

use super::error::quoted;
use super::fields::{Field, after, fields, lines};
use super::{Fault, ReadError, brackets, encoding};
use crate::{Problem, Size, Square};

/// Reads a CSPLib `.param` file: `n`, the `blocks` counted from 1, and the fixed queens in `init`
/// counted from 0. Squares are `[row, column]`, and `$` starts a comment.
///
/// ```
/// let problem = nqueens_board::read_instance("letting n = 8\nletting init = [[0, 1]]")?;
/// assert_eq!(problem.to_string(), "8 queens on 8x8, 1 fixed");
/// # Ok::<(), nqueens_board::ReadError>(())
/// ```
pub fn read_instance(text: &str) -> Result<Problem, ReadError> {
    encoding::check_length(text.len())?;
    let code: Vec<&str> = lines(text).map(without_comment).collect();
    // Lower case, with the same lines as the original.
    let code = code.join("\n").to_ascii_lowercase();
    problem(&code).map_err(|fault| fault.locate(&code))
}

fn without_comment(line: &str) -> &str {
    let code = line.split(['$', '%', '#']).next().unwrap_or(line).trim_start_matches('\u{feff}');
    if code.trim_start().starts_with("language ") { "" } else { code }
}

fn problem(code: &str) -> Result<Problem, Fault<'_>> {
    let mut statements = code.split("letting");
    if let Some(stray) = statements.next().and_then(|before| fields(before).next()) {
        return Err(Fault::stray(stray, "a statement such as `letting n = 8`"));
    }
    let mut values = [("n", None), ("blocks", None), ("init", None)];
    for statement in statements.map(str::trim) {
        let name = statement.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(statement);
        let rest = after(statement, name).trim_start();
        let value = rest.strip_prefix('=').or(rest.strip_prefix("be"));
        let value = value.ok_or_else(|| Fault::stray(statement, "a name, `=` and a value"))?;
        let known = values.iter_mut().find(|(known, _)| *known == name);
        let (_, slot) = known.ok_or_else(|| Fault::stray(name, "`n`, `blocks` or `init`"))?;
        if slot.replace(value.trim().trim_end_matches(';')).is_some() {
            return Err(Fault::new(name, format!("`{name}` is given twice")));
        }
    }
    let [n, blocks, init] = values.map(|(_, value)| value);
    let n = n.ok_or_else(|| {
        Fault::new(code, "the size is missing; add a line such as `letting n = 8`")
    })?;
    let Field::Number(side) = Field::of(n) else { return Err(Fault::stray(n, "a whole number")) };
    let mut problem = Problem::new(Size::square(side).map_err(|error| Fault::new(n, error))?);
    if let Some(list) = blocks {
        problem = problem
            .with_blocked(squares(list, 1, side)?)
            .map_err(|error| Fault::new(list, error))?;
    }
    if let Some(list) = init {
        problem =
            problem.with_fixed(squares(list, 0, side)?).map_err(|error| Fault::new(list, error))?;
    }
    Ok(problem)
}

fn squares(list: &str, first: u32, side: u32) -> Result<Vec<Square>, Fault<'_>> {
    let expected = "a list such as [[1, 2], [3, 4]]";
    if !list.starts_with('[') {
        return Err(Fault::stray(list, expected));
    }
    if let Some(stray) = fields(after(list, brackets::group(list)?)).next() {
        return Err(Fault::stray(stray, "`letting`"));
    }
    let pairs = brackets::parts(list)?;
    if pairs.is_empty() && fields(list).next().is_some() {
        return Err(Fault::stray(list, expected));
    }
    let last = side - 1 + first;
    let square = |pair| match fields(pair).map(Field::of).take(3).collect::<Vec<_>>()[..] {
        [Field::Number(row), Field::Number(column)]
            if row.min(column) >= first && row.max(column) <= last =>
        {
            Ok(Square::new(row - first, column - first))
        }
        [Field::Number(_), Field::Number(_)] => {
            let cause = format!(
                "{} is off the board: this list counts from {first} to {last}",
                quoted(pair)
            );
            Err(Fault::new(pair, cause))
        }
        _ => Err(Fault::stray(pair, "a row and a column")),
    };
    pairs.into_iter().map(square).collect()
}
