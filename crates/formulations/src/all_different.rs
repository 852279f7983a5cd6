//! The MiniZinc model that has a row and a column for each queen.
//!
//! Where every column has a queen, the columns are given and only the rows are variables, as in the
//! textbook's model. On a board that is wider than it is high, it is the other way round. With
//! fewer queens both are variables. The queens are then kept in order, so that a board is one
//! solution.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use nqueens_board::{Problem, Square};

use crate::model::Model;
use crate::size::ModelSize;

const NO_THREE_IN_LINE: &str = "forall(i, j, k in QUEEN where i < j /\\ j < k)(
  (row[j] - row[i]) * (column[k] - column[i]) != (row[k] - row[i]) * (column[j] - column[i]))";

const OUTPUT: &str =
    r#"output ["queens = [", join(", ", ["(\(row[i]), \(column[i]))" | i in QUEEN]), "]\n"];"#;

/// One of the two coordinates of a queen.
#[derive(Clone, Copy)]
struct Axis {
    array: &'static str,
    set: &'static str,
    of: fn(&Square) -> u32,
}

const ROW: Axis = Axis { array: "row", set: "ROW", of: |square| square.row };
const COLUMN: Axis = Axis { array: "column", set: "COLUMN", of: |square| square.column };

/// The size that the model has once MiniZinc has unrolled its loops.
pub(crate) fn size(problem: &Problem) -> ModelSize {
    let queens = u64::from(problem.queens());
    let given_squares = (problem.fixed().len() + problem.blocked().len()) as u64;
    let mut size = ModelSize {
        variables: problem.queens(),
        constraints: 3 + given_squares,
        terms: 3 * queens + given_squares,
    };
    if has_fewer_queens(problem) {
        size.variables *= 2;
        size.constraints += queens - 1;
        size.terms += 4 * queens + given_squares * queens;
    }
    if problem.rules().forbids_three_in_line() {
        let triples = (queens * (queens - 1) / 2).saturating_mul(queens.saturating_sub(2)) / 3;
        size.constraints += triples;
        size.terms = size.terms.saturating_add(3 * triples);
    }
    size
}

fn has_fewer_queens(problem: &Problem) -> bool {
    problem.queens() < problem.size().shorter_side()
}

pub(crate) fn write(model: &Model, f: &mut Formatter<'_>) -> fmt::Result {
    let problem = &model.problem;
    let size = problem.size();
    let is_wide = size.columns() > size.rows();
    let main = if is_wide { ROW } else { COLUMN };
    let free = if is_wide { COLUMN } else { ROW };

    let mut order: Vec<u32> = (0..problem.queens()).collect();
    let mut constraints = constraints(problem, main, free);
    if let Some(mut rng) = model.rng() {
        rng.shuffle(&mut order);
        rng.shuffle(&mut constraints);
    }

    writeln!(f, "% {}", model.title())?;
    writeln!(f, "include \"alldifferent.mzn\";\n")?;
    writeln!(f, "set of int: ROW = 0..{};", size.rows() - 1)?;
    writeln!(f, "set of int: COLUMN = 0..{};", size.columns() - 1)?;
    writeln!(f, "set of int: QUEEN = 1..{};", problem.queens())?;
    if has_fewer_queens(problem) {
        writeln!(f, "array[QUEEN] of var {}: {};", main.set, main.array)?;
        let queens: Vec<u32> = order.iter().map(|place| place + 1).collect();
        writeln!(f, "array[QUEEN] of QUEEN: in_order = {queens:?};")?;
    } else {
        writeln!(f, "array[QUEEN] of {}: {} = {order:?};", main.set, main.array)?;
    }
    writeln!(f, "array[QUEEN] of var {}: {};\n", free.set, free.array)?;
    for constraint in constraints {
        writeln!(f, "constraint {constraint};")?;
    }
    writeln!(f, "\nsolve satisfy;\n{OUTPUT}")
}

/// Each line of the `main` axis has at most one queen, whose place on it is the `free` coordinate.
fn constraints(problem: &Problem, main: Axis, free: Axis) -> Vec<String> {
    let mut constraints = vec![
        format!("alldifferent({})", free.array),
        "alldifferent([row[i] + column[i] | i in QUEEN])".to_owned(),
        "alldifferent([row[i] - column[i] | i in QUEEN])".to_owned(),
    ];
    if has_fewer_queens(problem) {
        constraints.push(format!(
            "forall(i in QUEEN where i > 1)({0}[in_order[i - 1]] < {0}[in_order[i]])",
            main.array
        ));
    }
    if problem.rules().forbids_three_in_line() {
        constraints.push(NO_THREE_IN_LINE.to_owned());
    }
    for Square { row, column } in problem.fixed() {
        constraints.push(format!("exists(i in QUEEN)(row[i] = {row} /\\ column[i] = {column})"));
    }

    let mut blocked_by_line: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for square in problem.blocked() {
        blocked_by_line.entry((main.of)(square)).or_default().push((free.of)(square).to_string());
    }
    for (line, blocked) in blocked_by_line {
        constraints.push(format!(
            "forall(i in QUEEN)({}[i] = {line} -> {}[i] in {} diff {{{}}})",
            main.array,
            free.array,
            free.set,
            blocked.join(", ")
        ));
    }
    constraints
}
