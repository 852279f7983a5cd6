//! The bytes of each file that a sweep writes for its user.
//!
//! The same code writes a file, and works out what a file that is already there should hold.

use std::io::{self, Write};

use nqueens_sweep::summary::Summary;
use nqueens_tables::csv;
use nqueens_tables::sheets::Sheets;

use crate::files::Output;

/// Makes the report of a summary. The store only writes it.
#[derive(Clone, Copy, Debug)]
pub struct Reporter {
    /// The text of `report.html`.
    pub page: fn(&Summary) -> String,
    /// The name and the text of each chart and table.
    pub exports: fn(&Summary) -> Vec<(String, String)>,
}

/// All that the files are made from.
pub(crate) struct Renderer<'a> {
    pub(crate) summary: &'a Summary,
    pub(crate) sheets: Sheets<'a>,
    pub(crate) reporter: Reporter,
}

impl Renderer<'_> {
    /// Whether this sweep has the file. Some tables exist only if they were asked for.
    pub(crate) fn has(&self, file: Output) -> bool {
        match file {
            Output::Csv(sheet) => self.sheets.has(sheet),
            Output::Json | Output::Experiment | Output::Page => true,
        }
    }

    /// Writes a file that it [has](Self::has).
    pub(crate) fn write(&self, file: Output, out: &mut (impl Write + Send)) -> io::Result<()> {
        match file {
            Output::Csv(sheet) => csv::write(&self.sheets, sheet, out),
            Output::Json => self.summary.write_json(out),
            Output::Experiment => out.write_all(self.summary.head.plan.experiment.as_bytes()),
            Output::Page => out.write_all((self.reporter.page)(self.summary).as_bytes()),
        }
    }
}
