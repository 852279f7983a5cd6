//! Arc consistency, by Mackworth's AC-3.

use std::collections::VecDeque;

use super::Index;
use super::domains::Domains;
use super::lines::Lines;

/// The arcs that still have to be revised. The queue is first in, first out, and holds an arc once.
pub(super) struct Arcs {
    /// Each is a variable, and the one in which its values need support.
    queue: VecDeque<(Index, Index)>,
    /// For each pair of variables, whether its arc is in the queue.
    is_waiting: Vec<bool>,
    variables: usize,
    /// The values of one variable that have found no support so far.
    unsupported: Vec<Index>,
}

impl Arcs {
    pub(super) fn new(lines: &Lines) -> Self {
        let variables = usize::from(lines.variables.count());
        Self {
            queue: VecDeque::new(),
            is_waiting: vec![false; variables * variables],
            variables,
            unsupported: Vec::new(),
        }
    }

    /// Adds the arcs to `to` from the others of `variables`.
    pub(super) fn enqueue(&mut self, variables: impl Iterator<Item = Index>, to: Index) {
        for from in variables.filter(|&from| from != to) {
            if !std::mem::replace(self.is_waiting(from, to), true) {
                self.queue.push_back((from, to));
            }
        }
    }

    /// Removes each value that attacks all those of another of the `variables`, until none is left
    /// to remove. False if a domain runs out. Either way, the queue is empty afterwards.
    pub(super) fn make_consistent(
        &mut self,
        lines: &Lines,
        domains: &mut Domains,
        variables: &[Index],
        checks: &mut u64,
    ) -> bool {
        let mut is_consistent = true;
        while let Some((from, to)) = self.queue.pop_front() {
            *self.is_waiting(from, to) = false;
            if !is_consistent {
                continue;
            }
            *checks += self.find_unsupported(lines, domains, from, to);
            if !self.unsupported.is_empty() {
                for &value in &self.unsupported {
                    domains.remove(from, value);
                }
                is_consistent = domains.size(from) > 0;
                self.enqueue(variables.iter().copied().filter(|&other| other != to), from);
            }
        }
        is_consistent
    }

    /// Finds the values of `from` that attack every value of `to`, and returns the checks that the
    /// textbook makes for that. The first value of `to` supports all but three of them.
    fn find_unsupported(
        &mut self,
        lines: &Lines,
        domains: &Domains,
        from: Index,
        to: Index,
    ) -> u64 {
        self.unsupported.clear();
        let mut supports = domains.values(to).map(|value| lines.attacked(to, value, from));
        let attacked = supports.next().expect("forward checking left every domain a value");
        self.unsupported
            .extend(attacked.into_iter().filter(|&value| domains.contains(from, value)));
        let mut checks = u64::from(domains.size(from));
        while !self.unsupported.is_empty()
            && let Some(attacked) = supports.next()
        {
            checks += self.unsupported.len() as u64;
            self.unsupported.retain(|value| attacked.contains(value));
        }
        checks
    }

    fn is_waiting(&mut self, from: Index, to: Index) -> &mut bool {
        &mut self.is_waiting[usize::from(to) * self.variables + usize::from(from)]
    }
}
