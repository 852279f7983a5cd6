//! Stored files that are not what was written.

use std::fs;

use super::support::GRID;
use crate::common::Lab;

const STATE: [&str; 2] = ["state/progress.json", "state/trials.bin"];

fn finished() -> (Lab, String) {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 40");
    lab.ok(&format!("{sweep} --out sound"));
    lab.copy("sound", "out");
    (lab, format!("{sweep} --out out"))
}

#[track_caller]
fn assert_named_and_left_alone(lab: &Lab, line: &str, cause: &str) {
    let before = lab.snapshot("out");
    lab.refused(line, cause);
    assert!(lab.snapshot("out") == before, "{line} changed the folder");
}

#[test]
fn state_that_is_cut_flipped_or_removed_is_named_and_left_alone() {
    let (lab, line) = finished();
    for name in STATE {
        lab.copy("sound", "out");
        let file = format!("out/{name}");
        let sound = fs::read(lab.path(&file)).unwrap();
        // The head, which has the version and the lengths, and then places all through.
        let places = (0..64).step_by(3).chain((1..=12).map(|part| sound.len() * part / 12 - 1));
        for place in places {
            let mut flipped = sound.clone();
            flipped[place] ^= 1 << (place % 8);
            for damaged in [&sound[..place], &flipped] {
                lab.write(&file, damaged);
                assert_named_and_left_alone(&lab, &line, &file);
            }
        }
        fs::remove_file(lab.path(&file)).unwrap();
        assert_named_and_left_alone(&lab, &line, &file);
        lab.ok(&format!("{line} --overwrite"));
        lab.assert_same("out", "sound");
    }
}

#[test]
fn the_rows_of_another_sweep_are_not_trusted() {
    let (lab, line) = finished();
    lab.ok(&format!("{GRID} --trials 80 --seed 2 --out other"));
    fs::copy(lab.path("other/state/trials.bin"), lab.path("out/state/trials.bin")).unwrap();
    assert_named_and_left_alone(&lab, &line, "trials.bin is damaged");
}

#[test]
fn a_torn_block_after_the_last_save_is_dropped() {
    let (lab, line) = finished();
    let log = fs::read(lab.path("out/state/trials.bin")).unwrap();
    lab.write("out/state/trials.bin", [&log[..], &log[..37]].concat());
    lab.ok(&line.replace("--trials 40", "--trials 60"));
    lab.assert_undisturbed("out", &format!("{GRID} --trials 60"));
}

#[test]
fn a_result_that_is_cut_or_removed_is_written_again_from_the_state() {
    let (lab, line) = finished();
    for name in lab.results("sound").into_keys() {
        let file = format!("out/{name}");
        let sound = lab.read(&format!("sound/{name}"));
        lab.write(&file, &sound[..sound.len() / 2]);
        lab.ok(&line);
        assert_eq!(lab.read(&file), sound);
        fs::remove_file(lab.path(&file)).unwrap();
        lab.ok(&line);
        assert_eq!(lab.read(&file), sound);
    }
}

#[test]
fn a_newer_format_is_refused() {
    let (lab, line) = finished();
    lab.write("out/state/progress.json", r#"{"format_version":4,"shape":"unheard of"}"#);
    for line in [&line, "merge out --out joined"] {
        assert_named_and_left_alone(
            &lab,
            line,
            "format version 4, but this harness reads only versions up to 3",
        );
    }
}

#[test]
fn work_under_the_defaults_of_another_release_is_not_continued() {
    let (lab, line) = finished();
    let sound = lab.read("out/state/progress.json");
    let content = sound.split_once(r#""content":"#).unwrap().1.strip_suffix('}').unwrap();
    let content = content.replace(r#""order":"outward""#, r#""order":"top-down""#);
    let crc32 = crc32fast::hash(content.as_bytes());
    let head = format!(r#""format_version":1,"kind":"sweep state","crc32":{crc32}"#);
    lab.write("out/state/progress.json", format!(r#"{{{head},"content":{content}}}"#));
    assert_named_and_left_alone(&lab, &line, "`order` changed from top-down to outward");
}

#[test]
fn a_merge_names_a_damaged_shard_and_can_replace_a_damaged_whole() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 40");
    lab.run_shards(&sweep, 2, "split");
    for name in STATE {
        lab.copy("split", "out");
        let file = format!("out/shard-1-of-2/{name}");
        lab.write(&file, "{");
        assert_named_and_left_alone(&lab, "merge out --out out", &file);
        lab.ok(&format!("{sweep} --shard 1/2 --out out --overwrite"));
        lab.ok("merge out --out out");

        let file = format!("out/{name}");
        lab.write(&file, "{");
        assert_named_and_left_alone(&lab, "merge out --out out", &file);
        lab.ok("merge out --out out --overwrite");
        lab.assert_undisturbed("out", &sweep);
    }
}
