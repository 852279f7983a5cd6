//! The values of a file, whatever its format was.
//!
//! A file can have millions of rows, so all values are kept in one string.

use nqueens_text::show::{excerpt, grouped};
use nqueens_text::{Result, refuse};

use crate::trials::MAX_TRIALS;

/// A sample has this many stretches of neighbouring rows, so that it meets every part of a sorted
/// file, and also every algorithm of a file in which they take turns.
const STRETCHES: usize = 30;
const STRETCH_LENGTH: usize = 10;

/// Named columns, and a row for each trial.
pub(super) struct Table {
    pub(super) names: Vec<String>,
    /// Whether the names come from the file, and were not made up for one that has none.
    pub(super) has_own_names: bool,
    /// The columns that were joined into a column of boards, and have no role of their own.
    pub(super) parts_of_boards: Vec<usize>,
    /// The places of the rows that sum up the trials, and are left out.
    pub(super) summaries: Vec<String>,
    text: String,
    /// Where each value ends in `text`.
    ends: Vec<u32>,
    rows: Vec<RowStart>,
    /// What an error calls the place of a row: a line or a trial.
    place_noun: &'static str,
}

struct RowStart {
    first_value: u32,
    place: u32,
}

impl Table {
    pub(super) fn new(names: Vec<String>, place_noun: &'static str) -> Self {
        Self {
            names,
            has_own_names: true,
            parts_of_boards: Vec::new(),
            summaries: Vec::new(),
            text: String::new(),
            ends: Vec::new(),
            rows: Vec::new(),
            place_noun,
        }
    }

    /// A copy that has the columns `names` after its own. `values_of` gives their values for one
    /// row.
    pub(super) fn with_more_columns(
        &self,
        names: impl Iterator<Item = String>,
        values_of: impl Fn(usize) -> Vec<String>,
    ) -> Result<Self> {
        let mut wider =
            Self::new(self.names.iter().cloned().chain(names).collect(), self.place_noun);
        wider.summaries.clone_from(&self.summaries);
        for (row, start) in self.rows.iter().enumerate() {
            let own = (0..self.names.len()).map(|column| self.value(row, column));
            let added = values_of(row);
            wider.push(start.place.into(), own.chain(added.iter().map(String::as_str)))?;
        }
        Ok(wider)
    }

    /// Adds a row, which may lack its last values.
    pub(super) fn push(
        &mut self,
        place: u64,
        values: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<()> {
        if self.rows.len() as u64 == MAX_TRIALS {
            refuse!("there are too many trials. The limit is {}", grouped(MAX_TRIALS));
        }
        self.rows.push(RowStart { first_value: self.ends.len() as u32, place: place as u32 });
        for value in values {
            self.text += value.as_ref();
            self.ends.push(self.text.len() as u32);
        }
        // JSON can name one long value once, for many trials.
        if self.text.len() + self.ends.len() > 4 * nqueens_board::Reader::MAX_BYTES {
            refuse!("the table of these trials is too large. Split the file");
        }
        Ok(())
    }

    pub(super) fn rows(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn value(&self, row: usize, column: usize) -> &str {
        let index = self.rows[row].first_value as usize + column;
        let next_row =
            self.rows.get(row + 1).map_or(self.ends.len(), |next| next.first_value as usize);
        if index >= next_row {
            return "";
        }
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start as usize..self.ends[index] as usize]
    }

    /// Where the user finds a row, as in "line 7".
    pub(super) fn place(&self, row: usize) -> String {
        format!("{} {}", self.place_noun, self.rows[row].place)
    }

    /// The name of a column, as a message shows it.
    pub(super) fn quoted_name(&self, column: usize) -> String {
        format!("`{}`", excerpt(&self.names[column]))
    }

    /// A few hundred rows from all over the table.
    pub(super) fn some_rows(&self) -> Vec<usize> {
        spread_places(self.rows()).collect()
    }
}

/// A few hundred of `rows`, from all over them.
pub(super) fn spread(rows: &[usize]) -> Vec<usize> {
    spread_places(rows.len()).map(|place| rows[place]).collect()
}

fn spread_places(count: usize) -> impl Iterator<Item = usize> {
    let stride = (count / STRETCHES).max(STRETCH_LENGTH);
    (0..count).step_by(stride).flat_map(move |start| start..count.min(start + STRETCH_LENGTH))
}
