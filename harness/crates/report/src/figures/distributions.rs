//! The charts of the distributions of steps and of restarts, with a histogram for each combination.

use nqueens_charts::{Figure, evenly_spaced};

use crate::caption::Caption;
use crate::histogram::{Count, Histogram};
use crate::study::{Entry, Study};

/// This makes four rows of three panels, which about fill a screen.
const MAX_COMBINATIONS: usize = 12;

pub(crate) fn distributions(study: &Study<'_>) -> Vec<Figure> {
    Count::ALL.into_iter().filter_map(|count| figure(study, count)).collect()
}

fn figure(study: &Study<'_>, count: Count) -> Option<Figure> {
    let all: Vec<&Entry<'_>> = study.measured().filter(|entry| count.applies_to(entry)).collect();
    if all.is_empty() {
        return None;
    }
    let chosen = evenly_spaced(all.iter().copied(), MAX_COMBINATIONS);
    let histograms: Vec<Histogram> = chosen.iter().map(|entry| count.histogram(entry)).collect();

    // One tall bar says nothing, and on the shared axis it would flatten the other panels.
    let has_several_bars = |histogram: &Histogram| histogram.bars.len() > 1;
    let shows_all = !histograms.iter().any(has_several_bars);
    let mut shown = Vec::new();
    let mut panels = Vec::new();
    for (entry, histogram) in chosen.into_iter().zip(histograms) {
        if shows_all || has_several_bars(&histogram) {
            shown.push(entry);
            panels.push(histogram.panel);
        }
    }
    let caption = Caption::new(count.description())
        .showing(shown.len(), all.len(), "combinations")
        .explaining(&shown);
    Some(count.figure(caption.finish(), panels))
}
