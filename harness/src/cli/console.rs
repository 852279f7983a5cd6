//! What a command says on standard error while it works: notes, warnings and a progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use nqueens_commands::Context;
use nqueens_plan::Ceiling;
use nqueens_registry::Registry;
use nqueens_search::Cancel;
use nqueens_sweep::Update;

use super::interrupt;
use super::output::Ending;

/// Prints `kind: message`. A closed standard error is no reason to fail.
pub(super) fn say(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// The terminal of one command.
pub(super) struct Console<'a> {
    registry: &'a Registry,
    cancel: Cancel,
    bar: Arc<Bar>,
    listener: Box<dyn Fn(Update<'_>)>,
}

impl<'a> Console<'a> {
    /// For a command that has nothing to save, so that Ctrl-C simply ends it.
    pub(super) fn new(registry: &'a Registry) -> Self {
        Self::with(registry, "", Cancel::new())
    }

    /// For a command that Ctrl-C asks to stop. Its progress is counted in `unit`, such as "trials".
    pub(super) fn interruptible(registry: &'a Registry, unit: &'static str) -> Self {
        Self::with(registry, unit, interrupt::on_signal(|note| say("note", note)))
    }

    fn with(registry: &'a Registry, unit: &'static str, cancel: Cancel) -> Self {
        let bar = Arc::new(Bar { unit, drawn: Mutex::default() });
        let shown = Arc::clone(&bar);
        Self { registry, cancel, bar, listener: Box::new(move |update| shown.show(update)) }
    }

    pub(super) fn context(&self) -> Context<'_> {
        let Self { registry, cancel, listener, .. } = self;
        Context { registry, cancel, ceiling: Ceiling::NONE, listener }
    }

    /// A function that gives a warning from any thread.
    pub(super) fn warner(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let bar = Arc::downgrade(&self.bar);
        move |warning| match bar.upgrade() {
            Some(bar) => bar.show(Update::Warning(warning)),
            None => say("warning", warning),
        }
    }

    /// Takes the progress bar away, to make room for the result.
    pub(super) fn clear(&self) {
        self.bar.lock().take();
    }

    /// `ending`, unless the command was interrupted.
    pub(super) fn ending(&self, ending: Ending) -> Ending {
        if self.cancel.is_cancelled() { Ending::Interrupted } else { ending }
    }
}

/// A progress bar with the time left. It shows only on a terminal, and only once there is progress.
struct Bar {
    unit: &'static str,
    drawn: Mutex<Option<ProgressBar>>,
}

impl Bar {
    fn show(&self, update: Update<'_>) {
        match update {
            Update::Note(note) => self.above(|| say("note", note)),
            Update::Warning(warning) => self.above(|| say("warning", warning)),
            Update::Progress { done, total, time_left } => {
                let bar = self.drawn();
                bar.update(|state| {
                    state.set_len(total);
                    state.set_pos(done);
                });
                let time_left = time_left.map(|time| format!("{} left", HumanDuration(time)));
                bar.set_message(time_left.unwrap_or_default());
            }
            Update::Writing => {
                let bar = self.drawn();
                bar.set_style(ProgressStyle::default_spinner());
                bar.set_message("writing the files");
                bar.enable_steady_tick(Duration::from_millis(100));
            }
            _ => {}
        }
    }

    /// Lets `print` write a line above the bar.
    fn above(&self, print: impl FnOnce()) {
        match &*self.lock() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.drawn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The bar, which is drawn now if it was not drawn before.
    fn drawn(&self) -> ProgressBar {
        let new_bar = || {
            let template =
                format!("{{bar:30.cyan/blue}} {{human_pos}}/{{human_len}} {}  {{msg}}", self.unit);
            let style = ProgressStyle::with_template(&template).expect("the template is valid");
            ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
        };
        self.lock().get_or_insert_with(new_bar).clone()
    }
}
