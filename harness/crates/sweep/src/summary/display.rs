//! A summary as the terminal shows it: a title, a table that fits in 100 columns, and footnotes.

use std::fmt;

use nqueens_plan::{CombinationProblem, Exact};
use nqueens_text::show::{amount, counted, grouped, in_lines, percent_within, time};
use nqueens_text::table::table;

use super::combination::CombinationSummary;
use super::head::Head;
use super::time_note;
use crate::dependence::Dependence;

/// The most combinations that are printed. Nobody reads more in a terminal, and the files have all.
const MAX_ROWS: usize = 500;
/// The width of the algorithm's column. It is what the other columns leave of 100.
const LABEL_WIDTH: usize = 30;
/// The width of the board's column, where it names an instance.
const PROBLEM_WIDTH: usize = 18;
/// The board and the algorithm are text, and stand to the left.
const TEXT_COLUMNS: usize = 2;

pub(super) struct Overview<'a> {
    pub(super) head: &'a Head,
    pub(super) combinations: &'a [CombinationSummary],
}

impl fmt::Display for Overview<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = &self.combinations[..self.combinations.len().min(MAX_ROWS)];
        writeln!(f, "{}\n", self.title())?;
        write!(f, "{}", table(&self.header(), TEXT_COLUMNS, self.rows(shown)))?;
        write_footnotes(f, shown)?;
        // A note on mixed times is a warning, and is printed with the others.
        if let Some(note) = time_note::of(self.head, self.combinations)
            && !note.is_mixed
        {
            write!(f, "\n{}", note.text.replace(". ", ".\n"))?;
        }
        match self.combinations.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\nsummary.csv has {}.", counted(more as u64, "more combination")),
        }
    }
}

impl Overview<'_> {
    fn title(&self) -> String {
        let plan = &self.head.plan;
        let combinations = counted(self.combinations.len() as u64, "combination");
        let whole = format!("{combinations}, {}, seed {}", plan.trials_each(), plan.seed);
        if self.head.complete {
            return whole;
        }
        match self.head.shard {
            Some(shard) => format!("PARTIAL (shard {shard}) of {whole}"),
            None => format!("PARTIAL sweep of {whole}"),
        }
    }

    /// With `--work-precision`, the evaluations per solution take the place of the steps and the
    /// restarts.
    fn shows_work(&self) -> bool {
        self.head.plan.precision.work.is_some()
    }

    /// Where the combinations have different numbers of trials, those take the place of the time.
    fn shows_trials(&self) -> bool {
        !self.head.complete || self.head.has_precision()
    }

    fn header(&self) -> Vec<&'static str> {
        let mut header = vec!["\nboard", "\nalgorithm", "solved\n%", "95%\ninterval"];
        if self.shows_work() {
            header.extend(["evaluations\nper solution", "\n± %"]);
        } else {
            header.extend(["steps\nsolved", "steps\nfailed", "\nrestarts"]);
        }
        header.push(if self.shows_trials() { "\ntrials" } else { "time\nper trial" });
        header
    }

    fn rows(&self, shown: &[CombinationSummary]) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for group in shown.chunk_by(|one, next| one.combination.problem == next.combination.problem)
        {
            if !rows.is_empty() && group.len() > 1 {
                rows.push(vec![String::new()]);
            }
            for result in group {
                rows.push(self.row(result));
                if let Some(exact) = result.exact {
                    rows.push(self.exact_row(result, exact));
                }
            }
        }
        rows
    }

    fn row(&self, result: &CombinationSummary) -> Vec<String> {
        let estimates = &result.estimates;
        let mark = if estimates.cut_short > 0 { "*" } else { "" };
        let rate = estimates.success_rate.map(|rate| format!("{mark}{}", percent(result, rate)));
        let interval = result.success_interval().map(|interval| {
            format!("{}-{}", percent(result, interval.low), percent(result, interval.high))
        });
        let mut row = vec![
            folded_problem(&result.combination.problem),
            folded_label(&result.combination.label),
            or_dash(rate),
            or_dash(interval),
        ];
        if self.shows_work() {
            row.push(amount_or_dash(estimates.evaluations_per_solution));
            row.push(amount_or_dash(work_margin_in_percent(result)));
        } else {
            row.push(amount_or_dash(estimates.steps_success_mean));
            row.push(amount_or_dash(estimates.steps_failure_mean));
            row.push(amount_or_dash(estimates.restarts_mean));
        }
        if self.shows_trials() {
            let mark = if result.is_capped() { "!" } else { "" };
            row.push(format!("{mark}{}", grouped(estimates.trials)));
        } else {
            row.push(or_dash(estimates.seconds_mean.map(time)));
        }
        row
    }

    fn exact_row(&self, result: &CombinationSummary, exact: Exact) -> Vec<String> {
        let rate = percent(result, exact.success_rate);
        let mut row = vec![String::new(), "  exact".to_owned(), rate, String::new()];
        if !self.shows_work() {
            row.push(amount_or_dash(exact.steps_success_mean));
            row.push(amount_or_dash(exact.steps_failure_mean));
            row.push(amount(exact.restarts_mean));
        }
        row
    }
}

fn write_footnotes(f: &mut fmt::Formatter<'_>, shown: &[CombinationSummary]) -> fmt::Result {
    if shown.iter().any(|result| result.estimates.cut_short > 0) {
        write!(f, "\n* Some trials were cut short by the budget. They count as failures.")?;
    }
    if shown.iter().any(CombinationSummary::is_capped) {
        write!(f, "\n! This combination ended before it reached the precision.")?;
    }
    for result in shown {
        if result.crashed() > 0 {
            let trials = counted(result.trials(), "trial");
            write!(
                f,
                "\n{} crashed in {} of {trials}.",
                result.combination,
                grouped(result.crashed())
            )?;
        }
        if let Some(solutions) = result.estimates.solutions_mean
            && Some(solutions) > result.success_rate()
        {
            write!(f, "\n{} found {} solutions per trial.", result.combination, amount(solutions))?;
        }
    }
    if shown.iter().any(|result| result.combination.problem.draw().is_some()) {
        write!(
            f,
            "\nEach trial has its own random instance. Every algorithm gets the same \
             instances."
        )?;
    }
    let repeats = [Some(Dependence::Identical), Some(Dependence::Streaks)];
    if shown.iter().any(|result| repeats.contains(&result.dependence)) {
        write!(
            f,
            "\nTrials that repeat each other are not independent, so they have no \
             interval."
        )?;
    }
    if shown.iter().any(|result| result.combination.is_certain()) {
        write!(f, "\nA deterministic algorithm runs one trial, so only its time has an interval.")?;
    }
    Ok(())
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
}

fn amount_or_dash(value: Option<f64>) -> String {
    or_dash(value.map(amount))
}

/// The longer side of the interval of the evaluations per solution.
fn work_margin_in_percent(result: &CombinationSummary) -> Option<f64> {
    let work = result.evaluations_per_solution()?;
    let (low, high) = result.evaluations_interval()?;
    Some(100.0 * (high - work).max(work - low) / work)
}

/// A rate, with as many decimals as the combination's trials can tell apart.
fn percent(result: &CombinationSummary, share: f64) -> String {
    let width = match result.success_interval() {
        Some(interval) if share > 0.0 && share < 1.0 => interval.high - interval.low,
        _ => 1.0,
    };
    percent_within(share, width)
}

/// Breaks the name of an instance between its words, which leaves room for the algorithm's.
fn folded_problem(problem: &CombinationProblem) -> String {
    let width = if problem.is_plain() { usize::MAX } else { PROBLEM_WIDTH };
    let separators = [' ', '.', '-', '_', '/'];
    let lines = in_lines(&problem.to_string(), &separators, |line| line.len() <= width);
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// Breaks a long label between its parameters.
fn folded_label(label: &str) -> String {
    let mut parts = label.split(':');
    let mut lines = vec![parts.next().unwrap_or_default().to_owned()];
    for parameter in parts {
        match lines.last_mut() {
            Some(line) if line.len() + parameter.len() < LABEL_WIDTH => {
                line.push(':');
                line.push_str(parameter);
            }
            _ => lines.push(format!("  :{parameter}")),
        }
    }
    lines.join("\n")
}
