//! A program as a solver.
//!
//! The program is trusted with nothing but its counts. Its board is verified and given a cost here,
//! and that decides how the trial ended.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use nqueens_board::{BoardView, Placement, Problem, Square};
use nqueens_formulations::{Formulation, Model};
use nqueens_model::{Domain, Moves};
use nqueens_registry::Value;
use nqueens_search::{
    Answer, Budget, Counts, Event, Observer, Reported, Run, RunError, Runner, Seed, Solver,
    SolverError, Stop, Trial, Unobserved,
};

use crate::by_model::ByModel;
use crate::command::CommandTemplate;
use crate::notes::{Notes, TrialDetails};
use crate::one_shot::OneShot;
use crate::output::Statement;
use crate::question::{AskError, Asker, Outcome, Question, Response};
use crate::resident::{Pool, ResidentAsker};
use crate::supervisor::{Ending, Limit};
use crate::template::Placeholder;

/// The processor time that a program's trial may use, unless the user gives a limit.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// A trial that has run for this long is named, so that the user knows what they are waiting for.
const LONG_TRIAL: Duration = Duration::from_secs(5);

/// The largest board for a program. The list of a larger one is longer than the board reader takes.
const MAX_SIDE: u32 = 10_000_000;

/// No true count is larger, and the sum of the squares of such counts cannot overflow in a tally.
const MAX_COUNT: u64 = 1 << 48;

/// A program with a value for each of its parameters.
pub(crate) struct ProgramSolver {
    /// The setting, as messages name it.
    pub(crate) label: String,
    pub(crate) command: CommandTemplate,
    pub(crate) parameters: BTreeMap<String, Value>,
    /// How the problem is written, for a program that takes a model.
    pub(crate) formulation: Option<Formulation>,
    /// Only a resident program has one.
    pub(crate) pool: Option<Arc<Pool>>,
    pub(crate) notes: Arc<Notes>,
}

impl Solver for ProgramSolver {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        SolverError::require_within(problem, MAX_SIDE)?;
        let takes_start = self.pool.is_some() || self.command.uses(&Placeholder::Start);
        if problem.start().is_some() && !takes_start {
            let reason = match self.formulation {
                Some(_) => "a model has no board to start from. Leave out --start",
                None => {
                    "the program would not be told the start. Put `{start}` in its command \
                     or its input"
                }
            };
            return Err(SolverError::Unsupported(reason.to_owned()));
        }
        let command = self.command.clone();
        let asker: Box<dyn Asker> = match (&self.pool, self.formulation) {
            (Some(pool), _) => Box::new(ResidentAsker { command, pool: Arc::clone(pool) }),
            (None, Some(formulation)) => {
                let model = Model::new(problem, formulation)
                    .map_err(|error| SolverError::Unsupported(error.to_string()))?;
                Box::new(ByModel { command, model })
            }
            (None, None) => Box::new(OneShot(command)),
        };
        let question = Question::new(problem, self.parameters.clone())
            .map_err(|error| SolverError::Unsupported(error.to_string()))?;
        // Other programs have a column for each queen, but a model can be of any problem.
        let takes_model = self.formulation.is_some();
        let domain = (takes_start || !takes_model)
            .then(|| Domain::new(problem, Moves::Shift))
            .transpose()?;
        Ok(Box::new(ProgramRunner {
            combination: format!("{} on {}", self.label, problem.size()),
            problem: problem.clone(),
            starts: domain.filter(|_| takes_start),
            takes_model,
            question,
            asker,
            notes: Arc::clone(&self.notes),
            latest: Latest::default(),
            time: Duration::ZERO,
        }))
    }

    fn default_budget(&self, _problem: &Problem) -> Budget {
        Budget::unlimited().timeout(DEFAULT_TIME_LIMIT)
    }

    fn mark_as_working(&self) {
        self.notes.mark_as_working();
    }
}

struct ProgramRunner {
    combination: String,
    problem: Problem,
    /// It draws the starts, for a program that takes one.
    starts: Option<Domain>,
    takes_model: bool,
    question: Question,
    asker: Box<dyn Asker>,
    notes: Arc<Notes>,
    latest: Latest,
    /// The processor time of all its trials.
    time: Duration,
}

/// What the latest trial left behind.
#[derive(Default)]
struct Latest {
    /// There are none if the program gave no board.
    queens: Vec<Square>,
    has_board: bool,
    has_finished: bool,
    counts: Counts,
    reported: Reported,
}

impl Runner for ProgramRunner {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        self.try_run(seed, budget, observer).unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_run(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Run, RunError> {
        self.fill_in_question(seed, budget);
        let response = self.ask(budget)?;
        self.time += response.time;
        self.latest = Latest::default();
        let stop = match response.outcome {
            Outcome::Answered(statement) => self.judge(statement, budget),
            Outcome::Ended(ending) => stop_of(ending),
        };
        let problem = &self.problem;
        let cost = cost_of_any_board(problem, self.board());
        let mut run = self.latest.counts.finish(problem, stop, self.board(), cost)?;
        run.reported = Some(self.latest.reported);

        // All that can be seen of a program's search is where it ended.
        if let Some(observer) = observer {
            observer.observe(&Event::of_result(&run, self.board()));
        }
        Ok(run)
    }

    fn time_elsewhere(&self) -> Duration {
        self.time
    }

    fn is_program(&self) -> bool {
        true
    }

    fn board(&self) -> BoardView<'_> {
        BoardView::anywhere(self.problem.size(), &self.latest.queens)
    }

    fn answer(&self) -> Answer<'_> {
        match self.latest {
            Latest { has_finished: false, .. } => Answer::Unfinished,
            Latest { has_board: false, .. } => Answer::GaveUp,
            _ => Answer::Best,
        }
    }
}

impl ProgramRunner {
    /// Gives the question its seed and its start. The start is the board that a built-in hill
    /// climber would draw from the same seed.
    fn fill_in_question(&mut self, seed: Seed, budget: &Budget) {
        self.question.seed = seed.get();
        if let Some(starts) = &self.starts {
            let mut trial = Trial::new(&self.problem, seed, budget, Unobserved);
            self.question.start.resize(self.question.n as usize, 0);
            starts.start(&mut trial, &mut self.question.start);
        }
    }

    fn ask(&mut self, budget: &Budget) -> Result<Response, RunError> {
        let Self { combination, problem, question, asker, notes, .. } = self;
        let time_limit = budget.time_limit().unwrap_or(DEFAULT_TIME_LIMIT);
        let is_named = Cell::new(false);
        let is_cancelled = |waited| {
            if waited >= LONG_TRIAL && !is_named.replace(true) {
                notes.record_long_trial(combination, question.seed, time_limit);
            }
            budget.is_cancelled()
        };
        let limit = Limit { time: Some(time_limit), is_cancelled: &is_cancelled };
        let mut response = if budget.is_cancelled() {
            Response::cancelled()
        } else {
            let asked = asker.ask(question, limit);
            asked.map_err(|error| explain(error, &asker.invocation(question).words[0]))?
        };
        // A scheduler that ends a job signals all its processes at once. That is not a crash.
        if budget.is_cancelled() {
            response.outcome = Outcome::Ended(Ending::Cancelled);
        }

        let trial = TrialDetails {
            combination,
            seed: question.seed,
            is_unsolvable: problem.is_known_unsolvable(),
            for_shell: &|| asker.for_shell(question),
        };
        notes.record(&trial, &response).map_err(|reason| RunError::Failed(reason.into()))?;
        Ok(response)
    }

    /// Keeps the board and the counts of an answer, and says how the trial ended.
    fn judge(&mut self, statement: Statement, budget: &Budget) -> Stop {
        let Statement { board, steps, restarts, evaluations, claim, is_unsolvable, .. } = statement;
        let step_limit = budget.step_limit().unwrap_or(MAX_COUNT);
        let evaluation_limit = budget.evaluation_limit().unwrap_or(MAX_COUNT);
        self.latest.counts = Counts {
            steps: steps.unwrap_or(0).min(step_limit),
            restarts: restarts.unwrap_or(0).min(MAX_COUNT),
            evaluations: evaluations.unwrap_or(0).min(evaluation_limit),
        };
        self.latest.reported = Reported {
            steps: steps.is_some(),
            restarts: restarts.is_some(),
            evaluations: evaluations.is_some(),
            claim,
        };
        // A program cannot be stopped at a count, so an answer that took more is not accepted.
        if steps > Some(step_limit) || evaluations > Some(evaluation_limit) {
            return Stop::Budget;
        }
        self.latest.has_finished = true;
        if let Ok(board) = board {
            self.latest.has_board = true;
            self.latest.queens = self.turned_back(&board);
        }
        if self.problem.is_solved_by(self.board()) {
            Stop::Solved
        } else if is_unsolvable {
            Stop::NoSolution
        } else {
            Stop::LocalMinimum
        }
    }

    /// The queens of the program's board, on the problem's own.
    fn turned_back(&self, board: &Placement) -> Vec<Square> {
        // A model is of the problem's own board.
        if self.takes_model {
            return board.squares().to_vec();
        }
        let strip = self.problem.strip();
        board.squares().iter().map(|queen| strip.square(queen.row, queen.column)).collect()
    }
}

fn stop_of(ending: Ending) -> Stop {
    match ending {
        Ending::Exited(_) => Stop::Crashed,
        Ending::OutOfTime | Ending::Asleep => Stop::Timeout,
        Ending::Cancelled => Stop::Cancelled,
    }
}

/// The cost of a board that may not keep to the problem. Each attack costs one. So does each queen
/// too few or too many, each fixed queen that has moved, and each queen on a blocked square. So
/// only a solution has a cost of 0.
pub fn cost_of_any_board(problem: &Problem, board: BoardView<'_>) -> u64 {
    let queens_on = |sorted: &[Square]| {
        board.squares().filter(|queen| sorted.binary_search(queen).is_ok()).count()
    };
    let miscounted = board.squares().len().abs_diff(problem.queens() as usize);
    let moved = problem.fixed().len() - queens_on(problem.fixed());
    board.cost(problem.rules()) + (miscounted + moved + queens_on(problem.blocked())) as u64
}

/// The error that ends the sweep when `program` cannot be asked.
fn explain(error: AskError, program: &str) -> RunError {
    let reason = match error {
        AskError::Start(error) => cannot_start(program, &error),
        AskError::Model(error) => format!(
            "its model could not be written in {}: {error}. To use another folder, set the \
             environment variable TMPDIR",
            std::env::temp_dir().display()
        ),
        AskError::OutOfStep(reason) => reason,
    };
    RunError::Failed(reason.into())
}

fn cannot_start(program: &str, error: &io::Error) -> String {
    let advice = match error.kind() {
        io::ErrorKind::NotFound => {
            ". Check its name. A program in the current folder is written as `./name`"
        }
        io::ErrorKind::PermissionDenied => {
            ". A script needs its interpreter before it, as in `python3 queens.py`"
        }
        _ => "",
    };
    format!("`{program}` could not be started: {error}{advice}")
}
