//! A sweep as it was at one moment, and what the page is shown of it.
//!
//! A snapshot never changes. So a request can take its time over one, while the sweep goes on. A
//! download is therefore a copy of the sweep as it was when the user clicked.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use nqueens_commands::Context;
use nqueens_report::Report;
use nqueens_report::live::{Bin, Chart, Estimate, Overview, charts_of_combination};
use nqueens_sweep::find::find_trial;
use nqueens_sweep::summary::CombinationSummary;
use nqueens_tables::csv;
use nqueens_tables::recorded::Recorded;
use nqueens_tables::sheets::Sheet;
use nqueens_text::{Error, Result, refuse};
use serde::{Serialize, Serializer};

use crate::message::Message;
use crate::question::Question;

const REPORT: &str = "report.html";

pub(crate) struct Snapshot {
    pub(crate) recorded: Recorded,
    /// Each combination's estimates so far. The sweep of a folder has none.
    pub(crate) estimates: Vec<Vec<Estimate>>,
    /// What was said when the sweep was planned.
    pub(crate) notes: Vec<Message>,
    pub(crate) time_left: Option<Duration>,
}

/// How far the sweep is, its overview, and the charts of one combination.
#[derive(Serialize)]
pub(crate) struct Look<'a> {
    complete: bool,
    /// The trials that have run. The sum over many combinations may not fit in an integer.
    trials: f64,
    planned: f64,
    seconds_left: Option<f64>,
    /// The command that repeats the sweep.
    command: &'a str,
    #[serde(flatten)]
    overview: Overview,
    /// The combination that the charts are of.
    combination: usize,
    charts: Vec<Chart>,
    notes: Vec<Message>,
    /// What can be downloaded.
    files: Vec<String>,
}

/// One trial of a sweep.
#[derive(Serialize)]
pub(crate) struct Replay {
    /// Its number within its combination.
    trial: u64,
    /// The fields of `solve` that repeat it.
    #[serde(serialize_with = "as_map")]
    flags: Vec<(&'static str, String)>,
}

impl Snapshot {
    /// The sweep with the charts that are asked for. The first combination stands in for a missing
    /// one.
    pub(crate) fn look(&self, question: &Question) -> Result<Look<'_>> {
        let summary = &self.recorded.summary;
        let combinations = summary.cells();
        let combination =
            if question.combination < combinations.len() { question.combination } else { 0 };
        let estimates = self.estimates.get(combination).map_or(&[][..], Vec::as_slice);

        let mut notes = self.notes.clone();
        notes.extend(summary.warnings().into_iter().map(Message::new));
        let mut files: Vec<_> = self.sheets().into_iter().map(file_name).collect();
        files.push(REPORT.to_owned());
        let planned = combinations.iter().map(|result| result.combination.trials_planned as f64);
        Ok(Look {
            complete: summary.is_complete(),
            trials: combinations.iter().map(|result| result.trials() as f64).sum(),
            planned: planned.sum(),
            command: &summary.head.plan.command,
            seconds_left: self.time_left.map(|time| time.as_secs_f64()),
            overview: Overview::new(summary, &question.comparison, question.pixels),
            combination,
            charts: charts_of_combination(
                summary,
                self.combination(combination)?,
                estimates,
                question.combination_pixels,
            ),
            notes,
            files,
        })
    }

    /// A trial of `combination`, or of one `bin` of it. The first `skip` such trials are skipped.
    pub(crate) fn trial(
        &self,
        combination: usize,
        bin: Option<Bin>,
        skip: u64,
        context: Context<'_>,
    ) -> Result<Replay> {
        let summary = &self.recorded.summary;
        let result = self.combination(combination)?;
        let skip = skip % result.trials().max(1);
        let mut seen = 0;
        let is_wanted = |row: &_| {
            if bin.is_none_or(|bin| bin.holds(row)) {
                seen += 1;
            }
            seen > skip
        };
        let rows = self.recorded.rows();
        let found = find_trial(summary, result, rows, context.registry, context.cancel, is_wanted)?;
        let Some((trial, seed)) = found else {
            refuse!(
                "the lab cannot repeat any of these trials, because they depend on more than \
                 their seeds"
            );
        };

        let mut flags = summary.replay_flags(result);
        // The trials take the given starts in turn.
        let starts = summary.starts(result);
        if let Some(index) = trial.checked_rem(starts.len() as u64) {
            flags.push(("start", starts[index as usize].clone()));
        }
        flags.push(("seed", seed.to_string()));
        Ok(Replay { trial, flags })
    }

    /// What writes the file called `name`.
    pub(crate) fn file(
        self: Arc<Self>,
        name: &str,
    ) -> Result<impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()> + use<>> {
        let sheet = self.sheets().into_iter().find(|&sheet| file_name(sheet) == name);
        if sheet.is_none() && name != REPORT {
            refuse!("this sweep has no such file");
        }
        Ok(move |out: &mut (dyn Write + Send)| match sheet {
            Some(sheet) => csv::write(&self.recorded.sheets(), sheet, out),
            None => out.write_all(Report::new(&self.recorded.summary).page().as_bytes()),
        })
    }

    /// The tables that this sweep has.
    fn sheets(&self) -> Vec<Sheet> {
        let sheets = self.recorded.sheets();
        Sheet::ALL.iter().copied().filter(|&sheet| sheets.has(sheet)).collect()
    }

    fn combination(&self, index: usize) -> Result<&CombinationSummary> {
        let combinations = self.recorded.summary.cells();
        combinations.get(index).ok_or_else(|| Error::input("this sweep has no such combination"))
    }
}

fn file_name(sheet: Sheet) -> String {
    format!("{}.csv", sheet.name())
}

/// The page shows the flags as a command, so they keep their order.
fn as_map<S: Serializer>(flags: &[(&str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(flags.iter().map(|(name, value)| (name, value)))
}
