//! The calls to the operating system that need `unsafe`, each behind a safe function.

#[cfg(unix)]
pub(super) use self::unix::{exit_notice, reap};
#[cfg(windows)]
pub(super) use self::windows::Job;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::fd::OwnedFd;
    use std::os::unix::process::ExitStatusExt;
    use std::process::ExitStatus;
    use std::time::Duration;

    use nix::errno::Errno;
    use nix::libc;
    use nix::unistd::Pid;

    use crate::supervisor::event::Exit;

    /// Collects `child` if it has exited. Unlike the standard library, this gives its time too.
    pub(crate) fn reap(child: Pid, waits: bool) -> io::Result<Option<Exit>> {
        let options = if waits { 0 } else { libc::WNOHANG };
        let mut status = 0;
        // SAFETY: The struct holds only integers.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: Both pointers are to live values of the right types.
        let reaped = unsafe { libc::wait4(child.as_raw(), &mut status, options, &mut usage) };
        match Errno::result(reaped) {
            Ok(0) | Err(Errno::EINTR) => Ok(None),
            Ok(_) => {
                let time = duration(usage.ru_utime) + duration(usage.ru_stime);
                Ok(Some(Exit { status: ExitStatus::from_raw(status), time }))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn duration(time: libc::timeval) -> Duration {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    }

    /// A descriptor that becomes readable when `child` exits. Linux has had them since 5.3.
    #[cfg(target_os = "linux")]
    pub(crate) fn exit_notice(child: Pid) -> Option<OwnedFd> {
        use std::os::fd::{FromRawFd, RawFd};

        // SAFETY: The call takes only integers.
        let result = unsafe { libc::syscall(libc::SYS_pidfd_open, child.as_raw(), 0) };
        let descriptor = Errno::result(result).ok()? as RawFd;
        // SAFETY: The descriptor is new, so nothing else owns it.
        Some(unsafe { OwnedFd::from_raw_fd(descriptor) })
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn exit_notice(_child: Pid) -> Option<OwnedFd> {
        None
    }
}

/// macOS describes its processes through libproc.
#[cfg(target_os = "macos")]
pub(super) mod processes {
    use std::time::Duration;

    use mach2::mach_time::mach_timebase_info;
    use nix::libc;
    use nix::unistd::Pid;

    /// Any further children of one process are not measured. They still end with their group.
    const MOST_CHILDREN: usize = 1024;

    pub(crate) fn own_time(process: Pid) -> Option<Duration> {
        let usage = usage(process)?;
        duration(usage.ri_user_time + usage.ri_system_time)
    }

    pub(crate) fn time_of_exited(process: Pid) -> Option<Duration> {
        let usage = usage(process)?;
        duration(usage.ri_child_user_time + usage.ri_child_system_time)
    }

    pub(crate) fn children(process: Pid) -> Vec<Pid> {
        let mut ids: [libc::pid_t; MOST_CHILDREN] = [0; MOST_CHILDREN];
        let bytes = size_of_val(&ids) as libc::c_int;
        // SAFETY: The buffer is as long as we say.
        let count =
            unsafe { libc::proc_listchildpids(process.as_raw(), ids.as_mut_ptr().cast(), bytes) };
        let listed = ids.into_iter().take(count.try_into().unwrap_or(0));
        listed.filter(|&id| id > 0).map(Pid::from_raw).collect()
    }

    pub(crate) fn wants_processor(_process: Pid) -> bool {
        false
    }

    fn usage(process: Pid) -> Option<libc::rusage_info_v1> {
        // SAFETY: The struct holds only integers.
        let mut usage: libc::rusage_info_v1 = unsafe { std::mem::zeroed() };
        let buffer = (&raw mut usage).cast();
        // SAFETY: The buffer is the struct of the version that we ask for.
        let result =
            unsafe { libc::proc_pid_rusage(process.as_raw(), libc::RUSAGE_INFO_V1, buffer) };
        (result == 0).then_some(usage)
    }

    /// A tick is a nanosecond on Intel's processors, but not on Apple's own.
    fn duration(ticks: u64) -> Option<Duration> {
        let mut tick = mach_timebase_info { numer: 0, denom: 0 };
        // SAFETY: The pointer is to a live value of the right type.
        unsafe { mach_timebase_info(&mut tick) };
        Duration::from_nanos(ticks).checked_mul(tick.numer)?.checked_div(tick.denom)
    }
}

/// Other systems cannot measure a running child, so there the wall clock ends it.
#[cfg(all(unix, not(any(target_os = "linux", target_os = "macos"))))]
pub(super) mod processes {
    use std::time::Duration;

    use nix::unistd::Pid;

    pub(crate) fn own_time(_process: Pid) -> Option<Duration> {
        None
    }

    pub(crate) fn time_of_exited(_process: Pid) -> Option<Duration> {
        None
    }

    pub(crate) fn children(_process: Pid) -> Vec<Pid> {
        Vec::new()
    }

    pub(crate) fn wants_processor(_process: Pid) -> bool {
        false
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::process::Child;
    use std::ptr::{null, null_mut};
    use std::time::Duration;

    use windows_sys::Win32::Foundation::{FALSE, HANDLE, INVALID_HANDLE_VALUE};
    use windows_sys::Win32::System::Diagnostics::ToolHelp as tool_help;
    use windows_sys::Win32::System::{JobObjects as jobs, Threading as threading};

    /// A job's times are counted in ticks of this length.
    const NANOSECONDS_PER_TICK: u64 = 100;

    /// A job object. Windows ends its processes when it is closed, even if the harness is killed.
    #[derive(Debug)]
    pub(crate) struct Job(OwnedHandle);

    impl Job {
        pub(crate) fn new() -> io::Result<Self> {
            // SAFETY: Both arguments may be null, and the handle is new.
            let job = unsafe { own(jobs::CreateJobObjectW(null(), null())) }?;
            let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            // The second flag keeps a crash from opening a dialog box.
            limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
                | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            // SAFETY: The struct is the one for this class, and is as long as we say.
            check(unsafe {
                jobs::SetInformationJobObject(
                    job.as_raw_handle(),
                    jobs::JobObjectExtendedLimitInformation,
                    (&raw const limits).cast(),
                    size_of_val(&limits) as u32,
                )
            })?;
            Ok(Self(job))
        }

        /// Takes in a `child` that was started suspended, and lets it run.
        pub(crate) fn adopt(&self, child: &Child) -> io::Result<()> {
            let job = self.0.as_raw_handle();
            // SAFETY: Both handles are open.
            check(unsafe { jobs::AssignProcessToJobObject(job, child.as_raw_handle()) })?;
            let id = first_thread(child)?;
            // SAFETY: The call takes only integers, and the handle is new.
            let thread =
                unsafe { own(threading::OpenThread(threading::THREAD_SUSPEND_RESUME, FALSE, id)) }?;
            // SAFETY: The handle is open.
            match unsafe { threading::ResumeThread(thread.as_raw_handle()) } {
                u32::MAX => Err(io::Error::last_os_error()),
                _ => Ok(()),
            }
        }

        /// The time of all its processes, both the living and the dead.
        pub(crate) fn processor_time(&self) -> io::Result<Duration> {
            let mut account = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
            // SAFETY: The struct is the one for this class, and is as long as we say.
            check(unsafe {
                jobs::QueryInformationJobObject(
                    self.0.as_raw_handle(),
                    jobs::JobObjectBasicAccountingInformation,
                    (&raw mut account).cast(),
                    size_of_val(&account) as u32,
                    null_mut(),
                )
            })?;
            let ticks = (account.TotalUserTime + account.TotalKernelTime).cast_unsigned();
            Ok(Duration::from_nanos(ticks * NANOSECONDS_PER_TICK))
        }

        pub(crate) fn kill(&self) -> io::Result<()> {
            // SAFETY: The handle is open.
            check(unsafe { jobs::TerminateJobObject(self.0.as_raw_handle(), 1) })
        }
    }

    /// The standard library does not give out a child's thread, so it is looked up among them all.
    fn first_thread(child: &Child) -> io::Result<u32> {
        // SAFETY: The call takes only integers, and the handle is new.
        let threads =
            unsafe { own(tool_help::CreateToolhelp32Snapshot(tool_help::TH32CS_SNAPTHREAD, 0)) }?;
        let size = size_of::<tool_help::THREADENTRY32>() as u32;
        let mut entry = tool_help::THREADENTRY32 { dwSize: size, ..Default::default() };
        // SAFETY: The handle is open, and the entry states its own size.
        check(unsafe { tool_help::Thread32First(threads.as_raw_handle(), &mut entry) })?;
        while entry.th32OwnerProcessID != child.id() {
            // SAFETY: As above.
            check(unsafe { tool_help::Thread32Next(threads.as_raw_handle(), &mut entry) })?;
        }
        Ok(entry.th32ThreadID)
    }

    /// # Safety
    ///
    /// `handle` must be the result of a call that makes a new handle.
    unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
        if handle.is_null() || handle == INVALID_HANDLE_VALUE {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: The handle is open, and nothing else owns it.
        Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
    }

    fn check(succeeded: i32) -> io::Result<()> {
        if succeeded == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}
