//! A tally in a small part of its working size.
//!
//! A grid can have very many combinations, and most of their tallies are not in use at any one
//! moment. So each is kept as bytes, in postcard's compact encoding, and is unpacked when it is
//! needed. These bytes never reach a file: a packed tally is stored as the tally itself.

use std::sync::Arc;

use nqueens_stats::Moments;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Measures, Tally};
use crate::by_step::ByStep;
use crate::curve::Curve;
use crate::finds::Finds;
use crate::long_trials::LongTrials;
use crate::reports::Reports;
use crate::verdicts::Verdicts;

/// A packed [`Tally`]. Its clones share their bytes.
#[derive(Clone, Debug)]
pub struct PackedTally {
    totals: Arc<[u8]>,
    /// The curve is packed separately, because it is most of the bytes and is seldom wanted.
    curve: Arc<[u8]>,
    has_backtracks: bool,
    /// The sums by step are separate for the same reason. Most sweeps have none.
    by_step: Option<Arc<[u8]>>,
}

/// How the totals of a [`Tally`] are packed. The tally's own encoding leaves out empty members.
/// That cannot work in postcard, which writes no names. The compiler checks that no member is
/// missing here.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Tally")]
struct Totals {
    solved: Measures,
    failed: Measures,
    cut_short: u64,
    proved_unsolvable: Option<u64>,
    solutions: u128,
    nanoseconds: u128,
    #[serde(skip)]
    curve: Curve,
    #[serde(skip)]
    by_step: ByStep,
    finds: Finds,
    reports: Reports,
    backtracks: Moments,
    long_trials: LongTrials,
    verdicts: Verdicts,
}

impl PackedTally {
    pub(crate) fn new(tally: &Tally) -> Self {
        #[derive(Serialize)]
        struct Borrowed<'a>(#[serde(with = "Totals")] &'a Tally);

        Self {
            totals: pack(&Borrowed(tally)),
            curve: pack(&tally.curve),
            has_backtracks: tally.backtracks.count() > 0,
            by_step: (!tally.by_step.is_empty()).then(|| pack(&tally.by_step)),
        }
    }

    /// Whether any of its trials counted its backtracks.
    pub fn has_backtracks(&self) -> bool {
        self.has_backtracks
    }

    /// Adds the trials of `other`.
    pub fn merge(&mut self, other: &Tally) {
        let mut tally = self.unpack();
        tally.merge(other);
        *self = Self::new(&tally);
    }

    pub(crate) fn with_proved_unsolvable(&self, proved_unsolvable: Option<u64>) -> Self {
        Self::new(&Tally { proved_unsolvable, ..self.unpack() })
    }

    /// The whole tally.
    pub fn unpack(&self) -> Tally {
        Tally { curve: self.curve(), by_step: self.by_step(), ..self.totals() }
    }

    /// The tally without its curve and its sums by step.
    pub fn totals(&self) -> Tally {
        #[derive(Deserialize)]
        struct Owned(#[serde(with = "Totals")] Tally);

        let Owned(tally) = unpack(&self.totals);
        tally
    }

    /// The curve alone.
    pub fn curve(&self) -> Curve {
        unpack(&self.curve)
    }

    /// The sums by step alone.
    pub fn by_step(&self) -> ByStep {
        self.by_step.as_deref().map(unpack).unwrap_or_default()
    }

    pub(crate) fn has_by_step(&self) -> bool {
        self.by_step.is_some()
    }

    pub(crate) fn with_by_step(&self, by_step: ByStep) -> Self {
        Self::new(&Tally { by_step, ..self.unpack() })
    }

    /// The number of points in the curve. A packed list begins with its length, so only that is
    /// read.
    pub(crate) fn curve_length(&self) -> usize {
        unpack(&self.curve)
    }
}

fn pack(value: &impl Serialize) -> Arc<[u8]> {
    postcard::to_allocvec(value).expect("a tally is numbers and lists").into()
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("these bytes were packed from the same type")
}

impl Default for PackedTally {
    fn default() -> Self {
        Self::new(&Tally::default())
    }
}

impl Serialize for PackedTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.unpack().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PackedTally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Tally::deserialize(deserializer).map(|tally| Self::new(&tally))
    }
}
