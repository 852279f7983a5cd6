//! Names that are known only at run time, such as those of a user's program or function.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// `name` as a `&'static str`, which the registry needs. Its memory is never freed, so each
/// distinct name is stored only once.
pub fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = names.get(name) {
        return known;
    }
    let kept = name.to_owned().leak();
    names.insert(kept);
    kept
}
