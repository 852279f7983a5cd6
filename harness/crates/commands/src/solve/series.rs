//! The trials of one `solve`, for a front end that prints them one by one as they run.

use nqueens_player::TraceSink;
use nqueens_search::{Cancel, Seed, Stop};
use nqueens_text::Result;
use nqueens_text::show::counted;

use super::outcome::{Outcome, Trial};
use super::search::Search;

/// One trial with the seed itself, or the first trials of a sweep with that seed.
#[derive(Debug)]
pub struct Series<'a> {
    search: Search<'a>,
    wanted: Option<u64>,
    finished: u64,
    solved: u64,
    cut_short: u64,
}

impl<'a> Series<'a> {
    /// The first `wanted` trials of a sweep, or one trial if that is `None`.
    pub fn new(search: Search<'a>, wanted: Option<u64>) -> Self {
        Self { search, wanted, finished: 0, solved: 0, cut_short: 0 }
    }

    /// Whether another trial is due. There is always one to show, even after Ctrl-C.
    pub fn has_next(&self) -> bool {
        let has_more = self.finished < self.wanted.unwrap_or(1);
        self.finished == 0 || (has_more && !self.cancel().is_cancelled())
    }

    /// Runs the next trial. Any trace goes to `sink`.
    pub fn run_next(&mut self, sink: &mut dyn TraceSink) -> Result<Trial> {
        let trial = self.search.run(self.next_seed(), sink)?;
        self.finished += 1;
        self.solved += u64::from(trial.run.stop == Stop::Solved);
        self.cut_short += u64::from(trial.run.stop.is_cut_short());
        Ok(trial)
    }

    /// The result of `trial`, which must be the latest.
    pub fn outcome(&self, trial: &Trial) -> Outcome<'_> {
        self.search.outcome(trial)
    }

    /// Whether any trial so far is solved.
    pub fn has_solved(&self) -> bool {
        self.solved > 0
    }

    /// How many trials were solved, in words, if several were asked for.
    pub fn score(&self) -> Option<String> {
        if !self.is_list() {
            return None;
        }
        let trials = counted(self.finished, "trial");
        Some(format!("{} of {trials}, from --seed {}", self.solved, self.search.seed()))
    }

    /// Says what to do about the trials that the budget ended, if there are any.
    pub fn warn_of_trials_cut_short(&self) {
        self.search.warn_of_trials_cut_short(self.cut_short);
    }

    /// A printer raises this if its output fails, so that the search does not go on unseen.
    pub fn cancel(&self) -> &'a Cancel {
        self.search.context.cancel
    }

    pub(super) fn is_list(&self) -> bool {
        self.wanted.is_some()
    }

    /// Whether the trials are traced.
    pub fn is_traced(&self) -> bool {
        self.search.trace.is_some()
    }

    fn next_seed(&self) -> Seed {
        let seed = self.search.seed();
        match self.wanted {
            Some(_) => seed.trials(self.search.problem())(self.finished),
            None => seed,
        }
    }
}
