//! A set of columns, from which a search picks an attacked queen.
//!
//! To know at all times exactly which queens are attacked would be slow. So a search adds every
//! queen that may have become attacked, and calls these its *suspects*. One that turns out to be
//! safe is removed when it is picked.

use nqueens_search::Rng;

/// A set of columns. Its operations take no longer on a huge board than on a small one.
#[derive(Debug)]
pub(crate) struct ColumnSet {
    members: Vec<u32>,
    is_member: Vec<bool>,
}

impl ColumnSet {
    pub(crate) fn new(columns: u32) -> Self {
        Self { members: Vec::new(), is_member: vec![false; columns as usize] }
    }

    #[inline]
    pub(crate) fn insert(&mut self, column: u32) {
        if !std::mem::replace(&mut self.is_member[column as usize], true) {
            self.members.push(column);
        }
    }

    /// Empties the set, and calls `visit` with each member.
    #[inline]
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(u32)) {
        for column in self.members.drain(..) {
            self.is_member[column as usize] = false;
            visit(column);
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.drain(|_| ());
    }

    /// A random member among those that `qualifies` accepts. Any other member that it draws is
    /// removed.
    ///
    /// # Panics
    ///
    /// If no member qualifies.
    #[inline]
    pub(crate) fn pick(&mut self, rng: &mut Rng, qualifies: impl Fn(u32) -> bool) -> u32 {
        loop {
            let index = rng.below(self.members.len() as u32) as usize;
            let column = self.members[index];
            if qualifies(column) {
                return column;
            }
            self.members.swap_remove(index);
            self.is_member[column as usize] = false;
        }
    }
}
