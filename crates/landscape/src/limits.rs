//! How large a question may be.

pub(crate) const MAX_SIDE: u32 = crate::shifts::SIDE as u32;

pub(crate) const MAX_SIDE_FOR_SWAPS: u32 = crate::swaps::SIDE as u32;

/// Each sideways move that is allowed takes one more pass over every plateau, so this bounds the
/// time.
pub(crate) const MAX_SIDEWAYS: u32 = 10_000;
