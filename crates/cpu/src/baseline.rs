//! The vectors that every processor of the target has, as a token of `fearless_simd`.
//!
//! That crate's own `dispatch!` compiles a kernel four times on x86-64. Naming the token keeps it
//! to two copies: this one, and one for AVX2.

pub use target::{Baseline, baseline};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod target {
    pub use fearless_simd::Sse2 as Baseline;

    /// The token for SSE2.
    #[inline(always)]
    pub fn baseline() -> Baseline {
        fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2")
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod target {
    pub use fearless_simd::Neon as Baseline;

    /// The token for NEON.
    #[inline(always)]
    pub fn baseline() -> Baseline {
        fearless_simd::Level::baseline().as_neon().expect("the target has NEON")
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod target {
    pub use fearless_simd::WasmSimd128 as Baseline;

    /// The token for WebAssembly's 128-bit vectors.
    #[inline(always)]
    pub fn baseline() -> Baseline {
        fearless_simd::Level::baseline().as_wasm_simd128().expect("the target has these vectors")
    }
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
mod target {
    pub use fearless_simd::Fallback as Baseline;

    /// The token for plain arrays.
    #[inline(always)]
    pub fn baseline() -> Baseline {
        Baseline::new()
    }
}
