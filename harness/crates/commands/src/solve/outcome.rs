//! What one trial did, in words and as JSON.

use std::fmt;

use nqueens_board::{BoardView, Placement, Problem, Square};
use nqueens_player::{Narrator, TraceTotals};
use nqueens_registry::{Config, Introduction};
use nqueens_search::{Run, Seed, Stop};
use nqueens_text::boards::{BoardJson, pair};
use nqueens_text::show::counted;
use serde::{Serialize, Serializer};

use super::population::FinalPopulation;

/// How one trial ended.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The seed that repeats it.
    pub seed: Seed,
    /// What it did.
    pub run: Run,
    /// `None` if it was not traced.
    pub trace: Option<TraceTotals>,
}

/// The result of a trial. It displays as how the trial ended, and then a line with its setting,
/// problem and seed.
#[derive(Debug)]
pub struct Outcome<'a> {
    /// Its seed and its counts.
    pub trial: Trial,
    /// The problem that it was given.
    pub problem: &'a Problem,
    /// The best board that it reached.
    pub board: BoardView<'a>,
    /// The solutions of a search that collects them.
    pub collected: Vec<Placement>,
    /// The boards that it ended with, if it keeps a population.
    pub final_population: Option<FinalPopulation>,
    pub(super) config: &'a Config<'a>,
    pub(super) collects_all: bool,
    pub(super) was_drawn: bool,
}

/// The JSON of `solve`. The trace comes first, so that it can be written while the trial runs.
#[derive(Debug, Serialize)]
pub(super) struct Traced<T, O> {
    /// The states, if the trial was traced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) trace: Option<T>,
    /// The [`Outcome`].
    #[serde(flatten)]
    pub(super) outcome: O,
}

impl Outcome<'_> {
    /// What puts the states of its trace into words, if it was traced.
    pub fn narrator(&self) -> Option<Narrator<'_>> {
        Some(Narrator {
            problem: self.problem,
            moves: self.trial.trace?.moves,
            is_hill_climber: self.config.is_climber(),
            run: Some(self.trial.run),
        })
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trial { seed, run, .. } = self.trial;
        let found = if self.collected.is_empty() {
            String::new()
        } else {
            format!(" with {}", counted(run.solutions, "solution"))
        };
        let counts = Counts::of(&run).in_words();
        match run.stop {
            Stop::Solved => write!(f, "solved{found}")?,
            stop if counts.is_empty() => write!(f, "not solved ({stop}), best cost {}", run.cost)?,
            stop => write!(f, "not solved ({stop}){found}, best cost {},", run.cost)?,
        }
        match counts.as_slice() {
            [] => writeln!(f)?,
            [only] => writeln!(f, " after {only}")?,
            [first @ .., last] => writeln!(f, " after {} and {last}", first.join(", "))?,
        }
        if let Some(backtracks) = run.backtracks {
            writeln!(f, "with {}", counted(backtracks, "backtrack"))?;
        }
        write!(f, "{} on {}, seed {seed}", self.config.label(), self.problem)
    }
}

/// The counts of a trial. A program may leave any of them out.
struct Counts {
    steps: Option<u64>,
    restarts: Option<u64>,
    evaluations: Option<u64>,
}

impl Counts {
    fn of(run: &Run) -> Self {
        let reported = run.reported;
        Self {
            steps: reported.is_none_or(|has| has.steps).then_some(run.steps),
            restarts: reported.is_none_or(|has| has.restarts).then_some(run.restarts),
            evaluations: reported.is_none_or(|has| has.evaluations).then_some(run.evaluations),
        }
    }

    /// Each count that is known, such as `7 steps`.
    fn in_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (count, noun) in
            [(self.steps, "step"), (self.restarts, "restart"), (self.evaluations, "evaluation")]
        {
            if let Some(count) = count {
                words.push(counted(count, noun));
            }
        }
        words
    }
}

#[derive(Serialize)]
struct Members<'a> {
    #[serde(flatten)]
    trace: Option<TraceTotals>,
    #[serde(flatten)]
    for_player: Option<ForPlayer>,
    solved: bool,
    stop: &'static str,
    steps: Option<u64>,
    restarts: Option<u64>,
    evaluations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backtracks: Option<u64>,
    cost: u64,
    solutions: u64,
    seed: u64,
    config: String,
    n: u32,
    rules: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<Vec<Vec<u32>>>,
    #[serde(flatten)]
    final_population: Option<&'a FinalPopulation>,
    #[serde(flatten)]
    board: BoardJson<'a>,
}

/// The words that the player needs beside a trace.
#[derive(Serialize)]
struct ForPlayer {
    title: &'static str,
    step_meaning: &'static str,
}

impl Serialize for Outcome<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Trial { seed, run, trace } = self.trial;
        // The user knows the squares that they gave, but the player does not.
        let shows_squares = self.was_drawn || trace.is_some();
        let squares =
            |squares: &[Square]| shows_squares.then(|| squares.iter().copied().map(pair).collect());
        let shows_boards = self.collects_all || !self.collected.is_empty();
        let boards = self.collected.iter().filter_map(Placement::to_board);
        let Counts { steps, restarts, evaluations } = Counts::of(&run);
        let Introduction { title, step, .. } = self.config.name().introduction;
        let members = Members {
            trace,
            for_player: trace.map(|_| ForPlayer { title, step_meaning: step }),
            solved: run.stop == Stop::Solved,
            stop: run.stop.name(),
            steps,
            restarts,
            evaluations,
            backtracks: run.backtracks,
            cost: run.cost,
            solutions: run.solutions,
            seed: seed.get(),
            config: self.config.to_string(),
            n: self.problem.queens(),
            rules: self.problem.rules().name(),
            fixed: squares(self.problem.fixed()),
            blocked: squares(self.problem.blocked()),
            boards: shows_boards.then(|| boards.map(|board| board.queens().to_vec()).collect()),
            final_population: self.final_population.as_ref(),
            board: BoardJson(self.board),
        };
        members.serialize(to)
    }
}
