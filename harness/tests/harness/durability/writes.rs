//! Writes that fail.

use super::support::GRID;
use crate::common::{Lab, Ran};

#[test]
fn a_disk_that_fills_at_any_size_loses_nothing() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 1500");
    lab.ok(&format!("{sweep} --out undisturbed"));
    lab.ok(&format!("{GRID} --trials 20 --out smaller"));
    let line = format!("{sweep} --out out");
    let rows = lab.timed_rows("smaller");
    // In blocks of 512 bytes, or of 1,024 in some shells.
    for (blocks, file) in [(1, "progress.json"), (30, "trials.bin"), (450, "trials.csv")] {
        lab.copy("smaller", "out");
        let limit = format!("trap '' XFSZ; ulimit -f {blocks}");
        assert_failed(&Ran::of(&mut lab.command_after(&limit, &line)), file);
        lab.ok(&line);
        lab.assert_same("out", "undisturbed");
        lab.assert_kept("out", &rows);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn each_file_can_fail_in_a_sweep_or_a_merge() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 30 --curves");
    lab.ok(&format!("{sweep} --out undisturbed"));
    lab.run_shards(&sweep, 2, "split");
    let files = lab.results("undisturbed").into_keys().chain(["state/progress.json"]);
    for file in files {
        for command in [&sweep, "merge split"] {
            let draft = lab.path(&format!("out/{file}.draft"));
            std::fs::create_dir_all(draft.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink("/dev/full", draft).unwrap();
            let line = format!("{command} --out out");
            assert_failed(&lab.run(&line), file);
            assert!(!lab.path("out").join(file).exists());
            lab.ok(&line);
            lab.assert_same("out", "undisturbed");
            std::fs::remove_dir_all(lab.path("out")).unwrap();
        }
    }
}

#[track_caller]
fn assert_failed(ran: &Ran, file: &str) {
    let is_named = |line: &str| line.starts_with("error: cannot write") && line.contains(file);
    assert!(ran.status == Some(3) && ran.stderr.lines().any(is_named), "{file}: {ran:?}");
}
