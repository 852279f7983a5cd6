//! The extensions that x86-64 processors have had since Haswell and Excavator.
#![allow(unsafe_code)]

use std::arch::x86_64::{__cpuid, _pdep_u64};
use std::sync::LazyLock;

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2 {
    has_fast_pdep: bool,
}

impl Avx2 {
    /// The proof, if this processor has them all.
    pub fn detect() -> Option<&'static Self> {
        // It is asked only once, because the instruction CPUID is slow in a virtual machine.
        static DETECTED: LazyLock<Option<Avx2>> = LazyLock::new(|| {
            let is_supported = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            is_supported.then(|| Avx2 { has_fast_pdep: has_fast_pdep() })
        });
        DETECTED.as_ref()
    }

    /// As [`Cpu::nth_bit`](crate::Cpu::nth_bit).
    #[inline(always)]
    pub fn nth_bit(self, word: u64, rank: u32) -> u32 {
        if !self.has_fast_pdep {
            return crate::select::nth_bit(word, rank);
        }
        // SAFETY: an `Avx2` proves that the processor has BMI2.
        unsafe { _pdep_u64(1 << rank, word) }.trailing_zeros()
    }

    /// Like [`Cpu::run`](crate::Cpu::run), but compiles no portable copy.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes an `Avx2`, once it has found each of these extensions.
        unsafe { enabled(work) }
    }
}

const ZEN_3_FAMILY: u32 = 0x19;

/// Before Zen 3, AMD's cores run the instruction PDEP in microcode, which is very slow.
#[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer versions of Rust")]
fn has_fast_pdep() -> bool {
    // SAFETY: every x86-64 processor has CPUID, with these two leaves.
    let vendor = unsafe { __cpuid(0) }.ebx;
    // SAFETY: as above.
    let signature = unsafe { __cpuid(1) }.eax;
    // These are the first four letters of "GenuineIntel".
    let is_intel = vendor.to_le_bytes() == *b"Genu";
    let base_family = signature >> 8 & 0xf;
    let extended_family = signature >> 20 & 0xff;
    is_intel || base_family + extended_family >= ZEN_3_FAMILY
}
