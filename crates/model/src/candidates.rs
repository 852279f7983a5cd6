//! The moves that a hill climber or tabu search chooses from at one step.
//!
//! There are three ways to find them. The general one evaluates every move, a queen at a time.
//! Swaps on a plain square board have two quicker ones: a table in vectors up to n = 32, and above
//! that a search that skips most queens. The tests check that all three give the same moves in the
//! same order.

use nqueens_search::{Observer, Stop, Trial};

use crate::walker::{BestSwaps, SwapTable, Wanted};
use crate::{Move, Walk, Walker};

/// The best moves that a scan has found.
///
/// The general scan only counts them for each queen, because a list could be as large as the board.
/// It finds the chosen move again when it is asked for it.
#[doc(hidden)]
#[derive(Debug)]
pub struct Candidates {
    /// Every change in cost up to this one counts as this one.
    good_enough: i32,
    /// If false, a scan may stop after the first queen with a move that is good enough.
    wants_all: bool,
    /// The tabu moves, sorted.
    forbidden: Vec<Move>,
    /// A forbidden move is allowed after all if its change is below this.
    aspiration: i32,
    /// The change in cost of the candidates.
    change: i32,
    /// Each queen that has candidates, and how many it has.
    counts: Vec<(u32, u32)>,
    table: SwapTable,
    swaps: BestSwaps,
    source: Source,
}

/// Which field of [`Candidates`] holds the result of the latest scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Counts,
    Table,
    Swaps,
}

impl Candidates {
    /// The moves that lower the cost most, or else raise it least.
    pub fn of_best() -> Self {
        Self {
            good_enough: i32::MIN,
            wants_all: true,
            forbidden: Vec::new(),
            aspiration: 0,
            change: 0,
            counts: Vec::new(),
            table: SwapTable::default(),
            swaps: BestSwaps::default(),
            source: Source::Counts,
        }
    }

    /// The moves that lower the cost at all, or the best ones if none does. Unless it `wants_all`,
    /// a scan may end with the first queen that has an improving move.
    pub fn of_improving(wants_all: bool) -> Self {
        Self { good_enough: -1, wants_all, ..Self::of_best() }
    }

    /// Leaves `moves` out of later scans, unless their change in cost is below `aspiration`.
    pub fn forbid(&mut self, moves: impl Iterator<Item = Move>, aspiration: i32) {
        self.forbidden.clear();
        self.forbidden.extend(moves);
        self.forbidden.sort_unstable();
        self.aspiration = aspiration;
    }

    /// Scans the moves from the walker's board, and returns the candidates' change in cost.
    ///
    /// A list [`of_improving`](Self::of_improving) moves gives −1 for any improvement. The result
    /// is `None` if no move is allowed. The caller counts the evaluations.
    pub fn scan(
        &mut self,
        walker: &mut Walker,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<Option<i32>, Stop> {
        if !walker.has_only_plain_swaps() {
            return self.scan_all(walker, trial);
        }
        trial.chore(walker.moves())?;
        let side = walker.queens();
        let wanted = Wanted {
            good_enough: self.good_enough,
            forbidden: &self.forbidden,
            aspiration: self.aspiration,
        };
        if side <= SwapTable::MAX_SIDE {
            self.source = Source::Table;
            self.change = self.table.fill(walker, wanted);
        } else if side <= BestSwaps::MAX_SIDE
            && self.good_enough == i32::MIN
            && let Some(change) =
                self.swaps.find(walker, |swap, change| wanted.allows(swap, change))
        {
            self.source = Source::Swaps;
            self.change = change;
        } else {
            return self.scan_all(walker, trial);
        }
        Ok(Some(self.change).filter(|&change| change != Walker::CLOSED))
    }

    /// Evaluates every move, a queen at a time.
    fn scan_all(
        &mut self,
        walker: &mut Walker,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<Option<i32>, Stop> {
        self.change = Walker::CLOSED;
        self.source = Source::Counts;
        self.counts.clear();
        for queen in 0..walker.queens() {
            trial.chore(self.changes(walker, queen).len() as u64)?;
            let (least, count) = walker.least(self.good_enough);
            if least < self.change {
                self.change = least;
                self.counts.clear();
            }
            if least == self.change {
                self.counts.push((queen, count));
            }
            if least == self.good_enough && !self.wants_all {
                break;
            }
        }
        Ok(Some(self.change).filter(|&change| change != Walker::CLOSED))
    }

    /// How many candidates there are.
    pub fn count(&self) -> u64 {
        match self.source {
            Source::Counts => self.counts.iter().map(|&(_, count)| u64::from(count)).sum(),
            Source::Table => self.table.count(),
            Source::Swaps => self.swaps.ties.len() as u64,
        }
    }

    /// The candidate that has `rank` others before it.
    ///
    /// # Panics
    ///
    /// If there are not that many.
    pub fn nth(&mut self, walker: &mut Walker, mut rank: u64) -> Move {
        match self.source {
            Source::Table => return self.table.nth(walker, rank),
            Source::Swaps => return *self.swaps.ties.select_nth_unstable(rank as usize).1,
            Source::Counts => {}
        }
        for &(queen, count) in &self.counts {
            if let Some(rest) = rank.checked_sub(count.into()) {
                rank = rest;
                continue;
            }
            let changes = self.changes(walker, queen).iter().enumerate();
            let mut listed = changes.filter(|&(_, &change)| change <= self.change);
            if let Some((index, _)) = listed.nth(rank as usize) {
                return walker.listed(queen, index);
            }
        }
        panic!("the rank is below the count")
    }

    /// The first candidate, and how many moves of any kind come before it. With `is_outward`, the
    /// rows above a queen are taken from the nearest to the top. Otherwise they are taken from the
    /// top down.
    ///
    /// # Panics
    ///
    /// If none is listed.
    pub fn first(&mut self, walker: &mut Walker, is_outward: bool) -> (Move, u64) {
        if self.source != Source::Counts {
            let swap = self.nth(walker, 0);
            return (swap, walker.listed_before(swap.queen) + walker.index_of(swap) as u64);
        }
        let (queen, _) = self.counts[0];
        let reversed = if is_outward { walker.upward(queen) } else { 0 };
        let changes = self.changes(walker, queen);
        let mut order = (0..reversed).rev().chain(reversed..changes.len()).zip(0..);
        let (index, passed) = order
            .find(|&(index, _)| changes[index] <= self.change)
            .expect("the queen has a candidate");
        (walker.listed(queen, index), walker.listed_before(queen) + passed)
    }

    /// The changes of the moves that are listed under `queen`, with the forbidden ones closed.
    fn changes<'w>(&self, walker: &'w mut Walker, queen: u32) -> &'w [i32] {
        walker.changes(queen);
        let from_queen =
            &self.forbidden[self.forbidden.partition_point(|step| step.queen < queen)..];
        for &step in from_queen.iter().take_while(|step| step.queen == queen) {
            let index = walker.index_of(step);
            let change = &mut walker.latest_changes()[index];
            if *change >= self.aspiration {
                *change = Walker::CLOSED;
            }
        }
        walker.latest_changes()
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Placement, Problem, Square};
    use nqueens_search::{Budget, Rng, Seed, Unobserved};

    use super::*;
    use crate::{Domain, Moves};

    /// Walks as tabu search would, with many forbidden moves, and compares the two scans at each
    /// step.
    fn assert_scans_agree(problem: &Problem, steps: usize, new_list: fn() -> Candidates) {
        let budget = Budget::unlimited();
        let seed = Seed::new(problem.queens().into());
        let mut rng = Rng::new(seed);
        let mut trial = Trial::new(problem, seed, &budget, Unobserved);
        let mut walker = Walker::new(&Domain::new(problem, Moves::Swap).unwrap());
        assert!(walker.has_only_plain_swaps());
        // A start that is a solution is as good as any.
        walker.start(&mut trial).ok();
        let mut quick = new_list();
        let mut forbidden = Vec::new();
        for _ in 0..steps {
            let mut plain = new_list();
            let aspiration = -(rng.below(3) as i32);
            for list in [&mut quick, &mut plain] {
                list.forbid(forbidden.iter().rev().take(5).copied(), aspiration);
            }
            let change = plain.scan_all(&mut walker, &mut trial).unwrap();
            assert_eq!(quick.scan(&mut walker, &mut trial).unwrap(), change);
            if change.is_none() {
                return;
            }
            assert_eq!(quick.count(), plain.count());
            assert_eq!(quick.first(&mut walker, true), plain.first(&mut walker, true));
            let rank = rng.below_u64(plain.count());
            let swap = plain.nth(&mut walker, rank);
            assert_eq!(quick.nth(&mut walker, rank), swap);
            if quick.source == Source::Table {
                let mut portable = SwapTable::default();
                let wanted = Wanted {
                    good_enough: quick.good_enough,
                    forbidden: &quick.forbidden,
                    aspiration,
                };
                let found = portable.fill_with(nqueens_cpu::baseline(), &walker, wanted);
                assert_eq!((Some(found), portable.nth(&walker, rank)), (change, swap));
            }
            walker.take(swap);
            forbidden.push(swap);
        }
    }

    #[test]
    fn the_quick_scan_of_swaps_agrees_with_the_whole_one() {
        for side in (2..=66).chain([97, 128]) {
            assert_scans_agree(&Problem::square(side).unwrap(), 150, Candidates::of_best);
            assert_scans_agree(&Problem::square(side).unwrap(), 50, || {
                Candidates::of_improving(true)
            });
        }
    }

    #[test]
    fn they_agree_when_every_swap_is_a_tie() {
        for side in [8, 32, 33, 600] {
            let problem = Problem::square(side).unwrap();
            let diagonal = (0..side).map(|line| Square::new(line, line));
            let start = Placement::new(problem.size(), diagonal).unwrap();
            assert_scans_agree(&problem.with_start(start).unwrap(), 4, Candidates::of_best);
        }
    }
}
