//! The counts of several boards, with a row for each. In JSON it is a list.

use std::fmt;

use nqueens_text::table::table;
use serde::Serialize;

use crate::plan::Question;

/// What stands where there is no value.
pub(crate) const BLANK: &str = "-";

/// A result that can be a row of a [`Table`].
pub trait Row {
    /// What was counted.
    fn question(&self) -> &Question;

    /// Each column after the board's, with its title.
    fn entries(&self) -> Vec<(&'static str, String)>;
}

/// The results for several boards.
#[derive(Debug, Serialize)]
pub struct Table<R>(pub Vec<R>);

impl<R: Row> fmt::Display for Table<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Published tables of counts have only n, so the size is shown only where it says more.
        let has_only_n = self.0.iter().all(|row| row.question().is_full_square());
        let mut header = if has_only_n { vec!["n"] } else { vec!["board", "n"] };
        let first_entries = self.0.first().map(R::entries).unwrap_or_default();
        header.extend(first_entries.iter().map(|&(title, _)| title));

        let rows = self.0.iter().map(|row| {
            let question = row.question();
            let mut entries = Vec::new();
            if !has_only_n {
                entries.push(question.board_size.clone());
            }
            entries.push(question.n.to_string());
            entries.extend(row.entries().into_iter().map(|(_, entry)| entry));
            entries
        });
        f.write_str(&table(&header, 0, rows))
    }
}
