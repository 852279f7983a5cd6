//! The inner loops for x86-64 processors with AVX2.
//!
//! A slice of 512 lanes is two vectors here. Each function does what its twin in
//! [`portable`](super::portable) does, and [`Kernel`] says what that is.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;
use nqueens_cpu::Avx2;

use super::{BYTE_SUMS, Fit, Kernel, Portable};
use crate::join::filter::{Batches, Bucket, Candidates, StreamIndex};
use crate::join::half::Stream;
use crate::join::lines::{LineSet, ones};
use crate::join::panels::{NIBBLES, PANEL, PANELS, Segment};
use crate::join::placements::{Placement, unrolled};
use crate::join::quarter::Quarter;
use crate::join::slices::{Block, Lookup};

/// Counts below 2¹³ can be multiplied in vectors. Each 32-bit sum gets 32 products, and
/// 32 × 2¹³ × 2¹³ is 2³¹.
const SMALL_COUNT_BITS: u32 = 13;

/// The placements that [`find_fits`] tests together. Each has one bit of a `u64`.
const FIND_BATCH: usize = u64::BITS as usize;

impl Kernel for Avx2 {
    fn load(&self, lookup: &mut Lookup, block: &Block, quarter: Quarter, rows: LineSet) {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { load(lookup, block, quarter, rows) }
    }

    fn count_bytes(
        &self,
        lookup: &Lookup,
        groups: &[&[Placement]],
        starts: [usize; PANELS],
        counts: &mut [Segment],
    ) {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { unrolled!(lookup.pairs(), count_bytes(lookup, groups, starts, counts)) }
    }

    fn multiply(&self, tile: &[Segment; PANEL], mirrored: &[Segment; PANEL]) -> u64 {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { multiply(tile, mirrored) }
    }

    fn load_index(&self, index: &mut StreamIndex, stream: &Stream) {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { load_index(index, stream) }
    }

    fn select(&self, candidates: &mut Candidates, index: &StreamIndex, bucket: &Bucket) {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { select(candidates, index, bucket) }
    }

    fn count_nibbles(
        &self,
        lookup: &Lookup,
        bucket: &Bucket,
        index: &StreamIndex,
        batches: &Batches,
        other: &[Segment],
    ) -> u64 {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { unrolled!(lookup.pairs(), count_nibbles(lookup, bucket, index, batches, other)) }
    }

    fn keep_clear_of(&self, placements: &[Placement], tag: u64, kept: &mut Vec<Placement>) {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { keep_clear_of(placements, tag, kept) }
    }

    fn find_fits(&self, lookup: &Lookup, placements: &[Placement], fits: &mut Vec<Fit>) {
        // SAFETY: `self` proves that the processor has the instructions.
        unsafe { unrolled!(lookup.pairs(), find_fits(lookup, placements, fits)) }
    }
}

#[target_feature(enable = "avx2")]
fn load(lookup: &mut Lookup, block: &Block, quarter: Quarter, rows: LineSet) {
    lookup.load(block, quarter, rows);
}

/// The lanes that share no diagonal with a placement.
#[inline]
#[target_feature(enable = "avx2")]
fn fitting_lanes<const PAIRS: usize>(lookup: &Lookup, pairs: &[u8; PAIRS]) -> [__m256i; 2] {
    let mut lanes = [_mm256_set1_epi8(-1); 2];
    for slice in lookup.slices(pairs) {
        let [low, high] = must_cast(slice.0);
        lanes = [_mm256_and_si256(lanes[0], low), _mm256_and_si256(lanes[1], high)];
    }
    lanes
}

/// The number of set bits in the low nibble of each byte, and in the high nibble.
///
/// AVX2 cannot count bits, but a byte shuffle looks up each nibble in a table of 16 entries.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(bytes: __m256i) -> [__m256i; 2] {
    let ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    let table = _mm256_broadcastsi128_si256(ones_in_nibble);
    let low_nibbles = _mm256_and_si256(bytes, _mm256_set1_epi8(0x0f));
    let high_nibbles = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(0x0f));
    [_mm256_shuffle_epi8(table, low_nibbles), _mm256_shuffle_epi8(table, high_nibbles)]
}

/// The sum of eight unsigned 32-bit numbers.
#[inline]
fn horizontal_sum(numbers: __m256i) -> u64 {
    must_cast::<__m256i, [u32; 8]>(numbers).into_iter().map(u64::from).sum()
}

#[target_feature(enable = "avx2")]
fn count_bytes<const PAIRS: usize>(
    lookup: &Lookup,
    groups: &[&[Placement]],
    starts: [usize; PANELS],
    counts: &mut [Segment],
) {
    for (row, group) in groups.iter().enumerate() {
        for batch in group.chunks(BYTE_SUMS) {
            let mut sums = [_mm256_setzero_si256(); 2];
            for placement in batch {
                let halves = fitting_lanes::<PAIRS>(lookup, placement.pairs());
                for (sum, lanes) in sums.iter_mut().zip(halves) {
                    let [low, high] = count_ones(lanes);
                    *sum = _mm256_add_epi8(*sum, _mm256_add_epi8(low, high));
                }
            }
            let panels = must_cast::<[__m256i; 2], [__m128i; PANELS]>(sums);
            for (start, panel) in starts.iter().zip(panels) {
                let segment = &mut counts[start + row];
                let widened = _mm256_cvtepu8_epi16(panel);
                *segment = must_cast(_mm256_adds_epu16(must_cast(*segment), widened));
            }
        }
    }
}

#[target_feature(enable = "avx2")]
fn multiply(tile: &[Segment; PANEL], mirrored: &[Segment; PANEL]) -> u64 {
    let mut all_bits = _mm256_setzero_si256();
    for y in 0..PANEL {
        let of_row = _mm256_or_si256(must_cast(tile[y]), must_cast(mirrored[y]));
        all_bits = _mm256_or_si256(all_bits, of_row);
    }
    let high_bits = _mm256_set1_epi16(-1 << SMALL_COUNT_BITS);
    let has_large_count = _mm256_testz_si256(all_bits, high_bits) == 0;
    if has_large_count {
        return Portable.multiply(tile, mirrored);
    }
    let mut sums = _mm256_setzero_si256();
    for (&row, column) in tile.iter().zip(&transpose(mirrored)) {
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(must_cast(row), *column));
    }
    horizontal_sum(sums)
}

/// The columns of a tile. Three perfect shuffles transpose each of its four 8 × 8 corners. Then the
/// top right corner and the bottom left one change places.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(tile: &[Segment; PANEL]) -> [__m256i; PANEL] {
    let [top, bottom] = must_cast::<[Segment; PANEL], [[__m256i; 8]; 2]>(*tile);
    let top = shuffle(shuffle(shuffle(top)));
    let bottom = shuffle(shuffle(shuffle(bottom)));
    let mut columns = [_mm256_setzero_si256(); PANEL];
    for x in 0..8 {
        columns[x] = _mm256_permute2x128_si256::<0x20>(top[x], bottom[x]);
        columns[x + 8] = _mm256_permute2x128_si256::<0x31>(top[x], bottom[x]);
    }
    columns
}

/// Interleaves the counts of the first four rows with those of the last four.
#[inline]
#[target_feature(enable = "avx2")]
fn shuffle(rows: [__m256i; 8]) -> [__m256i; 8] {
    let mut shuffled = rows;
    for y in 0..4 {
        shuffled[2 * y] = _mm256_unpacklo_epi16(rows[y], rows[y + 4]);
        shuffled[2 * y + 1] = _mm256_unpackhi_epi16(rows[y], rows[y + 4]);
    }
    shuffled
}

#[target_feature(enable = "avx2")]
fn load_index(index: &mut StreamIndex, stream: &Stream) {
    index.load(stream);
}

#[target_feature(enable = "avx2,popcnt")]
fn select(candidates: &mut Candidates, index: &StreamIndex, bucket: &Bucket) {
    candidates.select(index, bucket);
}

#[target_feature(enable = "avx2")]
fn count_nibbles<const PAIRS: usize>(
    lookup: &Lookup,
    bucket: &Bucket,
    index: &StreamIndex,
    batches: &Batches,
    other: &[Segment],
) -> u64 {
    let (placements, _) = index.pairs.as_chunks::<PAIRS>();
    let zero = _mm256_setzero_si256();

    // `fits[half][nibble][batch]` has a count for each byte of one half of the block: of the pairs
    // that fit in its low nibble (0) or in its high nibble (1).
    let mut fits = [[[zero; PANEL]; 2]; 2];
    for (number, batch) in batches.iter().enumerate() {
        let mut sums = [[zero; 2]; 2];
        for &place in *batch {
            let halves = fitting_lanes(lookup, &placements[place as usize]);
            for (sum, lanes) in sums.iter_mut().zip(halves) {
                let [low, high] = count_ones(lanes);
                *sum = [_mm256_add_epi8(sum[0], low), _mm256_add_epi8(sum[1], high)];
            }
        }
        for (of_half, [low, high]) in fits.iter_mut().zip(sums) {
            of_half[0][number] = low;
            of_half[1][number] = high;
        }
    }

    // After a transpose, the 16 counts of one nibble lie side by side, as do the other colour's
    // counts for its group. Those are below 2¹⁵, so a 32-bit sum has room for its 256 products.
    let mut total = zero;
    let (groups_by_half, _) = bucket.groups.as_chunks::<{ NIBBLES / 2 }>();
    for (of_half, groups) in fits.iter().zip(groups_by_half) {
        for (nibble, &by_batch) in of_half.iter().enumerate() {
            let by_byte = shuffle_bytes(shuffle_bytes(shuffle_bytes(shuffle_bytes(by_batch))));
            for (first_byte, &vector) in by_byte.iter().enumerate() {
                let of_two_bytes = must_cast::<_, [__m128i; 2]>(vector);
                for (byte, own) in [first_byte, first_byte + 16].into_iter().zip(of_two_bytes) {
                    let group = usize::from(groups[2 * byte + nibble]);
                    let products =
                        _mm256_madd_epi16(_mm256_cvtepu8_epi16(own), must_cast(other[group]));
                    total = _mm256_add_epi32(total, products);
                }
            }
        }
    }
    horizontal_sum(total)
}

/// Interleaves the bytes of the first eight rows with those of the last eight. Four such shuffles
/// transpose both 16×16 squares.
#[inline]
#[target_feature(enable = "avx2")]
fn shuffle_bytes(rows: [__m256i; PANEL]) -> [__m256i; PANEL] {
    let mut shuffled = rows;
    for y in 0..8 {
        shuffled[2 * y] = _mm256_unpacklo_epi8(rows[y], rows[y + 8]);
        shuffled[2 * y + 1] = _mm256_unpackhi_epi8(rows[y], rows[y + 8]);
    }
    shuffled
}

/// For each subset of four placements, the shuffle that moves those placements to the front. The
/// shuffle moves 32-bit words, and a placement is two of them.
static COMPRESS: [[u32; 8]; 16] = {
    let mut shuffles = [[0; 8]; 16];
    let mut subset = 0;
    while subset < 16 {
        let mut word = 0;
        let mut len = 0;
        while word < 8 {
            shuffles[subset][len] = word;
            len += subset >> (word / 2) & 1;
            word += 1;
        }
        subset += 1;
    }
    shuffles
};

#[target_feature(enable = "avx2,popcnt")]
fn keep_clear_of(placements: &[Placement], tag: u64, kept: &mut Vec<Placement>) {
    kept.clear();
    kept.reserve(placements.len());
    let (fours, rest) = placements.as_chunks::<4>();
    let out = kept.as_mut_ptr();
    let mut len = 0;
    for &four in fours {
        let four = must_cast(four.map(Placement::bits));
        let clashes = _mm256_and_si256(four, _mm256_set1_epi64x(tag as i64));
        let clear = _mm256_cmpeq_epi64(clashes, _mm256_setzero_si256());
        let subset = _mm256_movemask_pd(_mm256_castsi256_pd(clear)) as usize;
        let packed = _mm256_permutevar8x32_epi32(four, must_cast(COMPRESS[subset]));
        // SAFETY: `len` is at most the number of placements before these four, so the store ends
        // within the capacity reserved for them all.
        unsafe { _mm256_storeu_si256(out.add(len).cast(), packed) };
        len += subset.count_ones() as usize;
    }
    // SAFETY: `len` only advanced past placements that had been stored.
    unsafe { kept.set_len(len) };
    kept.extend(rest.iter().filter(|placement| placement.tag(tag) == 0));
}

#[target_feature(enable = "avx2")]
fn find_fits<const PAIRS: usize>(lookup: &Lookup, placements: &[Placement], fits: &mut Vec<Fit>) {
    let zero = _mm256_setzero_si256();
    fits.clear();
    // There are two passes, so that no store has to wait for the lookups to learn its address.
    for batch in placements.chunks(FIND_BATCH) {
        // For each placement, a bit for each word of the block in which no lane fits.
        let mut empty_words = [u32::MAX; FIND_BATCH];
        for (empty, placement) in empty_words.iter_mut().zip(batch) {
            let [low, high] = fitting_lanes::<PAIRS>(lookup, placement.pairs());
            // Packing with saturation turns each word into a byte that is 0 only if the word was.
            // It mixes the 64-bit parts of its two inputs, so they are put back in order.
            let packed = _mm256_packs_epi16(low, high);
            let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
            *empty = _mm256_movemask_epi8(_mm256_cmpeq_epi8(in_order, zero)) as u32;
        }
        // A bit for each placement that fits with no lane.
        let mut fit_nowhere = 0;
        for (number, &eight) in empty_words.as_chunks::<8>().0.iter().enumerate() {
            let eight = must_cast::<[u32; 8], __m256i>(eight);
            let is_all_empty = _mm256_cmpeq_epi32(eight, _mm256_set1_epi32(-1));
            let bits = _mm256_movemask_ps(_mm256_castsi256_ps(is_all_empty)) as u64;
            fit_nowhere |= bits << (8 * number);
        }
        for place in ones(!fit_nowhere) {
            let place = place as usize;
            fits.push(Fit { placement: batch[place], words: !empty_words[place] });
        }
    }
}
