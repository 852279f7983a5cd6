//! What may make the results of a sweep misleading.
//!
//! Each warning is given once. It names the first combination that it is about, and counts the
//! others.

use std::collections::BTreeMap;

use nqueens_plan::Terms;
use nqueens_text::show::counted;

use super::combination::CombinationSummary;
use super::contradictions;
use super::head::Head;
use super::time_note;
use crate::dependence::Dependence;

const ENDLESS: &str = "there is no solution, so --work-precision cannot be met";
const UNREPEATABLE: &str = "the trials cannot be replayed, because the solver gave different \
     results for the same seed. Use only the random numbers that the trial provides, and keep \
     nothing from one trial to the next";
const UNREPEATABLE_PROGRAM: &str = "the trials cannot be replayed, because the program gave \
     different results for the same seed. Put `{seed}` in its command, and use that number to \
     seed its random generator";
const IDENTICAL: &str = "the trials that were compared all gave the same result. They are not \
     independent, so there is no interval";
const NO_BOARDS: &str = "nothing shows that the trials differ, so there is no interval";
const STREAKS: &str = "many consecutive trials gave the same result. They are not independent, \
     so there is no interval";

pub(super) fn all(head: &Head, combinations: &[CombinationSummary]) -> Vec<String> {
    let mut warnings =
        Warnings { combinations, texts: contradictions::warnings(head, combinations) };
    warnings.add_unfinished_trials(&head.plan);
    warnings.add_missed_precision(&head.plan);
    warnings.add_poor_randomness(false);
    warnings.add_poor_randomness(true);
    warnings.add_advice();
    if let Some(note) = time_note::of(head, combinations)
        && note.is_mixed
    {
        warnings.texts.push(note.text);
    }
    warnings.texts
}

/// The warnings that have been found so far.
struct Warnings<'a> {
    combinations: &'a [CombinationSummary],
    texts: Vec<String>,
}

impl Warnings<'_> {
    /// Adds `warning`, if it `applies` to any combination.
    fn add(&mut self, warning: &str, applies: impl Fn(&CombinationSummary) -> bool) {
        let concerned: Vec<_> = self.combinations.iter().filter(|result| applies(result)).collect();
        self.texts.extend(about(&concerned, warning));
    }

    /// Warns of trials that ran out of their budget, or that crashed.
    fn add_unfinished_trials(&mut self, terms: &Terms) {
        let cut_short = |remedy: String| format!("some trials were cut short, because {remedy}");
        self.add(&cut_short(terms.budget.remedy()), |result| {
            result.estimates.cut_short > 0 && !result.combination.program
        });
        // A program has a time limit even if the user gave none.
        if let Some(program) = self.combinations.iter().find(|result| result.combination.program) {
            self.add(&cut_short(program.combination.budget.remedy()), |result| {
                result.estimates.cut_short > 0 && result.combination.program
            });
        }
        self.add("some trials crashed. They count as failures", |result| result.crashed() > 0);
    }

    fn add_missed_precision(&mut self, terms: &Terms) {
        let capped = format!(
            "the limit of {} was reached before {} was met. To continue, repeat the command with \
             a larger --trials",
            counted(terms.trials, "trial"),
            terms.precision
        );
        self.add(&capped, |result| result.trials() >= terms.trials && result.is_capped());
        // Only a combination that has no solution misses its precision with trials to spare.
        self.add(ENDLESS, |result| result.trials() < terms.trials && result.is_capped());
    }

    /// Warns of solvers that do not take their random numbers from the seed. The advice for a
    /// program differs from that for a function.
    fn add_poor_randomness(&mut self, is_program: bool) {
        let is_of_kind = |result: &CombinationSummary| result.combination.program == is_program;
        let unrepeatable = if is_program { UNREPEATABLE_PROGRAM } else { UNREPEATABLE };
        self.add(unrepeatable, |result| is_of_kind(result) && result.is_unrepeatable);
        for (dependence, finding) in [
            (Dependence::Identical, IDENTICAL),
            (Dependence::NoBoards, NO_BOARDS),
            (Dependence::Streaks, STREAKS),
        ] {
            let warning = format!("{finding}. {}", dependence.cause(is_program));
            self.add(&warning, |result| {
                is_of_kind(result) && result.dependence == Some(dependence)
            });
        }
    }

    /// Adds what the algorithms themselves say about their parameters.
    fn add_advice(&mut self) {
        let mut by_advice: BTreeMap<&str, Vec<&CombinationSummary>> = BTreeMap::new();
        for result in self.combinations {
            if let Some(advice) = &result.combination.advice {
                by_advice.entry(advice).or_default().push(result);
            }
        }
        for (advice, concerned) in by_advice {
            self.texts.extend(about(&concerned, advice));
        }
    }
}

/// `None` if the warning concerns no combination.
fn about(concerned: &[&CombinationSummary], warning: &str) -> Option<String> {
    let (first, others) = concerned.split_first()?;
    if others.is_empty() {
        return Some(format!("{}: {warning}", first.combination));
    }
    let others = counted(others.len() as u64, "other combination");
    Some(format!("{} and {others}: {warning}", first.combination))
}
