//! A chart with a row for each combination of a problem, in order of rank, and a dot at its value.

use nqueens_charts::{Axis, Figure, Layer, Mark, Panel, Scale, Style, Unit, evenly_spaced};

use super::quantity::{Quantity, layer_of_exact_values};
use crate::caption::Caption;
use crate::phrases::capitalised;
use crate::study::{Entry, marked};

/// With more problems, each would get fewer than ten of the rows.
const MAX_PROBLEMS: usize = 4;
/// The most rows of all panels together, which about fill a screen.
const MAX_ROWS: usize = 40;
/// A longer name, such as that of a tuned setting, would leave too little room for the plot.
const MAX_NAME_LENGTH: usize = 48;

/// `ranked_combinations` has the combinations of each problem, with the best first.
pub(super) fn figure<'a>(
    name: &str,
    ranked_combinations: impl Iterator<Item = &'a [&'a Entry<'a>]>,
    quantity: Quantity,
) -> Option<Figure> {
    let mut all_problems: Vec<Vec<&Entry<'_>>> = Vec::new();
    for entries in ranked_combinations {
        let entries = entries.iter().copied();
        all_problems.push(entries.filter(|entry| quantity.applies_to(entry)).collect());
    }
    all_problems.retain(|entries| !entries.is_empty());
    let with_values = all_problems.iter().filter(|entries| quantity.value(entries[0]).is_some());
    let problems = evenly_spaced(with_values, MAX_PROBLEMS);
    if problems.is_empty() {
        return None;
    }

    let max_rows = MAX_ROWS / problems.len();
    let mut shown = Vec::new();
    let mut panels = Vec::new();
    for entries in &problems {
        let best = &entries[..entries.len().min(max_rows)];
        shown.extend(best);
        panels.push(panel(best, quantity));
    }
    let combinations = if problems.iter().any(|entries| entries.len() > max_rows) {
        format!("the best {max_rows} combinations")
    } else {
        "each combination".to_owned()
    };
    let caption = Caption::new(format!(
        "{} of {combinations}, in order of rank.",
        capitalised(quantity.title())
    ))
    .showing(problems.len(), all_problems.len(), "problems");
    let caption = quantity.explain(caption, &shown).finish();
    let legend = Vec::from_iter(quantity.legend_of_exact_values(&shown));
    let figure = Figure::new(name, caption, panels, legend);
    Some(Figure { columns: 1, shows_time: quantity.is_time(), ..figure })
}

fn panel(entries: &[&Entry<'_>], quantity: Quantity) -> Panel {
    let mut names = Vec::new();
    let mut points = Vec::new();
    let mut exact_points = Vec::new();
    // Rows count from the bottom, and the best is to be at the top.
    for (row, entry) in entries.iter().rev().enumerate() {
        names.push(row_name(entry, entries, quantity));
        points.extend(quantity.point(entry, row as f64));
        exact_points.extend(quantity.exact_point(entry, row as f64));
    }
    let dots = Layer { mark: Mark::Dots, style: Style::series(0), points };
    let upright = Panel {
        title: vec![entries[0].problem.clone()],
        x: Axis::new("", Scale::Names(names), Unit::Whole),
        y: quantity.axis(),
        layers: vec![dots, layer_of_exact_values(exact_points)],
    };
    upright.transposed()
}

fn row_name(entry: &Entry<'_>, all_rows: &[&Entry<'_>], quantity: Quantity) -> String {
    let algorithm = &entry.combination.algorithm;
    let is_only_setting =
        all_rows.iter().filter(|row| row.combination.algorithm == *algorithm).count() == 1;
    let name = if is_only_setting && entry.name.len() > MAX_NAME_LENGTH {
        marked(&format!("{algorithm}:…"), &[entry])
    } else {
        entry.marked_name()
    };
    let is_blank = quantity.value(entry).is_none() && !entry.has_solved();
    if is_blank { format!("{name} (none solved)") } else { name }
}
