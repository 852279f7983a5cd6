//! The sections between the findings and the method, in their order.
//!
//! A section with sentences or tables has a module here. The charts are made in [`crate::figures`].

mod favourites;
mod ranking;
mod restarts;
pub(crate) mod results;
mod scaling;
pub(crate) mod terms;

use crate::analysis::Analysis;
use crate::figures;
use crate::section::Section;

pub(crate) fn sections(analysis: &Analysis<'_>) -> Vec<Section> {
    let Analysis { study, ranking, .. } = analysis;
    let mut results = results::section(study, ranking);
    let mut distributions = Section::new("Distributions");
    if study.entries.len() == 1 {
        // A single combination has nothing to be compared with, so its histograms are its results.
        results = results.with_figures(figures::distributions(study));
    } else {
        distributions = distributions.with_figures(figures::distributions(study));
    }
    vec![
        results,
        terms::section(study),
        ranking::section(ranking),
        ranking::section(&analysis.time_ranking),
        scaling::section(&analysis.scaling),
        scaling::section(&analysis.time_scaling),
        restarts::section(&analysis.restarts),
        Section::new("Fitness").with_figures(figures::fitness(study, ranking)),
        Section::new("Comparisons").with_figures(figures::comparisons(study, ranking)),
        Section::new("Progress").with_figures(figures::progress(study, ranking)),
        distributions,
        favourites::section(study),
    ]
}
