//! `harness check` on what programs really print.

use crate::common::Lab;

const SOLUTION: &str = "[1, 3, 5, 0, 2, 4]";
const START: &str = "[0, 0, 1, 5, 2, 2]";

fn lab_with_logs() -> Lab {
    let lab = Lab::new();
    let logs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/logs")).unwrap();
    for log in logs.map(Result::unwrap) {
        lab.write(log.file_name().to_str().unwrap(), std::fs::read(log.path()).unwrap());
    }
    lab
}

#[test]
fn the_boards_of_a_log_are_found_among_banners_tables_and_marks() {
    let lab = lab_with_logs();
    for (arguments, boards, solutions) in [
        ("check-cost-list-as-board.txt", 1, 1),
        ("check-banner-lines.txt", 9, 1),
        ("check-statistics-table.md", 1, 1),
        ("check-start-and-end.json", 24, 4),
        ("check-attacked-squares-marked.txt --queens 3", 1, 1),
        ("check-line-break-tags.md", 1, 1),
        ("check-list-and-grid-twice.txt", 6, 6),
    ] {
        let json = lab.json(&format!("check {arguments}"));
        let all = json.as_array().cloned().unwrap_or(vec![json]);
        let solved = all.iter().filter(|board| board["solved"] == true).count();
        assert_eq!((all.len(), solved), (boards, solutions), "{arguments}");
        assert!(all.iter().all(|board| board["board_size"] == "8x8"), "{arguments}");
        let last = lab.json(&format!("check {arguments} --last"));
        assert_eq!(last["board"], all[boards - 1]["board"], "{arguments}");
    }
    let notes = lab.run("check check-banner-lines.txt").stderr;
    assert!(notes.contains("skipped 3 lines with no 8x8 board. The first is line 1"), "{notes}");
    let notes = lab.ok("check check-list-and-grid-twice.txt").stderr;
    assert!(notes.contains("Without the repeats, the text has 3 boards"), "{notes}");
}

#[test]
fn each_file_gets_a_row_for_its_last_board() {
    let lab = Lab::new();
    lab.write(
        "ann.txt",
        format!("Start: {START}\n\x1b[32mEnd: {SOLUTION}\x1b[0m\nh: [5, 3, 1, 0]\n"),
    );
    lab.write("bob.txt", format!("{SOLUTION}\nAgain\n{START}\n"));
    lab.write("eve.txt", "Segmentation fault\n");
    lab.ok("check ann.txt --last");
    assert_eq!(lab.run("check ann.txt").status, Some(1));
    assert_eq!(lab.run("check ann.txt bob.txt --last").status, Some(1));

    let ran = lab.run("check ann.txt eve.txt bob.txt none.txt --last");
    let rows: Vec<_> = ran.stdout.lines().filter(|line| line.contains(".txt  ")).collect();
    assert_eq!((ran.status, rows.len()), (Some(2), 4), "{ran:?}");
    assert!(
        rows[0].contains("This is a solution.") && rows[1].contains("could not be read"),
        "{ran:?}"
    );
    let json = lab.json("check ann.txt eve.txt bob.txt --last");
    assert!(json[0]["solved"] == true && json[2]["solved"] == false, "{json}");
    assert!(json[1]["file"] == "eve.txt" && json[1]["error"].is_string(), "{json}");
}

#[test]
fn a_damaged_board_is_never_skipped() {
    let lab = Lab::new();
    for damaged in ["[1, 3, 5, x, 2, 4]", "[1, 3, 5, 0, 2, 9]", ". Q . . . .\n. . . Q . ."] {
        lab.write("log.txt", format!("=== Round 1 ===\n{SOLUTION}\n{damaged}\n"));
        lab.refused("check log.txt --last", "log.txt: line ");
        lab.refused("check log.txt", "this board is damaged");
    }
}

#[test]
fn tabs_read_like_spaces() {
    let lab = Lab::new();
    let grid = "Solution 1\n 1 2 3 4\n1 * Q * * \n2 * * * Q \n3 Q * * * \n4 * * Q * \n \n";
    lab.write("spaces.txt", grid.repeat(2));
    lab.write("tabs.txt", grid.repeat(2).replace(' ', "\t"));
    assert_eq!(lab.ok("check tabs.txt").stdout, lab.ok("check spaces.txt").stdout);
}
