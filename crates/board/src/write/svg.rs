//! Draws a board as SVG.
//!
//! One square is one unit, so the corner of a square is at its column and its row. The queens are
//! drawn as paths, which need no font. The picture also lists them in a `<desc>`, from which the
//! reader gets the board back.

use std::fmt::{self, Write};

use super::Buffer;
use crate::{BoardView, Notation, Problem, Size, Square};

/// On a larger board, the labels of the rows and columns would be too small to read.
const MAX_LABELLED_SIDE: u32 = 40;
/// The squares of larger boards are too small to see.
const MAX_CHEQUERED_SIDE: u32 = 512;

/// The longest side of a picture, in pixels. It fits on a laptop's screen.
const MAX_PIXELS: f64 = 960.0;
/// The side of a square on a small board, in pixels.
const MAX_PIXELS_PER_SQUARE: f64 = 56.0;
/// How strongly the lines of attack are drawn.
const ATTACK_OPACITY: f64 = 0.55;
/// They are fainter where numbers must be read through them.
const ATTACK_OPACITY_UNDER_COSTS: f64 = 0.25;

/// The crown that each queen is a copy of.
pub(super) const DEFINITIONS: &str = r##"<defs><g id="queen"><path d="M.28 .72L.16 .32L.37 .52L.5 .22L.63 .52L.84 .32L.72 .72zM.26 .76h.48v.08H.26z"/><circle cx=".16" cy=".3" r=".055"/><circle cx=".5" cy=".2" r=".055"/><circle cx=".84" cy=".3" r=".055"/></g></defs>"##;

/// A board that displays as SVG, with its attacks marked.
///
/// ```
/// use nqueens_board::{Board, Picture, Square};
///
/// let board = Board::new(vec![3, 1, 0, 2])?;
/// let picture = Picture::new(board.view()).with_arrow(Square::new(3, 0), Square::new(1, 0));
/// assert!(picture.to_string().starts_with("<svg"));
/// # Ok::<(), nqueens_board::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    board: BoardView<'a>,
    fixed: &'a [Square],
    blocked: &'a [Square],
    costs: Vec<(Square, u64)>,
    arrows: Vec<[Square; 2]>,
}

impl<'a> Picture<'a> {
    /// The queens and their attacks.
    pub fn new(board: BoardView<'a>) -> Self {
        Self { board, fixed: &[], blocked: &[], costs: Vec::new(), arrows: Vec::new() }
    }

    /// Draws a ring around each fixed queen of `problem`, and crosses out its blocked squares.
    #[must_use]
    pub fn with_constraints(self, problem: &'a Problem) -> Self {
        Self { fixed: problem.fixed(), blocked: problem.blocked(), ..self }
    }

    /// Writes a cost on each of these squares, and frames the lowest.
    #[must_use]
    pub fn with_costs(self, costs: impl IntoIterator<Item = (Square, u64)>) -> Self {
        Self { costs: costs.into_iter().collect(), ..self }
    }

    /// Adds an arrow. An arrow from a square to itself is drawn as a frame around that square.
    #[must_use]
    pub fn with_arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push([from, to]);
        self
    }

    pub(super) fn write(&self, out: &mut Buffer<'_>) -> fmt::Result {
        let size = self.board.size();
        let [width, height] = self.extent();
        let scale = (MAX_PIXELS / width.max(height)).min(MAX_PIXELS_PER_SQUARE);
        let pixels_across = (width * scale).ceil();
        let pixels_down = (height * scale).ceil();
        // With no margin, a plain minus would print as `-0`.
        let corner = 0.0 - self.margin();
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{pixels_across}" height="{pixels_down}" viewBox="{corner} {corner} {width} {height}">
<title>Queens on a board of {size}</title>
{DEFINITIONS}
<rect x="{corner}" y="{corner}" width="{width}" height="{height}" fill="#fff"/>"##,
        )?;
        self.draw(out)?;
        out.put(b"</svg>")
    }

    /// The room for labels, on each side.
    pub(super) fn margin(&self) -> f64 {
        if self.board.size().longer_side() <= MAX_LABELLED_SIDE { 0.5 } else { 0.0 }
    }

    /// The width and the height, with the margins.
    pub(super) fn extent(&self) -> [f64; 2] {
        let size = self.board.size();
        [size.columns(), size.rows()].map(|side| f64::from(side) + 2.0 * self.margin())
    }

    /// Everything on the board, whose top left corner is the origin.
    pub(super) fn draw(&self, out: &mut Buffer<'_>) -> fmt::Result {
        let board = self.board;
        writeln!(out, r#"<desc class="queens">{}</desc>"#, board.written(Notation::List))?;
        squares(out, board.size())?;
        if self.margin() > 0.0 {
            labels(out, board.size())?;
        }
        for Square { row, column } in self.blocked {
            writeln!(
                out,
                r##"<path class="blocked" d="M{column} {row}h1v1h-1zm.3 .3l.4 .4m0 -.4l-.4 .4" fill="#6e7781" stroke="#f2e8d5" stroke-width=".05"/>"##
            )?;
        }
        for Square { row, column } in self.fixed {
            writeln!(
                out,
                r##"<circle class="fixed" cx="{column}.5" cy="{row}.5" r=".46" fill="#fff" stroke="#1f2328" stroke-width=".04"/>"##
            )?;
        }
        let opacity =
            if self.costs.is_empty() { ATTACK_OPACITY } else { ATTACK_OPACITY_UNDER_COSTS };
        let attacked = attack_lines(out, board, opacity)?;
        move_costs(out, &self.costs)?;
        for queen @ Square { row, column } in board.squares() {
            let fill = if attacked.binary_search(&queen).is_ok() { "#b3261e" } else { "#1f2328" };
            writeln!(out, r##"<use href="#queen" x="{column}" y="{row}" fill="{fill}"/>"##)?;
        }
        for &[from, to] in &self.arrows {
            arrow(out, from, to)?;
        }
        Ok(())
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Buffer::new(f);
        self.write(&mut out)?;
        out.flush()
    }
}

/// Draws the light and dark squares, as stripes along every second row and column. A square is dark
/// if just one stripe covers it. An SVG pattern would be simpler, but some programs blur it.
fn squares(out: &mut Buffer<'_>, size: Size) -> fmt::Result {
    let rows = size.rows();
    let columns = size.columns();
    writeln!(out, r##"<rect width="{columns}" height="{rows}" fill="#f2e8d5"/>"##)?;
    if size.longer_side() > MAX_CHEQUERED_SIDE {
        return Ok(());
    }
    out.write_str(r##"<path fill="#d9c5a3" fill-rule="evenodd" d="M0 0"##)?;
    for row in (1..rows).step_by(2) {
        write!(out, "M0 {row}h{columns}v1H0z")?;
    }
    for column in (1..columns).step_by(2) {
        write!(out, "M{column} 0v{rows}h1V0z")?;
    }
    out.put(b"\"/>\n")
}

/// Opens a group for text. Browsers lay out text badly if it is less than one unit high, so the
/// group counts in hundredths of a square.
fn open_text(out: &mut Buffer<'_>, size: usize, colour: &str) -> fmt::Result {
    write!(
        out,
        r#"<g transform="scale(.01)" font-family="sans-serif" font-size="{size}" text-anchor="middle" fill="{colour}">"#
    )
}

/// Numbers the rows and the columns from 0, as the sentences about a move do.
fn labels(out: &mut Buffer<'_>, size: Size) -> fmt::Result {
    open_text(out, 34, "#57606a")?;
    for row in 0..size.rows() {
        write!(out, r#"<text x="-25" y="{}">{row}</text>"#, 100 * row + 62)?;
    }
    let below_board = 100 * size.rows() + 38;
    for column in 0..size.columns() {
        write!(out, r#"<text x="{}" y="{below_board}">{column}</text>"#, 100 * column + 50)?;
    }
    out.put(b"</g>\n")
}

/// Joins the outermost queens of each shared line, and returns the attacked queens, sorted.
fn attack_lines(
    out: &mut Buffer<'_>,
    board: BoardView<'_>,
    opacity: f64,
) -> Result<Vec<Square>, fmt::Error> {
    let mut attacked = Vec::new();
    let stroke = format!(r##"stroke="#b3261e" stroke-opacity="{opacity}" stroke-width=".07""##);
    for queens in board.shared_lines() {
        let from = queens[0];
        let to = queens[queens.len() - 1];
        writeln!(
            out,
            r#"<path class="attack" d="M{}.5 {}.5L{}.5 {}.5" {stroke}/>"#,
            from.column, from.row, to.column, to.row,
        )?;
        attacked.extend(queens);
    }
    attacked.sort_unstable();
    Ok(attacked)
}

fn move_costs(out: &mut Buffer<'_>, costs: &[(Square, u64)]) -> fmt::Result {
    let all = || costs.iter().map(|&(_, cost)| cost);
    let Some(lowest) = all().min() else { return Ok(()) };
    let highest = all().max().unwrap_or(lowest);
    for &(square, _) in costs.iter().filter(|&&(_, cost)| cost == lowest) {
        frame(out, square, "best", "#fff")?;
    }
    // Three digits fit on a square at a size of 40. More digits need a smaller size.
    let size = 120 / highest.to_string().len().max(3);
    open_text(out, size, "#1f2328")?;
    for &(square, cost) in costs {
        let x = 100 * square.column as usize + 50;
        // The baseline is below the centre by half the height of a digit.
        let y = 100 * square.row as usize + 50 + size * 36 / 100;
        let weight = if cost == lowest { r#" font-weight="bold""# } else { "" };
        write!(out, r#"<text x="{x}" y="{y}"{weight}>{cost}</text>"#)?;
    }
    out.put(b"</g>\n")
}

fn frame(
    out: &mut Buffer<'_>,
    Square { row, column }: Square,
    class: &str,
    fill: &str,
) -> fmt::Result {
    writeln!(
        out,
        r##"<rect class="{class}" x="{column}.08" y="{row}.08" width=".84" height=".84" rx=".1" fill="{fill}" stroke="#0072b2" stroke-width=".07"/>"##
    )
}

fn arrow(out: &mut Buffer<'_>, from: Square, to: Square) -> fmt::Result {
    if from == to {
        return frame(out, to, "arrow", "none");
    }
    let across = f64::from(to.column) - f64::from(from.column);
    let down = f64::from(to.row) - f64::from(from.row);
    writeln!(
        out,
        r##"<path class="arrow" transform="translate({}.5 {}.5) rotate({:.2})" d="M.1 0l-.45 -.26v.19h-{shaft:.2}v.14h{shaft:.2}v.19z" fill="#0072b2"/>"##,
        to.column,
        to.row,
        down.atan2(across).to_degrees(),
        shaft = (across * across + down * down).sqrt() - 0.75,
    )
}
