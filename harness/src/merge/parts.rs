//! Finds the parts of a sweep, checks that they make one whole, and adds up their tallies.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::folder::{self, RowLog, State};
use crate::plan::{Exact, Plan};
use crate::shard::Shard;
use crate::tally::Tally;
use crate::text::show::counted;

const MAX_FAULTS_SHOWN: usize = 20;

pub(super) struct Parts {
    pub(super) plan: Plan,
    pub(super) base: Option<Base>,
    /// In order; none if the base is already the whole.
    pub(super) shards: Vec<(Shard, RowLog)>,
    pub(super) cells: Vec<Joined>,
}

/// An unsplit folder that holds the first trials, where the shards extend an earlier sweep.
pub(super) struct Base {
    pub(super) path: PathBuf,
    pub(super) rows: RowLog,
    state: State,
}

/// One cell over all the parts.
#[derive(Clone, Default)]
pub(super) struct Joined {
    /// The trials before this one come from the base.
    pub(super) from_base: u64,
    pub(super) tally: Tally,
    pub(super) exact: Option<Exact>,
}

impl Parts {
    /// `out` may hold the first trials, as may the folder that the shards are in.
    pub(super) fn gather(paths: &[PathBuf], out: Option<&Path>) -> Result<Self> {
        let found = paths.iter().map(|path| folders_at(path)).collect::<Result<Vec<_>>>()?.concat();
        let (plan, plan_path) = largest_plan(&found)?;
        let parents = found.first().and_then(|path| path.parent());
        let base = Base::find(paths.iter().map(PathBuf::as_path).chain(parents).chain(out), &plan)?;
        let mut parts = Self {
            cells: vec![Joined::default(); plan.cells.len()],
            plan,
            base,
            shards: Vec::new(),
        };

        let mut faults = Vec::new();
        let mut seen: BTreeMap<Shard, &Path> = BTreeMap::new();
        for path in &found {
            let state = read(path)?;
            let (shard, name) =
                (state.shard, format!("shard {} in {}", state.shard, path.display()));
            if parts.base_holds(&state.plan) {
                continue;
            }
            if !state.plan.is_same_work(&parts.plan) || shard == Shard::WHOLE {
                let conflicts = [
                    parts.plan.conflicts_with(&state.plan),
                    state.plan.conflicts_with(&parts.plan),
                ];
                let conflict = conflicts.concat().into_iter().next();
                faults.extend(conflict.map(|conflict| {
                    format!("{name} is from another plan than {} ({conflict})", plan_path.display())
                }));
            } else if let Some(other) =
                seen.keys().next().filter(|other| other.count() != shard.count())
            {
                faults.push(format!("{name} is from another split than shard {other}"));
            } else if let Some(twin) = seen.insert(shard, path) {
                faults.push(format!("{name} is doubled by {}", twin.display()));
            } else if !state.is_finished() {
                faults.push(format!(
                    "{name} is unfinished, with {} to go",
                    counted(state.trials_left() as u64, "trial")
                ));
            } else {
                faults.extend(parts.add(state, path)?.map(|fault| format!("{name} {fault}")));
            }
        }
        if let Some(count) = seen.keys().next().map(|shard| shard.count()) {
            let absent = (0..count)
                .flat_map(|index| Shard::new(index, count))
                .filter(|shard| !seen.contains_key(shard));
            faults.extend(absent.map(|shard| format!("shard {shard} is missing")));
        } else if faults.is_empty() && !parts.base_holds(&parts.plan) {
            faults.push(format!("{} is unfinished, and has no shards", plan_path.display()));
        }
        if !faults.is_empty() {
            return Err(incomplete(faults));
        }
        parts.shards.sort_by_key(|&(shard, _)| shard);
        parts.add_base();
        Ok(parts)
    }

    /// Whether the base has every trial of `plan`, so that its shards have nothing to add.
    fn base_holds(&self, plan: &Plan) -> bool {
        self.base.as_ref().is_some_and(|base| {
            let reaches: BTreeMap<_, _> =
                base.state.cells().map(|(cell, done)| (cell.id(), done.reach())).collect();
            self.plan.conflicts_with(plan).is_empty()
                && plan
                    .cells
                    .iter()
                    .all(|cell| reaches.get(&cell.id()) >= Some(&cell.trials_planned))
        })
    }

    /// Adds a finished shard. Returns what is wrong with it, if it does not fit.
    fn add(&mut self, state: State, path: &Path) -> Result<Option<String>> {
        let is_first = self.shards.is_empty();
        self.shards.push((state.shard, state.read_rows(path)?));
        let state = state.extended(self.plan.clone());
        for (index, ((cell, progress), joined)) in state.cells().zip(&mut self.cells).enumerate() {
            let reach = self.base.as_ref().map_or(0, |base| base.state.progress[index].reach());
            if reach >= cell.trials_planned {
                continue;
            }
            let first = progress.first();
            if !(first == 0 || first == reach) || !(is_first || first == joined.from_base) {
                return Ok(Some(format!(
                    "begins {cell} at trial {first}, which does not fit the other parts"
                )));
            }
            joined.from_base = first;
            joined.tally.merge(&progress.tally());
            joined.exact = joined.exact.or(progress.exact);
        }
        Ok(None)
    }

    fn add_base(&mut self) {
        let Some(base) = &self.base else { return };
        for ((cell, progress), joined) in base.state.cells().zip(&mut self.cells) {
            if joined.from_base > 0 || progress.reach() >= cell.trials_planned {
                joined.from_base = progress.reach();
                joined.tally.merge(&progress.tally());
                joined.exact = joined.exact.or(progress.exact);
            }
        }
    }
}

impl Base {
    /// The candidate that has done the most of `plan`.
    fn find<'a>(candidates: impl Iterator<Item = &'a Path>, plan: &Plan) -> Result<Option<Self>> {
        let mut best: Option<(&Path, State)> = None;
        for path in candidates {
            let Some(state) = State::read(path)? else { continue };
            if state.shard == Shard::WHOLE && plan.conflicts_with(&state.plan).is_empty() {
                let state = state.extended(plan.clone());
                if best.as_ref().is_none_or(|(_, best)| state.trials_left() < best.trials_left()) {
                    best = Some((path, state));
                }
            }
        }
        let base = best.map(|(path, state)| {
            Ok(Self { path: path.to_owned(), rows: state.read_rows(path)?, state })
        });
        base.transpose()
    }
}

/// The shards inside `path`, and `path` itself if it holds any work.
fn folders_at(path: &Path) -> Result<Vec<PathBuf>> {
    let mut found = folder::shard_paths(path);
    found.extend(folder::has_state(path).then(|| path.to_owned()));
    if found.is_empty() {
        refuse!("{} holds no shards; name the --out of `harness sweep --shard`", path.display());
    }
    Ok(found)
}

fn read(path: &Path) -> Result<State> {
    State::read(path)?.ok_or_else(|| {
        Error::Input(format!("{} has lost its state; run that shard again", path.display()))
    })
}

/// The first plan found, or one that adds to it.
fn largest_plan(found: &[PathBuf]) -> Result<(Plan, &Path)> {
    let mut largest: Option<(Plan, &Path)> = None;
    for path in found {
        let plan = read(path)?.plan;
        let adds = |(other, _): &(Plan, _)| {
            plan.conflicts_with(other).is_empty() && !plan.is_same_work(other)
        };
        if largest.as_ref().is_none_or(adds) {
            largest = Some((plan, path));
        }
    }
    largest.ok_or_else(|| Error::input("there is nothing to merge; name the shards' folders"))
}

fn incomplete(mut faults: Vec<String>) -> Error {
    if faults.len() > MAX_FAULTS_SHOWN {
        let more = faults.split_off(MAX_FAULTS_SHOWN).len();
        faults.push(format!("and {more} more"));
    }
    Error::Input(format!(
        "the shards do not make a whole sweep:\n  {}\nrun those that are missing or unfinished, and leave out any others",
        faults.join("\n  ")
    ))
}
