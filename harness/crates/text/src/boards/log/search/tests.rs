//! Logs as programs print them, with one known board at the end.

use super::*;
use crate::boards::log::{Log, last_board};
use crate::boards::{ReadingOptions, Text};

const SOLUTION: [u32; 6] = [3, 0, 4, 1, 5, 2];
const EARLIER: &str = "Start: [0, 0, 1, 1, 2, 2]\n";

fn rows(text: &str) -> Result<Vec<u32>, NoBoard> {
    let board = last_board(text, Size::square(6).unwrap())?;
    Ok(board.squares().iter().map(|queen| queen.row).collect())
}

/// The solution as a grid. `line` gets the number and the squares of each row.
fn grid(queen: &str, empty: &str, line: impl Fn(u32, String) -> String) -> String {
    let squares = |row| SOLUTION.map(|taken| if taken == row { queen } else { empty }).concat();
    (0..6).map(|row| line(row, squares(row)) + "\n").collect()
}

fn layouts() -> Vec<String> {
    let plain = |_, squares| squares;
    let rule = "+---+---+---+---+---+---+";
    let each_queen = |line: fn(usize, u32) -> String| -> String {
        SOLUTION.iter().enumerate().map(|(column, &row)| line(column, row) + "\n").collect()
    };
    vec![
        "[3, 0, 4, 1, 5, 2]\n".to_owned(),
        "4 1 5 2 6 3 \n".to_owned(),
        "Solution found 3 0 4 1 5 2 in 12 steps\n".to_owned(),
        "[3 0 4\n 1 5 2]\n".to_owned(),
        "{\n  \"board\": [3, 0, 4, 1, 5, 2],\n  \"steps\": 4\n}\n".to_owned(),
        "[(3, 0), (0, 1), (4, 2), (1, 3), (5, 4), (2, 5)]\n".to_owned(),
        each_queen(|column, row| format!("({row}, {column})")),
        each_queen(|column, row| format!("Queen {column}: row {row}, column {column}")),
        grid("Q ", ". ", plain),
        grid("Q", "-", plain),
        grid(" 1", " 0", plain),
        grid("Q\t", "*\t", plain),
        grid("Q ", "X ", plain),
        grid("♛ ", "□ ", plain),
        grid("[Q]", "[ ]", plain),
        grid("1, ", "0, ", |_, squares| format!("[{}]", squares.trim_end_matches(", "))),
        grid("Q ", "_ ", |_, squares| squares + "\n"),
        format!("{rule}\n") + &grid("| Q ", "|   ", |_, squares| format!("{squares}|\n{rule}")),
        grid(" Q", " .", |row, squares| format!("{row}{squares}")) + "  0 1 2 3 4 5\n",
        grid(" Q", " .", |row, squares| format!("{}{squares}", 6 - row)) + "  a b c d e f\n",
    ]
}

#[test]
fn the_last_board_is_found_among_other_text() {
    let search = "=== Round 1 ===\nQ Q Q Q Q Q\n".to_owned() + &". . . . . .\n".repeat(5) + "\n";
    let befores = ["", "Enter n: ", "Size (4-20)? ", EARLIER, &search];
    let afters = ["", "92\n", "******\nTime: 0.02 s\n", "Cost trail: [5, 3, 3, 1, 0]\nBye :)\n"];
    let mut misread = Vec::new();
    for layout in layouts() {
        for before in befores {
            for after in afters {
                let text = format!("{before}{layout}{after}");
                if rows(&text) != Ok(SOLUTION.to_vec()) {
                    misread.push(format!("{text}gives {:?}", rows(&text)));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
}

#[test]
fn the_boards_show_their_own_size() {
    for layout in layouts() {
        let text =
            Text::new(format!("== Round 1 ==\n| 60 | 15% | 4.1 |\n\n{layout}Costs: [5, 3, 1, 0]"));
        let last = Log::new(&text, ReadingOptions::default(), None).last();
        let last = last.unwrap_or_else(|error| panic!("{}\n{error}", text.text));
        let rows = last.placement().squares().iter().map(|queen| queen.row);
        assert!(rows.eq(SOLUTION), "{}", text.text);
    }
}

#[test]
fn an_earlier_board_is_never_taken_for_a_damaged_one() {
    for damaged in [
        "[3, 0, 4, 1, 5, 9]",
        "[3, 0, 4, x, 5, 2]",
        "[3, 0, 4",
        "Final:\n. Q . . . .\n. . . Q . .",
        "Final:\n0 1 0 0 0 0\n0 0 0 1 0 0",
    ] {
        let found = rows(&format!("[3, 0, 4, 1, 5, 2]\n{damaged}\n"));
        assert!(matches!(found, Err(NoBoard::Damaged(_))), "{damaged} gives {found:?}");
    }
}

#[test]
fn a_series_of_the_same_length_does_not_hide_the_board() {
    for series in [
        "h per step: [17, 12, 7, 4, 1, 0]",
        "h per step: [5, 4, 2, 1, 1, 0]",
        "Costs: 9 11 4 5 1 0",
        "fitness_history = [3, 2, 4, 4, 5, 5]",
        "[17, 12, 7, 4, 1, 0]",
    ] {
        for layout in layouts() {
            let text = format!("{layout}{series}\n");
            assert_eq!(rows(&text), Ok(SOLUTION.to_vec()), "{text}");
        }
    }
}

#[test]
fn a_board_may_have_a_cost_in_its_label() {
    for label in ["h=3", "cost 3:", "Lowest cost board:", "Stuck with 3 conflicts:", "Step 9:", ""]
    {
        let text = format!("[3, 0, 4, 1, 5, 2]\n{label} [5, 4, 2, 1, 1, 0]");
        assert_eq!(rows(&text), Ok(vec![5, 4, 2, 1, 1, 0]), "{label}");
    }
    assert_eq!(rows("min-conflicts: [3, 0, 4, 1, 5, 2]"), Ok(SOLUTION.to_vec()));
}

#[test]
fn a_board_that_lacks_queens_is_still_the_last() {
    assert_eq!(rows(&format!("{EARLIER}[1, 3, -1, -1, -1, -1]")), Ok(vec![1, 3]));
}

#[test]
fn other_text_is_no_board() {
    for text in ["", "No solution\n", "Enter n: 6\nsteps: 12\n", "[1, 3, 0, 2]\n", "0.5\n4\n"] {
        assert_eq!(rows(text), Err(NoBoard::Absent), "{text}");
    }
}
