//! The *openings* of a board: the ways to put queens in two central columns and two central rows.
//!
//! Every symmetry of the board maps those four lines onto each other. So it turns an opening into
//! another one with as many solutions, and only about one opening in eight has to be searched.

use nqueens_board::{BoardView, Rules, Size, Square, Symmetry};

use crate::symmetry::sorted_image;

#[derive(Debug)]
pub(super) struct Opening {
    pub(super) queens: Vec<Square>,
    /// The openings that this one stands for, itself included.
    pub(super) images: u32,
}

/// The first opening of each class.
pub(super) fn all(size: Size) -> Vec<Opening> {
    let n = size.rows();
    let central = [n / 2 - 1, n - n / 2];
    let columns = central.map(|column| (0..n).map(|row| Square::new(row, column)).collect());
    let rows = central.map(|row| (0..n).map(|column| Square::new(row, column)).collect());
    let mut openings = Vec::new();
    fill(&[columns, rows].concat(), &mut Vec::new(), &mut |queens| {
        openings.extend(first_of_class(size, queens));
    });
    openings
}

/// Visits each way to have a queen on every one of `lines`.
fn fill(lines: &[Vec<Square>], queens: &mut Vec<Square>, visit: &mut impl FnMut(&[Square])) {
    let Some((line, rest)) = lines.split_first() else { return visit(queens) };
    if queens.iter().any(|queen| line.contains(queen)) {
        return fill(rest, queens, visit);
    }
    for &square in line {
        if !queens.iter().any(|queen| queen.attacks(square)) {
            queens.push(square);
            fill(rest, queens, visit);
            queens.pop();
        }
    }
}

/// The opening of these `queens`, if it keeps the rules and comes before all its mirror images.
fn first_of_class(size: Size, queens: &[Square]) -> Option<Opening> {
    let mut queens = queens.to_vec();
    let mut image = Vec::new();
    queens.sort_unstable();
    let symmetries = Symmetry::of(size);
    let mut unchanged = 0;
    for &symmetry in symmetries {
        sorted_image(symmetry, size, &queens, &mut image);
        if image < queens {
            return None;
        }
        unchanged += u32::from(image == queens);
    }
    let is_allowed = BoardView::anywhere(size, &queens).cost(Rules::NoThreeInLine) == 0;
    is_allowed.then(|| Opening { queens, images: symmetries.len() as u32 / unchanged })
}
