//! Tells a series of measurements from a board.
//!
//! A program may print the cost of each step after its answer. Now and then that list has n entries
//! by chance, and it must not be taken for the last board, whether whole or damaged.

use nqueens_board::{Reading, Rules};

use super::no_board::NoBoard;

/// A label with one of these words, or with its plural, names a series.
const MEASURES: &[&str] = &[
    "attack",
    "conflict",
    "cost",
    "energy",
    "energies",
    "evaluation",
    "fitness",
    "fitnesses",
    "h",
    "heuristic",
    "history",
    "restart",
    "score",
    "second",
    "steps",
    "temperature",
    "time",
];

/// A label with one of these names a board, whatever else it says.
const BOARDS: &[&str] = &[
    "board",
    "chromosome",
    "column",
    "configuration",
    "individual",
    "placement",
    "position",
    "queen",
    "row",
    "solution",
    "state",
];

/// Whether `line`, which was read as `board`, is really a series.
pub(super) fn is_series(line: &str, board: &Result<Reading, NoBoard>) -> bool {
    let start = line.find(|character: char| character.is_ascii_digit()).unwrap_or(line.len());
    // In `cost 3: [0, 1, 2, 2]` the measure has its own value, so what follows is not one list.
    let (label, list) = line.split_at(start);
    let Some(numbers) = numbers_of(list) else { return false };
    if has_word(label, BOARDS) {
        return false;
    }
    match board {
        // A label such as `min-conflicts:` may stand before a solution. No series is one by chance.
        Ok(board) => has_word(label, MEASURES) && board.placement().view().cost(Rules::Classic) > 0,
        Err(_) => {
            // The cost of a hill climber only goes down, and its fitness only goes up.
            let is_monotone = numbers.is_sorted() || numbers.iter().rev().is_sorted();
            has_word(label, MEASURES) || (is_monotone && !is_cut_short(line))
        }
    }
}

/// Whether `line` is one list, with a label that names a measure and no board.
pub(super) fn is_labelled_as_series(line: &str) -> bool {
    let Some(start) = line.find(|character: char| character.is_ascii_digit()) else { return false };
    let (label, list) = line.split_at(start);
    label.contains(char::is_alphabetic)
        && numbers_of(list).is_some_and(|numbers| numbers.len() > 2)
        && has_word(label, MEASURES)
        && !has_word(label, BOARDS)
}

/// The entries of `list`, if it is one list and has nothing else.
fn numbers_of(list: &str) -> Option<Vec<f64>> {
    let entries = list.trim_end().trim_end_matches([']', ')', '}']).split([',', ' ', '\t']);
    let mut numbers = Vec::new();
    for entry in entries.filter(|entry| !entry.is_empty()) {
        numbers.push(entry.parse().ok()?);
    }
    // The rows of a grid have only 0 and 1.
    let is_row_of_grid = numbers.iter().all(|&number| number == 0.0 || number == 1.0);
    (!is_row_of_grid).then_some(numbers)
}

fn is_cut_short(line: &str) -> bool {
    line.contains('[') && !line.contains(']')
}

fn has_word(label: &str, words: &[&str]) -> bool {
    let label = label.to_ascii_lowercase();
    label.split(|character: char| !character.is_alphabetic()).any(|word| {
        words.contains(&word) || word.strip_suffix('s').is_some_and(|one| words.contains(&one))
    })
}
