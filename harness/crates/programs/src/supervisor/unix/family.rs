//! A running child and its descendants.
//!
//! The system adds up a family's processor time only once the family has exited. A limit needs it
//! sooner, so the living members are found and measured one by one.

use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

#[cfg(target_os = "linux")]
use self::linux as processes;
#[cfg(not(target_os = "linux"))]
use crate::supervisor::system::processes;

/// Finding the members takes far longer than reading their clocks, so a list is used for this long.
const SURVEY_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(super) struct Family {
    /// The child comes first.
    members: Vec<Pid>,
    /// The time of those that have exited, and that a member has waited for.
    time_of_exited: Duration,
    last_survey: Option<Instant>,
    time_seen: Duration,
}

impl Family {
    pub(super) fn of(child: Pid) -> Self {
        Self {
            members: vec![child],
            time_of_exited: Duration::ZERO,
            last_survey: None,
            time_seen: Duration::ZERO,
        }
    }

    /// The processor time so far. It never falls.
    pub(super) fn processor_time(&mut self) -> Duration {
        if self.last_survey.is_none_or(|last| last.elapsed() >= SURVEY_INTERVAL) {
            self.survey();
        }
        let living: Duration = self.members.iter().copied().filter_map(processes::own_time).sum();
        self.time_seen = self.time_seen.max(living + self.time_of_exited);
        self.time_seen
    }

    /// The processor time when it was last measured.
    pub(super) fn time_seen(&self) -> Duration {
        self.time_seen
    }

    pub(super) fn wants_processor(&self) -> bool {
        self.members.iter().copied().any(processes::wants_processor)
    }

    /// Kills every member, even one that has left the child's process group.
    pub(super) fn kill(&mut self) {
        self.last_survey = None;
        self.processor_time();
        for &member in &self.members {
            // This fails only if the member has just exited.
            kill(member, Signal::SIGKILL).ok();
        }
    }

    fn survey(&mut self) {
        self.members.truncate(1);
        self.time_of_exited = Duration::ZERO;
        let mut visited = 0;
        while let Some(&member) = self.members.get(visited) {
            // Its time is read before its children are listed, so that none is counted twice.
            self.time_of_exited += processes::time_of_exited(member).unwrap_or_default();
            self.members.extend(processes::children(member));
            visited += 1;
        }
        self.last_survey = Some(Instant::now());
    }
}

/// Linux describes its processes in files. See the manual page proc(5).
#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use nix::time::ClockId;
    use nix::unistd::{Pid, SysconfVar, sysconf};

    // The numbers of some fields of a `stat` file, as the manual counts them.
    const STATE: usize = 3;
    const CHILDREN_USER_TICKS: usize = 16;
    const CHILDREN_SYSTEM_TICKS: usize = 17;

    pub(super) fn own_time(process: Pid) -> Option<Duration> {
        Some(ClockId::pid_cpu_clock_id(process).ok()?.now().ok()?.into())
    }

    pub(super) fn time_of_exited(process: Pid) -> Option<Duration> {
        let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
        let ticks = |number| field(&stat, number)?.parse::<u64>().ok();
        let total = ticks(CHILDREN_USER_TICKS)? + ticks(CHILDREN_SYSTEM_TICKS)?;
        let ticks_per_second = sysconf(SysconfVar::CLK_TCK).ok()??;
        Some(Duration::from_secs(total) / u32::try_from(ticks_per_second).ok()?)
    }

    pub(super) fn children(process: Pid) -> Vec<Pid> {
        let mut children = Vec::new();
        for thread in threads(process) {
            let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
            children.extend(list.split_whitespace().flat_map(str::parse).map(Pid::from_raw));
        }
        children
    }

    /// Whether any of its threads is runnable, or is waiting for the disk.
    pub(super) fn wants_processor(process: Pid) -> bool {
        let is_busy = |thread: &Path| {
            let stat = fs::read(thread.join("stat")).unwrap_or_default();
            matches!(field(&stat, STATE), Some("R" | "D"))
        };
        threads(process).any(|thread| is_busy(&thread))
    }

    fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
        entries.flatten().map(|entry| entry.path())
    }

    /// The second field is the program's name in brackets, and that may hold anything.
    fn field(stat: &[u8], number: usize) -> Option<&str> {
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        str::from_utf8(after_name).ok()?.split_whitespace().nth(number - STATE)
    }
}
