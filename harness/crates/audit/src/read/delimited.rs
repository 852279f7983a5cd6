//! Finds the table in a CSV file: its delimiter, the row of its names, and its trials.
//!
//! The file comes from any program or spreadsheet. So each delimiter is tried on each row near the
//! top, and the row that then looks most like the names above some trials is the header.

use csv::{Reader, ReaderBuilder, StringRecord};
use nqueens_text::{Error, Result, refuse};

use super::table::Table;
use super::{names, values};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The rows of titles and notes that may come before the names.
const MAX_TITLE_ROWS: usize = 50;

/// Every line of `text` ends with `\n`.
pub(super) fn table(text: &str) -> Result<Table> {
    let Some(header) = Header::find(text) else { return Ok(Table::new(Vec::new(), "line")) };
    let name = |(index, value): (usize, &String)| {
        if header.is_a_trial || value.is_empty() {
            format!("column {}", index + 1)
        } else {
            value.clone()
        }
    };
    let mut table = Table::new(header.row.values.iter().enumerate().map(name).collect(), "line");
    for row in Rows::new(text, header.delimiter) {
        let row = row?;
        // Joining files repeats their names.
        let is_names = row.line < header.row.line || row.values == header.row.values;
        if (is_names && !header.is_a_trial) || row.is_remark() {
            continue;
        }
        if row.is_summary() {
            table.summaries.push(format!("line {}", row.line));
            continue;
        }
        if row.values.iter().skip(table.names.len()).any(|value| !value.is_empty()) {
            refuse!(
                "line {}: this row has more values than there are column names. Name every \
                 column, and put a board in brackets, as in [1, 3, 0, 2]",
                row.line
            );
        }
        table.push(row.line, &row.values)?;
    }
    table.has_own_names = !header.is_a_trial;
    Ok(table)
}

/// The first row of the table.
struct Header {
    delimiter: u8,
    row: Row,
    /// Whether the table has no names.
    is_a_trial: bool,
}

/// How much a row looks like a header. An earlier field counts for more than all the later ones.
#[derive(PartialEq, PartialOrd)]
struct Likeness {
    has_known_name_above_trial: bool,
    known_names: usize,
    has_trial_below: bool,
    has_several_names: bool,
    width: usize,
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let mut best: Option<(Likeness, Self)> = None;
        for delimiter in DELIMITERS {
            let rows: Vec<Row> =
                Rows::new(text, delimiter).map_while(Result::ok).take(MAX_TITLE_ROWS + 2).collect();
            for (index, row) in rows.iter().enumerate().take(MAX_TITLE_ROWS + 1) {
                let known = row.values.iter().filter(|value| names::is_known(value)).count();
                let has_values = row
                    .values
                    .iter()
                    .any(|value| values::is_data(value) && !names::is_known(value));
                if has_values && index > 0 && known < 2 {
                    continue;
                }
                let is_a_trial = has_values && known == 0;
                let has_trial_below = rows[index + 1..]
                    .iter()
                    .find(|below| !below.is_remark())
                    .is_some_and(Row::may_be_trial);
                let width = row.values.iter().filter(|value| !value.is_empty()).count();
                let likeness = Likeness {
                    has_known_name_above_trial: has_trial_below && known > 0,
                    known_names: known,
                    has_trial_below,
                    has_several_names: !is_a_trial && width > 1,
                    width,
                };
                let header = Self { delimiter, row: row.clone(), is_a_trial };
                if best.as_ref().is_none_or(|(highest, _)| likeness > *highest) {
                    best = Some((likeness, header));
                }
            }
        }
        best.map(|(_, header)| header)
    }
}

/// A row that is not blank.
#[derive(Clone)]
struct Row {
    /// From 1.
    line: u64,
    values: Vec<String>,
}

impl Row {
    /// Whether it is a comment, or the rule under the names of a table in Markdown.
    fn is_remark(&self) -> bool {
        let is_rule = self.values.iter().any(|value| value.contains("---"))
            && self.values.iter().all(|value| value.chars().all(|mark| "-:+".contains(mark)));
        is_rule || self.values[0].starts_with("# ")
    }

    /// Whether it begins with a label such as `Total`.
    fn is_summary(&self) -> bool {
        let label = self.values.iter().find(|value| !value.is_empty());
        label.is_some_and(|label| {
            label.starts_with(char::is_alphabetic) && names::is_of_summary(label)
        })
    }

    fn may_be_trial(&self) -> bool {
        let known = self.values.iter().filter(|value| names::is_known(value)).count();
        let values = self.values.iter().filter(|value| values::is_data(value)).count();
        values > 0 && values >= known
    }
}

/// The rows of some text, without the blank ones.
struct Rows<'a> {
    bytes: &'a [u8],
    delimiter: u8,
    reader: Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        let bytes = text.as_bytes();
        let mut format = ReaderBuilder::new();
        format.delimiter(delimiter).has_headers(false).flexible(true);
        Self { bytes, delimiter, reader: format.from_reader(bytes), record: StringRecord::new() }
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        loop {
            let start = self.reader.position().clone();
            if !self.reader.read_record(&mut self.record).map_err(Error::input)? {
                return Ok(None);
            }
            let raw = &self.bytes[start.byte() as usize..self.reader.position().byte() as usize];
            let empty_lines = raw.iter().take_while(|&&byte| byte == b'\n').count();
            let line = start.line() + empty_lines as u64;
            if has_open_quote(raw) {
                refuse!("line {line}: a quote is never closed. Add the closing \"");
            }
            let values = self.values();
            if values.iter().any(|value| !value.is_empty()) {
                return Ok(Some(Row { line, values }));
            }
        }
    }

    /// A program that prints a list without quotes spreads it over several values. Its brackets
    /// show which those are.
    fn values(&self) -> Vec<String> {
        let parts: Vec<&str> = self.record.iter().map(str::trim).collect();
        let mut values = Vec::with_capacity(parts.len());
        let mut rest = parts.as_slice();
        let mut may_close = true;
        while let [first, ..] = rest {
            let mut length = 1;
            if may_close && first.trim_start_matches('"').starts_with(['[', '(', '{']) {
                let closed = parts_in_brackets(rest);
                may_close = closed.is_some();
                length = closed.unwrap_or(1);
            }
            let value = rest[..length].join(char::from(self.delimiter).encode_utf8(&mut [0; 4]));
            // The parser keeps a quote that follows a space.
            let unquoted = value.strip_prefix('"').and_then(|inside| inside.strip_suffix('"'));
            values.push(unquoted.map(str::to_owned).unwrap_or(value));
            rest = &rest[length..];
        }
        values
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}

/// How many of `parts` it takes to close every bracket of the first.
fn parts_in_brackets(parts: &[&str]) -> Option<usize> {
    let mut depth = 0;
    for (index, part) in parts.iter().enumerate() {
        for byte in part.bytes() {
            match byte {
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b')' | b'}' => depth -= 1,
                _ => {}
            }
        }
        if depth <= 0 {
            return Some(index + 1);
        }
    }
    None
}

/// The parser takes all that follows an open quote for one value, and so would hide many trials.
fn has_open_quote(raw_row: &[u8]) -> bool {
    let spans_lines = raw_row.trim_ascii().contains(&b'\n');
    spans_lines && raw_row.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}
