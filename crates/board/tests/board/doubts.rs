//! Texts that are easy to misread: each is read as its writer meant it, or refused.

use nqueens_board::{Form, Notation, Reader, ReaderOption};

const ONE: &str = "[1, 3, 0, 2]";
const BOTH: &str = "[1, 3, 0, 2] [2, 0, 3, 1]";

fn sized(size: &str) -> Reader {
    Reader::new().size(size.parse().unwrap())
}

/// Each board as a list; or the error, and the option that it names.
fn read(reader: Reader, text: &str) -> String {
    let lists = reader.boards(text).map(|reading| {
        reading.map(|reading| reading.placement().view().written(Notation::List).to_string())
    });
    match lists.collect::<Result<Vec<_>, _>>() {
        Ok(lists) => lists.join(" "),
        Err(error) => match error.option() {
            Some(option) => format!("{error} ({option:?})"),
            None => error.to_string(),
        },
    }
}

/// Reports every case that fails, not only the first.
fn assert_reads(reader: Reader, cases: &[(&str, &str)]) {
    let results = cases.iter().map(|&(text, expected)| (text, read(reader, text), expected));
    let wrong: Vec<_> = results.filter(|(_, got, expected)| got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_all_are(reader: Reader, expected: &str, texts: &[&str]) {
    assert_reads(reader, &texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}

fn notes(text: &str) -> Vec<String> {
    let readings = Reader::new().boards(text).map(Result::unwrap);
    readings.flat_map(|reading| reading.notes().to_vec()).map(|note| note.to_string()).collect()
}

#[test]
fn several_digits_are_a_board_of_digits() {
    assert_reads(
        Reader::new(),
        &[
            ("00000000", "[0, 0, 0, 0, 0, 0, 0, 0] on 8x8"),
            ("000", "[0, 0, 0] on 3x3"),
            ("\"0001\"", "[0, 0, 0, 1] on 4x4"),
            ("12", "[0, 1] on 2x2"),
            ("0002\n1302", "[0, 0, 0, 2] [1, 3, 0, 2]"),
            ("2\n10\n1\n3\n4\n5\n6\n7\n8\n9", "[1, 9, 0, 2, 3, 4, 5, 6, 7, 8]"),
            ("01\n03\n00\n02", ONE),
        ],
    );
}

#[test]
fn a_damaged_row_or_list_is_never_skipped() {
    assert_reads(
        Reader::new(),
        &[
            (
                "..Q.\nQ...\n...Q\n. Q . . last queen",
                "line 4: expected another row of the grid, found `. Q . . last queen` (Size)",
            ),
            (
                "first --X-\nX---\n---X\n-X--",
                "line 1: expected another row of the grid, found `first --X-` (Size)",
            ),
            ("[1,3,0,2]\n[0,0,oops]", "line 2: expected a row number, found `oops`"),
            ("[1,3,0,2]\n[0,1,two,three]", "line 2: expected a row number, found `two`"),
            ("[1,3,0,2]\n[0,one,two,three]", "line 2: expected a row number, found `one`"),
            ("1 3 0 2\n0 0 0 0 not ok", "line 2: expected a row number, found `not`"),
            ("1 3 0 2\n0 2 two three", "line 2: expected a row number, found `two`"),
            ("a3 b1 c4 d2\na1 oops c1", "line 2: expected a square such as b4, found `oops`"),
            (
                "a3 b1 c4 d2\na1 b1 c1 d1 not ok",
                "line 2: expected a square such as b4, found `not`",
            ),
            ("1 3 0 2\nbad board 0 2 2 0", "line 2: expected a row number, found `bad`"),
        ],
    );
}

#[test]
fn labels_and_decoration_are_no_squares() {
    assert_all_are(
        Reader::new(),
        ONE,
        &[
            "..Q.\nQ...\n...Q\n. Q . . <- last queen",
            "Solution: ..Q.\nQ...\n...Q\n.Q..",
            "Row 0: . . Q .\nRow 1: Q . . .\nRow 2: . . . Q\nRow 3: . Q . .",
            "Row 0: 0 0 1 0\nRow 1: 1 0 0 0\nRow 2: 0 0 0 1\nRow 3: 0 1 0 0",
            ". . Q .\nQ . . .\n. . . Q\n. Q . .\n- - - -",
            "- ..Q.\n- Q...\n- ...Q\n- .Q..",
            "-- -- Q --\nQ -- -- --\n-- -- -- Q\n-- Q -- --",
            "--- --- -Q- ---\n-Q- --- --- ---\n--- --- --- -Q-\n--- -Q- --- ---",
            "..Q. Q... ...Q .Q..",
            "..0.\n0...\n...0\n.0..",
            "  0123\n0 ..Q.\n1 Q...\n2 ...Q\n3 .Q..",
            "4 x 4 board\n..Q.\nQ...\n...Q\n.Q..",
            "4\n..Q.\nQ...\n...Q\n.Q..",
            "4\n2 4 1 3",
            "4\n1 0\n3 1\n0 2\n2 3",
            "1. [2, 4, 1, 3]",
            "- [1,3,0,2]",
            "1. 3. 0. 2.",
            "[2,4,1,3].",
            "2-4-1-3",
            "1 3 0 2 # solution",
            "1 0 # first of 4\n3 1\n0 2\n2 3",
            "2\n4 # second\n1\n3 # last",
            "Weights,,,\n,,,\n0,0,3,0\n2,0,0,0\n\n0,0,0,2\n0,1,0,0",
            "qa3 qb1 qc4 qd2",
            "QA3 QB1 QC4 QD2",
            "  Queens\n1 0\n3 1\n0 2\n2 3",
            "Solution found\n1 0\n3 1\n0 2\n2 3",
            "After 1,234,567,890 steps\n1 3 0 2",
        ],
    );
}

#[test]
fn code_and_tables_are_read_as_meant() {
    assert_all_are(
        Reader::new(),
        ONE,
        &[
            "{0: 1, 1: 3, 2: 0, 3: 2}",
            "queens = {3:2, 0:1, 1:3, 2:0}",
            "Solution: {0: 1, 1: 3, 2: 0, 3: 2}",
            "0: 1\n1: 3\n2: 0\n3: 2",
            "int q[4] = {1, 3, 0, 2};",
            "q <- c(2, 4, 1, 3)",
            "int b[4][4] = {\n  {0,0,1,0},\n  {1,0,0,0},\n  {0,0,0,1},\n  {0,1,0,0},\n};",
            "{0,0,1,0},\n{1,0,0,0},\n{0,0,0,1},\n{0,1,0,0}",
            "x,y\n0,1\n1,3\n2,0\n3,2",
            "row,col\n1,0\n3,1\n0,2\n2,3",
            "r c\n0 2\n1 0\n2 3\n3 1",
            "q1,q2,q3,q4\n2,4,1,3",
            ",0\n0,1\n1,3\n2,0\n3,2",
            ",row\n0,1\n1,3\n2,0\n3,2",
            "\"\",\"x\"\n\"1\",2\n\"2\",4\n\"3\",1\n\"4\",3",
            "row,0,1,2,3\n0,0,0,1,0\n1,1,0,0,0\n2,0,0,0,1\n3,0,1,0,0",
            "a3 b1\nc4 d2",
            "a3 b1 c4\nd2",
            "(1,0), (3,1),\n(0,2), (2,3)",
            "1,0 3,1 0,2\n2,3",
        ],
    );
    assert_all_are(
        Reader::new(),
        BOTH,
        &[
            "1: 2 4 1 3\n2: 3 1 4 2",
            "1. 2 4 1 3\n2. 3 1 4 2",
            "1) 2 4 1 3\n2) 3 1 4 2",
            "id,q1,q2,q3,q4\n1,2,4,1,3\n2,3,1,4,2",
            ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
            "id,q1,q2,q3,q4\n1,2,4,1,3\n\n2 0 3 1",
            "[1,3,0,2],\n[2,0,3,1]",
            "[{0: 1, 1: 3, 2: 0, 3: 2}, {0: 2, 1: 0, 2: 3, 3: 1}]",
            "a3 b1\nc4 d2\na2 b4\nc1 d3",
        ],
    );
}

#[test]
fn a_doubtful_shape_needs_the_size() {
    let edge = "but it has an edge with no queen, which may be only decoration (Size)";
    let dash =
        "line 1: `-` may stand for an empty column, or it may only separate the entries (Size)";
    let cases = [
        (
            "----\n--Q-\nQ---\n---Q\n-Q--\n----",
            &*format!("line 1: this grid seems to be 6x4, {edge}"),
            ONE,
        ),
        (",,Q,,\nQ,,,,\n,,,Q,\n,Q,,,", &format!("line 1: this grid seems to be 4x5, {edge}"), ONE),
        ("2 - 4 - 1 - 3", dash, ONE),
        ("- 1 3 0 2\n- 2 0 3 1", dash, BOTH),
    ];
    assert_reads(Reader::new(), &cases.map(|(text, error, _)| (text, error)));
    assert_reads(sized("4"), &cases.map(|(text, _, boards)| (text, boards)));
    assert_eq!(read(sized("4"), "1 - 0 2"), read(sized("4"), "1 _ 0 2"));

    let clean = Reader::new().board("..Q.\nQ...\n...Q").unwrap();
    assert_eq!(clean.notes()[0].to_string(), "the grid was read as 3x4, which is not square");
    assert_eq!(clean.notes()[0].option(), Some(ReaderOption::Size));
}

#[test]
fn grids_that_touch_are_parted_by_their_queens() {
    let text = "..Q.\nQ...\n...Q\n.Q..\n.Q..\n...Q\nQ...\n..Q.";
    assert_eq!([read(Reader::new(), text), read(sized("4"), text)], [BOTH; 2]);
    assert_eq!(
        notes(text),
        ["the text was read as grids that touch, because no other form fits it"]
    );
    let crowded =
        "line 1: this grid seems to be 8x4, but it has too many queens for that size (Size)";
    assert_eq!(read(Reader::new(), &text.replacen('.', "Q", 1)), crowded);
}

#[test]
fn a_count_under_a_column_is_no_entry() {
    let texts = ["3\n6\n2\n5\n1\n4\n1", "2\n5\n1\n4\n0\n3\n0.0", "2\n5\n1\n4\n0\n3\n92"];
    assert_all_are(Reader::new(), "[2, 5, 1, 4, 0, 3]", &texts);
    let doubt = read(Reader::new(), "2\n4\n1\n3\n1");
    assert!(doubt.contains("on 4x4 (`table`)") && doubt.contains("on 5x5 (`list`)"), "{doubt}");
    assert!(read(Reader::new(), "0\n1\n2\n1\n33").contains("`33` is out of range"));
}

#[test]
fn weights_with_a_spreadsheets_error_are_refused() {
    let rows =
        ["0,0,0,0,5,0", "0,0,4,0,0,0", "3,0,0,0,0,0", "0,0,0,0,0,2", "0,0,0,2,0,0", "0,1,0,0,0,0"];
    for (at, empty) in (0..6).flat_map(|at| [(at, "0"), (at, "")]) {
        let mut rows = rows.map(|row| row.replace('0', empty));
        rows[at] = rows[at].replace(['1', '2', '3', '4', '5'], "#DIV/0!");
        let text = rows.join("\n");
        assert!(Reader::new().boards(&text).any(|board| board.is_err()), "{text}");
    }
    let text = rows.join("\n");
    assert!(read(Reader::new(), &text.replacen('0', "#DIV/0!", 1)).contains("found `#DIV/0!`"));
    assert_eq!(read(Reader::new(), &text.replacen('0', "NaN", 1)), "[2, 5, 1, 4, 0, 3]");
}

#[test]
fn facts_are_pairs_with_or_without_a_size() {
    let text = "queen(2,1).\nqueen(4,2).\nqueen(1,3).\nqueen(3,4).";
    assert_eq!([read(Reader::new(), text), read(sized("4"), text)], [ONE; 2]);
}

#[test]
fn pairs_in_words_hide_no_other_board() {
    let text = "queen(2,1). queen(4,2). queen(1,3). queen(3,4).";
    assert_eq!(read(Reader::new(), text), ONE);
    assert!(read(Reader::new(), &format!("{text}\n\n[2, 0, 3, 1]")).starts_with("line 1: "));
}

#[test]
fn a_column_may_have_gaps_or_be_long() {
    assert_all_are(
        Reader::new(),
        "[4, null, 0, 2, 3] on 5x5",
        &["4\n_\n0\n2\n3", "4\nNA\n0\n2\n3"],
    );
    let column: String = (0..5000).rev().map(|row| format!("{row}\n")).collect();
    assert_eq!(Reader::new().board(&column).unwrap().placement().squares().len(), 5000);
}

#[test]
fn an_empty_entry_is_refused() {
    let error = "line 1: an entry of the list is empty. Write `_` for a column without a queen";
    assert_all_are(Reader::new(), error, &["1,,0,2", "[1,3,,2]", ",1,0,2", "1; ;0;2", "1\t\t0\t2"]);
}

#[test]
fn a_queen_mark_that_is_absent_is_reported() {
    let reader = Reader::new().queen_mark('X');
    assert_eq!(read(reader, "Q.\n.Q"), "line 1: the grid has no `X` (QueenMark)");
    assert_eq!(
        reader.squares("Q.\n.Q").unwrap().notes()[0].option(),
        Some(ReaderOption::QueenMark)
    );
}

#[test]
fn the_boards_of_a_file_share_their_base() {
    let text = "[1,2,3,4,1]\n[2,4,1,3,5]";
    assert_eq!(read(Reader::new(), text), "[0, 1, 2, 3, 0] [1, 3, 0, 2, 4]");
    assert_eq!(
        notes(text),
        ["this board was counted from 1, because the other boards count from 1"]
    );
    assert!(notes("[1,2,3,4,1]\n[1,3,0,2,4]").is_empty());
    let mixed = "the numbers of some boards count from 0, but those of others count from 1";
    assert_eq!(notes("1 3 0 2\n2 4 1 3"), [mixed]);
}

#[test]
fn bare_numbers_are_boards_where_nothing_else_is() {
    let texts = ["n = 1\n1\n\n1", "1\n\n1\n\n----------", "# 1x1\n1\n\n1\n```"];
    assert_all_are(Reader::new(), "[0] [0]", &texts);

    let text = "11\nQueen 1 at row 2\nQueen 2 at row 4\nQueen 3 at row 1\nQueen 4 at row 3";
    let both = "(column, row) pairs on 4x4 (`pairs`), or a bare number on 2x2 (`list`)";
    assert_eq!(
        read(Reader::new(), text),
        format!("line 1: this text has two possible meanings. It may be {both} (Form)")
    );
    assert_eq!(read(Reader::new().form(Form::Pairs), text), ONE);
    assert_eq!(read(Reader::new().form(Form::List), text), "[1, 1] on 2x2");
    assert_eq!(read(sized("2"), text), "[1, 1] on 2x2");
}

#[test]
fn a_board_is_not_dropped_for_looking_like_a_size_a_heading_or_an_index() {
    let both = "lists of rows on 6x6 (`list`), or a heading and lists of rows on 6x6 (`table`)";
    let heading = Reader::new().boards("1,2,3,4,5,6\n6,5,4,3,2,1").next().unwrap().unwrap_err();
    assert!(both.split(", or ").all(|meaning| heading.to_string().contains(meaning)), "{heading}");
    assert_reads(
        Reader::new(),
        &[
            ("7\n6\n5\n4\n2\n0\n1\n3", "[7, 6, 5, 4, 2, 0, 1, 3]"),
            (
                "0 0 0 0\n\n0 0 0 2\n\n3 0 0 2\n\n3 0 0 2",
                "[0, 0, 0, 0] on 4x4 [0, 0, 0, 2] [3, 0, 0, 2] [3, 0, 0, 2]",
            ),
            ("1: 0 1 2 3 0\n2: 1 0 3 2 1", "[0, 1, 2, 3, 0] [1, 0, 3, 2, 1]"),
        ],
    );
}

#[test]
fn no_queen_in_words_is_dropped() {
    let four = "row: 2, col: 1\nrow: 4, col: 2\nrow: 1, col: 3\nrow: 3, col: 4";
    for (text, line) in [
        (&*format!("{four}\n\nrow: 5, col: 5"), 6),
        (&format!("{four}\nRow: 5, col: 5"), 5),
        (&format!("row: 5, col: 5\n\n{four}"), 1),
        ("Q1 = 2, Q2 = 4, Q3 = 1, Q4 = 3 and Q5 = 5", 1),
    ] {
        assert_eq!(Reader::new().board(text).unwrap_err().line(), Some(line), "{text}");
    }
}

#[test]
fn a_log_is_no_board() {
    for pattern in ["Iteration A, collisions: B", "n=A h=B", "Queen A has B conflicts"] {
        let line =
            |at: u32| pattern.replace('A', &at.to_string()).replace('B', &(4 - at).to_string());
        let text = [0, 1, 2, 3, 4].map(line).join("\n");
        assert!(Reader::new().board(&text).is_err(), "{text}");
    }
}

#[test]
fn a_stated_size_holds_and_is_no_queen() {
    assert_reads(
        Reader::new(),
        &[
            (
                "4 4\n2 1\n4 2\n1 3\n3 4\n\n5 5\n1 1\n3 2\n5 3\n2 4\n4 5",
                "[1, 3, 0, 2] [0, 2, 4, 1, 3]",
            ),
            ("8 8\n1 1\n5 2\n8 3\n6 4\n3 5\n7 6\n2 7", "[0, 4, 7, 5, 2, 6, 1, null] on 8x8"),
            ("6 6\n(1, 0)\n(3, 1)\n(0, 2)\n(2, 3)", "[1, 3, 0, 2, null, null] on 6x6"),
            (r#"{"size": 6, "queens": [1, 3, 0, 2]}"#, "[1, 3, 0, 2, null, null] on 6x6"),
            (r#"{"n": 4, "queens": [2, 4, 1, 3]}"#, ONE),
            ("0,1\n2,0\n5,1\n1,2\n4,3\n0,4\n3,5", "[2, 5, 1, 4, 0, 3]"),
        ],
    );
}

#[test]
fn json_with_no_clear_board_is_refused() {
    assert_reads(
        Reader::new(),
        &[
            (
                r#"{"initial_state": [0, 0, 0, 0], "final": [1, 3, 0, 2]}"#,
                "line 1: the board may be `initial_state` or `final`. Rename the right one to `board`",
            ),
            (
                r#"{"solution": null, "costs": [4, 3, 2, 2, 1]}"#,
                "line 1: this JSON has no board under `board`, `boards` or `squares`",
            ),
            (r#"{"solution": [1, 3, 0, 2], "costs": [4, 1, 0]}"#, ONE),
        ],
    );
}

#[test]
fn a_text_that_is_said_to_be_a_table_must_be_one() {
    assert_reads(
        Reader::new().form(Form::Table),
        &[
            ("1 2 5 1 4 0 3", "line 1: expected the form `table`, found `1 2 5 1 4 0 3`"),
            ("q1,q2,q3,q4\n2,4,1,3", ONE),
            ("4 4\n2 1\n4 2\n1 3\n3 4\n\n4 4\n3 1\n1 2\n4 3\n2 4", BOTH),
        ],
    );
}

#[test]
fn a_digit_beside_a_matrix_never_passes_without_a_note() {
    let matrix = "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0";
    for text in [format!("1\n\n{matrix}"), format!("{matrix}\n\n1")] {
        assert_eq!(
            notes(&text),
            ["a line with only `1` was read as a board of 1x1, but it may be a count"]
        );
    }
    assert_eq!(
        notes(&format!("{matrix}\n\n0")),
        ["line 6 was skipped, because it is not a board: `0`"]
    );
}
