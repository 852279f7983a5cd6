//! The names of the files that a sweep writes for its user.

pub(crate) const EXPERIMENT: &str = "experiment.toml";
pub(crate) const SUMMARY_JSON: &str = "summary.json";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const TRIALS: &str = "trials.csv";
pub(crate) const DISTRIBUTIONS: &str = "distributions.csv";
pub(crate) const CURVES: &str = "curves.csv";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const ALL: [&str; 7] =
    [SUMMARY, TRIALS, DISTRIBUTIONS, CURVES, SUMMARY_JSON, EXPERIMENT, REPORT];
