//! `check` on several files, such as the outputs of a whole class.
//!
//! One bad file must not hide the results of the others. So its error becomes a part of the result.

use std::fmt::{self, Display};

use nqueens_text::boards::Text;
use nqueens_text::show::{counted, grouped, printable};
use nqueens_text::table::table;
use nqueens_text::{Error, Result, refuse};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::{CheckRequest, Checked, Findings};
use crate::context::Context;

/// What was found in each file. It displays as a table with a row for each file. It serialises as
/// a list of the boards, each with its `file`; a file that cannot be read has an `error`.
#[derive(Debug)]
pub struct CheckedFiles<'a>(Vec<CheckedFile<'a>>);

#[derive(Debug)]
struct CheckedFile<'a> {
    name: &'a str,
    checked: Result<Checked<'a>, String>,
}

/// Checks `texts` in place of the request's own board. A text that cannot be read does not stop
/// the others.
pub fn check_files<'a>(
    request: &'a CheckRequest,
    texts: &'a [Text],
    context: Context<'_>,
) -> Result<CheckedFiles<'a>> {
    let mut files = Vec::new();
    for text in texts {
        let name = text.file.as_deref().unwrap_or_default();
        let checked = match request.check(text, context) {
            Ok((checked, notes)) => {
                let shown_name = String::from_iter(printable(name));
                for note in notes {
                    context.note(format_args!("{shown_name}: {note}"));
                }
                Ok(checked)
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                // The result has the name of the file in a place of its own.
                Err(error.to_string().trim_start_matches(&format!("{name}: ")).to_owned())
            }
        };
        files.push(CheckedFile { name, checked });
    }
    Ok(CheckedFiles(files))
}

impl CheckedFiles<'_> {
    /// Whether every board is a solution. It is an error if some file could not be read.
    pub fn are_all_solutions(&self) -> Result<bool> {
        let unread = self.0.iter().filter(|file| file.checked.is_err()).count() as u64;
        if unread > 0 {
            let files = counted(unread, "file");
            refuse!("{files} could not be read. The verdict of each file gives the reason");
        }
        let mut are_all_solutions = true;
        for checked in self.0.iter().flat_map(|file| &file.checked) {
            are_all_solutions &= checked.are_all_solutions()?;
        }
        Ok(are_all_solutions)
    }
}

impl CheckedFile<'_> {
    /// Its row of the table. Only a file with one board has a size and a cost.
    fn row(&self) -> Vec<String> {
        let name = printable(self.name).collect();
        let verdict = match &self.checked {
            Ok(Checked { boards: 1, kept, .. }) => {
                let findings = &kept[0];
                let size = findings.board().size().to_string();
                return vec![name, findings.sentence(), size, grouped(findings.cost())];
            }
            Ok(Checked { boards, solutions, .. }) => {
                let solutions = counted(*solutions, "solution");
                format!("This file has {solutions} among {}.", counted(*boards, "board"))
            }
            Err(cause) => format!("This file could not be read: {cause}"),
        };
        vec![name, verdict, String::new(), String::new()]
    }
}

impl Display for CheckedFiles<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = ["file", "verdict", "size", "cost"];
        let text_columns = 2;
        f.write_str(&table(&headings, text_columns, self.0.iter().map(CheckedFile::row)))
    }
}

/// One item of the JSON list: a board of a file, or the error of a file.
#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    findings: Option<&'a Findings>,
}

impl Serialize for CheckedFiles<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(None)?;
        for CheckedFile { name: file, checked } in &self.0 {
            match checked {
                Ok(checked) => {
                    for findings in checked.findings() {
                        let record = Record { file, error: None, findings: Some(&findings) };
                        list.serialize_element(&record)?;
                    }
                }
                Err(cause) => {
                    let record = Record { file, error: Some(cause), findings: None };
                    list.serialize_element(&record)?;
                }
            }
        }
        list.end()
    }
}
