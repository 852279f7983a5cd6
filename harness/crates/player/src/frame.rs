//! One state of a trace with its sentence, as the JSON of a search has it.
//!
//! The sentence is made here and not in the page. So a file, a notebook and the lab all show the
//! same words.

use nqueens_board::{Placement, Square};
use nqueens_search::Detail;
use nqueens_text::boards::{BoardJson, pair};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::sentence::Narrator;
use crate::state::{State, name_and_squares};
use crate::terrain::Terrain;

/// Squares, each as its row and its column.
type Pairs = Vec<[u32; 2]>;

/// What the player shows at one time. The names of the fields are the members of the JSON, which
/// users rely on.
#[derive(Debug, Serialize)]
pub struct Frame {
    step: u64,
    evaluations: u64,
    cost: u64,
    next: &'static str,
    next_squares: Pairs,
    index: u64,
    kind: &'static str,
    sentence: String,
    #[serde(flatten)]
    reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better_neighbours: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tabu: Option<Pairs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<Pairs>,
    #[serde(flatten, serialize_with = "board_members")]
    board: Option<Placement>,
}

/// Why the next step was what it was.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Reason {
    Stop(&'static str),
    Sideways {
        count: u64,
        limit: u64,
    },
    Proposal {
        change: &'static str,
        squares: Pairs,
        rise: i64,
        chance: f64,
        temperature: Option<f64>,
    },
}

impl Frame {
    /// The frame of `state`, with the sentence that `narrator` gives it.
    pub fn new(state: State, narrator: &Narrator<'_>) -> Self {
        let narration = narrator.narrate(&state);
        let (next, next_squares) = match &state.next {
            Some(next) => name_and_squares(next.change),
            None => (narrator.stop().name(), Vec::new()),
        };
        Self {
            step: state.step,
            evaluations: state.evaluations,
            cost: state.cost,
            next,
            next_squares: pairs(&next_squares),
            index: state.index,
            kind: narration.kind,
            sentence: narration.sentence,
            reason: state.next.as_ref().and_then(|next| Reason::of(next.detail?)),
            terrain: narration.terrain.map(Terrain::name),
            better_neighbours: narrator.better_neighbours(&state),
            missing: narrator.missing(&state),
            mean_cost: state.mean_cost,
            tabu: state.tabu.as_deref().map(pairs),
            open: state.open.as_deref().map(pairs),
            board: state.board,
        }
    }
}

impl Reason {
    fn of(detail: Detail<'_>) -> Option<Self> {
        match detail {
            Detail::After(stop) => Some(Self::Stop(stop.name())),
            Detail::Sideways { count, limit } => Some(Self::Sideways { count, limit }),
            Detail::Proposal { proposed, rise, chance, temperature } => {
                let (change, squares) = name_and_squares(proposed);
                Some(Self::Proposal { change, squares: pairs(&squares), rise, chance, temperature })
            }
            _ => None,
        }
    }
}

fn pairs(squares: &[Square]) -> Pairs {
    squares.iter().copied().map(pair).collect()
}

/// Writes the members that hold the board. One that is too large for a trace is written as null.
fn board_members<S: Serializer>(
    board: &Option<Placement>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if let Some(board) = board {
        return BoardJson(board.view()).serialize(serializer);
    }
    let mut members = serializer.serialize_map(Some(1))?;
    members.serialize_entry("board", &())?;
    members.end()
}
