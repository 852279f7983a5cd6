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
fn errors_give_the_line_and_the_cause() {
    let cases = [
        ("", "line 1: the size is missing; add a line such as `letting n = 8`"),
        ("n = 4", "line 1: expected a statement such as `letting n = 8`, found `n`"),
        ("letting n = four", "line 1: expected a whole number, found `four`"),
        ("letting n = 4\nletting n = 5", "line 2: `n` is given twice"),
        (
            "letting n = 4\nletting block = []",
            "line 2: expected `n`, `blocks` or `init`, found `block`",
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
        ("letting n = 4\nletting init = [[1,1]]\n[2,3]", "line 3: expected `letting`, found `2`"),
    ];
    for (text, error) in cases {
        assert_eq!(read_instance(text).unwrap_err().to_string(), error);
    }
}
