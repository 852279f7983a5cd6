//! The messages that a running command sends to its listener.

use std::time::Duration;

/// What a running sweep has to tell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Update<'a> {
    /// Something that the user should know.
    Note(&'a str),
    /// Something that may make the results misleading.
    Warning(&'a str),
    /// Sent several times a second while trials run.
    Progress {
        /// The trials that were finished since the sweep started or was resumed.
        done: u64,
        /// Those trials, plus the ones that are left. With a precision, it is a forecast.
        total: u64,
        /// An estimate, once every combination has been timed.
        time_left: Option<Duration>,
    },
    /// The trials are over, and the files are being made.
    Writing,
}
