//! The values that are left to each variable, and the trail by which removed ones come back.

use nqueens_board::Problem;

use super::Index;
use super::lines::Lines;
use crate::attackers::Attackers;
use crate::mask::Mask;

const WORD_BITS: usize = u64::BITS as usize;

/// A bit for each value of each variable.
#[derive(Clone)]
struct Table {
    bits: Vec<u64>,
    sizes: Vec<u32>,
}

pub(super) struct Domains {
    now: Table,
    /// What the fixed queens and the blocked squares leave.
    first: Table,
    /// The words of one variable. They have room for one value past the last, which is never open.
    words: usize,
    /// The variable and the value of each removal, in order, up to `trail_length`.
    trail: Vec<(Index, Index)>,
    trail_length: usize,
}

impl Domains {
    pub(super) fn new(problem: &Problem, lines: &Lines) -> Self {
        let variables = usize::from(lines.variables.count());
        let values = usize::from(lines.values.count());
        let mut whole_domain = vec![u64::MAX; values / WORD_BITS];
        whole_domain.push(u64::below((values % WORD_BITS) as u32));
        let table =
            Table { bits: whole_domain.repeat(variables), sizes: vec![values as u32; variables] };
        let mut domains = Self {
            first: table.clone(),
            now: table,
            words: whole_domain.len(),
            trail: vec![(0, 0); variables * values + 1],
            trail_length: 0,
        };
        domains.apply_constraints(problem, lines);
        domains.first.clone_from(&domains.now);
        domains.reset();
        domains
    }

    fn apply_constraints(&mut self, problem: &Problem, lines: &Lines) {
        for (variable, value) in problem.blocked().iter().filter_map(|&square| lines.locate(square))
        {
            self.remove(variable, value);
        }
        let fixed = problem.fixed();
        if fixed.is_empty() {
            return;
        }
        let attackers = Attackers::new(problem.size(), fixed);
        for variable in 0..lines.variables.count() {
            for value in 0..lines.values.count() {
                if attackers.of(lines.square(variable, value)) > 0 {
                    self.remove(variable, value);
                }
            }
        }
        if problem.rules().forbids_three_in_line() {
            for (index, &queen) in fixed.iter().enumerate() {
                for &other in &fixed[..index] {
                    lines.for_each_in_line(queen, other, |variable, value| {
                        self.remove(variable, value);
                    });
                }
            }
        }
    }

    /// Puts back every value that the search has removed.
    pub(super) fn reset(&mut self) {
        self.now.bits.copy_from_slice(&self.first.bits);
        self.now.sizes.copy_from_slice(&self.first.sizes);
        self.trail_length = 0;
    }

    /// How many values `variable` has left.
    #[inline]
    pub(super) fn size(&self, variable: Index) -> u32 {
        self.now.sizes[usize::from(variable)]
    }

    /// How many values all of `variables` have left.
    #[inline]
    pub(super) fn total(&self, variables: &[Index]) -> u64 {
        variables.iter().map(|&variable| u64::from(self.size(variable))).sum()
    }

    #[inline]
    pub(super) fn contains(&self, variable: Index, value: Index) -> bool {
        let (word, bit) = self.position(variable, value);
        self.now.bits[word] & bit != 0
    }

    /// The values that `variable` has left, smallest first.
    #[inline]
    pub(super) fn values(&self, variable: Index) -> impl Iterator<Item = Index> {
        let words = &self.now.bits[usize::from(variable) * self.words..][..self.words];
        words.iter().enumerate().flat_map(|(index, word)| {
            word.members().map(move |bit| (index * WORD_BITS) as Index + bit as Index)
        })
    }

    /// Removes `value`, if `variable` still has it. The processor cannot predict that, so there is
    /// no branch.
    #[inline]
    pub(super) fn remove(&mut self, variable: Index, value: Index) {
        let (word, bit) = self.position(variable, value);
        let was_open = self.now.bits[word] & bit != 0;
        self.now.bits[word] &= !bit;
        self.now.sizes[usize::from(variable)] -= u32::from(was_open);
        self.trail[self.trail_length] = (variable, value);
        self.trail_length += usize::from(was_open);
    }

    /// The present place on the trail.
    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.trail_length
    }

    /// The variable and the value of each removal since `mark`.
    #[inline]
    pub(super) fn removed_since(&self, mark: usize) -> &[(Index, Index)] {
        &self.trail[mark..self.trail_length]
    }

    /// Puts back the values that were removed since `mark`.
    #[inline]
    pub(super) fn undo_to(&mut self, mark: usize) {
        for &(variable, value) in &self.trail[mark..self.trail_length] {
            let (word, bit) = self.position(variable, value);
            self.now.bits[word] |= bit;
            self.now.sizes[usize::from(variable)] += 1;
        }
        self.trail_length = mark;
    }

    /// The word that holds a value, and its bit there.
    #[inline]
    fn position(&self, variable: Index, value: Index) -> (usize, u64) {
        let value = usize::from(value);
        (usize::from(variable) * self.words + value / WORD_BITS, 1 << (value % WORD_BITS))
    }
}
