//! The report: what a summary says, as findings, charts and tables.
//!
//! A summary passes through four steps, and each uses only those before it.
//!
//! 1. `study` names the combinations, and finds what was varied between them.
//! 2. `analysis` works out the answers. `ranking` orders the combinations and tests their gaps, and
//!    `scaling` fits their growth. Both work on a `measure`, which is evaluations or time.
//!    `restarts` looks for cutoffs.
//! 3. `findings`, `sections`, `figures` and `method` choose what to say and to show. What they make
//!    is plain data: sentences, charts and tables.
//! 4. `page` and `table` write that as HTML, Markdown and LaTeX, and `nqueens-charts` draws the
//!    SVG.
//!
//! [`Report`] does all four. [`Records`] gives the answers to programs, and [`live`] gives the lab
//! its small charts. Nothing here opens a file.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod analysis;
mod caption;
mod favourites;
mod figures;
mod findings;
mod histogram;
mod lists;
pub mod live;
mod measure;
mod method;
mod page;
mod phrases;
mod ranking;
mod records;
mod report;
mod restarts;
mod scaling;
mod section;
mod sections;
mod statement;
mod study;
mod table;
#[cfg(test)]
mod tests;

pub use records::Records;
pub use report::Report;
