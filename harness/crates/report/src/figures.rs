//! Chooses the charts that a sweep gets, from what it varied and what its solvers counted.
//!
//! Each kind of chart has a module here. A chart shows as much as stays readable, and its caption
//! says what it leaves out.

use nqueens_charts::Figure;

mod distributions;
mod dots;
mod fitness;
mod heat_map;
mod levels;
mod progress;
mod quantity;
mod scaling;
mod series;
mod trends;

pub(crate) use self::distributions::distributions;
pub(crate) use self::fitness::fitness;
pub(crate) use self::progress::progress;
pub(crate) use self::quantity::Quantity;
pub(crate) use self::scaling::scaling;
use crate::measure::Measure;
use crate::ranking::Ranking;
use crate::study::{Factor, Study};

/// Each factor gets several charts, and more would make the page too long.
const MAX_FACTORS: usize = 8;
/// Heat maps are drawn for each pair among this many factors. Three factors make three pairs, and
/// four would make six.
const MAX_CROSSED_FACTORS: usize = 3;

pub(crate) fn ranking(ranking: &Ranking<'_>) -> Option<Figure> {
    let measure = ranking.measure;
    let problems = ranking.problems.iter().map(|ranked| &ranked.places[..]);
    dots::figure(&measure.export_name("ranking"), problems, Quantity::PerSolution(measure))
}

/// A chart of `quantity` against `factor`. Without a factor, each combination gets a row.
pub(crate) fn comparison(
    study: &Study<'_>,
    ranking: &Ranking<'_>,
    factor: Option<Factor<'_>>,
    quantity: Quantity,
) -> Option<Figure> {
    match factor {
        Some(factor) => trends::figure(study, ranking, factor, quantity),
        None => {
            let problems = ranking.standings.iter().map(|standing| &standing.entries[..]);
            dots::figure(quantity.title(), problems, quantity)
        }
    }
}

/// The charts that open the report. They show the quantities in the findings against the first
/// factor.
pub(crate) fn leading(study: &Study<'_>, ranking: &Ranking<'_>) -> Vec<Figure> {
    let mut quantities = quantities_in_findings(study);
    if study.factors.is_empty() {
        // The charts of the two rankings show these.
        quantities.retain(|quantity| !matches!(quantity, Quantity::PerSolution(_)));
    }
    against_first_factor(study, ranking, quantities)
}

/// Everything that the combinations can be compared by, beginning with the quantities in the
/// findings.
pub(crate) fn quantities(study: &Study<'_>) -> Vec<Quantity> {
    let mut quantities = quantities_in_findings(study);
    quantities.extend(counts(study));
    if !quantities.contains(&Quantity::Cost) {
        quantities.push(Quantity::Cost);
    }
    quantities
}

/// Steps and restarts, the quantities against each other factor, and heat maps of pairs of factors.
pub(crate) fn comparisons(study: &Study<'_>, ranking: &Ranking<'_>) -> Vec<Figure> {
    let mut figures = Vec::new();
    if study.entries.len() > 1 {
        figures = against_first_factor(study, ranking, counts(study));
    }
    for &factor in study.factors.iter().take(MAX_FACTORS).skip(1) {
        for quantity in quantities_against(study, Some(factor)) {
            figures.extend(trends::figure(study, ranking, factor, quantity));
        }
    }
    let crossed = &study.factors[..study.factors.len().min(MAX_CROSSED_FACTORS)];
    for (index, &across) in crossed.iter().enumerate() {
        for &up in &crossed[index + 1..] {
            for quantity in [Quantity::SuccessRate, work(study, Measure::Evaluations)] {
                figures.extend(heat_map::figure(study, across, up, quantity));
            }
        }
    }
    figures
}

fn against_first_factor(
    study: &Study<'_>,
    ranking: &Ranking<'_>,
    quantities: Vec<Quantity>,
) -> Vec<Figure> {
    let factor = study.factors.first().copied();
    let draw = |quantity| comparison(study, ranking, factor, quantity);
    quantities.into_iter().filter_map(draw).collect()
}

fn quantities_in_findings(study: &Study<'_>) -> Vec<Quantity> {
    let mut quantities = quantities_against(study, study.factors.first().copied());
    if study.entries.len() > 1 && !study.measured().any(|entry| entry.has_solved()) {
        quantities.push(Quantity::Cost);
    }
    quantities
}

/// Steps and restarts, if there were any.
fn counts(study: &Study<'_>) -> Vec<Quantity> {
    let mut quantities = Vec::new();
    if study.measured().any(|entry| entry.result.counted.steps) {
        quantities.push(Quantity::Steps);
    }
    if study.measured().any(|entry| entry.result.restarts_mean() > Some(0.0)) {
        quantities.push(Quantity::Restarts);
    }
    quantities
}

fn quantities_against(study: &Study<'_>, factor: Option<Factor<'_>>) -> Vec<Quantity> {
    let is_drawn = factor.is_some_and(Factor::is_drawn);
    let mut quantities = Vec::new();
    if is_drawn {
        quantities.push(Quantity::ShareSolvable);
    }
    // Where exact search decides every instance, the success rate is the share that is solvable.
    let is_all_decided = study
        .measured()
        .all(|entry| entry.combination.is_complete_search() && !entry.is_cut_short());
    if !(is_drawn && is_all_decided) {
        quantities.push(Quantity::SuccessRate);
    }
    quantities.push(work(study, Measure::Evaluations));
    quantities.push(work(study, Measure::Time));
    quantities
}

/// An instance may have no solution, and to find that out is work too. So for instances the charts
/// show the work per trial. For other problems they show the work per solution.
fn work(study: &Study<'_>, measure: Measure) -> Quantity {
    if study.factors.iter().any(|&factor| factor.is_drawn() || factor == Factor::Instance) {
        Quantity::PerTrial(measure)
    } else {
        Quantity::PerSolution(measure)
    }
}
