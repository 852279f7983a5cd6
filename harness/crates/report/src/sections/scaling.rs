//! The section of the scaling fits: a chart of the laws, and a table of their parameters.

use crate::caption::Caption;
use crate::figures;
use crate::measure::Measure;
use crate::scaling::{Parameter, Scaling};
use crate::section::Section;
use crate::study::Entry;
use crate::table::Kind::{Name, Number, Phrase};
use crate::table::{INTERVAL, Table, TableBuilder};

const ON_EVALUATIONS: &str = "This section shows how the evaluations per solution grow with the \
    number of queens, `n`. It tries two laws. Under a power law, `n^k`, twice as many queens \
    multiply the work by `2^k`. Under an exponential, `b^n`, each extra queen multiplies the work \
    by `b`. A law fits if the results are within about 10% of it, after we allow for their random \
    errors. A law that fits may still be wrong for larger boards.";
const ON_TIME: &str = "The power law, `n^k`, and the exponential, `b^n`, are fitted to time per \
    solution in the same way as to evaluations. Time can grow faster than evaluations do, because \
    one evaluation may take longer on a larger board.";

pub(super) fn section(scaling: &Scaling<'_>) -> Section {
    let section = match scaling.measure {
        Measure::Evaluations => Section::new("Scaling").with_introduction(ON_EVALUATIONS),
        Measure::Time => Section::new("Scaling of time").with_introduction(ON_TIME),
    };
    section.with_figures(figures::scaling(scaling)).with_table(table(scaling))
}

fn table(scaling: &Scaling<'_>) -> Table {
    let entries: Vec<&Entry<'_>> =
        scaling.fits.iter().flat_map(|fit| &fit.entries).copied().collect();
    let caption = Caption::new(format!(
        "The growth of {} with the number of queens. Numbers in brackets belong to a law that \
         does not fit.",
        scaling.measure.title()
    ))
    .explaining(&entries);

    TableBuilder::new(&scaling.measure.export_name("scaling"), caption.finish(), &scaling.fits)
        .column("Algorithm", Name, |fit| fit.marked_name())
        .column("n", Number, |fit| format!("{}–{}", fit.fewest_queens(), fit.most_queens()))
        .column("Sizes", Number, |fit| fit.entries.len().to_string())
        .optional_column("Unsolved sizes", Number, |fit| {
            (fit.unsolved > 0).then(|| fit.unsolved.to_string())
        })
        .then_by(scaling.measure)
        .column("What fits", Phrase, |fit| fit.law().name().to_owned())
        .column("Exponent k", Number, |fit| bracketed(&fit.exponent(), Parameter::shown))
        .column(INTERVAL, Number, |fit| bracketed(&fit.exponent(), Parameter::shown_interval))
        .column("Base b", Number, |fit| bracketed(&fit.base(), Parameter::shown))
        .column(INTERVAL, Number, |fit| bracketed(&fit.base(), Parameter::shown_interval))
        .finish()
}

/// What `show` writes, in brackets if the parameter's law does not fit.
fn bracketed(parameter: &Parameter, show: fn(&Parameter) -> String) -> String {
    let text = show(parameter);
    if parameter.fits { text } else { format!("({text})") }
}
