//! What the lab shows of a sweep, even while it runs.
//!
//! These are parts of the report, as data for a page: its findings, its first table, and the chart
//! that the user picks. A few more charts look closer at one combination.

mod chart;
mod combination;

use nqueens_sweep::summary::Summary;
use serde::{Deserialize, Serialize};

pub use self::chart::Chart;
pub use self::combination::{Estimate, charts_of_combination};
use crate::analysis::Analysis;
use crate::figures::{self, Quantity};
use crate::findings::findings;
pub use crate::histogram::Bin;
use crate::sections::{results, terms};
use crate::study::Study;
use crate::table::{Formats, Table};

/// The chart that the user has picked, by the titles that an [`Overview`] offers. What is missing
/// or unknown is chosen as the report would.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Comparison {
    measure: String,
    against: String,
}

/// A whole sweep, as the lab's page takes it.
#[derive(Debug, Serialize)]
pub struct Overview {
    findings: Vec<String>,
    measures: Menu,
    /// What the chosen measure is.
    meaning: &'static str,
    /// The things that the sweep varied.
    factors: Menu,
    /// There is none while no combination has a value of the chosen measure.
    comparison: Option<Chart>,
    /// It has a row for each combination, in their order.
    table: Table,
    formats: Formats,
    terms: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Menu {
    choices: Vec<String>,
    chosen: Option<String>,
}

impl Overview {
    /// The overview of `summary`, with a chart that is so many `pixels` wide.
    pub fn new(summary: &Summary, wanted: &Comparison, pixels: u32) -> Self {
        let study = &Study::new(summary);
        let analysis = Analysis::new(study);
        let factor = study.factors.iter().find(|factor| factor.title() == wanted.against);
        let factor = factor.or(study.factors.first()).copied();
        let draw = |quantity| figures::comparison(study, &analysis.ranking, factor, quantity);

        let quantities = figures::quantities(study);
        let is_wanted = |quantity: &Quantity| quantity.title() == wanted.measure;
        let shows_a_difference =
            |&quantity: &Quantity| draw(quantity).is_some_and(|chart| !chart.is_flat());
        let offered = || quantities.iter().copied();
        let quantity = offered().find(is_wanted).or_else(|| offered().find(shows_a_difference));
        let quantity = quantity.unwrap_or(quantities[0]);

        let table = results::table(study).for_a_page();
        Self {
            findings: findings(&analysis).into_iter().map(|finding| finding.text).collect(),
            measures: Menu::new(offered().map(Quantity::title), Some(quantity.title())),
            meaning: quantity.meaning(),
            factors: Menu::new(
                study.factors.iter().map(|factor| factor.title()),
                factor.map(|factor| factor.title()),
            ),
            comparison: draw(quantity).map(|figure| Chart::new(figure, Vec::new(), pixels)),
            formats: table.formats(),
            table,
            terms: terms::explanations(study),
        }
    }
}

impl Menu {
    fn new<'a>(choices: impl Iterator<Item = &'a str>, chosen: Option<&str>) -> Self {
        Self { choices: choices.map(str::to_owned).collect(), chosen: chosen.map(str::to_owned) }
    }
}
