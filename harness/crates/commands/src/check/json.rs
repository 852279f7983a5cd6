//! The findings on one board, as JSON.
//!
//! The fields of [`Members`] are what `check --format json` prints, so users rely on their names.

use nqueens_text::boards::{BoardJson, pair};
use serde::{Serialize, Serializer};

use super::findings::{BoardKind, Findings};

/// The most pairs, and the most triples, that are listed. A large board can have billions, so any
/// others are only counted.
const MAX_LISTED: u64 = 1_000;

/// A square, as its row and its column.
type Pair = [u32; 2];

#[derive(Serialize)]
struct Members<'a> {
    /// It is `None` if the verdict is `undecided`.
    solved: Option<bool>,
    verdict: &'static str,
    cost: u64,
    n: usize,
    rules: &'static str,
    read_as: String,
    pair_count: u64,
    pairs: Vec<[Pair; 2]>,
    triple_count: Option<u64>,
    triples: Vec<[Pair; 3]>,
    sentence: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_move: Option<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    successors: Option<&'a [Vec<Option<u64>>]>,
    #[serde(flatten)]
    board: BoardJson<'a>,
}

#[derive(Serialize)]
struct Move {
    from: Pair,
    to: Pair,
    cost: u64,
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let kind = self.kind;
        let best_move = match kind {
            BoardKind::Improvable { from, to, cost } => {
                Some(Move { from: pair(from), to: pair(to), cost })
            }
            _ => None,
        };
        let pairs = self.first_pairs(MAX_LISTED).into_iter();
        let triples = self.first_triples(MAX_LISTED).into_iter();
        let members = Members {
            solved: (kind != BoardKind::Undecided).then_some(kind == BoardKind::Solution),
            verdict: kind.name(),
            cost: self.cost(),
            n: self.board().squares().len(),
            rules: self.problem.rules().name(),
            read_as: self.reading.to_string(),
            pair_count: self.pairs,
            pairs: pairs.map(|queens| queens.map(pair)).collect(),
            triple_count: self.triples,
            triples: triples.map(|queens| queens.map(pair)).collect(),
            sentence: self.sentence(),
            best_move,
            successors: self.successors.as_deref(),
            board: BoardJson(self.board()),
        };
        members.serialize(to)
    }
}
