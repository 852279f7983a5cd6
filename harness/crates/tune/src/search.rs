//! The search for the best setting. It has four stages.
//!
//! 1. A pilot of the default setting shows how much work a solution takes.
//! 2. Up to seven generations of 8 to 16 candidates race on shared seeds, and the better half of
//!    each runs on. The first generation is drawn from the whole space, and each later one from
//!    around the best so far. A setting that the algorithm refuses is skipped.
//! 3. The best few race once more, in a final.
//! 4. The last 13% of the effort measures the winner and the default on fresh seeds.
//!
//! A race is short, so one candidate's record is noisy. A Gaussian process, the [`Surface`], is
//! fitted through the records of all candidates, so that similar settings support each other. It
//! judges the races, and it picks the most promising draws.
//!
//! `scripts/compare_tuners.py` measures how well the constants below work together. Run it after
//! changing one.

use nqueens_registry::Config;
use nqueens_search::{Cancel, Rng, Seed};
use nqueens_stats::Surface;
use nqueens_text::{Error, Result, refuse};
use rayon::ThreadPool;

use crate::allowance::Allowance;
use crate::candidate::Candidate;
use crate::outcome::{FreshTrials, Outcome};
use crate::rounds::Rounds;
use crate::space::Point;
use crate::tuning::Tuning;

/// The share of the effort that has been spent by the end of the pilot. The next two constants say
/// the same for the next two stages. The rest measures the winner and the default.
const AFTER_PILOT: f64 = 0.01;
const AFTER_GENERATIONS: f64 = 0.65;
const AFTER_FINAL: f64 = 0.87;
/// The search is planned in this many generations. It has fewer if solutions take so much work that
/// a generation needs more than its share.
const GENERATIONS: i32 = 7;
/// A generation has this many candidates for each parameter, and this many more, within the two
/// bounds below. A larger space needs more candidates to cover it.
const CANDIDATES_PER_PARAMETER: usize = 3;
const SMALLEST_GENERATION: usize = 8;
const LARGEST_GENERATION: usize = 16;
/// Each candidate should get enough evaluations for this many solutions of the best setting. With
/// fewer, most candidates would find none, and could not be ranked.
const SOLUTIONS_EACH: f64 = 2.0;
/// To reach that, a generation may take this many times its planned share.
const MAX_SHARE_FACTOR: f64 = 1.5;
/// A generation that would get less than this part of its planned share is not run.
const MIN_SHARE_FACTOR: f64 = 0.5;
/// The next generation is drawn around this many of the best candidates so far.
const ELITE: usize = 4;
/// The final begins with this many candidates, and its last round has two.
const FINALISTS: usize = 4;
const LAST_FINALISTS: usize = 2;
/// Each place in a generation goes to the most promising of this many draws.
const DRAWS: usize = 12;
/// The most proposals for each place in a generation. Some settings are refused, and a small space
/// gives the same ones again.
const MAX_PROPOSALS: usize = 20;
/// After this many proposals for each place, the promising settings must be used up. Any draw is
/// then accepted.
const SELECTIVE_PROPOSALS: usize = 2;
/// This many standard errors count against a candidate in a race, so that a lucky one does not win.
const CAUTION: f64 = 0.5;
/// This many count in favour of a draw, so that unknown parts of the space are explored.
const OPTIMISM: f64 = 1.0;

/// Finds the best setting. `progress` is told the evaluations so far. It fails with
/// [`Error::Interrupted`] once `cancel` is raised.
pub fn search(
    tuning: &Tuning<'_>,
    pool: &ThreadPool,
    cancel: &Cancel,
    progress: &dyn Fn(u64),
) -> Result<Outcome> {
    let seed = Seed::new(tuning.seed);
    let mut search = Search {
        tuning,
        rounds: Rounds::new(&tuning.problem, seed, pool, cancel, progress),
        rng: Rng::new(seed),
        surface: Surface::new(tuning.space.ordered_axes()),
        candidates: Vec::new(),
    };
    let outcome = search.run();
    if cancel.is_cancelled() { Err(Error::Interrupted) } else { outcome }
}

/// The state of the search. A candidate is known by its index in `candidates`.
struct Search<'a> {
    tuning: &'a Tuning<'a>,
    rounds: Rounds<'a>,
    rng: Rng,
    surface: Surface,
    candidates: Vec<Candidate>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Outcome> {
        let default = self.run_pilot()?;
        let default_work = default.record.work();
        // The default may win only if it is among the values that the user gave.
        let excluded_default = if self.tuning.space.holds_default() {
            self.candidates.push(default);
            None
        } else {
            Some(default)
        };
        self.run_generations(default_work)?;
        let winner = self.run_final()?;
        self.measure(winner, excluded_default.as_ref())
    }

    /// The default, with its first trials.
    fn run_pilot(&mut self) -> Result<Candidate> {
        let space = &self.tuning.space;
        let mut default = self.candidate(space.default(), space.nearest_to_default().clone())?;
        let allowance = Allowance::for_measuring(self.left_until(AFTER_PILOT), f64::INFINITY);
        default.add(self.rounds.run(&[&default], allowance)?[0]);
        if self.rounds.spent() == 0 {
            refuse!(
                "{} counts no evaluations, so its settings cannot be compared; choose another \
                 algorithm",
                default.label
            );
        }
        Ok(default)
    }

    fn run_generations(&mut self, default_work: f64) -> Result<()> {
        let share = self.left_until(AFTER_GENERATIONS) / f64::from(GENERATIONS);
        let parameters = self.tuning.space.axes().len();
        let size = (CANDIDATES_PER_PARAMETER * (parameters + 1))
            .clamp(SMALLEST_GENERATION, LARGEST_GENERATION);
        for generation in 0..GENERATIONS {
            let work = self.best_work().min(default_work);
            let wanted =
                (size as f64 * SOLUTIONS_EACH * work).clamp(share, MAX_SHARE_FACTOR * share);
            let budget = wanted.min(self.left_until(AFTER_GENERATIONS));
            if budget < MIN_SHARE_FACTOR * share {
                break;
            }
            let entrants = self.draw_generation(generation, size)?;
            self.race(entrants, size.div_ceil(2), budget)?;
        }
        Ok(())
    }

    /// Races the best so far against the setting that the surface predicts to be best, and gives
    /// the winner.
    fn run_final(&mut self) -> Result<usize> {
        let mut finalists = self.ranking();
        finalists.truncate(FINALISTS - 1);
        let predicted_best = self.draw(GENERATIONS, DRAWS * DRAWS, 0.0);
        if let Ok(finalist) = self.enter(predicted_best)
            && !finalists.contains(&finalist)
        {
            finalists.push(finalist);
        }
        self.race(finalists, LAST_FINALISTS, self.left_until(AFTER_FINAL))?;
        Ok(self.ranking()[0])
    }

    /// Measures the winner and the default on seeds that had no part in the choice. The default is
    /// the first candidate, unless the space excludes it.
    fn measure(&mut self, winner: usize, excluded_default: Option<&Candidate>) -> Result<Outcome> {
        let winner = &self.candidates[winner];
        let default = excluded_default.unwrap_or(&self.candidates[0]);
        let measured =
            if winner.config == default.config { vec![winner] } else { vec![winner, default] };
        let each = self.left_until(1.0) / measured.len() as f64;
        let work = winner.record.work().max(default.record.work());
        let records = self.rounds.run(&measured, Allowance::for_measuring(each, work))?;

        let winner = FreshTrials { candidate: winner, record: records[0] };
        let default = FreshTrials { candidate: default, record: records[records.len() - 1] };
        let ranking = self.ranking().into_iter().map(|index| &self.candidates[index]);
        Ok(Outcome::new(self.tuning, self.rounds.spent(), winner, default, ranking))
    }

    /// The evaluations that are left until this share of the effort is spent.
    fn left_until(&self, share: f64) -> f64 {
        ((self.tuning.effort as f64 * share).floor() - self.rounds.spent() as f64).max(0.0)
    }

    fn sort_best_first(&self, indices: &mut [usize]) {
        indices.sort_by(|&one, &other| self.candidates[one].compare(&self.candidates[other]));
    }

    /// Every candidate, best first.
    fn ranking(&self) -> Vec<usize> {
        let mut all: Vec<_> = (0..self.candidates.len()).collect();
        self.sort_best_first(&mut all);
        all
    }

    /// The evaluations per solution of the best candidate so far.
    fn best_work(&self) -> f64 {
        match self.ranking().first() {
            Some(&best) => self.candidates[best].record.work(),
            None => f64::INFINITY,
        }
    }

    /// The most promising of some `draws`. In the first generation there is nothing to go by.
    fn draw(&mut self, generation: i32, draws: usize, optimism: f64) -> Point {
        let space = &self.tuning.space;
        if generation == 0 {
            return space.anywhere(&mut self.rng);
        }
        let best = self.ranking().into_iter().take(ELITE);
        let elite: Vec<_> = best.map(|index| &self.candidates[index].point).collect();
        let mut scored = Vec::with_capacity(draws);
        for _ in 0..draws {
            let point = space.near(&elite, generation, &mut self.rng);
            let (log_work, error) = self.surface.at(&point);
            scored.push((log_work - optimism * error, point));
        }
        let lowest = scored.into_iter().min_by(|(one, _), (other, _)| one.total_cmp(other));
        let (_, point) = lowest.expect("there is at least one draw");
        point
    }

    fn candidate(&self, config: &Config<'_>, point: Point) -> Result<Candidate> {
        Candidate::new(self.tuning.registry, config, point, &self.tuning.problem)
    }

    /// The candidate at `point`, which may have raced before.
    fn enter(&mut self, point: Point) -> Result<usize> {
        let config = self.tuning.space.config(&point)?;
        let name = config.to_string();
        if let Some(known) = self.candidates.iter().position(|candidate| candidate.config == name) {
            return Ok(known);
        }
        self.candidates.push(self.candidate(&config, point)?);
        Ok(self.candidates.len() - 1)
    }

    /// The candidates of a generation, at most `size` of them. The first is the best so far, or
    /// else the setting nearest to the default. The others are drawn.
    fn draw_generation(&mut self, generation: i32, size: usize) -> Result<Vec<usize>> {
        let mut entrants = self.ranking();
        entrants.truncate(1);
        let mut refusal = None;
        for proposal in 0..MAX_PROPOSALS * size {
            let draws = if proposal < SELECTIVE_PROPOSALS * size { DRAWS } else { 1 };
            let point = if entrants.is_empty() && proposal == 0 {
                self.tuning.space.nearest_to_default().clone()
            } else {
                self.draw(generation, draws, OPTIMISM)
            };
            match self.enter(point) {
                Ok(entrant) if !entrants.contains(&entrant) => entrants.push(entrant),
                Ok(_) => {}
                Err(cause) => refusal = Some(cause),
            }
            if entrants.len() == size {
                break;
            }
        }
        match refusal {
            Some(cause) if entrants.is_empty() => {
                Err(cause.at("none of the settings with these values can run"))
            }
            _ => Ok(entrants),
        }
    }

    /// Races `entrants` by successive halving. Each round spends the same part of `budget`, on the
    /// better half of the round before, until only `fewest` are left.
    fn race(&mut self, mut entrants: Vec<usize>, fewest: usize, budget: f64) -> Result<()> {
        let sizes = round_sizes(entrants.len(), fewest);
        for &size in &sizes {
            entrants.truncate(size);
            let each = budget / sizes.len() as f64 / size as f64;
            let allowance = Allowance::for_racing(each, self.best_work())
                .within(self.left_until(AFTER_FINAL) / size as f64);
            let mut unsettled = entrants.clone();
            unsettled.retain(|&index| !self.candidates[index].is_settled());
            let running: Vec<_> = unsettled.iter().map(|&index| &self.candidates[index]).collect();
            let records = self.rounds.run(&running, allowance)?;
            for (index, record) in unsettled.into_iter().zip(records) {
                self.candidates[index].add(record);
            }
            self.update_scores();
            self.sort_best_first(&mut entrants);
        }
        Ok(())
    }

    /// Fits the surface to the records so far, and scores every candidate by it.
    fn update_scores(&mut self) {
        let observe = |candidate: &Candidate| (candidate.point.clone(), candidate.record.effort());
        self.surface.learn(self.candidates.iter().map(observe));
        for candidate in &mut self.candidates {
            let own_work = candidate.record.work();
            // A candidate that found no solution is last, however good its neighbours are. A
            // deterministic one has an exact figure, so it needs no neighbours.
            candidate.score = if own_work.is_infinite() || candidate.is_deterministic() {
                libm::log(own_work)
            } else {
                let (log_work, error) = self.surface.at(&candidate.point);
                log_work + CAUTION * error
            };
        }
    }
}

/// How many candidates run in each round of a race.
fn round_sizes(entrants: usize, fewest: usize) -> Vec<usize> {
    let mut size = entrants;
    let mut sizes = vec![size];
    while size > fewest {
        size = size.div_ceil(2).max(fewest);
        sizes.push(size);
    }
    sizes
}
