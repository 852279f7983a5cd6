#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod histogram;
mod interval;
mod moments;

pub use histogram::Histogram;
pub use interval::Interval;
pub use moments::Moments;
