//! CSV that keeps its types in pandas, polars, DuckDB and R.

use crate::plan::Cell;
use crate::registry::Value;
use crate::text::show;

/// The columns that say which cell a row belongs to.
pub(super) struct Key<'a> {
    /// Each swept parameter, and whether any cell has a number for it.
    swept: Vec<(&'a str, bool)>,
}

impl<'a> Key<'a> {
    pub(super) fn new(swept: &'a [String], cells: impl Iterator<Item = &'a Cell> + Clone) -> Self {
        let is_numeric = |key| {
            cells.clone().any(|cell| cell.parameters.get(key).and_then(Value::number).is_some())
        };
        Self { swept: swept.iter().map(|key| (key.as_str(), is_numeric(key))).collect() }
    }

    pub(super) fn header<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Vec<String> {
        let fixed =
            ["config", "algorithm", "n", "board_size", "rules", "sideways"].map(str::to_owned);
        let swept = self.swept.iter().map(|(key, _)| format!("param_{key}"));
        fixed.into_iter().chain(swept).chain(names.into_iter().map(str::to_owned)).collect()
    }

    pub(super) fn row(&self, cell: &Cell, values: impl IntoIterator<Item = String>) -> Vec<String> {
        let Cell { config, algorithm, n, board_size, rules, sideways, .. } = cell;
        let fixed: [&dyn ToString; 6] = [config, algorithm, n, board_size, rules, sideways];
        let swept = self.swept.iter().map(|&(key, is_numeric)| match cell.parameters.get(key) {
            Some(Value::Real(value)) => show::decimal(*value),
            // A late `unlimited` among numbers would stop polars and DuckDB; `config` still has it.
            Some(Value::Word(_)) if is_numeric => String::new(),
            value => value.map(Value::to_string).unwrap_or_default(),
        });
        fixed.map(ToString::to_string).into_iter().chain(swept).chain(values).collect()
    }
}

/// A missing value is an empty cell.
pub(super) fn float(value: Option<f64>) -> String {
    value.map(show::decimal).unwrap_or_default()
}

pub(super) fn boolean(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}

pub(super) fn encode(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("every row has the header's columns");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}
