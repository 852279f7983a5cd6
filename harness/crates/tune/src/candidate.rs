//! One setting that is being tried, and how it has done so far.

use std::cmp::Ordering;

use nqueens_board::Problem;
use nqueens_plan::limits::Limits;
use nqueens_registry::{Config, Registry};
use nqueens_search::{Budget, Solver};
use nqueens_sweep::dependence::IndependenceTest;
use nqueens_text::Result;

use crate::record::Record;
use crate::space::Point;

pub(crate) struct Candidate {
    /// Its canonical spelling.
    pub(crate) config: String,
    /// Its spelling for people.
    pub(crate) label: String,
    pub(crate) point: Point,
    pub(crate) record: Record,
    /// A cautious estimate of the logarithm of its evaluations per solution. Lower is better.
    pub(crate) score: f64,
    pub(crate) solver: Box<dyn Solver>,
    /// What a sweep would give each trial.
    pub(crate) budget: Budget,
    /// An empty test of whether its trials repeat each other. Each batch fills a copy.
    pub(crate) independence: IndependenceTest,
}

impl Candidate {
    /// Fails if the algorithm refuses this setting on this problem.
    pub(crate) fn new(
        registry: &Registry,
        config: &Config<'_>,
        point: Point,
        problem: &Problem,
    ) -> Result<Self> {
        let solver = registry.solver(config, problem)?;
        Ok(Self {
            config: config.to_string(),
            label: config.label(),
            point,
            record: Record::default(),
            score: f64::INFINITY,
            budget: Limits::default().in_sweep(&*solver, problem),
            independence: IndependenceTest::new(config, &*solver, problem),
            solver,
        })
    }

    pub(crate) fn is_deterministic(&self) -> bool {
        self.solver.is_deterministic()
    }

    /// Whether no more trials could change its record.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_deterministic() && self.record.trials() > self.record.cut_short
    }

    pub(crate) fn add(&mut self, record: Record) {
        // A deterministic solver repeats itself, so its earlier trial was the beginning of this
        // one.
        if self.is_deterministic() {
            self.record = Record::default();
        }
        self.record.merge(&record);
    }

    /// Orders the better candidate first. If neither has solved anything, that is the one with the
    /// lower mean cost.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        let by_cost = self.record.mean_cost().total_cmp(&other.record.mean_cost());
        self.score.total_cmp(&other.score).then(by_cost)
    }
}
