//! The levels of a factor, which are the values that it took, and where they go on an axis.

use std::collections::HashMap;

use nqueens_charts::{Axis, Scale, Unit, evenly_spaced};

use crate::lists::group_by;
use crate::study::{Entry, Factor};

/// Levels get a log scale only if the greatest is at least this many times the least.
const LEAST_LOG_SPAN: f64 = 5.0;
/// They also have to be crowded: half of them must lie within this first share of a linear axis.
const CROWDED_START: f64 = 0.3;

pub(super) struct Levels<'a> {
    factor: Factor<'a>,
    pub(super) axis: Axis,
    /// Each level's position on the axis, by its name.
    positions: HashMap<String, f64>,
    /// How many levels there were before any were left out.
    pub(super) total: usize,
}

struct Level {
    name: String,
    number: Option<f64>,
}

impl<'a> Levels<'a> {
    /// Puts them on a scale if they are all numbers, and otherwise side by side.
    pub(super) fn on_a_scale(factor: Factor<'a>, entries: &[&Entry<'_>]) -> Self {
        let mut numbers = Vec::new();
        let mut positions = HashMap::new();
        for level in sorted_levels(factor, entries) {
            let Some(number) = level.number else {
                return Self::side_by_side(factor, entries, usize::MAX);
            };
            numbers.push(number);
            positions.insert(level.name, number);
        }
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let unit = if are_whole { Unit::Whole } else { Unit::Real };
        let scale = if need_log_scale(&numbers) { Scale::Log } else { Scale::Linear };
        let total = numbers.len();
        let axis = Axis { levels: numbers, ..Axis::new(factor.title(), scale, unit) };
        Self { factor, axis, positions, total }
    }

    /// Puts at most `limit` of them side by side, under their names.
    pub(super) fn side_by_side(factor: Factor<'a>, entries: &[&Entry<'_>], limit: usize) -> Self {
        let levels = sorted_levels(factor, entries);
        let total = levels.len();
        let names = evenly_spaced(levels.into_iter().map(|level| level.name), limit);
        let positions =
            names.iter().enumerate().map(|(index, name)| (name.clone(), index as f64)).collect();
        let axis = Axis::new(factor.title(), Scale::Names(names), Unit::Whole);
        Self { factor, axis, positions, total }
    }

    /// How many are on the axis.
    pub(super) fn count(&self) -> usize {
        self.positions.len()
    }

    /// Where the combination's level is, unless it was left out.
    pub(super) fn position(&self, entry: &Entry<'_>) -> Option<f64> {
        self.positions.get(&entry.level(self.factor)?.to_string()).copied()
    }
}

/// Values such as 0, 10, 100 or 8, 16, 32, 64 would crowd the start of a linear axis.
fn need_log_scale(ascending: &[f64]) -> bool {
    let &[low, second, .., high] = ascending else { return false };
    let median = ascending[(ascending.len() - 1) / 2];
    let least_positive = if low > 0.0 { low } else { second };
    let is_wide = high >= LEAST_LOG_SPAN * least_positive;
    let is_crowded = median - low < CROWDED_START * (high - low);
    low >= 0.0 && is_wide && is_crowded
}

/// The numbers come in order, and then the words as the user gave them.
fn sorted_levels(factor: Factor<'_>, entries: &[&Entry<'_>]) -> Vec<Level> {
    let values = entries.iter().filter_map(|entry| entry.level(factor));
    let mut levels: Vec<Level> = group_by(values, ToString::to_string)
        .into_iter()
        .map(|(name, equal_values)| Level { name, number: equal_values[0].number() })
        .collect();
    let order = |level: &Level| level.number.unwrap_or(f64::INFINITY);
    levels.sort_by(|left, right| order(left).total_cmp(&order(right)));
    levels
}
