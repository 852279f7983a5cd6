//! The section of a ranking: who leads on each problem, and the tables of places and settings.

use nqueens_charts::evenly_spaced;
use nqueens_text::show::{amount, percent};

use crate::caption::Caption;
use crate::figures;
use crate::measure::Measure;
use crate::phrases::{about_trials, capitalised, listed, time_margin};
use crate::ranking::{BestSetting, Gap, Pair, ProblemRanking, Ranking};
use crate::section::Section;
use crate::statement::Statement;
use crate::study::{Entry, marked};
use crate::table::Kind::{Name, Number, Phrase, Text};
use crate::table::{INTERVAL, Table, TableBuilder};

/// The most problems that get a sentence. The table has them all.
const MAX_PROBLEMS: usize = 6;
/// A sentence with more names would be hard to read.
const MAX_NAMES: usize = 3;
/// A smaller ratio is easier to read as a percentage.
const LEAST_MULTIPLE: f64 = 2.0;
/// A table shows three decimals of a p-value.
const LEAST_P_VALUE: f64 = 0.001;

const ON_EVALUATIONS: &str = "Evaluations per solution measures the work that one solution takes. \
    We add up the evaluations of all the trials, including the failed ones. Then we divide by the \
    number of solutions found. A search that often fails can still come first, if it fails \
    quickly.";
const ON_TIME: &str = "Time per solution is the processor time of all the trials, divided by the \
    number of solutions found. The failed trials count too. An evaluation takes longer in some \
    algorithms than in others, so this order can differ from the order by evaluations. Times also \
    depend on the computer and on how each algorithm is programmed.";

pub(super) fn section(ranking: &Ranking<'_>) -> Section {
    let section = match ranking.measure {
        Measure::Evaluations => Section::new("Ranking").with_introduction(ON_EVALUATIONS),
        Measure::Time => Section::new("Ranking by time").with_introduction(ON_TIME),
    };
    let contested = ranking.problems.iter().filter(|ranked| ranked.places.len() > 1);
    let leads = evenly_spaced(contested, MAX_PROBLEMS)
        .into_iter()
        .map(|ranked| Statement { text: lead(ranked), shows_time: ranking.measure.is_time() });
    section
        .with_points(leads.collect())
        .with_figures(figures::ranking(ranking))
        .with_table(table_of_places(ranking))
        .with_table(table_of_best_settings(ranking))
}

/// Says whether the best of several combinations is really ahead of the others.
fn lead(ranked: &ProblemRanking<'_>) -> String {
    let best = ranked.best();
    let by = if best.has_solved() { "" } else { " in mean cost" };
    let opening = format!("On {}, {} is first{by}", ranked.problem, best.quoted());
    let close_places: Vec<usize> =
        (1..ranked.places.len()).filter(|&place| !ranked.is_real(Pair::with_best(place))).collect();
    let Some(&nearest) = close_places.first() else {
        let second = ranked.places[1].quoted();
        return format!(
            "{opening}, and its lead is real. The second is {second}, which {}.",
            what_the_second_did(ranked)
        );
    };
    let nearest_name = ranked.places[nearest].quoted();
    let names = close_places.iter().map(|&place| ranked.places[place].quoted()).collect();
    let names = listed(names, "and", MAX_NAMES, "other setting");
    let too_close = format!("{opening}, but its lead over {names} is too close to call.");
    match ranked.gap(Pair::with_best(nearest)) {
        Gap::Equal => format!("{opening}, together with {names}."),
        Gap::Untested => {
            format!("{opening}, but there are too few trials to test its lead over {names}.")
        }
        Gap::TooClose { trials_to_settle: Some(trials) } => {
            let trials = capitalised(&about_trials(trials));
            let gap = if close_places.len() > 1 {
                format!("the gap to {nearest_name}")
            } else {
                "it".to_owned()
            };
            format!("{too_close} {trials} of each would settle {gap}.")
        }
        _ => too_close,
    }
}

fn what_the_second_did(ranked: &ProblemRanking<'_>) -> String {
    match ranked.ratio(Pair::with_best(1)) {
        Some(ratio) if ranked.measure.is_time() => format!("took {} times as long", amount(ratio)),
        Some(ratio) if ratio < LEAST_MULTIPLE => {
            format!("took {}% more evaluations", percent(ratio - 1.0))
        }
        Some(ratio) => format!("took {} times as many evaluations", amount(ratio)),
        None if ranked.places[1].has_solved() => "took more evaluations".to_owned(),
        None if ranked.best().has_solved() => "solved nothing".to_owned(),
        None => "ended with a higher cost".to_owned(),
    }
}

struct PlaceRow<'a> {
    ranked: &'a ProblemRanking<'a>,
    place: usize,
    entry: &'a Entry<'a>,
}

fn table_of_places(ranking: &Ranking<'_>) -> Table {
    let measure = ranking.measure;
    let mut rows = Vec::new();
    for ranked in &ranking.problems {
        for (place, &entry) in ranked.places.iter().enumerate() {
            rows.push(PlaceRow { ranked, place, entry });
        }
    }
    let entries: Vec<&Entry<'_>> = rows.iter().map(|row| row.entry).collect();
    let caption = Caption::new(format!(
        "The combinations of each problem, in order of {}. Those that solved nothing come last, \
         in order of mean cost.",
        measure.title()
    ))
    .note_if(
        rows.len() > ranking.problems.len(),
        "A gap is real if chance is unlikely to explain it, by Welch's test with Holm's \
         correction. If a gap is too close to call, the table may say how many trials of each \
         combination would settle it.",
    )
    .note_if(
        measure.is_time() && rows.len() > ranking.problems.len(),
        format!("A gap of less than {} is never called real.", time_margin()),
    )
    .explaining(&entries);

    TableBuilder::new(&measure.export_name("ranking"), caption.finish(), &rows)
        .column("Board", Text, |row| row.ranked.problem.to_owned())
        .column("Rank", Number, |row| (row.place + 1).to_string())
        .then_by(measure)
        .column("Algorithm", Name, |row| row.entry.marked_name())
        .column(measure.heading(), Number, |row| per_solution(row.entry, measure))
        .optional_column(INTERVAL, Number, |row| {
            Some(measure.interval(row.entry)?.shown(measure.show()))
        })
        .optional_column("Ratio to the best", Number, |row| {
            row.ranked.ratio(Pair::with_best(row.place)).map(amount)
        })
        .optional_column("Mean cost", Number, |row| {
            row.entry.result.estimates.cost_mean.map(amount)
        })
        .optional_column("Gap to the best", Phrase, |row| {
            (row.place > 0).then(|| gap_in_words(row.ranked.gap(Pair::with_best(row.place))))
        })
        .optional_column("Gap to the one above", Phrase, |row| {
            Some(gap_in_words(row.ranked.gap(Pair::with_one_above(row.place)?)))
        })
        .finish()
}

struct SettingRow<'a> {
    ranked: &'a ProblemRanking<'a>,
    parameter: &'a str,
    pair: Pair,
    best: &'a Entry<'a>,
    next_best: &'a Entry<'a>,
}

fn table_of_best_settings(ranking: &Ranking<'_>) -> Table {
    let measure = ranking.measure;
    let mut rows = Vec::new();
    for ranked in &ranking.problems {
        for &BestSetting { parameter, pair } in &ranked.best_settings {
            let best = ranked.places[pair.ahead];
            let next_best = ranked.places[pair.behind];
            rows.push(SettingRow { ranked, parameter, pair, best, next_best });
        }
    }
    let mut entries: Vec<&Entry<'_>> =
        rows.iter().flat_map(|row| [row.best, row.next_best]).collect();
    let mut in_time = "";
    if measure.is_time() {
        in_time = ", judged by time";
        // A caption must not depend on the times, so it explains the marks of any combination that
        // could win.
        entries = ranking.problems.iter().flat_map(|ranked| &ranked.places).copied().collect();
        entries.retain(|entry| !entry.varied.is_empty());
    }
    let caption = Caption::new(format!(
        "The best value of each parameter that was varied{in_time}. The best value is the one in \
         the algorithm's best combination. The next best comes from its best combination with any \
         other value."
    ))
    .explaining(&entries);

    TableBuilder::new(&measure.export_name("best-settings"), caption.finish(), &rows)
        .column("Board", Text, |row| row.ranked.problem.to_owned())
        .then_by(measure)
        .column("Algorithm", Name, |row| {
            marked(&row.best.combination.algorithm, &[row.best, row.next_best])
        })
        .column("Parameter", Text, |row| row.parameter.to_owned())
        .column("Best", Text, |row| row.best.varied[row.parameter].to_string())
        .column(measure.heading(), Number, |row| per_solution(row.best, measure))
        .optional_column("Mean cost", Number, |row| {
            let cost = row.best.result.estimates.cost_mean?;
            (!row.best.has_solved()).then(|| amount(cost))
        })
        .column("Next best", Text, |row| row.next_best.varied[row.parameter].to_string())
        .optional_column("Ratio to the best", Number, |row| row.ranked.ratio(row.pair).map(amount))
        .column("Gap", Phrase, |row| gap_in_words(row.ranked.gap(row.pair)))
        .finish()
}

/// It is never left blank, because its interval and its gaps would then stand without it.
fn per_solution(entry: &Entry<'_>, measure: Measure) -> String {
    match measure.per_solution(entry) {
        Some(value) => measure.show()(value),
        None => "none solved".to_owned(),
    }
}

fn gap_in_words(gap: Gap) -> String {
    match gap {
        Gap::Real { corrected_p_value } if corrected_p_value < LEAST_P_VALUE => {
            format!("real (p < {LEAST_P_VALUE})")
        }
        Gap::Real { corrected_p_value } => format!("real (p = {corrected_p_value:.3})"),
        Gap::Exact => "real (exact)".to_owned(),
        Gap::TooClose { trials_to_settle: Some(trials) } => {
            format!("too close to call ({})", about_trials(trials))
        }
        Gap::TooClose { trials_to_settle: None } => "too close to call".to_owned(),
        Gap::WithinMargin => format!("too close to call (under {})", time_margin()),
        Gap::Equal => "none (exact)".to_owned(),
        Gap::Untested => "too few trials".to_owned(),
    }
}
