//! The clocks that trials are timed by.
//!
//! A trial's time is processor time, so it does not grow while other programs have the processor.
//! The system counts that time for each thread, but its count has two faults. Reading it takes
//! about a microsecond, which is as long as five small trials. And Windows updates it only every
//! 15.6 ms.
//!
//! The wall clock has neither fault, and the two clocks agree while the thread keeps running. So
//! our clock for a thread follows the wall clock. At most every 0.1 ms, it asks the system whether
//! the thread has had to wait, and it leaves any such wait out.
//!
//! Only Linux has been measured.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The system is asked again after this long, so that asking takes at most about 1% of the time. A
/// wait that is shorter than this may be counted as work.
const CHECK_INTERVAL: Duration = Duration::from_micros(100);

/// How far the system's count may lag. `GetThreadTimes` moves in steps of the clock interrupt, 64
/// times a second. `QueryThreadCycleTime` is finer, but Microsoft says not to turn its cycles into
/// time. On Linux and macOS, `CLOCK_THREAD_CPUTIME_ID` is brought up to date when it is read.
const SYSTEM_TICK: Duration =
    if cfg!(windows) { Duration::from_micros(15_625) } else { Duration::ZERO };

/// The three clocks that the harness reads. Only the difference between two readings of one clock
/// has a meaning. Tests pass in clocks of their own.
///
/// This type is for the crates of this workspace, and may change.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    /// The processor time that the calling thread has used.
    pub thread: fn() -> Duration,
    /// The processor time that the whole process has used.
    pub process: fn() -> Duration,
    /// The time that has passed.
    pub wall: fn() -> Duration,
}

impl Clocks {
    /// The clocks of this computer.
    pub const SYSTEM: Self =
        Self { thread: thread_time, process: system::process_time, wall: wall_time };
}

fn wall_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The processor time of this thread. It never goes back: if the next check shows that a wait was
/// counted as work, the clock stands still until the real work has caught up.
fn thread_time() -> Duration {
    thread_local! {
        static HIGHEST: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    }
    HIGHEST.set(HIGHEST.get().max(estimated_thread_time()));
    HIGHEST.get()
}

/// The time at the latest check, plus what has passed on the wall clock since then.
fn estimated_thread_time() -> Duration {
    thread_local! {
        static LATEST: Cell<Option<Check>> = const { Cell::new(None) };
    }
    let wall = wall_time();
    let check = match LATEST.get() {
        Some(latest) => {
            let passed = wall.saturating_sub(latest.wall);
            if passed < CHECK_INTERVAL {
                return latest.used + passed;
            }
            latest.followed_by(wall, system::thread_time(), SYSTEM_TICK)
        }
        None => Check { wall, system: system::thread_time(), used: Duration::ZERO },
    };
    // Another thread often gets its turn just as the system answers. That wait must not count.
    LATEST.set(Some(Check { wall: wall_time(), ..check }));
    check.used
}

/// A moment at which the system was asked.
#[derive(Clone, Copy, Debug)]
struct Check {
    wall: Duration,
    /// The system's count of the thread's processor time.
    system: Duration,
    /// What our clock for the thread read then.
    used: Duration,
}

impl Check {
    /// The next check, given the new readings. If the system's count has grown by the time that has
    /// passed, to within one `tick`, the thread has not waited. The wall clock is then the finer
    /// measure.
    fn followed_by(self, wall: Duration, system: Duration, tick: Duration) -> Self {
        let passed = wall.saturating_sub(self.wall);
        let counted = system.saturating_sub(self.system);
        let worked = if passed <= counted + tick { passed } else { counted };
        Self { wall, system, used: self.used + worked }
    }
}

#[cfg(any(unix, windows))]
mod system {
    use std::time::Duration;

    pub(super) fn thread_time() -> Duration {
        cpu_time::ThreadTime::now().as_duration()
    }

    pub(super) fn process_time() -> Duration {
        cpu_time::ProcessTime::now().as_duration()
    }
}

/// WebAssembly does not count processor time.
#[cfg(not(any(unix, windows)))]
mod system {
    pub(super) use super::{wall_time as process_time, wall_time as thread_time};
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The microseconds that count, when so many have `passed` and the system has `counted` so
    /// many.
    fn worked(passed: u64, counted: u64, tick: u64) -> u128 {
        let micros = Duration::from_micros;
        let first = Check { wall: micros(900), system: micros(500), used: micros(70) };
        let next = first.followed_by(micros(900 + passed), micros(500 + counted), micros(tick));
        (next.used - first.used).as_micros()
    }

    #[test]
    fn short_waits_never_turn_the_threads_clock_back() {
        let mut before = thread_time();
        for _ in 0..2000 {
            // The first reading after this takes the wait for work, and a later one finds that out.
            std::thread::sleep(Duration::from_micros(1));
            let now = thread_time();
            assert!(now >= before, "{now:?} after {before:?}");
            before = now;
        }
    }

    #[test]
    fn a_wait_is_not_counted() {
        assert_eq!(worked(4300, 300, 0), 300);
        assert_eq!(worked(300, 301, 0), 300);
    }

    #[test]
    fn a_coarse_system_clock_still_times_short_work_and_leaves_out_long_waits() {
        let tick = 15_625;
        assert_eq!(worked(300, 0, tick), 300);
        assert_eq!(worked(300, tick, tick), 300);
        assert_eq!(worked(300 + 2 * tick, 0, tick), 0);
        assert_eq!(worked(10 * tick, 4 * tick, tick), 4 * u128::from(tick));
    }
}
