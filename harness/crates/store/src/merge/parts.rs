//! Checks that the parts of a sweep make one whole, and adds up their tallies.
//!
//! The parts are the shards, and perhaps a [`Base`]. A state can be large and there can be
//! thousands of shards, so each state is read again whenever it is needed, and only one is held at
//! a time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use nqueens_plan::shard::Shard;
use nqueens_plan::{Exact, Plan};
use nqueens_sweep::machine::Machines;
use nqueens_sweep::state::State;
use nqueens_sweep::tally::PackedTally;
use nqueens_sweep::times::Times;
use nqueens_text::show::counted;
use nqueens_text::{Error, Result, refuse};

use super::base::Base;
use super::faults::Faults;
use super::find::{Found, PART_REMEDY, read};
use crate::files::{self, is_same};
use crate::row_log::RowLog;
use crate::saved::Saved;

/// The parts of one whole sweep.
pub(super) struct Parts {
    pub(super) plan: Plan,
    pub(super) base: Option<Base>,
    /// Empty if the base is already the whole.
    pub(super) shards: BTreeMap<Shard, RowLog>,
    pub(super) combinations: Vec<Joined>,
    /// Those that ran the trials which the merge takes.
    pub(super) machines: Machines,
    /// The folder of each part, with the base first.
    pub(super) paths: Vec<PathBuf>,
}

/// One combination over all the parts.
#[derive(Clone, Default)]
pub(super) struct Joined {
    /// The trials before this one come from the base.
    pub(super) from_base: u64,
    pub(super) tally: PackedTally,
    pub(super) times: Times,
    pub(super) exact: Option<Exact>,
}

impl Parts {
    /// Finds the parts at `paths`, for a merge into `out`. It refuses them unless they make a
    /// whole.
    pub(super) fn gather(paths: &[PathBuf], out: &Path, overwrite: bool) -> Result<Self> {
        let mut faults = Faults::default();
        let found = Found::at(paths, out, overwrite, &mut faults)?;
        if found.sound.is_empty() {
            faults.require_none()?;
        }
        let (plan, plan_path) = found.largest_plan()?;
        if !plan.terms.precision.is_unset() {
            refuse!(
                "the sweep in {} ran to a precision, so it has no shards. Its folder is already \
                 the whole sweep",
                plan_path.display()
            );
        }
        let base = Base::find(&found.possible_bases, &plan)?;
        let mut paths = found.sound.clone();
        if let Some(base) = &base {
            paths.insert(0, base.path.clone());
        }
        let combinations = vec![Joined::default(); plan.combinations.len()];
        let mut parts = Self {
            plan,
            base,
            shards: BTreeMap::new(),
            combinations,
            machines: Machines::default(),
            paths,
        };
        parts.add_shards(&found, plan_path, out, &mut faults)?;
        faults.require_none()?;
        parts.add_base();
        Ok(parts)
    }

    /// Adds every shard that was `found`. Whatever is wrong or missing goes into `faults`.
    fn add_shards(
        &mut self,
        found: &Found,
        plan_path: &Path,
        out: &Path,
        faults: &mut Faults,
    ) -> Result<()> {
        let split = self.likeliest_split(&found.sound)?;
        let mut seen = BTreeMap::new();
        let mut lacks_theory = self.plan.terms.theory;
        for path in &found.sound {
            let saved = read(path)?;
            lacks_theory &= !saved.has_theory();
            let name = match saved.state.shard {
                Shard::WHOLE => format!("the sweep in {}", path.display()),
                shard => format!("shard {shard} in {}", path.display()),
            };
            let fault = match self.conflict_with(&saved.state) {
                Some(conflict) => Some(format!(
                    "is from another experiment than {} ({conflict})",
                    plan_path.display()
                )),
                None => self.admit(saved, path, split, &mut seen)?,
            };
            if let Some(fault) = fault {
                faults.is_out_at_fault |= is_same(path, out);
                faults.add(format!("{name} {fault}"));
            }
        }

        if seen.is_empty() {
            if faults.is_empty() && (lacks_theory || !self.base_holds(&self.plan)) {
                faults.add(format!("the sweep in {} is unfinished", plan_path.display()));
            }
            return Ok(());
        }
        let damaged: BTreeSet<Shard> =
            found.damaged.iter().filter_map(|path| files::shard_named(path)).collect();
        for index in 0..split {
            let shard = Shard::new(index, split)?;
            if !seen.contains_key(&shard) && !damaged.contains(&shard) {
                faults.add(format!("shard {shard} is missing"));
            }
        }
        Ok(())
    }

    /// How many shards the sweep was split into: a split that is all there, or else the one with
    /// the most shards present.
    fn likeliest_split(&self, found: &[PathBuf]) -> Result<u64> {
        let mut splits: BTreeMap<u64, BTreeSet<Shard>> = BTreeMap::new();
        for path in found {
            let state = read(path)?.state;
            if self.conflict_with(&state).is_none() && !self.is_spare(&state) {
                splits.entry(state.shard.count()).or_default().insert(state.shard);
            }
        }
        let likeliest = splits.into_iter().max_by_key(|(count, shards)| {
            let is_whole = shards.len() as u64 == *count;
            (is_whole, shards.len())
        });
        Ok(likeliest.map_or(1, |(count, _)| count))
    }

    /// Whether the merge can do without `part`. Each shard has its own combinations' exact values.
    fn is_spare(&self, part: &State) -> bool {
        let owes_theory = self.plan.terms.theory
            && self.base.as_ref().is_none_or(|base| !base.has_theory)
            && part.plan.is_same_work(&self.plan);
        part.shard == Shard::WHOLE || (self.base_holds(&part.plan) && !owes_theory)
    }

    fn base_holds(&self, plan: &Plan) -> bool {
        self.base.as_ref().is_some_and(|base| base.holds(plan))
    }

    /// One way in which a part's plan is not the merged one. A smaller plan will do for an unsplit
    /// folder, and for a shard that was merged before.
    fn conflict_with(&self, part: &State) -> Option<String> {
        let mut conflicts = self.plan.obstacles_to_continuing(&part.work_done());
        if part.shard != Shard::WHOLE && !self.base_holds(&part.plan) {
            conflicts.extend(self.plan.obstacles_to_continuing(&part.plan));
            conflicts.extend(part.plan.obstacles_to_continuing(&self.plan));
        }
        conflicts.into_iter().next()
    }

    /// Adds a part of the right plan, or returns what is wrong with it.
    fn admit<'p>(
        &mut self,
        saved: Saved,
        path: &'p Path,
        split: u64,
        seen: &mut BTreeMap<Shard, &'p Path>,
    ) -> Result<Option<String>> {
        let is_spare = self.is_spare(&saved.state);
        let lacks_theory = saved.state.plan.terms.theory && !saved.has_theory();
        let saved = saved.extended(self.plan.clone());
        let state = &saved.state;
        let shard = state.shard;
        for (joined, progress) in self.combinations.iter_mut().zip(&state.progress) {
            joined.exact = joined.exact.or(progress.exact);
        }
        if is_spare {
            return Ok(None);
        }
        if shard.count() != split {
            return Ok(Some(format!(
                "is from another split. The other shards are from a split \
                 into {split}"
            )));
        }
        if let Some(other) = seen.insert(shard, path) {
            return Ok(Some(format!("is given twice. It is also in {}", other.display())));
        }
        if !state.is_finished() {
            let left = u64::try_from(state.trials_left()).unwrap_or(u64::MAX);
            return Ok(Some(format!("is unfinished, with {} to go", counted(left, "trial"))));
        }
        if lacks_theory {
            return Ok(Some(
                "is unfinished, because its exact values are still missing".to_owned(),
            ));
        }
        let fault = self.add_tallies(state);
        self.machines.add_all(&state.machines);
        let rows = match saved.read_rows_advising(path, PART_REMEDY) {
            Ok(rows) => rows,
            Err(Error::Input(refusal)) => return Ok(Some(format!("cannot be read: {refusal}"))),
            Err(failure) => return Err(failure),
        };
        self.shards.insert(shard, rows);
        Ok(fault)
    }

    /// Adds a shard's tallies, or returns what is wrong with it. Every shard must begin each
    /// combination at one trial: the first, or where the base ends.
    fn add_tallies(&mut self, shard: &State) -> Option<String> {
        for (index, (combination, progress)) in shard.combinations().enumerate() {
            let joined = &mut self.combinations[index];
            let base_end = self.base.as_ref().map_or(0, |base| base.progress[index].unbroken_end());
            if base_end >= combination.trials_planned {
                continue;
            }
            let first = progress.first();
            if first != 0 && base_end == 0 {
                return Some(format!(
                    "begins {combination} at trial {first}, but no part has the trials before \
                     that. Name the folder that has them too, and do not overwrite it"
                ));
            }
            let fits_base = first == 0 || first == base_end;
            let fits_other_shards = self.shards.is_empty() || first == joined.from_base;
            if !fits_base || !fits_other_shards {
                return Some(format!(
                    "begins {combination} at trial {first}, which does not fit the other parts. \
                     Repeat the shards' commands without --overwrite"
                ));
            }
            joined.from_base = first;
            joined.tally.merge(&progress.tally().unpack());
            joined.times.merge(&progress.times);
        }
        None
    }

    /// Adds the base's tallies to the combinations whose first trials come from it.
    fn add_base(&mut self) {
        let Some(base) = &self.base else { return };
        for (index, joined) in self.combinations.iter_mut().enumerate() {
            let progress = &base.progress[index];
            if joined.from_base > 0
                || progress.unbroken_end() >= self.plan.combinations[index].trials_planned
            {
                joined.from_base = progress.unbroken_end();
                joined.tally.merge(&progress.tally().unpack());
                joined.times.merge(&progress.times);
            }
            joined.exact = joined.exact.or(progress.exact);
        }
        if self.combinations.iter().any(|joined| joined.from_base > 0) {
            // The machine that ran the first trials is named first.
            let mut machines = base.machines.clone();
            machines.add_all(&self.machines);
            self.machines = machines;
        }
    }
}
