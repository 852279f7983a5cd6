//! Arc consistency, by Mackworth's AC-3.

use std::collections::VecDeque;

use super::domains::Domains;
use crate::mask::Mask;

/// The arcs that still have to be revised. The queue is first in, first out, and holds an arc once.
pub(super) struct Arcs<M> {
    /// Each is a variable, and the one in which its values need support.
    queue: VecDeque<(u8, u8)>,
    /// For each variable, those whose arc to it is in the queue.
    waiting: Vec<M>,
}

impl<M: Mask> Arcs<M> {
    pub(super) fn new() -> Self {
        Self { queue: VecDeque::new(), waiting: vec![M::EMPTY; M::BITS as usize] }
    }

    /// Removes each value that attacks all the values of another of the `variables`, until no such
    /// value is left. It begins with the arcs to the `changed` variables. Returns false if a domain
    /// becomes empty.
    #[inline(always)]
    pub(super) fn make_consistent(
        &mut self,
        domains: &mut Domains<M>,
        depth: usize,
        variables: M,
        changed: M,
        checks: &mut u64,
    ) -> bool {
        self.queue.clear();
        self.waiting.fill(M::EMPTY);
        for to in changed.members() {
            self.enqueue(variables, to);
        }
        while let Some((from, to)) = self.queue.pop_front() {
            let from = u32::from(from);
            let to = u32::from(to);
            self.waiting[to as usize] &= !M::only(from);
            let unsupported = unsupported(domains, depth, from, to, checks);
            if !unsupported.is_empty() {
                let left = domains.get(depth, from) & !unsupported;
                domains.set(depth, from, left);
                if left.is_empty() {
                    return false;
                }
                self.enqueue(variables & !M::only(to), from);
            }
        }
        true
    }

    /// Adds the arcs to `to` from the others of `variables`.
    #[inline(always)]
    fn enqueue(&mut self, variables: M, to: u32) {
        let waiting = &mut self.waiting[to as usize];
        let new = variables & !(M::only(to) | *waiting);
        *waiting |= new;
        for from in new.members() {
            self.queue.push_back((from as u8, to as u8));
        }
    }
}

/// The values of `from` that attack every value of `to`.
///
/// The textbook checks each of them against the values of `to`, until one supports it. Here all the
/// values that still lack support are checked at once. A queen attacks at most three values, so
/// none is left after four rounds.
#[inline(always)]
fn unsupported<M: Mask>(
    domains: &Domains<M>,
    depth: usize,
    from: u32,
    to: u32,
    checks: &mut u64,
) -> M {
    let mut unsupported = domains.get(depth, from);
    for value in domains.get(depth, to).members() {
        *checks += u64::from(unsupported.len());
        unsupported &= domains.attacked(to, value, from);
        if unsupported.is_empty() {
            break;
        }
    }
    unsupported
}
