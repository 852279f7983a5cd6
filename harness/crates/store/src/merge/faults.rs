//! What keeps the parts from making one whole sweep.
//!
//! A merge names every fault at once, so that the user can mend all of them before trying again.

use nqueens_text::{Error, Result};

/// A message names this many faults, and counts the others.
const MAX_NAMED: usize = 20;

/// The faults that have been found so far.
#[derive(Default)]
pub(super) struct Faults {
    messages: Vec<String>,
    /// Whether the sweep that is already in `--out` is one of the parts at fault.
    pub(super) is_out_at_fault: bool,
}

impl Faults {
    pub(super) fn add(&mut self, message: String) {
        self.messages.push(message);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Refuses the merge if there is any fault.
    pub(super) fn require_none(&self) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let mut message = "the shards do not make a whole sweep:\n".to_owned();
        for fault in self.messages.iter().take(MAX_NAMED) {
            message += &format!("  {fault}\n");
        }
        if self.messages.len() > MAX_NAMED {
            message += &format!("  and {} more\n", self.messages.len() - MAX_NAMED);
        }
        message += "Run the shards that are missing or unfinished. Leave out the other parts \
             that are named above";
        if self.is_out_at_fault {
            message += ". With --overwrite, the merge replaces the sweep in --out";
        }
        Err(Error::input(message))
    }
}
