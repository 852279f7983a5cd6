//! Lets each long step of an audit stop when it is cancelled.

use nqueens_search::Cancel;
use nqueens_text::{Error, Result};

/// Fails once `cancel` is raised.
pub(crate) fn stop_if_cancelled(cancel: &Cancel) -> Result<()> {
    if cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
}
