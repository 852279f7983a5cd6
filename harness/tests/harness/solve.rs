//! `harness solve`, as a user runs it.

use std::collections::HashSet;
use std::io::Read;
use std::process::Stdio;

use crate::common::Lab;
use serde_json::json;

#[test]
fn the_textbooks_board_is_traced_move_by_move() {
    let result = Lab::new()
        .json("solve --start '[4,5,6,3,4,5,6,5]' --algorithm random-restart --seed 1 --trace=full");
    let trace = result["trace"].as_array().unwrap();
    assert_eq!([&trace[0]["cost"], &trace[1]["cost"]], [17, 12]);
    for pair in trace.windows(2).filter(|pair| pair[0]["next"] == "move") {
        let mut board = pair[0]["board"].clone();
        let to = &pair[0]["next_squares"][1];
        board[to[1].as_u64().unwrap() as usize] = to[0].clone();
        assert_eq!(board, pair[1]["board"]);
    }
    let count = |action| trace.iter().filter(|state| state["next"] == action).count();
    assert_eq!([&result["steps"], &result["restarts"]], [count("move"), count("restart")]);
    assert_eq!(trace.last().unwrap()["board"], result["board"]);
}

#[test]
fn a_long_trace_is_shortened_in_the_middle() {
    let lab = Lab::new();
    let solve = "solve -n 30 --algorithm random-restart --seed 1 --max-steps 300";
    let [short, full] =
        ["--trace", "--trace=full"].map(|flag| lab.json(&format!("{solve} {flag}")));
    let all = full["trace"].as_array().unwrap();
    assert_eq!(short["trace"], json!([&all[..25], &all[all.len() - 25..]].concat()));
    assert_eq!(short["trace_omitted"], all.len() - 50);
    assert!(lab.run(&format!("{solve} --trace")).stdout.contains("--trace=full"));
}

#[test]
fn a_local_minimum_is_a_no() {
    let lab = Lab::new();
    let solve = "solve --start 83742516 --algorithm random-best --sideways 100";
    let result = lab.json(solve);
    assert_eq!(
        json!([result["stop"], result["steps"], result["cost"]]),
        json!(["local-minimum", 0, 1])
    );
    assert_eq!(lab.run(solve).status, Some(1));
}

#[test]
fn the_chosen_algorithm_solves_whatever_can_be_solved() {
    let lab = Lab::new();
    for problem in [
        "-n 1",
        "-n 8",
        "-n 6x10",
        "-n 9 --queens 4",
        "-n 500",
        "-n 50000",
        "-n 8 --fixed 'b4 d5'",
        "-n 8 --rules no-three-in-line",
        "-n 40 --rules no-three-in-line",
        "-n 8 --sideways 5",
    ] {
        assert!(
            lab.ok(&format!("solve {problem} --seed 1")).stderr.contains("using "),
            "{problem}"
        );
    }
    for problem in ["-n 2", "-n 3", "-n 6 --rules no-three-in-line"] {
        assert_eq!(lab.json(&format!("solve {problem}"))["stop"], "no-solution");
    }
}

#[test]
fn a_drawn_seed_replays_and_trials_are_the_sweeps() {
    let lab = Lab::new();
    let first = lab.json("solve -n 12");
    assert_eq!(lab.json(&format!("solve -n 12 --seed {}", first["seed"])), first);

    let trials = lab.json("solve -n 8 --algorithm stochastic --seed 5 --trials 3");
    lab.ok("sweep --sizes 8 --algorithms stochastic --seed 5 --trials 3 --out run");
    let seeds = trials.as_array().unwrap().iter().map(|trial| trial["seed"].to_string());
    assert!(seeds.eq(lab.csv("run/trials.csv").into_iter().map(|row| row["seed"].clone())));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let lab = Lab::new();
    let mut command =
        lab.command("solve -n 200 --algorithm random-restart --max-steps 1e15 --trace=full");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn bad_input_is_refused() {
    let lab = Lab::new();
    for (arguments, cause) in [
        ("", "-n 8"),
        ("-n 8 --start '[0,4,7,5,2,6,1]'", "--queens 7"),
        ("-n 0", "at least 1"),
        ("-n 8 --restarts 3", "NAME:restarts=VALUE"),
        ("-n -3", "not a whole number"),
        ("-n 8 --algorithm steepest --all", "count --list"),
        ("-n 8 --algorithm steepest:sideways=1 --sideways 2", "keep one"),
        ("-n 8 --queens 6 --algorithm steepest --fixed b4", "backtracking"),
        ("-n 8 --algorithm ga:moves=swap", "for swaps, set encoding=permutation"),
        ("-n 4 --algorithm tabu --start 0,0,1,2", "moves=shift"),
        ("-n 8 --algorithm construction --sideways 2", "unknown parameter"),
    ] {
        lab.refused(&format!("solve {arguments}"), cause);
    }
}

#[test]
fn every_list_of_solutions_reads_back() {
    let lab = Lab::new();
    for (listing, flags, boards) in [
        ("solve -n 6 --all --seed 1", "", 4),
        ("count -n 6 --list", "", 4),
        ("count -n 4x3 --list", "", 4),
        ("count -n 3x4 --list", "", 4),
        ("count -n 3 --queens 2 --list", "--queens 2", 8),
    ] {
        for form in
            ["", "--format json", "--notation list", "--notation algebraic", "--notation fen"]
        {
            lab.ok(&format!("{listing} {form} --output boards"));
            let verdicts = lab.json(&format!("check boards {flags}"));
            let solved =
                verdicts.as_array().unwrap().iter().filter(|board| board["solved"] == true);
            let distinct: HashSet<_> =
                solved.map(|board| format!("{} {}", board["board"], board["squares"])).collect();
            assert_eq!(distinct.len(), boards, "{listing} {form}");
        }
    }
}

#[test]
fn a_folder_does_not_hide_a_square_of_the_same_name() {
    let lab = Lab::new();
    let solve = || lab.json("solve -n 8 --fixed a1 --seed 1");
    let without = solve();
    for name in ["a1", "boards"] {
        std::fs::create_dir(lab.path(name)).unwrap();
    }
    assert_eq!(solve(), without);
    lab.refused("solve -n 8 --fixed boards", "boards is a folder");
}
