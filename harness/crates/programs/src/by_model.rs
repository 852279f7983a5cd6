//! Gives a general solver each trial's problem as a model in a file.
//!
//! The trial's seed shuffles the model. The file is written before the solver starts, so that work
//! is no part of the solver's time. It lies in a folder of its own, which is removed when the trial
//! ends.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use nqueens_board::Square;
use nqueens_formulations::{Language, Model};
use nqueens_search::Seed;

use crate::command::{CommandTemplate, Invocation};
use crate::output::Statement;
use crate::question::{AskError, Asker, Outcome, Question, Response, is_fatal};
use crate::supervisor::{self, Ending, Finished, Limit};
use crate::template::Placeholder;

const ANSWER_FILE: &str = "answer.txt";

/// A SAT solver exits with 10 for "satisfiable" and with 20 for "unsatisfiable".
const SAT_STATUSES: [i32; 2] = [10, 20];

pub(crate) struct ByModel {
    pub(crate) command: CommandTemplate,
    /// The model before it is shuffled.
    pub(crate) model: Model,
}

impl Asker for ByModel {
    fn ask(&mut self, question: &Question, limit: Limit<'_>) -> Result<Response, AskError> {
        let model = self.model.shuffled(Seed::new(question.seed));
        let folder =
            tempfile::Builder::new().prefix("nqueens-").tempdir().map_err(AskError::Model)?;
        let is_cancelled = || (limit.is_cancelled)(Duration::ZERO);
        match write(&model, &folder.path().join(self.model_file()), &is_cancelled) {
            Err(_) if is_cancelled() => return Ok(Response::cancelled()),
            written => written.map_err(AskError::Model)?,
        }

        let invocation = self.invocation_in(folder.path(), question);
        let mut command = invocation.command();
        // MiniZinc has temporary files too, and leaves them behind when it is ended at the limit.
        command.env("TMPDIR", folder.path());
        let room = room_for_answer(&model);
        let Finished { ending, time, mut output, errors } =
            supervisor::run(&mut command, invocation.input.as_bytes(), room, limit)?;

        let mut outcome = Outcome::Ended(ending);
        let mut failing_status = None;
        if let Ending::Exited(status) = ending
            && !is_fatal(status)
        {
            // A solver that has failed may have written no answer.
            output += &read_text(&folder.path().join(ANSWER_FILE), room).unwrap_or_default();
            let statement = Statement::about_model(&output, &model);
            let is_ordinary = self.is_ordinary(status);
            if is_ordinary || statement.board.is_ok() || statement.is_unsolvable {
                outcome = Outcome::Answered(statement);
                failing_status = (!is_ordinary).then_some(status);
            }
        }
        Ok(Response { outcome, failing_status, time, output, errors })
    }

    fn invocation(&self, question: &Question) -> Invocation {
        self.invocation_in(Path::new(""), question)
    }

    fn for_shell(&self, question: &Question) -> String {
        let export = self.export_command(question.seed);
        format!("{} && {}", export.for_shell(), self.invocation(question).for_shell())
    }
}

impl ByModel {
    fn language(&self) -> Language {
        self.model.formulation().language()
    }

    fn model_file(&self) -> String {
        format!("model.{}", self.language().extension())
    }

    /// Whether a solver that works may exit with this `status`.
    fn is_ordinary(&self, status: ExitStatus) -> bool {
        let is_verdict = status.code().is_some_and(|code| SAT_STATUSES.contains(&code));
        status.success() || (is_verdict && self.language() == Language::Dimacs)
    }

    fn invocation_in(&self, folder: &Path, question: &Question) -> Invocation {
        self.command.fill(&|placeholder| match placeholder {
            Placeholder::Model(_) => folder.join(self.model_file()).display().to_string(),
            Placeholder::Answer => folder.join(ANSWER_FILE).display().to_string(),
            other => question.value_of(other),
        })
    }

    /// The command that writes the model of the trial with this `seed`.
    fn export_command(&self, seed: u64) -> Invocation {
        let problem = self.model.problem();
        let mut flags = vec![("--size", problem.size().to_string())];
        if problem.queens() < problem.size().shorter_side() {
            flags.push(("--queens", problem.queens().to_string()));
        }
        if problem.rules() != Default::default() {
            flags.push(("--rules", problem.rules().to_string()));
        }
        for (flag, squares) in [("--fixed", problem.fixed()), ("--blocked", problem.blocked())] {
            if !squares.is_empty() {
                let pairs: Vec<String> = squares.iter().map(Square::to_string).collect();
                flags.push((flag, format!("[{}]", pairs.join(", "))));
            }
        }
        if problem.is_constrained() {
            flags.extend([("--from", "pairs".to_owned()), ("--base", "0".to_owned())]);
        }
        flags.push(("--to", self.language().name().to_owned()));
        if let Some(encoding) = self.model.formulation().encoding_name() {
            flags.push(("--encoding", encoding.to_owned()));
        }
        flags.extend([("--seed", seed.to_string()), ("--output", self.model_file())]);

        let mut words = vec!["harness".to_owned(), "export".to_owned()];
        for (flag, value) in flags {
            words.extend([flag.to_owned(), value]);
        }
        Invocation { words, input: String::new() }
    }
}

/// The bytes of output that are kept. They hold a line for each variable, and a megabyte of other
/// text. The report of an LP solver also has a line for each constraint.
fn room_for_answer(model: &Model) -> usize {
    const BYTES_PER_LINE: u64 = 100;
    const OTHER_TEXT: u64 = 1 << 20;
    let mut lines = u64::from(model.variables());
    if model.formulation().language() == Language::Lp {
        lines += model.constraints();
    }
    usize::try_from(lines * BYTES_PER_LINE + OTHER_TEXT).unwrap_or(usize::MAX)
}

fn read_text(path: &Path, most_bytes: usize) -> io::Result<String> {
    // The text is added to the solver's output, whose last line may have no end.
    let mut bytes = b"\n".to_vec();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn write(model: &Model, path: &Path, is_cancelled: &dyn Fn() -> bool) -> io::Result<()> {
    const BUFFER_BYTES: usize = 256 << 10;
    let file = CancellableFile { file: File::create(path)?, is_cancelled };
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
    write!(out, "{model}")?;
    out.flush()
}

/// A large model takes seconds to write, and Ctrl-C should not have to wait for that.
struct CancellableFile<'a> {
    file: File,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Write for CancellableFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_cancelled)() {
            return Err(io::Error::other("the trial was cancelled"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
