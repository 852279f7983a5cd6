//! The lines, symbols and text that charts are made of, and the sizes that all parts share.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::style::{Style, Symbol};
use crate::typeface::Typeface;

/// The distance between two lines of text, which is about 1.35 times the size of the font.
pub(crate) const LINE_HEIGHT: i32 = 34;
/// The empty space around a panel and between the entries of a legend.
pub(crate) const MARGIN: i32 = 24;
pub(crate) const TEXT_COLOUR: RGBColor = RGBColor(34, 34, 34);
/// The width of whiskers, outlines and most lines.
pub(crate) const STROKE: u32 = 3;
/// The width of curves, which have few symbols to tell them apart.
pub(crate) const THICK_STROKE: u32 = 4;
/// The width of grid lines, axes and crosses: one pixel.
pub(crate) const THIN_STROKE: u32 = 2;

const CIRCLE_RADIUS: i32 = 8;
const CROSS_RADIUS: i32 = 9;
/// Plotters divides this by 1.24. So the font size in the SVG is 25 units, or 12.5 pixels.
const FONT_SIZE: i32 = 31;

/// DejaVu Sans, rounded up. It is the widest font that a reader's system is likely to choose.
pub(crate) const TYPEFACE: Typeface = Typeface::new(|character| match character {
    'i' | 'j' | 'l' | 'I' | ' ' | ',' | '.' | '\'' => 8,
    'f' | '-' | '/' | ':' | ';' | '\\' | '|' => 9,
    'r' | 't' | '!' | '(' | ')' | '[' | ']' => 11,
    'c' | 's' | 'z' | '*' | '_' | '†' | '–' => 14,
    'm' | 'M' | 'W' | '%' | '@' => 26,
    'w' | 'A'..='Z' | '#' | '&' | '+' | '<' | '=' | '>' | '^' | '~' => 21,
    ' '..='~' | 'µ' => 16,
    _ => 28,
});

pub(crate) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type DrawResult<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
/// A place on the canvas as Plotters takes it: to the right of the corner, and then down.
pub type Position = (i32, i32);

/// A rectangle on the canvas.
#[derive(Clone, Copy, Debug)]
pub struct Corners {
    /// The corner with the least coordinates.
    pub top_left: Position,
    /// The opposite corner.
    pub bottom_right: Position,
}

impl Corners {
    pub(crate) fn width(self) -> i32 {
        let (left, _) = self.top_left;
        let (right, _) = self.bottom_right;
        right - left
    }

    /// Moves the left and right sides inwards by `across`, and the top and bottom by `down`. The
    /// rectangle stays at least one unit wide, so even the thinnest bar can be seen.
    pub(crate) fn inset(self, across: i32, down: i32) -> Self {
        let (left, top) = self.top_left;
        let (right, bottom) = self.bottom_right;
        let new_left = left + across;
        let new_right = (right - across).max(new_left + 1);
        Self { top_left: (new_left, top + down), bottom_right: (new_right, bottom - down) }
    }
}

pub(crate) fn line(
    canvas: &Canvas<'_>,
    path: Vec<Position>,
    style: Style,
    width: u32,
) -> DrawResult {
    canvas.draw(&PathElement::new(path, style.colour.stroke_width(width)))
}

pub(crate) fn rectangle(canvas: &Canvas<'_>, corners: Corners, style: Style) -> DrawResult {
    canvas.draw(&Rectangle::new([corners.top_left, corners.bottom_right], style.colour.filled()))
}

pub(crate) fn symbol(canvas: &Canvas<'_>, centre: Position, style: Style) -> DrawResult {
    match style.symbol {
        Symbol::Circle => canvas.draw(&Circle::new(centre, CIRCLE_RADIUS, style.colour.filled())),
        Symbol::Polygon(corners) => {
            canvas.draw(&Polygon::new(around(centre, corners), style.colour))
        }
    }
}

pub(crate) fn hollow_symbol(canvas: &Canvas<'_>, centre: Position, style: Style) -> DrawResult {
    match style.symbol {
        Symbol::Circle => {
            symbol(canvas, centre, style)?;
            canvas.draw(&Circle::new(centre, CIRCLE_RADIUS - STROKE as i32, WHITE.filled()))
        }
        Symbol::Polygon(corners) => {
            let corners = around(centre, corners);
            // The first side is drawn twice, so that the first corner is joined like the others.
            let outline = [&corners[..], &corners[..2]].concat();
            canvas.draw(&Polygon::new(corners, WHITE))?;
            line(canvas, outline, style, STROKE)
        }
    }
}

fn around((x, y): Position, offsets: &[Position]) -> Vec<Position> {
    offsets.iter().map(|(right, down)| (x + right, y + down)).collect()
}

pub(crate) fn cross(canvas: &Canvas<'_>, centre: Position, style: Style) -> DrawResult {
    canvas.draw(&Cross::new(centre, CROSS_RADIUS, style.colour.stroke_width(THIN_STROKE)))
}

pub(crate) fn text(
    canvas: &Canvas<'_>,
    words: &str,
    anchor: Position,
    alignment: HPos,
    colour: RGBColor,
) -> DrawResult {
    canvas.draw(&Text::new(words, anchor, font(colour).pos(Pos::new(alignment, VPos::Center))))
}

pub(crate) fn font(colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", FONT_SIZE).into_font().color(&colour)
}
