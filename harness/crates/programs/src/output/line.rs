//! Reads one line from a resident program.
//!
//! Only the order of the answers says which trial each belongs to. So it matters which lines are
//! answers, and a bad member does not change that: each member is read on its own.

use std::collections::BTreeMap;

use nqueens_board::{Placement, Size, Square};
use serde_json::value::RawValue;

use super::{NoBoard, Statement, excerpt, log};

/// What a line means.
pub(crate) enum Line {
    /// A JSON object that has `board` or `unsolvable`.
    Answer(Statement),
    /// It begins like an object and mentions a board, but it is not JSON.
    Malformed,
    /// Anything else, such as a line for debugging.
    Remark,
}

impl Line {
    pub(crate) fn read(line: &str, size: Size) -> Self {
        if !line.trim_start().starts_with('{') {
            return Self::Remark;
        }
        let Ok(values) = serde_json::from_str(line) else {
            return if line.contains("board") { Self::Malformed } else { Self::Remark };
        };
        let mut members = Members { values, damage: None };
        if !members.values.contains_key("board") && !members.values.contains_key("unsolvable") {
            return Self::Remark;
        }
        Self::Answer(Statement {
            board: members.board(size),
            steps: members.count("steps"),
            restarts: members.count("restarts"),
            evaluations: members.count("evaluations"),
            claim: members.truth("solved"),
            is_unsolvable: members.truth("unsolvable") == Some(true),
            bad_value: members.damage,
        })
    }
}

/// The members of an answer.
struct Members<'a> {
    values: BTreeMap<String, &'a RawValue>,
    /// What is wrong with the latest count or claim that could not be read.
    damage: Option<String>,
}

impl<'a> Members<'a> {
    /// The JSON text of a member, unless it is missing or `null`.
    fn text(&self, name: &str) -> Option<&'a str> {
        let value: &'a RawValue = self.values.get(name)?;
        Some(value.get()).filter(|&text| text != "null")
    }

    fn board(&self, size: Size) -> Result<Placement, NoBoard> {
        let text = self.text("board").ok_or(NoBoard::Absent)?;
        // A column without a queen has `null` or a negative row.
        let rows: Vec<Option<i64>> = serde_json::from_str(text)
            .map_err(|_| NoBoard::Damaged("`board` is not a list of whole numbers".to_owned()))?;
        placement(&rows, size)
    }

    fn count(&mut self, name: &str) -> Option<u64> {
        let text = self.text(name)?;
        // Some languages write every number with a fraction, as in `3.0`.
        match text.parse::<f64>() {
            Ok(number) if number >= 0.0 && number.fract() == 0.0 => Some(number as u64),
            _ => {
                self.damage = Some(format!("`{name}` is {}, which is not a count", excerpt(text)));
                None
            }
        }
    }

    fn truth(&mut self, name: &str) -> Option<bool> {
        let text = self.text(name)?;
        let truth = text.parse().ok();
        if truth.is_none() {
            self.damage =
                Some(format!("`{name}` is {}, but it must be true or false", excerpt(text)));
        }
        truth
    }
}

/// The board that has a queen on each of `rows`.
fn placement(rows: &[Option<i64>], size: Size) -> Result<Placement, NoBoard> {
    if rows.is_empty() {
        return Err(NoBoard::Absent);
    }
    if rows.len() != size.columns() as usize {
        let cause = format!(
            "the list has {} entries, but the board has {} columns",
            rows.len(),
            size.columns()
        );
        return Err(NoBoard::Damaged(cause));
    }
    let is_plain =
        |row: &Option<i64>| row.is_some_and(|row| (0..size.rows().into()).contains(&row));
    if rows.iter().all(is_plain) {
        let queens = rows.iter().flatten().zip(0..);
        let squares = queens.map(|(&row, column)| Square::new(row as u32, column));
        return Placement::new(size, squares).map_err(|error| NoBoard::Damaged(error.to_string()));
    }
    // The reader knows about gaps, and about counting from 1, but it is slower.
    let entries: Vec<_> = rows.iter().map(|row| row.unwrap_or(-1).to_string()).collect();
    log::read_list(&entries.join(", "), size)
}
