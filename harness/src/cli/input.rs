//! Boards from an argument, a file or standard input.

use std::io;
use std::path::Path;

use clap::Args;
use nqueens_board::{Placement, Problem, ReadError, Reader, Reading, Size};

use super::console;
use crate::error::{Error, Result};
use crate::store;

/// The flags that settle what a board's text leaves open.
#[derive(Debug, Args)]
pub(crate) struct ReadingArgs {}

impl ReadingArgs {
    /// The board that `flag` was given.
    pub(crate) fn board(
        &self,
        flag: &str,
        argument: &str,
        size: Option<Size>,
    ) -> Result<Placement> {
        let reader = size.into_iter().fold(Reader::new(), Reader::size);
        accept(flag, reader.board(&text(argument)?))
    }

    /// The squares that `flag` was given.
    pub(crate) fn squares(&self, flag: &str, argument: &str, size: Size) -> Result<Placement> {
        accept(flag, Reader::new().size(size).squares(&text(argument)?))
    }
}

fn accept(flag: &str, reading: Result<Reading, ReadError>) -> Result<Placement> {
    let reading = reading.map_err(|error| Error::input(error).at(flag))?;
    reading.notes().iter().for_each(|note| console::note(format_args!("{flag}: {note}")));
    Ok(reading.into_placement())
}

/// A CSPLib `.param` file.
pub(crate) fn instance(path: &Path) -> Result<Problem> {
    let text = decode(&store::read_input(path, Reader::MAX_BYTES as u64)?)?;
    nqueens_board::read_instance(&text).map_err(|error| Error::input(error).at(path.display()))
}

/// Standard input for `-`, a file's text if there is one of that name, or else the argument itself.
fn text(argument: &str) -> Result<String> {
    let (path, limit) = (Path::new(argument), Reader::MAX_BYTES as u64);
    match argument {
        "-" => decode(&store::read_stream(io::stdin(), Path::new("standard input"), limit)?),
        _ if path.exists() => decode(&store::read_input(path, limit)?),
        _ => Ok(argument.to_owned()),
    }
}

fn decode(bytes: &[u8]) -> Result<String> {
    Ok(nqueens_board::decode(bytes).map_err(Error::input)?.into_owned())
}
