//! A copy of the best board so far, which is updated without copying all of it.
//!
//! A search can find a new best board at every move. To copy n queens each time would make n such
//! moves take n² work. So the copy keeps a list of the queens that have moved, and copies only
//! those.

/// An earlier state of the queens, and its cost.
#[derive(Debug)]
pub(crate) struct Snapshot<T> {
    queens: Vec<T>,
    cost: u64,
    /// The queens that have moved since the last update. When the list is as long as the board, it
    /// stops growing, and the next update copies everything.
    moved: Vec<u32>,
}

impl<T: Copy> Snapshot<T> {
    pub(crate) fn new() -> Self {
        Self { queens: Vec::new(), cost: 0, moved: Vec::new() }
    }

    pub(crate) fn queens(&self) -> &[T] {
        &self.queens
    }

    #[inline]
    pub(crate) fn cost(&self) -> u64 {
        self.cost
    }

    /// Copies the whole of a new board.
    pub(crate) fn reset(&mut self, current: &[T], cost: u64) {
        self.cost = cost;
        self.queens.clear();
        self.queens.extend_from_slice(current);
        self.moved.clear();
    }

    #[inline]
    pub(crate) fn note_move(&mut self, queen: u32) {
        if self.moved.len() < self.queens.len() {
            self.moved.push(queen);
        }
    }

    pub(crate) fn update(&mut self, current: &[T], cost: u64) {
        self.cost = cost;
        if self.moved.len() == self.queens.len() {
            return self.reset(current, cost);
        }
        for queen in self.moved.drain(..) {
            self.queens[queen as usize] = current[queen as usize];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_catches_up_with_any_number_of_moves() {
        let mut snapshot = Snapshot::new();
        let mut current = [0; 5];
        snapshot.reset(&current, 0);
        for moves in 0..12 {
            let before = current;
            for queen in (0..moves).map(|step| step / 2 % 5) {
                current[queen as usize] += 1;
                snapshot.note_move(queen);
            }
            assert_eq!(snapshot.queens(), before);
            snapshot.update(&current, 0);
            assert_eq!(snapshot.queens(), current);
        }
    }

    #[test]
    fn an_update_reads_only_the_queens_that_moved() {
        let mut snapshot = Snapshot::new();
        snapshot.reset(&[0; 4], 0);
        snapshot.note_move(2);
        snapshot.update(&[9; 4], 0);
        assert_eq!(snapshot.queens(), [0, 0, 9, 0]);
    }
}
