//! Charts, and the way that they are drawn.
//!
//! A [`Figure`] is plain data: panels that hold layers of points, above one legend. It knows
//! nothing of sweeps. [`svg`] draws it with the Plotters library. Plotters has no fonts to measure
//! here, so the layout is ours, and it makes sure that no text is clipped or runs into other text.
//!
//! All lengths are in the units of the SVG. Plotters works in whole units, so two make a pixel.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod axis;
mod bounds;
mod extent;
mod figure;
mod fitted_axis;
mod html;
mod layer;
mod legend;
mod panel;
mod shapes;
mod style;
pub mod svg;
mod thinning;
mod typeface;

pub use axis::{Axis, Scale};
pub use bounds::Bounds;
pub use figure::{Figure, Layer, LegendEntry, Mark, Panel, Point};
pub use html::{Escaped, Prose};
pub use nqueens_text::show::Unit;
pub use shapes::{Corners, Position};
pub use style::{MAX_SERIES, Style};
pub use thinning::evenly_spaced;
pub use typeface::Typeface;
