//! The first columns of every table, which say what combination a row belongs to.

use nqueens_plan::{Combination, CombinationProblem};
use nqueens_registry::Value;
use nqueens_sweep::summary::Summary;

use crate::table::{Column, Table, Values};

/// A parameter that the sweep varied. It has a column of its own.
#[derive(Debug)]
pub(super) struct SweptParameter<'a> {
    name: &'a str,
    column_type: ColumnType,
}

/// The type of a column. If its combinations need different types, the one that is listed last
/// wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ColumnType {
    Text,
    Whole,
    Real,
}

impl<'a> SweptParameter<'a> {
    pub(super) fn new(name: &'a str, summary: &Summary) -> Self {
        let mut column_type = ColumnType::Text;
        let mut has_infinity = false;
        for result in &summary.combinations {
            let Some(value) = result.combination.parameters.get(name) else { continue };
            has_infinity |= is_unlimited(value);
            column_type = column_type.max(match value {
                Value::Word(_) | Value::Formula(_) => ColumnType::Text,
                Value::Whole(_) => ColumnType::Whole,
                Value::Real(_) => ColumnType::Real,
            });
        }
        if column_type == ColumnType::Whole && has_infinity {
            column_type = ColumnType::Real;
        }
        Self { name, column_type }
    }

    /// The value of `combination`, as a column of one row. In a column of numbers, any word but
    /// `unlimited` is left out. The `config` column still has it.
    fn column(&self, combination: &Combination) -> Column {
        let name = format!("param_{}", self.name);
        let value = combination.parameters.get(self.name);
        match self.column_type {
            ColumnType::Text => Column::word(name, value.map(Value::to_string).unwrap_or_default()),
            ColumnType::Whole => {
                Column::new(name, Values::OptionalWhole(vec![value.and_then(Value::whole)]))
            }
            ColumnType::Real if value.is_some_and(is_unlimited) => {
                Column::real(name, [Some(f64::INFINITY)])
            }
            ColumnType::Real => Column::real(name, [value.and_then(Value::number)]),
        }
    }
}

/// The one row that stands for `combination`.
pub(super) fn of_combination(combination: &Combination, swept: &[SweptParameter<'_>]) -> Table {
    let mut columns = vec![
        Column::word("config", combination.config.clone()),
        Column::word("algorithm", combination.algorithm.clone()),
    ];
    columns.extend(problem_columns(&combination.problem));
    columns.push(Column::whole("sideways", [combination.sideways]));
    columns.extend(swept.iter().map(|parameter| parameter.column(combination)));
    Table::new(columns)
}

/// The problems of one plan all have the same columns.
fn problem_columns(problem: &CombinationProblem) -> Vec<Column> {
    let board = problem.board();
    let mut columns = vec![
        Column::whole("n", [board.queens().into()]),
        Column::word("board_size", board.size().to_string()),
        Column::word("rules", board.rules().to_string()),
    ];
    if let Some(name) = problem.instance_name() {
        columns.push(Column::word("instance", name.to_owned()));
    }
    if let Some(draw) = problem.draw() {
        columns.push(Column::whole(draw.kind.flag().replace('-', "_"), [draw.count]));
    }
    columns
}

/// `inf` is how a Python function's `math.inf` is written.
fn is_unlimited(value: &Value) -> bool {
    matches!(value, Value::Word(word) if word == "unlimited" || word == "inf")
}
