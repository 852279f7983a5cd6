//! A series is the combinations that a chart draws as one line, under one name. This module chooses
//! the series that a chart has room for.

use std::collections::HashMap;
use std::ptr;

use nqueens_charts::{LegendEntry, MAX_SERIES, Mark, Style, evenly_spaced};

use crate::caption::Caption;
use crate::lists::group_by;
use crate::ranking::Ranking;
use crate::study::{Entry, marked};

/// The most panels of a chart that has one for each problem. They make three rows of two.
pub(super) const MAX_PANELS: usize = 6;
/// The series that are kept when there are more than [`MAX_SERIES`]. Some have to go anyway, so we
/// keep few enough to make the chart easy to read.
const SAMPLE_SIZE: usize = 8;

pub(super) struct Series<'a> {
    name: String,
    pub(super) entries: Vec<&'a Entry<'a>>,
}

/// The series of one chart, in the order of the sweep.
pub(super) struct Selection<'a> {
    pub(super) series: Vec<Series<'a>>,
    /// How many there were before any were left out.
    total: usize,
}

impl<'a> Selection<'a> {
    /// Groups `entries` by name. Of too many series, it keeps a sample from the best to the worst.
    pub(super) fn new(
        entries: impl IntoIterator<Item = &'a Entry<'a>>,
        name_of: impl Fn(&Entry<'_>) -> String,
        ranking: &Ranking<'_>,
    ) -> Self {
        let groups = group_by(entries, |entry| name_of(entry));
        let all: Vec<Series<'a>> =
            groups.into_iter().map(|(name, entries)| Series { name, entries }).collect();
        let total = all.len();
        let series = if total <= MAX_SERIES { all } else { sample(all, ranking) };
        Self { series, total }
    }

    pub(super) fn entries(&self) -> Vec<&'a Entry<'a>> {
        self.series.iter().flat_map(|series| &series.entries).copied().collect()
    }

    /// Adds to `caption` that some series are left out, if they are.
    pub(super) fn explain(&self, caption: Caption) -> Caption {
        caption.showing(
            self.series.len(),
            self.total,
            "settings, which range from the best to the worst",
        )
    }

    /// A series that `can_show` rules out is not in the legend, but it keeps its colour for other
    /// charts.
    pub(super) fn legend(
        &self,
        mark: &Mark,
        can_show: impl Fn(&Entry<'_>) -> bool,
    ) -> Vec<LegendEntry> {
        let mut legend = Vec::new();
        for (index, Series { name, entries }) in self.series.iter().enumerate() {
            if entries.is_empty() || entries.iter().any(|entry| can_show(entry)) {
                legend.push(LegendEntry::new(
                    mark.clone(),
                    Style::series(index),
                    marked(name, entries),
                ));
            }
        }
        legend
    }
}

fn sample<'a>(all: Vec<Series<'a>>, ranking: &Ranking<'_>) -> Vec<Series<'a>> {
    // A large grid has thousands of combinations, and their addresses are quicker to look up than
    // names.
    let mut places = HashMap::new();
    for standing in &ranking.standings {
        for (place, entry) in standing.entries.iter().enumerate() {
            places.insert(ptr::from_ref(entry.combination), place);
        }
    }
    let mut numbered: Vec<(usize, Series<'a>)> = all.into_iter().enumerate().collect();
    // Sort by the mean place. It is counted in hundredths, because a key must be an integer.
    numbered.sort_by_cached_key(|(_, Series { entries, .. })| {
        let own = entries.iter().filter_map(|entry| places.get(&ptr::from_ref(entry.combination)));
        own.sum::<usize>() * 100 / entries.len()
    });
    let mut chosen = evenly_spaced(numbered, SAMPLE_SIZE);
    chosen.sort_by_key(|&(index, _)| index);
    chosen.into_iter().map(|(_, series)| series).collect()
}
