//! Reads the boards of an experiment, and crosses them into its problems.

use std::collections::BTreeSet;
use std::sync::Arc;

use nqueens_board::{Placement, Problem, Rules, Size};
use nqueens_search::Seed;
use nqueens_text::boards::BoardReader;
use nqueens_text::show::printable;
use nqueens_text::{Error, Result, refuse};

use crate::assemble::{Parts, empty_board};
use crate::ceiling::Ceiling;
use crate::draw::{Draw, Drawn};
use crate::experiment::Experiment;
use crate::problem::{CombinationProblem, Extras};
use crate::setup::{Setup, Setups};

/// Makes the problems of an experiment one at a time, as a large grid has too many to hold.
pub(crate) struct Problems<'a> {
    experiment: &'a Experiment,
    reader: BoardReader,
    boards: Vec<Board>,
    starts: Vec<Placement>,
    draws: Vec<Option<Draw>>,
    given: Setups,
}

/// An instance from a file, or else an empty board of one of the sizes.
struct Board {
    name: Option<String>,
    stated: Problem,
}

/// One problem of the experiment, as its combinations need it.
pub(crate) struct PlannedProblem<'a> {
    pub(crate) problem: CombinationProblem,
    /// One of its instances, on which a solver can be tried.
    pub(crate) sample: &'a Problem,
    pub(crate) starts: &'a [Placement],
}

impl<'a> Problems<'a> {
    pub(crate) fn read(experiment: &'a Experiment, ceiling: Ceiling) -> Result<Self> {
        let draws = draws(experiment)?;
        let mut boards = boards(experiment)?;
        for board in &boards {
            ceiling.admit_size(board.stated.size()).map_err(|error| error.in_field("sizes"))?;
        }
        let mut reader = BoardReader::new(experiment.reading_options());
        let size = boards.first().map(|board| board.stated.size());
        let starts = match &experiment.start {
            Some(starts) => reader.boards("start", starts, size)?,
            None => Vec::new(),
        };
        if boards.is_empty()
            && let Some(start) = starts.first()
        {
            ceiling.admit_size(start.size()).map_err(|error| error.in_field("start"))?;
            boards.push(Board::empty(start.size()));
        }
        Ok(Self { experiment, reader, boards, starts, draws, given: Setups::new() })
    }

    /// There are at most this many. It is a float, so that an absurd grid cannot overflow it.
    pub(crate) fn count(&self) -> f64 {
        let Experiment { queens, rules, .. } = self.experiment;
        let lengths =
            [self.boards.len(), queens.len().max(1), rules.len().max(1), self.draws.len()];
        lengths.into_iter().map(|length| length as f64).product()
    }

    /// The trials in each combination.
    pub(crate) fn trials(&self) -> u64 {
        self.experiment.listed_trials().unwrap_or(self.starts.len() as u64)
    }

    /// Passes each problem to `take`. Returns the squares and starts that they were given, and the
    /// notes on how those were read.
    pub(crate) fn for_each(
        mut self,
        mut take: impl FnMut(PlannedProblem<'_>) -> Result<()>,
    ) -> Result<(Setups, Vec<String>)> {
        let Experiment { queens, rules, .. } = self.experiment;
        let all_rules = if rules.is_empty() { vec![Rules::Classic] } else { distinct(rules) };
        let boards = std::mem::take(&mut self.boards);
        for rules in all_rules {
            for board in &boards {
                let mut counts = distinct(queens);
                if counts.is_empty() {
                    counts.push(board.stated.size().shorter_side());
                }
                for queens in counts {
                    self.for_each_draw(board, queens, rules, &mut take)?;
                }
            }
        }
        Ok((self.given, self.reader.into_notes()))
    }

    /// Passes on the problems of one board: one for each draw.
    fn for_each_draw(
        &mut self,
        board: &Board,
        queens: u32,
        rules: Rules,
        take: &mut impl FnMut(PlannedProblem<'_>) -> Result<()>,
    ) -> Result<()> {
        let empty = empty_board(board.stated.size(), Some(queens), Some(rules))?;
        let parts = Parts {
            queens: Some(queens),
            rules: Some(rules),
            instance: Some(&board.stated),
            fixed: self.experiment.fixed.as_ref(),
            blocked: self.experiment.blocked.as_ref(),
            ..Parts::default()
        };
        let mut sample = parts.assemble(&mut self.reader).map_err(|error| match &board.name {
            Some(name) => error.at(name),
            None => error,
        })?;
        let extras = self.extras(board, &sample);
        if let Some(start) = self.starts.first() {
            sample = started(sample, start, 1)?;
        }
        for &random in &self.draws {
            let drawn = match random {
                Some(draw) => Some(draw.generator(&sample)?.draw(Seed::default())),
                None => None,
            };
            let problem =
                CombinationProblem::new(empty.clone(), Extras { random, ..extras.clone() });
            take(PlannedProblem {
                problem,
                sample: drawn.as_ref().unwrap_or(&sample),
                starts: &self.starts,
            })?;
        }
        Ok(())
    }

    /// What `problem` has besides an empty board. Its squares and starts are kept under a digest.
    fn extras(&mut self, board: &Board, problem: &Problem) -> Extras {
        let given = Setup::new(problem, &self.starts);
        let digest = (given != Setup::default()).then(|| given.digest());
        if let Some(digest) = &digest {
            self.given.insert(digest.clone(), Arc::new(given));
        }
        Extras {
            instance: board.name.clone().or_else(|| self.name_by_squares(problem)),
            starts: (!self.starts.is_empty()).then_some(self.starts.len() as u64),
            given: digest,
            random: None,
        }
    }

    /// A name such as `2 fixed and 1 blocked`, if the experiment gives any squares.
    fn name_by_squares(&self, problem: &Problem) -> Option<String> {
        let mut counts = Vec::new();
        if self.experiment.fixed.is_some() {
            counts.push(format!("{} fixed", problem.fixed().len()));
        }
        if self.experiment.blocked.is_some() {
            counts.push(format!("{} blocked", problem.blocked().len()));
        }
        (!counts.is_empty()).then(|| counts.join(" and "))
    }
}

impl Board {
    fn empty(size: Size) -> Self {
        Self { name: None, stated: Problem::new(size) }
    }
}

fn boards(experiment: &Experiment) -> Result<Vec<Board>> {
    let sizes = experiment.listed_sizes();
    if experiment.instances.0.is_empty() {
        return Ok(distinct(&sizes.unwrap_or_default()).into_iter().map(Board::empty).collect());
    }
    let mut boards = Vec::new();
    for (name, text) in &experiment.instances.0 {
        let name = safe_for_spreadsheets(name);
        let stated = text.instance()?;
        if sizes.as_ref().is_some_and(|sizes| !sizes.contains(&stated.size())) {
            refuse!(
                "{name} is {}, but that size is not in --sizes; leave out --sizes",
                stated.size()
            );
        }
        boards.push(Board { name: Some(name), stated });
    }
    Ok(boards)
}

/// `problem`, from the start that has this `number` in its file.
pub(crate) fn started(problem: Problem, start: &Placement, number: u64) -> Result<Problem> {
    let misfit =
        |cause| Error::input(format!("start {number}: {cause}; change the start or the problem"));
    problem.with_start(start.clone()).map_err(misfit)
}

/// Each distinct draw, or `None` alone if nothing is drawn.
fn draws(experiment: &Experiment) -> Result<Vec<Option<Draw>>> {
    let kinds = [
        (Drawn::Blocked, &experiment.random_blocked),
        (Drawn::Diagonals, &experiment.random_diagonals),
        (Drawn::Fixed, &experiment.random_fixed),
    ];
    let asked = kinds.into_iter().filter(|(_, counts)| !counts.is_empty());
    let Some((kind, counts)) = Drawn::only(asked)? else { return Ok(vec![None]) };
    Ok(distinct(counts).into_iter().map(|count| Some(Draw { kind, count })).collect())
}

/// The items in their order, without repeats.
fn distinct<T: Copy + Ord>(items: &[T]) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.iter().copied().filter(|&item| seen.insert(item)).collect()
}

/// A file's name that no spreadsheet takes for a formula.
fn safe_for_spreadsheets(name: &str) -> String {
    let is_safe = name.starts_with(|first: char| first.is_alphanumeric() || "./_".contains(first));
    let prefix = if is_safe { "" } else { "./" };
    prefix.chars().chain(printable(name)).collect()
}
