//! CSPLib parameter files.

use nqueens_board::{Square, read_instance};

#[test]
fn blocks_count_from_one_and_fixed_queens_from_zero() {
    let texts = [
        "letting n = 5\nletting blocks = [[1,2],\n[5,5],\n]\nletting init = [[1,2]]",
        "\u{feff}language ESSENCE' 1.0\r\n$ letting n = 9\r\nletting init be [ [1, 2] ] $ one\r\nLetting N=5\r\nletting blocks=[[5,5],[1,2],[1,2]]\r\n",
    ];
    for text in texts {
        let problem = read_instance(text).unwrap();
        assert_eq!(problem.to_string(), "5 queens on 5x5, 1 fixed, 2 blocked");
        assert_eq!(problem.blocked(), [Square::new(0, 1), Square::new(4, 4)]);
        assert_eq!(problem.fixed(), [Square::new(1, 2)]);
    }
    assert!(!read_instance("letting n = 5\nletting blocks = []").unwrap().is_constrained());
}

#[test]
fn diagonals_are_sums_and_shifted_differences() {
    let problem = read_instance("n =  6\nnumdiags =  2\ndiags =  [[4, 1],\n  [7, 0]]\n").unwrap();
    let blocked: Vec<_> = problem.blocked().iter().map(|at| (at.row, at.column)).collect();
    assert_eq!(blocked, [(2, 0), (4, 0), (3, 1), (2, 2), (4, 2), (1, 3), (5, 3), (0, 4)]);
    for (index, kind) in (0..=8).flat_map(|index| [(index, 0), (index, 1)]) {
        let squares = (0..5).flat_map(|column| (0..5).map(move |row| Square::new(row, column)));
        let expected =
            squares.filter(|at| [at.row + 4 - at.column, at.row + at.column][kind] == index);
        let problem = read_instance(&format!("n = 5; diags = [[{index}, {kind}]];")).unwrap();
        assert_eq!(problem.blocked(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    let cases = [
        ("", "line 1: the size is missing. Add a line such as `letting n = 8`"),
        ("n: 4", "line 1: expected a statement such as `letting n = 8`, found `n: 4`"),
        ("letting n = four", "line 1: expected a whole number, found `four`"),
        ("letting n = 4\nletting n = 5", "line 2: `n` is given twice"),
        (
            "letting n = 4\nletting block = []",
            "line 2: expected `n`, `blocks`, `init`, `numdiags` or `diags`, found `block`",
        ),
        (
            "letting n = 4\nletting blocks = [[1,1],\n[0,1]]",
            "line 3: `[0,1]` is off the board: this list counts from 1 to 4",
        ),
        (
            "letting n = 4\nletting init = [[4,1]]",
            "line 2: `[4,1]` is off the board: this list counts from 0 to 3",
        ),
        (
            "letting n = 4\nletting init = [[1,1,1]]",
            "line 2: expected a row and a column, found `[1,1,1]`",
        ),
        (
            "letting n = 4\nletting init = [[1,1],",
            "line 2: a bracket opens here and is never closed",
        ),
        (
            "letting n = 4\nletting init = [[1,1]]\n[2,3]",
            "line 3: expected a statement such as `letting n = 8`, found `2,3]`",
        ),
        (
            "n = 4\ndiags = [[7, 1]]",
            "line 2: `[7, 1]` is off the board: diagonals count from 0 to 6",
        ),
        (
            "n = 4\ndiags = [[1, 2]]",
            "line 2: expected a diagonal, and 1 for a sum or 0 for a difference, found `[1, 2]`",
        ),
        (
            "n = 4\nnumdiags = 1\ndiags = [[1, 1], [2, 0]]",
            "line 2: `numdiags` is 1, but `diags` lists 2. Correct the number or the list",
        ),
        (
            "n = 4\nnumdiags = 1",
            "line 2: `numdiags` is 1, but `diags` lists 0. Correct the number or the list",
        ),
        (
            "n = 1e9\ndiags = [[999999999, 0]]",
            "line 2: these diagonals have 1000000000 squares, and the limit is 16777216. List fewer diagonals",
        ),
    ];
    for (text, error) in cases {
        assert_eq!(read_instance(text).unwrap_err().to_string(), error);
    }
}
