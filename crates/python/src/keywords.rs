//! Python's keywords, as the fields of a request.
//!
//! Nothing here knows which fields a request has, or what their types are. Each value goes over as
//! a number, a truth value, text, a list or a table, and the request reads it. So a new field of
//! any command is a keyword at once.

use std::time::Duration;

use nqueens_board::Square;
use nqueens_text::boards::{self, Text};
use nqueens_text::fields::Fields;
use nqueens_text::value::ToValue;
use nqueens_text::{Error, names, parse};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyIterator, PyMapping, PyString};
use serde_json::{Map, Number, Value};

use crate::error::{bad_input, exception};
use crate::wording::command_keyword;

/// No field takes lists that are nested more deeply. A list that holds itself would never end.
const MAX_DEPTH: usize = 4;

/// Boards or squares as the value of a keyword. Unlike a string, it is never the name of a file.
#[pyclass(frozen, module = "nqueens._native")]
pub(crate) struct Boards(pub(crate) Value);

#[pymethods]
impl Boards {
    /// Pickle makes a copy from the JSON that `__getnewargs__` gives.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Self).map_err(bad_input)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }

    /// The row and the column of each square, from 0.
    #[staticmethod]
    fn squares(squares: Vec<(u32, u32)>) -> Self {
        let squares = squares.into_iter().map(|(row, column)| Square::new(row, column)).collect();
        Self(boards::Boards::Squares(squares).to_value())
    }

    /// Text for the board reader.
    #[staticmethod]
    fn text(text: String) -> Self {
        Self(Text::new(text).into())
    }
}

/// The seconds that the `timeout` among `keywords` stands for, if there is one.
#[pyfunction]
pub(crate) fn timeout_seconds(keywords: &Bound<'_, PyDict>) -> PyResult<Option<f64>> {
    let timeout: Option<Duration> =
        fields(keywords, command_keyword)?.take("timeout").map_err(exception)?;
    Ok(timeout.as_ref().map(Duration::as_secs_f64))
}

/// The fields that `keywords` stand for. One that is `None` is left at its default. `spelling`
/// gives the keyword of a field, for the list of those that are known.
pub(crate) fn fields(
    keywords: &Bound<'_, PyDict>,
    spelling: fn(&str) -> String,
) -> PyResult<Fields> {
    let mut fields = Fields::new("keyword");
    fields.spell_names_with(spelling);
    for (keyword, given) in keywords {
        if given.is_none() {
            continue;
        }
        // Python cannot have a keyword `from`, and so it has `from_`.
        let field = names::normalise(keyword.extract::<String>()?.trim_end_matches('_'));
        if fields.has(&field) {
            return Err(bad_input(format!(
                "`{}` is given twice. Keep only one of them.",
                spelling(&field)
            )));
        }
        fields.insert(&field, value(&field, &given, 0)?);
    }
    Ok(fields)
}

/// Converts what was `given` for `field`. `depth` is the number of lists or tables around it.
fn value(field: &str, given: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if depth > MAX_DEPTH {
        let refusal = Error::input("the lists are nested too deeply. Give a simple list of values");
        return Err(exception(refusal.in_field(field)));
    }
    if let Ok(boards) = given.cast::<Boards>() {
        return Ok(boards.get().0.clone());
    }
    if let Ok(mapping) = given.cast::<PyMapping>() {
        let mut table = Map::new();
        for entry in mapping.items()? {
            let (key, inner): (Bound<'_, PyAny>, Bound<'_, PyAny>) = entry.extract()?;
            table.insert(key.str()?.to_string(), value(field, &inner, depth + 1)?);
        }
        return Ok(table.into());
    }
    let is_text = given.is_instance_of::<PyString>() || given.is_instance_of::<PyBytes>();
    if !is_text && let Ok(items) = given.try_iter() {
        return list(field, items, depth);
    }
    single_value(given)
}

fn list(field: &str, items: Bound<'_, PyIterator>, depth: usize) -> PyResult<Value> {
    let mut values = Vec::new();
    for item in items {
        values.push(value(field, &item?, depth + 1)?);
        // This is checked as the list grows, because an iterator may have no end.
        parse::require_list_length(values.len())
            .map_err(|error| exception(error.in_field(field)))?;
    }
    // A field that takes a list takes one value too, so `[5]` can be `5` for every field.
    if let [only] = &mut values[..]
        && !only.is_array()
    {
        return Ok(only.take());
    }
    Ok(values.into())
}

fn single_value(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    let py = given.py();
    if let Ok(truth) = given.extract::<bool>() {
        return Ok(truth.into());
    }
    if let Ok(whole) = given.extract::<u64>() {
        return Ok(whole.into());
    }
    if let Ok(real) = given.cast::<PyFloat>()
        && let Some(finite) = Number::from_f64(real.value())
    {
        return Ok(finite.into());
    }
    if given.hasattr("__fspath__")? {
        let path = py.import("os")?.call_method1("fsdecode", (given,))?;
        return Ok(path.extract::<String>()?.into());
    }
    if given.is_instance(&py.import("datetime")?.getattr("timedelta")?)? {
        return single_value(&given.call_method0("total_seconds")?);
    }
    // The rest is known by its text. A `Decimal` or a NumPy `float32` then keeps its own digits.
    Ok(given.str()?.extract::<String>()?.into())
}
