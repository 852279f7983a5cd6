//! Boards as people write them.

use std::fs;

use nqueens_board::{Base, Board, Notation, Placement, Reader, ReaderOption, decode};

fn board(rows: &[u32]) -> Placement {
    Board::new(rows.to_vec()).unwrap().into()
}

#[test]
fn every_sample_is_the_same_board() {
    let expected = board(&[2, 4, 7, 3, 0, 6, 1, 5]);
    let samples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/boards")).unwrap();
    let texts: Vec<_> =
        samples.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_eq!(texts.len(), 19);
    for text in texts {
        let variations = [
            text.clone(),
            text.trim_end().to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.replace('\n', "  \n"),
            text.replace('Q', "q"),
            text.replace(',', ";"),
            text.replace(' ', "\u{a0}").replace("\u{a0}w\u{a0}", " w "),
            format!("\u{feff}{text}"),
            format!("My eight queens\n\n{text}\n\nFound in 12 steps\n"),
            format!("```\n{text}```"),
        ];
        for text in variations {
            let reading =
                Reader::new().board(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(reading.placement(), &expected, "{text}");
        }
    }
}

/// Each board in `text` as a list; or the error.
fn read(reader: Reader, text: &str) -> String {
    let lists = reader.boards(text).map(|reading| match reading {
        Ok(reading) => reading.placement().view().written(Notation::List).to_string(),
        Err(error) => error.to_string(),
    });
    lists.collect::<Vec<_>>().join(" ")
}

fn sized(size: &str) -> Reader {
    Reader::new().size(size.parse().unwrap())
}

/// Reports every case that fails, not only the first.
fn assert_all<'a>(cases: impl IntoIterator<Item = (&'a str, String, &'a str)>) {
    let wrong: Vec<_> = cases.into_iter().filter(|(_, got, expected)| got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn everyday_variations_are_the_same_board() {
    let texts = [
        "1,3,0,2",
        "1;3;0;2",
        "1\t3\t0\t2",
        "1, 3, 0, 2,",
        "(1, 3, 0, 2)",
        "{1, 3, 0, 2}",
        "1302",
        "2413",
        "1\n3\n0\n2",
        "row\n2\n4\n1\n3\n",
        "1, 3,\n0, 2",
        "[1 3\n 0 2]",
        "[\n  1,\n  3,\n  0,\n  2\n]",
        "[1. 3. 0. 2.]",
        "c(2L, 4L, 1L, 3L)",
        "[1] 2 4\n[3] 1 3",
        "array([1, 3,\n       0, 2], dtype=int32)",
        "tensor([1, 3, 0, 2])",
        "[\"1\", \"3\", \"0\", \"2\"]",
        "\"1\",\"3\",\"0\",\"2\"",
        "'[1, 3, 0, 2]'",
        "[[1, 3, 0, 2]]",
        "[1, 3, 0, 2],",
        "Solution 1: 2 4 1 3",
        "Solution: 2,4,1,3",
        "The best board is [1, 3, 0, 2]",
        "7: [1, 3, 0, 2]",
        "board=[1,3,0,2];",
        "Board: 2413",
        "Found [1, 3, 0, 2] in 12 steps",
        "  12   0  a3 b1 c4 d2  solved",
        "[1, 3, 0, 2]  # from run 7",
        "seed: 1234\nsteps: 1,234,567,890\n[1, 3, 0, 2]",
        "(2,1) (4,2) (1,3) (3,4)",
        "1,0 3,1 0,2 2,3",
        "1,0;3,1;0,2;2,3",
        "1 0\n3 1\n0 2\n2 3",
        "{(0, 2), (1, 0), (2, 3), (3, 1)}",
        "column,row\n0,1\n1,3\n2,0\n3,2",
        "[[1,0],[3,1],[0,2],[2,3]]",
        "[(np.int64(1), np.int64(0)), (3, 1), (0, 2), (2, 3)]",
        "A3, B1, C4, D2",
        "Qa3 Qb1 Qc4 Qd2",
        "['a3', 'b1', 'c4', 'd2']",
        "a3\nb1\nc4\nd2",
        "Queens: a3 b1 c4 d2",
        "2q1/q3/3q/1q2",
        "FEN: 2Q1/Q3/3Q/1Q2 w - - 0 1",
        "My board,,,\n,,,\n0,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0",
        "0010\n1000\n0001\n0100",
        "[0 0 1 0; 1 0 0 0; 0 0 0 1; 0 1 0 0]",
        "[0, 0, 1, 0]\n[1, 0, 0, 0]\n[0, 0, 0, 1]\n[0, 1, 0, 0]",
        "[[False, False, True, False], [True, False, False, False], [False, False, False, True], [False, True, False, False]]",
        "0.0e+00 0.0e+00 1.0e+00 0.0e+00\n1 0 0 0\n0 0 0 1\n0 1 0 0",
        "   0  1  2  3\n0  0  0  1  0\n1  1  0  0  0\n2  0  0  0  1\n3  0  1  0  0",
        ",0,1,2,3\n0,0,0,1,0\n1,1,0,0,0\n2,0,0,0,1\n3,0,1,0,0",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,1,0\n\"2\",1,0,0,0\n\"3\",0,0,0,1\n\"4\",0,1,0,0",
        "0,0,1,0,,\n1,0,0,0,,\n0,0,0,1,,\n0,1,0,0,,\n,,,,,\n",
        "sep=;\n0;0;1;0\n1;0;0;0\n0;0;0;1\n0;1;0;0",
        ",,Q,\nQ,,,\n,,,Q\n,Q,,",
        "\t\tQ\t\nQ\t\t\t\n\t\t\tQ\n\tQ\t\t",
        ",,1,\n1,,,\n,,,1\n,1,,",
        "--Q-\nQ---\n---Q\n-Q--",
        "xxQx\nQxxx\nxxxQ\nxQxx",
        "..X.\nX...\n...X\n.X..",
        "OOXO\nXOOO\nOOOX\nOXOO",
        "XXOX\nOXXX\nXXXO\nXOXX",
        "# # Q #\nQ # # #\n# # # Q\n# Q # #",
        "* * q *\nQ * * *\n* * * q\n* Q * *",
        ". . D .\nD . . .\n. . . D\n. D . .",
        "⬜⬛👑⬛\n👑⬜⬛⬜\n⬜⬛⬜👑\n⬛👑⬛⬜",
        "[ ][ ][Q][ ]\n[Q][ ][ ][ ]\n[ ][ ][ ][Q]\n[ ][Q][ ][ ]",
        "[['.', '.', 'Q', '.'],\n ['Q', '.', '.', '.'],\n ['.', '.', '.', 'Q'],\n ['.', 'Q', '.', '.']]",
        "[' ', ' ', 'Q', ' ']\n['Q', ' ', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n[' ', 'Q', ' ', ' ']",
        "  a b c d\n4 . . Q . 4\n3 Q . . . 3\n2 . . . Q 2\n1 . Q . . 1\n  a b c d",
        "  1 2 3 4\nA . . Q .\nB Q . . .\nC . . . Q\nD . Q . .",
        "0: ..Q.\n1: Q...\n2: ...Q\n3: .Q..",
        "  +---------+\n4 | . . Q . |\n3 | Q . . . |\n2 | . . . Q |\n1 | . Q . . |\n  +---------+\n    a b c d",
        "┌─┬─┬─┬─┐\n│ │ │♕│ │\n├─┼─┼─┼─┤\n│♕│ │ │ │\n├─┼─┼─┼─┤\n│ │ │ │♕│\n├─┼─┼─┼─┤\n│ │♕│ │ │\n└─┴─┴─┴─┘",
        "|   | a | b | c | d |\n|:-:|---|---|---|---|\n| 4 |   |   | Q |   |\n| 3 | Q |   |   |   |\n| 2 |   |   |   | Q |\n| 1 |   | Q |   |   |",
        "{\"seed\": 7, \"trace\": [{\"board\": [0, 0, 0, 0]}], \"board\": [1, 3, 0, 2]}",
        "{\"board\": [\"..Q.\", \"Q...\", \"...Q\", \".Q..\"]}",
    ];
    assert_all(texts.map(|text| (text, read(Reader::new(), text), "[1, 3, 0, 2]")));
}

#[test]
fn a_text_can_hold_many_boards() {
    let texts = [
        "1 3 0 2\n2 0 3 1",
        "2413\n3142",
        "[[1, 3, 0, 2], [2, 0, 3, 1]]",
        "[array([1, 3, 0, 2]), array([2, 0, 3, 1])]",
        "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========",
        "[[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"],[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]",
        "Solution 1\n..Q.\nQ...\n...Q\n.Q..\nSolution 2\n.Q..\n...Q\nQ...\n..Q.\n2 solutions",
        "1:\n..Q.\nQ...\n...Q\n.Q..\n\n2:\n.Q..\n...Q\nQ...\n..Q.",
        "..Q.\nQ...\n...Q\n.Q..\n====\n.Q..\n...Q\nQ...\n..Q.",
        "a3 b1 c4 d2\na2 b4 c1 d3",
        "{\"board\": [1, 3, 0, 2], \"boards\": [[1, 3, 0, 2], [2, 0, 3, 1]]}",
        "[{\"board\": [1, 3, 0, 2]}, {\"board\": [2, 0, 3, 1]}]",
    ];
    assert_all(texts.map(|text| (text, read(Reader::new(), text), "[1, 3, 0, 2] [2, 0, 3, 1]")));
    let error = Reader::new().board(texts[0]).unwrap_err();
    assert_eq!(error.to_string(), "line 2: a second board starts here. Give only one board");
}

#[test]
fn errors_give_the_line_and_the_cause() {
    let cases = [
        (" \n", "line 1: there is no board, because the input is empty"),
        (
            "\nhello",
            "line 2: expected a board, such as a grid, [1, 3, 0, 2] or a3 b1 c4 d2, found `hello`",
        ),
        ("..Q.\nQ..\n...Q\n.Q..", "line 2: the row `Q..` has 3 squares, but other rows have 4"),
        (
            "0,0,1,0\n1,0,0,0\n0,0,1\n0,1,0,0",
            "line 3: the row `0,0,1` has 3 squares, but other rows have 4",
        ),
        (
            "0,0,1,0\n1,0,0,0\n0,7,0,1\n0,1,0,0",
            "line 3: expected a queen or an empty square, found `7`",
        ),
        ("..Q.\nQ...\n.K.Q\n.Q..", "line 3: expected a queen or an empty square, found `K`"),
        ("..Q.\nQ...\noops\n...Q\n.Q..", "line 3: expected another row of the grid, found `oops`"),
        (
            ". . Q .\nQ . . . oops\n. . . Q\n. Q . .",
            "line 2: expected a queen or an empty square, found `oops`",
        ),
        ("..Q.\nQ...\n...Q\n.Qoops", "line 4: expected a queen or an empty square, found `.Qoops`"),
        ("..Q.\nQ...\n.X.Q\n.Q..", "line 3: `X` may be a queen or an empty square"),
        (
            "#N/A,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0",
            "line 1: the row `#N/A,0,1,0` has 7 squares, but other rows have 4",
        ),
        (
            "inf,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0",
            "line 1: expected a queen or an empty square, found `inf`",
        ),
        ("XO\nOX", "line 1: `X` may be a queen or an empty square"),
        (
            "  Q\nQ\n   Q\n Q",
            "line 1: each row has only one square. Mark the empty squares too, as in `. Q . .`",
        ),
        ("[1, 3,\n 0, 9]", "line 2: row `9` is out of range. The rows are numbered from 0 to 3"),
        (
            "1 3 0 4",
            "line 1: both 0 and 4 appear, but 4 rows are numbered from 0 to 3 or from 1 to 4",
        ),
        ("1 3 zero 2", "line 1: expected a row number, found `zero`"),
        ("1 three 0 2\n2 0 3 1", "line 1: expected a row number, found `three`"),
        ("Solution: [1, 3, zero, 2]\n[2, 0, 3, 1]", "line 1: expected a row number, found `zero`"),
        ("1 3 0.5 2", "line 1: expected a row number, found `0.5`"),
        ("1 3 -2 2", "line 1: expected a row number, found `-2`"),
        ("[1, 3, 0, 2", "line 1: a bracket opens here and is never closed"),
        (
            "[(1, 0), (3, 1), (0, 2, 5), (2, 3)]",
            "line 1: expected a row and a column, found `(0, 2, 5)`",
        ),
        ("a3 b1 b1 d2", "line 1: the square (row, column) = (3, 1) is given twice"),
        ("a3 b1 c9 d2", "line 1: `c9` is off the 4x4 board"),
        ("2Q1/Q3/3K/1Q2", "line 1: expected only queens and empty squares, found `3K`"),
        ("{\"board\": [1, 3,\n 0, 2,]}", "line 2: this JSON cannot be read: expected value"),
        (
            "{\"solutions\": 92}",
            "line 1: this JSON has no board under `board`, `boards` or `squares`",
        ),
    ];
    assert_all(cases.map(|(text, error)| (text, read(Reader::new(), text), error)));
}

#[test]
fn options_settle_what_the_text_leaves_open() {
    let assumed = |text| Reader::new().board(text).unwrap().notes()[0].option();
    let refused = |text| Reader::new().board(text).unwrap_err().option();
    assert_eq!(assumed("1 1 2 3"), Some(ReaderOption::Base));
    assert_eq!(read(Reader::new().base(Base::One), "1 1 2 3"), "[0, 0, 1, 2]");
    assert_eq!(refused("1 3 0 4"), Some(ReaderOption::Size));
    assert_eq!(read(sized("5x4"), "1 3 0 4"), "[1, 3, 0, 4] on 5x4");
    assert_eq!(refused("XO\nOX"), Some(ReaderOption::QueenMark));
    assert_eq!(read(Reader::new().queen_mark('o'), "XO\nOX"), "[1, 0] on 2x2");
    assert_eq!(assumed("b4 d5"), Some(ReaderOption::Size));
    assert_eq!(assumed("X.\n.X"), Some(ReaderOption::QueenMark));
    assert_eq!(assumed("A title\n1 3 0 2"), None);
    assert_eq!(read(sized("5"), "Q.\n.Q"), "line 1: this board is 2x2, but it should be 5x5");
    assert!(Reader::new().board("2 4 1 3").unwrap().notes().is_empty());
}

#[test]
fn sets_of_squares_are_read_in_any_form() {
    let squares = |text| sized("4").squares(text).map(|reading| reading.placement().to_string());
    for text in [
        "b4 d1",
        "0,1 3,3",
        "(1,2), (4,4)",
        "_ 0 _ 3",
        "[-1, 0, -1, 3]",
        "[None, 1, None, 4]",
        ".#..\n....\n....\n...#",
        "-Q--\n----\n----\n---Q",
    ] {
        assert_eq!(squares(text).as_deref(), Ok(". Q . .\n. . . .\n. . . .\n. . . Q"), "{text}");
    }
    for text in ["b4", "0,1", "(0, 1)", "[[0, 1]]"] {
        assert_eq!(squares(text).as_deref(), Ok(". Q . .\n. . . .\n. . . .\n. . . ."), "{text}");
    }
    assert_eq!(
        squares("XXX.\nXXX.\nXXX.\n....").as_deref(),
        Ok("Q Q Q .\nQ Q Q .\nQ Q Q .\n. . . .")
    );
    assert_eq!(
        squares("X,X,X,\n,,,\n,,,\n,,,").as_deref(),
        Ok("Q Q Q .\n. . . .\n. . . .\n. . . .")
    );
    assert_eq!(
        squares("QXX.\nXXX.\nXXX.\n....").unwrap_err().option(),
        Some(ReaderOption::QueenMark)
    );
}

#[test]
fn any_common_encoding_is_decoded() {
    let text = "♛ ·\r\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    for bytes in
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), format!("\u{feff}{text}").into_bytes()]
    {
        assert_eq!(decode(&bytes).unwrap(), text);
    }
    assert_eq!(decode(b"caf\xe9 \xe2\x99\x9b").unwrap(), "caf� ♛");
    assert!(decode(b"PK\x03\x04\x00\x00").is_err());
    assert!(decode(b"Q\x00.\x00").is_err());
    let too_long = decode(&vec![0; Reader::MAX_BYTES + 1]).unwrap_err();
    assert_eq!(
        too_long.to_string(),
        "the input is longer than the limit of 128 MiB. Split it into smaller files"
    );
}

#[test]
fn a_stray_byte_in_a_title_or_a_remark_changes_no_board() {
    let cases = [
        ("", "My board", "\n· · ♛ ·\n♛ · · ·\n· · · ♛\n· ♛ · ·\n"),
        ("", "No 1", "\r\n··♛·\r\n♛···\r\n···♛\r\n·♛··\r\n"),
        ("[1, 3, 0, 2] # ", "ok", "\n"),
        ("2\n4\n1\n3\n", "Found in 12 steps", "\n"),
        ("q0,q1,q2,q3,remark\n1,3,0,2,", "from the book", "\n"),
    ];
    for (before, words, after) in cases {
        for place in 0..=words.len() {
            for stray in [0x85, 0xa0, 0xe9, 0xff] {
                let mut bytes = format!("{before}{words}{after}").into_bytes();
                bytes.insert(before.len() + place, stray);
                let text = decode(&bytes).unwrap();
                assert_eq!(read(Reader::new(), &text), "[1, 3, 0, 2]", "{text}");
            }
        }
    }
}

#[test]
fn files_in_the_code_pages_of_windows_are_read() {
    let files: [&[u8]; 4] = [
        b"L\xf6sung\r\n2 4 1 3\r\n",
        // A Russian title, of which no letter is UTF-8.
        b"\xd0\xe5\xf8\xe5\xed\xe8\xe5\r\n2 4 1 3\r\n",
        b"\xb7 \xb7 Q \xb7\r\nQ \xb7 \xb7 \xb7\r\n\xb7 \xb7 \xb7 Q\r\n\xb7 Q \xb7 \xb7\r\n",
        b"\xb7\xb7Q\xb7\r\nQ\xb7\xb7\xb7\r\n\xb7\xb7\xb7Q\r\n\xb7Q\xb7\xb7\r\n",
    ];
    for bytes in files {
        let text = decode(bytes).unwrap();
        assert_eq!(read(Reader::new(), &text), "[1, 3, 0, 2]", "{text}");
    }
}

#[test]
fn a_heading_says_which_columns_hold_the_board() {
    let both = read(Reader::new(), "[1, 3, 0, 2]\n[0, 1, 2, 3]");
    for table in [
        "q0,q1,q2,q3,remark\n1,3,0,2,from the book\n0,1,2,3,\n",
        "q0,q1,q2,q3,remark\n1,3,0,2,\"good, like [2, 0, 3, 1]\"\n0,1,2,3,bad :(\n",
        "my remark;q1;q2;q3;q4\nsee page 3, top;2;4;1;3\n;1;2;3;4\n",
        "start,remark\n1 3 0 2,from the book\n0 1 2 3,\"bad, by far\"\n",
        "id\tBoard\tremark\n1\t[1, 3, 0, 2]\ttry 2 again\n2\t[0, 1, 2, 3]\t\n",
        "q0,q1,q2,q3,cost\n1,3,0,2,0,\n,,,,\n\n0,1,2,3,6,\n",
        "start,remark\n2413,from the book\n1234,diagonal\n",
    ] {
        assert_eq!(read(Reader::new(), table), both, "{table}");
    }
    let damaged = "q0,q1,q2,q3,remark\n1,3,0,2,good\n0,one,2,3,from the book\n";
    let error = Reader::new().boards(damaged).find_map(Result::err).unwrap();
    assert_eq!(error.to_string(), "line 3: expected a row number, found `one`");
}

#[test]
fn remarks_beside_boards_need_no_heading() {
    let both = read(Reader::new(), "[1, 3, 0, 2]\n[3, 3, 1, 0]");
    for table in [
        "1,3,0,2,first\n3,3,1,0,hard one\n",
        "1,3,0,2\n3,3,1,0,hard one\n",
        "1,3,0,2,\n3,3,1,0,hard one\n",
        "1,3,0,2,good; very\n3,3,1,0,2nd try\n",
        "My starts\n1;3;0;2;first, by far\n3;3;1;0;x\n",
        "first\t1\t3\t0\t2\nhard one\t3\t3\t1\t0\n",
        "A,B,C,D,note\n1,3,0,2,first\n3,3,1,0,7\n",
        "id,a,b,c,d,note\n1,1,3,0,2,first\n2,3,3,1,0,\n",
        // These values begin or end with an entry of the board.
        "1,3,0,2 # first\n3,3,1,0 # hard one\n",
    ] {
        assert_eq!(read(Reader::new(), table), both, "{table}");
    }
    for (boards, lists) in [
        ("Start: 4,1,3,0,2\nStart: 4,3,3,1,0", "[4, 1, 3, 0, 2]\n[4, 3, 3, 1, 0]"),
        ("1,3,0,2,ok\n3,3,1,0,ok\n\n1,3,0,2,4", "[1, 3, 0, 2]\n[3, 3, 1, 0]\n[1, 3, 0, 2, 4]"),
    ] {
        assert_eq!(read(Reader::new(), boards), read(Reader::new(), lists), "{boards}");
    }
    for (damaged, line) in [
        ("1,3,0,2,one", 1),
        ("1,3,0,2,4\n3,3,1,0,one", 2),
        ("1,3,0,2,one\n3,3,1,0,4", 1),
        ("1,3,0,2,good\n3,one,1,0,bad", 2),
    ] {
        let error = Reader::new().boards(damaged).find_map(Result::err).unwrap();
        assert_eq!(error.to_string(), format!("line {line}: expected a row number, found `one`"));
    }
}

#[test]
fn a_row_under_a_heading_is_no_heading() {
    let diagonal = "0,1,2,3,4,5,6,7";
    let zeros = "0,0,0,0,0,0,0,0";
    let solution = "2,4,7,3,0,6,1,5";
    for rows in [[diagonal, zeros], [zeros, diagonal], [diagonal, solution]] {
        let lists = rows.map(|row| format!("[{row}]\n")).concat();
        for heading in ["q0,q1,q2,q3,q4,q5,q6,q7", "A,B,C,D,E,F,G,H"] {
            for remark in ["", ",note"] {
                let lines = [heading, rows[0], rows[1]].map(|line| format!("{line}{remark}\n"));
                let table = lines.concat();
                assert_eq!(read(Reader::new(), &table), read(Reader::new(), &lists), "{table}");
            }
        }
    }
    let matrix = "A,B,C,D\n0,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0\n";
    assert_eq!(read(Reader::new(), matrix), "[1, 3, 0, 2]");
}

#[test]
fn a_quoted_remark_may_have_several_lines() {
    let both = read(Reader::new(), "[1, 3, 0, 2]\n[3, 3, 1, 0]");
    for table in [
        "q0,q1,q2,q3,note\n1,3,0,2,\"from the\nbook\"\n3,3,1,0,ok\n",
        "q0,q1,q2,q3,note\r\n1,3,0,2,\"not \"\"this\"\":\r\n\r\n2,0,3,1,\r\n\"\r\n3,3,1,0,ok\r\n",
        "note,start\n\"from the\nbook\",1 3 0 2\nok,3 3 1 0\n",
        "1,3,0,2,\"from the\nbook\"\n3,3,1,0,\"and\nmine\"",
        // A stray quote hides no row.
        "q0,q1,q2,q3,note\n1,3,0,2,5\" wide\n3,3,1,0,6\"\n",
        "q0,q1,q2,q3,note\n1,3,0,2,\"open\n3,3,1,0,\"closed\"\n",
    ] {
        assert_eq!(read(Reader::new(), table), both, "{table}");
    }
}
