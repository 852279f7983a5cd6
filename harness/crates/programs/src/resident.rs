//! Keeps a program running, and sends it one line of JSON for each trial.
//!
//! A runner lasts for one combination, or for one instance, but a resident program should start
//! only once for each thread. So a runner borrows a child from a pool for each trial.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::command::{CommandTemplate, Invocation};
use crate::output::{self, Line};
use crate::question::{AskError, Asker, Outcome, Question, Response};
use crate::supervisor::{ErrorOutput, Limit, Reply, Resident};

/// The children of one program that no trial is using.
#[derive(Debug, Default)]
pub(crate) struct Pool(Mutex<Vec<Started>>);

#[derive(Debug)]
struct Started {
    /// Combinations have different commands if the command has placeholders.
    words: Vec<String>,
    child: Resident,
}

impl Pool {
    /// An idle child that was started with these `words`.
    fn take(&self, words: &[String]) -> Option<Started> {
        let mut idle = self.idle();
        if let Some(index) = idle.iter().rposition(|started| started.words == words) {
            return Some(idle.remove(index));
        }
        // The caller will start one more. Another makes way, so there is at most one for each
        // thread.
        let replaced = idle.pop();
        drop(idle);
        drop(replaced);
        None
    }

    /// Ends the children.
    pub(crate) fn clear(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Started>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct ResidentAsker {
    pub(crate) command: CommandTemplate,
    pub(crate) pool: Arc<Pool>,
}

impl Asker for ResidentAsker {
    fn ask(&mut self, question: &Question, limit: Limit<'_>) -> Result<Response, AskError> {
        let invocation = self.invocation(question);
        if let Some(started) = self.pool.take(&invocation.words) {
            let response = self.ask_child(started, &invocation, question, limit)?;
            // A program may exit after an answer. That is no fault of the next trial.
            let has_exited =
                matches!(response.outcome, Outcome::Ended(ending) if ending.is_success());
            if !has_exited {
                return Ok(response);
            }
        }
        let mut child =
            Resident::start(&mut invocation.command(), ErrorOutput::Kept, output::LONGEST_ANSWER)?;
        child.wait_until_idle(&|| (limit.is_cancelled)(Duration::ZERO))?;
        let started = Started { words: invocation.words.clone(), child };
        self.ask_child(started, &invocation, question, limit)
    }

    fn invocation(&self, question: &Question) -> Invocation {
        let words = self.command.fill(&|placeholder| question.value_of(placeholder)).words;
        let input = serde_json::to_string(question).expect("a question has only text as its keys");
        Invocation { words, input }
    }
}

impl ResidentAsker {
    fn ask_child(
        &self,
        mut started: Started,
        invocation: &Invocation,
        question: &Question,
        limit: Limit<'_>,
    ) -> Result<Response, AskError> {
        started.child.send(&invocation.input);
        let mut latest = Line::Remark;
        // The latest remark may explain a missing answer.
        let mut remark = String::new();
        let Reply { line, time } = started.child.receive_where(limit, |line| {
            latest = Line::read(line, question.size);
            let is_remark = matches!(latest, Line::Remark);
            if is_remark {
                line.clone_into(&mut remark);
            }
            !is_remark
        })?;
        let errors = started.child.take_errors();
        let output = match line {
            Ok(output) => output,
            Err(ending) => {
                let outcome = Outcome::Ended(ending);
                return Ok(Response {
                    outcome,
                    failing_status: None,
                    time,
                    output: remark,
                    errors,
                });
            }
        };
        // To skip this line might leave the trial waiting, and to accept it might shift the
        // answers.
        let Line::Answer(statement) = latest else {
            return Err(AskError::OutOfStep(format!(
                "it printed a line that looks like an answer but is not JSON: `{}`. Write each \
                 answer as one line of JSON, and print other things to the error output",
                output::excerpt(&output)
            )));
        };
        let is_answer = |line: &str| !matches!(Line::read(line, question.size), Line::Remark);
        if let Some(second) = started.child.take_waiting(is_answer) {
            return Err(AskError::OutOfStep(format!(
                "it gave more than one answer to a trial. The extra line is `{}`. Print only one \
                 line with `board` for each trial",
                output::excerpt(&second)
            )));
        }
        self.pool.idle().push(started);
        let outcome = Outcome::Answered(statement);
        Ok(Response { outcome, failing_status: None, time, output, errors })
    }
}
