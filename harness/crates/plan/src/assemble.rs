//! Puts a problem together from its parts. Every command that has a problem does it here.

use nqueens_board::{Placement, Problem, Rules, Size, Square};
use nqueens_text::boards::{BoardReader, Boards};
use nqueens_text::{Error, Result, refuse};

/// What a user can say about a problem. Each part may be left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts<'a> {
    /// The board. Without it, the other parts must show the size.
    pub size: Option<Size>,
    /// The default is the board's shorter side.
    pub queens: Option<u32>,
    /// The default is the classic rules.
    pub rules: Option<Rules>,
    /// What a CSPLib file states.
    pub instance: Option<&'a Problem>,
    /// Queens that must stay, besides those of the instance.
    pub fixed: Option<&'a Boards>,
    /// Squares that cannot have a queen, besides those of the instance.
    pub blocked: Option<&'a Boards>,
    /// The board that a local search begins from.
    pub start: Option<&'a Placement>,
}

impl Parts<'_> {
    /// The size that is given, or else the first that a part shows.
    pub fn size(&self, reader: &BoardReader) -> Result<Size> {
        let stated = self.instance.map(Problem::size);
        if let (Some(stated), Some(size)) = (stated, self.size)
            && stated != size
        {
            refuse!("the instance is {stated}, but -n says {size}; leave out -n");
        }
        if let Some(size) = self.size.or(stated).or(self.start.map(Placement::size)) {
            return Ok(size);
        }
        for (field, given) in [("fixed", self.fixed), ("blocked", self.blocked)] {
            if let Some(given) = given
                && let Some(size) = reader.shown_size(field, given)?
            {
                return Ok(size);
            }
        }
        refuse!("the board's size is missing; give it as in -n 8")
    }

    /// The problem, or the reason why the parts do not fit together.
    pub fn assemble(&self, reader: &mut BoardReader) -> Result<Problem> {
        let size = self.size(reader)?;
        let mut squares = |field, given: Option<&Boards>, stated: fn(&Problem) -> &[Square]| {
            let mut squares = self.instance.map(stated).unwrap_or_default().to_vec();
            if let Some(given) = given {
                squares.extend(reader.squares(field, given, size)?);
            }
            Ok::<_, Error>(squares)
        };
        let fixed = squares("fixed", self.fixed, Problem::fixed)?;
        let blocked = squares("blocked", self.blocked, Problem::blocked)?;

        let problem = empty_board(size, self.queens, self.rules)?;
        let problem = problem.with_fixed(fixed).map_err(Error::input)?;
        let problem = problem.with_blocked(blocked).map_err(Error::input)?;
        match self.start {
            Some(start) => with_start(problem, start),
            None => Ok(problem),
        }
    }
}

/// The problem of placing `queens` on a board that has no square fixed or blocked.
pub fn empty_board(size: Size, queens: Option<u32>, rules: Option<Rules>) -> Result<Problem> {
    let problem = Problem::new(size).with_rules(rules.unwrap_or(Rules::Classic));
    match queens {
        Some(queens) => {
            problem.with_queens(queens).map_err(|cause| Error::input(cause).in_field("queens"))
        }
        None => Ok(problem),
    }
}

fn with_start(problem: Problem, start: &Placement) -> Result<Problem> {
    let placed = start.squares().len();
    let queens = problem.queens() as usize;
    if (1..queens).contains(&placed) && start.size() == problem.size() {
        refuse!(
            "the start has {placed} of {queens} queens; add the other queens, or give --queens \
             {placed}"
        );
    }
    problem.with_start(start.clone()).map_err(|cause| Error::input(cause).in_field("start"))
}
