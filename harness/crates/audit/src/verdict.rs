//! An audit's answer, as data.
//!
//! Its fields are the JSON of `harness audit`, and the text is written from those same fields.

mod display;
mod sentences;

use std::collections::{BTreeMap, BTreeSet};

use nqueens_board::Size;
use nqueens_registry::Config;
use nqueens_sweep::dependence::Dependence;
use serde::{Serialize, Serializer};

pub(crate) use self::display::{columns_in_words, wrapped};
use crate::diagnosis::Diagnosis;
use crate::measures::{Measure, Measures};
use crate::mistake::{Mistake, Suspicion};
use crate::reason::{behaviour, reason};
use crate::references::Compared;
use crate::trials::{Claims, Trials};

/// The result of comparing the trials with the candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Fits,
    DoesNotFit,
    /// A comparison would not be fair, and these sentences say why.
    NotCompared(String),
    Repeats,
    /// The program was given up before it had made them all.
    Unfinished,
}

/// What the steps of an audit have found.
pub(crate) struct Findings<'a> {
    pub(crate) like: Option<String>,
    pub(crate) judgement: Judgement,
    /// The one that was named, and then the others from the likeliest.
    pub(crate) compared: Vec<Compared<'a>>,
    pub(crate) guessed_sideways: BTreeSet<u64>,
    /// Whether the steps seem to count something else, and so were not tested.
    pub(crate) are_steps_left_out: bool,
    pub(crate) diagnosis: Diagnosis,
}

impl Findings<'_> {
    pub(crate) fn new(like: Option<&Config<'_>>) -> Self {
        Self {
            like: like.map(Config::to_string),
            judgement: Judgement::Unfinished,
            compared: Vec::new(),
            guessed_sideways: BTreeSet::new(),
            are_steps_left_out: false,
            diagnosis: Diagnosis::default(),
        }
    }
}

/// The answer in a word or two. It serialises as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Fits,
    NotCompared,
    DoesNotFit,
    FalseClaims,
    WrongCosts,
    Repeats,
    Crashes,
    Hangs,
    Unreadable,
}

impl Outcome {
    /// The most serious fault decides it.
    fn of(trials: &Trials, judgement: &Judgement) -> Self {
        match judgement {
            _ if trials.hangs => Self::Hangs,
            _ if trials.crashes > 0 => Self::Crashes,
            Judgement::Unfinished => Self::Crashes,
            _ if !trials.claims.false_claims.is_empty() => Self::FalseClaims,
            _ if !trials.claims.wrong_costs.is_empty() => Self::WrongCosts,
            Judgement::Repeats => Self::Repeats,
            Judgement::DoesNotFit => Self::DoesNotFit,
            Judgement::NotCompared(_) => Self::NotCompared,
            Judgement::Fits => Self::Fits,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fits => "fits",
            Self::NotCompared => "not-compared",
            Self::DoesNotFit => "does-not-fit",
            Self::FalseClaims => "false-claims",
            Self::WrongCosts => "wrong-costs",
            Self::Repeats => "repeats",
            Self::Crashes => "crashes",
            Self::Hangs => "hangs",
            Self::Unreadable => "unreadable",
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

/// What an [`Audit`](crate::Audit) found. It displays in plain words, and serialises as the JSON
/// of `harness audit`.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    consistent: bool,
    pub(crate) board_size: Option<String>,
    pub(crate) trials: u64,
    pub(crate) solved: u64,
    #[serde(flatten)]
    pub(crate) claims: Claims,
    /// What the user should know about the way that the trials were read or made.
    pub(crate) warning: Option<String>,
    /// The setting that the trials were meant to fit.
    like: Option<String>,
    /// The settings that they do fit.
    pub(crate) fits: Vec<String>,
    observed: Figures,
    /// The one that was named, and then the others from the likeliest. There are none if the trials
    /// were not tested.
    candidates: Vec<Candidate>,
    /// The trials in which a program crashed.
    pub(crate) crashes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_independent: Option<Dependence>,
    pub(crate) n: Option<u32>,
    #[serde(rename = "verdict")]
    pub(crate) outcome: Outcome,
    /// The sentence that the text begins with.
    pub(crate) summary: String,
    pub(crate) likely_mistakes: Vec<Mistake>,
    /// The evidence and the advice for each of those.
    pub(crate) explanations: Vec<Suspicion>,
    /// The other findings, as sentences.
    pub(crate) findings: Vec<String>,
    /// The failed trials whose board still has an improving move.
    improvable: u64,
    /// The mean time of a trial.
    pub(crate) seconds: Option<f64>,
    /// The name of the column for each role.
    #[serde(serialize_with = "as_object")]
    pub(crate) columns: Vec<(&'static str, String)>,
}

fn as_object<S: Serializer>(members: &[(&'static str, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(members.iter().map(|(key, value)| (key, value)))
}

/// The mean of each measure that has one, by its key.
type Figures = BTreeMap<&'static str, f64>;

#[derive(Clone, Debug, Serialize)]
struct Candidate {
    config: String,
    fits: bool,
    p_value: f64,
    /// The convention that it was tested under, unless that is ours.
    assuming: Option<String>,
    /// Why it does not fit.
    reasons: Vec<String>,
    /// About how many trials would tell it from the first that fits.
    runs_to_tell: Option<u64>,
    /// Whether the expected means come from theory.
    exact: bool,
    /// How many trials its sample has.
    sampled: u64,
    expected: Figures,
    /// What it does, if it is a climber.
    #[serde(skip)]
    behaviour: Option<String>,
}

impl Verdict {
    pub(crate) fn new(trials: &Trials, findings: Findings<'_>) -> Self {
        let measures = &trials.measures;
        let likeliest = findings.compared.iter().find(|compared| compared.fit.is_accepted());
        let candidates: Vec<_> = findings
            .compared
            .iter()
            .map(|compared| Candidate::new(compared, likeliest, measures))
            .collect();
        let outcome = Outcome::of(trials, &findings.judgement);
        let printed_mean = |measure| Some(trials.printed?.mean(measure)?.value);
        let fitting = candidates.iter().filter(|candidate| candidate.fits);
        let suspicions = &findings.diagnosis.suspicions;
        let mut verdict = Self {
            consistent: matches!(outcome, Outcome::Fits | Outcome::NotCompared),
            trials: measures.trial_count(),
            solved: measures.solved(),
            claims: trials.claims.clone(),
            warning: (!trials.warnings.is_empty()).then(|| trials.warnings.join(" ")),
            like: findings.like.clone(),
            fits: fitting.map(|candidate| candidate.config.clone()).collect(),
            observed: figures(|measure| measures[measure].mean().or(printed_mean(measure))),
            candidates,
            crashes: trials.crashes,
            not_independent: trials.dependence.filter(|_| findings.judgement == Judgement::Repeats),
            likely_mistakes: suspicions.iter().map(|suspicion| suspicion.mistake).collect(),
            explanations: suspicions.clone(),
            improvable: trials.evidence.improvable,
            seconds: trials.seconds,
            columns: trials.columns.clone(),
            ..Self::empty(outcome, Some(trials.size))
        };
        verdict.summary = verdict.first_sentence(trials, &findings);
        verdict.findings = verdict.other_sentences(trials, &findings);
        verdict
    }

    /// For a file of a class that could not be read, for this `reason`.
    pub fn unreadable(reason: &str, size: Option<Size>) -> Self {
        let summary = format!("These trials could not be read: {reason}.");
        Self { summary, ..Self::empty(Outcome::Unreadable, size) }
    }

    /// For a function of a class that ended with this `exception`, and so left no trials.
    pub fn crashed(exception: &str, size: Option<Size>) -> Self {
        let summary = format!("Your function ended with {exception}, so the audit stopped.");
        Self { summary, crashes: 1, ..Self::empty(Outcome::Crashes, size) }
    }

    /// The verdict on a function that was stopped, because too many of its trials did not end.
    pub fn hung(size: Option<Size>) -> Self {
        let summary = "Your function does not finish in time, so the audit stopped.".to_owned();
        Self { summary, ..Self::empty(Outcome::Hangs, size) }
    }

    fn empty(outcome: Outcome, size: Option<Size>) -> Self {
        Self {
            consistent: false,
            board_size: size.map(|size| size.to_string()),
            trials: 0,
            solved: 0,
            claims: Claims::default(),
            warning: None,
            like: None,
            fits: Vec::new(),
            observed: Figures::new(),
            candidates: Vec::new(),
            crashes: 0,
            not_independent: None,
            n: size.map(Size::shorter_side),
            outcome,
            summary: String::new(),
            likely_mistakes: Vec::new(),
            explanations: Vec::new(),
            findings: Vec::new(),
            improvable: 0,
            seconds: None,
            columns: Vec::new(),
        }
    }

    /// Whether the audit found nothing wrong. There was no false claim, wrong cost or crash, and no
    /// test ruled out the setting that the trials were said to be [`like`](crate::Audit::like).
    /// Without such a setting, it is enough that they fit some hill climber.
    pub fn is_consistent(&self) -> bool {
        self.consistent
    }
}

impl Candidate {
    fn new(compared: &Compared<'_>, likeliest: Option<&Compared<'_>>, trials: &Measures) -> Self {
        let Compared { config, fit } = compared;
        let runs_to_tell = match likeliest {
            Some(likeliest) if fit.is_accepted() => {
                fit.trials_to_reject(&likeliest.fit, trials).map(round_up)
            }
            _ => None,
        };
        let correct = if config.climber().is_some() { "That hill climber" } else { "That search" };
        Self {
            config: config.to_string(),
            fits: fit.is_accepted(),
            p_value: fit.p_value(),
            assuming: fit.convention().assumption(),
            reasons: fit.failed_tests().map(|test| reason(test.difference, correct)).collect(),
            runs_to_tell,
            exact: fit.exact.is_some(),
            sampled: fit.sampled().trial_count(),
            expected: figures(|measure| fit.baseline(measure).mean()),
            behaviour: config.climber().map(behaviour),
        }
    }
}

fn figures(mean: impl Fn(Measure) -> Option<f64>) -> Figures {
    Measure::ALL.into_iter().filter_map(|measure| Some((measure.key(), mean(measure)?))).collect()
}

/// Rounds up to two significant digits, because the number is only a guess.
fn round_up(trials: f64) -> u64 {
    let trials = (trials.ceil() as u64).max(1);
    let unit = 10_u64.pow(trials.ilog10().saturating_sub(1));
    trials.div_ceil(unit).saturating_mul(unit)
}
