//! A trace as one picture, for a slide or a report.
//!
//! The picture is a sheet of frames. Each frame has a board, an arrow for the next move, and the
//! same sentence that the player shows.

use nqueens_board::{Picture, Size, Square};
use nqueens_search::Change;
use nqueens_text::show::{counted, grouped};

use crate::moves::queens_keep_their_rows;
use crate::sentence::Narrator;
use crate::state::State;

/// The characters that fit in one line under a frame, with a gap before the next frame.
const CAPTION_WIDTH: usize = 32;

/// An SVG picture with a frame for each of `states`, above the lines of `footer`. The trace had
/// `omitted` other states.
pub fn sheet(
    states: &[State],
    omitted: u64,
    narrator: &Narrator<'_>,
    mut footer: Vec<String>,
) -> String {
    let frames: Vec<_> = states.iter().filter_map(|state| frame(state, narrator)).collect();
    if omitted > 0 {
        let shown = states.len();
        let all = counted(omitted + shown as u64, "state");
        footer.push(format!("This shows {shown} of the {all}: both ends, and some between them."));
    }
    Picture::sheet(&frames, &footer).to_string()
}

/// The picture of a state with the lines of its caption, unless its board is too large.
fn frame<'a>(state: &'a State, narrator: &Narrator<'a>) -> Option<(Picture<'a>, Vec<String>)> {
    let board = state.board.as_ref()?;
    let mut picture = Picture::new(board.view()).with_constraints(narrator.problem);
    if let Some(next) = &state.next {
        picture = with_arrows(picture, next.change, narrator.problem.size());
    }
    let mut caption = vec![format!("Step {}, cost {}", grouped(state.step), grouped(state.cost))];
    caption.extend(wrap(&narrator.narrate(state).sentence));
    Some((picture, caption))
}

fn with_arrows(picture: Picture<'_>, change: Change, size: Size) -> Picture<'_> {
    match change {
        Change::Move(from, to) => picture.with_arrow(from, to),
        Change::Place(square) => picture.with_arrow(square, square),
        Change::Swap(one, other) => picture
            .with_arrow(one, square_after_swap(one, other, size))
            .with_arrow(other, square_after_swap(other, one, size)),
        _ => picture,
    }
}

/// Where `queen` stands after a swap with `partner`.
fn square_after_swap(queen: Square, partner: Square, size: Size) -> Square {
    if queens_keep_their_rows(size) {
        Square::new(queen.row, partner.column)
    } else {
        Square::new(partner.row, queen.column)
    }
}

/// Breaks `text` into the lines of a caption.
fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let mut word = word.to_owned();
        // A square such as `(5, 1)` stays on one line.
        if word.starts_with('(') {
            word = format!("{word} {}", words.next().unwrap_or_default());
        }
        if line.len() + word.len() > CAPTION_WIDTH {
            lines.push(std::mem::take(&mut line));
        }
        line += &word;
        line += " ";
    }
    lines.push(line);
    lines
}
