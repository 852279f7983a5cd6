//! Colours that stay apart for colour-blind readers, and symbols that need no colour at all.

use plotters::style::RGBColor;

/// The most series in one chart. A reader could not tell more colours apart.
pub const MAX_SERIES: usize = 12;

/// Okabe and Ito's palette without its yellow, then some of Paul Tol's muted one.
const PALETTE: [u32; MAX_SERIES] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x222222, 0x882255, 0x999933,
    0x332288, 0x888888, 0x44aa99,
];
/// Stops along the viridis scale.
const SHADES: [u32; 6] = [0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725];
/// Most of a colour's brightness is in its green. With less than this, black text is hard to read.
const LIGHT_GREEN: u8 = 150;
/// A circle, a square, a triangle, a diamond, and a triangle that points down.
const SYMBOLS: [Symbol; 5] = [
    Symbol::Circle,
    Symbol::Polygon(&[(6, 6), (-6, 6), (-6, -6), (6, -6)]),
    Symbol::Polygon(&[(0, -9), (8, 6), (-8, 6)]),
    Symbol::Polygon(&[(9, 0), (0, 9), (-9, 0), (0, -9)]),
    Symbol::Polygon(&[(0, 9), (8, -6), (-8, -6)]),
];

/// The colour and the symbol of a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub(crate) colour: RGBColor,
    pub(crate) symbol: Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symbol {
    Circle,
    /// Its corners, measured from its centre.
    Polygon(&'static [(i32, i32)]),
}

impl Style {
    /// For what belongs to no series.
    pub const BLACK: Self = Self::plain(rgb(0x000000));
    /// The grey of a tile that has no value.
    pub const BLANK: Self = Self::plain(rgb(0xe4e4e4));

    /// The style of the series with this `index`. After [`MAX_SERIES`] the colours repeat.
    pub const fn series(index: usize) -> Self {
        Self { colour: rgb(PALETTE[index % PALETTE.len()]), symbol: SYMBOLS[index % SYMBOLS.len()] }
    }

    /// A colour of a heat map, from dark at 0 to light at 1.
    pub fn shade(share: f64) -> Self {
        let position = share.clamp(0.0, 1.0) * (SHADES.len() - 1) as f64;
        let darker = rgb(SHADES[position.floor() as usize]);
        let lighter = rgb(SHADES[position.ceil() as usize]);
        let mix = |from: u8, to: u8| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * position.fract()).round() as u8
        };
        let red = mix(darker.0, lighter.0);
        let green = mix(darker.1, lighter.1);
        let blue = mix(darker.2, lighter.2);
        Self::plain(RGBColor(red, green, blue))
    }

    /// Whether text on this colour has to be white.
    pub(crate) fn is_dark(self) -> bool {
        let RGBColor(_, green, _) = self.colour;
        green < LIGHT_GREEN
    }

    const fn plain(colour: RGBColor) -> Self {
        Self { colour, symbol: Symbol::Circle }
    }
}

const fn rgb(hex: u32) -> RGBColor {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}
