//! The two instruction sets that the kernels are compiled for.
//!
//! One is AVX2, which most x86-64 processors have. The other is the set that every processor of the
//! target has. A value of either type proves that this processor can run it.

use nqueens_cpu::{Baseline, Cpu, baseline};

/// What differs between instruction sets, beyond what `fearless_simd` takes care of.
pub(crate) trait Level: Copy + Send + 'static {
    type Token: fearless_simd::Simd;

    /// Whether one instruction can pick bytes by a vector of indices.
    const HAS_SHUFFLE: bool;

    /// Whether it is quick to gather a bit from each lane and then count the bits.
    const HAS_QUICK_MASKS: bool;

    fn token(self) -> Self::Token;

    /// As [`Cpu::nth_bit`].
    fn select_bit(self, word: u64, rank: u32) -> u32;
}

/// SSE2, NEON, WebAssembly's vectors or plain arrays.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Level for Portable {
    type Token = Baseline;

    const HAS_SHUFFLE: bool = cfg!(any(target_feature = "neon", target_feature = "simd128"));
    const HAS_QUICK_MASKS: bool = cfg!(target_feature = "simd128");

    #[inline(always)]
    fn token(self) -> Baseline {
        baseline()
    }

    #[inline(always)]
    fn select_bit(self, word: u64, rank: u32) -> u32 {
        Cpu::PORTABLE.nth_bit(word, rank)
    }
}

/// Proof that the processor has AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2 {
    vectors: fearless_simd::Avx2,
    bits: nqueens_cpu::Avx2,
}

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let vectors = fearless_simd::Level::new().as_avx2()?;
        let bits = *nqueens_cpu::Avx2::detect()?;
        Some(Self { vectors, bits })
    }
}

#[cfg(target_arch = "x86_64")]
impl Level for Avx2 {
    type Token = fearless_simd::Avx2;

    const HAS_SHUFFLE: bool = true;
    const HAS_QUICK_MASKS: bool = true;

    #[inline(always)]
    fn token(self) -> fearless_simd::Avx2 {
        self.vectors
    }

    #[inline(always)]
    fn select_bit(self, word: u64, rank: u32) -> u32 {
        self.bits.nth_bit(word, rank)
    }
}
