//! Standard error: notes, warnings and progress bars.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// Prints `kind: message`. A closed standard error is no reason to fail.
pub(crate) fn say(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

pub(crate) fn note(message: impl Display) {
    say("note", message);
}

pub(crate) fn warn(message: impl Display) {
    say("warning", message);
}

/// A progress bar with the time left. It shows only on a terminal, and is cleared when dropped.
#[derive(Debug)]
pub(crate) struct Bar(ProgressBar);

impl Bar {
    /// `unit` is what is counted, in the plural.
    pub(crate) fn new(unit: &str) -> Self {
        let template = format!("{{bar:30.cyan/blue}} {{human_pos}}/{{human_len}} {unit}  {{msg}}");
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn show(&self, done: u64, total: u64, time_left: Option<Duration>) {
        self.0.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        self.0.set_message(
            time_left.map(|time| format!("{} left", HumanDuration(time))).unwrap_or_default(),
        );
    }

    /// Replaces the bar with a spinner, for work that cannot be counted.
    pub(crate) fn busy(&self, message: &'static str) {
        self.0.set_style(ProgressStyle::default_spinner());
        self.0.set_message(message);
        self.0.enable_steady_tick(Duration::from_millis(100));
    }

    /// Prints a note above the bar.
    pub(crate) fn note(&self, message: impl Display) {
        self.0.suspend(|| note(message));
    }
}
