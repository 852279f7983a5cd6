//! What a tuning found, in words, as JSON and as a table.
//!
//! The winner's gain over the default may be due to chance. It counts as real if Welch's test on
//! the logarithms of their work gives a p-value below 5%, or if the winner's whole interval lies
//! below the default's.

use std::fmt;

use nqueens_stats::Estimate;
use nqueens_sweep::dependence::Dependence;
use nqueens_tables::table::{Column, Table};
use nqueens_text::show::{amount, counted, grouped, indented};
use nqueens_text::table::table;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::candidate::Candidate;
use crate::record::Record;
use crate::tuning::Tuning;

/// The usual bound: a difference with a lower p-value is not put down to chance.
const SIGNIFICANCE: f64 = 0.05;
/// A figure gets a warning if more than one in this many of its trials were cut short.
const TRIALS_PER_CUT: u64 = 20;

/// A candidate, with trials that had no part in the choice of the winner.
#[derive(Clone, Copy)]
pub(crate) struct FreshTrials<'a> {
    pub(crate) candidate: &'a Candidate,
    pub(crate) record: Record,
}

impl FreshTrials<'_> {
    /// The logarithm of the evaluations per solution, with its error.
    fn log_work(self) -> Option<Estimate> {
        if self.candidate.is_deterministic() {
            Some(Estimate::exact(libm::log(self.record.evaluations() as f64)))
        } else if self.record.dependence.is_some() {
            None
        } else {
            self.record.effort().logarithm()
        }
    }
}

/// The winner of a tuning beside the default. It displays in words, and serialises as `tune.json`.
#[derive(Debug, Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    winner: Measurement,
    default: Measurement,
    /// The default's evaluations per solution over the winner's.
    gain: Option<f64>,
    p_value: Option<f64>,
    may_be_noise: bool,
    /// The same in a sentence.
    verdict: String,
    evaluations_spent: u64,
    effort: u64,
    seed: u64,
    problem: String,
    space: Map<String, Value>,
    /// Best first, with what each did in the races.
    candidates: Vec<Measurement>,
}

/// The figures of one setting.
#[derive(Debug, Serialize)]
struct Measurement {
    config: String,
    #[serde(skip)]
    label: String,
    evaluations_per_solution: Option<f64>,
    evaluations_per_solution_low: Option<f64>,
    evaluations_per_solution_high: Option<f64>,
    trials: u64,
    successes: u64,
    cut_short: u64,
    evaluations: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_independent: Option<Dependence>,
}

impl Measurement {
    fn new(candidate: &Candidate, record: Record) -> Self {
        let work = record.effort().per_success();
        let interval = record.effort().interval().filter(|_| record.dependence.is_none());
        let exact = work.filter(|_| candidate.is_deterministic());
        let low = interval.map(|interval| interval.low).or(exact);
        let high = interval.map(|interval| interval.high).or(exact);
        Self {
            config: candidate.config.clone(),
            label: candidate.label.clone(),
            evaluations_per_solution: work,
            evaluations_per_solution_low: low,
            evaluations_per_solution_high: high.filter(|high| high.is_finite()),
            trials: record.trials(),
            successes: record.successes(),
            cut_short: record.cut_short,
            evaluations: record.evaluations(),
            not_independent: record.dependence,
        }
    }

    /// Whether its whole interval is below that of `other`.
    fn is_clearly_below(&self, other: &Self) -> bool {
        match (self.evaluations_per_solution_high, other.evaluations_per_solution_low) {
            (Some(high), Some(low)) => high < low,
            _ => false,
        }
    }

    fn row(&self, role: &str) -> Vec<String> {
        let ends = (self.evaluations_per_solution_low, self.evaluations_per_solution_high);
        let interval = match ends {
            (Some(low), Some(high)) if low == high => "exact".to_owned(),
            (Some(low), Some(high)) => format!("{}-{}", amount(low), amount(high)),
            (Some(low), None) => format!("over {}", amount(low)),
            (None, _) => "-".to_owned(),
        };
        let work = self.evaluations_per_solution.map_or("-".to_owned(), amount);
        vec![role.to_owned(), work, interval, grouped(self.trials), grouped(self.successes)]
    }
}

impl Outcome {
    /// `ranking` has every candidate, best first.
    pub(crate) fn new<'a>(
        tuning: &Tuning<'_>,
        evaluations_spent: u64,
        winner: FreshTrials<'_>,
        default: FreshTrials<'_>,
        ranking: impl Iterator<Item = &'a Candidate>,
    ) -> Self {
        let p_value = match (winner.log_work(), default.log_work()) {
            (Some(one), Some(other)) if winner.record.successes() > 0 => Some(one.welch(other)),
            _ => None,
        };
        let winner = Measurement::new(winner.candidate, winner.record);
        let default = Measurement::new(default.candidate, default.record);
        let gain = match (default.evaluations_per_solution, winner.evaluations_per_solution) {
            (Some(default_work), Some(winner_work)) => Some(default_work / winner_work),
            _ => None,
        };
        let axes = tuning.space.axes().iter();
        let mut outcome = Self {
            gain,
            p_value,
            may_be_noise: !is_more_than_noise(&winner, &default, p_value),
            verdict: String::new(),
            winner,
            default,
            evaluations_spent,
            effort: tuning.effort,
            seed: tuning.seed,
            problem: tuning.problem.to_string(),
            space: axes.map(|axis| (axis.key.clone(), axis.values.as_str().into())).collect(),
            candidates: ranking.map(|raced| Measurement::new(raced, raced.record)).collect(),
        };
        outcome.verdict = outcome.in_a_sentence(tuning.space.default().is_program());
        outcome
    }

    /// Whether the winner solved the problem on fresh seeds.
    pub fn is_solved(&self) -> bool {
        self.winner.successes > 0
    }

    /// Every setting that was tried, best first. Each is a row in two parts: its name and its
    /// figures.
    pub fn candidates(&self) -> Vec<(Table, Table)> {
        let row = |setting: &Measurement| {
            let numbers = Table::new([
                Column::real("evaluations_per_solution", [setting.evaluations_per_solution]),
                Column::real(
                    "evaluations_per_solution_low",
                    [setting.evaluations_per_solution_low],
                ),
                Column::real(
                    "evaluations_per_solution_high",
                    [setting.evaluations_per_solution_high],
                ),
                Column::whole("trials", [setting.trials]),
                Column::whole("successes", [setting.successes]),
                Column::whole("cut_short", [setting.cut_short]),
                Column::whole("evaluations", [setting.evaluations]),
            ]);
            (Table::new([Column::word("config", setting.config.clone())]), numbers)
        };
        self.candidates.iter().map(row).collect()
    }

    /// What may make the figures misleading.
    pub fn warning(&self) -> Option<String> {
        let mut both = [&self.winner, &self.default].into_iter();
        let cut = both.find(|setting| setting.cut_short * TRIALS_PER_CUT > setting.trials)?;
        Some(format!(
            "{} was cut short in {} of {}, so its figure is rough; give a larger --effort",
            cut.label,
            grouped(cut.cut_short),
            counted(cut.trials, "fresh trial")
        ))
    }

    fn in_a_sentence(&self, is_program: bool) -> String {
        if let Some(dependence) = self.winner.not_independent.or(self.default.not_independent) {
            let cause = dependence.cause(is_program);
            return format!(
                "The trials repeat each other, so the settings cannot be compared. {cause}."
            );
        }
        if !self.is_solved() {
            return "No solution was found on fresh seeds; give a larger --effort.".to_owned();
        }
        if self.winner.config == self.default.config {
            return "No setting that was tried beat the default.".to_owned();
        }
        let finding = match self.gain {
            Some(gain) if gain >= 1.0 => format!("The default takes {} the winner", excess(gain)),
            Some(gain) => format!("The winner takes {} the default", excess(gain.recip())),
            None => "The default found no solution".to_owned(),
        };
        if self.may_be_noise {
            format!("{finding}. That may be due to chance; to find out, give a larger --effort.")
        } else {
            format!("{finding}. That is too large a difference to be due to chance.")
        }
    }
}

fn is_more_than_noise(winner: &Measurement, default: &Measurement, p_value: Option<f64>) -> bool {
    if winner.is_clearly_below(default) {
        return true;
    }
    // Work without a solution is only a lower bound, which cannot show the default to be better.
    let is_unknown = default.successes == 0
        && winner.evaluations_per_solution >= Some(default.evaluations as f64);
    !is_unknown && p_value.is_some_and(|p_value| p_value < SIGNIFICANCE)
}

/// A ratio of at least 1 in words, so that a small one does not round to "1.00 times".
fn excess(ratio: f64) -> String {
    match ratio {
        ..2.0 => format!("{}% more evaluations than", amount(100.0 * (ratio - 1.0))),
        _ => format!("{} times as many evaluations as", amount(ratio)),
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "winner:  {}\ndefault: {}\n", self.winner.label, self.default.label)?;
        let header =
            ["on fresh seeds", "evaluations per solution", "95% interval", "trials", "solved"];
        let rows = [self.winner.row("winner"), self.default.row("default")];
        writeln!(f, "{}\n\n{}", table(&header, 1, rows), indented(&self.verdict, 0))?;
        let settings = counted(self.candidates.len() as u64, "setting");
        let spent = grouped(self.evaluations_spent);
        let Self { problem, seed, .. } = self;
        writeln!(f, "Tried {settings} on {problem}, with {spent} evaluations and seed {seed}.")?;
        write!(f, "Their values came from")?;
        for (key, values) in &self.space {
            write!(f, " {key}={}", values.as_str().unwrap_or_default())?;
        }
        Ok(())
    }
}
