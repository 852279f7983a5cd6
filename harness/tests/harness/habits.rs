//! Names that people bring from other tools.

use crate::common::Lab;

#[test]
fn each_wrong_name_is_told_the_one_right_name() {
    let lab = Lab::new();
    for (line, advice) in [
        ("sweep --runs 10", "did you mean `--trials`?"),
        ("sweep --trails=10", "did you mean `--trials`?"),
        ("sweep --n_jobs 2", "did you mean `--threads`?"),
        ("solve -n 8 --random-state 1", "did you mean `--seed`?"),
        ("solve -n 8 --init_state 0123", "did you mean `--start`?"),
        ("solve -n 8 --max-iters 5", "did you mean `--max-steps`?"),
        ("solve -n 8 --pop-size 5", "as in --set population=VALUE"),
        ("solve -n 8 --max-attempts 5", "as in --set patience=VALUE"),
        ("solve -n 8 --algorithm beam", "did you mean `local-beam`?"),
        ("solve -n 8 --algorithm genetic:pop_size=5", "did you mean `population`?"),
        ("solve -n 8 --algorithm csp:inference=ac-3", "did you mean `mac`?"),
        ("sweep --algorithms mimic --set max_attempts=5", "did you mean `patience`?"),
        ("solve -n 8 --algorithm genetic:max_attempts=5", "our name for it is `patience`"),
        (
            "sweep --algorithms annealing --set random_state=5",
            "`seed`, but that is not a parameter",
        ),
        ("sweep --algorithms genetic:population=10,elite=2", "a colon before each parameter"),
        ("verify 1302", "did you mean `check`?"),
    ] {
        lab.refused(line, advice);
    }
}

#[test]
fn a_flag_that_only_looks_alike_is_not_suggested() {
    let lab = Lab::new();
    for line in ["sweep --runs 10", "count --runs 10"] {
        let refusal = lab.run(line).stderr;
        assert!(refusal.contains("--runs") && !refusal.contains("--rules"), "{refusal}");
    }
}

#[test]
fn a_command_that_runs_no_algorithm_suggests_no_parameter() {
    let lab = Lab::new();
    for line in ["count -n 8 --max-steps 10", "check 1302 --width 4"] {
        let refusal = lab.run(line).stderr;
        assert!(refusal.contains("unexpected") && !refusal.contains("parameter"), "{refusal}");
    }
}
