//! Checks what whole counts cannot reach: every kernel, and the widest placements.

use std::collections::HashMap;

use nqueens_search::Cancel;

use super::Join;
use super::cache::Cache;
use super::counts::Counts;
use super::dense::Dense;
use super::filtered::Filtered;
use super::half::{Held, Stream};
use super::kernel::{self, Kernel, Portable};
use super::lines::LineSet;
use super::lines::Parity::{self, Even, Odd};
use super::panels::PANEL;
use super::quarter::Colour::{Dark, Light};
use super::quarter::Quarter;
use super::slices::Lookup;
use super::sparse::Sparse;
use super::tasks::Tasks;
use super::tester::Tester;

fn kernels() -> [&'static dyn Kernel; 2] {
    [&Portable, kernel::fastest()]
}

fn shares(join: &Join) -> Vec<Option<u128>> {
    let mut worker = join.worker();
    (0..join.tasks()).map(|task| worker.count(task, &Cancel::new())).collect()
}

#[test]
fn the_portable_kernel_gives_every_task_the_same_count() {
    for n in 1..=15 {
        let portable = Join { kernel: &Portable, ..Join::new(n) };
        assert_eq!(shares(&portable), shares(&Join::new(n)), "n = {n}");
    }
}

/// Stored shards hold sums of these. Both tasks use the filtered method.
#[test]
fn large_tasks_keep_their_counts() {
    for (n, task, count) in [(21, 9, 495_980_340), (22, 5, 349_042_172)] {
        assert_eq!(Join::new(n).worker().count(task, &Cancel::new()), Some(count));
    }
}

#[test]
fn a_full_cache_changes_no_count() {
    for (n, budget) in [(12, 0), (13, 0), (13, 10_000)] {
        let with_small_cache = Join { cache: Cache::new(n, budget), ..Join::new(n) };
        assert_eq!(shares(&with_small_cache), shares(&Join::new(n)), "n = {n}");
    }
}

#[test]
fn products_of_large_counts_do_not_overflow() {
    for kernel in kernels() {
        for count in [(1 << 13) - 1, 1 << 13, u16::MAX] {
            let square = [[count; PANEL]; PANEL];
            assert_eq!(kernel.multiply(&square, &square), 256 * u64::from(count).pow(2));
        }
    }
}

/// Changing this numbering spoils every stored shard and checkpoint.
#[test]
fn tasks_keep_their_rows() {
    let digest = |n| {
        let tasks = Tasks::new(n);
        let mut digest = 0_u64;
        for task in (0..tasks.len()).map(|number| tasks.get(number)) {
            for (odd_rows, weight) in task.odd_rows() {
                for value in [task.even_rows(Dark).index(), odd_rows.index(), weight.into()] {
                    digest = digest.wrapping_mul(1_000_003).wrapping_add(value as u64);
                }
            }
        }
        digest
    };
    assert_eq!(
        [19, 20, 21, 22].map(digest),
        [
            0x65eb_0fdd_ecee_08d1,
            0x6ca0_1157_30ea_105b,
            0x4f29_947f_bfc1_a3b4,
            0x4448_cebc_a278_295e
        ]
    );
}

/// The dark placements in some rows of one parity, straight from the rules: each as its set of
/// columns and its set of diagonals.
fn plain_placements(n: u32, parity: Parity, rows: LineSet) -> Vec<(usize, u128)> {
    let mut placements = vec![(0, 0)];
    for row in rows.iter().map(|row| parity.line(row)) {
        let mut longer = Vec::new();
        for (columns, diagonals) in placements {
            for column in (row % 2..n).step_by(2) {
                let through = 1 << (row + column) | 1 << (96 + row - column);
                if columns & 1 << (column / 2) == 0 && diagonals & through == 0 {
                    longer.push((columns | 1 << (column / 2), diagonals | through));
                }
            }
        }
        placements = longer;
    }
    placements
}

/// Joins `queens` streamed queens with three held ones, so that many pairs fit however large the
/// board, and compares with testing every pair.
fn assert_joins_like_the_rules(n: u32, queens: u32) {
    let first = |len, quarter: Quarter| LineSet::choose(len, quarter.height()).next().unwrap();
    let cache = Cache::new(n, 0);
    let [even, odd, light] = [(Dark, Even), (Dark, Odd), (Light, Even)]
        .map(|(colour, rows)| Quarter::new(n, colour, rows));
    let even_rows = first(3, even);
    let odd_rows = first(queens, odd);
    let held = Held::new(&cache, even, even_rows, |_| 1);
    let other_held = Held::new(&cache, light, first(odd.width() - queens, light), |_| 1);
    let stream = Stream::new(&cache, odd, odd_rows, &other_held);

    let mut fillings = HashMap::new();
    let streamed = plain_placements(n, Odd, odd_rows);
    for (even_columns, taken) in plain_placements(n, Even, even_rows) {
        let mut counts = vec![0_u128; 1 << odd.width()];
        for &(odd_columns, diagonals) in &streamed {
            counts[odd_columns] += u128::from(taken & diagonals == 0);
        }
        let sums = fillings.entry(even_columns).or_insert_with(|| vec![0; counts.len()]);
        for (sum, count) in sums.iter_mut().zip(counts) {
            *sum += count;
        }
    }

    // Counts for the other half that differ from entry to entry reveal a pair that is added to the
    // wrong one.
    let mut other = Counts::default();
    other.reset(held.columns.len(), other_held.columns.len().div_ceil(PANEL));
    for (value, count) in (1..1000).cycle().zip(other.segments_mut().as_flattened_mut()) {
        *count = value;
    }
    let mut expected = 0;
    for (i, own) in held.columns.iter().enumerate() {
        for (j, taken) in other_held.columns.iter().enumerate() {
            let ways = fillings[&own.lines.index()][taken.lines.complement().index()];
            expected += ways * u128::from(other.get(i, j));
        }
    }
    assert!(expected > 0);

    for kernel in kernels() {
        let tester = &mut Tester { kernel, lookup: &mut Lookup::new(), cancel: &Cancel::new() };
        let sparse = Sparse::new(&held, &other_held, queens).join(&stream, &other, tester);
        assert_eq!(sparse, Some(expected), "sparse, n = {n}, {kernel:?}");
        let filtered = Filtered::new(&held, tester).unwrap().join(&stream, &other, tester);
        assert_eq!(filtered, Some(expected), "filtered, n = {n}, {kernel:?}");
        // Halves with more queens never take the dense method.
        if queens <= 8 {
            let mut counts = Counts::default();
            Dense::new(&held).count(&stream, &mut counts, tester).unwrap();
            assert_eq!(counts.join(&other, kernel), expected, "dense, n = {n}, {kernel:?}");
        }
    }
}

#[test]
fn all_methods_follow_the_rules_at_every_width_of_placement() {
    for (n, queens) in [(25, 2), (26, 4), (19, 5), (21, 8), (22, 9), (24, 12), (Join::MAX_N, 13)] {
        assert_joins_like_the_rules(n, queens);
    }
}
