//! Lays out several pictures as the frames of one SVG, each with a caption.
//!
//! Every frame gets the same room, so that the rows and the columns of frames line up.

use std::fmt::{self, Write};

use super::svg::DEFINITIONS;
use super::{Buffer, Picture};

/// The longer side of the picture in a frame, in pixels.
const PICTURE_SIDE: f64 = 240.0;
/// The height of a line of text, in pixels.
const LINE_HEIGHT: f64 = 18.0;
/// The space around each frame, in pixels.
const BORDER: f64 = 8.0;
/// With fewer columns of frames, a line of the footer would not fit.
const FEWEST_COLUMNS: usize = 3;
/// With more, the captions would be too small to read on a slide.
const MOST_COLUMNS: usize = 6;

impl Picture<'_> {
    /// One SVG that shows `frames` in reading order. Each picture stands above the lines of its
    /// caption, and the lines of `footer` stand under them all.
    pub fn sheet<'s>(
        frames: &'s [(Picture<'s>, Vec<String>)],
        footer: &'s [String],
    ) -> impl fmt::Display + 's {
        Frames { frames, footer }
    }

    /// The pixels that one square takes in a frame.
    fn scale_in_frame(&self) -> f64 {
        let [width, height] = self.extent();
        PICTURE_SIDE / width.max(height)
    }

    fn height_in_frame(&self) -> f64 {
        let [_, height] = self.extent();
        (height * self.scale_in_frame()).ceil()
    }
}

struct Frames<'a> {
    frames: &'a [(Picture<'a>, Vec<String>)],
    footer: &'a [String],
}

impl fmt::Display for Frames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, footer } = *self;
        let out = &mut Buffer::new(f);

        let mut tallest = 0.0_f64;
        for (picture, caption) in frames {
            tallest = tallest.max(picture.height_in_frame() + LINE_HEIGHT * caption.len() as f64);
        }
        let frame_width = PICTURE_SIDE + BORDER;
        let frame_height = tallest + LINE_HEIGHT;

        // About twice as many columns as rows give the shape of a slide. The frames are then shared
        // out evenly among the rows.
        let most_in_row = (2 * frames.len()).isqrt().clamp(FEWEST_COLUMNS, MOST_COLUMNS);
        let rows = frames.len().div_ceil(most_in_row).max(1);
        let columns = frames.len().div_ceil(rows).max(FEWEST_COLUMNS);
        let width = BORDER + columns as f64 * frame_width;
        let bottom = BORDER + rows as f64 * frame_height;
        let height = bottom + LINE_HEIGHT * footer.len() as f64 + BORDER;
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">
<title>Boards in order</title>
{DEFINITIONS}
<rect width="{width}" height="{height}" fill="#fff"/>"##
        )?;
        for (index, (picture, caption)) in frames.iter().enumerate() {
            let x = BORDER + (index % columns) as f64 * frame_width;
            let y = BORDER + (index / columns) as f64 * frame_height;
            let scale = picture.scale_in_frame();
            let margin = picture.margin();
            let place =
                format!("translate({x} {y}) scale({scale:.4}) translate({margin} {margin})");
            writeln!(out, r#"<g transform="{place}">"#)?;
            picture.draw(out)?;
            out.put(b"</g>\n")?;
            let left_of_board = x + (margin * scale).round();
            write_lines(out, caption, left_of_board, y + picture.height_in_frame())?;
        }
        write_lines(out, footer, 2.0 * BORDER, bottom - BORDER)?;
        out.put(b"</svg>")?;
        out.flush()
    }
}

/// Writes `lines` of text below `top`. The first is bold.
fn write_lines(out: &mut Buffer<'_>, lines: &[String], x: f64, top: f64) -> fmt::Result {
    for (number, line) in (1..).zip(lines) {
        let text = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let y = top + LINE_HEIGHT * f64::from(number);
        let weight = if number == 1 { "bold" } else { "normal" };
        writeln!(
            out,
            r##"<text x="{x}" y="{y}" font-weight="{weight}" fill="#1f2328">{text}</text>"##
        )?;
    }
    Ok(())
}
