//! The hash behind the ids of combinations and the digests of setups. Stored files depend on its
//! values, so it can never change. The standard library makes no such promise for its own hash.

/// The two constants that define the 64-bit FNV hashes.
const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0100_0000_01b3;

/// The 64-bit FNV-1a hash of `bytes`.
pub(crate) fn fnv_1a(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hash = OFFSET_BASIS;
    for byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}
