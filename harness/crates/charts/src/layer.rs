//! Draws the points of one layer, in the way that its mark asks for.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use crate::bounds::Bounds;
use crate::figure::{Layer, Mark, Point};
use crate::shapes::{self, Canvas, Corners, DrawResult, Position, STROKE, THICK_STROKE, TYPEFACE};
use crate::thinning::evenly_spaced;

/// More symbols on a line would only hide it.
const MAX_TREND_SYMBOLS: usize = 40;
/// A curve has symbols only so that it can be found in the legend without its colour.
const CURVE_SYMBOLS: usize = 5;
/// Several bands may lie over each other, and the lines must still stand out.
const BAND_OPACITY: f64 = 0.09;
/// Each bar or tile gives up this much on a side, so that neighbours stand one pixel apart.
const HALF_GAP: i32 = 1;
// A page's dark scheme changes black and white. Tiles keep their colours, so their text must too.
const ON_DARK_TILE: RGBColor = RGBColor(254, 254, 254);
const ON_LIGHT_TILE: RGBColor = RGBColor(17, 17, 17);

/// A layer, with its place on the canvas.
pub(crate) struct PlacedLayer<'a> {
    pub(crate) layer: &'a Layer,
    /// Tells where a pair of values is on the canvas.
    pub(crate) locate: &'a dyn Fn(f64, f64) -> Position,
    /// Whether whiskers run across the page.
    pub(crate) is_horizontal: bool,
}

impl PlacedLayer<'_> {
    pub(crate) fn draw(&self, canvas: &Canvas<'_>) -> DrawResult {
        let Layer { mark, style, points } = self.layer;
        match mark {
            Mark::Dots => self.draw_dots(canvas, 1)?,
            Mark::Trend => {
                shapes::line(canvas, self.path(), *style, STROKE)?;
                self.draw_dots(canvas, points.len().div_ceil(MAX_TREND_SYMBOLS))?;
            }
            Mark::Curve => self.draw_curve(canvas)?,
            Mark::Line => shapes::line(canvas, self.path(), *style, STROKE)?,
            Mark::Crosses => {
                for centre in self.path() {
                    shapes::cross(canvas, centre, *style)?;
                }
            }
            Mark::Bars { .. } => self.draw_bars(canvas)?,
            Mark::Tile { label } => {
                for point in points {
                    self.draw_tile(canvas, point, label)?;
                }
            }
        }
        Ok(())
    }

    /// The corners of each of its bars, if it is a layer of bars.
    pub(crate) fn bars(&self) -> Vec<Corners> {
        let Mark::Bars { width } = self.layer.mark else { return Vec::new() };
        let corners = |point: &Point| {
            let Bounds { low, high } = point.range.unwrap_or(Bounds { low: 0.0, high: point.y });
            Corners {
                top_left: self.position(point.x - width / 2.0, high),
                bottom_right: self.position(point.x + width / 2.0, low),
            }
        };
        self.layer.points.iter().map(corners).collect()
    }

    /// Draws every whisker and every hollow symbol, and one in `stride` of the other symbols.
    fn draw_dots(&self, canvas: &Canvas<'_>, stride: usize) -> DrawResult {
        let style = self.layer.style;
        for (index, point) in self.layer.points.iter().enumerate() {
            if let Some(Bounds { low, high }) = point.range {
                let whisker = vec![self.along(point, low), self.along(point, high)];
                shapes::line(canvas, whisker, style, STROKE)?;
            }
            if point.is_hollow {
                shapes::hollow_symbol(canvas, self.centre(point), style)?;
            } else if index % stride == 0 {
                shapes::symbol(canvas, self.centre(point), style)?;
            }
        }
        Ok(())
    }

    fn draw_curve(&self, canvas: &Canvas<'_>) -> DrawResult {
        let Layer { style, points, .. } = self.layer;
        let lower_edge =
            points.iter().filter_map(|point| Some(self.along(point, point.range?.low)));
        let upper_edge =
            points.iter().filter_map(|point| Some(self.along(point, point.range?.high)));
        let band: Vec<Position> = lower_edge.chain(upper_edge.rev()).collect();
        if !band.is_empty() {
            canvas.draw(&Polygon::new(band, style.colour.mix(BAND_OPACITY)))?;
        }
        let path = self.path();
        shapes::line(canvas, path.clone(), *style, THICK_STROKE)?;
        for centre in evenly_spaced(path, CURVE_SYMBOLS) {
            shapes::symbol(canvas, centre, *style)?;
        }
        Ok(())
    }

    fn draw_bars(&self, canvas: &Canvas<'_>) -> DrawResult {
        for bar in self.bars() {
            shapes::rectangle(canvas, bar.inset(HALF_GAP, 0), self.layer.style)?;
        }
        Ok(())
    }

    fn draw_tile(&self, canvas: &Canvas<'_>, point: &Point, label: &str) -> DrawResult {
        let style = self.layer.style;
        let tile = Corners {
            top_left: self.position(point.x - 0.5, point.y + 0.5),
            bottom_right: self.position(point.x + 0.5, point.y - 0.5),
        };
        shapes::rectangle(canvas, tile.inset(HALF_GAP, HALF_GAP), style)?;

        // In a narrow tile the colour stands for the number, but a mark after it has to stay.
        let shown = if TYPEFACE.width(label) < tile.width() {
            label
        } else if point.is_hollow {
            last_character(label)
        } else {
            ""
        };
        let colour = if style.is_dark() { ON_DARK_TILE } else { ON_LIGHT_TILE };
        shapes::text(canvas, shown, self.centre(point), HPos::Center, colour)
    }

    fn path(&self) -> Vec<Position> {
        let mut path: Vec<Position> =
            self.layer.points.iter().map(|point| self.centre(point)).collect();
        path.dedup();
        path
    }

    fn position(&self, x: f64, y: f64) -> Position {
        (self.locate)(x, y)
    }

    fn centre(&self, point: &Point) -> Position {
        self.position(point.x, point.y)
    }

    /// Where `value` is on the line of the point's whisker.
    fn along(&self, point: &Point, value: f64) -> Position {
        if self.is_horizontal {
            self.position(value, point.y)
        } else {
            self.position(point.x, value)
        }
    }
}

fn last_character(text: &str) -> &str {
    match text.char_indices().next_back() {
        Some((start, _)) => &text[start..],
        None => "",
    }
}
