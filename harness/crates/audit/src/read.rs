//! Reads a file of trials as it was saved, and splits it by algorithm and size.
//!
//! [`delimited`] and [`json`] turn the text into a [`table`]. [`columns`] says which column holds
//! what, from its [`names`] and its [`values`]. [`groups`] then splits the rows, and each group is
//! added up as its own [`Trials`].
//!
//! # What a file may look like
//!
//! The files come from students' programs and from spreadsheets, so all of this is accepted:
//!
//! - Values may be separated by commas, semicolons, tabs or bars.
//! - Title rows, blank rows, comments after `# ` or `//`, and unknown columns are ignored.
//! - A row that begins with a label such as `Total` or `Average` is left out, with a warning.
//! - A board in brackets needs no quotes. A board may also have a numbered column for each queen,
//!   such as `q0` to `q7`. `--column` calls that board `q0..q7`.
//! - The whole column of boards counts its rows from 0, or from 1.
//! - The steps may be missing for all the failed trials, but not for only some of them.
//! - A limit that varies, such as `max_sideways`, becomes part of the algorithm's name. A column
//!   that is called only `sideways` counts as a limit if each of its values has the same number of
//!   trials, and at least ten.
//! - In JSON, the trials may be in lists at any depth, such as one list for each algorithm. The
//!   tables that pandas writes are read too, and so is a list of boards. `NaN` and `Infinity` count
//!   as missing values.
//! - The text is UTF-8, or UTF-16 if it starts with a byte-order mark.
//!
//! A file may have up to 128 MiB and [`MAX_TRIALS`](crate::MAX_TRIALS) trials. It must be of the
//! classic rules, on an empty board.

mod boards;
mod columns;
mod delimited;
mod groups;
mod json;
mod names;
mod numbered;
mod table;
mod values;

use nqueens_board::{Problem, Size};
use nqueens_search::Cancel;
use nqueens_text::show::{counted, excerpt, first_few};
use nqueens_text::{Error, Result, refuse};

use self::boards::BoardColumn;
use self::columns::Columns;
use self::groups::Group;
pub use self::names::ColumnChoices;
use self::names::Role;
pub(crate) use self::names::words;
use self::table::{Table, spread};
use crate::cancel::stop_if_cancelled;
use crate::cost_unit::{CostUnit, StatedCost};
use crate::tally::{FinalBoard, Record, Tally};
use crate::trials::Trials;

/// How to read a file of trials.
#[derive(Clone, Copy, Debug)]
pub struct TrialsReader<'a> {
    /// The size of the board. In a file of several sizes, it picks one.
    pub size: Option<Size>,
    /// The columns that the user named.
    pub columns: &'a ColumnChoices,
    /// It stops the reading.
    pub cancel: &'a Cancel,
}

impl TrialsReader<'_> {
    /// Reads CSV, JSON or JSON Lines with a record for each trial. The result has the trials of
    /// each algorithm and size, and is never empty. The limits are 128 MiB and ten million trials.
    pub fn read(&self, text: &str) -> Result<Vec<Trials>> {
        // Text from Python may still begin with a byte-order mark, or be too long.
        let text = nqueens_board::decode(text.as_bytes()).map_err(Error::input)?;
        let text = without_remarks(text.replace("\r\n", "\n").replace('\r', "\n"));
        let table = match json::table(&text)? {
            Some(table) => table,
            None => delimited::table(&text)?,
        };
        if table.rows() == 0 {
            refuse!(
                "there are no trials in the file. Write one row with the names of the columns, \
                 such as solved,steps,board. Then write a row for each trial"
            );
        }
        let table = numbered::with_joined_boards(table)?;
        let columns = Columns::find(&table, self.columns, self.size)?;
        let groups = groups::of(&table, &columns, self.size)?;
        let left_out = table.rows() - groups.iter().map(|group| group.rows.len()).sum::<usize>();

        let mut all = Vec::new();
        for group in &groups {
            let mut trials = self.add_up(&table, &columns, group)?;
            trials.algorithm.clone_from(&group.algorithm);
            trials.is_one_of_several =
                groups.iter().any(|other| other.algorithm != group.algorithm);
            trials.columns = columns.described(&table);
            trials.steps_may_be_evaluations = columns.steps_may_be_evaluations(&table);
            trials.boards_are_best = columns
                .of(Role::Board)
                .is_some_and(|column| words(&table.names[column]).contains(&"best".to_owned()));
            trials.warnings.extend(columns.warnings.iter().cloned());
            if !table.summaries.is_empty() {
                let places = first_few(&table.summaries);
                trials
                    .warnings
                    .push(format!("The audit left out the totals and means ({places})."));
            }
            if left_out > 0 {
                let others = counted(left_out as u64, "trial");
                trials.warnings.push(format!("The audit left out {others} on other sizes."));
            }
            all.push(trials);
        }
        Ok(all)
    }

    fn add_up(&self, table: &Table, columns: &Columns, group: &Group) -> Result<Trials> {
        let problem = Problem::new(group.size);
        let some_rows = spread(&group.rows);
        let boards = columns
            .of(Role::Board)
            .map(|column| BoardColumn::new(table, column, &problem, &some_rows));
        let examples = stated_costs(table, columns, boards.as_ref(), &some_rows);

        let mut tally = Tally::new(&problem, CostUnit::likeliest(&examples, problem.queens()));
        let mut gaps = Gaps::default();
        for &row in &group.rows {
            stop_if_cancelled(self.cancel)?;
            let record = record(table, columns, boards.as_ref(), row)
                .map_err(|error| error.at(table.place(row)))?;
            let is_solved = tally.is_claimed(&record);
            if record.claim.is_none() && record.cost.is_none() && boards.is_none() {
                refuse!(
                    "{}: the cost is missing, so the audit cannot tell how the trial ended. Fill \
                     it in, or delete the row",
                    table.place(row)
                );
            }
            gaps.note(row, is_solved, &record);
            tally.add(&record);
        }
        gaps.check(table, columns)?;
        if let Some(boards) = &boards
            && !tally.has_full_board()
            && let Some(&row) = group.rows.iter().find(|&&row| boards.is_of_other_size(row))
        {
            refuse!(
                "{}: `{}` is not a full board of {}, and neither is any other. Correct -n, or give \
                 the row of each column's queen",
                table.place(row),
                excerpt(boards.value(row)),
                group.size
            );
        }
        Ok(tally.finish())
    }
}

/// The costs that these `rows` state. They show the unit of the whole column.
fn stated_costs(
    table: &Table,
    columns: &Columns,
    boards: Option<&BoardColumn<'_>>,
    rows: &[usize],
) -> Vec<StatedCost> {
    let Some(column) = columns.of(Role::Cost) else { return Vec::new() };
    let mut examples = Vec::new();
    for &row in rows {
        if let Ok(Some(cost)) = values::cost(table.value(row, column)) {
            let board = boards.and_then(|boards| boards.read(row)?.inspection());
            examples.push(StatedCost { cost, board });
        }
    }
    examples
}

/// Empties the lines that are comments or the fences of Markdown. The others keep their numbers.
fn without_remarks(text: String) -> String {
    let is_remark = |line: &str| line.starts_with("```") || line.starts_with("//");
    if !text.lines().any(is_remark) {
        return text;
    }
    text.split_inclusive('\n').map(|line| if is_remark(line) { "\n" } else { line }).collect()
}

fn record(
    table: &Table,
    columns: &Columns,
    boards: Option<&BoardColumn<'_>>,
    row: usize,
) -> Result<Record> {
    fn parsed<T>(
        table: &Table,
        column: Option<usize>,
        row: usize,
        parse: fn(&str) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(column) = column else { return Ok(None) };
        parse(table.value(row, column)).map_err(|error| error.at(table.quoted_name(column)))
    }
    let claim =
        parsed(table, columns.of(Role::Solved), row, |value| values::truth(value).map(Some))?;
    let cost = parsed(table, columns.of(Role::Cost), row, values::cost)?;
    let read_steps = if columns.has_whole_steps { values::grouped_count } else { values::count };
    let mut board = FinalBoard::Missing;
    if let Some(boards) = boards {
        match boards.read(row) {
            Some(read) => board = read,
            None if claim.unwrap_or(cost == Some(0)) => refuse!(
                "`{}` cannot be read as a board. Write it like [1, 3, 0, 2]",
                excerpt(boards.value(row))
            ),
            // A failed trial may have anything in place of its board.
            None => {}
        }
    }
    Ok(Record {
        number: row as u64 + 1,
        claim,
        cost,
        board,
        steps: parsed(table, columns.of(Role::Steps), row, read_steps)?,
        restarts: parsed(table, columns.of(Role::Restarts), row, values::count)?,
        seconds: columns.time.and_then(|time| time.seconds(table, row)),
    })
}

/// Counts that are missing for only some trials would bias the test of the others. This finds such
/// gaps.
#[derive(Default)]
struct Gaps {
    /// The gaps in the steps and in the restarts of the failed trials.
    failed: [Gap; 2],
    /// The same for the solved trials.
    solved: [Gap; 2],
}

#[derive(Clone, Copy, Default)]
struct Gap {
    first_empty_row: Option<usize>,
    has_value: bool,
}

impl Gaps {
    fn note(&mut self, row: usize, is_solved: bool, record: &Record) {
        let gaps = if is_solved { &mut self.solved } else { &mut self.failed };
        for (gap, count) in gaps.iter_mut().zip([record.steps, record.restarts]) {
            if count.is_some() {
                gap.has_value = true;
            } else {
                gap.first_empty_row.get_or_insert(row);
            }
        }
    }

    fn check(&self, table: &Table, columns: &Columns) -> Result<()> {
        let roles = [Role::Steps, Role::Restarts];
        for (gap, role) in self.failed.iter().zip(roles).chain(self.solved.iter().zip(roles)) {
            if gap.has_value
                && let Some(row) = gap.first_empty_row
                && let Some(column) = columns.of(role)
            {
                refuse!(
                    "{}: {} is missing, but other trials that ended the same way have it. Fill it \
                     in",
                    table.place(row),
                    table.quoted_name(column)
                );
            }
        }
        Ok(())
    }
}
