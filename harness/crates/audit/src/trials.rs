//! What an audit knows about the trials of one program on one board.
//!
//! A file can have millions of trials, so only their distributions and their faults are kept.

use nqueens_board::Size;
use nqueens_sweep::dependence::Dependence;
use nqueens_text::Error;
use serde::Serialize;

use crate::cost_unit::CostUnit;
use crate::evidence::Evidence;
use crate::kind::Kind;
use crate::measures::Measures;
use crate::printed::Printed;

/// The most trials in an audit. A file of 128 MiB can hardly hold more.
pub const MAX_TRIALS: u64 = 10_000_000;

/// Trials of one program on one board, for an [`Audit`](crate::Audit).
#[derive(Debug)]
pub struct Trials {
    /// The name of the file or of the program that they come from.
    pub source: Option<String>,
    /// What the file calls their algorithm.
    pub(crate) algorithm: Option<String>,
    /// Whether the file has trials of other algorithms too.
    pub(crate) is_one_of_several: bool,
    pub(crate) size: Size,
    pub(crate) measures: Measures,
    /// Set where only a rate and some means are known.
    pub(crate) printed: Option<Printed>,
    pub(crate) claims: Claims,
    pub(crate) cost_unit: CostUnit,
    pub(crate) evidence: Evidence,
    /// Whether the boards are said to be the best of each trial, which need not be the last.
    pub(crate) boards_are_best: bool,
    /// Set where the steps were worked out from evaluations, of which one scan has this many.
    pub(crate) evaluations_per_step: Option<u64>,
    pub(crate) steps_may_be_evaluations: bool,
    /// Set where the trials repeat each other.
    pub dependence: Option<Dependence>,
    /// The mean time of a trial.
    pub(crate) seconds: Option<f64>,
    pub(crate) is_program: bool,
    pub(crate) crashes: u64,
    /// Whether a program was given up, because too many of its trials did not end.
    pub(crate) hangs: bool,
    /// Why a program could not be run any further.
    pub failure: Option<Error>,
    /// Each role that has a column, with the name of that column.
    pub(crate) columns: Vec<(&'static str, String)>,
    /// Whole sentences.
    pub(crate) warnings: Vec<String>,
}

/// How the boards and the costs agree with what their rows say.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Claims {
    /// How many rows say solved, and have a solution.
    pub(crate) verified: u64,
    /// The rows that say solved, and have a board that is not a solution.
    pub(crate) false_claims: Vec<u64>,
    /// The rows that say failed, and have a solution.
    pub(crate) unclaimed_solutions: Vec<u64>,
    /// The rows that state a cost that their board does not have.
    pub(crate) wrong_costs: Vec<u64>,
}

impl Trials {
    /// No trials yet.
    pub(crate) fn new(size: Size) -> Self {
        Self {
            source: None,
            algorithm: None,
            is_one_of_several: false,
            size,
            measures: Measures::default(),
            printed: None,
            claims: Claims::default(),
            cost_unit: CostUnit::default(),
            evidence: Evidence::default(),
            boards_are_best: false,
            evaluations_per_step: None,
            steps_may_be_evaluations: false,
            dependence: None,
            seconds: None,
            is_program: false,
            crashes: 0,
            hangs: false,
            failure: None,
            columns: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// What a table calls them. The `source` is left out if all its rows have the same one.
    pub fn name(&self, has_other_sources: bool) -> String {
        let source = self.source.as_deref().unwrap_or("trials");
        match &self.algorithm {
            Some(algorithm) if !has_other_sources => algorithm.clone(),
            Some(algorithm) if self.is_one_of_several => format!("{source}: {algorithm}"),
            _ => source.to_owned(),
        }
    }

    /// Whether the few boards that a move improves may be ones that the climber never stood on. A
    /// program that keeps the best board that it has evaluated keeps the first of some equal ones,
    /// and it may then move to another of them. So if the column of boards has `best` in its name,
    /// a move may improve up to a fifth of the failed boards. But not if those moves are all on one
    /// line, which is the mark of a mistake.
    pub(crate) fn may_keep_other_ties(&self) -> bool {
        let Evidence { improvable, in_failures, improvable_in_row, improvable_in_column, .. } =
            &self.evidence;
        let in_one_line = improvable_in_row.values().chain(improvable_in_column.values()).max();
        /// Fewer boards than this may share a line by chance.
        const FEWEST_IN_ONE_LINE: u64 = 5;
        let is_one_line = *improvable >= FEWEST_IN_ONE_LINE && in_one_line == Some(improvable);
        self.boards_are_best
            && *improvable > 0
            && 5 * improvable <= in_failures.boards
            && !is_one_line
    }

    /// The kind of search, as the name of the algorithm or else of the file says.
    pub(crate) fn kind(&self) -> Kind {
        let file_name = self.source.as_deref().and_then(|source| source.rsplit(['/', '\\']).next());
        let of_file = file_name.map(Kind::named).unwrap_or_default();
        let Some(algorithm) = &self.algorithm else { return of_file };
        // A name such as `max_steps=500` leaves open what the search is.
        let has_only_parameters =
            algorithm.split(", ").all(|part| part.contains('=') && !part.contains(':'));
        if has_only_parameters && of_file.is_other_search() {
            of_file
        } else {
            Kind::named(algorithm)
        }
    }
}
