//! The part of a request that says which problem is meant.

use nqueens_board::{Problem, Rules, Size};
use nqueens_plan::assemble::Parts;
use nqueens_plan::{Draw, Drawn};
use nqueens_text::boards::{BoardReader, Boards, ReadingOptions, Text};
use nqueens_text::{Result, value};
use serde::Deserialize;

use crate::context::Context;

/// One problem, as `solve`, `count` and `tune` take it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ProblemRequest {
    /// The board. It may be left out where an instance or a grid shows it.
    #[serde(with = "value")]
    pub size: Option<Size>,
    /// The number of queens. The default is the board's shorter side.
    #[serde(with = "value")]
    pub queens: Option<u32>,
    /// The rules. The default is the classic ones.
    #[serde(with = "value")]
    pub rules: Option<Rules>,
    /// Queens that must stay.
    #[serde(with = "value")]
    pub fixed: Option<Boards>,
    /// Squares that cannot have a queen.
    #[serde(with = "value")]
    pub blocked: Option<Boards>,
    /// The text of a CSPLib `.param` file.
    #[serde(with = "value")]
    pub instance: Option<Text>,
    /// How the texts of squares and boards are read.
    pub reading: ReadingOptions,
}

/// The random squares that a seed adds to a problem, as `solve` and `export` take them.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct RandomRequest {
    /// The number of random squares to block.
    #[serde(with = "value")]
    pub random_blocked: Option<u64>,
    /// The number of random diagonals to block.
    #[serde(with = "value")]
    pub random_diagonals: Option<u64>,
    /// The number of fixed queens to put on random squares.
    #[serde(with = "value")]
    pub random_fixed: Option<u64>,
}

impl RandomRequest {
    /// What is to be drawn, if anything. It refuses a request for more than one kind.
    pub(crate) fn draw(self) -> Result<Option<Draw>> {
        let counts = [
            (Drawn::Blocked, self.random_blocked),
            (Drawn::Diagonals, self.random_diagonals),
            (Drawn::Fixed, self.random_fixed),
        ];
        let asked = counts.into_iter().filter_map(|(kind, count)| Some((kind, count?)));
        Ok(Drawn::only(asked)?.map(|(kind, count)| Draw { kind, count }))
    }
}

impl ProblemRequest {
    /// The problem on each of several `sizes`, with what `prepare` makes of it. All are prepared
    /// first, so a bad size is refused before any work.
    pub(crate) fn problems<T>(
        &self,
        sizes: &[Size],
        prepare: impl Fn(&Problem) -> Result<T>,
        context: Context<'_>,
    ) -> Result<Vec<(Problem, T)>> {
        let mut problems = Vec::new();
        for &size in sizes {
            let problem = Self { size: Some(size), ..self.clone() }.problem(None, context)?;
            let prepared = prepare(&problem)?;
            problems.push((problem, prepared));
        }
        Ok(problems)
    }

    /// The problem, which begins from the board `start` if there is one.
    pub(crate) fn problem(&self, start: Option<&Boards>, context: Context<'_>) -> Result<Problem> {
        let instance = self.instance.as_ref().map(Text::instance).transpose();
        let instance = instance.map_err(|error| error.in_field("instance"))?;
        let known_size = self.size.or(instance.as_ref().map(Problem::size));
        let mut reader = BoardReader::new(self.reading);
        let start = start.map(|start| reader.board("start", start, known_size)).transpose()?;
        let parts = Parts {
            size: self.size,
            queens: self.queens,
            rules: self.rules,
            instance: instance.as_ref(),
            fixed: self.fixed.as_ref(),
            blocked: self.blocked.as_ref(),
            start: start.as_ref(),
        };
        let size = parts.size(&reader)?;
        context.ceiling.admit_size(size).map_err(|error| error.in_field("size"))?;
        let problem = Parts { size: Some(size), ..parts }.assemble(&mut reader);
        // A note on how a text was read may explain why the parts do not fit.
        for note in reader.into_notes() {
            context.note(note);
        }
        problem
    }
}
