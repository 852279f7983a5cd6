//! The section on which solutions each search favours: a table, and a chart for each combination.

use nqueens_charts::{
    Axis, Figure, Layer, LegendEntry, Mark, Panel, Point, Scale, Style, Unit, evenly_spaced,
};
use nqueens_text::show::{amount, grouped};

use crate::caption::Caption;
use crate::favourites::{Spread, spreads};
use crate::section::Section;
use crate::study::{Entry, Study};
use crate::table::Kind::{Name, Number, Phrase, Text};
use crate::table::{Table, TableBuilder};

/// This makes six rows of two panels.
const MAX_PANELS: usize = 12;

const BAR_STYLE: Style = Style::series(0);
const BARS: Mark = Mark::Bars { width: 1.0 };

const INTRODUCTION: &str = "A search does not give every solution the same chance, because more \
    starts lead to some solutions than to others. So the solutions that it finds are not a fair \
    sample of all the solutions. To get a fair sample, use `harness sample`.";

pub(super) fn section(study: &Study<'_>) -> Section {
    let spreads = spreads(study);
    Section::new("Favoured solutions")
        .with_introduction(INTRODUCTION)
        .with_table(table(&spreads))
        .with_figures(figure(&spreads))
}

fn table(spreads: &[Spread<'_>]) -> Table {
    let entries: Vec<&Entry<'_>> = spreads.iter().map(|spread| spread.entry).collect();
    let caption = Caption::new(
        "The table shows how many trials found each solution. A uniform search gives every \
         solution the same chance, but even its counts differ a little. A search is called uneven \
         if its counts differ too much for that. The test is a chi-squared test at the 5% level, \
         with Holm's correction. A board is written as the row of the queen in each column.",
    )
    .explaining(&entries);

    TableBuilder::new("favoured-solutions", caption.finish(), spreads)
        .column("Board", Text, |spread| spread.entry.problem.clone())
        .column("Algorithm", Name, |spread| spread.entry.marked_name())
        .column("Solutions", Number, |spread| grouped(spread.finds.len() as u64))
        .column("Each, if uniform", Number, |spread| amount(spread.even_share()))
        .column("Fewest", Number, |spread| grouped(spread.rarest().trials))
        .column("Most", Number, |spread| grouped(spread.favourite().trials))
        .column("Verdict", Phrase, |spread| {
            if spread.is_uneven() { "uneven" } else { "could be chance" }.to_owned()
        })
        // Where the spread could be chance, these two boards would mean nothing.
        .optional_column("Found most", Phrase, |spread| {
            spread.is_uneven().then(|| spread.favourite().board.clone())
        })
        .optional_column("Found least", Phrase, |spread| {
            spread.is_uneven().then(|| spread.rarest().board.clone())
        })
        .finish()
}

fn figure(spreads: &[Spread<'_>]) -> Option<Figure> {
    if spreads.is_empty() {
        return None;
    }
    let shown = evenly_spaced(spreads, MAX_PANELS);
    let entries: Vec<&Entry<'_>> = shown.iter().map(|spread| spread.entry).collect();
    let caption = Caption::new(
        "The number of trials that found each solution. The solutions are numbered from 1, in the \
         order in which the count command lists them.",
    )
    .showing(shown.len(), spreads.len(), "combinations")
    .explaining(&entries);
    let legend = vec![
        LegendEntry::new(BARS, BAR_STYLE, "this search"),
        LegendEntry::new(Mark::Line, Style::BLACK, "the mean for a uniform search"),
    ];
    let panels = shown.into_iter().map(panel).collect();
    Some(Figure::new("trials-by-solution", caption.finish(), panels, legend))
}

fn panel(spread: &Spread<'_>) -> Panel {
    let mut bars = Vec::new();
    for (index, find) in spread.finds.iter().enumerate() {
        bars.push(Point::at((index + 1) as f64, find.trials as f64));
    }
    let ends = [0.5, spread.finds.len() as f64 + 0.5];
    let even_line = ends.map(|end| Point::at(end, spread.even_share()));
    // Axes with the same title are shared, and that would squeeze a problem that has few solutions.
    let x_title = format!("solution, from 1 to {}", grouped(spread.finds.len() as u64));
    Panel {
        title: vec![spread.entry.marked_name(), spread.entry.problem.clone()],
        x: Axis::new(&x_title, Scale::Linear, Unit::Whole),
        y: Axis::new("trials", Scale::FromZero, Unit::Whole),
        layers: vec![
            Layer { mark: BARS, style: BAR_STYLE, points: bars },
            Layer { mark: Mark::Line, style: Style::BLACK, points: even_line.to_vec() },
        ],
    }
}
