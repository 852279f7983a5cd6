//! A heat map of a quantity against two factors. Combinations that differ in anything else go in
//! separate panels.

use nqueens_charts::{
    Bounds, Figure, Layer, LegendEntry, Mark, Panel, Point, Style, evenly_spaced,
};

use super::levels::Levels;
use super::quantity::Quantity;
use super::series::MAX_PANELS;
use crate::caption::Caption;
use crate::lists::group_by;
use crate::phrases::capitalised;
use crate::study::{Entry, Factor, Study, marked};
use crate::table::BLANK;

/// The most rows or columns of tiles. With more, a tile would have no room for its number.
const MAX_LEVELS: usize = 20;
/// A panel with more columns of tiles needs the whole width of the page.
const MAX_NARROW_LEVELS: usize = 10;
/// More rows of panels would make the chart taller than two screens.
const MAX_ROWS_OF_PANELS: usize = 4;
/// The significant digits of a tile's number. A tile has room for no more.
const DIGITS: usize = 2;
/// With so few digits, a higher success rate would read as 100%.
const NEARLY_ALL: f64 = 0.995;
/// The shades that the legend shows, from the worst to the best.
const LEGEND_SHADES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub(super) fn figure(
    study: &Study<'_>,
    across: Factor<'_>,
    up: Factor<'_>,
    quantity: Quantity,
) -> Option<Figure> {
    let has_tile = |entry: &&Entry<'_>| {
        entry.level(across).is_some() && entry.level(up).is_some() && quantity.applies_to(entry)
    };
    let entries: Vec<&Entry<'_>> = study.measured().filter(has_tile).collect();
    let columns = Levels::side_by_side(across, &entries, MAX_LEVELS);
    let rows = Levels::side_by_side(up, &entries, MAX_LEVELS);
    let panels_across = if columns.count() > MAX_NARROW_LEVELS { 1 } else { 2 };
    let all_groups = group_by(entries, |entry| panel_title(entry, across, up));
    let groups = evenly_spaced(&all_groups, MAX_PANELS.min(MAX_ROWS_OF_PANELS * panels_across));
    let shown: Vec<&Entry<'_>> = groups.iter().flat_map(|(_, entries)| entries).copied().collect();
    let scale = ColourScale::new(quantity, &shown)?;

    let mut panels = Vec::new();
    for (title, entries) in &groups {
        let mut tiles = Vec::new();
        for entry in entries {
            if let Some(x) = columns.position(entry)
                && let Some(y) = rows.position(entry)
            {
                tiles.push(scale.tile(entry, x, y));
            }
        }
        panels.push(Panel {
            title: vec![title.clone()],
            x: columns.axis.clone(),
            y: rows.axis.clone(),
            layers: tiles,
        });
    }
    let mut legend = scale.legend();
    if shown.iter().any(|entry| quantity.value(entry).is_none()) {
        legend.push(swatch(Style::BLANK, "no trial succeeded".to_owned()));
    }
    let name = format!("{} by {} and {}", quantity.title(), across.key(), up.key());
    let caption = Caption::new(format!("{}. A lighter colour is better.", capitalised(&name)))
        .showing(groups.len(), all_groups.len(), "panels")
        .showing(columns.count(), columns.total, "columns")
        .showing(rows.count(), rows.total, "rows")
        .explaining(&shown);
    Some(Figure { columns: panels_across, ..Figure::new(&name, caption.finish(), panels, legend) })
}

fn panel_title(entry: &Entry<'_>, across: Factor<'_>, up: Factor<'_>) -> String {
    let name = entry.name_without(&[across, up]);
    let problem = entry.problem_without(&[across, up]);
    if !across.is_problem() {
        format!("{name} on {problem}")
    } else if problem.is_empty() {
        name
    } else {
        format!("{name} ({problem})")
    }
}

fn swatch(style: Style, name: String) -> LegendEntry {
    LegendEntry::new(Mark::Tile { label: String::new() }, style, name)
}

/// Turns a value into a colour. The scale of a success rate is linear from 0. The scale of work is
/// logarithmic, and it adds 1 to each value first, because the work may be 0.
struct ColourScale {
    quantity: Quantity,
    worst: f64,
    best: f64,
}

impl ColourScale {
    /// There is none if no combination has a value.
    fn new(quantity: Quantity, entries: &[&Entry<'_>]) -> Option<Self> {
        let Bounds { low, high } =
            Bounds::around(entries.iter().filter_map(|entry| quantity.value(entry)))?;
        // The two ends must differ, even if all the values are the same.
        Some(if quantity == Quantity::SuccessRate {
            Self { quantity, worst: 0.0, best: if high > 0.0 { high } else { 1.0 } }
        } else {
            Self { quantity, worst: high.max(low + 1.0).ln_1p(), best: low.ln_1p() }
        })
    }

    fn is_linear(&self) -> bool {
        self.quantity == Quantity::SuccessRate
    }

    fn tile(&self, entry: &Entry<'_>, x: f64, y: f64) -> Layer {
        let value = self.quantity.value(entry);
        let text = value.map_or_else(|| BLANK.to_owned(), |value| self.label(value));
        Layer {
            mark: Mark::Tile { label: marked(&text, &[entry]) },
            style: value.map_or(Style::BLANK, |value| self.style(value)),
            points: vec![Point { is_hollow: entry.is_marked(), ..Point::at(x, y) }],
        }
    }

    fn style(&self, value: f64) -> Style {
        let scaled = if self.is_linear() { value } else { value.ln_1p() };
        Style::shade((scaled - self.worst) / (self.best - self.worst))
    }

    fn label(&self, value: f64) -> String {
        if self.quantity == Quantity::SuccessRate && (NEARLY_ALL..1.0).contains(&value) {
            return ">99%".to_owned();
        }
        self.quantity.axis().unit.label(value, DIGITS)
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let mut legend = Vec::new();
        for share in LEGEND_SHADES {
            let scaled = self.worst + share * (self.best - self.worst);
            let value = if self.is_linear() { scaled } else { scaled.exp_m1() };
            legend.push(swatch(Style::shade(share), self.label(value)));
        }
        legend
    }
}
