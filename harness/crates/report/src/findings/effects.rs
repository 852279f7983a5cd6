//! The finding on which of the varied things changes a success rate the most.

use crate::lists::group_by;
use crate::study::{Entry, Factor, Study};

/// A smaller change in a success rate is not worth a line.
const LEAST_EFFECT: f64 = 0.1;

/// Two combinations that differ in only one factor.
struct Effect<'a> {
    factor: Factor<'a>,
    worst: &'a Entry<'a>,
    best: &'a Entry<'a>,
}

/// The largest effect of a parameter on `problem`, or else of the size.
pub(super) fn strongest(study: &Study<'_>, problem: &str) -> Option<String> {
    let mut of_parameters = Vec::new();
    for &factor in study.factors.iter().filter(|factor| !factor.is_problem()) {
        let entries = study.measured().filter(|entry| entry.problem == problem);
        of_parameters.extend(clear_effects(factor, entries));
    }
    if let Some(Effect { factor, worst, best }) = largest(of_parameters) {
        let key = factor.key();
        return Some(format!(
            "On {problem}, `{}` solved {} of its trials with `{key}={}`, and {} with `{key}={}`.",
            worst.name_without(&[factor]),
            worst.percent_solved(),
            worst.level(factor)?,
            best.percent_solved(),
            best.level(factor)?
        ));
    }
    if !study.factors.contains(&Factor::Queens) {
        return None;
    }
    let Effect { worst, best, .. } = largest(clear_effects(Factor::Queens, study.measured()))?;
    Some(format!(
        "The size matters most to `{}`. It solved {} of its trials on {}, but {} on {}.",
        best.name,
        best.percent_solved(),
        best.problem,
        worst.percent_solved(),
        worst.problem
    ))
}

/// The effect of `factor` in each group of combinations that differ in nothing else. Only clear
/// effects are kept.
fn clear_effects<'a>(
    factor: Factor<'a>,
    entries: impl Iterator<Item = &'a Entry<'a>>,
) -> Vec<Effect<'a>> {
    let entries = entries.filter(|entry| !entry.is_unsolvable && entry.level(factor).is_some());
    let everything_else =
        |entry: &&Entry<'_>| (entry.name_without(&[factor]), entry.problem_without(&[factor]));
    let mut effects = Vec::new();
    for (_, mut series) in group_by(entries, everything_else) {
        series.sort_by(|left, right| left.success_rate().total_cmp(&right.success_rate()));
        if let [worst, .., best] = series[..] {
            effects.push(Effect { factor, worst, best });
        }
    }
    effects.retain(Effect::is_clear);
    effects
}

fn largest(effects: Vec<Effect<'_>>) -> Option<Effect<'_>> {
    effects.into_iter().max_by(|left, right| left.size().total_cmp(&right.size()))
}

impl Effect<'_> {
    fn size(&self) -> f64 {
        self.best.success_rate() - self.worst.success_rate()
    }

    /// Whether it is large enough to mention, and the two intervals do not overlap.
    fn is_clear(&self) -> bool {
        let Some(worst) = self.worst.result.success_interval() else { return false };
        let Some(best) = self.best.result.success_interval() else { return false };
        worst.high < best.low && self.size() >= LEAST_EFFECT
    }
}
