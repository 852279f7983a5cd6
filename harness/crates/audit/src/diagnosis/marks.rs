//! The mistakes that the boards show by themselves.
//!
//! A *mark* is something that a mistake leaves on nearly every board. For example, a program that
//! cannot see attacks along rows claims solutions that have attacks only along rows. So this mark
//! needs more than four in five.

use std::collections::BTreeMap;

use nqueens_sweep::dependence::Dependence;
use nqueens_text::show::{counted, grouped};

use crate::evidence::Attacks;
use crate::mistake::{Mistake, Suspicion};
use crate::trials::Trials;

/// Fewer boards than this may share a mark by chance.
const FEWEST_BOARDS: u64 = 3;
/// The fewest boards for a mark that many boards of a correct climber have too.
const MANY_BOARDS: u64 = 15;

/// Whether `marked` boards are enough of `all` to show a mistake. One in ten may lack the mark,
/// because a program can have a second, rarer mistake.
fn is_nearly_all(marked: u64, all: u64) -> bool {
    marked >= FEWEST_BOARDS && 10 * marked >= 9 * all
}

/// What false claims and wrong costs point to, if there are any.
pub(crate) fn in_claims(trials: &Trials) -> Option<Suspicion> {
    if trials.claims.false_claims.is_empty() && trials.claims.wrong_costs.is_empty() {
        return None;
    }
    let claimed = &trials.evidence.in_false_claims;
    let is_usual = |boards: u64| is_nearly_all(boards, claimed.boards);
    // Where queens only swap rows, every attack is on a diagonal anyway.
    let is_blind_to_both = claimed.boards >= MANY_BOARDS
        && claimed.are_all_permutations()
        && !trials.evidence.in_failures.are_all_permutations();
    let on_those = "On the boards of the false claims,";
    Some(if claimed.only_in_one_direction.into_iter().any(is_usual) {
        Suspicion::new(
            Mistake::MissesADiagonal,
            format!("{on_those} the attacks are on diagonals that all go in the same direction."),
        )
    } else if is_usual(claimed.only_in_rows) {
        Suspicion::new(
            Mistake::MissesTheRows,
            format!("{on_those} the attacks are all along rows."),
        )
    } else if claimed.only_in_outer_column.into_iter().any(is_usual) {
        Suspicion::new(
            Mistake::SkipsAColumn,
            format!(
                "{on_those} every attack includes the same queen, in the first or the last column."
            ),
        )
    } else if is_blind_to_both {
        Suspicion::new(
            Mistake::MissesADiagonal,
            format!("{on_those} the attacks are all on diagonals."),
        )
    } else if let Some(blind_spot) = blind_spot(&trials.evidence.in_failures) {
        blind_spot
    } else {
        Suspicion::new(
            Mistake::WrongBoard,
            "What the program says about these boards does not match them.",
        )
    })
}

/// What trials that repeat each other point to, from the likeliest.
pub(crate) fn in_repeats(trials: &Trials) -> Vec<Suspicion> {
    let same_start = |evidence: &str| Suspicion::new(Mistake::BiasedStart, evidence);
    let fixed_seed = |evidence: &str| Suspicion::new(Mistake::FixedSeed, evidence);
    match trials.dependence {
        Some(dependence) if trials.is_program => {
            vec![fixed_seed(&format!("{}.", dependence.cause(true)))]
        }
        Some(Dependence::Identical | Dependence::NoBoards) => vec![
            fixed_seed("The program probably sets the same seed at the start of each trial."),
            same_start("The program may also start from the same board each time."),
        ],
        Some(Dependence::Streaks) => vec![fixed_seed(
            "Consecutive trials often have the same result. That happens when each trial takes \
             its seed from the clock.",
        )],
        None => {
            let queens = trials.size.shorter_side();
            let Some(boards) = trials.evidence.too_few_boards(queens) else { return Vec::new() };
            let evidence = format!(
                "The trials end on only {}. That happens when they all start from the same board.",
                counted(boards, "different board")
            );
            vec![
                same_start(&evidence),
                fixed_seed("The program may also use only a few different seeds."),
            ]
        }
    }
}

/// What the boards of the failed trials point to. `swaps` says whether the climber swaps two
/// queens.
pub(super) fn in_failures(trials: &Trials, swaps: bool) -> Option<Suspicion> {
    let evidence = &trials.evidence;
    let improvable = if swaps { evidence.improvable_by_swap } else { evidence.improvable };
    if improvable == 0 {
        return None;
    }
    let usual_line = |lines: &BTreeMap<u32, u64>| {
        for (&line, &boards) in lines {
            if !swaps && is_nearly_all(boards, improvable) {
                return Some((line, grouped(boards)));
            }
        }
        None
    };
    Some(if let Some((row, boards)) = usual_line(&evidence.improvable_in_row) {
        Suspicion::new(
            Mistake::SkipsARow,
            format!(
                "On {boards} failed boards, every move that would help goes to row {row}. The \
                 first row is row 0."
            ),
        )
    } else if let Some((column, boards)) = usual_line(&evidence.improvable_in_column) {
        Suspicion::new(
            Mistake::SkipsAColumn,
            format!(
                "On {boards} failed boards, every move that would help is in column {column}. The \
                 first column is column 0."
            ),
        )
    } else if let Some(blind_spot) = blind_spot(&evidence.in_failures) {
        blind_spot
    } else {
        Suspicion::new(
            Mistake::StopsEarly,
            "The program gives up on boards that it could still improve.",
        )
    })
}

/// A program that cannot see one kind of attack leaves only that kind on its boards.
fn blind_spot(failures: &Attacks) -> Option<Suspicion> {
    /// A correct climber has about as many boards of each direction, so this ratio is far beyond
    /// chance.
    const CLEAR_RATIO: u64 = 8;
    let [rising, falling] = failures.only_in_one_direction;
    let more = rising.max(falling);
    let fewer = rising.min(falling);
    let is_over_a_third = 3 * more > failures.boards;
    if more >= MANY_BOARDS && more > CLEAR_RATIO * fewer && is_over_a_third {
        let evidence = "On many boards, the attacks that are left are on diagonals that all go in \
            the same direction.";
        return Some(Suspicion::new(Mistake::MissesADiagonal, evidence));
    }
    // On a plateau, about two in three boards of a correct climber have attacks only along rows. So
    // this mark needs more than four in five.
    let has_only_rows =
        failures.only_in_rows >= MANY_BOARDS && 5 * failures.only_in_rows > 4 * failures.boards;
    has_only_rows.then(|| {
        Suspicion::new(
            Mistake::MissesTheRows,
            "On most boards, the attacks that are left are all along rows.",
        )
    })
}
