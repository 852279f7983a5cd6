//! The encodings of "at most k of these literals are true".
//!
//! The comments write a clause as an implication. "a implies b" is the clause `[-a, b]`.

use super::Encoder;
use crate::formulation::AtMostOne;

/// The literals under one commander.
const GROUP: usize = 3;
/// The product encoding would gain nothing on so few literals, so its recursion ends there.
const SMALLEST_GRID: usize = 4;
/// Up to this many literals, a clause for each triple is shorter than a counter.
const FEW_FOR_TRIPLES: usize = 6;

impl<E, V: FnMut(&[i32]) -> Result<(), E>> Encoder<V> {
    pub(super) fn at_most(&mut self, most: usize, literals: &[i32]) -> Result<(), E> {
        match most {
            _ if literals.len() <= most => Ok(()),
            0 => literals.iter().try_for_each(|literal| self.clause(&[-literal])),
            1 => match self.encoding {
                AtMostOne::Pairwise => self.pairwise(literals),
                AtMostOne::Sequential => self.sequential_counter(1, literals),
                AtMostOne::Binary => self.binary(literals),
                AtMostOne::Commander => self.commander(literals),
                AtMostOne::Product => self.product(literals),
            },
            2 if literals.len() <= FEW_FOR_TRIPLES => self.triples(literals),
            _ => self.sequential_counter(most, literals),
        }
    }

    fn pairwise(&mut self, literals: &[i32]) -> Result<(), E> {
        for (index, first) in literals.iter().enumerate() {
            for second in &literals[index + 1..] {
                self.clause(&[-first, -second])?;
            }
        }
        Ok(())
    }

    fn triples(&mut self, literals: &[i32]) -> Result<(), E> {
        for first in 0..literals.len() {
            for second in first + 1..literals.len() {
                for third in second + 1..literals.len() {
                    self.clause(&[-literals[first], -literals[second], -literals[third]])?;
                }
            }
        }
        Ok(())
    }

    /// After each literal but the last comes a counter in unary. Its variable `count[j]` must be
    /// true if more than j of the literals so far are.
    fn sequential_counter(&mut self, most: usize, literals: &[i32]) -> Result<(), E> {
        let [first, middle @ .., last] = literals else { return Ok(()) };
        let mut before = self.new_variables(most);
        self.clause(&[-first, before[0]])?;
        for higher in &before[1..] {
            self.clause(&[-higher])?;
        }
        for literal in middle {
            let count = self.new_variables(most);
            self.clause(&[-literal, count[0]])?;
            for digit in 0..most {
                // The count never falls, and a true literal adds one to it.
                self.clause(&[-before[digit], count[digit]])?;
                if digit > 0 {
                    self.clause(&[-literal, -before[digit - 1], count[digit]])?;
                }
            }
            self.clause(&[-literal, -before[most - 1]])?;
            before = count;
        }
        self.clause(&[-last, -before[most - 1]])
    }

    /// Each literal implies the binary digits of its own place, and two places differ in some
    /// digit.
    fn binary(&mut self, literals: &[i32]) -> Result<(), E> {
        let digits = self.new_variables(literals.len().next_power_of_two().ilog2() as usize);
        for (place, literal) in literals.iter().enumerate() {
            for (power, &digit) in digits.iter().enumerate() {
                let is_one = place >> power & 1 == 1;
                self.clause(&[-literal, if is_one { digit } else { -digit }])?;
            }
        }
        Ok(())
    }

    /// Each group has at most one true literal, and so have the commanders of the groups.
    fn commander(&mut self, literals: &[i32]) -> Result<(), E> {
        if literals.len() <= GROUP {
            return self.pairwise(literals);
        }
        let mut commanders = Vec::new();
        for group in literals.chunks(GROUP) {
            self.pairwise(group)?;
            commanders.push(match group {
                &[alone] => alone,
                _ => self.any_of(group)?,
            });
        }
        self.commander(&commanders)
    }

    /// The literals are laid out in a grid. Each implies its row and its column, and at most one
    /// row and one column are true.
    fn product(&mut self, literals: &[i32]) -> Result<(), E> {
        if literals.len() <= SMALLEST_GRID {
            return self.pairwise(literals);
        }
        let width = (literals.len() - 1).isqrt() + 1;
        let rows = self.new_variables(literals.len().div_ceil(width));
        let columns = self.new_variables(width);
        for (place, literal) in literals.iter().enumerate() {
            self.clause(&[-literal, rows[place / width]])?;
            self.clause(&[-literal, columns[place % width]])?;
        }
        self.product(&rows)?;
        self.product(&columns)
    }
}
