//! Lets a Python function count its work in the harness's own trial.
//!
//! That trial borrows from the stack, and a Python object may outlive that. So the object
//! holds no reference. It finds the trial in [`METER`], which is set only while the function runs.

use nqueens_harness::{BoardView, Change, Observer, Stop, Trial};
use nqueens_model::Domain;
use scoped_tls_hkt::scoped_thread_local;

scoped_thread_local!(pub(crate) static mut METER: for<'a> &'a mut (dyn Meter + 'a));

/// The harness's trial, whatever the type of its observer.
pub(crate) trait Meter {
    /// Puts a random board in `rows`.
    fn draw(&mut self, domain: &Domain, rows: &mut [u32]);
    /// Counts some work, unless the budget has ended.
    fn spend(&mut self, work: Work) -> Result<(), Stop>;
    /// Tells the observer of a new board.
    fn report(&mut self, change: Change, board: BoardView<'_>, cost: u64);
}

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Evaluation,
    /// Evaluations that are only worth making if a step can follow.
    BeforeStep(u64),
    Step,
}

impl<O: Observer> Meter for Trial<'_, O> {
    fn draw(&mut self, domain: &Domain, rows: &mut [u32]) {
        domain.draw(self.rng(), rows);
    }

    fn spend(&mut self, work: Work) -> Result<(), Stop> {
        // A call from Python takes longer than reading the clock, so every call checks the time.
        self.poll()?;
        match work {
            Work::Evaluation => self.evaluate(1),
            Work::BeforeStep(evaluations) => self.begin_step(evaluations),
            Work::Step => self.step(0),
        }
    }

    fn report(&mut self, change: Change, board: BoardView<'_>, cost: u64) {
        self.report(change, board, cost);
    }
}
