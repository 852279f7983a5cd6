#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod attacks;
mod census;
mod code;
mod error;
mod landscape;
mod levels;
mod prospect;
mod rates;
mod solve;

pub use census::Level;
pub use error::LandscapeError;
pub use landscape::Landscape;
pub use rates::Rates;
