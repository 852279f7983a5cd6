//! Children are fed, measured and ended.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use nqueens_programs::supervisor::{self, Ending, ErrorOutput, Finished, Limit, Resident};

use crate::CHILD;

const NO_LIMIT: Limit<'_> = Limit { time: None, is_cancelled: &|_| false };
const SHORT: Duration = Duration::from_millis(100);

fn child(arguments: &[&str]) -> Command {
    let mut command = Command::new(CHILD);
    command.args(arguments);
    command
}

fn run(arguments: &[&str], limit: Limit<'_>) -> Finished {
    supervisor::run(&mut child(arguments), b"", 1000, limit).unwrap()
}

fn eventually(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("this never happened: {what}");
}

/// A file that a descendant locks for as long as it lives.
struct Lock {
    path: String,
    _folder: tempfile::TempDir,
}

impl Lock {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("lock").display().to_string(), _folder: folder }
    }

    fn was_taken(&self) -> bool {
        Path::new(&format!("{}.held", self.path)).exists()
    }

    fn expect_release(&self) {
        assert!(self.was_taken());
        eventually("the holder ends", || File::open(&self.path).unwrap().try_lock().is_ok());
    }
}

#[test]
fn more_input_than_a_pipe_holds_arrives_whole_or_is_ignored() {
    let input = "0123456789\n".repeat(100_000);
    let with_input = |arguments| {
        supervisor::run(&mut child(arguments), input.as_bytes(), input.len(), NO_LIMIT).unwrap()
    };
    assert!(with_input(&["echo"]).output == input);
    assert_eq!(with_input(&["print", "deaf"]).output, "deaf\n");
}

#[test]
fn only_the_last_whole_lines_are_kept() {
    let finished = run(&["flood", "8", "the end"], NO_LIMIT);
    assert!(finished.output.len() <= 1000 && finished.errors.len() <= 16 << 10);
    assert!(finished.output.starts_with("[0, 0, 0, 0]") && finished.output.ends_with("the end\n"));
}

#[test]
fn the_time_of_a_grandchild_counts_towards_the_limit() {
    let finished = run(&["wait-for", "spin"], Limit { time: Some(SHORT), ..NO_LIMIT });
    assert_eq!(finished.ending, Ending::OutOfTime);
    assert!(finished.time > SHORT);
}

#[test]
fn a_child_that_sleeps_is_ended() {
    assert_eq!(run(&["sleep"], Limit { time: Some(SHORT), ..NO_LIMIT }).ending, Ending::Asleep);
}

#[test]
fn cancelling_ends_a_grandchild() {
    let lock = Lock::new();
    let limit = Limit { time: None, is_cancelled: &|_| lock.was_taken() };
    assert_eq!(run(&["wait-for", "hold", &lock.path], limit).ending, Ending::Cancelled);
    lock.expect_release();
}

#[test]
fn what_a_child_leaves_behind_is_ended_and_not_waited_for() {
    let lock = Lock::new();
    let finished = run(&["leave-holding", &lock.path], NO_LIMIT);
    assert!(matches!(finished.ending, Ending::Exited(status) if status.success()));
    lock.expect_release();
}

#[test]
fn nothing_outlives_a_supervisor_that_is_killed() {
    let lock = Lock::new();
    // The supervisor ends the child's input only after it has told the watchdog of the child.
    let mut harness = child(&["supervise", "after-input", "hold", &lock.path]).spawn().unwrap();
    eventually("the grandchild starts", || lock.was_taken());
    harness.kill().unwrap();
    harness.wait().unwrap();
    lock.expect_release();
}

#[test]
fn a_resident_answers_lines_in_order_and_drops_one_that_is_too_long() {
    let mut resident = Resident::start(&mut child(&["echo"]), ErrorOutput::Kept, 100).unwrap();
    for line in ["one", &"x".repeat(200_000), "two\r"] {
        resident.send(line);
    }
    for expected in ["one", "two"] {
        assert_eq!(resident.receive(NO_LIMIT).unwrap().line.as_deref(), Ok(expected));
    }
    let cancelled = Limit { time: None, is_cancelled: &|_| true };
    assert_eq!(resident.receive(cancelled).unwrap().line, Err(Ending::Cancelled));
}
