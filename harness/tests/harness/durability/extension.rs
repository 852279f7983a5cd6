use crate::common::Lab;

/// Each adds to the one before: trials, a size, an algorithm, and then all at once in a new order.
const STAGES: [&str; 5] = [
    "--algorithms random-best --sizes 8 --trials 40",
    "--algorithms random-best --sizes 8 --trials 90",
    "--algorithms random-best --sizes 6,8 --trials 90",
    "--algorithms random-best,backtracking --sizes 6,8 --trials 90",
    "--algorithms steepest,backtracking,random-best --sizes 8,7,6 --sideways 0,5 --trials 131",
];

/// Takes a folder through all the stages with `advance`, which gets a stage's number and command.
fn grow(advance: impl Fn(&Lab, usize, &str)) {
    let lab = Lab::new();
    let mut rows = None;
    for (number, stage) in STAGES.iter().enumerate() {
        let sweep = format!("sweep {stage} --curves");
        advance(&lab, number, &sweep);
        lab.assert_undisturbed("out", &sweep);
        if let Some(earlier) = rows.replace(lab.timed_rows("out")) {
            lab.assert_kept("out", &earlier);
        }
    }
}

fn run_split(lab: &Lab, sweep: &str, shards: u64) {
    lab.run_shards(sweep, shards, "out");
    lab.ok("merge out --out out");
}

#[test]
fn a_folder_grows_by_what_is_new() {
    grow(|lab, _, sweep| drop(lab.ok(&format!("{sweep} --out out"))));
}

#[test]
fn a_merged_folder_grows_in_the_same_shards() {
    grow(|lab, _, sweep| run_split(lab, sweep, 2));
}

#[test]
fn a_merged_folder_grows_whole_or_in_other_shards() {
    grow(|lab, stage, sweep| run_split(lab, sweep, [3, 1, 2, 3, 2][stage]));
}

#[test]
fn shards_grow_where_they_are_and_merge_elsewhere() {
    grow(|lab, _, sweep| {
        lab.run_shards(sweep, 2, "split");
        lab.ok("merge split --out out");
    });
}

#[test]
fn shards_that_continue_a_sweep_need_its_folder() {
    let lab = Lab::new();
    let [first, second] = [0, 1].map(|stage| format!("sweep {}", STAGES[stage]));
    lab.ok(&format!("{first} --out out"));
    lab.run_shards(&second, 2, "out");
    let before = lab.snapshot("out");
    lab.refused("merge out --out out --overwrite", "no part has the trials before");
    assert!(lab.snapshot("out") == before);

    lab.copy("out/shard-0-of-2", "a");
    lab.copy("out/shard-1-of-2", "b");
    lab.refused("merge a b --out joined", "no part has the trials before");
    lab.ok("merge out --out joined");
    lab.assert_undisturbed("joined", &second);
}

#[test]
fn shards_give_way_to_what_the_whole_ran_meanwhile() {
    let lab = Lab::new();
    let [first, second] = [0, 1].map(|stage| format!("sweep {}", STAGES[stage]));
    lab.ok(&format!("{first} --out out"));
    lab.ok(&format!("{second} --shard 0/2 --out out"));
    lab.ok(&format!("{second} --shard 1/2 --out out --overwrite"));
    lab.refused("merge out --out out", "does not fit the other parts");
    let again = lab.ok(&format!("{second} --shard 1/2 --out out"));
    assert!(again.stderr.contains("some of its trials will run again"), "{again:?}");
    lab.ok("merge out --out out");
    lab.assert_undisturbed("out", &second);
}

#[test]
fn any_other_change_is_refused_with_the_difference() {
    let lab = Lab::new();
    let sweep = format!("sweep {} --out out", STAGES[2]);
    lab.ok(&sweep);
    let before = lab.snapshot("out");
    for (changed, difference) in [
        (format!("{sweep} --seed 2"), "--seed changed from 1 to 2"),
        (format!("{sweep} --seed 2 --shard 0/2"), "--seed changed from 1 to 2"),
        (format!("{sweep} --max-steps 3"), "to --max-steps 3"),
        (format!("{sweep} --curves"), "--curves changed from off to on"),
        (format!("{sweep} --summary-only"), "--summary-only changed from off to on"),
        (sweep.replace("90", "89"), "--trials changed from 90 to 89"),
        (sweep.replace("6,8", "8"), "(6x6) is left out"),
    ] {
        lab.refused(&changed, difference);
    }
    assert!(lab.snapshot("out") == before);
}

#[test]
fn overwriting_removes_only_what_a_sweep_wrote() {
    let lab = Lab::new();
    let sweep = format!("sweep {} --summary-only", STAGES[0]);
    lab.ok(&format!("sweep {} --curves --out out", STAGES[2]));
    lab.write("out/notes.txt", "mine");
    lab.ok(&format!("{sweep} --out out --overwrite"));
    lab.assert_undisturbed("out", &sweep);
    assert_eq!(lab.read("out/notes.txt"), "mine");
}
