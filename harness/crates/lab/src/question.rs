//! What the page sends, and how its form becomes the request of a command.

use std::collections::BTreeMap;
use std::iter;

use nqueens_report::live::{Bin, Comparison};
use nqueens_text::Result;
use nqueens_text::boards::Text;
use nqueens_text::fields::Fields;
use nqueens_text::show::excerpt;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The fields that the command line also lets a user fill from a file, and what each one holds.
const FILE_FIELDS: [(&str, &str); 5] = [
    ("board", "a board"),
    ("start", "a board"),
    ("fixed", "a board"),
    ("blocked", "a board"),
    ("instance", "an instance"),
];

type Form = BTreeMap<String, String>;

/// The body of a request. Each kind of question uses some of these members.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Question {
    /// The fields of a form, each as it was typed.
    flags: Form,
    /// The same for the second search of a race.
    second: Option<Form>,
    /// The page's name for a sweep.
    pub(crate) id: String,
    /// The index of one of its combinations.
    pub(crate) combination: usize,
    /// The chart that compares its combinations.
    pub(crate) comparison: Comparison,
    /// The room that the page has for that chart.
    pub(crate) pixels: u32,
    /// The room for each chart of the one combination.
    pub(crate) combination_pixels: u32,
    /// A bar of one of that combination's histograms.
    pub(crate) bin: Option<Bin>,
    /// How many of the bin's trials to skip.
    pub(crate) skip: u64,
}

impl Question {
    /// Reads the form as the request of a command.
    pub(crate) fn request<T: DeserializeOwned>(&self) -> Result<T> {
        read(&self.flags)
    }

    /// The request of one search, or the two of a race.
    pub(crate) fn requests<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        iter::once(&self.flags).chain(&self.second).map(read).collect()
    }
}

fn read<T: DeserializeOwned>(form: &Form) -> Result<T> {
    let mut fields = Fields::new("field");
    for (name, typed) in form {
        match FILE_FIELDS.iter().find(|(field, _)| field == name) {
            Some((_, contents)) => fields.insert(name, pasted(typed, contents)),
            None => fields.insert(name, typed.as_str()),
        }
    }
    fields.read()
}

/// The text of a field that should hold `contents`. A user may have typed a file's name instead.
fn pasted(typed: &str, contents: &str) -> Text {
    let mut text = Text::new(typed);
    if text.is_like_a_path() {
        let name = excerpt(typed);
        text.if_unreadable =
            Some(format!("`{name}` is not {contents}. Type or paste one in its place"));
    }
    text
}
