//! What a user should be told about a program's trials, and when the program is too broken to go
//! on.
//!
//! The results only count crashes and failures. To mend a program, its author needs to see one of
//! them, with what the program printed and a command that repeats it. All threads share the same
//! notes, so each kind of thing is said once.
//!
//! | What happens | What is done |
//! |---|---|
//! | A crash, a damaged answer or a timeout | The trial is a failure. The first of each kind is shown |
//! | The first 10 trials all crash, with a signal or with error output | The sweep stops |
//! | The first 1,000 trials all end with a failing status, and no error output | The sweep stops |
//! | A failing status and error output after a board | The board decides how the trial ended. The first case is shown |
//! | No trial of a combination has a board | What the program printed is shown |
//!
//! The sweep never stops in this way once any trial has ended without a crash, even a saved one.
//! Nor does it stop once the program's last line has said "No solution".

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nqueens_text::show;

use crate::output::NoBoard;
use crate::question::{Outcome, Response, is_fatal};
use crate::supervisor::Ending;

/// If this many trials crash before any other ends, the program is broken. One that crashes in half
/// of its trials is mistaken for broken once in a thousand sweeps.
const CRASHES_WHEN_BROKEN: usize = 10;

/// A failing status without any error output may be how a program says that it found no solution.
/// One that solves a hundredth of its trials is mistaken for broken once in 23,000 sweeps.
const QUIET_EXITS_WHEN_BROKEN: usize = 1000;

/// This many long trials are named. More would bury the results.
const NAMED_LONG_TRIALS: u64 = 3;

/// Interpreters and virtual machines take about this long to start.
const START_UP: std::ops::Range<Duration> = Duration::from_millis(5)..Duration::from_millis(500);
/// With fewer trials, the time of starting is not worth saving.
const TRIALS_WORTH_A_HINT: u32 = 20;

/// A quote from the output has this many lines, which is enough for the end of a stack trace.
const SHOWN_LINES: usize = 12;
/// A longer line of a quote is cut, so that it cannot fill the terminal.
const SHOWN_LINE_LENGTH: usize = 200;

/// Hears of a long trial or a crash while the sweep is still running.
pub(crate) type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// One trial, as a message names it.
pub(crate) struct TrialDetails<'a> {
    /// The setting and the problem.
    pub(crate) combination: &'a str,
    pub(crate) seed: u64,
    /// A program may fairly exit with an error on a board that has no solution.
    pub(crate) is_unsolvable: bool,
    /// What a user can type to repeat it.
    pub(crate) for_shell: &'a dyn Fn() -> String,
}

/// The notes on one program.
#[derive(Default)]
pub(crate) struct Notes(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    listener: Option<Listener>,
    /// The notes that are kept for later, because there is no listener.
    untold: Vec<String>,
    /// Each `has_` member but `has_worked` says that the user has been told of that kind of thing.
    has_crashed: bool,
    /// The combination and the seed of each crash before the program was seen to work. It is a set,
    /// because a sweep repeats some trials.
    first_crashes: BTreeSet<(String, u64)>,
    /// How many of those had a signal or error output.
    first_clear_crashes: usize,
    /// Whether any trial has shown that the program is not broken.
    has_worked: bool,
    has_failed_after_board: bool,
    has_damaged_board: bool,
    has_bad_value: bool,
    long_trials: u64,
    has_timed_out: bool,
    /// For each combination, a trial without a board. `None` once any trial has printed one.
    without_board: BTreeMap<String, Option<String>>,
    /// The trials that ended with an answer. The two times are those of these trials.
    answered: u32,
    total_time: Duration,
    least_time: Option<Duration>,
}

impl fmt::Debug for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notes").finish_non_exhaustive()
    }
}

impl Notes {
    pub(crate) fn set_listener(&self, listener: Listener) {
        self.entries().listener = Some(listener);
    }

    /// Takes note that the program worked before the sweep was resumed. It is then never taken to
    /// be broken.
    pub(crate) fn mark_as_working(&self) {
        self.entries().has_worked = true;
    }

    /// Names a trial that is still running, and says what its `limit` is.
    pub(crate) fn record_long_trial(&self, combination: &str, seed: u64, limit: Duration) {
        let mut entries = self.entries();
        entries.long_trials += 1;
        if entries.long_trials <= NAMED_LONG_TRIALS {
            entries.tell(format!(
                "The trial of {combination} with seed {seed} is taking a long time. It will be \
                 ended after {} of processor time. You can change that limit with --timeout.",
                show::exact_time(limit)
            ));
        }
    }

    /// Takes note of a trial. An error says why the program is not worth running again.
    pub(crate) fn record(
        &self,
        trial: &TrialDetails<'_>,
        response: &Response,
    ) -> Result<(), String> {
        let mut entries = self.entries();
        match &response.outcome {
            Outcome::Answered(statement) => {
                entries.record_time(response.time);
                let needs_board = !statement.is_unsolvable && !trial.is_unsolvable;
                match &statement.board {
                    Err(NoBoard::Absent) if needs_board => {
                        entries.record_no_board(trial, response);
                    }
                    Err(NoBoard::Damaged(cause)) if needs_board => {
                        entries.record_damaged_board(trial, response, cause);
                    }
                    _ => entries.record_board(trial.combination),
                }
                if let Some(cause) = &statement.bad_value {
                    entries.record_bad_value(trial, cause);
                }
                if let Some(status) = response.failing_status {
                    entries.record_failure_after_board(trial, response, status);
                }
            }
            Outcome::Ended(Ending::Exited(status)) => {
                return entries.record_crash(trial, response, *status);
            }
            Outcome::Ended(Ending::Cancelled) => return Ok(()),
            Outcome::Ended(ending) => entries.record_timeout(trial, response, *ending),
        }
        entries.has_worked = true;
        Ok(())
    }

    /// What has not been told yet. The notes then start again from nothing.
    pub(crate) fn take(&self) -> Vec<String> {
        let mut entries = self.entries();
        let listener = entries.listener.take();
        let old = std::mem::replace(&mut *entries, Entries { listener, ..Entries::default() });
        let mut notes = old.untold;
        // Other combinations most likely lack a board for the same reason.
        notes.extend(old.without_board.into_values().flatten().next());
        notes
    }

    /// The time of the quickest trial, if it seems that starting the program takes most of every
    /// trial.
    pub(crate) fn start_up_time(&self) -> Option<Duration> {
        let entries = self.entries();
        let least = entries.least_time?;
        let is_most = least * 2 >= entries.total_time / entries.answered;
        (entries.answered >= TRIALS_WORTH_A_HINT && is_most && START_UP.contains(&least))
            .then_some(least)
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entries {
    fn tell(&mut self, message: String) {
        match &self.listener {
            Some(listener) => listener(&message),
            None => self.untold.push(message),
        }
    }

    fn record_time(&mut self, time: Duration) {
        self.answered = self.answered.saturating_add(1);
        self.total_time += time;
        if self.least_time.is_none_or(|least| time < least) {
            self.least_time = Some(time);
        }
    }

    fn record_board(&mut self, combination: &str) {
        if self.without_board.get(combination) != Some(&None) {
            self.without_board.insert(combination.to_owned(), None);
        }
    }

    fn record_no_board(&mut self, trial: &TrialDetails<'_>, response: &Response) {
        if self.without_board.contains_key(trial.combination) {
            return;
        }
        let mut note = format!("No trial of {} printed a board of that size.", trial.combination);
        if response.output.trim().is_empty() {
            note += &format!("\nWith seed {}, it printed nothing.", trial.seed);
        }
        note +=
            &quoted(&format!("With seed {}, its output ended with", trial.seed), &response.output);
        note += &errors_and_command(trial, response);
        self.without_board.insert(trial.combination.to_owned(), Some(note));
    }

    fn record_damaged_board(&mut self, trial: &TrialDetails<'_>, response: &Response, cause: &str) {
        self.record_board(trial.combination);
        if std::mem::replace(&mut self.has_damaged_board, true) {
            return;
        }
        let mut note = format!(
            "The answer of {} with seed {} could not be read: {}. Every such trial counts as a \
             failure.",
            trial.combination,
            trial.seed,
            printable(cause)
        );
        note += &quoted("Its output ended with", &response.output);
        note += &errors_and_command(trial, response);
        self.tell(note);
    }

    fn record_bad_value(&mut self, trial: &TrialDetails<'_>, cause: &str) {
        if std::mem::replace(&mut self.has_bad_value, true) {
            return;
        }
        self.tell(format!(
            "In the answer of {} with seed {}, {}. Such a value is left out, but the board still \
             counts.{}",
            trial.combination,
            trial.seed,
            printable(cause),
            how_to_repeat(trial)
        ));
    }

    /// A program that prints its search has a board even if an exception ends it halfway. Without
    /// error output, the status most likely says only that the board is no solution.
    fn record_failure_after_board(
        &mut self,
        trial: &TrialDetails<'_>,
        response: &Response,
        status: ExitStatus,
    ) {
        if response.errors.trim().is_empty()
            || std::mem::replace(&mut self.has_failed_after_board, true)
        {
            return;
        }
        let mut note = format!(
            "{} printed a board with seed {}, and then it ended with an error ({status}). Every \
             such trial is judged by its last board.",
            trial.combination, trial.seed
        );
        note += &errors_and_command(trial, response);
        self.tell(note);
    }

    fn record_crash(
        &mut self,
        trial: &TrialDetails<'_>,
        response: &Response,
        status: ExitStatus,
    ) -> Result<(), String> {
        if !std::mem::replace(&mut self.has_crashed, true) {
            let mut note =
                format!("{} crashed with seed {} ({status}).", trial.combination, trial.seed);
            if response.errors.trim().is_empty() {
                note += &quoted("Its output ended with", &response.output);
            }
            note += &errors_and_command(trial, response);
            if !self.has_worked && gets_a_long_seed(trial) {
                note += "\nThis seed does not fit in 32 bits. If your program reads it as an int, \
                     write {small-seed} in place of {seed}.";
            }
            self.tell(note);
        }
        let has_given_up = !is_fatal(status)
            && (ends_with_no_solution(&response.output) || ends_with_no_solution(&response.errors));
        self.has_worked |= has_given_up;
        if self.has_worked || trial.is_unsolvable {
            return Ok(());
        }
        let is_new = self.first_crashes.insert((trial.combination.to_owned(), trial.seed));
        let is_clear_crash = is_fatal(status) || !response.errors.trim().is_empty();
        if is_new && is_clear_crash {
            self.first_clear_crashes += 1;
        }
        let crashes = self.first_crashes.len();
        if self.first_clear_crashes >= CRASHES_WHEN_BROKEN || crashes >= QUIET_EXITS_WHEN_BROKEN {
            return Err(format!("its first {crashes} trials all crashed, so no more were run"));
        }
        Ok(())
    }

    fn record_timeout(&mut self, trial: &TrialDetails<'_>, response: &Response, ending: Ending) {
        if std::mem::replace(&mut self.has_timed_out, true) {
            return;
        }
        let mut note =
            format!("The trial of {} with seed {} was ended", trial.combination, trial.seed);
        if ending == Ending::Asleep {
            note += ", because it was waiting and not working. A program may wait because it \
                 sleeps, or because it has not flushed its output.";
            note += &quoted("Its output ended with", &response.output);
        } else {
            note += " at its time limit. To allow more time, give a larger --timeout.";
        }
        note += &how_to_repeat(trial);
        self.tell(note);
    }
}

/// Such a seed makes `Integer.parseInt` and `std::stoi` fail, which is a common first crash.
fn gets_a_long_seed(trial: &TrialDetails<'_>) -> bool {
    i32::try_from(trial.seed).is_err() && (trial.for_shell)().contains(&trial.seed.to_string())
}

/// Whether the last line of `text` says that the search found nothing, as a working program may.
fn ends_with_no_solution(text: &str) -> bool {
    let last_line = text.trim_end().lines().next_back().unwrap_or_default();
    last_line.to_ascii_lowercase().contains("no solution")
}

/// The usual end of a note: the program's error output, and the command that repeats the trial.
fn errors_and_command(trial: &TrialDetails<'_>, response: &Response) -> String {
    quoted("Its error output ended with", &response.errors) + &how_to_repeat(trial)
}

fn how_to_repeat(trial: &TrialDetails<'_>) -> String {
    format!("\nThis command repeats it:\n    {}", printable(&(trial.for_shell)()))
}

/// The last lines of `text` under a heading, or nothing if there are none.
fn quoted(heading: &str, text: &str) -> String {
    let text = nqueens_text::boards::log::without_colours(text.trim_end());
    let lines: Vec<_> = text.lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    let mut quote = format!("\n{heading}:");
    for line in &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
        quote += "\n    ";
        quote.extend(show::printable(&line.replace('\t', " ")).take(SHOWN_LINE_LENGTH));
    }
    quote
}

fn printable(text: &str) -> String {
    show::printable(text).collect()
}
