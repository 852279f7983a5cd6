//! `harness merge`.

use std::path::PathBuf;

use clap::Args;
use nqueens_registry::Registry;
use nqueens_store::count;
use nqueens_store::merge::{check_paths, merge};
use nqueens_sweep::store::Publishing;
use nqueens_sweep::{Update, threads};
use nqueens_text::{Result, refuse};

use super::console::{Console, say};
use super::flags;
use super::output::{Ending, OutputArgs};
use super::sweep::point_to_results;
use crate::host;

/// Join the parts of a sweep or a count that was split with --shard
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  harness merge big --out big                  the shards that ran with --out big
  harness merge node-a node-b --out joined     shards that ran in different folders
  harness merge counts                         the checkpoints of a count's shards")]
pub(super) struct MergeArgs {
    /// The shards, or the folders that hold them. A shard is one part of the work
    #[arg(value_name = "PATH", required = true, value_parser = flags::path_parser())]
    paths: Vec<PathBuf>,
    /// Write the joined results to this folder. It may be the folder that holds the shards
    #[arg(long, value_name = "DIR", value_parser = flags::path_parser())]
    out: Option<PathBuf>,
    /// Replace the files of another sweep in that folder
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl MergeArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        for path in self.paths.iter().chain(&self.out) {
            self.output.keep_out_of(path)?;
        }
        let mut kept_files = count::files_among(&self.paths);
        kept_files.extend(self.out.as_ref().map(|out| out.join(count::TOTAL)));
        self.output.check(&kept_files)?;

        let Some(total) = count::merge(&self.paths)? else { return self.merge_sweep(registry) };
        if let Some(out) = &self.out {
            count::save_total(&total, out, self.overwrite, &|note| say("note", note))?;
        }
        self.output.print(&total)?;
        Ok(Ending::Done)
    }

    fn merge_sweep(&self, registry: &Registry) -> Result<Ending> {
        check_paths(&self.paths)?;
        let Some(out) = &self.out else {
            refuse!("the joined sweep needs a folder; name one with --out");
        };
        let console = Console::interruptible(registry, "shards");
        let context = console.context();
        (context.listener)(Update::Writing);
        let note = |note: &str| (context.listener)(Update::Note(note));
        let publishing =
            Publishing { pool: &threads::pool(None)?, cancel: context.cancel, note: &note };
        let summary = merge(&self.paths, out, self.overwrite, host::REPORTER, publishing)?;
        console.clear();

        self.output.print_indented(&summary)?;
        point_to_results(&summary, out);
        Ok(console.ending(Ending::Done))
    }
}
