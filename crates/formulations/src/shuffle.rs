//! Puts the constraints of a model in a random order, without holding all of them.
//!
//! Each constraint is put on a random pile. Then each pile is shuffled, and the piles are joined.
//! That makes every order equally likely. Only one pile is held at a time: for each pile the
//! constraints are made again, and the same random numbers choose their piles.

use std::ops::Range;

use nqueens_search::Rng;

/// A pile has about this many terms, which take some tens of megabytes.
const TERMS_IN_A_PILE: u64 = 1 << 23;

/// Takes one constraint: its kind, and its terms.
pub(crate) type Visit<'a, K, E> = &'a mut dyn FnMut(K, &[i32]) -> Result<(), E>;

/// Visits the constraints that `make` gives, and the terms of each, in a random order. There are
/// so many `terms` in all. Without `rng`, the order stays as it is.
pub(crate) fn for_each<K: Copy, E>(
    rng: Option<Rng>,
    terms: u64,
    make: impl Fn(Visit<'_, K, E>) -> Result<(), E>,
    visit: Visit<'_, K, E>,
) -> Result<(), E> {
    match rng {
        Some(rng) => in_piles(rng, terms.div_ceil(TERMS_IN_A_PILE), make, visit),
        None => make(visit),
    }
}

fn in_piles<K: Copy, E>(
    mut rng: Rng,
    piles: u64,
    make: impl Fn(Visit<'_, K, E>) -> Result<(), E>,
    visit: Visit<'_, K, E>,
) -> Result<(), E> {
    let pile_seed = rng.bits().into();
    let mut held_terms = Vec::new();
    let mut held: Vec<(K, Range<u32>)> = Vec::new();
    for pile in 0..piles {
        let mut pile_rng = Rng::new(pile_seed);
        make(&mut |kind, terms| {
            if pile_rng.below_u64(piles) == pile {
                let start = held_terms.len() as u32;
                held_terms.extend_from_slice(terms);
                held.push((kind, start..held_terms.len() as u32));
            }
            Ok(())
        })?;
        rng.shuffle(&mut held);
        for (kind, place) in held.drain(..) {
            let terms = &mut held_terms[place.start as usize..place.end as usize];
            rng.shuffle(terms);
            visit(kind, terms)?;
        }
        held_terms.clear();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn every_order_is_equally_likely_with_any_number_of_piles() {
        for piles in [1, 2, 5] {
            let mut times_seen: BTreeMap<Vec<i32>, u32> = BTreeMap::new();
            for seed in 0..12_000 {
                let make = |visit: Visit<'_, (), ()>| {
                    [&[1, 2][..], &[3], &[4]].into_iter().try_for_each(|terms| visit((), terms))
                };
                let mut order = Vec::new();
                in_piles(Rng::new(seed.into()), piles, make, &mut |(), terms| {
                    order.extend_from_slice(terms);
                    Ok(())
                })
                .unwrap();
                *times_seen.entry(order).or_default() += 1;
            }
            assert_eq!(times_seen.len(), 12);
            assert!(times_seen.values().all(|times| (880..1120).contains(times)), "{times_seen:?}");
        }
    }
}
