//! A problem as clauses, in conjunctive normal form.
//!
//! A literal is the number of a variable, with a minus sign for "not". The squares have the first
//! numbers. The variables that an encoding adds come after them.
//!
//! Each column has a clause for "at least one queen". On a board that is wider than it is high,
//! each row has that clause instead. Each row, column and diagonal has "at most one queen", in the
//! chosen [encoding](AtMostOne). Other problems add to that:
//!
//! | The problem has | The formula adds |
//! |---|---|
//! | Fixed queens or blocked squares | A clause of one literal for each. A blocked square is left out of its lines. With n queens on n × n squares, each row also gets "at least one" |
//! | Fewer queens | A variable for each column, which says whether it has a queen, and sequential counters on those variables. They replace "at least one" |
//! | No three in line | "At most two" on every other straight line. That is a clause for each triple on a line of up to six squares, and a sequential counter on a longer one |

mod at_most;

use nqueens_board::Problem;

use crate::constraints::{Constraints, Queens};
use crate::formulation::AtMostOne;

/// Visits each clause in its natural order, and returns the number of variables.
pub(crate) fn for_each_clause<E>(
    problem: &Problem,
    encoding: AtMostOne,
    visit: impl FnMut(&[i32]) -> Result<(), E>,
) -> Result<u32, E> {
    let constraints = Constraints::new(problem);
    let mut encoder = Encoder { encoding, variables: problem.size().area() as i32, visit };
    constraints.for_each(|queens, squares| encoder.constrain(queens, squares))?;

    if constraints.has_fewer_queens() {
        // A column has at most one queen. So it is enough to count the columns that have any,
        // which takes far fewer clauses than counting the squares.
        let mut occupied = Vec::new();
        constraints.for_each_main_line(|squares| {
            occupied.push(encoder.any_of(squares)?);
            Ok(())
        })?;
        encoder.constrain(Queens::Exactly(problem.queens()), &occupied)?;
    }
    Ok(encoder.variables.unsigned_abs())
}

/// Turns constraints into clauses, and numbers the variables that this takes.
struct Encoder<V> {
    encoding: AtMostOne,
    variables: i32,
    visit: V,
}

impl<E, V: FnMut(&[i32]) -> Result<(), E>> Encoder<V> {
    fn clause(&mut self, literals: &[i32]) -> Result<(), E> {
        (self.visit)(literals)
    }

    fn new_variables(&mut self, count: usize) -> Vec<i32> {
        let first = self.variables + 1;
        self.variables += count as i32;
        (first..=self.variables).collect()
    }

    fn constrain(&mut self, queens: Queens, literals: &[i32]) -> Result<(), E> {
        match queens {
            Queens::AtMost(most) => self.at_most(most as usize, literals),
            Queens::Exactly(count) => {
                self.at_least(count as usize, literals)?;
                self.at_most(count as usize, literals)
            }
        }
    }

    fn at_least(&mut self, least: usize, literals: &[i32]) -> Result<(), E> {
        if least == 1 {
            return self.clause(literals);
        }
        let negated: Vec<i32> = literals.iter().map(|literal| -literal).collect();
        self.at_most(literals.len() - least, &negated)
    }

    /// A new variable that is true exactly when one of `literals` is.
    fn any_of(&mut self, literals: &[i32]) -> Result<i32, E> {
        self.variables += 1;
        let any = self.variables;
        for &literal in literals {
            self.clause(&[-literal, any])?;
        }
        self.clause(&[&[-any], literals].concat())?;
        Ok(any)
    }
}
