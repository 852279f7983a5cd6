//! Chow and Liu's tree, in which each column depends on one other column, its *parent*.
//!
//! Of all such trees, it is the one with the most mutual information between the columns and
//! their parents. That makes it a maximum spanning tree.

use nqueens_search::{Observer, Stop, Trial};

use super::offspring::Offspring;
use super::sample::{Information, Sample};

/// A column's parent, and their mutual information.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    information: Information,
}

#[derive(Default)]
pub(super) struct Tree {
    /// The varying columns, each after its parent. The first is the root, and its own parent.
    order: Vec<usize>,
    /// The link of each column in `order`.
    links: Vec<Link>,
    /// A buffer for the information of one column with each of the others.
    information: Vec<Information>,
}

impl Tree {
    /// Finds the heaviest spanning tree by Prim's method.
    pub(super) fn fit(
        &mut self,
        kept: &mut Sample,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        let Self { order, links, information } = self;
        order.clone_from(&kept.varying);
        links.clear();
        links.extend(order.iter().map(|&parent| Link { parent, information: Information::MIN }));
        for joined in 1..order.len() {
            let newest = order[joined - 1];
            let outside = &order[joined..];
            trial.chore((outside.len() * kept.len()) as u64)?;
            kept.mutual_information(newest, outside, information);
            for (link, &information) in links[joined..].iter_mut().zip(&*information) {
                if information > link.information {
                    *link = Link { parent: newest, information };
                }
            }
            let strongest = (joined..order.len()).max_by_key(|&place| links[place].information);
            let strongest = strongest.expect("a column is left to join");
            order.swap(joined, strongest);
            links.swap(joined, strongest);
            kept.swap_varying(joined, strongest);
        }
        Ok(())
    }

    /// Draws every column of the `offspring`, each after its parent.
    pub(super) fn draw(
        &self,
        kept: &Sample,
        offspring: &mut Offspring,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        for (&column, &Link { parent, .. }) in self.order.iter().zip(&self.links) {
            trial.chore((offspring.len() + kept.len()) as u64)?;
            if parent == column {
                offspring.draw_root(column, &kept.columns[column], trial.rng());
            } else {
                offspring.draw_given(column, parent, &kept.columns, trial.rng());
            }
        }
        for (index, column) in kept.columns.iter().enumerate() {
            if kept.varying.binary_search(&index).is_err() {
                trial.chore(offspring.len() as u64)?;
                offspring.fill_column(index, column.rows[0]);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use nqueens_board::{Problem, Size};
    use nqueens_search::{Budget, Rng, Seed, Unobserved};
    use proptest::{prop_assert, proptest};

    use super::*;
    use crate::population::Population;
    use crate::testing::seeded;

    /// Keeps the best of some `boards` of five rows, fits a tree and draws from it.
    fn generation(boards: &[&[u32]], last: usize, drawn: usize) -> (Sample, Tree, Population) {
        let problem = Problem::new(Size::new(5, boards[0].len() as u32).unwrap());
        let budget = Budget::unlimited();
        let mut trial = Trial::new(&problem, Seed::new(1), &budget, Unobserved);
        let mut kept = Sample::new(problem.strip());
        let mut tree = Tree::default();
        let mut next = Population::new(&problem, drawn);
        kept.take_best(&Population::of(5, boards), last, &mut trial).unwrap();
        tree.fit(&mut kept, &mut trial).unwrap();
        let mut offspring = Offspring::new(&problem, drawn);
        tree.draw(&kept, &mut offspring, &mut trial).unwrap();
        offspring.copy_into(&mut next, &mut trial).unwrap();
        (kept, tree, next)
    }

    fn mutual_information(boards: &[&[u32]], first: usize, second: usize) -> f64 {
        let share = |board: &[u32], columns: &[usize]| {
            let agrees =
                |other: &&&[u32]| columns.iter().all(|&place| other[place] == board[place]);
            boards.iter().filter(agrees).count() as f64 / boards.len() as f64
        };
        let lift = |board| {
            share(board, &[first, second]) / share(board, &[first]) / share(board, &[second])
        };
        boards.iter().map(|board| lift(board).ln()).sum::<f64>() / boards.len() as f64
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_tree_holds_more_information(count in 1..30_usize, rows in 1..=5_u32, seed: u64) {
            let mut queens = vec![0; 4 * count];
            Rng::new(Seed::new(seed)).fill_below(rows, &mut queens);
            let boards: Vec<_> = queens.chunks(4).collect();
            let weight = |(first, second)| mutual_information(&boards, first, second);
            let Tree { order, links, .. } = generation(&boards, count - 1, 1).1;
            let parents = links.iter().map(|link| link.parent);
            let fitted: f64 = order.into_iter().zip(parents).skip(1).map(weight).sum();

            // Three different pairs of four columns are a tree if they leave none out.
            let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
            let weigh_tree = |mask: u32| {
                let chosen = (0..6).filter(|place| mask >> place & 1 == 1).map(|place| pairs[place]);
                let reached: BTreeSet<_> = chosen.clone().flat_map(<[_; 2]>::from).collect();
                (mask.count_ones() == 3 && reached.len() == 4).then(|| chosen.map(weight).sum())
            };
            let most = (0..64).filter_map(weigh_tree).fold(0.0, f64::max);
            prop_assert!((fitted - most).abs() < 1e-9, "{fitted} against {most}");
        }
    }

    #[test]
    fn boards_that_tie_with_the_last_are_kept() {
        // Their costs are 3, 1, 0 and 1.
        let boards: [&[u32]; 4] = [&[0, 0, 0], &[0, 2, 0], &[0, 2, 4], &[1, 3, 1]];
        assert_eq!([0, 1, 2, 3].map(|last| generation(&boards, last, 1).0.len()), [1, 3, 3, 4]);
    }

    #[test]
    fn rows_are_drawn_as_often_as_they_go_with_the_parents() {
        let boards: [&[u32]; 4] = [&[4, 0, 1], &[4, 0, 1], &[4, 0, 2], &[4, 3, 0]];
        let drawn = generation(&boards, 3, 10_001).2;
        let mut counts = BTreeMap::new();
        (0..drawn.len()).for_each(|slot| *counts.entry(drawn.queens(slot)).or_insert(0_u32) += 1);
        assert!(counts.keys().eq(&boards[1..]), "{counts:?}");
        let is_near = |(count, expected): (&u32, u32)| count.abs_diff(expected) < 200;
        assert!(counts.values().zip([5000, 2500, 2500]).all(is_near), "{counts:?}");
    }
}
