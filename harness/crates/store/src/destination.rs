//! Where a sweep, or one shard of it, keeps its files.
//!
//! A folder has neighbours: a shard has the other shards and the sweep's own folder. They must all
//! belong to one plan and one version of each solver, or they could never be merged. That is
//! checked here, before anything is written.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use nqueens_plan::Plan;
use nqueens_plan::shard::Shard;
use nqueens_sweep::repeat::Comparison;
use nqueens_sweep::state::State;
use nqueens_sweep::store::Rows;
use nqueens_text::{Result, refuse};

use crate::files;
use crate::folder::{self, Folder};
use crate::render::Reporter;
use crate::saved::Saved;

/// Runs some saved trials again with the solvers that are about to add to them.
pub type Compare<'a> = dyn Fn(&State, &dyn Rows) -> Result<Comparison> + 'a;

/// A folder that has been chosen, but not yet opened.
#[derive(Debug)]
pub struct Destination {
    /// The sweep's own folder, which holds those of its shards.
    pub root: PathBuf,
    /// The share of the sweep that this process runs.
    pub shard: Shard,
    /// Whether the work that is already there is thrown away.
    pub overwrite: bool,
    reporter: Reporter,
}

impl Destination {
    /// The folder under `results/runs` that is named after `plan`.
    pub fn default_for(plan: &Plan, reporter: Reporter) -> Self {
        let root = Path::new("results").join("runs").join(plan.name());
        Self { root, shard: Shard::WHOLE, overwrite: false, reporter }
    }

    /// The folder that is written: the root, or the folder of the shard inside it.
    pub fn path(&self) -> PathBuf {
        files::shard_path(&self.root, self.shard)
    }

    /// Refuses a folder that holds another plan, without touching it. Returns the trials that are
    /// left, if it has some already.
    pub fn preview(&self, plan: &Plan) -> Result<Option<u128>> {
        plan.check_split(self.shard)?;
        if self.overwrite {
            return Ok(None);
        }
        let path = self.path();
        let whole = self.check_neighbours(plan, &|_| {})?;
        let mut state = match Saved::read(&path)? {
            Some(earlier) => {
                earlier.require_continued_by(plan, &path)?;
                earlier.state.extended(plan.clone())
            }
            None => State::new(plan.clone(), self.shard),
        };
        if let Some(whole) = whole {
            state.skip_trials_of(&whole);
        }
        Ok(state.trials_left_if_begun())
    }

    /// The folder, and the part of `plan` that it has done. `compare` runs some saved trials again,
    /// and nothing is touched if it finds that a solver has changed.
    pub fn open(
        &self,
        plan: &Plan,
        compare: &Compare<'_>,
        note: &dyn Fn(&str),
    ) -> Result<(Folder, State)> {
        if self.root.as_os_str().is_empty() {
            refuse!("the folder's name is empty. Give --out a path");
        }
        plan.check_split(self.shard)?;
        let path = &self.path();
        let whole = if self.overwrite { None } else { self.check_neighbours(plan, note)? };
        let unrepeatable = self.require_same_solvers(plan, compare)?;
        let discards_shards = self.overwrite && self.shard == Shard::WHOLE;
        if discards_shards {
            // A shard that is running refuses this before anything is lost.
            folder::with_each_shard(path, |_| Ok(()))?;
        }
        let (mut folder, mut state) =
            Folder::open(path, plan.clone(), self.shard, self.overwrite, self.reporter, note)?;
        if discards_shards {
            folder::with_each_shard(path, |shard| folder::clear(shard, None, self.reporter, note))?;
        }
        if !unrepeatable.is_empty() {
            state.mark_unrepeatable(&unrepeatable);
            folder.unpublish();
        }
        if let Some(whole) = whole {
            let skipped = state.skip_trials_of(&whole);
            if skipped.has_changed {
                folder.unpublish();
            }
            if skipped.has_lost_work {
                note(
                    "this shard overlaps the trials in the sweep's own folder, so some of its \
                     trials will run again",
                );
            }
        }
        if let Some(left) = state.trials_left_if_begun()
            && left > 0
        {
            note(&format!("continuing in {}; {}", path.display(), plan.trials_left(left)));
        }
        Ok((folder, state))
    }

    /// Refuses to add to the work of a solver that behaved differently. Returns the algorithms that
    /// turned out not to repeat themselves.
    fn require_same_solvers(&self, plan: &Plan, compare: &Compare<'_>) -> Result<BTreeSet<String>> {
        let mut unrepeatable = BTreeSet::new();
        if self.overwrite || !plan.combinations.iter().any(|combination| combination.is_custom()) {
            return Ok(unrepeatable);
        }
        let mut folders = vec![self.path()];
        if !files::has_state(&self.path()) {
            folders = vec![self.root.clone()];
            folders.extend(files::shard_paths(&self.root).into_iter().take(1));
        }
        for folder in folders {
            // A damaged folder is reported when its own command opens it.
            let Ok(Some(saved)) = Saved::read(&folder) else { continue };
            let Ok(rows) = saved.read_rows(&folder) else { continue };
            saved.require_continued_by(plan, &folder)?;
            let comparison = compare(&saved.state.extended(plan.clone()), &rows)?;
            if let Some(change) = comparison.change {
                refuse!(
                    "{} was run with another version of a solver: {change} now. Either the \
                     solver's code has changed, or something that it reads has changed. Choose \
                     another --out, or add --overwrite to delete the old results and start again",
                    folder.display()
                );
            }
            unrepeatable.extend(comparison.unrepeatable);
        }
        Ok(unrepeatable)
    }

    /// Refuses to begin in a folder whose other parts belong to another plan. For a shard, returns
    /// the state of the sweep's own folder, if its work counts.
    fn check_neighbours(&self, plan: &Plan, note: &dyn Fn(&str)) -> Result<Option<State>> {
        let is_whole = self.shard == Shard::WHOLE;
        let whole = if is_whole { None } else { Saved::read(&self.root)? };
        if files::has_state(&self.path()) {
            // It was checked when it began, or else it began with --overwrite.
            let is_usable =
                |whole: &State| plan.obstacles_to_continuing(&whole.work_done()).is_empty();
            return Ok(whole.map(|whole| whole.state).filter(is_usable));
        }
        if let Some(whole) = &whole {
            whole.require_continued_by(plan, &self.root)?;
        }
        // The shards were checked against each other, so it is enough to check one. A damaged shard
        // is reported when its own command opens it.
        if let Some(path) = files::shard_paths(&self.root).first()
            && let Ok(Some(sibling)) = Saved::read(path)
        {
            sibling.require_continued_by(plan, path)?;
            if is_whole {
                note(
                    "the shards in this folder do not count until `harness merge` has joined them",
                );
            }
        }
        Ok(whole.map(|whole| whole.state))
    }
}
