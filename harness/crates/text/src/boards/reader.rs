//! Reads the boards and squares of one request, and notes what had to be assumed about them.

use nqueens_board::{Base, Form, Note, Placement, Reader, ReaderOption, Reading, Size, Square};
use serde::Deserialize;

use super::given::{Boards, with_advice};
use crate::{Error, Result, refuse, value};

/// A file of starts may have a note for each board. More than this would hide the result.
const MAX_NOTES: usize = 5;

/// The options that settle what the text of a board leaves open.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ReadingOptions {
    /// Where lists and pairs count from.
    #[serde(with = "value")]
    pub base: Option<Base>,
    /// The mark of a queen in a grid.
    #[serde(with = "value")]
    pub queen_mark: Option<char>,
    /// The form of the text.
    #[serde(with = "value")]
    pub from: Option<Form>,
}

impl ReadingOptions {
    /// A reader with these options, for boards of this `size` if it is known.
    pub fn reader(self, size: Option<Size>) -> Reader {
        let mut reader = Reader::new();
        if let Some(size) = size {
            reader = reader.size(size);
        }
        if let Some(base) = self.base {
            reader = reader.base(base);
        }
        if let Some(mark) = self.queen_mark {
            reader = reader.queen_mark(mark);
        }
        if let Some(form) = self.from {
            reader = reader.form(form);
        }
        reader
    }
}

/// Reads the fields of one request. Each method takes the name of the field, for its errors.
#[derive(Debug)]
pub struct BoardReader {
    options: ReadingOptions,
    notes: Vec<String>,
    /// The first field that was given numbers, and where they count from.
    first_base: Option<(&'static str, Base)>,
}

impl BoardReader {
    /// A reader that has no notes yet.
    pub fn new(options: ReadingOptions) -> Self {
        Self { options, notes: Vec::new(), first_base: None }
    }

    /// The one board in `given`.
    pub fn board(
        &mut self,
        field: &'static str,
        given: &Boards,
        size: Option<Size>,
    ) -> Result<Placement> {
        let board = match given {
            Boards::Text(text) => {
                let reading = self.options.reader(size).board(&text.text);
                reading.map(|read| self.accept(field, read)).map_err(|error| text.explain(&error))
            }
            Boards::Placed(boards) if boards.len() == 1 => Ok(boards[0].clone()),
            _ => Err(Error::input("give exactly one whole board here")),
        };
        board.map_err(|error| error.in_field(field))
    }

    /// Every board in `given`. There is at least one.
    pub fn boards(
        &mut self,
        field: &'static str,
        given: &Boards,
        size: Option<Size>,
    ) -> Result<Vec<Placement>> {
        let text = match given {
            Boards::Text(text) => text,
            Boards::Placed(boards) if !boards.is_empty() => return Ok(boards.clone()),
            _ => return Err(Error::input("give one or more whole boards here").in_field(field)),
        };
        let mut boards = Vec::new();
        for reading in self.options.reader(size).boards(&text.text) {
            let reading = reading.map_err(|error| text.explain(&error).in_field(field))?;
            boards.push(self.accept(field, reading));
        }
        Ok(boards)
    }

    /// The squares in `given`, on a board of this `size`.
    pub fn squares(
        &mut self,
        field: &'static str,
        given: &Boards,
        size: Size,
    ) -> Result<Vec<Square>> {
        let placement = match given {
            Boards::Text(text) => {
                let reading = self.options.reader(Some(size)).squares(&text.text);
                reading.map(|read| self.accept(field, read)).map_err(|error| text.explain(&error))
            }
            Boards::Squares(squares) => on_board(size, squares),
            Boards::Placed(boards) => {
                only(boards).and_then(|board| on_board(size, board.squares()))
            }
        };
        Ok(placement.map_err(|error| error.in_field(field))?.squares().to_vec())
    }

    /// The size that the squares in `given` show, as a grid does and a list of squares does not.
    pub fn shown_size(&self, field: &'static str, given: &Boards) -> Result<Option<Size>> {
        match given {
            Boards::Text(text) => match self.options.reader(None).squares(&text.text) {
                Ok(reading) => Ok(reading.shows_size().then(|| reading.placement().size())),
                Err(error) if error.option() == Some(ReaderOption::Size) => Ok(None),
                Err(error) => Err(text.explain(&error).in_field(field)),
            },
            Boards::Squares(_) => Ok(None),
            Boards::Placed(boards) => Ok(boards.first().map(Placement::size)),
        }
    }

    /// What the user should know about the way that the fields were read.
    pub fn into_notes(self) -> Vec<String> {
        self.notes
    }

    /// Keeps the notes of `reading`, and gives its queens.
    fn accept(&mut self, field: &'static str, reading: Reading) -> Placement {
        for note in reading.notes() {
            self.note(format!("--{field}: {}", describe(note)));
        }
        if let Some(base) = reading.base() {
            let (first_field, first_base) = *self.first_base.get_or_insert((field, base));
            if base != first_base && field != first_field {
                let mixed = format!(
                    "--{field}: these numbers count from {}, but those of --{first_field} count from {}",
                    base as u32, first_base as u32
                );
                self.note(with_advice(mixed, Some(ReaderOption::Base)));
            }
        }
        reading.into_placement()
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn only(boards: &[Placement]) -> Result<&Placement> {
    let [board] = boards else { refuse!("give exactly one set of squares here") };
    Ok(board)
}

fn on_board(size: Size, squares: &[Square]) -> Result<Placement> {
    let mut distinct = squares.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    Placement::new(size, distinct).map_err(Error::input)
}

/// A note of the reader, and the option that overrides it.
pub fn describe(note: &Note) -> String {
    with_advice(note, note.option())
}
