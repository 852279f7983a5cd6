//! What the report says, for programs. Each list holds flat records, so it makes a data frame.

use nqueens_sweep::summary::Summary;
use serde::Serialize;

use crate::analysis::Analysis;
use crate::findings;
use crate::ranking::{Gap, Ranking};
use crate::restarts::Advice;
use crate::scaling::Fit;
use crate::study::Study;

/// The answers of the report, as `harness report --format json` prints them.
#[derive(Debug, Serialize)]
pub struct Records {
    findings: Vec<String>,
    warnings: Vec<String>,
    comparisons: Vec<ComparisonRecord>,
    scaling: Vec<ScalingRecord>,
    restart_advice: Vec<AdviceRecord>,
    time_comparisons: Vec<ComparisonRecord>,
    time_scaling: Vec<ScalingRecord>,
}

/// The test of one gap in a ranking.
#[derive(Debug, Serialize)]
struct ComparisonRecord {
    problem: String,
    ahead: String,
    behind: String,
    p_value: f64,
    p_value_holm: f64,
    real: bool,
    trials_to_settle: Option<u64>,
}

/// The two laws that were fitted to one setting.
#[derive(Debug, Serialize)]
struct ScalingRecord {
    config: String,
    series: String,
    n_low: u32,
    n_high: u32,
    sizes: usize,
    sizes_unsolved: usize,
    fits: &'static str,
    exponent: f64,
    exponent_low: f64,
    exponent_high: f64,
    power_law_factor: f64,
    base: f64,
    base_low: f64,
    base_high: f64,
    exponential_factor: f64,
}

/// The restart advice for one combination. It has no cutoff if restarts gain nothing.
#[derive(Debug, Serialize)]
struct AdviceRecord {
    config: String,
    problem: String,
    n: u32,
    cutoff: Option<u64>,
    saving: Option<f64>,
    saving_low: Option<f64>,
    saving_high: Option<f64>,
    evaluations_per_solution: Option<f64>,
    evaluations_per_solution_with_cutoff: Option<f64>,
    advised_config: Option<String>,
}

impl Records {
    /// Works out the answers, and makes no chart or table.
    pub fn new(summary: &Summary) -> Self {
        let study = Study::new(summary);
        let analysis = Analysis::new(&study);
        Self {
            findings: findings::findings(&analysis)
                .into_iter()
                .map(|finding| finding.text)
                .collect(),
            warnings: findings::warnings(summary),
            comparisons: comparisons(&analysis.ranking),
            scaling: analysis.scaling.fits.iter().map(ScalingRecord::new).collect(),
            restart_advice: analysis.restarts.advice.iter().map(AdviceRecord::new).collect(),
            time_comparisons: comparisons(&analysis.time_ranking),
            time_scaling: analysis.time_scaling.fits.iter().map(ScalingRecord::new).collect(),
        }
    }
}

fn comparisons(ranking: &Ranking<'_>) -> Vec<ComparisonRecord> {
    let mut records = Vec::new();
    for ranked in &ranking.problems {
        for (&pair, test) in &ranked.tests {
            let trials_to_settle = match ranked.gap(pair) {
                Gap::TooClose { trials_to_settle } => trials_to_settle,
                _ => None,
            };
            records.push(ComparisonRecord {
                problem: ranked.problem.to_owned(),
                ahead: ranked.places[pair.ahead].combination.config.clone(),
                behind: ranked.places[pair.behind].combination.config.clone(),
                p_value: test.p_value,
                p_value_holm: test.corrected_p_value,
                real: test.is_significant(),
                trials_to_settle,
            });
        }
    }
    records
}

impl ScalingRecord {
    fn new(fit: &Fit<'_>) -> Self {
        let exponent = fit.exponent();
        let base = fit.base();
        Self {
            config: fit.entries[0].combination.config.clone(),
            series: fit.name.clone(),
            n_low: fit.fewest_queens(),
            n_high: fit.most_queens(),
            sizes: fit.entries.len(),
            sizes_unsolved: fit.unsolved,
            fits: fit.law().name(),
            exponent: exponent.value,
            exponent_low: exponent.low,
            exponent_high: exponent.high,
            power_law_factor: fit.growth.power_law.intercept.exp(),
            base: base.value,
            base_low: base.low,
            base_high: base.high,
            exponential_factor: fit.growth.exponential.intercept.exp(),
        }
    }
}

impl AdviceRecord {
    fn new(advice: &Advice<'_>) -> Self {
        let Advice { entry, gain } = advice;
        Self {
            config: entry.combination.config.clone(),
            problem: entry.problem.clone(),
            n: entry.result.queens(),
            cutoff: gain.map(|gain| gain.cutoff),
            saving: gain.map(|gain| gain.saving),
            saving_low: gain.map(|gain| gain.interval.low),
            saving_high: gain.map(|gain| gain.interval.high),
            evaluations_per_solution: entry.result.evaluations_per_solution(),
            evaluations_per_solution_with_cutoff: advice.evaluations_with_cutoff(),
            advised_config: advice.config(),
        }
    }
}
