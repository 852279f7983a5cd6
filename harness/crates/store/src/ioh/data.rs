//! The `.dat` file of one combination, as IOHexperimenter's `Analyzer` logger writes it.
//!
//! Each trial has a heading, and then its best fitness against its evaluations. iohinspector takes
//! each line at evaluation 1 for a new trial, so every trial has exactly one such line. The first
//! whole board may come later, as in a population. That line then has fitness 0, or the first
//! board's fitness if that is lower.

use std::io::{self, Write};

use nqueens_board::Problem;
use nqueens_sweep::history::History;
use nqueens_tables::sheets::Sheets;

use super::layout::Scenario;

pub(super) fn write(
    out: &mut dyn Write,
    scenario: &Scenario<'_>,
    sheets: &Sheets<'_>,
) -> io::Result<()> {
    sheets.histories(scenario.combination, |history| write_trial(out, history, scenario.problem))
}

fn write_trial(out: &mut dyn Write, history: History<'_>, problem: &Problem) -> io::Result<()> {
    writeln!(out, "evaluations raw_y")?;
    let mut milestones = history.milestones().peekable();
    // A search that has no whole board yet has no fitness either.
    if let Some(first) = milestones.peek()
        && first.evaluations > 1
    {
        writeln!(out, "1 {}", first.fitness(problem).min(0))?;
    }
    while let Some(milestone) = milestones.next() {
        let evaluations = milestone.evaluations.max(1);
        // Of several milestones at one evaluation, only the last is written.
        if milestones.peek().is_none_or(|next| next.evaluations > evaluations) {
            writeln!(out, "{evaluations} {}", milestone.fitness(problem))?;
        }
    }
    Ok(())
}
