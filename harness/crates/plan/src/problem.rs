//! The problem of a combination, as a plan stores it.
//!
//! It is an empty board, and perhaps a setup or a random draw. From those it makes the instance
//! that each trial solves.

use std::fmt;
use std::sync::Arc;

use nqueens_board::{Problem, Rules};
use nqueens_instances::Generator;
use nqueens_search::Seed;
use nqueens_text::parse;
use nqueens_text::show::counted;
use nqueens_text::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::draw::Draw;
use crate::setup::{Setup, Setups};

/// What a combination's trials solve. Only this type knows what a problem is made of, and so how it
/// is stored, identified and named.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct CombinationProblem {
    board: Problem,
    /// `None` for an empty board and random starts.
    extras: Option<Arc<Extras>>,
}

/// What a problem has beyond its empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Extras {
    /// The name of its file, or how many squares are fixed and blocked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) instance: Option<String>,
    /// The number of given starts, which its trials use one after another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) starts: Option<u64>,
    /// The digest under which the plan keeps its squares and starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) given: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) random: Option<Draw>,
}

/// A problem as it is written in JSON.
#[derive(Serialize, Deserialize)]
struct Stored {
    n: u32,
    board_size: String,
    rules: String,
    #[serde(flatten)]
    extras: Extras,
}

/// The instance of each of a combination's trials.
#[derive(Debug)]
pub enum Instances {
    /// Every trial solves this one.
    Same(Problem),
    /// Every trial solves this one, from each of the setup's starts in turn.
    Started(Problem, Arc<Setup>),
    /// Each trial draws its own.
    Drawn(Generator),
}

impl Instances {
    /// The instance of the trial with this number and seed.
    pub fn of(&self, trial: u64, seed: Seed) -> Result<Problem> {
        match self {
            Self::Same(problem) => Ok(problem.clone()),
            Self::Started(problem, setup) => setup.start(problem.clone(), trial),
            Self::Drawn(generator) => Ok(generator.draw(seed)),
        }
    }
}

impl CombinationProblem {
    pub(crate) fn new(board: Problem, extras: Extras) -> Self {
        Self { board, extras: (extras != Extras::default()).then(|| extras.into()) }
    }

    /// Its size, queens and rules, with nothing on the board.
    pub fn board(&self) -> &Problem {
        &self.board
    }

    /// Whether [`board`](Self::board) is all there is to it.
    pub fn is_plain(&self) -> bool {
        self.extras.is_none()
    }

    /// The name of its file, or how many squares are fixed and blocked.
    pub fn instance_name(&self) -> Option<&str> {
        self.extras.as_ref()?.instance.as_deref()
    }

    /// What each trial draws at random, if anything.
    pub fn draw(&self) -> Option<Draw> {
        self.extras.as_ref()?.random
    }

    /// The number of starts that it was given, if it was given any.
    pub fn starts(&self) -> Option<u64> {
        self.extras.as_ref()?.starts
    }

    /// The name of its setup, if it has one.
    pub fn digest(&self) -> Option<&str> {
        self.extras.as_ref()?.given.as_deref()
    }

    /// Whether its trials differ in more than the solver's random numbers.
    pub fn varies(&self) -> bool {
        self.draw().is_some() || self.starts().is_some()
    }

    /// The setup that it was given, among those of its plan.
    pub fn given<'a>(&self, setups: &'a Setups) -> Option<&'a Arc<Setup>> {
        setups.get(self.digest()?)
    }

    /// The instances of its trials. `setup` is [its own](Self::given).
    pub fn instances(&self, setup: Option<&Arc<Setup>>) -> Result<Instances> {
        if let Some(draw) = self.draw() {
            return Ok(Instances::Drawn(draw.generator(&self.board)?));
        }
        let Some(setup) = setup else { return Ok(Instances::Same(self.board.clone())) };
        let problem = setup.constrain(self.board.clone())?;
        if setup.starts.is_empty() {
            Ok(Instances::Same(problem))
        } else {
            Ok(Instances::Started(problem, Arc::clone(setup)))
        }
    }

    /// The seed of each trial, in a sweep with this `seed`.
    pub fn seeds(&self, seed: u64) -> impl Fn(u64) -> Seed + use<> {
        Seed::new(seed).trials(&self.board)
    }

    /// Its part of a combination's id, which stored files depend on.
    pub(crate) fn id(&self) -> String {
        let board = &self.board;
        let mut id = format!("{} {} {}", board.queens(), board.size(), board.rules());
        for part in [self.instance_name(), self.digest()].into_iter().flatten() {
            id.extend([" ", part]);
        }
        if let Some(draw) = self.draw() {
            id += &format!(" {}={}", draw.kind.flag(), draw.count);
        }
        id
    }

    /// The flags of `harness solve` that give the same problem. They leave out the start.
    pub fn flags(&self, setups: &Setups) -> Vec<(&'static str, String)> {
        let Stored { n, board_size, rules, extras } = self.clone().into();
        let mut flags = vec![("size", board_size), ("queens", n.to_string()), ("rules", rules)];
        if let Some(draw) = extras.random {
            flags.push((draw.kind.flag(), draw.count.to_string()));
        }
        if let Some(setup) = self.given(setups) {
            flags.extend(setup.flags());
        }
        flags
    }

    /// The board in as few words as it needs: `8x8`, `5 on 6x10`.
    pub fn shape(&self) -> String {
        let queens = self.board.queens();
        let size = self.board.size();
        if queens == size.shorter_side() { size.to_string() } else { format!("{queens} on {size}") }
    }
}

/// `8x8 no-three-in-line`, `8x8 [2 fixed]`, `16x16 with 12 blocked diagonals`.
impl fmt::Display for CombinationProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board.rules() {
            Rules::Classic => write!(f, "{}", self.shape())?,
            other => write!(f, "{} {other}", self.shape())?,
        }
        if let Some(name) = self.instance_name() {
            write!(f, " [{name}]")?;
        }
        if let Some(draw) = self.draw() {
            write!(f, " with {draw}")?;
        }
        if let Some(starts) = self.starts() {
            write!(f, " from {}", counted(starts, "start"))?;
        }
        Ok(())
    }
}

impl From<CombinationProblem> for Stored {
    fn from(CombinationProblem { board, extras }: CombinationProblem) -> Self {
        let extras = extras.map(Arc::unwrap_or_clone).unwrap_or_default();
        Self {
            n: board.queens(),
            board_size: board.size().to_string(),
            rules: board.rules().to_string(),
            extras,
        }
    }
}

impl TryFrom<Stored> for CombinationProblem {
    type Error = Error;

    fn try_from(Stored { n, board_size, rules, extras }: Stored) -> Result<Self> {
        let board = Problem::new(parse::size(&board_size)?).with_rules(parse::rules(&rules)?);
        Ok(Self::new(board.with_queens(n).map_err(Error::input)?, extras))
    }
}
