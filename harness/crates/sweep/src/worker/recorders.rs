//! The observer of a sweep that records curves or histories.

use nqueens_search::{Change, Event, Observer};

use crate::by_step::PopulationRecorder;
use crate::curve::CurveRecorder;
use crate::history::HistoryRecorder;
use crate::job::Job;

/// The recorders that observe a job's trials.
pub(super) struct Recorders {
    pub(super) curve: Option<CurveRecorder>,
    pub(super) history: Option<HistoryRecorder>,
    /// It is used together with `history`.
    pub(super) population: PopulationRecorder,
    /// How often they have been called.
    pub(super) events: u64,
    /// The queens of a whole board.
    queens: usize,
}

impl Recorders {
    /// `None` if the job needs none, so that the trials run unobserved.
    pub(super) fn of(job: &Job) -> Option<Self> {
        (job.keeps_curve || job.layout.has_history).then(|| Self {
            curve: job.keeps_curve.then(CurveRecorder::default),
            history: job.layout.has_history.then(HistoryRecorder::default),
            population: PopulationRecorder::default(),
            events: 0,
            queens: job.combination.problem.board().queens() as usize,
        })
    }
}

impl Observer for Recorders {
    fn observe(&mut self, event: &Event<'_>) {
        self.events += 1;
        // Exact search builds up from an empty board, and a partial board's cost says nothing.
        if matches!(event.change, Change::Place(_)) || event.board.squares().len() < self.queens {
            return;
        }
        if let Some(curve) = &mut self.curve {
            curve.see(event);
        }
        if let Some(history) = &mut self.history {
            history.see(event);
            self.population.see(event);
        }
    }

    fn wants_details(&self) -> bool {
        false
    }
}
