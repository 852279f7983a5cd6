use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;

use crate::common::{Lab, Ran, Record};

/// Quick, uneven and deterministic combinations, on more threads than there are combinations to go
/// round.
pub(crate) const GRID: &str =
    "sweep --algorithms random-best,random-restart,backtracking --sizes 6,9 --threads 3";
/// One combination whose trials vary widely in length. It never ends by itself.
pub(crate) const ENDLESS: &str = "sweep --algorithms random-restart --sizes 32 --trials 1e7";
/// How long to wait for something that ought to happen, before calling it a hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that is killed if its test ends first.
pub(crate) struct Running {
    child: Child,
    logs: [PathBuf; 2],
}

impl Running {
    pub(crate) fn new(lab: &Lab, mut command: Command) -> Self {
        let logs = ["stdout", "stderr"].map(|name| lab.path(name));
        let [stdout, stderr] = logs.each_ref().map(|log| fs::File::create(log).unwrap());
        let child = command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().unwrap();
        Self { child, logs }
    }

    pub(crate) fn signal(&self, name: &str) {
        let line = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    pub(crate) fn kill(mut self) -> Ran {
        self.child.kill().unwrap();
        self.end()
    }

    pub(crate) fn end(mut self) -> Ran {
        wait_until("the process to end", || self.child.try_wait().unwrap().is_some());
        let [stdout, stderr] = self.logs.each_ref().map(|log| fs::read_to_string(log).unwrap());
        Ran { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub(crate) fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(5));
    }
}

impl Lab {
    pub(crate) fn start(&self, line: &str) -> Running {
        Running::new(self, self.command(line))
    }

    /// The command for `line`, in a process that a shell has first prepared with `setup`.
    pub(crate) fn command_after(&self, setup: &str, line: &str) -> Command {
        let harness = self.command(line);
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh"]).current_dir(self.path(""));
        shell.arg(harness.get_program()).args(harness.get_args());
        shell
    }

    /// How many trials from the first a combination has saved.
    pub(crate) fn saved(&self, folder: &str, combination: usize) -> u64 {
        let Ok(json) = fs::read(self.path(folder).join("state/progress.json")) else { return 0 };
        let state: Value = serde_json::from_slice(&json).expect("a save is never seen half made");
        let trials = &state["content"]["progress"][combination]["done"][0]["trials"];
        trials["end"].as_u64().filter(|_| trials["start"] == 0).unwrap_or(0)
    }

    /// Waits until a running sweep has saved more of its first combination than `trials`.
    pub(crate) fn wait_for_more_than(&self, trials: u64, folder: &str) {
        wait_until("a save", || self.saved(folder, 0) > trials);
    }

    /// Checks that `folder` has the files of `sweep` when nothing disturbs it.
    #[track_caller]
    pub(crate) fn assert_undisturbed(&self, folder: &str, sweep: &str) {
        self.ok(&format!("{sweep} --out undisturbed --overwrite"));
        self.assert_same(folder, "undisturbed");
    }

    #[track_caller]
    pub(crate) fn assert_same(&self, folder: &str, other: &str) {
        let found = self.results(folder);
        let expected = self.results(other);
        assert!(found.contains_key("summary.csv") && found.keys().eq(expected.keys()));
        for (name, contents) in &found {
            assert!(*contents == expected[name], "{name} differs in {folder} and {other}");
        }
    }

    /// The rows with their times, which show whether a trial was kept or run again.
    pub(crate) fn timed_rows(&self, folder: &str) -> Vec<Record> {
        self.csv(&format!("{folder}/trials.csv"))
    }

    /// Checks that `folder` still has all of `rows`, to the nanosecond.
    #[track_caller]
    pub(crate) fn assert_kept(&self, folder: &str, rows: &[Record]) {
        // The column of backtracks may be new, but then it must be empty in the old rows.
        let with_backtracks = |mut row: Record| {
            row.entry("backtracks".to_owned()).or_default();
            row
        };
        let now: std::collections::BTreeSet<_> =
            self.timed_rows(folder).into_iter().map(with_backtracks).collect();
        assert!(!rows.is_empty());
        let lost = rows.iter().cloned().map(with_backtracks).find(|row| !now.contains(row));
        assert_eq!(lost, None, "a trial ran again");
    }

    /// Every file in `folder`, with its contents and when it was written.
    pub(crate) fn snapshot(&self, folder: &str) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
        let read = |path: PathBuf| {
            let file = (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
            (path, file)
        };
        files(&self.path(folder)).into_iter().map(read).collect()
    }

    /// Makes `to` a copy of the folder `from`, which may be an absolute path.
    pub(crate) fn copy(&self, from: &str, to: &str) {
        let from = self.path(from);
        let to = self.path(to);
        if to.exists() {
            fs::remove_dir_all(&to).unwrap();
        }
        for file in files(&from) {
            let copy = to.join(file.strip_prefix(&from).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
    }

    pub(crate) fn run_shards(&self, sweep: &str, count: u64, folder: &str) {
        for index in 0..count {
            self.ok(&format!("{sweep} --shard {index}/{count} --out {folder}"));
        }
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}
