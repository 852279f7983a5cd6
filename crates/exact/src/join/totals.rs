//! The join against plain backtracking and published counts.

use std::thread;

use nqueens_search::Cancel;

use super::Join;
use crate::Counter;

fn shares(n: u32) -> Vec<u128> {
    let join = Join::new(n);
    let mut worker = join.worker();
    (0..join.tasks()).map(|task| worker.count(task, &Cancel::new()).unwrap()).collect()
}

fn total(n: u32) -> u128 {
    shares(n).iter().sum()
}

fn completions(n: u32, queens: &mut Vec<u32>) -> u128 {
    if queens.len() == n as usize {
        return 1;
    }
    let mut found = 0;
    for row in 0..n {
        let mut others = queens.iter().rev().zip(1..);
        if others.all(|(&other, distance)| other != row && other.abs_diff(row) != distance) {
            queens.push(row);
            found += completions(n, queens);
            queens.pop();
        }
    }
    found
}

#[test]
fn small_boards_agree_with_backtracking() {
    for n in 0..=11 {
        assert_eq!(total(n), completions(n, &mut Vec::new()), "n = {n}");
    }
}

#[test]
fn larger_boards_agree_with_oeis_a000170() {
    let published = [14_200, 73_712, 365_596, 2_279_184, 14_772_512, 95_815_104];
    for (n, solutions) in (12..).zip(published) {
        assert_eq!(total(n), solutions, "n = {n}");
    }
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn totals_past_32_bits_agree_with_oeis_a000170() {
    assert_eq!([18, 19, 20].map(total), [666_090_624, 4_968_057_848, 39_029_188_884]);
}

/// Changing the numbering spoils every stored shard and checkpoint.
#[test]
fn tasks_keep_their_numbers() {
    let tasks: Vec<_> = (1..=Join::MAX_N).map(|n| Join::new(n).tasks()).collect();
    assert_eq!(
        tasks,
        [
            1, 1, 2, 2, 5, 4, 9, 8, 19, 16, 35, 32, 71, 64, 135, 128, 271, 256, 527, 656, 1667,
            1955, 6280, 6363, 22642, 22429
        ]
    );
    assert_eq!(shares(9), [0, 88, 0, 64, 24, 0, 0, 0, 72, 8, 0, 8, 0, 16, 0, 64, 8, 0, 0]);
    assert_eq!(shares(10), [0, 80, 8, 0, 40, 0, 136, 0, 216, 0, 0, 16, 0, 60, 0, 168]);
}

#[test]
fn ranges_and_strides_of_tasks_are_fair_samples() {
    let shares = shares(16);
    let total: u128 = shares.iter().sum();
    let ranges = shares.chunks(shares.len() / 4).map(|range| range.iter().sum());
    let strides = (0..4).map(|first| shares[first..].iter().step_by(4).sum());
    for quarter in ranges.chain(strides) {
        assert!((total / 5..total / 3).contains(&quarter), "{quarter} of {total}");
    }
}

#[test]
fn threads_share_a_join_and_take_tasks_in_any_order() {
    let join = Join::new(14);
    let backwards = || {
        let mut worker = join.worker();
        let counts = (0..join.tasks()).rev().map(|task| worker.count(task, &Cancel::new()));
        counts.collect::<Option<Vec<_>>>().unwrap()
    };
    let mut expected = shares(14);
    expected.reverse();
    thread::scope(|scope| {
        for thread in [scope.spawn(backwards), scope.spawn(backwards)] {
            assert_eq!(thread.join().unwrap(), expected);
        }
    });
}

#[test]
fn a_cancelled_task_gives_nothing_and_leaves_its_worker_usable() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    let join = Join::new(13);
    let mut worker = join.worker();
    for (task, share) in (0..).zip(shares(13)) {
        assert_eq!(worker.count(task, &cancelled), None);
        assert_eq!(worker.count(task, &Cancel::new()), Some(share));
    }
}

#[test]
fn boards_past_the_limit_are_refused() {
    for n in [Join::MAX_N + 1, 1_000_000] {
        let message = Counter::new(n).unwrap_err().to_string();
        assert!(message.contains("the limit is 26x26"), "{message}");
    }
}

#[test]
fn twenty_queens_fit_in_a_gigabyte() {
    assert!(Join::memory(20, 2) < 1_000_000_000);
    assert!(Join::memory(20, 2) > Join::memory(20, 1));
    assert_eq!(Join::memory(20, usize::MAX), u64::MAX);
}
