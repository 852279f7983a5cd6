//! Results as named, typed columns. Numbers become text only where they are written or shown.

use std::borrow::Cow;
use std::time::Duration;

/// Columns of equal length.
#[derive(Clone, Debug, Default)]
pub struct Table {
    columns: Vec<Column>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug)]
pub struct Column {
    name: Cow<'static, str>,
    values: Values,
}

/// The values of a [`Column`].
#[derive(Clone, Debug)]
pub enum Values {
    /// Whole numbers.
    Whole(Vec<u64>),
    /// Whole numbers, in a column that may lack some.
    OptionalWhole(Vec<Option<u64>>),
    /// Whole numbers that may be negative.
    Signed(Vec<i64>),
    /// Real numbers. A missing one is NaN.
    Real(Vec<f64>),
    /// Times.
    Time(Vec<Duration>),
    /// True or false.
    Truth(Vec<bool>),
    /// Text. A missing value is empty.
    Text(Words),
}

/// A column of text, kept as a few words and the place of each row's among them.
#[derive(Clone, Debug)]
pub struct Words {
    vocabulary: Vec<Cow<'static, str>>,
    places: Vec<u32>,
}

impl Table {
    /// A table of these `columns`.
    #[doc(hidden)]
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect() }
    }

    /// The same table, with a further column at its end.
    #[doc(hidden)]
    pub fn with(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }

    /// The same table, with the columns of `other` at its end.
    pub(crate) fn beside(mut self, other: Self) -> Self {
        self.columns.extend(other.columns);
        self
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The values of the column called `name`.
    pub fn get(&self, name: &str) -> Option<&Values> {
        self.columns.iter().find(|column| column.name == name).map(Column::values)
    }

    /// Adds `rows`, each preceded by the one row of `key`. The columns must be those of any
    /// earlier call.
    #[doc(hidden)]
    pub fn append(&mut self, key: Self, rows: Self) {
        let length = rows.len();
        let key = key.columns.into_iter().map(|column| column.repeated(length));
        let added = key.chain(rows.columns);
        if self.columns.is_empty() {
            self.columns.extend(added);
        } else {
            for (own, more) in self.columns.iter_mut().zip(added) {
                own.values.append(more.values);
            }
        }
    }
}

impl Column {
    /// A column of any type.
    #[doc(hidden)]
    pub fn new(name: impl Into<Cow<'static, str>>, values: Values) -> Self {
        Self { name: name.into(), values }
    }

    /// A column of whole numbers.
    #[doc(hidden)]
    pub fn whole(
        name: impl Into<Cow<'static, str>>,
        values: impl IntoIterator<Item = u64>,
    ) -> Self {
        Self::new(name, Values::Whole(values.into_iter().collect()))
    }

    /// A column of real numbers, of which some may be missing.
    #[doc(hidden)]
    pub fn real(
        name: impl Into<Cow<'static, str>>,
        values: impl IntoIterator<Item = Option<f64>>,
    ) -> Self {
        let numbers = values.into_iter().map(|value| value.unwrap_or(f64::NAN));
        Self::new(name, Values::Real(numbers.collect()))
    }

    /// A column of truth values.
    #[doc(hidden)]
    pub fn truth(name: &'static str, values: impl IntoIterator<Item = bool>) -> Self {
        Self::new(name, Values::Truth(values.into_iter().collect()))
    }

    /// Each row is the word at one of the `places` of `vocabulary`.
    #[doc(hidden)]
    pub fn text(
        name: impl Into<Cow<'static, str>>,
        vocabulary: impl IntoIterator<Item: Into<Cow<'static, str>>>,
        places: impl IntoIterator<Item = u32>,
    ) -> Self {
        let vocabulary = vocabulary.into_iter().map(Into::into).collect();
        Self::new(name, Values::Text(Words { vocabulary, places: places.into_iter().collect() }))
    }

    /// One row of text.
    #[doc(hidden)]
    pub fn word(name: impl Into<Cow<'static, str>>, word: String) -> Self {
        Self::text(name, [word], [0])
    }

    /// Its name, as in the header of the CSV file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its values.
    pub fn values(&self) -> &Values {
        &self.values
    }

    fn repeated(self, times: usize) -> Self {
        let values = match self.values {
            Values::Whole(values) => Values::Whole(values.repeat(times)),
            Values::OptionalWhole(values) => Values::OptionalWhole(values.repeat(times)),
            Values::Signed(values) => Values::Signed(values.repeat(times)),
            Values::Real(values) => Values::Real(values.repeat(times)),
            Values::Time(values) => Values::Time(values.repeat(times)),
            Values::Truth(values) => Values::Truth(values.repeat(times)),
            Values::Text(words) => {
                Values::Text(Words { places: words.places.repeat(times), ..words })
            }
        };
        Self { values, ..self }
    }
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Self::Whole(values) => values.len(),
            Self::OptionalWhole(values) => values.len(),
            Self::Signed(values) => values.len(),
            Self::Real(values) => values.len(),
            Self::Time(values) => values.len(),
            Self::Truth(values) => values.len(),
            Self::Text(words) => words.places.len(),
        }
    }

    fn append(&mut self, more: Self) {
        match (self, more) {
            (Self::Whole(own), Self::Whole(more)) => own.extend(more),
            (Self::OptionalWhole(own), Self::OptionalWhole(more)) => own.extend(more),
            (Self::Signed(own), Self::Signed(more)) => own.extend(more),
            (Self::Real(own), Self::Real(more)) => own.extend(more),
            (Self::Time(own), Self::Time(more)) => own.extend(more),
            (Self::Truth(own), Self::Truth(more)) => own.extend(more),
            (Self::Text(own), Self::Text(more)) => own.append(more),
            _ => unreachable!("a column has one type for every combination"),
        }
    }
}

impl Words {
    /// The text of each row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.places.len()).map(|row| self.at(row))
    }

    /// The text of one `row`.
    #[inline]
    #[doc(hidden)]
    pub fn at(&self, row: usize) -> &str {
        &self.vocabulary[self.places[row] as usize]
    }

    fn append(&mut self, more: Self) {
        if !self.vocabulary.ends_with(&more.vocabulary) {
            self.vocabulary.extend_from_slice(&more.vocabulary);
        }
        let offset = (self.vocabulary.len() - more.vocabulary.len()) as u32;
        self.places.extend(more.places.iter().map(|place| offset + place));
    }
}
