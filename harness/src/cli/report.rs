//! `harness report`.

use std::path::PathBuf;

use clap::Args;
use nqueens_report::{Records, Report};
use nqueens_store::files::Output;
use nqueens_store::{exports, input, ioh};
use nqueens_text::{Result, json, refuse};
use serde::Serialize;

use super::console::say;
use super::flags;
use super::output::{Ending, Format, OutputArgs};

/// Make a sweep's report.html again, and save its charts and tables as files
#[derive(Debug, Args)]
#[command(after_help = "\
The files go to DIR/report/. Each chart is an SVG file, and each table is in Markdown and LaTeX.

Examples:
  harness sweep --out demo && harness report demo
  harness sweep --trials 100 --history --out runs && harness report runs --ioh")]
pub(super) struct ReportArgs {
    /// The folder that a sweep wrote
    #[arg(value_name = "DIR", value_parser = flags::path_parser())]
    folder: PathBuf,
    /// Also export each trial's progress to DIR/ioh/, for IOHprofiler. The sweep must have used
    /// --history
    #[arg(long)]
    ioh: bool,
    #[command(flatten)]
    output: OutputArgs,
}

/// What the report says, and the files that were written.
#[derive(Serialize)]
struct Written {
    #[serde(flatten)]
    records: Records,
    files: Vec<String>,
}

impl ReportArgs {
    pub(super) fn run(self) -> Result<Ending> {
        let folder = &self.folder;
        let lacks_summary = Output::Json.in_folder(folder).try_exists().is_ok_and(|exists| !exists);
        if lacks_summary || folder.is_file() {
            refuse!(
                "{} is not a folder with a summary.json. Name the folder that `harness sweep` or \
                 `harness merge` wrote",
                folder.display()
            );
        }
        self.output.keep_out_of(folder)?;
        self.output.check(&[])?;
        let summary = input::summary(folder)?;
        let ioh = if self.ioh { Some(ioh::Export::open(folder)?) } else { None };

        let report = Report::new(&summary);
        let note = &|note: &str| say("note", note);
        let mut paths = exports::write(report.page(), report.exports().collect(), folder, note)?;
        if let Some(export) = ioh {
            paths.extend(export.write(note)?);
        }
        let files: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        self.output.write(|out| match self.output.format {
            Format::Text => {
                writeln!(out, "{}\n\n{}", report.findings().join("\n"), files.join("\n"))
            }
            Format::Json => {
                json::write_indented(out, &Written { records: Records::new(&summary), files })
            }
        })?;
        for warning in report.warnings() {
            say("warning", warning);
        }
        Ok(Ending::Done)
    }
}
