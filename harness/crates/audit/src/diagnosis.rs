//! Names the likely mistakes of a program that has failed its audit.
//!
//! A mark on the boards is the best evidence, so [`marks`] comes first. Where there is none, the
//! usual mistakes are simulated as faulty climbers, and the trials are tested against each.

mod marks;

use nqueens_board::{Problem, Strip};
use nqueens_landscape::{Climber, Moves};
use nqueens_mistakes::{Fault, FaultyClimber, Start, Ties};
use nqueens_search::Restarts;
use nqueens_text::Result;
use rayon::prelude::*;

pub(crate) use self::marks::{in_claims, in_repeats};
use crate::fit::Fit;
use crate::measures::{Measure, Measures};
use crate::mistake::{Mistake, Suspicion};
use crate::references::{Compared, References};
use crate::trials::Trials;

/// Faulty climbers are too slow to simulate on a larger board.
const MAX_SIDE: u32 = 32;
/// There can be over a hundred faulty climbers, and most are far from the trials. So each first
/// gets a small sample. Only the nearest few then get one that is several times as large as a usual
/// file.
const FEW_TRIALS: u64 = 400;
const MANY_TRIALS: u64 = 12_000;
const NEAREST_KEPT: usize = 5;
/// A faulty climber that does not fit is still named if it is this many times nearer to the trials
/// than any correct one. A real mistake is seldom exactly the one that is simulated.
const MUCH_NEARER: f64 = 3.0;
/// A longer list would not help a student to find the mistake.
const MOST_MISTAKES: usize = 3;
/// This stands for no limit on restarts. A faulty climber may never succeed, so it needs some
/// limit.
const MANY_RESTARTS: u64 = 1_000;
/// A climber with a higher limit on sideways moves is too slow to simulate.
const MAX_SIDEWAYS: u32 = 1_000;

/// The likely mistakes, from the likeliest.
#[derive(Default)]
pub(crate) struct Diagnosis {
    pub(crate) suspicions: Vec<Suspicion>,
    /// The index of the candidate that the program would be, if its likeliest mistake were
    /// corrected.
    pub(crate) intended: Option<usize>,
}

impl Diagnosis {
    pub(crate) fn add(&mut self, suspicion: Suspicion) {
        let is_new = self.suspicions.iter().all(|known| known.mistake != suspicion.mistake);
        if is_new && self.suspicions.len() < MOST_MISTAKES {
            self.suspicions.push(suspicion);
        }
    }
}

/// Trials that do not fit the first of the climbers that they were `compared` with.
pub(crate) struct Misfit<'a> {
    pub(crate) trials: &'a Trials,
    /// The measures of `trials` that were tested.
    pub(crate) measures: &'a Measures,
    pub(crate) compared: &'a [Compared<'a>],
    /// Whether the user named the first.
    pub(crate) is_first_named: bool,
}

/// A candidate with one mistake added.
#[derive(Clone, Copy)]
struct Hypothesis {
    climber: FaultyClimber,
    /// The index of that candidate.
    candidate: usize,
}

/// A hypothesis, and how the trials fit it.
struct Simulated {
    hypothesis: Hypothesis,
    fit: Fit,
    distance: f64,
}

impl Misfit<'_> {
    pub(crate) fn diagnose(&self, references: &References<'_>) -> Result<Diagnosis> {
        let mut diagnosis = Diagnosis::default();
        let nearest = self.compared[0].config.climber().filter(Climber::scans);
        let Some(nearest) = nearest else { return Ok(diagnosis) };
        let swaps = nearest.move_kind() == Moves::Swap;
        let other_fits = self.compared.iter().any(|other| other.fit.is_accepted());

        // Trials that are those of another correct climber have no mistake to leave a mark.
        let mark = marks::in_failures(self.trials, swaps).filter(|_| !other_fits);
        // Several mistakes look like stopping early, and a simulation can tell them apart. But no
        // climber that swaps is simulated.
        if let Some(mark) = &mark
            && (mark.mistake != Mistake::StopsEarly || swaps)
        {
            diagnosis.add(mark.clone());
            return Ok(diagnosis);
        }

        let mut simulated = self.simulate(references)?;
        // Trials that fit another correct climber can only have a mistake of the one that was
        // named.
        simulated.retain(|faulty| !other_fits || faulty.hypothesis.candidate == 0);

        // A loop that ends with its last sideways move leaves some better moves, whatever else is
        // wrong.
        let explains_counts = |faulty: &Simulated| {
            matches!(faulty.hypothesis.climber.fault, Fault::NeverResetsSideways | Fault::StaysPut)
                && !self.compared.iter().any(|correct| correct.fit.are_counts_accepted())
        };
        for faulty in &simulated {
            if faulty.fit.is_accepted() && (mark.is_none() || explains_counts(faulty)) {
                diagnosis.intended.get_or_insert(faulty.hypothesis.candidate);
                diagnosis.add(Suspicion::of_fault(faulty.hypothesis.climber.fault, true));
            }
        }
        if let Some(mark) = mark {
            diagnosis.add(mark);
        }
        if self.fits_with_first_ties(nearest) {
            diagnosis.add(Suspicion::of_fault(Fault::BreaksTies(Ties::First), true));
        }
        if diagnosis.suspicions.is_empty()
            && !other_fits
            && let Some(faulty) = simulated.first()
            && faulty.distance * MUCH_NEARER < self.distance_of_nearest_correct()
        {
            diagnosis.intended = Some(faulty.hypothesis.candidate);
            diagnosis.add(Suspicion::of_fault(faulty.hypothesis.climber.fault, false));
        }
        Ok(diagnosis)
    }

    fn distance_of_nearest_correct(&self) -> f64 {
        let distances =
            self.compared.iter().map(|correct| correct.fit.fine_distance(self.measures));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// Whether the trials fit a climber that is like the `named` one, but takes the first of equal
    /// moves.
    fn fits_with_first_ties(&self, named: Climber) -> bool {
        if !self.is_first_named || !named.picks_at_random() {
            return false;
        }
        let differs_only_in_ties = |other: Climber| {
            !other.picks_at_random()
                && other.picks_best() == named.picks_best()
                && other.move_kind() == named.move_kind()
                && other.sideways_limit() == named.sideways_limit()
                && other.restart_limit() == named.restart_limit()
        };
        let mut accepted = self.compared.iter().filter(|other| other.fit.is_accepted());
        accepted.any(|other| other.config.climber().is_some_and(differs_only_in_ties))
    }

    /// The faulty climbers that are nearest to the trials, from the nearest.
    fn simulate(&self, references: &References<'_>) -> Result<Vec<Simulated>> {
        let rough = self.test_each(self.hypotheses(), FEW_TRIALS, references)?;
        let nearest = rough.iter().take(NEAREST_KEPT).map(|faulty| faulty.hypothesis).collect();
        self.test_each(nearest, MANY_TRIALS, references)
    }

    /// Tests the trials against a sample of each hypothesis. The nearest comes first.
    fn test_each(
        &self,
        hypotheses: Vec<Hypothesis>,
        sample_size: u64,
        references: &References<'_>,
    ) -> Result<Vec<Simulated>> {
        let test = |hypothesis: Hypothesis| -> Result<Simulated> {
            let sample = references.faulty_sample(&hypothesis.climber, sample_size)?;
            let fit = Fit::new(sample, None, self.trials, self.measures);
            let distance = fit.fine_distance(self.measures);
            Ok(Simulated { hypothesis, fit, distance })
        };
        let test_all = || hypotheses.into_par_iter().map(test).collect::<Result<Vec<_>>>();
        let mut simulated = references.pool.install(test_all)?;
        simulated.sort_by(|one, other| one.distance.total_cmp(&other.distance));
        Ok(simulated)
    }

    /// Each climber that the program may be meant as, with each mistake that it could have.
    fn hypotheses(&self) -> Vec<Hypothesis> {
        let strip = Problem::new(self.trials.size).strip();
        let mut all: Vec<Hypothesis> = Vec::new();
        if strip.rows() > MAX_SIDE || strip.columns() < 4 {
            return all;
        }
        for (candidate, compared) in self.compared.iter().enumerate() {
            let Some(correct) = compared.config.climber() else { continue };
            if !self.may_be_meant(candidate, correct) {
                continue;
            }
            for fault in self.faults(correct, strip) {
                let climber = FaultyClimber {
                    rows: strip.rows(),
                    columns: strip.columns(),
                    picks_best: correct.picks_best(),
                    ties: if correct.picks_at_random() { Ties::Random } else { Ties::First },
                    sideways: correct.sideways_limit().into(),
                    restarts: match correct.restart_limit() {
                        Restarts::AtMost(limit) => limit.min(MANY_RESTARTS),
                        Restarts::Unlimited => MANY_RESTARTS,
                    },
                    fault,
                };
                if all.iter().all(|known| known.climber != climber) {
                    all.push(Hypothesis { climber, candidate });
                }
            }
        }
        all
    }

    /// Whether the program may be meant as this candidate, and we can simulate it with a mistake.
    fn may_be_meant(&self, candidate: usize, climber: Climber) -> bool {
        let Some(first) = self.compared[0].config.climber() else { return false };
        let can_be_simulated = climber.scans()
            && climber.move_kind() == Moves::Shift
            && climber.sideways_limit() <= MAX_SIDEWAYS;
        if !can_be_simulated {
            return false;
        }
        if self.is_first_named {
            // A user may name the climber and forget its sideways moves.
            let only_adds_sideways = first.sideways_limit() == 0
                && climber.picks_best() == first.picks_best()
                && climber.picks_at_random() == first.picks_at_random()
                && climber.restart_limit() == first.restart_limit();
            return candidate == 0 || only_adds_sideways;
        }
        // Restarts hide most mistakes, so a climber gets them only if the trials show some.
        let restart_limit =
            if self.measures.has_restarts() { first.restart_limit() } else { Restarts::AtMost(0) };
        // Nearly every course asks for the best move.
        climber.picks_best() && climber.restart_limit() == restart_limit
    }

    /// The limit on steps that the program seems to have. Many trials end exactly at such a limit,
    /// and none goes beyond it.
    fn apparent_step_limit(&self) -> Option<u64> {
        let highest_bin = |solved| self.measures[Measure::Steps { solved }].bins().last();
        let (most_steps, failures_at_most) = highest_bin(false)?;
        let is_exceeded = highest_bin(true).is_some_and(|(steps, _)| steps > most_steps);
        let failures = self.measures.trial_count() - self.measures.solved();
        // Without a limit, far fewer than a tenth of the failures have the highest count.
        let is_common = 10 * failures_at_most > failures;
        (is_common && !is_exceeded && !self.measures.has_restarts()).then_some(most_steps)
    }

    /// The mistakes that the `correct` climber could have, and that the boards have not ruled out.
    fn faults(&self, correct: Climber, strip: Strip) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.is_first_named && correct.picks_at_random() {
            faults.extend([Ties::First, Ties::Last].map(Fault::BreaksTies));
        }
        if correct.sideways_limit() > 0 {
            faults.extend([Fault::NeverResetsSideways, Fault::StaysPut]);
            faults.extend(self.is_first_named.then_some(Fault::NeverMovesSideways));
        }
        // These would have left their marks on the boards.
        if !self.trials.evidence.has_boards() {
            faults.extend([Fault::IgnoresDiagonal, Fault::IgnoresRows]);
            faults.extend([strip.rows() - 1, 0].map(Fault::SkipsRow));
            faults.push(Fault::SkipsColumn(strip.columns() - 1));
        }
        faults.extend(self.apparent_step_limit().map(Fault::StopsAfter));
        faults.extend([Start::Permutation, Start::Diagonal].map(Fault::Starts));
        let rows = strip.rows();
        let starting_rows = [rows - 1, 3 * rows / 4, rows / 2, 3 * rows / 8, rows / 4, 1];
        faults.extend(starting_rows.map(|rows| Fault::Starts(Start::FirstRows(rows))));
        faults
    }
}
