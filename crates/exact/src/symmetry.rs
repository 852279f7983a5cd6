//! Which boards count as the same.

use nqueens_board::{Problem, Size, Square, Symmetry};

/// The symmetries that keep the fixed queens and the blocked squares in place, and so turn
/// solutions into solutions. The identity is left out.
pub(crate) fn own_symmetries(problem: &Problem) -> Vec<Symmetry> {
    let size = problem.size();
    let keeps = |symmetry: Symmetry, sorted: &[Square]| {
        sorted.iter().all(|&square| sorted.binary_search(&symmetry.apply(size, square)).is_ok())
    };
    let is_own = |&symmetry: &Symmetry| {
        symmetry != Symmetry::Identity
            && keeps(symmetry, problem.fixed())
            && keeps(symmetry, problem.blocked())
    };
    Symmetry::of(size).iter().copied().filter(is_own).collect()
}

/// Sets `image` to where `symmetry` takes `queens`, sorted.
pub(crate) fn sorted_image(
    symmetry: Symmetry,
    size: Size,
    queens: &[Square],
    image: &mut Vec<Square>,
) {
    image.clear();
    image.extend(queens.iter().map(|&queen| symmetry.apply(size, queen)));
    image.sort_unstable();
}
