//! Vectors on x86-64 processors that have AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::{LANES, Portable, Simd};

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2 {
    has_fast_pdep: bool,
}

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        // Asked once, because CPUID traps under a hypervisor.
        static HAS_FAST_PDEP: LazyLock<bool> = LazyLock::new(has_fast_pdep);
        let is_supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_supported.then(|| Self { has_fast_pdep: *HAS_FAST_PDEP })
    }
}

/// AMD's cores run PDEP in microcode until Zen 3, which is family 0x19.
#[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer versions of Rust")]
fn has_fast_pdep() -> bool {
    // SAFETY: every x86-64 processor has CPUID, with these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    vendor.to_le_bytes() == *b"Genu" || family >= 0x19
}

/// Calls intrinsics that touch no memory, given an [`Avx2`].
macro_rules! with {
    ($proof:expr, $intrinsics:expr) => {{
        let _: Avx2 = $proof;
        // SAFETY: only `detect` makes an `Avx2`, once it has found every extension used here.
        unsafe { $intrinsics }
    }};
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        with!(self, enabled(work))
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> __m256i {
        // SAFETY: the types have one size, and any bits are valid in both.
        unsafe { transmute(*bytes) }
    }

    #[inline(always)]
    fn load_twice(self, bytes: &[u8; LANES / 2]) -> __m256i {
        // SAFETY: the types have one size, and any bits are valid in both.
        let half = unsafe { transmute::<[u8; LANES / 2], __m128i>(*bytes) };
        with!(self, _mm256_broadcastsi128_si256(half))
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        with!(self, _mm256_set1_epi8(byte as i8))
    }

    #[inline(always)]
    fn bytes(self, vector: __m256i) -> [u8; LANES] {
        // SAFETY: the types have one size, and any bits are valid in both.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn wrapping_add(self, a: __m256i, b: __m256i) -> __m256i {
        with!(self, _mm256_add_epi8(a, b))
    }

    #[inline(always)]
    fn wrapping_sub(self, a: __m256i, b: __m256i) -> __m256i {
        with!(self, _mm256_sub_epi8(a, b))
    }

    #[inline(always)]
    fn saturating_add(self, a: __m256i, b: __m256i) -> __m256i {
        with!(self, _mm256_adds_epu8(a, b))
    }

    #[inline(always)]
    fn saturating_sub(self, a: __m256i, b: __m256i) -> __m256i {
        with!(self, _mm256_subs_epu8(a, b))
    }

    #[inline(always)]
    fn max(self, a: __m256i, b: __m256i) -> __m256i {
        with!(self, _mm256_max_epu8(a, b))
    }

    #[inline(always)]
    fn sum(self, vector: __m256i) -> u32 {
        with!(self, {
            let quarters = _mm256_sad_epu8(vector, _mm256_setzero_si256());
            let high = _mm256_extracti128_si256::<1>(quarters);
            let halves = _mm_add_epi64(_mm256_castsi256_si128(quarters), high);
            (_mm_cvtsi128_si64(halves) + _mm_extract_epi64::<1>(halves)) as u32
        })
    }

    #[inline(always)]
    fn spread_max(self, v: __m256i) -> __m256i {
        with!(self, {
            let v = self.max(v, _mm256_permute2x128_si256::<1>(v, v));
            let v = self.max(v, _mm256_alignr_epi8::<8>(v, v));
            let v = self.max(v, _mm256_alignr_epi8::<4>(v, v));
            let v = self.max(v, _mm256_alignr_epi8::<2>(v, v));
            self.max(v, _mm256_alignr_epi8::<1>(v, v))
        })
    }

    #[inline(always)]
    fn spread_rows<const HEIGHT: usize>(
        self,
        cells: __m256i,
        first: usize,
        rows: __m256i,
    ) -> __m256i {
        let columns = self.load(&const { runs(HEIGHT, 1) });
        let columns = self.wrapping_add(columns, self.splat(first as u8));
        // A shuffle reads within its own half, by the low four bits of each index.
        let tops = self.load(&const { runs(HEIGHT, HEIGHT) });
        with!(self, {
            let rows = _mm256_shuffle_epi8(rows, columns);
            let indices = if HEIGHT < LANES / 2 { self.wrapping_add(rows, tops) } else { rows };
            _mm256_shuffle_epi8(cells, indices)
        })
    }

    #[inline(always)]
    fn mask_equal(self, a: __m256i, b: __m256i) -> u32 {
        with!(self, _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)) as u32)
    }

    #[inline(always)]
    fn mask_at_most(self, vector: __m256i, limit: __m256i) -> u32 {
        self.mask_equal(self.max(vector, limit), limit)
    }

    #[inline(always)]
    fn count_at_most(self, vector: __m256i, limit: __m256i) -> u32 {
        self.mask_at_most(vector, limit).count_ones()
    }

    #[inline(always)]
    fn mask_above(self, values: &[i16; LANES], limit: i16) -> u32 {
        // SAFETY: the types have one size, and any bits are valid in both.
        let [low, high] = unsafe { transmute::<[i16; LANES], [__m256i; 2]>(*values) };
        with!(self, {
            let limit = _mm256_set1_epi16(limit);
            let (low, high) = (_mm256_cmpgt_epi16(low, limit), _mm256_cmpgt_epi16(high, limit));
            // Packing interleaves the quarters, and the permutation puts them back.
            let flags = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            _mm256_movemask_epi8(flags) as u32
        })
    }

    #[inline(always)]
    fn nth_bit(self, word: u64, rank: u32) -> u32 {
        if self.has_fast_pdep {
            with!(self, _pdep_u64(1 << rank, word)).trailing_zeros()
        } else {
            Portable.nth_bit(word, rank)
        }
    }
}

/// Runs of `length` equal bytes, which start at 0 and rise by `step`.
const fn runs(length: usize, step: usize) -> [u8; LANES] {
    let (mut bytes, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        bytes[lane] = (lane / length * step) as u8;
        lane += 1;
    }
    bytes
}
