//! The flag that stops running trials, as when the user presses Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Asks running searches to stop, from any thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    should_stop: Option<fn() -> bool>,
}

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that raises itself when `should_stop` returns true. It is for a program with one
    /// thread, where no other thread could raise it. Searches call the function often, so it must
    /// be quick.
    pub fn polling(should_stop: fn() -> bool) -> Self {
        Self { should_stop: Some(should_stop), ..Self::default() }
    }

    /// Raises the flag. It cannot be lowered again.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        if let Some(should_stop) = self.should_stop
            && should_stop()
        {
            self.cancel();
        }
        self.flag.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polling_flag_stays_raised_after_one_yes() {
        static WANTS_TO_STOP: AtomicBool = AtomicBool::new(false);
        let cancel = Cancel::polling(|| WANTS_TO_STOP.swap(false, Ordering::Relaxed));
        assert!(!cancel.is_cancelled());
        WANTS_TO_STOP.store(true, Ordering::Relaxed);
        assert!(cancel.clone().is_cancelled() && cancel.is_cancelled());
    }
}
