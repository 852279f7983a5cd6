//! Starts a program again for each trial.
//!
//! This is the usual way to run a program. It gets the trial in its arguments and its input, and
//! may print anything before its board.

use crate::command::{CommandTemplate, Invocation};
use crate::output::{self, Statement};
use crate::question::{AskError, Asker, Outcome, Question, Response, is_fatal};
use crate::supervisor::{self, Ending, Limit};

pub(crate) struct OneShot(pub(crate) CommandTemplate);

impl Asker for OneShot {
    fn ask(&mut self, question: &Question, limit: Limit<'_>) -> Result<Response, AskError> {
        let invocation = self.invocation(question);
        let input = invocation.input.as_bytes();
        let kept_bytes = output::room_for(question.size);
        let finished = supervisor::run(&mut invocation.command(), input, kept_bytes, limit)?;

        let mut outcome = Outcome::Ended(finished.ending);
        let mut failing_status = None;
        if let Ending::Exited(status) = finished.ending
            && !is_fatal(status)
        {
            // Many programs exit with a failing status after a board that is no solution.
            let statement = Statement::in_text(&finished.output, question.size);
            if status.success() || statement.board.is_ok() {
                outcome = Outcome::Answered(statement);
                failing_status = (!status.success()).then_some(status);
            }
        }
        Ok(Response {
            outcome,
            failing_status,
            time: finished.time,
            output: finished.output,
            errors: finished.errors,
        })
    }

    fn invocation(&self, question: &Question) -> Invocation {
        self.0.fill(&|placeholder| question.value_of(placeholder))
    }
}
