//! The two models that add up the queens of each line: LP, and MiniZinc with Booleans.
//!
//! A variable is named after its square, as in `q_2_5` for row 2 and column 5. A shuffle changes
//! the order in which the variables are declared, and never their names. So an answer needs no key.

use std::fmt::{self, Display, Formatter};

use nqueens_board::{Problem, Square};

use crate::constraints::{Constraints, Queens, square_of};
use crate::model::Model;
use crate::shuffle::{self, Visit};

/// Some readers of LP limit a line to 255 characters, so a long sum takes several lines.
const TERMS_ON_A_LINE: usize = 10;

/// The name of a square's variable.
pub(crate) struct Name(pub(crate) Square);

impl Name {
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let (row, column) = word.strip_prefix("q_")?.split_once('_')?;
        Some(Self(Square::new(row.parse().ok()?, column.parse().ok()?)))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "q_{}_{}", self.0.row, self.0.column)
    }
}

/// Visits each constraint in its natural order.
pub(crate) fn for_each_sum<E>(
    problem: &Problem,
    mut visit: impl FnMut(Queens, &[i32]) -> Result<(), E>,
) -> Result<(), E> {
    let constraints = Constraints::new(problem);
    constraints.for_each(&mut visit)?;
    if constraints.has_fewer_queens() {
        let all_squares: Vec<i32> = (1..=problem.size().area() as i32).collect();
        visit(Queens::Exactly(problem.queens()), &all_squares)?;
    }
    Ok(())
}

pub(crate) fn write_lp(model: &Model, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "\\ {}", model.title())?;
    writeln!(f, "\\ q_R_C is 1 if row R and column C, from 0, has a queen.")?;
    // Any solution will do, so nothing is minimised. But a solver numbers the variables as it
    // first meets them, and so the objective is the place to give their order.
    write!(f, "Minimize\n nothing: 0 ")?;
    write_names(model, f, declared_order(model), " + 0 ")?;
    writeln!(f, "\nSubject To")?;
    let mut number = 0_u64;
    for_each_sum_of(model, &mut |queens, squares| {
        number += 1;
        write!(f, " c{number}: ")?;
        write_names(model, f, squares.iter().copied(), " + ")?;
        writeln!(f, " {queens}")
    })?;
    write!(f, "Binary\n ")?;
    write_names(model, f, declared_order(model), " ")?;
    writeln!(f, "\nEnd")
}

pub(crate) fn write_minizinc(model: &Model, f: &mut Formatter<'_>) -> fmt::Result {
    let size = model.problem.size();
    writeln!(f, "% {}", model.title())?;
    writeln!(f, "% q_R_C is true if row R and column C, from 0, has a queen.")?;
    for variable in declared_order(model) {
        writeln!(f, "var bool: {};", Name(square_of(variable, size)))?;
    }
    for_each_sum_of(model, &mut |queens, squares| {
        write!(f, "constraint sum([")?;
        write_names(model, f, squares.iter().copied(), ", ")?;
        writeln!(f, "]) {queens};")
    })?;
    writeln!(f, "solve satisfy;\n")?;

    writeln!(f, "set of int: ROW = 0..{};", size.rows() - 1)?;
    writeln!(f, "set of int: COLUMN = 0..{};", size.columns() - 1)?;
    write!(f, "array[ROW, COLUMN] of var bool: queen = array2d(ROW, COLUMN, [")?;
    write_names(model, f, 1..=size.area() as i32, ", ")?;
    writeln!(f, "]);")?;
    writeln!(
        f,
        r#"output ["queens = [", join(", ", ["(\(r), \(c))" | c in COLUMN, r in ROW where fix(queen[r, c])]), "]\n"];"#
    )
}

/// The squares' variables, in the order in which the model declares them.
fn declared_order(model: &Model) -> impl Iterator<Item = i32> {
    (1..=model.size.variables as i32).map(|place| model.permuted(place))
}

fn for_each_sum_of(model: &Model, visit: Visit<'_, Queens, fmt::Error>) -> fmt::Result {
    let make = |take: Visit<'_, _, _>| for_each_sum(&model.problem, take);
    shuffle::for_each(model.rng(), model.size.terms, make, visit)
}

fn write_names(
    model: &Model,
    f: &mut Formatter<'_>,
    variables: impl Iterator<Item = i32>,
    separator: &str,
) -> fmt::Result {
    for (index, variable) in variables.enumerate() {
        if index > 0 {
            if index % TERMS_ON_A_LINE == 0 {
                f.write_str("\n  ")?;
            }
            f.write_str(separator)?;
        }
        Name(square_of(variable, model.problem.size())).fmt(f)?;
    }
    Ok(())
}

/// The end of a constraint, which both languages write in the same way.
impl Display for Queens {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(most) => write!(f, "<= {most}"),
            Self::Exactly(count) => write!(f, "= {count}"),
        }
    }
}
