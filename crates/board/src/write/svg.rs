//! A picture in which one square is one unit.

use std::fmt::{self, Write};

use super::{Pen, columns};
use crate::{BoardView, Notation, Size, Square};

/// Larger boards have no room for labels.
const MAX_LABELLED_SIDE: u32 = 40;

const DEFINITIONS: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f2e8d5"/><path d="M1 0h1v1H0v1h1z" fill="#c9b18c"/></pattern>
<g id="queen"><path d="M.28 .72L.16 .32L.37 .52L.5 .22L.63 .52L.84 .32L.72 .72zM.26 .76h.48v.08H.26z"/><circle cx=".16" cy=".3" r=".055"/><circle cx=".5" cy=".2" r=".055"/><circle cx=".84" cy=".3" r=".055"/></g>
</defs>"##;

pub(super) fn picture(pen: &mut Pen<'_>, board: BoardView<'_>) -> fmt::Result {
    let size = board.size();
    let (rows, columns) = (size.rows(), size.columns());
    let is_labelled = size.longer_side() <= MAX_LABELLED_SIDE;
    let margin = if is_labelled { 0.5 } else { 0.0 };
    let [width, height] = [columns, rows].map(|side| f64::from(side) + 2.0 * margin);
    let scale = (960.0 / width.max(height)).min(56.0);
    let [pixels_across, pixels_down] = [width, height].map(|side| (side * scale).ceil());
    let corner = 0.0 - margin;
    writeln!(
        pen,
        r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{pixels_across}" height="{pixels_down}" viewBox="{corner} {corner} {width} {height}">
<title>Queens on a board of {size}</title>
<desc class="queens">{list}</desc>
{DEFINITIONS}
<rect x="{corner}" y="{corner}" width="{width}" height="{height}" fill="#fff"/>
<rect width="{columns}" height="{rows}" fill="url(#squares)"/>"##,
        list = board.written(Notation::List),
    )?;
    if is_labelled {
        labels(pen, size)?;
    }
    let attacked = attack_lines(pen, board)?;
    for queen @ Square { row, column } in board.squares() {
        let fill = if attacked.binary_search(&queen).is_ok() { "#b3261e" } else { "#1f2328" };
        writeln!(pen, r##"<use href="#queen" x="{column}" y="{row}" fill="{fill}"/>"##)?;
    }
    pen.put(b"</svg>")
}

/// Files and ranks, as on a chessboard.
fn labels(pen: &mut Pen<'_>, size: Size) -> fmt::Result {
    // Browsers lay out text of less than a unit badly, so this group counts in hundredths.
    pen.write_str(r##"<g transform="scale(.01)" font-family="sans-serif" font-size="28" text-anchor="middle" fill="#57606a">"##)?;
    for row in 0..size.rows() {
        write!(pen, r#"<text x="-25" y="{}">{}</text>"#, 100 * row + 60, size.rows() - row)?;
    }
    for column in 0..size.columns() {
        write!(pen, r#"<text x="{}" y="{}">"#, 100 * column + 50, 100 * size.rows() + 35)?;
        columns::file(pen, column)?;
        pen.put(b"</text>")?;
    }
    pen.put(b"</g>\n")
}

/// Joins the outermost queens of each shared line, and returns the attacked queens, sorted.
fn attack_lines(pen: &mut Pen<'_>, board: BoardView<'_>) -> Result<Vec<Square>, fmt::Error> {
    let mut attacked = Vec::new();
    for queens in board.shared_lines() {
        let (from, to) = (queens[0], queens[queens.len() - 1]);
        writeln!(
            pen,
            r##"<path class="attack" d="M{}.5 {}.5L{}.5 {}.5" stroke="#b3261e" stroke-opacity=".55" stroke-width=".07"/>"##,
            from.column, from.row, to.column, to.row,
        )?;
        attacked.extend(queens);
    }
    attacked.sort_unstable();
    Ok(attacked)
}
