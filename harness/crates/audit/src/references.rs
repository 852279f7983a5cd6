//! The samples and the theory that trials are compared with.
//!
//! There are dozens of candidates, and most are far from the trials. So each is first compared with
//! a small sample of its own trials, and gets a large one only if it is still in doubt. Everything
//! is kept, so the files of a class share it.

use std::sync::Arc;

use nqueens_board::Problem;
use nqueens_mistakes::FaultyClimber;
use nqueens_registry::{Config, Registry};
use nqueens_search::Cancel;
use nqueens_text::Result;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::cache::Cache;
use crate::cancel::stop_if_cancelled;
use crate::candidates::Candidates;
use crate::fit::Fit;
use crate::measures::Measures;
use crate::sample::Sample;
use crate::theory::{ExactMeans, Theory};
use crate::trials::Trials;

/// Theory is slow, so it is computed only for the likeliest candidate and the next one.
const MOST_THEORIES: usize = 2;
/// Up to this many squares, theory takes a moment. On 8x8 it takes longer than all the samples.
const QUICK_THEORY_UP_TO: u64 = 49;

/// A correct climber, and how the trials fit it.
pub(crate) struct Compared<'a> {
    pub(crate) config: Config<'a>,
    pub(crate) fit: Fit,
}

#[derive(Debug)]
pub(crate) struct References<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) pool: &'a ThreadPool,
    pub(crate) cancel: Cancel,
    /// By setting and problem, and by number of trials.
    samples: Cache<(String, u64), Arc<Sample>>,
    faulty_samples: Cache<(FaultyClimber, u64), Arc<Sample>>,
    /// By setting and problem.
    theories: Cache<String, Option<ExactMeans>>,
}

impl<'a> References<'a> {
    pub(crate) fn new(registry: &'a Registry, pool: &'a ThreadPool) -> Self {
        Self {
            registry,
            pool,
            cancel: Cancel::new(),
            samples: Cache::default(),
            faulty_samples: Cache::default(),
            theories: Cache::default(),
        }
    }

    /// How each candidate fits `measures`, which are some of those of `trials`: the one that was
    /// named, and then the others from the likeliest.
    pub(crate) fn compare(
        &self,
        candidates: &Candidates<'a>,
        trials: &Trials,
        measures: &Measures,
    ) -> Result<Vec<Compared<'a>>> {
        let problem = Problem::new(trials.size);
        let compare = |config: &Config<'a>, sample_size, exact| -> Result<Compared<'a>> {
            let sample = self.sample(config, &problem, sample_size)?;
            Ok(Compared { config: config.clone(), fit: Fit::new(sample, exact, trials, measures) })
        };
        let rank = |all: &mut [Compared<'_>]| {
            let first_unnamed = usize::from(candidates.is_first_named);
            // A file that says which climber made it is believed, if that one is accepted.
            let is_stated = |compared: &Compared<'_>| {
                compared.fit.is_accepted() && trials.algorithm == Some(compared.config.to_string())
            };
            all[first_unnamed..].sort_by(|one, other| {
                is_stated(other)
                    .cmp(&is_stated(one))
                    .then_with(|| one.fit.likeliest_first(&other.fit, measures))
            });
        };
        let large = Sample::large_for(measures.trial_count());
        let in_two_stages = |config| {
            let rough = compare(config, Sample::SMALL, None)?;
            if rough.fit.is_in_doubt() { compare(config, large, None) } else { Ok(rough) }
        };
        let compare_all =
            || candidates.configs.par_iter().map(in_two_stages).collect::<Result<Vec<_>>>();
        let mut all = self.pool.install(compare_all)?;
        rank(&mut all);
        // The figures of the first are shown, so they should be precise even if it is ruled out.
        all[0] = compare(&all[0].config, large, None)?;

        // A sample that is far larger than the trials tests them as sharply as theory does.
        let is_theory_useful =
            trials.size.area() <= QUICK_THEORY_UP_TO || !Sample::outnumbers(measures.trial_count());
        let most =
            if is_theory_useful { MOST_THEORIES } else { usize::from(candidates.is_first_named) };
        for likely in all.iter_mut().take(most) {
            if likely.fit.is_in_doubt() && !likely.fit.sample.is_cut_short {
                let exact = self.exact_means(&likely.config, &problem)?;
                *likely = compare(&likely.config, large, exact)?;
            }
        }
        rank(&mut all);
        Ok(all)
    }

    /// `None` where there is no theory.
    pub(crate) fn exact_means(
        &self,
        config: &Config<'_>,
        problem: &Problem,
    ) -> Result<Option<ExactMeans>> {
        let compute = || Theory::new(problem, self.pool, &self.cancel).means(config);
        self.theories.get_or_compute(format!("{config} on {problem}"), compute)
    }

    fn sample(
        &self,
        config: &Config<'_>,
        problem: &Problem,
        sample_size: u64,
    ) -> Result<Arc<Sample>> {
        stop_if_cancelled(&self.cancel)?;
        self.samples.get_or_compute((format!("{config} on {problem}"), sample_size), || {
            let solver = self.registry.solver(config, problem)?;
            Sample::draw(config, &*solver, problem, sample_size, &self.cancel).map(Arc::new)
        })
    }

    pub(crate) fn faulty_sample(
        &self,
        climber: &FaultyClimber,
        sample_size: u64,
    ) -> Result<Arc<Sample>> {
        let draw = || Sample::draw_faulty(climber, sample_size, &self.cancel).map(Arc::new);
        self.faulty_samples.get_or_compute((*climber, sample_size), draw)
    }
}
