//! The parts of a chart, as plain data.

use crate::axis::Axis;
use crate::bounds::Bounds;
use crate::style::Style;

/// A whole chart.
#[derive(Debug)]
pub struct Figure {
    /// The stem of its file's name.
    pub name: String,
    /// The words under it.
    pub caption: String,
    /// Whether it depends on times, and so differs when the sweep is repeated.
    pub shows_time: bool,
    /// The most panels that stand side by side.
    pub columns: usize,
    /// They are placed from left to right, and then downwards.
    pub panels: Vec<Panel>,
    /// One legend serves all panels.
    pub legend: Vec<LegendEntry>,
}

/// One pair of axes, and what is drawn between them.
#[derive(Debug)]
pub struct Panel {
    /// Each part starts a line.
    pub title: Vec<String>,
    /// The axis across the page.
    pub x: Axis,
    /// The axis up the page.
    pub y: Axis,
    /// Later layers are drawn over earlier ones.
    pub layers: Vec<Layer>,
}

/// Points that are all drawn in the same way.
#[derive(Debug)]
pub struct Layer {
    /// How the points are drawn.
    pub mark: Mark,
    /// Their colour and symbol.
    pub style: Style,
    /// A line joins them in this order.
    pub points: Vec<Point>,
}

/// A sample of a layer, with its name.
#[derive(Debug)]
pub struct LegendEntry {
    /// How the sample is drawn.
    pub mark: Mark,
    /// Its colour and symbol.
    pub style: Style,
    /// The words beside it.
    pub name: String,
}

/// How a layer's points are drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Symbols, with whiskers along the axis that holds numbers.
    Dots,
    /// Dots, joined by a line.
    Trend,
    /// A line, in a band.
    Curve,
    /// A bare line.
    Line,
    /// Exact values.
    Crosses,
    /// Bars, which span each point's range.
    Bars {
        /// The width of each bar, in the units of its axis.
        width: f64,
    },
    /// One coloured rectangle of a heat map.
    Tile {
        /// The text on it.
        label: String,
    },
}

/// One value of a layer.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// Its value on the axis across the page.
    pub x: f64,
    /// Its value on the axis up the page.
    pub y: f64,
    /// The ends of its whisker, its band or its bar.
    pub range: Option<Bounds>,
    /// Whether some of its trials were cut short or have not run.
    pub is_hollow: bool,
}

impl Figure {
    /// A figure that does not depend on times.
    pub fn new(name: &str, caption: String, panels: Vec<Panel>, legend: Vec<LegendEntry>) -> Self {
        // In two columns, the last of three panels would stand alone.
        let columns = if panels.len() == 3 { 3 } else { 2 };
        Self { name: name.to_owned(), caption, shows_time: false, columns, panels, legend }
    }

    /// Whether all its points have the same value, so that it shows nothing to compare.
    pub fn is_flat(&self) -> bool {
        let mut values = Vec::new();
        let mut tiles = Vec::new();
        for panel in &self.panels {
            for layer in &panel.layers {
                let points = layer.points.iter();
                match &layer.mark {
                    Mark::Tile { label } => tiles.push(label),
                    _ if panel.is_horizontal() => values.extend(points.map(|point| point.x)),
                    _ => values.extend(points.map(|point| point.y)),
                }
            }
        }
        values.dedup();
        tiles.dedup();
        values.len() + tiles.len() <= 1
    }
}

impl Panel {
    /// The same panel with its axes exchanged.
    pub fn transposed(mut self) -> Self {
        for point in self.layers.iter_mut().flat_map(|layer| &mut layer.points) {
            std::mem::swap(&mut point.x, &mut point.y);
        }
        Self { x: self.y, y: self.x, ..self }
    }

    /// Whether the points run across the page, each on a row of its own.
    pub(crate) fn is_horizontal(&self) -> bool {
        self.y.names().is_some() && self.x.names().is_none()
    }
}

impl LegendEntry {
    /// An entry for the layers that have this `mark` and `style`.
    pub fn new(mark: Mark, style: Style, name: impl Into<String>) -> Self {
        Self { mark, style, name: name.into() }
    }
}

impl Point {
    /// A solid point without a range.
    pub fn at(x: f64, y: f64) -> Self {
        Self { x, y, range: None, is_hollow: false }
    }
}
