//! A table of text. A page shows it, and [`csv`], [`markdown`] and [`latex`] export it.

mod csv;
pub(crate) mod latex;
pub(crate) mod markdown;

use nqueens_text::show::grouped;
use serde::Serialize;

use crate::measure::Measure;

/// The title of a column that belongs to the one before it.
pub(crate) const INTERVAL: &str = "95% interval";
/// What stands where there is no value.
pub(crate) const BLANK: &str = "–";

/// More rows would make a page slow. The files of `harness report` have them all.
const MAX_ROWS_ON_A_PAGE: usize = 1000;

#[derive(Debug, Serialize)]
pub(crate) struct Table {
    /// The stem of its files' names.
    pub(crate) name: String,
    pub(crate) caption: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<String>>,
}

/// A table in each format that a reader can copy or save from a page.
#[derive(Debug, Serialize)]
pub(crate) struct Formats {
    name: String,
    csv: String,
    markdown: String,
    latex: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Column {
    pub(crate) title: &'static str,
    pub(crate) kind: Kind,
    /// Whether it depends on times, and so may differ when the sweep is repeated.
    pub(crate) shows_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Text,
    /// Words that may take more than one line.
    Phrase,
    /// A setting, whose name may be long.
    Name,
    Number,
}

/// Makes a table one column at a time, with a row for each of some items.
pub(crate) struct TableBuilder<'a, Item> {
    items: &'a [Item],
    table: Table,
    /// Whether the next column depends on times.
    shows_time: bool,
}

impl<'a, Item> TableBuilder<'a, Item> {
    pub(crate) fn new(name: &str, caption: String, items: &'a [Item]) -> Self {
        let rows = vec![Vec::new(); items.len()];
        let table = Table { name: name.to_owned(), caption, columns: Vec::new(), rows };
        Self { items, table, shows_time: false }
    }

    /// Says that all the later columns come from this measure.
    pub(crate) fn then_by(self, measure: Measure) -> Self {
        Self { shows_time: measure.is_time(), ..self }
    }

    /// Adds a column that has a value in every row.
    pub(crate) fn column(
        self,
        title: &'static str,
        kind: Kind,
        value: impl Fn(&Item) -> String,
    ) -> Self {
        self.optional_column(title, kind, |item| Some(value(item)))
    }

    /// Adds a column unless it would be empty.
    pub(crate) fn optional_column(
        mut self,
        title: &'static str,
        kind: Kind,
        value: impl Fn(&Item) -> Option<String>,
    ) -> Self {
        let values: Vec<Option<String>> = self.items.iter().map(value).collect();
        if values.iter().any(Option::is_some) {
            self.table.columns.push(Column { title, kind, shows_time: self.shows_time });
            for (row, value) in self.table.rows.iter_mut().zip(values) {
                row.push(value.unwrap_or_else(|| BLANK.to_owned()));
            }
        }
        self
    }

    pub(crate) fn finish(self) -> Table {
        self.table
    }
}

impl Table {
    /// As much of it as a page shows.
    pub(crate) fn for_a_page(&self) -> Self {
        let mut caption = self.caption.clone();
        if self.rows.len() > MAX_ROWS_ON_A_PAGE {
            let shown = grouped(MAX_ROWS_ON_A_PAGE as u64);
            let all = grouped(self.rows.len() as u64);
            caption += &format!(" These are the first {shown} of {all} rows.");
        }
        let rows = self.rows.iter().take(MAX_ROWS_ON_A_PAGE).cloned().collect();
        Self { name: self.name.clone(), caption, columns: self.columns.clone(), rows }
    }

    pub(crate) fn formats(&self) -> Formats {
        Formats {
            name: self.name.clone(),
            csv: csv::render(self),
            markdown: markdown::render(self),
            latex: latex::render(self),
        }
    }
}

impl Column {
    pub(crate) fn is_numeric(&self) -> bool {
        self.kind == Kind::Number
    }
}
