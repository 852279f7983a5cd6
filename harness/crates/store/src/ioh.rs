//! A sweep's histories, exported for IOHanalyzer and iohinspector.
//!
//! Each setting gets a folder under `ioh/`. In it, each function has a JSON index, and a `.dat`
//! file for each number of queens. IOHprofiler's words stand for these things of ours:
//!
//! | There | Is |
//! |---|---|
//! | Algorithm | A setting, in a numbered folder of its own |
//! | Function | 8000, `QueenPairs`, for the classic rules on a full, square board. Other shapes, rules and instances follow from 8001, in the order of the sweep, and their names say which they are |
//! | Dimension | The number of queens. iohinspector takes up to 65,535 |
//! | Run | A trial, in order, always as instance 1 |
//! | `raw_y` | The best fitness so far, which is maximised |
//! | `best.x` | The row of each column's queen on the best board. It is empty unless each column has one queen |
//!
//! The expected running time of those tools can be higher than our evaluations per solution. We
//! count the evaluations that a failed trial really used. They assume that it used the whole
//! budget, which by default is the length of the longest trial. Take one success after 100
//! evaluations, and two failures after 50 and 400. We report 100 + 50 + 400 = 550, and they report
//! 100 + 400 + 400 = 900.

mod data;
mod index;
mod layout;

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nqueens_sweep::state::State;
use nqueens_sweep::summary::{CombinationSummary, Summary};
use nqueens_tables::sheets::Sheets;
use nqueens_text::{OnFile, Result, refuse};

use crate::files::{self, IOH_DIR, PROGRESS};
use crate::manifest::Manifest;
use crate::row_log::RowLog;
use crate::saved::Saved;

/// The largest dimension that iohinspector can read.
const MAX_DIMENSION: u32 = 65_535;

/// A sweep that has histories to export.
#[derive(Debug)]
pub struct Export<'a> {
    folder: &'a Path,
    state: State,
    rows: RowLog,
}

impl<'a> Export<'a> {
    /// Reads the sweep in `folder`, and refuses one that has no histories.
    pub fn open(folder: &'a Path) -> Result<Self> {
        let Some(saved) = Saved::read(folder)? else {
            refuse!(
                "--ioh needs the sweep's saved trials, but {} is missing. Restore the folder \
                 state/, or repeat the sweep with --history and another --out",
                folder.join(PROGRESS).display()
            );
        };
        if !saved.state.plan.terms.history {
            refuse!(
                "--ioh needs each trial's progress, which the sweep in {} did not record. You \
                 can repeat it with --history and another --out",
                folder.display()
            );
        }
        Ok(Self { folder, rows: saved.read_rows(folder)?, state: saved.state })
    }

    /// Writes every file, removes those of an earlier export, and returns the paths.
    pub fn write(&self, note: &dyn Fn(&str)) -> Result<Vec<PathBuf>> {
        let names = Manifest::update(self.folder, |manifest| self.write_files(manifest, note))?;

        let manifest = Manifest::read(self.folder);
        let current: HashSet<_> = names.iter().collect();
        for name in manifest.names_below(IOH_DIR).iter().filter(|name| !current.contains(name)) {
            manifest.remove(name, note)?;
            // Its two folders go too, unless they still have something in them.
            let path = self.path_of(name);
            let _ = path.ancestors().skip(1).take(2).try_for_each(fs::remove_dir);
        }
        let mut combinations = self.state.plan.combinations.iter();
        if combinations.any(|combination| combination.problem.board().queens() > MAX_DIMENSION) {
            note(
                "this sweep has more than 65,535 queens, and iohinspector cannot read a \
                 dimension above 65,535",
            );
        }
        Ok(names.iter().map(|name| self.path_of(name)).collect())
    }

    fn write_files(&self, manifest: &mut Manifest, note: &dyn Fn(&str)) -> Result<Vec<String>> {
        let summary = Summary::new(&self.state);
        let sheets = Sheets::new(&summary, Some((&self.state, &self.rows)));
        let is_uncounted =
            |result: &&CombinationSummary| result.trials() > 0 && !result.counted.evaluations;
        if let Some(result) = summary.cells().iter().find(is_uncounted) {
            note(&format!(
                "IOHprofiler measures progress in evaluations. A combination that does not count \
                 them is left out, such as {}",
                result.combination
            ));
        }
        let mut names = Vec::new();
        let mut write =
            |name: String, text: &dyn Fn(&mut dyn Write) -> io::Result<()>| -> Result<()> {
                let name = format!("{IOH_DIR}/{name}");
                let folder = self.path_of(&name).with_file_name("");
                fs::create_dir_all(&folder).on_file("create the folder", &folder)?;
                manifest.write(&name, |out| text(out), note)?;
                names.push(name);
                Ok(())
            };
        for set in layout::data_sets(&self.state) {
            for scenario in &set.scenarios {
                let name = format!("{}/{}", set.folder, set.data_file(scenario));
                write(name, &|out| data::write(out, scenario, &sheets))?;
            }
            let name = format!("{}/{}", set.folder, set.index_file());
            write(name, &|out| index::write(out, &set, &sheets))?;
        }
        Ok(names)
    }

    fn path_of(&self, name: &str) -> PathBuf {
        files::path_of(self.folder, name)
    }
}
