//! Boards as programs print them.

/// The row of each column's queen.
pub(crate) type Rows = [usize];

/// A way to print a board, counting from a base.
pub(crate) struct Layout {
    pub(crate) name: &'static str,
    pub(crate) print: fn(&Rows, usize) -> String,
}

pub(crate) fn join<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn list(rows: &Rows, base: usize, between: &str) -> String {
    join(rows.iter().map(|row| row + base), between)
}

/// `pattern` for each queen, with its row for `R` and its column for `C`.
fn queens(rows: &Rows, base: usize, pattern: &str, between: &str) -> String {
    let queen = |(row, column): (&usize, usize)| {
        pattern.replace('R', &(row + base).to_string()).replace('C', &column.to_string())
    };
    join(rows.iter().zip(base..).map(queen), between)
}

/// What `mark` gives for each square, from its row, its column and whether it has a queen.
fn squares(rows: &Rows, between: [&str; 2], mark: impl Fn(usize, usize, bool) -> String) -> String {
    let all = || 0..rows.len();
    let line = |row| join(all().map(|column| mark(row, column, rows[column] == row)), between[0]);
    join(all().map(line), between[1])
}

fn grid(rows: &Rows, marks: [&str; 2], between: [&str; 2]) -> String {
    squares(rows, between, |_, _, is_queen| marks[usize::from(is_queen)].to_owned())
}

fn numbered(rows: &Rows, empty: &str, between: [&str; 2], number: fn(usize) -> usize) -> String {
    squares(
        rows,
        between,
        |_, at, is_queen| if is_queen { number(at).to_string() } else { empty.to_owned() },
    )
}

fn literals(rows: &Rows, between: [&str; 2]) -> String {
    squares(rows, between, |row, column, is_queen| {
        format!("{}{}", if is_queen { "" } else { "-" }, row * rows.len() + column + 1)
    })
}

fn fen(rows: &Rows) -> String {
    let run = |empty: &str| if empty.is_empty() { String::new() } else { empty.len().to_string() };
    join(
        grid(rows, [".", "Q"], ["", "/"])
            .split('/')
            .map(|rank| join(rank.split('Q').map(run), "Q")),
        "/",
    )
}

macro_rules! layouts {
    ($rows:ident, $base:ident; $($name:literal => $text:expr,)*) => {
        &[$(Layout { name: $name, print: |$rows, #[allow(unused_variables)] $base| $text }),*]
    };
}

pub(crate) const LAYOUTS: &[Layout] = layouts! { rows, base;
    "spaces" => list(rows, base, " "),
    "commas" => list(rows, base, ","),
    "tabs" => list(rows, base, "\t"),
    "column" => list(rows, base, "\n"),
    "Python" => format!("[{}]", list(rows, base, ", ")),
    "NumPy" => format!("[{}]", list(rows, base, " ")),
    "assignment" => format!("q = [{}];", list(rows, base, ", ")),
    "R" => format!("[1] {}", list(rows, base, " ")),
    "JSON key" => format!("{{\"n\": {}, \"answer\": [{}]}}", rows.len(), list(rows, base, ", ")),
    "CSV value" => format!("3,10,0.5,\"[{}]\"", list(rows, base, ", ")),
    "bare CSV value" => format!("3,10,{}", list(rows, base, " ")),
    "pair lines" => queens(rows, base, "R C", "\n"),
    "sized pair lines" => format!("{0} {0}\n{1}", rows.len(), queens(rows, base, "R C", "\n")),
    "named columns" => format!("run,{},cost\n7,{},3", queens(rows, 0, "qC", ","), list(rows, base, ",")),
    "pandas index" => format!(",{}\n0,{}", queens(rows, 0, "C", ","), list(rows, base, ",")),
    "Series" => format!("{}\ndtype: int64", queens(rows, 0, "C    R", "\n")),
    "tuples" => format!("[{}]", queens(rows, base, "(R, C)", ", ")),
    "flat pairs" => queens(rows, base, "R C", " "),
    "mapping" => format!("{{{}}}", queens(rows, base, "C: R", ", ")),
    "Prolog" => format!("S = [{}]", queens(rows, base, "C/R", ", ")),
    "Prolog dashes" => format!("[{}]", queens(rows, base, "C-R", ",")),
    "facts" => queens(rows, base, "queen(R,C).", " "),
    "atoms" => queens(rows, base, "queen(R,C)", " "),
    "words" => queens(rows, base, "row: R, col: C", "\n"),
    "sentences" => queens(rows, base, "Queen in column C is on row R", "\n"),
    "numbered sentences" => queens(rows, base, "Queen C: row R, column C", "\n"),
    "Z3" => format!("[{}]", queens(rows, base, "Q_C = R", ",\n ")),
    "SMT" => queens(rows, base, "(define-fun qC () Int\n  R)", "\n"),
    "SMT values" => format!("({})", queens(rows, base, "(qC R)", "\n ")),
    "names from 0" => join(rows.iter().zip(0..).map(|(row, at)| format!("Q_{at} = {}", row + 1)), ", "),
    "subscripts" => queens(rows, base, "q[C] = R", "\n"),
    "switches" => squares(rows, ["\n"; 2], |row, column, is_queen| format!("x_{}_{} = {}.0", row + base, column + base, u8::from(is_queen))),
    "JSON records" => format!("[{}]", queens(rows, base, "{\"col\": C, \"row\": R}", ",\n")),
    "dots" => grid(rows, [".", "Q"], [" ", "\n"]),
    "tight dots" => grid(rows, [".", "Q"], ["", "\n"]),
    "python-chess" => grid(rows, ["⭘", "♕"], [" ", "\n"]),
    "matrix" => grid(rows, ["0", "1"], [" ", "\n"]),
    "tight matrix" => grid(rows, ["0", "1"], ["", "\n"]),
    "floats" => grid(rows, ["-0.0", "0.9999999"], ["  ", "\n"]),
    "nested" => format!("[[{}]]", grid(rows, ["0", "1"], [", ", "], // a row\n ["])),
    "MiniZinc" => format!("q = \n[| {}\n |];", grid(rows, ["false", "true"], [", ", "\n | "])),
    "array2d" => format!("q = array2d(1..{0}, 1..{0}, [{1}]);", rows.len(), grid(rows, ["0", "1"], [", "; 2])),
    "flat matrix" => grid(rows, ["0", "1"], [" "; 2]),
    "flat string" => grid(rows, [".", "Q"], [""; 2]),
    "Java" => format!("[[{}]]", grid(rows, [".", "Q"], ["", ", "])),
    "weights" => numbered(rows, "0", [",", "\n"], |at| 2 + at * at % 3),
    "heavy weights" => numbered(rows, "", [",", "\n"], |at| 20 - at * at % 13),
    "numbered queens" => format!("[{}]", numbered(rows, "0", [", ", "]\n["], |at| at + 1)),
    "chequered" => squares(rows, ["", "\n"], |row, column, is_queen| (if is_queen { "Q" } else { [".", " "][(row + column) % 2] }).to_owned()),
    "MiniSat" => format!("SAT\n{} 0", literals(rows, [" "; 2])),
    "DIMACS" => format!("s SATISFIABLE\nv {} 0", literals(rows, [" ", "\nv "])),
    "PGN" => format!("[SetUp \"1\"]\n[FEN \"{} w - - 0 1\"]\n\n*", fen(rows)),
    "Board()" => format!("Board('{} w - - 0 1')", fen(rows)),
};

/// What may stand above the boards. `N` is their size, and `K` how many there are.
pub(crate) const ABOVE: &[&str] = &[
    "",
    "Solving for N queens\n",
    "Result:\n\n",
    "N\n",
    "K\n",
    "K\n\n",
    "N N\n",
    "n = N\n",
    "N\nK\n\n",
    "# NxN\n",
];
/// What may stand below them.
pub(crate) const BELOW: &[&str] = &[
    "",
    "\n",
    "\nK",
    "\n0.0",
    "\n\ncost: 3\n",
    "\nK solutions",
    "\n0\n0.013\n",
    "\n----------\n",
    "\n\n724",
    "\n\nK",
    "\n\n0",
];
