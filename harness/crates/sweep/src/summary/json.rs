//! A summary as JSON.
//!
//! It is streamed both ways, because the text of a huge grid is many times the size of its summary.

use std::io::Read;
use std::sync::Arc;

use nqueens_plan::{Combination, Exact};
use serde::{Deserialize, Serialize, Serializer};

use super::combination::{CombinationSummary, Measured};
use super::estimates::Estimates;
use super::head::Head;
use crate::dependence::Dependence;
use crate::tally::PackedTally;
use crate::times::Times;

/// `summary.json`, as it is written.
#[derive(Serialize)]
pub(super) struct Document<'a> {
    #[serde(flatten)]
    head: &'a Head,
    #[serde(rename = "cells")]
    combinations: Combinations<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn new(head: &'a Head, combinations: &'a [CombinationSummary]) -> Self {
        Self {
            head,
            combinations: Combinations {
                results: combinations,
                has_precision: head.has_precision(),
            },
        }
    }
}

/// Makes the record of each combination only when it is about to be written.
struct Combinations<'a> {
    results: &'a [CombinationSummary],
    has_precision: bool,
}

impl Serialize for Combinations<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.results.iter().map(|result| WrittenCombination {
            combination: &result.combination,
            estimates: &result.estimates,
            precision_met: self.has_precision.then(|| result.is_precise()),
            cannot_be_replayed: result.is_unrepeatable,
            not_independent: result.dependence,
            exact: &result.exact,
            tally: &result.tally,
            machine_times: &result.times,
        }))
    }
}

#[derive(Serialize)]
struct WrittenCombination<'a> {
    #[serde(flatten)]
    combination: &'a Combination,
    #[serde(flatten)]
    estimates: &'a Estimates,
    #[serde(skip_serializing_if = "Option::is_none")]
    precision_met: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cannot_be_replayed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_independent: Option<Dependence>,
    exact: &'a Option<Exact>,
    tally: &'a PackedTally,
    #[serde(skip_serializing_if = "Times::is_empty")]
    machine_times: &'a Times,
}

/// `summary.json`, without what can be worked out again.
#[derive(Deserialize)]
struct ReadDocument {
    #[serde(flatten)]
    head: Head,
    #[serde(rename = "cells")]
    combinations: Vec<ReadCombination>,
}

#[derive(Deserialize)]
struct ReadCombination {
    #[serde(flatten)]
    combination: Arc<Combination>,
    #[serde(default)]
    cannot_be_replayed: bool,
    not_independent: Option<Dependence>,
    exact: Option<Exact>,
    tally: PackedTally,
    #[serde(default)]
    machine_times: Times,
}

pub(super) fn read(text: impl Read) -> serde_json::Result<(Head, Vec<Measured>)> {
    let document: ReadDocument = serde_json::from_reader(text)?;
    let combinations = document.combinations.into_iter().map(|stored| Measured {
        combination: stored.combination,
        exact: stored.exact,
        tally: stored.tally,
        times: stored.machine_times,
        is_unrepeatable: stored.cannot_be_replayed,
        dependence: stored.not_independent,
    });
    Ok((document.head, combinations.collect()))
}
