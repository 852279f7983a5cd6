//! Adds up trials one by one, and verifies what each of them says.

use nqueens_board::{BoardView, Problem, Square};
use nqueens_mistakes::Inspection;
use nqueens_sweep::dependence::Dependence;

use crate::cost_unit::CostUnit;
use crate::measures::Measure;
use crate::steps::StepCounts;
use crate::trials::Trials;

/// From this many queens on there are 40 solutions or more, so a few equal trials are no accident.
const MANY_SOLUTIONS_FROM: u32 = 7;
const EQUAL_TRIALS_NEEDED: u64 = 5;
/// More are needed on a smaller board, or where the trials have only their counts to be equal in.
const EQUAL_TRIALS_NEEDED_IF_ALIKE: u64 = 20;

/// The board that a trial ended with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FinalBoard {
    Missing,
    /// It has too few queens or too many, or one that is off the board.
    Incomplete,
    /// It has every queen, but not one in each column or in each row.
    Scattered {
        is_solution: bool,
    },
    /// It has the row of each column's queen.
    ByColumn {
        is_solution: bool,
        queens: Vec<u32>,
        inspection: Inspection,
    },
}

impl FinalBoard {
    pub(crate) fn new(problem: &Problem, board: BoardView<'_>) -> Self {
        if board.squares().len() != problem.queens() as usize {
            return Self::Incomplete;
        }
        let is_solution = problem.is_solved_by(board);
        let strip = problem.strip();
        // A program may keep a queen in each row, and move it along that row.
        let transposed = || {
            if !board.size().is_square() {
                return None;
            }
            let squares: Vec<Square> =
                board.squares().map(|queen| Square::new(queen.column, queen.row)).collect();
            strip.queens_of(BoardView::anywhere(board.size(), &squares))
        };
        match strip.queens_of(board).or_else(transposed) {
            Some(queens) => Self::ByColumn {
                is_solution,
                inspection: Inspection::of(strip.rows(), &queens),
                queens,
            },
            None => Self::Scattered { is_solution },
        }
    }

    pub(crate) fn is_solution(&self) -> bool {
        matches!(
            self,
            Self::Scattered { is_solution: true } | Self::ByColumn { is_solution: true, .. }
        )
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self, Self::Scattered { .. } | Self::ByColumn { .. })
    }

    pub(crate) fn inspection(&self) -> Option<Inspection> {
        match self {
            Self::ByColumn { inspection, .. } => Some(*inspection),
            _ => None,
        }
    }
}

/// What is known of one trial.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Among the trials of its file or program, from 1.
    pub(crate) number: u64,
    /// Whether it says that it found a solution.
    pub(crate) claim: Option<bool>,
    /// The cost that it states for its board.
    pub(crate) cost: Option<u64>,
    pub(crate) board: FinalBoard,
    pub(crate) steps: Option<u64>,
    pub(crate) restarts: Option<u64>,
    pub(crate) seconds: Option<f64>,
}

impl Record {
    fn repeats(&self, other: &Self) -> bool {
        self.claim == other.claim
            && self.cost == other.cost
            && self.steps == other.steps
            && self.restarts == other.restarts
            && self.board == other.board
    }
}

/// Trials that are being added up.
pub(crate) struct Tally<'a> {
    problem: &'a Problem,
    trials: Trials,
    steps: StepCounts,
    full_boards: u64,
    timed_trials: u64,
    seconds: f64,
    /// The first trial, for as long as every other is the same.
    only_trial: Option<Record>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(problem: &'a Problem, cost_unit: CostUnit) -> Self {
        let trials = Trials { cost_unit, ..Trials::new(problem.size()) };
        Self {
            problem,
            trials,
            steps: StepCounts::default(),
            full_boards: 0,
            timed_trials: 0,
            seconds: 0.0,
            only_trial: None,
        }
    }

    /// Whether the trial says that it is solved. If it has no claim, its cost says it, or else its
    /// board.
    pub(crate) fn is_claimed(&self, record: &Record) -> bool {
        record.claim.or(self.has_cost_of_solution(record)).unwrap_or(record.board.is_solution())
    }

    fn has_cost_of_solution(&self, record: &Record) -> Option<bool> {
        Some(record.cost? == self.trials.cost_unit.of_a_solution(self.problem.queens()))
    }

    pub(crate) fn add(&mut self, record: &Record) {
        let is_claimed = self.is_claimed(record);
        self.verify(record, is_claimed);
        self.trials.measures.record(is_claimed, None, record.restarts);
        if let Some(steps) = record.steps {
            self.steps.record(is_claimed, steps);
        }
        if let Some(seconds) = record.seconds {
            self.timed_trials += 1;
            self.seconds += seconds;
        }
        self.full_boards += u64::from(record.board.is_full());
        if let FinalBoard::ByColumn { is_solution, queens, inspection } = &record.board {
            self.trials.evidence.add(self.problem.strip().rows(), queens, inspection, is_claimed);
            if !is_claimed && !is_solution {
                self.trials.measures[Measure::FinalCost].record(inspection.cost());
            }
        }
        if self.trials.measures.trial_count() == 1 {
            self.only_trial = Some(record.clone());
        }
        self.only_trial.take_if(|first| !record.repeats(first));
    }

    fn verify(&mut self, record: &Record, is_claimed: bool) {
        let has_board = record.board != FinalBoard::Missing;
        let is_solution = if has_board {
            Some(record.board.is_solution())
        } else {
            self.has_cost_of_solution(record)
        };
        let claims = &mut self.trials.claims;
        match (is_claimed, is_solution) {
            (true, Some(true)) => claims.verified += u64::from(has_board),
            (true, Some(false)) => claims.false_claims.push(record.number),
            (false, Some(true)) => claims.unclaimed_solutions.push(record.number),
            _ => {}
        }
        if let Some(stated) = record.cost
            && let Some(board) = record.board.inspection()
            && stated != self.trials.cost_unit.of(&board, self.problem.queens())
        {
            claims.wrong_costs.push(record.number);
        }
    }

    pub(crate) fn has_full_board(&self) -> bool {
        self.full_boards > 0
    }

    pub(crate) fn finish(mut self) -> Trials {
        self.trials.evaluations_per_step =
            self.steps.add_to(&mut self.trials.measures, self.problem.strip());
        // More digits would only show the noise of the clock.
        let mean = (self.timed_trials > 0).then(|| self.seconds / self.timed_trials as f64);
        self.trials.seconds = mean.and_then(|mean| format!("{mean:.2e}").parse().ok());
        if self.are_all_the_same() {
            self.trials.dependence = Some(Dependence::Identical);
        } else if self.trials.evidence.has_streaks(self.problem.queens()) {
            self.trials.dependence = Some(Dependence::Streaks);
        }
        self.trials
    }

    /// Whether the trials are all equal, and too many to be equal by chance.
    fn are_all_the_same(&self) -> bool {
        let Some(trial) = &self.only_trial else { return false };
        let queens = self.problem.queens();
        let has_board = matches!(trial.board, FinalBoard::ByColumn { .. });
        // Failed trials all have the same steps if they all met a limit, and that shows nothing.
        let has_telling_steps =
            trial.steps.is_some_and(|steps| self.is_claimed(trial) || steps < u64::from(queens));
        if queens < 4 || !(has_board || has_telling_steps) {
            return false;
        }
        let needed = if has_board && queens >= MANY_SOLUTIONS_FROM {
            EQUAL_TRIALS_NEEDED
        } else {
            EQUAL_TRIALS_NEEDED_IF_ALIKE
        };
        self.trials.measures.trial_count() >= needed
    }
}
