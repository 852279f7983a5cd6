//! How many rows each stage fills, how often it corrects the weights, and how fast a tree widens.
//!
//! The numbers here were tuned for the least variance in a given time: at n = 27, 100 and 1,000,
//! and on blocked boards. Any others would give an unbiased estimate too.

use nqueens_board::Rules;

use crate::remainder::Remainder;

/// A board is tight if less than this share of the squares in its empty rows and columns is open.
const TIGHT_DENSITY: f64 = 0.8;

/// The last rows of a tight board are the hard ones. This is how many they are.
const HARD_ROWS: usize = 40;

/// The share of the empty rows that is drawn before the weights are corrected, and the fewest rows.
const SHARE_BETWEEN_CORRECTIONS: f64 = 0.22;
const FEWEST_BETWEEN_CORRECTIONS: usize = 4;

/// A tree stops widening when this many rows are left.
const FEW_ROWS: usize = 10;

/// A tree widens as this power of the factor by which its empty rows shrink.
const WIDENING_POWER: f64 = 1.25;

/// In the hard rows of a tight board, this is added to that power.
const HARD_WIDENING_POWER: f64 = 1.75;

/// The first width of a tree on a tight board whose rows are all hard.
const TIGHT_FIRST_WIDTH: f64 = 4.0;

/// How quickly the stages go through the rows.
struct Pace {
    /// The share of the empty rows that one stage fills.
    share_filled: f64,
    /// The open squares that the last stage aims to leave. Most of its boards then have at most the
    /// 64 that the endgame takes.
    squares_at_endgame: f64,
}

const OPEN_PACE: Pace = Pace { share_filled: 0.5, squares_at_endgame: 45.0 };
const HARD_PACE: Pace = Pace { share_filled: 0.17, squares_at_endgame: 56.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Schedule {
    /// Long stages and a narrow tree, for a board on which most particles can be finished.
    Open,
    /// Short stages and a wide tree for the last rows, where many particles meet a dead end.
    Tight,
    /// A stage for each row. This is for a rule that stages and endgames know nothing of, which is
    /// applied between the stages.
    RowByRow,
}

impl Schedule {
    pub(crate) fn of(root: &Remainder, rules: Rules) -> Self {
        let area = root.rows() * root.columns.len();
        if rules.forbids_three_in_line() {
            Self::RowByRow
        } else if (root.squares.len() as f64) < TIGHT_DENSITY * area as f64 {
            Self::Tight
        } else {
            Self::Open
        }
    }

    /// The width that a tree starts from, on a board with so many empty `rows`.
    pub(crate) fn first_width(self, rows: usize) -> f64 {
        match self {
            Self::Open => 1.0,
            Self::Tight | Self::RowByRow => {
                (TIGHT_FIRST_WIDTH * HARD_ROWS as f64 / rows as f64).clamp(1.0, TIGHT_FIRST_WIDTH)
            }
        }
    }

    /// The factor by which a tree widens in a stage that fills some of the empty `rows`.
    pub(crate) fn growth(self, rows: usize, filled: usize) -> f64 {
        let shrinkage = |most: usize| {
            rows.clamp(FEW_ROWS, most) as f64 / (rows - filled).clamp(FEW_ROWS, most) as f64
        };
        let growth = libm::pow(shrinkage(usize::MAX), WIDENING_POWER);
        match self {
            Self::Open => growth,
            Self::Tight | Self::RowByRow => {
                growth * libm::pow(shrinkage(HARD_ROWS), HARD_WIDENING_POWER)
            }
        }
    }

    /// Whether a board with so many empty `rows` may be counted exactly.
    pub(crate) fn may_count(self, rows: usize) -> bool {
        self != Self::RowByRow || rows <= 1
    }

    /// The rows that a stage should fill, on a board with at least two empty `rows` and so many
    /// open `squares`. The stages that are left are alike, and the last ends where the endgame
    /// should begin.
    pub(crate) fn rows_to_fill(self, rows: usize, squares: f64) -> usize {
        let Pace { share_filled, squares_at_endgame } = match self {
            Self::RowByRow => return 1,
            Self::Tight if rows <= HARD_ROWS => HARD_PACE,
            Self::Tight | Self::Open => OPEN_PACE,
        };
        // The open squares fall as the square of the rows on a sparse board, and as the cube on an
        // empty one.
        let density = (squares / (rows * rows) as f64).min(1.0);
        let power = 2.0 + 1.1 * density;
        let log_share_left = libm::log(squares_at_endgame / squares) / power;
        let stages = (log_share_left / libm::log(1.0 - share_filled)).round().max(1.0);
        let rows_left = (rows as f64 * libm::exp(log_share_left / stages)).round() as usize;
        rows - rows_left.clamp(1, rows - 1)
    }
}

/// How many of the empty `rows` are filled at the next correction of the weights. `filled` of them
/// are filled now, and the stage ends with a correction at `end`.
pub(crate) fn next_correction(rows: usize, filled: usize, end: usize) -> usize {
    let step = ((rows - filled) as f64 * SHARE_BETWEEN_CORRECTIONS) as usize;
    let step = step.max(FEWEST_BETWEEN_CORRECTIONS);
    if filled + step + step / 2 >= end { end } else { filled + step }
}
