//! The steps of an audit.
//!
//! The claims of the trials were verified as they were read. Three steps are left. The audit
//! decides whether the trials can be compared with the hill climbers at all. It compares them. If
//! they do not fit, it looks for the mistake.

use nqueens_board::{Problem, Size};
use nqueens_registry::{Config, Registry};
use nqueens_search::Cancel;
use nqueens_sweep::dependence::Dependence;
use nqueens_text::show::grouped;
use nqueens_text::{Result, refuse};
use rayon::ThreadPool;

use crate::cancel::stop_if_cancelled;
use crate::candidates::{self, Candidates};
use crate::diagnosis::{self, Diagnosis, Misfit};
use crate::kind::Kind;
use crate::measures::{Measure, Measures};
use crate::references::{Compared, References};
use crate::trials::Trials;
use crate::verdict::{Findings, Judgement, Verdict};

/// The most rows or columns. A larger board takes too long to sample.
const MAX_SIDE: u32 = 256;
/// With fewer trials, another search may well pass for a hill climber.
const FEWEST_TRIALS_TO_RECOGNISE: u64 = 100;

const TOO_MANY_STEPS: &str = "These trials take far more steps than a hill climber does, so they \
    seem to come from another kind of search.";
const LIKE_NO_CLIMBER: &str = "These trials are not like those of any hill climber, and their \
    name does not say that they should be.";

/// Tests the success rate, the counts and the boards of some [`Trials`] against the registry's
/// climbers. The same trials always get the same [`Verdict`].
///
/// It keeps the samples and the theory that it computes, so further trials are quicker to audit.
#[derive(Debug)]
pub struct Audit<'a> {
    references: References<'a>,
    like: Option<String>,
    sideways: Option<u64>,
}

impl<'a> Audit<'a> {
    /// An audit of trials from random starts. Samples and theory are computed on the threads of
    /// `pool`.
    pub fn new(registry: &'a Registry, pool: &'a ThreadPool) -> Self {
        Self { references: References::new(registry, pool), like: None, sideways: None }
    }

    /// Names the setting that the trials are meant to fit. It need not be a hill climber.
    #[must_use]
    pub fn like(self, config: &str) -> Self {
        Self { like: Some(config.to_owned()), ..self }
    }

    /// Sets the limit on consecutive sideways moves. The default is to try the usual ones.
    #[must_use]
    pub fn sideways(self, limit: u64) -> Self {
        Self { sideways: Some(limit), ..self }
    }

    /// Ends [`run`](Self::run) once `cancel` is raised, with
    /// [`Error::Interrupted`](nqueens_text::Error::Interrupted).
    #[must_use]
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.references.cancel = cancel.clone();
        self
    }

    /// Refuses a request that is wrong for this `size`, before time is spent on the trials.
    pub fn check(&self, size: Size) -> Result<()> {
        if size.longer_side() > MAX_SIDE {
            refuse!(
                "the audit takes boards up to {MAX_SIDE}x{MAX_SIDE}, but this one is {size}. Use \
                 a smaller board"
            );
        }
        if let Some(like) = self.named(size)? {
            self.references.registry.solver(&like, &Problem::new(size))?;
        }
        Ok(())
    }

    fn named(&self, size: Size) -> Result<Option<Config<'a>>> {
        let Some(like) = &self.like else { return Ok(None) };
        let problem = Problem::new(size);
        Ok(Some(candidates::named(self.references.registry, &problem, like, self.sideways)?))
    }

    /// Audits `trials`, for a row of a table.
    pub fn run(&self, trials: &Trials) -> Result<Verdict> {
        Ok(Verdict::new(trials, self.findings(trials)?))
    }

    /// The same verdict, for trials whose figures are shown beside those of the climber that they
    /// fit. Readers compare those with a textbook, so they are exact where there is theory.
    pub fn run_alone(&self, trials: &Trials) -> Result<Verdict> {
        let mut findings = self.findings(trials)?;
        if findings.judgement == Judgement::Fits
            && let Some(shown) = findings.compared.first_mut()
            && !shown.fit.sample.is_cut_short
        {
            shown.fit.exact =
                self.references.exact_means(&shown.config, &Problem::new(trials.size))?;
        }
        Ok(Verdict::new(trials, findings))
    }

    fn findings(&self, trials: &Trials) -> Result<Findings<'a>> {
        stop_if_cancelled(&self.references.cancel)?;
        let mut like = self.named(trials.size)?;
        // In a file of several algorithms, a climber that the user names is not meant for the
        // others.
        like.take_if(|like| {
            trials.is_one_of_several && trials.kind().is_other_search() && like.climber().is_some()
        });
        let mut findings = Findings::new(like.as_ref());

        let is_deterministic = match &like {
            Some(like) => self
                .references
                .registry
                .solver(like, &Problem::new(trials.size))?
                .is_deterministic(),
            None => trials.kind() == Kind::Deterministic,
        };
        let may_repeat = is_deterministic && trials.dependence != Some(Dependence::Streaks);
        let repeats = if may_repeat { Vec::new() } else { diagnosis::in_repeats(trials) };
        if trials.hangs || trials.failure.is_some() {
            findings.judgement = Judgement::Unfinished;
        } else if !repeats.is_empty() {
            // The tests assume independent trials.
            findings.judgement = Judgement::Repeats;
        } else if let Some(reason) = why_not_comparable(trials, like.is_some()) {
            findings.judgement = Judgement::NotCompared(reason);
        } else {
            self.compare(trials, like, is_deterministic, &mut findings)?;
        }

        if let Some(suspicion) = diagnosis::in_claims(trials) {
            findings.diagnosis = Diagnosis::default();
            findings.diagnosis.add(suspicion);
        }
        // Trials that crash, or that show no board, look alike whatever their seeds are.
        let may_look_alike =
            trials.crashes > 0 || (trials.is_program && !trials.evidence.has_boards());
        if findings.judgement == Judgement::Repeats && !may_look_alike {
            for suspicion in repeats {
                findings.diagnosis.add(suspicion);
            }
        }
        stop_if_cancelled(&self.references.cancel)?;
        Ok(findings)
    }

    fn compare(
        &self,
        trials: &Trials,
        like: Option<Config<'a>>,
        is_deterministic: bool,
        findings: &mut Findings<'a>,
    ) -> Result<()> {
        let is_named = like.is_some();
        let is_other_search = like.as_ref().is_some_and(|like| like.climber().is_none());
        let mut candidates =
            Candidates::new(self.references.registry, like, self.sideways, trials)?;
        let mut compared = self.references.compare(&candidates, trials, &trials.measures)?;

        // If no candidate fits, try more sideways limits, and then try without the steps.
        let without_steps = trials.measures.without_steps();
        let mut measures = &trials.measures;
        let has_too_many_steps = has_too_many_steps(trials);
        if !is_any_accepted(&compared)
            && !has_too_many_steps
            && self.sideways.is_none()
            && candidates.add_rarer_limits(trials)?
        {
            compared = self.references.compare(&candidates, trials, measures)?;
        }
        let may_be_other_count = has_too_many_steps
            || (trials.steps_may_be_evaluations && trials.evaluations_per_step.is_none());
        if !is_any_accepted(&compared) && may_be_other_count {
            measures = &without_steps;
            compared = self.references.compare(&candidates, trials, measures)?;
            findings.are_steps_left_out = true;
        }

        let is_said_to_climb = is_named
            || self.sideways.is_some()
            || matches!(trials.kind(), Kind::Climber | Kind::RestartingClimber);
        let seems_other_search = has_too_many_steps && findings.are_steps_left_out;
        findings.judgement = if seems_other_search && !is_said_to_climb {
            Judgement::NotCompared(TOO_MANY_STEPS.to_owned())
        } else if compared[0].fit.is_accepted() {
            Judgement::Fits
        } else if is_other_search && !is_clearly_different(&compared, measures, is_deterministic) {
            Judgement::NotCompared(format!(
                "The results of {} depend on its parameters and on how it counts its steps. So a \
                 difference from our version does not show a mistake.",
                compared[0].config.listed_name()
            ))
        } else {
            Judgement::DoesNotFit
        };
        if findings.judgement == Judgement::DoesNotFit && diagnosis::in_claims(trials).is_none() {
            let misfit = Misfit { trials, measures, compared: &compared, is_first_named: is_named };
            findings.diagnosis = misfit.diagnose(&self.references)?;
            if !is_said_to_climb
                && trials.is_one_of_several
                && findings.diagnosis.intended.is_none()
            {
                findings.diagnosis = Diagnosis::default();
                findings.judgement = Judgement::NotCompared(LIKE_NO_CLIMBER.to_owned());
            }
        }
        // The verdict shows the first candidate, so that must be the one that the program is meant
        // to be.
        if !is_named && let Some(intended) = findings.diagnosis.intended {
            compared[..=intended].rotate_right(1);
        }
        findings.guessed_sideways = candidates.guessed_sideways;
        findings.compared = compared;
        Ok(())
    }
}

fn is_any_accepted(compared: &[Compared<'_>]) -> bool {
    compared.iter().any(|candidate| candidate.fit.is_accepted())
}

/// Why it would not be fair to compare these trials with the hill climbers, if it would not.
fn why_not_comparable(trials: &Trials, is_named: bool) -> Option<String> {
    let kind = trials.kind();
    let has_failures = trials.measures.solved() < trials.measures.trial_count();
    if !is_named && kind.is_other_search() {
        Some(
            "Its name says that it is not a hill climber. If it is one, name it with --like."
                .to_owned(),
        )
    } else if trials.size.longer_side() > MAX_SIDE {
        Some(format!(
            "The audit runs hill climbers only on boards of up to {} rows.",
            grouped(MAX_SIDE)
        ))
    } else if let Some(objective) = trials.cost_unit.other_objective() {
        Some(format!(
            "Your cost counts {objective}. Our hill climbers count attacking pairs, so they \
             choose other moves."
        ))
    } else if !is_named
        && kind == Kind::RestartingClimber
        && has_failures
        && !trials.measures.has_restarts()
    {
        Some(
            "The trials do not say how often the hill climber restarted. Save the number of \
             restarts too, or give its limit on restarts in --like."
                .to_owned(),
        )
    } else {
        None
    }
}

/// Whether the trials take far more steps than any hill climber. An attempt takes about half as
/// many steps as there are queens, and sideways moves add some dozens. So one step for each square
/// is far too many.
fn has_too_many_steps(trials: &Trials) -> bool {
    /// Even on a small board, a failed trial may use up the usual limit of 100 sideways moves.
    const MOST_STEPS_WITH_SIDEWAYS: f64 = 150.0;
    let measures = &trials.measures;
    if measures.has_restarts() {
        return false;
    }
    let squares = trials.size.area() as f64;
    if let Some(steps) = measures[Measure::Steps { solved: true }].mean() {
        return steps > squares;
    }
    let failed_steps = measures[Measure::Steps { solved: false }].mean();
    failed_steps.is_some_and(|steps| steps > squares.max(MOST_STEPS_WITH_SIDEWAYS))
}

/// The user named a search that is not a hill climber, and the trials do not fit ours. That alone
/// shows no mistake. But it does if a complete search misses a solution, or if the trials are
/// clearly those of a hill climber.
fn is_clearly_different(
    compared: &[Compared<'_>],
    measures: &Measures,
    is_deterministic: bool,
) -> bool {
    let has_failures = measures.solved() < measures.trial_count();
    let always_solves = is_deterministic && compared[0].fit.sampled().solved() > 0;
    let are_of_a_climber = is_any_accepted(compared)
        && measures.trial_count() >= FEWEST_TRIALS_TO_RECOGNISE
        && measures[Measure::Steps { solved: false }].count() > 0;
    has_failures && (always_solves || are_of_a_climber)
}
