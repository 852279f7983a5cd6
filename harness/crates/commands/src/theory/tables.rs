//! The results of `theory`, as tables for people.

use std::io::{self, Write};

use nqueens_text::show::{counted, grouped};
use nqueens_text::table::table;

use super::rows::{ExactRates, Level};

/// A row for each setting.
pub fn write_rates(out: &mut dyn Write, rows: &[ExactRates]) -> io::Result<()> {
    let header = [
        "algorithm",
        "sideways",
        "success of\none attempt",
        "steps when\nsolved",
        "steps when\nfailed",
        "restarts\nto solve",
        "steps\nto solve",
    ];
    let mean = |mean: Option<f64>| match mean {
        Some(mean) => format!("{mean:.6}"),
        None => "-".to_owned(),
    };
    let lines = rows.iter().map(|row| {
        vec![
            row.algorithm.clone(),
            row.sideways.to_string(),
            format!("{:.8}", row.success_rate),
            mean(row.steps_success_mean),
            mean(row.steps_failure_mean),
            mean(row.expected_restarts),
            mean(row.expected_steps_with_restarts),
        ]
    });
    writeln!(out, "{}\n", table(&header, 1, lines))?;
    for row in rows.iter().filter(|row| row.has_limited_restarts) {
        let rate = row.trial_success_rate;
        writeln!(out, "With its restarts, {} has the success rate {rate:.8}", row.config)?;
    }
    Ok(())
}

/// A row for each cost, and the totals.
pub fn write_census(out: &mut dyn Write, levels: &[Level]) -> io::Result<()> {
    let header = ["cost", "boards", "solutions", "strict local minima", "plateau boards"];
    let lines = levels.iter().map(|level| {
        let counts =
            [level.cost, level.boards, level.solutions, level.local_minima, level.plateaus];
        counts.map(grouped).into()
    });
    writeln!(out, "{}\n", table(&header, 0, lines))?;
    write_totals(out, levels, "board")
}

/// One line on all the boards, which it calls by `noun`.
pub fn write_totals(out: &mut dyn Write, levels: &[Level], noun: &str) -> io::Result<()> {
    let total = |count: fn(&Level) -> u64| levels.iter().map(count).sum::<u64>();
    writeln!(
        out,
        "{}: {}, {} at a strict local minimum, {} on a plateau",
        counted(total(|level| level.boards), noun),
        counted(total(|level| level.solutions), "solution"),
        grouped(total(|level| level.local_minima)),
        grouped(total(|level| level.plateaus)),
    )
}
