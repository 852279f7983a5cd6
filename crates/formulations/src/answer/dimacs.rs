//! The output of a SAT solver.
//!
//! In the form of the SAT competitions, the verdict is a line such as `s SATISFIABLE`, and the
//! lines that begin with `v` list the true literals, up to a 0. MiniSat writes `SAT` and then bare
//! literals.

use std::collections::HashSet;

use nqueens_board::Square;

use super::{Answer, board};
use crate::constraints::{square_of, variable_of};
use crate::model::Model;

pub(super) fn read(model: &Model, output: &str) -> Answer {
    let mut is_satisfiable = None;
    let mut literals = Vec::new();
    let mut assignment = None;
    for line in output.lines().map(str::trim) {
        let verdict = line.strip_prefix("s ").unwrap_or(line).trim_start();
        if is_one_of(verdict, ["SAT", "SATISFIABLE"]) {
            is_satisfiable = Some(true);
        } else if is_one_of(verdict, ["UNSAT", "UNSATISFIABLE"]) {
            is_satisfiable = Some(false);
        }

        let numbers = match line.strip_prefix("v ") {
            Some(numbers) => numbers,
            None if is_satisfiable == Some(true) => line,
            None => continue,
        };
        let numbers: Result<Vec<i32>, _> = numbers.split_whitespace().map(str::parse).collect();
        match numbers {
            Ok(numbers) => literals.extend(numbers),
            Err(_) if line.starts_with("v ") => {
                return Answer::Unreadable(
                    "a line that begins with `v` has something that is not a number".into(),
                );
            }
            Err(_) => continue,
        }
        if literals.pop_if(|last| *last == 0).is_some() {
            assignment = Some(std::mem::take(&mut literals));
        }
    }

    // A solver that lists all solutions ends by saying that there is no further one.
    match (assignment, is_satisfiable) {
        _ if !literals.is_empty() => {
            Answer::Unreadable("its list of literals does not end with 0".into())
        }
        (Some(assignment), _) => board_of(model, &assignment),
        (None, Some(true)) => Answer::Unreadable(
            "it says that the formula is satisfiable, but it gives no assignment".into(),
        ),
        (None, Some(false)) => Answer::Unsatisfiable,
        (None, None) => Answer::Unknown,
    }
}

fn is_one_of(word: &str, choices: [&str; 2]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

/// A variable that the assignment leaves out is false.
fn board_of(model: &Model, assignment: &[i32]) -> Answer {
    let variables = model.variables();
    if let Some(stray) = assignment.iter().find(|literal| literal.unsigned_abs() > variables) {
        return Answer::Unreadable(format!(
            "it has the literal {stray}, but the formula has only {variables} variables"
        ));
    }
    let size = model.problem.size();
    let true_literals: HashSet<i32> =
        assignment.iter().copied().filter(|&literal| literal > 0).collect();
    let has_queen =
        |&square: &Square| true_literals.contains(&model.permuted(variable_of(square, size)));
    let squares = (1..=size.area() as i32).map(|variable| square_of(variable, size));
    board(model, squares.filter(has_queen))
}
