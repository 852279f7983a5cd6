use std::fs;

use super::support::{ENDLESS, GRID, wait_until};
use crate::common::{Lab, number};

#[test]
fn any_split_merges_into_the_undisturbed_files() {
    let splits = [
        (1, "--trials 50"),
        (3, "--trials 100 --curves"),
        (4, "--trials 101 --curves --summary-only"),
        (7, "--trials 3 --curves"),
    ];
    for (count, flags) in splits {
        let lab = Lab::new();
        let sweep = format!("{GRID} {flags}");
        lab.run_shards(&sweep, count, "out");
        lab.ok("merge out --out out");
        lab.assert_undisturbed("out", &sweep);

        let before = lab.snapshot("out");
        lab.run_shards(&sweep, count, "out");
        assert!(lab.ok("merge out --out out").stderr.contains("already holds the whole"));
        assert!(lab.ok(&format!("{sweep} --out out")).stderr.contains("already finished"));
        assert!(lab.snapshot("out") == before);
    }
}

#[test]
fn shards_from_several_machines_merge_across_many_blocks() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms steepest --sizes 5 --trials 40000";
    lab.ok(&format!("{sweep} --shard 0/2 --out node-a"));
    lab.ok(&format!("{sweep} --shard 1/2 --out node-b"));
    lab.ok("merge node-b node-a/shard-0-of-2 --out joined");
    lab.assert_undisturbed("joined", sweep);
}

#[test]
fn every_shard_gets_an_even_share_of_every_combination() {
    let lab = Lab::new();
    for index in 0..3 {
        let sweep = "sweep --algorithms steepest,random-restart --sizes 5,12 --trials 100";
        let ran = lab.ok(&format!("{sweep} --shard {index}/3 --out out"));
        assert!(ran.stdout.contains("PARTIAL"), "{ran:?}");
        let summary = lab.csv(&format!("out/shard-{index}-of-3/summary.csv"));
        assert_eq!(summary.len(), 4);
        assert!(summary.iter().all(|row| (33.0..=34.0).contains(&number(row, "trials"))));
    }
}

#[test]
fn a_merge_names_every_fault_at_once_and_writes_nothing() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 20");
    for (flags, folder) in [
        ("--shard 0/4", "a"),
        ("--shard 1/4", "a"),
        ("--shard 1/4", "twin"),
        ("--shard 2/4 --seed 9", "foreign"),
        ("--shard 0/2", "halves"),
    ] {
        lab.ok(&format!("{sweep} {flags} --out {folder}"));
    }
    for fault in [
        "shard 1/4 in twin/shard-1-of-4 is given twice. It is also in a/shard-1-of-4",
        "shard 2/4 in foreign/shard-2-of-4 is from another experiment than a/shard-0-of-4 \
         (--seed changed from 9 to 1)",
        "shard 0/2 in halves/shard-0-of-2 is from another split",
        "shard 2/4 is missing",
        "shard 3/4 is missing",
    ] {
        lab.refused("merge a twin foreign halves --out joined", fault);
    }
    lab.refused("merge nowhere", "nowhere does not exist");
    lab.write("count.txt", "92");
    lab.refused("merge count.txt", "--checkpoint or --format json");
    assert!(!lab.path("joined").exists());
}

#[test]
fn a_merge_names_a_shard_that_is_unfinished_or_was_not_extended() {
    let lab = Lab::new();
    let running = lab.start(&format!("{ENDLESS} --threads 1 --shard 1/2 --out slow"));
    wait_until("the first save", || lab.path("slow/shard-1-of-2/state/progress.json").exists());
    running.kill();
    lab.refused("merge slow --out slow", "shard 1/2 in slow/shard-1-of-2 is unfinished");

    lab.run_shards(&format!("{GRID} --trials 10"), 2, "out");
    lab.ok(&format!("{GRID} --trials 20 --shard 1/2 --out out"));
    lab.refused("merge out --out out", "shard 0/2 in out/shard-0-of-2 is from another experiment");
}

#[test]
fn a_shard_of_another_plan_does_not_begin_beside_the_others() {
    let lab = Lab::new();
    lab.ok(&format!("{GRID} --trials 10 --shard 0/2 --out out"));
    lab.refused(
        &format!("{GRID} --trials 10 --seed 2 --shard 1/2 --out out"),
        "another experiment",
    );
}

#[test]
fn a_merged_folder_can_be_overwritten_shard_by_shard() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 10 --seed 2");
    lab.run_shards(&format!("{GRID} --trials 30"), 2, "out");
    lab.ok("merge out --out out");
    lab.run_shards(&format!("{sweep} --overwrite"), 2, "out");
    // As after an interruption, which says to leave the flag out.
    lab.run_shards(&sweep, 2, "out");
    lab.refused("merge out --out out", "the sweep in out is from another experiment");
    lab.ok("merge out --out out --overwrite");
    lab.assert_undisturbed("out", &sweep);
}

#[test]
fn a_merge_never_overwrites_its_own_input() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 10");
    lab.run_shards(&sweep, 2, "out");
    let before = lab.snapshot("out");
    lab.refused("merge out --out out/shard-0-of-2", "holds shard 0/2");
    lab.refused("merge out --out out/shard-0-of-2 --overwrite", "shard 0/2 is missing");
    assert!(lab.snapshot("out") == before);

    lab.ok("merge out --out out");
    for index in 0..2 {
        fs::remove_dir_all(lab.path(&format!("out/shard-{index}-of-2"))).unwrap();
    }
    lab.refused("merge out --out out --overwrite", "nothing to merge");
    lab.ok("merge out --out copy");
    lab.assert_undisturbed("copy", &sweep);
}

#[test]
fn a_merge_blames_the_stray_and_the_damaged_shards() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 10");
    lab.ok(&format!("{sweep} --shard 0/2 --out out"));
    lab.run_shards(&sweep, 3, "out");
    let faults = lab.run("merge out --out out").stderr;
    assert!(faults.contains("shard 0/2 in") && !faults.contains("/3"), "{faults}");

    fs::remove_dir_all(lab.path("out/shard-0-of-2")).unwrap();
    fs::remove_dir_all(lab.path("out/shard-2-of-3")).unwrap();
    lab.write("out/shard-0-of-3/state/progress.json", "{");
    for fault in ["shard-0-of-3/state", "`harness sweep` with --overwrite", "2/3 is missing"] {
        lab.refused("merge out --out out", fault);
    }
}
