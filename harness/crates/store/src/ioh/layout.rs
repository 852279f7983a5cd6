//! Sorts combinations into IOHprofiler's algorithms, functions and dimensions, and names their
//! files.

use std::collections::{BTreeMap, HashMap};

use nqueens_board::{Problem, Rules};
use nqueens_plan::CombinationProblem;
use nqueens_sweep::counted::Counted;
use nqueens_sweep::state::State;

/// The plain problem's name and number. IOHprofiler's own `NQueens`, F23, is another function: of
/// a bit for each square, with a penalty.
const PLAIN: &str = "QueenPairs";
const PLAIN_ID: usize = 8000;
/// How many characters of a setting or of a function's name go into the name of a file. Windows
/// limits the length of a whole path.
const MAX_NAME: usize = 60;

/// One setting of an algorithm on one function.
pub(super) struct DataSet<'a> {
    pub(super) folder: String,
    pub(super) config: &'a str,
    pub(super) label: &'a str,
    pub(super) function_id: usize,
    pub(super) function_name: String,
    pub(super) scenarios: Vec<Scenario<'a>>,
}

/// A combination, whose dimension is its number of queens.
pub(super) struct Scenario<'a> {
    /// Its place in the plan.
    pub(super) combination: usize,
    pub(super) problem: &'a Problem,
}

impl DataSet<'_> {
    pub(super) fn index_file(&self) -> String {
        format!("IOHprofiler_f{}_{}.json", self.function_id, portable(&self.function_name))
    }

    pub(super) fn data_file(&self, scenario: &Scenario<'_>) -> String {
        let id = self.function_id;
        let name = portable(&self.function_name);
        format!("data_f{id}_{name}/IOHprofiler_f{id}_DIM{}.dat", scenario.problem.queens())
    }
}

/// Every combination that has any trials and counts its evaluations. Settings and functions
/// are numbered in the plan's order.
pub(super) fn data_sets(state: &State) -> impl Iterator<Item = DataSet<'_>> {
    let mut settings = HashMap::new();
    let mut functions = HashMap::from([(PLAIN.to_owned(), 0)]);
    let mut sets = BTreeMap::new();
    for (index, (combination, progress)) in state.combinations().enumerate() {
        let function_name = function_name(&combination.problem);
        let setting = number(&mut settings, combination.config.clone());
        let function = number(&mut functions, function_name.clone());
        let trials =
            state.shard.share_len(progress.first()..progress.unbroken_end(), combination.id());
        if trials == 0 || !Counted::new(combination, &progress.tally().totals()).evaluations {
            continue;
        }
        let set = sets.entry((setting, function)).or_insert_with(|| DataSet {
            folder: format!("{}-{}", setting + 1, portable(&combination.config)),
            config: &combination.config,
            label: &combination.label,
            function_id: PLAIN_ID + function,
            function_name,
            scenarios: Vec::new(),
        });
        set.scenarios.push(Scenario { combination: index, problem: combination.problem.board() });
    }
    sets.into_values()
}

/// The number of `name`. A new name gets the next one.
fn number(known: &mut HashMap<String, usize>, name: String) -> usize {
    let next = known.len();
    *known.entry(name).or_insert(next)
}

/// All that tells a problem from the others of its sweep, but for the side of a full square board.
fn function_name(problem: &CombinationProblem) -> String {
    let board = problem.board();
    let size = board.size();
    let mut words = vec![PLAIN.to_owned()];
    if !size.is_square() || board.queens() != size.rows() {
        words.push(size.to_string());
    }
    if board.rules() != Rules::Classic {
        words.push(board.rules().to_string());
    }
    if let Some(name) = problem.instance_name() {
        words.push(name.to_owned());
    }
    if let Some(draw) = problem.draw() {
        words.push(draw.to_string());
    }
    words.join(" ")
}

/// A part of a file's name that any system takes. The number beside it keeps it distinct.
fn portable(name: &str) -> String {
    let mut safe = String::new();
    for character in name.chars().take(MAX_NAME) {
        let is_safe = character.is_ascii_alphanumeric() || "-=.".contains(character);
        safe.push(if is_safe { character } else { '_' });
    }
    // Windows drops a dot at the end of a name.
    safe.trim_end_matches('.').to_owned()
}
