//! `harness check`, and the boards that other commands read and write.

use std::fs::File;

use crate::common::{Lab, Ran};
use nqueens_board::{Notation, Reader};
use serde_json::{Value, json};

fn harness(line: &str) -> Ran {
    Lab::new().run(line)
}

/// Runs `harness` with `input` on standard input.
fn piped(input: &str, line: &str) -> Ran {
    let lab = Lab::new();
    lab.write("input", input);
    Ran::of(lab.command(line).stdin(File::open(lab.path("input")).unwrap()))
}

fn parsed(ran: &Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn a_flawed_board_is_drawn_and_explained() {
    let ran = harness("check 4 2 1 3 --successors");
    let expected = "\
. . Q .
. Q . .
. . . Q
Q . . .

read 4 queens on 4x4 from a list of each column's row, counted from 1
cost 1: 1 attacking pair

faults (a square is written as its row and its column, from 0 at the top left)
  (1, 1) and (0, 2) share a diagonal

cost after a queen moves to each square; * marks the lowest
  3  2  Q  3
  2  Q  3  3
  4  2  2  Q
  Q  1* 2  3

This is not a solution. It is a plateau: no move lowers the cost, but some moves keep it the same.
";
    assert_eq!((ran.status, &*ran.stdout, &*ran.stderr), (Some(1), expected, ""));
}

#[test]
fn each_verdict_has_its_cost_and_exit_status() {
    let cases = [
        ("[2,4,7,3,0,6,1,5]", "solution", 0),
        ("[7,2,6,3,1,4,0,5]", "strict-local-minimum", 1),
        ("[4,5,6,3,4,5,6,5]", "improvable", 17),
        ("[0,1]", "plateau", 1),
        ("a1 a2", "not-a-solution", 1),
        ("b4 d5", "wrong-number-of-queens", 0),
        ("b4 d5 --queens 2", "solution", 0),
        ("[0,4,7,5,2,6,1,3]", "solution", 0),
        ("'Q..\n.Q.' -n 2x3", "improvable", 1),
    ];
    for (board, verdict, cost) in cases {
        let ran = harness(&format!("check {board} --format json"));
        let found = parsed(&ran);
        let is_solved = verdict == "solution";
        assert_eq!(
            json!([found["verdict"], found["cost"], found["solved"]]),
            json!([verdict, cost, is_solved])
        );
        assert_eq!(ran.status, Some(i32::from(!is_solved)));
    }
}

#[test]
fn json_has_the_faults_and_the_textbooks_successors() {
    let found = parsed(&harness("check 45634565 --successors --format json"));
    assert_eq!(found["board"], json!([4, 5, 6, 3, 4, 5, 6, 5]));
    assert_eq!(found["pairs"].as_array().unwrap().len(), 17);
    assert_eq!(found["successors"][0], json!([18, 12, 14, 13, 13, 12, 14, 14]));
    assert_eq!(found["successors"][4], json!([null, 14, 17, 15, null, 14, 16, 16]));
    assert_eq!(found["best_move"], json!({"from": [5, 1], "to": [0, 1], "cost": 12}));

    let found = parsed(&harness("check [0,4,7,5,2,6,1,3] --rules no-three-in-line --format json"));
    assert_eq!(json!([found["solved"], found["cost"]]), json!([false, 1]));
    assert_eq!(found["triples"], json!([[[4, 1], [5, 3], [6, 5]]]));
}

#[test]
fn many_boards_get_a_verdict_each_and_a_total() {
    let ran = piped("1 3 0 2\n0 1\n2 0 3 1\n", "check -");
    let verdicts: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(verdicts[0], "board 1  [1, 3, 0, 2]  cost 0  This is a solution.");
    assert!(verdicts[1].contains("cost 1  This is not a solution."));
    assert_eq!(
        (verdicts.len(), ran.status, &*ran.stderr),
        (3, Some(1), "total: 2 solutions among 3 boards\n")
    );
    assert_eq!(piped(&ran.stdout, "check -").stdout, ran.stdout);
}

#[test]
fn whatever_solve_prints_reads_back() {
    for problem in ["-n 8", "-n 1", "-n 2", "-n 4x7", "-n 7x4", "-n 6 --queens 3"] {
        let solve = format!("solve {problem} --algorithm random-best --seed 3");
        let solved = parsed(&harness(&format!("{solve} --format json")));
        let mut styles = Vec::from(
            ["", " --trace", " --format json", " --format json --trace"].map(String::from),
        );
        for &notation in Notation::ALL {
            styles.push(format!(" --notation {notation}"));
            if notation != Notation::Svg {
                styles.push(format!(" --notation {notation} --trace"));
            }
        }
        for style in styles {
            let text = harness(&format!("{solve}{style}")).stdout;
            let found = parsed(&piped(&text, "check - --format json"));
            let last = found.as_array().and_then(|boards| boards.last()).unwrap_or(&found);
            for key in ["board", "board_size", "squares", "cost"] {
                assert_eq!(last[key], solved[key], "{key} of\n{text}");
            }
        }
    }
}

#[test]
fn the_words_for_a_move_are_never_read_as_a_board() {
    for search in [
        "-n 6 --algorithm steepest:moves=swap",
        "-n 5x7 --algorithm steepest:moves=swap",
        "-n 4 --algorithm backtracking",
    ] {
        let solve = format!("solve {search} --seed 3 --trace");
        let traced = parsed(&harness(&format!("{solve} --format json")));
        let states = traced["trace"].as_array().unwrap();
        for notation in ["list", "grid", "matrix", "algebraic", "fen"] {
            let text = harness(&format!("{solve} --notation {notation}")).stdout;
            let found = parsed(&piped(&text, "check - --format json"));
            // The best board is printed once more, after the trace.
            assert_eq!(found.as_array().unwrap().len(), states.len() + 1, "{text}");
        }
    }
}

#[test]
fn whatever_check_prints_reads_back() {
    for boards in ["45634565", "4213", "'0 0 0 0\n4 2 1 3'", "[0,4,7,5,2,6,1,3]", "0,1 -n 3x2"] {
        let text = harness(&format!("check {boards} --successors --rules no-three-in-line")).stdout;
        let direct = harness(&format!("check {boards} --notation list")).stdout;
        assert!(!direct.is_empty());
        assert_eq!(piped(&text, "check - --notation list").stdout, direct, "{text}");
    }
}

#[test]
fn a_board_can_begin_with_a_dash() {
    for board in ["-1 3 0 2", "- Q\nQ -", "-Q\nQ-", "--q\nq--\n-q-", "-1,3,0,2", "- [1,3,0,2]"] {
        let ran = harness(&format!("check '{board}' --format json"));
        let expected = piped(board, "check - --format json");
        assert_eq!(parsed(&ran), parsed(&expected), "{board}");
    }
    Lab::new().ok("solve -n 4 --fixed '-1 3 -1 2' --base 0");
    assert!(harness("check 2413 --sucessors").stderr.contains("--successors"));
}

#[test]
fn flags_that_count_from_different_bases_get_a_note() {
    let note = "note: --blocked: these numbers count from 1, but those of --fixed count from 0. Set --base";
    assert!(harness("solve -n 8 --fixed 0,1 --blocked 8,8").stderr.contains(note));
    assert!(!harness("solve -n 8 --fixed 0,1 --blocked 0,7").stderr.contains("count from"));
}

#[test]
fn a_huge_board_gets_its_cost_and_skips_what_is_quadratic() {
    let diagonal: Vec<_> = (0..100_000).map(|row: u32| row.to_string()).collect();
    let ran = piped(&diagonal.join(","), "check - --rules no-three-in-line");
    assert!(ran.stdout.contains("cost 4,999,950,000: "), "{}", ran.stdout);
    assert!(ran.stdout.contains("… and 4,999,949,972 more pairs"));
    assert!(ran.stderr.contains("not counted, because the board has more than 10,000 queens"));
    assert!(ran.stderr.contains("no moves are tried, because the board has more than"));
    assert_eq!(ran.status, Some(1));

    let solution = harness("solve -n 10001 --algorithm construction --notation list").stdout;
    assert_eq!(piped(&solution, "check -").status, Some(0));
    let undecided = piped(&solution, "check - --rules no-three-in-line --format json");
    assert_eq!((undecided.status, &parsed(&undecided)["solved"]), (Some(2), &Value::Null));
}

#[test]
fn errors_and_notes_name_the_flag_that_helps() {
    let cases = [
        ("check 1,4,0,3", 2, "both 0 and 4 appear", "-n 5x4", 0),
        ("check 'XO\nOX'", 2, "--queen-mark", "--queen-mark X", 1),
        ("check 1,1,2,3", 1, "--base", "--base 1", 1),
        (
            "solve -n 4 --fixed 1,2 --algorithm backtracking",
            1,
            "note: --fixed: the numbers do not show",
            "--base 1",
            0,
        ),
    ];
    for (command, status, message, flag, status_with_flag) in cases {
        let ran = harness(command);
        let again = harness(&format!("{command} {flag}"));
        assert!(ran.stderr.contains(message) && !again.stderr.contains(message), "{}", ran.stderr);
        assert_eq!([ran.status, again.status], [status, status_with_flag].map(Some), "{command}");
    }
    assert_eq!(harness("check aaa1 -n 703 --queens 1").status, Some(0));
    assert!(harness("check boards/missing.txt").stderr.starts_with("error: there is no file"));
}

#[test]
fn boards_as_other_programs_print_them_give_their_answers() {
    let lab = Lab::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/board/tests/data/typed");
    for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        lab.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    let answers: Vec<[String; 6]> = csv::Reader::from_path(lab.path("answers.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect();
    assert_eq!(answers.len(), 30);
    for [command, boards, size, cost, board, solutions] in answers {
        let found = parsed(&lab.run(&format!("{command} --format json")));
        if boards.is_empty() {
            assert_eq!(found["solutions"].to_string(), solutions, "{command}");
            continue;
        }
        let all = found.as_array().cloned().unwrap_or(vec![found]);
        assert_eq!(all.len().to_string(), boards, "{command}");
        for found in all {
            assert_eq!(
                (&found["board_size"], &found["cost"].to_string()),
                (&json!(size), &cost),
                "{command}"
            );
            let rows = found["board"].to_string().replace(',', " ");
            assert!(board.is_empty() || rows == format!("[{board}]"), "{command}: {rows}");
        }
    }
}

#[test]
fn from_settles_a_text_with_two_readings_in_every_command() {
    let lab = Lab::new();
    let text = "'0 1 2 3 3 2 1 0'";
    lab.write(
        "plan.toml",
        "algorithms = ['steepest']\nstart = '0 1 2 3 3 2 1 0'\nfrom = 'pairs'\n",
    );
    lab.ok("sweep plan.toml --out planned");
    for command in [
        format!("check {text}"),
        format!("solve --algorithm steepest --start {text}"),
        format!("count --blocked {text}"),
        format!("sweep --algorithms steepest --start {text} --out run"),
    ] {
        for named in ["(`list`)", "(`pairs`)", "--from"] {
            lab.refused(&command, named);
        }
        let size = if command.starts_with("count") { "-n 4" } else { "" };
        assert_ne!(lab.run(&format!("{command} {size} --from pairs")).status, Some(2), "{command}");
    }
    let size = |form| {
        parsed(&lab.run(&format!("check {text} --from {form} --format json")))["board_size"].clone()
    };
    assert_eq!([size("list"), size("pairs")], ["8x8", "4x4"]);
    lab.refused(
        "check '1 3 zero 2'",
        "expected a row number, found `zero`. If it was read wrongly, set --from",
    );
    lab.refused("check 2413 --from lisp", "the forms are list, pairs");
}

#[test]
fn a_grid_of_squares_gives_the_size() {
    let count = |input, flags| {
        parsed(&piped(input, &format!("count {flags} --format json")))["solutions"].clone()
    };
    assert_eq!(count("..Q.\n....\n....\n....", "--fixed -"), 1);
    assert_eq!(count("..#.\n....\n....\n....", "--fixed b4 --blocked -"), 1);
    assert_eq!(count("#..\n...", "--blocked -"), 1);
    Lab::new().refused("count --fixed b4", "the board's size is missing");
}

#[test]
fn files_are_decoded_and_named_in_errors() {
    let lab = Lab::new();
    let utf16 = "\u{feff}2 4 1 3\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    lab.write("board.txt", utf16.collect::<Vec<_>>());
    lab.ok("check board.txt");

    lab.write("board.txt", "1 3 0 2\n1 3 0 9\n");
    lab.refused("check board.txt", "board.txt: line 2: row `9` is out of range");

    let huge = lab.path("huge.txt");
    File::create(&huge).unwrap().set_len(Reader::MAX_BYTES as u64 + 1).unwrap();
    lab.refused("check huge.txt", "huge.txt is too large. The limit is 128 MiB");
    let ran = Ran::of(lab.command("check -").stdin(File::open(huge).unwrap()));
    assert!(ran.status == Some(2) && ran.stderr.contains("standard input is too large"), "{ran:?}");
}
