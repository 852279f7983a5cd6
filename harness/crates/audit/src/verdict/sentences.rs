//! The sentences of a verdict. The first must be enough for a student who reads no further.

use nqueens_landscape::Moves;
use nqueens_sweep::dependence::Dependence;
use nqueens_text::show::{counted, first_few, grouped};

use super::{Candidate, Findings, Judgement, Outcome, Verdict};
use crate::measures::Measure;
use crate::mistake::Mistake;
use crate::reason::ALL_PERMUTATIONS;
use crate::trials::{Claims, Trials};

/// This many trials find the usual mistakes. The crate's README has the measurements.
const ENOUGH_TRIALS: u64 = 2_000;
/// With fewer than this, a pass says so little that the user is told.
const FEW_TRIALS: u64 = 500;

impl Verdict {
    pub(super) fn first_sentence(&self, trials: &Trials, findings: &Findings<'_>) -> String {
        let all_trials = counted(self.trials, "trial");
        let meant = self.like.as_deref().unwrap_or("a correct hill climber");
        match self.outcome {
            Outcome::Fits if self.like.is_some() => {
                format!("Your program behaves like a correct {meant}.")
            }
            Outcome::Fits => format!("Your program behaves like {meant}."),
            Outcome::NotCompared
                if self.claims.verified > 0 && self.claims.verified == self.solved =>
            {
                format!(
                    "Your program solved {} of {all_trials}, and its solutions are right.",
                    grouped(self.solved)
                )
            }
            Outcome::NotCompared => format!(
                "Your program says that it solved {} of {all_trials}.",
                grouped(self.solved)
            ),
            Outcome::DoesNotFit if findings.diagnosis.suspicions.is_empty() => {
                format!("Your program does not behave like {meant}.")
            }
            Outcome::DoesNotFit => format!(
                "Your program probably has a mistake, because it does not behave like {meant}."
            ),
            Outcome::FalseClaims => format!(
                "In {}, your program says that it found a solution, but it did not.",
                counted(self.claims.false_claims.len() as u64, "trial")
            ),
            Outcome::WrongCosts => format!(
                "In {}, your program gives a cost that is not the cost of its board.",
                counted(self.claims.wrong_costs.len() as u64, "trial")
            ),
            Outcome::Repeats
                if matches!(
                    trials.dependence,
                    Some(Dependence::Identical | Dependence::NoBoards)
                ) =>
            {
                format!("All {all_trials} are the same, so the audit cannot test them.")
            }
            Outcome::Repeats => {
                "The trials repeat each other, so the audit cannot test them.".to_owned()
            }
            Outcome::Crashes if self.crashes == 0 => "Your program could not be run.".to_owned(),
            Outcome::Crashes if trials.failure.is_some() && self.crashes == self.trials => {
                "Your program crashed in each of its first trials, so the audit stopped.".to_owned()
            }
            Outcome::Crashes => {
                format!("Your program crashed in {} of {all_trials}.", grouped(self.crashes))
            }
            Outcome::Hangs => format!(
                "Your program does not finish in time, so the audit stopped after {all_trials}."
            ),
            Outcome::Unreadable => self.summary.clone(),
        }
    }

    pub(super) fn other_sentences(&self, trials: &Trials, findings: &Findings<'_>) -> Vec<String> {
        let mut sentences = self.on_the_claims();
        match &findings.judgement {
            Judgement::Fits if self.outcome == Outcome::Fits => {
                sentences.extend(self.on_the_fit(trials, findings))
            }
            Judgement::DoesNotFit if self.outcome == Outcome::DoesNotFit => {
                sentences.extend(self.on_the_misfit(findings))
            }
            Judgement::NotCompared(reason) => {
                sentences.push(format!("The audit did not judge how it searches. {reason}"))
            }
            _ => {}
        }
        if let Some(failure) = &trials.failure
            && (self.crashes == 0 || self.crashes < self.trials)
        {
            sentences.push(failure.to_string());
        }
        let is_judged = matches!(self.outcome, Outcome::Fits | Outcome::DoesNotFit);
        if let Some(per_step) = trials.evaluations_per_step.filter(|_| is_judged) {
            sentences.push(format!(
                "Your steps are really evaluations. They count every board that the program \
                 looked at. There are {per_step} of those for each move, so the audit divided \
                 them by {per_step}."
            ));
        }
        if findings.are_steps_left_out && is_judged {
            sentences.push(
                "Your steps seem to count something other than moves, such as evaluations. So the \
                 audit did not test them."
                    .to_owned(),
            );
        }
        sentences
    }

    /// The rows whose boards or costs do not agree with what they say.
    fn on_the_claims(&self) -> Vec<String> {
        let Claims { false_claims, wrong_costs, unclaimed_solutions, .. } = &self.claims;
        let mut sentences = Vec::new();
        if !false_claims.is_empty() {
            let rows = on_rows(false_claims, "false claim");
            sentences.push(format!(
                "{rows} A false claim says that a board is a solution when it is not."
            ));
        }
        // A false claim that is made with a cost of 0 is one fault, and not two.
        if !wrong_costs.is_empty() && wrong_costs != false_claims {
            let rows = on_rows(wrong_costs, "wrong cost");
            sentences
                .push(format!("{rows} A wrong cost is not the cost of the trial's own board."));
        }
        if !unclaimed_solutions.is_empty() {
            let rows = on_rows(unclaimed_solutions, "missed solution");
            sentences.push(format!(
                "{rows} Such a trial says that it failed, but its board is a solution."
            ));
        }
        sentences
    }

    fn on_the_fit(&self, trials: &Trials, findings: &Findings<'_>) -> Vec<String> {
        let first = &self.candidates[0];
        let mut sentences = vec![format!("It fits {}.", first.described())];
        if let Some(assumption) = &first.assuming {
            sentences[0] += &format!(" This assumes that {assumption}, which is not a mistake.");
        }
        if self.like.is_none() && self.fits.len() > 1 {
            sentences[0] += " Similar hill climbers fit too.";
        }
        let climber = findings.compared[0].config.climber().filter(|_| self.like.is_none());
        if let Some(climber) = climber {
            if climber.move_kind() == Moves::Swap
                && trials.evidence.in_failures.are_all_permutations()
            {
                sentences.push(ALL_PERMUTATIONS.to_owned());
            }
            let is_clear = self.trials >= FEW_TRIALS && trials.printed.is_none();
            if is_clear
                && climber.picks_best()
                && !climber.picks_at_random()
                && climber.sideways_limit() > 0
            {
                sentences.push(
                    "If you meant to choose among equal moves at random, your program has a \
                     mistake. Random choices would solve far more trials."
                        .to_owned(),
                );
            }
        }
        if trials.may_keep_other_ties() {
            sentences.push(format!(
                "{} can still be improved by a move. That is not a mistake if you save the best \
                 board that the program looked at. If you save the last board, the program stops \
                 too early.",
                counted(trials.evidence.improvable, "failed board")
            ));
        }
        if trials.printed.is_some() {
            sentences.push(
                "A printed result can hide a mistake. To learn more, audit a file that has the \
                 last board of each trial."
                    .to_owned(),
            );
        } else {
            sentences.extend(self.on_few_trials());
        }
        sentences
    }

    /// A caution for a program that passed with few trials.
    pub(crate) fn on_few_trials(&self) -> Option<String> {
        (self.outcome == Outcome::Fits && self.trials < FEW_TRIALS).then(|| {
            format!(
                "With so few trials, the audit can miss a mistake. About {} trials are enough to \
                 find the usual mistakes.",
                grouped(ENOUGH_TRIALS)
            )
        })
    }

    fn on_the_misfit(&self, findings: &Findings<'_>) -> Vec<String> {
        let first = &self.candidates[0];
        let mut sentences = vec![match self.like {
            Some(_) => format!("It does not fit {}.", first.described()),
            None => format!("The nearest correct hill climber is {}.", first.described()),
        }];
        sentences.extend(first.reasons.iter().map(|reason| format!("- {reason}")));
        if self.trials < FEW_TRIALS && findings.diagnosis.intended.is_some() {
            sentences.push(format!(
                "With so few trials, the audit can only guess the mistake. Run about {} trials to \
                 be surer.",
                grouped(ENOUGH_TRIALS)
            ));
        }
        let can_fail = first.expected.get(Measure::Success.key()).is_some_and(|&rate| rate < 1.0);
        if self.like.is_some() && can_fail && self.solved == self.trials {
            sentences.push(
                "All your trials succeeded. If your program restarts until it succeeds, add \
                 `:restarts=unlimited` to --like."
                    .to_owned(),
            );
        }
        let is_explained =
            self.likely_mistakes.first().is_some_and(|&mistake| mistake != Mistake::StopsEarly);
        if is_explained {
            return sentences;
        }
        if let Some(other) = self.candidates.iter().find(|candidate| candidate.fits) {
            sentences.push(format!("Instead it fits {}.", other.described()));
        } else if self.likely_mistakes.is_empty() && !findings.guessed_sideways.is_empty() {
            let limits = Vec::from_iter(findings.guessed_sideways.iter().map(u64::to_string));
            sentences.push(format!(
                "The audit tried the sideways limits {}. If your program has another limit, give \
                 it with --sideways.",
                limits.join(", ")
            ));
        }
        if self.like.is_none() {
            sentences
                .push("If your program is another kind of search, name it with --like.".to_owned());
        }
        sentences
    }
}

/// A sentence such as "There are 2 false claims, in rows 4, 7."
fn on_rows(rows: &[u64], finding: &str) -> String {
    let count = counted(rows.len() as u64, finding);
    let list = first_few(rows);
    let full_stop = if list.ends_with('…') { "" } else { "." };
    if rows.len() == 1 {
        format!("There is {count}, in row {list}.")
    } else {
        format!("There are {count}, in rows {list}{full_stop}")
    }
}

impl Candidate {
    /// Its setting, and what that means.
    fn described(&self) -> String {
        match &self.behaviour {
            Some(behaviour) => format!("{}, which {behaviour}", self.config),
            None => self.config.clone(),
        }
    }
}
