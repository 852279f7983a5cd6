//! The boards that a search with a population ended with, in words and as JSON.

use std::fmt;

use nqueens_board::{BoardView, Placement, Problem};
use nqueens_text::boards::{pair, row_of_each_column};
use nqueens_text::show::{counted, grouped};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// The last generation of a trial. It displays as its counts.
#[derive(Debug)]
pub struct FinalPopulation {
    /// They are sorted, so the best come first and copies stand together.
    members: Vec<Member>,
    /// The members that the verifier accepts, copies included.
    solutions: usize,
}

/// One board of a population. Members are ordered by their cost first.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    cost: u64,
    board: Placement,
}

/// A board of a population, with all its copies.
#[derive(Clone, Copy, Debug)]
pub struct DistinctBoard<'a> {
    /// The queens.
    pub board: BoardView<'a>,
    /// Its cost.
    pub cost: u64,
    /// How many members of the population are this board.
    pub copies: u64,
}

impl FinalPopulation {
    /// `None` if there are no `boards`, as for a search that keeps only one.
    pub(super) fn new(boards: Vec<Placement>, problem: &Problem) -> Option<Self> {
        let solutions = boards.iter().filter(|board| problem.is_solved_by(board.view())).count();
        let with_cost =
            |board: Placement| Member { cost: board.view().cost(problem.rules()), board };
        let mut members: Vec<_> = boards.into_iter().map(with_cost).collect();
        members.sort_unstable();
        (!members.is_empty()).then_some(Self { members, solutions })
    }

    /// Each different board once, from the best to the worst.
    pub fn distinct(&self) -> impl Iterator<Item = DistinctBoard<'_>> {
        self.members.chunk_by(|member, next| member == next).map(|copies| {
            let Member { cost, board } = &copies[0];
            DistinctBoard { board: board.view(), cost: *cost, copies: copies.len() as u64 }
        })
    }
}

impl fmt::Display for FinalPopulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boards = counted(self.members.len() as u64, "board");
        let distinct = grouped(self.distinct().count() as u64);
        let solutions = counted(self.solutions as u64, "solution");
        write!(f, "final population: {boards}, {distinct} distinct, {solutions}")
    }
}

impl Serialize for FinalPopulation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let boards: Vec<_> = self.members.iter().map(|member| Listed(&member.board)).collect();
        let costs: Vec<_> = self.members.iter().map(|member| member.cost).collect();
        let mut members = to.serialize_struct("FinalPopulation", 4)?;
        members.serialize_field("final_population", &boards)?;
        members.serialize_field("final_population_costs", &costs)?;
        members.serialize_field("final_population_distinct", &self.distinct().count())?;
        members.serialize_field("final_population_solutions", &self.solutions)?;
        members.end()
    }
}

/// Serialises as the row of each column's queen. On a board that is wider than it is tall, a search
/// keeps one queen in each row, and two may share a column. There it serialises as a list of
/// squares.
struct Listed<'a>(&'a Placement);

impl Serialize for Listed<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(board) = *self;
        if board.size().columns() > board.size().rows() {
            to.collect_seq(board.squares().iter().copied().map(pair))
        } else {
            to.collect_seq(row_of_each_column(board.view()))
        }
    }
}
