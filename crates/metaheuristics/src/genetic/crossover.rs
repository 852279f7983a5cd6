//! Combining two parents.

use std::ops::Range;

use nqueens_search::Rng;

use crate::draw::distinct_below;
use crate::population::Member;

/// Which columns two parents exchange. Cuts lie between columns, so each parent gives at least one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Crossover {
    /// Those after a cut, which is uniform or a fixed [`split`](crate::Genetic::split).
    #[default]
    OnePoint,
    /// Those between two different uniform cuts. With two columns there is only one cut.
    TwoPoint,
}

impl Crossover {
    /// The columns to exchange.
    #[inline]
    pub(super) fn segment(self, split: Option<f64>, columns: u32, rng: &mut Rng) -> Range<u32> {
        let cuts = columns - 1;
        match (self, split) {
            (Self::TwoPoint, _) if cuts >= 2 => {
                let (a, b) = distinct_below(rng, cuts);
                1 + a.min(b)..1 + a.max(b)
            }
            (Self::OnePoint, Some(share)) => {
                ((share * f64::from(columns) + 0.5) as u32).min(cuts).max(1)..columns
            }
            _ => 1 + rng.below(cuts)..columns,
        }
    }
}

/// Gives `child` the `donor`'s queens in `segment`. Relatives differ in few, and only those move.
#[inline]
pub(super) fn graft(child: &mut Member<'_>, donor: &[u32], segment: Range<u32>) {
    for column in segment {
        if child.row(column) != donor[column as usize] {
            child.shift(column, donor[column as usize]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::population::Population;
    use crate::testing::assert_distribution;

    #[track_caller]
    fn assert_children(crossover: Crossover, split: Option<f64>, children: &[&[u32]]) {
        let columns = children[0].len();
        let parents = Population::of(4, &[&[0; 4][..columns]]);
        let mut brood = Population::of(4, &[&[3; 4][..columns]]);
        assert_distribution(children.iter().map(|child| (child.to_vec(), 1.0)), |rng| {
            let segment = crossover.segment(split, columns as u32, rng);
            graft(&mut brood.copy(0, &parents, 0), &[1; 4], segment);
            brood.queens(0).to_vec()
        });
    }

    #[test]
    fn random_cuts_are_uniform_and_inside_the_board() {
        assert_children(Crossover::OnePoint, None, &[&[0, 1, 1, 1], &[0, 0, 1, 1], &[0, 0, 0, 1]]);
        assert_children(Crossover::TwoPoint, None, &[&[0, 1, 0, 0], &[0, 1, 1, 0], &[0, 0, 1, 0]]);
        assert_children(Crossover::TwoPoint, None, &[&[0, 1]]);
    }

    #[test]
    fn a_split_fixes_the_cut() {
        for (split, child) in [(0.01, [0, 1, 1, 1]), (0.5, [0, 0, 1, 1]), (0.99, [0, 0, 0, 1])] {
            assert_children(Crossover::OnePoint, Some(split), &[&child]);
        }
    }
}
