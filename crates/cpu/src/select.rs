//! Finds the n-th set bit of a word, on processors that have no fast instruction for it.
//!
//! This is Vigna's broadword selection, which treats a word as eight bytes side by side.
//! Multiplying by [`LOW`] turns the bytes into their running totals. The totals of the bytes' bit
//! counts find the right byte, and the totals of that byte's bits find the right bit.

/// The lowest and the highest bit of each byte.
const LOW: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = LOW << 7;

/// The position of the set bit that has `rank` others below it.
#[inline(always)]
pub(crate) fn nth_bit(word: u64, rank: u32) -> u32 {
    // The number of ones in each two bits, in each four, and in all the bytes up to each one.
    let pairs = word - (word >> 1 & (LOW * 0x55));
    let nibbles = (pairs & (LOW * 0x33)) + (pairs >> 2 & (LOW * 0x33));
    let totals = ((nibbles + (nibbles >> 4)) & (LOW * 0x0f)).wrapping_mul(LOW);
    let skipped_bits = 8 * bytes_at_most(totals, rank.into());

    // The rank within the byte that was found. Each bit of that byte then gets a byte of its own.
    let rank = u64::from(rank) - (totals << 8 >> skipped_bits & 0xff);
    let one_per_byte = ((word >> skipped_bits & 0xff) * LOW) & 0x8040_2010_0804_0201;
    let flags = (one_per_byte + LOW * 0x7f) >> 7 & LOW;
    skipped_bits + bytes_at_most(flags.wrapping_mul(LOW), rank)
}

/// How many bytes of `word` are at most `limit`, when all are under 128.
#[inline(always)]
fn bytes_at_most(word: u64, limit: u64) -> u32 {
    let flags = (((limit * LOW) | HIGH) - word) >> 7 & LOW;
    (flags.wrapping_mul(LOW) >> 56) as u32
}
