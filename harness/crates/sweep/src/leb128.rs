//! Whole numbers in as few bytes as they need: seven bits in each, the lowest first.
//!
//! The top bit of a byte says that another follows. Most counts of a trial are small, so a row
//! takes about ten bytes.

#[inline(always)]
pub(crate) fn encode(mut number: u64, mut push: impl FnMut(u8)) {
    while number >= 0x80 {
        push(number as u8 | 0x80);
        number >>= 7;
    }
    push(number as u8);
}

/// Takes one number off the front of `bytes`.
#[inline(always)]
pub(crate) fn decode(bytes: &mut &[u8]) -> Option<u64> {
    let mut byte = *bytes.split_off_first()?;
    let mut shift = 0;
    let mut number = u64::from(byte & 0x7f);
    while byte >= 0x80 {
        byte = *bytes.split_off_first()?;
        shift += 7;
        number |= u64::from(byte & 0x7f).checked_shl(shift)?;
    }
    Some(number)
}

/// Adds `bytes`, after their length.
pub(crate) fn encode_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    encode(bytes.len() as u64, |byte| out.push(byte));
    out.extend_from_slice(bytes);
}

/// The inverse of [`encode_bytes`].
pub(crate) fn decode_bytes<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(decode(bytes)?).ok()?;
    bytes.split_off(..length)
}
